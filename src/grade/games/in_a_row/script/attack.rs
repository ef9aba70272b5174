//! Plays against a computer on a large board.

use std::time::Duration;

use super::{TrueGame, lines};
use crate::games::in_a_row::players;
use crate::games::in_a_row::rules::Rules;
use crate::search::{Limit, Random, Search, random_stream};

/// How many moves we make in a game before we leave it.
const MAX_MOVES: usize = 30;
const THINKING: Duration = Duration::from_millis(20);
/// How far apart in the list of targets two games begin.
const TARGET_STRIDE: usize = 5;

/// Our side of one game.
pub enum Attack {
    /// Goes for the first of these lines that is not blocked.
    Lines(Vec<Vec<usize>>),
    /// Plays as well as it can.
    Best(Box<Random>),
}

impl Attack {
    /// Most games go for one line after another. Every fourth is played in earnest.
    pub fn for_game(number: usize, rules: &Rules, seed: u64) -> Self {
        if number % 4 == 3 {
            return Self::Best(Box::new(random_stream(seed, number as u64)));
        }
        let mut targets = lines::targets(rules);
        let first = number * TARGET_STRIDE % targets.len();
        targets.rotate_left(first);
        Self::Lines(targets)
    }

    /// The cell for our move number `turn`, from 0.
    pub fn choose(&mut self, game: &TrueGame, turn: usize) -> Option<usize> {
        if turn >= MAX_MOVES {
            return None;
        }
        match self {
            Self::Lines(targets) => {
                let line = targets.iter().find(|line| is_open(line, game))?;
                line.iter().copied().find(|&cell| game.is_free(cell))
            }
            Self::Best(random) => {
                let mut search =
                    Search::new(Limit::Counted(THINKING), players::NODES_PER_SECOND, &());
                let best =
                    players::choose(game.rules(), game.position(), "best", &mut search, random)?;
                Some(game.cell(best))
            }
        }
    }
}

fn is_open(line: &[usize], game: &TrueGame) -> bool {
    line.iter().all(|&cell| game.side_at(cell) != Some(game.side_to_move().other()))
}
