//! Finds the programs in a hand-in, and marks each. Where the work may be in a file that we cannot
//! read, there is no mark.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use super::best::{self, Candidate};
use super::{Handin, is_a_download, unpack};
use crate::grade::games::Marked;
use crate::grade::marking::Outcome;
use crate::grade::run::language::{self, FoundProgram};
use crate::grade::run::submission::running::RunFolder;
use crate::grade::run::submission::{StagedSubmission, stage};
use crate::grade::{Grader, Marks};
use crate::text::{self, pattern, phrase::quote};

/// One for each exercise of `all`, and some to spare.
const MOST_PROGRAMS: usize = 24;
/// Programs under more different names than this, numbers aside, are a class's.
const MOST_NAMES: usize = 8;
/// How many of the files that were left out are named.
const MOST_UNREAD: usize = 3;

/// A copy of a hand-in, which is removed with its folder.
type Staged = (RunFolder, unpack::Copied);

impl Grader<'_> {
    /// Fills in `marks`, or says why there are none.
    pub fn mark(&self, marks: &mut Marks) -> Result<(), String> {
        let (handin, exercises) = (&marks.handin, &self.assignment.exercises);
        handin.doubt.clone().map_or(Ok(()), Err)?;
        let hint = |reason: String| match handin.is_named_alone {
            true => {
                format!("{reason}; if this is the work of a whole class, put `--class` before it")
            }
            false => reason,
        };
        let stage = || self.stage(handin).map_err(|error| hint(error.to_string()));
        let first = stage()?;
        let (names, mut unread) = (
            stage::list(&first.1.root),
            Vec::from_iter(first.1.left_out.iter().map(ToString::to_string)),
        );
        unread.truncate(MOST_UNREAD);
        if is_a_download(&names) {
            return Err("this looks like a whole class's download; give it to `--class`".to_owned());
        }
        let detected = language::detect(
            &first.1.root,
            &names,
            self.assignment.support().main,
            self.assignment.encoding,
        );
        let found: Vec<Result<&FoundProgram, &str>> = match &detected {
            Ok(all) => self.worth_marking(all, handin).map_err(hint)?.into_iter().map(Ok).collect(),
            Err(reason) => vec![Err(reason)],
        };
        let has_only_text =
            detected.is_err() && names.iter().all(|name| is_text(&first.1.root.join(name)));

        // A build changes its copy, so each program has one of its own.
        let copies = [Ok(first)].into_iter().chain(std::iter::repeat_with(stage));
        let mut candidates = Vec::new();
        for (found, staged) in found.iter().zip(copies) {
            candidates.push(self.mark_program(handin, *found, &staged?));
            if !candidates[0].was_sought || best::have_full_marks(&candidates, exercises) {
                break;
            }
        }

        let marked = || candidates.iter().flat_map(Candidate::marked);
        let lacks_something = marked().flat_map(|marked| &marked.outcomes).any(Outcome::is_missing);
        let shows_nothing =
            marked().next().is_some() && marked().all(|marked| !marked.is_attempted);
        let was_sought = candidates[0].was_sought;
        let document =
            names.iter().find(|name| pattern!(r"(?i)\.(docx?|odt|rtf|pages|pdf)$").is_match(name));
        match (&detected, document) {
            _ if !unread.is_empty() && (lacks_something || shows_nothing) => {
                return Err(if names.is_empty() {
                    hint(unread.join("; "))
                } else {
                    unread.join("; ")
                });
            }
            (Err(reason), _)
                if was_sought
                    && lacks_something
                    && !names.is_empty()
                    && (shows_nothing || !has_only_text) =>
            {
                return Err(reason.clone());
            }
            (Ok(_), Some(document)) if was_sought && shows_nothing => {
                return Err(format!(
                    "the program shows no sign of the work, which may be in {}",
                    quote(document)
                ));
            }
            _ => marks.advice = unread,
        }
        if was_sought && found.len() > 1 {
            marks.advice.push(hint(format!(
                "there are {} programs, and each exercise has the best mark of any",
                found.len()
            )));
        }
        best::choose(candidates, exercises, marks)
    }

    fn stage(&self, handin: &Handin) -> io::Result<Staged> {
        let scratch = tempfile::tempdir_in(&self.scratch.0)?.keep();
        let scratch = RunFolder(dunce::canonicalize(scratch)?);
        let keeps_layout = self.assignment.has_own_commands();
        let copy = unpack::copy_handin(handin, &scratch.copy(), &self.private, keeps_layout)?;
        Ok((scratch, copy))
    }

    /// Each different program once, unless there are too many.
    fn worth_marking<'p>(
        &self,
        all: &'p [FoundProgram],
        handin: &Handin,
    ) -> Result<Vec<&'p FoundProgram>, String> {
        if self.assignment.has_own_commands() {
            return Ok(vec![&all[0]]);
        }
        let (mut programs, mut names) = (Vec::<&FoundProgram>::new(), BTreeSet::new());
        for found in all {
            let top = found.entry.origin.split(['/', '.']).next().unwrap_or_default();
            names.insert(top.replace(|c: char| !c.is_alphabetic(), ""));
            if !programs.iter().any(|known| known.is_same(found)) {
                programs.push(found);
            }
            if programs.len() > MOST_PROGRAMS || (handin.is_named_alone && names.len() > MOST_NAMES)
            {
                return Err(format!(
                    "there are {} programs, which is too many for one student",
                    all.len()
                ));
            }
        }
        Ok(programs)
    }

    fn mark_program(
        &self,
        handin: &Handin,
        found: Result<&FoundProgram, &str>,
        (scratch, copy): &Staged,
    ) -> Candidate {
        let (assignment, sandbox) = (self.assignment, self.sandbox.as_ref());
        let submission = StagedSubmission::new(
            assignment,
            sandbox,
            handin.is_one_file(),
            found,
            &scratch.0,
            copy.root.clone(),
        );
        // The exact ones go first, so that a fault of theirs is not charged to the others as well.
        let mut exercises: Vec<_> = assignment.exercises.iter().enumerate().collect();
        exercises.sort_by_key(|(_, exercise)| exercise.suite.is_lenient());
        let (mut notes, mut all) = (None, Vec::new());
        all.resize_with(exercises.len(), Marked::default);
        let mut fingerprints = vec![found.ok().and_then(FoundProgram::fingerprint); all.len()];
        for (place, exercise) in exercises {
            let marked = &mut all[place];
            *marked = exercise.suite.mark(&submission, &mut notes);
            marked.is_attempted &= !marked.outcomes.is_empty();
            fingerprints[place].take_if(|_| !exercise.suite.shows_own_work(marked));
            for (index, record) in &exercise.records {
                let outcome = record.mark(&submission);
                marked.is_attempted |= !outcome.is_missing();
                marked.outcomes.insert(*index, outcome);
            }
        }
        let wrappers = copy.root.strip_prefix(scratch.copy());
        let path = |found: &FoundProgram| {
            let path = wrappers.unwrap_or(Path::new("")).join(&found.entry.origin);
            path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
        };
        Candidate {
            name: found.ok().map(path),
            was_sought: submission.was_sought(),
            length: found.map_or(0, FoundProgram::length),
            fingerprints,
            advice: submission.advice.take(),
            exercises: submission.into_trouble().or_else(|| first_doubt(&all)).map_or(Ok(all), Err),
        }
    }
}

/// One check that is unsure leaves the whole program without a mark.
fn first_doubt(exercises: &[Marked]) -> Option<String> {
    exercises.iter().flat_map(|marked| &marked.outcomes).find_map(|outcome| match outcome {
        Outcome::Unsure(doubt) => Some(doubt.to_string()),
        Outcome::Passed | Outcome::Failed(_) => None,
    })
}

/// Whether a check could have made anything of the file. What was too large to copy is empty.
fn is_text(path: &Path) -> bool {
    let is_text =
        |text: String| !text.is_empty() && !text.contains('\0') && !text.starts_with("%PDF");
    stage::read(path).is_ok_and(|bytes| is_text(text::decode(&bytes, None).0))
}
