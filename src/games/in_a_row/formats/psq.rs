//! `psq`: the records of Piskvork and of the Gomocup tournament.

use std::fmt::Write;
use std::sync::LazyLock;

use super::{lose_options, played};
use crate::diagnostic::{Diagnostic, Diagnostics, codes};
use crate::formats::comments;
use crate::games::in_a_row::codes::{BAD_PSQ, CELL_TAKEN};
use crate::games::in_a_row::notation::options;
use crate::games::in_a_row::rules::{MAX_SIZE, Move, Point, Rules, Side, Style};
use crate::games::in_a_row::{GOMOKU, InARow};
use crate::model::{
    Confidence, Context, Detection, Draft, Field, Format, Holds, MAX_MOVES, Moves, Probe, Reader,
    Record, RecordText, Tags, Unwritable, Verdict, Writer,
};
use crate::read::{aside, title};
use crate::referee::{self, Played};
use crate::text::{self, escape, phrase::quote};

pub const FORMAT: Format = Format {
    name: "psq",
    detect,
    open: |_| Box::new(Games),
    declared_encoding: None,
    writer: Some(Writer {
        extension: "psq",
        holds: Holds { notes: false, result: false, many_records: false, ..Holds::ALL },
        write,
        join: |parts, out| Writer::join_with("", parts, out),
    }),
};

const SIGNATURE: &str = "Piskvorky";
const USUAL_STATUS: &str = "-1";

// The tags that hold what a file has besides its moves.
const ENGINES: [&str; 2] = ["first-engine", "second-engine"];
const STATUS: &str = "status";
const WINNING_ENGINE: &str = "winning-engine";
const TOURNAMENT: &str = "tournament";
const TIMES: &str = "milliseconds";

/// What follows the signature on `line`, if it begins a game.
fn heading(line: &str) -> Option<&str> {
    let rest = text::trim(text::strip_prefix_ignoring_case(text::trim(line), SIGNATURE)?);
    (!rest.starts_with(|c: char| c.is_alphabetic() || c == '.')).then_some(rest)
}

fn detect(probe: &Probe<'_>) -> Option<Detection> {
    if probe.lines().take(title::MAX_LINES + 1).any(|line| heading(line).is_some()) {
        return Confidence::Signature.clear();
    }
    if probe.extension == "psq" || (probe.is_second_look && has_moves_and_status(probe)) {
        // Without its first line, a game would pass for a damaged save of Dame.
        let is_moves = probe.lines().take(3).any(|line| parse_move(line).is_some());
        let confidence = if is_moves { Confidence::Marks } else { Confidence::Hint };
        return confidence.clear_if(false);
    }
    None
}

/// Whether the file begins with moves and ends as a game does.
fn has_moves_and_status(probe: &Probe<'_>) -> bool {
    probe.lines().take(3).filter(|line| is_whole_move(line)).count() >= 2
        && filled_lines(probe.text).rev().take(4).any(|line| line == USUAL_STATUS)
}

fn is_whole_move(line: &str) -> bool {
    let is_cell = |number| (1..=MAX_SIZE as i64).contains(&number);
    line.matches(',').count() == 2
        && parse_move(line).is_some_and(|(column, row, _)| is_cell(column) && is_cell(row))
}

/// The column and the row from 1, and the time.
fn parse_move(line: &str) -> Option<(i64, i64, &str)> {
    let mut fields = line.split(',').map(text::trim);
    let (column, row) = (text::integer(fields.next()?)?, text::integer(fields.next()?)?);
    let time = fields.next().unwrap_or("0");
    (text::integer(time).is_some() && fields.all(str::is_empty)).then_some((column, row, time))
}

/// The judge's `1,Freestyle15_1`.
fn parse_judgement(line: &str) -> Option<(&str, &str)> {
    let (engine, tournament) = line.split_once(',')?;
    let (engine, tournament) = (text::trim(engine), text::trim(tournament));
    let is_name = tournament.contains(char::is_alphabetic) && !tournament.contains(',');
    (matches!(engine, "0" | "1" | "2") && is_name).then_some((engine, tournament))
}

/// Whether `line` is a move, however damaged, and not one of the lines after the moves.
fn resembles_move(line: &str) -> bool {
    if let [b'0'..=b'9', .., b'0'..=b'9'] = line.as_bytes()
        && line.matches(',').nth(1).is_some()
    {
        return true;
    }
    let numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    // An engine's name may have numbers in it too, but it has letters and no comma.
    let is_shaped = if line.contains(',') {
        line.starts_with(|c: char| c.is_ascii_digit() || c == '-') || numbers.count() >= 2
    } else {
        !line.contains(char::is_alphabetic) && numbers.count() >= 2
    };
    is_shaped
        && !line.starts_with('#')
        && heading(line).is_none()
        && parse_judgement(line).is_none()
        && !title::is_date(line)
}

fn style_of(tournament: &str) -> Style {
    let name = tournament.to_ascii_lowercase();
    [Style::Renju, Style::Standard]
        .into_iter()
        .find(|&style| name.contains(options::style_name(style)))
        .unwrap_or(Style::Freestyle)
}

/// The move on `line` in the game's own spelling, and its time.
fn read_move(line: &str, width: usize, height: usize) -> Result<(Field<'_>, &str), Diagnostic> {
    // Spares a string for each move.
    static CELLS: LazyLock<Vec<String>> = LazyLock::new(|| {
        let name = |place| format!("{} {}", place / MAX_SIZE, place % MAX_SIZE);
        (0..MAX_SIZE * MAX_SIZE).map(name).collect()
    });
    let help = "a PSQ move is the column and the row from 1, then the time: `8,8,0`";
    let Some((column, row, time)) = parse_move(text::strip_move_number(line)) else {
        let message = format!("{} is not a move", quote(line));
        return Err(codes::BAD_MOVE_SYNTAX.says(message).at(line).with_help(help));
    };
    if !(1..=width as i64).contains(&column) || !(1..=height as i64).contains(&row) {
        let message = format!("column {column}, row {row} is off the {width}x{height} board");
        return Err(codes::OFF_BOARD.says(message).at(line).with_help(help));
    }
    let cell = &CELLS[(row as usize - 1) * MAX_SIZE + column as usize - 1];
    Ok((Field::made(cell.as_str(), line), time))
}

struct Games;

impl Reader for Games {
    fn cut(&self, rest: &str, is_first: bool, _at_end: bool) -> Option<usize> {
        let mut has_game = false;
        for (number, line) in
            rest.split_inclusive('\n').filter(|line| !text::trim(line).is_empty()).enumerate()
        {
            let is_heading = line.ends_with('\n') && heading(line).is_some();
            if is_heading && has_game {
                return text::offset_in(rest, line);
            }
            let may_be_title = is_first && number < title::MAX_LINES;
            has_game = has_game || is_heading || !may_be_title || parse_move(line).is_some();
        }
        None
    }

    fn can_resume(&self) -> bool {
        true
    }

    fn read(&self, raw: &RecordText<'_>, context: &mut Context<'_>) -> Verdict {
        read(raw.text, context).unwrap_or_else(|fault| Verdict::refused(Some(context.game), fault))
    }
}

fn filled_lines(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.lines().map(text::trim).filter(|line| !line.is_empty())
}

/// The `Piskvorky` line, and the width and the height that it gives.
fn read_heading(game: &str) -> Result<(&str, (usize, usize)), Diagnostic> {
    let top = filled_lines(game).next().unwrap_or(game);
    let help = "the first line should be like `Piskvorky 15x15, 11:11, 0`";
    let (line, size) = filled_lines(game)
        .take_while(|line| parse_move(line).is_none())
        .find_map(|line| Some((line, text::trim(heading(line)?.split(',').next()?))))
        .ok_or_else(|| BAD_PSQ.says("the `Piskvorky` line is missing").at(top).with_help(help))?;
    let size = options::parse_size(size).ok_or_else(|| {
        let message = format!("{} is not a board size from 3x3 to 26x26", quote(size));
        BAD_PSQ.says(message).at(size).with_help(help)
    })?;
    Ok((line, size))
}

fn read(game: &str, context: &mut Context<'_>) -> Result<Verdict, Diagnostic> {
    let mut record = Record { allows_resigning: true, ..Record::default() };
    let (first, (width, height)) = read_heading(game)?;
    let above = &game[..game.len() - text::from(game, first).len()];
    title::note(title::split(above, |_| false).0, &GOMOKU, &mut record.diagnostics);

    let body = text::after(game, first);
    let last_move = filled_lines(body).rfind(|line| resembles_move(line));
    let ending = last_move.map_or(body, |last| text::after(body, last));
    let style = read_ending(ending, &mut record.tags);
    let (mut moves, mut times, mut damage) = (Vec::new(), String::new(), None);
    for line in text::content_lines(&body[..body.len() - ending.len()]).take(MAX_MOVES + 1) {
        match read_move(line, width, height) {
            Ok((cell, time)) => {
                moves.push(cell);
                times.extend([time, " "]);
            }
            Err(fault) => {
                damage = Some(fault);
                break;
            }
        }
    }
    question_unplayed(body, ending, &mut record.diagnostics);
    if times.contains(|c| !matches!(c, '0' | ' ')) {
        record.tags.insert(TIMES, times.trim_end());
    }
    let plies = moves.len();
    let rules = format!("{},{}", options::style_name(style), options::spell_size(width, height));
    (record.rules, record.moves) = (Some(Field::made(rules, first)), Moves::List(moves));

    record.comments = comments::gather(game, context);
    let mut verdict = referee::judge(record, context);
    let found = std::mem::take(&mut verdict.diagnostics);
    verdict.diagnostics.absorb(found, with_help_on_cells);
    let is_reached =
        !verdict.diagnostics.has_error() && context.settings.at.is_none_or(|at| at > plies);
    if is_reached && let Some(fault) = damage {
        verdict.diagnostics.push(fault.with_ply(plies + 1));
    }
    Ok(verdict)
}

/// Reports moves that stand in the comments of `body`, or in its `ending`.
fn question_unplayed(body: &str, ending: &str, found: &mut Diagnostics) {
    // A file has one status, so a number above it is a move that has lost its commas.
    let mut numbers = filled_lines(ending).filter(|line| text::integer(line).is_some());
    if let (Some(first), Some(USUAL_STATUS)) = (numbers.next(), numbers.next())
        && first != USUAL_STATUS
    {
        found.push(aside::unread(first, "the lines after the moves"));
    }
    if body.contains('#') {
        let comments = filled_lines(body).filter(|line| line.starts_with('#'));
        let mut written = comments.filter_map(|comment| text::words(&comment[1..]).last());
        if let Some(written) = written.find(|word| parse_move(word).is_some()) {
            found.push(aside::unread(written, "a comment").leaving_moves_unread());
        }
    }
}

/// The referee names a taken cell in its own way, which is not the file's.
fn with_help_on_cells(fault: Diagnostic) -> Diagnostic {
    if !fault.is(&CELL_TAKEN) {
        return fault;
    }
    fault.with_help("these are row and column from 0; PSQ has the column first, and counts from 1")
}

/// Keeps the lines after the moves as tags, and returns the rules that they name.
fn read_ending(ending: &str, tags: &mut Tags) -> Style {
    let mut style = Style::Freestyle;
    let mut names = ENGINES.into_iter();
    for line in filled_lines(ending).filter(|line| !line.starts_with('#')) {
        if let Some((engine, tournament)) = parse_judgement(line) {
            style = style_of(tournament);
            // The writer adds this line only to keep the rules.
            if (engine, tournament) != ("0", options::style_name(style)) {
                tags.insert(WINNING_ENGINE, engine);
                tags.insert(TOURNAMENT, tournament);
            }
        } else if text::integer(line).is_none() {
            tags.insert(names.next().unwrap_or("note"), line);
        } else if line != USUAL_STATUS {
            tags.insert(STATUS, line);
        }
    }
    style
}

/// The start's stones as if they had been played in turn, and then the moves.
fn points(played: &Played<InARow>) -> Result<Vec<Point>, Unwritable> {
    let rules = Rules { first: Some(Side::First), ..played.game().rules };
    let mut stones = Side::BOTH.map(|side| {
        rules.points().filter(move |&point| played.start().board.side_at(point) == Some(side))
    });
    let mut points: Vec<Point> = (0..).map_while(|turn| stones[turn % 2].next()).collect();
    for legal in played.moves() {
        match legal {
            Move::Mark(point) => points.push(*point),
            Move::Pass => {
                return Err(Unwritable::Inexpressible(
                    "`psq` has no way to write a pass; `sgf` has",
                ));
            }
        }
    }
    let mut position = rules.start();
    for &point in &points {
        if position.ending.is_none() {
            rules.play(&mut position, Move::Mark(point));
        }
    }
    let real = played.position();
    if (&position.board, position.next) == (&real.board, real.next)
        && position.ending.is_some() == real.ending.is_some()
    {
        Ok(points)
    } else {
        Err(Unwritable::Inexpressible(
            "`psq` holds only games that black begins on an empty board; `sgf` holds any",
        ))
    }
}

fn write(draft: &mut Draft<'_>) -> Result<String, Unwritable> {
    let played = played(draft)?;
    let (rules, points) = (played.game().rules, points(played)?);

    let set_up = played.start().mark_count();
    if set_up > 0 {
        draft.lose("the start (its stones become the first moves)");
    }
    lose_options(draft, &options::rare_options(played.game()));

    let mut tags = KeptTags { all: draft.tags, kept: Vec::new() };
    let times = tags.keep(TIMES, |times| set_up == 0 && times.split(' ').all(is_number));
    let mut times = times.into_iter().flat_map(|times| times.split(' '));
    let mut out = format!("{SIGNATURE} {}x{}, 11:11, 0\n", rules.width, rules.height);
    for point in points {
        let time = times.next().unwrap_or("0");
        let _ = writeln!(out, "{},{},{time}", point.column() + 1, point.row() + 1);
    }
    write_ending(rules.style, &mut tags, &mut out);
    draft.lose_tags(|key| tags.kept.contains(&key));
    Ok(out)
}

/// Writes the lines after the moves: the engines, the status and the judgement.
fn write_ending(style: Style, tags: &mut KeptTags<'_>, out: &mut String) {
    for name in ENGINES.into_iter().map_while(|key| tags.keep(key, is_name)) {
        let _ = writeln!(out, "{name}");
    }
    let _ = writeln!(out, "{}", tags.keep(STATUS, is_number).unwrap_or(USUAL_STATUS));
    match tags.keep(TOURNAMENT, |name| is_name(name) && style_of(name) == style) {
        Some(name) => {
            let engine = tags.keep(WINNING_ENGINE, |engine| matches!(engine, "0" | "1" | "2"));
            let _ = writeln!(out, "{},{name}", engine.unwrap_or("0"));
        }
        None if style == Style::Freestyle => {}
        None => out.extend(["0,", options::style_name(style), "\n"]),
    }
}

fn is_number(word: &str) -> bool {
    text::integer(word).is_some()
}

/// Whether `name` would read back as that of an engine or a tournament.
fn is_name(name: &str) -> bool {
    name.contains(char::is_alphabetic) && !name.contains([',', '#']) && heading(name).is_none()
}

/// A record's tags, and the keys of those that have found a place in the file.
struct KeptTags<'a> {
    all: &'a Tags,
    kept: Vec<&'static str>,
}

impl<'a> KeptTags<'a> {
    /// The value of `key`, if it is one plain line that `fits`.
    fn keep(&mut self, key: &'static str, fits: impl Fn(&str) -> bool) -> Option<&'a str> {
        let value = self.all.get(key)?;
        let is_one_line = text::trim(value) == value && escape::terminal(value) == value;
        if !is_one_line || !fits(value) {
            return None;
        }
        self.kept.push(key);
        Some(value)
    }
}
