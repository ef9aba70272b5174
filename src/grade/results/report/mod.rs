//! The marks as every report sees them, with what is hidden already left out.
//!
//! A [`GradeReport`] has a `submission` for each student, which has an `exercise` for each
//! assignment and all their `check`s. Serialized, they are the JSON report, and the comments on
//! their fields are its schema's descriptions. `shared_failure` groups checks that fail alike.

mod check;
mod exercise;
mod points;
mod shared_failure;
mod submission;

use schemars::JsonSchema;
use serde::Serialize;

pub use check::{CheckReport, FOUND_BY_A_HIDDEN_CHECK};
pub use exercise::ExerciseReport;
pub use points::Points;
pub use shared_failure::SharedFailure;
pub use submission::SubmissionReport;

use crate::grade::Marks;
use crate::grade::assignment::Assignment;
use crate::text::names::Names;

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

impl GradeReport {
    /// `columns` are the roster's headings.
    pub fn new(assignment: &Assignment, columns: &[String], marks: Vec<Marks>) -> Self {
        let mut names = Names::default();
        let columns: Vec<String> = columns.iter().map(|column| names.unique(column)).collect();
        let submissions = marks
            .into_iter()
            .map(|marks| SubmissionReport::new(assignment, &columns, marks))
            .collect();
        let mut checks = assignment.exercises.iter().flat_map(|exercise| &exercise.checks);
        Self {
            schema: 1,
            assignment: assignment.name.clone(),
            game: assignment.game.name,
            submissions,
            shows_hidden_checks: assignment.shows_hidden && checks.any(|check| check.is_hidden),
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
        let exercises = self.exercise_names();
        if exercises.is_empty() { self.check_names() } else { exercises }
    }

    /// The checks' titles, unless nobody could be graded.
    pub fn check_names(&self) -> Vec<&str> {
        let graded = self.submissions.iter().find(|submission| submission.was_checked());
        graded
            .into_iter()
            .flat_map(|submission| &submission.checks)
            .map(|check| check.title.as_str())
            .collect()
    }
}
