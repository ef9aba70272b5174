//! One student in a report.

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::{CheckReport, ExerciseReport, Points, SharedFailure};
use crate::grade::Marks;
use crate::grade::assignment::{Assignment, Exercise};
use crate::grade::class::{Advice, ExerciseMarks};
use crate::grade::marking::{CheckStatus, Outcome};

/// One student's results.
#[derive(Debug, Serialize, JsonSchema)]
pub struct SubmissionReport {
    /// The file's or folder's name, without an extension unless that is needed to tell two apart.
    pub name: String,
    /// Where the submission is.
    pub path: String,
    /// The points won; null if a check is unsure, or it could not be graded.
    pub score: Option<Points>,
    /// The points of all the checks.
    pub max_score: Points,
    /// Why the score is null, which is no fault of the student's; otherwise null.
    pub error: Option<String>,
    /// In the assignment's order; empty if nothing could be checked.
    pub checks: Vec<CheckReport>,
    /// One for each assignment that was named, in that order.
    pub exercises: Vec<ExerciseReport>,
    /// Remarks that do not change the mark, such as a compiler's warnings.
    #[schemars(with = "Vec<String>")]
    pub advice: Vec<Advice>,
    /// The file that was marked, within the submission; of several, the one that won the most points.
    pub program: Option<String>,
    /// The other students whose program is the same, apart from comments, spacing and names.
    pub same_as: Vec<String>,
    /// The student's other cells in the `--roster`, by heading.
    #[serde(serialize_with = "as_object")]
    #[schemars(with = "std::collections::BTreeMap<String, String>")]
    pub roster: Vec<(String, String)>,
    /// For work that fits no one row of the `--roster`: why not, and how to place it. Otherwise null.
    pub unplaced: Option<String>,
    /// The student has no work, and one of the unplaced hand-ins may be theirs.
    #[serde(skip)]
    pub awaits_placing: bool,
    /// The `error`, without saying whose submission it is.
    #[serde(skip)]
    reason: Option<Advice>,
}

fn as_object<S: Serializer>(pairs: &[(String, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}

impl SubmissionReport {
    pub(super) fn new(assignment: &Assignment, columns: &[String], marks: Marks) -> Self {
        let error = marks.error();
        let exercises = Vec::from_iter(assignment.exercises.iter().map(ExerciseReport::not_graded));
        let cells = marks.handin.cells.into_iter().chain(std::iter::repeat(String::new()));
        let mut report = Self {
            name: marks.handin.name,
            path: marks.handin.path.to_string_lossy().into_owned(),
            score: None,
            max_score: exercises.iter().map(|exercise| exercise.max_score).sum(),
            error,
            checks: Vec::new(),
            exercises,
            advice: marks.advice,
            program: None,
            same_as: marks.same_as,
            roster: columns.iter().cloned().zip(cells).collect(),
            unplaced: marks.handin.unplaced,
            awaits_placing: marks.handin.possible_stray.is_some(),
            reason: None,
        };
        match marks.exercises {
            Ok(results) => report.fill_in(assignment, results),
            Err(no_mark) => report.reason = Some(no_mark.into()),
        }
        report
    }

    fn fill_in(&mut self, assignment: &Assignment, results: Vec<ExerciseMarks>) {
        for (place, ExerciseMarks { marked, program, .. }) in results.into_iter().enumerate() {
            let is_known = marked.is_attempted || !marked.is_unsure();
            let checks = check_reports(assignment, &assignment.exercises[place], marked.outcomes);
            let exercise = &mut self.exercises[place];
            exercise.score = checks.iter().map(|check| check.points).sum();
            exercise.attempted = is_known.then_some(marked.is_attempted);
            exercise.program = program;
            exercise.learnt = marked.learnt;
            self.checks.extend(checks);
        }
        self.score = self.checks.iter().map(|check| check.points).sum();
        self.program = best_program(&self.exercises);
        if let Some(check) = self.first_unsure() {
            let what = if self.exercises.len() > 1 {
                format!("{} in ", check.exercise)
            } else {
                String::new()
            };
            self.error = Some(format!("cannot grade {what}{}: {}", self.path, check.details()));
        }
    }

    /// Whether its checks were run, so that at most some of them are without a mark.
    pub fn was_checked(&self) -> bool {
        self.reason.is_none()
    }

    pub fn first_unsure(&self) -> Option<&CheckReport> {
        self.checks.iter().find(|check| check.is_unsure())
    }

    /// The files that were marked, with commas between them: the best, and any other that shows an attempt.
    pub fn programs_text(&self) -> String {
        let mut files = Vec::from_iter(self.program.as_deref());
        let attempted = self.exercises.iter().filter(|exercise| exercise.is_attempted());
        for file in attempted.filter_map(|exercise| exercise.program.as_deref()) {
            if !files.contains(&file) {
                files.push(file);
            }
        }
        files.join(", ")
    }

    /// The file that was marked for `exercise`, where the submission has several.
    pub fn own_program<'a>(&self, exercise: &'a ExerciseReport) -> Option<&'a str> {
        let file = exercise.program.as_deref()?;
        if exercise.is_attempted() && self.programs_text() != file { Some(file) } else { None }
    }

    /// What was learnt of how to play its programs, each text once.
    pub fn learnt(&self) -> Vec<&str> {
        let exercises = self.exercises.iter();
        let mut texts = Vec::from_iter(exercises.filter_map(|it| it.learnt.as_deref()));
        texts.dedup();
        texts
    }

    /// Why nothing was checked, for a place that already says whose submission it is.
    pub fn reason(&self) -> Option<&str> {
        Some(&self.reason.as_ref()?.text)
    }

    pub fn reason_for_the_student(&self) -> Option<&str> {
        let reason = self.reason.as_ref()?;
        if reason.is_for_the_teacher { None } else { Some(&reason.text) }
    }

    /// Its exercises, unless there is only one.
    pub fn several_exercises(&self) -> &[ExerciseReport] {
        if self.exercises.len() > 1 { &self.exercises } else { &[] }
    }

    /// Whether `check` failed only because there is no sign of its exercise.
    pub fn is_unattempted(&self, check: &CheckReport) -> bool {
        let is_lacking = match check.status {
            CheckStatus::Failed => true,
            // A file of its own may be all that an exercise needs, but to hand in nothing at all is `missing`.
            CheckStatus::Missing => self.checks.iter().any(|it| it.status != CheckStatus::Missing),
            _ => false,
        };
        is_lacking && self.exercise_of(check).is_some_and(|it| it.attempted == Some(false))
    }

    pub fn exercise_of(&self, check: &CheckReport) -> Option<&ExerciseReport> {
        self.exercises.iter().find(|exercise| exercise.name == check.exercise)
    }

    /// The checks that did not pass. Those of an exercise that was not attempted come last, and only its first.
    pub fn failures(&self) -> Vec<&CheckReport> {
        let failed = self.checks.iter().filter(|check| !check.has_passed());
        let (mut unattempted, mut failures): (Vec<_>, Vec<_>) =
            failed.partition(|check| self.is_unattempted(check));
        unattempted.dedup_by_key(|check| (&check.exercise, &check.message));
        failures.extend(unattempted);
        failures
    }

    /// The failures in what was attempted, each once.
    pub fn shared_failures(&self) -> Vec<SharedFailure<'_>> {
        let failed = self.failures().into_iter();
        SharedFailure::all(failed.filter(|check| !self.is_unattempted(check)))
    }

    /// The status of `check` in a word or two.
    pub fn status_text(&self, check: &CheckReport) -> &'static str {
        if self.is_unattempted(check) { "not attempted" } else { check.status.name() }
    }

    pub fn has_passed(&self) -> bool {
        self.error.is_none() && self.checks.iter().all(CheckReport::has_passed)
    }

    /// `5/8`, or `not graded`.
    pub fn score_text(&self) -> String {
        self.score.map_or("not graded".to_owned(), |score| format!("{score}/{}", self.max_score))
    }

    /// The first check that failed just as `check` did, if that is another one.
    pub fn same_failure(&self, check: &CheckReport) -> Option<&CheckReport> {
        if check.has_passed() || check.hidden {
            return None;
        }
        let first = self.checks.iter().find(|other| other.fails_like(check));
        first.filter(|first| first.title != check.title)
    }
}

/// The checks of one exercise of `assignment`, given their `outcomes`.
fn check_reports(
    assignment: &Assignment,
    exercise: &Exercise,
    outcomes: Vec<Outcome>,
) -> Vec<CheckReport> {
    let mut checks = Vec::new();
    for (heading, outcome) in exercise.checks.iter().zip(outcomes) {
        let mut check = CheckReport::new(&exercise.name, heading, outcome, assignment.shows_hidden);
        if assignment.exercises.len() > 1 {
            check.title = format!("{}: {}", exercise.name, check.name);
        }
        checks.push(check);
    }
    checks
}

/// The file whose exercises won the most points, and of equal ones the first.
fn best_program(exercises: &[ExerciseReport]) -> Option<String> {
    let files = exercises.iter().filter_map(|exercise| exercise.program.as_ref());
    let scored = files.map(|file| (file, points_of(file, exercises).value()));
    let (best, _) = scored.min_by(|(_, one), (_, other)| other.total_cmp(one))?;
    Some(best.clone())
}

fn points_of(file: &str, exercises: &[ExerciseReport]) -> Points {
    let own = exercises.iter().filter(|exercise| exercise.program.as_deref() == Some(file));
    own.filter_map(|exercise| exercise.score).sum()
}
