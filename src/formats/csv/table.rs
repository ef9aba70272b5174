//! Tables as spreadsheets save them: the header row, the delimiter, and where each record ends.

use super::BAD_CSV;
use super::rows::{Row, Rows};
use crate::diagnostic::Diagnostic;
use crate::formats::headers;
use crate::model::RecordText;
use crate::text::{
    self,
    phrase::{all_of, quote},
};

/// How far down the header row may be, under titles and empty rows.
const MAX_HEADER_LINE: usize = 10;

/// The columns of a table.
pub struct Columns {
    pub(super) delimiter: u8,
    pub(super) headings: Vec<String>,
    /// The headings in lower case, with `_` for spaces.
    pub(super) names: Vec<String>,
    /// The header row begins as the ones that we write do.
    pub(super) is_ours: bool,
}

pub(super) fn column_name(heading: &str) -> String {
    // A no-break space in an old encoding must not make a tag of `start`.
    match heading.trim_matches(text::LOST).to_lowercase().replace([' ', '-', '\u{a0}'], "_") {
        name if name == "col" => "column".to_owned(),
        name => name,
    }
}

/// Whether these are only the parts of a sentence, a comment, a tag or some JSON that has commas in it.
/// A heading may have a colon only if the row below `is_as_wide`.
fn is_other_text(cells: &[String], is_as_wide: impl FnOnce() -> bool) -> bool {
    /// Later columns may be tags, which can be called anything.
    const FIRST_FEW: usize = 5;
    let is_cut_open =
        |cell: &str| cell.matches(['[', '{']).count() != cell.matches([']', '}']).count();
    let is_tag = |(key, _)| headers::is_known(key) || !is_as_wide();
    ["# ", ":\""].iter().any(|mark| cells[0].contains(mark))
        || cells[0].split_once(": ").is_some_and(is_tag)
        || cells
            .iter()
            .take(FIRST_FEW)
            .any(|cell| is_cut_open(cell) || text::words(cell).count() > 6)
}

impl Columns {
    /// The layout of the first row near the top of `text` that has all of the `required` headings.
    pub fn find(text: &str, required: &[&str]) -> Option<Self> {
        let is_ours = super::write::has_our_header(text);
        let depth = if is_ours { 1 } else { MAX_HEADER_LINE };
        for line in text.lines().filter(|line| !text::trim(line).is_empty()).take(depth) {
            if line.len() >= required[0].len() && line.to_ascii_lowercase().contains(required[0]) {
                for delimiter in [b',', b';', b'\t', b'|'] {
                    if let Some(columns) = Self::headed_by(line, delimiter, is_ours)
                        && columns.is_table_with(required, text::after(text, line))
                    {
                        return Some(columns);
                    }
                }
            }
            // The lines after one that leaves a quoted cell open are inside that cell.
            if line.contains(",\"") && line.matches('"').count() % 2 == 1 {
                break;
            }
        }
        None
    }

    fn headed_by(line: &str, delimiter: u8, is_ours: bool) -> Option<Self> {
        let row = Rows::new(line, delimiter).next()?;
        let headings: Vec<String> =
            row.cells.into_iter().map(|cell| cell.text.into_owned()).collect();
        let names = headings.iter().map(|heading| column_name(heading)).collect();
        Some(Self { delimiter, headings, names, is_ours })
    }

    /// Whether these are the headings of a real table, which has the `required` ones and the rows `below`.
    fn is_table_with(&self, required: &[&str], below: &str) -> bool {
        let is_as_wide = || {
            let row = Rows::new(below, self.delimiter).next();
            row.is_some_and(|row| row.cells.len() == self.headings.len())
        };
        required.iter().all(|name| self.column(name).is_some())
            && !is_other_text(&self.headings, is_as_wide)
    }

    /// The error for a file that was said to be a table and has no header row.
    pub fn missing(raw: &RecordText<'_>, required: &[&str]) -> Diagnostic {
        BAD_CSV
            .says(format!(
                "there is no header row with {}",
                all_of(required.iter().map(|name| quote(name)))
            ))
            .at(text::trim(raw.text))
            .with_help("a table has a column `move`, or for Dame the three columns `piece`, `row` and `column`")
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known == name)
    }

    pub fn is_header(&self, row: &Row<'_>) -> bool {
        self.headings.iter().enumerate().all(|(column, heading)| {
            heading.eq_ignore_ascii_case(row.cells.get(column).map_or("", |cell| &cell.text))
        })
    }

    /// The titles above the header row, and the text below it. Only a file's first piece has either.
    pub fn split_top<'a>(&self, text: &'a str, is_first: bool) -> (Vec<&'a str>, &'a str) {
        let mut titles = Vec::new();
        let mut rest = text;
        while is_first && !rest.is_empty() {
            let line;
            (line, rest) = text::split_line(rest);
            match self.rows(line).next() {
                Some(row) if self.is_header(&row) => break,
                Some(row) if text::strip_prefix_ignoring_case(row.source, "sep=").is_none() => {
                    titles.push(row.source)
                }
                _ => {}
            }
        }
        (titles, rest)
    }

    /// The rows of `text` that have something in them.
    pub fn rows<'a>(&self, text: &'a str) -> impl Iterator<Item = Row<'a>> + use<'a> {
        Rows::new(text, self.delimiter).filter(|row| !row.is_blank())
    }

    /// Whether `row` sums up the rows above it, of which `previous` is the last, and is no part of a record.
    #[inline]
    pub(super) fn is_footer(&self, row: &Row<'_>, previous: &Row<'_>) -> bool {
        let is_numbered = row
            .get(Some(0))
            .is_some_and(|cell| cell.text.bytes().all(|byte| byte.is_ascii_digit()));
        !is_numbered && self.sums_up(row, previous)
    }

    fn sums_up(&self, row: &Row<'_>, previous: &Row<'_>) -> bool {
        let is_number = |row: &Row<'_>, column| row.text(column).and_then(text::integer).is_some();
        let Some(first) = row.cells.iter().position(|cell| !cell.text.is_empty()) else {
            return false;
        };
        // Only a word among numbers can be such a row's label.
        if is_number(row, Some(first)) || !is_number(previous, Some(first)) {
            return false;
        }
        let label = row.cells[first].text.split([' ', ':']).next();
        let mut data = ["move", "piece"].iter().chain(&headers::KNOWN_KEYS);
        label.is_some_and(|label| text::is_among(label, &text::SUMS))
            || data.all(|name| row.get(self.column(name)).is_none())
    }

    /// The length of the first record in `rest`. `begins_anew` is asked of each row and the one before it.
    pub fn cut(
        &self,
        rest: &str,
        is_first: bool,
        at_end: bool,
        begins_anew: impl Fn(&Row<'_>, &Row<'_>) -> bool,
    ) -> Option<usize> {
        let (_, body) = self.split_top(rest, is_first);
        let id_column = self.column("record");
        let mut id: Option<String> = None;
        let mut rows = Rows::new(body, self.delimiter);
        let (mut row, mut previous) = (Row::default(), Row::default());
        while rows.read(&mut row) {
            if row.is_blank() {
                continue;
            }
            if !at_end && !text::after(rest, row.source).contains('\n') {
                return None;
            }
            let is_header = self.is_header(&row);
            if !previous.cells.is_empty() {
                if !is_header && self.is_footer(&row, &previous) {
                    continue;
                }
                let is_new = match (&id, row.text(id_column)) {
                    (Some(id), Some(own)) => id != own,
                    (None, None) => begins_anew(&previous, &row),
                    _ => false,
                };
                if is_new || is_header {
                    let start = rest.len() - text::from(rest, row.source).len();
                    return Some(rest[..start].rfind('\n').map_or(start, |end| end + 1));
                }
            }
            if !is_header {
                id = id.or_else(|| row.text(id_column).map(str::to_owned));
                std::mem::swap(&mut previous, &mut row);
                if let (Some(0), Some(id)) = (id_column, &id) {
                    rows.skip_rows_with(id);
                }
            }
        }
        None
    }

    /// The first line inside a quoted cell of `row` that was meant as a row with a move.
    pub(super) fn swallowed_row<'a>(&self, row: &Row<'a>) -> Option<&'a str> {
        let column = self.column("move").or(self.column("piece"))?;
        let is_row = |line: &&str| self.is_row_with_move(line, column);
        row.cells
            .iter()
            .filter(|cell| cell.text.lines().skip(1).any(|line| is_row(&line)))
            .find_map(|cell| cell.source.lines().skip(1).find(is_row))
    }

    /// Whether `line` is about as wide as the table, and has something like a move in `column`.
    fn is_row_with_move(&self, line: &str, column: usize) -> bool {
        let mut cells = line.split(char::from(self.delimiter));
        // Our rows begin with a number, and a comment's list of moves does not.
        if self.is_ours && cells.clone().next().and_then(text::integer).is_none() {
            return false;
        }
        let is_like_a_move =
            |cell: &str| cell.contains(|c: char| c.is_ascii_digit()) && cell.len() < 40;
        cells.clone().count() + 1 >= self.names.len()
            && cells.nth(column).is_some_and(is_like_a_move)
    }

    /// Where the record's first row begins in `raw`.
    pub fn beginning(&self, raw: &RecordText<'_>) -> usize {
        let (_, body) = self.split_top(raw.text, raw.is_first);
        self.rows(body).next().and_then(|row| text::offset_in(raw.text, row.source)).unwrap_or(0)
    }
}
