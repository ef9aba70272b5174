//! One check in a report. This is where the details of hidden checks are left out.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Points;
use crate::grade::assignment::Heading;
use crate::grade::marking::{CheckStatus, Feedback, Outcome, Repro, Save};

const BY_HAND: &str = "this is marked by hand";
const HIDDEN: &str = "the details of this check are hidden";
pub(super) const HIDDEN_REASON: &str =
    "the reason may quote a hidden check, so only `--show-hidden` gives it";
/// Stands for the details of a failure that would give a hidden check away.
pub const FOUND_BY_A_HIDDEN_CHECK: &str =
    "the fault was found by a hidden check, so its details are hidden";

/// The result of one check.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct CheckReport {
    /// The name that the assignment gives it.
    pub name: String,
    /// How it ended. The teacher's mark does not change this.
    pub status: CheckStatus,
    /// The teacher's mark for this check, or else `auto_points`.
    pub points: Option<Points>,
    /// `max_points` if it passed, null if it is unsure, and otherwise 0.
    pub auto_points: Option<Points>,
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
    /// The line of the student's on which the program crashed, where its last words name one.
    pub place: Option<Place>,
    /// The name of the exercise that it is part of.
    pub exercise: String,
    /// Whether only the teacher gives its points. Its status is then `unsure`.
    #[serde(default)]
    pub by_hand: bool,
    /// Its name, after the exercise's where there are several.
    #[serde(skip)]
    pub title: String,
    #[serde(skip)]
    pub ruling: Ruling,
    #[serde(skip)]
    pub facts: CheckFacts,
}

/// A line of a source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Place {
    /// Its path within the submission.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
}

/// What the teacher's marks make of our finding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ruling {
    #[default]
    Stands,
    /// The teacher has given the mark. What we found is still of use to the student.
    Remarked,
    /// The teacher's mark answers it, so it is no longer held against the student.
    Settled,
}

/// What the pages need to know of a check, and the JSON report does not have.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct CheckFacts {
    /// What earns its points; empty if it is hidden.
    pub aim: String,
    /// It is not hidden itself, but answers for a fault that a hidden check found.
    pub has_hidden_failure: bool,
    /// `None` if it passed, or if its details are hidden.
    pub finding: Option<Finding>,
}

/// The rest of a [`Feedback`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Finding {
    pub plain_message: Option<String>,
    pub record: Option<Repro>,
    pub save: Option<Save>,
    pub label: Option<String>,
    /// The student's dialogue and the model's, which the message also has.
    pub dialogues: Option<[String; 2]>,
}

impl CheckReport {
    /// It tells everything, until it is [concealed](Self::conceal).
    pub(super) fn new(exercise: &str, heading: &Heading, outcome: Outcome) -> Self {
        let points = Points::new(heading.points);
        let passed = Self {
            name: heading.name.clone(),
            status: CheckStatus::Passed,
            points: Some(points),
            auto_points: Some(points),
            max_points: points,
            hidden: heading.is_hidden,
            message: None,
            output: None,
            repro: None,
            place: None,
            exercise: exercise.to_owned(),
            by_hand: heading.is_by_hand,
            title: heading.name.clone(),
            ruling: Ruling::Stands,
            facts: CheckFacts { aim: heading.aim.clone(), ..CheckFacts::default() },
        };
        match outcome {
            Outcome::Passed => passed,
            Outcome::Failed(feedback) => passed.having_found(*feedback, None),
            Outcome::Unsure(doubt) => {
                passed.having_found(Feedback::unsure(&doubt), doubt.dialogues())
            }
            Outcome::ByHand => {
                passed.having_found(Feedback::new(CheckStatus::Unsure, BY_HAND), None)
            }
        }
    }

    fn having_found(mut self, feedback: Feedback, dialogues: Option<[String; 2]>) -> Self {
        self.status = feedback.status;
        self.auto_points = if self.is_unsure() { None } else { Some(Points::new(0.0)) };
        self.points = self.auto_points;
        self.message = Some(feedback.message);
        self.output = Some(feedback.output).filter(|output| !output.is_empty());
        self.repro = feedback.repro.map(|repro| *repro);
        self.facts.has_hidden_failure = !self.hidden && feedback.is_hidden;
        self.facts.finding = Some(Finding {
            plain_message: feedback.plain_message,
            record: feedback.record.map(|record| *record),
            save: self.repro.as_mut().and_then(|repro| repro.save.take()),
            label: feedback.label,
            dialogues,
        });
        self
    }

    /// Takes out all that could give a hidden check away.
    pub(super) fn conceal(&mut self) {
        if self.hidden {
            self.facts.aim.clear();
        }
        if self.has_passed() || self.by_hand || !(self.hidden || self.facts.has_hidden_failure) {
            return;
        }
        let message = match (self.is_unsure(), self.hidden) {
            (true, _) => HIDDEN_REASON,
            (false, true) => HIDDEN,
            (false, false) => FOUND_BY_A_HIDDEN_CHECK,
        };
        self.message = Some(message.to_owned());
        (self.output, self.repro, self.place, self.facts.finding) = (None, None, None, None);
    }

    pub fn is_unsure(&self) -> bool {
        self.status == CheckStatus::Unsure
    }

    /// Whether nobody has given it a mark yet.
    pub fn awaits_a_mark(&self) -> bool {
        self.is_unsure() && self.ruling == Ruling::Stands
    }

    /// Whether it did not pass, and the teacher has not set that aside.
    pub fn is_a_problem(&self) -> bool {
        !self.has_passed() && self.ruling != Ruling::Settled
    }

    /// `1/2`, or `?/2` if it has no mark.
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

    /// What the programs that break one rule in one way have in common, in a teacher's words.
    pub fn label(&self) -> Option<&str> {
        self.facts.finding.as_ref()?.label.as_deref()
    }

    pub fn dialogues(&self) -> Option<&[String; 2]> {
        self.facts.finding.as_ref()?.dialogues.as_ref()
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
            let start = [&repro.start, &repro.setup].map(String::as_str);
            let start = Vec::from_iter(start.into_iter().filter(|line| !line.is_empty()));
            text += &format!("\nstart: {}", start.join("\n       "));
            text += &format!("\ntype:  {}", repro.keys_text());
            if has_board && !repro.board.is_empty() {
                text += &format!(
                    "\nthe {} should then be:\n{}",
                    repro.subject(),
                    repro.board.trim_end()
                );
            }
        }
        if let Some(Place { file, line }) = &self.place {
            text += &format!("\nat:    {file}, line {line}");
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
        let heading = Heading {
            name: "moves".into(),
            points: 1.0,
            is_hidden,
            is_by_hand: false,
            aim: String::new(),
        };
        let mut feedback = Feedback::new(CheckStatus::Failed, "a9 went astray");
        (feedback.output, feedback.is_hidden) = ("a9?".into(), has_found);
        let mut check = CheckReport::new("aqa", &heading, feedback.into());
        if !shows_hidden {
            check.conceal();
        }
        check.details()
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
