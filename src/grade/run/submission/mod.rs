//! One submission as a game's grader sees it: staged once, built when first needed, copied for each run.
//!
//! `stage` handles our copy and `build` follows its language's recipe. `running` is one run, with its
//! misbehaviour put as failures. If no run gets as far as a question, `trial` tests the toolchain.

mod build;
pub mod running;
pub mod stage;
mod trial;

use std::cell::{Cell, OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use rand::RngExt;

use crate::grade::assignment::Assignment;
use crate::grade::dialogue::{Doubt, File, Program, Stop, Submission};
use crate::grade::run::language::{FoundProgram, Language, SEED_VARIABLE, Toolchain};
use crate::grade::run::process::Process;
use crate::grade::run::process::sandbox::{self, Sandbox};
use crate::search::random_stream;
use build::{BuildError, Builder, Built};
use running::{RunFolder, RunningProgram};

/// How many time limits one submission may cost by hanging, over all its exercises.
const MOST_HANGS: usize = 15;

const CONCEALED: &str = "the reason may quote a hidden check, so only `--show-hidden` gives it";

/// Our copy of one student's work.
pub struct StagedSubmission<'a> {
    pub assignment: &'a Assignment,
    sandbox: Option<&'a Sandbox>,
    /// The program to run, or why there is none.
    found: Result<&'a FoundProgram, &'a str>,
    is_one_file: bool,
    scratch: &'a Path,
    staged: PathBuf,
    /// The files that were handed in.
    names: Vec<String>,
    built: OnceCell<Result<(Built, Vec<String>), BuildError>>,
    toolchain: Cell<Option<(&'static Language, &'static Toolchain)>>,
    runs: Cell<usize>,
    /// Whether any run has waited for input, which shows that the toolchain works.
    has_asked: Cell<bool>,
    hangs: Cell<usize>,
    /// A hang before any input, with the arguments of that run. It is not waited for twice.
    stall: RefCell<Option<(Vec<String>, Stop)>>,
    trouble: OnceCell<String>,
    /// A reason to give up could now quote what the student may not see.
    conceals_trouble: Cell<bool>,
    pub advice: RefCell<Vec<String>>,
}

impl<'a> StagedSubmission<'a> {
    pub fn new(
        assignment: &'a Assignment,
        sandbox: Option<&'a Sandbox>,
        is_one_file: bool,
        found: Result<&'a FoundProgram, &'a str>,
        scratch: &'a Path,
        staged: PathBuf,
    ) -> Self {
        let names = stage::list(&staged);
        let (built, runs, stall, trouble, advice) = Default::default();
        Self {
            assignment,
            sandbox,
            found,
            is_one_file,
            scratch,
            staged,
            names,
            built,
            toolchain: Cell::default(),
            runs,
            has_asked: Cell::default(),
            hangs: Cell::default(),
            stall,
            trouble,
            conceals_trouble: Cell::default(),
            advice,
        }
    }

    /// Whether any check has asked for the program.
    pub fn was_sought(&self) -> bool {
        self.built.get().is_some()
    }

    /// What kept us from grading, if anything did.
    pub fn into_trouble(self) -> Option<String> {
        if self.trouble.get().is_none() && !self.has_asked.get() {
            return self.toolchain_trouble();
        }
        self.trouble.into_inner()
    }

    /// Counts a run that went over the time limit. `stalled` is its arguments, if nothing was typed.
    fn note_hang(&self, stalled: Option<&[String]>, hang: &Stop) {
        if let Some(args) = stalled {
            self.stall.replace(Some((args.to_owned(), hang.clone())));
        }
        self.hangs.set(self.hangs.get() + 1);
        if self.hangs.get() == MOST_HANGS {
            self.give_up(Doubt::new(format!("the program hung {MOST_HANGS} times, which is as long as we wait; the last time, {hang}")));
        }
    }

    /// A file of the program as every run gets it.
    pub fn built_file(&self, name: &str) -> Option<Vec<u8>> {
        let (built, names) = self.built.get()?.as_ref().ok()?;
        let name = names.iter().find(|known| *known == name)?;
        stage::read(&self.staged.join(&built.home).join(name)).ok()
    }

    fn builder<'b>(&'b self, folder: &'b Path, temporary: &'b Path) -> Builder<'b> {
        Builder {
            assignment: self.assignment,
            sandbox: self.sandbox,
            folder,
            temporary,
            own_build: self.assignment.build.as_deref(),
            own_run: self.assignment.run.as_deref(),
            tried: &self.toolchain,
        }
    }

    fn build(&self) -> Result<(Built, Vec<String>), BuildError> {
        let folder = self.run_folder()?;
        let temporary = folder.temporary();
        let builder = self.builder(&self.staged, &temporary);
        let built = builder.build(self.found)?;
        for warning in &built.warnings {
            self.advise(format!("the compiler says: {warning}"));
        }
        let names = stage::list(&self.staged.join(&built.home));
        Ok((built, names))
    }

    fn run_folder(&self) -> io::Result<RunFolder> {
        let folder =
            RunFolder(self.scratch.join(self.runs.replace(self.runs.get() + 1).to_string()));
        [&folder.0, &folder.copy(), &folder.temporary()]
            .into_iter()
            .try_for_each(fs::create_dir)?;
        Ok(folder)
    }

    fn spawn(
        &self,
        built: &Built,
        args: &[String],
        folder: &RunFolder,
    ) -> Result<Process, BuildError> {
        let mut command =
            sandbox::command(self.sandbox, &built.run, &folder.copy(), &folder.temporary())?;
        let seed = random_stream(0, self.runs.get() as u64).random::<u32>() >> 1;
        command.args(args).env(SEED_VARIABLE, seed.to_string());
        let helpers = self.sandbox.map_or(0, Sandbox::helpers);
        Process::spawn(command, built.wiring, self.assignment.limits, helpers).map_err(|error| {
            let stop = Stop::DoesNotStart(error.to_string());
            let is_theirs = Path::new(&built.run.words[0]).is_relative()
                && match error.kind() {
                    io::ErrorKind::NotFound => true,
                    io::ErrorKind::WouldBlock | io::ErrorKind::OutOfMemory => false,
                    // On Windows, a school's policy or virus scanner may stop any new program.
                    _ => cfg!(unix),
                };
            if is_theirs { BuildError::Theirs(stop) } else { BuildError::Ours(stop.to_string()) }
        })
    }

    fn start(&self, args: &[String], files: &[File]) -> Result<RunningProgram<'_>, BuildError> {
        let (built, names) =
            self.built.get_or_init(|| self.build()).as_ref().map_err(BuildError::clone)?;
        let (folder, home) = (self.run_folder()?, self.staged.join(&built.home));
        let copy = folder.copy();
        let respelled = files.iter().flat_map(|file| {
            let names = built.spellings.of(&file.name).into_iter();
            names.map(|name| File { name, ..file.clone() })
        });
        let is_new = |other: &File| files.iter().all(|file| file.name != other.name);
        let files: Vec<File> = files.iter().cloned().chain(respelled.filter(is_new)).collect();
        for name in names
            .iter()
            .filter(|name| !files.iter().any(|file| file.name.eq_ignore_ascii_case(name)))
        {
            if let Some((parent, _)) = name.rsplit_once('/') {
                fs::create_dir_all(copy.join(parent))?;
            }
            fs::copy(home.join(name), copy.join(name))?;
        }
        for file in &files {
            stage::write(&copy.join(&file.name), &file.bytes)?;
        }
        let process = self.spawn(built, args, &folder)?;
        Ok(RunningProgram {
            process,
            folder,
            submission: self,
            args: args.to_owned(),
            given: files,
            typed: Vec::new(),
        })
    }
}

impl Submission for StagedSubmission<'_> {
    fn launch(&self, args: &[String], files: &[File]) -> Result<Box<dyn Program + '_>, Stop> {
        if self.trouble.get().is_some() {
            return Err(Stop::Abandoned);
        }
        if let Some((stalled, hang)) = &*self.stall.borrow()
            && stalled == args
        {
            return Err(hang.clone());
        }
        match self.start(args, files) {
            Ok(running) => Ok(Box::new(running)),
            Err(BuildError::Theirs(stop)) => Err(stop),
            Err(BuildError::Ours(reason)) => {
                // Trouble in building or starting it has nothing to do with any check, so it is never concealed.
                self.trouble.get_or_init(|| reason);
                Err(Stop::Abandoned)
            }
        }
    }

    fn source(&self) -> String {
        self.found.map(FoundProgram::as_written).unwrap_or_default()
    }

    fn renew_chance(&self) {
        if let Some(Ok((Built { is_seeded_by_the_second: true, .. }, _))) = self.built.get() {
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
            // A little more, since `time` reads a coarse clock.
            std::thread::sleep(Duration::from_millis(1020 - u64::from(now.subsec_millis())));
        }
    }

    fn uses_chance(&self) -> bool {
        matches!(self.built.get(), Some(Ok((built, _))) if built.uses_chance)
    }

    fn give_up(&self, doubt: Doubt) {
        self.trouble.get_or_init(|| {
            if self.conceals_trouble.get() { CONCEALED.to_owned() } else { doubt.to_string() }
        });
    }

    fn enter_hidden_check(&self) {
        self.conceals_trouble.set(!self.assignment.shows_hidden);
    }

    fn advise(&self, advice: String) {
        let mut given = self.advice.borrow_mut();
        if !given.contains(&advice) {
            given.push(advice);
        }
    }

    fn files(&self, pattern: &str) -> Vec<File> {
        let parts: Vec<String> = pattern.split('*').map(regex::escape).collect();
        let Ok(wanted) = regex::Regex::new(&format!("(?i)(^|/){}$", parts.join("[^/]*"))) else {
            return Vec::new();
        };
        // A file handed in by itself bears its author's name, not the one that was asked for.
        let is_renamed = |name: &str| {
            self.is_one_file && self.found.is_err() && !crate::grade::run::language::is_source(name)
        };
        let names = self.names.iter().filter(|name| wanted.is_match(name) || is_renamed(name));
        let is_regular = |name: &&String| {
            dunce::canonicalize(self.staged.join(name))
                .is_ok_and(|path| path.starts_with(&self.staged))
        };
        let read = |name: &String| {
            Some(File { name: name.clone(), bytes: stage::read(&self.staged.join(name)).ok()? })
        };
        names.filter(is_regular).filter_map(read).collect()
    }
}
