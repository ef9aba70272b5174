//! The library's public face: check records, convert them, step through a game.
//!
//! [`Options`] holds the checked choices, which the command line shares; [`Replay`] wraps a match.
//! `stream` checks readers and paths, and only it opens files.

mod board;
mod options;
mod replay;
mod stream;

pub use board::{Board, Piece};
pub use options::Options;
pub use replay::Replay;
pub use stream::{check_path, check_reader};

use crate::diagnostic::Diagnostic;
use crate::jobs::convert::{Spool, Target, target_names};
use crate::model::{Context, NoFolder, Verdict};
use crate::read::check_bytes;
use crate::registry::CATALOG;

/// Why a request could not be carried out.
///
/// ```
/// let error = scoresheet::convert(b"a9 5 0\n", "json", &scoresheet::Options::new()).unwrap_err();
/// assert_eq!(error.diagnostic().map(|fault| fault.code()), Some("illegal-destination"));
/// assert_eq!(error.kind(), scoresheet::ErrorKind::InvalidRecord);
/// assert!(error.to_string().starts_with("line 1: "));
/// ```
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    diagnostic: Option<Diagnostic>,
}

/// What kind of thing went wrong.
///
/// ```
/// use scoresheet::{ErrorKind, Options, convert};
///
/// assert_eq!(Options::new().game("chess").unwrap_err().kind(), ErrorKind::InvalidOption);
/// let error = convert(b"a9 3 0\n", "sgf", &Options::new()).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Unconvertible);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no such game, format, encoding or rule, or the rules or the start do not fit the game.
    InvalidOption,
    /// A record is invalid. [`Error::diagnostic`] says why.
    InvalidRecord,
    /// The format cannot take a record of this game, or so many records.
    Unconvertible,
    /// A path cannot be read.
    Io,
}

impl Error {
    fn bad_option(message: impl ToString) -> Self {
        Self::new(ErrorKind::InvalidOption, message)
    }

    fn unconvertible(message: impl ToString) -> Self {
        Self::new(ErrorKind::Unconvertible, message)
    }

    fn new(kind: ErrorKind, message: impl ToString) -> Self {
        Self { kind, message: message.to_string(), diagnostic: None }
    }

    /// The reason why `verdict` is invalid.
    fn of(verdict: &Verdict) -> Self {
        let worst = verdict.diagnostics.first_worst();
        Self {
            kind: ErrorKind::InvalidRecord,
            message: worst.map(ToString::to_string).unwrap_or_default(),
            diagnostic: worst.cloned(),
        }
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The fault in the record or the start, if that is what went wrong.
    pub fn diagnostic(&self) -> Option<&Diagnostic> {
        self.diagnostic.as_ref()
    }
}

/// Replays and validates every record in `bytes`, the contents of a file in any format.
///
/// There is always at least one verdict: input that is empty or no record gets an invalid one. No file
/// is opened, so a record's `start` must be a position or a built-in name.
///
/// ```
/// use scoresheet::{Options, check};
///
/// let verdicts = check(b"game: dame\na9 3 0\ngame: dame\nb9 4 1\n", &Options::new());
/// assert!(verdicts[0].is_valid());
/// assert_eq!(verdicts[1].diagnostics()[0].code(), "wrong-side");
/// ```
pub fn check(bytes: &[u8], options: &Options) -> Vec<Verdict> {
    check_bytes(bytes, &mut Context::new(&CATALOG, &options.settings, &NoFolder))
}

/// What [`convert`] wrote.
#[derive(Clone, Debug)]
pub struct Conversion {
    bytes: Vec<u8>,
    losses: Vec<Diagnostic>,
}

impl Conversion {
    /// The contents of the new file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// A `conversion-loss` warning for each record that the format could not hold whole.
    pub fn losses(&self) -> &[Diagnostic] {
        &self.losses
    }
}

/// Rewrites every record in `bytes` in the format called `format`.
///
/// # Errors
///
/// If there is no such format, a record is invalid, the format cannot take the records, or text
/// that would be written is not in the [encoding](Options::encoding).
///
/// ```
/// use scoresheet::{Options, convert};
///
/// let keys = convert(b"student: Ada\na9 3 0\n", "keys", &Options::new())?;
/// assert_eq!(keys.bytes(), b"N\na9\n3\n0\n");
/// assert!(keys.losses()[0].message().contains("student"));
/// # Ok::<(), scoresheet::Error>(())
/// ```
pub fn convert(bytes: &[u8], format: &str, options: &Options) -> Result<Conversion, Error> {
    let target = Target {
        format: options::choose("format", format, &target_names())?,
        game: options.settings.game,
    };
    let mut spool = Spool::new(usize::MAX);
    let mut conversion = Conversion { bytes: Vec::new(), losses: Vec::new() };
    let mut options = options.clone();
    options.settings.keeps_notes = true;
    for verdict in check(bytes, &options) {
        let part = target
            .rewrite(&verdict)
            .ok_or_else(|| Error::of(&verdict))?
            .map_err(Error::unconvertible)?;
        spool.push(&part).map_err(Error::unconvertible)?;
        conversion.losses.extend(part.loss);
    }
    spool.join(&mut conversion.bytes).map_err(Error::unconvertible)?;
    Ok(conversion)
}
