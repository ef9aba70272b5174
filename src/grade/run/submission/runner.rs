//! Starts compilers and programs, each in a folder of its own and in the sandbox.

use std::cell::Cell;
use std::path::Path;
use std::process::Command;
use std::{fs, io};

use rand::RngExt;

use super::built::{Built, LaunchError};
use crate::grade::assignment::Assignment;
use crate::grade::dialogue::Stop;
use crate::grade::run::language::SEED_VARIABLE;
use crate::grade::run::process::sandbox::{self, Sandbox};
use crate::grade::run::process::{Invocation, Process};
use crate::grade::run::{RunFolder, Trouble};
use crate::search::random_stream;

/// Starts the runs of one program.
pub struct Runner<'a> {
    assignment: &'a Assignment,
    sandbox: Option<&'a Sandbox>,
    scratch: &'a Path,
    /// How many folders it has made. The random seed of a run without a clock depends on nothing else.
    folders: Cell<u64>,
}

impl<'a> Runner<'a> {
    /// The runs' folders are made in `scratch`.
    pub fn new(
        assignment: &'a Assignment,
        sandbox: Option<&'a Sandbox>,
        scratch: &'a Path,
    ) -> Self {
        Self { assignment, sandbox, scratch, folders: Cell::new(0) }
    }

    pub(super) fn assignment(&self) -> &'a Assignment {
        self.assignment
    }

    pub(super) fn new_folder(&self) -> io::Result<RunFolder> {
        let number = self.folders.replace(self.folders.get() + 1);
        let folder = RunFolder::new(self.scratch.join(number.to_string()));
        fs::create_dir(folder.path())?;
        fs::create_dir(folder.copy())?;
        fs::create_dir(folder.temporary())?;
        Ok(folder)
    }

    /// The command that runs `invocation` in `copy`, in the sandbox if there is one.
    pub(super) fn command(
        &self,
        invocation: &Invocation,
        copy: &Path,
        temporary: &Path,
    ) -> io::Result<Command> {
        sandbox::command(self.sandbox, invocation, copy, temporary)
    }

    /// Starts a program whose files are in `folder`. Runs with the same `clock` draw the same random
    /// numbers in every language, so that a game that goes by chance can be played again.
    pub(super) fn spawn(
        &self,
        built: &Built,
        args: &[String],
        folder: &RunFolder,
        clock: Option<u64>,
    ) -> Result<Process, LaunchError> {
        let mut command = self.command(&built.run, &folder.copy(), &folder.temporary())?;
        let seed = random_stream(0, clock.unwrap_or(self.folders.get())).random::<u32>() >> 1;
        command.args(args).env(SEED_VARIABLE, seed.to_string());
        let helpers = self.sandbox.map_or(0, Sandbox::helpers);
        Process::spawn(command, built.wiring, self.assignment.limits, helpers)
            .map_err(|error| blame(built.run.program(), &error))
    }
}

/// Whose fault it is that `program` did not start.
fn blame(program: &Path, error: &io::Error) -> LaunchError {
    let is_about_the_file = match error.kind() {
        io::ErrorKind::NotFound => true,
        io::ErrorKind::WouldBlock | io::ErrorKind::OutOfMemory => false,
        // On Windows, a school's policy or virus scanner may stop any new program.
        _ => cfg!(unix),
    };
    let stop = Stop::DoesNotStart(error.to_string());
    // A program with an absolute path is an interpreter, or some other tool of this machine's.
    if is_about_the_file && program.is_relative() {
        LaunchError::Theirs(stop)
    } else {
        LaunchError::Ours(Trouble::DoesNotStart(stop))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_student_answers_only_for_their_own_file() {
        let (own, tool) = (Path::new("./game"), std::env::temp_dir().join("python3"));
        let [missing, full] = [io::ErrorKind::NotFound, io::ErrorKind::OutOfMemory].map(Into::into);
        assert!(matches!(blame(own, &missing), LaunchError::Theirs(_)));
        assert!(matches!(blame(own, &full), LaunchError::Ours(_)));
        assert!(matches!(blame(&tool, &missing), LaunchError::Ours(_)));
    }
}
