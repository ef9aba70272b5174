//! What a program of Fifteen can do wrong, and the words for it.

use super::concern::Concern;
use super::scripts::Script;
use crate::games::fifteen::explain::{self, dimensions};
use crate::games::fifteen::notation::spell;
use crate::games::fifteen::rules::{BLANK, Position, Refusal, Tile};
use crate::grade::assignment::Unmet;
use crate::grade::dialogue::Stop;
use crate::grade::marking;
use crate::text::phrase::quote;

pub type Failure = marking::Failure<Fault>;
pub type Evidence = marking::Evidence<Fault>;

const RUN_TOGETHER: &str = "the tiles run together, so a player cannot tell one from the next; \
    give each the same width, as `%3d` does";

/// What a program did wrong. The last few variants wrap another fault, to say more about it.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    #[error("{0}")]
    NotLaunched(Stop),
    #[error("{0}")]
    Stopped(Stop),
    #[error("{0}")]
    Unmet(Unmet),

    #[error("the {} start {fault}", dimensions(*size))]
    WrongStart { size: usize, fault: StartFault },
    /// A shuffled start cannot be read at all.
    #[error("{RUN_TOGETHER}")]
    StartRunsTogether,
    #[error("{0}\nif it does not do so for you, look for a variable that is read before it is set")]
    EndsAtOnce(EarlyEnd),

    #[error("{RUN_TOGETHER}")]
    RunsTogether,
    #[error(
        "the blank takes up no room, so the board is drawn alike before and after tile {0} \
        slides; draw the blank as wide as a tile"
    )]
    SlideNotShown(Tile),

    #[error("{}", explain::wrong_answer(shown, before, *number))]
    WrongBoard { before: Position, number: i64, shown: Vec<Option<Tile>> },
    #[error(
        "after {number} is typed, the board is not drawn as it should be: {}",
        looked_for(expected)
    )]
    NoBoard { number: i64, expected: Position },
    #[error(
        "tile {tile} is {}, but the program says {}",
        explain::bearing(before, *tile),
        quote(words)
    )]
    CallsASlideIllegal { before: Position, tile: Tile, words: &'static str },
    #[error(
        "{}; but the program does not say `Illegal move.` or anything like it",
        explain::refused_move(before, *number, *reason, &number.to_string()).message()
    )]
    SilentRefusal { before: Position, number: i64, reason: Refusal },
    #[error("after {0} is typed, which is no legal move, the board is no longer drawn")]
    LosesTheBoard(i64),
    #[error("{0}")]
    EndsEarly(EarlyEnd),

    #[error(
        "the {} board is solved, but the program does not say so (with `ftw!` or other words)",
        dimensions(*size)
    )]
    SilentWin { size: usize },
    #[error(
        "the {} board is solved, but the program asks for another move after announcing the win",
        dimensions(*size)
    )]
    PlaysOnAfterWin { size: usize },
    #[error(
        "the {} board is solved, but no win is announced: the program asks for another move",
        dimensions(*size)
    )]
    MissedWin { size: usize },

    /// A move with the blank at an edge, after which tiles are lost, or the whole board.
    #[error("{0}\n{1}")]
    Damage(Box<Fault>, ArrayHint),
    /// Any other wrong move that C's unchecked arrays could explain.
    #[error("{0}\n{1}")]
    Hinted(Box<Fault>, ArrayHint),
    /// It looked like the other fault, but only as seen from our guess at the blank's column.
    #[error("the blank takes up no room, so a player cannot see where it starts")]
    BlankNotShown(Box<Fault>),
    /// It shows only where unset variables hold whatever was in memory.
    #[error(
        "{0}\nthis depends on a variable that is read before it is set, and shows in a plain build with `cc`"
    )]
    Unset(Box<Fault>),
    /// The fault of another check, which kept this one from being tried.
    #[error("this could not be tried, since {0}")]
    Obstacle(Box<Fault>),
}

impl Fault {
    /// Whether no board was found where one was due.
    pub fn lacks_a_board(&self) -> bool {
        match self {
            Self::Damage(fault, _) | Self::Hinted(fault, _) => fault.lacks_a_board(),
            other => matches!(other, Self::NoBoard { .. }),
        }
    }

    /// Whether a tile is no longer where it was before the last number.
    pub fn moves_a_tile(&self) -> bool {
        match self {
            Self::Damage(fault, _) | Self::Hinted(fault, _) => fault.moves_a_tile(),
            Self::WrongBoard { before, shown, .. } => {
                let mut cells = before.tiles().iter().zip(shown);
                cells.any(|(&tile, &shown)| tile != BLANK && shown != Some(tile))
            }
            _ => false,
        }
    }

    /// The same without the hint that an edge is to blame.
    pub fn without_hint_of_damage(self) -> Self {
        match self {
            Self::Damage(fault, _) => *fault,
            Self::Obstacle(fault) => Self::Obstacle(Box::new(fault.without_hint_of_damage())),
            other => other,
        }
    }
}

/// What is wrong with the first board, as the end of a sentence about it.
#[derive(Clone, Debug, thiserror::Error)]
pub enum StartFault {
    #[error("is not drawn: {}", looked_for(expected))]
    NotDrawn { expected: Position },
    #[error("is drawn wrongly: {}", explain::wrong_start(shown, expected))]
    Misdrawn { expected: Position, shown: Vec<Option<Tile>> },
    #[error("is not drawn: {}", looked_for_rows(*size))]
    ShuffleNotDrawn { size: usize },
    /// A shuffle that does not have each tile once.
    #[error("is drawn wrongly: {}", explain::miscount(shown).unwrap_or_default())]
    Miscounted { shown: Vec<Option<Tile>> },
    #[error("is not shuffled: its tiles count down")]
    NotShuffled,
    #[error("is already solved")]
    AlreadySolved,
    #[error("`{}` cannot be solved; that is so of half of all arrangements", spell(.0))]
    Unsolvable(Position),
}

/// How a game ended on a board that is not solved.
#[derive(Clone, Debug, thiserror::Error)]
pub enum EarlyEnd {
    #[error("a win is announced, but the board `{}` is not solved", spell(.0))]
    Win(Position),
    #[error("the program ends, but the board `{}` is not solved", spell(.0))]
    Exit(Position),
}

/// How C's unchecked arrays could explain a wrong move.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum ArrayHint {
    #[error(
        "no search finds that number, so its row and column may be unset or left from the last \
        move, and the program may be reading outside the array"
    )]
    UnknownNumber,
    #[error(
        "this may come from reading outside the array: test that a row and a column are on the \
        board before using them"
    )]
    BeyondTheEdge,
}

/// The broad ways in which a fault shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    Launch,
    Stop,
    Unmet,
    Start,
    RunTogether,
    NoRoom,
    Board,
    Words,
    End,
    NoEnd,
    MissedWin,
    Damage,
}

impl marking::Fault for Fault {
    type Concern = Concern;
    type Symptom = Symptom;
    type Script = Script;

    fn symptom(&self) -> Symptom {
        match self {
            Self::NotLaunched(_) => Symptom::Launch,
            Self::Stopped(_) => Symptom::Stop,
            Self::Unmet(_) => Symptom::Unmet,
            Self::WrongStart { .. } | Self::StartRunsTogether => Symptom::Start,
            Self::RunsTogether => Symptom::RunTogether,
            Self::SlideNotShown(_) | Self::BlankNotShown(_) => Symptom::NoRoom,
            Self::WrongBoard { .. } | Self::NoBoard { .. } | Self::LosesTheBoard(_) => {
                Symptom::Board
            }
            Self::CallsASlideIllegal { .. }
            | Self::SilentRefusal { .. }
            | Self::SilentWin { .. } => Symptom::Words,
            Self::EndsAtOnce(_) | Self::EndsEarly(_) => Symptom::End,
            Self::PlaysOnAfterWin { .. } => Symptom::NoEnd,
            Self::MissedWin { .. } => Symptom::MissedWin,
            Self::Damage(..) => Symptom::Damage,
            Self::Hinted(fault, _) | Self::Unset(fault) | Self::Obstacle(fault) => fault.symptom(),
        }
    }

    fn heading(&self, concern: Option<Concern>) -> String {
        let heading = match (self.symptom(), concern) {
            (Symptom::Launch, _) => "The program does not start",
            (Symptom::Stop, _) => "The program crashes or hangs",
            (Symptom::Unmet, _) => "The output that the check expects is missing",
            (Symptom::Start, _) => "The starting board is wrong",
            (Symptom::RunTogether, _) => "Tiles are drawn with no space between them",
            (Symptom::NoRoom, _) => "The drawing does not show where the blank is",
            (Symptom::Board, Some(Concern::Refusal)) => "An illegal move changes the board",
            (Symptom::Board, _) => "The board is wrong after a move",
            (Symptom::Words, Some(Concern::Refusal)) => "An illegal move is refused without a word",
            (Symptom::Words, Some(Concern::Win)) => "A win is not announced",
            (Symptom::Words, _) => "A legal move is called illegal",
            (Symptom::End, _) => "The game ends before the board is solved",
            (Symptom::NoEnd, _) => "The game goes on after the win",
            (Symptom::MissedWin, _) => "A solved board is not seen to be solved",
            (Symptom::Damage, _) => "A refused move spoils the game that follows",
        };
        heading.to_owned()
    }

    fn stop(&self) -> Option<&Stop> {
        match self {
            Self::NotLaunched(stop) | Self::Stopped(stop) => Some(stop),
            Self::Damage(fault, _)
            | Self::Hinted(fault, _)
            | Self::BlankNotShown(fault)
            | Self::Unset(fault)
            | Self::Obstacle(fault) => fault.stop(),
            _ => None,
        }
    }
}

fn looked_for_rows(size: usize) -> String {
    format!("we looked for {size} lines with a row of tiles on each")
}

fn looked_for(board: &Position) -> String {
    let first = board.tiles()[..board.size()].iter().map(|tile| match *tile {
        BLANK => "_".to_owned(),
        tile => tile.to_string(),
    });
    let first = first.collect::<Vec<_>>().join(" ");
    format!("{}, the first being `{first}`", looked_for_rows(board.size()))
}
