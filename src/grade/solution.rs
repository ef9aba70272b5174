//! Runs the teacher's own programs, for an exercise that has a `model`.
//!
//! They are staged as a student's work is, and their copies are gone before any student's program starts.

use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};

use super::assignment::{Document, Exercise, NewCheck, Programs};
use super::class::{Handin, Staged};
use super::dialogue::{ProgramState, Stop, Submission};
use super::games::model::{self, ModelSuite, Recording, Refusal};
use super::{Digest, GradeError, Grader};

/// Why a check cannot be made, or the teacher's programs cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum SolutionError {
    #[error(
        "{0} has no `model`; add `starter` and `model` to it, with the names of your two programs"
    )]
    NoModel(String),
    #[error("cannot run {}: {reason}", path.display())]
    NotRun { path: PathBuf, reason: String },
    #[error("no check was added: {0}")]
    Refused(Refusal),
    #[error("no check was added: nothing was typed")]
    NoKeys,
    #[error("no check was added: a line is too long to be a key")]
    LongKey,
    #[error(
        "{file} has no further keys with the code `{code}`; its checks may have changed, so grade the class again"
    )]
    UnknownCode { file: String, code: String },
    #[error("cannot read what is typed: {0}")]
    Terminal(io::Error),
}

impl Grader<'_> {
    /// Runs the starter and the model on the checks of `exercise`, which `document` holds. `None` if it has no such programs.
    pub fn rehearse<'e>(
        &self,
        exercise: &'e Exercise,
        document: &Document,
    ) -> Result<Option<&'e Recording>, GradeError> {
        let Ok((programs, suite)) = parts(exercise) else {
            return Ok(None);
        };
        let rehearsed =
            self.with_both(programs, |starter, model| suite.rehearse(starter, model))?;
        Ok(Some(rehearsed.map_err(|refusal| document.explain(refusal))?))
    }

    /// That of the assignment, with any programs that it is marked against.
    pub fn assignment_digest(&self) -> Digest {
        let programs = self.assignment.exercises.iter().flat_map(|exercise| &exercise.programs);
        let paths = programs.flat_map(|it| [&it.starter, &it.model]);
        let digests = paths.filter_map(|path| self.digest(&Handin::whole(path)));
        Digest::of(digests.chain([self.assignment.digest.clone()]))
    }

    /// Lets the teacher play the model until it or the `input` ends, and makes a check of what was typed.
    pub fn record(
        &self,
        exercise: &Exercise,
        name: &str,
        input: &mut dyn BufRead,
        screen: &mut dyn Write,
    ) -> Result<NewCheck, GradeError> {
        let (programs, suite) = parts(exercise)?;
        self.with_both(programs, |starter, model| {
            let keys = relay(model, suite.seed(), input, screen)?;
            let unchanged = ModelSuite::is_unchanged(&keys, suite.seed(), starter, model)
                .map_err(SolutionError::Refused)?;
            if keys.is_empty() && unchanged {
                return Err(SolutionError::NoKeys.into());
            }
            Ok(NewCheck { name: name.to_owned(), keys, seed: None, unchanged, hidden: false })
        })?
    }

    /// A check of the further keys that have this `code`.
    pub fn adopt(
        &self,
        exercise: &Exercise,
        document: &Document,
        code: &str,
    ) -> Result<NewCheck, GradeError> {
        let (programs, suite) = parts(exercise)?;
        self.rehearse(exercise, document)?;
        let Some(variation) = suite.variation(code) else {
            return Err(SolutionError::UnknownCode {
                file: exercise.file.clone(),
                code: code.to_owned(),
            }
            .into());
        };
        let (keys, seed) = (variation.keys.clone(), variation.seed);
        let unchanged = self.with_both(programs, |starter, model| {
            ModelSuite::is_unchanged(&keys, seed, starter, model)
        })?;
        Ok(NewCheck {
            name: format!("further keys {code}"),
            keys,
            seed: Some(seed).filter(|seed| *seed != suite.seed()),
            unchanged: unchanged.map_err(SolutionError::Refused)?,
            hidden: variation.is_hidden,
        })
    }

    fn with_both<T>(
        &self,
        programs: &Programs,
        play: impl FnOnce(&dyn Submission, &dyn Submission) -> T,
    ) -> Result<T, SolutionError> {
        self.with_one(&programs.starter, |starter| {
            self.with_one(&programs.model, |model| play(starter, model))
        })?
    }

    /// Calls `play` with the program at `path`, and fails if that could not be built or run.
    fn with_one<T>(
        &self,
        path: &Path,
        play: impl FnOnce(&dyn Submission) -> T,
    ) -> Result<T, SolutionError> {
        let not_run = |reason: &dyn ToString| SolutionError::NotRun {
            path: path.to_owned(),
            reason: reason.to_string(),
        };
        let staged = Staged::new(self, &Handin::whole(path)).map_err(|reason| not_run(&reason))?;
        let found = staged.programs(self);
        let submission = staged.submission(self, found.as_ref().map(|programs| &programs[0]));
        let unbuilt = submission.launch(&[], &[]).err().filter(|stop| *stop != Stop::Abandoned);
        if let Some(stop) = unbuilt {
            return Err(not_run(&format!("{stop}\n{}", stop.output()).trim_end()));
        }
        let played = play(&submission);
        submission.into_trouble().map_or(Ok(played), |trouble| Err(not_run(&trouble)))
    }
}

fn parts(exercise: &Exercise) -> Result<(&Programs, &ModelSuite), SolutionError> {
    let both = exercise.programs.as_ref().zip(exercise.suite.as_model());
    both.ok_or_else(|| SolutionError::NoModel(exercise.file.clone()))
}

/// Passes the lines of `input` to a run of the `model`, and what it prints to the `screen`. Returns those lines.
fn relay(
    model: &dyn Submission,
    seed: u64,
    input: &mut dyn BufRead,
    screen: &mut dyn Write,
) -> Result<Vec<String>, SolutionError> {
    let launched = model.launch(&[], &[model::clock_for(seed)]);
    let mut program = launched.map_err(|stop| SolutionError::Refused(Refusal::Crashes(stop)))?;
    let (mut keys, mut lines) = (Vec::new(), input.lines());
    loop {
        let reply = program.read(&|_| false);
        write!(screen, "{}", reply.text)
            .and_then(|()| screen.flush())
            .map_err(SolutionError::Terminal)?;
        if !matches!(reply.state, ProgramState::Waiting) {
            return Ok(keys);
        }
        let Some(key) = lines.next().transpose().map_err(SolutionError::Terminal)? else {
            return Ok(keys);
        };
        if !model::can_be_typed(&key) {
            return Err(SolutionError::LongKey);
        }
        program.send(&key);
        keys.push(key);
    }
}
