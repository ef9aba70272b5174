//! Writes output whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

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
    let cause = cause
        .split_once(" at path ")
        .map_or(cause.as_str(), |(cause, _)| cause);
    io::Error::new(
        error.kind(),
        format!("cannot write {}: {cause}", path.display()),
    )
}

/// The error for a file that may not be replaced.
pub fn already_exists(path: &Path) -> io::Error {
    io::Error::new(
        io::ErrorKind::AlreadyExists,
        format!("{} already exists; `--force` replaces it", path.display()),
    )
}

enum Sink {
    Standard(io::Stdout),
    /// A device or a pipe, which cannot be staged.
    Special(File),
    Staged {
        file: NamedTempFile,
        target: PathBuf,
        may_replace: bool,
    },
}

/// Standard output or a file. A file appears, or is replaced, only by [`finish`](Self::finish).
pub struct Output {
    sink: BufWriter<Sink>,
    path: PathBuf,
}

impl Output {
    /// Without a path, or with `-`, this is standard output.
    pub fn open(path: Option<&Path>, may_replace: bool) -> io::Result<Self> {
        let (sink, path) = match path.filter(|path| path.as_os_str() != "-") {
            None => (Sink::Standard(io::stdout()), Path::new("standard output")),
            Some(path) if !may_replace && path.is_file() && !is_device(path) => {
                return Err(already_exists(path));
            }
            Some(path) => (
                open_file(path, may_replace).map_err(|error| cannot_write(path, &error))?,
                path,
            ),
        };
        Ok(Self {
            sink: BufWriter::with_capacity(64 << 10, sink),
            path: path.to_owned(),
        })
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
        if !text.is_empty() && self.is_terminal() {
            self.flush()
        } else {
            Ok(())
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        let Sink::Staged {
            file,
            target,
            may_replace,
        } = self.sink.into_parts().0
        else {
            return Ok(());
        };
        let placed = if may_replace && target.exists() {
            keep_permissions(&target, file.path())
                .and_then(|()| file.as_file().sync_all())
                .and_then(|()| Ok(file.persist(&target)?))
        } else {
            file.persist_noclobber(&target).map_err(io::Error::from)
        };
        placed
            .map(drop)
            .map_err(|error| cannot_write(&self.path, &error))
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

/// Writes a whole file at once.
pub fn write_file(path: &Path, may_replace: bool, bytes: &[u8]) -> io::Result<()> {
    let mut output = Output::open(Some(path), may_replace)?;
    output.write_all(bytes)?;
    output.finish()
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

fn open_file(path: &Path, may_replace: bool) -> io::Result<Sink> {
    if is_device(path) || path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return File::options().write(true).open(path).map(Sink::Special);
    }
    // Through a link, it is the file behind it that is replaced.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = target
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    let create = |path: &Path| File::create_new(path);
    let file = tempfile::Builder::new()
        .prefix(STAGING_PREFIX)
        .make_in(folder, create)?;
    Ok(Sink::Staged {
        file,
        target,
        may_replace,
    })
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Standard(stdout) => stdout.write(bytes),
            Self::Special(file) => file.write(bytes),
            Self::Staged { file, .. } => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Standard(stdout) => stdout.flush(),
            Self::Special(_) | Self::Staged { .. } => Ok(()),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink
            .write(bytes)
            .map_err(|error| cannot_write(&self.path, &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink
            .flush()
            .map_err(|error| cannot_write(&self.path, &error))
    }
}
