//! The parts of the exercise to which a fault can be charged.

use serde::Deserialize;

/// What a check `covers`, from the general to the particular.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "kebab-case")]
pub enum Concern {
    Move,
    Computer,
    NoLine,
    Line,
    Stop,
    FullBoard,
    Result,
    LastMove,
    Taken,
    BadInput,
    Unbeaten,
}

impl Concern {
    /// Whether a fault in it can cut any game short, and so hide how the program would have gone on.
    pub fn is_basic(self) -> bool {
        matches!(self, Self::Move | Self::Computer | Self::NoLine)
    }

    /// Whether it is about what follows a win.
    pub fn needs_a_win(self) -> bool {
        matches!(self, Self::Stop | Self::Result | Self::LastMove)
    }

    /// What a program must do to get it right.
    pub fn demand(self) -> &'static str {
        match self {
            Self::Move => {
                "The sides take turns, and each mark appears where it was put and stays there."
            }
            Self::Computer => {
                "The opponent, whether a computer or a second player, marks one empty cell on each of its turns."
            }
            Self::NoLine => {
                "The game goes on while nobody has a line and a line can still be made."
            }
            Self::Line => "A full line wins for either side, in any row, column or diagonal.",
            Self::Stop => "After a win, nobody moves or is asked for a move.",
            Self::FullBoard => "When the board is full, the game ends.",
            Self::Result => "The program says who has won, or that the game is a draw.",
            Self::LastMove => {
                "A line that is made on the last empty cell is a win. Without a line there, the game is a draw."
            }
            Self::Taken => "A cell that is taken stays as it is, and the same side is asked again.",
            Self::BadInput => {
                "After letters, an empty line or a number that is off the board, nothing changes and the same side is asked again."
            }
            Self::Unbeaten => "However the person plays, the computer wins or draws.",
        }
    }
}
