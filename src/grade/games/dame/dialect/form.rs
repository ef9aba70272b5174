//! The forms in which a program takes a move.

use crate::grade::games::dame::driver::Topic;
use crate::grade::games::dame::screen::Layout;

/// The parts of a move that one question takes, as a pattern such as `{row}{sign}{column}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form {
    pattern: &'static str,
    /// What `{sign}` stands for.
    sign: char,
}

/// A move, or a mistake, in each of the words that a [`Form`] may ask for.
#[derive(Clone, Debug)]
pub struct Parts {
    pub piece: String,
    pub row: String,
    pub column: String,
    /// Its place in the list of moves, from 0, if it has one.
    pub place: Option<usize>,
}

impl Form {
    pub const PIECE: Self = Self::new("{piece}");
    pub const ROW: Self = Self::new("{row}");
    pub const COLUMN: Self = Self::new("{column}");

    pub const fn new(pattern: &'static str) -> Self {
        Self { pattern, sign: ' ' }
    }

    pub fn with_sign(self, sign: char) -> Self {
        Self { sign, ..self }
    }

    /// The first of the skeleton's questions that it stands for.
    pub fn topic(self) -> Topic {
        if self.is_a_number() || self.pattern.contains("{piece}") {
            Topic::Piece
        } else if self.has_row() {
            Topic::Row
        } else {
            Topic::Column
        }
    }

    /// Whether it chooses a whole move by its place in the list.
    pub fn is_a_number(self) -> bool {
        self.pattern.contains("{number")
    }

    pub fn has_row(self) -> bool {
        self.is_a_number() || self.pattern.contains("{row}")
    }

    pub fn has_column(self) -> bool {
        self.is_a_number() || self.pattern.contains("{column}")
    }

    pub fn fill(self, parts: &Parts) -> String {
        // No list is so long, so this is a mistake wherever a move that is not listed would be one.
        const NO_PLACE: usize = 998;
        if self.is_a_number() && parts.row.parse::<i64>().is_err() {
            return parts.row.clone();
        }
        let place = parts.place.unwrap_or(NO_PLACE);
        self.pattern
            .replace("{sign}", &self.sign.to_string())
            .replace("{piece}", &parts.piece)
            .replace("{row}", &parts.row)
            .replace("{column}", &parts.column)
            .replace("{number from 0}", &place.to_string())
            .replace("{number}", &(place + 1).to_string())
    }
}

impl Parts {
    /// The skeleton's words for a move, as the program with this `layout` spells them.
    pub fn spelled(
        layout: &Layout,
        piece: &str,
        [row, column]: &[String; 2],
        place: Option<usize>,
    ) -> Self {
        let [row, column] = [row, column].map(|line| layout.spell_line(line));
        Self { piece: layout.spell_piece(piece), row, column, place }
    }
}
