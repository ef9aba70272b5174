//! Dame's computer players, and the search behind `best` and `solve`.
//!
//! `alpha_beta` searches with a `table` of `key`s, a guess from `evaluate` and proofs from `race`.
//! `graph` solves the small endings in which play can go round for ever.

mod alpha_beta;
mod evaluate;
mod graph;
mod key;
mod race;
mod table;
#[cfg(test)]
mod tests;

use rand::RngExt;

use self::alpha_beta::AlphaBeta;
use self::graph::{Graph, Growth};
use super::rules::{DameMoves, Move, MoveKind, Position, Rules, Skip};
use crate::model::Named;
use crate::search::{Random, Search, Solution, Value, any_of};

pub const HELP: &[Named] = &[
    ("promote", "Promotes a piece if it can, and otherwise moves at random."),
    ("best", "Searches ahead for as long as `--time` allows."),
];
pub const NODES_PER_SECOND: u64 = 3_000_000;

pub fn solve(rules: &Rules, position: &Position, search: &mut Search<'_>) -> Solution<Move> {
    solve_among(rules, position, rules.moves(position), search)
}

pub fn choose(
    rules: &Rules,
    position: &Position,
    player: &str,
    search: &mut Search<'_>,
    random: &mut Random,
) -> Option<Move> {
    let mut moves = rules.moves(position);
    if player == "promote" {
        let promotes =
            |legal: &Move| legal.kind != MoveKind::Skip && position.promotes(legal.from, legal.to);
        let promotions: Vec<Move> = moves.iter().copied().filter(promotes).collect();
        return any_of(&promotions, random).or_else(|| any_of(&moves, random));
    }
    if moves.len() <= 1 {
        return moves.pop();
    }
    // The first of equally good moves is chosen, so this keeps games from being all alike.
    moves.sort_by_cached_key(|_| random.random::<u32>());
    solve_among(rules, position, moves, search).line.first().copied()
}

/// Deepens an alpha-beta search, which proves wins, losses and draws on score. Where play can go on
/// for ever, it takes turns with listing all reachable positions, which alone can prove that it will.
fn solve_among(
    rules: &Rules,
    position: &Position,
    moves: Vec<Move>,
    search: &mut Search<'_>,
) -> Solution<Move> {
    if moves.is_empty() {
        return Solution { value: final_value(rules, position), is_proven: true, line: moves };
    }
    let mut tree = AlphaBeta::new(rules, position, moves);
    let mut graph = can_repeat(rules).then(|| Graph::new(rules, position));
    loop {
        let nodes_before = search.nodes();
        let can_deepen = tree.deepen(search);
        if tree.value() == Value::Unknown
            && let Some(growing) = &mut graph
        {
            let tree_nodes = if can_deepen { search.nodes() - nodes_before } else { u64::MAX };
            match growing.grow(tree_nodes, search) {
                Growth::Complete => return growing.solution(tree.best()),
                Growth::Unfinished => {}
                Growth::TooLarge => graph = None,
            }
        }
        if !can_deepen {
            return tree.solution();
        }
    }
}

/// Whether a position can come round again.
fn can_repeat(rules: &Rules) -> bool {
    rules.dame != DameMoves::Forward || rules.skip != Skip::Off || rules.teleport
}

/// What a finished game is worth to the side that is stuck.
fn final_value(rules: &Rules, position: &Position) -> Value {
    match rules.winner(position) {
        None => Value::Draw,
        Some(winner) if winner == position.next => Value::Win,
        Some(_) => Value::Loss,
    }
}
