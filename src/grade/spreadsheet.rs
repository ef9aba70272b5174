//! The rows of a CSV file of the teacher's, as any spreadsheet saves it.

use std::path::Path;

use encoding_rs::Encoding;

use super::{GradeError, decode_exactly};

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
const MAX_BYTES: u64 = 4 << 20;

/// Without it, Excel reads a CSV file in the system's old encoding.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Why a file is no table at all.
#[derive(Debug, thiserror::Error)]
pub enum NotATable {
    #[error("a table may have at most {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("this is not text; save the spreadsheet as CSV")]
    NotText,
}

/// A row that has something in it. Its cells are trimmed.
#[derive(Clone)]
pub struct Row {
    pub line: u64,
    /// Without the empty ones at the end.
    pub cells: Vec<String>,
    /// How many cells it has, with those.
    pub width: usize,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The cells in `columns`, with spaces between them.
    pub fn text_in(&self, columns: &[usize]) -> String {
        let cells = columns.iter().map(|&column| self.cell(column));
        Vec::from_iter(cells.filter(|cell| !cell.is_empty())).join(" ")
    }
}

/// The text of the table at `path`.
pub fn read(path: &Path, encoding: Option<&'static Encoding>) -> Result<String, GradeError> {
    let refusal = |cause| GradeError::NotATable { path: path.to_owned(), cause };
    if path.metadata().map_err(GradeError::unreadable(path))?.len() > MAX_BYTES {
        return Err(refusal(NotATable::TooLarge));
    }
    let bytes = std::fs::read(path).map_err(GradeError::unreadable(path))?;
    let text = decode_exactly(path, &bytes, encoding)?;
    if text.contains('\0') { Err(refusal(NotATable::NotText)) } else { Ok(text) }
}

/// Each delimiter, with the rows that it makes of `text`. Only the headings can tell which is right.
pub fn readings(text: &str) -> [(u8, Vec<Row>); 3] {
    DELIMITERS.map(|delimiter| (delimiter, rows(text, delimiter)))
}

/// The rows that have anything in them.
pub fn rows(text: &str, delimiter: u8) -> Vec<Row> {
    let mut rows = Vec::new();
    for (line, record) in records(text, delimiter) {
        let mut cells = Vec::from_iter(record.iter().map(|cell| cell.trim().to_owned()));
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        if !cells.is_empty() {
            rows.push(Row { line, cells, width: record.len() });
        }
    }
    rows
}

/// Each row's line, and its cells just as they are.
pub fn records(text: &str, delimiter: u8) -> impl Iterator<Item = (u64, Vec<String>)> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true);
    reader.from_reader(text.as_bytes()).into_records().flatten().map(|record| {
        let line = record.position().map_or(0, csv::Position::line);
        (line, record.iter().map(str::to_owned).collect())
    })
}

/// One row as a line of text, without its line end.
pub fn line(cells: &[impl AsRef<str>], delimiter: u8) -> String {
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
    writer.write_record(cells.iter().map(AsRef::as_ref)).expect("memory takes every write");
    let bytes = writer.into_inner().unwrap_or_default();
    String::from_utf8_lossy(&bytes).trim_end_matches('\n').to_owned()
}

/// A number from 0 up, with a decimal point or a decimal comma.
pub fn number(cell: &str) -> Option<f64> {
    if !cell.chars().all(|c| c.is_ascii_digit() || c == '.' || c == ',') {
        return None;
    }
    cell.replace(',', ".").parse().ok()
}
