//! The check that a program saves its game, and loads it again.

use super::saved::{Resumed, SaveFault, Saved};
use super::{Concern, Evidence, Failure, Fault, Halt, Player, Script, Topic, saves};
use crate::games::draughts::rules::{Position, Side};
use crate::grade::dialogue::File;

/// How often a save is loaded by a program that may choose the side at random.
const LOADS_AGAINST_CHANCE: usize = 4;
const FIRST_SAVE: &[Concern] = &[Concern::Save];
const SECOND_SAVE: &[Concern] = &[Concern::Save, Concern::SaveAgain];

/// What a save must keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kept {
    Position,
    Turn,
}

/// Saves part of the way through each script, loads that, and does both once more under the same name.
/// Unless saving `is_credited` to another exercise, it counts as an attempt at keeping the turn too.
pub fn check(
    player: Player<'_>,
    scripts: &[Script],
    kept: Kept,
    is_credited: bool,
    evidence: &mut Evidence,
) -> Result<(), Halt> {
    if let Some(doubt) = player.dialect.doubt_about(Topic::Save) {
        return Err(Halt::Unsure(Some(Concern::Save), doubt.clone()));
    }
    if !player.dialect.offers(Topic::Save) {
        return Err(Failure::new(Fault::Save(SaveFault::NotOffered), [Concern::Save]).into());
    }
    if !is_credited {
        evidence.worked([Concern::Attempt]);
    }
    let mut check = SaveCheck { player, kept, is_credited, evidence };
    let obstacle = check.save_in_each(scripts);
    if kept == Kept::Turn && check.keeps_the_turn() {
        evidence.worked([Concern::Attempt]);
    }
    match obstacle {
        Some(halt) if !evidence.has_worked(Concern::Save) => Err(halt),
        _ => Ok(()),
    }
}

struct SaveCheck<'a> {
    player: Player<'a>,
    kept: Kept,
    is_credited: bool,
    evidence: &'a mut Evidence,
}

impl SaveCheck<'_> {
    /// Returns the first halt that had nothing to do with saving.
    fn save_in_each(&mut self, scripts: &[Script]) -> Option<Halt> {
        let mut obstacle = None;
        for (number, script) in scripts.iter().enumerate() {
            // A program that always resumes with a may offer to save only on a's turn.
            let is_bs_turn = self.kept == Kept::Turn && number % 2 == 0;
            let plies = 4 + script.start.next.index() - usize::from(is_bs_turn);
            let Err(halt) = self.save_twice(script, plies) else { continue };
            let has_hung = halt.is_a_hang();
            if is_about_saving(&halt) {
                halt.add_to(self.evidence);
            } else {
                obstacle.get_or_insert(halt);
            }
            if has_hung {
                break;
            }
        }
        obstacle
    }

    fn save_twice(&mut self, script: &Script, plies: usize) -> Result<(), Halt> {
        let mut files = saves::files_for(script, self.player.terms.quirks.naming);
        let first = self.first_save(script, &files, plies)?;
        let second = match self.load(&first, &mut files, FIRST_SAVE)? {
            Resumed::Rightly(second) => second,
            Resumed::Wrongly(fault) => {
                // What is loaded cannot show whether a second save replaces the first, but the file can.
                if self.save(script, &files, plies + 2).is_ok_and(|second| second.replaces(&first))
                {
                    self.evidence.worked([Concern::SaveAgain]);
                }
                return Err(first.failure(fault, FIRST_SAVE).into());
            }
        };
        match second {
            Ok(second) => match self.load(&second, &mut files, SECOND_SAVE)? {
                Resumed::Rightly(third) => as_a_later_save(third.err()),
                Resumed::Wrongly(fault) => Err(second.failure(fault, SECOND_SAVE).into()),
            },
            Err(halt) => as_a_later_save(Some(halt)),
        }
    }

    fn save(&self, script: &Script, files: &[File], plies: usize) -> Result<Saved, Halt> {
        self.player
            .run_with(script, files, &mut Evidence::default(), |driver| Saved::after(driver, plies))
    }

    fn first_save(&self, script: &Script, files: &[File], plies: usize) -> Result<Saved, Halt> {
        let halt = match self.save(script, files, plies) {
            Err(halt) if !halt.is_a_hang() => halt,
            saved => return saved,
        };
        if !is_about_saving(&halt) {
            // Another exercise's fault may stop the game before it gets so far.
            return self.save(script, files, 0).or(Err(halt));
        }
        let is_bs_turn =
            (plies + script.start.next.index()) % 2 == 1 && !self.player.terms.quirks.has_computer;
        if is_bs_turn && self.save(script, files, plies + 1).is_ok() {
            return Err(
                halt.map_failure(|failure| failure.about([Concern::Save, Concern::SaveTurn]))
            );
        }
        Err(halt)
    }

    /// Adds what was `saved` to `files`, loads it, and notes what that shows to work.
    fn load(
        &mut self,
        saved: &Saved,
        files: &mut Vec<File>,
        concerns: &[Concern],
    ) -> Result<Resumed, Halt> {
        if !self.is_credited || saved.keeps_more() {
            self.evidence.worked([Concern::Attempt]);
        }
        files.retain(|file| saved.written.iter().all(|new| new.name != file.name));
        files.extend(saved.written.iter().cloned());
        if self.kept == Kept::Turn && self.player.submission().uses_chance() {
            for _ in 1..LOADS_AGAINST_CHANCE {
                self.resume(saved, files, concerns)?;
            }
        }
        let resumed = self.resume(saved, files, concerns)?;
        if let Resumed::Rightly(_) = resumed {
            self.evidence.worked(concerns.iter().copied());
        }
        Ok(resumed)
    }

    /// Loads once, and judges whose turn it then is.
    fn resume(
        &mut self,
        saved: &Saved,
        files: &[File],
        concerns: &[Concern],
    ) -> Result<Resumed, Halt> {
        let (side, resumed) = saved.resume(self.player, files, concerns)?;
        if side != saved.position.next {
            if self.kept == Kept::Turn {
                let fault = SaveFault::WrongTurn { saved: saved.position.next, resumed: side };
                self.evidence.failed(saved.failure(fault, &[Concern::SaveTurn]));
            }
        } else if side == Side::B || self.player.terms.quirks.has_computer {
            // The skeleton resumes with a, too. But against the computer, no save is made on b's turn.
            self.evidence.worked([Concern::SaveTurn]);
        }
        Ok(resumed)
    }

    /// Against the computer every save is made on a's turn, which shows nothing by itself.
    fn keeps_the_turn(&self) -> bool {
        self.evidence.has_worked(Concern::SaveTurn)
            && self.evidence.failure_of(Concern::SaveTurn).is_none()
            && (!self.player.terms.quirks.has_computer
                || takes_the_turn_from_the_counters(self.player))
    }
}

fn is_about_saving(halt: &Halt) -> bool {
    halt.concern() >= Some(Concern::Save)
}

/// A program that has saved once, and then cannot, is wrong about saving again. Any other halt in the
/// game that it has loaded is for the other checks to find.
fn as_a_later_save(halt: Option<Halt>) -> Result<(), Halt> {
    match halt {
        Some(halt) if halt.concern() == Some(Concern::Save) => {
            Err(halt.map_failure(|failure| failure.about(SECOND_SAVE.iter().copied())))
        }
        _ => Ok(()),
    }
}

/// Whether b begins when a has made one move more.
fn takes_the_turn_from_the_counters(mut player: Player<'_>) -> bool {
    let mut start = Position::standard();
    (start.moves_made, player.terms.takes_any_starter) = ([1, 0], true);
    let script = Script::new(start, Vec::new());
    !player.terms.quirks.b_always_starts
        && (0..2 * LOADS_AGAINST_CHANCE).all(|_| begins_with_b(player, &script))
}

fn begins_with_b(player: Player<'_>, script: &Script) -> bool {
    let starter = player
        .explore(script, |driver| driver.glance(None).map(|_| driver.game().script().start.next));
    player.submission().renew_chance();
    starter.is_ok_and(|side| side == Side::B)
}
