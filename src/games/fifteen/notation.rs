//! Moves and positions as text.

use std::fmt::Write;

use super::rules::{self, BLANK, Goal, MAX_CELLS, Position, Tile};
use super::{codes, explain};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::{BAD_MOVE_SYNTAX, BAD_POSITION};
use crate::model::{BoardView, Cell, CellValue};
use crate::text::phrase::{count, quote};
use crate::text::{self, pattern};

/// One or two digits and a line end.
#[inline]
pub fn parse_usual(bytes: &[u8]) -> Option<(i64, usize)> {
    match *bytes {
        [units @ b'0'..=b'9', b'\n', ..] => Some(((units - b'0').into(), 2)),
        [tens @ b'0'..=b'9', units @ b'0'..=b'9', b'\n', ..] => {
            Some((((tens - b'0') * 10 + (units - b'0')).into(), 3))
        }
        _ => None,
    }
}

/// The number that a move names, whether or not there is such a tile.
pub fn number(text: &str) -> Option<i64> {
    text::integer(text).or_else(|| text::integer(text::without_zero_fraction(text)))
}

pub fn parse_move(text: &str) -> Result<i64, Diagnostic> {
    number(text).ok_or_else(|| not_a_move(text))
}

pub fn not_a_move(text: &str) -> Diagnostic {
    let is_list = cells(text).nth(1).is_some() && cells(text).all(|word| number(word).is_some());
    let help = if is_list {
        "put each move on a line of its own"
    } else {
        "a move is the number on the tile that slides, such as `12`"
    };
    BAD_MOVE_SYNTAX.says(format!("{} is not a tile's number", quote(text))).at(text).with_help(help)
}

/// Whether `text` is a tile of the largest board.
pub fn is_move(text: &str) -> bool {
    number(text).is_some_and(|tile| (1..MAX_CELLS as i64).contains(&tile))
}

/// Numbers, or a short word that begins as one does.
pub fn resembles_move(line: &str) -> bool {
    line.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit())
        && line.chars().filter(|c| c.is_alphabetic()).nth(1).is_none()
        && !line.contains(':')
}

/// The cells of a row, or of a whole position, whatever stands between them.
pub fn cells(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c| text::is_space(c) || ",;|/[]{}\"".contains(c)).filter(|cell| !cell.is_empty())
}

pub fn is_drawn_blank(cell: &str) -> bool {
    cell.bytes().all(|byte| matches!(byte, b'_' | b'.')) || matches!(cell, "-" | "--")
}

/// The number in a cell of a position, with 0 for the blank.
pub fn cell_number(cell: &str) -> Option<i64> {
    number(cell).or_else(|| is_drawn_blank(cell).then_some(0))
}

pub fn resembles_position(text: &str) -> bool {
    let cells = cells(text).take(MAX_CELLS);
    let numbers = cells.clone().filter_map(cell_number).count();
    numbers >= 3 && numbers * 3 > cells.count() * 2
}

/// The rows of a position: lines, or parts between slashes. Drawn borders are left out.
pub fn rows(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_border = |row: &str| row.chars().all(|c| "+-=|[]{},".contains(c) || text::is_space(c));
    text::content_lines(text)
        .flat_map(|line| line.split('/'))
        .map(text::trim)
        .filter(move |row| !is_border(row))
}

/// The size that stands alone above the rows of a grid, as `3` or `3 3`, and the rows.
pub fn split_size(text: &str) -> Option<(usize, &str)> {
    let first = text::content_lines(text).next()?;
    let size =
        |word| usize::try_from(number(word)?).ok().filter(|size| rules::SIZES.contains(size));
    let mut words = cells(first);
    let stated = size(words.next()?)?;
    let below = text::split_line(text::after(text, first)).1;
    let is_alone =
        words.next().is_none_or(|again| size(again) == Some(stated)) && words.next().is_none();
    (is_alone && cells(rows(below).next()?).nth(2).is_some()).then_some((stated, below))
}

/// Reads a one-line position or a grid.
pub fn parse_position(text: &str) -> Result<Position, Diagnostic> {
    parse_for_goal(text, Goal::BlankLast)
}

pub fn parse_for_goal(whole: &str, goal: Goal) -> Result<Position, Diagnostic> {
    let (stated, text) = split_size(whole).map_or((None, whole), |(size, rows)| (Some(size), rows));
    let written: Vec<&str> = rows(text).flat_map(cells).take(MAX_CELLS + 1).collect();
    let numbers = written.iter().map(|cell| {
        cell_number(cell).ok_or_else(|| {
            BAD_POSITION
                .says(format!("{} is neither a tile nor the blank", quote(cell)))
                .at(cell)
                .with_help("a tile is a number, and the blank is `0`, `_`, `-` or `.`")
        })
    });
    let numbers: Vec<i64> = numbers.collect::<Result<_, _>>()?;
    check_shape(text, written.len())?;
    let position = Position::towards(goal, check_tiles(&written, &numbers)?.tiles());
    if let Some(stated) = stated.filter(|stated| *stated != position.size()) {
        let message = format!(
            "the size is given as {stated}, but the board is {}",
            explain::dimensions(position.size())
        );
        return Err(BAD_POSITION.says(message).at(text::trim(&whole[..whole.len() - text.len()])));
    }
    if position.is_solvable() {
        return Ok(position);
    }
    let help = if position == Position::descending(position.size()) {
        "on a board of even size the standard start has 1 and 2 swapped"
    } else {
        "exchange any two tiles, and it can be solved"
    };
    let fault = codes::UNSOLVABLE
        .says("this board cannot be solved: whatever is moved, two tiles stay out of order")
        .at(text::through(text, written[0], written[written.len() - 1]))
        .with_help(help);
    // On a board of even size, each arrangement leads to just one of the two goals.
    Err(match goal {
        _ if position.size() % 2 == 1 => fault,
        Goal::BlankLast => fault.with_help("if the blank is to end at the top left, as in Korf's puzzles, give `--rules goal=blank-first`"),
        Goal::BlankFirst => fault.with_help("it can be solved under `goal=blank-last`"),
    })
}

fn check_shape(text: &str, total: usize) -> Result<(), Diagnostic> {
    let height = rows(text).take(MAX_CELLS).count();
    let is_uneven = |row: &&str| cells(row).count() != height;
    let size = rules::size_of(total);
    let is_in_rows = height > 1 && height < total;
    let first_width = rows(text).next().map_or(0, |row| cells(row).count());
    let is_rectangle = rows(text).all(|row| cells(row).count() == first_width);
    let fault = match rows(text).find(is_uneven) {
        Some(row) if is_in_rows && !is_rectangle && rules::SIZES.contains(&height) => {
            let has = cells(row).count();
            let message =
                format!("this row has {}, but the board has {height} rows", count(has, "cell"));
            let code = if total + 1 == height * height { &codes::BAD_TILES } else { &BAD_POSITION };
            code.says(message).at(row)
        }
        _ if size.is_some() => return Ok(()),
        _ => {
            let has = match total {
                0..=MAX_CELLS => count(total, "cell"),
                _ => format!("more than {MAX_CELLS} cells"),
            };
            let code = match rules::size_of(total + 1) {
                Some(_) => &codes::BAD_TILES,
                None => &BAD_POSITION,
            };
            code.says(format!("the position has {has}, which make no board")).at(text::trim(text))
        }
    };
    Err(fault.with_help(
        "a board is a square from 3x3 to 9x9, and the blank is written too: `8 7 6/5 4 3/2 1 0`",
    ))
}

fn check_tiles(written: &[&str], numbers: &[i64]) -> Result<Position, Diagnostic> {
    let as_tile = |number: &i64| {
        Tile::try_from(*number).ok().filter(|tile| usize::from(*tile) < numbers.len())
    };
    let shown: Vec<Option<Tile>> = numbers.iter().map(as_tile).collect();
    let is_extra = |cell: &usize| shown[*cell].is_none() || shown[..*cell].contains(&shown[*cell]);
    let (Some(miscount), Some(extra)) =
        (explain::miscount(&shown), (0..shown.len()).find(is_extra))
    else {
        return Ok(Position::of(&shown.into_iter().flatten().collect::<Vec<_>>()));
    };
    let label = match shown[extra] {
        Some(_) => "here for the second time",
        None => "not a tile of this board",
    };
    Err(codes::BAD_TILES.says(miscount).at(written[extra]).with_label(label).with_help(format!(
        "a {} board has each of 1 to {} once, and one blank (`0`, `_`, `-` or `.`)",
        explain::dimensions(numbers.len().isqrt()),
        numbers.len() - 1
    )))
}

/// Appends the numbers, with `between` in each row and `between_rows` from one row to the next.
pub fn write_numbers(position: &Position, between: &str, between_rows: &str, out: &mut String) {
    for (cell, tile) in position.tiles().iter().enumerate() {
        let before = match (cell, cell % position.size()) {
            (0, _) => "",
            (_, 0) => between_rows,
            _ => between,
        };
        let _ = write!(out, "{before}{tile}");
    }
}

/// The one-line position.
pub fn spell(position: &Position) -> String {
    let mut out = String::new();
    write_numbers(position, " ", "/", &mut out);
    out
}

/// A line for each row, every cell two wide.
pub fn draw(position: &Position, blank: char) -> String {
    let cell = |tile: &Tile| match *tile {
        BLANK => format!("{blank:>2}"),
        tile => format!("{tile:>2}"),
    };
    position.rows().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(" ") + "\n").collect()
}

pub fn view(position: &Position) -> BoardView {
    let cell = |tile: &Tile| match *tile {
        BLANK => Cell { glyph: "_".into(), ..Cell::default() },
        tile => Cell {
            value: CellValue::Number(tile),
            glyph: tile.to_string().into(),
            ..Cell::default()
        },
    };
    BoardView {
        width: position.size(),
        cells: position.tiles().iter().map(cell).collect(),
        has_axes: false,
        origin: 1,
        cell_width: 2,
        find_named: |board, message| {
            let name = pattern!(r"\btile (?<piece>\d+)|\brow (?<row>\d+), column (?<column>\d+)");
            board.find_cells(name, message)
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::random_stream;

    #[test]
    fn the_quick_reading_of_a_move_is_the_tolerant_one() {
        for text in (0..100).flat_map(|number| [format!("{number}"), format!("{number:02}")]) {
            let quick = parse_usual(format!("{text}\n").as_bytes());
            assert_eq!(quick, Some((parse_move(&text).unwrap(), text.len() + 1)));
        }
        assert_eq!(parse_usual(b"123\n"), None);
    }

    #[test]
    fn every_spelling_of_a_position_reads_back() {
        let mut random = random_stream(2, 0);
        for size in rules::SIZES {
            let position = Position::random(size, &mut random);
            let line = spell(&position);
            let drawn = view(&position).draw("", false);
            for text in [line.replace('/', " "), line, draw(&position, '.'), drawn] {
                assert_eq!(parse_position(&text).unwrap(), position, "{text}");
            }
        }
    }
}
