//! One student's files, and the name that they go by.

use std::path::{Path, PathBuf};

use super::file_name;
use crate::grade::run::language;
use crate::io::archive::Archive;

/// One student's work.
#[derive(Clone, Debug, Default)]
pub struct Handin {
    pub name: String,
    /// Where the teacher finds it, which may be inside an archive. Empty if there is none.
    pub path: PathBuf,
    /// The student's cells under [`Class::columns`](super::Class::columns).
    pub cells: Vec<String>,
    /// The platform's number for the student.
    pub(super) id: Option<String>,
    pub(super) parts: Vec<Part>,
    /// It was named by itself, and not found in a class.
    pub(super) is_named_alone: bool,
    /// For a student who seems to have handed in nothing, the name of a hand-in that may be theirs.
    pub(super) possible_stray: Option<String>,
}

/// A file or folder of a hand-in.
#[derive(Clone, Debug)]
pub struct Part {
    pub path: PathBuf,
    /// What the student called it. Empty for a folder or an archive that is the hand-in itself.
    pub name: String,
}

impl Handin {
    /// A file, folder or archive that is all of one student's work, and bears their name.
    pub(super) fn whole(path: &Path) -> Self {
        let whole = match path.file_name() {
            Some(_) => file_name(path),
            // A path such as `.` has to be looked up.
            None => file_name(&path.canonicalize().unwrap_or_default()),
        };
        let (student, own_name) = if path.is_dir() {
            (whole.as_str(), "")
        } else if let Some((_, stem)) = Archive::named(&whole) {
            (stem, "")
        } else {
            (language::stem(&whole), whole.as_str())
        };
        Self {
            name: student.to_owned(),
            path: path.to_owned(),
            parts: vec![Part { path: path.to_owned(), name: own_name.to_owned() }],
            ..Self::default()
        }
    }

    /// Whether all of it came in one archive.
    pub(super) fn is_an_archive(&self) -> bool {
        self.parts.iter().any(|part| part.name.is_empty() && part.path.is_file())
    }

    /// Whether it is one file, which may then bear its author's name and not the one that was asked for.
    pub(super) fn is_one_file(&self) -> bool {
        let [part] = &self.parts[..] else {
            return false;
        };
        !part.name.is_empty() && Archive::named(&part.name).is_none() && part.path.is_file()
    }

    /// Its name with the platform's number, or else with the ending of its file.
    fn longer_name(&self) -> String {
        match &self.id {
            Some(id) => format!("{} ({id})", self.name),
            // A name from the roster is better than any file's.
            None if self.parts.is_empty() || !self.cells.is_empty() => self.name.clone(),
            None => file_name(&self.path),
        }
    }

    fn path_as_name(&self) -> String {
        if self.parts.is_empty() { self.name.clone() } else { self.path.display().to_string() }
    }
}

/// Gives ever longer names to those who share one.
pub fn tell_apart(handins: &mut [Handin]) {
    for at in unclear_names(handins) {
        handins[at].name = handins[at].longer_name();
    }
    for at in unclear_names(handins) {
        handins[at].name = handins[at].path_as_name();
    }
    for at in unclear_names(handins) {
        handins[at].name = format!("{} ({})", handins[at].name, at + 1);
    }
}

/// The places of the hand-ins whose name is empty, or is another's too.
fn unclear_names(handins: &[Handin]) -> Vec<usize> {
    let mut places = Vec::new();
    for (at, Handin { name, .. }) in handins.iter().enumerate() {
        if name.is_empty() || handins.iter().filter(|other| other.name == *name).count() > 1 {
            places.push(at);
        }
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_grows_only_until_it_is_unique() {
        let paths = ["ada.py", "bo.py", "bo.zip", "9a/cy.py", "9b/cy.py", "x/di.py", "x/di.py"];
        let mut handins = paths.map(|path| Handin::whole(path.as_ref()));
        tell_apart(&mut handins);
        assert_eq!(
            handins.map(|handin| handin.name),
            ["ada", "bo.py", "bo.zip", "9a/cy.py", "9b/cy.py", "x/di.py (6)", "x/di.py (7)"]
        );
    }
}
