//! The lines that we aim for, and the stones that only look like one.

use crate::games::in_a_row::rules::Rules;

/// The eight lines of tic-tac-toe, with a bit for each cell.
pub const CLASSIC_LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// Across, down and the two diagonals, as rows and columns.
pub const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// A winning line in each direction at each corner, at the middle of each edge, and in the centre.
pub fn targets(rules: &Rules) -> Vec<Vec<usize>> {
    let mut lines = Vec::new();
    for place in 0..9 {
        for (down, across) in DIRECTIONS {
            let start = (start_of(rules, place / 3, down), start_of(rules, place % 3, across));
            let line = cells_along(rules, start, (down, across), 0..rules.line as isize);
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
    }
    lines
}

/// The row or column at which a line begins that goes by `step`, and lies in this `third` of the board.
fn start_of(rules: &Rules, third: isize, step: isize) -> isize {
    let (size, reach) = (rules.width as isize, rules.line as isize - 1);
    third * (size - 1 - reach * step.abs()) / 2 - reach * step.min(0)
}

/// Stones that a careless test takes for a line: round an edge, from one row or column into the next, or with a gap.
pub fn near_misses(rules: &Rules) -> Vec<Vec<usize>> {
    let (size, line) = (rules.width as isize, rules.line as isize);
    let (middle, around) = (size / 2, -(line / 2)..line - line / 2);
    let mut misses = Vec::new();
    for direction @ (down, across) in DIRECTIONS {
        let side_edge = (if across == 0 { 0 } else { middle }, across.min(0));
        misses.push(cells_along(rules, side_edge, direction, around.clone()));
        let top_edge = (0, if down == 0 { 0 } else { middle });
        misses.push(cells_along(rules, top_edge, direction, around.clone().rev()));
        let gapped = (around.start..=around.end).filter(|step| *step != 0);
        misses.push(cells_along(rules, (middle, middle), direction, gapped));
    }
    let flat = around.map(|step| 2 * size + step);
    misses.push(flat.clone().map(|at| wrapped_cell(rules, at / size, at % size)).collect());
    misses.push(flat.map(|at| wrapped_cell(rules, at % size, at / size)).collect());
    misses
}

/// The shapes on which the styles of gomoku differ, each with the stone that completes it last:
/// a line that is one too long, two open threes that cross, and two fours that do.
pub fn shapes_of_style(rules: &Rules) -> [Vec<usize>; 3] {
    let (middle, line) = (rules.width as isize / 2, rules.line as isize);
    let arm = |direction, length: isize| {
        let steps = (-(length / 2)..length - length / 2).filter(|step| *step != 0);
        cells_along(rules, (middle, middle), direction, steps)
    };
    let [across, down, ..] = DIRECTIONS;
    let centre = vec![wrapped_cell(rules, middle, middle)];
    let cross = |length| [arm(across, length), arm(down, length), centre.clone()].concat();
    [[arm(across, line + 1), centre.clone()].concat(), cross(line - 2), cross(line - 1)]
}

/// The cells that lie so many `steps` from a row and column, in one direction.
fn cells_along(
    rules: &Rules,
    (row, column): (isize, isize),
    (down, across): (isize, isize),
    steps: impl Iterator<Item = isize>,
) -> Vec<usize> {
    steps.map(|step| wrapped_cell(rules, row + step * down, column + step * across)).collect()
}

/// A cell of a board whose opposite edges are joined.
fn wrapped_cell(rules: &Rules, row: isize, column: isize) -> usize {
    let size = rules.width as isize;
    (row.rem_euclid(size) * size + column.rem_euclid(size)) as usize
}
