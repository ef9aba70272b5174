//! A board as a program has drawn it.

use std::collections::BTreeSet;

/// The symbol in each cell, row by row: `None` where it is empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Board(Vec<Option<String>>);

impl Board {
    pub fn symbol_at(&self, cell: usize) -> Option<&str> {
        self.0[cell].as_deref()
    }

    pub fn is_marked(&self, cell: usize) -> bool {
        self.0[cell].is_some()
    }

    pub fn marked_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&cell| self.is_marked(cell))
    }

    pub fn marks(&self) -> usize {
        self.marked_cells().count()
    }

    /// The different symbols on it.
    pub fn symbols(&self) -> BTreeSet<&str> {
        self.0.iter().flatten().map(String::as_str).collect()
    }

    /// Whether it shows a move to `cell` in a game that had `earlier` marks, and not in a new game.
    pub fn shows_move(&self, cell: usize, earlier: usize) -> bool {
        self.is_marked(cell) && self.marks() >= earlier
    }
}

impl FromIterator<Option<String>> for Board {
    fn from_iter<I: IntoIterator<Item = Option<String>>>(cells: I) -> Self {
        Self(cells.into_iter().collect())
    }
}

#[cfg(test)]
impl Board {
    /// The board of a text such as `XO. ... ...`.
    pub fn of(rows: &str) -> Self {
        let cells = rows.chars().filter(|cell| *cell != ' ');
        cells.map(|cell| (cell != '.').then(|| cell.to_string())).collect()
    }
}
