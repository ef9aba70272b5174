//! Holds the transcript of one run against the rules.
//!
//! `start` and `turn` say what is wrong with a single screen. The [`Judge`] follows the game from
//! one screen to the next, and knows which concern each fault belongs to.

mod start;
#[cfg(test)]
mod tests;
mod turn;

use super::concern::Concern;
use super::driver::{Drawn, FirstBoard, Reading, Seen, Setup, Step, Transcript};
use super::fault::{Evidence, Failure, Fault};
use super::scripts::Script;
use crate::games::fifteen::rules::{BLANK, Position, Refusal, Tile};
use crate::grade::dialogue::{Breach, Crash};
use crate::grade::marking::Fault as _;
use turn::{Turn, early_end};

/// With no more tiles than this out of place, to play on shows that the win test can say no.
const MAX_ASTRAY_WHEN_NEARLY_SOLVED: usize = 3;

/// What one run has shown.
#[derive(Default)]
pub struct Judgement {
    /// The board that it was played from, if there was one.
    pub start: Option<Position>,
    /// What worked, and any reason to be unsure.
    pub evidence: Evidence,
    /// The first of each kind, in the order met. They are not yet in `evidence`, where one would
    /// stand for others, since further runs may show it to be only the effect of another fault.
    pub failures: Vec<Failure>,
}

/// Follows one run, and can be fed its transcript as that grows.
pub struct Judge {
    setup: Setup,
    /// The numbers of the entries that have been read.
    typed: Script,
    entries_read: usize,
    can_go_on: bool,
    judgement: Judgement,
    /// No move has yet borne out our guess at the blank's column, so a failure may be ours.
    is_guessing: bool,
    has_typed_a_mistake: bool,
    /// A mistake got only the question again. This is its fault, if the board then stays away.
    unproved_refusal: Option<Fault>,
    /// The first slide along a row that left the drawing as it was, and the blank's column before it.
    unseen_slide: Option<(Tile, usize)>,
    /// The game ended too soon, but just as it should on the solved board.
    has_announced_too_soon: bool,
}

impl Judge {
    pub fn new(setup: Setup) -> Self {
        Self {
            setup,
            typed: Script::new(setup.start, setup.clock),
            entries_read: 0,
            can_go_on: true,
            judgement: Judgement::default(),
            is_guessing: false,
            has_typed_a_mistake: false,
            unproved_refusal: None,
            unseen_slide: None,
            has_announced_too_soon: false,
        }
    }

    /// Catches up with `transcript`, and says whether the game can go on.
    pub fn read(&mut self, transcript: &Transcript) -> bool {
        while self.can_go_on
            && let Some(entry) = transcript.entries().get(self.entries_read)
        {
            self.entries_read += 1;
            self.can_go_on = match &entry.step {
                Step::Started(first, reading) => self.judge_start(first, reading, &entry.seen),
                Step::Typed(number, reading) => {
                    let turn = Turn::new(*self.typed.end(), *number, reading, &entry.seen);
                    self.typed.push(*number);
                    self.judge_turn(&turn)
                }
            };
        }
        self.can_go_on
    }

    /// What the run has shown, given the `script` that was to be typed, if there was one.
    pub fn conclude(mut self, script: Option<&Script>) -> Judgement {
        // A win that comes too soon bars the way to the solved board, but shows the announcement.
        if self.has_announced_too_soon
            && script.is_some_and(|script| script.end().is_solved())
            && tiles_astray(self.typed.end()) < tiles_astray(self.typed.start())
        {
            self.worked(Concern::Win);
        }
        self.judgement
    }

    /// Judges the first screen, and says whether a game can be played from it.
    fn judge_start(&mut self, first: &FirstBoard, reading: &Reading, seen: &Seen) -> bool {
        let Setup { start, is_random, is_blind, .. } = self.setup;
        if let Some(doubt) = start::doubt_about(first, is_random, seen) {
            self.judgement.evidence.unsure_of(Concern::Start, doubt);
            return false;
        }
        if let Some(stop) = seen.stop() {
            self.failed(Concern::Start, Fault::Stopped(stop.clone()), seen);
            return false;
        }
        if first.is_a_grid() {
            self.worked(Concern::Drawing);
        }
        match start::fault_in(first, start.size(), is_random) {
            Some(fault @ Fault::StartRunsTogether) => self.failed(Concern::Drawing, fault, seen),
            Some(fault) => self.failed(Concern::Start, fault, seen),
            None => self.worked(Concern::Start),
        }
        if (first.board().is_none() && !is_blind) || start.is_solved() {
            return false;
        }
        self.judgement.start = Some(start);
        if !seen.is_waiting() {
            self.failed(Concern::PlayOn, Fault::EndsAtOnce(early_end(start, &reading.said)), seen);
            return false;
        }
        self.is_guessing = first.is_a_guess() && !is_blind;
        self.judge_drawing(reading, seen);
        true
    }

    /// Judges the answer to one number, and says whether the game can go on.
    fn judge_turn(&mut self, turn: &Turn<'_>) -> bool {
        let concern = if turn.is_legal() { Concern::Slide } else { Concern::Refusal };
        if let Some(stop) = turn.seen.stop()
            && !turn.leaves_with_a_message()
        {
            let concern = if turn.after.is_solved() { Concern::Win } else { concern };
            let mut fault = Fault::Stopped(stop.clone());
            if stop.breach() == Some(&Breach::Crash(Crash::BadAccess)) {
                fault = turn.with_hint(fault, true);
            }
            self.failed(concern, fault, turn.seen);
            return false;
        }
        if !turn.has_lost_the_board() {
            self.unproved_refusal = None;
        }
        if let Some(fault) = turn.fault_in_board() {
            match self.unproved_refusal.take() {
                Some(cause) => self.failed(Concern::Refusal, cause, turn.seen),
                None => self.failed(concern, fault, turn.seen),
            }
            return false;
        }
        self.judge_drawing(turn.reading, turn.seen);
        if turn.after.is_solved() {
            self.judge_win(turn);
            return true;
        }
        if turn.reading.said.has_ended {
            self.judge_early_end(turn);
            return false;
        }
        match turn.before.resolve(turn.number) {
            Ok(tile) => self.judge_slide(turn, tile),
            Err(reason) => {
                self.judge_refusal(turn, reason);
                true
            }
        }
    }

    fn judge_drawing(&mut self, reading: &Reading, seen: &Seen) {
        if let Drawn::Expected { is_run_together: true, .. } = reading.drawn {
            self.failed(Concern::Drawing, Fault::RunsTogether, seen);
        }
    }

    fn judge_win(&mut self, turn: &Turn<'_>) {
        match turn.fault_in_win() {
            Some(fault) => self.failed(Concern::Win, fault, turn.seen),
            None => self.judgement.evidence.worked([Concern::Slide, Concern::Win]),
        }
    }

    fn judge_early_end(&mut self, turn: &Turn<'_>) {
        let mut fault = Fault::EndsEarly(early_end(turn.after, &turn.reading.said));
        if turn.has_lost_the_board() && turn.reading.said.is_unusual {
            fault = turn.with_hint(fault, true);
        }
        let concern = if turn.is_legal() { Concern::PlayOn } else { Concern::Refusal };
        self.failed(concern, fault, turn.seen);
        self.has_announced_too_soon =
            turn.is_legal() && !self.is_guessing && turn.fault_in_win().is_none();
    }

    /// Says whether the game can go on, which it cannot if the tile may not have moved.
    fn judge_slide(&mut self, turn: &Turn<'_>, tile: Tile) -> bool {
        let is_unseen = matches!(turn.reading.drawn, Drawn::Expected { has_changed: false, .. });
        let said = &turn.reading.said;
        if let Some(words) = said.refusal
            && !said.is_refusal_usual
        {
            let fault = Fault::CallsASlideIllegal { before: turn.before, tile, words };
            self.failed(Concern::Slide, fault, turn.seen);
            if is_unseen || self.setup.is_blind {
                return false;
            }
        }
        let column = turn.before.row_and_column(BLANK).1;
        if is_unseen {
            self.unseen_slide.get_or_insert((tile, column));
            return true;
        }
        self.worked(Concern::Slide);
        if tiles_astray(&turn.after) <= MAX_ASTRAY_WHEN_NEARLY_SOLVED {
            self.worked(Concern::PlayOn);
        }
        // Only a move up or down proves that the blank is in the column where it should be.
        if turn.before.row_and_column(tile).1 == column {
            self.confirm_column(column, turn.seen);
        }
        true
    }

    /// The blank is in `column`, so a slide that brought it there was made, though it was not seen.
    fn confirm_column(&mut self, column: usize, seen: &Seen) {
        self.is_guessing = false;
        if let Some((tile, column_before)) = self.unseen_slide.take()
            && column_before != column
        {
            self.failed(Concern::Drawing, Fault::SlideNotShown(tile), seen);
        }
    }

    fn judge_refusal(&mut self, turn: &Turn<'_>, reason: Refusal) {
        self.has_typed_a_mistake = true;
        let said = &turn.reading.said;
        let is_silent = said.refusal.is_none() && !said.is_unusual;
        if is_silent && turn.only_asks_again() {
            self.unproved_refusal
                .get_or_insert(turn.with_hint(Fault::LosesTheBoard(turn.number), true));
        }
        if is_silent && !turn.only_asks_again() {
            let fault = Fault::SilentRefusal { before: turn.before, number: turn.number, reason };
            self.failed(Concern::Refusal, fault, turn.seen);
        } else if self.judgement.evidence.has_worked(Concern::Slide) {
            // A refusal counts only if the program has also accepted a legal move.
            self.worked(Concern::Refusal);
        }
    }

    fn worked(&mut self, concern: Concern) {
        self.judgement.evidence.worked([concern]);
    }

    /// Notes a fault that is `seen` after all that has been typed, unless its like is known.
    fn failed(&mut self, concern: Concern, fault: Fault, seen: &Seen) {
        let mut failure = Failure::new(fault, [concern]);
        // A slide may go wrong only because a refusal did harm.
        if concern == Concern::Slide && self.has_typed_a_mistake {
            failure = failure.about([Concern::Slide, Concern::Refusal]);
        }
        let mut known = self.judgement.failures.iter();
        if known.any(|known| known.explains(&failure) && failure.explains(known)) {
            return;
        }
        if self.is_guessing && !self.typed.keys().is_empty() {
            failure = failure.map_fault(|fault| Fault::BlankNotShown(Box::new(fault)));
            failure = failure.about([Concern::Drawing]);
        }
        // A stop brings the program's last lines with it.
        if failure.fault().stop().is_none() {
            failure = failure.showing(seen.text());
        }
        // A reproduction draws the board that there should be.
        let repro = if concern == Concern::Start && !self.setup.is_random {
            Script::new(Position::standard(self.typed.size()), 0).repro(false)
        } else {
            self.typed.repro(self.setup.is_random)
        };
        let failure = failure.with_repro(Some(repro)).with_script(Some(self.typed.clone()));
        self.judgement.failures.push(failure);
    }
}

fn tiles_astray(board: &Position) -> usize {
    (1..=board.highest_tile()).filter(|tile| board.cell_of(*tile) + 1 != usize::from(*tile)).count()
}
