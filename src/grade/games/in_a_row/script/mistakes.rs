//! Long games in which some of the input is no legal move.

use super::{Axis, BadInput, Input, TrueGame, is_classic};
use crate::games::in_a_row::rules::Rules;
use crate::search::{Random, any_of};

/// A game that is won on the last cell, which shows up a program that counts refused turns.
const WON_LATE: [usize; 9] = [0, 1, 2, 3, 5, 4, 7, 6, 8];
/// The moves of a game that is not played to its end.
const SHORT_GAME: usize = 5;

/// One mistake, and the numbers of the inputs at which it is typed, from 0.
#[derive(Clone, Copy)]
pub struct Mistakes(Mistake, &'static [usize]);

#[derive(Clone, Copy)]
enum Mistake {
    LastCell,
    CellBeforeLast,
    Bad(BadInput),
}

/// The other side's cell and one's own, twice running, and at every turn.
pub const TAKEN_CELLS: &[Mistakes] = &[
    Mistakes(Mistake::LastCell, &[1]),
    Mistakes(Mistake::CellBeforeLast, &[2]),
    Mistakes(Mistake::LastCell, &[1, 2]),
    Mistakes(Mistake::LastCell, &[2, 3]),
    Mistakes(Mistake::LastCell, &[1, 3, 5, 7, 9, 11, 13]),
];

/// Letters come last, since they are the likeliest to end in a hang.
pub const BAD_INPUTS: &[Mistakes] = &[
    Mistakes(Mistake::Bad(BadInput::TooHigh), &[1, 3]),
    Mistakes(Mistake::Bad(BadInput::TooLow), &[1, 3]),
    Mistakes(Mistake::Bad(BadInput::Empty), &[1, 3]),
    Mistakes(Mistake::Bad(BadInput::Letters), &[1, 3]),
];

/// Each kind of bad input as a row beside a good column, and as a column beside a good row.
pub fn half_bad_moves() -> impl Iterator<Item = Input> {
    [BadInput::TooHigh, BadInput::TooLow, BadInput::Empty, BadInput::Letters]
        .into_iter()
        .flat_map(|bad| [Axis::Row, Axis::Column].map(|axis| Input::HalfBad(bad, axis)))
}

impl Mistakes {
    fn at(self, turn: usize, game: &TrueGame) -> Option<Input> {
        let Self(mistake, turns) = self;
        if !turns.contains(&turn) {
            return None;
        }
        let mut taken = game.moves().iter().rev().copied().map(Input::Cell);
        match mistake {
            Mistake::LastCell => taken.next(),
            Mistake::CellBeforeLast => taken.nth(1),
            Mistake::Bad(input) => Some(Input::Bad(input)),
        }
    }
}

pub struct GameWithMistakes {
    mistakes: Mistakes,
    max_moves: usize,
    random: Random,
}

impl GameWithMistakes {
    /// A program that `has_hung` may have done so on a full board, and is not taken that far again.
    pub fn new(mistakes: Mistakes, rules: &Rules, has_hung: bool, random: Random) -> Self {
        let max_moves = if is_classic(rules) && !has_hung { WON_LATE.len() } else { SHORT_GAME };
        Self { mistakes, max_moves, random }
    }

    pub fn choose(&mut self, game: &TrueGame, turn: usize) -> Option<Input> {
        let legal = lasting_move(game).or_else(|| any_of(&game.free_cells(), &mut self.random));
        if let Some(mistake) = self.mistakes.at(turn, game) {
            return Some(mistake);
        }
        if game.moves().len() >= self.max_moves {
            return None;
        }
        legal.map(Input::Cell)
    }
}

/// A move that keeps the game going: the next of [`WON_LATE`], or a block once the game has left that.
fn lasting_move(game: &TrueGame) -> Option<usize> {
    let other = game.side_to_move().other();
    if !WON_LATE.starts_with(game.moves())
        && let Some(block) = game.free_cells().into_iter().find(|&cell| game.wins_at(cell, other))
    {
        return Some(block);
    }
    if !is_classic(game.rules()) {
        return None;
    }
    WON_LATE.into_iter().find(|&cell| game.is_free(cell))
}
