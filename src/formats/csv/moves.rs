//! Reads a table with a row for each move.

use super::{BAD_CSV, Columns, Row, describe_record};
use crate::diagnostic::Diagnostic;
use crate::formats::headers;
use crate::model::{
    Context, Field, MAX_MOVES, Moves, Probe, Reader, RecordStart, RecordText, Verdict,
};
use crate::read::title;
use crate::referee;
use crate::text::{self, phrase::quote};

/// The reader of a table with a row for each move.
pub struct MoveTable {
    layout: Option<Columns>,
    /// The columns whose cells, side by side, spell a move.
    move_columns: &'static [&'static str],
    ply_heading: &'static str,
    ply_column: Option<usize>,
}

impl MoveTable {
    pub fn new(probe: &Probe<'_>, move_columns: &'static [&'static str]) -> Self {
        Self {
            layout: Columns::find(probe.text, move_columns),
            move_columns,
            ply_heading: "",
            ply_column: None,
        }
        .numbered_by("ply")
    }

    /// The same table, with its moves counted in another column than `ply`.
    pub fn numbered_by(self, ply_heading: &'static str) -> Self {
        let ply_column = (self.layout.as_ref()).and_then(|layout| layout.column(ply_heading));
        Self { ply_heading, ply_column, ..self }
    }

    fn ply(&self, row: &Row<'_>) -> Option<i64> {
        text::integer(row.text(self.ply_column)?)
    }
}

fn spell_move<'a>(row: &Row<'a>, columns: &[Option<usize>]) -> Option<Field<'a>> {
    if let [only] = columns {
        let (cell, written) = (row.get(*only)?, row.text(*only)?);
        return Some(match written.len() < cell.text.len() {
            true => Field::made(written.to_owned(), cell.source),
            false => cell.clone(),
        });
    }
    let words: Vec<&str> = columns.iter().filter_map(|column| row.text(*column)).collect();
    (!words.is_empty()).then(|| Field::made(words.join(" "), row.source))
}

/// Whether `cell` is a date as spreadsheets show one: `Nov-15`, `08-Nov` or `15/11/2025`.
fn is_date(cell: &str) -> bool {
    let is_month = |part: &str| part.chars().count() >= 3 && part.chars().all(char::is_alphabetic);
    let is_day = |part: &str| part.len() <= 4 && text::integer(part).is_some();
    let has_month = |(first, rest): (&str, &str)| {
        let second = text::trim(rest.split('-').next().unwrap_or(rest)).trim_end_matches('.');
        (is_month(first) && is_day(second)) || (is_day(first) && is_month(second))
    };
    // Days since 1900, as a date shows when its format is lost.
    let is_serial = || text::integer(cell).is_some_and(|days| (36_000..60_000).contains(&days));
    let is_spelled = || {
        cell.bytes().any(|byte| matches!(byte, b'-' | b'.' | b'/'))
            && (cell.split_once(['-', '.']).is_some_and(has_month) || title::is_date(cell))
    };
    cell.len() >= 5 && (is_serial() || is_spelled())
}

fn turned_into_a_date(cell: &Field<'_>) -> Diagnostic {
    let message = format!("a spreadsheet has turned this move into the date {}", quote(&cell.text));
    BAD_CSV.says(message).at(cell.source).with_help(
        "format the column as text before typing or importing the moves, or write `11x15`, which is never taken for a date",
    )
}

impl Reader for MoveTable {
    fn cut(&self, rest: &str, is_first: bool, at_end: bool) -> Option<usize> {
        let layout = self.layout.as_ref()?;
        layout.cut(rest, is_first, at_end, |before, row| {
            self.ply(row) == Some(1) && self.ply(before) > Some(1)
        })
    }

    fn can_resume(&self) -> bool {
        true
    }

    fn is_filler(&self, rest: &str) -> bool {
        self.layout
            .as_ref()
            .is_some_and(|layout| layout.rows(rest).all(|row| layout.is_header(&row)))
    }

    fn beginning(&self, raw: &RecordText<'_>) -> usize {
        self.layout.as_ref().map_or(0, |layout| layout.beginning(raw))
    }

    fn read(&self, raw: &RecordText<'_>, context: &mut Context<'_>) -> Verdict {
        let Some(layout) = &self.layout else {
            return Verdict::refused(Some(context.game), Columns::missing(raw, self.move_columns));
        };
        let columns: Vec<_> = self.move_columns.iter().map(|name| layout.column(name)).collect();
        let mut moves = Vec::with_capacity((raw.text.len() / 24).min(256));
        let mut last_ply: Option<i64> = None;
        let mut record = describe_record(
            layout,
            raw,
            &[self.move_columns, &[self.ply_heading]].concat(),
            true,
            context,
            |row, record| {
                let ply_cell = row.get(self.ply_column);
                let (ply, written) = (self.ply(row), spell_move(row, &columns));
                let mut doubt = |message: String, help: &str, place| {
                    let doubt = BAD_CSV.says(message).at(place).with_help(help);
                    record.diagnostics.push(doubt.leaving_moves_unread());
                };
                if let Some(cell) = ply_cell.filter(|_| written.is_some() || ply != Some(0)) {
                    // A game that goes on from a start may go on with its numbers too.
                    let is_from_the_top = matches!(record.start, RecordStart::Standard)
                        && context.settings.start.is_none();
                    let first =
                        (is_from_the_top && ply > Some(1)).then_some(moves.len() as i64 + 1);
                    let due = last_ply.map(|last| last.saturating_add(1)).or(first);
                    last_ply = ply;
                    if written.is_none() {
                        let message = format!("ply {} has no move", quote(&cell.text));
                        doubt(message, "fill the move in, or remove the row", cell.source);
                    } else if ply.is_none() || due.is_some_and(|due| Some(due) != ply) {
                        let due = due.unwrap_or(moves.len() as i64 + 1);
                        let message =
                            format!("the ply is {} where {due} is due", quote(&cell.text));
                        let help = "rows are played in the order written; look for missing rows, or sort them by record and ply";
                        doubt(message, help, cell.source);
                    }
                }
                moves.extend(written.filter(|_| moves.len() <= MAX_MOVES));
                moves.len()
            },
        );
        // Nothing can be made of the moves from a date on.
        let first_date = moves.iter().position(|written| is_date(&written.text));
        let date = first_date.map(|first| turned_into_a_date(&moves[first]));
        record.moves = Moves::List(moves);
        headers::infer_game(&mut record, context);
        if let (Some(first), Some(fault), Moves::List(moves)) =
            (first_date, date, &mut record.moves)
        {
            moves.truncate(first);
            record.diagnostics.push(fault.with_ply(first + 1));
            record.result = None;
        }
        referee::judge(record, context)
    }
}
