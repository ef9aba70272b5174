//! Grades programs that play tic-tac-toe or gomoku at the console, however they draw and ask.
//!
//! These games have no agreed prompts, so the way to play each program is learnt before the usual
//! stages begin. The checks of a `suite` then share all the games that are played.
//!
//! | Module | Its job |
//! |---|---|
//! | `learn` | Finds by trial each `Dialogue` by which the program can be played. An assignment may give a `hint`. |
//! | `script` | Chooses what to type, and knows the game that the rules make of it. |
//! | `driver` | Types that by a dialogue, and writes the transcript. |
//! | `screen` | Reads boards, questions and the names of the sides from what a program prints. |
//! | `judge` | Holds a transcript against the rules. It finds a `fault`, and the `concern` that was at work. |
//! | `play` | Chooses the games, passes each from driver to judge, and gathers the evidence. |
//! | `marking` | Turns the evidence into the outcome of each check. |

mod concern;
mod driver;
mod fault;
mod hint;
mod judge;
mod learn;
mod marking;
mod play;
mod screen;
mod script;
mod suite;

use suite::Suite;

use crate::games::in_a_row::Kind;
use crate::grade::assignment::KeyError;
use crate::grade::games::{AssignmentInput, CheckSuite, GameGrader};

/// The side of `grade` for one of the two games.
pub struct InARowGrader(Kind);

pub static TICTACTOE_GRADER: InARowGrader = InARowGrader(Kind::TicTacToe);
pub static GOMOKU_GRADER: InARowGrader = InARowGrader(Kind::Gomoku);

impl GameGrader for InARowGrader {
    fn assignments(&self) -> &'static [(&'static str, &'static str)] {
        match self.0 {
            Kind::TicTacToe => &[
                ("tictactoe", include_str!("tictactoe.toml")),
                ("unbeatable", include_str!("unbeatable.toml")),
            ],
            Kind::Gomoku => &[("gomoku", include_str!("gomoku.toml"))],
        }
    }

    fn set(&self, input: &mut AssignmentInput<'_>) -> Result<Box<dyn CheckSuite>, KeyError> {
        if input.checks.is_empty() {
            return Ok(Box::new(()));
        }
        Ok(Box::new(Suite::read(self.0, input)?))
    }
}
