//! Finds out how to talk to a program and how it starts a game, before any of its rules are probed.

use super::concerns::Concern;
use super::run::{Checked, RuleFailure, Run, Setting, symptom};
use super::script::Script;
use super::topics::Topic;
use super::{checks, probes};
use crate::games::draughts::rules::{Position, Rules, Side};
use crate::grade::dialogue::prompts::{self, SPELLINGS};
use crate::grade::games::unported::{Failure, Fault};

/// How a program is brought to load a start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Naming {
    #[default]
    Whole,
    /// It adds `.txt` to every name.
    Bare,
    /// It cannot load a save, so the start stands in for game1.txt.
    AsNewGame,
}

/// How a program is to be played, apart from its rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Habits {
    /// For each [`Topic`], which of the [`SPELLINGS`] of yes it takes.
    pub spellings: [u8; Topic::Unknown as usize + 1],
    pub naming: Naming,
    pub b_always_starts: bool,
    /// It moves for `b`, or is asked to.
    pub has_computer: bool,
    /// It may refuse other moves where there is a jump.
    pub forces_jumps: bool,
}

impl Habits {
    pub fn starter(self) -> Side {
        if self.b_always_starts { Side::B } else { Side::A }
    }

    pub fn computer_moves_in(self, position: &Position) -> bool {
        self.has_computer && position.next == Side::B
    }
}

/// What a program does, whether or not it does that rightly.
#[derive(Clone)]
pub struct Profile {
    pub rules: Rules,
    pub habits: Habits,
    /// It moves for `b`, or offers to.
    pub tries_computer: bool,
    /// Why it has to be given each start as a new game, if it has.
    pub load_fault: Option<RuleFailure>,
}

/// Two pieces with room to move, far apart.
const QUIET: &str = "a1 1 6, a2 0 1, b1 6 1, b2 7 6";

/// Tries each spelling of yes on a question about `topic`, until `works`. That returns `None` if
/// nothing was asked, so that no other spelling can help.
pub fn find_spelling(
    setting: &mut Setting<'_>,
    topic: Topic,
    mut works: impl FnMut(Setting<'_>) -> Option<bool>,
) -> bool {
    for spelling in 0..SPELLINGS.len() as u8 {
        let mut trial = *setting;
        trial.habits.spellings[topic as usize] = spelling;
        match works(trial) {
            Some(true) => {
                setting.habits = trial.habits;
                return true;
            }
            Some(false) => {}
            None => break,
        }
    }
    false
}

/// The program's profile, or the failure of one that cannot be played at all.
pub fn of(setting: Setting<'_>) -> Result<Profile, Failure> {
    let mut setting =
        Setting { rules: Rules::default(), habits: Habits::default(), is_lenient: true, ..setting };
    let start = checks::position(QUIET).expect("the position is sound");
    let load_fault = find_naming(&mut setting, start)?;
    let tries_computer = find_computer(&mut setting, start.with_next(Side::A))?;
    let rules = probes::rules(&mut setting);
    Ok(Profile { rules, habits: setting.habits, tries_computer, load_fault })
}

fn find_naming(setting: &mut Setting<'_>, start: Position) -> Result<Option<RuleFailure>, Failure> {
    let script = Script::new(start, Vec::new());
    let (mut first_failure, mut starter, mut is_unreadable) = (None, Side::A, false);
    let mut loads = |setting: Setting<'_>| {
        let mut has_agreed = false;
        let loaded = setting.run(&script, |run| {
            let awaited = run.glance(None)?;
            let is_loaded = run.screen.placement(Side::A, 0).is_some()
                && run.screen.placement(Side::A, 2).is_none();
            has_agreed = !run.screen.shows_position() || is_loaded;
            starter = run.game.script.start.next;
            is_unreadable = run.topic() == Topic::Piece
                && run.screen.entries().next().is_none()
                && run.screen.count() > Some(0);
            awaited.or_else(|found| {
                if is_loaded && run.talk.stop().is_none() { Ok(()) } else { Err(found) }
            })
        });
        let Err(found) = loaded else {
            return Some(true);
        };
        let may_be_unheard =
            !has_agreed && found.kind.concern().is_some() && found.kind.symptom != symptom::STOPPED;
        first_failure.get_or_insert(*found);
        may_be_unheard.then_some(false)
    };
    let is_loaded = [Naming::Whole, Naming::Bare, Naming::AsNewGame].into_iter().any(|naming| {
        setting.habits.naming = naming;
        find_spelling(setting, Topic::Load, &mut loads)
    });
    setting.habits.b_always_starts = starter == Side::B;
    match first_failure {
        _ if is_unreadable => Err(setting.submission.give_up("we cannot read the program's list of moves; we looked for lines like `a9 can move to 3 , 0`".to_owned())),
        Some(found) if !is_loaded => Err(unplayable(setting, found)),
        found => Ok(found.filter(|_| setting.habits.naming == Naming::AsNewGame)),
    }
}

/// The failure of a program that cannot be played, which is its own only if it has stopped by itself.
fn unplayable(setting: &Setting<'_>, found: RuleFailure) -> Failure {
    let (message, output) = (&found.failure.message, &found.failure.output);
    let is_unfound =
        prompts::mentions(output, &["filenotfound*", "directorynotfound*", "nosuchfile*"])
            || message.contains("does not load");
    if is_unfound {
        let reason = format!(
            "the program loads no game, so it may be looking for its saves in another folder; it says {}",
            crate::text::phrase::quote(output.lines().last().unwrap_or_default())
        );
        setting.submission.give_up(reason)
    } else if found.failure.fault == Fault::Failed
        && found.kind.symptom != symptom::STOPPED
        && !output.is_empty()
        && !message.contains("ended")
    {
        setting.submission.give_up(format!("we cannot play the program: {message}"))
    } else {
        found.failure
    }
}

/// Makes one move for `a`, and sees whether `b` replies: unasked, or else when it is asked for.
fn find_computer(setting: &mut Setting<'_>, start: Position) -> Result<bool, Failure> {
    let script = Script::new(start.with_next(setting.habits.starter()), Vec::new());
    let mut is_offered = false;
    let mut replies = |setting: Setting<'_>| {
        setting.run(&script, |run| {
            let replies = run.replies_to_a_step();
            is_offered |= run.asked.contains(&Topic::Computer)
                || run
                    .talk
                    .transcript
                    .lines()
                    .any(|line| prompts::key_for(line, Topic::Computer.vocabulary()).is_some());
            replies
        })
    };
    setting.habits.has_computer = replies(*setting).map_err(|found| unplayable(setting, *found))?;
    let mut asking = *setting;
    asking.habits.has_computer = true;
    if setting.habits.has_computer || !is_offered {
        return Ok(setting.habits.has_computer);
    }
    find_spelling(&mut asking, Topic::Computer, |setting| {
        setting.run(&script, Run::replies_to_a_step).ok()
    });
    setting.habits.spellings = asking.habits.spellings;
    Ok(true)
}

impl Run<'_> {
    fn replies_to_a_step(&mut self) -> Checked<bool> {
        for _ in Side::BOTH {
            let awaited = self.glance(None)?;
            if self.game.position.next == Side::B && self.moved_pieces(Side::B).next().is_some() {
                return Ok(true);
            }
            awaited.or_else(
                |found| {
                    if self.topic() == Topic::Piece { Ok(()) } else { Err(found) }
                },
            )?;
            let mut moves = self.game.legal_moves();
            // The step that is least likely to meet a fault is one that the program lists.
            moves.sort_by_key(|play| !self.screen.offers(*play));
            self.take_turn(&moves[0].into())?;
            if self.game.position.next == Side::B {
                break;
            }
        }
        self.decline_offers(None)?;
        let has_listed =
            self.screen.side_to_move() == Some(Side::B) && self.screen.count() > Some(0);
        if self.talk.stop().is_some() && has_listed {
            return Ok(true);
        }
        self.at_work = vec![Concern::Moves];
        self.check_alive()?;
        Ok(self.moved_pieces(Side::B).next().is_some())
    }
}
