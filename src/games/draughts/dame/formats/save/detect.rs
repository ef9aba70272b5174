//! Tells a save, even a damaged one, from other files of small numbers.

use super::scan::Scan;
use super::tokens::{self, Token};
use super::{NUMBERS, PER_SIDE, is_as_issued, read, repair};
use crate::diagnostic::codes::UNKNOWN_FORMAT;
use crate::games::draughts::rules::{Rules, Skip};
use crate::model::{Confidence, Context, Detection, Probe, RecordText, Verdict};
use crate::text;

pub fn detect(probe: &Probe<'_>) -> Option<Detection> {
    if probe.is_whole && is_as_issued(probe.text) {
        return Confidence::Exact.clear();
    }
    if is_a_pickle(probe.text) {
        return Confidence::Signature.clear_if(probe.is_whole);
    }
    // A piece's name shows that this is a record of moves, which spares most of those the tests below.
    let is_a_piece = |pair: &[u8]| matches!(pair, [b'a' | b'b', b'1'..=b'9']);
    if !probe.is_second_look && probe.text.as_bytes().windows(2).any(is_a_piece) {
        return None;
    }
    let (title, body) = read::split_title(probe.text);
    let value = |token: Token<'_>| {
        Token::Value(text::without_zero_fraction(token.source())).flag().map(|flag| flag.value)
    };
    let values = tokens::of(body).filter(|token| token.side().is_none());
    let values: Vec<Option<i64>> = values.take(4 * NUMBERS).map(value).collect();
    let in_pieces = 3 * values.chunks(NUMBERS).map(count_pieces).sum::<usize>();
    let has_pieces = in_pieces >= 12 && in_pieces * 5 >= values.len() * 3;
    let others = values.iter().filter(|value| value.is_none()).count();
    // The claim must outrank what else the file could pass for: `Turn: b` for a header or a log, and
    // a title for the start of keystrokes. It yields only to a log that has the skeleton's own lists.
    if has_pieces && others == 0 && in_pieces >= 60 {
        return match title {
            Some(_) => Confidence::Keystrokes.clear(),
            None if body.contains("[[") => Confidence::Headers.clear(),
            None => Confidence::Signature.clear(),
        };
    }
    if !has_pieces && is_run_together(body) {
        return Confidence::Headers.clear();
    }
    if !probe.is_second_look {
        return None;
    }
    if !has_pieces {
        return without_pieces(body, &values);
    }
    Confidence::MostlyIntegers.clear_if(values.len() >= PER_SIDE && others * 10 <= values.len())
}

/// Numbers that are run together look like nothing else until they are taken apart.
fn is_run_together(body: &str) -> bool {
    let any_counts = Rules { skip: Skip::Uncounted, ..Rules::default() };
    body.len() < 8 * NUMBERS
        && text::trim(body).starts_with(|c: char| c.is_ascii_digit())
        && !repair::all(&Scan::of(body), &any_counts).is_empty()
}

/// Without the look of pieces, only as much as one damaged save is taken for one.
fn without_pieces(body: &str, values: &[Option<i64>]) -> Option<Detection> {
    let count = |range: std::ops::RangeInclusive<i64>| {
        values.iter().flatten().filter(|value| range.contains(value)).count()
    };
    let (small, others) = (count(-1..=8), values.iter().filter(|value| value.is_none()).count());
    let is_wide = |line: &&str| tokens::of(line).nth(3).is_some();
    let is_table = body.lines().take(NUMBERS).filter(is_wide).nth(2).is_some();
    let is_mostly_small = small * 2 > values.len() && others * 3 <= small;
    let is_one_save_long = values.len() <= NUMBERS + PER_SIDE;
    let is_damaged = is_one_save_long && !is_table && is_mostly_small && count(-1..=0) > 0;
    let body = text::trim(body);
    let has_no_separators = (NUMBERS..2 * NUMBERS).contains(&body.len())
        && body
            .trim_end_matches(['a', 'b'])
            .bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'-');
    // The counters on lines of their own, above what is no table of integers.
    let opens_as_one = body.starts_with("0\n0\n0\n") && others > 0 && small > others;
    if is_damaged || opens_as_one || has_no_separators {
        return Confidence::MostlyIntegers.clear_if(false);
    }
    None
}

/// Python's `pickle` begins with the byte 128, which is not UTF-8, and its version. Its oldest form begins with a list.
pub fn is_a_pickle(text: &str) -> bool {
    text.starts_with([text::LOST, '('])
        && text::pattern!(r"^(\x{fffd}[\x02-\x05]|\(+[ld]p0\n)").is_match(text)
}

pub fn refuse_pickle(_: &RecordText<'_>, _: &mut Context<'_>) -> Verdict {
    let error = UNKNOWN_FORMAT
        .says("this is a Python pickle, which is never loaded, since that could run any code");
    Verdict::refused(
        None,
        error.with_help("have the program write the 78 numbers as text, one on each line"),
    )
}

/// How many pieces there seem to be among `values`, wherever they begin: each a playable square of its own
/// and a flag, or the mark of an absent piece. Other tables of small numbers have few.
fn count_pieces(values: &[Option<i64>]) -> usize {
    let (mut rest, mut pieces, mut taken) = (values, 0, 0_u128);
    while let [row, column, flag, ..] = *rest {
        let is_piece = match (row, column, flag) {
            (_, _, None | Some(..0 | 2..)) => false,
            (Some(-1), Some(-1), _) => true,
            // A student's program may count from 1.
            (Some(row @ 0..=8), Some(column @ 0..=8), _) if (row + column) % 2 == 1 => {
                let square = 1 << (9 * row + column);
                let is_free = taken & square == 0;
                taken |= square;
                is_free
            }
            _ => false,
        };
        pieces += usize::from(is_piece);
        rest = &rest[if is_piece { 3 } else { 1 }..];
    }
    pieces
}
