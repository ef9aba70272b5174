//! The JSON report of `grade`. The other reports are drawn from it, so that all hide the same things.

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::grade::Marks;
use crate::grade::assignment::{Assignment, Heading};
pub use crate::grade::marking::{CheckStatus, Repro};
use crate::grade::marking::{Feedback, Outcome};
use crate::text::names::Names;

/// Stands for the details of a failure that would give a hidden check away.
pub const FOUND_BY_A_HIDDEN_CHECK: &str =
    "the fault was found by a hidden check, so its details are hidden";

/// The results of grading submissions against one assignment.
#[derive(Debug, Serialize, JsonSchema)]
pub struct GradeReport {
    /// The version of this layout, which is 1.
    pub schema: u8,
    /// The assignment's name; for several, their names with commas between them.
    pub assignment: String,
    /// The game that it is about.
    pub game: &'static str,
    /// In the order given; a class is sorted by name.
    pub submissions: Vec<SubmissionReport>,
    /// There are hidden checks, and the teacher has asked for their details.
    #[serde(skip)]
    pub shows_hidden_checks: bool,
}

/// One student's results.
#[derive(Debug, Serialize, JsonSchema)]
pub struct SubmissionReport {
    /// The file's or folder's name, without an extension unless that is needed to tell two apart.
    pub name: String,
    /// Where the submission is.
    pub path: String,
    /// The points won; null if it could not be graded.
    pub score: Option<Points>,
    /// The points of all the checks.
    pub max_score: Points,
    /// Why it could not be graded, through no fault of the student's; otherwise null.
    pub error: Option<String>,
    /// In the assignment's order; empty if it could not be graded.
    pub checks: Vec<CheckReport>,
    /// One for each assignment that was named, in that order.
    pub exercises: Vec<ExerciseReport>,
    /// Remarks that do not change the mark, such as a compiler's warnings.
    pub advice: Vec<String>,
    /// The file that was marked, within the submission; of several, the one that won the most points.
    pub program: Option<String>,
    /// The other students whose program is the same, apart from comments, spacing and names.
    pub same_as: Vec<String>,
    /// The student's other cells in the `--roster`, by heading.
    #[serde(serialize_with = "as_object")]
    #[schemars(with = "std::collections::BTreeMap<String, String>")]
    pub roster: Vec<(String, String)>,
}

fn as_object<S: Serializer>(pairs: &[(String, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}

/// One student's results in one exercise.
#[derive(Debug, Serialize, JsonSchema)]
pub struct ExerciseReport {
    /// The name of its assignment.
    pub name: String,
    /// The points won; null if the submission could not be graded.
    pub score: Option<Points>,
    /// The points of all its checks.
    pub max_score: Points,
    /// False if nothing that was handed in shows a sign of it; null if the submission could not be graded.
    pub attempted: Option<bool>,
    /// The file that was marked for it, within the submission; null if there was none.
    pub program: Option<String>,
    /// How the program was found to be played, as `[[dialogue]]` tables; null where nothing is learnt.
    pub learnt: Option<String>,
    #[serde(skip)]
    pub description: String,
}

/// The result of one check.
#[derive(Debug, Serialize, JsonSchema)]
pub struct CheckReport {
    /// The name that the assignment gives it.
    pub name: String,
    /// How it ended.
    pub status: CheckStatus,
    /// `max_points` if it passed, else 0.
    pub points: Points,
    /// What it is worth.
    pub max_points: Points,
    /// Whether its details are shown only with `--show-hidden`.
    pub hidden: bool,
    /// What went wrong; null if it passed.
    pub message: Option<String>,
    /// The last lines from the program, or the first from its compiler, where they help.
    pub output: Option<String>,
    /// The shortest input found that shows the failure.
    pub repro: Option<Repro>,
    /// The name of the exercise that it is part of.
    pub exercise: String,
    /// Its name, after the exercise's where there are several.
    #[serde(skip)]
    pub title: String,
    /// What earns its points; empty if it is hidden.
    #[serde(skip)]
    pub aim: String,
    /// It is not hidden itself, but answers for a fault that a hidden check found.
    #[serde(skip)]
    pub has_hidden_failure: bool,
    /// All that is known of the failure, unless that is hidden.
    #[serde(skip)]
    pub failure: Option<Feedback>,
}

/// A number of points.
#[derive(Clone, Copy, Debug, JsonSchema)]
#[schemars(inline)]
pub struct Points(f64);

impl Points {
    pub fn sum(points: impl Iterator<Item = f64>) -> Self {
        // Rounded, so that tenths add up to what a teacher expects.
        Self((points.fold(0.0, |sum, points| sum + points) * 1e6).round() / 1e6)
    }

    pub fn value(self) -> f64 {
        self.0
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 {
            serializer.serialize_u64(self.0 as u64)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

impl std::fmt::Display for Points {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl GradeReport {
    /// `columns` are the roster's headings.
    pub fn new(assignment: &Assignment, columns: &[String], marks: Vec<Marks>) -> Self {
        let mut names = Names::default();
        let columns: Vec<String> = columns.iter().map(|column| names.unique(column)).collect();
        let submissions = marks
            .into_iter()
            .map(|marks| SubmissionReport::new(assignment, &columns, marks))
            .collect();
        Self {
            schema: 1,
            assignment: assignment.name.clone(),
            game: assignment.game.name,
            submissions,
            shows_hidden_checks: assignment.shows_hidden
                && (assignment.exercises.iter())
                    .flat_map(|exercise| &exercise.checks)
                    .any(|check| check.is_hidden),
        }
    }

    /// The exercises' names, if there are several.
    pub fn exercise_names(&self) -> Vec<&str> {
        let exercises =
            self.submissions.first().map_or(&[][..], SubmissionReport::several_exercises);
        exercises.iter().map(|exercise| exercise.name.as_str()).collect()
    }

    /// The columns of a table for the eye: the exercises, or the checks of the only one.
    pub fn column_names(&self) -> Vec<&str> {
        Some(self.exercise_names())
            .filter(|names| !names.is_empty())
            .unwrap_or_else(|| self.check_names())
    }

    /// The checks' titles, unless nobody could be graded.
    pub fn check_names(&self) -> Vec<&str> {
        let graded = self.submissions.iter().find(|submission| submission.error.is_none());
        graded
            .into_iter()
            .flat_map(|submission| &submission.checks)
            .map(|check| check.title.as_str())
            .collect()
    }
}

impl SubmissionReport {
    fn new(assignment: &Assignment, columns: &[String], marks: Marks) -> Self {
        let error = marks.exercises.as_ref().err().cloned();
        let mut results = marks.exercises.into_iter().flatten();
        let (mut checks, mut exercises) = (Vec::new(), Vec::new());
        let mut programs = marks.programs.into_iter();
        for exercise in &assignment.exercises {
            let (first, marked) = (checks.len(), results.next());
            let attempted = marked.as_ref().map(|marked| marked.is_attempted);
            let learnt = marked.as_ref().and_then(|marked| marked.learnt.clone());
            for (heading, outcome) in
                exercise.checks.iter().zip(marked.into_iter().flat_map(|marked| marked.outcomes))
            {
                let mut check =
                    CheckReport::new(&exercise.name, heading, outcome, assignment.shows_hidden);
                if assignment.exercises.len() > 1 {
                    check.title = format!("{}: {}", exercise.name, check.name);
                }
                checks.push(check);
            }
            exercises.push(ExerciseReport {
                name: exercise.name.clone(),
                score: attempted
                    .map(|_| Points::sum(checks[first..].iter().map(|check| check.points.0))),
                max_score: Points::sum(exercise.checks.iter().map(|heading| heading.points)),
                attempted,
                program: programs.next().flatten(),
                learnt,
                description: exercise.description.clone(),
            });
        }
        let cells = marks.handin.cells.into_iter().chain(std::iter::repeat(String::new()));
        Self {
            program: best_program(&exercises),
            same_as: marks.same_as,
            roster: columns.iter().cloned().zip(cells).collect(),
            name: marks.handin.name,
            path: marks.handin.path.to_string_lossy().into_owned(),
            score: error.is_none().then(|| Points::sum(checks.iter().map(|check| check.points.0))),
            max_score: Points::sum(exercises.iter().map(|exercise| exercise.max_score.0)),
            error,
            checks,
            exercises,
            advice: marks.advice,
        }
    }

    /// The files that were marked, with commas between them: the best, and any other that shows an attempt.
    pub fn programs_text(&self) -> String {
        let mut files = Vec::from_iter(self.program.as_deref());
        for exercise in &self.exercises {
            let file = exercise.program.as_deref();
            files.extend(
                file.filter(|file| exercise.attempted == Some(true) && !files.contains(file)),
            );
        }
        files.join(", ")
    }

    /// The file that was marked for `exercise`, where the submission has several.
    pub fn own_program<'a>(&self, exercise: &'a ExerciseReport) -> Option<&'a str> {
        let file = exercise.program.as_deref()?;
        (exercise.attempted == Some(true) && self.programs_text() != file).then_some(file)
    }

    /// What was learnt of how to play its programs, each text once.
    pub fn learnt(&self) -> Vec<&str> {
        let exercises = self.exercises.iter();
        let mut texts = Vec::from_iter(exercises.filter_map(|it| it.learnt.as_deref()));
        texts.dedup();
        texts
    }

    /// Why there is no mark, for a place that already says whose submission it is.
    pub fn reason(&self) -> Option<&str> {
        let error = self.error.as_deref()?;
        let rest = |subject| error.strip_prefix(&format!("cannot grade {subject}: "));
        rest(&self.path).or_else(|| rest(&self.name)).or(Some(error))
    }

    /// Its exercises, unless there is only one.
    pub fn several_exercises(&self) -> &[ExerciseReport] {
        if self.exercises.len() > 1 { &self.exercises } else { &[] }
    }

    /// Whether `check` failed only because there is no sign of its exercise.
    pub fn is_unattempted(&self, check: &CheckReport) -> bool {
        let is_absent = |exercise: &ExerciseReport| {
            exercise.name == check.exercise && exercise.attempted == Some(false)
        };
        // A file of its own may be all that an exercise needs, but to hand in nothing at all is `missing`.
        let has_other_work =
            || self.checks.iter().any(|other| other.status != CheckStatus::Missing);
        let is_lacking = check.status == CheckStatus::Failed
            || (check.status == CheckStatus::Missing && has_other_work());
        is_lacking && self.exercises.iter().any(is_absent)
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
        self.checks
            .iter()
            .find(|other| other.fails_like(check))
            .filter(|first| first.title != check.title && !check.hidden)
    }
}

/// One failure, as the checks that it fails.
pub struct SharedFailure<'a>(pub Vec<&'a CheckReport>);

impl<'a> SharedFailure<'a> {
    /// Puts together those of the `failed` checks that went wrong in just the same way.
    pub fn all(failed: impl IntoIterator<Item = &'a CheckReport>) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for check in failed {
            let is_it =
                |known: &&mut Self| check.failure.is_some() && known.first().fails_like(check);
            match all.iter_mut().find(is_it) {
                Some(known) => known.0.push(check),
                None => all.push(Self(vec![check])),
            }
        }
        all
    }

    pub fn first(&self) -> &'a CheckReport {
        self.0[0]
    }

    pub fn title(&self) -> String {
        match self.0[..] {
            [_, _, ..] if self.first().status == CheckStatus::BuildFailed => {
                "does not compile".to_owned()
            }
            [first, _, _, _, ..] => {
                format!("{}, and {} more checks", first.title, self.0.len() - 1)
            }
            _ => Vec::from_iter(self.0.iter().map(|check| check.title.as_str())).join("; "),
        }
    }

    /// What it costs.
    pub fn points(&self) -> Points {
        Points::sum(self.0.iter().map(|check| check.max_points.0))
    }
}

/// The file whose exercises won the most points, and of equal ones the first.
fn best_program(exercises: &[ExerciseReport]) -> Option<String> {
    let points = |file: &String| {
        let own = exercises.iter().filter(|exercise| exercise.program.as_ref() == Some(file));
        Points::sum(own.filter_map(|exercise| Some(exercise.score?.0))).0
    };
    let files = exercises.iter().filter_map(|exercise| exercise.program.clone());
    files.min_by(|one, other| points(other).total_cmp(&points(one)))
}

impl ExerciseReport {
    /// `3/5`, `not attempted` or `not graded`.
    pub fn score_text(&self) -> String {
        match (self.score, self.attempted) {
            (None, _) => "not graded".to_owned(),
            (Some(score), Some(false)) if score.0 == 0.0 => "not attempted".to_owned(),
            (Some(score), _) => format!("{score}/{}", self.max_score),
        }
    }

    pub fn has_full_marks(&self) -> bool {
        self.score.is_some_and(|score| score.0 == self.max_score.0)
    }
}

impl CheckReport {
    fn new(exercise: &str, heading: &Heading, outcome: Outcome, shows_hidden: bool) -> Self {
        let failure = match outcome {
            Outcome::Passed => None,
            Outcome::Failed(feedback) => Some(*feedback),
            Outcome::Unsure(_) => unreachable!("a program with such a check has no marks"),
        };
        let status = failure.as_ref().map_or(CheckStatus::Passed, |failure| failure.status);
        let is_shown = shows_hidden || !heading.is_hidden;
        let has_hidden_failure =
            !heading.is_hidden && failure.as_ref().is_some_and(|failure| failure.is_hidden);
        let (failure, message) = match failure {
            Some(_) if !is_shown => (None, Some("the details of this check are hidden".to_owned())),
            Some(_) if has_hidden_failure && !shows_hidden => {
                (None, Some(FOUND_BY_A_HIDDEN_CHECK.to_owned()))
            }
            Some(failure) => (Some(failure.clone()), Some(failure.message)),
            None => (None, None),
        };
        Self {
            name: heading.name.clone(),
            title: heading.name.clone(),
            exercise: exercise.to_owned(),
            status,
            points: Points(if status == CheckStatus::Passed { heading.points } else { 0.0 }),
            max_points: Points(heading.points),
            hidden: heading.is_hidden,
            message,
            output: failure
                .as_ref()
                .map(|failure| failure.output.clone())
                .filter(|output| !output.is_empty()),
            repro: failure.as_ref().and_then(|failure| failure.repro.as_deref().cloned()),
            has_hidden_failure,
            aim: if is_shown { heading.aim.clone() } else { String::new() },
            failure,
        }
    }

    pub fn has_passed(&self) -> bool {
        self.status == CheckStatus::Passed
    }

    /// Whether the two went wrong in just the same way.
    fn fails_like(&self, other: &Self) -> bool {
        (&self.message, &self.output, &self.repro) == (&other.message, &other.output, &other.repro)
    }

    /// The first line of the message.
    pub fn headline(&self) -> &str {
        self.message.as_deref().and_then(|message| message.lines().next()).unwrap_or_default()
    }

    /// All that is known of a failure, as plain text that is not yet escaped.
    pub fn details(&self) -> String {
        self.describe(true)
    }

    pub fn details_without_board(&self) -> String {
        self.describe(false)
    }

    fn describe(&self, has_board: bool) -> String {
        let mut text = self.message.clone().unwrap_or_default();
        if let Some(repro) = &self.repro {
            text += &format!("\nstart: {}", repro.start);
            if !repro.setup.is_empty() {
                text += &format!("\n       {}", repro.setup);
            }
            text += &format!("\ntype:  {}", repro.keys_text());
            if has_board && !repro.board.is_empty() {
                text += &format!("\nthe board should then be:\n{}", repro.board.trim_end());
            }
        }
        if let Some(output) = &self.output {
            text += if self.status == CheckStatus::BuildFailed {
                "\nthe compiler said:"
            } else {
                "\nits last output:"
            };
            text.extend(output.lines().map(|line| format!("\n  | {line}")));
        }
        text
    }
}
