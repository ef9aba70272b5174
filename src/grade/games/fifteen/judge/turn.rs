//! What is wrong with the answer to one number.

use super::super::driver::{Drawn, Reading, Said, Seen, cells_of};
use super::super::fault::{ArrayHint, EarlyEnd, Fault};
use super::super::scripts::after_typing;
use crate::games::fifteen::explain;
use crate::games::fifteen::rules::{self, BLANK, Position, Tile};
use crate::grade::marking::CheckStatus;

/// A number that was typed, what the rules make of it, and what the program did.
pub struct Turn<'a> {
    pub before: Position,
    pub number: i64,
    pub after: Position,
    pub reading: &'a Reading,
    pub seen: &'a Seen,
}

impl<'a> Turn<'a> {
    pub fn new(before: Position, number: i64, reading: &'a Reading, seen: &'a Seen) -> Self {
        Self { before, number, after: after_typing(&before, number), reading, seen }
    }

    pub fn is_legal(&self) -> bool {
        self.before.resolve(self.number).is_ok()
    }

    /// Whether the screen has too few digits for any board.
    pub fn has_lost_the_board(&self) -> bool {
        matches!(self.reading.drawn, Drawn::Unreadable { has_enough_digits: false, .. })
    }

    /// Whether the program asks for a tile at once, and does not draw the board as after a move.
    pub fn only_asks_again(&self) -> bool {
        self.has_lost_the_board()
            && self.reading.said.asks_for_a_move
            && !self.seen.text().trim().is_empty()
    }

    /// Whether a slide is followed by new words and an exit, as a win is in any language. How a program
    /// dies once it has announced a true win is its own affair.
    pub fn leaves_with_a_message(&self) -> bool {
        let is_an_exit = self.seen.crash().is_none_or(|stop| {
            self.after.is_solved() && CheckStatus::of(stop) == CheckStatus::Crashed
        });
        self.is_legal() && self.reading.said.is_unusual && is_an_exit
    }

    pub fn fault_in_board(&self) -> Option<Fault> {
        match &self.reading.drawn {
            Drawn::Expected { .. } | Drawn::Ignored => None,
            Drawn::Other(shown) => Some(self.wrong_board(shown.clone())),
            Drawn::Unreadable { has_run_together, .. } => self.fault_in_no_board(*has_run_together),
        }
    }

    fn fault_in_no_board(&self, has_run_together: bool) -> Option<Fault> {
        let said = &self.reading.said;
        // An ending or a refusal need not draw the board again.
        if self.after.is_solved() || said.has_ended || (!self.is_legal() && !has_run_together) {
            return None;
        }
        if self.is_legal() && said.refusal.is_some() {
            return Some(self.wrong_board(cells_of(&self.before)));
        }
        Some(self.with_hint(Fault::NoBoard { number: self.number, expected: self.after }, true))
    }

    fn wrong_board(&self, shown: Vec<Option<Tile>>) -> Fault {
        let loses_tiles = explain::miscount(&shown).is_some();
        let fault = Fault::WrongBoard { before: self.before, number: self.number, shown };
        self.with_hint(fault, loses_tiles)
    }

    /// What is wrong with the program's words, if they are taken as its answer to a solved board.
    pub fn fault_in_win(&self) -> Option<Fault> {
        let (said, size) = (&self.reading.said, self.after.size());
        if !said.asks_for_a_move {
            return if said.is_unusual { None } else { Some(Fault::SilentWin { size }) };
        }
        if said.is_unusual && said.refusal.is_none() {
            return Some(Fault::PlaysOnAfterWin { size });
        }
        Some(Fault::MissedWin { size })
    }

    /// Adds to a fault of the move itself how C's unchecked arrays could explain it, if they could.
    pub fn with_hint(&self, fault: Fault, loses_tiles: bool) -> Fault {
        let tile = self.before.tile(self.number);
        let hint = if tile.is_some() { ArrayHint::BeyondTheEdge } else { ArrayHint::UnknownNumber };
        if loses_tiles && is_blank_at_an_edge(&self.before) {
            Fault::Damage(Box::new(fault), hint)
        } else if tile.is_none_or(|tile| follows_in_memory(&self.before, tile)) {
            Fault::Hinted(Box::new(fault), hint)
        } else {
            fault
        }
    }
}

/// The end of a game on `board`, which is not solved.
pub fn early_end(board: Position, said: &Said) -> EarlyEnd {
    if said.is_a_win { EarlyEnd::Win(board) } else { EarlyEnd::Exit(board) }
}

/// Whether `tile` is at the end of one row and the blank at the start of the next, or the other way round.
fn follows_in_memory(board: &Position, tile: Tile) -> bool {
    board.cell_of(tile).abs_diff(board.cell_of(BLANK)) == 1
        && board.row_and_column(tile).0 != board.row_and_column(BLANK).0
}

fn is_blank_at_an_edge(board: &Position) -> bool {
    rules::neighbours(board.size(), board.cell_of(BLANK)).count() < 4
}
