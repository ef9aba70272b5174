//! `csv`: a row for each move.
//!
//! `rows` cuts the cells, `table` finds the header row and the records, and `describe` gathers a
//! record's tags and `notes`, for games' own tables too. `moves` reads the shared table, and `write` writes it.

mod describe;
mod moves;
mod notes;
mod rows;
mod table;
mod write;

pub use describe::describe_record;
pub use moves::MoveTable;
pub use rows::Row;
pub use table::Columns;
pub use write::{WRITER, part, table_text};

use crate::diagnostic::{Code, Example, Severity};
use crate::model::{Confidence, Detection, Format, Probe};
use crate::read::{aside, title};
use crate::text;

pub const FORMAT: Format = Format {
    name: "csv",
    detect,
    open: |probe| Box::new(MoveTable::new(probe, &["move"])),
    declared_encoding: None,
    writer: Some(WRITER),
};

fn detect(probe: &Probe<'_>) -> Option<Detection> {
    // Whatever its tags hold, a table that we wrote is one.
    if write::has_our_header(probe.text) {
        return Confidence::Exact.clear();
    }
    if Columns::find(probe.text, &["move"]).is_some() {
        return Confidence::Signature.clear();
    }
    // A table of moves that has lost a column, which the reader will name.
    let mut partial = [&["ply"][..], &["piece", "row"], &["piece", "column"]].into_iter();
    if partial.any(|some| Columns::find(probe.text, some).is_some()) {
        return Confidence::Headers.clear_if(false);
    }
    if probe.is_second_look && has_lost_its_header(probe) {
        return Confidence::Marks.clear_if(false);
    }
    None
}

/// Whether most of the first lines are rows of a table of moves.
fn has_lost_its_header(probe: &Probe<'_>) -> bool {
    let (_, body) = title::split(probe.text, |line| is_row_of_moves(line, probe));
    let rows = text::content_lines(body).take(10);
    let with_moves = rows.clone().filter(|row| is_row_of_moves(row, probe)).count();
    with_moves * 2 > rows.count()
}

/// Whether `line` has a few cells, with a game in the first or a move after it.
fn is_row_of_moves(line: &str, probe: &Probe<'_>) -> bool {
    const DELIMITERS: [char; 3] = [',', ';', '\t'];
    let Some((first, rest)) = line.split_once(DELIMITERS) else { return false };
    if rest.matches(DELIMITERS).count() >= 12 {
        return false;
    }
    if line.len() < 60 && probe.games.iter().any(|game| game.is_called(first)) {
        return true;
    }
    // The extension is `csv` or `tsv`.
    let suggests_table = text::integer(first).is_some() || probe.extension.ends_with("sv");
    suggests_table && aside::mentions_move(rest, probe)
}

pub static BAD_CSV: Code = Code {
    name: "bad-csv",
    severity: Severity::Error,
    aqa_error: None,
    summary: "A table lacks a column, or a row does not fit it",
    explanation: "A table of moves has a header row with `move`, or for Dame `piece`, `row` and `column`. \
        A row may not have a value under no heading. Rows are played in the order written, so a `ply` \
        that does not count up from 1, or that has no move, gets this as a warning.",
    example: Example::File("ply,move\n1,a9,3,0\n"),
    fix: "Put double quotes around a value that has a comma in it, and give every column a heading.",
};
