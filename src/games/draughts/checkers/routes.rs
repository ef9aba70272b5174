//! Finds the legal move that a written one means, when it may leave out landings.

use super::notation::Written;
use crate::games::draughts::rules::{Attempt, Move, Position, Rules, Square};

#[inline]
pub fn resolve(position: &Position, written: &Written) -> Option<Move> {
    let attempt = attempt(position, written)?;
    Rules::english().resolve(position, &attempt).ok().or_else(|| {
        match fitting(position, written)[..] {
            [only] => Some(only),
            _ => None,
        }
    })
}

/// `written` taken at its word, if it moves a piece of the side to move between squares that exist.
#[inline]
pub fn attempt(position: &Position, written: &Written) -> Option<Attempt> {
    let piece = position.piece_at(written.from)?;
    (piece.side == position.next && written.off_board.is_none()).then_some(Attempt {
        piece: piece.index,
        landings: written.landings,
        takes: None,
    })
}

/// The jumps with the ends of `written` that pass its other squares in order. Routes that capture the
/// same pieces, as a king's round trip does in either direction, count as one.
pub fn fitting(position: &Position, written: &Written) -> Vec<Move> {
    if written.off_board.is_some() {
        return Vec::new();
    }
    let mut routes = Rules::english().jumps_from(position, written.from);
    routes.retain(|&route| fits(route, written));
    if routes.len() < 2 {
        return routes;
    }
    let mut captures = Vec::new();
    routes.retain(|&route| {
        let captured: u64 = route.jumped().map(Square::bit).sum();
        let is_new = !captures.contains(&captured);
        captures.push(captured);
        is_new
    });
    routes
}

fn fits(route: Move, written: &Written) -> bool {
    let mut landings = route.landings();
    written.landings.last() == Some(&route.to)
        && (written.landings.iter()).all(|named| landings.any(|landing| landing == *named))
}
