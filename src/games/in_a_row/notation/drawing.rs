//! A position as a picture.

use std::borrow::Cow;

use super::{moves, sketch};
use crate::games::in_a_row::rules::{Ending, Position, Side, Stated};
use crate::games::in_a_row::{InARow, Kind};
use crate::model::{BoardView, Cell, CellValue};
use crate::text::pattern;

fn glyph(kind: Kind, side: Side) -> &'static str {
    match kind {
        Kind::TicTacToe => ["X", "O"][side.index()],
        Kind::Gomoku => ["@", "#"][side.index()],
    }
}

/// The `next` header, where the board does not say it all, and the rows.
pub fn grid(game: &InARow, position: &Position) -> String {
    let stated = game.rules.to_state(position);
    let mut out = String::new();
    if stated != Stated::default() {
        let others = sketch::spell_clauses(game, Stated { next: None, ..stated });
        out = format!("next: {}{others}\n", game.kind.side_name(position.next));
    }
    for point in game.rules.points() {
        let side = position.board.side_at(point);
        out.push_str(side.map_or(".", |side| glyph(Kind::TicTacToe, side)));
        let is_last = point.column() + 1 == game.rules.width;
        out.push(if is_last { '\n' } else { ' ' });
    }
    out
}

pub fn view(game: &InARow, position: &Position) -> BoardView {
    let (kind, rules) = (game.kind, &game.rules);
    let marked = match position.ending {
        Some(Ending::Line(side, last)) => rules.winning_cells(&position.board, last, side),
        Some(Ending::Foul(_, last)) => vec![last],
        Some(Ending::Full) | None => Vec::new(),
    };
    let cells = rules.points().map(|point| {
        let side = position.board.side_at(point);
        Cell {
            value: side.map_or(CellValue::Empty, |side| CellValue::Name(kind.side_name(side))),
            glyph: match (side, kind) {
                (Some(side), _) => Cow::Borrowed(glyph(kind, side)),
                (None, Kind::TicTacToe) => Cow::Owned(moves::spell(game, point)),
                (None, Kind::Gomoku) => Cow::Borrowed("*"),
            },
            side: side.map(Side::index),
            is_marked: marked.contains(&point),
            number: (kind == Kind::TicTacToe)
                .then(|| point.row() * rules.width + point.column() + 1),
            ..Cell::default()
        }
    });
    let (has_axes, cell_width) = match kind {
        Kind::TicTacToe => (false, rules.cells().ilog10() + 1),
        Kind::Gomoku => (true, (rules.width - 1).ilog10() + 1),
    };
    BoardView {
        width: rules.width,
        cells: cells.collect(),
        has_axes,
        origin: 0,
        cell_width: cell_width as usize,
        find_named: |board, message| {
            let name = pattern!(r"\bcell (?<number>\d+)|\brow (?<row>\d+), column (?<column>\d+)");
            board.find_cells(name, message)
        },
    }
}
