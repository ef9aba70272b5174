//! A row for each record, for a spreadsheet.

use super::{Report, View};
use crate::formats::csv::table_text;
use crate::jobs::select::{COLUMNS, Key};
use crate::text::escape;

pub const REPORT: Report = Report {
    name: "csv",
    top: |_, view| row(view, Key::to_string),
    record: |path, verdict, view, out| *out += &row(view, |key| key.value(path, verdict)),
    has_tag_columns: true,
    ..Report::BARE
};

fn row<T: AsRef<str>>(view: View<'_>, cell: impl Fn(&Key) -> T) -> String {
    let keys = COLUMNS.iter().map(Key::Column).chain(view.tags.to_vec());
    let cells = keys.map(|key| escape::csv_cell(cell(&key).as_ref()));
    table_text([cells.collect()])
}
