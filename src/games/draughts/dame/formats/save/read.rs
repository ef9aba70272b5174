//! Reads saves, and says whether the skeleton could.

use super::scan::{self, Scan};
use super::tokens::{self, Token};
use super::{NUMBERS, PER_SIDE, damage, turn_by_counters};
use crate::diagnostic::codes::OFF_BOARD;
use crate::diagnostic::{Diagnostic, Diagnostics, THIS_FILE};
use crate::formats::comments;
use crate::games::draughts::dame::setup::{Number, Unchecked};
use crate::games::draughts::dame::{Dame, ENTRY, codes};
use crate::games::draughts::rules::{Piece, Position, Rules, Side};
use crate::model::{
    Context, Match, Reader, Record, RecordStart, RecordText, Start, TurnCertainty, Verdict,
};
use crate::read::title;
use crate::referee::{self, Played};
use crate::text;

/// The reader of a file of one or more saves.
pub struct Saves;

/// The title, if there is one, and the rest.
pub fn split_title(text: &str) -> (Option<&str>, &str) {
    match text.as_bytes() {
        [b'0'..=b'9', b'\n', ..] | [b'0'..=b'9', b'0'..=b'9', b'\n', ..] => (None, text),
        _ => title::split(text, |line| is_data(line, text)),
    }
}

/// Whether `line`, which is near the top of `whole`, is part of a save.
fn is_data(line: &str, whole: &str) -> bool {
    let words = || tokens::of(line).take(NUMBERS);
    if !words().any(is_stray) {
        return true;
    }
    let count = words().count();
    if count == 1 {
        // One word in place of the first number is a damaged value, not a title.
        let values = tokens::of(text::after(whole, line)).filter(|token| token.side().is_none());
        return values.take(NUMBERS).count() == NUMBERS - 1;
    }
    count >= PER_SIDE || text::without_zero_fraction(line) != line
}

/// Whether `token` is a word that no save has. Numbers that are run together, such as `-1-10`, are not.
fn is_stray(token: Token<'_>) -> bool {
    let Token::Value(word) = token else { return false };
    if token.flag().is_some() {
        return false;
    }
    word.len() <= 4 || !text::pattern!(r"^(?i-u:[0-9]|-1|true|false)+[ab]?$").is_match(word)
}

impl Reader for Saves {
    fn cut(&self, rest: &str, is_first: bool, _at_end: bool) -> Option<usize> {
        // Two saves need a digit and a separator for each number.
        if rest.len() < 4 * NUMBERS - 1 {
            return None;
        }
        let [last, next] = scan::between_saves(if is_first { split_title(rest).1 } else { rest })?;
        let (end, start) = (
            rest.len() - text::after(rest, last.source()).len(),
            text::offset_in(rest, next.source())?,
        );
        Some(rest[end..start].find('\n').map_or(start, |line_end| end + line_end + 1))
    }

    fn read(&self, raw: &RecordText<'_>, context: &mut Context<'_>) -> Verdict {
        let (title, body) = if raw.is_first { split_title(raw.text) } else { (None, raw.text) };
        let mends = context.settings.mends;
        let build = |played: &mut dyn Match, found: &mut Diagnostics| {
            set_up(played, raw, body, mends, found)
        };
        let mut record = Record { start: RecordStart::Built(&build), ..Record::default() };
        title::note(title, &ENTRY, &mut record.diagnostics);
        if !raw.is_first {
            let appended = codes::SAVE_APPENDED
                .says("this save follows another, and the skeleton loads only a file's first");
            record.diagnostics.push(
                appended
                    .at(text::trim(body))
                    .with_help("overwrite the file when saving, instead of appending to it"),
            );
        }
        let comments = comments::gather(raw.text, context);
        let mut verdict = referee::judge(Record { comments, ..record }, context);
        let is_mended = || verdict.diagnostics().iter().any(|found| found.is(&codes::SAVE_MENDED));
        if raw.is_first
            && verdict.played.is_some()
            && let Some(warning) = unloadable(raw)
            && !is_mended()
        {
            verdict.diagnostics.push(warning);
        }
        verdict
    }
}

/// Starts `played` from the save in `body`, which is `raw` without its title.
fn set_up(
    played: &mut dyn Match,
    raw: &RecordText<'_>,
    body: &str,
    mends: bool,
    found: &mut Diagnostics,
) -> bool {
    let Some(played) = Played::<Dame>::of_mut(played) else { return false };
    let mut faults = Diagnostics::default();
    let start = read_save(body, &played.game().rules, mends, &mut faults);
    let is_printed = faults.has_error() && raw.is_first && !skeleton_loads(raw);
    found.absorb(faults, |fault| {
        let stops_it = [&codes::SAVE_TRUNCATED, &codes::SAVE_NOT_A_NUMBER, &OFF_BOARD];
        let is_the_cause = stops_it.iter().any(|code| fault.is(code));
        fault.printed_by_skeleton(is_printed && is_the_cause)
    });
    let Some(start) = start else { return false };
    played.restart(start);
    true
}

/// Whether the skeleton gets through the file without error 4. It reads 78 lines as numbers, and puts each
/// piece whose row is not negative on its board, where Python counts a negative column from the end.
fn skeleton_loads(raw: &RecordText<'_>) -> bool {
    let lines = raw.text.lines().take(NUMBERS);
    let numbers: Vec<i64> = lines.map_while(|line| text::integer(line.trim_ascii())).collect();
    let fits = |&[row, column, _]: &[i64; 3]| row < 0 || (row < 8 && (-8..8).contains(&column));
    !raw.has_mark
        && numbers.len() == NUMBERS
        && numbers.chunks(PER_SIDE).all(|side| side[3..].as_chunks().0.iter().all(fits))
}

/// The warning for a sound save that the skeleton would answer with error 4.
fn unloadable(raw: &RecordText<'_>) -> Option<Diagnostic> {
    let (cause, place) = if raw.has_mark {
        ("it has a byte-order mark or is UTF-16", text::split_line(raw.text).0)
    } else if super::is_as_issued(raw.text)
        && !raw.text.contains("\n\n")
        && !raw.text.starts_with('\n')
    {
        return None;
    } else {
        let is_number = |line: &str| line.is_ascii() && text::integer(line.trim_ascii()).is_some();
        (
            "it needs one number on each of the first 78 lines",
            raw.text.lines().take(NUMBERS).find(|line| !is_number(line))?,
        )
    };
    let warning = codes::SKELETON_CANNOT_LOAD
        .says(format!("the skeleton program cannot load this save: {cause}"));
    Some(
        warning.at(place).with_help(format!(
            "mend it with `scoresheet convert {THIS_FILE} --to aqa -o fixed.txt`"
        )),
    )
}

/// The position of one save. Without one, there is an error in `found`.
pub fn read_start(text: &str, rules: &Rules, found: &mut Diagnostics) -> Option<Start<Position>> {
    read_save(text, rules, false, found)
}

fn read_save(
    text: &str,
    rules: &Rules,
    mends: bool,
    found: &mut Diagnostics,
) -> Option<Start<Position>> {
    if let Some((numbers, turn)) = as_issued(text) {
        return damage::unless_counted_from_one(&numbers, turn, rules, found);
    }
    let scan = Scan::of(text);
    let Ok(values) = <&[Token<'_>; NUMBERS]>::try_from(&scan.values[..]) else {
        return damage::wrong_count(&scan, text, rules, mends, found);
    };
    let numbers = damage::numbers(values, found)?;
    damage::unless_counted_from_one(&numbers, scan.turn, rules, found)
}

/// The shortcut for a number a line and perhaps a side, as nearly every save is.
#[inline]
fn as_issued(text: &str) -> Option<([Number<'_>; NUMBERS], Option<Side>)> {
    let (mut tokens, mut numbers) =
        (tokens::of(text), [Number { value: 0, source: text }; NUMBERS]);
    for number in &mut numbers[..NUMBERS - 1] {
        *number = tokens.plain_line()?;
    }
    numbers[NUMBERS - 1] = tokens.next()?.number()?;
    if let Some(turn) = tokens.plain_side() {
        return Some((numbers, Some(turn)));
    }
    let Some(last) = tokens.next() else {
        return Some((numbers, None));
    };
    let turn = last.side()?;
    if tokens.next().is_some() {
        return None;
    }
    Some((numbers, Some(turn)))
}

/// The position that a save's `numbers` give, with `next` to move if it says so.
pub fn position(
    numbers: &[Number<'_>],
    next: Option<Side>,
    rules: &Rules,
    found: &mut Diagnostics,
) -> Option<Start<Position>> {
    let mut unchecked = Unchecked::default();
    let mut has_sound_flags = true;
    for (side, numbers) in Side::BOTH.into_iter().zip(numbers.chunks(PER_SIDE)) {
        has_sound_flags &= unchecked_side(side, numbers, &mut unchecked, found);
    }
    unchecked.next = next;
    let mut start = unchecked.check(rules, found)?;
    if !has_sound_flags {
        return None;
    }
    if let (None, Some((side, turn))) = (next, turn_by_counters(&start.position)) {
        (start.position.next, start.turn) = (side, turn);
        if turn == TurnCertainty::Lost {
            let note = codes::TURN_LOST.says(
                "the save does not say whose turn it is; a has made one more move, so b is to move",
            );
            found.push(note.at(numbers[0].source).with_help(
                "the skeleton would resume with a; add a last line with `a` or `b` to be sure",
            ));
        }
    }
    Some(start)
}

/// Adds one side's 39 numbers to `unchecked`. Returns whether every dame flag is 0 or 1.
pub fn unchecked_side<'a>(
    side: Side,
    numbers: &[Number<'a>],
    unchecked: &mut Unchecked<'a>,
    found: &mut Diagnostics,
) -> bool {
    let (triples, _) = numbers.as_chunks();
    let [moves, dames, spare] = triples[0];
    unchecked.moves_made.get_or_insert([moves; 2])[side.index()] = moves;
    unchecked.dames_made.get_or_insert([dames; 2])[side.index()] = dames;
    if spare.value != 0 {
        let doubt = codes::SPARE_VALUE
            .says(format!("{side}'s spare number is {}, not 0", spare.value))
            .at(spare.source);
        found.push(doubt.with_help("it has no meaning, and `convert` writes 0 in its place"));
    }
    let mut is_sound = true;
    for (index, &[row, column, flag]) in (0..).zip(&triples[1..]) {
        let piece = Piece { side, index, is_dame: flag.value == 1 };
        if !matches!(flag.value, 0 | 1) {
            let fault = codes::BAD_DAME_FLAG
                .says(format!("the dame flag of {piece} is {}", flag.value))
                .at(flag.source);
            found.push(fault.with_help("it is 1 for a dame and 0 for a plain piece"));
            is_sound = false;
        }
        if (row.value, column.value) != (-1, -1) {
            unchecked.add(piece, [row, column], row.source);
        }
    }
    is_sound
}
