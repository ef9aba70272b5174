//! What a program calls its pieces. A name is the piece's number, with a mark of its side and rank.

use std::ops::Range;

use crate::games::draughts::rules::{PIECES, Piece, Side};
use crate::text::pattern;

/// What stands before and after the number, for one kind of piece.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mark {
    pub before: String,
    pub after: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Names {
    /// By side, for a plain piece and for a dame.
    marks: [[Mark; 2]; 2],
    /// Piece 1 is `01`.
    is_padded: bool,
}

/// A run of digits in a line, which may be part of a name.
pub enum Token {
    Name(Piece, Range<usize>),
    Number(i64),
}

impl Default for Names {
    fn default() -> Self {
        let mark = |before: &str| Mark { before: before.to_owned(), after: String::new() };
        Self::new([["a", "A"].map(mark), ["b", "B"].map(mark)], false)
    }
}

impl Names {
    pub fn new(marks: [[Mark; 2]; 2], is_padded: bool) -> Self {
        Self { marks, is_padded }
    }

    /// The same names, but that a dame has its side's in capitals.
    pub fn with_capital_dames(&self) -> Self {
        let marks = self.marks.clone().map(|[plain, _]| {
            let dame = Mark { before: plain.before.to_uppercase(), after: plain.after.clone() };
            [plain, dame]
        });
        Self { marks, ..*self }
    }

    pub fn spell(&self, piece: Piece) -> String {
        let Mark { before, after } = self.mark_of(piece.side, piece.is_dame);
        let digits = if self.is_padded { 2 } else { 1 };
        format!("{before}{:0digits$}{after}", piece.index + 1)
    }

    /// The names and the other numbers in `line`, in order.
    pub fn tokens(&self, line: &str) -> Vec<Token> {
        let mut tokens = Vec::new();
        for (number, digits) in numbers_in(line) {
            tokens.push(self.name_at(line, number, digits).unwrap_or(Token::Number(number)));
        }
        tokens
    }

    /// The longest name that has its `number` at `digits`. Of equal ones it is the plain piece's.
    fn name_at(&self, line: &str, number: i64, digits: Range<usize>) -> Option<Token> {
        let index = u8::try_from(number - 1).ok().filter(|index| *index < PIECES)?;
        let mut fitting = Vec::new();
        for side in Side::BOTH {
            for is_dame in [true, false] {
                let span = self.mark_of(side, is_dame).span_around(line, &digits);
                fitting.extend(span.map(|span| (Piece { side, index, is_dame }, span)));
            }
        }
        let (piece, span) = fitting.into_iter().max_by_key(|(_, span)| span.len())?;
        Some(Token::Name(piece, span))
    }

    fn mark_of(&self, side: Side, is_dame: bool) -> &Mark {
        &self.marks[side.index()][usize::from(is_dame)]
    }
}

impl Mark {
    /// Where the whole name stands, if this mark is around `digits` and is not the end of a word.
    fn span_around(&self, line: &str, digits: &Range<usize>) -> Option<Range<usize>> {
        let earlier = line[..digits.start].strip_suffix(&self.before)?;
        let is_whole = line[digits.end..].starts_with(&self.after)
            && !earlier.ends_with(|c: char| c.is_ascii_alphabetic());
        is_whole.then_some(earlier.len()..digits.end + self.after.len())
    }
}

/// Each run of digits in `line`, and where it stands.
pub fn numbers_in(line: &str) -> impl Iterator<Item = (i64, Range<usize>)> {
    let runs = pattern!("[0-9]+").find_iter(line);
    runs.map(|digits| (digits.as_str().parse().unwrap_or(i64::MAX), digits.range()))
}
