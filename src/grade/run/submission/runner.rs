//! Starts compilers and programs, each in a folder of its own and in the sandbox.

use std::cell::Cell;
use std::path::Path;
use std::process::Command;
use std::{fs, io};

use rand::RngExt;

use super::built::{Built, LaunchError};
use super::hosts::Site;
use crate::grade::assignment::Assignment;
use crate::grade::dialogue::Stop;
use crate::grade::run::language::{Host, SEED_VARIABLE};
use crate::grade::run::process::sandbox::{self, Sandbox};
use crate::grade::run::process::{self, Invocation, Process, Wiring};
use crate::grade::run::{RunFolder, Trouble};
use crate::search::random_stream;

/// Starts the runs of one program.
pub struct Runner<'a> {
    assignment: &'a Assignment,
    sandbox: Option<&'a Sandbox>,
    scratch: &'a Path,
    /// How many folders it has made.
    folders: Cell<u64>,
    /// The number of the last run. The seed of a run without a clock depends on nothing else.
    last_run: Cell<u64>,
}

impl<'a> Runner<'a> {
    /// The runs' folders are made in `scratch`.
    pub fn new(
        assignment: &'a Assignment,
        sandbox: Option<&'a Sandbox>,
        scratch: &'a Path,
    ) -> Self {
        Self { assignment, sandbox, scratch, folders: Cell::new(0), last_run: Cell::new(1) }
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

    /// The seed of the next run. Runs with the same `clock` draw the same random numbers in every
    /// language, so that a game that goes by chance can be played again.
    pub(super) fn next_seed(&self, clock: Option<u64>) -> u32 {
        self.last_run.update(|last| last + 1);
        random_stream(0, clock.unwrap_or(self.last_run.get())).random::<u32>() >> 1
    }

    /// Whether a program that has a host can be run by it.
    pub(super) fn can_host(&self) -> bool {
        process::can_see_reads() && self.sandbox.is_none_or(Sandbox::suits_hosts)
    }

    /// Starts the `host` of `built`, and waits until it is ready for a run. `None` if it does not work.
    pub(super) fn start_host(&self, built: &Built, host: &Host) -> Option<Site> {
        let folder = self.new_folder().ok()?;
        built.copy_to(&folder.copy(), &[]).ok()?;
        let command = self.command(&host.run, &folder.copy(), &folder.temporary()).ok()?;
        let mut process =
            Process::spawn(command, Wiring::Hosted, self.assignment.limits, 0).ok()?;
        let is_ready = process.await_host(host.separation);
        is_ready.then_some(Site { process, folder })
    }

    /// Starts a program whose files are in `folder`.
    pub(super) fn spawn(
        &self,
        built: &Built,
        args: &[String],
        folder: &RunFolder,
        seed: u32,
    ) -> Result<Process, LaunchError> {
        let mut command = self.command(&built.run, &folder.copy(), &folder.temporary())?;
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
