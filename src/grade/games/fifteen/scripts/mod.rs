//! What is typed into a program. It begins at the program's own start, so any other board is reached by moves.
//!
//! `routes` lead to a given board, and `tours` try every kind of move. `shorter` cuts a script down.

mod routes;
mod shorter;
mod tours;

pub use routes::{near_misses, route_to, solution, wander};
pub use shorter::shorter;
pub use tours::{sweep, tour};

use crate::games::fifteen::notation;
use crate::games::fifteen::rules::{self, BLANK, Position, Tile};
use crate::grade::marking::Repro;

/// Up to this size every case is tried, and beyond it a sample.
const MAX_EXHAUSTIVE_SIZE: usize = 4;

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

    /// Types `number`, unless the puzzle is solved.
    pub fn push(&mut self, number: i64) {
        if self.end.is_solved() {
            return;
        }
        self.keys.push(number);
        if let Ok(tile) = self.end.resolve(number) {
            self.end.slide(tile);
        }
    }

    pub fn followed_by(mut self, number: i64) -> Self {
        self.push(number);
        self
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
        if blank == cell || self.end.is_solved() {
            return None;
        }
        rules::neighbours(size, blank).min_by_key(|next| {
            let (rows, columns) = gaps(size, *next, cell);
            if is_vertical_first { (rows, columns) } else { (columns, rows) }
        })
    }

    /// Each number with the board at which it is typed.
    pub fn turns(&self) -> impl Iterator<Item = (Position, i64)> {
        self.keys.iter().scan(self.start, |position, &number| {
            let before = *position;
            *position = after_typing(&before, number);
            Some((before, number))
        })
    }

    /// How a student can play it for themselves.
    pub fn repro(&self, is_random: bool) -> Repro {
        let (size, start) = (self.size(), notation::spell(&self.start));
        let setup = if !is_random {
            format!("run `./fifteen {size}`")
        } else if self.keys.is_empty() {
            format!("run `./fifteen {size}` several times, a second or more apart")
        } else {
            format!(
                "the start is random, so make the program start from `{start}`, as it did for us, \
                and run `./fifteen {size}`"
            )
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
}

/// The board once `number` has been typed, which is the same board if that is no legal move.
pub fn after_typing(board: &Position, number: i64) -> Position {
    board.resolve(number).map_or(*board, |tile| board.after(tile))
}

/// Whether `tile` would be beside the blank if rows or columns wrapped around.
fn is_around_an_end(board: &Position, tile: Tile) -> bool {
    let (size, cell, blank) = (board.size(), board.cell_of(tile), board.cell_of(BLANK));
    match gaps(size, cell, blank) {
        (0, apart) | (apart, 0) => apart == size - 1,
        (1, _) => cell.abs_diff(blank) == 1,
        _ => false,
    }
}

/// How many rows and how many columns two cells are apart.
fn gaps(size: usize, one: usize, other: usize) -> (usize, usize) {
    ((one / size).abs_diff(other / size), (one % size).abs_diff(other % size))
}

/// How many moves take the blank from one cell to the other.
fn distance(size: usize, one: usize, other: usize) -> usize {
    let (rows, columns) = gaps(size, one, other);
    rows + columns
}

#[cfg(test)]
impl Script {
    /// `keys`, typed at the standard start.
    pub fn of(size: usize, keys: &[i64]) -> Self {
        let mut script = Self::new(Position::standard(size), 0);
        keys.iter().for_each(|key| script.push(*key));
        script
    }
}
