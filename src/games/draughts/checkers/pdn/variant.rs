//! Tells English draughts from the other games that are written in PDN.

use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::UNSUPPORTED_GAME;
use crate::text::phrase::quote;

/// Words that name another kind of draughts in a `Variant` tag.
const OTHER_VARIANTS: [&str; 24] = [
    "russian",
    "shashki",
    "brazil",
    "italian",
    "spanish",
    "portuguese",
    "international",
    "polish",
    "10x10",
    "canadian",
    "frisian",
    "frysk",
    "pool",
    "jamaican",
    "turkish",
    "czech",
    "thai",
    "german",
    "argentin",
    "malaysian",
    "spantsireti",
    "anti",
    "giveaway",
    "breakthrough",
];

/// Whether the value of a `Variant` tag names another game.
pub fn is_other(variant: &str) -> bool {
    let variant = variant.to_lowercase();
    OTHER_VARIANTS.iter().any(|other| variant.contains(other))
}

pub fn is_english(variant: &str) -> bool {
    let lower = variant.to_lowercase();
    let names = ["english", "american", "british", "checkers"];
    names.iter().any(|name| lower.contains(name)) && !is_other(variant)
}

/// The error for squares in letters, in a game that is not said to be checkers.
pub fn lettered(written: &str) -> Diagnostic {
    let message = format!(
        "{} has squares in letters, so it is taken for chess or another kind of draughts",
        quote(written)
    );
    UNSUPPORTED_GAME.says(message).at(written).with_help(
        "only English draughts is refereed; if that is what this is, add the tag `[GameType \"21\"]` or give `--game checkers`",
    )
}

/// `e4`, `Nf3`, `c3-d4` or `c3d4`.
pub fn is_algebraic(word: &str) -> bool {
    let square = word.strip_prefix('N').unwrap_or(word);
    match *square.as_bytes() {
        [b'a'..=b'h', b'1'..=b'8'] | [b'a'..=b'h', b'1'..=b'8', _, b'a'..=b'h', ..] => true,
        // Without a separator, only a diagonal move counts, since `h8g6` may be two moves of gomoku.
        [from @ b'a'..=b'h', rank @ b'1'..=b'8', to @ b'a'..=b'h', new_rank @ b'1'..=b'8'] => {
            from.abs_diff(to) == rank.abs_diff(new_rank)
        }
        _ => false,
    }
}
