//! The games in which we play both sides.

use std::collections::BTreeSet;

use rand::RngExt;

use super::lines::{self, CLASSIC_LINES, DIRECTIONS};
use super::{Input, TrueGame, is_classic};
use crate::games::in_a_row::rules::{Rules, Side};
use crate::search::{Random, any_of};

/// The random games of tic-tac-toe from which the best are chosen.
const CANDIDATES: usize = 3000;
/// The random games on a larger board among which one that fills it is looked for.
const MAX_LONG_GAMES: usize = 200;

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

/// The moves of each game, the shortest first. A win on the last cell of a large board is a long
/// game, so it is there only for a check that `needs_a_late_win`.
pub fn games(rules: Rules, needs_a_late_win: bool, random: &mut Random) -> Vec<Vec<usize>> {
    let mut games = if is_classic(&rules) { classic(rules, random) } else { large(rules, random) };
    if needs_a_late_win && !is_classic(&rules) {
        games.extend(full_board(rules, true, random));
    }
    games.sort_by_key(Vec::len);
    games
}

/// For each side, the games that tell the styles of gomoku apart.
pub fn games_of_style(rules: Rules, random: &mut Random) -> Vec<Vec<usize>> {
    let mut games = Vec::new();
    for cells in lines::shapes_of_style(&rules) {
        games.extend(Side::BOTH.map(|side| game_that_takes(&cells, side, rules, random)));
    }
    games
}

/// Few games that have every feature between them.
fn classic(rules: Rules, random: &mut Random) -> Vec<Vec<usize>> {
    let candidates = (0..CANDIDATES).map(|_| random_game(rules, random));
    let mut candidates = Vec::from_iter(candidates.map(|moves| (features(&moves), moves)));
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

fn random_game(rules: Rules, random: &mut Random) -> Vec<usize> {
    let mut game = TrueGame::new(rules);
    while let Some(cell) = any_of(&game.free_cells(), random)
        && !game.is_over()
    {
        game.play(cell);
    }
    game.moves().to_vec()
}

fn features(moves: &[usize]) -> BTreeSet<Feature> {
    let (earlier, last) = (&moves[..moves.len() - 1], moves[moves.len() - 1]);
    let mut features = BTreeSet::new();
    for side in 0..2 {
        let own = held_by(side, earlier);
        let triples = (0..=own).filter(|mask| mask & own == *mask && mask.count_ones() == 3);
        features.extend(triples.map(|mask| Feature::Triple(side, mask)));
    }
    let side = earlier.len() % 2;
    let (own, taken) = (held_by(side, moves), held_by(0, moves) | held_by(1, moves));
    let lines = Vec::from_iter(CLASSIC_LINES.into_iter().filter(|line| own & line == *line));
    let empty = CLASSIC_LINES.into_iter().filter(|line| taken & line == 0);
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

fn held_by(side: usize, moves: &[usize]) -> u16 {
    moves.iter().skip(side).step_by(2).fold(0, |mask, cell| mask | 1 << cell)
}

/// A game for each line and each near miss, and a draw.
fn large(rules: Rules, random: &mut Random) -> Vec<Vec<usize>> {
    let shapes = lines::targets(&rules).into_iter().chain(lines::near_misses(&rules));
    let mut games = Vec::new();
    for (number, mut cells) in shapes.enumerate() {
        // The last stone is now at an end and now in the middle, and each direction gets both sides.
        let last = random.random_range(0..cells.len() as u32) as usize;
        cells.rotate_left(last);
        let side = Side::BOTH[(number + number / DIRECTIONS.len()) % 2];
        games.push(game_that_takes(&cells, side, rules, random));
    }
    let draw = (0..4).find_map(|shift| draw_in_pairs(rules, shift));
    games.extend(draw.or_else(|| full_board(rules, false, random)));
    games
}

/// A game that fills the board, and `is_won` on the last cell or else drawn, if we can find one.
fn full_board(rules: Rules, is_won: bool, random: &mut Random) -> Option<Vec<usize>> {
    let mut games = (0..MAX_LONG_GAMES).map(|_| long_game(rules, random));
    let game = games.find(|game| game.is_full() && game.winner().is_some() == is_won)?;
    Some(game.moves().to_vec())
}

/// A random game in which a line is made only when no other move is left.
fn long_game(rules: Rules, random: &mut Random) -> TrueGame {
    let mut game = TrueGame::new(rules);
    while !game.is_over() {
        let mut harmless = game.free_cells();
        harmless.retain(|&cell| !game.wins_at(cell, game.side_to_move()));
        let cell = any_of(&harmless, random).or(game.first_free_cell());
        game.play(cell.expect("an open game has a free cell"));
    }
    game
}

/// A game in which `side` takes `cells` in order, while the other keeps out of the way.
fn game_that_takes(cells: &[usize], side: Side, rules: Rules, random: &mut Random) -> Vec<usize> {
    let mut game = TrueGame::new(rules);
    for &cell in cells {
        if game.side_to_move() != side {
            let mut others = game.free_cells();
            others.retain(|&other| !cells.contains(&other) && !game.wins_at(other, side.other()));
            if let Some(other) = any_of(&others, random) {
                game.play(other);
            }
        }
        game.try_to_play(cell);
    }
    game.moves().to_vec()
}

/// A game that fills the board with pairs of stones, moved along by `shift`, if it is a draw.
fn draw_in_pairs(rules: Rules, shift: usize) -> Option<Vec<usize>> {
    let (first, second): (Vec<_>, Vec<_>) = (0..rules.cells()).partition(|cell| {
        let (row, column) = (cell / rules.width, cell % rules.width);
        ((column + shift) / 2 + row).is_multiple_of(2)
    });
    let mut game = TrueGame::new(rules);
    for turn in 0..rules.cells() {
        let cell = *[&first, &second][turn % 2].get(turn / 2)?;
        if !game.try_to_play(cell) {
            return None;
        }
    }
    game.winner().is_none().then(|| game.moves().to_vec())
}

/// Where a script leaves a game between two players.
#[derive(PartialEq)]
pub struct Upshot {
    is_over: bool,
    winner: Option<Side>,
    ends_with_a_move: bool,
}

impl Upshot {
    pub fn of(rules: Rules, script: &[Input]) -> Self {
        let (mut game, mut ends_with_a_move) = (TrueGame::new(rules), false);
        for input in script {
            ends_with_a_move = match *input {
                Input::Cell(cell) => game.try_to_play(cell),
                Input::Bad(_) | Input::HalfBad(..) => false,
            };
        }
        Self { is_over: game.is_over(), winner: game.winner(), ends_with_a_move }
    }

    pub fn is_a_win(&self) -> bool {
        self.winner.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::in_a_row::{InARow, Kind};
    use crate::search::random_stream;

    #[test]
    fn the_games_of_tictactoe_have_each_line_for_each_side_and_a_draw() {
        let rules = Rules { first: Some(Side::First), ..InARow::new(Kind::TicTacToe).rules };
        let games = games(rules, true, &mut random_stream(1, 0));
        let shown = BTreeSet::from_iter(games.iter().flat_map(|moves| features(moves)));
        for line in CLASSIC_LINES {
            assert!(shown.contains(&Feature::QuickWin(0, line)), "{line:o}");
            assert!(shown.contains(&Feature::QuickWin(1, line)), "{line:o}");
        }
        assert!(shown.contains(&Feature::Draw(0)));
    }

    #[test]
    fn a_larger_board_is_filled_by_a_win_and_by_a_draw() {
        let classic = InARow::new(Kind::TicTacToe).rules;
        for (size, line) in [(4, 3), (4, 4), (5, 4), (9, 5)] {
            let rules =
                Rules { width: size, height: size, line, first: Some(Side::First), ..classic };
            let mut games = games(rules, true, &mut random_stream(1, 0));
            games.retain(|moves| moves.len() == size * size);
            let inputs =
                games.into_iter().map(|moves| Vec::from_iter(moves.into_iter().map(Input::Cell)));
            let ends =
                BTreeSet::from_iter(inputs.map(|inputs| Upshot::of(rules, &inputs).is_a_win()));
            assert!(ends.contains(&true) && (ends.contains(&false) || line == 3), "{size} {line}");
        }
    }
}
