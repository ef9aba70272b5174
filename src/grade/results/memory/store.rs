//! The hidden files in which a folder of results remembers. Each is written whole or not at all.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Record;
use crate::grade::GradeError;
use crate::grade::results::SubmissionReport;
use crate::grade::results::folder::{JSON, MEMORY};
use crate::grade::results::upload::Form;
use crate::io::output::{self, cannot_write};
use crate::io::owned;
use crate::text::names::{self, Names};

/// The version of these files' layout.
const SCHEMA: u8 = 1;
const RECORDS: &str = "students";
const FORM: &str = "upload.json";
const LOCK: &str = "lock";

/// The memory of one folder, which no other run can use while this lives.
pub struct Store {
    root: PathBuf,
    _lock: File,
}

#[derive(Serialize)]
struct Versioned<T> {
    schema: u8,
    #[serde(flatten)]
    contents: T,
}

/// What is needed of `marks.json`.
#[derive(Deserialize)]
struct Published {
    game: String,
    submissions: Vec<SubmissionReport>,
}

impl Store {
    /// Makes the folder if need be, and waits for any other run that is using it.
    pub fn open(root: &Path) -> io::Result<Self> {
        let path = owned::locate(root, &format!("{MEMORY}/{LOCK}"))?;
        let records = root.join(MEMORY).join(RECORDS);
        let lock = fs::create_dir_all(records).and_then(|()| File::create(path));
        let lock = lock.map_err(|error| cannot_write(root, &error))?;
        // Some network drives have no locks. There, two runs at once still keep each other's records.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            output::tell(&format!("Waiting for another run that writes to {}", root.display()));
            lock.lock()?;
        }
        Ok(Self { root: root.to_owned(), _lock: lock })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn records(&self) -> Result<Vec<Record>, GradeError> {
        let folder = self.root.join(MEMORY).join(RECORDS);
        let mut records = Vec::new();
        for entry in folder.read_dir().map_err(GradeError::unreadable(&folder))? {
            let path = entry.map_err(GradeError::unreadable(&folder))?.path();
            if path.extension().is_some_and(|ending| ending == "json") {
                records.extend(read::<Record>(&path)?);
            }
        }
        records.sort_by(|one, other| one.folder.cmp(&other.folder));
        Ok(records)
    }

    /// The students of `marks.json`. It is all that an earlier release has left, and it stands in for
    /// a record that is lost.
    pub fn published(&self) -> Result<Vec<Record>, GradeError> {
        let Some(Published { game, submissions }) = read(&self.root.join(JSON))? else {
            return Ok(Vec::new());
        };
        let students = Vec::from_iter(submissions.iter().map(|it| it.name.as_str()));
        let folders = names::free_folders(&students, Names::default());
        let students = submissions.into_iter().zip(folders);
        Ok(students.map(|(report, folder)| Record::from_report(report, &game, folder)).collect())
    }

    pub fn save(&self, record: &Record) -> io::Result<()> {
        write(&self.place_of(record)?, record)
    }

    pub fn forget(&self, record: &Record) -> io::Result<()> {
        let path = self.place_of(record)?;
        match fs::remove_file(&path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(cannot_write(&path, &error))
            }
            _ => Ok(()),
        }
    }

    /// The platform's form that the last roster was.
    pub fn form(&self) -> Result<Option<Form>, GradeError> {
        read(&self.root.join(MEMORY).join(FORM))
    }

    pub fn save_form(&self, form: &Form) -> io::Result<()> {
        write(&owned::locate(&self.root, &format!("{MEMORY}/{FORM}"))?, form)
    }

    fn place_of(&self, record: &Record) -> io::Result<PathBuf> {
        owned::locate(&self.root, &format!("{MEMORY}/{RECORDS}/{}.json", record.folder))
    }
}

/// `None` if the file is not there, or is damaged, as a power cut may leave it.
fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, GradeError> {
    #[derive(Deserialize)]
    struct Version {
        schema: u64,
    }
    if !path.is_file() {
        return Ok(None);
    }
    let bytes = fs::read(path).map_err(GradeError::unreadable(path))?;
    if serde_json::from_slice(&bytes).is_ok_and(|Version { schema }| schema > SCHEMA.into()) {
        return Err(GradeError::LaterRelease(path.to_owned()));
    }
    Ok(serde_json::from_slice(&bytes).ok())
}

fn write(path: &Path, contents: &impl Serialize) -> io::Result<()> {
    let bytes = serde_json::to_vec(&Versioned { schema: SCHEMA, contents })?;
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    output::write_file(path, &bytes)
}
