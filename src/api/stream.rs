//! Checking input of any length, a record at a time.

use std::io::{BufReader, Read};
use std::path::Path;

use super::{Error, ErrorKind, Options};
use crate::jobs::batch;
use crate::model::{Context, NoFolder, Verdict};
use crate::read::{Origin, Source};
use crate::registry::CATALOG;

/// Records are judged this many at a time.
const RECORDS_AT_ONCE: usize = 64;

/// Like [`check`](super::check), for a stream. It is read as the verdicts are asked for, so memory does
/// not grow with its length. If reading fails, the last verdict has the error `file-unreadable`.
///
/// ```
/// use scoresheet::{Options, check_reader};
///
/// let games = "game: dame\na9 3 0\n".repeat(1000);
/// let options = Options::new();
/// let valid = check_reader(games.as_bytes(), &options).filter(|verdict| verdict.is_valid());
/// assert_eq!(valid.count(), 1000);
/// ```
pub fn check_reader<R: Read>(
    reader: R,
    options: &Options,
) -> impl Iterator<Item = Verdict> + use<R> {
    let settings = options.settings.clone();
    let mut source = Source::open(BufReader::new(reader), Origin::default(), &CATALOG, &settings);
    std::iter::from_fn(move || source.next_chunk(RECORDS_AT_ONCE)).flat_map(move |chunk| {
        let mut context = Context::new(&CATALOG, &settings, &NoFolder);
        chunk.verdicts(&mut context).collect::<Vec<_>>()
    })
}

/// Checks a file, a folder or an archive as the command `check` does, a record at a time.
///
/// A record's `start` may name a file beside it, and [`Verdict::path`] says where each record is. In a
/// folder, files that are nothing like a record are skipped, and one that cannot be read gets an invalid verdict.
///
/// # Errors
///
/// If there is nothing at `path`, or it cannot be opened.
///
/// ```
/// use scoresheet::{ErrorKind, Options, check_path};
///
/// let options = Options::new();
/// let invalid: Vec<_> = check_path("fixtures/checkers", &options)?
///     .filter(|verdict| !verdict.is_valid())
///     .collect();
/// assert!(invalid[0].path().is_some_and(|path| path.starts_with("fixtures/checkers/bad")));
/// let missing = check_path("no-such-file", &options).err();
/// assert_eq!(missing.map(|error| error.kind()), Some(ErrorKind::Io));
/// # Ok::<(), scoresheet::Error>(())
/// ```
pub fn check_path<P: AsRef<Path>>(
    path: P,
    options: &Options,
) -> Result<impl Iterator<Item = Verdict> + use<P>, Error> {
    // Only on the command line is `-` standard input.
    let path = match path.as_ref() {
        path if path == Path::new("-") => Path::new("./-"),
        path => path,
    };
    let mut verdicts = batch::verdicts(path, options.settings.clone()).peekable();
    let is_unopened =
        |first: &Verdict| first.is_job_failure && first.format.is_none() && !path.is_dir();
    match verdicts.peek().filter(|first| is_unopened(first)) {
        Some(first) => Err(Error {
            kind: ErrorKind::Io,
            message: format!("{}: {}", path.display(), first.diagnostics()[0].message()),
            ..Error::of(first)
        }),
        None => Ok(verdicts),
    }
}
