//! Lays the teacher's marks and comments over our own.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::check::Ruling;
use super::{CheckReport, Points, SubmissionReport};
use crate::grade::marking::CheckStatus;

/// What the teacher has written about one part of a student's work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Correction {
    #[serde(flatten)]
    pub part: Part,
    /// The teacher's mark; null if there is only a comment.
    pub mark: Option<Points>,
    /// What the student is told; null if there is only a mark.
    pub comment: Option<String>,
    /// Whether the student has handed in other work since it was written.
    pub work_has_changed: bool,
}

/// The total, an exercise or one of its checks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Part {
    /// The exercise's name; null for the total.
    pub exercise: Option<String>,
    /// The check's name; null for a whole exercise.
    pub check: Option<String>,
}

impl Part {
    pub fn exercise(name: &str) -> Self {
        Self { exercise: Some(name.to_owned()), check: None }
    }

    pub fn check(exercise: &str, name: &str) -> Self {
        Self { check: Some(name.to_owned()), ..Self::exercise(exercise) }
    }

    /// `skip`, `skip: keeps the rest of the game`, or nothing for the total.
    pub fn title(&self) -> String {
        Vec::from_iter([&self.exercise, &self.check].into_iter().flatten().cloned()).join(": ")
    }
}

/// What stands beside a `score` that is not our own.
pub fn overruled_text(score: Option<Points>, auto_score: Option<Points>) -> Option<String> {
    match auto_score {
        _ if score == auto_score => None,
        Some(ours) => Some(format!("ours: {ours}")),
        None => Some("yours".to_owned()),
    }
}

impl SubmissionReport {
    /// Puts `corrections` in place of any earlier ones. A mark for a whole counts before those for its parts.
    pub fn correct(&mut self, corrections: Vec<Correction>) {
        self.corrections = corrections;
        for place in 0..self.checks.len() {
            let check = &self.checks[place];
            let own = self.teachers_mark(&Part::check(&check.exercise, &check.name));
            let (points, ruling) = (own.or(check.auto_points), self.ruling_on(check));
            (self.checks[place].points, self.checks[place].ruling) = (points, ruling);
        }
        for place in 0..self.exercises.len() {
            let name = &self.exercises[place].name;
            let checks = self.checks.iter().filter(|check| check.exercise == *name);
            let sum = if self.was_checked() { checks.map(|it| it.points).sum() } else { None };
            self.exercises[place].score = self.teachers_mark(&Part::exercise(name)).or(sum);
        }
        let sum = self.exercises.iter().map(|exercise| exercise.score).sum();
        self.score = self.teachers_mark(&Part::default()).or(sum);
        self.error = self.why_there_is_no_score();
    }

    pub fn teachers_mark(&self, part: &Part) -> Option<Points> {
        self.corrections.iter().find(|correction| correction.part == *part)?.mark
    }

    pub fn has_a_teachers_mark(&self) -> bool {
        self.corrections.iter().any(|correction| correction.mark.is_some())
    }

    /// The parts that have no mark until the teacher gives one.
    pub fn parts_to_mark(&self) -> Vec<Part> {
        let mut parts = Vec::new();
        for exercise in self.exercises.iter().filter(|it| it.score.or(self.score).is_none()) {
            let checks = self.checks.iter().filter(|check| check.exercise == exercise.name);
            let open = Vec::from_iter(checks.filter(|check| check.awaits_a_mark()));
            if !open.is_empty() && open.iter().all(|check| check.by_hand) {
                parts.extend(open.iter().map(|check| Part::check(&exercise.name, &check.name)));
            } else {
                parts.push(Part::exercise(&exercise.name));
            }
        }
        parts
    }

    /// Whether a mark is missing that we might yet give, on another machine or with other flags.
    pub fn lacks_a_mark_of_ours(&self) -> bool {
        self.parts_to_mark().iter().any(|part| part.check.is_none())
    }

    fn ruling_on(&self, check: &CheckReport) -> Ruling {
        let exercise = self.exercise_of(check).map_or(self.max_score, |it| it.max_score);
        let around = [
            (Part::check(&check.exercise, &check.name), check.max_points),
            (Part::exercise(&check.exercise), exercise),
            (Part::default(), self.max_score),
        ];
        let mut ruling = Ruling::Stands;
        for (part, most) in around {
            let Some(mark) = self.teachers_mark(&part) else {
                continue;
            };
            // Marks for work that we did not find show that the teacher has found it.
            let is_lacking = self.is_unattempted(check) || check.status == CheckStatus::Missing;
            let was_found = is_lacking && mark.value() > 0.0 && part.exercise.is_some();
            if check.is_unsure() || mark >= most || was_found {
                return Ruling::Settled;
            }
            ruling = Ruling::Remarked;
        }
        ruling
    }
}
