//! Why we cannot tell whether a program is right.

use std::fmt;

use crate::text::pattern;

/// So many runs of words in a question tell it from any other.
const MAX_PATTERN_PHRASES: usize = 4;

/// A reason to be unsure, in words for the teacher.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    reason: String,
    /// The end of the run that gave rise to it, as it was typed and seen.
    dialogue: String,
    /// The same part of the run of the teacher's own solution, if there is one.
    model_dialogue: String,
    is_hidden: bool,
}

impl Doubt {
    pub fn new(reason: impl ToString) -> Self {
        Self {
            reason: reason.to_string(),
            dialogue: String::new(),
            model_dialogue: String::new(),
            is_hidden: false,
        }
    }

    /// The same doubt with a `dialogue` to show, unless it has one already.
    pub fn showing(mut self, dialogue: String) -> Self {
        if self.dialogue.is_empty() {
            self.dialogue = dialogue;
        }
        self
    }

    /// The same doubt, with the `model_dialogue` to compare its own with.
    pub fn beside(self, model_dialogue: String) -> Self {
        Self { model_dialogue, ..self }
    }

    /// The student's dialogue and the model's, if it has both.
    pub fn dialogues(&self) -> Option<[String; 2]> {
        if self.model_dialogue.is_empty() {
            return None;
        }
        Some([self.dialogue.clone(), self.model_dialogue.clone()])
    }

    /// The same doubt, after a `heading` that says what it means.
    pub fn after(self, heading: &str) -> Self {
        Self { reason: format!("{heading}: {}", self.reason), ..self }
    }

    /// Marks it as raised by a hidden check's games, which its words may give away.
    pub fn hide(&mut self) {
        self.is_hidden = true;
    }

    pub fn is_hidden(&self) -> bool {
        self.is_hidden
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)?;
        if !self.dialogue.is_empty() {
            write!(f, "\nwhat was typed and seen:\n{}", self.dialogue)?;
        }
        if !self.model_dialogue.is_empty() {
            write!(f, "\nthe same in the teacher's solution:\n{}", self.model_dialogue)?;
        }
        Ok(())
    }
}

impl std::error::Error for Doubt {}

/// The flag that answers `question`. Its pattern has only words, so that every shell takes it as it is.
pub fn how_to_answer(question: &str) -> String {
    let phrases = pattern!(r"\pL+( \pL+)*").find_iter(question.lines().next().unwrap_or_default());
    let pattern =
        Vec::from_iter(phrases.take(MAX_PATTERN_PHRASES).map(|it| it.as_str())).join(".*");
    format!("to answer that question, add this with your reply: --answer \"{pattern}=REPLY\"")
}
