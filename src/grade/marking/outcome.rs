//! How a check ended, in words, for the reports.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Repro;
use crate::grade::dialogue::{Breach, Doubt, Stop};

/// How one check ended.
#[derive(Clone, Debug)]
pub enum Outcome {
    Passed,
    Failed(Box<Feedback>),
    Unsure(Doubt),
    /// Only the teacher gives its points.
    ByHand,
}

impl Outcome {
    pub fn is_passed(&self) -> bool {
        matches!(self, Self::Passed)
    }

    pub fn is_by_hand(&self) -> bool {
        matches!(self, Self::ByHand)
    }

    pub fn is_unsure(&self) -> bool {
        matches!(self, Self::Unsure(_))
    }

    /// Whether it failed because there was nothing to check.
    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Failed(feedback) if feedback.status == CheckStatus::Missing)
    }
}

impl From<Feedback> for Outcome {
    fn from(feedback: Feedback) -> Self {
        Self::Failed(Box::new(feedback))
    }
}

/// Why a check did not pass.
#[derive(Clone, Debug)]
pub struct Feedback {
    pub status: CheckStatus,
    /// What was expected and what happened.
    pub message: String,
    /// The message for a student, where the other spells out rule options.
    pub plain_message: Option<String>,
    /// The last lines that the program printed, or the first of its compiler's; may be empty.
    pub output: String,
    /// How to see it again.
    pub repro: Option<Box<Repro>>,
    /// The game in a record that was handed in, as far as it is legal.
    pub record: Option<Box<Repro>>,
    /// What goes wrong, in words that are the same for all programs that break one rule in one way.
    pub label: Option<String>,
    /// It was found in a hidden check's games.
    pub is_hidden: bool,
}

impl Feedback {
    /// Feedback with nothing but a message.
    pub fn new(status: CheckStatus, message: impl ToString) -> Self {
        Self {
            status,
            message: message.to_string(),
            plain_message: None,
            output: String::new(),
            repro: None,
            record: None,
            label: None,
            is_hidden: false,
        }
    }

    pub fn unsure(doubt: &Doubt) -> Self {
        Self { is_hidden: doubt.is_hidden(), ..Self::new(CheckStatus::Unsure, doubt) }
    }

    /// For an exercise of which there is no sign. The student's page says that in a heading of its own.
    pub fn not_attempted(lack: impl ToString) -> Self {
        let lack = lack.to_string();
        let message = format!("not attempted: {lack}");
        Self { plain_message: Some(lack), ..Self::new(CheckStatus::Failed, message) }
    }
}

/// How a check ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum CheckStatus {
    /// It agrees with the rules.
    Passed,
    /// It disagrees with the rules.
    Failed,
    /// The program died, or passed the limit on memory or processes.
    Crashed,
    /// The program neither asked nor ended in time.
    Timeout,
    /// The program wrote too much.
    OutputLimit,
    /// The program does not compile.
    BuildFailed,
    /// The program or file was not handed in.
    Missing,
    /// We cannot tell, so it is for the teacher to mark.
    Unsure,
}

impl CheckStatus {
    pub fn of(stop: &Stop) -> Self {
        match stop {
            Stop::NoProgram(_) | Stop::Abandoned => Self::Missing,
            Stop::DoesNotCompile(_) | Stop::CompilesForEver(_) => Self::BuildFailed,
            Stop::KeepsAsking { .. } => Self::Failed,
            Stop::Broke { breach: Breach::TooSlow(_), .. } => Self::Timeout,
            Stop::Broke { breach: Breach::TooMuchOutput(_) | Breach::FileTooLarge(_), .. } => {
                Self::OutputLimit
            }
            Stop::Broke { .. } | Stop::DoesNotStart(_) => Self::Crashed,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Crashed => "crashed",
            Self::Timeout => "timeout",
            Self::OutputLimit => "output-limit",
            Self::BuildFailed => "build-failed",
            Self::Missing => "missing",
            Self::Unsure => "unsure",
        }
    }
}
