//! The stones that `AB`, `AW` and `AE` put on the board before the first move.

use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::OFF_BOARD;
use crate::games::in_a_row::Kind;
use crate::games::in_a_row::codes::BAD_SGF;
use crate::games::in_a_row::rules::{MAX_SIZE, Side};
use crate::text::{self, phrase::quote};

/// The stones that are set up before the first move.
#[derive(Default)]
pub struct Stones<'a> {
    /// For each side and row, a bit for each column.
    rows: [[u32; MAX_SIZE]; 2],
    /// The largest column and the largest row named, each with the value that names it.
    furthest: [Option<(usize, &'a str)>; 2],
}

fn corner(letters: &str) -> Option<[usize; 2]> {
    let letters: [u8; 2] = text::trim(letters).as_bytes().try_into().ok()?;
    let index = |letter: u8| usize::from(letter.to_ascii_lowercase() - b'a');
    letters.iter().all(u8::is_ascii_alphabetic).then(|| letters.map(index))
}

impl<'a> Stones<'a> {
    /// Fills the cell `hh` or the rectangle `aa:cc` with stones of `side`, or empties it.
    pub fn set(&mut self, value: &'a str, side: Option<Side>) -> Result<(), Diagnostic> {
        if text::trim(value).is_empty() {
            return Ok(());
        }
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let (Some(from), Some(to)) = (corner(from), corner(to)) else {
            let fault = BAD_SGF.says(format!("{} is not a cell", quote(value))).at(value);
            return Err(fault.with_help("a cell is two letters, the column and the row: `hh`"));
        };
        let [columns, rows] =
            [0, 1].map(|axis| from[axis].min(to[axis])..=from[axis].max(to[axis]));
        for (furthest, range) in self.furthest.iter_mut().zip([&columns, &rows]) {
            *furthest = (*furthest).max(Some((*range.end(), value)));
        }
        let mask = (2 << columns.end()) - (1 << columns.start());
        for row in rows {
            for owner in Side::BOTH {
                let bits = &mut self.rows[owner.index()][row];
                *bits = if side == Some(owner) { *bits | mask } else { *bits & !mask };
            }
        }
        Ok(())
    }

    /// One of the values that set stones up, if any did.
    pub fn source(&self) -> Option<&'a str> {
        self.furthest[0].map(|(_, value)| value)
    }

    fn glyph(&self, row: usize, column: usize) -> char {
        match self.rows.each_ref().map(|rows| rows[row] >> column & 1) {
            [1, _] => 'X',
            [_, 1] => 'O',
            _ => '.',
        }
    }

    /// The stones as a one-line position.
    pub fn position(
        &self,
        width: usize,
        height: usize,
        next: Option<Side>,
    ) -> Result<String, Diagnostic> {
        for (furthest, size) in self.furthest.into_iter().zip([width, height]) {
            if let Some((_, value)) = furthest.filter(|(index, _)| *index >= size) {
                let message = format!("{} is off the {width}x{height} board", quote(value));
                return Err(OFF_BOARD
                    .says(message)
                    .at(value)
                    .with_help("`SZ` gives the board's size"));
            }
        }

        let rows: Vec<String> = (0..height)
            .map(|row| (0..width).map(|column| self.glyph(row, column)).collect())
            .collect();
        let next = next.map(|side| format!(", next {}", Kind::Gomoku.side_name(side)));
        Ok(format!("{}{}, setup", rows.join("/"), next.unwrap_or_default()))
    }
}
