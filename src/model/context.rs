//! What a reader is told besides the text: the user's settings, and where names lead.

use super::{Catalog, GameEntry, Match};
use crate::search::Limit;

/// The start that the user gave in place of the records' own.
#[derive(Clone, Debug)]
pub enum StartOverride {
    File(StartFile),
    /// A built-in name or a one-line position.
    Text(String),
}

/// A file that the user gave as the start.
#[derive(Clone, Debug)]
pub struct StartFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// The user's choices for reading and judging, already checked.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub game: Option<&'static GameEntry>,
    pub format: Option<&'static str>,
    /// The encoding of files that have no byte-order mark.
    pub encoding: Option<&'static encoding_rs::Encoding>,
    /// Applied on top of each record's own rules.
    pub rules: String,
    pub detects_rules: bool,
    pub start: Option<StartOverride>,
    /// Use only this many moves.
    pub at: Option<usize>,
    pub is_strict: bool,
    pub keeps_going: bool,
    /// The position from which each record's start must be reachable, and how long to search.
    pub origin: Option<(StartOverride, Limit)>,
    /// Repair a save if only one repair fits.
    pub mends: bool,
    /// Gather comments and other notes on moves, which only a conversion needs.
    pub keeps_notes: bool,
}

/// Why a named file was not read.
#[derive(Debug)]
pub enum Unopened {
    Missing,
    /// It is a link that leads out of the folder.
    Outside,
    TooLarge,
    Unreadable(std::io::Error),
}

/// The files beside a record. The record's own file is never one of them.
pub trait Folder {
    /// Reads `name`, a relative path with `/` and no `..`, with or without `.txt`, in any letter case.
    fn read(&self, name: &str) -> Result<Vec<u8>, Unopened>;
}

/// The folder of a record that came from nowhere.
pub struct NoFolder;

impl Folder for NoFolder {
    fn read(&self, _name: &str) -> Result<Vec<u8>, Unopened> {
        Err(Unopened::Missing)
    }
}

/// A faultless beginning, kept because the next record is likely to have the same.
pub struct Opened {
    pub rules: String,
    pub start: Option<String>,
    pub played: Box<dyn Match>,
}

/// The surroundings of the records of one file.
pub struct Context<'a> {
    pub catalog: &'static Catalog,
    pub settings: &'a Settings,
    pub folder: &'a dyn Folder,
    /// The game of a record that does not say.
    pub game: &'static GameEntry,
    /// The names of the start files that led here, outermost first.
    pub start_trail: &'a [&'a str],
    pub opened: Vec<Opened>,
}

impl<'a> Context<'a> {
    pub fn new(catalog: &'static Catalog, settings: &'a Settings, folder: &'a dyn Folder) -> Self {
        let game = settings.game.unwrap_or(catalog.games[0]);
        Self { catalog, settings, folder, game, start_trail: &[], opened: Vec::new() }
    }

    /// The same surroundings under other settings.
    pub fn with_settings<'b>(&self, settings: &'b Settings) -> Context<'b>
    where
        'a: 'b,
    {
        Context { settings, opened: Vec::new(), ..*self }
    }
}
