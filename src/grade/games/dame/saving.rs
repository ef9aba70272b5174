//! The check that a program saves its game, and loads it again.

use super::concerns::Concern;
use super::profile::{Naming, find_spelling};
use super::run::{Checked, RuleFailure, Run, Setting, leave, symptom};
use super::saves::{self, NUMBERS};
use super::script::Script;
use super::topics::{self, Topic};
use crate::games::draughts::dame::notation::position;
use crate::games::draughts::rules::{Position, Side};
use crate::grade::games::unported::{Failure, Fault};
use crate::grade::games::unported::{File, prompts};
use crate::text::{self, phrase::quote};

/// How often a save is loaded by a program that may choose the side at random.
const LOADS_AGAINST_CHANCE: usize = 4;
const NAME: &str = "saved.txt";

/// What a save must keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kept {
    Position,
    Turn,
}

/// A game that a program has saved.
struct Saved {
    position: Position,
    written: Vec<File>,
    /// A failure without a message, which shows how to come to the saving.
    witness: Box<RuleFailure>,
}

impl Saved {
    fn blame(&self, concerns: &[Concern], message: String) -> Box<RuleFailure> {
        let mut found = self.witness.clone().about(concerns);
        found.failure.message = message;
        found
    }

    /// The file that holds the position.
    fn name(&self) -> &str {
        let digits = |file: &&File| {
            file.bytes.iter().filter(|byte| byte.is_ascii_digit()).count().min(NUMBERS)
        };
        self.written.iter().max_by_key(digits).map_or(NAME, |file| &file.name)
    }
}

/// Saves part of the way through each script, loads that, and does both once more under the same name.
/// Unless saving `is_credited` to another exercise, it counts as an attempt at keeping the turn too.
pub fn check(
    mut setting: Setting<'_>,
    scripts: &[Script],
    kept: Kept,
    is_credited: bool,
) -> Checked {
    let mut first_try = None;
    let saves = find_spelling(&mut setting, Topic::Save, |setting| {
        let mut is_asked = false;
        let mut save_after = |plies| {
            let (saved, _) = setting.apart(|playing| {
                playing.run(&scripts[0], |run| {
                    let saved = run.play_and_save(plies);
                    is_asked |= run.asked.contains(&Topic::Save);
                    setting
                        .pass((run.offers_to_save() && !is_credited).then_some(Concern::Attempt));
                    saved
                })
            });
            saved.map(drop)
        };
        // It may save on one side's turns only.
        let saved = save_after(2).or_else(|found| save_after(1).map_err(|_| found));
        let is_refused = saved.as_ref().is_err_and(|found| is_about_saving(found));
        first_try.get_or_insert(saved);
        (!is_refused || is_asked).then_some(!is_refused)
    });
    if !saves {
        return first_try.unwrap_or(Ok(()));
    }
    let mut obstacle = Ok(());
    for (number, script) in scripts.iter().enumerate() {
        // A program that always resumes with a may offer to save only on a's turn.
        let is_bs_turn = kept == Kept::Turn && number % 2 == 0;
        let plies = 4 + script.start.next.index() - usize::from(is_bs_turn);
        let Err(found) = save_twice(setting, script, plies, kept, is_credited) else {
            continue;
        };
        let has_hung = found.failure.fault == Fault::Timeout;
        if is_about_saving(&found) {
            setting.note(found);
        } else {
            obstacle = obstacle.and(Err(found));
        }
        if has_hung {
            break;
        }
    }
    let times_right = |concern| setting.findings.borrow().times_right(concern);
    let loses_the_turn =
        setting.findings.borrow().charged_to(|concern| concern == Concern::SaveTurn).is_some();
    // Against the computer every save is made on a's turn, which shows nothing.
    if kept == Kept::Turn
        && times_right(Concern::SaveTurn) > 0
        && !loses_the_turn
        && (!setting.habits.has_computer || takes_the_turn_from_the_counters(setting))
    {
        setting.pass([Concern::Attempt]);
    }
    obstacle.or_else(|found| if times_right(Concern::Save) > 0 { Ok(()) } else { Err(found) })
}

/// Whether b begins when a has made one move more.
fn takes_the_turn_from_the_counters(mut setting: Setting<'_>) -> bool {
    let mut start = Position::standard();
    (start.moves_made, setting.takes_any_starter) = ([1, 0], true);
    let script = Script::new(start, Vec::new());
    let begins_with_b = |playing: Setting<'_>| {
        let starter =
            playing.run(&script, |run| run.glance(None).map(|_| run.game.script.start.next));
        playing.submission.renew_chance();
        starter.is_ok_and(|side| side == Side::B)
    };
    !setting.habits.b_always_starts
        && (0..2 * LOADS_AGAINST_CHANCE).all(|_| setting.apart(begins_with_b).0)
}

fn is_about_saving(found: &RuleFailure) -> bool {
    found.kind.concern() >= Some(Concern::Save)
}

fn save_twice(
    setting: Setting<'_>,
    script: &Script,
    plies: usize,
    kept: Kept,
    is_credited: bool,
) -> Checked {
    let mut files = saves::files_for(script, setting.habits.naming);
    let save_after = |plies, files: &[File]| {
        setting.apart(|playing| playing.run_with(script, files, |run| run.play_and_save(plies))).0
    };
    let is_bs_turn = (plies + script.start.next.index()) % 2 == 1 && !setting.habits.has_computer;
    let mut saved = match save_after(plies, &files) {
        Err(found) if found.failure.fault == Fault::Timeout => return Err(found),
        Err(found)
            if is_about_saving(&found) && is_bs_turn && save_after(plies + 1, &files).is_ok() =>
        {
            return Err(found.about(&[Concern::Save, Concern::SaveTurn]));
        }
        // Another exercise's fault may stop the game before it gets so far.
        Err(found) if !is_about_saving(&found) => save_after(0, &files).map_err(|_| found)?,
        saved => saved?,
    };
    for concerns in [&[Concern::Save][..], &[Concern::Save, Concern::SaveAgain]] {
        let words: usize = saved.written.iter().map(word_count).sum();
        let keeps_more = (NUMBERS + 1..NUMBERS + 9).contains(&words);
        setting.pass((!is_credited || keeps_more).then_some(Concern::Attempt));
        files.retain(|file| saved.written.iter().all(|new| new.name != file.name));
        files.extend(saved.written.iter().cloned());
        let loads = if kept == Kept::Turn && setting.submission.uses_chance() {
            LOADS_AGAINST_CHANCE
        } else {
            1
        };
        let mut next = None;
        for _ in 0..loads {
            let (side, loaded) = resume(setting, &saved, &files, concerns)?;
            if side == saved.position.next {
                let shows_it = side == Side::B || setting.habits.has_computer;
                setting.pass(shows_it.then_some(Concern::SaveTurn));
            } else if kept == Kept::Turn {
                let message = format!(
                    "the game was saved on {}'s turn, but it resumes with {side}",
                    saved.position.next
                );
                setting.note(saved.blame(&[Concern::SaveTurn], message));
            }
            next = Some(loaded);
        }
        let again = match next {
            Some(Err(found)) => {
                // What is loaded cannot show whether a second save replaces the first, but the file can.
                let is_replaced = |again: Saved| {
                    again.written.iter().all(|new| {
                        saved.written.iter().all(|old| !new.bytes.starts_with(&old.bytes))
                    })
                };
                let is_replaced =
                    concerns.len() == 1 && save_after(plies + 2, &files).is_ok_and(is_replaced);
                setting.pass(is_replaced.then_some(Concern::SaveAgain));
                return Err(found);
            }
            loaded => loaded.and_then(Result::ok),
        };
        setting.pass(concerns.iter().copied());
        match again {
            Some(Ok(again)) => saved = again,
            Some(Err(found)) if found.kind.concern() == Some(Concern::Save) => {
                return Err(found.about(&[Concern::Save, Concern::SaveAgain]));
            }
            _ => break,
        }
    }
    Ok(())
}

/// Loads what was saved. Returns the side that then moves and, if the position is right, the save of
/// a turn of each side's later.
fn resume(
    mut setting: Setting<'_>,
    saved: &Saved,
    files: &[File],
    concerns: &[Concern],
) -> Checked<(Side, Checked<Checked<Saved>>)> {
    (setting.takes_any_starter, setting.habits.naming) = (true, Naming::Whole);
    let file = saved.name();
    // A program that adds `.txt` when it saves may add it when it loads, too.
    let mut names = vec![file, text::without_txt(file), NAME];
    names.dedup();
    let mut said = None;
    for name in names {
        let script =
            Script { start: saved.position, filename: Some(name.to_owned()), turns: Vec::new() };
        let mut load = |run: &mut Run<'_>| {
            let awaited = run.await_turn(Some(Topic::Save));
            if !run.screen.shows_position() && awaited.is_ok() {
                _ = run.await_turn(None);
            }
            if !run.screen.shows_position() {
                let mut lines = run.talk.reply().lines();
                said = said.take().or(lines.rfind(|line| !line.trim().is_empty()).map(quote));
                return Ok(None);
            }
            let side = run.game.script.start.next;
            let differences = run.screen.differences(&saved.position);
            let is_as_loaded = run.game.history.is_empty() && !run.has_computer_moved();
            let Some(difference) = differences.first().filter(|_| is_as_loaded) else {
                return Ok(Some((side, Ok(run.play_and_save(2)))));
            };
            let (file, on_disk) = (quote(file), on_disk(&saved.written, &saved.position));
            let message = format!(
                "the game was saved as {file}, but when that is loaded, {difference}{on_disk}"
            );
            Ok(Some((side, Err(saved.blame(concerns, message)))))
        };
        let (resumed, _) = setting.apart(|playing| playing.run_with(&script, files, &mut load));
        if let Some(resumed) = resumed? {
            return Ok(resumed);
        }
    }
    let said = said.map_or(String::new(), |said| format!(": it says {said}"));
    Err(saved.blame(
        concerns,
        format!("the game was saved as {}, but the program cannot load that{said}", quote(file)),
    ))
}

fn word_count(file: &File) -> usize {
    text::words(&String::from_utf8_lossy(&file.bytes)).count()
}

/// Whether the file is at fault or the loading, where the file is in the skeleton's format.
fn on_disk(written: &[File], saved: &Position) -> String {
    if written.iter().any(|file| word_count(file) >= 2 * NUMBERS) {
        return "\nthe file holds two saves: the new one was appended, and the old one is loaded"
            .to_owned();
    }
    match written.iter().find_map(|file| saves::read(&file.bytes).ok()) {
        Some(held) if held.with_next(saved.next) == *saved => {
            "\nthe file is right, so the fault is in the loading".to_owned()
        }
        Some(held) => format!("\nthe file holds {}", position::spell(&held)),
        None => String::new(),
    }
}

impl Run<'_> {
    fn offers_to_save(&self) -> bool {
        let is_named = |line| prompts::key_for(line, topics::SAVE).is_some();
        self.asked.contains(&Topic::Save) || self.talk.transcript.lines().any(is_named)
    }

    fn play_and_save(&mut self, plies: usize) -> Checked<Saved> {
        loop {
            let is_due = self.game.history.len() + usize::from(self.is_computers_turn()) >= plies;
            if !self.await_turn(is_due.then_some(Topic::Save))? || self.must_teleport() {
                return leave(symptom::OFF_SCRIPT);
            }
            if is_due {
                break;
            }
            if !self.take_a_step()? {
                return leave(symptom::OFF_SCRIPT);
            }
        }
        let (mut position, before) = (self.game.position, self.talk.program.written());
        self.at_work = vec![Concern::Save];
        let key = self.named_key(Topic::Save);
        let is_offered =
            key.is_some() || prompts::mentions(self.talk.question_text(), topics::SAVE);
        self.say(&key.unwrap_or("save".to_owned()));
        let is_unsaved = self.talk.program.written() == before && !self.screen.shows_position();
        if let Some(yes) = self.acceptance(Topic::Save).filter(|_| is_unsaved) {
            self.say_aside(&yes)?;
        }
        let is_open =
            matches!(self.topic(), Topic::Unknown | Topic::Name) && self.talk.is_waiting();
        if self.topic() == Topic::Filename || (is_open && self.talk.key_for(topics::MOVE).is_none())
        {
            self.say_aside(NAME)?;
        }
        let said = self.talk.heard().to_owned();
        let mut witness = self.unshrunk(Concern::Save, Failure::failed(""));
        self.decline_offers(None)?;
        // Once the computer's turn is shown, the saving is over.
        if let Some(stop) = self.talk.stop().filter(|_| !self.shows_computers_turn()) {
            return Err(self.unshrunk(Concern::Save, stop.clone()));
        }
        // An offer that comes before the board is shown hides what the last move has led to.
        let plies = self.game.history.len();
        if self.game.audited < plies && self.screen.shows_position() {
            self.check_position(false).or_else(|_| leave(symptom::OFF_SCRIPT))?;
            if self.game.history.len() == plies {
                position = self.game.position;
            }
        }
        let mut written = self.talk.program.written();
        if self.talk.is_waiting() && written.iter().any(|file| file.bytes.is_empty()) {
            // A file that was never closed is complete once the program has ended.
            self.talk.program.end_input();
            self.talk.program.read(&|_| false);
            written = self.talk.program.written();
        }
        if written.is_empty() {
            witness.failure.message = match is_offered {
                true => "the program was told to save the game, but it wrote no file in its folder",
                false => "the program neither offers to save the game, nor writes a file when `save` is typed for the piece",
            }.to_owned();
            return Err(witness.showing(&said));
        }
        Ok(Saved { position, written, witness })
    }
}
