//! One student's files, and the name that they go by.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::contents::is_a_document;
use super::roster::Strays;
use super::{file_name, is_clutter};
use crate::grade::run::language;
use crate::io::archive::{Archive, CodePage};

/// One student's work.
#[derive(Clone, Debug, Default)]
pub struct Handin {
    pub name: String,
    /// Where the teacher finds it, which may be inside an archive. Empty if there is none.
    pub path: PathBuf,
    /// The student's cells under [`Class::columns`](super::Class::columns).
    pub cells: Vec<String>,
    /// For work that fits no one row of the roster: why not, and how the teacher can place it.
    pub unplaced: Option<String>,
    /// The line of the roster that has the student, once the work is placed.
    pub roster_line: Option<u64>,
    /// The platform's name and number for whoever handed it in, if it has given them a number.
    pub sender: Option<String>,
    /// What Moodle has put before the names of its files.
    pub moodle_prefix: Option<String>,
    /// The platform's number for the student, or whatever else tells them from a namesake.
    pub(super) id: Option<String>,
    pub(super) parts: Vec<Part>,
    /// It was named by itself, and not found in a class.
    pub is_named_alone: bool,
    /// For a student who seems to have handed in nothing, the hand-ins that may be theirs.
    pub possible_stray: Option<Strays>,
    /// The encoding of names in its archives that are not UTF-8.
    pub(super) code_page: Option<CodePage>,
}

/// A file or folder of a hand-in.
#[derive(Clone, Debug)]
pub struct Part {
    pub path: PathBuf,
    /// What the student called it. Empty for a folder or an archive that is the hand-in itself.
    pub name: String,
    /// The task that it was handed in for, if the download tells tasks apart.
    pub task: Option<String>,
}

impl Part {
    pub fn new(path: &Path, name: &str) -> Self {
        Self { path: path.to_owned(), name: name.to_owned(), task: None }
    }
}

impl Handin {
    /// A file, folder or archive that is all of one student's work, and bears their name.
    pub fn whole(path: &Path) -> Self {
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
            parts: vec![Part::new(path, own_name)],
            ..Self::default()
        }
    }

    /// Whether it has no file at all.
    pub fn is_empty(&self) -> bool {
        let entries = self.parts.iter().flat_map(|part| WalkDir::new(&part.path)).flatten();
        entries
            .filter(|entry| !entry.file_type().is_dir())
            .all(|file| is_clutter(&file_name(file.path())))
    }

    /// Whether all of it came in one archive.
    pub(super) fn is_an_archive(&self) -> bool {
        self.parts.iter().any(|part| part.name.is_empty() && part.path.is_file())
    }

    /// Whether it is one plain file, which may then bear its author's name and not the one that was asked for.
    pub(super) fn is_one_file(&self) -> bool {
        let [part] = &self.parts[..] else {
            return false;
        };
        let is_plain = Archive::named(&part.name).is_none() && !is_a_document(&part.name);
        !part.name.is_empty() && is_plain && part.path.is_file()
    }

    /// Its name with the platform's number, or else with the ending of its file.
    fn longer_name(&self) -> String {
        match &self.id {
            Some(id) => format!("{} ({id})", self.name),
            None if self.bears_its_files_name() => file_name(&self.path),
            None => self.name.clone(),
        }
    }

    /// Its name with that of the folder that it lies in, if it is known only by its file.
    fn name_with_folder(&self) -> String {
        let folder = file_name(self.path.parent().unwrap_or(&self.path));
        if folder.is_empty() || self.name != file_name(&self.path) {
            return self.name.clone();
        }
        format!("{} ({folder})", self.name)
    }

    fn bears_its_files_name(&self) -> bool {
        !self.parts.is_empty() && self.cells.is_empty() && Self::whole(&self.path).name == self.name
    }
}

/// Gives ever longer names to those who share one.
pub fn tell_apart(handins: &mut [Handin]) {
    for longer in [Handin::longer_name, Handin::name_with_folder] {
        for at in unclear_names(handins) {
            handins[at].name = longer(&handins[at]);
        }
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
            [
                "ada",
                "bo.py",
                "bo.zip",
                "cy.py (9a)",
                "cy.py (9b)",
                "di.py (x) (6)",
                "di.py (x) (7)"
            ]
        );
    }
}
