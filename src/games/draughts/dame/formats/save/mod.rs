//! `aqa`: the skeleton program's save, 78 numbers and perhaps the side to move.
//!
//! `tokens` finds the words in any layout, `scan` tells the values from the labels, and `read` gives
//! each value its meaning. For a save that is not whole, `damage` words the error, and `repair` finds
//! what it could have been. `detect` tells a save from other files.

mod damage;
mod detect;
#[cfg(test)]
mod properties;
mod read;
mod repair;
mod scan;
mod tokens;

pub use read::{read_start, unchecked_side};

use std::fmt::Write;

use crate::games::draughts::dame::{Dame, setup};
use crate::games::draughts::rules::{PIECES, Position, Side};
use crate::model::{
    Draft, Format, Holds, Probe, Reader, TurnCertainty, Unwritable, WholeFile, Writer,
};
use crate::referee::Played;
use crate::text;

/// The numbers of one side: moves made, dames made and a spare, then three for each piece.
pub const PER_SIDE: usize = 3 + 3 * PIECES as usize;
const NUMBERS: usize = 2 * PER_SIDE;

pub const FORMAT: Format = Format {
    name: "aqa",
    detect: detect::detect,
    open,
    declared_encoding: None,
    writer: Some(Writer {
        extension: "txt",
        holds: Holds { many_records: true, ..Holds::NOTHING },
        write,
        join: |parts, out| Writer::join_with("\r\n", parts, out),
    }),
};

fn open(probe: &Probe<'_>) -> Box<dyn Reader> {
    if detect::is_a_pickle(probe.text) {
        return Box::new(WholeFile(detect::refuse_pickle));
    }
    Box::new(read::Saves)
}

/// Whether `text` is a number a line, 78 lines and perhaps a side, with the spare 0 that no list of Fifteen's tiles has.
fn is_as_issued(text: &str) -> bool {
    let text = text.trim_end_matches('\n');
    let text = text.strip_suffix("\nb").or_else(|| text.strip_suffix("\na")).unwrap_or(text);
    // Without a branch, many bytes are tested side by side.
    let has_only_numbers = text.bytes().fold(true, |so_far, byte| {
        so_far & (byte.is_ascii_digit() | (byte == b'\n') | (byte == b'-'))
    });
    has_only_numbers
        && text::count_line_ends(text) == NUMBERS as u64 - 1
        && text.as_bytes().split(|byte| *byte == b'\n').nth(2) == Some(b"0")
}

/// One side's numbers in threes, as a save and the skeleton's lists have them.
pub fn triples(position: &Position, side: Side) -> impl Iterator<Item = [i64; 3]> {
    let counters =
        [position.moves_made[side.index()], position.dames_made[side.index()], 0].map(i64::from);
    let pieces = (0..PIECES).map(move |index| match position.square_of(side, index) {
        Some(square) => {
            [square.row(), square.column(), position.has_dame_on(square).into()].map(i64::from)
        }
        None => [-1, -1, 0],
    });
    std::iter::once(counters).chain(pieces)
}

/// The side to move in a save that does not name it, where the counters show it.
fn turn_by_counters(position: &Position) -> Option<(Side, TurnCertainty)> {
    let [a, b] = position.moves_made.map(i64::from);
    match a - b {
        1 => Some((Side::B, TurnCertainty::Lost)),
        -1 => Some((Side::A, TurnCertainty::Known)),
        _ => None,
    }
}

/// The save as the official files are written: CRLF, and no final line end.
/// `first` is the side that the rules give the turn to when a save does not say.
pub fn to_text(position: &Position, first: Side) -> String {
    let mut text = String::new();
    for number in Side::BOTH.into_iter().flat_map(|side| triples(position, side)).flatten() {
        let _ = write!(text, "{number}\r\n");
    }
    let implied = turn_by_counters(position).map_or(first, |(side, _)| side);
    if position.next == Side::B || implied == Side::B {
        text.push_str(position.next.name());
    }
    text.trim_end().to_owned()
}

fn write(draft: &mut Draft<'_>) -> Result<String, Unwritable> {
    let played = Played::<Dame>::of(draft.played).ok_or(Unwritable::OtherGame)?;
    let (first, _) = setup::first_turn(&played.game().rules);
    Ok(to_text(played.position(), first))
}
