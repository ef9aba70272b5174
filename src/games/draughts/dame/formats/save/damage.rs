//! Gives one error for one mistake in a save, and names the likely bug in the program that wrote it.

use std::collections::HashSet;

use super::repair::{self, Repair, Slip};
use super::scan::Scan;
use super::tokens::Token;
use super::{NUMBERS, PER_SIDE, read};
use crate::diagnostic::codes::OFF_BOARD;
use crate::diagnostic::{Diagnostic, Diagnostics, THIS_FILE};
use crate::games::draughts::dame::codes;
use crate::games::draughts::dame::setup::Number;
use crate::games::draughts::rules::{Position, Rules, Side, Square};
use crate::model::Start;
use crate::text::phrase::{all_of, count, one_of, quote};
use crate::text::{self, without_zero_fraction};

const MAX_LISTED: usize = 12;
const LAYOUT: &str =
    "each side has 3 counters, then a row, a column and a dame flag for all 12 pieces";

/// What the number at `place`, from 0, stands for.
fn meaning(place: usize) -> String {
    let side = Side::BOTH[place / PER_SIDE];
    match (place % PER_SIDE / 3, place % 3) {
        (0, part) => format!("{side}'s {}", ["count of moves", "count of dames", "spare 0"][part]),
        (piece, part) => format!("the {} of {side}{piece}", ["row", "column", "dame flag"][part]),
    }
}

/// The number at each place. Values that are wrong in one way, such as all with a decimal point, share an error.
pub fn numbers<'a>(values: &[Token<'a>], found: &mut Diagnostics) -> Option<Vec<Number<'a>>> {
    let number = |(place, token): (usize, &Token<'a>)| {
        if place % 3 == 2 { token.flag() } else { token.number() }
    };
    let wrong: Vec<_> =
        values.iter().enumerate().filter(|value| number(*value).is_none()).collect();
    for (at, &(place, token)) in wrong.iter().enumerate() {
        let is_alike =
            |(_, other): &&(usize, &Token<'a>)| is_wrong_alike(other.source(), token.source());
        if wrong[..at].iter().any(|other| is_alike(&other)) {
            continue;
        }
        let others = match wrong[at + 1..].iter().filter(is_alike).count() {
            0 => String::new(),
            others => format!(", and the save has {others} more like it"),
        };
        let message = format!(
            "{} is {}, which is not a whole number{others}",
            meaning(place),
            quote(token.source())
        );
        let help = if token.source().contains('.') {
            "write it in digits, with no decimal point"
        } else {
            "write it in digits; an absent piece is -1, -1 and 0"
        };
        found.push(codes::SAVE_NOT_A_NUMBER.says(message).at(token.source()).with_help(help));
    }
    values.iter().enumerate().map(number).collect()
}

/// Whether two words are the same, or are both whole numbers with a fraction such as `.0`.
fn is_wrong_alike(first: &str, second: &str) -> bool {
    let has_zero_fraction = |word: &str| without_zero_fraction(word) != word;
    first == second || (has_zero_fraction(first) && has_zero_fraction(second))
}

/// [`read::position`], but with one error in place of many if the rows and columns run from 1 to 8.
#[inline]
pub fn unless_counted_from_one(
    numbers: &[Number<'_>],
    next: Option<Side>,
    rules: &Rules,
    found: &mut Diagnostics,
) -> Option<Start<Position>> {
    // Most saves have no 8 at all, which is quicker to see than where one stands.
    if numbers.iter().any(|number| number.value == 8)
        && let Some(error) = counted_from_one(numbers, next, rules)
    {
        found.push(error);
        return None;
    }
    read::position(numbers, next, rules, found)
}

/// The error for a save that has several rows or columns of 8, and is sound once all are lowered by one.
fn counted_from_one(
    numbers: &[Number<'_>],
    next: Option<Side>,
    rules: &Rules,
) -> Option<Diagnostic> {
    let mut eights = Vec::new();
    let mut lowered = numbers.to_vec();
    for (place, number) in lowered.iter_mut().enumerate() {
        let is_row_or_column = place % PER_SIDE >= 3 && place % 3 < 2;
        if is_row_or_column && number.value == 8 {
            eights.push(number.source);
        }
        if is_row_or_column && number.value >= 0 {
            number.value -= 1;
        }
    }
    let [first_eight, _, ..] = eights[..] else { return None };
    read::position(&lowered, next, rules, &mut Diagnostics::default())?;
    let error = OFF_BOARD
        .says("the rows and columns are counted from 1, so some pieces are off the board")
        .at(first_eight)
        .with_aqa_error(Some(4))
        .with_help("write them as the program keeps them, from 0 to 7");
    Some(error)
}

/// Explains a save that has too few values or too many. If it `mends`, and only one repair fits, that is made.
pub fn wrong_count(
    scan: &Scan<'_>,
    text: &str,
    rules: &Rules,
    mends: bool,
    found: &mut Diagnostics,
) -> Option<Start<Position>> {
    let mut repairs = repair::all(scan, rules);
    let Some((error, at)) = located(scan, &repairs) else {
        numbers(&scan.values[..scan.values.len().min(NUMBERS)], found);
        found.push(unlocated(scan, text));
        return None;
    };
    let mut seen = HashSet::new();
    repairs.sort_by_key(|repair| repair.slip != Slip::Lost(NUMBERS - 1));
    repairs.retain(|repair| seen.insert(repair.start.position));
    match &repairs[..] {
        [only] if mends => {
            let message = format!("the save is mended: {}", what_it_does(only, &repairs));
            found.push(codes::SAVE_MENDED.says(message).at(scan.values[at].source()));
            return repairs.pop().map(|only| only.start);
        }
        [_] => {
            let command = format!("scoresheet convert {THIS_FILE} --mend -o fixed.txt");
            found.push(
                error.with_help(format!("only one sound save fits, and `{command}` writes it")),
            );
        }
        several => {
            let help = format!(
                "{} sound saves fit, so it cannot be mended without a guess",
                several.len()
            );
            let mut error = error.with_help(help);
            if mends {
                for repair in several.iter().take(MAX_LISTED) {
                    error =
                        error.with_help(format!("one is where {}", what_it_does(repair, several)));
                }
            }
            found.push(error);
        }
    }
    None
}

/// The error for the slip that the `repairs` undo, and the value that it points at.
fn located(scan: &Scan<'_>, repairs: &[Repair]) -> Option<(Diagnostic, usize)> {
    let last = scan.values.len().checked_sub(1)?;
    let slips: Vec<Slip> = repairs.iter().map(|repair| repair.slip).collect();
    let joined = slips.iter().find(|slip| matches!(slip, Slip::RunTogether(_)));
    let (error, at) = match *joined.or(slips.first())? {
        Slip::RunTogether(place) => {
            let message = if last < PER_SIDE {
                "the numbers are run together: the program forgot the line end after each"
                    .to_owned()
            } else {
                format!(
                    "{} is run together with the number after it: the program forgot a line end",
                    meaning(place)
                )
            };
            (codes::SAVE_TRUNCATED.says(message), place.min(last))
        }
        Slip::Doubled(place) => {
            let message =
                format!("the save has 79 numbers, not 78: {} is written twice", meaning(place));
            (codes::SAVE_TRAILING.says(message), place + 1)
        }
        Slip::Lost(_) if slips.contains(&Slip::Lost(NUMBERS - 1)) => (cut_short(NUMBERS - 1), last),
        Slip::Lost(first) => {
            let mut places = slips.clone();
            places.dedup();
            let meanings = places.iter().filter_map(|slip| match slip {
                Slip::Lost(place) => Some(meaning(*place)),
                _ => None,
            });
            let which = if places.len() > 3 {
                format!("{}, or one soon after it,", meaning(first))
            } else {
                one_of(meanings)
            };
            (
                codes::SAVE_TRUNCATED
                    .says(format!("the save has 77 numbers, not 78: {which} is missing")),
                first,
            )
        }
    };
    Some((error.at(scan.values[at].source()), at))
}

fn cut_short(values: usize) -> Diagnostic {
    let message = format!(
        "the save ends after {} of 78: {} is missing",
        count(values, "number"),
        meaning(values)
    );
    codes::SAVE_TRUNCATED.says(message).with_label("the last value")
}

/// What tells `repair` from the others of `all`.
fn what_it_does(repair: &Repair, all: &[Repair]) -> String {
    let is = |place: usize| format!("{} is {}", meaning(place), repair.numbers[place]);
    match repair.slip {
        Slip::Lost(place) => format!("{}, which was missing", is(place)),
        Slip::Doubled(place) => format!("{} is read once", meaning(place)),
        Slip::RunTogether(_) if all.len() == 1 => {
            "the numbers that were run together are taken apart".to_owned()
        }
        Slip::RunTogether(_) => {
            let differs = |place: &usize| {
                all.iter().any(|other| other.numbers[*place] != repair.numbers[*place])
            };
            all_of((0..NUMBERS).filter(differs).take(4).map(is))
        }
    }
}

/// The error where no one slip accounts for the count of values.
fn unlocated(scan: &Scan<'_>, text: &str) -> Diagnostic {
    if let Some(extra) = scan.values.get(NUMBERS) {
        let extras = count(scan.values.len() + scan.unkept - NUMBERS, "extra value");
        return codes::SAVE_TRAILING
            .says(format!("the save has {extras} after its 78 numbers"))
            .at(extra.source())
            .with_label("the save should have ended")
            .with_help("only the side to move, `a` or `b`, or another whole save may follow the dame flag of b12");
    }
    let values: Vec<i64> =
        scan.values.iter().map_while(|token| Some(token.flag()?.value)).collect();
    let [first, last] = [scan.values.first(), scan.values.last()]
        .map(|token| token.map_or(text::trim(text), |token| token.source()));
    let error = if values.len() == scan.values.len()
        && let Some(bug) = what_is_left_out(&values)
    {
        let message = format!("the save has {} numbers, not 78: the program {bug}", values.len());
        codes::SAVE_TRUNCATED.says(message).at(if values.len() <= PER_SIDE { last } else { first })
    } else if scan.values.iter().any(|token| token.source().len() >= PER_SIDE / 2) {
        let message = "the numbers are run together, and no sound save fits them: the program forgot the line ends";
        codes::SAVE_TRUNCATED.says(message).at(first)
    } else {
        cut_short(scan.values.len()).at(last)
    };
    error.with_help(LAYOUT)
}

/// What a program has left out, if `values` are what would remain of a save.
fn what_is_left_out(values: &[i64]) -> Option<&'static str> {
    let is_a_piece = |piece: &[i64]| {
        piece[..2] == [-1, -1] || Square::new(piece[0], piece[1]).is_some_and(Square::is_playable)
    };
    // The sides, and for each its counters, its pieces and the numbers of each piece.
    let layouts = [
        (2, 3, 11, 3, "stops one piece short on each side"),
        (2, 0, 12, 3, "leaves out each side's three counters"),
        (2, 2, 12, 3, "leaves out one of each side's three counters"),
        (2, 1, 12, 3, "leaves out two of each side's three counters"),
        (2, 3, 12, 2, "leaves out the dame flags"),
        (2, 2, 12, 2, "leaves out the third number of each three"),
        (2, 0, 12, 2, "leaves out the counters and the dame flags"),
        (1, 3, 12, 3, "writes one side only"),
        (1, 0, 12, 3, "writes one side only, and without its counters"),
    ];
    let (.., bug) = layouts.into_iter().find(|&(sides, counters, pieces, width, _)| {
        let half = counters + pieces * width;
        values.len() == sides * half
            && values.chunks(half).all(|side| side[counters..].chunks(width).all(is_a_piece))
            && (counters == 0 || values[0].abs_diff(values[values.len() - half]) <= 1)
    })?;
    Some(bug)
}
