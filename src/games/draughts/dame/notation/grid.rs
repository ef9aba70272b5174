//! A position as eight rows of eight cells.

use std::borrow::Cow;

use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::{BAD_HEADER, BAD_POSITION};
use crate::games::draughts::dame::setup::{Number, Unchecked};
use crate::games::draughts::rules::{Piece, Position, Side, Square, Squares};
use crate::model::{BoardView, Cell, CellValue, Header};
use crate::text::{
    self, pattern,
    phrase::{count, quote},
};

pub const HEADERS: [&str; 3] = ["next", "moves", "dames"];

fn cells(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c| text::is_space(c) || matches!(c, ',' | ';' | '|'))
        .filter(|cell| !cell.is_empty())
}

fn is_empty_cell(cell: &str) -> bool {
    cell.chars().all(|c| matches!(c, '.' | '_' | '-' | 'X' | '·'))
}

/// The cells of a row, without its number; `None` for a line of column numbers or a ruled line.
fn row_cells(line: &str) -> Option<Vec<&str>> {
    let mut row: Vec<&str> = cells(line).take(64).collect();
    let is_ruled =
        row.len() == 1 && row[0].len() >= 8 && row[0].chars().all(|c| matches!(c, '-' | '+' | '='));
    if is_ruled || row.iter().all(|cell| text::integer(cell).is_some()) {
        return None;
    }
    if text::integer(row[0]).is_some() {
        row.remove(0);
    }
    Some(row)
}

/// Whether `line` is a whole row of a grid.
pub fn is_row(line: &str) -> bool {
    line.len() >= 15
        && row_cells(line).is_some_and(|row| {
            row.len() == 8
                && row.iter().all(|cell| is_empty_cell(cell) || Piece::parse(cell).is_some())
        })
}

fn fault(message: String, place: &str) -> Diagnostic {
    let help = "a grid has 8 rows of 8 cells, each `.` or a piece such as `a1` or `B7`";
    BAD_POSITION.says(message).at(place).with_help(help)
}

pub fn parse<'a>(headers: &[Header<'a>], rows: &'a str) -> Result<Unchecked<'a>, Diagnostic> {
    let mut unchecked = Unchecked::default();
    for header in headers {
        read_header(header, &mut unchecked)?;
    }
    let mut row = 0;
    for (line, cells) in text::content_lines(rows).filter_map(|line| Some((line, row_cells(line)?)))
    {
        if row == 8 {
            return Err(fault("the grid has more than 8 rows".to_owned(), line));
        }
        if cells.len() != 8 {
            return Err(fault(format!("row {row} has {}", count(cells.len(), "cell")), line));
        }
        for (column, source) in (0..).zip(cells).filter(|(_, cell)| !is_empty_cell(cell)) {
            let piece = Piece::parse(source)
                .ok_or_else(|| fault(format!("{} is not a piece", quote(source)), source))?;
            let [row, column] = [row, column].map(|value| Number { value, source });
            if !unchecked.add(piece, [row, column], source) {
                return Err(fault(format!("{piece} is on the board twice"), source));
            }
        }
        row += 1;
    }
    if row < 8 {
        let last = text::content_lines(rows).last().unwrap_or(rows);
        return Err(fault(format!("the grid ends after {}", count(row, "row")), last));
    }
    Ok(unchecked)
}

fn read_header<'a>(
    Header { key, value }: &Header<'a>,
    unchecked: &mut Unchecked<'a>,
) -> Result<(), Diagnostic> {
    let must_be = |wanted: &str| {
        BAD_HEADER.says(format!("{} must be {wanted}", quote(&key.text))).at(value.source)
    };
    let side = || Side::parse(&value.text).ok_or_else(|| must_be("`a` or `b`"));
    let pair =
        || two_numbers(value.source).ok_or_else(|| must_be("two whole numbers: a's count and b's"));
    let is_repeated = match key.text.to_ascii_lowercase().as_str() {
        "next" => unchecked.next.replace(side()?).is_some(),
        "moves" => unchecked.moves_made.replace(pair()?).is_some(),
        "dames" => unchecked.dames_made.replace(pair()?).is_some(),
        _ => false,
    };
    if is_repeated { Err(must_be("given only once")) } else { Ok(()) }
}

fn two_numbers(text: &str) -> Option<[Number<'_>; 2]> {
    let mut words = cells(text);
    let pair = [Number::parse(words.next()?)?, Number::parse(words.next()?)?];
    words.next().is_none().then_some(pair)
}

pub fn spell(position: &Position) -> String {
    let ([moves_a, moves_b], [dames_a, dames_b]) = (position.moves_made, position.dames_made);
    let mut text = format!(
        "next: {}\nmoves: {moves_a} {moves_b}\ndames: {dames_a} {dames_b}\n",
        position.next
    );
    for row in 0..8 {
        let name = |column| {
            Square::new(row, column)
                .and_then(|square| position.piece_at(square))
                .map_or(".", Piece::name)
        };
        let cells: Vec<String> = (0..8).map(|column| format!("{:<3}", name(column))).collect();
        text.push_str(cells.join(" ").trim_end());
        text.push('\n');
    }
    text
}

/// The board for reports, with each piece called what `name` says.
pub fn view(position: &Position, name: fn(Piece) -> &'static str, cell_width: usize) -> BoardView {
    let mut cells = vec![Cell::default(); 64];
    for square in Squares::playable() {
        let cell = &mut cells[square.index()];
        cell.glyph = Cow::Borrowed(".");
        cell.is_shaded = true;
    }
    for (piece, square) in position.all_pieces() {
        let cell = &mut cells[square.index()];
        cell.value = CellValue::Name(name(piece));
        cell.glyph = Cow::Borrowed(name(piece));
        cell.side = Some(piece.side.index());
        cell.is_crowned = piece.is_dame;
    }
    BoardView { width: 8, cells, has_axes: true, origin: 0, cell_width, find_named }
}

/// The pieces and squares that a message is about, or else those of the move that led to it.
fn find_named(board: &BoardView, message: &str) -> Vec<usize> {
    let name = pattern!(r"\b(?:(?<piece>[abAB]\d\d?)|(?<row>\d)(?: |, column )(?<column>\d))\b");
    let subject = message.split(": ").next().unwrap_or_default();
    let fault = pattern!(r"^after [^,]*,").replace(subject, "");
    match board.find_cells(name, &fault) {
        cells if cells.is_empty() => board.find_cells(name, subject),
        cells => cells,
    }
}
