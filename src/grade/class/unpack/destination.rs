//! A folder that is being filled, up to a number of files and of bytes.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use super::{MAX_ARCHIVE_BYTES, MAX_STUDENT_BYTES};
use crate::grade::run::submission::stage;
use crate::io::archive;
use crate::text::phrase::quote;

/// A file that is not in our copy, though it could hold the work.
#[derive(Debug, thiserror::Error)]
#[error("{name} was left out: {reason}")]
pub struct LeftOut {
    name: String,
    reason: Reason,
}

/// Why a file is left out.
#[derive(Debug, thiserror::Error)]
pub enum Reason {
    #[error("its name leads out of the archive")]
    LeadsOut,
    #[error("it is a link, which could lead anywhere")]
    Link,
    #[error("{}", archive::UNOPENABLE)]
    Unopenable,
    #[error("it cannot be unpacked: {0}")]
    NotUnpacked(io::Error),
    #[error("it cannot be unpacked: it is inside {} other archives", archive::MAX_DEPTH)]
    TooDeep,
    #[error("it is larger than {} GiB", MAX_ARCHIVE_BYTES >> 30)]
    LargeArchive,
    #[error("with it the work is larger than {} MiB", MAX_STUDENT_BYTES >> 20)]
    LargeFile,
    #[error(transparent)]
    NotCreated(io::Error),
}

/// So many files, with so many bytes in all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Amount {
    pub files: usize,
    pub bytes: u64,
}

pub struct Destination<'a> {
    top: &'a Path,
    limit: Amount,
    used: Amount,
    left_out: Vec<LeftOut>,
}

impl<'a> Destination<'a> {
    pub fn new(top: &'a Path, limit: Amount) -> Self {
        Self { top, limit, used: Amount::default(), left_out: Vec::new() }
    }

    pub fn top(&self) -> &'a Path {
        self.top
    }

    pub fn used(&self) -> Amount {
        self.used
    }

    /// How many more bytes it takes.
    pub fn room(&self) -> u64 {
        self.limit.bytes.saturating_sub(self.used.bytes)
    }

    pub fn into_left_out(self) -> Vec<LeftOut> {
        self.left_out
    }

    pub fn leave_out(&mut self, path: &Path, reason: Reason) {
        let name = path.strip_prefix(self.top).unwrap_or(path).to_string_lossy();
        let name = if name.is_empty() { "the archive".to_owned() } else { quote(&name) };
        self.left_out.push(LeftOut { name, reason });
    }

    /// Fails if this file is one too many.
    pub fn count_a_file(&mut self) -> io::Result<()> {
        self.used.files += 1;
        if self.used.files > self.limit.files {
            let reason = format!("there are more than {} files", self.limit.files);
            return Err(io::Error::other(reason));
        }
        Ok(())
    }

    /// Writes a file of `length` zeros, to stand for one whose contents are not needed.
    pub fn write_placeholder(&mut self, path: &Path, length: u64) -> io::Result<()> {
        self.create(path)?.map_or(Ok(()), |file| file.set_len(length))
    }

    /// Fails if the files now come to too many bytes.
    pub fn write(
        &mut self,
        path: &Path,
        contents: impl Read,
        is_executable: bool,
    ) -> io::Result<()> {
        let Some(mut file) = self.create(path)? else {
            return Ok(());
        };
        self.used.bytes += io::copy(&mut contents.take(self.room() + 1), &mut file)?;
        if self.used.bytes > self.limit.bytes {
            let reason = format!("the files come to more than {} MiB", self.limit.bytes >> 20);
            return Err(io::Error::other(reason));
        }
        if is_executable { stage::make_executable(path) } else { Ok(()) }
    }

    /// Removes `folder`, which holds all that was written since the count stood at `before`.
    pub fn take_back(&mut self, folder: &Path, before: Amount) -> io::Result<()> {
        stage::remove(folder);
        // A quarter stays on the count for the time that it has cost, or many such would never end.
        self.used.files = before.files + (self.used.files - before.files).div_ceil(4);
        self.used.bytes = before.bytes + (self.used.bytes - before.bytes).div_ceil(4);
        fs::create_dir_all(self.top)
    }

    /// `None` if the file has to be left out, as for a name that this system refuses.
    fn create(&mut self, path: &Path) -> io::Result<Option<File>> {
        match fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| File::create(path)) {
            Ok(file) => Ok(Some(file)),
            Err(error) if error.kind() == io::ErrorKind::StorageFull => Err(error),
            Err(error) => {
                self.leave_out(path, Reason::NotCreated(error));
                Ok(None)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_taken_back_still_counts_a_quarter() {
        let top = tempfile::tempdir().unwrap();
        let mut destination = Destination::new(top.path(), Amount { files: 9, bytes: 10 });
        destination.write(&top.path().join("kept"), &[0; 3][..], false).unwrap();
        let (before, folder) = (destination.used(), top.path().join("bad.zip"));
        assert!(destination.write(&folder.join("endless"), io::repeat(0), false).is_err());

        destination.take_back(&folder, before).unwrap();
        assert!(!folder.exists());
        assert_eq!(destination.room(), 10 - 3 - 2);
    }
}
