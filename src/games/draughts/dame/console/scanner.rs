//! From a program's output to what it showed. Lines that mean nothing here are passed over.

use std::borrow::Cow;

use super::sentences::{
    board_row, echo, error_number, find_prompt, label, listed, result_clause, statement, tokens,
};
use super::{Question, screen};
use crate::diagnostic::Spot;
use crate::games::draughts::dame::formats::save::PER_SIDE;
use crate::games::draughts::dame::notation::resembles_piece;
use crate::games::draughts::rules::{Piece, Side};
use crate::text::{self, strip_prefix_ignoring_case as strip};

/// A line of the form `a9 can move to 3 , 0`.
#[derive(Clone, Debug)]
pub struct Listed {
    pub name: String,
    pub row: i64,
    pub column: i64,
}

/// Something that a program's output shows.
#[derive(Clone, Debug)]
pub enum Event {
    /// One side's 39 numbers, as in a save.
    Numbers(Side, Vec<(i64, Spot)>),
    /// The names in one row of the drawn board, empty where there is none.
    BoardRow(usize, Vec<(String, Spot)>),
    Next(Side),
    Listed(Listed),
    Count(i64),
    Asked(Question),
    /// What was typed at the last question.
    Answered(String),
    Error(i64),
    JumpedOver(Piece),
    TakenBack,
    Ended,
    /// In the skeleton's words.
    Lost(Side),
    Score(Side, i64),
    /// In a student's words; `None` is a draw.
    Winner(Option<Side>),
}

/// An event, and where in the output it is.
#[derive(Clone, Debug)]
pub struct Shown {
    pub event: Event,
    pub spot: Spot,
}

/// What holds for the whole of a log.
#[derive(Clone, Copy, Debug, Default)]
pub struct Capture {
    /// The answers stand after the prompts, as at a terminal.
    pub is_echoed: bool,
    /// The program lists the possible moves in a form that we read.
    pub lists_moves: bool,
}

impl Capture {
    pub fn of(log: &str) -> Self {
        let (mut has_echo, mut is_piped, mut lists_moves) = (false, false, false);
        for line in text::lines(log)
            .filter(|line| memchr::memchr(b'|', line.as_bytes()).is_none())
            .map(as_seen)
        {
            lists_moves = lists_moves || listed(&line).is_some();
            if let Some((_, question, rest)) = find_prompt(&line) {
                has_echo |= question == Question::Piece && resembles_piece(text::trim(echo(rest)));
                is_piped |= find_prompt(rest).is_some() || error_number(rest).is_some();
            }
        }
        Self { is_echoed: has_echo && !is_piped, lists_moves }
    }
}

/// Whether `line` is one that only the skeleton prints.
pub fn is_skeleton_output(line: &str) -> bool {
    let line = as_seen(line);
    let line = text::trim(&line);
    let prompts = [screen::LOAD_QUESTION, screen::FILE_QUESTION, Question::Piece.prompt()];
    let is_prompt = prompts.iter().any(|prompt| strip(line, prompt.trim_end()).is_some());
    let names_next = strip(line, "next player")
        .is_some_and(|rest| Side::parse(text::trim(rest.trim_start_matches(':'))).is_some());
    let is_board_row = line.starts_with(|c: char| c.is_ascii_digit()) && line.contains("|XXXXX|");
    is_prompt || names_next || is_board_row
}

/// Whether `line` asks one of the skeleton's own questions.
pub fn is_skeleton_question(line: &str) -> bool {
    let opening = [screen::LOAD_QUESTION, screen::FILE_QUESTION];
    find_prompt(line).is_some() || opening.iter().any(|question| line == question.trim_end())
}

/// Turns a program's output into events, a line at a time.
pub struct Scanner {
    is_echoed: bool,
    finds_prompts: bool,
    /// The side of a `Player A:` label whose numbers are still to come.
    label: Option<Side>,
    has_ended: bool,
}

impl Scanner {
    pub fn new(is_echoed: bool) -> Self {
        Self { is_echoed, finds_prompts: true, label: None, has_ended: false }
    }

    /// For the output between two answers, in which the caller knows where the question is.
    pub fn for_turn() -> Self {
        Self { finds_prompts: false, ..Self::new(false) }
    }

    /// What one line shows. It may be an unfinished line, such as a prompt.
    pub fn line(&mut self, line: &str) -> Vec<Shown> {
        if is_only_drawing(line) {
            return Vec::new();
        }
        let seen = as_seen(line);
        let spot =
            |part: &str| Spot::of(if matches!(seen, Cow::Borrowed(_)) { part } else { line });
        let mut shown = Vec::new();
        let mut rest: &str = &seen;
        // From a pipe, several prompts and the output after them share a line.
        while self.finds_prompts
            && let Some((prompt, question, after)) = find_prompt(rest)
        {
            self.output(&rest[..rest.len() - text::from(rest, prompt).len()], &spot, &mut shown);
            shown.push(Shown { event: Event::Asked(question), spot: spot(prompt) });
            if self.is_echoed {
                shown.push(Shown {
                    event: Event::Answered(echo(after).to_owned()),
                    spot: spot(echo(after)),
                });
                return shown;
            }
            rest = after;
        }
        self.output(rest, &spot, &mut shown);
        shown
    }

    fn output(&mut self, output: &str, spot: &dyn Fn(&str) -> Spot, shown: &mut Vec<Shown>) {
        let output = text::trim(output);
        if is_only_drawing(output) {
            return;
        }
        let mut emit = |event| shown.push(Shown { event, spot: spot(output) });
        if output.contains('|')
            && let Some(row) = board_row(output, spot)
        {
            return emit(row);
        }
        let lists = find_lists(output).map(|at| &output[at..]);
        // A sentence about a player may come between a bare label and its numbers, and is no new label.
        if let Some(side) = label(output)
            && (self.label.is_none() || lists.is_some() || tokens(output).count() <= 4)
        {
            self.label = Some(side);
        }
        if let Some(lists) = lists {
            if let Some(side) = self.label.take()
                && let Some(numbers) = side_numbers(lists, spot)
            {
                emit(Event::Numbers(side, numbers));
            }
        } else if let Some(event) = statement(output) {
            self.has_ended |= matches!(event, Event::Ended)
                || (!self.finds_prompts && matches!(event, Event::Count(0)));
            emit(event);
        } else if self.has_ended {
            output.split([',', ';', '|']).take(8).flat_map(result_clause).for_each(emit);
        }
    }
}

/// The numbers in `lists`, if it has as many as a side has, and nothing else.
fn side_numbers(lists: &str, spot: &dyn Fn(&str) -> Spot) -> Option<Vec<(i64, Spot)>> {
    let mut numbers = Vec::with_capacity(PER_SIDE + 1);
    for word in tokens(lists).take(PER_SIDE + 1) {
        numbers.push((text::integer(word)?, spot(word)));
    }
    (numbers.len() == PER_SIDE).then_some(numbers)
}

/// Where a side's lists of numbers begin.
fn find_lists(line: &str) -> Option<usize> {
    memchr::memchr_iter(b'[', line.as_bytes()).find(|at| line[at + 1..].starts_with('['))
}

/// Whether `line` is a rule or a blank band of the board, as most lines are.
fn is_only_drawing(line: &str) -> bool {
    let is_drawn = |byte| (byte == b' ') | (byte == b'-') | (byte == b'|') | (byte == b'X');
    // In blocks, the bytes are tested side by side.
    let (blocks, rest) = line.as_bytes().as_chunks::<16>();
    blocks.iter().all(|block| block.map(is_drawn) == [true; 16])
        && rest.iter().copied().all(is_drawn)
}

/// A line as a terminal shows it: without colours, and with backspaces applied.
fn as_seen(line: &str) -> Cow<'_, str> {
    if memchr::memchr2(0x1b, 0x08, line.as_bytes()).is_none() {
        return Cow::Borrowed(line);
    }
    let mut seen = String::new();
    for (number, part) in line.split('\u{8}').enumerate() {
        if number > 0 {
            seen.pop();
        }
        seen.extend(anstream::adapter::strip_str(part));
    }
    Cow::Owned(seen)
}
