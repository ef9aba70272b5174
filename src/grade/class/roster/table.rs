//! Reads a class list from a spreadsheet's CSV.

use super::Roster;
use super::student::{Student, words};

const FULL_NAMES: &[&str] =
    &["fullname", "studentname", "pupilname", "displayname", "name", "student", "pupil"];
const FIRST_NAMES: &[&str] = &["firstname", "forename", "givenname", "first", "name"];
const LAST_NAMES: &[&str] = &["lastname", "surname", "familyname", "last"];
/// The headings under which Canvas and Moodle list the numbers that they put in files' names.
const IDS: &[&str] = &["id", "identifier"];
/// Rows of Canvas's gradebook that are not students.
const NOT_STUDENTS: &[&str] = &["Points Possible", "Student, Test"];
pub const MAX_BYTES: u64 = 4 << 20;

/// What is wrong with a roster. A fault of one row has its line.
#[derive(Debug, thiserror::Error)]
pub enum RosterFault {
    #[error("a roster may have at most {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("this is not text; save the spreadsheet as CSV")]
    NotText,
    #[error("no row of headings has `name`, or else `first name` and `last name`")]
    NoHeadings,
    #[error("there are no names under the headings")]
    NoNames,
    #[error("a quote is opened in the name and not closed on its line")]
    OpenQuote(u64),
    #[error(
        "the row has more cells than there are headings; put quotes round a cell that has a comma in it"
    )]
    TooManyCells(u64),
}

impl RosterFault {
    pub fn line(&self) -> u64 {
        match self {
            Self::OpenQuote(line) | Self::TooManyCells(line) => *line,
            Self::TooLarge | Self::NotText | Self::NoHeadings | Self::NoNames => 1,
        }
    }
}

/// The headings are in the first row that names students, under the first delimiter that gives one.
pub fn parse(text: &str) -> Result<Roster, RosterFault> {
    if text.contains('\0') {
        return Err(RosterFault::NotText);
    }
    for delimiter in [b',', b';', b'\t'] {
        let mut rows = rows(text, delimiter);
        if let Some(columns) = rows.find_map(|row| Columns::headed_by(row.cells)) {
            return columns.read(rows);
        }
    }
    Err(RosterFault::NoHeadings)
}

struct Row {
    line: u64,
    cells: Vec<String>,
}

impl Row {
    /// A short row has empty cells at its end.
    fn cells_in(&self, columns: &[usize]) -> Vec<String> {
        columns.iter().map(|&column| self.cells.get(column).cloned().unwrap_or_default()).collect()
    }
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    reader.from_reader(text.as_bytes()).into_records().flatten().map(|row| Row {
        line: row.position().map_or(0, csv::Position::line),
        cells: row.iter().map(str::to_owned).collect(),
    })
}

/// What each column of a roster holds.
struct Columns {
    headings: Vec<String>,
    /// The one or two that hold a student's name.
    name: Vec<usize>,
    id: Option<usize>,
    /// Those that go into the gradebook.
    others: Vec<usize>,
}

impl Columns {
    /// `None` if the headings have no place for a name.
    fn headed_by(headings: Vec<String>) -> Option<Self> {
        let [full, first, last, id] =
            [FULL_NAMES, FIRST_NAMES, LAST_NAMES, IDS].map(|wanted| column(&headings, wanted));
        let name = match (first, last) {
            // Beside `surname`, a plain `name` is the first name.
            (Some(first), Some(last)) if full.is_none_or(|full| full == first) => vec![first, last],
            _ => vec![full?],
        };
        let others = (0..headings.len()).filter(|&at| name != [at] && !headings[at].is_empty());
        Some(Self { others: others.collect(), headings, name, id })
    }

    fn read(&self, rows: impl Iterator<Item = Row>) -> Result<Roster, RosterFault> {
        let mut students = Vec::new();
        for row in rows {
            let name = self.name_in(&row)?;
            if name.contains(char::is_alphanumeric) && !NOT_STUDENTS.contains(&name.as_str()) {
                // Moodle's cell is `Participant 4100`.
                let id = self.id.and_then(|column| words(row.cells.get(column)?).pop());
                students.push(Student::new(name, id, row.cells_in(&self.others)));
            }
        }
        if students.is_empty() {
            return Err(RosterFault::NoNames);
        }
        let columns = self.others.iter().map(|&column| self.headings[column].clone()).collect();
        Ok(Roster { columns, students })
    }

    fn name_in(&self, row: &Row) -> Result<String, RosterFault> {
        let name = row.cells_in(&self.name).join(" ").trim().to_owned();
        if name.contains('\n') {
            return Err(RosterFault::OpenQuote(row.line));
        }
        let filled = row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        if filled <= self.headings.len() {
            Ok(name)
        } else if self.headings.len() == 1 {
            // In a plain list of names, a comma is part of the name.
            Ok(row.cells[..filled].join(", "))
        } else {
            Err(RosterFault::TooManyCells(row.line))
        }
    }
}

/// The column with the first of the `wanted` headings that is there.
fn column(headings: &[String], wanted: &[&str]) -> Option<usize> {
    let headings: Vec<String> = headings.iter().map(|heading| words(heading).concat()).collect();
    wanted.iter().find_map(|wanted| headings.iter().position(|heading| heading == wanted))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_headings_may_stand_under_a_title() {
        let roster = parse("Set 9B\nName;Surname;Set\nAda;King;9B\n").unwrap();
        assert!(roster.has("king, ada"));
        assert_eq!(roster.columns, ["Name", "Surname", "Set"]);
    }

    #[test]
    fn a_comma_is_part_of_a_name_only_in_a_plain_list() {
        assert!(parse("name\nKing, Ada\n").unwrap().has("Ada King"));
        assert!(matches!(parse("name,set\nKing, Ada,9B\n"), Err(RosterFault::TooManyCells(2))));
    }
}
