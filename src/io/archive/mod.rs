//! Reads zips, tars and gzips, and the archives inside them.
//!
//! A [`Walk`] gives its caller each [`Member`] of an archive, to pass over, to read, or to enter if
//! it is an archive itself. The walk bounds the depth, and an [`Allowance`] the size. Beneath it,
//! `entries` knows the formats.

mod allowance;
mod code_page;
mod entries;
mod walk;

pub use allowance::Allowance;
pub use code_page::CodePage;
pub use entries::Entry;
pub use walk::{ArchiveFile, MAX_DEPTH, Member, NotEntered, Walk};

use crate::text;

/// A kind of archive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Archive {
    Zip,
    Tar,
    TarGz,
    Gz,
}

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
}

/// Whether a file with this extension is an archive of a kind that we do not open.
pub fn is_unopenable(extension: &str) -> bool {
    text::is_among(extension, &["7z", "rar", "xz", "txz", "bz2", "tbz2", "zst", "zipx"])
}

/// Why such an archive is not read.
pub const UNOPENABLE: &str = "only zip, tar and gzip archives are opened, so unpack this one first";

/// Whether whoever packed a file or folder of this name will not have seen it there.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}
