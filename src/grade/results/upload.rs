//! `upload.csv`: Moodle's grading worksheet or Canvas's gradebook, with the marks filled in.
//!
//! Both are known by their shape, so they may be in any language. No other cell is changed.

use serde::{Deserialize, Serialize};

use super::SubmissionReport;
use crate::grade::class::{Class, RosterText, words};
use crate::grade::spreadsheet::{self, BYTE_ORDER_MARK, Row};
use crate::text::pattern;
use crate::text::phrase::{one_of, quote};

/// Why the marks have no column to go into.
#[derive(Debug, thiserror::Error)]
pub enum ColumnFault {
    #[error(
        "this is neither Moodle's grading worksheet with a maximum grade, nor Canvas's gradebook with an assignment"
    )]
    NoForm,
    #[error("it has several columns for marks, so `upload.csv` needs `--column` with {}", one_of(.0))]
    Several(Vec<String>),
    #[error("`--column` names {}, but marks can go only under {}", quote(.0), one_of(.1))]
    Unknown(String, Vec<String>),
}

/// A platform's file, and where in it the marks go.
#[derive(Clone, Serialize, Deserialize)]
pub struct Form {
    text: String,
    has_byte_order_mark: bool,
    delimiter: char,
    column: MarkColumn,
    /// The students of the gradebook who have a row.
    rows: Vec<StudentRow>,
}

#[derive(Clone, Serialize, Deserialize)]
struct MarkColumn {
    place: usize,
    heading: String,
    /// As the file writes it, which shows how it writes a fraction.
    maximum: String,
}

#[derive(Clone, Serialize, Deserialize)]
struct StudentRow {
    name: String,
    line: u64,
    /// Moodle's number for the student in this assignment.
    participant: Option<String>,
}

impl Form {
    /// The form that the `roster` of `class` is, with the marks under the heading that is `wanted`.
    pub fn of(
        roster: &RosterText,
        class: &Class,
        wanted: Option<&str>,
    ) -> Result<Self, ColumnFault> {
        let rows = spreadsheet::rows(&roster.text, roster.delimiter);
        let in_moodle = moodle_column(&rows);
        let is_moodle = in_moodle.is_some();
        let columns = in_moodle.map_or_else(|| canvas_columns(&rows), |column| vec![column]);
        let mut students = Vec::new();
        for handin in &class.handins {
            let Some(row) = rows.iter().find(|row| Some(row.line) == handin.roster_line) else {
                continue;
            };
            let participant = if is_moodle { participant(row).map(str::to_owned) } else { None };
            students.push(StudentRow { name: handin.name.clone(), line: row.line, participant });
        }
        Ok(Self {
            text: roster.text.clone(),
            has_byte_order_mark: !roster.is_plain,
            delimiter: roster.delimiter.into(),
            column: choose(columns, wanted)?,
            rows: students,
        })
    }

    /// The whole file. A student who has no mark keeps the cell as it was.
    pub fn filled_in(&self, class: &[SubmissionReport]) -> String {
        let mut text = if self.has_byte_order_mark { BYTE_ORDER_MARK } else { "" }.to_owned();
        for (line, mut cells) in spreadsheet::records(&self.text, self.delimiter as u8) {
            if let Some(mark) = self.mark_on(line, class) {
                cells.resize(cells.len().max(self.column.place + 1), String::new());
                cells[self.column.place] = mark;
            }
            text += &(spreadsheet::line(&cells, self.delimiter as u8) + "\n");
        }
        text
    }

    /// Moodle's number for the student called `name`, if this is its worksheet.
    pub fn participant(&self, name: &str) -> Option<&str> {
        self.rows.iter().find(|row| row.name == name)?.participant.as_deref()
    }

    pub fn heading(&self) -> &str {
        &self.column.heading
    }

    /// The mark of the student on `line`, scaled to the platform's maximum.
    fn mark_on(&self, line: u64, class: &[SubmissionReport]) -> Option<String> {
        let row = self.rows.iter().find(|row| row.line == line)?;
        let student = class.iter().find(|student| student.name == row.name)?;
        let (score, most) = (student.score?.value(), student.max_score.value());
        let share = if most > 0.0 { score / most } else { 0.0 };
        let mark = format!("{:.2}", share * spreadsheet::number(&self.column.maximum)?);
        Some(if self.column.maximum.contains(',') { mark.replace('.', ",") } else { mark })
    }
}

fn choose(mut columns: Vec<MarkColumn>, wanted: Option<&str>) -> Result<MarkColumn, ColumnFault> {
    if columns.is_empty() {
        return Err(ColumnFault::NoForm);
    }
    let all = headings(&columns);
    if let Some(wanted) = wanted {
        columns.retain(|column| column.is_called(wanted));
        if columns.is_empty() {
            return Err(ColumnFault::Unknown(wanted.to_owned(), all));
        }
    }
    match columns.len() {
        1 => Ok(columns.remove(0)),
        _ => Err(ColumnFault::Several(headings(&columns))),
    }
}

fn headings(columns: &[MarkColumn]) -> Vec<String> {
    columns.iter().map(|column| format!("`{}`", column.heading)).collect()
}

impl MarkColumn {
    /// Canvas's number for the assignment may be left out.
    fn is_called(&self, name: &str) -> bool {
        let title = pattern!(r"\(\d+\)$").replace(&self.heading, "");
        [words(&self.heading), words(&title)].contains(&words(name))
    }
}

/// The number in Moodle's first cell, such as `Participant 4100`.
fn participant(row: &Row) -> Option<&str> {
    Some(pattern!(r"^\D+(\d+)$").captures(row.cell(0))?.get(1)?.as_str())
}

/// The grade stands before its maximum, which is the same in every row.
fn moodle_column(rows: &[Row]) -> Option<MarkColumn> {
    let (headings, students) = rows.split_first()?;
    let first = students.first()?;
    if !students.iter().all(|row| participant(row).is_some()) {
        return None;
    }
    let after = (2..headings.cells.len()).find(|&place| {
        let is_everyones = students.iter().all(|row| row.cell(place) == first.cell(place));
        let follows_marks = students.iter().all(|row| is_blank_or_a_number(row.cell(place - 1)));
        // A grade that everybody has is followed by the real maximum.
        let is_last = spreadsheet::number(first.cell(place + 1)).is_none();
        is_everyones && follows_marks && is_last && is_a_maximum(first.cell(place))
    })?;
    let (heading, maximum) = (headings.cell(after - 1).to_owned(), first.cell(after).to_owned());
    Some(MarkColumn { place: after - 1, heading, maximum })
}

/// An assignment's heading ends in its number, and its maximum is in a row that is no student's.
fn canvas_columns(rows: &[Row]) -> Vec<MarkColumn> {
    let Some((headings, below)) = rows.split_first() else {
        return Vec::new();
    };
    let Some(id) = headings.cells.iter().position(|heading| heading == "ID") else {
        return Vec::new();
    };
    let mut columns = Vec::new();
    for (place, heading) in headings.cells.iter().enumerate() {
        let mut about = below.iter().take_while(|row| row.cell(id).is_empty());
        if pattern!(r"\(\d+\)$").is_match(heading)
            && let Some(row) = about.find(|row| is_a_maximum(row.cell(place)))
        {
            columns.push(MarkColumn {
                place,
                heading: heading.clone(),
                maximum: row.cell(place).to_owned(),
            });
        }
    }
    columns
}

fn is_a_maximum(cell: &str) -> bool {
    spreadsheet::number(cell).is_some_and(|number| number > 0.0)
}

fn is_blank_or_a_number(cell: &str) -> bool {
    cell.is_empty() || cell == "-" || spreadsheet::number(cell).is_some()
}
