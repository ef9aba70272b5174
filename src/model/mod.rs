//! What every game and every format is made of.
//!
//! A [`Format`] reads text into a [`Record`]. The referee plays that as a [`Match`], which is any
//! [`Game`] with its types hidden, and gives a [`Verdict`]. A [`GameEntry`] describes the game.

mod board;
mod console;
mod context;
mod entry;
mod format;
mod game;
mod matches;
mod notes;
mod outcome;
mod record;
mod tags;
mod verdict;

pub use board::{BoardView, Cell, CellValue};
pub use console::{Console, Reaction, TAKEN_BACK};
pub use context::{
    Context, Folder, NoFolder, Opened, Settings, StartFile, StartOverride, Unopened,
};
pub use entry::{Catalog, FormatRow, GameEntry, Named, RuleLists, RulesError};
pub use format::{
    Confidence, Detection, Draft, Format, Holds, Parts, Probe, Reader, RecordText, Unwritable,
    WholeFile, Writer,
};
pub use game::{Game, OptionError, Setup, Start, TurnCertainty, Way};
pub use matches::{Match, Step};
pub use notes::{MoveNote, MoveNotes};
pub use outcome::{Claim, Outcome, Status};
pub use record::{Field, Header, Moves, Record, RecordStart};
pub use tags::Tags;
pub use verdict::Verdict;

/// The most text that one record may have.
pub const MAX_RECORD_BYTES: usize = 64 << 20;
/// The most moves that one record may have.
pub const MAX_MOVES: usize = 1_000_000;
