//! Square numbers, and moves such as `11-15` and `27x18x9`.

use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::BAD_MOVE_SYNTAX;
use crate::games::draughts::rules::{Landings, Move, MoveKind, Piece, Side, Square};
use crate::text::{self, phrase::quote};

pub const SIDES: [&str; 2] = ["black", "white"];
pub const LAST_SQUARE: u32 = 32;

pub fn side_name(side: Side) -> &'static str {
    SIDES[side.index()]
}

/// `black` or `white`, or an initial. American books call black `red`.
pub fn parse_side(word: &str) -> Option<Side> {
    let is_among = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    if is_among(&["b", "black", "r", "red"]) {
        Some(Side::A)
    } else {
        is_among(&["w", "white"]).then_some(Side::B)
    }
}

/// A piece as a cell of a board.
pub fn letter(piece: Piece) -> &'static str {
    [["b", "B"], ["w", "W"]][piece.side.index()][usize::from(piece.is_dame)]
}

pub fn number(square: Square) -> u8 {
    square.row() * 4 + square.column() / 2 + 1
}

#[inline]
pub fn square(number: u32) -> Option<Square> {
    let index = number.checked_sub(1)?;
    let row = index / 4;
    Square::new(row.into(), (index % 4 * 2 + (1 - row % 2)).into())
}

/// A move as written. `-` and `x` are mixed up too often to mean anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Written {
    pub from: Square,
    /// Perhaps without the squares in the middle of a jump.
    pub landings: Landings,
    /// The first number that is no square, and its place in the move from 0.
    pub off_board: Option<(u32, u8)>,
}

impl Written {
    /// Where the first hop ends, if all the squares exist.
    fn first_landing(&self) -> Option<&Square> {
        if self.off_board.is_some() { None } else { self.landings.first() }
    }

    /// Whether the first hop is longer than a step.
    pub fn is_jump(&self) -> bool {
        self.first_landing().is_some_and(|to| to.row().abs_diff(self.from.row()) != 1)
    }

    /// The squares as numbers.
    pub fn spell(&self) -> String {
        spell_squares(self.from, self.landings.iter().copied(), self.is_jump())
    }

    /// Whether some position allows the move, judging by its first hop.
    pub fn is_plausible(&self) -> bool {
        let Some(to) = self.first_landing() else {
            return false;
        };
        let rows = to.row().abs_diff(self.from.row());
        let columns = to.column().abs_diff(self.from.column());
        let is_step = (rows, columns) == (1, 1);
        // Each jump goes two rows and two columns, so a series of them can end only on these squares.
        let is_jumps = *to != self.from && rows % 2 == 0 && (rows + columns) % 4 == 0;
        is_step || is_jumps
    }
}

/// The number of one or two digits at `at`, and where it ends.
#[inline]
fn square_number(bytes: &[u8], at: usize) -> Option<(u32, usize)> {
    let digit = |at: usize| {
        let value = bytes.get(at)?.wrapping_sub(b'0');
        (value < 10).then_some(u32::from(value))
    };
    let first = digit(at)?;
    match digit(at + 1) {
        None => Some((first, at + 1)),
        Some(second) => digit(at + 2).is_none().then_some((first * 10 + second, at + 2)),
    }
}

/// Where the next square begins, if a separator stands at `at`.
#[inline]
fn after_separator(bytes: &[u8], at: usize) -> Option<usize> {
    match bytes[at..] {
        [b'-' | b'x', b'0'..=b'9', ..] => Some(at + 1),
        [] | [b'\n' | b'.', ..] | [b' ', b'0'..=b'9', ..] => None,
        _ => after_unusual_separator(bytes, at),
    }
}

#[cold]
fn after_unusual_separator(bytes: &[u8], at: usize) -> Option<usize> {
    const SEPARATORS: [&str; 8] = ["->", "-", "x", "X", "×", "–", "—", "\u{2212}"];
    let after_blanks = |at: usize| {
        let blanks = bytes[at..].iter().take(4);
        at + blanks.take_while(|b| matches!(b, b' ' | b'\t')).count()
    };
    let at = after_blanks(at);
    let separator =
        SEPARATORS.iter().find(|separator| bytes[at..].starts_with(separator.as_bytes()))?;
    Some(after_blanks(at + separator.len()))
}

/// The length of the move at the front of `bytes`, whose numbers go to `visit` in order.
#[inline]
pub fn scan(bytes: &[u8], mut visit: impl FnMut(u32)) -> Option<usize> {
    let (from, first_end) = square_number(bytes, 0)?;
    visit(from);
    let mut end = first_end;
    while let Some((landing, next_end)) =
        after_separator(bytes, end).and_then(|at| square_number(bytes, at))
    {
        visit(landing);
        end = next_end;
    }
    (end > first_end).then_some(end)
}

/// The two numbers of a usual hop such as `11-15` at the front of `bytes`, its length, and the next two bytes.
#[inline(always)]
pub fn scan_hop(bytes: &[u8]) -> Option<([u32; 2], usize, [u8; 2])> {
    // The lengths of the numbers are unpredictable, so they are used in arithmetic and not in branches.
    let number = |word: u64| {
        let [first, second, ..] = word.to_le_bytes().map(|byte| u32::from(byte.wrapping_sub(b'0')));
        let value = std::hint::select_unpredictable(second < 10, first * 10 + second, first);
        let length = 1 + usize::from(second < 10);
        (first < 10, value, length, word >> (8 * length))
    };
    let (has_from, from, from_length, rest) = number(u64::from_le_bytes(*bytes.first_chunk()?));
    let (has_to, to, to_length, after) = number(rest >> 8);
    let is_hop = has_from & has_to & ((rest as u8 == b'-') | (rest as u8 == b'x'));
    is_hop.then_some(([from, to], from_length + 1 + to_length, (after as u16).to_le_bytes()))
}

/// The move at the front of `bytes`, and its length.
#[inline]
pub fn parse_front(bytes: &[u8]) -> Option<(Written, usize)> {
    let mut written = Written::default();
    let mut place = 0_u8;
    let length = scan(bytes, |number| {
        match square(number) {
            Some(square) if place == 0 => written.from = square,
            Some(square) => written.landings.push(square),
            None => written.off_board = written.off_board.or(Some((number, place))),
        }
        place = place.saturating_add(1);
    })?;
    Some((written, length))
}

/// Whether `c` may follow a move.
pub fn is_mark(c: char) -> bool {
    matches!(c, '!' | '?' | '*' | ',' | '.') || text::is_space(c)
}

#[inline]
pub fn parse(text: &str) -> Result<Written, Diagnostic> {
    match parse_front(text.as_bytes()) {
        Some((written, length)) if text[length..].chars().all(is_mark) => Ok(written),
        _ => Err(not_a_move(text)),
    }
}

#[cold]
fn not_a_move(text: &str) -> Diagnostic {
    let is_move = |word: &&str| parse_front(word.as_bytes()).is_some();
    let help = if text::words(text).filter(is_move).nth(1).is_some() {
        "a transcript has one move a line; several on a line are PDN, which has no `key: value` headers"
    } else {
        "a move is its squares, from 1 to 32: `11-15` for a step, `15x24` or `27x18x9` for a jump"
    };
    BAD_MOVE_SYNTAX.says(format!("{} is not a move", quote(text))).at(text).with_help(help)
}

/// Whether `text` is a move that some position allows.
pub fn is_move(text: &str) -> bool {
    scan(text.as_bytes(), drop).is_some() && parse(text).is_ok_and(|written| written.is_plausible())
}

/// Whether `line` is meant as a move, however mistyped.
pub fn resembles(line: &str) -> bool {
    let bytes = line.as_bytes();
    let is_small_number = |word: &str| word.len() <= 2 && text::integer(word).is_some();
    if !bytes.first().is_some_and(u8::is_ascii_digit) {
        return is_misspelt(line);
    }
    let has_separator = matches!(bytes, [_, b'-' | b'x', ..] | [_, _, b'-' | b'x', ..]);
    has_separator
        || scan(bytes, drop).is_some()
        || text::words(line).all(is_small_number)
        || is_misspelt(line)
}

/// Whether `word` is a move with a wrong key in it, such as `ll-15` or `2x-19`.
pub fn is_misspelt(word: &str) -> bool {
    let is_short = |square: &str| square.len() <= 3 && !square.contains(text::is_space);
    let is_number = |square: &str| text::integer(square).is_some();
    let is_like_a_number =
        |square: &str| !square.is_empty() && square.chars().all(|c| "0123456789lIOoS".contains(c));
    let Some((from, to)) = word.split_once(['-', 'x']) else { return false };
    if !is_short(from) || !is_short(to) {
        return false;
    }
    is_number(from) || is_number(to) || (is_like_a_number(from) && is_like_a_number(to))
}

/// Appends a square's number, without the cost of formatting.
pub fn push_square(out: &mut String, square: Square) {
    let number = number(square);
    if number >= 10 {
        out.push(char::from(b'0' + number / 10));
    }
    out.push(char::from(b'0' + number % 10));
}

/// The move with every landing.
pub fn spell(legal: Move) -> String {
    spell_squares(legal.from, legal.landings(), legal.kind == MoveKind::Jump)
}

pub fn spell_squares(
    from: Square,
    landings: impl Iterator<Item = Square>,
    is_jump: bool,
) -> String {
    let mut text = String::with_capacity(8);
    push_square(&mut text, from);
    for landing in landings {
        text.push(if is_jump { 'x' } else { '-' });
        push_square(&mut text, landing);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::draughts::rules::Squares;

    #[test]
    fn the_playable_squares_are_numbered_in_order() {
        for (expected, playable) in (1..).zip(Squares::playable()) {
            assert_eq!(number(playable), expected);
            assert_eq!(square(expected.into()), Some(playable));
        }
        assert_eq!([square(0), square(33)], [None; 2]);
    }

    #[test]
    fn the_quick_scan_agrees_with_the_tolerant_one() {
        let alphabet = ["0", "3", "12", "-", "x", " ", ""];
        let mut accepted = 0;
        for code in 0..alphabet.len().pow(5) {
            let pick = |place| alphabet[code / alphabet.len().pow(place) % alphabet.len()];
            let line = (0..5).map(pick).collect::<String>() + "\n\n\n\n\n\n\n\n";
            if let Some((numbers, length, [b'\n', _] | [b' ', b'0'..=b'9'])) =
                scan_hop(line.as_bytes())
            {
                let mut scanned = Vec::new();
                assert_eq!(
                    scan(line.as_bytes(), |number| scanned.push(number)),
                    Some(length),
                    "{line}"
                );
                assert_eq!(scanned, numbers, "{line}");
                accepted += 1;
            }
        }
        assert!(accepted > 100);
    }

    #[test]
    fn a_move_has_many_spellings() {
        let usual = parse("9-14").unwrap();
        for text in ["9x14", "09-14", "9 - 14", "9–14", "9X14!?", "9 -> 14"] {
            assert_eq!(parse(text).unwrap(), usual, "{text}");
        }
        for text in ["9", "9-", "9-141", "9-14x", "9-14 22-18", "a9-14", "9-14é"] {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
