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
    #[error("this is neither Moodle's grading worksheet nor Canvas's gradebook")]
    NoForm,
    #[error("no column for marks has a maximum that is a number, so there is no `upload.csv`")]
    NoMaximum,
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
    /// That of the headings. No platform takes a title above them.
    first_line: u64,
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
        let Outline { headings, columns, participants } =
            moodle(&rows).or_else(|| canvas(&rows)).ok_or(ColumnFault::NoForm)?;
        let mut students = Vec::new();
        for handin in &class.handins {
            let Some(row) = rows.iter().find(|row| Some(row.line) == handin.roster_line) else {
                continue;
            };
            let participant = participants.and_then(|column| participant(row.cell(column)));
            students.push(StudentRow { name: handin.name.clone(), line: row.line, participant });
        }
        Ok(Self {
            text: roster.text.clone(),
            has_byte_order_mark: !roster.is_plain,
            delimiter: roster.delimiter.into(),
            first_line: headings.line,
            column: choose(columns, wanted)?,
            rows: students,
        })
    }

    /// The whole file. A student who has no mark keeps the cell as it was.
    pub fn filled_in(&self, class: &[SubmissionReport]) -> String {
        let mut text = if self.has_byte_order_mark { BYTE_ORDER_MARK } else { "" }.to_owned();
        let records = spreadsheet::records(&self.text, self.delimiter as u8);
        for (line, mut cells) in records.filter(|(line, _)| *line >= self.first_line) {
            let old = cells.get(self.column.place).map_or("", |cell| cell.trim());
            if let Some(mark) = self.mark_on(line, class, old) {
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

    /// The mark of the student on `line`, scaled to the platform's maximum, to replace the `old` cell.
    fn mark_on(&self, line: u64, class: &[SubmissionReport], old: &str) -> Option<String> {
        let row = self.rows.iter().find(|row| row.line == line)?;
        let student = class.iter().find(|student| student.name == row.name)?;
        // Somebody may have excused this student, or marked work that we were not given.
        if student.path.is_empty() && !student.has_a_teachers_mark() && !["", "-"].contains(&old) {
            return None;
        }
        let (score, most) = (student.score?.value(), student.max_score.value());
        let share = if most > 0.0 { score / most } else { 0.0 };
        let mark = format!("{:.2}", share * spreadsheet::number(&self.column.maximum)?);
        Some(if self.column.maximum.contains(',') { mark.replace('.', ",") } else { mark })
    }
}

fn choose(mut columns: Vec<MarkColumn>, wanted: Option<&str>) -> Result<MarkColumn, ColumnFault> {
    if columns.is_empty() {
        return Err(ColumnFault::NoMaximum);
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
    fn new(place: usize, headings: &Row, maximum: &str) -> Option<Self> {
        let (heading, maximum) = (headings.cell(place).to_owned(), maximum.to_owned());
        if is_a_maximum(&maximum) { Some(Self { place, heading, maximum }) } else { None }
    }

    /// Canvas's number for the assignment may be left out.
    fn is_called(&self, name: &str) -> bool {
        let title = pattern!(r"\(\d+\)$").replace(&self.heading, "");
        [words(&self.heading), words(&title)].contains(&words(name))
    }
}

/// What the shape of a platform's file says of it.
struct Outline<'a> {
    headings: &'a Row,
    /// Those into which marks can go.
    columns: Vec<MarkColumn>,
    /// The column of Moodle's numbers for the students.
    participants: Option<usize>,
}

/// The number in a cell such as `Participant 4100` or `Teilnehmer/in4100`.
fn participant(cell: &str) -> Option<String> {
    Some(pattern!(r"^\pL[\pL\pM/ ]{2,}(\d+)$").captures(cell)?[1].to_owned())
}

/// Moodle numbers its participants, and has the grade before its maximum, which is the same in every row.
fn moodle(rows: &[Row]) -> Option<Outline<'_>> {
    let identifier = rows.iter().find_map(|row| place_of("identifier", row)).unwrap_or(0);
    let top = rows.iter().position(|row| participant(row.cell(identifier)).is_some())?;
    let students =
        Vec::from_iter(rows.iter().filter(|row| participant(row.cell(identifier)).is_some()));
    let (headings, first) =
        (rows[..top].iter().rev().max_by_key(|row| row.cells.len())?, students[0]);
    let is_the_maximum = |&place: &usize| {
        let is_everyones = students.iter().all(|row| row.cell(place) == first.cell(place));
        let follows_marks = students.iter().all(|row| is_blank_or_a_number(row.cell(place - 1)));
        // A grade that everybody has is followed by the real maximum.
        let is_last = spreadsheet::number(first.cell(place + 1)).is_none();
        is_everyones && follows_marks && is_last && is_a_maximum(first.cell(place))
    };
    let places = match (place_of("grade", headings), place_of("maximum grade", headings)) {
        (Some(grade), maximum) if place_of("identifier", headings).is_some() => {
            maximum.map(|it| (grade, it))
        }
        _ => Some((2..headings.cells.len()).find(is_the_maximum).map(|it| (it - 1, it))?),
    };
    let column =
        places.and_then(|(grade, maximum)| MarkColumn::new(grade, headings, first.cell(maximum)));
    Some(Outline { headings, columns: Vec::from_iter(column), participants: Some(identifier) })
}

/// In Canvas, an assignment's heading ends in its number, and its maximum is in a row that is no student's.
fn canvas(rows: &[Row]) -> Option<Outline<'_>> {
    let (top, id) =
        rows.iter().enumerate().find_map(|(at, row)| Some((at, place_of("id", row)?)))?;
    let (headings, mut columns) = (&rows[top], Vec::new());
    let about = Vec::from_iter(rows[top + 1..].iter().take_while(|row| row.cell(id).is_empty()));
    if about.is_empty() {
        return None;
    }
    for (place, heading) in headings.cells.iter().enumerate() {
        if pattern!(r"\(\d+\)$").is_match(heading) {
            columns.extend(
                about.iter().find_map(|row| MarkColumn::new(place, headings, row.cell(place))),
            );
        }
    }
    Some(Outline { headings, columns, participants: None })
}

fn place_of(heading: &str, row: &Row) -> Option<usize> {
    row.cells.iter().position(|cell| cell.eq_ignore_ascii_case(heading))
}

fn is_a_maximum(cell: &str) -> bool {
    spreadsheet::number(cell).is_some_and(|number| number > 0.0)
}

fn is_blank_or_a_number(cell: &str) -> bool {
    cell.is_empty() || cell == "-" || spreadsheet::number(cell).is_some()
}
