//! The answers that are worth a try at a question whose meaning we do not know.
//!
//! A game tries each, and goes by what then changes. Words only say which to try first.

use super::prompts::{Vocabulary, keys_for, mentions};
use crate::text::pattern;

/// Nobody is asked to type a longer word than this.
const MAX_ANSWER_CHARS: usize = 16;
/// A question and its menu are looked for in so many of the last lines.
const MAX_MENU_LINES: usize = 10;
const MAX_PROMPT_WORDS: usize = 40;
const MAX_LITERALS: usize = 120;
/// What programs take without saying so, or compare with a number.
const USUAL: [&str; 7] = ["y", "n", "1", "2", "0", "3", ""];

/// What one program might take for an answer.
pub struct Candidates {
    /// The strings of its source that are one short word or sign.
    literals: Vec<String>,
}

impl Candidates {
    pub fn of_source(source: &str) -> Self {
        let mut literals = Vec::new();
        for line in source.lines() {
            let quoted = pattern!(r#""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"#).find_iter(line);
            let texts = quoted.map(|found| &found.as_str()[1..found.len() - 1]);
            // A string that is compared with something is the likeliest to be an answer.
            let is_compared = pattern!(r"(?i)[=!]=|<>|\b(in|case|if|equals\w*)\b").is_match(line);
            literals.extend(texts.filter(|text| can_be_typed(text)).map(|it| (!is_compared, it)));
        }
        literals.sort_by_key(|(is_unlikely, _)| *is_unlikely);
        let mut literals = distinct(literals.into_iter().map(|(_, text)| text.to_owned()));
        literals.truncate(MAX_LITERALS);
        Self { literals }
    }

    /// The answers to the question that ends `lines`: those that it offers for what is `wanted`, its
    /// other keys and words, and then the source's.
    pub fn at(&self, lines: &[&str], wanted: Vocabulary) -> Vec<String> {
        let lines = &lines[lines.len().saturating_sub(MAX_MENU_LINES)..];
        let mut words = distinct(lines.iter().rev().flat_map(|line| words_of(line)));
        words.sort_by_key(|word| word.chars().count() > 1);
        words.truncate(MAX_PROMPT_WORDS);
        let mut others = [words, self.literals.clone(), USUAL.map(String::from).into()].concat();
        others.sort_by_key(|answer| !mentions(answer, wanted));
        let offered = lines.iter().rev().flat_map(|line| keys_for(line, wanted));
        distinct(offered.chain(others))
    }
}

fn can_be_typed(text: &str) -> bool {
    (1..=MAX_ANSWER_CHARS).contains(&text.chars().count())
        && !text.contains(|c: char| c.is_whitespace() || c.is_control() || "\\{}%".contains(c))
}

/// The words and numbers of a line, and any sign that is set off as a key, like the `*` of `[*]`.
fn words_of(line: &str) -> impl Iterator<Item = String> {
    let word = pattern!(r#"-?\d+\b|\w+|['"(\[<]([^\w\s])['")\]>]"#);
    let found = word.captures_iter(line).filter_map(|found| found.get(1).or(found.get(0)));
    found.map(|word| word.as_str()).filter(|word| can_be_typed(word)).map(String::from)
}

fn distinct(answers: impl Iterator<Item = String>) -> Vec<String> {
    let mut kept = Vec::new();
    for answer in answers {
        if !kept.contains(&answer) {
            kept.push(answer);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_come_from_the_question_and_then_from_the_source() {
        let source = "print('Two words', 'Title')\nif piece == \"warten\": pass";
        let answers = Candidates::of_source(source).at(&["Zug [f = Datei] ('*')?"], &[]);
        assert_eq!(answers[..6], ["f", "*", "Zug", "Datei", "warten", "Title"]);
        assert!(answers.contains(&String::new()) && !answers.contains(&"Two words".to_owned()));
    }

    #[test]
    fn words_change_the_order_and_nothing_else() {
        let (candidates, menu) = (Candidates::of_source(""), ["1) Move", "2) Skip", "Choice:"]);
        let (mut plain, mut ordered) = (candidates.at(&menu, &[]), candidates.at(&menu, &["skip"]));
        assert_eq!(ordered[..2], ["2", "Skip"]);
        plain.sort();
        ordered.sort();
        assert_eq!(plain, ordered);
    }
}
