//! Checks one attempt directly, and finds what stands in its way.

use super::generate::jumped_squares;
use super::{Attempt, DameMoves, Move, MoveKind, Position, Rules, Square};

/// What makes a hop illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The piece is not on the board, or was given nowhere to go.
    NoPiece,
    SameSquare,
    Unplayable,
    Occupied,
    Backwards,
    NotDiagonal,
    TooFar,
    /// A piece on this square is in a slide's way.
    Blocked(Square),
    NothingToJump,
    /// The piece between may not be jumped by this side.
    WrongHurdle,
    JumpedTwice,
    HomeFull,
    /// Only jumps are legal now.
    MustJump,
    /// The jump stops where it can go on.
    MustGoOn,
    /// Only a jump can be followed by another hop, and only by a jump.
    NotAllJumps,
    TooManyHops,
    EndedByPromotion,
    /// A teleport, when there are other moves.
    NotStuck,
    TakeMissing,
    TakeUnwanted,
    TakeAbsent,
}

/// Why an attempt is illegal, and at which hop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub obstacle: Obstacle,
    /// The landing at fault, from 0.
    pub hop: u8,
    /// The two ends of that hop.
    pub from: Square,
    pub to: Square,
}

impl Obstacle {
    pub fn is_about_taking(self) -> bool {
        matches!(self, Self::TakeMissing | Self::TakeUnwanted | Self::TakeAbsent)
    }

    /// The refusal of hop number `hop` for this reason.
    pub fn at(self, hop: u8, from: Square, to: Square) -> Refusal {
        Refusal { obstacle: self, hop, from, to }
    }
}

impl Rules {
    /// The move that `attempt` is, exactly when [`legal_moves`](Self::legal_moves) lists it.
    pub fn resolve(&self, position: &Position, attempt: &Attempt) -> Result<Move, Refusal> {
        let (Some(from), Some(&to)) =
            (position.square_of(position.next, attempt.piece), attempt.landings.first())
        else {
            return Err(Obstacle::NoPiece.at(0, Square::default(), Square::default()));
        };
        let kind =
            self.first_hop(position, from, to).map_err(|obstacle| obstacle.at(0, from, to))?;
        let mut legal = Move::direct(kind, attempt.piece, from, to);
        for (hop, &to) in (1..).zip(&attempt.landings[1..]) {
            self.later_hop(position, legal, to)
                .map_err(|obstacle| obstacle.at(hop, legal.to, to))?;
            legal = legal.extended(to);
        }
        self.finish(position, legal, attempt.takes).map_err(|obstacle| {
            let (from, to) = legal.hops().last().unwrap_or((from, to));
            obstacle.at(legal.hop_count() as u8 - 1, from, to)
        })
    }

    /// Like [`resolve`](Self::resolve) for a move of one hop. Where the rules are constant, little of it is left.
    #[inline(always)]
    pub fn resolve_hop(&self, position: &Position, from: Square, to: Square) -> Option<Move> {
        let piece = position.index_at(position.next, from)?;
        let kind = self.first_hop(position, from, to).ok()?;
        self.finish(position, Move::direct(kind, piece, from, to), None).ok()
    }

    #[inline(always)]
    fn first_hop(
        &self,
        position: &Position,
        from: Square,
        to: Square,
    ) -> Result<MoveKind, Obstacle> {
        if self.hops(position, from, from, 0) & to.bit() != 0 {
            Ok(MoveKind::Jump)
        } else if self.slides(position, from) & to.bit() != 0 {
            if self.must_jump && self.can_jump(position) {
                Err(Obstacle::MustJump)
            } else {
                Ok(MoveKind::Slide)
            }
        } else if position.has_dame_on(from) && self.teleport_squares(position) & to.bit() != 0 {
            if self.can_slide_or_jump(position) {
                Err(Obstacle::NotStuck)
            } else {
                Ok(MoveKind::Teleport)
            }
        } else {
            Err(self.obstacle(position, from, from, to))
        }
    }

    fn later_hop(&self, position: &Position, so_far: Move, to: Square) -> Result<(), Obstacle> {
        let is_jump = so_far.kind == MoveKind::Jump;
        if is_jump && self.onward_hops(position, so_far) & to.bit() != 0 {
            return Ok(());
        }
        let is_hop = to.row().abs_diff(so_far.to.row()) == 2
            && to.column().abs_diff(so_far.to.column()) == 2;
        Err(if so_far.hop_count() >= self.max_hops() {
            Obstacle::TooManyHops
        } else if position.promotes(so_far.from, so_far.to) {
            Obstacle::EndedByPromotion
        } else if !is_jump || !is_hop {
            Obstacle::NotAllJumps
        } else if jumped_squares(so_far) & so_far.to.halfway_to(to).bit() != 0 {
            Obstacle::JumpedTwice
        } else {
            self.obstacle(position, so_far.from, so_far.to, to)
        })
    }

    #[inline(always)]
    fn finish(
        &self,
        position: &Position,
        legal: Move,
        takes: Option<u8>,
    ) -> Result<Move, Obstacle> {
        if self.must_jump && legal.kind == MoveKind::Jump && self.onward_hops(position, legal) != 0
        {
            return Err(Obstacle::MustGoOn);
        }
        match (self.takeable(position, legal), takes) {
            (0, None) => Ok(legal),
            (0, Some(_)) => Err(Obstacle::TakeUnwanted),
            (_, None) => Err(Obstacle::TakeMissing),
            (takeable, Some(taken)) => match position.square_of(position.next.other(), taken) {
                Some(square) if takeable & square.bit() != 0 => Ok(legal.taking(taken)),
                _ => Err(Obstacle::TakeAbsent),
            },
        }
    }

    /// Why the piece that began on `origin` cannot go from `at` to `to`, given that it cannot.
    pub fn obstacle(
        &self,
        position: &Position,
        origin: Square,
        at: Square,
        to: Square,
    ) -> Obstacle {
        let rows = i64::from(to.row()) - i64::from(at.row());
        let columns = i64::from(to.column()) - i64::from(at.column());
        let is_forward =
            to.row().abs_diff(position.next.far_row()) < at.row().abs_diff(position.next.far_row());
        let may_go_back = self.may_go_back(position, origin);
        let is_queen = may_go_back && self.dame == DameMoves::Queen && at == origin;
        let is_diagonal = rows.abs() == columns.abs();
        let is_occupied = |square: Square| position.piece_at(square).is_some() && square != origin;
        let mut between = (1..rows.abs().max(columns.abs())).filter_map(|distance| {
            at.shifted(rows.signum() * distance, columns.signum() * distance)
        });
        let blocker = between.find(|square| is_occupied(*square));
        match blocker {
            _ if to == at => Obstacle::SameSquare,
            _ if !to.is_playable() => Obstacle::Unplayable,
            _ if rows != 0 && !is_forward && !may_go_back => Obstacle::Backwards,
            _ if !(is_diagonal || (is_queen && rows * columns == 0)) => Obstacle::NotDiagonal,
            _ if rows.abs() > 2 && !is_queen => Obstacle::TooFar,
            _ if is_occupied(to) => Obstacle::Occupied,
            Some(square) if rows.abs() != 2 || !is_diagonal => Obstacle::Blocked(square),
            Some(square) if self.jumpable(position) & square.bit() == 0 => Obstacle::WrongHurdle,
            None if rows.abs() == 2 => Obstacle::NothingToJump,
            _ => Obstacle::HomeFull,
        }
    }
}
