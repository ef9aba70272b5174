//! Marks each program in a hand-in, in a copy of its own.

use std::io;
use std::path::Path;

use super::best::{self, Candidate};
use super::contents::{Contents, Showing};
use super::marks::CLASS_HINT;
use super::unpack::{self, Copied};
use super::{Advice, ExerciseMarks, Handin, Marks, NoMark};
use crate::grade::Grader;
use crate::grade::assignment::Exercise;
use crate::grade::dialogue::Submission;
use crate::grade::games::{Marked, Notes};
use crate::grade::marking::Outcome;
use crate::grade::run::RunFolder;
use crate::grade::run::language::{FoundProgram, NoProgram};
use crate::grade::run::submission::{StagedSubmission, Work};

pub fn mark(grader: &Grader<'_>, handin: &Handin) -> Marks {
    let mut advice = Vec::new();
    let exercises = mark_handin(grader, handin, &mut advice);
    Marks { handin: handin.clone(), exercises, advice, same_as: Vec::new() }
}

/// Adds to `advice`, which is reported even if there is no mark.
fn mark_handin(
    grader: &Grader<'_>,
    handin: &Handin,
    advice: &mut Vec<Advice>,
) -> Result<Vec<ExerciseMarks>, NoMark> {
    if let Some(stray) = &handin.possible_stray {
        return Err(NoMark::MayBeUnderAnotherName(stray.clone()));
    }
    let first = Staged::new(grader, handin)?;
    let contents = Contents::of(&first.copy, handin, grader.assignment)?;
    let programs = contents.programs();
    let candidates = mark_programs(grader, handin, &programs, first)?;

    let showing = showing_of(&candidates);
    contents.ensure_all_was_seen(showing, handin)?;
    advice.extend(contents.left_out().iter().cloned().map(Advice::from));
    if showing.needs_a_program && programs.len() > 1 {
        advice.push(several_programs(programs.len(), handin));
    }
    best::choose(candidates, &grader.assignment.exercises, advice)
}

/// Marks `programs` in order, for as long as another could add to the marks.
fn mark_programs(
    grader: &Grader<'_>,
    handin: &Handin,
    programs: &[Result<&FoundProgram, &NoProgram>],
    first: Staged,
) -> Result<Vec<Candidate>, NoMark> {
    let (mut candidates, mut unused) = (Vec::new(), Some(first));
    for &found in programs {
        // A build changes its copy, so each program has one of its own.
        let staged = match unused.take() {
            Some(first) => first,
            None => Staged::new(grader, handin)?,
        };
        candidates.push(mark_program(grader, handin, found, &staged));
        if !candidates[0].was_sought
            || best::have_full_marks(&candidates, &grader.assignment.exercises)
        {
            break;
        }
    }
    Ok(candidates)
}

fn mark_program(
    grader: &Grader<'_>,
    handin: &Handin,
    found: Result<&FoundProgram, &NoProgram>,
    staged: &Staged,
) -> Candidate {
    let work = Work { folder: &staged.copy.root, found, is_one_file: handin.is_one_file() };
    let submission = StagedSubmission::new(grader.runner(&staged.scratch), work);
    let exercises = &grader.assignment.exercises;
    let results = mark_exercises(exercises, &submission, found.ok());
    let (was_sought, advice) = (submission.was_sought(), submission.advice());
    let trouble = submission.into_trouble();
    Candidate {
        name: found.ok().map(|found| staged.path_of(found)),
        was_sought,
        length: found.map_or(0, FoundProgram::length),
        exercises: trouble.map_or(Ok(results), Err),
        advice,
    }
}

/// The results in the assignment's order. They do not yet name the program.
fn mark_exercises(
    exercises: &[Exercise],
    submission: &dyn Submission,
    found: Option<&FoundProgram>,
) -> Vec<ExerciseMarks> {
    // The exact ones go first, so that a fault of theirs is not charged to the others as well.
    let mut order = Vec::from_iter(0..exercises.len());
    order.sort_by_key(|&place| exercises[place].suite.is_lenient());
    let fingerprint = found.and_then(FoundProgram::fingerprint);
    let mut results = Vec::from_iter(exercises.iter().map(|_| ExerciseMarks::default()));
    let mut notes = Notes::default();
    for place in order {
        let (exercise, result) = (&exercises[place], &mut results[place]);
        result.marked = exercise.suite.mark(submission, &mut notes);
        result.marked.is_attempted &= !result.marked.outcomes.is_empty();
        if exercise.suite.shows_own_work(&result.marked) {
            result.fingerprint = fingerprint;
        }
        mark_records(exercise, submission, &mut result.marked);
    }
    results
}

/// Puts the outcomes of the checks of records in their places among those of the game's own checks.
fn mark_records(exercise: &Exercise, submission: &dyn Submission, marked: &mut Marked) {
    for (place, record) in &exercise.records {
        let outcome = record.mark(submission);
        marked.is_attempted |= !outcome.is_missing();
        marked.outcomes.insert(*place, outcome);
    }
}

fn showing_of(candidates: &[Candidate]) -> Showing {
    let results = candidates.iter().flat_map(Candidate::results);
    let marked: Vec<&Marked> = results.map(|result| &result.marked).collect();
    Showing {
        needs_a_program: candidates[0].was_sought,
        lacks_something: marked.iter().flat_map(|it| &it.outcomes).any(Outcome::is_missing),
        shows_nothing: !marked.is_empty()
            && marked.iter().all(|it| !it.is_attempted && !it.is_unsure()),
    }
}

fn several_programs(count: usize, handin: &Handin) -> Advice {
    let text = format!("there are {count} programs, and each exercise has the best mark of any");
    if handin.is_named_alone {
        Advice { text: format!("{text}; {CLASS_HINT}"), is_for_the_teacher: true }
    } else {
        text.into()
    }
}

/// A copy of a hand-in, in a folder that also holds its runs and is removed with it.
struct Staged {
    scratch: RunFolder,
    copy: Copied,
}

impl Staged {
    fn new(grader: &Grader<'_>, handin: &Handin) -> Result<Self, NoMark> {
        Self::copy(grader, handin).map_err(|error| NoMark::NotCopied(error).with_hint_for(handin))
    }

    fn copy(grader: &Grader<'_>, handin: &Handin) -> io::Result<Self> {
        let scratch = tempfile::tempdir_in(grader.scratch.path())?.keep();
        let scratch = RunFolder::new(dunce::canonicalize(scratch)?);
        let keeps_layout = grader.assignment.has_own_commands();
        let copy = unpack::copy_handin(handin, &scratch.copy(), &grader.private, keeps_layout)?;
        Ok(Self { scratch, copy })
    }

    /// The path of a program within the hand-in, with any folders that it came wrapped in.
    fn path_of(&self, found: &FoundProgram) -> String {
        let wrappers = self.copy.root.strip_prefix(self.scratch.copy()).unwrap_or(Path::new(""));
        wrappers.join(&found.entry.origin).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }
}
