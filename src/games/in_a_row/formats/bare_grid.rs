//! Recognises a printed board, with or without headers.

use super::{Sighting, boards, kind_for_width};
use crate::formats::{grid::is_row, headers};
use crate::games::in_a_row::notation::{grid, moves};
use crate::games::in_a_row::{GOMOKU, Kind, TICTACTOE};
use crate::model::{Confidence, Probe};
use crate::text;

const MARKS: [char; 4] = ['X', 'x', 'O', 'o'];
/// Words in a header that only gomoku has.
const GOMOKU_WORDS: [&str; 5] = ["black", "white", "freestyle", "standard", "renju"];

/// What the first lines look like, counted before the board is read in earnest.
#[derive(Default)]
struct Glance {
    rows: usize,
    others: usize,
    /// The rows that are also moves, such as `X 5`.
    moves: usize,
    has_marks: bool,
    has_stones: bool,
    has_dots: bool,
    has_digits: bool,
    /// A digit that no matrix has, and that is not the next number of an empty board.
    has_other_numbers: bool,
}

impl Glance {
    const LINES: usize = 12;

    fn of(body: &str) -> Option<Self> {
        let mut glance = Self::default();
        let mut numbering = '1'..='9';
        let is_in_record = |line: &&str| text::strip_prefix_ignoring_case(line, "game").is_none();
        for line in text::content_lines(body)
            .flat_map(grid::rows_on)
            .take(Self::LINES)
            .take_while(is_in_record)
        {
            let line = &line[..line.floor_char_boundary(200)];
            let (has_marks, has_stones) = (line.contains(MARKS), line.contains(['@', '*']));
            // One stray character may be a row's label or a typo.
            let is_words = line.chars().filter(|&c| !grid::is_drawn(c)).nth(1).is_some();
            if is_words || (line.len() < 3 && !has_marks && line.contains(char::is_alphanumeric)) {
                glance.others += 1;
                (glance.others <= 2).then_some(())?;
                continue;
            }
            let written = text::strip_move_number(line);
            let is_move = moves::parse(Kind::TicTacToe, written).is_some()
                || moves::split_run(written).is_some();
            glance.rows += 1;
            glance.moves += usize::from(is_move && text::integer(line).is_none());
            glance.has_marks |= has_marks;
            glance.has_stones |= has_stones;
            glance.has_dots |= text::words(line).any(|word| word == ".");
            for digit in line.chars().filter(char::is_ascii_digit) {
                glance.has_digits = true;
                glance.has_other_numbers |= numbering.next() != Some(digit) && digit > '2';
            }
        }
        (glance.rows > glance.others).then_some(glance)
    }
}

pub fn sight(probe: &Probe<'_>) -> Sighting {
    let (mut has_headers, mut names_gomoku) = (false, false);
    let mut is_ours = None;
    let is_data = |line: &str| is_row(line, probe.games);
    let top = headers::read_top(probe.text, probe.games, is_data, |header| {
        let key = header.key.source;
        if key.eq_ignore_ascii_case("game") {
            let name = &header.value.text;
            is_ours = Some(TICTACTOE.is_called(name) || GOMOKU.is_called(name));
        }
        if headers::is_known(key) || key.eq_ignore_ascii_case("next") {
            let begins_with =
                |word| text::strip_prefix_ignoring_case(&header.value.text, word).is_some();
            (has_headers, names_gomoku) =
                (true, names_gomoku || GOMOKU_WORDS.into_iter().any(begins_with));
        }
    });
    (is_ours != Some(false)).then_some(())?;
    let glance = Glance::of(top.body)?;
    let is_drawn = glance.has_marks || glance.has_stones;
    let is_numbers = glance.moves == glance.rows
        || (glance.has_other_numbers && !glance.has_dots && !has_headers);
    if (is_numbers && !is_drawn) || (!has_headers && boards::sight(probe).is_some()) {
        return None;
    }
    let record =
        &probe.text[..headers::cut(probe.text, true, probe.games).unwrap_or(probe.text.len())];
    let body = top.below(record);
    let (width, detection) = match grid::parse_rows(body, None) {
        Ok(sketch) if sketch.height() >= 3 && sketch.width >= 3 => {
            (is_drawn || has_headers || sketch.width == sketch.height()).then_some(())?;
            let is_clear = is_drawn && sketch.cells.iter().any(Option::is_some);
            // Cells that show their own numbers are no tiles of Fifteen and no squares of checkers.
            let is_numbered = glance.has_marks && glance.has_digits;
            let confidence =
                if has_headers || is_numbered { Confidence::Signature } else { Confidence::Marks };
            (sketch.width, confidence.clear_if(is_clear || has_headers)?)
        }
        // A damaged board.
        _ if is_drawn && glance.rows >= 2 && glance.moves * 2 < glance.rows => {
            (glance.has_marks || body.contains('@')).then_some(())?;
            let first = text::content_lines(top.body).next()?;
            let detection = match is_ours {
                Some(_) => Confidence::Signature.clear(),
                None => Confidence::Marks.clear_if(false),
            };
            (first.matches(|c| c == '.' || MARKS.contains(&c)).count(), detection?)
        }
        _ => return None,
    };

    let is_gomoku = names_gomoku || glance.has_stones;
    Some((detection, if is_gomoku { Kind::Gomoku } else { kind_for_width(width) }))
}
