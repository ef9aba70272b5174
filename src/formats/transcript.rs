//! `transcript`: headers, then a move a line.

use std::fmt::Write;

use super::lookalikes::{self, Standing};
use super::{comments, headers};
use crate::diagnostic::{Diagnostics, codes};
use crate::model::{
    Confidence, Context, Detection, Draft, Field, Format, GameEntry, Holds, MAX_MOVES, Moves,
    Probe, Reader, Record, RecordStart, RecordText, Unwritable, Verdict, Writer,
};
use crate::read::{aside, title};
use crate::referee;
use crate::text;

/// A game can register `Format { detect, ..FORMAT }` to recognise its moves without headers.
pub const FORMAT: Format = Format {
    name: "transcript",
    detect,
    open: |probe| Box::new(Transcripts(probe.usual_game())),
    declared_encoding: None,
    writer: Some(Writer {
        extension: "txt",
        holds: Holds::ALL,
        write,
        join: |parts, out| Writer::join_with("\n", parts, out),
    }),
};

/// Knows at once a file of settings and then moves, which is nothing else, so that no other detector need look.
pub const PLAIN: Format = Format { detect: detect_plain, ..FORMAT };

fn detect_plain(probe: &Probe<'_>) -> Option<Detection> {
    const MOVES: usize = 3;
    let key = probe.text.bytes().take(8).position(|byte| byte == b':')?;
    if !headers::is_known(&probe.text[..key]) {
        return None;
    }
    let mut game = Some(probe.usual_game());
    let top = headers::read_top(
        probe.text,
        probe.games,
        |_| true,
        |header| {
            if header.is("game") {
                game =
                    (probe.games.iter().copied()).find(|game| game.is_called(&header.value.text));
            }
        },
    );
    // In a grid of numbers, `001` is a row.
    let is_move =
        |line: &&str| game.is_some_and(|game| (game.is_move)(line)) && !line.starts_with("00");
    let moves = text::content_lines(top.body).take(MOVES).filter(is_move);
    if moves.count() == MOVES { Confidence::Exact.clear() } else { None }
}

fn detect(probe: &Probe<'_>) -> Option<Detection> {
    let mut has_known_header = false;
    let mut names_game = false;
    let top = headers::read_top(
        probe.text,
        probe.games,
        |_| false,
        |header| {
            has_known_header |= headers::is_known(header.key.source);
            names_game |= header.is("game") && is_a_game(&header.value.text, probe);
        },
    );
    if has_known_header {
        let is_clear = names_game || (!top.body.is_empty() && is_mostly_moves(probe));
        return Confidence::Headers.clear_if(is_clear);
    }
    if probe.is_second_look && names_game_late(top.body, probe) {
        return Confidence::Headers.clear_if(false);
    }
    if probe.game.is_some() && is_mostly_moves(probe) {
        return Confidence::Hint.clear_if(false);
    }
    None
}

fn is_a_game(name: &str, probe: &Probe<'_>) -> bool {
    probe.games.iter().any(|entry| entry.is_called(name))
}

/// Whether a line near the top of `body` names a game. That makes the file a record whatever stands
/// above it, unless the file is Markdown that quotes one.
fn names_game_late(body: &str, probe: &Probe<'_>) -> bool {
    if probe.text.contains("```") {
        return false;
    }
    let is_game_line = |line: &&str| text::strip_prefix_ignoring_case(line, "game:").is_some();
    let line = text::content_lines(body).take(20).find(is_game_line);
    let header = line.and_then(|line| headers::parse(line, probe.games));
    header.is_some_and(|header| is_a_game(&header.value.text, probe))
}

/// Whether at least half of the first lines are moves, leaving the title and headers aside.
fn is_mostly_moves(probe: &Probe<'_>) -> bool {
    let games = probe.likely_games();
    let is_move = |line: &str| {
        headers::resembles_move(line, games)
            || (probe.is_second_look && aside::mentions_move(line, probe))
    };
    let is_no_header = |line: &&str| is_move(line) || headers::parse(line, games).is_none();
    let (_, body) = title::split(probe.text, is_move);
    let lines = text::content_lines(body).take(40).filter(is_no_header).take(20);
    let moves = lines.clone().filter(|line| is_move(line)).count();
    moves > 0 && moves * 2 >= lines.count()
}

/// For a game's own detector: how like a headerless list of its moves the file is.
pub fn detect_moves(
    probe: &Probe<'_>,
    game: &GameEntry,
    resembles_move: fn(&str) -> bool,
) -> Option<Detection> {
    let resembles_move =
        |line: &str| !title::is_title(text::strip_move_number(line), resembles_move);
    let mentions_move = |line: &str| probe.is_second_look && aside::find_move(line, game).is_some();
    // The header speaks for the file, and outranks its moves.
    if probe.text.starts_with("game:") {
        return None;
    }
    let (title, body) =
        title::split(probe.text, |line| resembles_move(line) || mentions_move(line));
    let (mut moves, mut typos, mut mentions) = (0, 0, 0);
    let mut others = usize::from(title.is_some());
    for line in text::content_lines(body).take(40) {
        if resembles_move(line) {
            let is_sound = (game.is_move)(text::strip_move_number(line));
            moves += usize::from(is_sound);
            typos += usize::from(!is_sound);
        } else if let Some((key, value)) = line.split_once(':') {
            typos += usize::from(aside::holds_move(key, text::trim(value), false, game));
        } else {
            others += 1;
            // A longer line is a row of some report.
            mentions += usize::from(line.len() <= 80 && mentions_move(line));
        }
    }
    let is_likely =
        if moves > 0 { (moves + typos) * 2 >= others } else { typos > 0 && others <= typos.min(1) };
    if is_likely {
        return Confidence::MoveLines.clear_if(moves >= 2 && others <= 1);
    }
    if !probe.is_second_look {
        return None;
    }
    let is_suspect = match others {
        0 => has_move_in_comment(body, game),
        _ => mentions > 1 && mentions * 3 >= others * 2,
    };
    if is_suspect { Confidence::Mentions.clear_if(false) } else { None }
}

fn has_move_in_comment(lines: &str, game: &GameEntry) -> bool {
    let mut found = Diagnostics::default();
    aside::question_comments(lines, true, game, &mut found);
    found.worst().is_some()
}

/// The game decides whether a first line is a title or a move.
struct Transcripts(&'static GameEntry);

impl Reader for Transcripts {
    fn cut(&self, rest: &str, is_first: bool, _at_end: bool) -> Option<usize> {
        headers::cut(rest, is_first, &[self.0])
    }

    fn beginning(&self, raw: &RecordText<'_>) -> usize {
        headers::beginning(raw)
    }

    fn can_resume(&self) -> bool {
        true
    }

    fn read(&self, raw: &RecordText<'_>, context: &mut Context<'_>) -> Verdict {
        let games = context.catalog.games;
        let mut record = Record::default();
        let rest = headers::take_usual(raw.text, &mut record);
        let may_have_title = rest.len() == raw.text.len();
        record.moves = Moves::Lines(rest);
        if may_have_title || memchr::memchr2(b':', b'#', rest.as_bytes()).is_some() {
            let is_data =
                |line: &str| !may_have_title || headers::resembles_move(line, &[context.game]);
            let top = headers::read_top(rest, games, is_data, |header| {
                lookalikes::question(&mut record, &header, Standing::OnTopOf(raw.text), context);
                headers::apply(&mut record, header)
            });
            let game = headers::game_of(&record, context);
            title::note(top.title, game, &mut record.diagnostics);
            let is_empty = top.body.is_empty() && matches!(record.start, RecordStart::Standard);
            if is_empty && !record.diagnostics.has_error() {
                lookalikes::question_empty_game(&mut record, raw.text, context);
            }
            record.moves = read_late_headers(top.body, context, &mut record);
            aside::question_comments(rest, is_empty, game, &mut record.diagnostics);
            record.comments = comments::gather(rest, context);
        }
        referee::judge(record, context)
    }
}

/// Takes the result and tags from among or after the moves, and returns the moves.
fn read_late_headers<'a>(
    body: &'a str,
    context: &Context<'_>,
    record: &mut Record<'a>,
) -> Moves<'a> {
    let mut stretches = Vec::new();
    let (mut rest, mut searched) = (body, 0);
    while let Some(colon) = memchr::memchr(b':', &rest.as_bytes()[searched..]) {
        let start = rest[..searched + colon].rfind('\n').map_or(0, |end| end + 1);
        let (line, after) = text::split_line(&rest[start..]);
        let Some(header) = headers::parse(line, context.catalog.games) else {
            searched = rest.len() - after.len();
            continue;
        };
        if header.is("rules") || header.is("start") {
            let message = format!("`{}` comes after the first move", header.key.text);
            let help =
                "put it above the moves; if a new game begins here, put a `game:` line before it";
            record
                .diagnostics
                .push(codes::BAD_HEADER.says(message).at(text::content(line)).with_help(help));
            rest = &rest[..start];
            break;
        }
        lookalikes::question(record, &header, Standing::AmongMoves, context);
        headers::apply(record, header);
        if start > 0 {
            stretches.push(&rest[..start]);
        }
        (rest, searched) = (after, 0);
    }
    match (&stretches[..], text::content_lines(rest).next()) {
        ([], _) => Moves::Lines(rest),
        ([only], None) => Moves::Lines(only),
        _ => {
            let lines =
                stretches.iter().chain([&rest]).flat_map(|stretch| text::content_lines(stretch));
            Moves::List(lines.take(MAX_MOVES + 1).map(Field::verbatim).collect())
        }
    }
}

fn write(draft: &mut Draft<'_>) -> Result<String, Unwritable> {
    Ok(to_text(draft))
}

/// The record as a transcript, which can hold anything.
pub fn to_text(draft: &Draft<'_>) -> String {
    let mut out = String::new();
    headers::write_game(draft, &mut out);
    if let Some(start) = draft.played.custom_start() {
        let _ = writeln!(out, "start: {start}");
    }
    headers::write_result_and_tags(draft, &mut out);
    let game = draft.played.entry();
    comments::write(draft.notes.on(0), game, &mut out);
    for (ply, written) in (1..).zip(draft.played.move_texts()) {
        out.push_str(&written);
        comments::write(draft.notes.on(ply), game, &mut out);
    }
    out
}
