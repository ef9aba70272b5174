//! Finds each student's work among what the command line names.
//!
//! A class's archive is unpacked first, and is then a folder like any other. `layout` groups its
//! entries by student, as the learning platform has named them. `roster` adds the class list, and
//! `unpack` makes our copy of one student's files.

mod best;
mod candidates;
mod layout;
mod roster;
pub mod unpack;

use std::io;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use tempfile::TempDir;
use walkdir::WalkDir;

pub use layout::is_a_download;

use super::GradeError;
use crate::io::archive::{self, Archive};
use crate::io::ledger::{Contents, Ledger};
use crate::text;

/// One student's work.
#[derive(Clone, Debug, Default)]
pub struct Handin {
    pub name: String,
    /// Where the teacher finds it, which may be inside an archive. Empty if there is none.
    pub path: PathBuf,
    /// The student's cells under [`Class::columns`].
    pub cells: Vec<String>,
    /// The platform's number for the student.
    id: Option<String>,
    parts: Vec<Part>,
    /// It was named by itself, and not found in a class.
    pub is_named_alone: bool,
    /// Why we cannot say that a student without a hand-in has handed in nothing.
    pub doubt: Option<String>,
}

/// A file or folder of a hand-in.
#[derive(Clone, Debug)]
struct Part {
    path: PathBuf,
    /// What the student called it. Empty for a folder or an archive that is the hand-in itself.
    name: String,
}

/// The submissions of one run.
#[derive(Default)]
pub struct Class {
    pub handins: Vec<Handin>,
    /// The headings of the roster, but for the name's.
    pub columns: Vec<String>,
    /// Warnings about the class as a whole.
    pub warnings: Vec<String>,
    unpacked: Vec<TempDir>,
}

/// Entries that an operating system or a tool put there, not a student.
fn is_clutter(name: &str) -> bool {
    archive::is_hidden(name) || ["__pycache__", "Thumbs.db", "desktop.ini"].contains(&name)
}

fn file_name(path: &Path) -> String {
    text::decode_name(path.file_name().unwrap_or_default().as_encoded_bytes())
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> GradeError {
    |source| GradeError::Unreadable { path: path.to_owned(), source }
}

/// The submissions at `paths`, then those of each class by name, but none of `ours`.
pub fn gather(
    paths: &[PathBuf],
    classes: &[PathBuf],
    roster: Option<&Path>,
    encoding: Option<&'static Encoding>,
    ours: &[PathBuf],
) -> Result<Class, GradeError> {
    let roster = roster.map(|path| roster::Roster::read(path, encoding)).transpose()?;
    let mut class = Class::default();
    for path in paths {
        path.metadata().map_err(unreadable(path))?;
        class.handins.push(Handin { is_named_alone: true, ..Handin::whole(path) });
    }
    for path in classes {
        class.add(path, ours, &|name| roster.as_ref().is_some_and(|roster| roster.has(name)))?;
    }
    if let Some(roster) = roster {
        roster.join(&mut class);
    }
    tell_apart(&mut class.handins);
    Ok(class)
}

impl Class {
    fn add(
        &mut self,
        path: &Path,
        ours: &[PathBuf],
        is_listed: &dyn Fn(&str) -> bool,
    ) -> Result<(), GradeError> {
        let is_archive = path.is_file();
        let mut top = path.to_owned();
        if is_archive {
            let folder = super::private_folder().map_err(GradeError::Scratch)?;
            top = folder.path().to_owned();
            self.unpacked.push(folder);
            let unread = unpack::unpack_class(path, &top).map_err(unreadable(path))?;
            self.warnings
                .extend(unread.into_iter().map(|reason| format!("{}: {reason}", path.display())));
        }
        let entries = |folder: &Path| entries(folder, ours).map_err(unreadable(folder));
        let mut found = entries(&top)?;
        while let Some(inner) = layout::inner_folder(&found) {
            let inside = entries(inner)?;
            // In a folder of the teacher's own making, one entry is one student.
            let is_wrapping = layout::is_submitted_files(inner)
                || (is_archive && inside.iter().filter(|path| !is_a_save(path)).count() > 1)
                || inside.iter().any(|path| layout::is_submitted_files(path))
                || layout::has_several_students(inside.iter().map(|path| file_name(path)))
                || (is_archive && inside.len() == 1 && inside[0].is_dir());
            if !is_wrapping {
                break;
            }
            found = inside;
            if found.first().and_then(|path| path.parent()).is_some_and(layout::is_submitted_files)
            {
                break;
            }
        }
        for folder in ours
            .iter()
            .filter(|folder| top.canonicalize().is_ok_and(|top| folder.parent() == Some(&top)))
        {
            if !holds_only_reports(&folder.join("marks.json"), &mut Ledger::default())
                && entries(folder).is_ok_and(|files| !files.is_empty())
            {
                self.warnings.push(format!(
                    "{} is taken for the folder of results, and is not graded",
                    path.join(file_name(folder)).display()
                ));
            }
        }
        if found.is_empty() {
            return Err(GradeError::EmptyClass(path.to_owned()));
        }
        for mut handin in layout::students(&found, is_listed) {
            if let Ok(inside) = handin.path.strip_prefix(&top) {
                handin.path = path.join(inside);
            }
            self.handins.push(handin);
        }
        Ok(())
    }
}

/// Whether it is one of the saves that come with the skeleton, and so with a student's program.
fn is_a_save(path: &Path) -> bool {
    text::pattern!(r"(?i)^game\d\.txt$").is_match(&file_name(path))
}

/// What is in `folder`, by name, without clutter and without what is ours.
fn entries(folder: &Path, ours: &[PathBuf]) -> io::Result<Vec<PathBuf>> {
    let paths = folder.read_dir()?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    let mut ledger = Ledger::default();
    paths.retain(|path| {
        let is_named = path.canonicalize().is_ok_and(|path| ours.contains(&path));
        !is_named && !is_clutter(&file_name(path)) && !holds_only_reports(path, &mut ledger)
    });
    paths.sort();
    Ok(paths)
}

/// Whether `path` is a report just as we wrote it, or a folder of nothing else.
fn holds_only_reports(path: &Path, ledger: &mut Ledger) -> bool {
    let entries =
        WalkDir::new(path).into_iter().filter_entry(|entry| !is_clutter(&file_name(entry.path())));
    let mut files = entries.flatten().filter(|entry| !entry.file_type().is_dir()).peekable();
    files.peek().is_some()
        && files.all(|file| ledger.look_up(file.path()) == Some(Contents::Report))
}

impl Handin {
    /// A file, folder or archive that is all of one student's work, and bears their name.
    fn whole(path: &Path) -> Self {
        let named = path.canonicalize().ok().filter(|_| path.file_name().is_none());
        let whole = file_name(named.as_deref().unwrap_or(path));
        let (stem, inside) = match Archive::named(&whole) {
            _ if path.is_dir() => (whole.as_str(), ""),
            Some((_, stem)) => (stem, ""),
            None => (super::run::language::stem(&whole), whole.as_str()),
        };
        Self {
            name: stem.to_owned(),
            path: path.to_owned(),
            parts: vec![Part { path: path.to_owned(), name: inside.to_owned() }],
            ..Self::default()
        }
    }

    /// Whether all of it came in one archive.
    fn is_an_archive(&self) -> bool {
        self.parts.iter().any(|part| part.name.is_empty() && part.path.is_file())
    }

    /// Whether it is one file, which may then bear its author's name and not the one that was asked for.
    pub fn is_one_file(&self) -> bool {
        matches!(&self.parts[..], [part] if !part.name.is_empty() && Archive::named(&part.name).is_none() && part.path.is_file())
    }
}

/// Gives longer names to those who share one.
fn tell_apart(handins: &mut [Handin]) {
    let longer: [fn(usize, &Handin) -> String; 3] = [
        |_, handin| match &handin.id {
            Some(id) => format!("{} ({id})", handin.name),
            None if handin.parts.is_empty() || !handin.cells.is_empty() => handin.name.clone(),
            None => file_name(&handin.path),
        },
        |_, handin| match handin.parts.is_empty() {
            true => handin.name.clone(),
            false => handin.path.to_string_lossy().into_owned(),
        },
        |number, handin| format!("{} ({})", handin.name, number + 1),
    ];
    for lengthen in longer {
        let names: Vec<String> = handins.iter().map(|handin| handin.name.clone()).collect();
        for (number, handin) in handins.iter_mut().enumerate() {
            if handin.name.is_empty()
                || names.iter().filter(|name| **name == handin.name).count() > 1
            {
                handin.name = lengthen(number, handin);
            }
        }
    }
}
