//! Refused moves and wrong boards, in words.

use super::codes;
use super::rules::{self, BLANK, Position, Refusal, Tile};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::MOVE_AFTER_END;
use crate::text::phrase::{all_of, count, one_of, quote};

/// What the course's library returns for a number when the input has ended.
const END_OF_INPUT: i64 = i32::MAX as i64;

/// `4x4`.
pub fn dimensions(size: usize) -> String {
    format!("{size}x{size}")
}

/// `row 2, column 3`, counted from 1 as people do.
pub fn place(size: usize, cell: usize) -> String {
    format!("row {}, column {}", cell / size + 1, cell % size + 1)
}

/// `tile 7`, or `the blank`.
pub fn name(tile: Tile) -> String {
    match tile {
        BLANK => "the blank".to_owned(),
        tile => format!("tile {tile}"),
    }
}

/// Where `tile` is as seen from the blank: `directly above the blank`.
pub fn bearing(position: &Position, tile: Tile) -> String {
    let (row, column) = position.row_and_column(tile);
    let (blank_row, blank_column) = position.row_and_column(BLANK);
    let vertical = if row < blank_row { "above" } else { "below" };
    let horizontal = if column < blank_column { "left of" } else { "right of" };
    let is_next_in_order = position.cell_of(tile).abs_diff(position.cell_of(BLANK)) == 1;
    match (row.abs_diff(blank_row), column.abs_diff(blank_column)) {
        (1, 0) => format!("directly {vertical} the blank"),
        (0, 1) => format!("directly {horizontal} the blank"),
        (1, 1) => "diagonal to the blank".to_owned(),
        _ if is_next_in_order => {
            format!("at the other end of the row {vertical} the blank, and rows do not wrap around")
        }
        (rows, 0) => format!("{rows} rows {vertical} the blank"),
        (0, columns) => format!("{columns} columns {horizontal} the blank"),
        (rows, columns) => format!(
            "{} {vertical} and {} {horizontal} the blank",
            count(rows, "row"),
            count(columns, "column")
        ),
    }
}

fn legal_choices(position: &Position) -> String {
    let mut tiles: Vec<Tile> = position.movable().collect();
    tiles.sort_unstable();
    format!(
        "the blank is at {}, so the move can be {}",
        place(position.size(), position.cell_of(BLANK)),
        one_of(tiles)
    )
}

/// Why `number`, written as `text`, cannot be played.
pub fn refused_move(position: &Position, number: i64, refusal: Refusal, text: &str) -> Diagnostic {
    let fault = match refusal {
        Refusal::Solved => return after_end(position, "a move follows", text),
        Refusal::NotAdjacent(tile) => codes::TILE_NOT_ADJACENT
            .says(format!("tile {tile} cannot move: it is {}", bearing(position, tile)))
            .with_label(format!("at {}", place(position.size(), position.cell_of(tile)))),
        Refusal::UnknownTile => {
            let fault = codes::UNKNOWN_TILE.says(format!(
                "there is no tile {}: a {} board has the tiles 1 to {}",
                quote(text),
                dimensions(position.size()),
                position.highest_tile()
            ));
            match (number, rules::smallest_size_with(number)) {
                (END_OF_INPUT, _) => {
                    fault.with_label("what `get_int` returns when the input has ended")
                }
                (0, _) => fault.with_label("name the tile that slides, not the blank"),
                (_, Some(size)) => fault.with_label(format!("needs `size={size}` or more")),
                (_, None) => fault,
            }
        }
    };
    fault.at(text).with_help(legal_choices(position))
}

/// The error for `text`, of which `what` is said, coming after the puzzle is solved.
pub fn after_end(position: &Position, what: &str, text: &str) -> Diagnostic {
    let when = match position.moves_made() {
        0 => "from the start".to_owned(),
        moves => format!("after move {moves}"),
    };
    MOVE_AFTER_END.says(format!("the puzzle was solved {when}, but {what}")).at(text)
}

/// How `shown` falls short of having each tile and the blank once, if it does. `None` is no tile at all.
pub fn miscount(shown: &[Option<Tile>]) -> Option<String> {
    let times = |tile: Tile| shown.iter().filter(|cell| **cell == Some(tile)).count();
    let all = || (1..shown.len() as Tile).chain([BLANK]);
    let missing: Vec<Tile> = all().filter(|tile| times(*tile) == 0).collect();
    let lack = match missing[..] {
        [] => return None,
        [only] => format!("{} is missing", name(only)),
        _ if missing.len() > 4 => format!("{} tiles are missing", missing.len()),
        _ => format!("{} are missing", all_of(missing.into_iter().map(name))),
    };
    Some(match all().find(|tile| times(*tile) > 1) {
        Some(tile) if times(tile) == 2 => format!("{lack}, and {} is there twice", name(tile)),
        Some(tile) => format!("{lack}, and {} is there {} times", name(tile), times(tile)),
        None => lack,
    })
}

fn shows(shown: &[Option<Tile>], position: &Position) -> bool {
    shown.iter().copied().eq(position.tiles().iter().copied().map(Some))
}

/// The first cell at which `shown` is not `expected`.
pub fn first_difference(shown: &[Option<Tile>], expected: &Position) -> Option<usize> {
    (shown.iter().zip(expected.tiles())).position(|(shown, tile)| *shown != Some(*tile))
}

fn difference(shown: &[Option<Tile>], expected: &Position) -> String {
    // Any number that is no tile is read as the blank, so only that can be what looks different.
    let Some(cell) = first_difference(shown, expected) else {
        return "the blank is not drawn as it was".to_owned();
    };
    format!(
        "{} should hold {}, not {}",
        place(expected.size(), cell),
        name(expected.tiles()[cell]),
        shown[cell].map_or("a value that is no tile".to_owned(), name)
    )
}

/// What is wrong with `shown` as a first board, which should be `start`.
pub fn wrong_start(shown: &[Option<Tile>], start: &Position) -> String {
    let size = start.size();
    let is_standard = *start == Position::standard(size);
    if shown.iter().all(|cell| *cell == shown[0]) {
        "every cell holds the same value, so the board was never filled in".to_owned()
    } else if is_standard && shows(shown, &start.with_swapped(1, 2)) {
        let cause = if size.is_multiple_of(2) {
            "1 and 2 are not swapped, as they must be on a board of even size"
        } else {
            "1 and 2 are swapped, which is right only on a board of even size"
        };
        format!("{cause}; this one cannot be solved")
    } else {
        match miscount(shown) {
            Some(miscount) => format!("{miscount}; {}", difference(shown, start)),
            None => difference(shown, start),
        }
    }
}

/// What a program did wrong, if it showed `shown` when `number` was typed at `before`.
pub fn wrong_answer(shown: &[Option<Tile>], before: &Position, number: i64) -> String {
    let (expected, rule) = match before.resolve(number) {
        Ok(tile) if shows(shown, before) => {
            return format!("tile {tile} is {}, but the move was refused", bearing(before, tile));
        }
        Ok(tile) => (before.after(tile), format!("tile {tile} should slide into the blank")),
        Err(Refusal::NotAdjacent(tile)) if shows(shown, &before.after(tile)) => {
            return format!("tile {tile} was moved, although it is {}", bearing(before, tile));
        }
        Err(Refusal::NotAdjacent(tile)) => {
            (*before, format!("tile {tile} is {}, so nothing should change", bearing(before, tile)))
        }
        Err(Refusal::UnknownTile | Refusal::Solved) => {
            (*before, format!("{number} is no tile, so nothing should change"))
        }
    };
    match (miscount(shown), exchanged_with_blank(shown, before)) {
        (Some(miscount), _) => format!("{rule}, but afterwards {miscount}"),
        (None, Some(other)) => format!("{rule}, but tile {other} was moved"),
        (None, None) => format!("{rule}, but {}", difference(shown, &expected)),
    }
}

/// Why no single move leads from `before` to `shown`.
pub fn wrong_step(shown: &[Option<Tile>], before: &Position) -> String {
    match (miscount(shown), exchanged_with_blank(shown, before)) {
        (Some(miscount), _) => miscount,
        (None, Some(tile)) => wrong_answer(shown, before, tile.into()),
        (None, None) => {
            let moved = (shown.iter().zip(before.tiles()))
                .filter(|(shown, tile)| **tile != BLANK && **shown != Some(**tile));
            format!("{} tiles changed places in one turn", moved.count())
        }
    }
}

/// The tile that changed places with the blank, if nothing else happened.
pub fn exchanged_with_blank(shown: &[Option<Tile>], before: &Position) -> Option<Tile> {
    shown[before.cell_of(BLANK)].filter(|tile| *tile != BLANK && shows(shown, &before.after(*tile)))
}
