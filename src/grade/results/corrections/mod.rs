//! `teacher.csv`: the teacher's own marks and comments. We make the file once, and then only read it.
//!
//! `columns` finds the cells of each row. `parts` knows what can be given a mark, and by which names.

mod columns;
mod parts;

use std::path::Path;

use super::report::{Correction, Part, Points, SubmissionReport};
use crate::grade::GradeError;
use crate::grade::assignment::Assignment;
use crate::grade::class::words;
use crate::grade::spreadsheet::{self, BYTE_ORDER_MARK};
use crate::text::escape;
use crate::text::phrase::{one_of, quote};
use columns::{Cells, Columns, HEADINGS};
use parts::Parts;

/// What is wrong with a row.
#[derive(Debug, thiserror::Error)]
pub enum RowFault {
    #[error("the first row must have the headings `{}`", HEADINGS.join(","))]
    NoHeadings,
    #[error(
        "the row has more cells than there are headings; put quotes round a cell that has a comma in it"
    )]
    TooManyCells,
    #[error("a quote is opened in the comment, and takes in the next student's row")]
    OpenQuote,
    #[error("the row names no student")]
    NoStudent,
    #[error("no student is called {}{}", quote(name), near.as_ref().map_or(String::new(), |it| format!("; did you mean `{it}`?")))]
    UnknownStudent { name: String, near: Option<String> },
    #[error(
        "{} may be {}; write the name as the gradebook has it",
        quote(name),
        one_of(candidates)
    )]
    SeveralStudents { name: String, candidates: Vec<String> },
    #[error("{} is not one exercise or check; write {}", quote(name), one_of(known))]
    UnknownPart { name: String, known: Vec<String> },
    #[error("{} is no mark; write a number from 0 to {most}", quote(cell))]
    NotAMark { cell: String, most: Points },
    #[error("the mark {mark} is above the maximum, which is {most}")]
    AboveTheMaximum { mark: Points, most: Points },
    #[error(
        "`{0},{1}` may be one mark, or a mark and a comment; write `{0}.{1}`, or begin the comment with a word"
    )]
    SplitMark(String, String),
    #[error("an earlier row gives this student another mark for the same thing")]
    SecondMark,
}

/// All the corrections, each with its student's name as the gradebook has it.
#[derive(Default)]
pub struct Corrections(Vec<(String, Correction)>);

impl Corrections {
    /// Reads the file at `path`, if there is one. Each of its rows must be about one of the `students`.
    pub fn read(
        path: &Path,
        assignment: &Assignment,
        students: &[&str],
    ) -> Result<Self, GradeError> {
        if !path.exists() {
            return Ok(Self::default());
        }
        let text = spreadsheet::read(path, assignment.encoding)?;
        Self::parse(&text, &Parts::of(assignment), students)
            .map_err(|(line, fault)| GradeError::Correction { path: path.to_owned(), line, fault })
    }

    fn parse(text: &str, parts: &Parts, students: &[&str]) -> Result<Self, (u64, RowFault)> {
        let mut corrections = Self::default();
        if text.trim().is_empty() {
            return Ok(corrections);
        }
        let (columns, rows) = Columns::find(text).ok_or((1, RowFault::NoHeadings))?;
        for row in &rows {
            let added =
                columns.cells(row).and_then(|cells| corrections.add(&cells, parts, students));
            added.map_err(|fault| (row.line, fault))?;
        }
        Ok(corrections)
    }

    fn add(&mut self, cells: &Cells, parts: &Parts, students: &[&str]) -> Result<(), RowFault> {
        // A row that is only ready to be filled in says nothing, even if its student is gone.
        if cells.mark.is_empty() && cells.comment.is_empty() {
            return Ok(());
        }
        if cells.comment.lines().skip(1).any(|line| begins_a_row(line, students)) {
            return Err(RowFault::OpenQuote);
        }
        let student = student_called(&cells.student, students)?;
        let (part, most) = parts.called(&cells.part)?;
        let mark = mark(&cells.mark, most)?;
        let correction = self.entry(student, part);
        if mark.is_some() && correction.mark.is_some_and(|earlier| Some(earlier) != mark) {
            return Err(RowFault::SecondMark);
        }
        correction.mark = correction.mark.or(mark);
        if !cells.comment.is_empty() {
            let earlier = correction.comment.take().map(|earlier| earlier + "\n");
            correction.comment = Some(earlier.unwrap_or_default() + &cells.comment);
        }
        Ok(())
    }

    /// Several rows about one part of one student's work make one correction.
    fn entry(&mut self, student: &str, part: Part) -> &mut Correction {
        let known = self.0.iter().position(|(name, it)| name == student && it.part == part);
        let place = known.unwrap_or(self.0.len());
        if known.is_none() {
            let blank = Correction { part, mark: None, comment: None, work_has_changed: false };
            self.0.push((student.to_owned(), blank));
        }
        &mut self.0[place].1
    }

    pub fn of(&self, student: &str) -> Vec<Correction> {
        self.0.iter().filter(|(name, _)| name == student).map(|(_, it)| it.clone()).collect()
    }
}

/// A new file, with a row ready for each mark that the `class` still lacks.
pub fn blank_file(class: &[SubmissionReport]) -> String {
    let rows = class.iter().flat_map(ready_rows);
    let lines = std::iter::once(HEADINGS.join(",")).chain(rows);
    BYTE_ORDER_MARK.to_owned() + &String::from_iter(lines.map(|line| line + "\n"))
}

/// A row for each mark that only the teacher can now give to `student`.
pub fn ready_rows(student: &SubmissionReport) -> Vec<String> {
    let name = escape::csv_cell(&student.name);
    let titles = student.parts_to_mark().into_iter().map(|part| escape::csv_cell(&part.title()));
    titles.map(|title| spreadsheet::line(&[name.as_str(), &title, "", ""], b',')).collect()
}

/// The student who has just this `name`, or else the only one who has it in another case or order.
fn student_called<'a>(name: &str, students: &[&'a str]) -> Result<&'a str, RowFault> {
    if name.is_empty() {
        return Err(RowFault::NoStudent);
    }
    if let Some(student) = students.iter().find(|it| escape::terminal(it).trim() == name) {
        return Ok(student);
    }
    let sorted = sorted_words(name);
    let alike = students.iter().filter(|it| !sorted.is_empty() && sorted_words(it) == sorted);
    match Vec::from_iter(alike.copied())[..] {
        [student] => Ok(student),
        [] => {
            let near = students
                .iter()
                .find(|it| strsim::jaro_winkler(&it.to_lowercase(), &name.to_lowercase()) > 0.9);
            Err(RowFault::UnknownStudent {
                name: name.to_owned(),
                near: near.map(|&it| it.to_owned()),
            })
        }
        ref several => {
            let candidates = several.iter().map(|it| quote(it)).collect();
            Err(RowFault::SeveralStudents { name: name.to_owned(), candidates })
        }
    }
}

fn sorted_words(name: &str) -> Vec<String> {
    let mut words = words(name);
    words.sort();
    words
}

/// Whether a `line` of a comment looks like a row about one of the `students`.
fn begins_a_row(line: &str, students: &[&str]) -> bool {
    let cells = Vec::from_iter(line.split([',', ';', '\t']));
    cells.len() > 2 && student_called(cells[0].trim(), students).is_ok()
}

/// The mark in a `cell` such as `3`, `1,5` or `3/5`, unless it is empty.
fn mark(cell: &str, most: Points) -> Result<Option<Points>, RowFault> {
    if cell.is_empty() {
        return Ok(None);
    }
    let points = match cell.split_once('/') {
        Some((points, of)) if spreadsheet::number(of.trim()) == Some(most.value()) => points.trim(),
        _ => cell,
    };
    match spreadsheet::number(points).map(Points::new) {
        None => Err(RowFault::NotAMark { cell: cell.to_owned(), most }),
        Some(mark) if mark > most => Err(RowFault::AboveTheMaximum { mark, most }),
        mark => Ok(mark),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grade::assignment::{self, Overrides};
    use crate::registry::CATALOG;

    /// Each correction as `student/part/mark/comment`, or the error.
    fn read(text: &str) -> String {
        let documents = assignment::find_all("skip,capture".as_ref(), None).unwrap();
        let parts = documents.iter().map(|it| it.read(&CATALOG, Overrides::default()).unwrap());
        let parts = Parts::of(&assignment::join(parts.collect()).unwrap());
        match Corrections::parse(text, &parts, &["Ada King", "Zoë Li", "bo", "Bo", "=Cy"]) {
            Ok(all) => Vec::from_iter(all.0.iter().map(|(name, it)| {
                let mark = it.mark.map(|mark| mark.to_string()).unwrap_or_default();
                format!("{name}/{}/{mark}/{}", it.part.title(), it.comment.as_deref().unwrap_or(""))
            }))
            .join("|"),
            Err((line, fault)) => format!("{line}: {fault}"),
        }
    }

    fn row(row: &str) -> String {
        read(&format!("student,exercise,mark,comment\n{row}\n"))
    }

    #[test]
    fn it_is_read_as_spreadsheets_save_it() {
        for text in [
            "student,exercise,mark,comment\nZoë Li,skip,1.5,Nearly\ngone,skip,,",
            "sep=;\nStudent;EXERCISE;Mark;Comment;\n;;;;\n zoe li ;Skip;1,5;Nearly;",
            "mark\tnote\tstudent\tcomment\texercise\n1,50 / 5\tx\tLi, Zoë\tNearly\tskip",
            "student,exercise,mark,comment\nZoë Li,skip,\"1,5\"\nZoë Li,skip,,Nearly",
        ] {
            assert_eq!(read(text), "Zoë Li/skip/1.5/Nearly", "{text}");
        }
    }

    #[test]
    fn a_row_may_be_about_the_total_or_a_check() {
        assert_eq!(row("Bo,,9,Late, so one off"), "Bo//9/Late, so one off");
        assert_eq!(row("'=Cy,captures dames,1"), "=Cy/capture: captures dames/1/");
        assert_eq!(
            row("bo,skip: keeps the rest of the game,0"),
            "bo/skip: keeps the rest of the game/0/"
        );
    }

    #[test]
    fn a_doubtful_row_is_refused_with_its_line() {
        for (rows, says) in [
            ("Ada Kin,skip,1", "2: no student is called `Ada Kin`; did you mean `Ada King`?"),
            ("BO,skip,1", "may be `bo` or `Bo`"),
            ("bo,skip,5.5", "above the maximum, which is 5"),
            ("bo,skip,-1", "is no mark"),
            ("bo,skip,3/10", "is no mark"),
            ("bo,save,1", "write `skip` or `capture`"),
            ("bo,keeps the rest of the game,1", "`skip: keeps the rest of the game`"),
            ("bo,skip,1,5", "write `1.5`"),
            ("bo,skip,1\nbo,SKIP,2", "3: an earlier row"),
            ("bo,skip,1,\"so so\nAda King,skip,2,", "a quote is opened"),
            (",skip,1", "names no student"),
        ] {
            assert!(row(rows).contains(says), "{rows}: {}", row(rows));
        }
        assert!(read("bo,skip,1,").starts_with("1: the first row"));
    }
}
