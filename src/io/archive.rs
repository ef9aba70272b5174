//! Reads the files of a zip, a tar or a gzip one after another, under names that stay inside it.

use std::cell::Cell;
use std::io::{self, BufReader, Read, Seek};

use flate2::read::MultiGzDecoder;

use crate::text;

/// A tar has no index, so even the files that nobody wants cost time.
const MOST_TAR_BYTES: u64 = 16 << 30;
/// What may lie between two files of a tar. Long names are held in memory.
const MOST_HEADER_BYTES: u64 = 1 << 20;

/// A kind of archive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Archive {
    Zip,
    Tar,
    TarGz,
    Gz,
}

/// A file or folder in an archive. Links and devices are passed over.
pub struct Entry<'a> {
    /// Its path from the top of the archive, with `/` between the parts.
    pub name: String,
    /// Its name had `..` in it, which has been dropped.
    pub leads_out: bool,
    pub is_folder: bool,
    pub is_executable: bool,
    /// What the archive claims, which a reader must not rely on.
    pub size: u64,
    pub contents: &'a mut dyn Read,
}

/// Whether a file with this extension is an archive of a kind that we do not open.
pub fn is_unopenable(extension: &str) -> bool {
    text::is_among(extension, &["7z", "rar", "xz", "txz", "bz2", "tbz2", "zst", "zipx"])
}

/// Why such an archive is not read.
pub const UNOPENABLE: &str = "only zip, tar and gzip archives are opened, so unpack this one first";

impl Archive {
    /// The kind that a file's name stands for, and the name without that ending.
    pub fn named(name: &str) -> Option<(Self, &str)> {
        let endings = [
            (".zip", Self::Zip),
            (".tar", Self::Tar),
            (".tar.gz", Self::TarGz),
            (".tgz", Self::TarGz),
            (".gz", Self::Gz),
        ];
        endings.into_iter().find_map(|(ending, kind)| {
            let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
            end.eq_ignore_ascii_case(ending).then_some((kind, stem))
        })
    }

    /// Gives `visit` each entry. The one file of a gzip is called `stem`.
    pub fn read<E: From<io::Error>>(
        self,
        source: impl Read + Seek,
        stem: &str,
        visit: &mut dyn FnMut(Entry<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let source = BufReader::new(source);
        match self {
            Self::Zip => read_zip(source, visit),
            Self::Tar => read_tar(source, visit),
            Self::TarGz => read_tar(MultiGzDecoder::new(source), visit),
            Self::Gz => visit(Entry::new(stem, 0, 0, &mut MultiGzDecoder::new(source))),
        }
    }
}

impl<'a> Entry<'a> {
    fn new(name: &str, size: u64, mode: u32, contents: &'a mut dyn Read) -> Self {
        // Some Windows tools write backslashes, and there a colon would name a drive.
        let parts = || name.split(['/', '\\']);
        let inside = parts().filter(|part| !["", ".", ".."].contains(part));
        Self {
            name: inside.collect::<Vec<_>>().join("/").replace([':', '\0'], "_"),
            leads_out: parts().any(|part| part == ".."),
            is_folder: name.ends_with(['/', '\\']),
            is_executable: mode & 0o100 != 0,
            size,
            contents,
        }
    }
}

fn read_zip<E: From<io::Error>>(
    source: impl Read + Seek,
    visit: &mut dyn FnMut(Entry<'_>) -> Result<(), E>,
) -> Result<(), E> {
    let mut zip = zip::ZipArchive::new(source).map_err(io::Error::other)?;
    for index in 0..zip.len() {
        let mut file = zip.by_index(index).map_err(io::Error::other)?;
        // Many tools write UTF-8 without saying so.
        let name = match std::str::from_utf8(file.name_raw()) {
            Ok(name) => name.to_owned(),
            Err(_) => file.name().map_or_else(|_| text::decode_name(file.name_raw()), Into::into),
        };
        let (size, mode) = (file.size(), file.unix_mode().unwrap_or(0));
        if !file.is_symlink() {
            visit(Entry::new(&name, size, mode, &mut file))?;
        }
    }
    Ok(())
}

fn read_tar<E: From<io::Error>>(
    source: impl Read,
    visit: &mut dyn FnMut(Entry<'_>) -> Result<(), E>,
) -> Result<(), E> {
    let (allowance, mut total) = (Cell::new(MOST_HEADER_BYTES), 0u64);
    let mut tar = tar::Archive::new(Metered(source, &allowance));
    for file in tar.entries()? {
        let mut file = file?;
        let (size, kind) = (file.size(), file.header().entry_type());
        total = total
            .saturating_add(size)
            .saturating_add(MOST_HEADER_BYTES - allowance.get().min(MOST_HEADER_BYTES));
        if total > MOST_TAR_BYTES {
            let reason = format!("it unpacks to more than {} GiB", MOST_TAR_BYTES >> 30);
            return Err(io::Error::other(reason).into());
        }
        allowance.set(size + MOST_HEADER_BYTES);
        if kind.is_file() || kind.is_dir() {
            let (name, mode) = (text::decode_name(&file.path_bytes()), file.header().mode());
            let entry = Entry::new(&name, size, mode.unwrap_or(0), &mut file);
            visit(Entry { is_folder: entry.is_folder || kind.is_dir(), ..entry })?;
        }
    }
    Ok(())
}

/// A reader that fails once it has given as many bytes as it is allowed.
struct Metered<'a, R>(R, &'a Cell<u64>);

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.0.read(buffer)?;
        let left = self.1.get().checked_sub(read as u64);
        self.1.set(left.ok_or_else(|| io::Error::other("a file's header is too long"))?);
        Ok(read)
    }
}
