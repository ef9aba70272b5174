//! Boards as programs print them.
//!
//! `line` knows the ways to cut one line, and `layout` tries them on the whole board. `labels`
//! takes off what stands around it, and `columns` reads boards that have only spaces.

mod columns;
mod labels;
mod layout;
mod line;

pub use line::{is_drawn, rows_on};

use super::options::spell_size;
use super::position;
use super::sketch::{Sketch, bad_position, cell_of};
use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::games::in_a_row::InARow;
use crate::games::in_a_row::rules::Side;
use crate::model::Header;
use crate::text::{self, phrase::quote};

pub fn parse<'a>(
    game: &InARow,
    headers: &'a [Header<'a>],
    rows: &'a str,
    found: &mut Diagnostics,
) -> Result<Sketch<'a>, Diagnostic> {
    let given = (game.rules.width, game.rules.height);
    let mut sketch = parse_rows(rows, game.is_size_given.then_some(given))?;
    let (width, height) = (sketch.width, sketch.height());
    // Slashes between the rows show that the shape is meant.
    let is_shape_meant = game.is_size_given || sketch.source.contains('/');
    if !is_shape_meant && width != height && width.min(height) >= 3 {
        let help = format!("if that is its shape, give the rule `{}`", spell_size(width, height));
        if height % width == 0 {
            let message = format!("these {height} rows look like {} boards", height / width);
            let fault = bad_position(message, sketch.source);
            return Err(fault.with_help("begin each board with a `game:` line").with_help(help));
        }
        let message =
            format!("the board is {width} wide and {height} high; is a row missing or extra?");
        let doubt = bad_position(message, sketch.source).with_help(help);
        found.push(doubt.with_severity(Severity::Warning));
    }
    let mut turns = headers.iter().filter(|header| header.key.text.eq_ignore_ascii_case("next"));
    if let Some(next) = turns.next() {
        sketch.clauses = &next.value.text;
    }
    match turns.find(|again| !again.value.text.eq_ignore_ascii_case(sketch.clauses)) {
        Some(again) => Err(bad_position("`next` is given twice", again.value.source)),
        None => Ok(sketch),
    }
}

/// The board in `rows`, which should have `size` or else be square.
pub fn parse_rows(rows: &str, size: Option<(usize, usize)>) -> Result<Sketch<'_>, Diagnostic> {
    let mut written = text::content_lines(rows);
    if let (Some(only), None) = (written.next(), written.next())
        && position::resembles(only)
        && !only.contains(['@', '*'])
    {
        return position::parse(only);
    }
    let table = layout::table(rows, size)?;
    let cells = match matrix(&table.cells) {
        Some(cells) => cells,
        None => marks(&table)?,
    };
    Ok(Sketch { width: table.width, cells, clauses: "", source: table.source })
}

fn number(cell: &str) -> Option<i64> {
    text::integer(text::without_zero_fraction(cell).trim_end_matches('.'))
}

/// Cells of 0 and 1, with either -1 or 2 for the second side.
fn matrix(cells: &[&str]) -> Option<Vec<Option<Side>>> {
    let mut second = None;
    let read = |cell: &&str| match number(cell)? {
        0 => Some(None),
        1 => Some(Some(Side::First)),
        value @ (-1 | 2) => (*second.get_or_insert(value) == value).then_some(Some(Side::Second)),
        _ => None,
    };
    cells.iter().map(read).collect()
}

/// Cells of marks, in which an empty one may show its number.
fn marks(table: &layout::CellGrid<'_>) -> Result<Vec<Option<Side>>, Diagnostic> {
    let Some((place, shown)) = misplaced_number(table) else {
        return table.cells.iter().map(|cell| mark_in(cell)).collect();
    };
    let cell = table.cells[place];
    let help = if shown == 0 && table.cells.iter().any(|cell| number(cell).is_none()) {
        "if this is a nought, write the letter O, not the digit 0"
    } else {
        "every empty cell may show its own number, from 1; a board of numbers alone has 0, 1 and either -1 or 2"
    };
    let message = format!("{} cannot stand in cell {} of this board", quote(cell), place + 1);
    Err(bad_position(message, cell).with_help(help))
}

/// The place and the value of the first number that is not its cell's own, if no numbering fits them all.
fn misplaced_number(table: &layout::CellGrid<'_>) -> Option<(usize, i64)> {
    let numbered =
        table.cells.iter().enumerate().filter_map(|(place, cell)| Some((place, number(cell)?)));
    let first = numbered.clone().next()?;
    // A board that shows numbers shows one in every empty cell; a lone 0 is more likely a mistyped O.
    let is_blank = |cell: &&str| cell.chars().all(|glyph| cell_of(glyph) == Some(None));
    if table.cells.iter().any(is_blank) {
        return Some(first);
    }
    let (width, count) = (table.width, table.cells.len());
    let on_keypad = |place: usize| count - width * (place / width + 1) + place % width + 1;
    let counts_from_zero = numbered.clone().all(|(place, shown)| shown == place as i64);
    let is_keypad = numbered.clone().all(|(place, shown)| shown == on_keypad(place) as i64);
    if counts_from_zero || is_keypad {
        return None;
    }
    numbered.clone().find(|&(place, shown)| shown != place as i64 + 1)
}

fn mark_in(cell: &str) -> Result<Option<Side>, Diagnostic> {
    let mut glyphs = cell.chars();
    match (glyphs.next().map(cell_of), glyphs.next()) {
        (Some(Some(content)), None) => Ok(content),
        _ if cell.is_empty() || number(cell).is_some() => Ok(None),
        _ => Err(bad_position(format!("{} is not one cell", quote(cell)), cell)),
    }
}
