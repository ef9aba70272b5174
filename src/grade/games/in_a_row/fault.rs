//! What a program can do wrong, and the words for it.

use std::fmt;

use super::concern::Concern;
use super::script::Script;
use crate::grade::assignment::Unmet;
use crate::grade::dialogue::Stop;
use crate::grade::marking;
use crate::text::phrase::quote;

pub type Failure = marking::Failure<Fault>;
pub type Evidence = marking::Evidence<Fault>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    #[error("{0}")]
    DoesNotLaunch(Stop),
    #[error("the program ends before the first move")]
    EndsAtOnce,
    #[error("{0}")]
    Stops(Stop),
    #[error("{0}; {1}")]
    StopsAtTheEnd(Standing, Stop),
    #[error("after we typed {0}, {1}")]
    After(Keys, Misplay),
    #[error(
        "the empty cells show whatever was in memory; give each a value before the game begins"
    )]
    UnsetCells,
    #[error("{0}")]
    Unmet(Unmet),
    /// A fault of another check's, which kept this one's concern from being seen.
    #[error("this could not be seen to work, since {0}")]
    InTheWay(Box<Fault>),
}

/// A wrong reply to a move, or to a mistake.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Misplay {
    #[error("the board does not show the move")]
    MoveNotShown,
    #[error("a mark appears in a cell that nobody chose")]
    StrayMark,
    #[error("an earlier mark is gone from the board")]
    LostMark,
    #[error("an earlier mark has changed sides")]
    MarkChangesSides,
    #[error("the mark is {} again, though it is the other side's turn", quote(.0))]
    SameMark(String),
    #[error("the mark is {}: the refused try has cost its side the turn", quote(.0))]
    RefusalCostsTheTurn(String),
    #[error("the computer makes no move")]
    ComputerDoesNotMove,
    #[error("the computer makes more than one move")]
    ComputerMovesTwice,
    #[error("the computer's move is not one new mark of its own on an empty cell")]
    ComputerOverwrites,
    #[error("the game is won, but the computer makes another move")]
    ComputerMovesLate,
    #[error("the computer has lost")]
    ComputerLoses,
    #[error("that cell is taken, but {0}")]
    AcceptsTakenCell(Effect),
    #[error("that is no cell, but {0}")]
    AcceptsBadInput(Effect),
    #[error("nobody has a line, but the game ends")]
    EndsEarly,
    #[error("{0}, but the program asks for another move")]
    GoesOn(Standing),
    #[error("{0}, but {1}")]
    Misreports(Standing, Misreport),
}

/// What came of a mistake that should have changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Effect {
    #[error("its mark is overwritten")]
    Overwrites,
    #[error("the board changes")]
    ChangesTheBoard,
    #[error("the board changes, and the turn is lost")]
    LosesTheTurn,
    #[error("the program ends")]
    Ends,
}

/// What is wrong with a program's last words, with the line that says it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Misreport {
    #[error("nothing that the program prints says so")]
    Silence,
    #[error("the program has announced that too early: it says {} in open games too", quote(.0))]
    TooEarly(String),
    #[error("the program says {}", quote(.0))]
    CallsItADraw(String),
    #[error("the program says {}, as it does after a win", quote(.0))]
    CallsItAWin(String),
    #[error("the program says {}", quote(.0))]
    WrongWinner(String),
}

/// How a game stands at its end.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Standing {
    #[error("{winner} has {length} in a {direction}")]
    Line { winner: Winner, length: usize, direction: Direction },
    #[error("the game is lost by a foul")]
    Foul,
    #[error("the board is full")]
    Full,
    #[error("the game is a draw")]
    Draw,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Winner {
    #[error("the computer")]
    Computer,
    #[error("{}", quote(.0))]
    Mark(String),
    /// Its mark has not been seen.
    #[error("the side that moved")]
    Mover,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Direction {
    #[error("row")]
    Row,
    #[error("column")]
    Column,
    #[error("diagonal")]
    Diagonal,
}

/// The lines that were typed for one move, or in place of one.
#[derive(Clone, Debug)]
pub struct Keys(pub Vec<String>);

impl fmt::Display for Keys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let keys = self.0.iter();
        let keys = keys.map(|key| if key.is_empty() { "an empty line".into() } else { quote(key) });
        f.write_str(&Vec::from_iter(keys).join(" and "))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symptom {
    DoesNotLaunch,
    Stops,
    Unset,
    Unmet,
    NoMove,
    ExtraMark,
    LostMark,
    SameMark,
    Overwritten,
    LateMove,
    Beaten,
    Accepted,
    EndsEarly,
    GoesOn,
    Silent,
    CalledADraw,
    CalledAWin,
    WrongWinner,
}

impl marking::Fault for Fault {
    type Concern = Concern;
    type Symptom = Symptom;
    type Script = Script;

    fn symptom(&self) -> Symptom {
        match self {
            Self::DoesNotLaunch(_) => Symptom::DoesNotLaunch,
            Self::EndsAtOnce | Self::Stops(_) | Self::StopsAtTheEnd(..) => Symptom::Stops,
            Self::After(_, misplay) => misplay.symptom(),
            Self::UnsetCells => Symptom::Unset,
            Self::Unmet(_) => Symptom::Unmet,
            Self::InTheWay(fault) => fault.symptom(),
        }
    }

    fn heading(&self, concern: Option<Concern>) -> String {
        let heading = match (self.symptom(), concern) {
            (Symptom::DoesNotLaunch, _) => "The program does not start",
            (Symptom::Stops, Some(Concern::BadInput)) => "Bad input crashes or ends the program",
            (Symptom::Stops, Some(Concern::Taken)) => "A taken cell crashes or ends the program",
            (Symptom::Stops, _) => "The program crashes, hangs or ends during a game",
            (Symptom::Unset, _) => "The board's cells are never given a value",
            (Symptom::Unmet, _) => "The output that the check expects is missing",
            (Symptom::NoMove, _) => "A move does not appear on the board",
            (Symptom::ExtraMark, _) => "A mark appears that nobody has played",
            (Symptom::LostMark, _) => "A mark disappears",
            (Symptom::SameMark, _) => "One side moves twice in a row",
            (Symptom::Overwritten, _) => "A mark is replaced by the other side's",
            (Symptom::LateMove, _) => "The computer moves after the game is over",
            (Symptom::Beaten, _) => "The computer can be beaten",
            (Symptom::Accepted, Some(Concern::Taken)) => "A move on a taken cell is accepted",
            (Symptom::Accepted, _) => "Bad input is taken for a move",
            (Symptom::EndsEarly, _) => "The game ends though nobody has won",
            (Symptom::GoesOn, Some(Concern::FullBoard)) => {
                "The game goes on when the board is full"
            }
            (Symptom::GoesOn, _) => "The game goes on after a win",
            (Symptom::Silent, _) => "The result is not announced when the game ends",
            (Symptom::CalledADraw, _) => "A win is called a draw",
            (Symptom::CalledAWin, _) => "A draw is called a win",
            (Symptom::WrongWinner, _) => "The wrong side is named as the winner",
        };
        heading.to_owned()
    }

    fn stop(&self) -> Option<&Stop> {
        match self {
            Self::DoesNotLaunch(stop) | Self::Stops(stop) | Self::StopsAtTheEnd(_, stop) => {
                Some(stop)
            }
            Self::InTheWay(fault) => fault.stop(),
            Self::EndsAtOnce | Self::After(..) | Self::UnsetCells | Self::Unmet(_) => None,
        }
    }
}

impl Misplay {
    /// The part of the rules that it breaks, unless the judge knows of a more particular cause.
    pub fn concern(&self) -> Concern {
        match self {
            Self::MoveNotShown
            | Self::StrayMark
            | Self::LostMark
            | Self::MarkChangesSides
            | Self::SameMark(_)
            | Self::RefusalCostsTheTurn(_) => Concern::Move,
            Self::ComputerDoesNotMove | Self::ComputerMovesTwice | Self::ComputerOverwrites => {
                Concern::Computer
            }
            Self::ComputerMovesLate | Self::GoesOn(_) => Concern::Stop,
            Self::ComputerLoses => Concern::Unbeaten,
            Self::AcceptsTakenCell(_) => Concern::Taken,
            Self::AcceptsBadInput(_) => Concern::BadInput,
            Self::EndsEarly => Concern::NoLine,
            Self::Misreports(..) => Concern::Result,
        }
    }

    fn symptom(&self) -> Symptom {
        match self {
            Self::MoveNotShown | Self::ComputerDoesNotMove => Symptom::NoMove,
            Self::StrayMark | Self::ComputerMovesTwice => Symptom::ExtraMark,
            Self::LostMark => Symptom::LostMark,
            Self::SameMark(_) | Self::RefusalCostsTheTurn(_) => Symptom::SameMark,
            Self::MarkChangesSides | Self::ComputerOverwrites => Symptom::Overwritten,
            Self::ComputerMovesLate => Symptom::LateMove,
            Self::ComputerLoses => Symptom::Beaten,
            Self::AcceptsTakenCell(_) | Self::AcceptsBadInput(_) => Symptom::Accepted,
            Self::EndsEarly => Symptom::EndsEarly,
            Self::GoesOn(_) => Symptom::GoesOn,
            Self::Misreports(_, Misreport::Silence | Misreport::TooEarly(_)) => Symptom::Silent,
            Self::Misreports(_, Misreport::CallsItADraw(_)) => Symptom::CalledADraw,
            Self::Misreports(_, Misreport::CallsItAWin(_)) => Symptom::CalledAWin,
            Self::Misreports(_, Misreport::WrongWinner(_)) => Symptom::WrongWinner,
        }
    }
}
