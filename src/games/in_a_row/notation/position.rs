//! The one-line position: `XO./.X./..O`.

use super::sketch::{self, Sketch, bad_position};
use crate::diagnostic::Diagnostic;
use crate::games::in_a_row::InARow;
use crate::games::in_a_row::rules::{MAX_SIZE, Position, Side};
use crate::text::{self, phrase::count, phrase::quote};

const LAYOUT: &str =
    "write the rows with slashes between them, and `X`, `O` or `.` for each cell: `XO./.X./..O`";

fn cell_of(glyph: char) -> Option<Option<Side>> {
    sketch::cell_of(glyph).or(matches!(glyph, 'b' | 'B').then_some(None))
}

/// Whether `text` is mostly cells, and so no file's name.
pub fn resembles(text: &str) -> bool {
    let cells = text.split(',').next().unwrap_or(text);
    let glyphs = cells.chars().filter(|&c| c != '/' && !text::is_space(c));
    let glyphs = glyphs.take(MAX_SIZE * MAX_SIZE);
    let known = glyphs.clone().filter(|&c| cell_of(c).is_some()).count();
    let is_path = cells.starts_with("../")
        && cells.contains(|c: char| c.is_alphabetic() && cell_of(c).is_none());
    known >= 5 && known * 4 >= glyphs.count() * 3 && !is_path
}

pub fn parse(text: &str) -> Result<Sketch<'_>, Diagnostic> {
    let (source, clauses) = text.split_once(',').unwrap_or((text, ""));
    let source = text::trim(source);
    let mut cells = Vec::with_capacity(source.len().min(MAX_SIZE * MAX_SIZE));
    let mut first_width = None;
    for (number, row) in source.split_terminator('/').enumerate() {
        let before = cells.len();
        for (at, glyph) in row.char_indices().filter(|(_, c)| !text::is_space(*c)) {
            let place = &row[at..at + glyph.len_utf8()];
            let unknown = || bad_position(format!("{} is not a cell", quote(place)), place);
            cells.push(cell_of(glyph).ok_or_else(|| unknown().with_help(LAYOUT))?);
            if cells.len() > MAX_SIZE * MAX_SIZE {
                return Err(bad_position("the board is larger than 26 by 26", place));
            }
        }
        let width = cells.len() - before;
        let due = *first_width.get_or_insert(width);
        if width != due {
            let has = count(width, "cell");
            let message = format!("row {} has {has}, but the first row has {due}", number + 1);
            return Err(bad_position(message, row).with_help(LAYOUT));
        }
    }
    let side = cells.len().isqrt();
    let width = match first_width {
        Some(width @ 1..) if width < cells.len() => width,
        _ if side > 0 && side * side == cells.len() => side,
        _ => {
            let has = count(cells.len(), "cell");
            let message = format!("the board has {has}, which make no square");
            let help = "look for a missing cell; a board that is not square needs slashes between its rows";
            return Err(bad_position(message, source).with_help(help));
        }
    };
    Ok(Sketch { width, cells, clauses, source })
}

pub fn spell(game: &InARow, position: &Position) -> String {
    let mut out = String::with_capacity(game.rules.cells() + game.rules.height);
    for point in game.rules.points() {
        if point.column() == 0 && point.row() > 0 {
            out.push('/');
        }
        let side = position.board.side_at(point);
        out.push(side.map_or('.', |side| ['X', 'O'][side.index()]));
    }
    out + &sketch::spell_clauses(game, game.rules.to_state(position))
}
