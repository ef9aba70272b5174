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
    let mut words: Vec<&str> = scan.values.iter().map(|token| token.source()).collect();
    let values: Option<Vec<i64>> =
        scan.values.iter().map(|token| Some(token.flag()?.value)).collect();
    // `010` is no way to write 10.
    let values =
        values.filter(|_| words.iter().all(|word| word.len() == 1 || !word.starts_with('0')));
    let mut guesses = Vec::new();
    match values {
        Some(values) if values.len() == NUMBERS - 1 => guesses.extend(with_one_more(&values)),
        Some(values) if values.len() == NUMBERS + 1 => guesses.extend(with_one_fewer(&values)),
        _ => {}
    }
    // The turn's letter may have been joined on too.
    let last = words.last_mut().filter(|last| last.len() > 1 && scan.turn.is_none());
    let joined_turn = last.and_then(|last| {
        let (rest, letter) = last.split_at_checked(last.len() - 1)?;
        Side::parse(letter).inspect(|_| *last = rest)
    });
    if words.len() < NUMBERS + usize::from(joined_turn.is_some()) {
        take_apart(&words, "", &mut Vec::new(), None, &mut guesses);
    }
    let judge = |(slip, numbers): (Slip, Vec<i64>)| {
        let placed: Vec<Number<'_>> =
            numbers.iter().map(|&value| Number { value, source: "" }).collect();
        let mut found = Diagnostics::default();
        let start = read::position(&placed, scan.turn.or(joined_turn), rules, &mut found)?;
        (found.worst() < Some(Severity::Warning)).then_some(Repair { slip, numbers, start })
    };
    let all_fit = |(_, numbers): &(Slip, Vec<i64>)| {
        numbers.iter().enumerate().all(|(place, value)| fits(place, *value))
    };
    guesses.into_iter().filter(all_fit).filter_map(judge).collect()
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
            let number = |length: usize| {
                let digits = rest
                    .get(..length)
                    .filter(|digits| digits.len() == 1 || !digits.starts_with(['0', '+']))?;
                text::integer(digits)
                    .filter(|value| *value < 0 || !digits.starts_with('-'))
                    .map(|value| (value, length))
            };
            let truth = [(0, "false"), (1, "true")].into_iter().filter(|(_, word)| {
                place % 3 == 2 && text::strip_prefix_ignoring_case(rest, word).is_some()
            });
            let cuts = (1..=MAX_DIGITS)
                .filter_map(number)
                .chain(truth.map(|(value, word)| (value, word.len())));
            for (value, length) in cuts.filter(|(value, _)| fits(place, *value)) {
                taken.push(value);
                take_apart(
                    words,
                    &rest[length..],
                    taken,
                    joined.or((length < rest.len()).then_some(place)),
                    ways,
                );
                taken.pop();
            }
        }
        _ => {}
    }
}
