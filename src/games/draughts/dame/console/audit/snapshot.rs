//! Audits one turn against a position that the caller knows, as `grade` does.

use super::frame::Frame;
use super::{Audit, Audited};
use crate::diagnostic::{Diagnostic, Spot};
use crate::games::draughts::dame::console::scanner::{Capture, Event, Listed, Shown};
use crate::games::draughts::rules::{Move, Piece, Position, Rules, Side, Square};

/// The latest of each part of a turn that a program has printed.
#[derive(Clone, Default)]
pub struct Snapshot {
    frame: Frame,
    /// Something else has been shown since the last listed move, so another begins a new list.
    is_list_over: bool,
    results: Vec<Event>,
    /// The number of the first error shown.
    pub error: Option<i64>,
}

impl Snapshot {
    pub fn see(&mut self, Shown { event, spot }: Shown) {
        if self.is_list_over && self.outdates_list(&event) {
            self.forget_list();
        }
        match event {
            Event::Count(_) => {
                self.is_list_over =
                    !self.frame.listed.is_empty() || matches!(event, Event::Count(0))
            }
            Event::Numbers(..) | Event::BoardRow(..) => {
                self.is_list_over = !self.frame.listed.is_empty() || self.frame.count.is_some()
            }
            _ => {}
        }
        match self.frame.take(event, spot) {
            Some(Event::Error(number)) => self.error = self.error.or(Some(number)),
            Some(
                result @ (Event::Ended | Event::Lost(_) | Event::Score(..) | Event::Winner(_)),
            ) => self.results.push(result),
            _ => {}
        }
    }

    /// Whether `event` shows that a finished list of moves belongs to an earlier turn.
    fn outdates_list(&self, event: &Event) -> bool {
        match event {
            Event::Listed(_) => true,
            Event::Count(count) => *count == 0 || self.frame.count.is_some(),
            // The list was the computer's, whose turn is over.
            Event::Next(side) => self.side_to_move() == Some(side.other()),
            _ => false,
        }
    }

    pub fn forget_list(&mut self) {
        self.frame.listed.clear();
        self.frame.count = None;
        self.is_list_over = false;
    }

    pub fn shows_position(&self) -> bool {
        self.frame.shows_position()
    }

    pub fn side_to_move(&self) -> Option<Side> {
        self.frame.side_to_move()
    }

    /// The side that is named as next.
    pub fn next_player(&self) -> Option<Side> {
        self.frame.next.map(|(side, _)| side)
    }

    pub fn has_ended(&self) -> bool {
        self.results.iter().any(|result| matches!(result, Event::Ended | Event::Lost(_)))
    }

    /// Whether it says who has won, or that nobody has.
    pub fn names_a_winner(&self) -> bool {
        self.results.iter().any(|result| matches!(result, Event::Winner(_) | Event::Lost(_)))
    }

    pub fn scores_shown(&self) -> usize {
        self.results.iter().filter(|result| matches!(result, Event::Score(..))).count()
    }

    /// The piece with this number as it is shown, if it is on the board.
    pub fn placement(&self, side: Side, index: u8) -> Option<(Piece, Square)> {
        let (square, _) = self.frame.shown_square(side, index)?;
        let is_dame = self.frame.shows_a_dame(side, index, square);
        Some((Piece { side, index, is_dame }, square))
    }

    /// Whether a board is drawn, with nothing on `square`.
    pub fn is_drawn_empty(&self, square: Square) -> bool {
        self.frame.cells().any(|(at, name, _)| at == square && name.is_empty())
    }

    /// `position` with the counters that are shown, where they could be counters.
    pub fn with_counters(&self, position: &Position) -> Position {
        let mut counted = *position;
        for side in Side::BOTH {
            if let Some([Ok(moves), Ok(dames)]) =
                self.frame.counters(side).map(|pair| pair.map(u16::try_from))
            {
                counted.moves_made[side.index()] = moves.into();
                counted.dames_made[side.index()] = dames.into();
            }
        }
        counted
    }

    /// How many possible moves it says that there are.
    pub fn count(&self) -> Option<i64> {
        self.frame.count.map(|(count, _)| count)
    }

    /// The list of moves, as it is written.
    pub fn entries(&self) -> impl Iterator<Item = &Listed> {
        self.frame.listed.iter().map(|(listed, _)| listed)
    }

    /// The moves listed, as far as they name a piece and a square.
    pub fn listed(&self) -> impl Iterator<Item = (Piece, Square)> {
        self.frame.listed.iter().filter_map(|(listed, _)| {
            Piece::parse(&listed.name).zip(Square::new(listed.row, listed.column))
        })
    }

    /// How the pieces and counters shown differ from `position`, in words.
    pub fn differences(&self, position: &Position) -> Vec<String> {
        self.frame
            .differences(position, Some([0; 2]))
            .into_iter()
            .map(|(difference, _)| difference)
            .collect()
    }

    /// Checks the drawn board and the side named as next.
    pub fn check_board(&self, position: &Position) -> Audited {
        self.frame.check_against(position)
    }

    /// Checks the list of moves. Unless the turn `is_whole`, a list that has not begun is not missed.
    pub fn check_listing(&self, rules: &Rules, position: &Position, is_whole: bool) -> Audited {
        let mut audit = Audit::at(rules, position);
        audit.check_listing(&self.frame, position, is_whole)?;
        if is_whole && self.frame.listed.is_empty() {
            audit.check_nothing_is_missing(&[], position, Spot::default())?;
        }
        Ok(())
    }

    /// Each entry of the list that is no legal move, and why.
    pub fn wrongly_listed(&self, rules: &Rules, position: &Position) -> Vec<(&Listed, Diagnostic)> {
        let audit = Audit::at(rules, position);
        let moves = rules.moves(position);
        let fault =
            |listed| Some((listed, audit.entry(listed, Spot::default(), position, &moves).err()?));
        self.entries().filter_map(fault).collect()
    }

    /// Each legal move that the list lacks, in words too.
    pub fn not_listed(&self, rules: &Rules, position: &Position) -> Vec<(Move, Diagnostic)> {
        let entries: Vec<_> = self.listed().map(|(piece, square)| (piece.index, square)).collect();
        Audit::at(rules, position).missing(&entries, position, Spot::default()).collect()
    }

    /// Checks all that is said of the result, in a program that has no more to say.
    pub fn check_ending(&self, rules: &Rules, position: &Position) -> Audited {
        let mut audit = Audit::at(rules, position);
        for result in [Event::Ended].iter().chain(&self.results) {
            audit.result_shown(result, Spot::default())?;
            if rules.score.is_none()
                && matches!(result, Event::Winner(Some(side)) if *side == position.next)
            {
                let message =
                    format!("{} cannot move and has lost, but is said to have won", position.next);
                return Err(mismatch!(Spot::default(), "{message}"));
            }
        }
        audit.ending.note_complete();
        audit.check_scores_were_shown()
    }
}

impl Audit {
    fn at(rules: &Rules, position: &Position) -> Self {
        let mut audit = Self::new(*rules, Capture::default());
        audit.capture.lists_moves = true;
        audit.start_at(*position);
        audit
    }
}
