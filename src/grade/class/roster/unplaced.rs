//! What we say of a hand-in that is not placed, and of the students whose work it may be.

use super::identity::Doubt;
use super::name::Name;
use super::student::Student;
use super::{Roster, headings};
use crate::grade::class::{Handin, file_name};
use crate::grade::spreadsheet;
use crate::text::phrase::count;

/// Why a student who has no hand-in gets no mark instead of 0.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "nothing was found under this name, and the class has {}{}",
    count(*number, "unplaced hand-in"),
    near.as_ref().map_or(String::new(), |file| format!("; `{file}` may be theirs"))
)]
pub struct Strays {
    number: usize,
    /// The only one whose name is like the student's.
    near: Option<String>,
}

impl Strays {
    /// So many hand-ins, of which nothing more is known.
    pub fn new(number: usize) -> Self {
        Self { number, near: None }
    }

    pub(super) fn for_student(student: &Student, unplaced: &[&Handin]) -> Self {
        let near = only(unplaced.iter().filter(|it| student.name.resembles(&Name::new(&it.name))));
        Self { number: unplaced.len(), near: near.map(|handin| file_name(&handin.path)) }
    }
}

/// Why `handin` is not placed, and the line to write. The `absent` are the students who have none.
pub fn message(
    roster: &Roster,
    handin: &Handin,
    doubt: Doubt,
    absent: &[&Student],
    may_be_garbled: bool,
) -> String {
    let (name, file) = (Name::new(&handin.name), file_name(&handin.path));
    let near = only(absent.iter().copied().filter(|student| student.name.resembles(&name)));
    let (path, line) = (roster.path.display(), line_to_write(roster, near, &file));
    let mut steps = Vec::new();
    if headings::first(&roster.table.headings, headings::HAND_IN).is_none() {
        steps.push("add the heading `hand-in` after the others".to_owned());
    }
    steps.push(match near {
        Some(Student { full_name, row, .. }) => {
            format!("if it is {full_name}'s, make line {} `{line}`", row.line)
        }
        None => format!("make its student's line `{line}`"),
    });
    let mut text = format!(
        "{doubt} `{}`, so it is unplaced. In {path}, {}",
        handin.name,
        steps.join(", and ")
    );
    if may_be_garbled && !handin.name.is_ascii() {
        text += ". If the name is garbled, give the archive's code page, as in `--encoding cp850`";
    }
    text
}

/// The row of `student` with `file` under `hand-in`. Without a student, dots stand for the other cells.
fn line_to_write(roster: &Roster, student: Option<&Student>, file: &str) -> String {
    let table = &roster.table;
    let mut cells =
        Vec::from_iter(table.columns().map(|at| student.map_or("…", |it| it.row.cell(at))));
    match headings::first(&table.headings, headings::HAND_IN) {
        Some(column) => cells[column] = file,
        None => cells.push(file),
    }
    spreadsheet::line(&cells, table.delimiter)
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next();
    if items.next().is_none() { first } else { None }
}
