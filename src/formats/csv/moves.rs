//! Reads a table with a row for each move.

use super::{BAD_CSV, Columns, Row, describe_record};
use crate::diagnostic::Diagnostic;
use crate::formats::headers;
use crate::model::{
    Context, Field, MAX_MOVES, Moves, Probe, Reader, Record, RecordStart, RecordText, Verdict,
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
        if written.len() < cell.text.len() {
            return Some(Field::made(written.to_owned(), cell.source));
        }
        return Some(cell.clone());
    }
    let words: Vec<&str> = columns.iter().filter_map(|column| row.text(*column)).collect();
    (!words.is_empty()).then(|| Field::made(words.join(" "), row.source))
}

/// Whether `cell` is a date as spreadsheets show one: `Nov-15`, `08-Nov` or `15/11/2025`.
fn is_date(cell: &str) -> bool {
    if cell.len() < 5 {
        return false;
    }
    // A date that has lost its format shows as the days since 1900.
    if text::integer(cell).is_some_and(|days| (36_000..60_000).contains(&days)) {
        return true;
    }
    let has_separator = cell.bytes().any(|byte| matches!(byte, b'-' | b'.' | b'/'));
    has_separator && (is_day_and_month(cell) || title::is_date(cell))
}

/// Whether `cell` begins with a day and the name of a month, in either order.
fn is_day_and_month(cell: &str) -> bool {
    let is_month = |part: &str| part.chars().count() >= 3 && part.chars().all(char::is_alphabetic);
    let is_day = |part: &str| part.len() <= 4 && text::integer(part).is_some();
    let Some((first, rest)) = cell.split_once(['-', '.']) else { return false };
    let second = text::trim(rest.split('-').next().unwrap_or(rest)).trim_end_matches('.');
    (is_month(first) && is_day(second)) || (is_day(first) && is_month(second))
}

/// Drops the moves from the first that a spreadsheet has turned into a date, since they cannot be played.
fn stop_at_first_date(record: &mut Record<'_>) {
    let Moves::List(moves) = &mut record.moves else { return };
    let Some(first) = moves.iter().position(|written| is_date(&written.text)) else { return };
    record.diagnostics.push(turned_into_a_date(&moves[first]).with_ply(first + 1));
    moves.truncate(first);
    record.result = None;
}

fn turned_into_a_date(cell: &Field<'_>) -> Diagnostic {
    let message = format!("a spreadsheet has turned this move into the date {}", quote(&cell.text));
    BAD_CSV.says(message).at(cell.source).with_help(
        "format the column as text before typing or importing the moves, or write `11x15`, which is never taken for a date",
    )
}

/// Follows the column that numbers the moves of one record.
#[derive(Default)]
struct Numbering {
    last_ply: Option<i64>,
}

impl Numbering {
    /// The warning for a row whose `cell` says `ply`, if it has no move or is out of order.
    /// `place` is the number of the row's move among those of the record, from 1.
    fn doubt(
        &mut self,
        cell: &Field<'_>,
        ply: Option<i64>,
        has_move: bool,
        place: i64,
        is_from_the_top: bool,
    ) -> Option<Diagnostic> {
        let due = match std::mem::replace(&mut self.last_ply, ply) {
            Some(last) => Some(last.saturating_add(1)),
            None if is_from_the_top && ply > Some(1) => Some(place),
            // A game that goes on from a start may go on with its numbers too.
            None => ply,
        };
        let doubt = if !has_move {
            BAD_CSV
                .says(format!("ply {} has no move", quote(&cell.text)))
                .with_help("fill the move in, or remove the row")
        } else if ply.is_none() || ply != due {
            let due = due.unwrap_or(place);
            let help = "rows are played in the order written; look for missing rows, or sort them by record and ply";
            BAD_CSV
                .says(format!("the ply is {} where {due} is due", quote(&cell.text)))
                .with_help(help)
        } else {
            return None;
        };
        Some(doubt.at(cell.source).leaving_moves_unread())
    }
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
        let mut numbering = Numbering::default();
        let own = [self.move_columns, &[self.ply_heading]].concat();
        let mut record = describe_record(layout, raw, &own, true, context, |row, record| {
            let ply = self.ply(row);
            let written = spell_move(row, &columns);
            let has_move = written.is_some();
            // Ply 0 needs no move, since it holds the notes that come before the first.
            if let Some(cell) = row.get(self.ply_column)
                && (has_move || ply != Some(0))
            {
                let is_from_the_top = matches!(record.start, RecordStart::Standard)
                    && context.settings.start.is_none();
                let place = moves.len() as i64 + 1;
                if let Some(doubt) = numbering.doubt(cell, ply, has_move, place, is_from_the_top) {
                    record.diagnostics.push(doubt);
                }
            }
            // One more than the limit is enough for the referee to refuse the record.
            if moves.len() <= MAX_MOVES {
                moves.extend(written);
            }
            moves.len()
        });
        record.moves = Moves::List(moves);
        headers::infer_game(&mut record, context);
        stop_at_first_date(&mut record);
        referee::judge(record, context)
    }
}
