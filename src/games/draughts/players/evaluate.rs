//! A guess at what an unfinished position is worth to the side to move.

use super::race;
use crate::games::draughts::rules::{DameMoves, Position, Rules, Side, Squares};

/// No guess is further from zero.
pub const MAX_GUESS: i32 = 20_000;

#[inline]
pub fn evaluate(rules: &Rules, position: &Position) -> i32 {
    let (mover, other) = (position.next, position.next.other());
    let lead = if let (Some(worth), Some(scores)) = (rules.score, rules.scores(position)) {
        let of =
            |side: Side| i64::from(worth) * promise(position, side) - 16 * scores[side.index()];
        // Scaled, so that a large worth leaves room below the limit.
        16 * (of(mover) - of(other)) / i64::from(worth).abs().max(16)
    } else if rules.capture && rules.dame != DameMoves::Forward {
        material_lead(position).into()
    } else {
        (stamina(rules, position, mover) - stamina(rules, position, other)).into()
    };
    lead.clamp((-MAX_GUESS).into(), MAX_GUESS.into()) as i32
}

fn men(position: &Position, side: Side) -> u64 {
    position.occupied_by(side) & !position.dames()
}

/// The dames that `side` may yet make, in sixteenths.
fn promise(position: &Position, side: Side) -> i64 {
    let men = men(position, side);
    i64::from(14 * men.count_ones() - race::rows_to_go(men, side))
}

/// How long `side` can keep moving. Without captures the two fronts usually lock, and then the room
/// behind them counts for more than the way still to go.
fn stamina(rules: &Rules, position: &Position, side: Side) -> i32 {
    let weight_of_room = if rules.capture { 1 } else { 5 };
    let tireless = if rules.dame == DameMoves::Forward { 0 } else { position.dame_count(side) };
    (4 * race::potential(rules, position, side)
        + weight_of_room * race::room(position, side)
        + 150 * tireless) as i32
}

/// Where dames roam, the side with more wins by exchanging pieces and closing in on the rest.
fn material_lead(position: &Position) -> i32 {
    let material = |side: Side| {
        let men = men(position, side);
        (115 * men.count_ones() - 3 * race::rows_to_go(men, side) + 150 * position.dame_count(side))
            as i32
    };
    let (mover, other) = (position.next, position.next.other());
    let lead = material(mover) - material(other);
    let pieces = (position.count(mover) + position.count(other)) as i32;
    let chase = match lead {
        60.. => -gap(position, mover),
        ..=-60 => gap(position, other),
        _ => 0,
    };
    lead + lead * (24 - pieces) / 24 + chase
}

/// How far the dames of `hunter` are from their nearest opponents, in all.
fn gap(position: &Position, hunter: Side) -> i32 {
    let dames = Squares(position.occupied_by(hunter) & position.dames());
    let nearest = dames.filter_map(|dame| {
        let prey = Squares(position.occupied_by(hunter.other()));
        prey.map(|prey| prey.row().abs_diff(dame.row()).max(prey.column().abs_diff(dame.column())))
            .min()
    });
    nearest.map(i32::from).sum()
}
