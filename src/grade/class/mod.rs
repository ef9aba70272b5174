//! Finds each student's work among what the command line names, and the programs in that work.
//!
//! Follow Ada's work from a download to her marks. The first three steps are [`gather`], for the
//! whole class at once. The others are taken for one student at a time, on any thread.
//!
//! 1. `unpack` makes a folder of the download, if it is an archive, and `entries` lists what the
//!    students put in it.
//! 2. `layout` reads her name out of the names that the platform gave her files. Those files are
//!    her [`Handin`].
//! 3. The `roster`, if there is one, puts it in her row, or leaves it for the teacher to place.
//! 4. `unpack` copies the hand-in to a folder of ours, and opens the archives in it. It is then `staged`.
//! 5. `candidates` finds the programs in the copy, and has every exercise mark each of them.
//! 6. `best` gives each exercise the best mark of any program, and these are her [`Marks`].
//!
//! Where her work may be in something that we could not read or run, she gets a [`NoMark`] and
//! never a zero. `contents` decides that for files, and `best` for programs.

mod best;
mod candidates;
mod contents;
mod entries;
mod handin;
mod layout;
mod marks;
mod roster;
mod staged;
mod tasks;
mod unpack;

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use tempfile::TempDir;

pub(super) use candidates::mark;
pub use handin::Handin;
pub use marks::{Advice, ExerciseMarks, Marks, NoMark, Source};
pub use roster::{RosterFault, RosterText, Strays, words};
pub(super) use staged::{Staged, digest, sources_at};

use super::GradeError;
use crate::io::archive::{self, CodePage};
use crate::text;
use roster::Roster;

/// The submissions of one run.
#[derive(Default)]
pub struct Class {
    pub handins: Vec<Handin>,
    /// The headings of the roster, but for the name's.
    pub columns: Vec<String>,
    /// The roster as the teacher gave it, if there is one.
    pub roster: Option<RosterText>,
    /// Warnings about the class as a whole.
    pub warnings: Vec<String>,
    /// Some name in a download was not UTF-8.
    may_be_garbled: bool,
    /// The hand-ins of an archive lie in one of these, until the class is dropped.
    unpacked: Vec<TempDir>,
}

/// What the teacher has said of the work that is to be graded.
pub struct Request<'a> {
    /// Each is one student's work.
    pub submissions: &'a [PathBuf],
    /// Each is the work of a class.
    pub downloads: &'a [PathBuf],
    pub roster: Option<&'a Path>,
    /// The only task of a Teams download that counts.
    pub task: Option<&'a str>,
    /// The encoding of a roster that is not UTF-8.
    pub encoding: Option<&'static Encoding>,
    /// The encoding of names in archives that are not UTF-8.
    pub code_page: Option<CodePage>,
    /// The places that are no student's work.
    pub ours: &'a [PathBuf],
}

/// The submissions in the order given, then those of each download by name.
pub fn gather(request: &Request<'_>) -> Result<Class, GradeError> {
    let roster = request.roster.map(|path| Roster::read(path, request.encoding)).transpose()?;
    let mut class = Class::default();
    for path in request.submissions {
        path.metadata().map_err(GradeError::unreadable(path))?;
        class.handins.push(Handin { is_named_alone: true, ..Handin::whole(path) });
    }
    for path in request.downloads {
        class.add(path, request, roster.as_ref())?;
    }
    for handin in &mut class.handins {
        handin.code_page = request.code_page;
    }
    if let Some(roster) = roster {
        roster.join(&mut class)?;
    }
    handin::tell_apart(&mut class.handins);
    Ok(class)
}

impl Class {
    /// Adds the students of the folder or archive at `path`.
    fn add(
        &mut self,
        path: &Path,
        request: &Request<'_>,
        roster: Option<&Roster>,
    ) -> Result<(), GradeError> {
        let top =
            if path.is_file() { self.unpack(path, request.code_page)? } else { path.to_owned() };
        let ours = request.ours;
        let mut handins = entries::handins(&top, &Handin::whole(path).name, ours, roster)?;
        if handins.is_empty() {
            return Err(GradeError::EmptyClass(path.to_owned()));
        }
        for folder in ours.iter().filter(|folder| entries::may_be_a_student(folder, &top, ours)) {
            self.warnings.push(format!(
                "{} is taken for the folder of results, and is not graded",
                path.join(file_name(folder)).display()
            ));
        }
        self.warnings.extend(tasks::choose(&mut handins, request.task, path)?);
        for mut handin in handins {
            // The teacher knows the archive, and not our folder.
            if let Ok(inside) = handin.path.strip_prefix(&top) {
                handin.path = path.join(inside);
            }
            self.handins.push(handin);
        }
        Ok(())
    }

    /// Unpacks a class's archive, and returns the folder that holds it.
    fn unpack(
        &mut self,
        archive: &Path,
        code_page: Option<CodePage>,
    ) -> Result<PathBuf, GradeError> {
        let folder = super::private_folder().map_err(GradeError::Scratch)?;
        let top = folder.path().to_owned();
        self.unpacked.push(folder);
        let unpacked = unpack::unpack_class(archive, &top, code_page)
            .map_err(GradeError::unreadable(archive))?;
        for file in unpacked.left_out {
            self.warnings.push(format!("{}: {file}", archive.display()));
        }
        self.may_be_garbled |= unpacked.may_be_garbled;
        Ok(top)
    }
}

/// Whether an operating system or a tool put the entry there, and not a student.
fn is_clutter(name: &str) -> bool {
    archive::is_hidden(name) || ["__pycache__", "Thumbs.db", "desktop.ini"].contains(&name)
}

fn file_name(path: &Path) -> String {
    text::decode_name(path.file_name().unwrap_or_default().as_encoded_bytes())
}
