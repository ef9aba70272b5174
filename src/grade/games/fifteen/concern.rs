//! The parts of the exercise to which a fault can be charged.

use serde::Deserialize;

/// What a check `covers`, from the general to the particular.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "kebab-case")]
pub enum Concern {
    Start,
    /// A player can tell the board from its drawing.
    Drawing,
    Slide,
    Refusal,
    Win,
    /// The game goes on until the board is solved.
    PlayOn,
}
