//! One exercise in a report.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Points;
use super::correction::overruled_text;
use crate::grade::assignment::Exercise;
use crate::grade::games::model::FurtherDifference;

/// One student's results in one exercise.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct ExerciseReport {
    /// The name of its assignment.
    pub name: String,
    /// The teacher's mark for it, or else the points of its checks; null if there is no mark.
    pub score: Option<Points>,
    /// The score without the teacher's corrections; null if a check is unsure, or nothing was checked.
    pub auto_score: Option<Points>,
    /// The points of all its checks.
    pub max_score: Points,
    /// False if nothing that was handed in shows a sign of it; null if that cannot be told.
    pub attempted: Option<bool>,
    /// The file that was marked for it, within the submission; null if there was none.
    pub program: Option<String>,
    /// How the program was found to be played, as `[[dialogue]]` tables; null where nothing is learnt.
    pub learnt: Option<String>,
    /// How it differs from the `model` on keys that are in no check, which costs no mark.
    #[serde(default)]
    pub differences: Vec<FurtherDifference>,
    /// The assignment's file, as the command line has named it.
    #[serde(skip)]
    pub file: String,
    #[serde(skip)]
    pub description: String,
}

impl ExerciseReport {
    /// The report on `exercise` of a submission that has no mark.
    pub(super) fn not_graded(exercise: &Exercise) -> Self {
        Self {
            name: exercise.name.clone(),
            score: None,
            auto_score: None,
            max_score: Points::of(&exercise.checks),
            attempted: None,
            program: None,
            learnt: None,
            differences: Vec::new(),
            file: String::new(),
            description: String::new(),
        }
    }

    pub fn is_attempted(&self) -> bool {
        self.attempted == Some(true)
    }

    /// `3/5`, `not attempted` or `not graded`.
    pub fn score_text(&self) -> String {
        match (self.score, self.attempted) {
            (None, _) => "not graded".to_owned(),
            (Some(score), Some(false)) if score.value() == 0.0 => "not attempted".to_owned(),
            (Some(score), _) => format!("{score}/{}", self.max_score),
        }
    }

    /// Our own mark, where the teacher's differs from it.
    pub fn overruled_text(&self) -> Option<String> {
        overruled_text(self.score, self.auto_score)
    }

    pub fn has_full_marks(&self) -> bool {
        self.score.is_some_and(|score| score.value() == self.max_score.value())
    }
}
