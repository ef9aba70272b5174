//! What we type in a game.
//!
//! The games for `two_players` are made beforehand. Against a computer each move depends on its
//! replies, so the `planner` chooses on 3x3 and an `attack` on a larger board. `mistakes` are put
//! into a long game. All of them look at the [`TrueGame`], and never at the program.

mod attack;
mod lines;
mod mistakes;
mod planner;
mod true_game;
pub mod two_players;

pub use attack::Attack;
pub use mistakes::{BAD_INPUTS, GameWithMistakes, Mistakes, TAKEN_CELLS, half_bad_moves};
pub use planner::Planner;
pub use true_game::TrueGame;

use crate::games::in_a_row::rules::Rules;

/// What is typed for one move, or in place of one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// Cells are counted along the rows of the drawing, from 0.
    Cell(usize),
    Bad(BadInput),
    /// A row and a column, of which only this one is bad.
    HalfBad(BadInput, Axis),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Axis {
    Row,
    Column,
}

/// Input that names no cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BadInput {
    TooHigh,
    TooLow,
    Empty,
    Letters,
}

/// A game that can be played again.
#[derive(Clone, Default)]
pub struct Script {
    pub inputs: Vec<Input>,
    /// When the program's clock began. A computer that goes by chance repeats its moves under it.
    pub clock: u64,
}

/// Chooses the next input, given the game and how many inputs have been typed.
pub type Plan<'a> = &'a mut dyn FnMut(&TrueGame, usize) -> Option<Input>;

/// Whether the game is three in a line on 3x3.
pub fn is_classic(rules: &Rules) -> bool {
    (rules.width, rules.line) == (3, 3)
}
