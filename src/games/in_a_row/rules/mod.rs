//! The rules of marking cells until a line is made. Nothing here knows about text.
//!
//! A `position` is a `board` and a turn. `renju` adds black's fouls, and `reach` asks whether a
//! board without moves could have come about.

mod board;
mod position;
mod reach;
mod renju;

pub use board::{Board, Content, MAX_SIZE, MIN_SIZE, Point, STEPS, Side};
pub use position::{Ending, Move, Position};
pub use reach::{Stated, Unreachable};
pub use renju::Foul;

/// Which lines win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// The full length or more.
    Freestyle,
    /// Exactly the full length.
    Standard,
    /// Exactly five for black, who loses by a foul; five or more for white.
    Renju,
}

/// The board's size, what wins and who begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub width: usize,
    pub height: usize,
    /// The number of marks in a winning line.
    pub line: usize,
    pub style: Style,
    /// `None` lets either side begin.
    pub first: Option<Side>,
}

impl Rules {
    /// Whether `length` marks of `side` in a row win.
    #[inline]
    pub fn is_winning(&self, side: Side, length: usize) -> bool {
        match (self.style, side) {
            (Style::Freestyle, _) | (Style::Renju, Side::Second) => length >= self.line,
            (Style::Standard, _) | (Style::Renju, Side::First) => length == self.line,
        }
    }

    /// Whether a mark of `side` at `point` completes a winning line, or would.
    #[inline(always)]
    pub fn wins_at(&self, board: &Board, point: Point, side: Side) -> bool {
        let wins_along = |&step| self.is_winning(side, board.run(point, step, side).length);
        let any_three_wins = self.line == 3 && self.style == Style::Freestyle;
        (self.line < 3 || board.has_three_through(point, side))
            && (any_three_wins || STEPS.iter().any(wins_along))
    }

    pub fn has_fouls(&self, side: Side) -> bool {
        self.style == Style::Renju && side == Side::First
    }

    /// The foul that a mark of `side` at `point` is, or would be. `board` ends as it began.
    #[inline]
    pub fn foul_at(&self, board: &mut Board, point: Point, side: Side) -> Option<Foul> {
        if self.has_fouls(side) { renju::foul(board, point) } else { None }
    }

    /// The cells of every winning line through `point`, row by row.
    pub fn winning_cells(&self, board: &Board, point: Point, side: Side) -> Vec<Point> {
        let runs = STEPS.iter().map(|&step| board.run(point, step, side));
        let mut cells: Vec<Point> = runs
            .filter(|run| self.is_winning(side, run.length))
            .flat_map(board::Run::points)
            .collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    pub fn cells(&self) -> usize {
        self.width * self.height
    }

    /// Every cell, row by row.
    pub fn points(&self) -> impl Iterator<Item = Point> + Clone + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |row| (0..width).map(move |column| Point::new(row, column)))
    }

    /// The cell at `row` and `column`, if that is on the board.
    #[inline]
    pub fn point(&self, row: i64, column: i64) -> Option<Point> {
        let (row, column) = (usize::try_from(row).ok()?, usize::try_from(column).ok()?);
        (row < self.height && column < self.width).then(|| Point::new(row, column))
    }

    pub fn centre(&self) -> Point {
        Point::new(self.height / 2, self.width / 2)
    }
}
