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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_starred_word_stands_for_longer_ones() {
        assert!(mentions("Skipping?", &["skip*"]));
        assert!(!mentions("Password?", &["pass"]));
    }
}
