//! Boards, moves and solvability.

use std::ops::RangeInclusive;

use rand::RngExt;

use crate::search::Random;

pub const SIZES: RangeInclusive<usize> = 3..=9;
pub const USUAL_SIZE: usize = 4;
pub const MAX_CELLS: usize = 81;

/// A tile's number, which is also the move that slides it.
pub type Tile = u8;
pub const BLANK: Tile = 0;

/// Why a number is not a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    UnknownTile,
    NotAdjacent(Tile),
    Solved,
}

/// Where the blank is once the tiles are in rising order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// The value is the tile that belongs on the first cell.
    BlankFirst = 0,
    #[default]
    BlankLast = 1,
}

/// Every tile once, and the blank. Cells are numbered row by row from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    tiles: [Tile; MAX_CELLS],
    cells: [u8; MAX_CELLS],
    size: u8,
    goal: Goal,
    /// The tiles that are not at home, so that no move has to scan the board.
    strays: u8,
    moves_made: u32,
}

/// The size of a board of `cells` cells, if there is one.
pub fn size_of(cells: usize) -> Option<usize> {
    SIZES.into_iter().find(|size| size * size == cells)
}

/// The smallest board that has the tile `number`.
pub fn smallest_size_with(number: i64) -> Option<usize> {
    SIZES.into_iter().find(|size| (1..(size * size) as i64).contains(&number))
}

/// The cells above, left of, right of and below `cell`, as far as they exist.
pub fn neighbours(size: usize, cell: usize) -> impl Iterator<Item = usize> + Clone {
    let (row, column) = (cell / size, cell % size);
    [
        (row > 0).then(|| cell - size),
        (column > 0).then(|| cell - 1),
        (column + 1 < size).then_some(cell + 1),
        (row + 1 < size).then_some(cell + size),
    ]
    .into_iter()
    .flatten()
}

impl Position {
    /// `tiles` must hold each number below its length once, and fill a board.
    pub fn of(tiles: &[Tile]) -> Self {
        Self::towards(Goal::BlankLast, tiles)
    }

    pub fn towards(goal: Goal, tiles: &[Tile]) -> Self {
        let mut position = Self {
            tiles: [BLANK; MAX_CELLS],
            cells: [0; MAX_CELLS],
            size: tiles.len().isqrt() as u8,
            goal,
            strays: 0,
            moves_made: 0,
        };
        for (cell, &tile) in (0u8..).zip(tiles) {
            position.tiles[usize::from(cell)] = tile;
            position.cells[usize::from(tile)] = cell;
            position.strays += u8::from(tile != BLANK && tile != cell + goal as u8);
        }
        position
    }

    /// The tiles counting down, with 1 and 2 swapped where that is needed to solve it.
    pub fn standard(size: usize) -> Self {
        let descending = Self::descending(size);
        if size.is_multiple_of(2) { descending.with_swapped(1, 2) } else { descending }
    }

    pub fn descending(size: usize) -> Self {
        Self::of(&(0..(size * size) as Tile).rev().collect::<Vec<_>>())
    }

    pub fn solved(size: usize) -> Self {
        Self::of(&(1..(size * size) as Tile).chain([BLANK]).collect::<Vec<_>>())
    }

    /// Any solvable board but the solved one, each as likely as the next.
    pub fn random(size: usize, random: &mut Random) -> Self {
        let mut tiles = Self::solved(size).tiles().to_vec();
        loop {
            for last in 1..tiles.len() {
                tiles.swap(last, random.random_range(0..=last as u32) as usize);
            }
            let position = Self::of(&tiles);
            if position.is_solvable() && !position.is_solved() {
                return position;
            }
        }
    }

    /// The board with two tiles lifted out and exchanged.
    pub fn with_swapped(&self, first: Tile, second: Tile) -> Self {
        let mut tiles = self.tiles().to_vec();
        tiles.swap(self.cell_of(first), self.cell_of(second));
        Self::towards(self.goal, &tiles)
    }

    /// The same puzzle for `goal`. For the other one, the board is turned upside down and its tiles counted from the other end.
    pub fn turned_for(&self, goal: Goal) -> Self {
        if goal == self.goal {
            return *self;
        }
        let tiles = self.tiles().iter().rev().map(|tile| self.counterpart(*tile));
        Self::towards(goal, &tiles.collect::<Vec<_>>())
    }

    /// What `tile` is called on the turned board.
    pub fn counterpart(&self, tile: Tile) -> Tile {
        (self.size * self.size - tile) % (self.size * self.size)
    }

    pub fn goal(&self) -> Goal {
        self.goal
    }

    pub fn size(&self) -> usize {
        self.size.into()
    }

    /// What is on each cell.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles[..self.size() * self.size()]
    }

    pub fn rows(&self) -> std::slice::Chunks<'_, Tile> {
        self.tiles().chunks(self.size())
    }

    pub fn highest_tile(&self) -> Tile {
        self.size * self.size - 1
    }

    pub fn cell_of(&self, tile: Tile) -> usize {
        self.cells[usize::from(tile)].into()
    }

    pub fn row_and_column(&self, tile: Tile) -> (usize, usize) {
        let cell = self.cell_of(tile);
        (cell / self.size(), cell % self.size())
    }

    pub fn moves_made(&self) -> u32 {
        self.moves_made
    }

    pub fn is_solved(&self) -> bool {
        self.strays == 0
    }

    /// Each move changes both the parity of the arrangement and that of the blank's distance from home.
    pub fn is_solvable(&self) -> bool {
        let order = || self.tiles().iter().filter(|tile| **tile != BLANK);
        let inversions: usize = order()
            .enumerate()
            .map(|(index, tile)| order().take(index).filter(|other| *other > tile).count())
            .sum();
        let home_row = (self.size() - 1) * self.goal as usize;
        let rows_away = home_row.abs_diff(self.row_and_column(BLANK).0);
        (inversions + rows_away * (self.size() - 1)).is_multiple_of(2)
    }

    /// The tile `number`, if this board has it.
    #[inline]
    pub fn tile(&self, number: i64) -> Option<Tile> {
        Tile::try_from(number).ok().filter(|tile| (1..=self.highest_tile()).contains(tile))
    }

    /// The tiles beside the blank, even on a solved board.
    pub fn movable(&self) -> impl Iterator<Item = Tile> + Clone {
        neighbours(self.size(), self.cell_of(BLANK)).map(|cell| self.tiles[cell])
    }

    #[inline]
    pub fn resolve(&self, number: i64) -> Result<Tile, Refusal> {
        if self.is_solved() {
            return Err(Refusal::Solved);
        }
        let tile = self.tile(number).ok_or(Refusal::UnknownTile)?;
        let (from, to) = (self.cells[usize::from(tile)], self.cells[0]);
        let gap = from.abs_diff(to);
        if gap == self.size || (gap == 1 && !from.max(to).is_multiple_of(self.size)) {
            Ok(tile)
        } else {
            Err(Refusal::NotAdjacent(tile))
        }
    }

    /// Exchanges `tile` with the blank.
    #[inline]
    pub fn slide(&mut self, tile: Tile) {
        let (from, to) = (self.cells[usize::from(tile)], self.cells[0]);
        self.tiles[usize::from(to)] = tile;
        self.tiles[usize::from(from)] = BLANK;
        self.cells[usize::from(tile)] = to;
        self.cells[0] = from;
        let home = tile.wrapping_sub(self.goal as u8);
        self.strays = self.strays + u8::from(from == home) - u8::from(to == home);
        self.moves_made += 1;
    }

    /// The board after `tile` has slid.
    pub fn after(mut self, tile: Tile) -> Self {
        self.slide(tile);
        self
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::search::random_stream;

    #[test]
    fn the_start_is_solvable_only_with_the_swap_on_even_boards() {
        for size in SIZES {
            assert!(Position::standard(size).is_solvable());
            assert_eq!(Position::descending(size).is_solvable(), size % 2 == 1);
        }
        assert_eq!(Position::standard(4).tiles()[12..], [3, 1, 2, 0]);
    }

    #[test]
    fn half_of_the_smallest_boards_can_be_reached_and_those_are_the_solvable_ones() {
        let mut reached = vec![Position::solved(3)];
        let mut seen = HashSet::from([reached[0].tiles().to_vec()]);
        while let Some(position) = reached.pop() {
            assert!(position.is_solvable());
            let next = position.movable().map(|tile| position.after(tile));
            reached.extend(next.filter(|next| seen.insert(next.tiles().to_vec())));
        }
        assert_eq!(seen.len(), 181_440);
    }

    #[test]
    fn a_move_is_legal_exactly_when_its_tile_is_one_step_from_the_blank() {
        let mut random = random_stream(1, 0);
        for size in SIZES.cycle().take(700) {
            let position = Position::random(size, &mut random);
            let blank = position.row_and_column(BLANK);
            for tile in 1..=position.highest_tile() {
                let (row, column) = position.row_and_column(tile);
                let is_beside = row.abs_diff(blank.0) + column.abs_diff(blank.1) == 1;
                assert_eq!(position.resolve(tile.into()).is_ok(), is_beside);
                assert_eq!(position.movable().any(|other| other == tile), is_beside);
            }
            assert!(position.movable().all(|tile| position.after(tile).is_solvable()));
            assert!(!position.with_swapped(1, 2).is_solvable());
        }
    }
}
