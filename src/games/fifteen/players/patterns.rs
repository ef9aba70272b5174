//! A pattern database: for each placement of a few tiles, the fewest moves of those tiles that bring them home.
//!
//! Moves of other tiles are free, so the values of patterns that share no tile can be added.

use crate::games::fifteen::rules::Tile;

/// A placement is an index with four bits for each tile's cell, the first tile lowest.
pub const CELL_BITS: usize = 4;
const UNREACHED: u8 = u8::MAX;

/// A set of cells, a bit for each.
type Cells = u32;

/// The tiles that one database follows.
#[derive(Clone, Copy)]
pub struct Pattern {
    pub size: usize,
    pub tiles: &'static [Tile],
}

/// The board's edges, for shifting sets of cells.
struct Edges {
    size: usize,
    board: Cells,
    not_first_column: Cells,
    not_last_column: Cells,
}

impl Edges {
    fn new(size: usize) -> Self {
        let board = (1 << (size * size)) - 1;
        let first_column: Cells = (0..size).map(|row| 1 << (row * size)).sum();
        Self {
            size,
            board,
            not_first_column: board & !first_column,
            not_last_column: board & !(first_column << (size - 1)),
        }
    }

    #[inline]
    fn beside(&self, cells: Cells) -> Cells {
        let sideways = (cells & self.not_first_column) >> 1 | (cells & self.not_last_column) << 1;
        (sideways | cells >> self.size | cells << self.size) & self.board
    }

    /// All the `free` cells that the blank can reach from `cells`.
    #[inline]
    fn flood(&self, mut cells: Cells, free: Cells) -> Cells {
        loop {
            let wider = cells | (self.beside(cells) & free);
            if wider == cells {
                return cells;
            }
            cells = wider;
        }
    }
}

impl Pattern {
    fn slots(&self) -> usize {
        1 << (CELL_BITS * self.tiles.len())
    }

    /// The indexes at which no two tiles share a cell.
    pub fn placements(&self) -> usize {
        let cells = self.size * self.size;
        (cells + 1 - self.tiles.len()..=cells).product()
    }

    /// Searches breadth first from home, telling `reached` how many more placements are done.
    ///
    /// A state is a placement and the region that the blank is in. All of a placement's regions at
    /// one distance share a word, so each round is a pass over two arrays and needs no queue.
    pub fn build(&self, reached: &dyn Fn(u64)) -> Vec<u8> {
        let edges = Edges::new(self.size);
        let shifts = (0..self.tiles.len()).map(|slot| slot * CELL_BITS);
        let mut distances = vec![UNREACHED; self.slots()];
        let mut seen = vec![0u16; self.slots()];
        let mut frontier = vec![0u16; self.slots()];
        let mut next = vec![0u16; self.slots()];
        let homes = (self.tiles.iter().zip(shifts.clone()))
            .map(|(tile, shift)| usize::from(tile - 1) << shift);
        frontier[homes.sum::<usize>()] = 1 << (self.size * self.size - 1);
        let mut left = self.placements() as u64;
        let mut distance = 0;
        while left > 0 {
            let mut newly_reached = 0;
            for index in 0..self.slots() {
                if frontier[index] == 0 {
                    continue;
                }
                let entered = std::mem::take(&mut frontier[index]) & !seen[index];
                if entered == 0 {
                    continue;
                }
                if seen[index] == 0 {
                    distances[index] = distance;
                    newly_reached += 1;
                }
                let cell_at = |shift: usize| (index >> shift) & 15;
                let taken: Cells = shifts.clone().map(|shift| 1 << cell_at(shift)).sum();
                let region = edges.flood(entered.into(), !taken);
                seen[index] |= region as u16;
                for shift in shifts.clone() {
                    let from = cell_at(shift);
                    let mut targets = edges.beside(1 << from) & region;
                    while targets != 0 {
                        let to = targets.trailing_zeros() as usize;
                        targets &= targets - 1;
                        next[index ^ ((from ^ to) << shift)] |= 1 << from;
                    }
                }
            }
            std::mem::swap(&mut frontier, &mut next);
            reached(newly_reached);
            left -= newly_reached;
            distance += 1;
        }
        distances
    }

    /// Visits the placements in the order of their indexes.
    fn each_placement(
        &self,
        slot: usize,
        index: usize,
        taken: Cells,
        visit: &mut impl FnMut(usize),
    ) {
        let free = (0..self.size * self.size).filter(|cell| taken & (1 << cell) == 0);
        for cell in free {
            match slot {
                0 => visit(index | cell),
                _ => self.each_placement(
                    slot - 1,
                    index | cell << (slot * CELL_BITS),
                    taken | 1 << cell,
                    visit,
                ),
            }
        }
    }

    /// The distances without the two thirds of the indexes that are no placement.
    pub fn pack(&self, distances: &[u8]) -> Vec<u8> {
        let mut packed = Vec::with_capacity(self.placements());
        self.each_placement(self.tiles.len() - 1, 0, 0, &mut |index| packed.push(distances[index]));
        packed
    }

    pub fn unpack(&self, packed: &[u8]) -> Option<Vec<u8>> {
        if packed.len() != self.placements() {
            return None;
        }
        let mut distances = vec![UNREACHED; self.slots()];
        let mut read = 0;
        self.each_placement(self.tiles.len() - 1, 0, 0, &mut |index| {
            distances[index] = packed[read];
            read += 1;
        });
        Some(distances)
    }
}
