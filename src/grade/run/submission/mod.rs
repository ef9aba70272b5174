//! One program as a game's grader sees it: staged once, built when first needed, copied for each run.
//!
//! `stage` handles the files of our copy. `build` follows the language's recipe, and leaves the
//! program `built`. The `runner` starts it, or one of its `hosts` does, and `running` is one such
//! run, which adds to the `history`. If no run gets as far as a question, `trial` tests the toolchain.

mod build;
mod built;
mod history;
mod hosts;
mod runner;
mod running;
pub mod stage;
pub mod trial;

use std::cell::{Cell, OnceCell, RefCell};
use std::path::Path;
use std::time::{Duration, SystemTime};

pub use runner::Runner;

use super::Trouble;
use super::language::{self, FoundProgram, Language, NoProgram, Toolchain};
use crate::grade::dialogue::{File, Program, Stop, Submission};
use build::Builder;
use built::{Built, LaunchError, SourceFacts};
use history::History;
use hosts::Hosts;
use running::RunningProgram;

/// Our copy of a student's work, and the program to run there.
pub struct Work<'a> {
    /// The build changes this folder.
    pub folder: &'a Path,
    pub found: Result<&'a FoundProgram, &'a NoProgram>,
    /// All that was handed in is one file.
    pub is_one_file: bool,
}

/// A student's work, ready for a game's grader.
pub struct StagedSubmission<'a> {
    runner: Runner<'a>,
    work: Work<'a>,
    /// The files that were handed in.
    names: Vec<String>,
    built: OnceCell<Result<Built, LaunchError>>,
    /// The build that leaves unset variables alone, if there is one, and whether launches start it.
    plain: OnceCell<Option<Built>>,
    launches_plain: Cell<bool>,
    /// The last toolchain that the build tried.
    toolchain: Cell<Option<(&'static Language, &'static Toolchain)>>,
    history: History,
    hosts: Hosts,
    advice: RefCell<Vec<String>>,
}

impl<'a> StagedSubmission<'a> {
    pub fn new(runner: Runner<'a>, work: Work<'a>) -> Self {
        Self {
            runner,
            names: stage::list(work.folder),
            work,
            built: OnceCell::new(),
            plain: OnceCell::new(),
            launches_plain: Cell::new(false),
            toolchain: Cell::new(None),
            history: History::default(),
            hosts: Hosts::default(),
            advice: RefCell::default(),
        }
    }

    /// Whether any check has asked for the program.
    pub fn was_sought(&self) -> bool {
        self.built.get().is_some()
    }

    /// The remarks that the compiler and the graders have made.
    pub fn advice(&self) -> Vec<String> {
        self.advice.borrow().clone()
    }

    /// What kept us from grading, if anything did. This may try the toolchain on a program of ours.
    pub fn into_trouble(self) -> Option<Trouble> {
        match self.history.trouble() {
            None if self.history.has_asked() => None,
            trouble @ (None | Some(Trouble::NotBuilt { .. })) => {
                self.broken_toolchain().or(trouble.cloned())
            }
            Some(trouble) => Some(trouble.clone()),
        }
    }

    fn broken_toolchain(&self) -> Option<Trouble> {
        let (language, toolchain) = self.toolchain.get()?;
        let complaint = trial::complaint_about(&self.runner, language, toolchain)?;
        Some(Trouble::BrokenToolchain { package: toolchain.package, complaint })
    }

    fn build(&self) -> Result<Built, LaunchError> {
        let folder = self.runner.new_folder()?;
        let mut builder = Builder::new(&self.runner, self.work.folder, folder.temporary());
        let built = builder.build(self.work.found);
        self.toolchain.set(builder.last_tried());
        let built = built?;
        for warning in &built.warnings {
            self.advise(format!("the compiler says: {warning}"));
        }
        Ok(built)
    }

    fn build_plainly(&self) -> Option<Built> {
        if !self.built.get()?.as_ref().ok()?.fills_variables {
            return None;
        }
        let folder = self.runner.new_folder().ok()?;
        let builder = Builder::new(&self.runner, self.work.folder, folder.temporary());
        builder.plain().build(self.work.found).ok()
    }

    fn start(&self, args: &[String], files: &[File]) -> Result<RunningProgram<'_>, LaunchError> {
        let built = match self.plain.get() {
            Some(Some(plain)) if self.launches_plain.get() => plain,
            _ => self.built.get_or_init(|| self.build()).as_ref().map_err(LaunchError::clone)?,
        };
        RunningProgram::start(&self.runner, built, &self.history, &self.hosts, args, files)
    }

    /// `None` until the program has been built.
    fn source_facts(&self) -> Option<&SourceFacts> {
        Some(&self.built.get()?.as_ref().ok()?.sources)
    }

    /// A file handed in by itself bears its author's name, and so may stand for any other.
    fn may_be_renamed(&self, name: &str) -> bool {
        self.work.is_one_file && self.work.found.is_err() && !language::is_source(name)
    }

    /// A file that was handed in, unless a build has put a link to somewhere else in its place.
    fn read(&self, name: &str) -> Option<File> {
        let path = self.work.folder.join(name);
        if !dunce::canonicalize(&path).ok()?.starts_with(self.work.folder) {
            return None;
        }
        Some(File { name: name.to_owned(), bytes: stage::read(&path).ok()? })
    }
}

impl Submission for StagedSubmission<'_> {
    fn launch(&self, args: &[String], files: &[File]) -> Result<Box<dyn Program + '_>, Stop> {
        if let Some(stop) = self.history.foreseen_stop(args) {
            return Err(stop);
        }
        match self.start(args, files) {
            Ok(running) => Ok(Box::new(running)),
            Err(LaunchError::Theirs(stop)) => Err(stop),
            Err(LaunchError::Ours(trouble)) => {
                self.history.give_up_openly(trouble);
                Err(Stop::Abandoned)
            }
        }
    }

    fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    fn source(&self) -> String {
        self.work.found.map(FoundProgram::as_written).unwrap_or_default()
    }

    fn renew_chance(&self) {
        if self.source_facts().is_some_and(|sources| sources.is_seeded_by_the_second) {
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
            // This is a little past the next second, since `time` reads a coarse clock.
            std::thread::sleep(Duration::from_millis(1020 - u64::from(now.subsec_millis())));
        }
    }

    fn uses_chance(&self) -> bool {
        self.source_facts().is_some_and(|sources| sources.uses_chance)
    }

    fn with_plain_build(&self, play: &mut dyn FnMut()) {
        if self.plain.get_or_init(|| self.build_plainly()).is_some() {
            self.launches_plain.set(true);
            play();
            self.launches_plain.set(false);
        }
    }

    fn enter_hidden_check(&self) {
        // A program could hide a secret in its JVM, or in the dates of its files, for a later run to print.
        self.hosts.close();
        if !self.runner.assignment().shows_hidden {
            self.history.conceal_trouble();
        }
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
        let names = self.names.iter();
        let names = names.filter(|name| wanted.is_match(name) || self.may_be_renamed(name));
        names.filter_map(|name| self.read(name)).collect()
    }
}
