//! A position as data.

use super::Replay;
use crate::model::{CellValue, Match, Verdict};

/// The cells of a position. Rows and columns count from 0 at the top left, as `replay` draws them.
///
/// ```
/// let verdicts = scoresheet::check(b"a9 3 0\n", &scoresheet::Options::new());
/// let board = verdicts[0].board().unwrap();
/// assert_eq!((board.width(), board.height()), (8, 8));
/// assert_eq!(board.rows().flatten().flatten().count(), 24);
///
/// let piece = board.get(3, 0).unwrap();
/// assert_eq!((piece.name(), piece.side(), piece.is_crowned()), ("a9", Some("a"), false));
/// assert_eq!(board.get(2, 1), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    width: usize,
    cells: Vec<Option<Piece>>,
}

/// What stands on a cell: a piece, a mark, a stone or a tile.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    name: String,
    side: Option<&'static str>,
    is_crowned: bool,
}

impl Board {
    fn of(played: &dyn Match) -> Self {
        let view = played.board();
        let cells = view.cells.iter().map(|cell| {
            let name = match cell.value {
                CellValue::Empty => return None,
                CellValue::Name(name) => name.to_owned(),
                CellValue::Number(tile) => tile.to_string(),
            };
            Some(Piece {
                name,
                side: cell.side.map(|side| played.entry().sides[side]),
                is_crowned: cell.is_crowned,
            })
        });
        Self { width: view.width, cells: cells.collect() }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// What stands on a cell, unless it is empty or off the board.
    pub fn get(&self, row: usize, column: usize) -> Option<&Piece> {
        self.rows().nth(row)?.get(column)?.as_ref()
    }

    /// The rows from the top, with `None` for an empty cell.
    pub fn rows(&self) -> impl Iterator<Item = &[Option<Piece>]> {
        self.cells.chunks(self.width)
    }
}

impl Piece {
    /// As in the JSON report's `board`: `a9` in Dame, `b` or `W` in checkers, a tile's number, or else the side.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The side that it belongs to. A tile has none.
    pub fn side(&self) -> Option<&'static str> {
        self.side
    }

    /// Whether it is a dame or a king.
    pub fn is_crowned(&self) -> bool {
        self.is_crowned
    }
}

impl Verdict {
    /// The last legal position, if there is one.
    pub fn board(&self) -> Option<Board> {
        self.played.as_deref().map(Board::of)
    }
}

impl Replay {
    /// The position as cells.
    ///
    /// ```
    /// let mut game = scoresheet::Replay::new(&scoresheet::Options::new().game("tictactoe")?)?;
    /// game.play("5")?;
    /// assert_eq!(game.board().get(1, 1).and_then(|mark| mark.side()), Some("x"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn board(&self) -> Board {
        Board::of(self.0.as_ref())
    }
}
