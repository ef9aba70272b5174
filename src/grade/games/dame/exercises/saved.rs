//! Has a program save its game, and load what it has saved.

use std::fmt;

use super::saves::{self, NUMBERS};
use super::{Concern, Driver, Evidence, Failure, Fault, Halt, Naming, Player, Script, Topic};
use crate::games::draughts::dame::notation::position;
use crate::games::draughts::rules::{Position, Side};
use crate::grade::dialogue::{File, Stop};

use crate::grade::games::dame::transcript::Step;
use crate::grade::marking::Repro;
use crate::text::{self, phrase::quote};

/// The name that we give, where the program asks for one.
const NAME: &str = "saved.txt";

#[derive(Clone, Debug, thiserror::Error)]
pub enum SaveFault {
    #[error("{0}")]
    Stops(Stop),
    #[error("no answer to any question of a turn makes the program write a file")]
    NotOffered,
    #[error("the program offers to save the game at some turns, but not at this one")]
    NotOfferedNow,
    #[error("the program was told to save the game, but it wrote no file in its folder")]
    NoFile,
    #[error("the game was saved as {}, but the program cannot load that{}", quote(file), said.as_ref().map_or(String::new(), |said| format!(": it says {}", quote(said))))]
    CannotLoad { file: String, said: Option<String> },
    #[error(
        "the game was saved as {}, but when that is loaded, {difference}{contents}",
        quote(file)
    )]
    WrongPosition { file: String, difference: String, contents: Contents },
    #[error("the game was saved on {saved}'s turn, but it resumes with {resumed}")]
    WrongTurn { saved: Side, resumed: Side },
}

/// What a save holds, which tells whether the saving is at fault or the loading.
#[derive(Clone, Debug)]
pub enum Contents {
    TwoSaves,
    Right,
    Wrong(Box<Position>),
    /// It is not in the skeleton's format.
    Unknown,
}

impl fmt::Display for Contents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TwoSaves => write!(
                f,
                "\nthe file holds two saves: the new one was appended, and the old one is loaded"
            ),
            Self::Right => write!(f, "\nthe file is right, so the fault is in the loading"),
            Self::Wrong(held) => write!(f, "\nthe file holds {}", position::spell(held)),
            Self::Unknown => Ok(()),
        }
    }
}

/// A game that a program has saved.
pub struct Saved {
    pub position: Position,
    pub written: Vec<File>,
    /// How to come to the saving.
    repro: Option<Repro>,
}

/// What a program shows once it has loaded its own save.
pub enum Resumed {
    /// With what came of saving again, a turn of each side's later.
    Rightly(Result<Box<Saved>, Halt>),
    Wrongly(SaveFault),
}

impl Saved {
    /// Makes moves until there have been so many `plies`, and then saves.
    pub fn after(driver: &mut Driver<'_>, plies: usize) -> Result<Self, Halt> {
        loop {
            let is_due = driver.game().plies_at_our_turn() >= plies;
            if !driver.await_turn(is_due.then_some(Topic::Save))? || driver.game().must_teleport() {
                return Err(Halt::OffScript);
            }
            if is_due {
                return Self::now(driver);
            }
            if !driver.take_a_step()? {
                return Err(Halt::OffScript);
            }
        }
    }

    fn now(driver: &mut Driver<'_>) -> Result<Self, Halt> {
        let (mut position, plies) = (*driver.game().position(), driver.game().history().len());
        let is_offered = ask_to_save(driver)?;
        let (said, repro) = (driver.seen().text().to_owned(), driver.repro());
        driver.decline_offers()?;
        // Once the computer's turn is shown, the saving is over.
        if let Some(stop) = driver.seen().stop()
            && !driver.view().shows_computers_turn()
        {
            return Err(driver
                .failure(Fault::Save(SaveFault::Stops(stop.clone())), &[Concern::Save])
                .into());
        }
        driver.record(Step::Saved)?;
        // The screen may only now have shown how the program counts the last move.
        if driver.game().history().len() == plies {
            position = *driver.game().position();
        }
        let saved = Self { position, written: finished_files(driver), repro };
        if saved.written.is_empty() {
            let fault = if is_offered { SaveFault::NoFile } else { SaveFault::NotOfferedNow };
            return Err(saved.failure(fault, &[Concern::Save]).showing(&said).into());
        }
        Ok(saved)
    }

    /// A fault in this save, with the saving as its example.
    pub fn failure(&self, fault: SaveFault, concerns: &[Concern]) -> Failure {
        Failure::new(Fault::Save(fault), concerns.iter().copied()).with_repro(self.repro.clone())
    }

    /// Whether it holds a few more words than the skeleton's format does, as for the turn.
    pub fn keeps_more(&self) -> bool {
        (NUMBERS + 1..NUMBERS + 9).contains(&self.written.iter().map(word_count).sum())
    }

    /// Whether it was written over `earlier`, and not added to it.
    pub fn replaces(&self, earlier: &Self) -> bool {
        self.written
            .iter()
            .all(|new| earlier.written.iter().all(|old| !new.bytes.starts_with(&old.bytes)))
    }

    /// Loads it in a run that has `files`. Returns the side that then moves, and what is shown.
    pub fn resume(
        &self,
        mut player: Player<'_>,
        files: &[File],
        concerns: &[Concern],
    ) -> Result<(Side, Resumed), Halt> {
        (player.terms.takes_any_starter, player.terms.quirks.naming) = (true, Naming::Whole);
        // A program that adds `.txt` when it saves may add it when it loads, too.
        let mut names = vec![self.name(), text::without_txt(self.name()), NAME];
        names.dedup();
        let mut said = None;
        for name in names {
            let script =
                Script { start: self.position, filename: Some(name.to_owned()), turns: Vec::new() };
            let resumed = player.run_with(&script, files, &mut Evidence::default(), |driver| {
                if await_position(driver) {
                    return Ok(Some((driver.game().script().start.next, self.compare(driver))));
                }
                let last_line = driver.seen().reply().lines().rfind(|line| !line.trim().is_empty());
                said = said.take().or(last_line.map(str::to_owned));
                Ok(None)
            });
            if let Some(resumed) = resumed? {
                return Ok(resumed);
            }
        }
        Err(self
            .failure(SaveFault::CannotLoad { file: self.name().to_owned(), said }, concerns)
            .into())
    }

    fn compare(&self, driver: &mut Driver<'_>) -> Resumed {
        let is_as_loaded =
            driver.game().history().is_empty() && !driver.view().has_computer_moved();
        match driver.seen().screen().differences(&self.position).into_iter().next() {
            Some(difference) if is_as_loaded => Resumed::Wrongly(SaveFault::WrongPosition {
                file: self.name().to_owned(),
                difference,
                contents: self.contents(),
            }),
            _ => Resumed::Rightly(Self::after(driver, 2).map(Box::new)),
        }
    }

    /// The file that holds the position, which is the one with the digits for it.
    fn name(&self) -> &str {
        let fullest = self.written.iter().max_by_key(|file| {
            file.bytes.iter().filter(|byte| byte.is_ascii_digit()).count().min(NUMBERS)
        });
        fullest.map_or(NAME, |file| &file.name)
    }

    fn contents(&self) -> Contents {
        if self.written.iter().any(|file| word_count(file) >= 2 * NUMBERS) {
            return Contents::TwoSaves;
        }
        match self.written.iter().find_map(|file| saves::read(&file.bytes).ok()) {
            Some(held) if held.with_next(self.position.next) == self.position => Contents::Right,
            Some(held) => Contents::Wrong(Box::new(held)),
            None => Contents::Unknown,
        }
    }
}

/// Types the program's key for saving, or else `save`, and a name if it asks for one. Returns whether
/// it has such a key at this question.
fn ask_to_save(driver: &mut Driver<'_>) -> Result<bool, Halt> {
    let before = driver.written_files();
    let key = driver.view().key_for(Topic::Save);
    driver.say(key.as_deref().unwrap_or("save"));
    // It may ask to be told again.
    let is_unsaved = driver.written_files() == before && !driver.seen().screen().shows_position();
    if is_unsaved
        && driver.view().known().is_none()
        && let Some((yes, _)) = driver.view().choice()
    {
        driver.say_aside(&yes)?;
    }
    let seen = driver.seen();
    let asks_openly =
        seen.is_waiting() && driver.view().known().is_none() && !seen.screen().shows_position();
    if seen.topic() == Topic::Filename || (asks_openly && seen.topic() != Topic::Pause) {
        driver.say_aside(NAME)?;
    }
    Ok(key.is_some())
}

/// A file that was never closed is complete only once the program has ended.
fn finished_files(driver: &mut Driver<'_>) -> Vec<File> {
    let written = driver.written_files();
    if !driver.seen().is_waiting() || written.iter().all(|file| !file.bytes.is_empty()) {
        return written;
    }
    driver.hang_up();
    driver.written_files()
}

/// Whether a position comes to be shown, right or wrong. An offer to save may stand before it.
fn await_position(driver: &mut Driver<'_>) -> bool {
    if driver.await_turn(Some(Topic::Save)).is_ok() && !driver.seen().screen().shows_position() {
        _ = driver.await_turn(None);
    }
    driver.seen().screen().shows_position()
}

fn word_count(file: &File) -> usize {
    text::words(&String::from_utf8_lossy(&file.bytes)).count()
}
