//! The referee's judgement of one record.

use std::path::Path;
use std::sync::Arc;

use super::{Claim, GameEntry, Match, MoveNotes, Status, Tags};
use crate::diagnostic::{Diagnostic, Diagnostics, Severity, codes};
use crate::text::{LOST, Undecodable};

/// The judgement of one record: whether it is valid, why not, and where its game got to.
///
/// ```
/// use scoresheet::{Options, Status, check};
///
/// let verdicts = check(b"start: game4\nstudent: Ada\nresult: b\n", &Options::new());
/// let verdict = &verdicts[0];
/// assert!(verdict.is_valid());
/// assert_eq!((verdict.index(), verdict.line()), (1, 1));
/// assert_eq!((verdict.format(), verdict.game()), (Some("transcript"), Some("dame")));
/// assert_eq!(verdict.rules().as_deref(), Some("aqa"));
/// assert_eq!((verdict.status(), verdict.winner()), (Some(Status::Won), Some("b")));
/// assert_eq!((verdict.plies(), verdict.claimed()), (0, Some("b")));
/// assert_eq!(verdict.tags().collect::<Vec<_>>(), [("student", "Ada")]);
/// assert!(verdict.position().is_some_and(|position| position.starts_with("a1 1 2, ")));
/// ```
pub struct Verdict {
    pub(crate) path: Option<Arc<Path>>,
    pub(crate) index: u64,
    pub(crate) line: u64,
    pub(crate) format: Option<&'static str>,
    pub(crate) entry: Option<&'static GameEntry>,
    /// The rules of a record that has no legal position. Otherwise the match knows them.
    pub(crate) rules_without_position: Option<String>,
    /// The start and the legal moves.
    pub(crate) played: Option<Box<dyn Match>>,
    /// The game that leads from the user's origin to the start, if one was sought and found.
    pub(crate) way_there: Option<Box<dyn Match>>,
    /// A hash of what an error kept from being played, so that records that differ there are no duplicates.
    pub(crate) unplayed: Option<u64>,
    pub(crate) claim: Option<Claim>,
    pub(crate) tags: Tags,
    /// Empty unless the settings ask for them.
    pub(crate) notes: MoveNotes,
    pub(crate) diagnostics: Diagnostics,
    /// Set if some of its text was not in the encoding that it was read in.
    pub(crate) undecodable: Option<Undecodable>,
    pub(crate) is_strict: bool,
    /// The error is the job's, not the record's: an unreadable path, or senseless `--rules`.
    pub(crate) is_job_failure: bool,
}

impl Verdict {
    /// A verdict with nothing in it yet. The referee fills in the index, line and format.
    pub(crate) fn new(entry: Option<&'static GameEntry>) -> Self {
        Self {
            path: None,
            index: 1,
            line: 1,
            format: None,
            entry,
            rules_without_position: None,
            played: None,
            way_there: None,
            unplayed: None,
            claim: None,
            tags: Tags::default(),
            diagnostics: Diagnostics::default(),
            notes: MoveNotes::default(),
            undecodable: None,
            is_strict: false,
            is_job_failure: false,
        }
    }

    /// The verdict on a record that could not be read at all.
    pub(crate) fn refused(entry: Option<&'static GameEntry>, error: Diagnostic) -> Self {
        let mut verdict = Self::new(entry);
        verdict.diagnostics.push(error);
        verdict
    }

    /// Why `text`, which comes from this record, may be neither written out nor matched.
    pub(crate) fn garbling_of(&self, text: &str) -> Option<Undecodable> {
        let undecodable = self.undecodable?;
        text.contains(LOST).then_some(undecodable)
    }

    /// Whether the record has no error (and, under `strict`, no warning).
    pub fn is_valid(&self) -> bool {
        let least_fault = if self.is_strict { Severity::Warning } else { Severity::Error };
        self.diagnostics.worst() < Some(least_fault)
    }

    /// The errors, warnings and notes: at most 100.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.diagnostics.listed()
    }

    /// The file that the record is in, if [`check_path`](crate::check_path) read it.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The record's number in its input, from 1.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// The line that the record begins on, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The format's name, if it was recognised.
    pub fn format(&self) -> Option<&'static str> {
        self.format
    }

    /// The game's name, if it is known.
    pub fn game(&self) -> Option<&'static str> {
        self.entry.map(|entry| entry.name)
    }

    /// The rules that the record was judged under: a preset, or a list of options.
    pub fn rules(&self) -> Option<String> {
        match &self.played {
            Some(played) => Some(played.rules_text()),
            None => self.rules_without_position.clone(),
        }
    }

    /// The number of legal moves replayed.
    pub fn plies(&self) -> usize {
        self.played.as_ref().map_or(0, |played| played.plies())
    }

    /// The last legal position on one line, if there is one.
    pub fn position(&self) -> Option<String> {
        self.played.as_ref().map(|played| played.position_text())
    }

    /// What the last legal position shows, if there is one.
    pub fn status(&self) -> Option<Status> {
        self.played.as_ref().map(|played| played.outcome().status)
    }

    /// The side that the last legal position shows to have won.
    pub fn winner(&self) -> Option<&'static str> {
        let played = self.played.as_deref()?;
        played.outcome().winner.map(|side| played.side_name(side))
    }

    /// The result that the record states: a side, `draw`, `solved` or `unfinished`.
    pub fn claimed(&self) -> Option<&'static str> {
        Some(self.claim?.name(self.entry?.sides))
    }

    /// The record's other headers, as keys and values in the order written.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter()
    }

    /// The match of a valid record.
    pub(crate) fn valid_match(&self) -> Option<&dyn Match> {
        if self.is_valid() { self.played.as_deref() } else { None }
    }

    /// The diagnostic that makes the record invalid, if it is.
    pub(crate) fn fault(&self) -> Option<&Diagnostic> {
        if self.is_valid() { None } else { self.diagnostics.first_worst() }
    }

    /// Whether the record is of a game that is not refereed, which is no fault in its moves.
    pub(crate) fn is_unsupported(&self) -> bool {
        let error = self.diagnostics.first_error();
        error.is_some_and(|error| error.is(&codes::UNSUPPORTED_GAME))
    }

    /// Whether `--quiet` reports this record.
    pub(crate) fn needs_attention(&self) -> bool {
        self.diagnostics.worst() >= Some(Severity::Warning)
    }
}

impl std::fmt::Debug for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let found: Vec<_> = self.diagnostics().iter().map(ToString::to_string).collect();
        f.debug_struct("Verdict")
            .field("index", &self.index)
            .field("format", &self.format)
            .field("game", &self.game())
            .field("plies", &self.plies())
            .field("position", &self.position())
            .field("diagnostics", &found)
            .finish_non_exhaustive()
    }
}
