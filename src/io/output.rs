//! Writes output whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::ledger::{self, Checksum, Contents, Entry, Ledger, Summed};

/// Hidden, so that a folder being checked does not show what is being written into it.
pub const STAGING_PREFIX: &str = ".scoresheet-";

/// Prints a line on standard error. If even that fails, there is nobody left to tell.
pub fn tell(line: &str) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// `error`, saying what could not be written.
pub fn cannot_write(path: &Path, error: &io::Error) -> io::Error {
    // The temporary file's name, which the error may carry, means nothing to the user.
    let cause = error.to_string();
    let cause = cause.split_once(" at path ").map_or(cause.as_str(), |(cause, _)| cause);
    io::Error::new(error.kind(), format!("cannot write {}: {cause}", path.display()))
}

enum Sink {
    Standard(io::Stdout),
    /// A device or a pipe, which cannot be staged.
    Special(File),
    Staged(Staged),
}

/// A file that is being written beside its place.
struct Staged {
    file: Summed<NamedTempFile>,
    target: PathBuf,
}

/// Standard output or a file. A file appears, or is replaced, only by [`finish`](Self::finish).
pub struct Output {
    sink: BufWriter<Sink>,
    path: PathBuf,
    contents: Contents,
    is_forced: bool,
}

impl Output {
    pub fn standard() -> Self {
        Self::new(
            Sink::Standard(io::stdout()),
            Path::new("standard output"),
            Contents::Report,
            false,
        )
    }

    /// Unless it `is_forced`, this replaces only what the [`Ledger`] allows.
    pub fn create(path: &Path, contents: Contents, is_forced: bool) -> io::Result<Self> {
        let sink = open_file(path).map_err(|error| cannot_write(path, &error))?;
        let output = Self::new(sink, path, contents, is_forced);
        output.ensure_replaceable()?;
        Ok(output)
    }

    fn new(sink: Sink, path: &Path, contents: Contents, is_forced: bool) -> Self {
        Self {
            sink: BufWriter::with_capacity(64 << 10, sink),
            path: path.to_owned(),
            contents,
            is_forced,
        }
    }

    fn ensure_replaceable(&self) -> io::Result<()> {
        match self.sink.get_ref() {
            Sink::Staged(_) if !self.is_forced => Ledger::default().ensure_replaceable(&self.path),
            _ => Ok(()),
        }
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self.sink.get_ref(), Sink::Standard(stdout) if stdout.is_terminal())
    }

    /// Whether colour is wanted here: on a terminal, unless `NO_COLOR` says otherwise.
    pub fn wants_colour(&self) -> bool {
        self.is_terminal() && wants_colour(&io::stdout())
    }

    /// Writes `text`, at once if a person is watching.
    pub fn print(&mut self, text: &str) -> io::Result<()> {
        self.write_all(text.as_bytes())?;
        if !text.is_empty() && self.is_terminal() { self.flush() } else { Ok(()) }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        // Grading takes minutes, in which the user may have edited the file.
        self.ensure_replaceable()?;
        let Sink::Staged(staged) = self.sink.into_parts().0 else {
            return Ok(());
        };
        let target = staged.target.clone();
        let checksum = staged.put_in_place().map_err(|error| cannot_write(&self.path, &error))?;
        let entry =
            Entry::new(target.file_name().unwrap_or_default().as_ref(), &checksum, self.contents);
        // The file is written. If it cannot be listed, the next run will only ask for `--force`.
        let _ = ledger::record(folder_of(&target), vec![entry]);
        Ok(())
    }
}

impl Staged {
    fn put_in_place(self) -> io::Result<Checksum> {
        let (file, checksum) = self.file.into_parts();
        if self.target.exists() {
            keep_permissions(&self.target, file.path())?;
            file.as_file().sync_all()?;
        }
        file.persist(&self.target)?;
        Ok(checksum)
    }
}

/// Whether `stream` is a terminal that takes colour.
pub fn wants_colour(stream: &(impl anstream::stream::RawStream + IsTerminal)) -> bool {
    IsTerminal::is_terminal(stream)
        && anstream::AutoStream::choice(stream) != anstream::ColorChoice::Never
}

/// Gives `new` the permissions of the file that it is about to replace.
pub fn keep_permissions(old: &Path, new: &Path) -> io::Result<()> {
    std::fs::set_permissions(new, old.metadata()?.permissions())
}

/// Writes a whole file at once, in place of any that is there, and does not list it as ours.
pub fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let written = open_file(path).and_then(|mut sink| {
        sink.write_all(bytes)?;
        match sink {
            Sink::Staged(staged) => staged.put_in_place().map(drop),
            Sink::Standard(_) | Sink::Special(_) => Ok(()),
        }
    });
    written.map_err(|error| cannot_write(path, &error))
}

/// Adds to the page of this step of a GitHub workflow, if we are in one.
pub fn add_to_step_summary(text: &str) -> io::Result<()> {
    let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) else {
        return Ok(());
    };
    let file = File::options().create(true).append(true).open(&path);
    file.and_then(|mut file| file.write_all(text.as_bytes()))
        .map_err(|error| cannot_write(path.as_ref(), &error))
}

/// Whether `path` is one of Windows' devices, such as `NUL`, which have no metadata.
fn is_device(path: &Path) -> bool {
    std::path::absolute(path).is_ok_and(|path| path.to_string_lossy().starts_with(r"\\.\"))
}

fn open_file(path: &Path) -> io::Result<Sink> {
    if path.as_os_str() == "-" {
        return Ok(Sink::Standard(io::stdout()));
    }
    if is_device(path) || path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return File::options().write(true).open(path).map(Sink::Special);
    }
    // Through a link, it is the file behind it that is replaced.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let file = tempfile::Builder::new()
        .prefix(STAGING_PREFIX)
        .make_in(folder_of(&target), |path| File::create_new(path))?;
    Ok(Sink::Staged(Staged { file: Summed::new(file), target }))
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether two paths lead to one file that exists.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    match (one.canonicalize(), other.canonicalize()) {
        (Ok(one), Ok(other)) => one == other && one.is_file(),
        _ => false,
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Standard(stdout) => stdout.write(bytes),
            Self::Special(file) => file.write(bytes),
            Self::Staged(staged) => staged.file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Standard(stdout) => stdout.flush(),
            Self::Special(_) | Self::Staged(_) => Ok(()),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.write(bytes).map_err(|error| cannot_write(&self.path, &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush().map_err(|error| cannot_write(&self.path, &error))
    }
}
