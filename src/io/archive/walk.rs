//! Goes through an archive and the archives inside it, within limits.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use tempfile::NamedTempFile;

use super::{Allowance, Archive, CodePage, Entry, entries};

/// A download of zips of zips is as deep as hand-ins go.
pub const MAX_DEPTH: usize = 4;

/// An archive on disk. If it is our copy of an inner one, it is removed with the last of its clones.
#[derive(Clone)]
pub struct ArchiveFile {
    kind: Archive,
    /// Its name without the ending.
    stem: String,
    path: Arc<dyn AsRef<Path> + Send + Sync>,
    code_page: Option<CodePage>,
}

impl ArchiveFile {
    /// `kind` and `stem` are what [`Archive::named`] makes of its name.
    pub fn new(kind: Archive, stem: &str, path: impl AsRef<Path> + Send + Sync + 'static) -> Self {
        Self { kind, stem: stem.to_owned(), path: Arc::new(path), code_page: None }
    }

    /// Says how names that are not UTF-8 are read, in it and in the archives inside it.
    pub fn with_code_page(self, code_page: Option<CodePage>) -> Self {
        Self { code_page, ..self }
    }

    pub fn kind(&self) -> Archive {
        self.kind
    }

    /// In bytes; 0 if that cannot be told.
    pub fn length(&self) -> u64 {
        self.path().metadata().map_or(0, |file| file.len())
    }

    fn path(&self) -> &Path {
        (*self.path).as_ref()
    }
}

/// One pass through one archive.
pub struct Walk<'a> {
    // Declared first, so that a copy is closed before it is removed.
    file: File,
    archive: ArchiveFile,
    /// 1 for an archive that is inside no other.
    depth: usize,
    allowance: &'a Allowance,
}

impl<'a> Walk<'a> {
    /// Opens an archive that is inside no other.
    pub fn open(archive: ArchiveFile, allowance: &'a Allowance) -> io::Result<Self> {
        Ok(Self { file: File::open(archive.path())?, archive, depth: 1, allowance })
    }

    pub fn archive(&self) -> &ArchiveFile {
        &self.archive
    }

    /// Gives `visit` each member in the archive's own order, until the first error.
    pub fn for_each<E: From<io::Error>>(
        self,
        mut visit: impl FnMut(Member<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let ArchiveFile { kind, stem, code_page, .. } = &self.archive;
        let visit = &mut |entry, contents: &mut dyn Read| {
            visit(Member { entry, contents, walk: &self, was_refused: false })
        };
        if self.depth == 1 {
            entries::read(*kind, self.allowance.earning(&self.file), stem, *code_page, visit)
        } else {
            entries::read(*kind, &self.file, stem, *code_page, visit)
        }
    }

    /// Only a zip has an index. In the others, a file is unpacked even to get past it.
    fn can_skip_files(&self) -> bool {
        self.archive.kind == Archive::Zip
    }
}

/// The file or folder that a walk has come to.
pub struct Member<'a> {
    pub entry: Entry,
    contents: &'a mut dyn Read,
    walk: &'a Walk<'a>,
    /// It says that it is larger than the allowance.
    was_refused: bool,
}

/// Why an archive inside another was not entered.
#[derive(Debug, thiserror::Error)]
pub enum NotEntered {
    #[error("archives are nested more than {MAX_DEPTH} deep")]
    TooDeep,
    #[error("there is no room for a copy of the archive")]
    NoRoom,
    #[error(transparent)]
    Unreadable(#[from] io::Error),
}

impl From<NotEntered> for io::Error {
    fn from(reason: NotEntered) -> Self {
        match reason {
            NotEntered::Unreadable(cause) => cause,
            limit => Self::new(io::ErrorKind::FileTooLarge, limit),
        }
    }
}

impl<'a> Member<'a> {
    /// Leaves it unread. That is charged to the allowance where it costs time.
    pub fn pass_over(&mut self) -> io::Result<()> {
        if self.walk.can_skip_files() { Ok(()) } else { self.admit() }
    }

    /// Its bytes, which are charged to the allowance as they are read.
    pub fn contents(&mut self) -> io::Result<impl Read> {
        self.admit()?;
        Ok(self.walk.allowance.spending(&mut *self.contents))
    }

    /// Opens it as an archive. A zip is read from its end, so this makes a copy in `folder`.
    pub fn enter(
        &mut self,
        kind: Archive,
        stem: &str,
        folder: &Path,
    ) -> Result<Walk<'a>, NotEntered> {
        let Walk { depth, allowance, .. } = *self.walk;
        let (size, room) = (self.entry.size, allowance.room_for_copies());
        let contents = self.contents()?;
        if size > room {
            return Err(NotEntered::NoRoom);
        }
        if depth == MAX_DEPTH {
            return Err(NotEntered::TooDeep);
        }
        let mut copy = NamedTempFile::new_in(folder)?;
        allowance.count_copy(io::copy(&mut contents.take(room), &mut copy)?);
        let archive = ArchiveFile::new(kind, stem, copy.into_temp_path())
            .with_code_page(self.walk.archive.code_page);
        Ok(Walk { depth: depth + 1, ..Walk::open(archive, allowance)? })
    }

    /// Whether the walk may go on to the next member, now that this one has failed for `cause`.
    pub fn is_only_loss(&self, cause: &io::Error) -> bool {
        let blocks_the_way = self.was_refused && !self.walk.can_skip_files();
        // A bomb is refused once, and not for each of its layers.
        let is_in_a_bomb = self.walk.depth > 1 && cause.kind() == io::ErrorKind::FileTooLarge;
        !self.walk.allowance.is_spent() && !blocks_the_way && !is_in_a_bomb
    }

    fn admit(&mut self) -> io::Result<()> {
        let admitted = self.walk.allowance.admit(self.entry.size);
        self.was_refused = admitted.is_err();
        admitted
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, Write};

    use super::*;

    fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    /// The text of each file, or why its archive was not entered.
    fn read_all(walk: Walk<'_>, folder: &Path, found: &mut Vec<String>) -> io::Result<()> {
        walk.for_each(|mut member| {
            let name = member.entry.name.clone();
            match Archive::named(&name).map(|(kind, stem)| member.enter(kind, stem, folder)) {
                Some(Ok(inner)) => read_all(inner, folder, found)?,
                Some(Err(reason)) => found.push(format!("{reason:?}")),
                None => found.push(io::read_to_string(member.contents()?)?),
            }
            Ok(())
        })
    }

    fn walked(bytes: &[u8], allowance: &Allowance) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("top.zip");
        std::fs::write(&path, bytes).unwrap();
        let walk = Walk::open(ArchiveFile::new(Archive::Zip, "top", path), allowance).unwrap();
        let mut found = Vec::new();
        read_all(walk, folder.path(), &mut found).unwrap();
        assert_eq!(folder.path().read_dir().unwrap().count(), 1, "a copy was left behind");
        found
    }

    #[test]
    fn archives_are_entered_down_to_the_limit() {
        let mut bytes = zip(&[("a.txt", b"found")]);
        for _ in 1..MAX_DEPTH {
            bytes = zip(&[("in.zip", &bytes)]);
        }
        let allowance = Allowance::for_copies(u64::MAX);
        assert_eq!(walked(&bytes, &allowance), ["found"]);
        assert_eq!(walked(&zip(&[("in.zip", &bytes)]), &allowance), ["TooDeep"]);
    }

    #[test]
    fn the_copies_of_inner_archives_share_their_room() {
        let inner = zip(&[("a.txt", b"inner")]);
        let outer = zip(&[("a.zip", &inner), ("b.zip", &inner), ("c.txt", b"outer")]);
        let allowance = Allowance::for_copies(2 * inner.len() as u64 - 1);
        assert_eq!(walked(&outer, &allowance), ["inner", "NoRoom", "outer"]);
    }
}
