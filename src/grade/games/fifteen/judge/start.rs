//! What is wrong with the first board that a program draws.

use super::super::driver::{FirstBoard, Seen, cells_of};
use super::super::fault::{Fault, StartFault};
use crate::games::fifteen::rules::Position;
use crate::grade::dialogue::Doubt;
use crate::text::phrase::last_lines;

/// No reading of ours has yet been borne out by this program, so a start that we cannot read is wrong
/// only if it lacks what a right one has. Any arrangement may be right for a shuffle.
pub fn doubt_about(first: &FirstBoard, is_random: bool, seen: &Seen) -> Option<Doubt> {
    let FirstBoard::Unreadable { grid, has_every_tile, has_the_rows, .. } = first else {
        return None;
    };
    let may_be_right = if is_random { *has_every_tile } else { *has_the_rows && grid.is_none() };
    if !may_be_right {
        return None;
    }
    let lines = Vec::from_iter(last_lines(seen.text()).lines().map(|line| format!("  | {line}")));
    let reason = "the start has every tile, but we cannot read it as rows and columns";
    Some(Doubt::new(reason).showing(lines.join("\n")))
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
