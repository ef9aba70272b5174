//! Steers games of tic-tac-toe against a computer towards the endings that are still wanted.
//!
//! It is an expectimax search. The computer is expected to reply as it has been seen to, and at
//! random where it has not been seen. Against one that repeats itself, that tries every line once.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::games::LINES;
use super::script::TrueGame;
use crate::search::{Random, any_of};

/// Makes the shorter of two ways the better.
const DISCOUNT: f64 = 0.99;
const FULL: u16 = 0o777;

/// An ending to reach.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Goal {
    Line { is_ours: bool, cells: u16 },
    LastMoveWin,
    Draw,
}

/// Whether we began, and the moves.
type History = (bool, Vec<usize>);

/// Our cells and the computer's, and whether we are to move.
type State = (u16, u16, bool);

#[derive(Default)]
pub struct Planner {
    wanted: BTreeSet<Goal>,
    /// How often the computer chose each cell.
    replies: HashMap<History, [u32; 9]>,
    /// Every beginning of a game that was played, and those at which one broke off.
    played: HashSet<History>,
    broken: HashSet<History>,
    /// Whether the computer has ever done two things in the same place.
    pub varies: bool,
    /// The values of positions off the lines that were played.
    fresh: HashMap<State, f64>,
}

impl Planner {
    /// One that wants only to win.
    pub fn to_win() -> Self {
        let wanted = LINES.map(|cells| Goal::Line { is_ours: true, cells }).into();
        Self { wanted, ..Self::default() }
    }

    /// One that wants each line for each side, a win on the last cell and a draw.
    pub fn to_see_all() -> Self {
        let mut planner = Self::to_win();
        planner.wanted.extend(LINES.map(|cells| Goal::Line { is_ours: false, cells }));
        planner.wanted.extend([Goal::LastMoveWin, Goal::Draw]);
        planner
    }

    /// The best cell, unless no move can lead to anything wanted.
    pub fn choose(&mut self, game: &TrueGame, random: &mut Random) -> Option<usize> {
        let mut history = (game.moves.len().is_multiple_of(2), game.moves.clone());
        let values = Vec::from_iter(
            game.free_cells().into_iter().map(|cell| (cell, self.value_after(&mut history, cell))),
        );
        let best = values.iter().map(|(_, value)| *value).fold(0.0, f64::max);
        let best = values.iter().filter(|(_, value)| *value > 0.0 && *value >= best - 1e-9);
        any_of(&Vec::from_iter(best.map(|(cell, _)| *cell)), random)
    }

    /// Whether a game that was played could have gone another way that is wanted.
    pub fn has_more(&mut self) -> bool {
        let starts = [true, false].map(|we_begin| (we_begin, Vec::new()));
        let seen = Vec::from_iter(starts.into_iter().filter(|start| self.played.contains(start)));
        seen.is_empty() || seen.into_iter().any(|mut start| self.value(&mut start) > 0.0)
    }

    pub fn learn(&mut self, game: &TrueGame, we_began: bool, is_broken: bool) {
        let mut history = (we_began, Vec::new());
        self.varies |= self.played.contains(&(!we_began, Vec::new()));
        self.played.insert(history.clone());
        for &cell in &game.moves {
            if !state_of(&history).2 {
                let counts = self.replies.entry(history.clone()).or_default();
                self.varies |= counts[cell] == 0 && counts.iter().any(|count| *count > 0);
                counts[cell] += 1;
            }
            history.1.push(cell);
            self.played.insert(history.clone());
        }
        for goal in goals_at(state_of(&history)) {
            if self.wanted.remove(&goal) {
                self.fresh.clear();
            }
        }
        self.broken.extend(is_broken.then_some(history));
    }

    fn value_after(&mut self, history: &mut History, cell: usize) -> f64 {
        history.1.push(cell);
        let value = self.value(history);
        history.1.pop();
        value * DISCOUNT
    }

    fn value(&mut self, history: &mut History) -> f64 {
        let state = state_of(history);
        if self.broken.contains(history) {
            return 0.0;
        } else if !self.played.contains(history) || !goals_at(state).is_empty() {
            return self.fresh_value(state);
        }
        let free = free_cells(state);
        let values = Vec::from_iter(free.iter().map(|&cell| self.value_after(history, cell)));
        if state.2 {
            return values.into_iter().fold(0.0, f64::max);
        }
        let counts = self.replies.get(history).copied().unwrap_or_default();
        let times = f64::from(counts.iter().sum::<u32>());
        let surprise = if self.varies || times == 0.0 { 1.0 } else { 0.0 };
        let weight = |cell: usize| {
            (f64::from(counts[cell]) + surprise / free.len() as f64) / (times + surprise)
        };
        free.iter().zip(values).map(|(&cell, value)| weight(cell) * value).sum()
    }

    fn fresh_value(&mut self, state @ (ours, theirs, is_our_turn): State) -> f64 {
        if let Some(value) = self.fresh.get(&state) {
            return *value;
        }
        let (goals, free) = (goals_at(state), free_cells(state));
        let mut after = |cell: &usize| match is_our_turn {
            true => self.fresh_value((ours | 1 << cell, theirs, false)) * DISCOUNT,
            false => self.fresh_value((ours, theirs | 1 << cell, true)) * DISCOUNT,
        };
        let value = match (goals.is_empty(), is_our_turn) {
            (true, true) => free.iter().map(&mut after).fold(0.0, f64::max),
            (true, false) => free.iter().map(&mut after).sum::<f64>() / free.len() as f64,
            (false, _) => f64::from(goals.iter().any(|goal| self.wanted.contains(goal))),
        };
        *self.fresh.entry(state).or_insert(value)
    }
}

fn state_of((we_began, moves): &History) -> State {
    moves.iter().fold((0, 0, *we_began), |(ours, theirs, is_our_turn), cell| match is_our_turn {
        true => (ours | 1 << cell, theirs, false),
        false => (ours, theirs | 1 << cell, true),
    })
}

fn free_cells((ours, theirs, _): State) -> Vec<usize> {
    (0..9).filter(|cell| (ours | theirs) & 1 << cell == 0).collect()
}

/// What a position shows; nothing while the game is open.
fn goals_at((ours, theirs, is_our_turn): State) -> Vec<Goal> {
    let (is_ours, own) = if is_our_turn { (false, theirs) } else { (true, ours) };
    let line = LINES.into_iter().find(|line| own & line == *line);
    match (line, ours | theirs == FULL) {
        (Some(cells), false) => vec![Goal::Line { is_ours, cells }],
        (Some(cells), true) => vec![Goal::Line { is_ours, cells }, Goal::LastMoveWin],
        (None, true) => vec![Goal::Draw],
        (None, false) => Vec::new(),
    }
}
