//! The formats that only Dame has, and how its moves and grids are known without headers.
//!
//! `save` and `tables` hold positions for `setup` to check; `keys` and `log` go through the
//! console.

pub mod keys;
pub mod log;
pub mod save;
pub mod tables;

use super::ENTRY;
use super::notation::{grid, moves};
use crate::formats;
use crate::model::{Confidence, Detection, Format, Probe};

pub const BARE_MOVES: Format = Format {
    detect: |probe| formats::transcript::detect_moves(probe, &ENTRY, moves::begins_like_a_move),
    ..formats::transcript::FORMAT
};

pub const BARE_GRID: Format = Format { detect: detect_bare_grid, ..formats::grid::FORMAT };

fn detect_bare_grid(probe: &Probe<'_>) -> Option<Detection> {
    let top = probe.lines().take(30);
    let mut rows =
        top.filter(|line| grid::is_row(line) && line.contains(['a', 'b', 'A', 'B', '.']));
    let is_board = rows.clone().count() >= 6 && rows.any(|row| row.contains(['a', 'b', 'A', 'B']));
    // A board with shaded squares is part of a log.
    if is_board && !probe.text.contains("XXXXX") { Confidence::Headers.clear() } else { None }
}
