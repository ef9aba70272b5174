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
    let (_, mut lines) = Lines::below_title(probe.text);
    let first = lines.peek()?;
    let is_numeric = |row: &str| {
        let (mut cells, mut drawn_blanks) = (0, 0);
        let is_sound = lines::cells(row).all(|cell| {
            cells += 1;
            drawn_blanks += usize::from(notation::is_drawn_blank(cell));
            notation::cell_number(cell).is_some()
        });
        is_sound && cells >= *SIZES.start() && drawn_blanks <= 1
    };
    if LogStyle::of(first) == Some(LogStyle::Braces) {
        let row = lines::rows_in_braces(first).next()?;
        let has_number = lines::cells(row).any(|cell| text::integer(cell).is_some());
        return has_number.then(|| Confidence::Signature.clear_if(is_numeric(row)))?;
    }
    if !(first.contains('|') && is_numeric(first)) {
        // The first line is damaged, if the next ones are boards.
        let is_board = |line: &&str| match LogStyle::of(line) {
            Some(LogStyle::Bars) => is_numeric(line) && !line.contains(['_', '.']),
            Some(LogStyle::Braces) => lines::rows_in_braces(line).all(is_numeric),
            None => false,
        };
        let mut next = lines.skip(1).take(2).peekable();
        let is_log = probe.is_second_look
            && !first.starts_with(['+', '-', '='])
            && !first.contains(['x', 'X', 'o', 'O', ':'])
            && next.peek().is_some()
            && next.all(|line| is_board(&line));
        return is_log.then(|| Confidence::NumberBoards.clear_if(false))?;
    }
    let size = lines::cells(first).count();
    let rows: Vec<&str> = (lines.by_ref().take(size)).take_while(|row| row.contains('|')).collect();
    let has_move = lines.next().and_then(text::integer).is_some();
    let mut cells = (1..).zip(rows.iter().flat_map(|row| lines::cells(row)));
    let numbers_its_cells =
        cells.all(|(number, cell)| text::integer(cell).is_none_or(|shown| shown == number));
    let is_whole = rows.len() == size && rows.iter().all(|row| is_numeric(row));
    let has_marks = rows.iter().any(|row| row.contains(['x', 'X', 'o', 'O']));
    // Letters are no tiles, and numbers in order with no move below them only label the cells.
    let has_tiles = !has_marks && (!numbers_its_cells || (is_whole && has_move));
    has_tiles.then(|| Confidence::NumberBoards.clear_if(is_whole))?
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
