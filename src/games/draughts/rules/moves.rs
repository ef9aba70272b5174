//! A legal move, and an attempt at one.

use super::Square;

/// How a piece gets to its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MoveKind {
    /// A step, or a dame's longer slide.
    Slide,
    Jump,
    Teleport,
    Skip,
}

/// A legal move of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub kind: MoveKind,
    /// The piece's number less one.
    pub piece: u8,
    pub from: Square,
    /// The last landing. For a promotion that is on the far row, wherever the dame then goes.
    pub to: Square,
    /// The opponent's piece that a new dame replaces.
    pub takes: Option<u8>,
    hops: u8,
    /// Two bits for each hop before the last: whether it goes down, and whether it goes right.
    turns: u16,
}

impl Move {
    pub fn skip() -> Self {
        Self::direct(MoveKind::Skip, 0, Square::default(), Square::default())
    }

    #[inline]
    pub(super) fn direct(kind: MoveKind, piece: u8, from: Square, to: Square) -> Self {
        Self { kind, piece, from, to, takes: None, hops: 1, turns: 0 }
    }

    /// This jump with one more hop. A piece can reach only nine others, so the turns fit.
    pub(super) fn extended(self, landing: Square) -> Self {
        let before = self.hops().last().map_or(self.from, |(before, _)| before);
        let turn = u16::from(self.to.row() > before.row()) << 1
            | u16::from(self.to.column() > before.column());
        Self {
            to: landing,
            hops: self.hops + 1,
            turns: self.turns | turn << (2 * (self.hops - 1)),
            ..self
        }
    }

    /// This jump as far as its landing number `hops`, from 1, where it may not be legal to stop.
    pub fn shortened(self, hops: usize) -> Self {
        let mut landings = self.landings().take(hops);
        let first =
            Self::direct(self.kind, self.piece, self.from, landings.next().unwrap_or(self.to));
        landings.fold(first, Self::extended)
    }

    pub(super) fn taking(self, victim: u8) -> Self {
        Self { takes: Some(victim), ..self }
    }

    pub fn hop_count(self) -> usize {
        usize::from(self.hops)
    }

    /// Each hop's two ends. A slide or a teleport is one hop.
    pub fn hops(self) -> impl Iterator<Item = (Square, Square)> + Clone {
        (0..self.hops).scan(self.from, move |at, hop| {
            let landing = if hop + 1 == self.hops {
                self.to
            } else {
                let turn = self.turns >> (2 * hop);
                let way = |bit: u16| if turn & bit == 0 { -2 } else { 2 };
                at.shifted(way(2), way(1))?
            };
            Some((std::mem::replace(at, landing), landing))
        })
    }

    pub fn landings(self) -> impl Iterator<Item = Square> + Clone {
        self.hops().map(|(_, landing)| landing)
    }

    /// The squares jumped over, in order.
    pub fn jumped(self) -> impl Iterator<Item = Square> + Clone {
        let jumps = if self.kind == MoveKind::Jump { self.hop_count() } else { 0 };
        self.hops().take(jumps).map(|(from, to)| from.halfway_to(to))
    }

    /// Whether the move lands on `landings` first, and perhaps goes on.
    pub fn begins_with(self, landings: &[Square]) -> bool {
        self.kind != MoveKind::Skip
            && self.landings().take(landings.len()).eq(landings.iter().copied())
    }
}

/// The squares that an attempt lands on, in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Landings {
    squares: [Square; Self::CAPACITY],
    count: u8,
}

impl Landings {
    /// One more than any move has, so a list that is cut short here is still refused.
    const CAPACITY: usize = 10;

    #[inline]
    pub fn one(square: Square) -> Self {
        let mut landings = Self::default();
        landings.push(square);
        landings
    }

    #[inline]
    pub fn push(&mut self, square: Square) {
        if let Some(place) = self.squares.get_mut(usize::from(self.count)) {
            *place = square;
            self.count += 1;
        }
    }
}

impl std::ops::Deref for Landings {
    type Target = [Square];

    #[inline]
    fn deref(&self) -> &[Square] {
        &self.squares[..usize::from(self.count)]
    }
}

impl FromIterator<Square> for Landings {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let mut landings = Self::default();
        squares.into_iter().for_each(|square| landings.push(square));
        landings
    }
}

/// What the side to move asks to do with one of its pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attempt {
    /// The piece's number less one.
    pub piece: u8,
    pub landings: Landings,
    pub takes: Option<u8>,
}
