//! One line of output, taken apart into its wording and its values.

use std::collections::HashSet;

use crate::text::pattern;

/// In a line that has words, these only punctuate them.
const PUNCTUATION: &str = ".,:;!?'\"’";

/// `Ann has 12 points!` has the kind `has points`, and the values `ann` and `12` if that name was typed.
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub text: String,
    /// Its words in lower case, with spaces between them. It is empty for a drawing, such as a board's row.
    pub kind: String,
    /// Its numbers, single letters, signs, and the words that are data.
    pub values: Vec<String>,
    /// Whether the starter knows how to print it.
    pub is_old: bool,
}

impl Line {
    /// `data` has the words, in lower case, that come from what is typed or from a file.
    pub fn parse(text: &str, data: &HashSet<String>) -> Self {
        let (mut words, mut values) = (Vec::new(), Vec::new());
        for token in
            pattern!(r"(?:\B-)?\d+(?:\.\d+)?|\pL+|\S").find_iter(text).map(|it| it.as_str())
        {
            let lower = token.to_lowercase();
            if token.chars().filter(|c| c.is_alphabetic()).count() < 2 {
                // `2.50` and `2.5` are one number, and so are `07` and `7`.
                values.push(number(token).map_or(token.to_owned(), |number| number.to_string()));
            } else if data.contains(&lower) {
                values.push(lower);
            } else {
                words.push(lower);
            }
        }
        if !words.is_empty() {
            values.retain(|value| !PUNCTUATION.contains(value.as_str()));
        }
        Self { text: text.trim().to_owned(), kind: words.join(" "), values, is_old: false }
    }

    pub fn is_a_drawing(&self) -> bool {
        self.kind.is_empty()
    }

    /// Whether it is nothing but signs, as a rule under a heading is.
    pub fn is_an_ornament(&self) -> bool {
        self.is_a_drawing() && self.values.iter().all(|value| is_a_sign(value))
    }

    pub fn says_the_same(&self, other: &Self) -> bool {
        self.kind == other.kind && self.values == other.values
    }

    /// Whether it has all the words of `other`, in their order.
    pub fn adds_to(&self, other: &Self) -> bool {
        is_within(&other.kind, &self.kind)
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.kind.split_whitespace()
    }

    pub fn signs(&self) -> impl Iterator<Item = &String> {
        self.values.iter().filter(|value| is_a_sign(value))
    }

    /// Its values but for the signs.
    pub fn figures(&self) -> impl Iterator<Item = &String> {
        self.values.iter().filter(|value| !is_a_sign(value))
    }

    pub fn numbers(&self) -> impl Iterator<Item = &String> {
        self.values.iter().filter(|value| number(value).is_some())
    }

    /// Its numbers that are in one of a source's `phrases`, among some of its words. They were not worked out.
    pub fn written_numbers(&self, phrases: &[Line]) -> Vec<String> {
        let own = phrases
            .iter()
            .filter(|phrase| phrase.words().all(|word| self.words().any(|it| it == word)));
        own.flat_map(Line::numbers).filter(|number| self.values.contains(number)).cloned().collect()
    }

    /// The key that it offers, if it is an item of a menu such as `2. Sell` or `[q] Quit`.
    pub fn menu_key(&self) -> Option<&str> {
        let item = pattern!(r"^[(\[]?(\d\d?|\pL)(?:[.):\]]| +-) *\pL").captures(&self.text)?;
        Some(item.get(1)?.as_str())
    }
}

/// Whether one `kind` has some words, and the `longer` one has all of them in the same order.
pub fn is_within(kind: &str, longer: &str) -> bool {
    let mut others = longer.split_whitespace();
    !kind.is_empty() && kind.split_whitespace().all(|word| others.any(|other| other == word))
}

fn is_a_sign(value: &str) -> bool {
    !value.contains(char::is_alphanumeric)
}

pub fn number(token: &str) -> Option<f64> {
    if token.ends_with(|c: char| c.is_ascii_digit()) { token.parse().ok() } else { None }
}

/// Whether two values are the same, or are one number that has been rounded to different places.
pub fn agree(one: &str, other: &str) -> bool {
    let (Some(first), Some(second)) = (number(one), number(other)) else {
        return one.eq_ignore_ascii_case(other);
    };
    let places =
        [one, other].map(|it| it.split_once('.').map_or(0, |(_, fraction)| fraction.len()));
    // Zeros at the end are gone, so `0.7` may have been `0.70`. Only a long fraction is surely unrounded.
    let (fewest, most) = (places[0].min(places[1]) as i32, places[0].max(places[1]));
    first == second
        || (fewest > 0 && most > 2 && (first - second).abs() <= 0.5001 * 10f64.powi(-fewest))
}

/// The words of a text that are long enough to be wording, in lower case.
pub fn words_in(text: &str) -> impl Iterator<Item = String> {
    pattern!(r"\pL{2,}").find_iter(text).map(|word| word.as_str().to_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> (String, String) {
        let line = Line::parse(text, &["ann".to_owned()].into());
        (line.kind, line.values.join(" "))
    }

    #[test]
    fn spacing_case_and_punctuation_are_no_part_of_a_line() {
        assert_eq!(parse("Ann has 12.50 points!"), ("has points".into(), "ann 12.5".into()));
        assert_eq!(parse("ANN   has: 12.5 Points"), parse("Ann has 12.50 points!"));
        assert_eq!(parse("from -3 to 1-4").1, "-3 1 - 4");
        assert_eq!(parse("|a9| . |"), (String::new(), "| a 9 | . |".into()));
    }

    #[test]
    fn numbers_agree_to_the_places_that_both_give() {
        assert!(agree("3.33", "3.3333") && agree("2", "2") && !agree("0.7", "0.65"));
        assert!(!agree("3", "3.33") && !agree("3.33", "3.34") && !agree("1", "-1"));
    }
}
