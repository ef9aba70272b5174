//! Tells a question, a refusal and a win from a program's words, in any language.
//!
//! The only sentences known here are the three of the course's own program, which students are given.
//! Any others are told apart by when they are printed.

use std::collections::HashSet;

use super::Seen;
use super::screen::has_a_word;
use crate::grade::dialogue::prompts::{self, Words};
use crate::text::pattern;

const ISSUED_QUESTION: &str = "Tile to move";
const ISSUED_REFUSAL: &str = "Illegal move";
const ISSUED_WIN: &str = "ftw!";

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
        if pattern!(r"(?i)(tile|move).*[:?>]$").is_match(words.text) {
            Self::Tile
        } else if words.is_a_pause() {
            Self::Pause
        } else {
            Self::Unknown
        }
    }
}

/// What the words on one screen come to.
pub struct Said {
    /// The issued program's words for an illegal move, if it has them.
    pub refusal: Option<&'static str>,
    /// The first screen spoke of illegal moves, so later ones may too.
    pub is_refusal_usual: bool,
    /// It has the issued program's word for a win.
    pub is_a_win: bool,
    /// It has words that ordinary turns do not, as a refusal or a win has in any language.
    pub is_unusual: bool,
    pub asks_for_a_move: bool,
    /// The program has ended, or takes the game to be over.
    pub has_ended: bool,
}

/// How one program speaks when nothing special has happened.
pub struct Wording {
    /// The words with which the program asks for a move.
    prompt: HashSet<String>,
    /// The words of ordinary turns.
    usual_words: HashSet<String>,
    is_refusal_usual: bool,
}

impl Wording {
    pub fn at_the_start(seen: &Seen) -> Self {
        let wordless = seen.text().lines().filter(|line| words(line).next().is_none());
        let ordinary = wordless.chain([seen.question_text()]);
        Self {
            prompt: words(seen.question_text()).map(str::to_owned).collect(),
            usual_words: ordinary.flat_map(words_and_symbols).map(str::to_owned).collect(),
            is_refusal_usual: refusal_in(seen.text()).is_some(),
        }
    }

    /// Takes the answer to a legal move as ordinary.
    pub fn learn_from(&mut self, seen: &Seen) {
        learn(&mut self.prompt, words(seen.question_text()));
        learn(&mut self.usual_words, words_and_symbols(seen.text()));
    }

    pub fn read(&self, seen: &Seen) -> Said {
        let text = seen.own_text();
        let is_a_win = text.contains(ISSUED_WIN);
        let is_unusual = words_and_symbols(text).any(|word| !self.usual_words.contains(word));
        let asks_for_a_move = self.asks_for_a_move(seen);
        let has_ended = !seen.is_waiting() || (is_a_win && is_unusual);
        Said {
            refusal: refusal_in(text),
            is_refusal_usual: self.is_refusal_usual,
            is_a_win,
            is_unusual,
            asks_for_a_move,
            has_ended,
        }
    }

    fn asks_for_a_move(&self, seen: &Seen) -> bool {
        seen.is_waiting()
            && (seen.question().is_certain
                || words(seen.question_text()).all(|word| self.prompt.contains(word)))
    }
}

/// The numbers in the sentences of `text`.
pub fn numbers_mentioned(text: &str) -> Vec<i64> {
    let sentences = text.lines().filter(|line| has_a_word(line));
    let numbers = sentences.flat_map(|line| pattern!(r"(?-u)(\B-)?\b\d+\b").find_iter(line));
    numbers.filter_map(|number| number.as_str().parse().ok()).collect()
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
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

fn refusal_in(text: &str) -> Option<&'static str> {
    text.contains(ISSUED_REFUSAL).then_some(ISSUED_REFUSAL)
}

/// Whether the question is the issued program's, or one that the assignment says is for a tile.
pub fn surely_asks_for_a_tile(seen: &Seen) -> bool {
    seen.question().is_certain || seen.question_text().contains(ISSUED_QUESTION)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grade::dialogue::ProgramState;

    fn asking(text: &str) -> Seen {
        Seen::of(text, ProgramState::Waiting)
    }

    #[test]
    fn words_are_unusual_until_a_legal_move_has_been_answered_with_them() {
        let mut wording = Wording::at_the_start(&asking("Bem-vindo\n2 1 _\nPeça: "));
        let (slid, refused) = (asking("Boa\n2 _ 1\nPeça: "), asking("Não pode\n2 _ 1\nPeça: "));
        assert!(wording.read(&slid).is_unusual);
        wording.learn_from(&slid);
        assert!(!wording.read(&slid).is_unusual && wording.read(&refused).is_unusual);
    }

    #[test]
    fn no_words_but_the_issued_ones_end_the_game_of_a_program_that_waits() {
        let wording = Wording::at_the_start(&asking("2 1 _\nTile: "));
        assert!(wording.read(&asking("ftw!\nPlay again? ")).has_ended);
        assert!(!wording.read(&asking("Well done, one row solved\nGo on? ")).has_ended);
    }

    #[test]
    fn a_number_that_may_quit_is_any_that_a_sentence_has() {
        assert_eq!(numbers_mentioned("2 1 -1\nFicha (-1 = salir): "), [-1]);
        assert_eq!(numbers_mentioned("3x3 tile (1-8): "), [1, 8]);
    }
}
