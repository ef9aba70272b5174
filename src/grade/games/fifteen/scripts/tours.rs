//! Scripts that take the blank all over the board, with or without mistakes on the way.

use super::{MAX_EXHAUSTIVE_SIZE, Script, distance, is_around_an_end};
use crate::games::fifteen::rules::{self, BLANK, Position};
use crate::search::{Random, any_of};

/// Long enough on the smallest board for a fault that needs many moves to show.
const MIN_TOUR_MOVES: u32 = 120;

/// A random walk that slides a tile across every edge in both directions.
/// With mistakes, it types some at each cell that the blank comes to.
pub fn tour(mut script: Script, has_mistakes: bool, random: &mut Random) -> Script {
    let size = script.size();
    let mut untried: Vec<Vec<usize>> =
        (0..size * size).map(|cell| rules::neighbours(size, cell).collect()).collect();
    let mut is_visited = vec![false; size * size];
    while untried.iter().any(|exits| !exits.is_empty())
        || script.end().moves_made() < MIN_TOUR_MOVES
    {
        let blank = script.end().cell_of(BLANK);
        if has_mistakes && !is_visited[blank] {
            push_mistakes(&mut script, random);
        }
        is_visited[blank] = true;
        let Some(exit) = any_of(&best_exits(script.end(), &untried), random) else {
            break;
        };
        untried[blank].retain(|cell| *cell != exit);
        script.push_cell(exit);
    }
    script
}

/// The cells to which the blank may best go next, given the `untried` exits of each cell.
fn best_exits(board: &Position, untried: &[Vec<usize>]) -> Vec<usize> {
    let exits = rules::neighbours(board.size(), board.cell_of(BLANK))
        .filter(|cell| !board.after(board.tiles()[*cell]).is_solved());
    let best = exits.clone().map(|exit| rank(board, untried, exit)).min();
    exits.filter(|exit| Some(rank(board, untried, *exit)) == best).collect()
}

/// An exit that is untried comes first, and then the one that is nearest to another such.
fn rank(board: &Position, untried: &[Vec<usize>], exit: usize) -> (bool, Option<usize>) {
    let is_tried = !untried[board.cell_of(BLANK)].contains(&exit);
    let open = (0..untried.len()).filter(|cell| !untried[*cell].is_empty());
    (is_tried, open.map(|cell| distance(board.size(), cell, exit)).min())
}

/// Takes the blank along a row, or for a `line` beyond the rows a column, from the far end.
pub fn sweep(mut script: Script, line: usize, has_mistakes: bool, random: &mut Random) -> Script {
    let size = script.size();
    let is_a_row = line < size;
    for place in (0..size).rev() {
        let cell = if is_a_row { line * size + place } else { place * size + line - size };
        script.go_to(cell, is_a_row);
        if has_mistakes {
            push_mistakes(&mut script, random);
        }
    }
    script
}

/// Types numbers that must be refused.
fn push_mistakes(script: &mut Script, random: &mut Random) {
    let cells = (script.size() * script.size()) as i64;
    // A failed search for a tile keeps the place that the last search found, or none. So unknown
    // numbers come before a misplaced tile can change that, and after.
    let unknown = [cells, -1, cells + 1, 99, 100];
    let first = if script.keys().is_empty() { &unknown[..] } else { &unknown[..2] };
    let tiles = stuck_tiles(script.end(), random);
    for number in first.iter().copied().chain(tiles).chain(any_of(&unknown, random)) {
        script.push(number);
    }
}

/// Tiles that cannot move. On a large board, the likeliest to be let through and a sample of the rest.
fn stuck_tiles(board: &Position, random: &mut Random) -> Vec<i64> {
    let size = board.size();
    let (mut chosen, mut near, mut far) = (Vec::new(), Vec::new(), Vec::new());
    for tile in 1..=board.highest_tile() {
        let number = i64::from(tile);
        if board.resolve(number).is_ok() {
            continue;
        }
        if size <= MAX_EXHAUSTIVE_SIZE || is_around_an_end(board, tile) {
            chosen.push(number);
        } else if distance(size, board.cell_of(tile), board.cell_of(BLANK)) == 2 {
            near.push(number);
        } else {
            far.push(number);
        }
    }
    chosen.extend(any_of(&near, random));
    chosen.extend(any_of(&far, random));
    chosen
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::search::random_stream;

    #[test]
    fn a_tour_crosses_every_edge_both_ways_and_errs_at_every_cell() {
        for size in rules::SIZES {
            let script = tour(Script::of(size, &[]), true, &mut random_stream(6, 0));
            let (mut edges, mut erred_at) = (HashSet::new(), HashSet::new());
            for (before, number) in script.turns() {
                match before.resolve(number) {
                    Ok(tile) => edges.insert((before.cell_of(BLANK), before.cell_of(tile))),
                    Err(_) => erred_at.insert(before.cell_of(BLANK)),
                };
            }
            assert_eq!((edges.len(), erred_at.len()), (4 * size * (size - 1), size * size));
        }
    }
}
