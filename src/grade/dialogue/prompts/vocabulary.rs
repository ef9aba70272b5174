//! The words by which questions and menus are known.

use crate::text::pattern;

/// Words, of which those that end in `*` stand for all that begin so.
pub type Vocabulary = &'static [&'static str];

pub fn split(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

pub fn position(words: &[String], vocabulary: Vocabulary) -> Option<usize> {
    let fits = |word: &str, known: &str| {
        known.strip_suffix('*').map_or(word == known, |stem| word.starts_with(stem))
    };
    words.iter().position(|word| vocabulary.iter().any(|known| fits(word, known)))
}

/// Whether `text` has one of the words.
pub fn mentions(text: &str, vocabulary: Vocabulary) -> bool {
    position(&split(text), vocabulary).is_some()
}

/// What to type for something that a menu or a hint in `text` offers: the `2` of `2) Skip`, or the
/// `S` of `S to skip`, `S = skip`, `(S)kip` or `to skip, type S`.
pub fn key_for(text: &str, vocabulary: Vocabulary) -> Option<String> {
    // Without a `label`, the `key` and the `rest` spell the word that is offered.
    let offers = [
        pattern!(r#"(?-u)[(\[](?<key>[A-Za-z])[)\]](?<rest>[a-z]{2,})"#),
        pattern!(
            r#"(?-u)(?:['"`](?<quoted>[\w-]+)['"`]|\b(?i:type|enter|input) +(?<word>-?\d+|[A-Z]{2,})|\b(?<key>[A-Za-z]|\d|(?i:skip|pass|save))\b)(?: +(?i:at any time|as the piece))? +(?i:to|for|if you (?:want|wish|would like) to) +(?<label>(?:(?:[A-Za-z]{2,}|a)\b ?){1,3})"#
        ),
        pattern!(
            r#"(?m-u)(?:^|[\s(\[,])(?<key>[A-Za-z]|\d) *[).:=\]-] *(?<label>(?:(?:[A-Za-z]{2,}|a)\b ?){1,5})"#
        ),
        pattern!(
            r#"(?-u)\b(?i:to) +(?<label>(?:[A-Za-z]+,? ){1,4}?)(?i:type|enter|press|input) +(?:['"`](?<quoted>[\w-]+)['"`]|(?<key>[A-Za-z]|-?\d+|[A-Z]{2,}|(?i:skip|pass|save))\b)"#
        ),
        pattern!(r#"(?-u)(?:\b(?i:type|enter) +|['"`])(?<rest>(?i:skip|pass|save))\b"#),
    ];
    offers.iter().flat_map(|pattern| pattern.captures_iter(text)).find_map(|offer| {
        let part = |name| offer.name(name).map(|part| part.as_str());
        let key = ["key", "quoted", "word", "rest"].into_iter().find_map(part)?;
        let whole_word = || [part("key"), part("rest")].into_iter().flatten().collect();
        let label: String = part("label").map_or_else(whole_word, str::to_owned);
        (mentions(&label, vocabulary) && !key.eq_ignore_ascii_case("enter")).then(|| key.to_owned())
    })
}

/// The first of the answers that a question lists, as in `(H/T)`, `heads or tails?` or `1-3`.
pub fn first_option(question: &str) -> Option<String> {
    let listed = pattern!(
        r#"(?-u)[(\[]['"]?(\w+)['"]?(?: ?/ ?|, | or )['"]?\w+|\b(\d) ?(?:-|to) ?\d|\b(\w+)['"]? or ['"]?\w+['"]? *[?:]"#
    );
    let first = listed.captures_iter(question).last()?.iter().skip(1).flatten().next()?;
    Some(first.as_str().to_owned())
}

/// The ways to say yes and no. The first stands for whatever the question shows.
pub const SPELLINGS: [[&str; 2]; 6] =
    [["", ""], ["yes", "no"], ["y", "n"], ["Yes", "No"], ["Y", "N"], ["YES", "NO"]];

/// `answer` in another of the [`SPELLINGS`], if it is a yes or a no.
pub fn respell(answer: &str, spelling: usize) -> String {
    let meaning =
        SPELLINGS[1..].iter().find_map(|pair| pair.iter().position(|word| *word == answer));
    meaning
        .filter(|_| spelling > 0)
        .map_or(answer, |meaning| SPELLINGS[spelling][meaning])
        .to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn menus_and_hints_give_their_keys() {
        let key = |text| key_for(text, &["skip*", "pass"]);
        assert_eq!(key("1) Move a piece\n2) Skip\nChoice:").as_deref(), Some("2"));
        assert_eq!(key("(M)ove or (S)kip?").as_deref(), Some("S"));
        assert_eq!(key("Which piece (or 'pass' to skip)?").as_deref(), Some("pass"));
        assert_eq!(key("Piece, or 0 to skip your go:").as_deref(), Some("0"));
        assert_eq!(key("Enter M to move or S to skip:").as_deref(), Some("S"));
        assert_eq!(key("Which piece? (or type 'SKIP')").as_deref(), Some("SKIP"));
        for (text, wanted) in [
            ("Which piece (or 'pass')?", "pass"),
            ("To skip your turn, type S", "S"),
            ("Type NEXT to skip:", "NEXT"),
            ("Enter -1 to skip:", "-1"),
            ("Type 'x' at any time to skip", "x"),
        ] {
            assert_eq!(key(text).as_deref(), Some(wanted), "{text}");
        }
        assert_eq!(key("Do you want to skip?"), None);
        assert_eq!(key("Which piece? (to skip press ENTER)"), None);
    }

    #[test]
    fn listed_answers_give_their_first() {
        let first =
            ["Heads or tails? (H/T)", "heads or tails?", "Level (1-3):", "Age?"].map(first_option);
        assert_eq!(
            first,
            [Some("H"), Some("heads"), Some("1"), None].map(|key| key.map(String::from))
        );
    }
}
