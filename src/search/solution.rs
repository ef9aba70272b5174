//! What a search gives back.

/// What a position is worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Win,
    Loss,
    Draw,
    Solvable,
    Unsolvable,
    Unknown,
}

impl Value {
    pub fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Solvable => "solvable",
            Self::Unsolvable => "unsolvable",
            Self::Unknown => "unknown",
        }
    }
}

/// A position's value, and the play that leads to it.
#[derive(Clone, Debug)]
pub struct Solution<M> {
    pub value: Value,
    /// The value is exact; for a puzzle, the line is shortest.
    pub is_proven: bool,
    /// The best move and the expected play after it. Empty only when the game is over.
    pub line: Vec<M>,
}

impl<M> Solution<M> {
    /// The same solution with its line spelled otherwise.
    pub fn map<N>(self, respell: impl FnOnce(Vec<M>) -> Vec<N>) -> Solution<N> {
        Solution { value: self.value, is_proven: self.is_proven, line: respell(self.line) }
    }

    /// The value in words, and how sure it is.
    pub fn describe(&self) -> String {
        let length = crate::text::phrase::count(self.line.len(), "move");
        match (self.value, self.is_proven) {
            (Value::Unknown, _) => "unknown".to_owned(),
            (Value::Solvable, true) => format!("solvable in {length}, proven shortest"),
            (Value::Solvable, false) => format!("solvable in {length}, perhaps fewer"),
            (value, true) => format!("{}, proven", value.name()),
            (value, false) => format!("{}, not proven", value.name()),
        }
    }
}
