//! Carries out what a check asks for, and gathers what that shows.

use super::checks::{Check, Input, Task};
use super::concerns::Concern;
use super::generate::{self, Order};
use super::profile::Naming;
use super::run::{Checked, Findings, RuleFailure, Run, Setting};
use super::saving::Kept;
use super::script::Script;
use super::{counts, custom, error_text, filenames, first, saves, saving};
use crate::games::draughts::rules::{First, MultiJump, Rules, Side, Skip};
use crate::grade::games::unported::Failure;

/// How many new games show that a program which draws random numbers always begins with one side.
const NEW_GAMES_AGAINST_CHANCE: usize = 20;

/// What a check's task needs besides its setting.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    /// Which of the assignment's rule sets the program is held to.
    pub set: usize,
    pub is_thorough: bool,
    /// Another exercise has given the marks for saving a position.
    pub has_marked_saving: bool,
    /// Where earlier games have hung, which is not waited for again.
    pub hangs: &'a [RuleFailure],
}

impl Check {
    /// The concerns that its task is about, if that is something other than playing by the rules.
    pub fn own_concerns(&self) -> &'static [Concern] {
        use Concern::*;
        match &self.task {
            Task::Scripted { filenames, .. } if !filenames.is_empty() && self.covers.is_some() => {
                &[Suffix, SuffixOtherName]
            }
            Task::MoveCounts(_) => &[Counts, CountsRight],
            Task::Save(_, Kept::Position) => &[Save, SaveAgain],
            Task::Save(_, Kept::Turn) => &[Save, SaveAgain, SaveTurn],
            Task::ErrorText => &[ErrorText, ErrorWords],
            Task::EitherFirst(_) => &[First, FirstPlay],
            Task::CustomSave(_) => &[CustomSave, CustomLoads],
            _ => &[],
        }
    }

    /// The games of `order`, as this program is to play them.
    pub fn order(order: &Order, setting: &Setting<'_>, terms: Terms<'_>) -> Order {
        let (first, always_jumps) = (setting.habits.starter(), setting.habits.forces_jumps);
        Order {
            rules: setting.rules,
            first,
            always_jumps,
            is_thorough: terms.is_thorough,
            ..*order
        }
    }

    pub fn perform(&self, setting: Setting<'_>, terms: Terms<'_>) -> Findings {
        let ((), mut findings) = setting.apart(|setting| {
            let done = match &self.task {
                Task::Share => Ok(()),
                Task::Scripted { .. } => self.play_script(setting, terms.set),
                Task::Games(order) => {
                    for hang in terms.hangs {
                        setting.note(Box::new(hang.clone()));
                    }
                    return setting.play_all(
                        &generate::games(Self::order(order, &setting, terms)),
                        &self.expect,
                    );
                }
                Task::MoveCounts(order) => {
                    counts::check(setting, &plain_games(order, &setting, terms))
                }
                Task::Save(order, kept) => saving::check(
                    setting,
                    &plain_games(order, &setting, terms),
                    *kept,
                    *kept == Kept::Turn && terms.has_marked_saving,
                ),
                Task::ErrorText => error_text::check(setting),
                Task::EitherFirst(launches) => first::check(setting, *launches),
                Task::CustomSave(pattern) => custom::check(setting, pattern),
            };
            done.unwrap_or_else(|found| setting.note(found));
        });
        findings.shrink(&setting);
        findings
    }

    fn play_script(&self, mut setting: Setting<'_>, set: usize) -> Checked {
        let Task::Scripted { start, is_new, filenames, input } = &self.task else {
            return Ok(());
        };
        let mut script = Script::new(*start, Vec::new());
        script.filename.take_if(|_| *is_new);
        if *is_new && setting.rules.first == First::B {
            script.start.next = Side::B;
        }
        if let Input::Moves(by_set) = input {
            script.turns = by_set[set].clone().map_err(Failure::failed)?;
        }
        let work = |run: &mut Run<'_>| {
            match input {
                Input::Moves(_) => while run.follow(&script)? {},
                Input::Keys(keys) => run.type_keys(keys)?,
            }
            run.check_expectation(&self.expect)
        };
        for name in filenames {
            let named = Script { filename: Some(name.clone()), ..script.clone() };
            filenames::check(setting, &named, work).unwrap_or_else(|found| setting.note(found));
        }
        let covers = |concern| self.covers.as_ref().is_some_and(|covers| covers.contains(&concern));
        if covers(Concern::Loading) {
            setting.habits.naming = Naming::Whole;
        }
        for run in 0..NEW_GAMES_AGAINST_CHANCE {
            let may_differ = covers(Concern::NewGame)
                && setting.submission.uses_chance()
                && setting.findings.borrow().faults().is_empty();
            if !filenames.is_empty() || (run > 0 && !may_differ) {
                break;
            }
            if run > 0 {
                setting.submission.renew_chance();
            }
            setting.run(&script, work)?;
        }
        Ok(())
    }
}

/// Games without skips and second jumps, which programs are free to count in several ways. Their
/// failures are not shrunk, so the saves that everyone has come first.
fn plain_games(order: &Order, setting: &Setting<'_>, terms: Terms<'_>) -> Vec<Script> {
    let multi_jump =
        if setting.habits.forces_jumps { setting.rules.multi_jump } else { MultiJump::Off };
    let rules = Rules { skip: Skip::Off, multi_jump, ..setting.rules };
    let games =
        generate::games(Order { rules, is_thorough: false, ..Check::order(order, setting, terms) });
    let mut scripts = games.to_vec();
    scripts.sort_by_key(|script| !script.filename.as_deref().is_none_or(saves::is_official));
    scripts
}
