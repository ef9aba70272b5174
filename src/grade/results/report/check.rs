//! One check in a report. This is where the details of hidden checks are left out.

use schemars::JsonSchema;
use serde::Serialize;

use super::Points;
use crate::grade::assignment::Heading;
use crate::grade::dialogue::Doubt;
use crate::grade::marking::{CheckStatus, Feedback, Outcome, Repro};

const HIDDEN: &str = "the details of this check are hidden";
const HIDDEN_REASON: &str = "the reason may quote a hidden check, so only `--show-hidden` gives it";
/// Stands for the details of a failure that would give a hidden check away.
pub const FOUND_BY_A_HIDDEN_CHECK: &str =
    "the fault was found by a hidden check, so its details are hidden";

/// The result of one check.
#[derive(Debug, Serialize, JsonSchema)]
pub struct CheckReport {
    /// The name that the assignment gives it.
    pub name: String,
    /// How it ended.
    pub status: CheckStatus,
    /// `max_points` if it passed, null if it is unsure, and otherwise 0.
    pub points: Option<Points>,
    /// What it is worth.
    pub max_points: Points,
    /// Whether its details are shown only with `--show-hidden`.
    pub hidden: bool,
    /// What went wrong, or why it is unsure; null if it passed.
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

impl CheckReport {
    pub(super) fn new(
        exercise: &str,
        heading: &Heading,
        outcome: Outcome,
        shows_hidden: bool,
    ) -> Self {
        let is_shown = shows_hidden || !heading.is_hidden;
        let passed = Self {
            name: heading.name.clone(),
            status: CheckStatus::Passed,
            points: Some(Points::new(heading.points)),
            max_points: Points::new(heading.points),
            hidden: heading.is_hidden,
            message: None,
            output: None,
            repro: None,
            exercise: exercise.to_owned(),
            title: heading.name.clone(),
            aim: if is_shown { heading.aim.clone() } else { String::new() },
            has_hidden_failure: false,
            failure: None,
        };
        match outcome {
            Outcome::Passed => passed,
            Outcome::Failed(feedback) => passed.failed(*feedback, shows_hidden),
            Outcome::Unsure(doubt) => passed.unsure(&doubt, shows_hidden),
        }
    }

    /// The same check having failed, with as much of `feedback` as may be shown.
    fn failed(mut self, feedback: Feedback, shows_hidden: bool) -> Self {
        self.status = feedback.status;
        self.points = Some(Points::new(0.0));
        self.has_hidden_failure = !self.hidden && feedback.is_hidden;
        if self.hidden && !shows_hidden {
            self.message = Some(HIDDEN.to_owned());
        } else if self.has_hidden_failure && !shows_hidden {
            self.message = Some(FOUND_BY_A_HIDDEN_CHECK.to_owned());
        } else {
            self.message = Some(feedback.message.clone());
            self.output = Some(feedback.output.clone()).filter(|output| !output.is_empty());
            self.repro = feedback.repro.as_deref().cloned();
            self.failure = Some(feedback);
        }
        self
    }

    /// The same check left to the teacher, with as much of `doubt` as may be shown.
    fn unsure(self, doubt: &Doubt, shows_hidden: bool) -> Self {
        let mut check = Self { points: None, ..self.failed(Feedback::unsure(doubt), shows_hidden) };
        if check.failure.is_none() {
            check.message = Some(HIDDEN_REASON.to_owned());
        }
        check
    }

    pub fn is_unsure(&self) -> bool {
        self.status == CheckStatus::Unsure
    }

    /// `1/2`, or `?/2` if it is unsure.
    pub fn points_text(&self) -> String {
        format!("{}/{}", self.points.map_or("?".to_owned(), |it| it.to_string()), self.max_points)
    }

    pub fn has_passed(&self) -> bool {
        self.status == CheckStatus::Passed
    }

    /// Whether the two went wrong in just the same way.
    pub(super) fn fails_like(&self, other: &Self) -> bool {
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

#[cfg(test)]
mod tests {
    use super::*;

    /// What is told of a failure in a check that `is_hidden`, or that a hidden one `has_found`.
    fn details(is_hidden: bool, has_found: bool, shows_hidden: bool) -> String {
        let heading = Heading { name: "moves".into(), points: 1.0, is_hidden, aim: String::new() };
        let mut feedback = Feedback::new(CheckStatus::Failed, "a9 went astray");
        (feedback.output, feedback.is_hidden) = ("a9?".into(), has_found);
        CheckReport::new("aqa", &heading, feedback.into(), shows_hidden).details()
    }

    #[test]
    fn what_a_hidden_check_finds_is_told_only_on_request() {
        let everything = "a9 went astray\nits last output:\n  | a9?";
        assert_eq!(details(false, false, false), everything);
        assert_eq!(details(true, true, false), HIDDEN);
        assert_eq!(details(false, true, false), FOUND_BY_A_HIDDEN_CHECK);
        assert_eq!(details(true, true, true), everything);
        assert_eq!(details(false, true, true), everything);
    }
}
