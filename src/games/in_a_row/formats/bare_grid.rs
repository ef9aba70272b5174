//! Recognises a printed board, with or without headers.

use super::{Sighting, boards, kind_for_width};
use crate::formats::{grid::is_row, headers};
use crate::games::in_a_row::notation::sketch::Sketch;
use crate::games::in_a_row::notation::{grid, moves};
use crate::games::in_a_row::{GOMOKU, Kind, TICTACTOE};
use crate::model::{Confidence, Detection, Header, Probe};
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
                if glance.others > 2 {
                    return None;
                }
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

    fn is_drawn(&self) -> bool {
        self.has_marks || self.has_stones
    }

    /// Whether the rows are more likely moves, or another game's numbers.
    fn is_other_numbers(&self, has_headers: bool) -> bool {
        let is_table = self.has_other_numbers && !self.has_dots && !has_headers;
        !self.is_drawn() && (self.moves == self.rows || is_table)
    }

    /// Whether rows that cannot be read were meant as a board.
    fn is_damaged_board(&self, body: &str) -> bool {
        // Asterisks alone are as likely a list or a rule.
        let has_pieces = self.has_marks || (self.has_stones && body.contains('@'));
        has_pieces && self.rows >= 2 && self.moves * 2 < self.rows
    }
}

/// What the headers above a board say.
#[derive(Default)]
struct Headers {
    are_there: bool,
    names_gomoku: bool,
    /// Whether the `game` header, if there is one, names either of our games.
    is_ours: Option<bool>,
}

impl Headers {
    fn see(&mut self, header: &Header<'_>) {
        let value = &header.value.text;
        if header.is("game") {
            self.is_ours = Some(TICTACTOE.is_called(value) || GOMOKU.is_called(value));
        }
        if headers::is_known(header.key.source) || header.is("next") {
            self.are_there = true;
            self.names_gomoku |= GOMOKU_WORDS
                .iter()
                .any(|word| text::strip_prefix_ignoring_case(value, word).is_some());
        }
    }
}

pub fn sight(probe: &Probe<'_>) -> Sighting {
    let mut above = Headers::default();
    let is_data = |line: &str| is_row(line, probe.games);
    let top = headers::read_top(probe.text, probe.games, is_data, |header| above.see(&header));
    if above.is_ours == Some(false) {
        return None;
    }
    let has_headers = above.are_there;
    let glance = Glance::of(top.body)?;
    if glance.is_other_numbers(has_headers) || (!has_headers && boards::sight(probe).is_some()) {
        return None;
    }

    let end = headers::cut(probe.text, true, probe.games).unwrap_or(probe.text.len());
    let body = top.below(&probe.text[..end]);
    let (width, detection) = match grid::parse_rows(body, None) {
        Ok(sketch) if sketch.height() >= 3 && sketch.width >= 3 => {
            (sketch.width, claim_on_board(&sketch, &glance, has_headers)?)
        }
        _ if glance.is_damaged_board(body) => {
            let first = text::content_lines(top.body).next()?;
            let detection = match above.is_ours {
                Some(_) => Confidence::Signature.clear(),
                None => Confidence::Marks.clear_if(false),
            };
            (first.matches(|c| c == '.' || MARKS.contains(&c)).count(), detection?)
        }
        _ => return None,
    };
    // Where five do not fit, a `*` is only an empty cell.
    let has_stones = glance.has_stones && (width >= 5 || body.contains('@'));
    let is_gomoku = above.names_gomoku || has_stones;
    Some((detection, if is_gomoku { Kind::Gomoku } else { kind_for_width(width) }))
}

fn claim_on_board(sketch: &Sketch<'_>, glance: &Glance, has_headers: bool) -> Option<Detection> {
    if has_headers {
        return Confidence::Signature.clear();
    }
    if !glance.is_drawn() && sketch.width != sketch.height() {
        return None;
    }
    // Cells that show their own numbers are no tiles of Fifteen and no squares of checkers.
    let is_numbered = glance.has_marks && glance.has_digits;
    let confidence = if is_numbered { Confidence::Signature } else { Confidence::Marks };
    confidence.clear_if(glance.is_drawn() && sketch.cells.iter().any(Option::is_some))
}
