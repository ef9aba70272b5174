//! How a student can see a failure for themselves.

use crate::grade::dialogue::File;
use crate::text::phrase::keys_text;

/// Input that shows a failure.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema,
)]
pub struct Repro {
    /// The start, as a one-line position; empty in an assignment that has a `model`.
    pub start: String,
    /// The lines to type once the program is at the start.
    pub keys: Vec<String>,
    /// The rules that the program was held to.
    pub rules: String,
    /// The legal moves among the keys.
    pub moves: Vec<String>,
    /// How to bring the program to the start, in words.
    pub setup: String,
    /// The board that the rules give after the moves, drawn in text; or else the model's screen.
    pub board: String,
    /// The file that holds the start, unless that is a new game.
    #[serde(skip)]
    pub save: Option<Save>,
}

/// A start, as the file that the program was given.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Save {
    pub file: File,
    /// What was typed to load it. `None` if the program reads it for a new game.
    pub typed: Option<String>,
    /// Whether the failure shows under any other name too.
    pub takes_any_name: bool,
    /// The side that has to begin, where a program that loads it may choose another.
    pub starter: Option<String>,
}

impl Repro {
    /// What its `board` is a picture of.
    pub fn subject(&self) -> &'static str {
        if self.start.is_empty() { "screen" } else { "board" }
    }

    /// The keys on one line.
    pub fn keys_text(&self) -> String {
        keys_text(&self.keys)
    }
}
