//! The position that is sought, and what rules it out from another without a search.

use super::route::{Route, Span, Ways};
use crate::games::draughts::rules::{Crown, PIECES, Piece, Position, Rules, Side, Skip, Square};

/// Why no game leads from one position to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier {
    /// The side's count of moves has gone down.
    FewerMoves(Side),
    /// The counts of moves, or the side to move, do not fit with taking turns.
    Turns,
    /// The piece was not on the board.
    Appeared(Piece),
    /// The piece has gone, under rules that take none.
    Vanished(Piece),
    /// The piece, as it is at the end, cannot get from the one square to the other.
    NoRoute(Piece, Square, Square),
    /// The side's count of dames should have risen by a number in this range.
    Dames(Side, u32, u32),
    /// The side's pieces need at least so many moves.
    TooFar(Side, u32),
    /// The side's pieces can use at most so many moves.
    TooNear(Side, u32),
    /// Every order of moves has been tried.
    NoOrder,
}

/// A position to be reached.
pub struct Goal {
    pub rules: Rules,
    pub position: Position,
    /// Either side may be the one to move.
    pub is_turn_open: bool,
    routes: [Vec<Route>; 2],
}

/// How a side stands towards the goal.
#[derive(Clone, Copy, Default)]
pub struct Slack {
    /// The moves that it has beyond the fewest that its pieces need.
    pub spare: u32,
    /// The rows that it has to make up by jumping.
    pub jumps: u32,
}

impl Goal {
    pub fn new(rules: Rules, position: Position, is_turn_open: bool) -> Self {
        let routes = Side::BOTH.map(|side| {
            let ways = Ways::new(&rules, side);
            let place = |index| position.piece(side, index).zip(position.square_of(side, index));
            (0..PIECES).map(|index| Route::to(place(index), &ways)).collect()
        });
        Self { rules, position, is_turn_open, routes }
    }

    pub fn is_at(&self, position: &Position) -> bool {
        *position == self.position
            || (self.is_turn_open && position.with_next(self.position.next) == self.position)
    }

    #[inline]
    pub fn span(&self, position: &Position, side: Side, index: u8) -> Option<Span> {
        let square = position.square_of(side, index)?;
        self.routes[side.index()][usize::from(index)].from(position.has_dame_on(square), square)
    }

    /// Whether the counts of moves can come about by taking turns from `start`.
    pub fn check_turns(&self, start: &Position) -> Result<(), Barrier> {
        let left = |side: Side| {
            let [made, due] =
                [start, &self.position].map(|position| position.moves_made[side.index()]);
            due.checked_sub(made).ok_or(Barrier::FewerMoves(side))
        };
        let next = match left(start.next)?.checked_sub(left(start.next.other())?) {
            _ if self.rules.skip == Skip::Uncounted => return Ok(()),
            Some(0) => start.next,
            Some(1) => start.next.other(),
            _ => return Err(Barrier::Turns),
        };
        if self.is_turn_open || next == self.position.next { Ok(()) } else { Err(Barrier::Turns) }
    }

    /// Holds each of `side`'s pieces to its route, and their sums to the counters.
    pub fn slack(&self, position: &Position, side: Side) -> Result<Slack, Barrier> {
        let may_vanish = self.rules.capture || self.rules.crown == Crown::Replace;
        let (mut fewest, mut most, mut must_crown, mut may_crown) = (0, 0u32, 0, 0);
        for index in 0..PIECES {
            let due = self.position.piece(side, index);
            let Some(square) = position.square_of(side, index) else {
                if let Some(piece) = due {
                    return Err(Barrier::Appeared(piece));
                }
                continue;
            };
            let is_dame = position.has_dame_on(square);
            let span = match (due, self.span(position, side, index)) {
                (Some(piece), None) => {
                    let place = self.position.square_of(side, index).unwrap_or(square);
                    return Err(Barrier::NoRoute(piece, square, place));
                }
                (None, _) if !may_vanish => {
                    return Err(Barrier::Vanished(Piece { side, index, is_dame }));
                }
                (_, span) => span.unwrap_or_default(),
            };
            fewest += u32::from(span.fewest);
            most = most.saturating_add(if span.most == Span::ENDLESS {
                u32::MAX
            } else {
                span.most.into()
            });
            must_crown += u32::from(!is_dame && due.is_some_and(|piece| piece.is_dame));
            may_crown += u32::from(!is_dame && due.is_none_or(|piece| piece.is_dame));
        }
        let dames =
            self.position.dames_made[side.index()].checked_sub(position.dames_made[side.index()]);
        let moves =
            self.position.moves_made[side.index()].checked_sub(position.moves_made[side.index()]);
        match moves.ok_or(Barrier::FewerMoves(side))? {
            moves if moves < fewest => Err(Barrier::TooFar(side, fewest)),
            moves if moves > most && self.rules.skip != Skip::Counted => {
                Err(Barrier::TooNear(side, most))
            }
            _ if dames.is_none_or(|dames| !(must_crown..=may_crown).contains(&dames)) => {
                Err(Barrier::Dames(side, must_crown, may_crown))
            }
            moves => Ok(Slack { spare: moves - fewest, jumps: most.saturating_sub(moves) }),
        }
    }
}
