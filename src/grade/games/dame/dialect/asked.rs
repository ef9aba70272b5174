//! How a question is known when it comes again, with another player, piece or number in it.

use crate::grade::dialogue::PLAYER_NAMES;
use crate::text::{self, pattern};

/// A question is known by its own line and, where two share that, by so many lines above it.
const MAX_QUESTION_LINES: usize = 8;
const MAX_LINES_BELOW: usize = 2;

/// A question as it was asked.
#[derive(Clone, Debug, Default)]
pub struct Asked {
    /// The question is the last of them.
    lines: Vec<String>,
    /// For each line that has any, the words that stay the same from turn to turn.
    shapes: Vec<String>,
}

impl Asked {
    /// The question with which `lines` end.
    pub fn in_lines(lines: &[&str]) -> Self {
        let lines = &lines[lines.len().saturating_sub(MAX_QUESTION_LINES)..];
        let lines = Vec::from_iter(lines.iter().map(|line| line.trim().to_owned()));
        let mut shapes = Vec::from_iter(lines.iter().map(|line| shape(line)));
        // A question may stand above a hint, or above a prompt that other questions have too.
        let below =
            lines.iter().rev().take(MAX_LINES_BELOW + 1).position(|line| line.contains('?'));
        let own = shapes.split_off(shapes.len().saturating_sub(below.unwrap_or(0) + 1));
        shapes.push(own.join(" "));
        shapes.retain(|shape| !shape.is_empty());
        Self { lines, shapes }
    }

    /// The lines that may hold an offer: all but a title or a remark that names no key.
    pub fn offering_lines(&self) -> impl Iterator<Item = &str> {
        let is_an_offer = pattern!(r#"[?:>]|\b\w\)|['"(\[]\w+['")\]]"#);
        let last = self.lines.len().saturating_sub(1);
        let lines = self.lines.iter().enumerate();
        lines
            .filter(move |(at, line)| *at == last || is_an_offer.is_match(line))
            .map(|(_, it)| it.as_str())
    }

    pub fn lines(&self) -> Vec<&str> {
        self.lines.iter().map(String::as_str).collect()
    }

    pub fn text(&self) -> &str {
        self.lines.last().map_or("", String::as_str)
    }

    /// Whether the two end in the same words, and do not stand below different menus.
    pub fn may_be(&self, other: &Self) -> bool {
        if self.shapes.last() != other.shapes.last() {
            return false;
        }
        match (self.first_menu_item(), other.first_menu_item()) {
            (Some(own), Some(others)) => own == others,
            _ => true,
        }
    }

    /// Whether this is `other`, with more words after its question mark or colon.
    pub fn adds_a_hint_to(&self, other: &Self) -> bool {
        let question = self.text().split_once(['?', ':']).map(|(question, _)| shape(question));
        question.is_some_and(|question| !question.is_empty() && question == shape(other.text()))
    }

    /// The shape of the first line that begins with a key, such as `1)` or `[s]`.
    fn first_menu_item(&self) -> Option<String> {
        let key = pattern!(r"^\W?\w[).\]:] ");
        self.lines.iter().find(|line| key.is_match(line)).map(|line| shape(line))
    }

    pub fn lines_in_common(&self, other: &Self) -> usize {
        self.shapes.iter().filter(|shape| other.shapes.contains(shape)).count()
    }
}

/// The words of `text` in lower case, but for numbers and the names of pieces, sides and players.
pub fn words_of(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase);
    words.filter(|word| {
        !word.contains(char::is_numeric)
            && !["", "a", "b"].contains(&word.as_str())
            && !text::is_among(word, &PLAYER_NAMES)
    })
}

/// What a line is known by when it comes again.
pub fn shape(line: &str) -> String {
    Vec::from_iter(words_of(line)).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_same(one: &str, other: &str) -> bool {
        let [one, other] = [one, other].map(|text| Asked::in_lines(&Vec::from_iter(text.lines())));
        one.may_be(&other)
    }

    #[test]
    fn a_question_is_known_again_whoever_is_asked_about_whichever_piece() {
        assert!(is_same("Sam (a), where to with a9?", "Error 2\nKim (b), where to with B12?"));
        assert!(!is_same("Row?", "Column?"));
    }

    #[test]
    fn one_prompt_below_two_menus_is_two_questions() {
        assert!(!is_same("1) New\n2) Quit\nChoice:", "1) Move\n2) Quit\nChoice:"));
        assert!(is_same("1) Move\n2) Quit\nChoice:", "Try again\nChoice:"));
    }
}
