//! Turns a program's screens into plain facts, by what it has learnt of that program's style.

use super::screen::{ReadBoard, Screen};
use super::wording::{Said, Wording};
use super::{Seen, Setup};
use crate::games::fifteen::rules::{Position, Tile};

/// The board on a program's first screen.
pub enum FirstBoard {
    /// The standard start, with or without 1 and 2 swapped.
    CountsDown(Position),
    /// Any other arrangement of all the tiles.
    Other(ReadBoard),
    Unreadable {
        /// The cells of something that has the board's rows and columns.
        grid: Option<Vec<Option<Tile>>>,
        has_enough_digits: bool,
        has_every_tile: bool,
        /// Each row of the standard start is on a line of its own, among other numbers.
        has_the_rows: bool,
        has_run_together: bool,
    },
}

impl FirstBoard {
    pub fn on(seen: &Seen, size: usize) -> Self {
        let screen = Screen::of(seen.text());
        let standard = Position::standard(size);
        // A board that is looked for is found even in a drawing that cannot be read.
        for board in [standard, standard.with_swapped(1, 2)] {
            if screen.shows(&board, None) {
                return Self::CountsDown(board);
            }
        }
        if let Some(read) = screen.read(size) {
            return Self::Other(read);
        }
        Self::Unreadable {
            grid: screen.other_board(&standard, None),
            has_enough_digits: screen.has_enough_digits(size),
            has_every_tile: screen.has_every_tile(size),
            has_the_rows: screen.has_rows_of(&standard),
            has_run_together: screen.has_run_together(size),
        }
    }

    /// The board as drawn, right or wrong, if it has each tile once.
    pub fn board(&self) -> Option<Position> {
        match self {
            Self::CountsDown(board) | Self::Other(ReadBoard { board, .. }) => Some(*board),
            Self::Unreadable { .. } => None,
        }
    }

    /// Whether the blank's column had to be guessed.
    pub fn is_a_guess(&self) -> bool {
        matches!(self, Self::Other(read) if read.is_a_guess)
    }

    /// Whether something with the board's rows and columns is there.
    pub fn is_a_grid(&self) -> bool {
        !matches!(self, Self::Unreadable { grid: None, .. })
    }

    /// Whether there is nothing at all like a board.
    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Unreadable { grid: None, has_enough_digits: false, .. })
    }
}

/// What one screen shows and says.
pub struct Reading {
    pub drawn: Drawn,
    pub said: Said,
}

/// The board on a screen.
pub enum Drawn {
    /// The one that was looked for.
    Expected {
        /// It does not look as it did when it was last drawn.
        has_changed: bool,
        is_run_together: bool,
    },
    /// Some other, with these cells.
    Other(Vec<Option<Tile>>),
    Unreadable {
        has_enough_digits: bool,
        has_run_together: bool,
    },
    /// The run [is blind](Setup::is_blind).
    Ignored,
}

/// Reads the screens of one run, in their order.
pub struct Reader {
    wording: Wording,
    is_blind: bool,
    blank_mark: Option<char>,
    /// The rows as they were last drawn.
    last_drawing: String,
}

impl Reader {
    pub fn new(first: &Seen, setup: &Setup) -> Self {
        Self {
            wording: Wording::at_the_start(first),
            is_blind: setup.is_blind,
            blank_mark: Screen::of(first.text()).blank_mark(&setup.start),
            last_drawing: String::new(),
        }
    }

    /// Reads the screen of a turn that is to lead from `before` to `after`.
    pub fn read(&mut self, seen: &Seen, before: &Position, after: &Position) -> Reading {
        let said = self.wording.read(seen);
        if before != after {
            self.wording.learn_from(seen);
        }
        Reading { drawn: self.read_board(seen, before, after), said }
    }

    fn read_board(&mut self, seen: &Seen, before: &Position, after: &Position) -> Drawn {
        if self.is_blind {
            return Drawn::Ignored;
        }
        let screen = Screen::of(seen.text());
        if let Some(drawing) = screen.drawing(after, self.blank_mark) {
            let has_changed = drawing.text != self.last_drawing;
            self.last_drawing = drawing.text;
            return Drawn::Expected { has_changed, is_run_together: drawing.is_run_together };
        }
        if screen.shows(before, self.blank_mark) {
            return Drawn::Other(cells_of(before));
        }
        match screen.other_board(after, self.blank_mark) {
            Some(cells) => Drawn::Other(cells),
            None => Drawn::Unreadable {
                has_enough_digits: screen.has_enough_digits(after.size()),
                has_run_together: screen.has_run_together(after.size()),
            },
        }
    }
}

/// The cells that a drawing of `board` has.
pub fn cells_of(board: &Position) -> Vec<Option<Tile>> {
    board.tiles().iter().copied().map(Some).collect()
}
