//! The games that we play for both sides, and the lines that we aim for on a large board.

use std::collections::BTreeSet;

use rand::RngExt;

use super::script::{Script, Step, TrueGame};
use crate::games::in_a_row::rules::{Rules, Side};
use crate::search::{Random, any_of};

/// The random games of tic-tac-toe from which the best are chosen.
const CANDIDATES: usize = 3000;
/// Across, down and the two diagonals, as rows and columns.
const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// Something that a game of tic-tac-toe can show. Sides are indexes, and sets of cells are masks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Feature {
    QuickWin(usize, u16),
    LastMoveWin(u16),
    /// Two lines at once.
    DoubleWin,
    /// A win with a line empty, which a test for three equal cells may come to first.
    WinBesideEmpty(u16, u16),
    /// Three marks that are no line, in a game that goes on.
    Triple(usize, u16),
    /// A draw, by its last cell's parity.
    Draw(usize),
}

/// The eight lines of tic-tac-toe.
pub const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

pub fn is_classic(rules: &Rules) -> bool {
    (rules.width, rules.line) == (3, 3)
}

/// The games for two players, the shortest first.
pub fn for_two(rules: Rules, random: &mut Random) -> Vec<Vec<usize>> {
    let mut games = if is_classic(&rules) { classic(rules, random) } else { large(rules, random) };
    games.sort_by_key(Vec::len);
    games
}

/// Few games that have every feature between them.
fn classic(rules: Rules, random: &mut Random) -> Vec<Vec<usize>> {
    let mut candidates = Vec::from_iter((0..CANDIDATES).map(|_| {
        let mut game = TrueGame::new(rules);
        while let Some(cell) = any_of(&game.free_cells(), random).filter(|_| !game.is_over()) {
            game.play(cell);
        }
        (features(&game.moves), game.moves)
    }));
    let mut games = Vec::new();
    while let Some((shown, moves)) =
        candidates.iter().max_by_key(|(features, _)| features.len()).cloned()
    {
        candidates.retain_mut(|(features, _)| {
            features.retain(|feature| !shown.contains(feature));
            !features.is_empty()
        });
        games.push(moves);
    }
    games
}

fn features(moves: &[usize]) -> BTreeSet<Feature> {
    let held = |side: usize, moves: &[usize]| {
        moves.iter().skip(side).step_by(2).fold(0u16, |mask, cell| mask | 1 << cell)
    };
    let (side, last) = ((moves.len() - 1) % 2, moves[moves.len() - 1]);
    let mut features = BTreeSet::new();
    for side in 0..2 {
        let own = held(side, &moves[..moves.len() - 1]);
        let triples = (0..=own).filter(|mask| mask & own == *mask && mask.count_ones() == 3);
        features.extend(triples.map(|mask| Feature::Triple(side, mask)));
    }
    let lines = Vec::from_iter(LINES.into_iter().filter(|line| held(side, moves) & line == *line));
    let empty = LINES.into_iter().filter(|line| (held(0, moves) | held(1, moves)) & line == 0);
    match lines[..] {
        [] => features.extend([Feature::Draw(last % 2)]),
        [line] if moves.len() == 9 => features.extend([Feature::LastMoveWin(line)]),
        [line] if moves.len() <= 6 => {
            features.extend(empty.map(|other| Feature::WinBesideEmpty(line, other)));
            features.extend([Feature::QuickWin(side, line)]);
        }
        [_, _] => features.extend([Feature::DoubleWin]),
        _ => {}
    }
    features
}

/// A winning line in each direction at each corner, at the middle of each edge, and in the centre.
pub fn targets(rules: &Rules) -> Vec<Vec<usize>> {
    let (size, reach) = (rules.width as isize, rules.line as isize - 1);
    let mut lines = Vec::new();
    for (place, (down, across)) in
        (0..9).flat_map(|place| DIRECTIONS.map(|direction| (place, direction)))
    {
        let start = |third: isize, step: isize| {
            third * (size - 1 - reach * step.abs()) / 2 - reach * step.min(0)
        };
        let (row, column) = (start(place / 3, down), start(place % 3, across));
        let line = Vec::from_iter(
            (0..=reach).map(|at| ((row + at * down) * size + column + at * across) as usize),
        );
        lines.extend((!lines.contains(&line)).then_some(line));
    }
    lines
}

/// Stones that a careless test takes for a line: round an edge, from one row or column into the next, or with a gap.
fn near_misses(rules: &Rules) -> Vec<Vec<usize>> {
    let (size, line) = (rules.width as isize, rules.line as isize);
    let cell = |row: isize, column: isize| {
        (row.rem_euclid(size) * size + column.rem_euclid(size)) as usize
    };
    let (mut misses, around) = (Vec::new(), -(line / 2)..line - line / 2);
    for (down, across) in DIRECTIONS {
        let at = |row, column| move |step| cell(row + step * down, column + step * across);
        let edge = if across < 0 { -1 } else { 0 };
        misses.push(around.clone().map(at(if across == 0 { 0 } else { size / 2 }, edge)).collect());
        misses
            .push(around.clone().rev().map(at(0, if down == 0 { 0 } else { size / 2 })).collect());
        let gapped = (around.start..=around.end).filter(|step| *step != 0);
        misses.push(gapped.map(at(size / 2, size / 2)).collect());
    }
    let flat = around.map(|step| 2 * size + step);
    misses.push(flat.clone().map(|at| cell(at / size, at % size)).collect());
    misses.push(flat.map(|at| cell(at % size, at / size)).collect());
    misses
}

fn large(rules: Rules, random: &mut Random) -> Vec<Vec<usize>> {
    let mut games = Vec::new();
    for (number, mut cells) in targets(&rules).into_iter().chain(near_misses(&rules)).enumerate() {
        // The last stone is now at an end and now in the middle, and each direction gets both sides.
        let last = random.random_range(0..cells.len() as u32) as usize;
        cells.rotate_left(last);
        let (side, mut game) =
            (Side::BOTH[(number + number / DIRECTIONS.len()) % 2], TrueGame::new(rules));
        for &cell in &cells {
            if game.position.next != side {
                let mut others = game.free_cells();
                others
                    .retain(|&other| !cells.contains(&other) && !game.wins_at(other, side.other()));
                any_of(&others, random).into_iter().for_each(|other| game.play(other));
            }
            if game.side_at(cell).is_none() && !game.is_over() {
                game.play(cell);
            }
        }
        games.push(game.moves);
    }
    games.extend(drawn(rules));
    games
}

/// A game that fills the board with pairs, which make no line.
fn drawn(rules: Rules) -> Option<Vec<usize>> {
    (0..4).find_map(|shift| {
        let side = |cell: &usize| ((cell % rules.width + shift) / 2 + cell / rules.width) % 2;
        let (first, second): (Vec<_>, Vec<_>) =
            (0..rules.cells()).partition(|cell| side(cell) == 0);
        let mut game = TrueGame::new(rules);
        for turn in 0..rules.cells() {
            let cell = *[&first, &second][turn % 2].get(turn / 2).filter(|_| !game.is_over())?;
            game.play(cell);
        }
        game.winner().is_none().then_some(game.moves)
    })
}

/// How a script for two players ends, if it does, and whether its last step is a move.
pub fn result_of(rules: Rules, script: &Script) -> (bool, Option<Side>, bool) {
    let (mut game, mut is_a_move) = (TrueGame::new(rules), false);
    for step in script {
        is_a_move =
            matches!(*step, Step::Cell(cell) if game.side_at(cell).is_none() && !game.is_over());
        if let (Step::Cell(cell), true) = (*step, is_a_move) {
            game.play(cell);
        }
    }
    (game.is_over(), game.winner(), is_a_move)
}
