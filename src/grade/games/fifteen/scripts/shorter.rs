//! Shorter scripts that may still show what a long one did.

use super::{Script, route_to};
use crate::games::fifteen::rules::{BLANK, Position};

/// How many of the last keys are kept, in turn, after a straight way to where they begin.
const TAILS: [usize; 9] = [1, 2, 3, 4, 6, 8, 16, 32, 64];

/// Scripts that end as `script` does, shortest first.
pub fn shorter(script: &Script) -> Vec<Script> {
    let turns: Vec<_> = script.turns().collect();
    let Some(&(last_board, last_key)) = turns.last() else {
        return Vec::new();
    };
    let mut candidates = Vec::new();

    // Most faults depend on the cells that the blank has just been through.
    for length in TAILS {
        let tail = &turns[turns.len().saturating_sub(length)..];
        candidates.push(with_tail(script.opening(), tail, true));
        candidates.push(with_tail(script.opening(), tail, false));
    }

    // Some depend only on where the last tile is as seen from the blank.
    candidates.extend(in_the_corner(script.opening(), &last_board, last_key));

    // Others depend on the whole board, or on how many moves were made.
    if last_board.is_solvable() {
        candidates.push(route_to(script.opening(), &last_board).followed_by(last_key));
    }
    candidates.push(script.legal_lead().followed_by(last_key));

    candidates.retain(|candidate| candidate.keys().len() < turns.len());
    candidates.sort_by_key(|candidate| candidate.keys().len());
    candidates.dedup_by(|first, second| first.keys() == second.keys());
    candidates
}

/// Goes straight to where `tail` begins, and then names the same cells, whichever tiles are on them.
fn with_tail(mut script: Script, tail: &[(Position, i64)], is_vertical_first: bool) -> Script {
    script.go_to(tail[0].0.cell_of(BLANK), is_vertical_first);
    for (before, number) in tail {
        match before.tile(*number) {
            Some(tile) => script.push_cell(before.cell_of(tile)),
            None => script.push(*number),
        }
    }
    script
}

/// The like of typing `number` at `board`, as near as can be to the bottom right.
fn in_the_corner(mut script: Script, board: &Position, number: i64) -> Option<Script> {
    let (size, tile) = (board.size(), board.tile(number)?);
    let (blank_row, blank_column) = board.row_and_column(BLANK);
    let (row, column) = board.row_and_column(tile);
    let shift = (size - 1 - row.max(blank_row)) * size + size - 1 - column.max(blank_column);
    script.go_to(board.cell_of(BLANK) + shift, true);
    script.push_cell(board.cell_of(tile) + shift);
    Some(script)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_far_from_the_start_is_first_tried_at_the_start() {
        // The blank goes to the middle, and 8 is diagonal to it.
        let candidates = shorter(&Script::of(3, &[3, 99, 4, 8]));
        assert_eq!(candidates[0].keys(), [4]);
        assert!(candidates.iter().any(|script| script.keys() == [3, 4, 8]));
        assert!(candidates.iter().all(|script| script.keys().len() < 4));
    }
}
