//! Finds every sound save that one slip of a program's could have turned into the values at hand.

use super::scan::Scan;
use super::{NUMBERS, PER_SIDE, read};
use crate::diagnostic::{Diagnostics, Severity};
use crate::games::draughts::dame::setup::Number;
use crate::games::draughts::rules::{PIECES, Position, Rules, Side};
use crate::model::Start;
use crate::text;

/// The most digits in a count of moves that is told apart from its neighbours.
const MAX_DIGITS: usize = 4;

/// What went wrong, at which place of the 78.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    Lost(usize),
    Doubled(usize),
    /// The place is that of the first number which has another joined to it.
    RunTogether(usize),
}

/// A sound save, and how it would have been damaged.
pub struct Repair {
    pub slip: Slip,
    pub numbers: Vec<i64>,
    pub start: Start<Position>,
}

/// Whether `value` can stand at `place` of a sound save.
fn fits(place: usize, value: i64) -> bool {
    match (place % PER_SIDE / 3, place % 3) {
        (0, 0) => value >= 0,
        (0, 1) => (0..=i64::from(PIECES)).contains(&value),
        (0, _) => value == 0,
        (_, 2) => matches!(value, 0 | 1),
        _ => (-1..8).contains(&value),
    }
}

/// The repairs that give a save without an error or a warning. Several may give the same position.
pub fn all(scan: &Scan<'_>, rules: &Rules) -> Vec<Repair> {
    let mut guesses = Vec::new();
    match plain_values(scan) {
        Some(values) if values.len() == NUMBERS - 1 => guesses.extend(with_one_more(&values)),
        Some(values) if values.len() == NUMBERS + 1 => guesses.extend(with_one_fewer(&values)),
        _ => {}
    }
    let mut words: Vec<&str> = scan.values.iter().map(|token| token.source()).collect();
    let joined_turn = if scan.turn.is_none() { take_joined_turn(&mut words) } else { None };
    if words.len() < NUMBERS + usize::from(joined_turn.is_some()) {
        take_apart(&words, "", &mut Vec::new(), None, &mut guesses);
    }
    let turn = scan.turn.or(joined_turn);
    let repairs = guesses.into_iter().filter_map(|(slip, numbers)| {
        let start = sound_start(&numbers, turn, rules)?;
        Some(Repair { slip, numbers, start })
    });
    repairs.collect()
}

/// The values, if each is written as one number. `010` is no way to write 10.
fn plain_values(scan: &Scan<'_>) -> Option<Vec<i64>> {
    let has_leading_zero = |word: &str| word.len() > 1 && word.starts_with('0');
    if scan.values.iter().any(|token| has_leading_zero(token.source())) {
        return None;
    }
    scan.values.iter().map(|token| Some(token.flag()?.value)).collect()
}

/// Takes the letter of the side to move off the last word, if it was joined on.
fn take_joined_turn(words: &mut [&str]) -> Option<Side> {
    let last = words.last_mut().filter(|last| last.len() > 1)?;
    let (rest, letter) = last.split_at_checked(last.len() - 1)?;
    let side = Side::parse(letter)?;
    *last = rest;
    Some(side)
}

/// The position of `numbers`, if they draw neither an error nor a warning.
fn sound_start(numbers: &[i64], turn: Option<Side>, rules: &Rules) -> Option<Start<Position>> {
    if !numbers.iter().enumerate().all(|(place, value)| fits(place, *value)) {
        return None;
    }
    let placed: Vec<Number<'_>> =
        numbers.iter().map(|&value| Number { value, source: "" }).collect();
    let mut found = Diagnostics::default();
    let start = read::position(&placed, turn, rules, &mut found)?;
    (found.worst() < Some(Severity::Warning)).then_some(start)
}

fn with_one_more(values: &[i64]) -> impl Iterator<Item = (Slip, Vec<i64>)> {
    (0..NUMBERS).flat_map(move |place| {
        // A lost count of moves is near the other side's.
        let (least, most) = match place {
            0 => (values[PER_SIDE - 1].saturating_sub(1), values[PER_SIDE - 1].saturating_add(1)),
            PER_SIDE => (values[0].saturating_sub(1), values[0].saturating_add(1)),
            _ => (-1, i64::from(PIECES)),
        };
        let with = move |value| {
            (Slip::Lost(place), [&values[..place], &[value], &values[place..]].concat())
        };
        (least..=most).filter(move |value| fits(place, *value)).map(with)
    })
}

fn with_one_fewer(values: &[i64]) -> impl Iterator<Item = (Slip, Vec<i64>)> {
    let doubled = (0..NUMBERS).filter(|place| values[*place] == values[place + 1]);
    doubled.map(|place| (Slip::Doubled(place), [&values[..place], &values[place + 1..]].concat()))
}

/// Adds each way of cutting `rest` of a word and the `words` after it into the numbers that are not `taken`.
fn take_apart(
    words: &[&str],
    rest: &str,
    taken: &mut Vec<i64>,
    joined: Option<usize>,
    ways: &mut Vec<(Slip, Vec<i64>)>,
) {
    let place = taken.len();
    match (rest, words) {
        ("", []) if place == NUMBERS => {
            ways.push((Slip::RunTogether(joined.unwrap_or(NUMBERS - 1)), taken.clone()))
        }
        ("", [word, words @ ..]) => take_apart(words, word, taken, joined, ways),
        _ if place < NUMBERS => {
            for (value, length) in leading_values(rest, place) {
                let joined = if length < rest.len() { joined.or(Some(place)) } else { joined };
                taken.push(value);
                take_apart(words, &rest[length..], taken, joined, ways);
                taken.pop();
            }
        }
        _ => {}
    }
}

/// The values for `place` that `text` may begin with, each with its length.
fn leading_values(text: &str, place: usize) -> impl Iterator<Item = (i64, usize)> {
    let numbers =
        (1..=MAX_DIGITS).filter_map(|length| Some((plain_number(text.get(..length)?)?, length)));
    let flags = [(0, "false"), (1, "true")]
        .into_iter()
        .filter(move |(_, word)| {
            place % 3 == 2 && text::strip_prefix_ignoring_case(text, word).is_some()
        })
        .map(|(value, word)| (value, word.len()));
    numbers.chain(flags).filter(move |(value, _)| fits(place, *value))
}

/// The number that a program would write as `digits`: not `07`, `+7` or `-0`.
fn plain_number(digits: &str) -> Option<i64> {
    if digits.len() > 1 && digits.starts_with(['0', '+']) {
        return None;
    }
    text::integer(digits).filter(|value| *value < 0 || !digits.starts_with('-'))
}
