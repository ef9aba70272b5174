//! Reads a board that is not known beforehand, from the layout of its rows.

use super::line::{Line, Side};
use crate::games::fifteen::rules::{BLANK, Position, Tile};

const TAB_WIDTH: usize = 8;
/// The width of a mark for the blank, which outweighs any padding.
const MARK_WIDTH: usize = 100;

/// The ways to tell the tiles on a line, in the order in which they are tried.
const STYLES: [for<'a> fn(&Line<'a>) -> Line<'a>; 5] = [
    |line| line.without_labels(0),
    |line| line.without_labels(1),
    |line| line.cut(1, Side::Right),
    |line| line.cut(2, Side::Right),
    |line| line.cut(2, Side::Left),
];

/// A board that has each tile once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReadBoard {
    pub board: Position,
    /// The drawing does not show the blank's column, which was taken to be the last.
    pub is_a_guess: bool,
}

/// The board that has a row on each of `lines`.
pub fn read(lines: &[Line<'_>]) -> Option<ReadBoard> {
    STYLES.iter().find_map(|style| board_of(&lines.iter().map(style).collect::<Vec<_>>()))
}

fn board_of(lines: &[Line<'_>]) -> Option<ReadBoard> {
    let size = lines.len();
    let solved = Position::solved(size);
    let mut tiles = Vec::new();
    let mut is_a_guess = false;
    for line in lines {
        let mut row: Vec<Tile> =
            line.numbers().map(|number| solved.tile(number).unwrap_or(BLANK)).collect();
        if row.len() + 1 == size {
            let column = blank_column(line, lines);
            row.insert(column.unwrap_or(size - 1), BLANK);
            is_a_guess = column.is_none();
        }
        if row.len() != size {
            return None;
        }
        tiles.extend(row);
    }
    if !(0..=solved.highest_tile()).all(|tile| tiles.contains(&tile)) {
        return None;
    }
    Some(ReadBoard { board: Position::of(&tiles), is_a_guess })
}

/// The gap of `line` that most exceeds the width of such gaps in the full rows.
fn blank_column(line: &Line<'_>, lines: &[Line<'_>]) -> Option<usize> {
    let size = lines.len();
    let full_rows: Vec<&Line<'_>> = lines.iter().filter(|line| line.count() == size).collect();
    let excesses = (0..size).map(|column| {
        let usual = usual_width(column, size, &full_rows);
        (width(line.gap(column), &full_rows).saturating_sub(usual), column)
    });
    let (excess, column) = excesses.max()?;
    if excess > 0 { Some(column) } else { None }
}

/// The widest gap that the full rows have at such a place: before their tiles, after, or between.
fn usual_width(column: usize, size: usize, full_rows: &[&Line<'_>]) -> usize {
    let alike = match column {
        0 => 0..1,
        _ if column + 1 == size => size..size + 1,
        _ => 1..size,
    };
    let gaps = full_rows.iter().flat_map(|row| alike.clone().map(|index| row.gap(index)));
    gaps.map(|gap| width(gap, full_rows)).max().unwrap_or_default()
}

/// The room that `gap` takes up. A character that no full row has is a mark for the blank.
fn width(gap: &str, full_rows: &[&Line<'_>]) -> usize {
    let widths = gap.chars().map(|c| match c {
        '\t' => TAB_WIDTH,
        _ if c == ' ' || full_rows.iter().any(|row| row.text().contains(c)) => 1,
        _ => MARK_WIDTH,
    });
    widths.sum()
}

#[cfg(test)]
mod tests {
    use super::super::Screen;
    use super::*;
    use crate::search::random_stream;

    #[test]
    fn a_random_board_is_read_in_any_style() {
        type Style = (fn(Tile) -> String, &'static str);
        let styles: [Style; 9] = [
            (|tile| format!("{tile:3}"), "  _"),
            (|tile| format!("{tile:3}"), "   "),
            (|tile| format!("{tile:2}"), " _"),
            (|tile| format!("{tile:<2}"), "_ "),
            (|tile| format!("{tile:02}"), "__"),
            (|tile| format!("{tile} "), "0 "),
            (|tile| format!("{tile} "), "  "),
            (|tile| format!("{tile}\t"), "\t"),
            (|tile| format!("| {tile:<2} "), "|    "),
        ];
        let mut random = random_stream(7, 0);
        for size in [3, 4, 5, 9].repeat(25) {
            let board = Position::random(size, &mut random);
            for (draw, blank) in styles {
                let cell = |tile: &Tile| {
                    if *tile == BLANK { blank.to_owned() } else { draw(*tile) }
                };
                let rows = board.rows().map(|row| row.iter().map(cell).collect::<String>() + "\n");
                let text = format!("Move 1\n{}Tile: ", rows.collect::<String>());
                let screen = Screen::of(&text);
                assert_eq!(
                    screen.read(size),
                    Some(ReadBoard { board, is_a_guess: false }),
                    "{text}"
                );
                let drawing = screen.drawing(&board, screen.blank_mark(&board));
                assert!(drawing.is_some_and(|drawing| !drawing.is_run_together), "{text}");
            }
        }
    }
}
