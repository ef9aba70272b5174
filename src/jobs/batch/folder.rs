//! Finds the file that a record's `start` names, without leaving the record's folder.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::model::{Folder, MAX_RECORD_BYTES, Unopened};
use crate::text;

/// A folder's entries by their names in lower case, read once for all the records in it.
#[derive(Default)]
pub struct Listing {
    folder: PathBuf,
    names: OnceLock<HashMap<String, Vec<OsString>>>,
}

impl Listing {
    pub fn of(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), names: OnceLock::new() }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn root(&self) -> &Path {
        if self.folder.as_os_str().is_empty() { Path::new(".") } else { &self.folder }
    }

    /// The entries called `name` in any letter case, the exact one first.
    fn entries(&self, name: &str) -> Vec<&OsStr> {
        let names = self.names.get_or_init(|| self.read_names());
        let alike = names.get(&name.to_lowercase()).into_iter().flatten();
        let mut entries: Vec<&OsStr> = alike.map(OsString::as_os_str).collect();
        entries.sort_by_key(|entry| (*entry != name, *entry));
        entries
    }

    fn read_names(&self) -> HashMap<String, Vec<OsString>> {
        let mut names = HashMap::<_, Vec<_>>::new();
        for entry in self.root().read_dir().into_iter().flatten().flatten() {
            let name = entry.file_name();
            names.entry(name.to_string_lossy().to_lowercase()).or_default().push(name);
        }
        names
    }
}

/// The files beside one record.
pub struct Beside<'a> {
    pub listing: &'a Listing,
    /// The record's own path.
    pub record: &'a Path,
}

impl Folder for Beside<'_> {
    fn read(&self, name: &str) -> Result<Vec<u8>, Unopened> {
        if let Some((first, deeper)) = name.split_once('/') {
            let entry = *self.listing.entries(first).first().ok_or(Unopened::Missing)?;
            let folder = self.listing.root().join(entry);
            self.check_is_inside(&folder)?;
            return Beside { listing: &Listing::of(&folder), record: Path::new("") }.read(deeper);
        }
        let names = text::with_and_without_txt(name);
        let entries = names.iter().flat_map(|name| self.listing.entries(name));
        let mut paths = entries
            .filter(|entry| Some(*entry) != self.record.file_name())
            .map(|entry| self.listing.root().join(entry));
        // A pipe or a device could block for ever, so only a regular file is a start.
        let path = paths.find(|path| path.is_file()).ok_or(Unopened::Missing)?;
        self.check_is_inside(&path)?;
        read_limited(&path)
    }
}

impl Beside<'_> {
    fn check_is_inside(&self, path: &Path) -> Result<(), Unopened> {
        if !path.is_symlink() {
            return Ok(());
        }
        let target = path.canonicalize().map_err(Unopened::Unreadable)?;
        let root = self.listing.root().canonicalize().map_err(Unopened::Unreadable)?;
        if target.starts_with(root) { Ok(()) } else { Err(Unopened::Outside) }
    }
}

/// The bytes of a file that is no larger than one record may be.
pub fn read_limited(path: &Path) -> Result<Vec<u8>, Unopened> {
    let mut bytes = Vec::new();
    let read = File::open(path)
        .and_then(|file| file.take(MAX_RECORD_BYTES as u64 + 1).read_to_end(&mut bytes));
    if read.map_err(Unopened::Unreadable)? > MAX_RECORD_BYTES {
        Err(Unopened::TooLarge)
    } else {
        Ok(bytes)
    }
}
