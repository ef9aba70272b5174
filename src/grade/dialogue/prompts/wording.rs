//! What the words of a question say in any game: yes or no, a pause, or a key to type.

use super::Choice;
use super::menu::key_for;
use super::vocabulary::{Vocabulary, position, split};
use crate::text::pattern;

const PRESS: Vocabulary = &["press", "hit"];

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
        let mut sentences = outside.rsplit(['.', '!', '?']).map(split);
        let core = sentences.find(|sentence| !is_a_hint(sentence)).unwrap_or_default();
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
        if !offers_enter || !self.has(PRESS) {
            return None;
        }
        key_for(self.text, vocabulary)
    }

    /// What to type for one side of "move or skip? (M/S)".
    pub fn alternative(&self, vocabulary: Vocabulary) -> Option<String> {
        if let Some(key) = key_for(self.text, vocabulary) {
            return Some(key);
        }
        let word = &self.all[position(&self.all, vocabulary)?];
        let mut letters = self.as_spelled().filter(|spelled| spelled.len() == 1);
        let initial = letters.find(|letter| word.starts_with(&letter.to_lowercase()));
        Some(initial.unwrap_or(word).to_owned())
    }

    /// Whether it says to press Enter or any key, with nothing to type first.
    pub fn is_a_pause(&self) -> bool {
        !self.is_yes_or_no()
            && self.has(PRESS)
            && self.has(&["enter", "return", "key"])
            && !self.says_to_type_first()
    }

    /// Whether it is a pause, without so much as a hint of typing or of the `subjects` of other
    /// questions. It is for a game that can find out by trying what any other question wants.
    pub fn is_surely_a_pause(&self, subjects: &[Vocabulary]) -> bool {
        self.is_a_pause()
            && !self.has(&["number", "then", "and", "type"])
            && !self.text.contains(|c: char| c.is_ascii_digit())
            && !subjects.iter().any(|subject| self.has(subject))
    }

    fn says_to_type_first(&self) -> bool {
        pattern!(r"(?i)\b(type|enter|input)\b.*\b(and|then) (press|hit)\b").is_match(self.text)
            && !self.has(&["or"])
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
        match (key_for(self.text, &["yes"]), key_for(self.text, &["no"])) {
            (Some(yes), Some(no)) if !yes.eq_ignore_ascii_case("y") => (yes, no),
            _ => (self.spelling_of("Y", "yes"), self.spelling_of("N", "no")),
        }
    }

    /// How the question last writes the `short` answer, or else the `long` one.
    fn spelling_of(&self, short: &str, long: &str) -> String {
        let find = |wanted| self.as_spelled().rfind(|word| word.eq_ignore_ascii_case(wanted));
        find(short).or_else(|| find(long)).unwrap_or(short).to_owned()
    }

    fn as_spelled(&self) -> impl DoubleEndedIterator<Item = &'a str> {
        self.text.split(|c: char| !c.is_alphanumeric())
    }
}

/// Whether a sentence only says how to answer the one before it.
fn is_a_hint(sentence: &[String]) -> bool {
    sentence.concat().len() < 3
        || position(sentence, &["or", "e", "eg", "y", "yes", "n", "no"]) == Some(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_is_sure_only_if_nothing_hints_at_more() {
        for (text, is_a_pause, is_sure) in [
            ("Press Enter to go on", true, true),
            ("Player 2, press Enter", true, false),
            ("Your move. Press Enter", true, false),
            ("Type a cell and press Enter", false, false),
        ] {
            let words = Words::of(text);
            assert_eq!(words.is_a_pause(), is_a_pause, "{text}");
            assert_eq!(words.is_surely_a_pause(&[&["move"]]), is_sure, "{text}");
        }
    }

    #[test]
    fn yes_and_no_are_spelled_as_the_question_has_them() {
        let choice = |text| <[String; 2]>::from(Words::of(text).yes_and_no());
        assert_eq!(choice("Again? (yes/no)"), ["yes", "no"]);
        assert_eq!(choice("Again? 1 = yes, 2 = no"), ["1", "2"]);
        assert_eq!(choice("Again?"), ["Y", "N"]);
    }
}
