//! The checks that an assignment on any game can have, and that run no program.

use super::FileCheck;
use crate::grade::dialogue::Submission;
use crate::grade::marking::{CheckStatus, Feedback, Outcome};

pub enum CommonCheck {
    /// It has `file`.
    Record(FileCheck),
    /// It has `by-hand`, so only the teacher gives its points.
    ByHand,
}

impl CommonCheck {
    /// What earns its points, in a student's words.
    pub fn aim(&self) -> String {
        match self {
            Self::Record(check) => check.aim(),
            Self::ByHand => "Your teacher marks this by hand.".to_owned(),
        }
    }

    pub fn mark(&self, submission: &dyn Submission) -> Outcome {
        match self {
            Self::Record(check) => check.mark(submission),
            Self::ByHand if submission.is_empty() => {
                Feedback::new(CheckStatus::Missing, "nothing was handed in").into()
            }
            Self::ByHand => Outcome::ByHand,
        }
    }
}
