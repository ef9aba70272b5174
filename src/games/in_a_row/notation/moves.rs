//! The spellings of a move.

use crate::games::in_a_row::rules::{Point, Rules, Side};
use crate::games::in_a_row::{InARow, Kind};
use crate::model::MAX_MOVES;
use crate::read::title;
use crate::text;

/// A move as written, which may be illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Written {
    /// The side, where the move names it.
    pub side: Option<Side>,
    pub target: WrittenPoint,
}

/// A cell in one of its spellings, perhaps off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WrittenPoint {
    /// From 1, row by row.
    Number(i64),
    /// From 0 at the top left.
    RowColumn(i64, i64),
    /// `h8`: the column from 0, and the row from 1 at the bottom.
    Lettered(i64, i64),
    /// SGF's `hh`: the column and the row, from 0 at the top left.
    Letters(i64, i64),
    Pass,
    /// SGF's `tt`, which is a pass unless the board has such a cell.
    PassOrCorner,
}

const LETTER_T: i64 = 19;

impl WrittenPoint {
    /// The cell, if this names one on the board.
    #[inline(always)]
    pub fn point(self, rules: &Rules) -> Option<Point> {
        match self {
            Self::Number(number @ 1..=0xffff) => {
                let (place, width) = (number as u32 - 1, rules.width as u32);
                rules.point(i64::from(place / width), i64::from(place % width))
            }
            Self::RowColumn(row, column) | Self::Letters(column, row) => rules.point(row, column),
            Self::Lettered(column, rank) => {
                rules.point((rules.height as i64).saturating_sub(rank), column)
            }
            Self::PassOrCorner => rules.point(LETTER_T, LETTER_T),
            Self::Number(_) | Self::Pass => None,
        }
    }

    /// `point` in the same spelling as this.
    pub fn respell(self, rules: &Rules, point: Point) -> String {
        let (row, column) = (point.row(), point.column());
        match self {
            Self::Number(_) => (row * rules.width + column + 1).to_string(),
            Self::Lettered(..) => format!("{}{}", letter(column), rules.height - row),
            Self::Letters(..) | Self::PassOrCorner => {
                String::from_iter([letter(column), letter(row)])
            }
            Self::RowColumn(..) | Self::Pass => format!("{row} {column}"),
        }
    }
}

pub fn letter(index: usize) -> char {
    char::from(b'a' + index as u8)
}

fn letter_index(byte: u8) -> Option<i64> {
    byte.is_ascii_alphabetic().then(|| i64::from(byte.to_ascii_lowercase() - b'a'))
}

/// The usual spelling of a mark at `point`.
pub fn spell(game: &InARow, point: Point) -> String {
    let usual = match game.kind {
        Kind::TicTacToe => WrittenPoint::Number(1),
        Kind::Gomoku => WrittenPoint::RowColumn(0, 0),
    };
    usual.respell(&game.rules, point)
}

/// One or two digits that `end` follows, and the length with `end`.
#[inline]
fn small_number(bytes: &[u8], end: u8) -> Option<(i64, usize)> {
    match *bytes {
        [units @ b'0'..=b'9', next, ..] if next == end => Some((i64::from(units - b'0'), 2)),
        [tens @ b'0'..=b'9', units @ b'0'..=b'9', next, ..] if next == end => {
            Some((i64::from((tens - b'0') * 10 + units - b'0'), 3))
        }
        _ => None,
    }
}

#[inline(always)]
pub fn parse_usual(kind: Kind, bytes: &[u8]) -> Option<(Written, usize)> {
    if let (
        Kind::Gomoku,
        &[side @ (b'B' | b'W'), b'[', column @ b'a'..=b's', row @ b'a'..=b's', b']', b'\n', ..],
    ) = (kind, bytes)
    {
        let side = Some(Side::BOTH[usize::from(side == b'W')]);
        let target = WrittenPoint::Letters((column - b'a').into(), (row - b'a').into());
        return Some((Written { side, target }, 6));
    }
    let (target, length) = match kind {
        Kind::TicTacToe => small_number(bytes, b'\n')
            .map(|(number, length)| (WrittenPoint::Number(number), length))?,
        Kind::Gomoku => {
            let (row, taken) = small_number(bytes, b' ')?;
            let (column, length) = small_number(&bytes[taken..], b'\n')?;
            (WrittenPoint::RowColumn(row, column), taken + length)
        }
    };
    Some((Written { side: None, target }, length))
}

/// Like [`parse`], but on a tic-tac-toe board with no column `o`, `X5` is a side and a cell.
pub fn parse_for(game: &InARow, text: &str) -> Option<Written> {
    let written = parse(game.kind, text)?;
    let is_narrow = game.kind == Kind::TicTacToe && game.rules.width <= usize::from(b'o' - b'a');
    match (written, text.get(..1).and_then(|name| game.kind.side_called(name))) {
        (Written { side: None, target: WrittenPoint::Lettered(_, number) }, side @ Some(_))
            if is_narrow =>
        {
            Some(Written { side, target: WrittenPoint::Number(number) })
        }
        _ => Some(written),
    }
}

pub fn parse(kind: Kind, text: &str) -> Option<Written> {
    if kind == Kind::Gomoku
        && let Some(written) = parse_sgf(text)
    {
        return Some(written);
    }
    let (side, text) = split_side(text);
    let target = match kind {
        Kind::Gomoku if text.eq_ignore_ascii_case("pass") => WrittenPoint::Pass,
        _ => parse_lettered(text).or_else(|| parse_numbers(text))?,
    };
    let is_foreign = kind == Kind::Gomoku && matches!(target, WrittenPoint::Number(_));
    (!is_foreign).then_some(Written { side, target })
}

/// SGF's `hh`, or nothing for a pass.
pub fn parse_letters(text: &str) -> Option<WrittenPoint> {
    match *text.as_bytes() {
        [] => Some(WrittenPoint::Pass),
        [b't', b't'] => Some(WrittenPoint::PassOrCorner),
        [column, row] => Some(WrittenPoint::Letters(letter_index(column)?, letter_index(row)?)),
        _ => None,
    }
}

/// `B[hh]`.
fn parse_sgf(text: &str) -> Option<Written> {
    let side = match text.as_bytes() {
        [b'B', b'[', .., b']'] => Side::First,
        [b'W', b'[', .., b']'] => Side::Second,
        _ => return None,
    };
    Some(Written { side: Some(side), target: parse_letters(text::trim(&text[2..text.len() - 1]))? })
}

/// The side in `X 5`, `o: 1 1` or `black h8`, and the rest.
fn split_side(text: &str) -> (Option<Side>, &str) {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let name = &text[..text.len() - rest.len()];
    let side = [Kind::TicTacToe, Kind::Gomoku].iter().find_map(|kind| kind.side_called(name));
    // `black: 1800` is a tag, and `o5` is a cell.
    let after = match rest.strip_prefix(':') {
        Some(after) if name.len() == 1 => Some(after),
        _ => rest.strip_prefix(|c| c == ',' || text::is_space(c)),
    };
    match (side, after) {
        (Some(_), Some(after)) => (side, text::trim(after)),
        _ => (None, text),
    }
}

fn parse_lettered(text: &str) -> Option<WrittenPoint> {
    let column = letter_index(*text.as_bytes().first()?)?;
    let digits = text::trim(&text[1..]);
    if digits.starts_with(['-', '+']) {
        return None;
    }
    Some(WrittenPoint::Lettered(column, text::integer(digits)?))
}

fn parse_numbers(text: &str) -> Option<WrittenPoint> {
    let is_gap = |c| matches!(c, ',' | ';' | '(' | ')' | '[' | ']') || text::is_space(c);
    let mut words = text.split(is_gap).filter(|word| !word.is_empty());
    let words: [Option<&str>; 5] = std::array::from_fn(|_| words.next());
    let number = |word| text::integer(text::without_zero_fraction(word));
    let is = |word: &str, name| word.eq_ignore_ascii_case(name);
    match words {
        [Some(cell), None, ..] => number(cell).map(WrittenPoint::Number),
        [Some(row), Some(column), None, ..] => {
            Some(WrittenPoint::RowColumn(number(row)?, number(column)?))
        }
        [Some(first), Some(row), Some(second), Some(column), None]
            if is(first, "row") && (is(second, "column") || is(second, "col")) =>
        {
            Some(WrittenPoint::RowColumn(number(row)?, number(column)?))
        }
        _ => None,
    }
}

/// The length of the letter and the digits at the front of `text`.
fn cell_length(text: &str) -> Option<usize> {
    let (first, rest) = text.as_bytes().split_first()?;
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    (first.is_ascii_alphabetic() && digits > 0).then_some(1 + digits)
}

/// The moves of `h8i9j10`, `h8 i9 j10` or `h8 i9 2. j10`. A damaged end is the last of them.
pub fn split_run(text: &str) -> Option<Vec<&str>> {
    if cell_length(text)? == text.len() {
        return None;
    }
    let (mut run, mut rest) = (Vec::new(), text);
    while run.len() < MAX_MOVES
        && let Some(length) = cell_length(rest)
    {
        run.push(&rest[..length]);
        rest = rest[length..].trim_start_matches(|c| matches!(c, ',' | ';') || text::is_space(c));
        let unnumbered = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        if unnumbered.len() < rest.len() && unnumbered.starts_with(['.', ')']) {
            rest = unnumbered.trim_start_matches(|c| matches!(c, '.' | ')') || text::is_space(c));
        }
    }
    if run.len() < 2 {
        return None;
    }
    // Only the first word of the damage is kept, and only one cell of that, so that it is no run itself.
    if let Some(word) = text::words(rest).next() {
        run.push(&word[..cell_length(word).unwrap_or(word.len())]);
    }
    Some(run)
}

/// Whether `text` is a cell of the usual board, or a string of them.
pub fn is_move(kind: Kind, text: &str) -> bool {
    let rules = kind.usual_rules();
    let is_on_board = |cell: &str| {
        parse(kind, cell).is_some_and(|written| {
            written.target == WrittenPoint::Pass || written.target.point(&rules).is_some()
        })
    };
    is_on_board(text) || split_run(text).is_some_and(|run| run.into_iter().all(is_on_board))
}

/// Whether `line` is meant as a move: numbers or cell names, with no longer word among them.
pub fn resembles(line: &str) -> bool {
    let line = &line[..line.floor_char_boundary(40)];
    let (_, rest) = split_side(line);
    let begins_well = match rest.as_bytes() {
        [b'0'..=b'9', ..] | [b'(' | b'[' | b'-', b'0'..=b'9', ..] => true,
        [first, b'0'..=b'9', ..] => first.is_ascii_alphabetic(),
        // A slip of the finger, as in `hh8`. Names and classes have capitals.
        [b'a'..=b'z', b'a'..=b'z']
        | [_, b'a'..=b'z', b'0'..=b'9', ..]
        | [b'a'..=b'z', _, b'0'..=b'9', ..]
            if rest.len() <= 4 =>
        {
            return !rest.starts_with(char::is_uppercase);
        }
        _ => return parse(Kind::Gomoku, line).is_some(),
    };
    let has_word =
        rest.as_bytes().windows(3).any(|three| three.iter().all(u8::is_ascii_alphabetic));
    let is_data = |rest: &str| !rest.contains([':', '/']) && rest.matches('-').count() < 2;
    begins_well && !has_word && !title::is_title(rest, is_data)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_parser_agrees_with_the_tolerant_one() {
        let alphabet = ["0", "1", "9", " ", ",", "a", ""];
        let mut accepted = 0;
        for code in 0..alphabet.len().pow(5) {
            let pick = |place| alphabet[code / alphabet.len().pow(place) % alphabet.len()];
            let line: String = (0..5).map(pick).collect();
            for kind in [Kind::TicTacToe, Kind::Gomoku] {
                if let Some((written, length)) = parse_usual(kind, format!("{line}\n7").as_bytes())
                {
                    assert_eq!((Some(written), length), (parse(kind, &line), line.len() + 1));
                    accepted += 1;
                }
            }
        }
        assert!(accepted > 100);
        for line in ["B[aa]", "W[sh]"] {
            let quick = parse_usual(Kind::Gomoku, format!("{line}\n").as_bytes());
            assert_eq!(quick, parse(Kind::Gomoku, line).zip(Some(6)));
        }
    }
}
