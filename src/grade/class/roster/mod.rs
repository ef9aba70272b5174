//! Finds each student's hand-in by a class list. `table` reads the list, and `student` is one row.

mod student;
mod table;

use std::path::Path;

use encoding_rs::Encoding;

pub use table::RosterFault;

use super::layout::is_a_full_name;
use super::{Class, Handin, unreadable};
use crate::grade::{GradeError, decode_exactly};
use crate::text::phrase;
use student::{Sign, Student, words};

/// A class list.
pub struct Roster {
    columns: Vec<String>,
    students: Vec<Student>,
}

impl Roster {
    pub fn read(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self, GradeError> {
        let roster = if path.metadata().map_err(unreadable(path))?.len() > table::MAX_BYTES {
            Err(RosterFault::TooLarge)
        } else {
            let bytes = std::fs::read(path).map_err(unreadable(path))?;
            table::parse(&decode_exactly(path, &bytes, encoding)?)
        };
        roster.map_err(|fault| GradeError::Roster { path: path.to_owned(), fault })
    }

    pub fn has(&self, name: &str) -> bool {
        let name = words(name);
        self.students.iter().any(|student| student.is_called(&name))
    }

    /// Gives each hand-in its student's name and cells, and adds the students who have none.
    pub fn join(self, class: &mut Class) {
        let owners = self.owners(&class.handins);
        let strays = Stray::all(&class.handins, &owners);
        if !strays.is_empty() {
            let names = phrase::all_of(strays.iter().map(|stray| phrase::quote(&stray.name)));
            class.warnings.push(format!("no one student of the roster fits {names}"));
        }
        for (handin, owner) in class.handins.iter_mut().zip(&owners) {
            match owner {
                Some(row) => self.students[*row].claim(handin),
                None => handin.cells = vec![String::new(); self.columns.len()],
            }
        }
        for (row, student) in self.students.into_iter().enumerate() {
            if !owners.contains(&Some(row)) {
                let theirs = strays.iter().find(|stray| stray.may_belong_to(&student));
                let possible_stray = theirs.map(|stray| stray.name.clone());
                class.handins.push(Handin { possible_stray, ..student.into_empty_handin() });
            }
        }
        class.columns = self.columns;
    }

    /// The row of each hand-in's student. A sign counts only where it points both ways to just one.
    fn owners(&self, handins: &[Handin]) -> Vec<Option<usize>> {
        let mut owners = vec![None; handins.len()];
        for sign in Sign::ALL {
            let pairs = self.free_pairs(sign, handins, &owners);
            for &(row, at) in &pairs {
                if pairs.iter().filter(|other| other.0 == row || other.1 == at).count() == 1 {
                    owners[at] = Some(row);
                }
            }
        }
        owners
    }

    /// Each student's row and hand-in's place that `sign` links, of those that are not yet matched.
    fn free_pairs(
        &self,
        sign: Sign,
        handins: &[Handin],
        owners: &[Option<usize>],
    ) -> Vec<(usize, usize)> {
        let mut pairs = Vec::new();
        for (at, handin) in handins.iter().enumerate().filter(|(at, _)| owners[*at].is_none()) {
            let name = words(&handin.name);
            for (row, student) in self.students.iter().enumerate() {
                if student.fits(sign, handin, &name) && !owners.contains(&Some(row)) {
                    pairs.push((row, at));
                }
            }
        }
        pairs
    }
}

/// A hand-in that fits no one student.
struct Stray {
    name: String,
    /// Its name may be just the file's, so it may be anybody's.
    is_nameless: bool,
}

impl Stray {
    fn all(handins: &[Handin], owners: &[Option<usize>]) -> Vec<Self> {
        let (owned, strays): (Vec<_>, Vec<_>) =
            handins.iter().zip(owners).partition(|(_, owner)| owner.is_some());
        let has_short_names = owned.iter().any(|(handin, _)| !is_a_full_name(&handin.name));
        strays.iter().map(|(handin, _)| Self::new(handin, has_short_names)).collect()
    }

    /// One word counts as a name only if the class `has_short_names` that fit its students.
    fn new(handin: &Handin, has_short_names: bool) -> Self {
        let is_a_short_name = has_short_names && handin.name.chars().all(char::is_alphabetic);
        let is_named = handin.id.is_some() || is_a_full_name(&handin.name) || is_a_short_name;
        Self { name: handin.name.clone(), is_nameless: !is_named }
    }

    fn may_belong_to(&self, student: &Student) -> bool {
        self.is_nameless || student.resembles(&self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_surer_sign_goes_first_and_a_sign_that_fits_two_is_none() {
        let roster = table::parse("name\nAda King\nAda Li\nBo Ng\nBo Wu\n").unwrap();
        let handins = ["ada.py", "kingada.py", "bo.py"].map(|name| Handin::whole(name.as_ref()));
        assert_eq!(roster.owners(&handins), [Some(1), Some(0), None]);
    }
}
