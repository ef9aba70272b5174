//! Grades submissions against an assignment. What a check means is up to the game's grader.
//!
//! `handin` finds each student's work, and `candidates` the programs in it. `submission` builds one
//! by the table in `language`, and lends it to the `assignment`'s checks. Every run is a `process`
//! under limits. Of several programs, each exercise takes the `best`. `doctor` tries each language.

pub mod assignment;
pub mod class;
mod dialogue;
mod games;
mod marking;
pub mod results;
pub mod run;

use std::io;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

pub use run::process::{interrupt, is_interrupted};

use assignment::{Assignment, AssignmentError};
use class::Handin;
pub use run::process::sandbox::NoSandbox;
use run::process::sandbox::{Commands, Sandbox};
use run::submission::running::RunFolder;

use crate::grade::games::Marked;
use crate::text::{self, Undecodable};

/// Why nothing could be graded.
#[derive(Debug, thiserror::Error)]
pub enum GradeError {
    #[error("cannot read {}", path.display())]
    Unreadable { path: PathBuf, source: io::Error },
    #[error("{}:{line}: {cause}", path.display())]
    Roster { path: PathBuf, line: u64, cause: String },
    #[error("{}: {cause}", path.display())]
    Undecodable { path: PathBuf, cause: Undecodable },
    #[error("there is no submission in {}", .0.display())]
    EmptyClass(PathBuf),
    #[error(
        "`{name}` is neither a built-in assignment nor a file; {}",
        nearest.map_or("`scoresheet grade --list` names the built-in ones".into(), |name| format!("did you mean `{name}`?"))
    )]
    UnknownAssignment { name: String, nearest: Option<&'static str> },
    #[error("`{name}` cannot be graded in one run with the assignments before it: it {reason}")]
    Conflict { name: String, reason: &'static str },
    #[error(transparent)]
    Assignment(#[from] AssignmentError),
    #[error("cannot make a temporary folder: {0}")]
    Scratch(io::Error),
}

/// One student's results.
pub struct Marks {
    pub handin: Handin,
    /// The results in each exercise, or the trouble of ours that prevented them.
    pub exercises: Result<Vec<Marked>, String>,
    /// Remarks that do not change the mark.
    pub advice: Vec<String>,
    /// For each exercise, the file that was marked, as a path within the hand-in.
    pub programs: Vec<Option<String>>,
    /// The other students whose program is this one, but for comments, spacing and names.
    pub same_as: Vec<String>,
    /// Of the programs that were marked and hold work of the student's.
    fingerprints: Vec<u64>,
}

/// Fills in each student's `same_as`.
pub fn note_copies(class: &mut [Marks]) {
    for own in 0..class.len() {
        let is_same = |other: &Marks| {
            other.fingerprints.iter().any(|print| class[own].fingerprints.contains(print))
        };
        let others = class.iter().enumerate().filter(|(at, other)| *at != own && is_same(other));
        class[own].same_as = others.map(|(_, other)| other.handin.name.clone()).collect();
    }
}

/// The text of a file of the teacher's, in which no name or pattern may be garbled.
fn decode_exactly(
    path: &Path,
    bytes: &[u8],
    encoding: Option<&'static Encoding>,
) -> Result<String, GradeError> {
    match text::decode(bytes, encoding) {
        (text, None) => Ok(text),
        // A spreadsheet in its own format has no encoding to name. Its reader will say what it is.
        (text, Some(_)) if text.contains('\0') => Ok(text),
        (_, Some(cause)) => Err(GradeError::Undecodable { path: path.to_owned(), cause }),
    }
}

/// A new temporary folder that no other user can enter.
fn private_folder() -> io::Result<tempfile::TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("scoresheet-").tempdir()
}

/// Grades submissions, from any number of threads.
pub struct Grader<'a> {
    assignment: &'a Assignment,
    /// Files that must not reach a program, even from its own folder.
    private: Vec<PathBuf>,
    sandbox: Option<Sandbox>,
    scratch: RunFolder,
}

impl<'a> Grader<'a> {
    pub fn new(assignment: &'a Assignment, private: Vec<PathBuf>) -> Result<Self, GradeError> {
        let scratch = private_folder().map_err(GradeError::Scratch)?;
        let scratch = RunFolder(scratch.keep());
        Ok(Self { assignment, private, sandbox: None, scratch })
    }

    /// Runs programs in a sandbox from now on, and returns its name. They see none of `hidden`.
    pub fn enter_sandbox(
        &mut self,
        hidden: impl IntoIterator<Item = PathBuf>,
    ) -> Result<&'static str, NoSandbox> {
        let private = hidden.into_iter().chain(self.private.clone());
        let commands =
            if self.assignment.has_own_commands() { Commands::Assignments } else { Commands::Ours };
        let sandbox = Sandbox::open(private, &self.scratch.0, commands)?;
        Ok(self.sandbox.insert(sandbox).name())
    }

    pub fn grade(&self, handin: &Handin) -> Marks {
        let mut marks = Marks {
            handin: handin.clone(),
            exercises: Ok(Vec::new()),
            advice: Vec::new(),
            programs: vec![None; self.assignment.exercises.len()],
            same_as: Vec::new(),
            fingerprints: Vec::new(),
        };
        if let Err(reason) = self.mark(&mut marks) {
            let whose = match handin.doubt {
                Some(_) => handin.name.clone(),
                None => handin.path.display().to_string(),
            };
            marks.exercises = Err(format!("cannot grade {whose}: {reason}"));
        }
        marks
    }
}
