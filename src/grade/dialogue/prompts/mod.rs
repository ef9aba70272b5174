//! What a question asks for, however a student has worded it.
//!
//! A game lists what its programs ask about as a [`Topic`], and tells one from the [`Words`] of a
//! question. [`Prompts`] tries an assignment's own patterns first, and a [`Menu`] holds the keys
//! that a text offers.

mod menu;
mod vocabulary;
mod wording;

pub use menu::{Menu, first_option, key_for, keys_for};
pub use vocabulary::{Vocabulary, mentions, position};
pub use wording::Words;

use regex::Regex;
use serde::Deserialize;

use crate::grade::assignment::{KeyError, Pattern, TomlTable};

/// How many lines of a hint or a menu may stand below a question.
const MAX_LINES_BELOW: usize = 4;

/// What a game's questions are about.
pub trait Topic: Copy + PartialEq + 'static {
    /// "Press Enter".
    const PAUSE: Self;
    const UNKNOWN: Self;
    /// The keys of an assignment's `[prompts]`.
    const NAMED: &'static [(&'static str, Self)];

    fn of(words: &Words<'_>) -> Self;

    /// Whether it is answered with yes or no.
    fn is_a_choice(self) -> bool {
        false
    }

    /// The answers that agree to it and decline it.
    fn choice(self, words: &Words<'_>) -> Choice {
        words.yes_and_no()
    }

    /// Whether it can be a word that is typed at this question, which is about something else.
    fn is_typed_at(self, _words: &Words<'_>) -> bool {
        false
    }
}

/// The answers for yes and for no.
pub type Choice = (String, String);

/// A question as we understand it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question<T> {
    pub topic: T,
    /// The answers that agree to the topic and decline it, if it is a matter of yes or no.
    pub choice: Option<Choice>,
    /// One of the assignment's own patterns matched.
    pub is_certain: bool,
}

impl<T: Topic> Question<T> {
    /// What a program asks once it has stopped.
    pub const NONE: Self = Self { topic: T::UNKNOWN, choice: None, is_certain: false };
}

/// The assignment's own patterns, which are tried before ours.
pub struct Prompts<T>(Vec<Prompt<T>>);

/// One key of `[prompts]`.
struct Prompt<T> {
    pattern: Regex,
    topic: T,
    choice: Option<Choice>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected a pattern, or a table with `pattern`, `yes` and `no`"
)]
enum Written {
    Pattern(String),
    Choice { pattern: String, yes: Option<String>, no: Option<String> },
}

impl<T: Topic> Prompt<T> {
    fn read(keys: &mut TomlTable, name: &'static str, topic: T) -> Result<Option<Self>, KeyError> {
        let (pattern, choice) = match keys.take(name)? {
            None => return Ok(None),
            Some(Written::Pattern(pattern) | Written::Choice { pattern, yes: None, no: None }) => {
                (pattern, None)
            }
            Some(Written::Choice { pattern, yes, no }) => {
                (pattern, Some((yes.unwrap_or("Y".into()), no.unwrap_or("N".into()))))
            }
        };
        if choice.is_some() && !topic.is_a_choice() {
            let message = format!("`{name}` is not answered with yes or no; give only its pattern");
            return Err(keys.error(name, message));
        }
        let pattern = Pattern::try_from(pattern).map_err(|bad| keys.error(name, bad))?;
        Ok(Some(Self { pattern: pattern.into(), topic, choice }))
    }

    fn fits(&self, words: &Words<'_>) -> bool {
        self.pattern.is_match(words.text)
            && (self.choice.is_some() || !self.topic.is_typed_at(words))
    }
}

impl<T: Topic> Prompts<T> {
    /// For a game whose assignments have no `[prompts]`.
    pub const NONE: Self = Self(Vec::new());

    /// Takes `[prompts]` from the top of an assignment.
    pub fn read(top: &mut TomlTable) -> Result<Self, KeyError> {
        let mut keys = top.table("prompts")?;
        let mut own = Vec::new();
        for &(name, topic) in T::NAMED {
            own.extend(Prompt::read(&mut keys, name, topic)?);
        }
        keys.finish()?;
        Ok(Self(own))
    }

    /// The question that `output` ends with, which may stand a few lines above a hint or a menu.
    pub fn understand_last(&self, output: &str) -> Question<T> {
        let last = question(output);
        let understood = self.understand(last);
        if understood.topic != T::UNKNOWN || last.contains('?') {
            return understood;
        }
        let Some(mark) = output.rfind('?') else {
            return understood;
        };
        let whole = output[line_start(output, mark)..].trim();
        if whole.lines().count() > MAX_LINES_BELOW + 1 {
            return understood;
        }
        self.understand(whole)
    }

    pub fn understand(&self, question: &str) -> Question<T> {
        let words = Words::of(question);
        let own = self.0.iter().find(|prompt| prompt.fits(&words));
        let topic = own.map_or_else(|| T::of(&words), |prompt| prompt.topic);
        let mut choice = own.and_then(|prompt| prompt.choice.clone());
        let is_a_choice = topic.is_a_choice() || (topic == T::UNKNOWN && words.is_yes_or_no());
        if is_a_choice && choice.is_none() {
            choice = Some(topic.choice(&words));
        }
        Question { topic, choice, is_certain: own.is_some() }
    }

    /// Whether this is a whole question that we can answer, and not a line on its way out.
    pub fn is_known(&self, text: &str) -> bool {
        let question = self.understand(text);
        question.is_certain
            || question.topic == T::PAUSE
            || (question.topic != T::UNKNOWN && text.ends_with(['?', ':', '>', ')', ']']))
    }
}

/// The question that `text` ends with: its last line, and the one before if that is only `>` or
/// `(Y/N)`.
pub fn question(text: &str) -> &str {
    let text = text.trim_end();
    let mut start = line_start(text, text.len());
    if is_bare(&text[start..]) {
        start = line_start(text, text[..start].trim_end().len());
    }
    text[start..].trim_start()
}

/// Where the line begins that reaches to `end`.
fn line_start(text: &str, end: usize) -> usize {
    text[..end].rfind('\n').map_or(0, |at| at + 1)
}

/// Whether a line has no words but yes and no.
fn is_bare(line: &str) -> bool {
    const BARE: [&str; 6] = ["", "y", "n", "yes", "no", "or"];
    let mut words = line.split(|c: char| !c.is_alphabetic());
    words.all(|word| BARE.iter().any(|bare| word.eq_ignore_ascii_case(bare)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_is_the_last_line_that_says_something() {
        assert_eq!(question("Error 1\nWhich piece? "), "Which piece?");
        assert_eq!(question("board\nWhich piece?\n\n> "), "Which piece?\n\n>");
        assert_eq!(question("board\nSave?\n(y/n): "), "Save?\n(y/n):");
        assert_eq!(question(" \n"), "");
    }
}
