//! The marks as every report sees them, with what is hidden already left out.
//!
//! A [`GradeReport`] has a `submission` for each student, which has an `exercise` for each
//! assignment and all their `check`s. Serialized, they are the JSON report, and the comments on
//! their fields are its schema's descriptions. `correction` lays the teacher's marks over ours, and
//! `shared_failure` groups checks that fail alike.

mod check;
mod correction;
mod exercise;
mod points;
mod roster_cells;
mod shared_failure;
mod submission;

use schemars::JsonSchema;
use serde::Serialize;

pub use check::{CheckFacts, CheckReport, FOUND_BY_A_HIDDEN_CHECK, Finding, Place, Ruling};
pub use correction::{Correction, Part};
pub use exercise::ExerciseReport;
pub use points::Points;
pub use roster_cells::RosterCells;
pub use shared_failure::SharedFailure;
pub use submission::{SubmissionFacts, SubmissionReport};

use super::code;
use crate::grade::assignment::Assignment;
use crate::grade::class::Source;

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
}

impl GradeReport {
    /// The students' own lines are those that the `starter` lacks, or else that most of the class does.
    pub fn new(
        assignment: &Assignment,
        mut submissions: Vec<SubmissionReport>,
        starter: Option<&[Source]>,
    ) -> Self {
        code::compare(&mut submissions, starter);
        Self {
            schema: 1,
            assignment: assignment.name.clone(),
            game: assignment.game_name(),
            submissions,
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

    /// The titles of the checks that anybody has. A student of an earlier run may have had others.
    pub fn check_names(&self) -> Vec<&str> {
        let checks = self.submissions.iter().flat_map(|submission| &submission.checks);
        each_once(checks.map(|check| check.title.as_str()))
    }

    pub fn roster_headings(&self) -> Vec<&str> {
        each_once(self.submissions.iter().flat_map(|submission| submission.roster.headings()))
    }
}

fn each_once<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = std::collections::HashSet::new();
    names.filter(|name| seen.insert(*name)).collect()
}
