//! What is wrong with the first board that a program draws.

use super::super::driver::{FirstBoard, cells_of};
use super::super::fault::{Fault, StartFault};
use crate::games::fifteen::rules::Position;
use crate::grade::dialogue::Doubt;

/// Any arrangement may be right for a shuffle, so one that we cannot read is not known to be wrong.
pub fn doubt_about_shuffle(first: &FirstBoard) -> Option<Doubt> {
    let FirstBoard::Unreadable { has_every_tile: true, .. } = first else {
        return None;
    };
    Some(Doubt::new("the start has every tile, but we cannot read it as rows and columns"))
}

pub fn fault_in(first: &FirstBoard, size: usize, is_random: bool) -> Option<Fault> {
    if is_random && matches!(first, FirstBoard::Unreadable { has_run_together: true, .. }) {
        return Some(Fault::StartRunsTogether);
    }
    let fault =
        if is_random { fault_in_shuffle(first, size)? } else { fault_in_standard(first, size)? };
    Some(Fault::WrongStart { size, fault })
}

fn fault_in_standard(first: &FirstBoard, size: usize) -> Option<StartFault> {
    let expected = Position::standard(size);
    let shown = match first {
        FirstBoard::CountsDown(board) => cells_of(board),
        FirstBoard::Other(read) => cells_of(&read.board),
        FirstBoard::Unreadable { grid: Some(cells), .. } => cells.clone(),
        FirstBoard::Unreadable { grid: None, .. } => {
            return Some(StartFault::NotDrawn { expected });
        }
    };
    if first.board() == Some(expected) {
        return None;
    }
    Some(StartFault::Misdrawn { expected, shown })
}

fn fault_in_shuffle(first: &FirstBoard, size: usize) -> Option<StartFault> {
    match first {
        FirstBoard::CountsDown(_) => Some(StartFault::NotShuffled),
        FirstBoard::Other(read) if read.board.is_solved() => Some(StartFault::AlreadySolved),
        FirstBoard::Other(read) if read.board.is_solvable() => None,
        FirstBoard::Other(read) => Some(StartFault::Unsolvable(read.board)),
        FirstBoard::Unreadable { grid: Some(shown), .. } => {
            Some(StartFault::Miscounted { shown: shown.clone() })
        }
        FirstBoard::Unreadable { grid: None, .. } => Some(StartFault::ShuffleNotDrawn { size }),
    }
}
