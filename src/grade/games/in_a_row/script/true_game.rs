//! The game that the rules make of some moves.

use crate::games::in_a_row::rules::{Ending, Move, Point, Position, Rules, Side};

/// With more empty cells than this, a line can always be made.
const MAX_CELLS_SEARCHED: usize = 5;

/// A game in which [`Side::First`] is whoever began. Its cells are counted along the rows, from 0.
#[derive(Clone)]
pub struct TrueGame {
    rules: Rules,
    position: Position,
    moves: Vec<usize>,
}

impl TrueGame {
    pub fn new(rules: Rules) -> Self {
        Self { rules, position: rules.start(), moves: Vec::new() }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn moves(&self) -> &[usize] {
        &self.moves
    }

    pub fn side_to_move(&self) -> Side {
        self.position.next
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

    pub fn is_free(&self, cell: usize) -> bool {
        self.side_at(cell).is_none()
    }

    pub fn free_cells(&self) -> Vec<usize> {
        (0..self.rules.cells()).filter(|&cell| self.is_free(cell)).collect()
    }

    pub fn first_free_cell(&self) -> Option<usize> {
        (0..self.rules.cells()).find(|&cell| self.is_free(cell))
    }

    pub fn play(&mut self, cell: usize) {
        let point = self.point(cell);
        self.rules.play(&mut self.position, Move::Mark(point));
        self.moves.push(cell);
    }

    /// Plays `cell` if that is legal, and says whether it was.
    pub fn try_to_play(&mut self, cell: usize) -> bool {
        let is_legal = self.is_free(cell) && !self.is_over();
        if is_legal {
            self.play(cell);
        }
        is_legal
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
        if self.is_over() {
            return self.winner().is_some();
        }
        let free = self.free_cells();
        free.len() > MAX_CELLS_SEARCHED || free.iter().any(|&cell| self.after(cell).can_be_won())
    }
}
