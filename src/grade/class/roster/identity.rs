//! Says whose a hand-in is: by the platform's number, a whole user name, a whole name, or a group.

use std::collections::HashSet;

use super::name::Name;
use super::student::Student;
use super::{Roster, headings};
use crate::grade::class::Handin;

/// Why a hand-in is not placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Doubt {
    #[error("no student of the roster fits")]
    Nobody,
    #[error("more than one student of the roster fits")]
    Several,
    #[error("by the roster, the number and the name disagree in")]
    Disagreement,
    #[error("there is another hand-in from the student who fits")]
    Rival,
}

/// The columns of a roster by which the hand-ins of one class are known.
pub struct Identities<'a> {
    students: &'a [Student],
    number: Option<usize>,
    /// Some hand-in bears out that those numbers are the platform's, and not the school's own.
    has_platform_numbers: bool,
    logins: Vec<usize>,
    group: Option<usize>,
    /// The platform has put one word, such as `Participant`, in place of everybody's name.
    is_anonymous: bool,
}

impl<'a> Identities<'a> {
    pub fn find(roster: &'a Roster, handins: &[Handin]) -> Self {
        let headings = &roster.table.headings;
        let mut found = Self {
            students: &roster.students,
            number: None,
            has_platform_numbers: false,
            logins: headings::all(headings, headings::LOGINS),
            group: headings::first(headings, headings::GROUPS),
            is_anonymous: is_anonymous(roster, handins),
        };
        let all = Vec::from_iter(roster.table.columns());
        let personal = Vec::from_iter(all.iter().copied().filter(|&it| found.is_personal(it)));
        found.logins.extend(found.unheaded_login(&personal, handins));
        let number =
            best_column(&personal, handins, |it, handin| found.by_number(it, handin).is_some());
        found.has_platform_numbers = number.is_some();
        found.number =
            number.map(|(column, _)| column).or(headings::first(headings, headings::NUMBERS));
        found.group = found.group.or_else(|| found.unheaded_group(&all, handins));
        found
    }

    /// The rows of those whose work `handin` is, of which there are several only for a group.
    pub fn owners(&self, handin: &Handin) -> Result<Vec<usize>, Doubt> {
        if let Some(row) = self.number.and_then(|column| self.by_number(column, handin)) {
            return Ok(vec![row]);
        }
        let members = self.group.map(|column| self.members(column, handin)).unwrap_or_default();
        match self.named(handin)[..] {
            // The number beside a group's name is the group's own, or one member's.
            [] if !members.is_empty() => Ok(members),
            _ if self.number.is_some_and(|column| !self.numbered(column, handin).is_empty()) => {
                Err(Doubt::Disagreement)
            }
            [] => Err(Doubt::Nobody),
            [row] if handin.id.is_some() && self.has_a_platform_number(row) => {
                Err(Doubt::Disagreement)
            }
            [row] if members.is_empty() || members == [row] => Ok(vec![row]),
            _ => Err(Doubt::Several),
        }
    }

    /// What tells the student in `row` from a namesake.
    pub fn tag(&self, row: usize) -> Option<String> {
        let mut cells =
            self.number.iter().chain(&self.logins).map(|&it| self.students[row].row.cell(it));
        Some(cells.find(|cell| !cell.is_empty())?.rsplit(' ').next()?.to_owned())
    }

    fn has_a_platform_number(&self, row: usize) -> bool {
        let cell = self.number.map_or("", |column| self.students[row].row.cell(column));
        self.has_platform_numbers && cell.contains(|c: char| c.is_ascii_digit())
    }

    /// The one row that has the number of `handin` in `column`, if the name agrees with that.
    fn by_number(&self, column: usize, handin: &Handin) -> Option<usize> {
        let [row] = self.numbered(column, handin)[..] else {
            return None;
        };
        let student = &self.students[row];
        let as_participant = Name::new(&format!("{} {}", handin.name, handin.id.as_ref()?));
        let agrees = self.is_anonymous
            || student.has_the_letters_of(&Name::new(&handin.name))
            || self.has_login(student, handin)
            || Name::new(student.row.cell(column)).letters == as_participant.letters;
        agrees.then_some(row)
    }

    fn numbered(&self, column: usize, handin: &Handin) -> Vec<usize> {
        self.rows(|student| handin.id.as_ref().is_some_and(|id| student.has_number(column, id)))
    }

    fn named(&self, handin: &Handin) -> Vec<usize> {
        let name = Name::new(&handin.name);
        self.rows(|student| student.is_called(&name) || self.has_login(student, handin))
    }

    fn members(&self, column: usize, handin: &Handin) -> Vec<usize> {
        let name = Name::new(&handin.name);
        self.rows(|student| student.is_in_group(column, &name))
    }

    fn has_login(&self, student: &Student, handin: &Handin) -> bool {
        self.logins.iter().any(|&column| student.has_login(column, &handin.name))
    }

    fn rows(&self, fits: impl Fn(&Student) -> bool) -> Vec<usize> {
        (0..self.students.len()).filter(|&row| fits(&self.students[row])).collect()
    }

    /// Whether no two students have the same cell in `column`.
    fn is_personal(&self, column: usize) -> bool {
        let mut seen = HashSet::new();
        let mut cells = self.students.iter().map(|student| student.row.cell(column));
        cells.all(|cell| cell.is_empty() || seen.insert(cell))
    }

    /// A column of user names under a heading that we do not know. Most of the class must go by it.
    fn unheaded_login(&self, columns: &[usize], handins: &[Handin]) -> Option<usize> {
        let strangers =
            handins.iter().filter(|it| is_like_a_login(&it.name) && self.named(it).is_empty());
        let strangers = Vec::from_iter(strangers.cloned());
        let (column, count) = best_column(columns, &strangers, |column, handin| {
            let is_theirs = |it: &Student| {
                it.has_login(column, &handin.name) && is_like_a_login(it.row.cell(column))
            };
            self.students.iter().any(is_theirs)
        })?;
        is_most(count, handins).then_some(column)
    }

    /// A column of groups under a heading that we do not know. Tutors would look just the same, so a
    /// platform must have named most of the hand-ins by it, and none by a student.
    fn unheaded_group(&self, columns: &[usize], handins: &[Handin]) -> Option<usize> {
        if self.has_platform_numbers || handins.iter().any(|handin| !self.named(handin).is_empty())
        {
            return None;
        }
        let (column, count) = best_column(columns, handins, |column, handin| {
            handin.id.is_some() && !self.members(column, handin).is_empty()
        })?;
        is_most(count, handins).then_some(column)
    }
}

/// The first of the `columns` that fit the most `handins`, and how many that is, unless it is none.
fn best_column(
    columns: &[usize],
    handins: &[Handin],
    fits: impl Fn(usize, &Handin) -> bool,
) -> Option<(usize, usize)> {
    let counts =
        columns.iter().map(|&it| (it, handins.iter().filter(|handin| fits(it, handin)).count()));
    counts.filter(|(_, count)| *count > 0).rev().max_by_key(|(_, count)| *count)
}

/// One hand-in alone may fit by chance.
fn is_most(count: usize, handins: &[Handin]) -> bool {
    count > 1 && 2 * count > handins.len()
}

/// Whether it is one word, and not a surname with its capital.
fn is_like_a_login(text: &str) -> bool {
    let is_a_surname =
        text.starts_with(char::is_uppercase) && text.chars().all(char::is_alphabetic);
    !text.contains(' ') && !is_a_surname
}

fn is_anonymous(roster: &Roster, handins: &[Handin]) -> bool {
    let numbered = handins.iter().filter(|handin| handin.id.is_some());
    let names = Vec::from_iter(numbered.map(|handin| &handin.name));
    names.len() > 1
        && names.iter().all(|name| *name == names[0])
        && roster.rows_called(names[0]) + roster.rows_with_cell(names[0]) == 0
}
