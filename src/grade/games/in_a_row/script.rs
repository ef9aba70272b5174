//! What we type in one game, and the game that the rules make of it.

use crate::games::in_a_row::rules::{Ending, Move, Point, Position, Rules, Side};

/// With more empty cells than this, a line can always be made.
const MOST_CELLS_SEARCHED: usize = 5;

/// Input that names no cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BadInput {
    TooHigh,
    TooLow,
    Empty,
    Letters,
}

/// What is typed for one move, or in place of one. Cells are counted along the rows of the drawing, from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Cell(usize),
    Bad(BadInput),
}

pub type Script = Vec<Step>;

/// Chooses the next step, given how many have been typed.
pub type Plan<'a> = &'a mut dyn FnMut(&TrueGame, usize) -> Option<Step>;

/// A game in which [`Side::First`] is whoever began.
#[derive(Clone)]
pub struct TrueGame {
    pub rules: Rules,
    pub position: Position,
    pub moves: Vec<usize>,
}

impl TrueGame {
    pub fn new(rules: Rules) -> Self {
        Self { rules, position: rules.start(), moves: Vec::new() }
    }

    pub fn point(&self, cell: usize) -> Point {
        Point::new(cell / self.rules.width, cell % self.rules.width)
    }

    pub fn cell(&self, point: Point) -> usize {
        point.row() * self.rules.width + point.column()
    }

    pub fn side_at(&self, cell: usize) -> Option<Side> {
        self.position.board.side_at(self.point(cell))
    }

    pub fn free_cells(&self) -> Vec<usize> {
        (0..self.rules.cells()).filter(|&cell| self.side_at(cell).is_none()).collect()
    }

    pub fn play(&mut self, cell: usize) {
        let point = self.point(cell);
        self.rules.play(&mut self.position, Move::Mark(point));
        self.moves.push(cell);
    }

    pub fn after(&self, cell: usize) -> Self {
        let mut next = self.clone();
        next.play(cell);
        next
    }

    pub fn wins_at(&self, cell: usize, side: Side) -> bool {
        self.rules.wins_at(&self.position.board, self.point(cell), side)
    }

    pub fn is_over(&self) -> bool {
        self.position.ending.is_some()
    }

    pub fn is_full(&self) -> bool {
        self.moves.len() == self.rules.cells()
    }

    pub fn winner(&self) -> Option<Side> {
        match self.position.ending? {
            Ending::Line(side, _) => Some(side),
            Ending::Foul(..) => Some(Side::Second),
            Ending::Full => None,
        }
    }

    /// The cells of the line that has won, if one has.
    pub fn line(&self) -> Vec<Point> {
        match self.position.ending {
            Some(Ending::Line(side, last)) => {
                self.rules.winning_cells(&self.position.board, last, side)
            }
            _ => Vec::new(),
        }
    }

    /// Whether any way of playing on ends with a line. If none does, a program may call the draw early.
    pub fn can_be_won(&self) -> bool {
        let free = self.free_cells();
        match self.is_over() {
            true => self.winner().is_some(),
            false => {
                free.len() > MOST_CELLS_SEARCHED
                    || free.iter().any(|&cell| self.after(cell).can_be_won())
            }
        }
    }
}
