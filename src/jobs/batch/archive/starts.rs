//! Finds the file that a record's `start` names, where the record is in an archive.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

use tempfile::SpooledTempFile;

use super::allowance::Allowance;
use crate::io::archive::{Archive, Entry};
use crate::model::Unopened;
use crate::text;

const LARGEST_START: u64 = 1 << 20;

/// An archive on disk. A tar has no index, so the first start that is asked for has it read once more,
/// and its small files kept.
pub struct Starts {
    kind: Archive,
    path: Box<dyn AsRef<Path> + Send + Sync>,
    kept: OnceLock<Kept>,
}

struct Kept {
    /// Each file's name and its place in `bytes`, under its name in lower case.
    places: HashMap<String, Vec<(String, u64, u64)>>,
    bytes: Mutex<SpooledTempFile>,
}

impl Starts {
    pub fn new(kind: Archive, path: impl AsRef<Path> + Send + Sync + 'static) -> Self {
        Self { kind, path: Box::new(path), kept: OnceLock::new() }
    }

    pub fn open(&self) -> io::Result<File> {
        File::open((*self.path).as_ref())
    }

    /// Reads `name` from the folder of the file called `record`.
    pub fn read(&self, record: &str, name: &str) -> Result<Vec<u8>, Unopened> {
        let kept = self.kept.get_or_init(|| self.keep_small_files());
        let folder = &record[..record.rfind('/').map_or(0, |slash| slash + 1)];
        let find = |name: &String| {
            let wanted = format!("{folder}{name}");
            let alike = kept.places.get(&wanted.to_lowercase())?.iter();
            let beside = alike.filter(|(own, ..)| own != record && own.starts_with(folder));
            beside.min_by_key(|(own, ..)| *own != wanted)
        };
        let names = text::with_and_without_txt(name);
        let &(_, at, length) = names.iter().find_map(find).ok_or(Unopened::Missing)?;
        if length > LARGEST_START {
            let cause = io::Error::other("in an archive, a start may have 1 MiB");
            return Err(Unopened::Unreadable(cause));
        }
        let mut store = kept.bytes.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = vec![0; length as usize];
        let read = store.seek(SeekFrom::Start(at));
        read.and_then(|_| store.read_exact(&mut bytes)).map_err(Unopened::Unreadable)?;
        Ok(bytes)
    }

    fn keep_small_files(&self) -> Kept {
        let mut places = HashMap::<_, Vec<_>>::new();
        let mut store = SpooledTempFile::new(LARGEST_START as usize);
        let read = |file: File| {
            let allowance = Allowance::for_length(file.metadata()?.len());
            let mut keep = |entry: Entry<'_>| {
                let (at, mut length) = (store.stream_position()?, entry.size);
                // Passing over a file costs nothing only in a zip.
                if length <= LARGEST_START || self.kind != Archive::Zip {
                    allowance.admit(length)?;
                }
                if length <= LARGEST_START {
                    let mut contents = allowance.spending(entry.contents).take(length);
                    length = io::copy(&mut contents, &mut store).unwrap_or(0);
                }
                if !entry.is_folder {
                    let alike = places.entry(entry.name.to_lowercase()).or_default();
                    alike.push((entry.name, at, length));
                }
                io::Result::Ok(())
            };
            self.kind.read(allowance.earning(file), "", &mut keep)
        };
        // Whatever is wrong with the archive is reported when its records get that far.
        let _ = self.open().and_then(read);
        Kept { places, bytes: Mutex::new(store) }
    }
}
