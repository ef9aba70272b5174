//! IDA* on boards of up to 16 cells.
//!
//! The estimate is the larger of two sums of pattern databases: for the board, and for its mirror
//! image in the main diagonal, which is just as far from being solved.

use super::patterns::CELL_BITS;
use super::tables::Tables;
use crate::games::fifteen::rules::{self, BLANK, Position, Tile};
use crate::search::Search;

const CELLS: usize = 16;
const NO_CELL: u8 = u8::MAX;

/// Where a tile's cell is kept in a [`View`], and the database that it belongs to.
#[derive(Clone, Copy, Default)]
struct Slot<'a> {
    distances: &'a [u8],
    /// The first bit of the pattern's index, and then of the tile's cell.
    index_shift: u8,
    cell_shift: u8,
}

/// The cells of all tiles, pattern after pattern, and the sum of their distances.
#[derive(Clone, Copy)]
struct View {
    cells: u64,
    estimate: u8,
}

impl View {
    /// The view of `position` in which each cell stands at `image` of it.
    fn of(position: &Position, slots: &[Slot<'_>; CELLS], image: impl Fn(usize) -> u8) -> Self {
        let placed = (1..=position.highest_tile())
            .map(|tile| (slots[usize::from(tile)], position.cell_of(tile)));
        let cells =
            placed.clone().map(|(slot, cell)| u64::from(image(cell)) << slot.cell_shift).sum();
        // Each pattern is counted once, by its first tile.
        let firsts = placed.filter(|(slot, _)| slot.cell_shift == slot.index_shift);
        let estimate = firsts.map(|(slot, _)| slot.distance(cells)).sum();
        Self { cells, estimate }
    }
}

impl Slot<'_> {
    #[inline]
    fn distance(&self, cells: u64) -> u8 {
        self.distances[(cells >> self.index_shift) as usize & (self.distances.len() - 1)]
    }

    /// `view` after this tile's cell number has had the bits of `change` flipped.
    #[inline]
    fn moved(&self, view: View, change: u8) -> View {
        let cells = view.cells ^ u64::from(change) << self.cell_shift;
        View { cells, estimate: view.estimate - self.distance(view.cells) + self.distance(cells) }
    }
}

enum End {
    Solved,
    OutOfNodes,
}

struct Descent<'a, 'b> {
    slots: [Slot<'a>; CELLS],
    mirror_slots: [Slot<'a>; CELLS],
    mirror_cells: [u8; CELLS],
    neighbours: [[u8; 4]; CELLS],
    tiles: [Tile; CELLS],
    /// The solution, last move first.
    line: Vec<Tile>,
    max_nodes: u64,
    search: &'a mut Search<'b>,
}

/// A shortest solution of an unsolved, solvable board, unless `max_nodes` or the search's budget runs out.
pub fn find(
    position: &Position,
    tables: &Tables,
    max_nodes: u64,
    search: &mut Search<'_>,
) -> Option<Vec<Tile>> {
    let mut descent = Descent::new(position, tables, max_nodes, search);
    let direct = View::of(position, &descent.slots, |cell| cell as u8);
    let mirrored = View::of(position, &descent.mirror_slots, |cell| descent.mirror_cells[cell]);
    let blank = position.cell_of(BLANK) as u8;
    // Every solution of a board has the same parity, and so has each estimate.
    let mut bound = direct.estimate.max(mirrored.estimate);
    loop {
        match descent.descend(blank, NO_CELL, direct, mirrored, bound) {
            Ok(()) => bound += 2,
            Err(End::OutOfNodes) => return None,
            Err(End::Solved) => return Some(descent.line.into_iter().rev().collect()),
        }
    }
}

impl<'a, 'b> Descent<'a, 'b> {
    fn new(
        position: &Position,
        tables: &'a Tables,
        max_nodes: u64,
        search: &'a mut Search<'b>,
    ) -> Self {
        let size = position.size();
        let mirror = |cell: usize| cell % size * size + cell / size;
        let mut descent = Self {
            slots: Default::default(),
            mirror_slots: Default::default(),
            mirror_cells: std::array::from_fn(|cell| mirror(cell) as u8),
            neighbours: [[NO_CELL; 4]; CELLS],
            tiles: [BLANK; CELLS],
            line: Vec::new(),
            max_nodes,
            search,
        };
        let mut cell_shift = 0;
        for (pattern, distances) in tables {
            let index_shift = cell_shift;
            for tile in pattern.tiles.iter().copied().map(usize::from) {
                let slot = Slot { distances, index_shift, cell_shift };
                descent.slots[tile] = slot;
                descent.mirror_slots[mirror(tile - 1) + 1] = slot;
                cell_shift += CELL_BITS as u8;
            }
        }
        for (cell, &tile) in position.tiles().iter().enumerate() {
            descent.tiles[cell] = tile;
            for (place, neighbour) in rules::neighbours(size, cell).enumerate() {
                descent.neighbours[cell][place] = neighbour as u8;
            }
        }
        descent
    }

    /// Tries every line of `moves_left` moves that does not begin by undoing the last.
    fn descend(
        &mut self,
        blank: u8,
        last_blank: u8,
        direct: View,
        mirrored: View,
        moves_left: u8,
    ) -> Result<(), End> {
        if !self.search.visit(1) || self.search.nodes() > self.max_nodes {
            return Err(End::OutOfNodes);
        }
        // The remainders change nothing, but let the compiler drop the bounds checks.
        let here = usize::from(blank) % CELLS;
        for cell in self.neighbours[here] {
            if cell == NO_CELL || cell == last_blank {
                continue;
            }
            let there = usize::from(cell) % CELLS;
            let tile = self.tiles[there];
            let slot = usize::from(tile) % CELLS;
            let direct = self.slots[slot].moved(direct, cell ^ blank);
            if direct.estimate >= moves_left {
                continue;
            }
            let change = self.mirror_cells[here] ^ self.mirror_cells[there];
            let mirrored = self.mirror_slots[slot].moved(mirrored, change);
            if mirrored.estimate >= moves_left {
                continue;
            }
            self.tiles[here] = tile;
            let outcome = match direct.estimate {
                0 => Err(End::Solved),
                _ => self.descend(cell, blank, direct, mirrored, moves_left - 1),
            };
            self.tiles[there] = tile;
            if outcome.is_err() {
                self.line.push(tile);
                return outcome;
            }
        }
        Ok(())
    }
}
