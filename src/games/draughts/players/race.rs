//! Where pieces only go forward and none is taken, the game is a race to run out of moves last.
//! Counting moves then settles many endings long before a search would reach their end.

use crate::games::draughts::rules::{Crown, DameMoves, Position, Rules, Side, Skip, Squares};

const ROW: u64 = 0xff;

/// The rows that `pieces` of `side` have still to go, in all.
#[inline]
pub fn rows_to_go(pieces: u64, side: Side) -> u32 {
    // Each mask has the rows with one bit of their number set.
    let rows = (pieces & 0xff00_ff00_ff00_ff00).count_ones()
        + 2 * (pieces & 0xffff_0000_ffff_0000).count_ones()
        + 4 * (pieces & 0xffff_ffff_0000_0000).count_ones();
    match side {
        Side::A => 7 * pieces.count_ones() - rows,
        Side::B => rows,
    }
}

/// The pieces of `side` that promotion can send back for a second crossing.
#[inline]
fn returning(rules: &Rules, position: &Position, side: Side) -> u64 {
    match rules.crown {
        Crown::Stay => 0,
        Crown::Home | Crown::Replace => position.occupied_by(side) & !position.dames(),
    }
}

/// The moves that `side` has left if nothing is ever in its way.
#[inline]
pub fn potential(rules: &Rules, position: &Position, side: Side) -> u32 {
    rows_to_go(position.occupied_by(side), side) + 7 * returning(rules, position, side).count_ones()
}

/// Whether [`winner`] is sound under `rules`.
pub fn applies(rules: &Rules) -> bool {
    rules.dame == DameMoves::Forward
        && rules.crown != Crown::Replace
        && rules.skip == Skip::Off
        && rules.score.is_none()
        && !(rules.capture || rules.must_jump || rules.teleport)
}

/// The side that is sure to outlast the other, and the most plies that it can take.
#[inline]
pub fn winner(rules: &Rules, position: &Position) -> Option<(Side, u32)> {
    Side::BOTH.into_iter().find_map(|side| {
        let loser = side.other();
        // A piece that comes back can get in the way anywhere.
        if returning(rules, position, loser) != 0 {
            return None;
        }
        let losers_moves = most_moves(rules, position, loser);
        let needed = losers_moves + u32::from(side == position.next);
        (potential(rules, position, side) >= needed && sure_moves(rules, position, side) >= needed)
            .then_some((side, losers_moves + needed))
    })
}

/// A row has four squares, so the fifth piece stops a row short and the ninth two.
fn most_moves(rules: &Rules, position: &Position, side: Side) -> u32 {
    let count = position.count(side);
    potential(rules, position, side) - count.saturating_sub(4) - count.saturating_sub(8)
}

#[inline]
fn steps(pieces: u64, side: Side) -> u64 {
    Squares::playable().0
        & match side {
            Side::A => pieces << 7 | pieces << 9,
            Side::B => pieces >> 7 | pieces >> 9,
        }
}

/// The steps that `side` can make on squares which the opponent can never reach.
fn sure_moves(rules: &Rules, position: &Position, side: Side) -> u32 {
    let opponents = position.occupied_by(side.other());
    let contested = (0..7).fold(opponents, |reach, _| reach | steps(reach, side.other()));
    // A promoted piece could come back in the way of the others, so none is promoted.
    let far_row = match returning(rules, position, side) {
        0 => 0,
        _ => ROW << (8 * side.far_row()),
    };
    walk(position, side, contested | far_row)
}

/// The steps that `side` can make on squares that the opponent neither holds nor can step to now.
#[inline]
pub fn room(position: &Position, side: Side) -> u32 {
    let opponents = position.occupied_by(side.other());
    walk(position, side, opponents | steps(opponents, side.other()) & position.vacant())
}

/// The steps of one plan: each piece in turn, foremost first, goes as far as it can outside `barred`.
#[inline]
fn walk(position: &Position, side: Side, barred: u64) -> u32 {
    // Turned half round, b's board is a's.
    let upright = |squares: u64| {
        if side == Side::A { squares } else { squares.reverse_bits() }
    };
    let free = upright(Squares::playable().0 & !barred);
    let mut waiting = upright(position.occupied_by(side));
    let mut open = free & !waiting;
    let mut count = 0;
    while waiting != 0 {
        let piece = 1 << waiting.ilog2();
        waiting ^= piece;
        let mut front = piece;
        while let ahead @ 1.. = steps(front, Side::A) & open {
            front = ahead;
            count += 1;
        }
        open = (open | piece & free) & !(1 << front.trailing_zeros());
    }
    count
}
