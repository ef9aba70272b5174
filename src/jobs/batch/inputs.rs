//! From the paths on a command line to the files to read, in order.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::archive::Starts;
use super::folder::{Beside, Listing};
use crate::io::archive::Archive;
use crate::io::ledger::Ledger;
use crate::model::{Folder, Unopened};
use crate::text::without_txt;

/// The extensions of files that are checked in a folder unless they are nothing like a record.
const LIKELY_EXTENSIONS: [&str; 10] =
    ["", "txt", "log", "csv", "tsv", "json", "jsonl", "pdn", "psq", "sgf"];

/// The extensions of documents, which we cannot read but into which a student may have put a record.
const DOCUMENT_EXTENSIONS: [&str; 11] =
    ["doc", "docx", "odt", "rtf", "pages", "pdf", "xls", "xlsx", "ods", "numbers", "pptx"];

/// One file to read.
pub struct Input {
    /// `-` is standard input.
    pub path: PathBuf,
    /// Its place among all the files, from 0.
    pub number: u64,
    /// Its place among the files of an archive, which share a `number`.
    pub number_inside: u64,
    /// How many folders down it was found; 0 if it was named.
    pub depth: usize,
    /// Why the walk could not go on here.
    pub(super) failure: Option<io::Error>,
    place: Place,
    /// It is what a gzip holds, and goes by the gzip's path.
    pub(super) is_unzipped: bool,
    /// The file or folder that the user named inside this archive.
    pub(super) wanted: Option<PathBuf>,
}

/// Where the files beside an input are.
#[derive(Clone)]
enum Place {
    Folder(Arc<Listing>),
    /// With the input's name in it.
    Archive(Arc<Starts>, String),
}

impl Folder for Input {
    fn read(&self, name: &str) -> Result<Vec<u8>, Unopened> {
        let record = &self.path;
        match &self.place {
            Place::Folder(listing) => Beside { listing, record }.read(name),
            Place::Archive(starts, record) => starts.read(record, name),
        }
    }
}

impl Input {
    pub fn is_stdin(&self) -> bool {
        self.depth == 0 && self.path.as_os_str() == "-"
    }

    /// Whether a record's `start` means the same here as in `other`. A file never finds itself.
    pub(super) fn finds_as(&self, other: &Self, start: Option<&str>) -> bool {
        let (Place::Folder(here), Place::Folder(there)) = (&self.place, &other.place) else {
            return false;
        };
        start.is_none_or(|start| {
            Arc::ptr_eq(here, there) && !self.may_be_named(start) && !other.may_be_named(start)
        })
    }

    /// Whether `start` could be this very file. Where that is hard to tell, it is taken to be.
    fn may_be_named(&self, start: &str) -> bool {
        let name = self.name().to_string_lossy();
        let (name, start) = (without_txt(&name), without_txt(start));
        name.eq_ignore_ascii_case(start) || !start.is_ascii() || start.contains(['/', '\\'])
    }

    /// The file's own name, which for what a gzip holds is without the `.gz`.
    fn name(&self) -> &OsStr {
        let name = if self.is_unzipped { self.path.file_stem() } else { self.path.file_name() };
        name.unwrap_or_default()
    }

    /// The kind of archive that its name stands for, and the name without that ending.
    pub(super) fn archive(&self) -> Option<(Archive, &str)> {
        // Most files are ruled out by their last letter, without parsing the path.
        let last = self.path.as_os_str().as_encoded_bytes().last()?;
        if !b"prz".contains(&last.to_ascii_lowercase()) {
            return None;
        }
        match Archive::named(self.name().to_str()?) {
            // What a gzip holds goes by the gzip's path, so a second layer could have no name.
            Some((Archive::Gz, _)) if self.is_unzipped => None,
            archive => archive,
        }
    }

    pub(super) fn duplicate(&self) -> Self {
        Self {
            path: self.path.clone(),
            failure: None,
            place: self.place.clone(),
            wanted: None,
            ..*self
        }
    }

    /// The file called `name` in this archive.
    pub(super) fn member(&self, name: &str, starts: &Arc<Starts>) -> Self {
        Self {
            path: self.path.join(name),
            depth: self.depth + name.split('/').count(),
            place: Place::Archive(Arc::clone(starts), name.to_owned()),
            is_unzipped: false,
            ..self.duplicate()
        }
    }

    /// What this gzip holds.
    pub(super) fn unzipped(&self) -> Self {
        Self { is_unzipped: true, ..self.duplicate() }
    }

    /// Its length, if it is a regular file and no archive.
    pub(super) fn size(&self) -> Option<u64> {
        if self.is_stdin() || self.archive().is_some() {
            return None;
        }
        let metadata = self.path.metadata().ok()?;
        metadata.is_file().then_some(metadata.len())
    }

    /// The path as it would be typed in a command.
    pub(super) fn shell_word(&self) -> String {
        let path = self.path.to_string_lossy();
        if cfg!(windows) {
            return format!("\"{path}\"");
        }
        shlex::try_quote(&path).map_or_else(|_| path.to_string(), |word| word.into_owned())
    }

    /// In lower case, without the dot.
    pub fn extension(&self) -> String {
        Path::new(self.name())
            .extension()
            .map(|extension| extension.to_string_lossy().to_ascii_lowercase())
            .unwrap_or_default()
    }

    pub(super) fn is_unlikely(&self, extension: &str) -> bool {
        self.depth > 0 && !LIKELY_EXTENSIONS.contains(&extension)
    }

    /// Whether the user should hear of it if it is skipped.
    pub(super) fn may_be_a_handin(&self) -> bool {
        let extension = self.extension();
        !self.is_unlikely(&extension) || DOCUMENT_EXTENSIONS.contains(&extension.as_str())
    }

    /// The path from the folder that was named, or the name of a file that was.
    pub fn relative(&self) -> PathBuf {
        let path = self.path.with_file_name(self.name());
        let parts: Vec<_> = path.iter().collect();
        parts[parts.len().saturating_sub(self.depth.max(1))..].iter().collect()
    }
}

/// `path`, or `path` with `.txt` added if only that exists. A typed `.txt` is never dropped.
pub fn with_txt_if_missing(path: &Path) -> PathBuf {
    let mut longer = OsString::from(path);
    longer.push(".txt");
    let is_missing = path.as_os_str() != "-" && path.symlink_metadata().is_err();
    if is_missing && Path::new(&longer).exists() { longer.into() } else { path.to_owned() }
}

/// The archive that `path` leads into, as `class.zip/ada/game.txt` does.
fn enclosing_archive(path: &Path) -> Option<&Path> {
    let mut above = path.ancestors().skip(1);
    above.find(|above| above.to_str().and_then(Archive::named).is_some() && above.is_file())
}

/// What a walk has come to.
struct Found {
    path: PathBuf,
    depth: usize,
    /// Why the walk could not go on there.
    failure: Option<io::Error>,
}

impl Found {
    /// `None` for a folder, and for links, pipes and devices, which are passed over.
    fn in_folder(root: &Path, entry: Result<DirEntry, walkdir::Error>) -> Option<Self> {
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                Some(Self { depth: entry.depth(), path: entry.into_path(), failure: None })
            }
            Ok(_) => None,
            Err(error) => {
                let (path, depth) = (error.path().unwrap_or(root).to_owned(), error.depth());
                let cause = error.into_io_error();
                let cause = cause.unwrap_or_else(|| io::Error::other("the folder contains itself"));
                Some(Self { path, depth, failure: Some(cause) })
            }
        }
    }

    /// `listing` is that of the last input's folder, which is shared for as long as it is the same.
    fn into_input(self, number: u64, listing: &mut Arc<Listing>) -> Input {
        let Self { mut path, depth, failure } = self;
        let mut wanted = None;
        if depth == 0
            && let Some(archive) = enclosing_archive(&path).map(Path::to_owned)
        {
            wanted = Some(std::mem::replace(&mut path, archive));
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        if listing.folder().as_os_str() != folder.as_os_str() {
            *listing = Arc::new(Listing::of(folder));
        }
        let place = Place::Folder(Arc::clone(listing));
        Input { path, number, number_inside: 0, depth, failure, place, is_unzipped: false, wanted }
    }
}

fn walk(root: &Path, output: Option<&Path>) -> Box<dyn Iterator<Item = Found> + Send> {
    let root = with_txt_if_missing(root);
    if root.as_os_str() == "-" || !root.is_dir() {
        return Box::new(std::iter::once(Found { path: root, depth: 0, failure: None }));
    }
    let Some(output) = output.and_then(|output| as_found_in(&root, output)) else {
        return Box::new(walk_folder(root));
    };
    let mut ledger = Ledger::default();
    Box::new(walk_folder(root).filter(move |Found { path, .. }| {
        !path.starts_with(&output) || ledger.look_up(path).is_none()
    }))
}

/// `path` as a walk of `folder` spells it, if it lies below that folder.
fn as_found_in(folder: &Path, path: &Path) -> Option<PathBuf> {
    let path = path.canonicalize().ok()?;
    let below = path.strip_prefix(folder.canonicalize().ok()?).ok()?;
    if below.as_os_str().is_empty() { None } else { Some(folder.join(below)) }
}

fn walk_folder(root: PathBuf) -> impl Iterator<Item = Found> + Send {
    // Entries of one folder differ only in their names, and comparing whole paths spares parsing them.
    let sorted = WalkDir::new(&root).sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
    let visible = sorted.into_iter().filter_entry(is_visible);
    visible.filter_map(move |entry| Found::in_folder(&root, entry))
}

fn is_visible(entry: &DirEntry) -> bool {
    entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// The files that `paths` stand for, with each folder's sorted by name, but for our own at `output`.
pub fn inputs(
    paths: &[PathBuf],
    output: Option<&Path>,
) -> impl Iterator<Item = Input> + Send + use<> {
    let output = output.map(Path::to_owned);
    let found = Vec::from(paths).into_iter().flat_map(move |path| walk(&path, output.as_deref()));
    let mut listing = Arc::new(Listing::default());
    (0..).zip(found).map(move |(number, found)| found.into_input(number, &mut listing))
}
