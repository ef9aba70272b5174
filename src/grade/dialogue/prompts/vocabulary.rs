//! The words by which questions and menus are known.

/// Words, of which those that end in `*` stand for all that begin so.
pub type Vocabulary = &'static [&'static str];

/// The words of `text`, in lower case.
pub fn split(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// Where the first of `words` is that the vocabulary has.
pub fn position(words: &[String], vocabulary: Vocabulary) -> Option<usize> {
    words.iter().position(|word| vocabulary.iter().any(|known| stands_for(known, word)))
}

fn stands_for(known: &str, word: &str) -> bool {
    known.strip_suffix('*').map_or(word == known, |stem| word.starts_with(stem))
}

/// Whether `text` has one of the words.
pub fn mentions(text: &str, vocabulary: Vocabulary) -> bool {
    position(&split(text), vocabulary).is_some()
}

/// The ways to say yes and no. The first stands for whatever the question shows.
pub const SPELLINGS: [[&str; 2]; 6] =
    [["", ""], ["yes", "no"], ["y", "n"], ["Yes", "No"], ["Y", "N"], ["YES", "NO"]];

/// `answer` in another of the [`SPELLINGS`], if it is a yes or a no.
pub fn respell(answer: &str, spelling: usize) -> String {
    let meaning =
        SPELLINGS[1..].iter().find_map(|pair| pair.iter().position(|word| *word == answer));
    match meaning {
        Some(meaning) if spelling > 0 => SPELLINGS[spelling][meaning].to_owned(),
        _ => answer.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_starred_word_stands_for_longer_ones() {
        assert!(mentions("Skipping?", &["skip*"]));
        assert!(!mentions("Password?", &["pass"]));
    }

    #[test]
    fn only_yes_and_no_are_respelled() {
        assert_eq!([respell("N", 1), respell("N", 0), respell("2", 1)], ["no", "N", "2"]);
    }
}
