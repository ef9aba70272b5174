//! Scripts that lead to a given board: the solved one, one that is nearly solved, or any other.

use std::sync::OnceLock;

use super::{MAX_EXHAUSTIVE_SIZE, Script};
use crate::games::fifteen::players;
use crate::games::fifteen::rules::{self, BLANK, Position, Tile};
use crate::search::{Random, any_of};

const WANDERING_MOVES: usize = 6;

/// Lines that are worked out once for each size, and serve the whole class.
type Lines = [OnceLock<Vec<Tile>>; *rules::SIZES.end() + 1];

/// `lead`, and then moves that solve the puzzle, if any do.
pub fn solution(lead: Script) -> Option<Script> {
    if !lead.end().is_solvable() {
        return None;
    }
    let line = way_home(lead.end());
    Some(around_the_end(lead, &line))
}

/// A few random moves, after which a solution takes another way.
pub fn wander(mut script: Script, random: &mut Random) -> Script {
    for _ in 0..WANDERING_MOVES {
        let last = script.keys().last().copied();
        let tiles: Vec<Tile> =
            script.end().movable().filter(|tile| last != Some(i64::from(*tile))).collect();
        script.push(any_of(&tiles, random).unwrap_or(BLANK).into());
    }
    script
}

/// Moves that lead to `target`. Both it and the start must be solvable.
pub fn route_to(opening: Script, target: &Position) -> Script {
    let mut line = way_home(opening.start());
    for tile in way_home(target).into_iter().rev() {
        if line.pop_if(|last| *last == tile).is_none() {
            line.push(tile);
        }
    }
    around_the_end(opening, &line)
}

/// Visits the boards that a careless test takes for solved, and never the solved one.
pub fn near_misses(opening: Script) -> Option<Script> {
    static VISITS: Lines = [const { OnceLock::new() }; _];
    if !opening.start().is_solvable() {
        return None;
    }
    let size = opening.size();
    let mut line = way_home(opening.start());
    line.extend(
        VISITS[size].get_or_init(|| nearly_solved(size).iter().flat_map(there_and_back).collect()),
    );
    line.pop();
    Some(around_the_end(opening, &line))
}

fn way_home(board: &Position) -> Vec<Tile> {
    static FROM_STANDARD: Lines = [const { OnceLock::new() }; _];
    if *board != Position::standard(board.size()) {
        return players::solve_in_stages(board).0;
    }
    FROM_STANDARD[board.size()].get_or_init(|| players::solve_in_stages(board).0).clone()
}

/// From the solved board to `board`, and back.
fn there_and_back(board: &Position) -> Vec<Tile> {
    let home = way_home(board);
    home.iter().rev().chain(&home).copied().collect()
}

/// Adds `line`, led around the solved board wherever it passes through it.
fn around_the_end(mut script: Script, line: &[Tile]) -> Script {
    let mut line = line.iter().copied();
    while let Some(tile) = line.next() {
        if !script.end().after(tile).is_solved() {
            script.push(tile.into());
            continue;
        }
        match line.next() {
            None => script.push(tile.into()),
            Some(back) if back == tile => {}
            Some(_) => circle_the_corner(&mut script),
        }
    }
    script
}

/// Twelve moves around the last four cells restore them, so ten one way equal two the other.
fn circle_the_corner(script: &mut Script) {
    let size = script.size();
    let last = size * size - 1;
    let mut circle = [last - 1 - size, last - size, last, last - 1];
    if script.end().cell_of(BLANK) != last - 1 {
        circle.swap(1, 3);
    }
    circle.iter().cycle().take(10).for_each(|cell| script.push_cell(*cell));
}

fn nearly_solved(size: usize) -> Vec<Position> {
    let solved = &Position::solved(size);
    let last = size * size - 1;
    let mut boards = vec![
        exchanged(solved, &[(last, last - size)]),
        with_blank_at(solved, last + 1 - size),
        // Only the end, the last row, the first row or the first column is wrong.
        rotated(solved, last - 3, 1),
        rotated(solved, last - size + usize::from(size > 3), 1),
        rotated(solved, 0, 1),
        rotated(solved, 0, size),
        // Each row counts up.
        exchanged(
            solved,
            &[(last - size, last - size + 1), (last - 2 * size, last - 2 * size + 1)],
        ),
        // So does each column.
        exchanged(solved, &[(size - 1, size), (2 * size - 1, 2 * size)]),
        // Half of these cannot be reached, and which half depends on the size.
        with_rows_turned(solved, 2),
        with_rows_turned(solved, 3),
    ];
    if size > 3 {
        boards.push(rotated(solved, size - 1, size));
    }
    // These take many moves to reach on a large board.
    if size <= MAX_EXHAUSTIVE_SIZE {
        boards.extend(
            (1..size - 1)
                .flat_map(|line| [rotated(solved, line * size, 1), rotated(solved, line, size)]),
        );
        let lower_rows = (size..2 * size).map(|cell| (cell, cell + size));
        boards.push(exchanged(solved, &lower_rows.collect::<Vec<_>>()));
        boards.extend((0..size - 1).map(|row| with_blank_at(solved, row * size)));
    }
    boards.retain(Position::is_solvable);
    boards.dedup();
    boards
}

/// `board` with the tiles on each pair of cells exchanged.
fn exchanged(board: &Position, pairs: &[(usize, usize)]) -> Position {
    let mut tiles = board.tiles().to_vec();
    pairs.iter().for_each(|(first, second)| tiles.swap(*first, *second));
    Position::of(&tiles)
}

/// `board` with three tiles rotated, which are `step` cells apart.
fn rotated(board: &Position, first: usize, step: usize) -> Position {
    exchanged(board, &[(first, first + step), (first, first + 2 * step)])
}

/// The tiles stay in order, and make room for the blank at `cell`.
fn with_blank_at(solved: &Position, cell: usize) -> Position {
    let mut tiles = solved.tiles().to_vec();
    tiles[cell..].rotate_right(1);
    Position::of(&tiles)
}

/// The first `rows` rows stay whole, and the top one goes below the others.
fn with_rows_turned(board: &Position, rows: usize) -> Position {
    let mut tiles = board.tiles().to_vec();
    tiles[..rows * board.size()].rotate_left(board.size());
    Position::of(&tiles)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::search::random_stream;

    fn boards(script: &Script) -> HashSet<Vec<Tile>> {
        let positions = script.turns().map(|(before, _)| before).chain([script.end]);
        positions.map(|position| position.tiles().to_vec()).collect()
    }

    #[test]
    fn every_nearly_solved_board_is_visited_and_the_solved_one_is_not() {
        for size in 3..=6 {
            let visited = boards(&near_misses(Script::of(size, &[])).unwrap());
            assert!(!visited.contains(Position::solved(size).tiles()));
            assert!(nearly_solved(size).iter().all(|board| visited.contains(board.tiles())));
        }
    }

    #[test]
    fn a_route_ends_at_its_target() {
        let mut random = random_stream(5, 0);
        for size in [3, 4].repeat(20) {
            let target = Position::random(size, &mut random);
            assert_eq!(
                route_to(Script::new(Position::random(size, &mut random), 0), &target).end.tiles(),
                target.tiles()
            );
        }
        assert!(route_to(Script::of(4, &[]), &Position::standard(4)).keys.is_empty());
    }
}
