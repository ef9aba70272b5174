//! The parts of the exercise to which a fault can be charged.

use serde::Deserialize;

use super::scripts::Script;
use crate::grade::games::unported as marking;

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

/// The symptom of a program that asks for a move on the solved board.
pub const MISSED_WIN: &str = "missed win";
/// The symptom of a move at an edge after which tiles are lost, or the whole board.
pub const DAMAGE: &str = "damage";

pub type RuleFailure = marking::RuleFailure<Concern, Script>;
pub type Findings = marking::Findings<Concern, Script>;
