//! A record as a format reads it: unchecked text, for the referee to replay.

use std::borrow::Cow;

use super::{Match, MoveNotes, Tags};
use crate::diagnostic::Diagnostics;

/// A value from the input, and the slice that it was read from.
#[derive(Clone, Debug)]
pub struct Field<'a> {
    pub text: Cow<'a, str>,
    pub source: &'a str,
}

impl<'a> Field<'a> {
    /// A value that stands in the input as it is.
    pub fn verbatim(source: &'a str) -> Self {
        Self { text: Cow::Borrowed(source), source }
    }

    /// A value that was unescaped or put together from `source`.
    pub fn made(text: impl Into<Cow<'a, str>>, source: &'a str) -> Self {
        Self { text: text.into(), source }
    }
}

/// A `key: value` line.
#[derive(Clone, Debug)]
pub struct Header<'a> {
    pub key: Field<'a>,
    pub value: Field<'a>,
}

impl Header<'_> {
    /// Whether the key is `name`, in any letter case and not in quotes.
    pub fn is(&self, name: &str) -> bool {
        self.key.source.eq_ignore_ascii_case(name)
    }
}

/// A record's moves, as text.
#[derive(Clone, Debug)]
pub enum Moves<'a> {
    /// A move a line, with perhaps numbers, comments and blank lines.
    Lines(&'a str),
    /// Moves already cut apart.
    List(Vec<Field<'a>>),
}

impl Default for Moves<'_> {
    fn default() -> Self {
        Self::List(Vec::new())
    }
}

/// Sets a match up from a position that a game's own format has read. On `false` it reports an error.
pub type StartBuilder<'a> = &'a dyn Fn(&mut dyn Match, &mut Diagnostics) -> bool;

/// Where a record's game begins.
#[derive(Clone, Default)]
pub enum RecordStart<'a> {
    #[default]
    Standard,
    /// A one-line position or a name, as in a transcript's `start` header.
    Named(Field<'a>),
    /// A one-line position that the moves begin from, never a name.
    Position(Field<'a>),
    /// A one-line position that is the whole record, so `--start` leaves it alone.
    Board(Field<'a>),
    /// A grid that is the whole record. Headers that the game does not call its own become tags.
    Grid { headers: Vec<Header<'a>>, rows: &'a str },
    /// A position in the game's own types, which `--start` leaves alone.
    Built(StartBuilder<'a>),
}

/// One game or position, as its format read it.
#[derive(Clone, Default)]
pub struct Record<'a> {
    pub game: Option<Field<'a>>,
    pub rules: Option<Field<'a>>,
    pub start: RecordStart<'a>,
    pub moves: Moves<'a>,
    pub result: Option<Field<'a>>,
    pub tags: Tags,
    /// Players may resign in this format, so a result needs no finished board.
    pub allows_resigning: bool,
    /// Here a note's `ply` counts the moves as written, one of which may be a run of several.
    pub notes: MoveNotes,
    /// Comments that belong to whichever move stands before them in the text.
    pub comments: Vec<Field<'a>>,
    /// What the reader found. The record is replayed even if there is an error here.
    pub diagnostics: Diagnostics,
}
