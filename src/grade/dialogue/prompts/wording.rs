//! What the words of a question say in any game: yes or no, a pause, or a key to type.

use super::Choice;
use super::vocabulary::{Vocabulary, key_for, position, split};
use crate::text::pattern;

/// A text as lower-case words.
pub struct Words<'a> {
    pub text: &'a str,
    pub all: Vec<String>,
    /// Those of the last sentence that has any, without its brackets and alternatives.
    pub core: Vec<String>,
}

impl<'a> Words<'a> {
    pub fn of(text: &'a str) -> Self {
        let outside: String = text.split(['(', ')', '[', ']']).step_by(2).collect();
        let is_a_hint = |sentence: &[String]| {
            sentence.concat().len() < 3
                || position(sentence, &["or", "e", "eg", "y", "yes", "n", "no"]) == Some(0)
        };
        let sentences: Vec<Vec<String>> = outside.split(['.', '!', '?']).map(split).collect();
        let core = sentences
            .iter()
            .rev()
            .find(|sentence| !is_a_hint(sentence))
            .cloned()
            .unwrap_or_default();
        Self { text, all: split(text), core }
    }

    pub fn has(&self, vocabulary: Vocabulary) -> bool {
        position(&self.all, vocabulary).is_some()
    }

    pub fn is_yes_or_no(&self) -> bool {
        let offers_both = self.has(&["y", "yes"]) && self.has(&["n", "no"]);
        let begins_so =
            position(&self.core, &["do", "would", "will", "shall", "should", "are", "want"])
                == Some(0);
        offers_both || (!self.asks_openly() && (begins_so || self.has(&["y", "yes"])))
    }

    /// The `S` of "Press S to save, or Enter to go on".
    pub fn key_besides_enter(&self, vocabulary: Vocabulary) -> Option<String> {
        let offers_enter = self.all.windows(2).any(|pair| {
            ["press", "hit", "or", "just"].contains(&pair[0].as_str())
                && ["enter", "return", "any"].contains(&pair[1].as_str())
        });
        (offers_enter && self.has(&["press", "hit"])).then(|| key_for(self.text, vocabulary))?
    }

    /// What to type for one side of "move or skip? (M/S)".
    pub fn alternative(&self, vocabulary: Vocabulary) -> Option<String> {
        key_for(self.text, vocabulary).or_else(|| {
            let word = &self.all[position(&self.all, vocabulary)?];
            let mut spelled = self.text.split(|c: char| !c.is_alphanumeric());
            Some(
                spelled
                    .find(|initial| initial.len() == 1 && word.starts_with(&initial.to_lowercase()))
                    .unwrap_or(word)
                    .to_owned(),
            )
        })
    }

    /// Whether it says to press Enter or any key, with nothing to type first.
    pub fn is_a_pause(&self) -> bool {
        let wants_typing = || {
            pattern!(r"(?i)\b(type|enter|input)\b.*\b(and|then) (press|hit)\b").is_match(self.text)
                && !self.has(&["or"])
        };
        !self.is_yes_or_no()
            && self.has(&["press", "hit"])
            && self.has(&["enter", "return", "key"])
            && !wants_typing()
    }

    /// Whether it asks what a player is called.
    pub fn asks_for_a_name(&self) -> bool {
        !self.is_yes_or_no()
            && self.has(&["name", "names", "nickname", "username"])
            && !self.has(&["file*", "save*", "game"])
    }

    /// Whether it begins as a question for more than yes or no does.
    pub fn asks_openly(&self) -> bool {
        self.has(&["which", "what", "where", "how", "who"])
    }

    /// The answers for yes and for no, as the question spells them.
    pub fn yes_and_no(&self) -> Choice {
        let spelled = |short: &str, long: &str| {
            let words = || self.text.rsplit(|c: char| !c.is_alphanumeric());
            let find = |wanted| words().find(|word| word.eq_ignore_ascii_case(wanted));
            find(short).or_else(|| find(long)).unwrap_or(short).to_owned()
        };
        let keys = key_for(self.text, &["yes"]).zip(key_for(self.text, &["no"]));
        keys.filter(|(yes, _)| !yes.eq_ignore_ascii_case("y"))
            .unwrap_or_else(|| (spelled("Y", "yes"), spelled("N", "no")))
    }
}
