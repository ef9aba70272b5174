//! Writes a tree of files all together or not at all.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::Spool;
use crate::io::ledger::{self, Checksum, Contents, Entry, Ledger, Summed};
use crate::io::output::{STAGING_PREFIX, cannot_write, is_same_file, keep_permissions};

/// Files staged in a hidden folder, until [`commit`](Self::commit) moves them into place.
pub struct OutputFolder {
    root: PathBuf,
    is_forced: bool,
    ledger: Ledger,
    staging: Option<TempDir>,
    /// Where each staged file goes, and its line for the ledger. It is staged under its place in this list.
    targets: Vec<(PathBuf, Entry)>,
    /// The input that each target comes from.
    sources: HashMap<OsString, PathBuf>,
}

impl OutputFolder {
    pub fn new(root: &Path, is_forced: bool) -> Self {
        Self {
            root: root.to_owned(),
            is_forced,
            ledger: Ledger::default(),
            staging: None,
            targets: Vec::new(),
            sources: HashMap::new(),
        }
    }

    fn staged(&mut self, name: &str) -> io::Result<PathBuf> {
        if self.staging.is_none() {
            fs::create_dir_all(&self.root)?;
            self.staging =
                Some(tempfile::Builder::new().prefix(STAGING_PREFIX).tempdir_in(&self.root)?);
        }
        Ok(self.staging.iter().map(TempDir::path).chain([Path::new(name)]).collect())
    }

    /// Stages `spool`, which came from `source`, as the file `relative` under the root.
    pub fn stage(&mut self, source: &Path, relative: &Path, spool: Spool) -> io::Result<()> {
        let target = self.root.join(relative);
        // These systems take two names that differ only in case for one.
        let key = if cfg!(any(windows, target_os = "macos")) {
            relative.as_os_str().to_ascii_lowercase()
        } else {
            relative.into()
        };
        if let Some(other) = self.sources.insert(key, source.to_owned()) {
            let clash = format!(
                "{} and {} would both be written to {}; nothing was written",
                other.display(),
                source.display(),
                target.display()
            );
            return Err(io::Error::new(io::ErrorKind::AlreadyExists, clash));
        }
        if !self.is_forced && target.symlink_metadata().is_ok() {
            if is_same_file(source, &target) {
                let reason = format!(
                    "this would replace {}, which is an input; give `--force` if you mean to",
                    source.display()
                );
                return Err(io::Error::new(io::ErrorKind::AlreadyExists, reason));
            }
            self.ledger.ensure_replaceable(&target)?;
        }
        let checksum =
            self.write_staged(&target, spool).map_err(|error| cannot_write(&target, &error))?;
        self.targets.push((target, Entry::new(relative, &checksum, Contents::Work)));
        Ok(())
    }

    fn write_staged(&mut self, target: &Path, spool: Spool) -> io::Result<Checksum> {
        let staged = self.staged(&self.targets.len().to_string())?;
        let mut file = BufWriter::new(Summed::new(File::create_new(&staged)?));
        spool.join(&mut file)?;
        let (file, checksum) = file.into_inner()?.into_parts();
        if target.is_file() {
            keep_permissions(target, &staged)?;
            file.sync_all()?;
        }
        Ok(checksum)
    }

    /// Moves the files into place, or on a failure puts back what was there. With `spares_existing`, only
    /// new files are placed. Returns how many were placed, and how many spared.
    pub fn commit(mut self, spares_existing: bool) -> io::Result<(usize, usize)> {
        let targets = std::mem::take(&mut self.targets);
        let (mut placed, mut entries) = (Vec::new(), Vec::new());
        for (number, (target, entry)) in targets.iter().enumerate() {
            if spares_existing && target.symlink_metadata().is_ok() {
                continue;
            }
            match self.place(number, target) {
                Ok(backup) => {
                    placed.push((target, backup));
                    entries.push(entry.clone());
                }
                Err(error) => {
                    for (target, backup) in placed {
                        let _ = backup.map_or_else(
                            || fs::remove_file(target),
                            |backup| fs::rename(backup, target),
                        );
                    }
                    return Err(cannot_write(target, &error));
                }
            }
        }
        if !entries.is_empty() {
            // The files are written. If they cannot be listed, the next run will only ask for `--force`.
            let _ = ledger::record(&self.root, entries);
        }
        Ok((placed.len(), targets.len() - placed.len()))
    }

    /// Returns where the file that was replaced is kept, if there was one.
    fn place(&mut self, number: usize, target: &Path) -> io::Result<Option<PathBuf>> {
        fs::create_dir_all(target.parent().unwrap_or(&self.root))?;
        let backup = target.is_file().then(|| self.staged(&format!("{number}.old"))).transpose()?;
        if let Some(backup) = &backup {
            // The old file stays in place until the rename, so a kill here loses nothing.
            fs::hard_link(target, backup).or_else(|_| fs::copy(target, backup).map(drop))?;
        }
        fs::rename(self.staged(&number.to_string())?, target)?;
        Ok(backup)
    }
}
