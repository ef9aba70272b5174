//! A game in progress, whatever the game.

use std::any::Any;
use std::ops::ControlFlow;

use super::{BoardView, Claim, Console, GameEntry, Moves, Outcome, Settings, Setup, TurnCertainty};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::search::{Limit, Random, Search, Solution};

/// A position of a match, as [`Match::each_step`] shows it.
pub struct Step {
    /// The side that moved and its move; `None` for the start.
    pub arrival: Option<(usize, String)>,
    pub board: BoardView,
    pub position: String,
}

/// Rules, a start and the legal moves played from it, with moves and positions as text.
pub trait Match: Any + Send + Sync {
    fn entry(&self) -> &'static GameEntry;
    fn duplicate(&self) -> Box<dyn Match>;
    fn rules_text(&self) -> String;

    /// Starts again from `setup`. On `false` there is an error in `found`.
    fn set_up(&mut self, setup: Setup<'_>, found: &mut Diagnostics) -> bool;
    /// Starts again from a random legal position.
    fn set_up_at_random(&mut self, random: &mut Random);

    /// How sure the start is of its turn. After a move it is always known.
    fn turn(&self) -> TurnCertainty;
    /// Takes over the doubt of the file that the start came from.
    fn set_turn(&mut self, turn: TurnCertainty);
    /// Settles a turn that is not known.
    fn give_turn(&mut self, side: usize);

    /// Plays a record's moves until one is illegal or `settings.at` is reached.
    /// Returns whether it got to the end of them.
    fn replay(&mut self, moves: &Moves<'_>, settings: &Settings, found: &mut Diagnostics) -> bool;
    /// Plays one move, or says why not.
    fn play_text(&mut self, text: &str) -> Result<(), Diagnostic>;
    /// Plays the move of a computer player. Returns `false` if the game is over.
    fn play_computer(&mut self, player: &str, search: &mut Search<'_>, random: &mut Random)
    -> bool;
    /// Takes back every move after the first `plies`.
    fn truncate(&mut self, plies: usize);

    fn plies(&self) -> usize;
    fn side_to_move(&self) -> usize;
    fn move_counts(&self) -> [u64; 2];
    fn outcome(&self) -> Outcome;
    /// The claim of the [`outcome`](Self::outcome), which may be quicker to find.
    fn proven_claim(&self) -> Claim;
    fn legal_moves(&self) -> Vec<String>;
    fn position_text(&self) -> String;
    fn grid_text(&self) -> String;
    fn board(&self) -> BoardView;

    /// The start as a one-line position.
    fn start_text(&self) -> String;
    /// The start as a one-line position, unless it is the standard one of these rules.
    fn custom_start(&self) -> Option<String>;
    /// The moves played, in their usual spelling.
    fn move_texts(&self) -> Vec<String>;
    /// The last move played, in its usual spelling.
    fn last_move(&self) -> Option<String>;
    /// Shows the start and then the position after each move, until `visit` breaks.
    fn each_step(&self, visit: &mut dyn FnMut(Step) -> ControlFlow<()>);
    /// Whether the start or a later position is the start of `sought`, whatever their counters say.
    /// The side to move counts if `sought` is sure of it.
    fn reaches(&self, sought: &dyn Match) -> bool;
    /// The moves in a list that has commas or spaces between them, unless something in it is no move.
    fn split_moves(&self, list: &str) -> Option<Vec<String>>;
    /// How many moves `written` is: one, unless it is a run such as `h8i9j10`.
    fn count_moves(&self, written: &str) -> usize;
    /// Whether the first moves are these, in any spelling.
    fn begins_with(&self, moves: &[String]) -> bool;

    /// The number of move sequences of each length from 1 to `depth`.
    fn perft(&self, depth: usize) -> Vec<u64>;
    fn solve(&self, search: &mut Search<'_>) -> Solution<String>;
    /// The verdict on whether this match's start can arise from the start of `origin`, and the game that shows it.
    fn trace(
        &self,
        origin: &dyn Match,
        limit: Limit,
    ) -> Option<(Diagnostic, Option<Box<dyn Match>>)>;
    fn console(&self) -> Option<Box<dyn Console>>;
    /// This match as one of the game `target`, if that is the same game in another notation.
    fn translate(&self, target: &GameEntry) -> Option<Box<dyn Match>>;
}

impl dyn Match {
    pub fn side_name(&self, side: usize) -> &'static str {
        self.entry().sides[side]
    }

    /// The side to move, unless the game is over.
    pub fn next_name(&self) -> Option<&'static str> {
        (!self.outcome().is_over()).then(|| self.side_name(self.side_to_move()))
    }

    /// The result in words, or else whose turn it is.
    pub fn state_text(&self) -> String {
        let outcome = self.outcome();
        let sides = self.entry().sides;
        match sides.len() {
            2 if !outcome.is_over() => format!("{} to move", sides[self.side_to_move()]),
            _ => outcome.describe(sides),
        }
    }
}
