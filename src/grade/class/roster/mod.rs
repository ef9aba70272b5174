//! Puts each hand-in in its student's row of a class list, or leaves it for the teacher to place.
//!
//! `table` reads the list. Its `headings` and `name_columns` make a `student` of each row. `identity`
//! says whose a hand-in is, and `placing` holds each student to one. `rows` then makes the rows of
//! the results, with words from `unplaced` for what is left over.

mod headings;
mod identity;
mod name;
mod name_columns;
mod placing;
mod rows;
mod student;
mod table;
mod unplaced;

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

pub use name::words;
pub use table::RosterFault;
pub use unplaced::Strays;

use super::{Class, Handin};
use crate::grade::GradeError;
use crate::grade::spreadsheet::{self, Row};
use crate::text::phrase::{all_of, quote};
use identity::{Doubt, Identities};
use name::Name;
use placing::Owners;
use student::Student;
use table::Table;

/// A class list.
pub struct Roster {
    path: PathBuf,
    table: Table,
    name_columns: Vec<usize>,
    students: Vec<Student>,
}

/// A roster's file, which may be a platform's form for marks.
pub struct RosterText {
    pub path: PathBuf,
    pub text: String,
    pub delimiter: u8,
    /// The file is that text in UTF-8, with no byte-order mark.
    pub is_plain: bool,
}

impl Roster {
    pub fn read(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self, GradeError> {
        let roster = Self::parse(path, &spreadsheet::read(path, encoding)?);
        roster.map_err(|fault| GradeError::Roster { path: path.to_owned(), fault })
    }

    fn parse(path: &Path, text: &str) -> Result<Self, RosterFault> {
        let table = Table::parse(text)?;
        let name_columns = name_columns::likeliest(&table);
        Self::new(path.to_owned(), table, name_columns)
    }

    fn new(path: PathBuf, table: Table, name_columns: Vec<usize>) -> Result<Self, RosterFault> {
        let group = headings::first(&table.headings, headings::GROUPS);
        let mut students =
            Vec::from_iter(table.rows.iter().map(|row| Student::new(row, &name_columns, group)));
        students.retain(|student| student.full_name.contains(char::is_alphanumeric));
        while students.last().is_some_and(Student::is_a_sum) {
            students.pop();
        }
        if let Some(student) = students.iter().find(|student| student.full_name.contains('\n')) {
            return Err(RosterFault::OpenQuote(student.row.line));
        }
        if students.is_empty() {
            return Err(RosterFault::NoNames);
        }
        Ok(Self { path, table, name_columns, students })
    }

    /// Whether `name` may stand for a student. This helps to read a download, and places nothing.
    pub fn has(&self, name: &str) -> bool {
        self.rows_called(name) > 0 || self.rows_with_cell(name) == 1
    }

    pub fn rows_called(&self, name: &str) -> usize {
        let name = Name::new(name);
        self.students.iter().filter(|student| student.is_called(&name)).count()
    }

    /// How many students have `text` in a cell that is not their name, as a user name or a group.
    pub fn rows_with_cell(&self, text: &str) -> usize {
        let columns =
            Vec::from_iter(self.table.columns().filter(|it| !self.name_columns.contains(it)));
        // GitHub writes the spaces of a group's name as hyphens.
        let spaced = text.replace('-', " ");
        let has_it = |student: &&Student| {
            columns.iter().any(|&it| student.has_login(it, text) || student.has_login(it, &spaced))
        };
        self.students.iter().filter(has_it).count()
    }

    /// Gives each hand-in its student's name and cells, and adds the students who have none.
    pub fn join(self, class: &mut Class) -> Result<(), GradeError> {
        let path = self.path.clone();
        self.try_join(class).map_err(|fault| GradeError::Roster { path, fault })
    }

    fn try_join(self, class: &mut Class) -> Result<(), RosterFault> {
        let is_a_test = |it: &mut Handin| {
            it.id.as_ref().is_some_and(|id| self.table.test_students.contains(id))
        };
        for handin in class.handins.extract_if(.., is_a_test) {
            class.warnings.push(format!(
                "{} is by Canvas's test student, and is not graded",
                handin.path.display()
            ));
        }
        let name_columns = name_columns::by_handins(&self.table, &class.handins);
        let roster = Self::new(self.path, self.table, name_columns)?;
        let identities = Identities::find(&roster, &class.handins);
        let owners = placing::place(&roster, &identities, &class.handins)?;
        if headings::names(&roster.table.headings).is_none() {
            class.warnings.push(roster.vouch_for_headings(&class.handins, &owners)?);
        }
        class.handins = rows::of(&roster, class, &owners, &identities);
        class.warnings.extend(class.handins.iter().filter_map(|handin| handin.unplaced.clone()));
        class.columns = roster.other_cells(&roster.table.headings);
        let Table { text, delimiter, .. } = roster.table;
        let saved = std::fs::read_to_string(&roster.path);
        let is_plain = saved.is_ok_and(|saved| !saved.starts_with(spreadsheet::BYTE_ORDER_MARK));
        class.roster = Some(RosterText { path: roster.path, text, delimiter, is_plain });
        Ok(())
    }

    /// Says which columns were taken for the names, where no heading told us. It fails if the
    /// hand-ins do not bear that out, or if the headings are a student themselves.
    fn vouch_for_headings(
        &self,
        handins: &[Handin],
        owners: &[Owners],
    ) -> Result<String, RosterFault> {
        let headings = &self.table.headings;
        let as_a_name = Name::new(&headings.text_in(&self.name_columns));
        if owners.iter().all(|owners| *owners == Err(Doubt::Nobody))
            || handins.iter().any(|handin| Name::new(&handin.name).is_same(&as_a_name))
            || headings::may_be_a_student(headings)
        {
            return Err(RosterFault::NoHeadings);
        }
        let taken = all_of(self.name_columns.iter().map(|&column| quote(headings.cell(column))));
        Ok(format!(
            "{}:{}: the students' names are taken from under {taken}",
            self.path.display(),
            headings.line
        ))
    }

    /// The cells of `row` that go into the gradebook.
    fn other_cells(&self, row: &Row) -> Vec<String> {
        let headed = self.table.columns().filter(|&at| !self.table.headings.cell(at).is_empty());
        headed.filter(|&at| self.name_columns != [at]).map(|at| row.cell(at).to_owned()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Roster, RosterFault> {
        Roster::parse("roster.csv".as_ref(), text)
    }

    #[test]
    fn a_whole_name_places_a_hand_in_and_a_part_of_one_does_not() {
        let roster = parse("name\nAda King\nAda Li\nBo Ng\nBo Wu\n").unwrap();
        let handins = ["ada.py", "kingada.py", "bo.py"].map(|name| Handin::whole(name.as_ref()));
        let owners = placing::place(&roster, &Identities::find(&roster, &handins), &handins);
        assert_eq!(owners.unwrap(), [Err(Doubt::Nobody), Ok(vec![0]), Err(Doubt::Nobody)]);
    }

    #[test]
    fn the_headings_may_stand_under_a_title() {
        let roster = parse("Set 9B\nName;Surname;Set\nAda;King;9B\n").unwrap();
        assert!(roster.has("king, ada"));
        assert_eq!(roster.other_cells(&roster.table.headings), ["Name", "Surname", "Set"]);
    }

    #[test]
    fn githubs_identifier_is_the_name() {
        let roster = parse("identifier,github_username,name\nAda King,ak,A\n").unwrap();
        assert_eq!(roster.rows_called("Ada King"), 1);
    }

    #[test]
    fn the_sums_under_a_list_are_no_students() {
        let roster =
            parse("name,mark\nAda King,4\nLi Sum,6\nGrand Total:,10 marks\nAverage,5\n").unwrap();
        let names = Vec::from_iter(roster.students.iter().map(|it| it.full_name.as_str()));
        assert_eq!(names, ["Ada King", "Li Sum"]);
        assert!(
            parse("name,email\nAda King,a@example.org\nSum,s@example.org\n").unwrap().has("Sum")
        );
    }

    #[test]
    fn a_comma_is_part_of_a_name_only_in_a_plain_list() {
        assert!(parse("name\nKing, Ada\n").unwrap().has("Ada King"));
        assert!(matches!(parse("name,set\nKing, Ada,9B\n"), Err(RosterFault::TooManyCells(2))));
    }
}
