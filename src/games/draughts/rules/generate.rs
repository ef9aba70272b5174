//! Lists the legal moves.

use super::board::row_squares;
use super::{
    Crown, DameMoves, HomeFull, Jump, Move, MoveKind, PIECES, Position, Rules, Side, Skip, Square,
    Squares,
};

const DIAGONAL_WAYS: [(i64, i64); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
/// Along a row or a column, the next playable square is two away.
const STRAIGHT_WAYS: [(i64, i64); 4] = [(-2, 0), (2, 0), (0, -2), (0, 2)];

impl Rules {
    /// Appends the legal moves: by piece number, and for each piece step left, step right, jump left
    /// and jump right; then what the options add.
    pub fn legal_moves(&self, position: &Position, moves: &mut Vec<Move>) {
        let first = moves.len();
        let side = position.next;
        let may_slide = !(self.must_jump && self.can_jump(position));
        for piece in 0..PIECES {
            let Some(from) = position.square_of(side, piece) else {
                continue;
            };
            let slides = if may_slide { self.slides(position, from) } else { 0 };
            let hops = self.hops(position, from, from, 0);
            let forward = from.steps(side) | (from.jumps(side) & hops);
            for reach in [forward, !forward] {
                for to in Squares(slides & reach) {
                    self.add(position, Move::direct(MoveKind::Slide, piece, from, to), moves);
                }
                for to in Squares(hops & reach) {
                    self.add_jumps(position, Move::direct(MoveKind::Jump, piece, from, to), moves);
                }
            }
        }
        if moves.len() == first {
            for (dame, from) in position.pieces(side).filter(|(piece, _)| piece.is_dame) {
                let teleports = Squares(self.teleport_squares(position));
                moves.extend(
                    teleports.map(|to| Move::direct(MoveKind::Teleport, dame.index, from, to)),
                );
            }
        }
        if moves.len() > first && self.skip != Skip::Off {
            moves.push(Move::skip());
        }
    }

    /// The legal moves as a new list.
    pub fn moves(&self, position: &Position) -> Vec<Move> {
        let mut moves = Vec::new();
        self.legal_moves(position, &mut moves);
        moves
    }

    /// The legal jumps of the piece on `from`, if it is the mover's.
    pub fn jumps_from(&self, position: &Position, from: Square) -> Vec<Move> {
        let mut jumps = Vec::new();
        if let Some(piece) = position.index_at(position.next, from) {
            for to in Squares(self.hops(position, from, from, 0)) {
                self.add_jumps(position, Move::direct(MoveKind::Jump, piece, from, to), &mut jumps);
            }
        }
        jumps
    }

    /// Whether the game goes on.
    pub fn can_move(&self, position: &Position) -> bool {
        self.can_slide_or_jump(position)
            || (position.dame_count(position.next) > 0 && self.teleport_squares(position) != 0)
    }

    pub(super) fn can_slide_or_jump(&self, position: &Position) -> bool {
        let own = position.occupied_by(position.next);
        let dames = own & position.dames();
        let steps = diagonal_neighbours(own & !dames, position.next)
            & position.vacant()
            & !self.barred_squares(position);
        steps != 0
            || self.can_jump(position)
            || Squares(dames).any(|from| self.slides(position, from) != 0)
    }

    #[inline(always)]
    pub fn can_jump(&self, position: &Position) -> bool {
        let (side, hurdles) = (position.next, self.jumpable(position));
        let own = position.occupied_by(side);
        let dames = own & position.dames();
        // A shift that wraps round the edge lands on a light square, where nothing stands.
        let landings = |pieces: u64, way: Side| match way {
            Side::A => ((pieces << 7 & hurdles) << 7) | ((pieces << 9 & hurdles) << 9),
            Side::B => ((pieces >> 7 & hurdles) >> 7) | ((pieces >> 9 & hurdles) >> 9),
        };
        let backward =
            if self.dame == DameMoves::Forward { 0 } else { landings(dames, side.other()) };
        let plain = landings(own & !dames, side) & !self.barred_squares(position);
        (plain | landings(dames, side) | backward) & position.vacant() != 0
    }

    fn add_jumps(&self, position: &Position, jump: Move, moves: &mut Vec<Move>) {
        let onward = self.onward_hops(position, jump);
        if onward == 0 || !self.must_jump {
            self.add(position, jump, moves);
        }
        for landing in Squares(onward) {
            self.add_jumps(position, jump.extended(landing), moves);
        }
    }

    /// Adds `legal`, once for each piece that it may take.
    #[inline]
    fn add(&self, position: &Position, legal: Move, moves: &mut Vec<Move>) {
        let takeable = self.takeable(position, legal);
        if takeable == 0 {
            return moves.push(legal);
        }
        let victims = position
            .pieces(position.next.other())
            .filter(|(_, square)| takeable & square.bit() != 0);
        moves.extend(victims.map(|(victim, _)| legal.taking(victim.index)));
    }

    /// The squares of the opponents that `legal` must choose one of, under `crown=replace`.
    #[inline]
    pub(super) fn takeable(&self, position: &Position, legal: Move) -> u64 {
        if self.crown != Crown::Replace || !position.promotes(legal.from, legal.to) {
            return 0;
        }
        let captured = if self.capture { jumped_squares(legal) } else { 0 };
        position.occupied_by(position.next.other()) & !captured
    }

    /// The pieces that the mover may jump over.
    #[inline]
    pub(super) fn jumpable(&self, position: &Position) -> u64 {
        match self.jump {
            Jump::Own => position.occupied_by(position.next),
            Jump::Opponent => position.occupied_by(position.next.other()),
            Jump::Any => !position.vacant(),
        }
    }

    #[inline]
    pub(super) fn may_go_back(&self, position: &Position, from: Square) -> bool {
        self.dame != DameMoves::Forward && position.has_dame_on(from)
    }

    /// The far row, while a full home row forbids promotion.
    #[inline]
    fn barred_squares(&self, position: &Position) -> u64 {
        let is_barred = self.home_full == HomeFull::Forbid
            && self.crown == Crown::Home
            && position.is_home_full(position.next);
        if is_barred { row_squares(position.next.far_row()) } else { 0 }
    }

    /// The squares that the piece on `from` may come to rest on.
    #[inline]
    fn open_to(&self, position: &Position, from: Square) -> u64 {
        position.vacant()
            & !if position.has_dame_on(from) { 0 } else { self.barred_squares(position) }
    }

    /// Where the piece on `from` can go without jumping, whether or not a jump is compulsory.
    #[inline(always)]
    pub(super) fn slides(&self, position: &Position, from: Square) -> u64 {
        let mut reach = from.steps(position.next);
        if self.may_go_back(position, from) {
            let ray = |way, length| ray(position, from, way, length);
            reach |= from.steps(position.next.other());
            reach |= match self.dame {
                DameMoves::Forward | DameMoves::Both => 0,
                DameMoves::Leap => {
                    let diagonals = DIAGONAL_WAYS.iter().map(|way| ray(*way, 2));
                    diagonals.chain(STRAIGHT_WAYS[..2].iter().map(|way| ray(*way, 1))).sum()
                }
                DameMoves::Queen => {
                    DIAGONAL_WAYS.iter().chain(&STRAIGHT_WAYS).map(|way| ray(*way, 7)).sum()
                }
            };
        }
        reach & self.open_to(position, from)
    }

    /// Where the piece that began on `from` and is now on `at` can hop, sparing the squares `jumped`.
    #[inline(always)]
    pub(super) fn hops(&self, position: &Position, from: Square, at: Square, jumped: u64) -> u64 {
        let backward =
            if self.may_go_back(position, from) { at.jumps(position.next.other()) } else { 0 };
        let reach =
            (at.jumps(position.next) | backward) & (self.open_to(position, from) | from.bit());
        let hurdles = self.jumpable(position) & !jumped;
        let beyond = |step: u32| {
            ((at.bit() << step & hurdles) << step) | ((at.bit() >> step & hurdles) >> step)
        };
        reach & (beyond(7) | beyond(9))
    }

    /// Where `jump` can hop next.
    #[inline(always)]
    pub(super) fn onward_hops(&self, position: &Position, jump: Move) -> u64 {
        if jump.hop_count() >= self.max_hops() || position.promotes(jump.from, jump.to) {
            return 0;
        }
        self.hops(position, jump.from, jump.to, jumped_squares(jump))
    }

    /// Where a dame could teleport, if its side had no other move.
    pub(super) fn teleport_squares(&self, position: &Position) -> u64 {
        if self.teleport { position.vacant() & row_squares(position.next.far_row()) } else { 0 }
    }
}

/// The squares one step forward of `pieces`, and some light ones where a shift wraps round the edge.
fn diagonal_neighbours(pieces: u64, side: Side) -> u64 {
    match side {
        Side::A => pieces << 7 | pieces << 9,
        Side::B => pieces >> 7 | pieces >> 9,
    }
}

#[inline(always)]
pub(super) fn jumped_squares(jump: Move) -> u64 {
    match (jump.kind, jump.hop_count()) {
        (MoveKind::Jump, 1) => jump.from.halfway_to(jump.to).bit(),
        _ => jump.jumped().map(Square::bit).sum(),
    }
}

/// The empty squares from `from` along `way`, up to `length` of them or the first piece.
fn ray(position: &Position, from: Square, way: (i64, i64), length: i64) -> u64 {
    let squares =
        (1..=length).map_while(|distance| from.shifted(way.0 * distance, way.1 * distance));
    squares.map(Square::bit).take_while(|bit| position.vacant() & bit != 0).sum()
}
