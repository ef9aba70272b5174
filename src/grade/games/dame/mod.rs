//! Grades programs that play Dame at the console, as AQA's skeleton program does.
//!
//! First we `learn` the program's `dialect`: how its `screen` shows a position, and what each of its
//! questions is for.
//!
//! One game then goes down the line of stages like this. `scripts` makes it. A `player` starts the
//! program, and the `driver` types the game and writes a `transcript`. The `judge` holds that to the
//! true `game`, and names each `fault` with the `concerns` that were at work. `shrink` makes the
//! example small, and `blame` finds whether it needs an exercise to show.
//!
//! An assignment's `checks` say which `tasks` to perform: most play a `series` of games, and the rest
//! are the `exercises` that are no rule of the game. The `marker` chooses the `terms` that a program is
//! held to, from its `profile` and `probes`, asks whether there is an `attempt`, and hands the evidence to
//! the marking stage under a `policy`. `brief` says in a student's words what is asked for.

mod attempt;
mod blame;
mod brief;
mod checks;
mod concerns;
mod dialect;
mod driver;
mod exercises;
mod fault;
mod game;
mod heading;
mod judge;
mod learn;
mod marker;
mod player;
mod policy;
mod probes;
mod profile;
mod screen;
mod scripts;
mod series;
mod shrink;
mod tasks;
mod terms;
mod transcript;
mod view;

use checks::{Check, Context, Task};
use driver::Topic;
use marker::{Marker, Memory};

use crate::games::draughts::dame::{Dame, ENTRY};
use crate::games::draughts::rules::Rules;
use crate::grade::assignment::{Brief, KeyError};
use crate::grade::dialogue::prompts::Prompts;
use crate::grade::dialogue::{Launcher, Submission};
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
        let mut rule_sets = Vec::new();
        for text in &input.rules {
            rule_sets.push(read_rules(text).ok_or_else(|| {
                input.keys.error("rules", format!("`{text}` are not rules of Dame"))
            })?);
        }
        rule_sets.dedup();
        let prompts = Prompts::read(&mut input.keys)?;
        let AssignmentKeys { other_exercises: is_lenient } = input.keys.read()?;
        let context = Context {
            seed: is_lenient.then_some(input.seed),
            rule_sets: &rule_sets,
            beside: input.beside,
        };
        let checks = input.checks.iter_mut().map(|check| Check::read(check, &context));
        let checks = checks.collect::<Result<_, _>>()?;
        Ok(Box::new(DameSuite { rule_sets, prompts, checks, seed: input.seed, is_lenient }))
    }
}

#[derive(serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
struct AssignmentKeys {
    #[serde(default)]
    other_exercises: bool,
}

fn read_rules(own: &str) -> Option<Rules> {
    let opening = (ENTRY.new_match)(RuleLists { own, overrides: "" }).ok()?;
    Some(Played::<Dame>::of(opening.as_ref())?.game().rules)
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

impl DameSuite {
    fn has_computer(&self) -> bool {
        self.checks.iter().any(|check| check.has_computer)
    }
}

impl CheckSuite for DameSuite {
    fn is_lenient(&self) -> bool {
        self.is_lenient
    }

    fn brief(&self) -> Brief {
        brief::of(self)
    }

    fn shows_own_work(&self, marked: &Marked) -> bool {
        // The skeleton passes whatever asks for nothing new, and may or may not print what is expected.
        let mut outcomes = self.checks.iter().zip(&marked.outcomes);
        let is_as_issued = self.rule_sets.contains(&Rules::default())
            && !self.has_computer()
            && !self.checks.iter().any(Check::has_own_task)
            && outcomes.all(|(check, outcome)| outcome.is_passed() || check.expect.is_set());
        let is_a_save = self.checks.iter().any(|check| matches!(check.task, Task::CustomSave(_)));
        marked.is_attempted && !is_as_issued && !is_a_save
    }

    fn mark(&self, submission: &dyn Submission, notes: &mut Notes) -> Marked {
        let notes = notes.get_or_insert_with(|| Box::new(Memory::default()));
        let memory = notes.downcast_mut().expect("the exercises of a run are of one game");
        let marker =
            Marker { suite: self, launcher: &Launcher::new(submission, &self.prompts), memory };
        marker.mark()
    }
}
