//! Cuts a table's text into rows and cells. `csv_core` reads the cells that are quoted.

use csv_core::ReadFieldResult;

use crate::model::Field;
use crate::text::{self, escape};

/// The widest table that a spreadsheet opens.
const MAX_COLUMNS: usize = 1 << 14;

/// One row of a table, and the text that it came from.
#[derive(Default)]
pub struct Row<'a> {
    /// Trimmed, and without the apostrophe that guards a formula.
    pub cells: Vec<Field<'a>>,
    pub source: &'a str,
    /// Only such a row can have several lines.
    pub has_quoted_cell: bool,
}

impl<'a> Row<'a> {
    /// The cell in `column`, unless it is empty.
    #[inline]
    pub fn get(&self, column: Option<usize>) -> Option<&Field<'a>> {
        self.cells.get(column?).filter(|cell| !cell.text.is_empty())
    }

    /// Like [`get`](Self::get), with a spreadsheet's `3.0` read as `3`.
    #[inline]
    pub fn text(&self, column: Option<usize>) -> Option<&str> {
        self.get(column).map(|cell| text::without_zero_fraction(&cell.text))
    }

    /// Whether it has nothing in it but perhaps a comment.
    #[inline]
    pub fn is_blank(&self) -> bool {
        let mut filled = self.cells.iter().filter(|cell| !cell.text.is_empty());
        filled.next().is_none_or(|first| {
            self.source.starts_with('#') && first.text.starts_with('#') && filled.next().is_none()
        })
    }
}

/// The rows of some text, blank ones too.
pub struct Rows<'a> {
    rest: &'a str,
    delimiter: u8,
    /// Built for the first quoted cell, since that takes as long as reading a hundred rows.
    unquoter: Option<Box<csv_core::Reader>>,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, delimiter: u8) -> Self {
        Self { rest: text, delimiter, unquoter: None }
    }

    /// Reads the next row into `row`, whose memory is used again. Returns `false` at the end.
    pub fn read(&mut self, row: &mut Row<'a>) -> bool {
        let top = &self.rest[self.rest.bytes().take_while(|byte| *byte == b'\n').count()..];
        if top.is_empty() {
            return false;
        }
        row.cells.clear();
        row.has_quoted_cell = false;
        let (bytes, delimiter) = (top.as_bytes(), self.delimiter);
        let (mut at, mut is_last) = (0, false);
        while !is_last {
            if bytes.get(at) == Some(&b'"') {
                let (cell, length);
                (cell, length, is_last) = self.quoted_cell(&top[at..]);
                row.cells.push(cell);
                (at, row.has_quoted_cell) = (at + length, true);
            } else {
                let start = at;
                let mut rest = bytes[at..].iter();
                at += (rest.position(|byte| *byte == delimiter || *byte == b'\n'))
                    .unwrap_or(bytes.len() - at);
                row.cells.push(Field::verbatim(unguard(&top[start..at])));
                is_last = bytes.get(at) != Some(&delimiter);
                at = bytes.len().min(at + 1);
            }
            // Past the widest spreadsheet, one filled cell is enough to show that the row does not fit.
            if row.cells.len() > MAX_COLUMNS {
                let has_excess = row.get(Some(MAX_COLUMNS)).is_some();
                row.cells.truncate(MAX_COLUMNS + usize::from(has_excess));
            }
        }
        (row.source, self.rest) = (text::trim(&top[..at]), &top[at..]);
        true
    }

    /// Passes over the unquoted rows that begin with `first_cell`, but for the last of them.
    pub fn skip_rows_with(&mut self, first_cell: &str) {
        let begins_so = |row: &str| {
            let (row, cell) = (row.as_bytes(), first_cell.as_bytes());
            row.get(cell.len()) == Some(&self.delimiter)
                && cell.iter().zip(row).all(|(a, b)| a == b)
        };
        while begins_so(self.rest)
            && let Some(end) = memchr::memchr2(b'\n', b'"', self.rest.as_bytes())
            && let Some(next) = self.rest[end..].strip_prefix('\n').filter(|next| begins_so(next))
        {
            self.rest = next;
        }
    }

    /// The cell at the front of `rest`, its length with what ends it, and whether it ends its row.
    #[inline(never)]
    fn quoted_cell(&mut self, rest: &'a str) -> (Field<'a>, usize, bool) {
        let build = || Box::new(csv_core::ReaderBuilder::new().delimiter(self.delimiter).build());
        let reader = self.unquoter.get_or_insert_with(build);
        let (mut taken, mut value, mut block) = (0, Vec::new(), [0; 128]);
        let is_last = loop {
            let (result, read, written) = reader.read_field(&rest.as_bytes()[taken..], &mut block);
            taken += read;
            value.extend_from_slice(&block[..written]);
            match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::Field { record_end } => break record_end,
                ReadFieldResult::End => break true,
            }
        };
        let (source, value) = (&rest[..taken], String::from_utf8_lossy(&value));
        let value = escape::with_formulas(text::trim(&value));
        let cell = match source.find(&*value) {
            Some(at) => Field::verbatim(&source[at..at + value.len()]),
            None => Field::made(value.into_owned(), text::trim(source)),
        };
        (cell, taken, is_last)
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Row<'a>;

    fn next(&mut self) -> Option<Row<'a>> {
        let mut row = Row::default();
        self.read(&mut row).then_some(row)
    }
}

/// An unquoted cell's value without spaces, quotes that followed a space, or a formula's guard.
#[inline]
fn unguard(cell: &str) -> &str {
    match cell.as_bytes() {
        // Most cells can be seen by their ends to have no space, quote or apostrophe there.
        [] | [b'0'..=b'z'] | [b'0'..=b'z', .., b'!'..=b'~'] => cell,
        _ => unguard_unusual(cell),
    }
}

fn unguard_unusual(cell: &str) -> &str {
    let trimmed = text::trim(cell);
    let unquoted = trimmed.strip_prefix('"').and_then(|inner| inner.strip_suffix('"'));
    let value = match unquoted {
        Some(inner) if cell.starts_with(text::is_space) => inner,
        _ => trimmed,
    };
    value.strip_prefix('\'').filter(|rest| escape::is_formula(rest)).unwrap_or(value)
}
