//! The files that a session writes: saves, the running record and the game's own journal.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::diagnostic::Diagnostic;
use crate::io::output;
use crate::jobs::convert::{Target, target_names};
use crate::model::{Match, MoveNotes, Tags};

/// Held while a file is written, so that Ctrl-C waits for it.
static WRITING: Mutex<()> = Mutex::new(());

/// Writes a session's files, and knows which it may replace.
pub struct Autosave {
    record: Option<PathBuf>,
    tags: Tags,
    may_replace: bool,
    /// The files that this session made, which it may always write again.
    own: HashSet<PathBuf>,
    is_journal_refused: bool,
}

impl Autosave {
    /// Fails at once if `record` is a file that may not be replaced.
    pub fn new(record: Option<PathBuf>, tags: Tags, may_replace: bool) -> io::Result<Self> {
        if !may_replace
            && let Some(path) = &record
            && path.is_file()
        {
            return Err(already_exists(path));
        }
        // Without the handler Ctrl-C still leaves the last whole record, and at worst a hidden temporary file.
        let _ = ctrlc::set_handler(|| {
            let _idle = WRITING.lock();
            output::tell("");
            std::process::exit(130);
        });
        Ok(Self { record, tags, may_replace, own: HashSet::new(), is_journal_refused: false })
    }

    fn write(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let _writing = WRITING.lock();
        if path.is_file() && !self.may_replace && !self.own.contains(path) {
            return Err(already_exists(path));
        }
        output::write_file(path, bytes)?;
        self.own.insert(path.to_owned());
        Ok(())
    }

    /// Writes the game in the format that the extension names, or else in `usual_format`. Returns what was lost.
    pub(super) fn save(
        &mut self,
        path: &Path,
        played: &dyn Match,
        usual_format: &'static str,
    ) -> io::Result<Option<Diagnostic>> {
        let extension = path.extension().unwrap_or_default();
        let format = target_names()
            .into_iter()
            .find(|name| extension.eq_ignore_ascii_case(name))
            .unwrap_or(usual_format);
        let outcome = played.outcome();
        let claim = outcome.is_over().then(|| outcome.claim());
        let mut part = Target { format, game: None }
            .write(played, claim, &self.tags, &MoveNotes::default())
            .map_err(io::Error::other)?;
        let loss = part.loss.take();
        self.write(path, &part.into_file()?)?;
        Ok(loss)
    }

    /// Brings the record and the journal up to date.
    pub(super) fn keep(
        &mut self,
        played: &dyn Match,
        journal: Option<(&str, &str)>,
    ) -> io::Result<()> {
        if let Some(path) = self.record.clone() {
            self.save(&path, played, "transcript")?;
        }
        if !self.is_journal_refused
            && let Some((name, text)) = journal
            && let Err(error) = self.write(Path::new(name), text.as_bytes())
        {
            output::tell(&format!("warning: this game is not logged: {error}"));
            self.is_journal_refused = true;
        }
        Ok(())
    }
}

/// A game that was played cannot be made again, so even our own record of one is kept.
fn already_exists(path: &Path) -> io::Error {
    let reason = format!("{} already exists; `--force` replaces it", path.display());
    io::Error::new(io::ErrorKind::AlreadyExists, reason)
}
