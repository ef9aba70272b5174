//! Reads a class list from a spreadsheet's CSV, and finds its row of headings.

use super::headings;
use crate::grade::spreadsheet::{self, Row};
use crate::text::pattern;

/// What is wrong with a roster. A fault of one row has its line.
#[derive(Debug, thiserror::Error)]
pub enum RosterFault {
    #[error(
        "no row of headings was found; above the students' names, write `name`, or else `first name` and `last name`"
    )]
    NoHeadings,
    #[error("there are no names under the headings")]
    NoNames,
    #[error("a quote is opened in the name and not closed on its line")]
    OpenQuote(u64),
    #[error(
        "the row has more cells than there are headings; put quotes round a cell that has a comma in it"
    )]
    TooManyCells(u64),
    #[error("`hand-in` names `{1}`, but no student's file or folder is called that")]
    NoSuchHandin(u64, String),
    #[error("`hand-in` names `{1}`, but several hand-ins are called that; write more of its path")]
    SeveralHandins(u64, String),
}

impl RosterFault {
    pub fn line(&self) -> u64 {
        match self {
            Self::OpenQuote(line)
            | Self::TooManyCells(line)
            | Self::NoSuchHandin(line, _)
            | Self::SeveralHandins(line, _) => *line,
            Self::NoHeadings | Self::NoNames => 1,
        }
    }
}

pub struct Table {
    pub text: String,
    pub delimiter: u8,
    pub headings: Row,
    pub rows: Vec<Row>,
    /// The numbers of the students that Canvas makes for a teacher to try a course with.
    pub test_students: Vec<String>,
}

impl Table {
    pub fn parse(text: &str) -> Result<Self, RosterFault> {
        let readings = spreadsheet::readings(text);
        for (delimiter, rows) in &readings {
            if let Some(at) = known_headings(rows) {
                return Self::new(text, *delimiter, &rows[at], &rows[at + 1..]);
            }
        }
        // In any other language, the headings are the first row that is as wide as the table.
        let widest = readings.iter().max_by_key(|(_, rows)| usual_width(rows));
        let (delimiter, rows) = widest.ok_or(RosterFault::NoHeadings)?;
        let width = usual_width(rows);
        let at =
            rows.iter().position(|row| row.cells.len() >= width).ok_or(RosterFault::NoHeadings)?;
        Self::new(text, *delimiter, &rows[at], &rows[at + 1..])
    }

    fn new(text: &str, delimiter: u8, headings: &Row, rows: &[Row]) -> Result<Self, RosterFault> {
        let mut table = Self {
            text: text.to_owned(),
            delimiter,
            headings: headings.clone(),
            rows: Vec::new(),
            test_students: Vec::new(),
        };
        // The names before it take one column or two.
        let id = headings.cells.iter().take(3).position(|heading| heading == "ID").unwrap_or(1);
        let is_canvas =
            headings.cell(id) == "ID" && headings.cells.iter().any(|it| it.contains("SIS"));
        for row in rows {
            if is_a_test_student(row, is_canvas) {
                table.test_students.push(row.cell(id).to_owned());
            } else if row.cell(0) == "Points Possible" || (is_canvas && row.cell(id).is_empty()) {
                // Canvas's rows about the assignments have no student's number.
            } else if row.cells.len() <= headings.width {
                table.rows.push(row.clone());
            } else if headings.width == 1 {
                // In a plain list of names, a comma is part of the name.
                table.rows.push(Row { cells: vec![row.cells.join(", ")], ..*row });
            } else {
                return Err(RosterFault::TooManyCells(row.line));
            }
        }
        Ok(table)
    }

    pub fn columns(&self) -> std::ops::Range<usize> {
        0..self.headings.width
    }
}

/// The place of the first row that has a heading for names.
fn known_headings(rows: &[Row]) -> Option<usize> {
    let at = rows.iter().position(|row| headings::names(row).is_some())?;
    // A `Student` that is repeated in the next row is a role, and no heading.
    let known = headings::names(&rows[at]);
    let is_repeated = rows.get(at + 1).is_some_and(|next| headings::names(next) == known);
    if is_repeated { None } else { Some(at) }
}

/// The median number of cells in a row.
fn usual_width(rows: &[Row]) -> usize {
    let mut widths = Vec::from_iter(rows.iter().map(|row| row.cells.len()));
    widths.sort_unstable();
    widths.get(widths.len() / 2).copied().unwrap_or(0)
}

/// Canvas translates its test student's name, but always gives it 40 hexadecimal digits as a login.
fn is_a_test_student(row: &Row, is_canvas: bool) -> bool {
    let has_the_login = row.cells.iter().any(|it| pattern!(r"^[0-9a-f]{40}$").is_match(it));
    row.cell(0) == "Student, Test"
        || (is_canvas && (has_the_login || row.cell(0) == "Test Student"))
}
