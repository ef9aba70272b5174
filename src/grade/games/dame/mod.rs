//! Grades programs that play Dame at the console, as AQA's skeleton program does.
//!
//! `checks` reads what an assignment asks for, and `tasks` carries it out. Most tasks play `games`,
//! which `generate` steers from `starts` to the rare rules of `coverage`. A `run` plays one script, knowing each
//! question by its `topics`, and names the `concerns` that were at work in each failure. `profile` and
//! `probes` find what a program does, and `marking` decides which check answers for each fault.
//! `brief` says in a student's words what is asked for.

mod brief;
mod checks;
mod compare;
mod concerns;
mod counts;
mod coverage;
mod custom;
mod editor;
mod error_text;
mod filenames;
mod first;
mod games;
mod generate;
mod inspect;
mod keys;
mod marking;
mod mistakes;
mod multi_jump;
mod offers;
mod opening;
mod probes;
mod profile;
mod refusals;
mod run;
mod saves;
mod saving;
mod screen;
mod script;
mod shrink;
mod starts;
mod tasks;
mod topics;
mod type_move;

use checks::{Check, Terms};
use marking::Marker;
use run::Setting;
use topics::Topic;

use crate::games::draughts::dame::{Dame, ENTRY};
use crate::games::draughts::rules::Rules;
use crate::grade::assignment::KeyError;
use crate::grade::dialogue::prompts::Prompts;
use crate::grade::games::{AssignmentInput, CheckSuite, GameGrader, Marked, Notes};
use crate::model::RuleLists;
use crate::referee::Played;

/// Dame's side of `grade`.
pub struct DameGrader;

macro_rules! assignments {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("assignments/", $name, ".toml")))),*]
    };
}

impl GameGrader for DameGrader {
    fn assignments(&self) -> &'static [(&'static str, &'static str)] {
        assignments!(
            "aqa",
            "exam",
            "skip",
            "txt-suffix",
            "move-counts",
            "error-text",
            "capture",
            "save",
            "save-turn",
            "forbid-dame",
            "next-row",
            "better-dames",
            "computer",
            "custom-game",
            "double-jump",
            "random-first",
            "teleport"
        )
    }

    fn exercises(&self) -> &'static [(&'static str, &'static str)] {
        // `aqa` and `exam` are whole games, to which no exercise can be added.
        &self.assignments()[2..]
    }

    fn set(&self, input: &mut AssignmentInput<'_>) -> Result<Box<dyn CheckSuite>, KeyError> {
        let read_rules = |own: &String| {
            let opening = (ENTRY.new_match)(RuleLists { own, overrides: "" }).ok();
            let rules = opening
                .and_then(|opening| Some(Played::<Dame>::of(opening.as_ref())?.game().rules));
            rules.ok_or_else(|| input.keys.error("rules", format!("`{own}` are not rules of Dame")))
        };
        let mut rule_sets: Vec<Rules> =
            input.rules.iter().map(read_rules).collect::<Result<_, _>>()?;
        rule_sets.dedup();
        let prompts = Prompts::read(&mut input.keys)?;
        let is_lenient = input.keys.take("other-exercises")?.unwrap_or(false);
        let terms = Terms {
            seed: is_lenient.then_some(input.seed),
            rule_sets: &rule_sets,
            beside: input.beside,
        };
        let checks = input.checks.iter_mut().map(|check| Check::read(check, &terms));
        let checks = checks.collect::<Result<_, _>>()?;
        Ok(Box::new(DameSuite { rule_sets, prompts, checks, seed: input.seed, is_lenient }))
    }
}

/// The checks of one assignment.
pub struct DameSuite {
    rule_sets: Vec<Rules>,
    prompts: Prompts<Topic>,
    checks: Vec<Check>,
    seed: u64,
    /// The program may hold other exercises too.
    is_lenient: bool,
}

impl CheckSuite for DameSuite {
    fn is_lenient(&self) -> bool {
        self.is_lenient
    }

    fn brief(&self) -> crate::grade::assignment::Brief {
        brief::of(self)
    }

    fn shows_own_work(&self, marked: &Marked) -> bool {
        let has_own_task = |check: &Check| check.has_computer || !check.own_concerns().is_empty();
        // The skeleton passes whatever asks for nothing new, and may or may not print what is expected.
        let mut outcomes = self.checks.iter().zip(&marked.outcomes);
        let is_as_issued = self.rule_sets.contains(&Rules::default())
            && !self.checks.iter().any(has_own_task)
            && outcomes.all(|(check, outcome)| outcome.is_passed() || check.expect.is_set());
        let is_a_save =
            self.checks.iter().any(|check| matches!(check.task, checks::Task::CustomSave(_)));
        marked.is_attempted && !is_as_issued && !is_a_save
    }

    fn mark(
        &self,
        submission: &dyn crate::grade::dialogue::Submission,
        notes: &mut Notes,
    ) -> Marked {
        let submission = &super::unported::Unported(submission);
        let notes = notes.get_or_insert_with(|| Box::new(marking::Known::default()));
        let known = notes.downcast_mut().expect("the exercises of a run are of one game");
        let setting = Setting {
            submission,
            prompts: &self.prompts,
            rules: Rules::default(),
            habits: profile::Habits::default(),
            is_lenient: self.is_lenient,
            takes_any_starter: false,
            findings: &Default::default(),
        };
        let marker = Marker { suite: self, setting, known };
        if self.is_lenient { marker.mark_leniently().into() } else { marker.mark_exactly().into() }
    }
}
