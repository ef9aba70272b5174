//! Dame as text: pieces, moves, positions and rule options.
//!
//! Each part parses and spells one thing. Whether it is legal is for `setup` and the rules.

pub mod grid;
pub mod moves;
pub mod options;
pub mod position;

use std::fmt;

use crate::games::draughts::rules::{PIECES, Piece, Side, Square};

pub const SIDES: [&str; 2] = ["a", "b"];

/// By side, rank and number.
const NAMES: [[[&str; PIECES as usize]; 2]; 2] = [
    [
        ["a1", "a2", "a3", "a4", "a5", "a6", "a7", "a8", "a9", "a10", "a11", "a12"],
        ["A1", "A2", "A3", "A4", "A5", "A6", "A7", "A8", "A9", "A10", "A11", "A12"],
    ],
    [
        ["b1", "b2", "b3", "b4", "b5", "b6", "b7", "b8", "b9", "b10", "b11", "b12"],
        ["B1", "B2", "B3", "B4", "B5", "B6", "B7", "B8", "B9", "B10", "B11", "B12"],
    ],
];

impl Side {
    pub fn name(self) -> &'static str {
        SIDES[self.index()]
    }

    /// `a` or `b`, in either case.
    pub fn parse(word: &str) -> Option<Self> {
        Self::BOTH.into_iter().find(|side| side.name().eq_ignore_ascii_case(word))
    }
}

impl Piece {
    pub fn name(self) -> &'static str {
        NAMES[self.side.index()][usize::from(self.is_dame)][usize::from(self.index)]
    }

    /// A name spelled exactly as the skeleton prints it; a capital makes it a dame.
    pub fn parse(word: &str) -> Option<Self> {
        let (letter, number) = word.split_at_checked(1)?;
        let index = number.parse::<u8>().ok()?.checked_sub(1).filter(|index| *index < PIECES)?;
        let piece =
            Self { side: Side::parse(letter)?, index, is_dame: word.starts_with(['A', 'B']) };
        (piece.name() == word).then_some(piece)
    }
}

/// Whether `word` has the shape of a piece's name, like `a13` or `c1`, whether or not there is such a piece.
pub fn resembles_piece(word: &str) -> bool {
    matches!(word.as_bytes(), [letter, digits @ ..]
        if letter.is_ascii_alphabetic() && (1..=3).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit))
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The row, a space and the column.
impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.row(), self.column())
    }
}

/// Appends a space and the square, without the cost of formatting.
fn push_square(out: &mut String, square: Square) {
    out.extend([' ', char::from(b'0' + square.row()), ' ', char::from(b'0' + square.column())]);
}
