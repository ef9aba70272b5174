//! A folder that we share with the user, in which we replace and remove only what is ours.
//!
//! The [`Ledger`] says what is ours. No link inside the folder is ever followed.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use super::ledger::{self, Checksum, Contents, Entry, Ledger};
use super::output::{self, cannot_write};

pub struct OwnedFolder {
    root: PathBuf,
    ledger: Ledger,
    /// Whether the paths that we claim are written even where they are the user's.
    is_forced: bool,
}

impl OwnedFolder {
    /// Makes the folder if need be, and makes sure that each of `paths` can be written later.
    pub fn claim(root: &Path, paths: &[String], is_forced: bool) -> io::Result<Self> {
        fs::create_dir_all(root).map_err(|error| cannot_write(root, &error))?;
        let mut folder = Self { root: root.to_owned(), ledger: Ledger::default(), is_forced };
        for path in paths {
            folder.destination(path)?;
        }
        folder.update_list(|_| {})?;
        Ok(folder)
    }

    /// Whether something of the user's is at `path`.
    pub fn is_users(&self, path: &str) -> bool {
        self.locate(path).and_then(|place| Ledger::default().ensure_replaceable(&place)).is_err()
    }

    /// The name and contents of each file of ours in `folder`, which is a path that ends in `/`.
    pub fn read_all_in(&self, folder: &str) -> Vec<(String, Vec<u8>)> {
        let names = BTreeSet::from_iter(ledger::entries(&self.root).into_iter().map(|it| it.name));
        let mut files = Vec::new();
        for path in names.iter().filter(|path| path.starts_with(folder) && !self.is_users(path)) {
            if let Ok(bytes) = fs::read(self.root.join(path)) {
                files.push((path[folder.len()..].to_owned(), bytes));
            }
        }
        files
    }

    /// Removes the files of ours whose paths `is_stale` accepts, and any folder that this leaves empty.
    pub fn remove(&mut self, is_stale: impl Fn(&str) -> bool) -> io::Result<()> {
        for entry in ledger::entries(&self.root).iter().filter(|entry| is_stale(&entry.name)) {
            let Ok(file) = self.locate(&entry.name) else {
                continue;
            };
            if self.ledger.look_up(&file) != Some(Contents::Report) {
                continue;
            }
            fs::remove_file(&file).map_err(|error| cannot_write(&file, &error))?;
            if let Some(folder) = file.parent().filter(|folder| *folder != self.root) {
                // This fails, as it should, while the folder holds anything else.
                let _ = fs::remove_dir(folder);
            }
        }
        self.update_list(|entries| {
            entries.retain(|entry| !is_stale(&entry.name) || self.root.join(&entry.name).exists());
        })
    }

    /// Writes `files`, as path and contents.
    pub fn write_all(&mut self, files: &[(&str, &[u8])]) -> io::Result<()> {
        let new: Vec<Entry> = files
            .iter()
            .map(|(path, bytes)| Entry::new(path.as_ref(), &Checksum::of(bytes), Contents::Report))
            .collect();
        // If we are stopped half way, both the old files and the new are still known to be ours.
        self.update_list(|entries| entries.extend(new.iter().cloned()))?;
        // One file that cannot be written, such as a gradebook that is open, must not cost the rest.
        let written: Vec<_> = files.iter().map(|(path, bytes)| self.write(path, bytes)).collect();
        written.into_iter().collect::<io::Result<()>>()?;
        ledger::record(&self.root, new).map_err(|error| cannot_write(&self.root, &error))
    }

    fn write(&mut self, path: &str, bytes: &[u8]) -> io::Result<()> {
        let target = self.destination(path)?;
        if fs::read(&target).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
        if let Some(folder) = target.parent() {
            fs::create_dir_all(folder).map_err(|error| cannot_write(folder, &error))?;
        }
        output::write_file(&target, bytes)
    }

    fn update_list(&self, change: impl FnOnce(&mut Vec<Entry>)) -> io::Result<()> {
        ledger::update(&self.root, change).map_err(|error| cannot_write(&self.root, &error))
    }

    /// Where to write `path`, unless the user has a file there.
    fn destination(&mut self, path: &str) -> io::Result<PathBuf> {
        let target = self.locate(path)?;
        if !self.is_forced {
            self.ledger.ensure_replaceable(&target)?;
        }
        Ok(target)
    }

    fn locate(&self, path: &str) -> io::Result<PathBuf> {
        locate(&self.root, path)
    }
}

/// The place of `path` in `root`, if only real folders lead there and at most a plain file is there.
pub fn locate(root: &Path, path: &str) -> io::Result<PathBuf> {
    let mut place = root.to_owned();
    let mut parts = Path::new(path).components().peekable();
    while let Some(part) = parts.next() {
        place.push(part);
        if let Some(reason) = obstacle(&place, part, parts.peek().is_none()) {
            return Err(cannot_write(&place, &io::Error::other(reason)));
        }
    }
    Ok(place)
}

/// Why a path cannot go through `place`, which it has reached by `part`, or end there if that `is_last`.
fn obstacle(place: &Path, part: Component<'_>, is_last: bool) -> Option<&'static str> {
    if !matches!(part, Component::Normal(_)) {
        return Some("it is outside the folder");
    }
    let found = place.symlink_metadata().ok()?;
    if found.is_symlink() {
        Some("it is a link, which could lead anywhere")
    } else if is_last && !found.is_file() {
        Some("it is not a file")
    } else if !is_last && !found.is_dir() {
        Some("it is not a folder")
    } else {
        None
    }
}
