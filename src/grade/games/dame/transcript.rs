//! What the driver writes down for the judge: each step that it took, and the screen that followed.

use super::screen::Screen;
use super::scripts::Turn;
use crate::diagnostic::Diagnostic;
use crate::games::draughts::dame::console::Question;
use crate::games::draughts::rules::{Move, Piece, Square};
use crate::grade::dialogue;

pub type Transcript = dialogue::Transcript<Step, Screen>;
pub type Seen = dialogue::Seen<Screen>;

/// Something that the driver has done, in the order of a game.
#[derive(Clone, Debug)]
pub enum Step {
    /// Asked for a new game, or for the script's file.
    Loaded,
    /// Found no way to ask for that. It may have got as far as agreeing to load a file.
    CouldNotLoad { has_agreed: bool },
    /// Declined what came before the next turn, except for an offer that it may want to take up.
    AwaitedPosition { is_offering: bool },
    /// Declined the rest, up to the turn's first question or the end of the game.
    AwaitedQuestion { is_offering: bool },
    /// Chose a turn to type.
    Began(Turn),
    /// Typed this key for a skip.
    AskedToSkip(String),
    /// Typed something that must be refused.
    Mistook(WrongAnswer),
    /// Named the piece of this move, to try a wrong square with, and was asked for no square.
    NamedPiece(Move),
    /// Typed the landing of this move that comes after so many `hops`, or as much of it as was asked for.
    Landed { play: Move, hops: usize, was_asked: bool },
    /// Has jumped `so_far`, and is about to jump on to `landing`.
    Paused { so_far: Move, landing: Square },
    /// Said yes to another jump after this one.
    AgreedToJump(Move),
    /// Said yes to another jump after this move, which the rules have ended.
    AgreedToJumpTooFar(Move),
    /// Typed a step where only a jump may follow `so_far`, and was not asked again.
    SteppedOn { so_far: Move, step: Square },
    /// Turned down any further jump after this move.
    StoppedJumping(Move),
    /// Has brought a piece to the far row, where it is to replace one of the opponent's.
    Crowned(Move),
    /// Named the piece to be replaced.
    Replaced(Piece),
    /// Has typed all of this move.
    Moved(Move),
    /// Typed one of a teacher's own keys, which is this part of a move.
    TypedKey(String, KeyRole),
    /// Had this key of a teacher's to type, but the program was not waiting for one.
    CouldNotType(String),
    /// Declined whatever followed a move, to see whether the program replies to it.
    AwaitedReply,
    /// Asked the program to save the game, and declined what it offered next.
    Saved,
}

/// An answer that the rules refuse.
#[derive(Clone, Debug)]
pub enum WrongAnswer {
    Piece(String),
    /// A row and a column for the piece with this name and number.
    Square {
        name: &'static str,
        piece: u8,
        square: [String; 2],
    },
    /// For the piece that a new dame replaces.
    Victim {
        piece: Piece,
        is_own: bool,
    },
    /// A teacher's own key, with the question that it answers and what the rules say to it.
    Key {
        key: String,
        asked: Question,
        why: Diagnostic,
    },
}

/// What one of a teacher's keys is, by the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyRole {
    /// It names the piece to move.
    Piece,
    /// It is the last answer of a move.
    Last,
    /// It is any other legal answer.
    Other,
    /// It is no piece, but may be a command of the program's own, such as `help`.
    Command,
}
