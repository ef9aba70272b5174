//! A checkers position as eight rows of `b`, `w`, `B`, `W` and `.`.

use super::codes;
use super::fen::Diagram;
use super::notation::{self, side_name};
use crate::diagnostic::codes::{BAD_HEADER, BAD_POSITION};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::formats;
use crate::games::draughts::dame::notation::grid as dame_grid;
use crate::games::draughts::rules::{Position, Side, Square, Squares};
use crate::model::{BoardView, Confidence, Detection, Format, Header, Probe, Start, TurnCertainty};
use crate::read::title;
use crate::text::{
    self, pattern,
    phrase::{count, quote},
};

/// A grid without a `game` header.
pub const BARE: Format = Format { detect, ..formats::grid::FORMAT };

fn detect(probe: &Probe<'_>) -> Option<Detection> {
    let first = probe.lines().take(title::MAX_LINES + 2).find(|line| is_row(line))?;
    let mut rows =
        text::content_lines(text::from(probe.text, first)).take_while(|line| is_row(line));
    let last = rows.nth(7)?;
    if rows.next().is_some() {
        return None;
    }
    let rows = text::through(probe.text, first, last);
    // Stones of another game would stand on the light squares too.
    if parse_rows(rows, &mut Diagnostics::default()).is_ok() && rows.contains(['b', 'w', 'B', 'W'])
    {
        return Confidence::Signature.clear();
    }
    None
}

fn is_row(line: &str) -> bool {
    line.len() >= 8
        && cells(line).all(|cell| cell == "." || parse_piece(cell).is_some())
        && cells(line).count() == 8
}

/// Every cell is one character, so the spaces between them are optional.
fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.matches(|c| !text::is_space(c) && !matches!(c, ',' | ';' | '|'))
}

/// The side of the piece in `cell`, and whether it is a king.
fn parse_piece(cell: &str) -> Option<(Side, bool)> {
    let is_king = cell.starts_with(char::is_uppercase);
    notation::parse_side(cell).map(|side| (side, is_king))
}

pub fn parse(
    headers: &[Header<'_>],
    rows: &str,
    found: &mut Diagnostics,
) -> Result<Start<Position>, Diagnostic> {
    let mut next = None;
    for Header { key, value } in headers {
        if !key.text.eq_ignore_ascii_case("next") {
            continue;
        }
        let fault =
            |wanted: &str| BAD_HEADER.says(format!("`next` must be {wanted}")).at(value.source);
        let side = notation::parse_side(&value.text).ok_or_else(|| fault("`black` or `white`"))?;
        if next.replace(side).is_some() {
            return Err(fault("given only once"));
        }
    }
    Ok(Start {
        position: parse_rows(rows, found)?.position(next.unwrap_or(Side::A)),
        turn: next.map_or(TurnCertainty::Unsaid, |_| TurnCertainty::Known),
    })
}

fn parse_rows(rows: &str, found: &mut Diagnostics) -> Result<Diagram, Diagnostic> {
    let mut layout = Diagram::default();
    let mut squares = Squares(u64::MAX);
    let mut lines = text::content_lines(rows);
    let mut last = rows;
    for row in 0..8 {
        last = (lines.next())
            .ok_or_else(|| fault(format!("the grid ends after {}", count(row, "row")), last))?;
        let width = cells(last).count();
        if width != 8 {
            return Err(fault(format!("this row has {}", count(width, "cell")), last));
        }
        for (cell, square) in cells(last).zip(&mut squares) {
            match parse_piece(cell) {
                Some(piece) if square.is_playable() => layout.add(piece, square, cell, found)?,
                Some(_) => return Err(on_a_light_square(cell)),
                None if matches!(cell, "." | "_" | "-" | "·") => {}
                None => return Err(fault(format!("{} is not a piece", quote(cell)), cell)),
            }
        }
    }
    match lines.next() {
        Some(extra) => Err(fault("the grid has more than 8 rows".to_owned(), extra)),
        None => Ok(layout),
    }
}

fn fault(message: String, place: &str) -> Diagnostic {
    let help = "a grid has 8 rows of 8 cells, each `.`, a man (`b`, `w`) or a king (`B`, `W`)";
    BAD_POSITION.says(message).at(place).with_help(help)
}

fn on_a_light_square(cell: &str) -> Diagnostic {
    codes::UNPLAYABLE_SQUARE
        .says("this piece is on a light square")
        .at(cell)
        .with_help("the top row is black's, and its dark squares are the 2nd, 4th, 6th and 8th")
}

pub fn spell(position: &Position) -> String {
    let mut text = format!("next: {}\n", side_name(position.next));
    for square in Squares(u64::MAX) {
        text.push_str(position.piece_at(square).map_or(".", notation::letter));
        text.push(if square.column() == 7 { '\n' } else { ' ' });
    }
    text
}

/// The board for reports. Empty squares show their numbers, which is how moves name them.
pub fn view(position: &Position) -> BoardView {
    let mut view = dame_grid::view(position, notation::letter, 2);
    view.has_axes = false;
    view.find_named = |board, message| {
        let square = pattern!(r"\b(?:on|to) (?<number>\d+)\b");
        board.find_cells(square, message.split(": ").next().unwrap_or_default())
    };
    for square in Squares(u64::MAX).filter(|square| square.is_playable()) {
        view.cells[square.index()].number = Some(notation::number(square).into());
    }
    for square in Squares(position.vacant()) {
        view.cells[Square::index(square)].glyph = notation::number(square).to_string().into();
    }
    view
}
