//! Cuts a failing game down to the fewest moves, mistakes and pieces that still fail the same way.

use std::cmp::Reverse;

use super::concerns::Concern;
use super::fault::{Evidence, Failure, Fault};
use super::player::Player;
use super::scripts::{Script, Turn, generate, is_fair_start};
use super::series;
use crate::games::draughts::rules::{Move, MoveKind, Position, Side, Square, Squares};
use crate::grade::assignment::Expectation;
use crate::grade::marking::{self, ScriptPlayer};

type Shrinker<'s, 'p> = marking::Shrinker<'s, Player<'p>>;

/// So many of the last positions are each tried as a start, and after those ever fewer.
const LATE_STARTS: usize = 5;
/// A single mistake is looked for in so many of the last turns.
const LATE_TURNS: usize = 4;

impl ScriptPlayer for Player<'_> {
    type Fault = Fault;

    fn failures_in(&self, script: &Script) -> Vec<Failure> {
        let mut evidence = Evidence::default();
        series::play(*self, script, &Expectation::default(), &mut evidence);
        evidence.failures().to_vec()
    }

    fn try_smaller(&self, shrinker: &mut marking::Shrinker<'_, Self>) {
        // A hang gets only one try, which must not be wasted.
        if shrinker.failure().is_a_hang() {
            return start_later(shrinker, 1);
        }
        start_later(shrinker, 0);
        drop_mistakes(shrinker);
        drop_pieces(shrinker);
        reset_counters(shrinker);
    }
}

/// Tries a smaller case, if it is a sound one.
fn try_game(shrinker: &mut Shrinker<'_, '_>, start: Position, turns: Vec<Turn>) -> bool {
    let (rules, best) = (shrinker.player().terms.rules, shrinker.script());
    let mut script = Script::new(start, turns);
    let Some(mut end) = script.end(&rules) else {
        return false;
    };
    // A draw stays a draw, whichever pieces go.
    if shrinker.failure().concerns().contains(&Concern::Ending)
        && best.end(&rules).is_some_and(|end| rules.winner(&end).is_none())
    {
        generate::level_scores(&rules, &mut script.start, &mut end);
        script = Script::new(script.start, script.turns);
    }
    let is_new = script.start != best.start || script.turns != best.turns;
    is_new && is_fair_start(&rules, &script.start) && shrinker.attempt(script)
}

/// Starts from one of the last positions with the same side to move, and failing that from ever earlier ones.
fn start_later(shrinker: &mut Shrinker<'_, '_>, min_turns: usize) {
    let turns = shrinker.script().turns.clone();
    let positions = shrinker.script().positions(&shrinker.player().terms.rules);
    let starts = (1..=turns.len().saturating_sub(min_turns))
        .rev()
        .filter(|&ply| positions[ply].next == positions[0].next);
    for (rank, ply) in starts.enumerate() {
        if (rank < LATE_STARTS || rank.is_power_of_two())
            && try_game(shrinker, positions[ply], turns[ply..].to_vec())
        {
            return;
        }
    }
}

/// Leaves out all the mistakes, or else all but one.
fn drop_mistakes(shrinker: &mut Shrinker<'_, '_>) {
    let Script { start, turns, .. } = shrinker.script().clone();
    let clean: Vec<Turn> = turns.iter().map(|turn| turn.play.into()).collect();
    if try_game(shrinker, start, clean.clone()) {
        return;
    }
    for (ply, turn) in turns.iter().enumerate().rev().take(LATE_TURNS) {
        for mistake in &turn.mistakes {
            let mut with_one = clean.clone();
            with_one[ply].mistakes.push(mistake.clone());
            if try_game(shrinker, start, with_one) {
                return;
            }
        }
    }
}

/// Removes pieces in batches that halve in length.
fn drop_pieces(shrinker: &mut Shrinker<'_, '_>) {
    let mut spare = spare_pieces(shrinker.script());
    let mut length = spare.len();
    while length > 0 {
        for batch in spare.clone().chunks(length) {
            let start = without(shrinker.script().start, batch);
            if try_game(shrinker, start, shrinker.script().turns.clone()) {
                spare.retain(|square| start.piece_at(*square).is_some());
            }
        }
        length = if length == 1 { 0 } else { length.div_ceil(2).min(spare.len()) };
    }
}

/// The squares of the pieces that neither move nor are jumped, the farthest from the last move first.
fn spare_pieces(script: &Script) -> Vec<Square> {
    let moves: Vec<Move> = script
        .turns
        .iter()
        .map(|turn| turn.play)
        .filter(|play| play.kind != MoveKind::Skip)
        .collect();
    let needed = moves
        .iter()
        .flat_map(|play| play.jumped().chain([play.from]))
        .fold(0, |needed, square| needed | square.bit());
    let mut spare: Vec<Square> = Side::BOTH
        .into_iter()
        .flat_map(|side| Squares(script.start.occupied_by(side) & !needed))
        .collect();
    if let Some(Move { to, .. }) = moves.last() {
        spare.sort_by_key(|square| {
            Reverse(square.row().abs_diff(to.row()).max(square.column().abs_diff(to.column())))
        });
    }
    spare
}

/// Each side keeps its last piece.
fn without(mut position: Position, squares: &[Square]) -> Position {
    for &square in squares {
        if position.piece_at(square).is_some_and(|piece| position.count(piece.side) > 1) {
            position.remove(square);
        }
    }
    position
}

fn reset_counters(shrinker: &mut Shrinker<'_, '_>) {
    let mut start = shrinker.script().start;
    start.moves_made = [0; 2];
    start.dames_made = Side::BOTH.map(|side| start.dame_count(side));
    try_game(shrinker, start, shrinker.script().turns.clone());
}
