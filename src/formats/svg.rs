//! `svg`: a drawing of the last position, which prints well in black and white.

use askama::Template;

use crate::model::{BoardView, Cell, CellValue, Draft, Holds, Tags, Unwritable, Writer};
use crate::text::phrase::capitalised;

pub const NAME: &str = "svg";

pub static WRITER: Writer = Writer {
    extension: NAME,
    holds: Holds { rules: true, result: true, tags: true, ..Holds::NOTHING },
    write,
    join: |parts, out| Writer::join_with("", parts, out),
};

/// The side of a cell, and the room around the board.
const CELL: usize = 48;
const MARGIN: usize = 28;

#[derive(Template)]
#[template(path = "board.svg")]
struct Drawing<'a> {
    title: String,
    caption: String,
    tags: &'a Tags,
    width: usize,
    height: usize,
    cells: Vec<Drawn<'a>>,
    /// The numbers of the rows and columns, each at its middle.
    axes: Vec<(usize, usize, usize)>,
}

struct Drawn<'a> {
    /// The middle of the cell.
    x: usize,
    y: usize,
    cell: &'a Cell,
    /// `disc`, `cross`, `ring`, `tile` or nothing.
    shape: &'static str,
    /// A numbered piece's name or a tile's number.
    label: &'a str,
}

fn middle(place: usize) -> usize {
    MARGIN + place * CELL + CELL / 2
}

fn drawn<'a>(board: &BoardView, place: usize, cell: &'a Cell) -> Drawn<'a> {
    let shape = match cell.value {
        CellValue::Empty => "",
        CellValue::Number(_) => "tile",
        CellValue::Name("x") => "cross",
        CellValue::Name("o") => "ring",
        CellValue::Name(_) => "disc",
    };
    let is_numbered = !shape.is_empty() && cell.glyph.contains(|c: char| c.is_ascii_digit());
    Drawn {
        x: middle(place % board.width),
        y: middle(place / board.width),
        cell,
        shape,
        label: if is_numbered { &cell.glyph } else { "" },
    }
}

fn write(draft: &mut Draft<'_>) -> Result<String, Unwritable> {
    draft.lose_unproven_result();
    let (played, board) = (draft.played, draft.played.board());
    let (columns, rows) = (board.width, board.rows().len());
    let across = (0..columns).map(|column| (middle(column), MARGIN / 2, board.origin + column));
    let down = (0..rows).map(|row| (MARGIN / 2, middle(row), board.origin + row));
    let cells = board.cells.iter().enumerate();
    let drawing = Drawing {
        title: format!("{} [{}]", capitalised(played.entry().name), played.rules_text())
            .replace(" []", ""),
        caption: played.state_text(),
        tags: draft.tags,
        width: columns * CELL + 2 * MARGIN,
        height: rows * CELL + 2 * MARGIN,
        cells: cells.map(|(place, cell)| drawn(&board, place, cell)).collect(),
        axes: if board.has_axes { across.chain(down).collect() } else { Vec::new() },
    };
    Ok(drawing.to_string() + "\n")
}
