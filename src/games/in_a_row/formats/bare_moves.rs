//! Recognises moves that come without a `game:` line.

use super::{Sighting, named_kind};
use crate::diagnostic::codes::UNKNOWN_FORMAT;
use crate::formats::{headers, transcript};
use crate::games::in_a_row::notation::moves::{self, Written, WrittenPoint};
use crate::games::in_a_row::{GOMOKU, Kind};
use crate::model::{Confidence, Context, Format, Probe, Reader, RecordText, Verdict, WholeFile};
use crate::read::{aside, title};
use crate::text;

/// Claims lines like `7 7`, `Turn 1: 5` or `5 1 9` when no game is named, to say that one must be.
pub const OF_NO_GAME: Format = Format {
    detect: |probe| {
        let is_pair = |(written, _): &(Written, bool)| {
            matches!(written.target, WrittenPoint::RowColumn(0..=26, 0..=26))
        };
        (probe.game.is_none() && probe.is_second_look).then_some(())?;
        let are_pairs =
            sample(probe, Kind::TicTacToe).is_some_and(|sample| sample.iter().all(is_pair));
        let confidence = if are_pairs { Confidence::PositiveNumbers } else { Confidence::Mentions };
        (are_pairs || has_numbered_moves(probe)).then(|| confidence.clear_if(false))?
    },
    open: |_| Box::new(WholeFile(ask_for_the_game)),
    ..transcript::FORMAT
};

/// Whether the lines are cells or tiles under labels, or one list of them.
fn has_numbered_moves(probe: &Probe<'_>) -> bool {
    let is_labelled = |line: &&str| {
        let is_bare = |written: &str| text::integer(written).is_some();
        probe.games.iter().any(|game| aside::find_move(line, game).is_some_and(is_bare))
    };
    let is_list = |line: &str| {
        let mut numbers = line.split([' ', ',', '[', ']']).filter(|word| !word.is_empty());
        numbers.clone().nth(2).is_some()
            && numbers.all(|word| matches!(text::integer(word), Some(1..=15)))
    };
    let top = || probe.lines().take(12);
    let is_one_list = top().nth(1).is_none() && top().any(is_list);
    let ends_in_a_number = |line: &&str| {
        line.len() < 40 && line.contains(' ') && line.ends_with(|c: char| c.is_ascii_digit())
    };
    is_one_list
        || (top().filter(ends_in_a_number).filter(is_labelled).count() * 2 > top().count().max(2))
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

/// The first moves, each with whether its line holds several, if the lines are mostly moves.
fn sample(probe: &Probe<'_>, kind: Kind) -> Option<Vec<(Written, bool)>> {
    const LINES: usize = 24;
    let (mut found, mut good, mut bad) = (Vec::new(), 0, 0);
    let (title, body) = split_title(probe.text);
    let names_game = |line| headers::parse(line, &[]).is_some_and(|header| header.is("game"));
    (!title.is_some_and(|title| title.lines().any(names_game))).then_some(())?;
    for line in text::content_lines(body).take(LINES) {
        let line = text::strip_move_number(&line[..line.floor_char_boundary(200)]);
        let before = found.len();
        match moves::split_run(line) {
            Some(run) => {
                let parsed = run.iter().filter_map(|cell| moves::parse(kind, cell));
                found.extend(parsed.map(|written| (written, true)));
            }
            None => found.extend(moves::parse(kind, line).map(|written| (written, false))),
        }
        if found.len() > before {
            good += 1;
        } else if let Some(header) = headers::parse(line, &[]) {
            (!header.is("game")).then_some(())?;
        } else {
            bad += 1;
            (bad <= good + 2).then_some(())?;
        }
    }
    (good > 0 && good >= bad).then_some(found)
}

pub fn sight(probe: &Probe<'_>) -> Sighting {
    if let Some(kind) = named_kind(probe) {
        let found = sample(probe, kind)?;
        // No cell is 0, and a Dame save is full of zeros.
        let zeros = found.iter().filter(|(written, _)| written.target == WrittenPoint::Number(0));
        (zeros.count() < 3).then_some(())?;
        return Some((Confidence::MoveLines.clear_if(found.len() > 2)?, kind));
    }
    (!probe.text.starts_with("game:")).then_some(())?;
    let mut top = probe.lines().take(SIGNS_WITHIN + title::MAX_LINES);
    if top.clone().any(has_mark_and_cell) {
        let found = sample(probe, Kind::TicTacToe)?;
        let names_sides =
            found.len() >= 2 && found.iter().all(|(written, _)| written.side.is_some());
        return Some((Confidence::Marks.clear_if(false).filter(|_| names_sides)?, Kind::TicTacToe));
    }
    // A comment that is a move is found too, so there need not be a line at all.
    (top.clone().next().is_none() || top.any(has_cell_name)).then_some(())?;
    let Some(found) = sample(probe, Kind::Gomoku) else {
        probe.is_second_look.then_some(())?;
        let detection = transcript::detect_moves(probe, &GOMOKU, |_| false)?;
        let mentions = Confidence::Mentions.clear_if(false)?;
        return Some((detection.min(mentions), Kind::Gomoku));
    };
    let is_within = |size: i64| {
        let fits = |(written, _): &&(Written, bool)| matches!(written.target, WrittenPoint::Lettered(column, rank) if column < size && rank <= size);
        found.iter().filter(fits).count()
    };
    (found.len() >= 2 && is_within(26) * 4 >= found.len() * 3).then_some(())?;
    let has_run = found.iter().any(|(_, is_run)| *is_run);
    let is_small = !has_run && is_within(3) == found.len();
    let kind = if is_small { Kind::TicTacToe } else { Kind::Gomoku };
    Some((
        Confidence::Marks.clear_if(has_run && found.len() > 3 && is_within(26) == found.len())?,
        kind,
    ))
}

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
    if text::content_lines(split_title(probe.text).1)
        .take(2)
        .filter(|line| is_whole_game(line))
        .count()
        == 2
    {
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
