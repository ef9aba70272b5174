//! The one-line position: `a1 0 1, A2 3 4, b1 7 0, moves 8 8, dames 1 0, next a`.

use std::fmt::Write;

use super::{push_square, resembles_piece};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::BAD_POSITION;
use crate::games::draughts::dame::setup::{Number, Unchecked};
use crate::games::draughts::rules::{Piece, Position, Side};
use crate::text::{self, phrase::quote};

const KEYWORDS: [&str; 3] = ["moves", "dames", "next"];

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| text::is_space(c) || matches!(c, ',' | ';' | '(' | ')'))
        .filter(|word| !word.is_empty())
}

/// Whether a `start` is meant as a position and not as the name of a file.
pub fn resembles(text: &str) -> bool {
    let mut words = tokens(text);
    let is_opener = |word: &str| resembles_piece(word) || text::is_among(word, &KEYWORDS);
    let is_value = |word: &str| {
        text::integer(word).is_some() || Side::parse(word).is_some() || text.contains(',')
    };
    text.starts_with('[')
        || (words.next().is_some_and(is_opener) && words.next().is_some_and(is_value))
}

pub fn parse(text: &str) -> Result<Unchecked<'_>, Diagnostic> {
    const COUNTS: &str = "a's count and b's";
    let mut unchecked = Unchecked::default();
    let mut words = tokens(text);
    while let Some(word) = words.next() {
        let is_repeated = match word.to_ascii_lowercase().as_str() {
            "moves" => {
                unchecked.moves_made.replace(pair_after(word, &mut words, COUNTS)?).is_some()
            }
            "dames" => {
                unchecked.dames_made.replace(pair_after(word, &mut words, COUNTS)?).is_some()
            }
            "next" => {
                let side = words
                    .next()
                    .and_then(Side::parse)
                    .ok_or_else(|| fault(word, "must be followed by `a` or `b`"))?;
                unchecked.next.replace(side).is_some()
            }
            _ => {
                let piece = Piece::parse(word)
                    .ok_or_else(|| fault(word, "is not a piece, `moves`, `dames` or `next`"))?;
                let [row, column] = pair_after(word, &mut words, "its row and its column")?;
                !unchecked.add(piece, [row, column], text::through(text, word, column.source))
            }
        };
        if is_repeated {
            return Err(fault(word, "is given twice"));
        }
    }
    Ok(unchecked)
}

/// The two numbers that follow `word`, which are `what`.
fn pair_after<'a>(
    word: &str,
    later: &mut impl Iterator<Item = &'a str>,
    what: &str,
) -> Result<[Number<'a>; 2], Diagnostic> {
    match [later.next().and_then(Number::parse), later.next().and_then(Number::parse)] {
        [Some(first), Some(second)] => Ok([first, second]),
        _ => Err(fault(word, &format!("must be followed by two whole numbers: {what}"))),
    }
}

fn fault(word: &str, reason: &str) -> Diagnostic {
    let help = "a position reads like `a1 0 1, A2 3 4, b1 7 0, moves 8 8, dames 1 0, next a`";
    BAD_POSITION.says(format!("{} {reason}", quote(word))).at(word).with_help(help)
}

pub fn spell(position: &Position) -> String {
    let mut text = String::with_capacity(256);
    for (piece, square) in position.all_pieces() {
        text.push_str(piece.name());
        push_square(&mut text, square);
        text.push_str(", ");
    }
    let ([moves_a, moves_b], [dames_a, dames_b]) = (position.moves_made, position.dames_made);
    let _ = write!(
        text,
        "moves {moves_a} {moves_b}, dames {dames_a} {dames_b}, next {}",
        position.next
    );
    text
}
