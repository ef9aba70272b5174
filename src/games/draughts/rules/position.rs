//! A position, and what a move does to it.

use super::board::{PLAYABLE, row_squares};
use super::generate::jumped_squares;
use super::{Crown, HomeFull, Move, MoveKind, Rules, Side, Skip, Square, Squares};

/// The pieces that a side starts with.
pub const PIECES: u8 = 12;
const ABSENT: u8 = u8::MAX;

/// A numbered piece, wherever it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub side: Side,
    /// The piece's number less one.
    pub index: u8,
    pub is_dame: bool,
}

/// Pieces on distinct playable squares, the counters and the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    occupied: [u64; 2],
    dames: u64,
    squares: [[u8; PIECES as usize]; 2],
    pub moves_made: [u32; 2],
    pub dames_made: [u32; 2],
    pub next: Side,
}

impl Position {
    pub fn empty() -> Self {
        Self {
            occupied: [0; 2],
            dames: 0,
            squares: [[ABSENT; PIECES as usize]; 2],
            moves_made: [0; 2],
            dames_made: [0; 2],
            next: Side::A,
        }
    }

    /// game1: each side fills its first three rows, and is numbered from its home row.
    pub fn standard() -> Self {
        Self {
            occupied: [PLAYABLE & 0xff_ffff, PLAYABLE & (0xff_ffff << 40)],
            squares: [
                [1, 3, 5, 7, 8, 10, 12, 14, 17, 19, 21, 23],
                [56, 58, 60, 62, 49, 51, 53, 55, 40, 42, 44, 46],
            ],
            ..Self::empty()
        }
    }

    pub fn with_next(self, next: Side) -> Self {
        Self { next, ..self }
    }

    /// Puts an absent piece on an empty playable square. Returns whether it could.
    pub fn place(&mut self, piece: Piece, square: Square) -> bool {
        let is_free =
            self.vacant() & square.bit() != 0 && self.square_of(piece.side, piece.index).is_none();
        if !is_free || piece.index >= PIECES {
            return false;
        }
        self.squares[piece.side.index()][usize::from(piece.index)] = square.index() as u8;
        self.occupied[piece.side.index()] |= square.bit();
        self.dames |= if piece.is_dame { square.bit() } else { 0 };
        true
    }

    /// Takes whatever is on `square` off the board.
    pub fn remove(&mut self, square: Square) {
        if let Some(piece) = self.piece_at(square) {
            self.squares[piece.side.index()][usize::from(piece.index)] = ABSENT;
            self.occupied[piece.side.index()] &= !square.bit();
            self.dames &= !square.bit();
        }
    }

    /// The bitboard of `side`'s pieces.
    #[inline]
    pub fn occupied_by(&self, side: Side) -> u64 {
        self.occupied[side.index()]
    }

    /// The bitboard of both sides' dames.
    #[inline]
    pub fn dames(&self) -> u64 {
        self.dames
    }

    /// The bitboard of the empty playable squares.
    #[inline]
    pub fn vacant(&self) -> u64 {
        PLAYABLE & !(self.occupied[0] | self.occupied[1])
    }

    #[inline]
    pub fn has_dame_on(&self, square: Square) -> bool {
        self.dames & square.bit() != 0
    }

    #[inline]
    pub fn square_of(&self, side: Side, index: u8) -> Option<Square> {
        let square = *self.squares[side.index()].get(usize::from(index))?;
        (square != ABSENT).then(|| Square::from_index(square))
    }

    pub fn piece(&self, side: Side, index: u8) -> Option<Piece> {
        self.square_of(side, index).map(|square| Piece {
            side,
            index,
            is_dame: self.has_dame_on(square),
        })
    }

    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let side = Side::BOTH[usize::from(self.occupied[1] & square.bit() != 0)];
        Some(Piece { side, index: self.index_at(side, square)?, is_dame: self.has_dame_on(square) })
    }

    /// The number less one of `side`'s piece on `square`.
    #[inline(always)]
    pub fn index_at(&self, side: Side, square: Square) -> Option<u8> {
        const ONES: u128 = u128::MAX / 0xff;

        if self.occupied_by(side) & square.bit() == 0 {
            return None;
        }
        // All twelve are compared at once: the first byte that becomes zero is the piece's.
        let mut squares = [ABSENT; 16];
        squares[..usize::from(PIECES)].copy_from_slice(&self.squares[side.index()]);
        let differences = u128::from_le_bytes(squares) ^ (ONES * square.index() as u128);
        let zeros = differences.wrapping_sub(ONES) & !differences & (ONES << 7);
        Some((zeros.trailing_zeros() / 8) as u8)
    }

    /// `side`'s pieces on the board, in number order.
    pub fn pieces(&self, side: Side) -> impl Iterator<Item = (Piece, Square)> + Clone {
        (0..PIECES)
            .filter_map(move |index| Some((self.piece(side, index)?, self.square_of(side, index)?)))
    }

    /// Both sides' pieces on the board, a's first.
    pub fn all_pieces(&self) -> impl Iterator<Item = (Piece, Square)> {
        self.pieces(Side::A).chain(self.pieces(Side::B))
    }

    pub fn count(&self, side: Side) -> u32 {
        self.occupied_by(side).count_ones()
    }

    pub fn dame_count(&self, side: Side) -> u32 {
        (self.occupied_by(side) & self.dames).count_ones()
    }

    /// Whether the mover's piece on `from` becomes a dame by landing on `to`.
    #[inline]
    pub fn promotes(&self, from: Square, to: Square) -> bool {
        (to.row() == self.next.far_row()) & !self.has_dame_on(from)
    }

    pub fn is_home_full(&self, side: Side) -> bool {
        self.vacant() & row_squares(side.home_row()) == 0
    }
}

impl Rules {
    #[inline(always)]
    pub fn play(&self, position: &mut Position, legal: Move) {
        let side = position.next.index();
        let is_counted = legal.kind != MoveKind::Skip || self.skip == Skip::Counted;
        position.moves_made[side] = position.moves_made[side].saturating_add(u32::from(is_counted));
        if legal.kind != MoveKind::Skip {
            let (promotes, was_dame) =
                (position.promotes(legal.from, legal.to), position.has_dame_on(legal.from));
            position.occupied[side] &= !legal.from.bit();
            position.dames &= !legal.from.bit();
            if self.capture && legal.kind == MoveKind::Jump {
                capture(position, jumped_squares(legal));
            }
            let resting = if promotes { self.crown(position, legal) } else { legal.to };
            position.occupied[side] |= resting.bit();
            position.dames |= resting.bit() * u64::from(promotes | was_dame);
            position.squares[side][usize::from(legal.piece)] = resting.index() as u8;
        }
        position.next = position.next.other();
    }

    /// Plays a forward step or jump that neither promotes nor captures, which most moves are.
    /// `None` leaves the position alone, and the move may still be legal.
    #[inline(always)]
    pub fn play_ordinary(&self, position: &mut Position, piece: Piece, to: Square) -> Option<Move> {
        let side = position.next;
        if piece.side != side || self.must_jump || self.capture {
            return None;
        }
        let from = position.square_of(side, piece.index)?;
        // Steps and jumps alternate unpredictably, so each test is a bit, and none a branch.
        let bit = |squares: u64, square: Square| squares >> square.index() & 1;
        let (is_jump, is_dame) = (bit(from.jumps(side), to), bit(position.dames, from));
        let reaches = bit(from.steps(side), to)
            | (is_jump & bit(self.jumpable(position), from.halfway_to(to)));
        let is_open = bit(position.vacant() & !row_squares(side.far_row()), to);
        if reaches & is_open == 0 || is_dame != u64::from(piece.is_dame) {
            return None;
        }
        let both_ends = from.bit() | to.bit();
        position.occupied[side.index()] ^= both_ends;
        position.dames ^= both_ends & is_dame.wrapping_neg();
        position.squares[side.index()][usize::from(piece.index)] = to.index() as u8;
        position.moves_made[side.index()] = position.moves_made[side.index()].saturating_add(1);
        position.next = side.other();
        Some(Move::direct(
            std::hint::select_unpredictable(is_jump == 1, MoveKind::Jump, MoveKind::Slide),
            piece.index,
            from,
            to,
        ))
    }

    /// The position that `legal` leads to.
    pub fn after(&self, position: &Position, legal: Move) -> Position {
        let mut next = *position;
        self.play(&mut next, legal);
        next
    }

    /// Counts a new dame, and says where it goes.
    #[inline(never)]
    fn crown(&self, position: &mut Position, legal: Move) -> Square {
        let side = position.next;
        position.dames_made[side.index()] = position.dames_made[side.index()].saturating_add(1);
        let resting = match self.crown {
            Crown::Stay => None,
            Crown::Replace => legal.takes.and_then(|taken| position.square_of(side.other(), taken)),
            Crown::Home => {
                let rows = if self.home_full == HomeFull::NextRow { 8 } else { 1 };
                let mut from_home = (0..rows).map(|distance| side.home_row().abs_diff(distance));
                from_home.find_map(|row| Squares(position.vacant() & row_squares(row)).next())
            }
        };
        let Some(resting) = resting else { return legal.to };
        // Under `crown=replace`, the piece that is taken stands there.
        position.remove(resting);
        resting
    }

    /// Each side's score, if the game is scored. The lower wins.
    pub fn scores(&self, position: &Position) -> Option<[i64; 2]> {
        let worth = i64::from(self.score?);
        Some(Side::BOTH.map(|side| {
            let (moves, dames) =
                (position.moves_made[side.index()], position.dames_made[side.index()]);
            i64::from(moves) - i64::from(position.count(side)) - worth * i64::from(dames)
        }))
    }

    /// The winner of a position in which the side to move is stuck. `None` is a draw on score.
    pub fn winner(&self, position: &Position) -> Option<Side> {
        match self.scores(position) {
            None => Some(position.next.other()),
            Some([a, b]) => (a != b).then_some(if a < b { Side::A } else { Side::B }),
        }
    }
}

#[inline(never)]
fn capture(position: &mut Position, jumped: u64) {
    for square in Squares(jumped & position.occupied_by(position.next.other())) {
        position.remove(square);
    }
}
