//! Holds the transcript of a game against the rules.
//!
//! The [`Judge`] reads a step at a time, since our next move depends on the computer's last, and each
//! step takes it to a new `phase`. Its `tracker` compares boards, `finish` says when a game may end,
//! and each failure gets an `example`.
//!
//! The [`Report`] leaves two things open until all games have been played: a [`Suspicion`], and whether
//! the program's last words were right, which only a comparison of [`Endings`] can tell.

mod endings;
mod example;
mod finish;
mod phase;
mod report;
#[cfg(test)]
mod tests;
mod tracker;

pub use endings::{Announcement, Ending, Endings};
pub use report::{Report, Suspicion};

use example::Example;
use phase::{End, Phase};
use tracker::Tracker;

use super::concern::Concern;
use super::driver::{Action, Entry, GameEnd, Transcript, View};
use super::fault::{Effect, Evidence, Failure, Fault, Misplay, Standing};
use super::screen::Names;
use super::script::{Input, Script, TrueGame};
use crate::games::in_a_row::InARow;

/// What a game is played under.
#[derive(Clone, Copy)]
pub struct Terms {
    /// With the size of the program's board.
    pub game: InARow,
    pub has_computer: bool,
    /// Whether a win of ours is a failure of the computer's.
    pub computer_must_not_lose: bool,
    /// Whether the program may decide for itself what a line of six or a foul does.
    pub leaves_style_open: bool,
    /// Whether other games have shown that the computer makes no move once it has lost.
    pub stops_when_beaten: bool,
    /// Whether the same keys may lead to another game.
    pub uses_chance: bool,
}

/// The judge of one game.
pub struct Judge {
    terms: Terms,
    entries_read: usize,
    phase: Phase,
    tracker: Tracker,
    script: Script,
    typed: Vec<String>,
    /// What was printed before the first move, and before each move of each side.
    greeting: String,
    turns: [Vec<Vec<String>>; 2],
    /// The concern of each mistake so far, and of one that no move has made good yet.
    mistakes: Vec<Concern>,
    open_mistake: Option<Concern>,
    moves_shown: usize,
    evidence: Evidence,
    ending: Option<Ending>,
    question_after_the_end: Option<(String, GameEnd)>,
}

impl Judge {
    pub fn new(terms: Terms) -> Self {
        Self {
            terms,
            entries_read: 0,
            phase: Phase::Playing,
            tracker: Tracker::new(terms.game.rules),
            script: Script::default(),
            typed: Vec::new(),
            greeting: String::new(),
            turns: [Vec::new(), Vec::new()],
            mistakes: Vec::new(),
            open_mistake: None,
            moves_shown: 0,
            evidence: Evidence::default(),
            ending: None,
            question_after_the_end: None,
        }
    }

    /// Catches up with `transcript`, and says whether another step could show anything. If it could
    /// though the [`game`](Self::game) is over, that step is [`Action::MoveAfterTheEnd`].
    pub fn read(&mut self, transcript: &Transcript) -> bool {
        let entries = transcript.entries();
        while let Some(entry) = entries.get(self.entries_read)
            && self.phase.can_go_on()
        {
            let before = &entries[self.entries_read.saturating_sub(1)].step.view;
            self.typed.extend_from_slice(&entry.typed);
            self.phase = self.read_entry(entry, before);
            self.entries_read += 1;
        }
        self.phase.can_go_on()
    }

    pub fn game(&self) -> &TrueGame {
        self.tracker.game()
    }

    /// Whether only one more move can tell if the program has ended an open game.
    pub fn needs_a_move(&self) -> bool {
        matches!(self.phase, Phase::PerhapsEnded(Some(_)))
    }

    /// How many moves and mistakes it has read.
    pub fn inputs(&self) -> usize {
        self.script.inputs.len()
    }

    pub fn report(mut self) -> Report {
        let mut suspicion = None;
        match self.phase {
            Phase::Failed(failure) => self.evidence.failed(failure),
            Phase::Suspected(suspected) => suspicion = Some(suspected),
            _ => {}
        }
        Report {
            game: self.tracker.game().clone(),
            human: self.tracker.human(),
            moves_shown: self.moves_shown,
            evidence: self.evidence,
            suspicion,
            ending: self.ending,
            question_after_the_end: self.question_after_the_end,
        }
    }

    /// `before` is what the program had shown when the step of `entry` was typed.
    fn read_entry(&mut self, entry: &Entry, before: &View) -> Phase {
        let phase = std::mem::replace(&mut self.phase, Phase::Playing);
        match (&entry.step.action, phase) {
            (Action::Open { greeting, clock }, _) => {
                self.script.clock = *clock;
                self.read_opening(greeting, entry)
            }
            (&Action::Move(cell), phase) => self.read_move(cell, entry, before, phase),
            (&Action::Mistake { input, may_mean_quit }, _) => {
                self.read_mistake(input, may_mean_quit, entry)
            }
            (Action::MoveAfterTheEnd, Phase::OverButAsking(end)) => {
                self.read_move_after_the_end(*end, &entry.step.view, before)
            }
            (Action::MoveAfterTheEnd, _) => Phase::Finished,
        }
    }

    fn read_opening(&mut self, greeting: &str, entry: &Entry) -> Phase {
        self.greeting = greeting.to_owned();
        if !entry.seen.is_waiting() {
            let fault = entry.seen.stop().cloned().map_or(Fault::EndsAtOnce, Fault::Stops);
            return Phase::Failed(self.failure(fault, &[Concern::Move], entry));
        }
        if self.terms.has_computer {
            self.tracker.begin_against_computer(entry.step.view.board.as_ref());
        }
        Phase::Playing
    }

    fn read_move(&mut self, cell: usize, entry: &Entry, before: &View, phase: Phase) -> Phase {
        let (side, marks) = (self.game().side_to_move(), self.game().moves().len());
        self.script.inputs.push(Input::Cell(cell));
        self.tracker.play(cell);
        let board = entry.step.view.board.as_ref();
        let Some(board) = board.filter(|board| board.shows_move(cell, marks)) else {
            return self.read_unshown_move(entry, before, phase);
        };
        self.moves_shown += 1;
        if self.open_mistake.is_none() {
            self.turns[side.index()].push(before.text.clone());
        }
        match self.tracker.follow(board, cell, self.open_mistake.is_some()) {
            Ok(()) => {}
            Err(Misplay::ComputerMovesLate) => return Phase::Failed(self.late_move(entry)),
            Err(misplay) => return Phase::Failed(self.misplayed(misplay, entry)),
        }
        let lacks_a_reply = self.terms.has_computer && self.game().moves().last() == Some(&cell);
        self.judge_turn(lacks_a_reply.then_some(Misplay::ComputerDoesNotMove), entry)
    }

    /// A computer that moves after our win has missed the line, or else looks for lines too late.
    fn late_move(&self, entry: &Entry) -> Failure {
        let view = &entry.step.view;
        let plays_on_as_usual = view.asks_for_a_move && !view.has_new_words;
        let has_missed_it = plays_on_as_usual || self.terms.stops_when_beaten;
        let concern = if has_missed_it { Concern::Line } else { Concern::Stop };
        self.example(entry).of_misplay(Misplay::ComputerMovesLate, [concern])
    }

    /// A move that no board shows may have been typed to a program that had already ended the game.
    fn read_unshown_move(&mut self, entry: &Entry, before: &View, phase: Phase) -> Phase {
        let (view, is_over) = (&entry.step.view, self.game().is_over());
        // The last board of a game need not be drawn, if the program then ends.
        let was_played = is_over && !entry.seen.is_waiting();
        if let Phase::PerhapsEnded(failure) = phase
            && !was_played
        {
            if !before.asks_for_a_move {
                return Phase::ended_early(failure, Some(&before.question));
            }
            if view.board.is_some() && (before.starts_again || view.starts_again) && !is_over {
                return Phase::ended_early(failure, None);
            }
        }
        self.judge_turn(Some(Misplay::MoveNotShown), entry)
    }

    /// Judges whether the program goes on or stops as it should. `missing` is what its board lacked.
    fn judge_turn(&mut self, missing: Option<Misplay>, entry: &Entry) -> Phase {
        if self.game().is_over() {
            self.pass_turn();
            return self.judge_the_end(entry);
        }
        if let Some(stop) = entry.seen.crash() {
            let concern = if self.terms.has_computer { Concern::Computer } else { Concern::Move };
            return Phase::Failed(self.failure(Fault::Stops(stop.clone()), &[concern], entry));
        }
        let view = &entry.step.view;
        let looks_ended = !view.asks_for_a_move || (view.starts_again && view.has_new_words);
        let has_ended = !entry.seen.is_waiting()
            || (missing.is_some() && looks_ended && self.open_mistake.is_none());
        if has_ended {
            return self.judge_an_early_end(self.terms.has_computer && missing.is_some(), entry);
        }
        if let Some(misplay) = missing {
            let failure = self.misplayed(misplay, entry);
            if !view.asks_for_a_move {
                return Phase::ended_early(Some(failure), Some(&view.question));
            }
            if view.has_unread_drawing {
                return Phase::Suspected(Suspicion { question: None, failure });
            }
            return Phase::Failed(failure);
        }
        self.pass_turn();
        if view.asks_for_a_move && !view.has_new_words {
            Phase::Playing
        } else if self.game().can_be_won() {
            Phase::PerhapsEnded(self.failure_of_ending_early(entry))
        } else {
            Phase::PerhapsEnded(None)
        }
    }

    /// A turn that goes as it should also shows that a mistake just before it has done no harm.
    fn pass_turn(&mut self) {
        self.evidence.worked([Concern::Move, Concern::NoLine]);
        // Between two players, the second is the opponent.
        if self.terms.has_computer || self.moves_shown > 1 {
            self.evidence.worked([Concern::Computer]);
        }
        self.evidence.worked(self.open_mistake.take());
    }

    fn read_mistake(&mut self, input: Input, may_mean_quit: bool, entry: &Entry) -> Phase {
        let (concern, accepts): (_, fn(Effect) -> Misplay) = match input {
            Input::Cell(_) => (Concern::Taken, Misplay::AcceptsTakenCell),
            Input::Bad(_) | Input::HalfBad(..) => (Concern::BadInput, Misplay::AcceptsBadInput),
        };
        self.script.inputs.push(input);
        self.mistakes.push(concern);
        self.open_mistake = Some(concern);
        if let Some(stop) = entry.seen.crash() {
            return Phase::Failed(self.failure(Fault::Stops(stop.clone()), &[concern], entry));
        }
        let view = &entry.step.view;
        let has_left_the_game = !view.asks_for_a_move || view.starts_again;
        let effect = match view.board.as_ref().and_then(|it| self.tracker.effect_of(input, it)) {
            Some(effect) => effect,
            None if may_mean_quit && has_left_the_game => return Phase::Finished,
            None if entry.seen.is_waiting() => return Phase::Playing,
            None => Effect::Ends,
        };
        Phase::Failed(self.misplayed(accepts(effect), entry))
    }

    /// Judges a program whose game is over.
    fn judge_the_end(&mut self, entry: &Entry) -> Phase {
        let (view, winner) = (&entry.step.view, self.game().winner());
        if self.terms.computer_must_not_lose && winner.is_some() && winner == self.tracker.human() {
            return Phase::Failed(self.misplayed(Misplay::ComputerLoses, entry));
        }
        if self.is_in_dispute() {
            return Phase::Finished;
        }
        let mut concerns = finish::concerns(self.game());
        let is_win_announced = concerns == [Concern::Line] && view.has_new_words;
        if is_win_announced {
            // The program has seen the line, so only its stopping can still be at fault.
            self.evidence.worked([Concern::Line]);
            concerns = &[Concern::Stop];
        }
        if let Some(stop) = entry.seen.crash() {
            let fault = Fault::StopsAtTheEnd(finish::standing(&self.tracker), stop.clone());
            return Phase::Failed(self.failure(fault, concerns, entry));
        }
        let end = End { ending: self.ending(entry), concerns, is_win_announced };
        if view.asks_for_a_move {
            return Phase::OverButAsking(Box::new(end));
        }
        self.pass_the_end(end, view)
    }

    fn read_move_after_the_end(&mut self, end: End, view: &View, at_the_end: &View) -> Phase {
        let has_left_the_game = match &view.board {
            Some(board) => board.marks() < self.game().moves().len(),
            None => at_the_end.has_new_words && (at_the_end.starts_again || !view.asks_for_a_move),
        };
        if has_left_the_game {
            return self.pass_the_end(end, at_the_end);
        }
        let misplay = Misplay::GoesOn(finish::standing(&self.tracker));
        let failure = end.ending.example.clone().of_misplay(misplay, end.concerns.iter().copied());
        if end.is_win_announced {
            self.ending = Some(end.ending);
        }
        Phase::Failed(failure)
    }

    fn pass_the_end(&mut self, end: End, view: &View) -> Phase {
        self.note_a_proper_end();
        let moves = self.game().moves().len();
        let how =
            if view.announces_something { GameEnd::Announced } else { GameEnd::Bare { moves } };
        self.question_after_the_end = Some((view.question.clone(), how));
        self.ending = Some(end.ending);
        Phase::Finished
    }

    /// Notes what has worked in a program that has stopped where the game did. One that never looks
    /// for a line stops on a full board too, so only an earlier win shows that it does.
    fn note_a_proper_end(&mut self) {
        let concerns: &[Concern] = match self.game().winner() {
            Some(_) if self.game().is_full() => &[Concern::FullBoard, Concern::LastMove],
            Some(_) => &[Concern::Line, Concern::Stop],
            None => &[Concern::FullBoard],
        };
        self.evidence.worked(concerns.iter().copied());
    }

    /// Judges a program that has stopped playing while the game is open.
    fn judge_an_early_end(&mut self, owes_a_move: bool, entry: &Entry) -> Phase {
        let ends = finish::fair_ends(self.game(), owes_a_move);
        let Some(end) = ends.first() else {
            let question = entry.seen.is_waiting().then_some(entry.step.view.question.as_str());
            return Phase::ended_early(self.failure_of_ending_early(entry), question);
        };
        if ends.iter().all(|other| other.winner() == end.winner()) {
            self.tracker.assume(end.clone());
            self.note_a_proper_end();
            self.ending = Some(self.ending(entry));
        }
        Phase::Finished
    }

    fn failure_of_ending_early(&self, entry: &Entry) -> Option<Failure> {
        if self.is_in_dispute() {
            return None;
        }
        let failure = self.misplayed(Misplay::EndsEarly, entry);
        // A program that counts its turns may count the refused ones too.
        if self.game().free_cells().len() <= 2 * self.mistakes.len() {
            return Some(failure.about(self.mistakes.iter().copied().chain([Concern::NoLine])));
        }
        Some(failure)
    }

    /// Whether programs differ on what the last stone does, and the assignment has not ruled.
    fn is_in_dispute(&self) -> bool {
        self.terms.leaves_style_open && finish::depends_on_style(self.game())
    }

    /// What the program said at the end, to be compared with its other endings.
    fn ending(&self, entry: &Entry) -> Ending {
        let game = self.game();
        Ending {
            winner: game.winner(),
            standing: game.winner().map_or(Standing::Draw, |_| finish::standing(&self.tracker)),
            line: game.line(),
            is_on_last_cell: game.is_full(),
            recorded_sides: example::recorded_sides(&self.terms, &self.tracker),
            names: Names {
                human: self.tracker.human(),
                symbols: self.tracker.symbols().clone(),
                greeting: self.greeting.clone(),
                turns: self.turns.clone(),
            },
            text: entry.step.view.text.clone(),
            example: self.example(entry),
        }
    }

    /// A mistake just before a fault may be its cause, so its concern is at work too.
    fn failure(&self, fault: Fault, concerns: &[Concern], entry: &Entry) -> Failure {
        self.example(entry).of_fault(fault, concerns.iter().copied().chain(self.open_mistake))
    }

    fn misplayed(&self, misplay: Misplay, entry: &Entry) -> Failure {
        let concern = misplay.concern();
        self.failure(Fault::After(entry.step.keys.clone(), misplay), &[concern], entry)
    }

    fn example(&self, entry: &Entry) -> Example {
        Example {
            script: self.script.clone(),
            keys: entry.step.keys.clone(),
            printed: entry.step.view.printed.clone(),
            repro: example::repro(&self.terms, &self.tracker, &self.typed),
        }
    }
}
