//! What is typed into a program. It begins at the program's own start, so any other board is reached by moves.

use std::sync::OnceLock;

use crate::games::fifteen::rules::{self, BLANK, Position, Tile};
use crate::games::fifteen::{notation, players};
use crate::grade::games::unported::Repro;
use crate::search::Random;
use crate::search::any_of;

/// Long enough on the smallest board for a fault that needs many moves to show.
const SHORTEST_TOUR: u32 = 120;
const WANDERING: usize = 6;
/// Up to this size every case is tried, and beyond it a sample.
const EXHAUSTIVE_SIZE: usize = 4;

/// Numbers to type, legal or not. Nothing follows the one that solves the puzzle.
#[derive(Clone)]
pub struct Script {
    start: Position,
    /// The time at which the run begins, on which a random start depends.
    clock: u64,
    keys: Vec<i64>,
    end: Position,
}

impl Script {
    pub fn new(start: Position, clock: u64) -> Self {
        Self { start, clock, keys: Vec::new(), end: start }
    }

    /// The same run with nothing typed.
    pub fn opening(&self) -> Self {
        Self::new(self.start, self.clock)
    }

    /// The legal moves before the last key.
    pub fn legal_lead(&self) -> Self {
        let mut lead = self.opening();
        for (before, number) in self.turns().take(self.keys.len().saturating_sub(1)) {
            if before.resolve(number).is_ok() {
                lead.push(number);
            }
        }
        lead
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn clock(&self) -> u64 {
        self.clock
    }

    pub fn size(&self) -> usize {
        self.end.size()
    }

    pub fn keys(&self) -> &[i64] {
        &self.keys
    }

    pub fn end(&self) -> &Position {
        &self.end
    }

    pub fn push(&mut self, number: i64) {
        if self.end.is_solved() {
            return;
        }
        self.keys.push(number);
        if let Ok(tile) = self.end.resolve(number) {
            self.end.slide(tile);
        }
    }

    /// Types the tile that is on `cell`.
    pub fn push_cell(&mut self, cell: usize) {
        match self.end.tiles()[cell] {
            BLANK => {}
            tile => self.push(tile.into()),
        }
    }

    /// Takes the blank to `cell` along one row and one column.
    pub fn go_to(&mut self, cell: usize, is_vertical_first: bool) {
        while let Some(next) = self.step_towards(cell, is_vertical_first) {
            self.push_cell(next);
        }
    }

    fn step_towards(&self, cell: usize, is_vertical_first: bool) -> Option<usize> {
        let (size, blank) = (self.size(), self.end.cell_of(BLANK));
        let distance = |from: usize| {
            let (rows, columns) =
                ((from / size).abs_diff(cell / size), (from % size).abs_diff(cell % size));
            if is_vertical_first { (rows, columns) } else { (columns, rows) }
        };
        let nearest = rules::neighbours(size, blank).min_by_key(|next| distance(*next));
        nearest.filter(|_| blank != cell && !self.end.is_solved())
    }

    /// Each number with the board at which it is typed.
    pub fn turns(&self) -> impl Iterator<Item = (Position, i64)> {
        self.keys.iter().scan(self.start, |position, &number| {
            let before = *position;
            *position = before.resolve(number).map_or(before, |tile| before.after(tile));
            Some((before, number))
        })
    }

    pub fn repro(&self, is_random: bool) -> Repro {
        let (size, start) = (self.size(), notation::spell(&self.start));
        let setup = match (is_random, self.keys.is_empty()) {
            (false, _) => format!("run `./fifteen {size}`"),
            (true, true) => format!("run `./fifteen {size}` several times, a second or more apart"),
            (true, false) => format!(
                "the start is random, so make the program start from `{start}`, as it did for us, and run `./fifteen {size}`"
            ),
        };
        let legal = self.turns().filter_map(|(before, number)| before.resolve(number).ok());
        Repro {
            rules: format!("size={size}"),
            start,
            setup,
            keys: self.keys.iter().map(i64::to_string).collect(),
            moves: legal.map(|tile| tile.to_string()).collect(),
            board: notation::view(&self.end).draw("", false),
            save: None,
        }
    }

    /// Adds `line`, led around the solved board wherever it passes through it.
    fn around_the_end(self, line: &[Tile]) -> Self {
        let (size, mut script) = (self.size(), self);
        let mut line = line.iter().copied().peekable();
        while let Some(tile) = line.next() {
            let solves = script.end.after(tile).is_solved();
            match line.next_if(|_| solves) {
                None => script.push(tile.into()),
                Some(back) if back == tile => {}
                Some(_) => {
                    // Twelve moves around the last four cells restore them, so ten one way equal two the other.
                    let last = size * size - 1;
                    let mut circle = [last - 1 - size, last - size, last, last - 1];
                    if script.end.cell_of(BLANK) != last - 1 {
                        circle.swap(1, 3);
                    }
                    circle.iter().cycle().take(10).for_each(|cell| script.push_cell(*cell));
                }
            }
        }
        script
    }
}

/// Lines that are worked out once for each size, and serve the whole class.
type Lines = [OnceLock<Vec<Tile>>; *rules::SIZES.end() + 1];

fn way_home(position: &Position) -> Vec<Tile> {
    static FROM_STANDARD: Lines = [const { OnceLock::new() }; _];
    let solve = || players::solve_in_stages(position).0;
    if *position == Position::standard(position.size()) {
        FROM_STANDARD[position.size()].get_or_init(solve).clone()
    } else {
        solve()
    }
}

pub fn solution(lead: Script) -> Option<Script> {
    let line = lead.end.is_solvable().then(|| way_home(&lead.end))?;
    Some(lead.around_the_end(&line))
}

/// A few random moves, after which a solution takes another way.
pub fn wander(mut script: Script, random: &mut Random) -> Script {
    for _ in 0..WANDERING {
        let is_new = |tile: &Tile| script.keys.last() != Some(&i64::from(*tile));
        let tiles: Vec<Tile> = script.end.movable().filter(is_new).collect();
        script.push(any_of(&tiles, random).unwrap_or(BLANK).into());
    }
    script
}

/// Moves that lead to `target`. Both it and the start must be solvable.
pub fn route_to(opening: Script, target: &Position) -> Script {
    let mut line = way_home(&opening.start);
    for tile in way_home(target).into_iter().rev() {
        if line.pop_if(|last| *last == tile).is_none() {
            line.push(tile);
        }
    }
    opening.around_the_end(&line)
}

/// Visits the boards that a careless test takes for solved, and never the solved one.
pub fn near_misses(opening: Script) -> Option<Script> {
    static VISITS: Lines = [const { OnceLock::new() }; _];
    let there_and_back = |board: Position| {
        let home = way_home(&board);
        home.clone().into_iter().rev().chain(home)
    };
    let size = opening.size();
    let mut line = opening.start.is_solvable().then(|| way_home(&opening.start))?;
    line.extend(
        VISITS[size]
            .get_or_init(|| nearly_solved(size).into_iter().flat_map(there_and_back).collect()),
    );
    line.pop();
    Some(opening.around_the_end(&line))
}

fn nearly_solved(size: usize) -> Vec<Position> {
    let solved = Position::solved(size);
    let last = size * size - 1;
    let exchanged = |pairs: &[(usize, usize)]| {
        let mut tiles = solved.tiles().to_vec();
        pairs.iter().for_each(|(first, second)| tiles.swap(*first, *second));
        Position::of(&tiles)
    };
    let rotated =
        |first: usize, step: usize| exchanged(&[(first, first + step), (first, first + 2 * step)]);
    let in_order_with_blank_at = |cell: usize| {
        let mut tiles = solved.tiles().to_vec();
        tiles[cell..].rotate_right(1);
        Position::of(&tiles)
    };
    // The first `rows` rows stay whole, and the top one goes below the others.
    let with_rows_turned = |rows: usize| {
        let mut tiles = solved.tiles().to_vec();
        tiles[..rows * size].rotate_left(size);
        Position::of(&tiles)
    };
    let mut boards = vec![
        exchanged(&[(last, last - size)]),
        in_order_with_blank_at(last + 1 - size),
        // Only the end, the last row, the first row or the first column is wrong.
        rotated(last - 3, 1),
        rotated(last - size + usize::from(size > 3), 1),
        rotated(0, 1),
        rotated(0, size),
        // Each row counts up.
        exchanged(&[(last - size, last - size + 1), (last - 2 * size, last - 2 * size + 1)]),
        // So does each column.
        exchanged(&[(size - 1, size), (2 * size - 1, 2 * size)]),
        // Half of these cannot be reached, and which half depends on the size.
        with_rows_turned(2),
        with_rows_turned(3),
    ];
    if size > 3 {
        boards.push(rotated(size - 1, size));
    }
    // These take many moves to reach on a large board.
    if size <= EXHAUSTIVE_SIZE {
        boards
            .extend((1..size - 1).flat_map(|line| [rotated(line * size, 1), rotated(line, size)]));
        let lower_rows = (size..2 * size).map(|cell| (cell, cell + size));
        boards.push(exchanged(&lower_rows.collect::<Vec<_>>()));
        boards.extend((0..size - 1).map(|row| in_order_with_blank_at(row * size)));
    }
    boards.retain(Position::is_solvable);
    boards.dedup();
    boards
}

/// A random walk that slides a tile across every edge in both directions.
/// With mistakes, it types some at each cell that the blank comes to.
pub fn tour(mut script: Script, has_mistakes: bool, random: &mut Random) -> Script {
    let size = script.size();
    let cells = 0..size * size;
    let mut untried: Vec<Vec<usize>> =
        cells.map(|cell| rules::neighbours(size, cell).collect()).collect();
    let mut is_visited = vec![false; size * size];
    while untried.iter().any(|exits| !exits.is_empty()) || script.end.moves_made() < SHORTEST_TOUR {
        let position = script.end;
        let blank = position.cell_of(BLANK);
        if has_mistakes && !std::mem::replace(&mut is_visited[blank], true) {
            err(&mut script, random);
        }
        let distance_to_untried = |from: usize| {
            let open = (0..size * size).filter(|cell| !untried[*cell].is_empty());
            open.map(|cell| {
                (cell / size).abs_diff(from / size) + (cell % size).abs_diff(from % size)
            })
            .min()
        };
        let merit = |cell: &usize| (!untried[blank].contains(cell), distance_to_untried(*cell));
        let exits = rules::neighbours(size, blank)
            .filter(|cell| !position.after(position.tiles()[*cell]).is_solved());
        let best = exits.clone().map(|cell| merit(&cell)).min();
        let exits: Vec<usize> = exits.filter(|cell| Some(merit(cell)) == best).collect();
        let Some(exit) = any_of(&exits, random) else {
            break;
        };
        untried[blank].retain(|cell| *cell != exit);
        script.push_cell(exit);
    }
    script
}

/// Takes the blank along a row, or for a `line` beyond the rows a column, from the far end.
pub fn sweep(mut script: Script, line: usize, has_mistakes: bool, random: &mut Random) -> Script {
    let size = script.size();
    let is_a_row = line < size;
    for place in (0..size).rev() {
        let cell = if is_a_row { line * size + place } else { place * size + line - size };
        script.go_to(cell, is_a_row);
        if has_mistakes {
            err(&mut script, random);
        }
    }
    script
}

/// Types numbers that must be refused.
fn err(script: &mut Script, random: &mut Random) {
    let cells = (script.size() * script.size()) as i64;
    // A failed search for a tile keeps the place that the last search found, or none. So unknown
    // numbers come before a misplaced tile can change that, and after.
    let unknown = [cells, -1, cells + 1, 99, 100];
    let first = if script.keys.is_empty() { &unknown[..] } else { &unknown[..2] };
    let tiles = stuck_tiles(&script.end, random);
    for number in first.iter().copied().chain(tiles).chain(any_of(&unknown, random)) {
        script.push(number);
    }
}

/// Tiles that cannot move. On a large board, the likeliest to be let through and a sample of the rest.
fn stuck_tiles(position: &Position, random: &mut Random) -> Vec<i64> {
    let size = position.size();
    let (blank_row, blank_column) = position.row_and_column(BLANK);
    let (mut chosen, mut near, mut far) = (Vec::new(), Vec::new(), Vec::new());
    for tile in
        (1..=position.highest_tile()).filter(|tile| position.resolve((*tile).into()).is_err())
    {
        let (row, column) = position.row_and_column(tile);
        let gaps = [row.abs_diff(blank_row), column.abs_diff(blank_column)];
        let kind = match gaps[0] + gaps[1] {
            _ if size <= EXHAUSTIVE_SIZE || is_around_an_end(position, tile) => &mut chosen,
            2 => &mut near,
            _ => &mut far,
        };
        kind.push(i64::from(tile));
    }
    chosen.extend([near, far].iter().filter_map(|kind| any_of(kind, random)));
    chosen
}

/// Whether `tile` would be beside the blank if rows or columns wrapped around.
pub fn is_around_an_end(position: &Position, tile: Tile) -> bool {
    let (size, cell, blank) = (position.size(), position.cell_of(tile), position.cell_of(BLANK));
    let gaps = [(cell / size).abs_diff(blank / size), (cell % size).abs_diff(blank % size)];
    gaps == [0, size - 1] || gaps == [size - 1, 0] || (gaps[0] == 1 && cell.abs_diff(blank) == 1)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::search::random_stream;

    fn opening(size: usize) -> Script {
        Script::new(Position::standard(size), 0)
    }

    fn boards(script: &Script) -> HashSet<Vec<Tile>> {
        let positions = script.turns().map(|(before, _)| before).chain([script.end]);
        positions.map(|position| position.tiles().to_vec()).collect()
    }

    #[test]
    fn every_nearly_solved_board_is_visited_and_the_solved_one_is_not() {
        for size in 3..=6 {
            let visited = boards(&near_misses(opening(size)).unwrap());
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
        assert!(route_to(opening(4), &Position::standard(4)).keys.is_empty());
    }

    #[test]
    fn a_tour_crosses_every_edge_both_ways_and_errs_at_every_cell() {
        for size in rules::SIZES {
            let script = tour(opening(size), true, &mut random_stream(6, 0));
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
