//! Reads a class list, and finds each student's hand-in by name.

use std::path::Path;

use encoding_rs::Encoding;

use super::layout::is_a_full_name;
use super::{Class, Handin, unreadable};
use crate::grade::GradeError;
use crate::grade::decode_exactly;
use crate::text::phrase;

const FULL_NAMES: &[&str] =
    &["fullname", "studentname", "pupilname", "displayname", "name", "student", "pupil"];
const FIRST_NAMES: &[&str] = &["firstname", "forename", "givenname", "first", "name"];
const LAST_NAMES: &[&str] = &["lastname", "surname", "familyname", "last"];
/// The headings under which Canvas and Moodle list the numbers that they put in files' names.
const IDS: &[&str] = &["id", "identifier"];
/// Rows of Canvas's gradebook that are not students.
const NOT_STUDENTS: &[&str] = &["Points Possible", "Student, Test"];
const MOST_BYTES: u64 = 4 << 20;
/// Names at least so alike, by the measure of Jaro and Winkler, may be two spellings of one.
const ALIKE: f64 = 0.85;

/// A class list.
pub struct Roster {
    columns: Vec<String>,
    students: Vec<Student>,
}

struct Student {
    name: String,
    /// [`words`] of the name.
    words: Vec<String>,
    id: Option<String>,
    cells: Vec<String>,
}

/// Whether a student may be the owner of the hand-in with this number.
type Sign<'a> = &'a dyn Fn(&Student, usize) -> bool;

/// The words of a name, without case, accents and punctuation.
fn words(name: &str) -> Vec<String> {
    let plain = deunicode::deunicode(name).to_lowercase().replace('\'', "");
    let words = plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_owned).collect()
}

impl Roster {
    pub fn read(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self, GradeError> {
        let refuse = |line, cause: &str| GradeError::Roster {
            path: path.to_owned(),
            line,
            cause: cause.to_owned(),
        };
        if path.metadata().map_err(unreadable(path))?.len() > MOST_BYTES {
            return Err(refuse(1, &format!("a roster may have at most {} MiB", MOST_BYTES >> 20)));
        }
        let text = decode_exactly(path, &std::fs::read(path).map_err(unreadable(path))?, encoding)?;
        if text.contains('\0') {
            return Err(refuse(1, "this is not text; save the spreadsheet as CSV"));
        }
        let tables = [b',', b';', b'\t'].map(|delimiter| rows(&text, delimiter));
        let headed = tables.iter().find_map(|rows| {
            (0..rows.len())
                .find_map(|at| Some((name_columns(&rows[at].1)?, &rows[at].1, &rows[at + 1..])))
        });
        let Some((named, headings, rows)) = headed else {
            return Err(refuse(
                1,
                "no row of headings has `name`, or else `first name` and `last name`",
            ));
        };
        let others: Vec<usize> = (0..headings.len())
            .filter(|column| named != [*column] && !headings[*column].is_empty())
            .collect();
        let mut students = Vec::new();
        for (line, row) in rows {
            let cell = |column: &usize| row.get(*column).cloned().unwrap_or_default();
            let mut name = named.iter().map(cell).collect::<Vec<_>>().join(" ").trim().to_owned();
            let filled = row.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
            if name.contains('\n') {
                return Err(refuse(
                    *line,
                    "a quote is opened in the name and not closed on its line",
                ));
            } else if filled > headings.len() && headings.len() == 1 {
                name = row[..filled].join(", ");
            } else if filled > headings.len() {
                return Err(refuse(
                    *line,
                    "the row has more cells than there are headings; put quotes round a cell that has a comma in it",
                ));
            }
            let id = column(headings, IDS).and_then(|column| words(&cell(&column)).pop());
            if name.contains(char::is_alphanumeric) && !NOT_STUDENTS.contains(&name.as_str()) {
                students.push(Student {
                    words: words(&name),
                    name,
                    id,
                    cells: others.iter().map(cell).collect(),
                });
            }
        }
        if students.is_empty() {
            return Err(refuse(1, "there are no names under the headings"));
        }
        let columns = others.iter().map(|column| headings[*column].clone()).collect();
        Ok(Self { columns, students })
    }

    pub fn has(&self, name: &str) -> bool {
        let name = words(name);
        self.students.iter().any(|student| student.is_called(&name))
    }

    /// Gives each hand-in its student's name and cells, and adds the students who have none.
    pub fn join(self, class: &mut Class) {
        let names: Vec<Vec<String>> =
            class.handins.iter().map(|handin| words(&handin.name)).collect();
        let has_id =
            |student: &Student, handin: &Handin| handin.id.is_some() && student.id == handin.id;
        // From the surest sign to the least sure. A platform's number may be another's at school.
        let signs: [Sign<'_>; 5] = [
            &|student, at| student.is_called(&names[at]) && has_id(student, &class.handins[at]),
            &|student, at| student.is_called(&names[at]),
            &|student, at| student.has_login(&names[at]),
            &|student, at| student.shares_a_name(&names[at]),
            &|student, at| has_id(student, &class.handins[at]),
        ];
        let mut owners: Vec<Option<usize>> = vec![None; names.len()];
        for fits in signs {
            let (rows, works) = (0..self.students.len(), 0..names.len());
            let pairs = rows.flat_map(|row| works.clone().map(move |at| (row, at)));
            let is_free =
                |(row, at): &(usize, usize)| owners[*at].is_none() && !owners.contains(&Some(*row));
            let pairs: Vec<_> =
                pairs.filter(|(row, at)| fits(&self.students[*row], *at)).filter(is_free).collect();
            for &(row, at) in &pairs {
                if pairs.iter().filter(|other| other.0 == row || other.1 == at).count() == 1 {
                    owners[at] = Some(row);
                }
            }
        }

        // Unless others have named their work by one word, such a word may be the file's name and nobody's.
        let mut owned = class.handins.iter().zip(&owners).filter(|(_, owner)| owner.is_some());
        let has_short_names = owned.any(|(handin, _)| !is_a_full_name(&handin.name));
        let is_nameless = |stray: &Handin| {
            let is_a_word = has_short_names && stray.name.chars().all(char::is_alphabetic);
            stray.id.is_none() && !is_a_full_name(&stray.name) && !is_a_word
        };
        let mut strays = Vec::new();
        for (handin, owner) in class.handins.iter_mut().zip(&owners) {
            handin.cells = vec![String::new(); self.columns.len()];
            match owner.map(|row| &self.students[row]) {
                Some(student) => {
                    (handin.name, handin.cells) = (student.name.clone(), student.cells.clone())
                }
                None => strays.push(handin.clone()),
            }
        }
        if !strays.is_empty() {
            let names = phrase::all_of(strays.iter().map(|handin| phrase::quote(&handin.name)));
            class.warnings.push(format!("no one student of the roster fits {names}"));
        }
        for (row, student) in self.students.into_iter().enumerate() {
            if !owners.contains(&Some(row)) {
                let theirs = strays
                    .iter()
                    .find(|stray| is_nameless(stray) || student.resembles(&stray.name));
                class.handins.push(Handin {
                    doubt: theirs.map(|stray| format!("nothing was handed in under this name, but the hand-in {} may be theirs", phrase::quote(&stray.name))),
                    name: student.name,
                    id: student.id,
                    cells: student.cells,
                    ..Handin::default()
                });
            }
        }
        class.columns = self.columns;
    }
}

impl Student {
    /// The name run together, beginning at each of its words: platforms differ on which comes first.
    fn spellings(&self) -> impl Iterator<Item = String> {
        (0..self.words.len())
            .map(|first| [&self.words[first..], &self.words[..first]].concat().concat())
    }

    fn is_called(&self, name: &[String]) -> bool {
        let name = name.concat();
        self.spellings().any(|spelling| spelling == name)
    }

    /// Whether `name` is a cell of theirs, or the start of their address.
    fn has_login(&self, name: &[String]) -> bool {
        let mut logins = self.cells.iter().filter_map(|cell| cell.split('@').next());
        !name.is_empty() && logins.any(|login| words(login) == name)
    }

    /// Whether one of the two names has all the words of the other.
    fn shares_a_name(&self, name: &[String]) -> bool {
        let is_within = |few: &[String], many: &[String]| {
            !few.is_empty() && few.iter().all(|word| many.contains(word))
        };
        is_within(name, &self.words) || is_within(&self.words, name)
    }

    fn resembles(&self, name: &str) -> bool {
        let name = words(name);
        let joined = name.concat();
        self.words
            .iter()
            .any(|word| name.contains(word) || (word.len() > 3 && joined.contains(word)))
            || self.spellings().any(|spelling| strsim::jaro_winkler(&spelling, &joined) >= ALIKE)
    }
}

/// Each row's line and cells.
fn rows(text: &str, delimiter: u8) -> Vec<(u64, Vec<String>)> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    let rows = reader.from_reader(text.as_bytes()).into_records().flatten();
    rows.map(|row| {
        (row.position().map_or(0, csv::Position::line), row.iter().map(str::to_owned).collect())
    })
    .collect()
}

fn column(headings: &[String], wanted: &[&str]) -> Option<usize> {
    let headings: Vec<String> = headings.iter().map(|heading| words(heading).concat()).collect();
    wanted.iter().find_map(|wanted| headings.iter().position(|heading| heading == wanted))
}

/// The one or two columns that hold a student's name.
fn name_columns(headings: &[String]) -> Option<Vec<usize>> {
    let [full, first, last] =
        [FULL_NAMES, FIRST_NAMES, LAST_NAMES].map(|wanted| column(headings, wanted));
    match (first.zip(last), full) {
        (Some((first, last)), _) if full.is_none_or(|full| full == first) => {
            Some(vec![first, last])
        }
        (_, full) => full.map(|full| vec![full]),
    }
}
