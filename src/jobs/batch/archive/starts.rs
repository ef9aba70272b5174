//! Finds the file that a record's `start` names, where the record is in an archive.

use std::collections::HashMap;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Mutex, OnceLock, PoisonError};

use tempfile::SpooledTempFile;

use crate::io::archive::{Allowance, ArchiveFile, Member, Walk};
use crate::model::Unopened;
use crate::text;

const MAX_START_BYTES: u64 = 1 << 20;

/// The starts in one archive. A tar has no index, so the first start that is asked for has the
/// archive read once more, and its small files kept.
pub struct Starts {
    archive: ArchiveFile,
    store: OnceLock<Mutex<Store>>,
}

impl Starts {
    pub fn new(archive: ArchiveFile) -> Self {
        Self { archive, store: OnceLock::new() }
    }

    /// Reads `name` from the folder of the file called `record`.
    pub fn read(&self, record: &str, name: &str) -> Result<Vec<u8>, Unopened> {
        let store = self.store.get_or_init(|| Mutex::new(Store::of(&self.archive)));
        let mut store = store.lock().unwrap_or_else(PoisonError::into_inner);
        let names = text::with_and_without_txt(name);
        let found = names.iter().find_map(|name| store.find_beside(record, name));
        let &Kept { at, length, .. } = found.ok_or(Unopened::Missing)?;
        store.read(at, length).map_err(Unopened::Unreadable)
    }
}

/// The names of an archive's files, and the bytes of the small ones.
struct Store {
    /// Under their names in lower case.
    files: HashMap<String, Vec<Kept>>,
    bytes: SpooledTempFile,
}

/// A file, and its place among the bytes of a store.
struct Kept {
    name: String,
    at: u64,
    length: u64,
}

impl Store {
    fn of(archive: &ArchiveFile) -> Self {
        let bytes = SpooledTempFile::new(MAX_START_BYTES as usize);
        let mut store = Self { files: HashMap::new(), bytes };
        let allowance = Allowance::in_proportion_to(archive.length());
        // Whatever is wrong with the archive is reported when its records get that far.
        if let Ok(walk) = Walk::open(archive.clone(), &allowance) {
            let _ = walk.for_each(|member| store.keep(member));
        }
        store
    }

    fn keep(&mut self, mut member: Member<'_>) -> io::Result<()> {
        let (at, mut length) = (self.bytes.stream_position()?, member.entry.size);
        if length > MAX_START_BYTES {
            member.pass_over()?;
        } else {
            length = io::copy(&mut member.contents()?.take(length), &mut self.bytes).unwrap_or(0);
        }
        if !member.entry.is_folder {
            let name = member.entry.name;
            self.files.entry(name.to_lowercase()).or_default().push(Kept { name, at, length });
        }
        Ok(())
    }

    /// The file beside `record` that is called `name`, in that letter case if there is a choice.
    fn find_beside(&self, record: &str, name: &str) -> Option<&Kept> {
        let folder = &record[..record.rfind('/').map_or(0, |slash| slash + 1)];
        let wanted = format!("{folder}{name}");
        let alike = self.files.get(&wanted.to_lowercase())?.iter();
        let beside = alike.filter(|file| file.name != record && file.name.starts_with(folder));
        beside.min_by_key(|file| file.name != wanted)
    }

    fn read(&mut self, at: u64, length: u64) -> io::Result<Vec<u8>> {
        if length > MAX_START_BYTES {
            return Err(io::Error::other("in an archive, a start may have 1 MiB"));
        }
        let mut bytes = vec![0; length as usize];
        self.bytes.seek(SeekFrom::Start(at))?;
        self.bytes.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}
