//! A legal position, and playing a move in it.

use super::{Board, Content, Foul, Point, Rules, Side};

/// A legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Mark(Point),
    /// Found in records, but never offered or chosen.
    Pass,
}

/// How a game ended, with the last mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Line(Side, Point),
    Foul(Foul, Point),
    Full,
}

/// A board, the turn and how the game ended, if it has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub board: Board,
    /// Each side's marks on the board.
    pub marks: [u32; 2],
    pub passes: [u32; 2],
    pub next: Side,
    pub ending: Option<Ending>,
}

impl Position {
    pub fn mark_count(&self) -> usize {
        (self.marks[0] + self.marks[1]) as usize
    }
}

impl Rules {
    pub fn start(&self) -> Position {
        Position {
            board: Board::empty(self.width, self.height),
            marks: [0; 2],
            passes: [0; 2],
            next: self.first.unwrap_or(Side::First),
            ending: None,
        }
    }

    #[inline(always)]
    pub fn play(&self, position: &mut Position, legal: Move) {
        let side = position.next;
        position.next = side.other();
        let Move::Mark(point) = legal else {
            position.passes[side.index()] += 1;
            return;
        };
        position.board[point] = Content::Mark(side);
        position.marks[side.index()] += 1;
        let has_enough = position.marks[side.index()] as usize >= self.line;
        position.ending = if has_enough && self.wins_at(&position.board, point, side) {
            Some(Ending::Line(side, point))
        } else if let Some(foul) = self.foul_at(&mut position.board, point, side) {
            Some(Ending::Foul(foul, point))
        } else if position.mark_count() == self.cells() {
            Some(Ending::Full)
        } else {
            None
        };
    }

    /// The cells that can be marked, row by row: none once the game is over.
    pub fn free_points<'a>(&self, position: &'a Position) -> impl Iterator<Item = Point> + use<'a> {
        self.points()
            .take_while(|_| position.ending.is_none())
            .filter(|&point| position.board.is_empty(point))
    }
}
