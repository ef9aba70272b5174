//! Which columns hold notes on moves, and which hold tags. The reader and the writer share the rule.

use super::table::column_name;
use crate::model::MoveNote;
use crate::text;

/// Before a heading, it says that the column is notes however it is filled.
pub const PREFIX: &str = "note:";

const COMMENT_HEADINGS: [&str; 8] =
    ["comment", "comments", "note", "notes", "remark", "remarks", "annotation", "annotations"];

/// The kind of the notes under `heading`.
pub fn kind_under(heading: &str) -> &str {
    match column_name(heading).as_str() {
        name if text::is_among(name, &COMMENT_HEADINGS) => MoveNote::COMMENT,
        MoveNote::MARK => MoveNote::MARK,
        MoveNote::VARIATION => MoveNote::VARIATION,
        _ => heading,
    }
}

/// How a column is filled in the rows of one record.
#[derive(Clone, Copy, Default)]
pub struct Filling {
    pub cells: usize,
    /// The first row that has a value, from 0.
    pub first_row: usize,
    pub is_varied: bool,
}

impl Filling {
    /// Whether the column holds notes. A tag has one value, which stands on every row, or from the
    /// first row on, or on the last alone.
    pub fn is_notes(self, heading: &str, first_value: &str, rows: usize) -> bool {
        if self.is_varied {
            return true;
        }
        if self.cells >= rows {
            return false;
        }
        let begins_midway = (1..rows - 1).contains(&self.first_row);
        begins_midway || is_note_by_name(heading, first_value)
    }
}

fn is_note_by_name(heading: &str, first_value: &str) -> bool {
    match kind_under(heading) {
        // A column headed `mark` may also be a student's grade.
        MoveNote::MARK => MoveNote::is_mark(first_value),
        kind => [MoveNote::COMMENT, MoveNote::VARIATION].contains(&kind),
    }
}

/// Whether moves are at home under `heading`, and so get no warning.
pub fn may_quote_moves(heading: &str, is_our_table: bool) -> bool {
    kind_under(heading) == MoveNote::VARIATION || (is_our_table && heading == MoveNote::COMMENT)
}
