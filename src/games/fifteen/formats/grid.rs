//! Recognises a `grid` of tiles, with or without headers.

use super::is_asked_for;
use crate::formats::{grid, headers};
use crate::games::fifteen::rules::{self, MAX_CELLS};
use crate::games::fifteen::{ENTRY, notation};
use crate::model::{Confidence, Detection, Format, Probe};
use crate::text;

pub const FORMAT: Format = Format { detect, ..grid::FORMAT };

/// More than the headers and the rows of any one grid, so that a long file costs no more than a short one.
const LOOKED_AT: usize = 4 << 10;

fn detect(probe: &Probe<'_>) -> Option<Detection> {
    let (mut game, mut has_headers) = (None, false);
    let top = &probe.text[..probe.text.floor_char_boundary(LOOKED_AT)];
    let is_data = |line: &str| grid::is_row(line, probe.games);
    let top = headers::read_top(top, probe.games, is_data, |header| {
        has_headers |= headers::is_known(header.key.source);
        if header.is("game") {
            game = Some(ENTRY.is_called(&header.value.text));
        }
    });
    let body = notation::split_size(top.body).map_or(top.body, |(_, rows)| rows);
    let rows = notation::rows(body).take_while(|row| !row.contains(':'));
    let is_row =
        |row: &str| notation::cells(row).filter_map(notation::cell_number).nth(1).is_some();
    let first = rows.clone().next()?;

    if game == Some(false) || !is_row(first) {
        return detect_damaged(body, has_headers, probe);
    }
    let is_ours = game == Some(true) || is_asked_for(probe);
    let is_in_rows =
        notation::cells(first).nth(2).is_some() && rows.clone().nth(1).is_some_and(is_row);
    let cells = rows.flat_map(notation::cells).take(MAX_CELLS + 1);
    let confidence = match (has_the_tiles(cells), has_headers) {
        (true, true) => Confidence::Signature,
        (false, true) if is_ours && is_in_rows => Confidence::Signature,
        // Rows between bars or braces are a log of one board.
        (true, false) if !first.contains(['|', '{']) || top.body.contains("+-") => {
            Confidence::NumberBoards
        }
        (false, false) if is_ours && is_in_rows => Confidence::MostlyIntegers,
        _ => return detect_damaged(body, has_headers, probe),
    };
    confidence.clear_if(confidence > Confidence::MostlyIntegers)
}

/// The claim on a board without headers that has one row lost, repeated or mistyped.
fn detect_damaged(body: &str, has_headers: bool, probe: &Probe<'_>) -> Option<Detection> {
    if !probe.is_second_look || has_headers {
        return None;
    }
    let rows: Vec<&str> = notation::rows(body).take(*rules::SIZES.end() + 2).collect();
    if rows.iter().any(|row| row.len() >= 80 || row.contains(['|', '{'])) {
        return None;
    }
    let mut sizes = rules::SIZES.filter(|size| size.abs_diff(rows.len()) <= 1);
    if sizes.any(|size| lacks_at_most_a_row(&rows, size)) {
        Confidence::PositiveNumbers.clear_if(false)
    } else {
        None
    }
}

/// Whether `rows` have all the rows and tiles of a board of `size`, but for one row's worth.
fn lacks_at_most_a_row(rows: &[&str], size: usize) -> bool {
    let numbers_in = |row| notation::cells(row).take(size + 1).filter_map(notation::cell_number);
    let whole_rows = rows.iter().filter(|row| numbers_in(row).count() == size).count();
    if whole_rows + 1 < size {
        return false;
    }
    let cells = rows.iter().flat_map(|row| notation::cells(row).take(size + 2));
    let numbers: Vec<i64> = cells.filter_map(notation::number).collect();
    let tiles = (1..(size * size) as i64).filter(|tile| numbers.contains(tile)).count();
    tiles + size + 1 >= size * size
}

/// Whether the cells fill a board with nearly every tile, and are not a tic-tac-toe board's numbers.
fn has_the_tiles<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let numbers = cells.map(|cell| notation::cell_number(text::trim(cell)));
    let Some(numbers) = numbers.collect::<Option<Vec<i64>>>() else {
        return false;
    };
    let total = numbers.len() as i64;
    let present = (1..total).filter(|tile| numbers.contains(tile)).count();
    let numbers_its_cells = numbers.last() == Some(&total)
        && (1..).zip(&numbers).all(|(cell, number)| [0, cell].contains(number));
    rules::size_of(numbers.len()).is_some() && present + 3 >= numbers.len() && !numbers_its_cells
}
