//! The computer players, and the value of a position.
//!
//! `alpha_beta` searches on a `field`, which counts the marks in every line. `fours` looks for
//! forced wins, which lie deeper than it can see.

mod alpha_beta;
mod field;
mod fours;

use self::alpha_beta::Solver;
use super::rules::{Move, Point, Position, Rules};
use crate::model::Named;
use crate::search::{Random, Search, Solution, any_of};

pub const HELP: &[Named] = &[
    ("blocker", "Wins if it can, else blocks, else takes the centre, else plays at random."),
    ("first-free", "Wins if it can, else blocks, else takes the first empty cell."),
    ("best", "Perfect on 3x3; on larger boards, a search within `--time`."),
];
pub const NODES_PER_SECOND: u64 = 500_000;

pub fn solve(rules: &Rules, position: &Position, search: &mut Search<'_>) -> Solution<Move> {
    let solution = Solver::new(rules, position, search).solve();
    solution.map(|line| line.into_iter().map(Move::Mark).collect())
}

pub fn choose(
    rules: &Rules,
    position: &Position,
    player: &str,
    search: &mut Search<'_>,
    random: &mut Random,
) -> Option<Point> {
    if player == "best" {
        return Solver::new(rules, position, search).best_move();
    }
    let free: Vec<Point> = rules.free_points(position).collect();
    let winning = |side| {
        let mut points = free.iter().copied();
        points.find(|&point| rules.wins_at(&position.board, point, side))
    };
    let urgent = winning(position.next).or_else(|| winning(position.next.other()));
    urgent.or_else(|| match player {
        "first-free" => free.first().copied(),
        _ if free.contains(&rules.centre()) => Some(rules.centre()),
        _ => any_of(&free, random),
    })
}
