//! Cells in an array with an edge around them, so that a walk along a line needs no bounds test.

use std::ops::{Index, IndexMut};

pub const MIN_SIZE: usize = 3;
pub const MAX_SIZE: usize = 26;

/// One column of edge serves as the end of a row and the start of the next.
const STRIDE: usize = MAX_SIZE + 1;

/// The distance between neighbours along a row, a column and the two diagonals.
pub const STEPS: [isize; 4] = [1, STRIDE as isize, STRIDE as isize + 1, STRIDE as isize - 1];

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// `x` or black.
    First,
    Second,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub fn index(self) -> usize {
        self as usize
    }

    pub fn other(self) -> Self {
        Self::BOTH[1 - self.index()]
    }
}

/// What is on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Mark(Side),
    Empty,
    Edge,
}

/// A place in the array. Points sort row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point(u16);

impl Point {
    /// The length of an array that any point can index.
    pub const COUNT: usize = (MAX_SIZE + 2) * STRIDE + 1;

    pub fn new(row: usize, column: usize) -> Self {
        Self(((row + 1) * STRIDE + column + 1) as u16)
    }

    pub fn row(self) -> usize {
        self.index() / STRIDE - 1
    }

    pub fn column(self) -> usize {
        self.index() % STRIDE - 1
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The neighbour of a cell, which may be the edge.
    #[inline]
    pub fn beside(self, step: isize) -> Self {
        Self(self.0.wrapping_add_signed(step as i16))
    }
}

/// An unbroken line of one side's marks.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub first: Point,
    pub last: Point,
    pub step: isize,
    pub length: usize,
}

impl Run {
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.length as isize).map(move |place| self.first.beside(place * self.step))
    }

    /// The places just beyond its two ends.
    pub fn flanks(self) -> [Point; 2] {
        [self.first.beside(-self.step), self.last.beside(self.step)]
    }
}

/// The cells of a board of any size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board([Content; Point::COUNT]);

impl Board {
    pub fn empty(width: usize, height: usize) -> Self {
        let mut contents = [Content::Edge; Point::COUNT];
        for row in 0..height {
            contents[Point::new(row, 0).index()..][..width].fill(Content::Empty);
        }
        Self(contents)
    }

    /// The run through `point`, which is taken to hold a mark of `side` whatever is there.
    #[inline]
    pub fn run(&self, point: Point, step: isize, side: Side) -> Run {
        let mut length = 1;
        let mut end = |step| {
            let mut end = point;
            while self[end.beside(step)] == Content::Mark(side) {
                end = end.beside(step);
                length += 1;
            }
            end
        };
        Run { first: end(-step), last: end(step), step, length }
    }

    /// Whether some run through `point` is three long or more. Most are not, and this finds out without a branch.
    #[inline(always)]
    pub fn has_three_through(&self, point: Point, side: Side) -> bool {
        let is_own = |step: isize| {
            let place = point.index().wrapping_add_signed(step);
            // The last place is edge, and so stands for any beyond the array.
            self.0[place.min(Point::COUNT - 1)] == Content::Mark(side)
        };
        let mut found = false;
        for step in STEPS {
            let (before, after) = (is_own(-step), is_own(step));
            found |= (before & (after | is_own(-2 * step))) | (after & is_own(2 * step));
        }
        found
    }

    #[inline]
    pub fn is_empty(&self, point: Point) -> bool {
        self[point] == Content::Empty
    }

    pub fn side_at(&self, point: Point) -> Option<Side> {
        match self[point] {
            Content::Mark(side) => Some(side),
            Content::Empty | Content::Edge => None,
        }
    }
}

impl Index<Point> for Board {
    type Output = Content;

    #[inline]
    fn index(&self, point: Point) -> &Content {
        &self.0[point.index()]
    }
}

impl IndexMut<Point> for Board {
    #[inline]
    fn index_mut(&mut self, point: Point) -> &mut Content {
        &mut self.0[point.index()]
    }
}
