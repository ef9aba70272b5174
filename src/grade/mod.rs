//! Grades submissions against an assignment. What a check means is up to the game's grader.
//!
//! An `assignment` says what to check, and `class` finds each student's programs. `run` builds and
//! starts one, and the graders in `games` talk to it through `dialogue`. `marking` makes outcomes of
//! what they find, and `results` writes the reports. `solution` runs the teacher's own programs.

pub mod assignment;
pub mod class;
mod dialogue;
mod digest;
mod games;
mod marking;
pub mod results;
pub mod run;
mod solution;
mod spreadsheet;

use std::io;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

pub use digest::Digest;
pub use run::process::sandbox::NoSandbox;
pub use run::process::{interrupt, is_interrupted};

use crate::text::{self, Undecodable};
use assignment::{Assignment, AssignmentError};
use class::{Handin, RosterFault, Source};
use results::SubmissionReport;
use results::corrections::RowFault;
use results::upload::ColumnFault;
use run::RunFolder;
use run::doctor::{self, Checkup};
use run::process::sandbox::{Commands, Sandbox};
use run::submission::Runner;
use solution::SolutionError;
use spreadsheet::NotATable;

/// Why nothing could be graded.
#[derive(Debug, thiserror::Error)]
pub enum GradeError {
    #[error("cannot read {}", path.display())]
    Unreadable { path: PathBuf, source: io::Error },
    #[error("{}:{}: {fault}", path.display(), fault.line())]
    Roster { path: PathBuf, fault: RosterFault },
    #[error("{}:{line}: {fault}", path.display())]
    Correction { path: PathBuf, line: u64, fault: RowFault },
    #[error("{}: {fault}", path.display())]
    Column { path: PathBuf, fault: ColumnFault },
    #[error("{}:1: {cause}", path.display())]
    NotATable { path: PathBuf, cause: NotATable },
    #[error(
        "{} holds the marks for `{held}`, and not for `{wanted}`; name those exercises to add to it, or give another `--out-dir`",
        path.display()
    )]
    OtherExercises { path: PathBuf, held: String, wanted: String },
    #[error("{} was written by a later release of scoresheet; use that one, or another `--out-dir`", .0.display())]
    LaterRelease(PathBuf),
    #[error("{} holds no program, so it cannot be the starter", .0.display())]
    NoStarter(PathBuf),
    #[error("{}: {cause}", path.display())]
    Undecodable { path: PathBuf, cause: Undecodable },
    #[error("there is no submission in {}", .0.display())]
    EmptyClass(PathBuf),
    #[error("`--task` is for a download from Teams, and {} has no folders for tasks", .0.display())]
    NoTasks(PathBuf),
    #[error("{} has no task `{wanted}`, only {listed}", path.display())]
    UnknownTask { path: PathBuf, wanted: String, listed: String },
    #[error(
        "`{name}` is neither a built-in assignment nor a file; {}",
        nearest.map_or("`scoresheet grade --list` names the built-in ones".into(), |name| format!("did you mean `{name}`?"))
    )]
    UnknownAssignment { name: String, nearest: Option<&'static str> },
    #[error("`{name}` cannot be graded in one run with the assignments before it: it {reason}")]
    Conflict { name: String, reason: &'static str },
    #[error(transparent)]
    Assignment(#[from] AssignmentError),
    #[error(transparent)]
    Solution(#[from] SolutionError),
    #[error("cannot make a temporary folder: {0}")]
    Scratch(io::Error),
    #[error(transparent)]
    Unwritable(#[from] io::Error),
}

impl GradeError {
    /// Says of an error that it came from reading `path`.
    fn unreadable(path: &Path) -> impl Fn(io::Error) -> Self {
        |source| Self::Unreadable { path: path.to_owned(), source }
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
        let scratch = RunFolder::new(scratch.keep());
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
        let sandbox = Sandbox::open(private, self.scratch.path(), commands)?;
        Ok(self.sandbox.insert(sandbox).name())
    }

    pub fn assignment(&self) -> &'a Assignment {
        self.assignment
    }

    /// The report does not yet say [whose](SubmissionReport::file_under) it is.
    pub fn grade(&self, handin: &Handin) -> SubmissionReport {
        SubmissionReport::new(self.assignment, class::mark(self, handin))
    }

    /// Equal for two hand-ins that we would mark alike. `None` if there is nothing that we could mark.
    pub fn digest(&self, handin: &Handin) -> Option<Digest> {
        class::digest(self, handin)
    }

    /// The sources of the program at `path`, which the students were given to start from.
    pub fn starter(&self, path: &Path) -> Result<Vec<Source>, GradeError> {
        path.metadata().map_err(GradeError::unreadable(path))?;
        class::sources_at(self, path).ok_or_else(|| GradeError::NoStarter(path.to_owned()))
    }

    /// Tries each language's toolchains in turn, as it would use them.
    pub fn checkups(&self) -> impl Iterator<Item = Checkup> {
        doctor::checkups(self.runner(&self.scratch))
    }

    /// What starts the runs of one program, whose folders it makes in `scratch`.
    fn runner<'s>(&'s self, scratch: &'s RunFolder) -> Runner<'s> {
        Runner::new(self.assignment, self.sandbox.as_ref(), scratch.path())
    }
}
