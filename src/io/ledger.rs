//! The proof that a file is just as we wrote it, without which none is replaced or passed over.
//!
//! Each folder that the user names for output gets a hidden list. It has a line for each file that
//! we wrote there or further down, with a checksum and the file's path.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

const LIST: &str = ".scoresheet-files";
/// Follows the checksum of a file that is no report.
const WORK_MARK: &str = ":work";

/// What a file of ours holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    /// What we have to say about other files. It is nobody's hand-in.
    Report,
    /// Records or an assignment, which somebody may hand in or give to another command.
    Work,
}

/// A file's CRC and length.
#[derive(Clone, Default)]
pub struct Checksum {
    crc: crc32fast::Hasher,
    length: u64,
}

impl Checksum {
    pub fn of(bytes: &[u8]) -> Self {
        let mut checksum = Self::default();
        checksum.add(bytes);
        checksum
    }

    fn add(&mut self, bytes: &[u8]) {
        self.crc.update(bytes);
        self.length += bytes.len() as u64;
    }

    pub fn of_file(path: &Path) -> io::Result<Self> {
        let mut summed = Summed::new(io::sink());
        io::copy(&mut File::open(path)?, &mut summed)?;
        Ok(summed.checksum)
    }

    pub fn text(&self) -> String {
        format!("{:08x}-{}", self.crc.clone().finalize(), self.length)
    }
}

/// A writer that keeps the checksum of what it has taken.
pub struct Summed<W> {
    writer: W,
    checksum: Checksum,
}

impl<W> Summed<W> {
    pub fn new(writer: W) -> Self {
        Self { writer, checksum: Checksum::default() }
    }

    pub fn into_parts(self) -> (W, Checksum) {
        (self.writer, self.checksum)
    }
}

impl<W: Write> Write for Summed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.writer.write(bytes)?;
        self.checksum.add(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// One line of a list.
#[derive(Clone)]
pub struct Entry {
    checksum: String,
    contents: Contents,
    /// The path from the list's folder, with `/` between the parts.
    pub name: String,
}

impl Entry {
    pub fn new(path: &Path, checksum: &Checksum, contents: Contents) -> Self {
        Self { checksum: checksum.text(), contents, name: listed_name(path) }
    }

    fn parse(line: &str) -> Option<Self> {
        let (checksum, name) = line.split_once(' ')?;
        let (checksum, contents) = match checksum.strip_suffix(WORK_MARK) {
            Some(checksum) => (checksum, Contents::Work),
            None => (checksum, Contents::Report),
        };
        Some(Self { checksum: checksum.to_owned(), contents, name: name.to_owned() })
    }

    fn line(&self) -> String {
        let mark = if self.contents == Contents::Work { WORK_MARK } else { "" };
        format!("{}{mark} {}\n", self.checksum, self.name)
    }
}

fn listed_name(path: &Path) -> String {
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/").replace(char::is_control, "?")
}

/// The entries of `folder`'s list. One that cannot be read proves nothing, and so is empty.
pub fn entries(folder: &Path) -> Vec<Entry> {
    let list = folder.join(LIST);
    if !list.is_file() {
        return Vec::new();
    }
    parse_list(&fs::read(list).unwrap_or_default())
}

fn parse_list(bytes: &[u8]) -> Vec<Entry> {
    String::from_utf8_lossy(bytes).lines().filter_map(Entry::parse).collect()
}

/// Lets `change` rewrite `folder`'s list, while any other run that writes there waits.
pub fn update(folder: &Path, change: impl FnOnce(&mut Vec<Entry>)) -> io::Result<()> {
    let path = folder.join(LIST);
    // In a student's folder, a link of this name could lead to any file of the teacher's.
    if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::other(format!("{LIST} is a link or a folder")));
    }
    let mut list =
        File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    // Some network drives have no locks. At worst an entry is lost, and its file is then left alone.
    let _ = list.lock();
    let mut old = Vec::new();
    list.read_to_end(&mut old)?;
    let mut entries = parse_list(&old);
    change(&mut entries);
    let new: String = entries.iter().map(Entry::line).collect();
    list.rewind()?;
    list.write_all(new.as_bytes())?;
    list.set_len(new.len() as u64)
}

/// Lists `new` in place of any entries for the same files.
pub fn record(folder: &Path, new: Vec<Entry>) -> io::Result<()> {
    let names: HashSet<String> = new.iter().map(|entry| entry.name.clone()).collect();
    update(folder, |entries| {
        entries.retain(|old| !names.contains(&old.name));
        entries.extend(new);
    })
}

/// Looks files up in the lists of the folders above them, and reads each list once.
#[derive(Default)]
pub struct Ledger {
    /// Each folder's entries by their names in lower case, since some systems ignore letter case.
    lists: HashMap<PathBuf, HashMap<String, Vec<Entry>>>,
}

impl Ledger {
    /// What the file at `path` holds, if it is just as we wrote it.
    pub fn look_up(&mut self, path: &Path) -> Option<Contents> {
        let path = path.canonicalize().ok().filter(|path| path.is_file())?;
        let mut listed = Vec::new();
        for folder in path.ancestors().skip(1) {
            let name = listed_name(path.strip_prefix(folder).ok()?).to_lowercase();
            listed.extend(self.list_of(folder).get(&name).into_iter().flatten().cloned());
        }
        if listed.is_empty() {
            return None;
        }
        let checksum = Checksum::of_file(&path).ok()?.text();
        listed.iter().find(|entry| entry.checksum == checksum).map(|entry| entry.contents)
    }

    /// The one rule for `-o` and `--out-dir`: without `--force`, only an empty file or our own is replaced.
    pub fn ensure_replaceable(&mut self, path: &Path) -> io::Result<()> {
        let is_free = path.symlink_metadata().is_err();
        let is_empty = path.metadata().is_ok_and(|file| file.is_file() && file.len() == 0);
        if is_free || is_empty || self.look_up(path).is_some() {
            return Ok(());
        }
        let reason = format!(
            "this would replace {}, which is yours, or which you have changed; move it, choose another name, or give `--force`",
            path.display()
        );
        Err(io::Error::new(io::ErrorKind::AlreadyExists, reason))
    }

    fn list_of(&mut self, folder: &Path) -> &HashMap<String, Vec<Entry>> {
        self.lists.entry(folder.to_owned()).or_insert_with(|| {
            let mut by_name = HashMap::<_, Vec<_>>::new();
            for entry in entries(folder) {
                by_name.entry(entry.name.to_lowercase()).or_default().push(entry);
            }
            by_name
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_ours_until_it_is_changed() {
        let folder = tempfile::tempdir().unwrap();
        let (name, path) = (Path::new("sub/a.txt"), folder.path().join("sub/a.txt"));
        fs::create_dir(folder.path().join("sub")).unwrap();
        fs::write(&path, "a9 3 0").unwrap();
        assert_eq!(Ledger::default().look_up(&path), None);

        record(folder.path(), vec![Entry::new(name, &Checksum::of(b"a9 3 0"), Contents::Work)])
            .unwrap();
        assert_eq!(Ledger::default().look_up(&path), Some(Contents::Work));

        fs::write(&path, "a9 3 2").unwrap();
        assert!(Ledger::default().ensure_replaceable(&path).is_err());
    }

    #[test]
    fn a_name_cannot_add_a_line_to_the_list() {
        let entry =
            Entry::new(Path::new("a\n00000000-0 b"), &Checksum::default(), Contents::Report);
        assert_eq!(entry.line().lines().count(), 1);
    }
}
