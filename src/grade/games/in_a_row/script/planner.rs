//! Steers games of tic-tac-toe against a computer towards the endings that are still wanted.
//!
//! It is an expectimax search. The computer is expected to reply as it has been seen to, and at
//! random where it has not been seen. Against one that repeats itself, that tries every line once.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::TrueGame;
use super::lines::CLASSIC_LINES;
use crate::search::{Random, any_of};

/// Makes the shorter of two ways the better.
const DISCOUNT: f64 = 0.99;
const FULL: u16 = 0o777;

/// An ending to reach.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Goal {
    Line { is_ours: bool, cells: u16 },
    LastMoveWin { is_ours: bool },
    Draw,
}

/// The beginning of a game.
#[derive(Clone, PartialEq, Eq, Hash)]
struct History {
    we_began: bool,
    moves: Vec<usize>,
}

impl History {
    fn start(we_began: bool) -> Self {
        Self { we_began, moves: Vec::new() }
    }

    fn state(&self) -> State {
        let start = State { ours: 0, theirs: 0, is_our_turn: self.we_began };
        self.moves.iter().copied().fold(start, State::after)
    }
}

/// A position, with a bit for each cell of a side.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    ours: u16,
    theirs: u16,
    is_our_turn: bool,
}

impl State {
    fn after(mut self, cell: usize) -> Self {
        let own = if self.is_our_turn { &mut self.ours } else { &mut self.theirs };
        *own |= 1 << cell;
        Self { is_our_turn: !self.is_our_turn, ..self }
    }

    fn free_cells(self) -> Vec<usize> {
        (0..9).filter(|cell| (self.ours | self.theirs) & 1 << cell == 0).collect()
    }

    /// What it shows, which is nothing while the game is open.
    fn goals(self) -> Vec<Goal> {
        let is_ours = !self.is_our_turn;
        let own = if is_ours { self.ours } else { self.theirs };
        let is_full = self.ours | self.theirs == FULL;
        match CLASSIC_LINES.into_iter().find(|line| own & line == *line) {
            // A game that fills the board would end anyway, so it does not show that the line wins.
            Some(_) if is_full => vec![Goal::LastMoveWin { is_ours }],
            Some(cells) => vec![Goal::Line { is_ours, cells }],
            None if is_full => vec![Goal::Draw],
            None => Vec::new(),
        }
    }
}

#[derive(Default)]
pub struct Planner {
    wanted: BTreeSet<Goal>,
    /// How often the computer chose each cell.
    replies: HashMap<History, [u32; 9]>,
    /// Every beginning of a game that was played, and those at which one was left.
    played: HashSet<History>,
    dead_ends: HashSet<History>,
    varies: bool,
    /// The values of positions off the lines that were played.
    fresh: HashMap<State, f64>,
}

impl Planner {
    /// One that wants only to win.
    pub fn to_win() -> Self {
        let lines = CLASSIC_LINES.map(|cells| Goal::Line { is_ours: true, cells });
        let wanted = lines.into_iter().chain([Goal::LastMoveWin { is_ours: true }]).collect();
        Self { wanted, ..Self::default() }
    }

    /// One that wants each line for each side, a win on the last cell and a draw.
    pub fn to_see_all() -> Self {
        let mut planner = Self::to_win();
        planner.wanted.extend(CLASSIC_LINES.map(|cells| Goal::Line { is_ours: false, cells }));
        planner.wanted.extend([Goal::LastMoveWin { is_ours: false }, Goal::Draw]);
        planner
    }

    /// Whether the computer has ever done two things in the same place.
    pub fn varies(&self) -> bool {
        self.varies
    }

    /// The best cell, unless no move can lead to anything wanted.
    pub fn choose(&mut self, game: &TrueGame, random: &mut Random) -> Option<usize> {
        let moves = game.moves().to_vec();
        let mut history = History { we_began: moves.len().is_multiple_of(2), moves };
        let values = Vec::from_iter(
            game.free_cells().into_iter().map(|cell| (cell, self.value_after(&mut history, cell))),
        );
        let best = values.iter().map(|(_, value)| *value).fold(0.0, f64::max);
        let best = values.iter().filter(|(_, value)| *value > 0.0 && *value >= best - 1e-9);
        any_of(&Vec::from_iter(best.map(|(cell, _)| *cell)), random)
    }

    /// Whether a game that was played could have gone another way that is wanted.
    pub fn has_more(&mut self) -> bool {
        let starts = [true, false].map(History::start);
        let seen = Vec::from_iter(starts.into_iter().filter(|start| self.played.contains(start)));
        seen.is_empty() || seen.into_iter().any(|mut start| self.value(&mut start) > 0.0)
    }

    /// Takes in a game that was played. One that `is_a_dead_end` is not to be played that far again.
    pub fn learn(&mut self, game: &TrueGame, we_began: bool, is_a_dead_end: bool) {
        let mut history = History::start(we_began);
        self.varies |= self.played.contains(&History::start(!we_began));
        self.played.insert(history.clone());
        for &cell in game.moves() {
            if !history.state().is_our_turn {
                let counts = self.replies.entry(history.clone()).or_default();
                self.varies |= counts[cell] == 0 && counts.iter().any(|count| *count > 0);
                counts[cell] += 1;
            }
            history.moves.push(cell);
            self.played.insert(history.clone());
        }
        for goal in history.state().goals() {
            if self.wanted.remove(&goal) {
                self.fresh.clear();
            }
        }
        if is_a_dead_end {
            self.dead_ends.insert(history);
        }
    }

    fn value_after(&mut self, history: &mut History, cell: usize) -> f64 {
        history.moves.push(cell);
        let value = self.value(history);
        history.moves.pop();
        value * DISCOUNT
    }

    /// The chance of reaching a goal that is wanted.
    fn value(&mut self, history: &mut History) -> f64 {
        if self.dead_ends.contains(history) {
            return 0.0;
        }
        let state = history.state();
        if !self.played.contains(history) || !state.goals().is_empty() {
            return self.fresh_value(state);
        }
        let free = state.free_cells();
        let values = Vec::from_iter(free.iter().map(|&cell| self.value_after(history, cell)));
        if state.is_our_turn {
            return values.into_iter().fold(0.0, f64::max);
        }
        self.chances(history, &free).zip(values).map(|(chance, value)| chance * value).sum()
    }

    /// How likely the computer is to choose each of the `free` cells.
    fn chances(&self, history: &History, free: &[usize]) -> impl Iterator<Item = f64> {
        let counts = self.replies.get(history).copied().unwrap_or_default();
        let times = f64::from(counts.iter().sum::<u32>());
        // One more reply is imagined, and spread over all cells, unless the computer repeats itself.
        let surprise = if self.varies || times == 0.0 { 1.0 } else { 0.0 };
        let share = surprise / free.len() as f64;
        free.iter().map(move |&cell| (f64::from(counts[cell]) + share) / (times + surprise))
    }

    /// The value against a computer that moves at random.
    fn fresh_value(&mut self, state: State) -> f64 {
        if let Some(value) = self.fresh.get(&state) {
            return *value;
        }
        let goals = state.goals();
        let value = if goals.is_empty() {
            self.fresh_value_of_moves(state)
        } else {
            f64::from(goals.iter().any(|goal| self.wanted.contains(goal)))
        };
        self.fresh.insert(state, value);
        value
    }

    fn fresh_value_of_moves(&mut self, state: State) -> f64 {
        let free = state.free_cells();
        let values = free.iter().map(|&cell| self.fresh_value(state.after(cell)) * DISCOUNT);
        if state.is_our_turn {
            values.fold(0.0, f64::max)
        } else {
            values.sum::<f64>() / free.len() as f64
        }
    }
}
