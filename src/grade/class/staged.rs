//! Our copy of a hand-in, and what can be told of it without running anything.

use std::io;
use std::path::{MAIN_SEPARATOR, Path};

use super::unpack::{self, Copied};
use super::{Handin, NoMark, Source};
use crate::grade::run::RunFolder;
use crate::grade::run::language::{self, FoundProgram, NoProgram};
use crate::grade::run::submission::{StagedSubmission, Work, stage};
use crate::grade::{Digest, Grader};

/// A copy of a hand-in, in a folder that also holds its runs and is removed with it.
pub struct Staged {
    scratch: RunFolder,
    copy: Copied,
    is_one_file: bool,
}

impl Staged {
    pub fn new(grader: &Grader<'_>, handin: &Handin) -> Result<Self, NoMark> {
        Self::make(grader, handin).map_err(|error| NoMark::NotCopied(error).with_hint_for(handin))
    }

    fn make(grader: &Grader<'_>, handin: &Handin) -> io::Result<Self> {
        let scratch = tempfile::tempdir_in(grader.scratch.path())?.keep();
        let scratch = RunFolder::new(dunce::canonicalize(scratch)?);
        let keeps_layout = grader.assignment.has_own_commands();
        let copy = unpack::copy_handin(handin, &scratch.copy(), &grader.private, keeps_layout)?;
        Ok(Self { scratch, copy, is_one_file: handin.is_one_file() })
    }

    pub fn copy(&self) -> &Copied {
        &self.copy
    }

    /// The copy's programs, the likeliest first.
    pub fn programs(&self, grader: &Grader<'_>) -> Result<Vec<FoundProgram>, NoProgram> {
        let (root, assignment) = (&self.copy.root, grader.assignment);
        language::detect(root, &stage::list(root), assignment.support().main, assignment.encoding)
    }

    /// The program that was `found`, ready for a game's grader. Its build changes the copy.
    pub fn submission<'a>(
        &'a self,
        grader: &'a Grader<'_>,
        found: Result<&'a FoundProgram, &'a NoProgram>,
    ) -> StagedSubmission<'a> {
        let work = Work { folder: &self.copy.root, found, is_one_file: self.is_one_file };
        StagedSubmission::new(grader.runner(&self.scratch), work)
    }

    /// The path of the file `name` within the hand-in, with any folders that it came wrapped in.
    pub fn path_of(&self, name: &str) -> String {
        let wrappers = self.copy.root.strip_prefix(self.scratch.copy()).unwrap_or(Path::new(""));
        wrappers.join(name).to_string_lossy().replace(MAIN_SEPARATOR, "/")
    }

    /// The sources of a program. A ready-made one has none.
    pub fn sources(&self, found: &FoundProgram) -> Vec<Source> {
        let written = found.sources().filter(|source| !source.as_written.is_empty());
        let sources = written.map(|source| Source {
            name: self.path_of(&source.origin),
            built_as: source.file_name().to_owned(),
            text: source.as_written.clone(),
        });
        sources.collect()
    }
}

/// The digest of all that marking would see of `handin`.
pub fn digest(grader: &Grader<'_>, handin: &Handin) -> Option<Digest> {
    let staged = Staged::new(grader, handin).ok()?;
    let top = staged.scratch.copy();
    let mut parts = vec![Digest::of([[u8::from(staged.is_one_file)]])];
    for name in stage::list(&top) {
        parts.push(Digest::of([name.as_bytes(), &std::fs::read(top.join(&name)).ok()?]));
    }
    parts.push(Digest::of(staged.copy.left_out.iter().map(ToString::to_string)));
    Some(Digest::of(parts))
}

/// The sources of the program at `path`, which is a file, a folder or an archive.
pub fn sources_at(grader: &Grader<'_>, path: &Path) -> Option<Vec<Source>> {
    let staged = Staged::new(grader, &Handin::whole(path)).ok()?;
    Some(staged.sources(staged.programs(grader).ok()?.first()?))
}
