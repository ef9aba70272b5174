//! The moves that renju forbids to black.

use super::board::Run;
use super::{Board, Content, Point, STEPS, Side};

const BLACK: Side = Side::First;
const FIVE: usize = 5;

/// A kind of forbidden move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    Overline,
    DoubleFour,
    DoubleThree,
}

impl Foul {
    pub fn name(self) -> &'static str {
        match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double-four",
            Self::DoubleThree => "double-three",
        }
    }
}

/// The foul that a black stone at `point` makes. A five is never one.
pub fn foul(board: &mut Board, point: Point) -> Option<Foul> {
    let runs = STEPS.map(|step| board.run(point, step, BLACK));
    if runs.iter().any(|run| run.length == FIVE) {
        return None;
    }
    if runs.iter().any(|run| run.length > FIVE) {
        return Some(Foul::Overline);
    }
    let before = std::mem::replace(&mut board[point], Content::Mark(BLACK));
    let found = if runs.iter().map(|&run| fours(board, run)).sum::<usize>() >= 2 {
        Some(Foul::DoubleFour)
    } else {
        has_two_threes(board, runs).then_some(Foul::DoubleThree)
    };
    board[point] = before;
    found
}

fn makes_five(board: &Board, point: Point, step: isize) -> bool {
    board.is_empty(point) && board.run(point, step, BLACK).length == FIVE
}

/// How many fours `run` is part of. The two ends of a straight four complete the same four stones.
fn fours(board: &Board, run: Run) -> usize {
    let flanks = run.flanks().into_iter();
    let ends = flanks.filter(|&end| makes_five(board, end, run.step));
    ends.take(if run.length == FIVE - 1 { 1 } else { 2 }).count()
}

fn makes_straight_four(board: &mut Board, point: Point, step: isize) -> bool {
    if !board.is_empty(point) {
        return false;
    }
    let run = board.run(point, step, BLACK);
    if run.length != FIVE - 1 {
        return false;
    }
    board[point] = Content::Mark(BLACK);
    let is_straight = run.flanks().iter().all(|&end| makes_five(board, end, step));
    board[point] = Content::Empty;
    is_straight
}

fn has_two_threes(board: &mut Board, runs: [Run; 4]) -> bool {
    // Shapes are counted first, so that the recursion is paid for only when it can matter.
    let extensions = runs.map(|run| {
        run.flanks().map(|end| makes_straight_four(board, end, run.step).then_some(end))
    });
    let shapes = extensions.iter().filter(|ends| **ends != [None; 2]);
    if shapes.clone().count() < 2 {
        return false;
    }
    let mut is_playable = |end: &Point| {
        !STEPS.iter().any(|&step| makes_five(board, *end, step)) && foul(board, *end).is_none()
    };
    let mut threes = shapes.filter(|ends| ends.iter().flatten().any(&mut is_playable));
    threes.nth(1).is_some()
}
