//! `log`: the `log.txt` that the course's program writes, in either of its layouts.
//!
//! `lines` cuts it into boards, and `audit` holds each against the rules.

mod audit;
mod lines;

use std::fmt::Write;

use super::{begin, match_to_write};
use crate::games::fifteen::rules::{Position, SIZES};
use crate::games::fifteen::{ENTRY, notation};
use crate::model::{
    Confidence, Context, Detection, Draft, Format, Holds, Probe, RecordText, Unwritable, Verdict,
    WholeFile, Writer,
};
use crate::read::title;
use crate::text;
use audit::LogAudit;
use lines::{Lines, LogStyle, LoggedBoard};

/// The marks of tic-tac-toe, whose boards also have bars and numbers.
const MARKS: [char; 4] = ['x', 'X', 'o', 'O'];

const WRITER: Writer = Writer {
    extension: "txt",
    holds: Holds { moves: true, rules: true, result: true, ..Holds::NOTHING },
    write: write_with_bars,
    join: |parts, out| Writer::join_with("", parts, out),
};

pub const FORMAT: Format = Format {
    name: "log",
    detect,
    open: |_| Box::new(WholeFile(read)),
    declared_encoding: None,
    writer: Some(WRITER),
};

/// The name under which the older layout is written. It is read as `log`.
pub const WITH_BRACES: Format = Format {
    name: "log-braces",
    detect: |_| None,
    writer: Some(Writer { write: write_with_braces, ..WRITER }),
    ..FORMAT
};

fn detect(probe: &Probe<'_>) -> Option<Detection> {
    memchr::memchr2(b'|', b'{', probe.text.as_bytes())?;
    let (_, lines) = Lines::below_title(probe.text);
    let first = lines.peek()?;
    if LogStyle::of(first) == Some(LogStyle::Braces) {
        let row = lines::rows_in_braces(first).next()?;
        let has_number = lines::cells(row).any(|cell| text::integer(cell).is_some());
        return if has_number { Confidence::Signature.clear_if(is_numeric(row)) } else { None };
    }
    if first.contains('|') && is_numeric(first) {
        return detect_bars(lines::cells(first).count(), lines);
    }
    if probe.is_second_look && is_damaged_top(first, lines.skip(1)) {
        return Confidence::NumberBoards.clear_if(false);
    }
    None
}

/// Whether `row` is wide enough for a board, and has only numbers and at most one drawn blank.
fn is_numeric(row: &str) -> bool {
    let (mut cells, mut drawn_blanks) = (0, 0);
    for cell in lines::cells(row) {
        if notation::cell_number(cell).is_none() {
            return false;
        }
        cells += 1;
        drawn_blanks += usize::from(notation::is_drawn_blank(cell));
    }
    cells >= *SIZES.start() && drawn_blanks <= 1
}

/// The claim on `lines`, the first of which is a row of `size` numbers between bars.
fn detect_bars(size: usize, mut lines: Lines<'_>) -> Option<Detection> {
    let rows: Vec<&str> = lines.by_ref().take(size).take_while(|row| row.contains('|')).collect();
    if rows.iter().any(|row| row.contains(MARKS)) {
        return None;
    }
    let has_move = lines.next().and_then(text::integer).is_some();
    let is_whole = rows.len() == size && rows.iter().all(|row| is_numeric(row));
    let mut cells = (1..).zip(rows.iter().flat_map(|row| lines::cells(row)));
    let is_in_order =
        cells.all(|(number, cell)| text::integer(cell).is_none_or(|shown| shown == number));
    // Numbers in order with no move below them only label the cells of some other game.
    if is_in_order && !(is_whole && has_move) {
        return None;
    }
    Confidence::NumberBoards.clear_if(is_whole)
}

/// Whether `first` is the damaged top of a log, to judge by the lines `below` it.
fn is_damaged_top<'a>(first: &str, below: impl Iterator<Item = &'a str>) -> bool {
    let is_rule = first.starts_with(['+', '-', '=']);
    if is_rule || first.contains(MARKS) || first.contains(':') {
        return false;
    }
    let mut next = below.take(2).peekable();
    next.peek().is_some() && next.all(is_part_of_a_board)
}

fn is_part_of_a_board(line: &str) -> bool {
    match LogStyle::of(line) {
        Some(LogStyle::Bars) => is_numeric(line) && !line.contains(['_', '.']),
        Some(LogStyle::Braces) => lines::rows_in_braces(line).all(is_numeric),
        None => false,
    }
}

fn read(raw: &RecordText<'_>, context: &mut Context<'_>) -> Verdict {
    let mut verdict = Verdict::new(Some(&ENTRY));
    let (title, mut lines) = Lines::below_title(raw.text);
    title::note(title, &ENTRY, &mut verdict.diagnostics);
    let first = match LoggedBoard::first(&mut lines) {
        Ok(first) => first,
        Err(fault) => {
            verdict.diagnostics.push(fault);
            return verdict;
        }
    };
    let Some(played) = begin(first.size, context, &mut verdict) else {
        return verdict;
    };
    verdict.rules_without_position = Some(format!("size={}", played.game().size()));
    match LogAudit::open(played, first) {
        Ok(mut audit) => {
            let last_ply = context.settings.at.unwrap_or(usize::MAX);
            if let Err(fault) = audit.follow(lines, last_ply, &mut verdict.diagnostics) {
                verdict.diagnostics.push(fault);
            }
            verdict.played = Some(Box::new(audit.played));
        }
        Err(fault) => verdict.diagnostics.push(fault),
    }
    verdict
}

/// Appends a board in the layout with bars.
pub fn write_board(position: &Position, out: &mut String) {
    notation::write_numbers(position, "|", "\n", out);
    out.push('\n');
}

fn write_with_bars(draft: &mut Draft<'_>) -> Result<String, Unwritable> {
    let played = match_to_write(draft)?;
    let mut out = String::new();
    for (position, tile) in played.history() {
        write_board(&position, &mut out);
        let _ = writeln!(out, "{tile}");
    }
    write_board(played.position(), &mut out);
    Ok(out)
}

fn write_with_braces(draft: &mut Draft<'_>) -> Result<String, Unwritable> {
    let played = match_to_write(draft)?;
    let mut out = String::new();
    let earlier = played.history().map(|(position, _)| position);
    for position in earlier.chain([*played.position()]) {
        out.push_str("{{");
        notation::write_numbers(&position, ",", "},{", &mut out);
        out.push_str("}}\n");
    }
    Ok(out)
}
