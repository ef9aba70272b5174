//! A program that is ready to be copied and run, or why there is none.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::stage;
use crate::grade::dialogue::{File, Stop};
use crate::grade::run::language::{FoundProgram, Host, Spellings};
use crate::grade::run::process::{Invocation, Wiring};
use crate::grade::run::{RunFolder, Trouble};

/// Why there is no program to talk to.
#[derive(Clone, Debug)]
pub enum LaunchError {
    Theirs(Stop),
    Ours(Trouble),
}

impl From<io::Error> for LaunchError {
    fn from(error: io::Error) -> Self {
        Self::Ours(error.into())
    }
}

/// What a build has made.
pub struct Built {
    pub run: Invocation,
    pub wiring: Wiring,
    /// A quicker way to run it many times, if this machine allows one.
    pub host: Option<Host>,
    /// The folder that each run gets a copy of.
    pub home: PathBuf,
    /// The files in that folder.
    pub files: Vec<String>,
    /// The compiler's first warnings about the student's sources.
    pub warnings: Vec<String>,
    pub sources: SourceFacts,
    /// As in its recipe.
    pub fills_variables: bool,
}

/// What a program's sources tell of how it will run.
#[derive(Default)]
pub struct SourceFacts {
    pub spellings: Spellings,
    pub uses_chance: bool,
    pub is_seeded_by_the_second: bool,
}

impl SourceFacts {
    fn of(found: &FoundProgram) -> Self {
        Self {
            spellings: found.spellings(),
            uses_chance: found.uses_chance(),
            is_seeded_by_the_second: found.is_seeded_by_the_second(),
        }
    }
}

impl Built {
    /// Takes note of the program's sources, and copies each of its files to the names that they have for it.
    pub fn with_sources(mut self, found: &FoundProgram) -> io::Result<Self> {
        self.sources = SourceFacts::of(found);
        for name in self.files.clone() {
            for other in self.sources.spellings.written_for(&name) {
                if !self.home.join(other).exists() {
                    fs::copy(self.home.join(&name), self.home.join(other))?;
                    self.files.push(other.clone());
                }
            }
        }
        Ok(self)
    }

    /// `files`, and each of them again under any other spelling that the program may look for.
    pub fn with_respellings(&self, files: &[File]) -> Vec<File> {
        let mut all = files.to_vec();
        for file in files {
            for name in self.sources.spellings.of(&file.name) {
                if files.iter().all(|other| other.name != name) {
                    all.push(File { name, bytes: file.bytes.clone() });
                }
            }
        }
        all
    }

    /// Copies the program into `folder`, with the `given` files in place of any of their names.
    pub fn copy_to(&self, folder: &Path, given: &[File]) -> io::Result<()> {
        self.copy_all_but(&HashSet::new(), folder, given)
    }

    /// Makes a folder in which the program has run what [`copy_to`](Self::copy_to) makes of a new one.
    /// A file that is still as it should be stays, since to read it is much quicker than to make it.
    pub fn restore(&self, folder: &RunFolder, given: &[File]) -> io::Result<()> {
        stage::remove_all_but(&folder.temporary(), |_, _| false)?;
        let kept = stage::remove_all_but(&folder.copy(), |name, path| {
            match given.iter().find(|file| file.name.eq_ignore_ascii_case(name)) {
                Some(file) => file.name == name && stage::holds(path, &file.bytes),
                None => {
                    self.files.iter().any(|own| own == name)
                        && fs::read(self.home.join(name)).is_ok_and(|own| stage::holds(path, &own))
                }
            }
        })?;
        self.copy_all_but(&kept, &folder.copy(), given)
    }

    fn copy_all_but(
        &self,
        kept: &HashSet<String>,
        folder: &Path,
        given: &[File],
    ) -> io::Result<()> {
        for name in self.files.iter().filter(|name| !kept.contains(*name)) {
            if given.iter().any(|file| file.name.eq_ignore_ascii_case(name)) {
                continue;
            }
            if let Some((parent, _)) = name.rsplit_once('/') {
                fs::create_dir_all(folder.join(parent))?;
            }
            fs::copy(self.home.join(name), folder.join(name))?;
        }
        for file in given.iter().filter(|file| !kept.contains(&file.name)) {
            stage::write(&folder.join(&file.name), &file.bytes)?;
        }
        Ok(())
    }

    /// Whether every run begins with `file` just as it is.
    pub fn has(&self, file: &File) -> bool {
        self.files.contains(&file.name)
            && stage::read(&self.home.join(&file.name)).is_ok_and(|bytes| bytes == file.bytes)
    }
}
