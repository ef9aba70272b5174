//! Reads what a menu, a hint or a question offers to be typed.

use regex::{Captures, Regex};

use super::vocabulary::{Vocabulary, mentions};
use crate::text::pattern;

/// Something that can be typed, and the words that say what for.
#[derive(Debug)]
struct Offer {
    key: String,
    label: String,
}

impl Offer {
    /// The offer of a key that has no label but itself.
    fn bare(key: &str) -> Self {
        Self { key: key.to_owned(), label: key.to_owned() }
    }
}

/// The ways in which offers are written.
#[derive(Clone, Copy)]
enum Style {
    /// `(S)kip`.
    Initial,
    /// `S to skip`.
    KeyThenPurpose,
    /// `2) Skip this turn`, or `S = skip`.
    KeyThenLabel,
    /// `To skip, type S`.
    PurposeThenKey,
    /// `Type skip`.
    Command,
    /// `[1] Jugar` or `'2' pour deux`. It takes more languages than the styles above, and less of a label.
    Item,
    /// `easy, fair or hard`, or `k/e`.
    Alternatives,
    /// `1-3`, where that is too few for the cells of a board.
    ShortRange,
    /// Only the first answer of `(H/T)`, `heads or tails?` or `1-9`.
    HeadOfList,
}

impl Style {
    /// Its groups are those that [`offers_in`] reads.
    fn pattern(self) -> &'static Regex {
        match self {
            Self::Initial => pattern!(r#"(?-u)[(\[](?<key>[A-Za-z])[)\]](?<rest>[a-z]{2,})"#),
            Self::KeyThenPurpose => pattern!(
                r#"(?-u)(?:['"`](?<key>[\w-]+)['"`]|\b(?i:type|enter|input) +(?<key2>-?\d+|[A-Z]{2,})|\b(?<key3>[A-Za-z]|\d|(?i:skip|pass|save))\b)(?: +(?i:at any time|as the piece))? +(?i:to|for|if you (?:want|wish|would like) to) +(?<label>(?:(?:[A-Za-z]{2,}|a)\b ?){1,3})"#
            ),
            Self::KeyThenLabel => pattern!(
                r#"(?m-u)(?:^|[\s(\[,])(?<key>[A-Za-z]|\d) *[).:=\]-] *(?<label>(?:(?:[A-Za-z]{2,}|a)\b ?){1,5})"#
            ),
            Self::PurposeThenKey => pattern!(
                r#"(?-u)\b(?i:to) +(?<label>(?:[A-Za-z]+,? ){1,4}?)(?i:type|enter|press|input) +(?:['"`](?<key>[\w-]+)['"`]|(?<key2>[A-Za-z]|-?\d+|[A-Z]{2,}|(?i:skip|pass|save))\b)"#
            ),
            Self::Command => {
                pattern!(r#"(?-u)(?:\b(?i:type|enter) +|['"`])(?<key>(?i:skip|pass|save))\b"#)
            }
            Self::Item => pattern!(
                r#"(?:^|[\s(\[,|*])["'(\[<]?(?<key>\d|[A-Za-z])(?:["'\])>.:]+-?|\s*(?:-+>?|=>?|:)|["']? +(?i:for|to|if|para|pour))\s*(?<label>\p{L}{2,}(?: \p{L}{4,})?|\d[ -]?\p{L}{2}|[XO]\b)"#
            ),
            Self::Alternatives => pattern!(
                r#"(?<list>["']?\b\w+["']?(?:\s*(?:/|,)\s*["']?\w+["']?)*(?:\s*/\s*|,? (?:or|ou|oder|o|или) )["']?\w+\b)"#
            ),
            Self::ShortRange => pattern!(r"\b(?<low>[01]) ?(?:-|to) ?(?<high>[2-5])\b"),
            Self::HeadOfList => pattern!(
                r#"(?-u)[(\[]['"]?(?<key>\w+)['"]?(?: ?/ ?|, | or )['"]?\w+|\b(?<key2>\d) ?(?:-|to) ?\d|\b(?<key3>\w+)['"]? or ['"]?\w+['"]? *[?:]"#
            ),
        }
    }

    fn matches(self, text: &str) -> impl Iterator<Item = Captures<'_>> {
        self.pattern().captures_iter(text)
    }
}

/// The offers in one match of a [`Style`]: a `list` of words, the digits from `low` to `high`, or one `key`.
fn offers_in(found: &Captures<'_>) -> Vec<Offer> {
    let group = |name| found.name(name).map(|group| group.as_str());
    if let Some(list) = group("list") {
        let words = pattern!(r"\w+").find_iter(list).map(|word| word.as_str());
        let keys = words.filter(|word| !["or", "ou", "oder", "или"].contains(word));
        return keys.map(Offer::bare).collect();
    }
    if let (Some(low), Some(high)) = (group("low"), group("high")) {
        let digits = low.as_bytes()[0]..=high.as_bytes()[0];
        return digits.map(|digit| Offer::bare(&char::from(digit).to_string())).collect();
    }
    // The branches of a pattern cannot share the name of a group.
    let Some(key) = ["key", "key2", "key3"].into_iter().find_map(group) else {
        return Vec::new();
    };
    let label = match group("label") {
        Some(label) => label.to_owned(),
        None => format!("{key}{}", group("rest").unwrap_or_default()),
    };
    vec![Offer { key: key.to_owned(), label }]
}

/// What a text offers to be typed.
#[derive(Debug)]
pub struct Menu {
    offers: Vec<Offer>,
}

impl Menu {
    fn of<'a>(matches: impl IntoIterator<Item = Captures<'a>>) -> Self {
        Self { offers: matches.into_iter().flat_map(|found| offers_in(&found)).collect() }
    }

    /// The offers in `text` that say in English what they are for, the surest first.
    fn of_hints(text: &str) -> Self {
        use Style::*;
        let styles = [Initial, KeyThenPurpose, KeyThenLabel, PurposeThenKey, Command];
        Self::of(styles.into_iter().flat_map(|style| style.matches(text)))
    }

    /// The choices at `question`, in any language: the items in `lines`, or else those that it lists.
    pub fn of_choices(lines: &[&str], question: &str) -> Self {
        let items = lines.iter().flat_map(|line| Style::Item.matches(line));
        let menu = Self::of(items.filter(|item| !addresses_a_player(&item[0], lines)));
        if menu.offers.len() > 1 {
            return menu;
        }
        match Style::Alternatives.matches(question).last() {
            Some(list) => Self::of([list]),
            None if menu.offers.is_empty() => Self::of(Style::ShortRange.matches(question).next()),
            None => menu,
        }
    }

    /// Each key once, but for those whose label has one of the words.
    pub fn keys_except(self, vocabulary: Vocabulary) -> Vec<String> {
        let mut keys = Vec::new();
        for Offer { key, label } in self.offers {
            if !mentions(&label, vocabulary) && !keys.contains(&key) {
                keys.push(key);
            }
        }
        keys
    }
}

/// Whether what looks like an `item` is the end of "Player 1: your move".
fn addresses_a_player(item: &str, lines: &[&str]) -> bool {
    let address = format!("player{}", item.to_lowercase());
    lines.iter().any(|line| line.to_lowercase().contains(&address))
}

/// What to type for something that a menu or a hint in `text` offers: the `2` of `2) Skip`, or the
/// `S` of `S to skip`, `S = skip`, `(S)kip` or `to skip, type S`.
pub fn key_for(text: &str, vocabulary: Vocabulary) -> Option<String> {
    keys_for(text, vocabulary).next()
}

/// All that [`key_for`] might give, the surest first.
pub fn keys_for(text: &str, vocabulary: Vocabulary) -> impl Iterator<Item = String> + use<> {
    let offers = Menu::of_hints(text).offers.into_iter();
    let fitting = offers.filter(move |offer| mentions(&offer.label, vocabulary));
    fitting.map(|offer| offer.key).filter(|key| !key.eq_ignore_ascii_case("enter"))
}

/// The first of the answers that a question lists, as in `(H/T)`, `heads or tails?` or `1-3`.
pub fn first_option(question: &str) -> Option<String> {
    Menu::of(Style::HeadOfList.matches(question)).offers.pop().map(|offer| offer.key)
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

    fn choices(text: &str) -> Vec<String> {
        let lines = Vec::from_iter(text.lines());
        Menu::of_choices(&lines, lines[lines.len() - 1]).keys_except(&["quit"])
    }

    #[test]
    fn choices_are_the_items_of_a_menu_or_else_what_the_question_lists() {
        assert_eq!(choices("[1] Jugar\n[2] Solo\n[3] Quit\nOne or two?"), ["1", "2"]);
        assert_eq!(choices("1. Read this\nEasy, fair or hard?"), ["Easy", "fair", "hard"]);
        assert_eq!(choices("Level (1-3):"), ["1", "2", "3"]);
    }

    #[test]
    fn a_call_to_move_offers_no_choices() {
        assert!(choices("Player 1: your move (1-9)").is_empty());
    }
}
