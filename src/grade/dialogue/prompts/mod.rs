//! What a question asks for, however a student has worded it.
//!
//! A game lists what its programs ask about as a [`Topic`], and tells one from the [`Words`] of a
//! question. [`Prompts`] tries an assignment's own patterns first, and [`key_for`] reads menus.

mod vocabulary;
mod wording;

pub use vocabulary::{SPELLINGS, Vocabulary, first_option, key_for, mentions, position, respell};
pub use wording::Words;

use regex::Regex;
use serde::Deserialize;

use crate::grade::assignment::{KeyError, Pattern, TomlTable};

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
pub struct Prompts<T>(Vec<(Regex, T, Option<Choice>)>);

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

impl<T: Topic> Prompts<T> {
    /// For a game whose assignments have no `[prompts]`.
    pub const NONE: Self = Self(Vec::new());

    /// Takes `[prompts]` from the top of an assignment.
    pub fn read(top: &mut TomlTable) -> Result<Self, KeyError> {
        let mut keys = top.table("prompts")?;
        let mut own = Vec::new();
        for &(name, topic) in T::NAMED {
            let (pattern, yes, no) = match keys.take(name)? {
                None => continue,
                Some(Written::Pattern(pattern)) => (pattern, None, None),
                Some(Written::Choice { pattern, yes, no }) => (pattern, yes, no),
            };
            let mut choice = None;
            if yes.is_some() || no.is_some() {
                if !topic.is_a_choice() {
                    return Err(keys.error(
                        name,
                        format!("`{name}` is not answered with yes or no; give only its pattern"),
                    ));
                }
                choice = Some((yes.unwrap_or("Y".into()), no.unwrap_or("N".into())));
            }
            let pattern =
                Pattern::try_from(pattern).map_err(|bad| keys.error(name, bad.to_string()))?;
            own.push((pattern.into(), topic, choice));
        }
        keys.finish()?;
        Ok(Self(own))
    }

    /// The question that `output` ends with, which may stand a few lines above a hint or a menu.
    pub fn understand_last(&self, output: &str) -> Question<T> {
        const MOST_LINES_BELOW: usize = 4;
        let last = question(output);
        let understood = self.understand(last);
        let above =
            output.rfind('?').map(|mark| output[..mark].rfind('\n').map_or(0, |end| end + 1));
        match above.map(|start| output[start..].trim()) {
            Some(whole)
                if understood.topic == T::UNKNOWN
                    && !last.contains('?')
                    && whole.lines().count() <= MOST_LINES_BELOW + 1 =>
            {
                self.understand(whole)
            }
            _ => understood,
        }
    }

    pub fn understand(&self, question: &str) -> Question<T> {
        let words = Words::of(question);
        let own = self.0.iter().find(|(pattern, topic, choice)| {
            pattern.is_match(question) && (choice.is_some() || !topic.is_typed_at(&words))
        });
        let topic = own.map_or_else(|| T::of(&words), |(_, topic, _)| *topic);
        let is_a_choice = topic.is_a_choice() || (topic == T::UNKNOWN && words.is_yes_or_no());
        let choice = own.and_then(|(.., choice)| choice.clone());
        Question {
            topic,
            choice: choice.or_else(|| is_a_choice.then(|| topic.choice(&words))),
            is_certain: own.is_some(),
        }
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
    let line_start = |end: usize| text[..end].rfind('\n').map_or(0, |at| at + 1);
    let start = line_start(text.len());
    let is_bare = text[start..]
        .split(|c: char| !c.is_alphabetic())
        .all(|word| ["", "y", "n", "yes", "no", "or"].iter().any(|w| word.eq_ignore_ascii_case(w)));
    let start = if is_bare { line_start(text[..start].trim_end().len()) } else { start };
    text[start..].trim_start()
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
