//! Compares people's names.

use crate::text::pattern;

/// Names at least so alike, by the measure of Jaro and Winkler, may be two spellings of one.
const ALIKE: f64 = 0.9;

/// The words of a name, without case, accents and punctuation.
pub fn words(name: &str) -> Vec<String> {
    // Chinese characters stay as they are, since many different names sound alike.
    let plain = pattern!(r"\P{Han}+").replace_all(name, plain_letters);
    let plain = plain.to_lowercase().replace('\'', "");
    let words = plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_owned).collect()
}

fn plain_letters(text: &regex::Captures<'_>) -> String {
    deunicode::deunicode(&text[0])
}

/// A name, made ready to be compared.
pub struct Name {
    pub words: Vec<String>,
    /// Its letters in alphabetical order, which no order or spacing of the words changes.
    pub letters: Vec<char>,
}

impl Name {
    pub fn new(text: &str) -> Self {
        let words = words(text);
        let mut letters = Vec::from_iter(words.concat().chars());
        letters.sort_unstable();
        Self { words, letters }
    }

    /// Whether the two have the same words in any order, or one is the other run together.
    pub fn is_same(&self, other: &Self) -> bool {
        if self.letters != other.letters || self.letters.is_empty() {
            return false;
        }
        match (&self.words[..], &other.words[..]) {
            ([joined], _) => other.spellings().any(|spelling| spelling == *joined),
            (_, [joined]) => self.spellings().any(|spelling| spelling == *joined),
            _ => self.is_within(other) && other.is_within(self),
        }
    }

    /// Whether one may be a short form or a misspelling of the other. This never places a hand-in.
    pub fn resembles(&self, other: &Self) -> bool {
        let joined = other.words.concat();
        self.is_within(other)
            || other.is_within(self)
            || self.spellings().any(|spelling| strsim::jaro_winkler(&spelling, &joined) >= ALIKE)
    }

    fn is_within(&self, other: &Self) -> bool {
        !self.words.is_empty() && self.words.iter().all(|word| other.words.contains(word))
    }

    /// The name run together, beginning at each of its words: platforms differ on which comes first.
    fn spellings(&self) -> impl Iterator<Item = String> {
        (0..self.words.len())
            .map(|first| [&self.words[first..], &self.words[..first]].concat().concat())
    }
}

#[cfg(test)]
mod tests {
    use super::Name;

    #[test]
    fn only_a_whole_name_is_the_same() {
        for (one, other, is_same) in [
            ("Zoë O’Neil", "O'NEIL, Zoe\u{308}", true),
            ("Mary Ann Lee", "Ann Mary Lee", true),
            ("Mary Ann Lee", "leemaryann", true),
            ("张 伟", "张伟", true),
            ("张伟", "章伟", false),
            ("Mary Ann Lee", "Ann Lee", false),
            ("Anna Lee", "Ann Alee", false),
            ("Amy Lee", "maylee", false),
            ("?", "!", false),
        ] {
            assert_eq!(Name::new(one).is_same(&Name::new(other)), is_same, "{one}, {other}");
            assert_eq!(Name::new(other).is_same(&Name::new(one)), is_same, "{other}, {one}");
        }
    }
}
