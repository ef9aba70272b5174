//! What a format provides: a detector, a reader and perhaps a writer.

use std::io;

use super::{Claim, Context, GameEntry, Match, MoveNotes, Tags, Verdict};
use crate::text;

/// What a detector saw, weakest first. Where a file could be several things, the strongest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Confidence {
    /// Lines that have moves among other words.
    Mentions,
    /// Only the extension or `--game` speaks for it: a damaged file.
    Hint,
    MostlyIntegers,
    /// Only positive numbers, one a line.
    PositiveNumbers,
    /// Marks, a small square of numbers, or a string of cells.
    Marks,
    /// Lines that are moves.
    MoveLines,
    /// Answers typed into a program.
    Keystrokes,
    /// Boards of numbers between bars or braces.
    NumberBoards,
    /// A known header line.
    Headers,
    /// The format's own signature.
    Signature,
    /// The whole file has a shape that nothing else has, so no other detector need look.
    Exact,
}

/// A detector's claim on a file. The greater claim wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Detection {
    pub confidence: Confidence,
    /// Enough evidence to check the file whatever its extension.
    pub is_clear: bool,
}

impl Confidence {
    pub fn clear(self) -> Option<Detection> {
        self.clear_if(true)
    }

    pub fn clear_if(self, is_clear: bool) -> Option<Detection> {
        Some(Detection { confidence: self, is_clear })
    }
}

/// The top of a file, for detectors to look at.
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    /// Decoded text with `\n` line ends. Unless it is the whole file, it may stop anywhere.
    pub text: &'a str,
    pub is_whole: bool,
    /// In lower case, without the dot.
    pub extension: &'a str,
    /// The game that the user named.
    pub game: Option<&'static GameEntry>,
    pub games: &'static [&'static GameEntry],
    /// The user named a start or rules, so moves need not make sense from the standard one.
    pub has_start: bool,
    /// No format has made a good claim, so it is worth the time to look for a damaged record.
    pub is_second_look: bool,
}

impl<'a> Probe<'a> {
    /// The game of input that does not say.
    pub fn usual_game(&self) -> &'static GameEntry {
        self.game.unwrap_or(self.games[0])
    }

    /// The games that the input may be of: the one that the user named, or else all.
    pub fn likely_games(&self) -> &[&'static GameEntry] {
        self.game.as_ref().map_or(self.games, std::slice::from_ref)
    }

    /// The first lines that have content, trimmed and without comments.
    pub fn lines(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        text::content_lines(self.text).take(200)
    }
}

/// The text of one record, with `\n` line ends.
#[derive(Clone, Copy, Debug)]
pub struct RecordText<'a> {
    pub text: &'a str,
    pub is_first: bool,
    pub is_last: bool,
    /// The file has a byte-order mark or is UTF-16.
    pub has_mark: bool,
}

/// Reads one file. Its records are cut in order, then read on any thread.
pub trait Reader: Send + Sync {
    /// The length of the record at the front of `rest`, if text follows it.
    ///
    /// `None` asks for more text or, `at_end`, makes all of `rest` the last record. The answer must
    /// not depend on how much text beyond the record `rest` happens to hold.
    fn cut(&self, _rest: &str, _is_first: bool, _at_end: bool) -> Option<usize> {
        None
    }

    /// Whether the text after the last cut is no record.
    fn is_filler(&self, rest: &str) -> bool {
        text::trim(rest).is_empty()
    }

    /// Whether, given the whole lines from the middle of an oversized record on, [`cut`](Self::cut)
    /// finds where the next record begins. If not, the file ends at such a record.
    fn can_resume(&self) -> bool {
        false
    }

    /// Where in `raw` the record begins, for its line number.
    fn beginning(&self, raw: &RecordText<'_>) -> usize {
        raw.text.len() - raw.text.trim_start_matches(text::is_space).len()
    }

    fn read(&self, raw: &RecordText<'_>, context: &mut Context<'_>) -> Verdict;
}

/// The reader of a format whose files hold one record.
pub struct WholeFile(pub fn(&RecordText<'_>, &mut Context<'_>) -> Verdict);

impl Reader for WholeFile {
    fn read(&self, raw: &RecordText<'_>, context: &mut Context<'_>) -> Verdict {
        (self.0)(raw, context)
    }
}

/// A valid record, about to be written.
pub struct Draft<'a> {
    pub played: &'a dyn Match,
    pub claim: Option<Claim>,
    pub tags: &'a Tags,
    pub notes: &'a MoveNotes,
    /// Every game, since a tag must not read back as anything of theirs.
    pub games: &'static [&'static GameEntry],
    /// What the writer could not keep, beyond what [`Holds`] says: each a noun phrase.
    pub losses: Vec<String>,
}

impl Draft<'_> {
    pub fn lose(&mut self, what: impl Into<String>) {
        self.losses.push(what.into());
    }

    /// Names the first few tags that the format has no place for.
    pub fn lose_tags(&mut self, is_kept: impl Fn(&str) -> bool) {
        let lost = self.tags.iter().filter(|(key, _)| !is_kept(key)).take(10);
        let keys: Vec<_> = lost.map(|(key, _)| text::phrase::quote(key)).collect();
        if !keys.is_empty() {
            self.lose(format!("the tags ({})", keys.join(", ")));
        }
    }

    /// For a format whose only result is its last board.
    pub fn lose_unproven_result(&mut self) {
        if self.claim.is_some_and(|claim| claim != self.played.outcome().claim()) {
            self.lose("a result that the board does not show");
        }
    }
}

/// What a format can store.
#[derive(Clone, Copy, Debug)]
pub struct Holds {
    /// If not, it gets the final position.
    pub moves: bool,
    pub rules: bool,
    pub result: bool,
    pub tags: bool,
    /// Without `moves`, only those that come before any move.
    pub notes: bool,
    pub many_records: bool,
}

impl Holds {
    pub const ALL: Self = Self {
        moves: true,
        rules: true,
        result: true,
        tags: true,
        notes: true,
        many_records: true,
    };
    pub const NOTHING: Self = Self {
        moves: false,
        rules: false,
        result: false,
        tags: false,
        notes: false,
        many_records: false,
    };
}

/// The written records of one output, which can be gone through more than once.
pub trait Parts {
    fn count(&self) -> u64;
    fn each(&mut self, visit: &mut dyn FnMut(&str) -> io::Result<()>) -> io::Result<()>;
}

/// Why a format cannot take a record at all.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unwritable {
    #[error("this format is another game's")]
    OtherGame,
    /// The format has no way to say something that the record needs.
    #[error("{0}")]
    Inexpressible(&'static str),
}

/// How a format is written.
pub struct Writer {
    pub extension: &'static str,
    pub holds: Holds,
    /// One record as a part, on any thread; or why this format cannot take it.
    pub write: fn(&mut Draft<'_>) -> Result<String, Unwritable>,
    /// Puts the parts together as a file.
    pub join: fn(&mut dyn Parts, &mut dyn io::Write) -> io::Result<()>,
}

impl Writer {
    /// The `join` of a format whose records simply follow one another.
    pub fn join_with(
        separator: &str,
        parts: &mut dyn Parts,
        out: &mut dyn io::Write,
    ) -> io::Result<()> {
        let mut before = "";
        parts.each(&mut |part| {
            out.write_all(std::mem::replace(&mut before, separator).as_bytes())?;
            out.write_all(part.as_bytes())
        })
    }
}

/// Finds the encoding that a file names in its first bytes.
type DeclaredEncoding = fn(&[u8]) -> Option<&'static encoding_rs::Encoding>;

/// A format. Its name is shared by the games that each have one of that kind, such as `log`.
pub struct Format {
    pub name: &'static str,
    /// It runs on every file, so it must give up early on what is not its own.
    pub detect: fn(&Probe<'_>) -> Option<Detection>,
    pub open: fn(&Probe<'_>) -> Box<dyn Reader>,
    pub declared_encoding: Option<DeclaredEncoding>,
    pub writer: Option<Writer>,
}
