//! Recognises moves that come without a `game:` line.

use super::{Sighting, named_kind};
use crate::diagnostic::codes::UNKNOWN_FORMAT;
use crate::formats::{headers, transcript};
use crate::games::in_a_row::notation::moves::{self, Written, WrittenPoint};
use crate::games::in_a_row::{GOMOKU, Kind};
use crate::model::{
    Confidence, Context, Detection, Format, Probe, Reader, RecordText, Verdict, WholeFile,
};
use crate::read::{aside, title};
use crate::text;

/// Claims lines like `7 7`, `Turn 1: 5` or `5 1 9` when no game is named, to say that one must be.
pub const OF_NO_GAME: Format = Format {
    detect: detect_without_game,
    open: |_| Box::new(WholeFile(ask_for_the_game)),
    ..transcript::FORMAT
};

/// One of the first moves of a file.
struct Sampled {
    written: Written,
    /// Its line holds several moves.
    is_in_run: bool,
}

fn detect_without_game(probe: &Probe<'_>) -> Option<Detection> {
    if probe.game.is_some() || !probe.is_second_look {
        return None;
    }
    let is_pair = |sampled: &Sampled| {
        matches!(sampled.written.target, WrittenPoint::RowColumn(0..=26, 0..=26))
    };
    if sample(probe, Kind::TicTacToe).is_some_and(|found| found.iter().all(is_pair)) {
        return Confidence::PositiveNumbers.clear_if(false);
    }
    if has_numbered_moves(probe) { Confidence::Mentions.clear_if(false) } else { None }
}

/// Whether the lines are cells or tiles under labels, or one list of them.
fn has_numbered_moves(probe: &Probe<'_>) -> bool {
    let top = || probe.lines().take(12);
    if top().nth(1).is_none() && top().any(is_list_of_small_numbers) {
        return true;
    }
    let labelled = top().filter(|line| is_labelled_number(line, probe)).count();
    labelled * 2 > top().count().max(2)
}

fn is_list_of_small_numbers(line: &str) -> bool {
    let mut numbers = line.split([' ', ',', '[', ']']).filter(|word| !word.is_empty());
    numbers.clone().nth(2).is_some()
        && numbers.all(|word| matches!(text::integer(word), Some(1..=15)))
}

/// Whether `line` is like `Turn 1: 5`.
fn is_labelled_number(line: &str, probe: &Probe<'_>) -> bool {
    let ends_in_a_number =
        line.len() < 40 && line.contains(' ') && line.ends_with(|c: char| c.is_ascii_digit());
    let is_bare = |written: &str| text::integer(written).is_some();
    ends_in_a_number
        && probe.games.iter().any(|game| aside::find_move(line, game).is_some_and(is_bare))
}

fn ask_for_the_game(raw: &RecordText<'_>, _context: &mut Context<'_>) -> Verdict {
    let is_move = |line: &&str| moves::resembles(text::strip_move_number(line));
    let fault = UNKNOWN_FORMAT
        .says("these lines are moves, but do not say of which game: give `--game`")
        .at(text::content_lines(raw.text).find(is_move).unwrap_or(text::trim(raw.text)))
        .with_help("use `--game gomoku`, `--game tictactoe` or `--game fifteen`, or put a line such as `game: gomoku` on top");
    Verdict::refused(None, fault)
}

fn split_title(text: &str) -> (Option<&str>, &str) {
    title::split(text, |line| moves::resembles(text::strip_move_number(line)))
}

/// The first moves, if the lines are mostly moves.
fn sample(probe: &Probe<'_>, kind: Kind) -> Option<Vec<Sampled>> {
    const LINES: usize = 24;
    let (mut found, mut good, mut bad) = (Vec::new(), 0, 0);
    let (title, body) = split_title(probe.text);
    let names_game = |line| headers::parse(line, &[]).is_some_and(|header| header.is("game"));
    if title.is_some_and(|title| title.lines().any(names_game)) {
        return None;
    }
    for line in text::content_lines(body).take(LINES) {
        let line = text::strip_move_number(&line[..line.floor_char_boundary(200)]);
        let before = found.len();
        match moves::split_run(line) {
            Some(run) => {
                let parsed = run.iter().filter_map(|cell| moves::parse(kind, cell));
                found.extend(parsed.map(|written| Sampled { written, is_in_run: true }));
            }
            None => found.extend(
                moves::parse(kind, line).map(|written| Sampled { written, is_in_run: false }),
            ),
        }
        if found.len() > before {
            good += 1;
        } else if let Some(header) = headers::parse(line, &[]) {
            if header.is("game") {
                return None;
            }
        } else {
            bad += 1;
            if bad > good + 2 {
                return None;
            }
        }
    }
    (good > 0 && good >= bad).then_some(found)
}

pub fn sight(probe: &Probe<'_>) -> Sighting {
    if let Some(kind) = named_kind(probe) {
        return sight_named(probe, kind);
    }
    if probe.text.starts_with("game:") {
        return None;
    }
    let mut top = probe.lines().take(SIGNS_WITHIN + title::MAX_LINES);
    if top.clone().any(has_mark_and_cell) {
        return sight_marked(probe);
    }
    // A comment that is a move is found too, so there need not be a line at all.
    if top.clone().next().is_none() || top.any(has_cell_name) {
        return sight_lettered(probe);
    }
    None
}

/// Moves in any spelling, of the game that the user named.
fn sight_named(probe: &Probe<'_>, kind: Kind) -> Sighting {
    let found = sample(probe, kind)?;
    // No cell is 0, and a Dame save is full of zeros.
    let zeros = found.iter().filter(|sampled| sampled.written.target == WrittenPoint::Number(0));
    if zeros.count() >= 3 {
        return None;
    }
    Some((Confidence::MoveLines.clear_if(found.len() > 2)?, kind))
}

/// Moves that each name their side, as `X 5` does.
fn sight_marked(probe: &Probe<'_>) -> Sighting {
    let found = sample(probe, Kind::TicTacToe)?;
    if found.len() < 2 || found.iter().any(|sampled| sampled.written.side.is_none()) {
        return None;
    }
    Some((Confidence::Marks.clear_if(false)?, Kind::TicTacToe))
}

/// Moves like `h8`.
fn sight_lettered(probe: &Probe<'_>) -> Sighting {
    let Some(found) = sample(probe, Kind::Gomoku) else {
        if !probe.is_second_look {
            return None;
        }
        let detection = transcript::detect_moves(probe, &GOMOKU, |_| false)?;
        let mentions = Confidence::Mentions.clear_if(false)?;
        return Some((detection.min(mentions), Kind::Gomoku));
    };
    let on_a_board = count_lettered_within(&found, 26);
    if found.len() < 2 || on_a_board * 4 < found.len() * 3 {
        return None;
    }
    let has_run = found.iter().any(|sampled| sampled.is_in_run);
    let is_small = !has_run && count_lettered_within(&found, 3) == found.len();
    let kind = if is_small { Kind::TicTacToe } else { Kind::Gomoku };
    let is_clear = has_run && found.len() > 3 && on_a_board == found.len();
    Some((Confidence::Marks.clear_if(is_clear)?, kind))
}

/// How many of the moves are a letter and a number that a board of `size` has.
fn count_lettered_within(found: &[Sampled], size: i64) -> usize {
    let fits = |sampled: &&Sampled| match sampled.written.target {
        WrittenPoint::Lettered(column, rank) => column < size && rank <= size,
        _ => false,
    };
    found.iter().filter(fits).count()
}

/// How many lines below a title are searched for something that looks like a move.
const SIGNS_WITHIN: usize = 6;

/// `X 5` or `o: 1 1`.
fn has_mark_and_cell(line: &str) -> bool {
    let written = text::strip_move_number(line);
    matches!(written.as_bytes(), [b'X' | b'x' | b'O' | b'o', b' ' | b':' | b',', ..])
        && moves::parse(Kind::TicTacToe, written).is_some()
}

fn has_cell_name(line: &str) -> bool {
    let mut words = text::words(text::strip_move_number(line)).take(4);
    words.any(
        |word| matches!(word.as_bytes(), [letter, b'0'..=b'9', ..] if letter.is_ascii_alphabetic()),
    )
}

fn is_whole_game(line: &str) -> bool {
    !line.contains(text::is_space) && moves::split_run(line).is_some()
}

/// Several strings of moves, one a line, are as many games.
pub fn open(probe: &Probe<'_>) -> Box<dyn Reader> {
    let transcripts = (transcript::FORMAT.open)(probe);
    let top = text::content_lines(split_title(probe.text).1).take(2);
    if top.filter(|line| is_whole_game(line)).count() == 2 {
        Box::new(GameALine(transcripts))
    } else {
        transcripts
    }
}

struct GameALine(Box<dyn Reader>);

impl Reader for GameALine {
    fn cut(&self, rest: &str, is_first: bool, _at_end: bool) -> Option<usize> {
        let games = if is_first { split_title(rest).1 } else { rest };
        let second = text::content_lines(games).nth(1)?;
        Some(rest[..text::offset_in(rest, second)?].rfind('\n')? + 1)
    }

    fn can_resume(&self) -> bool {
        true
    }

    fn read(&self, raw: &RecordText<'_>, context: &mut Context<'_>) -> Verdict {
        self.0.read(raw, context)
    }
}
