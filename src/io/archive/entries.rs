//! Reads the files of a zip, a tar or a gzip one after another, under names that stay inside it.

use std::cell::Cell;
use std::io::{self, BufReader, Read, Seek};

use flate2::read::MultiGzDecoder;

use super::{Archive, CodePage};
use crate::text;

/// A tar has no index, so even the files that nobody wants cost time.
const MAX_TAR_BYTES: u64 = 16 << 30;
/// What may lie between two files of a tar. Long names are held in memory.
const MAX_HEADER_BYTES: u64 = 1 << 20;

/// What an archive says of a file or folder in it. Links and devices are passed over.
pub struct Entry {
    /// Its path from the top of the archive, with `/` between the parts.
    pub name: String,
    /// Its name had `..` in it, which has been dropped.
    pub leads_out: bool,
    /// Its name was not UTF-8, so it may have been read in the wrong code page.
    pub may_be_garbled: bool,
    pub is_folder: bool,
    pub is_executable: bool,
    /// What the archive claims, which a reader must not rely on.
    pub size: u64,
}

impl Entry {
    fn new(name: &str, size: u64, mode: u32) -> Self {
        // Some Windows tools write backslashes, and there a colon would name a drive.
        let mut parts = name.split(['/', '\\']);
        let inside = parts.clone().filter(|part| !["", ".", ".."].contains(part));
        Self {
            name: inside.collect::<Vec<_>>().join("/").replace([':', '\0'], "_"),
            leads_out: parts.any(|part| part == ".."),
            may_be_garbled: false,
            is_folder: name.ends_with(['/', '\\']),
            is_executable: mode & 0o100 != 0,
            size,
        }
    }

    /// The same, for a name that is still in bytes. Many tools write UTF-8 without saying so.
    fn decoded(name: &[u8], code_page: Option<CodePage>, size: u64, mode: u32) -> Self {
        if let Ok(name) = str::from_utf8(name) {
            return Self::new(name, size, mode);
        }
        let decoded = code_page.and_then(|page| page.decode(name));
        let name = decoded.unwrap_or_else(|| text::decode_name(name));
        Self { may_be_garbled: true, ..Self::new(&name, size, mode) }
    }

    /// The names of the folders above it, and then its own.
    pub fn parts(&self) -> impl Iterator<Item = &str> {
        self.name.split('/')
    }
}

/// Takes an entry and its contents.
type Visit<'a, E> = &'a mut dyn FnMut(Entry, &mut dyn Read) -> Result<(), E>;

/// Gives `visit` each entry of `source`. The one file of a gzip is called `stem`.
pub fn read<E: From<io::Error>>(
    kind: Archive,
    source: impl Read + Seek,
    stem: &str,
    code_page: Option<CodePage>,
    visit: Visit<'_, E>,
) -> Result<(), E> {
    let source = BufReader::new(source);
    match kind {
        Archive::Zip => read_zip(source, code_page, visit),
        Archive::Tar => read_tar(source, code_page, visit),
        Archive::TarGz => read_tar(MultiGzDecoder::new(source), code_page, visit),
        Archive::Gz => visit(Entry::new(stem, 0, 0), &mut MultiGzDecoder::new(source)),
    }
}

fn read_zip<E: From<io::Error>>(
    source: impl Read + Seek,
    code_page: Option<CodePage>,
    visit: Visit<'_, E>,
) -> Result<(), E> {
    // This is the one that the zip format prescribes.
    let code_page = code_page.or(CodePage::of_dos("cp437"));
    let mut zip = zip::ZipArchive::new(source).map_err(io::Error::other)?;
    for index in 0..zip.len() {
        let mut file = zip.by_index(index).map_err(io::Error::other)?;
        if !file.is_symlink() {
            let mode = file.unix_mode().unwrap_or(0);
            visit(Entry::decoded(file.name_raw(), code_page, file.size(), mode), &mut file)?;
        }
    }
    Ok(())
}

fn read_tar<E: From<io::Error>>(
    source: impl Read,
    code_page: Option<CodePage>,
    visit: Visit<'_, E>,
) -> Result<(), E> {
    let bytes_left = Cell::new(MAX_HEADER_BYTES);
    let mut tar = tar::Archive::new(Metered { source, bytes_left: &bytes_left });
    let mut total = 0u64;
    for file in tar.entries()? {
        let mut file = file?;
        let (size, kind) = (file.size(), file.header().entry_type());
        let header_size = MAX_HEADER_BYTES.saturating_sub(bytes_left.get());
        total = total.saturating_add(size).saturating_add(header_size);
        if total > MAX_TAR_BYTES {
            let reason = format!("it unpacks to more than {} GiB", MAX_TAR_BYTES >> 30);
            return Err(io::Error::other(reason).into());
        }
        bytes_left.set(size + MAX_HEADER_BYTES);
        if kind.is_file() || kind.is_dir() {
            let mode = file.header().mode().unwrap_or(0);
            let mut entry = Entry::decoded(&file.path_bytes(), code_page, size, mode);
            entry.is_folder |= kind.is_dir();
            visit(entry, &mut file)?;
        }
    }
    Ok(())
}

/// A reader that fails once it has given as many bytes as it is allowed.
struct Metered<'a, R> {
    source: R,
    bytes_left: &'a Cell<u64>,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.source.read(buffer)?;
        let Some(left) = self.bytes_left.get().checked_sub(read as u64) else {
            return Err(io::Error::other("a file's header is too long"));
        };
        self.bytes_left.set(left);
        Ok(read)
    }
}

#[cfg(test)]
mod tests {
    use super::Entry;

    #[test]
    fn a_name_stays_inside_the_archive() {
        for (written, name, leads_out) in [
            ("./a//b.txt", "a/b.txt", false),
            ("/a/../b.txt", "a/b.txt", true),
            (r"C:\work\b.txt", "C_/work/b.txt", false),
        ] {
            let entry = Entry::new(written, 0, 0);
            assert_eq!((entry.name.as_str(), entry.leads_out), (name, leads_out));
        }
    }
}
