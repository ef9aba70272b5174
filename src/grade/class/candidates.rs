//! Marks each program in a hand-in, in a copy of its own.

use super::best::{self, Candidate};
use super::contents::{Contents, Showing};
use super::marks::CLASS_HINT;
use super::staged::Staged;
use super::{Advice, ExerciseMarks, Handin, Marks, NoMark, Source};
use crate::grade::Grader;
use crate::grade::assignment::Exercise;
use crate::grade::dialogue::Submission;
use crate::grade::games::{Marked, Notes};
use crate::grade::marking::Outcome;
use crate::grade::run::language::{FoundProgram, NoProgram};

/// What is reported even if there is no mark.
#[derive(Default)]
struct Findings {
    advice: Vec<Advice>,
    /// The sources of each program, its own file first.
    programs: Vec<Vec<Source>>,
}

pub fn mark(grader: &Grader<'_>, handin: &Handin) -> Marks {
    let mut findings = Findings::default();
    let exercises = mark_handin(grader, handin, &mut findings);
    let sources = sources_to_show(findings.programs, exercises.as_deref().unwrap_or_default());
    Marks { exercises, advice: findings.advice, sources }
}

/// The sources of the programs that were marked, each once. If none was, they are those of all.
fn sources_to_show(mut programs: Vec<Vec<Source>>, results: &[ExerciseMarks]) -> Vec<Source> {
    let marked = Vec::from_iter(results.iter().filter_map(|result| result.program.as_ref()));
    if !marked.is_empty() {
        programs.retain(|sources| sources.first().is_some_and(|it| marked.contains(&&it.name)));
    }
    let mut shown = Vec::new();
    for source in programs.into_iter().flatten() {
        if !shown.contains(&source) {
            shown.push(source);
        }
    }
    shown
}

fn mark_handin(
    grader: &Grader<'_>,
    handin: &Handin,
    findings: &mut Findings,
) -> Result<Vec<ExerciseMarks>, NoMark> {
    if let Some(stray) = &handin.possible_stray {
        return Err(NoMark::MayBeUnderAnotherName(stray.clone()));
    }
    let first = Staged::new(grader, handin)?;
    let contents = Contents::of(&first, handin, grader)?;
    let programs = contents.programs();
    findings.programs = programs.iter().flatten().map(|found| first.sources(found)).collect();
    let candidates = mark_programs(grader, handin, &programs, first)?;

    let (showing, advice) = (showing_of(&candidates), &mut findings.advice);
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
        candidates.push(mark_program(grader, found, &staged));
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
    found: Result<&FoundProgram, &NoProgram>,
    staged: &Staged,
) -> Candidate {
    let submission = staged.submission(grader, found);
    let exercises = &grader.assignment.exercises;
    let results = mark_exercises(exercises, &submission, found.ok());
    let (was_sought, advice) = (submission.was_sought(), submission.advice());
    let trouble = submission.into_trouble();
    Candidate {
        name: found.ok().map(|found| staged.path_of(&found.entry.origin)),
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
        mark_common_checks(exercise, submission, &mut result.marked);
    }
    results
}

/// Puts the outcomes of the checks that need no game in their places among the game's own.
fn mark_common_checks(exercise: &Exercise, submission: &dyn Submission, marked: &mut Marked) {
    for (place, check) in &exercise.common_checks {
        let outcome = check.mark(submission);
        marked.is_attempted |= !outcome.is_missing() && !outcome.is_by_hand();
        marked.outcomes.insert(*place, outcome);
    }
    marked.is_attempted |= marked.outcomes.iter().all(Outcome::is_by_hand);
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
