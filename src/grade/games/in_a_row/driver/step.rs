//! What the driver writes down for the judge.

use super::terminal::PlainText;
use crate::grade::dialogue;
use crate::grade::games::in_a_row::fault::Keys;
use crate::grade::games::in_a_row::screen::Board;
use crate::grade::games::in_a_row::script::Input;

pub type Transcript = dialogue::Transcript<Step, PlainText>;
pub type Entry = dialogue::Entry<Step, PlainText>;

/// What the driver did, and how it read the reply. The reading is here, and not in a `Screen`, because
/// it depends on what had been learnt of the program by then.
pub struct Step {
    pub action: Action,
    /// The lines that named a cell, or stood in place of one.
    pub keys: Keys,
    pub view: View,
}

pub enum Action {
    /// The opening answers were given. The `greeting` is all that the program had printed by then.
    Open { greeting: String, clock: u64 },
    /// A free cell was typed.
    Move(usize),
    /// A taken cell was typed, or no cell. The program may have offered that input as a way to quit.
    Mistake { input: Input, may_mean_quit: bool },
    /// A cell was typed though the game was over, to see whether it is played in the old game.
    MoveAfterTheEnd,
}

/// The reply to all the lines of one step.
#[derive(Default)]
pub struct View {
    pub printed: String,
    pub board: Option<Board>,
    /// There is no board that we can read, but there are lines enough for one that have no words.
    pub has_unread_drawing: bool,
    /// The lines that are no board.
    pub text: Vec<String>,
    /// The shape of the question that it ends with.
    pub question: String,
    /// The program waits at a question that has taken a move before.
    pub asks_for_a_move: bool,
    /// Its last board has fewer marks than the game.
    pub starts_again: bool,
    /// It has a line of words that has never been followed by a move, and is no report of a crash.
    pub has_new_words: bool,
    /// The new words are more than a question, which may be one that is asked in any game.
    pub announces_something: bool,
}
