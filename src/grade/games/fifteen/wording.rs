//! Tells a question, a refusal and a win from a program's words, in any language.

use std::collections::HashSet;

use crate::grade::dialogue::prompts::{self, Words};
use crate::grade::games::unported::Conversation;
use crate::text::pattern;

/// What a program of Fifteen asks for.
#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Tile,
    Pause,
    Unknown,
}

impl prompts::Topic for Topic {
    const PAUSE: Self = Self::Pause;
    const UNKNOWN: Self = Self::Unknown;
    const NAMED: &'static [(&'static str, Self)] = &[("tile", Self::Tile)];

    fn of(words: &Words<'_>) -> Self {
        match pattern!(r"(?i)(tile|move).*[:?>]$").is_match(words.text) {
            true => Self::Tile,
            false if words.is_a_pause() => Self::Pause,
            false => Self::Unknown,
        }
    }
}

/// How one program speaks when nothing special has happened.
#[derive(Default)]
pub struct Wording {
    /// The words with which the program asks for a move.
    prompt: HashSet<String>,
    /// The words of ordinary turns. A refusal or a win in any language is known by having others.
    usual_words: HashSet<String>,
    /// The first screen speaks of illegal moves, so later ones may too.
    pub mentions_refusal: bool,
}

impl Wording {
    pub fn at_the_start(talk: &Conversation<'_, Topic>) -> Self {
        let mut wording =
            Self { mentions_refusal: refusal_in(talk.heard()).is_some(), ..Self::default() };
        learn(&mut wording.prompt, words(talk.question_text()));
        let ordinary = talk.heard().lines().filter(|line| words(line).next().is_none());
        let ordinary = ordinary.chain([talk.question_text()]);
        learn(&mut wording.usual_words, ordinary.flat_map(words_and_symbols));
        wording
    }

    /// Takes the answer to a legal move as ordinary.
    pub fn learn_from(&mut self, talk: &Conversation<'_, Topic>) {
        learn(&mut self.prompt, words(talk.question_text()));
        learn(&mut self.usual_words, words_and_symbols(talk.heard()));
    }

    pub fn says_more_than_usual(&self, text: &str) -> bool {
        words_and_symbols(text).any(|word| !self.usual_words.contains(word))
    }

    pub fn asks_for_a_move(&self, talk: &Conversation<'_, Topic>) -> bool {
        let is_usual = || words(talk.question_text()).all(|word| self.prompt.contains(word));
        talk.is_waiting() && (talk.question.is_certain || is_usual())
    }

    pub fn has_ended(&self, talk: &Conversation<'_, Topic>) -> bool {
        let heard = talk.heard();
        !talk.is_waiting()
            || (heard.contains("ftw!") && !self.usual_words.contains("ftw"))
            || (!self.asks_for_a_move(talk) && is_a_win(heard) && self.says_more_than_usual(heard))
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

/// Words, and each symbol on its own, since a banner may be made of nothing else.
fn words_and_symbols(text: &str) -> impl Iterator<Item = &str> {
    words(text).chain(text.matches(|c: char| !c.is_alphanumeric() && !c.is_whitespace()))
}

fn learn<'a>(known: &mut HashSet<String>, words: impl Iterator<Item = &'a str>) {
    for word in words {
        if !known.contains(word) {
            known.insert(word.to_owned());
        }
    }
}

pub fn is_a_win(text: &str) -> bool {
    pattern!(r"(?i)ftw|\b(win|won|solved|congrat|victory|well done)").is_match(text)
}

pub fn refusal_in(text: &str) -> Option<&str> {
    let refusal = pattern!(r"(?i)(illegal|invalid) move").find(text);
    refusal.map(|refusal| refusal.as_str())
}
