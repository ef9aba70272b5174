//! The geometry of the board, as bitboards: bit `row * 8 + column`.

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Side {
    /// Starts at the top and moves down.
    A,
    B,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    #[inline]
    pub fn index(self) -> usize {
        self as usize
    }

    #[inline]
    pub fn other(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
        }
    }

    pub fn home_row(self) -> u8 {
        7 * self as u8
    }

    #[inline]
    pub fn far_row(self) -> u8 {
        7 - self.home_row()
    }
}

/// One of the 64 squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(u8);

impl Square {
    /// The square at `row` and `column`, if that is on the board.
    #[inline]
    pub fn new(row: i64, column: i64) -> Option<Self> {
        ((row | column) & !7 == 0).then(|| Self((row * 8 + column) as u8))
    }

    #[inline]
    pub(super) fn from_index(index: u8) -> Self {
        Self(index & 63)
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0 & 63)
    }

    #[inline]
    pub fn row(self) -> u8 {
        self.0 / 8
    }

    pub fn column(self) -> u8 {
        self.0 % 8
    }

    #[inline]
    pub fn bit(self) -> u64 {
        1 << self.index()
    }

    pub fn is_playable(self) -> bool {
        PLAYABLE & self.bit() != 0
    }

    /// The square that a jump from here to `landing` passes over.
    #[inline]
    pub fn halfway_to(self, landing: Self) -> Self {
        Self((self.0 + landing.0) / 2)
    }

    pub fn shifted(self, rows: i64, columns: i64) -> Option<Self> {
        Self::new(i64::from(self.row()) + rows, i64::from(self.column()) + columns)
    }

    /// The squares one step diagonally forward for `side`.
    #[inline]
    pub fn steps(self, side: Side) -> u64 {
        DIAGONALS[0][side.index()][self.index()]
    }

    /// The squares two steps diagonally forward for `side`.
    #[inline]
    pub fn jumps(self, side: Side) -> u64 {
        DIAGONALS[1][side.index()][self.index()]
    }
}

/// The squares of a bitboard, row by row and from the left.
#[derive(Clone, Copy)]
pub struct Squares(pub u64);

impl Squares {
    pub fn playable() -> Self {
        Self(PLAYABLE)
    }
}

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        if self.0 == 0 {
            return None;
        }
        let first = Square(self.0.trailing_zeros() as u8);
        self.0 &= self.0 - 1;
        Some(first)
    }
}

pub(super) const PLAYABLE: u64 = 0x55aa_55aa_55aa_55aa;

/// The playable squares of `row`.
#[inline]
pub(super) fn row_squares(row: u8) -> u64 {
    PLAYABLE & (0xff << (8 * row))
}

/// By distance less one, side and square.
static DIAGONALS: [[[u64; 64]; 2]; 2] =
    [[diagonals(1, 1), diagonals(-1, 1)], [diagonals(2, 2), diagonals(-2, 2)]];

const fn diagonals(rows: i32, columns: i32) -> [u64; 64] {
    let mut table = [0; 64];
    let mut square = 0;
    while square < 64 {
        let (row, column) = (square / 8 + rows, square % 8);
        if row >= 0 && row < 8 {
            if column >= columns {
                table[square as usize] |= 1 << (row * 8 + column - columns);
            }
            if column + columns < 8 {
                table[square as usize] |= 1 << (row * 8 + column + columns);
            }
        }
        square += 1;
    }
    table
}
