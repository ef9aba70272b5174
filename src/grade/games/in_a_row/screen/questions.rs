//! The little that is known of a question from its words. The rest is learnt by trying.

use crate::games::in_a_row::notation::wording::{has_words, shape};
use crate::grade::dialogue::prompts::{self, Vocabulary, Words};

pub const OF_A_MOVE: Vocabulary = &[
    "position*",
    "row",
    "col",
    "column",
    "cell",
    "move",
    "spot",
    "square",
    "coord*",
    "slot",
    "box",
    "place",
];
pub const OF_A_NAME: Vocabulary = &[
    "name*", "nickname", "nom", "nome", "nombre", "naam", "namn", "navn", "nama", "imi*", "isim",
    "имя", "이름*",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    Pause,
    Other,
}

impl prompts::Topic for Topic {
    const PAUSE: Self = Self::Pause;
    const UNKNOWN: Self = Self::Other;
    const NAMED: &'static [(&'static str, Self)] = &[];

    fn of(words: &Words<'_>) -> Self {
        if words.is_surely_a_pause(&[OF_A_MOVE, OF_A_NAME]) { Self::Pause } else { Self::Other }
    }
}

/// The shape of the last line that has words, by which a question is known when it comes again.
pub fn question_among(text: &[&str]) -> String {
    let last = text.iter().rfind(|line| has_words(line));
    last.map_or(String::new(), |line| shape(line))
}
