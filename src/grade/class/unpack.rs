//! Copies or unpacks work into a folder of ours, within limits, and leaves out what no program needs.

use std::fs;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{Handin, file_name, is_clutter};
use crate::grade::run::language::tools::is_executable;
use crate::grade::run::submission::stage::{self, MOST_FILES};
use crate::io::archive::{self, Archive, Entry};
use crate::text::{self, pattern, phrase::quote};

const MOST_BYTES: u64 = 64 << 20;
/// A student's archives may be so many deep.
const MOST_DEPTH: usize = 4;
/// An archive inside another has to be written out, with any video in it.
const MOST_ARCHIVE_BYTES: u64 = 2 << 30;
const MOST_CLASS_FILES: usize = 200_000;
const MOST_CLASS_BYTES: u64 = 16 << 30;
/// Folders that tools fill and that no program of a student's reads.
const GENERATED: &[&str] = &["node_modules", "venv", "site-packages", "obj", "target"];

/// Our copy of a hand-in.
pub struct Copy {
    /// The folder that holds the work, which is lower down if it came wrapped in folders.
    pub root: PathBuf,
    /// What was left out though it could hold the work, each with the reason.
    pub unread: Vec<String>,
}

/// Puts `handin` in the new folder `into`, without the files in `private`. Unless it may `unwrap` any
/// folder that holds only a folder, it unwraps only what archives and versions have added.
pub fn student(
    handin: &Handin,
    into: &Path,
    private: &[PathBuf],
    unwrap: bool,
) -> io::Result<Copy> {
    fs::create_dir(into)?;
    let mut unpacker = Unpacker::new(into, (MOST_FILES, MOST_BYTES), Some(MOST_DEPTH));
    for part in &handin.parts {
        let mut to = into.join(&part.name);
        // Two files of a student's may have had one name.
        let mut numbered = (2..).map(|number| into.join(format!("{number} {}", part.name)));
        if !part.name.is_empty() && (to.exists() || is_clutter(&part.name)) {
            to = numbered.find(|free| !free.exists()).unwrap_or(to);
        }
        unpacker.add_path(&part.path, &to, private)?;
    }
    remove_environments(into);
    let mut wrappers = vec![into.to_owned()];
    while let [only] = &subfolders(&wrappers[wrappers.len() - 1], true)[..] {
        wrappers.push(only.clone());
    }
    let is_packing = |folder: &PathBuf| match folder == into {
        true => handin.parts.iter().any(|part| part.name.is_empty() && part.path.is_file()),
        false => Archive::named(&file_name(folder)).is_some(),
    };
    let below_archives = wrappers.iter().rposition(is_packing).map(|at| at + 1);
    let in_version = wrappers.iter().rposition(|folder| version(folder).is_some());
    let depth = if unwrap { usize::MAX } else { below_archives.max(in_version).unwrap_or(0) };
    Ok(Copy { root: wrappers.swap_remove(depth.min(wrappers.len() - 1)), unread: unpacker.unread })
}

/// Unpacks a class's archive, but not its students' own. Returns what was left out, and why.
pub fn class(path: &Path, into: &Path) -> io::Result<Vec<String>> {
    let name = file_name(path);
    let archive = Archive::named(&name).filter(|(kind, _)| *kind != Archive::Gz);
    let archive =
        archive.ok_or_else(|| io::Error::other("a class is a folder, a zip or a tar.gz"))?;
    let mut unpacker = Unpacker::new(into, (MOST_CLASS_FILES, MOST_CLASS_BYTES), None);
    unpacker.add_entries(archive, fs::File::open(path)?, into)?;
    Ok(unpacker.unread)
}

/// The folders in `folder`; none if it `must_have_no_file` and has one.
fn subfolders(folder: &Path, must_have_no_file: bool) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let (folders, files): (Vec<_>, Vec<_>) =
        entries.map(|entry| entry.path()).partition(|path| path.is_dir());
    if must_have_no_file && !files.is_empty() { Vec::new() } else { folders }
}

/// Teams keeps each hand-in of a task in a folder called `Version 1`, `Version 2` and so on.
fn version(folder: &Path) -> Option<u32> {
    let name = file_name(folder);
    text::strip_prefix_ignoring_case(&name, "version ")?.parse().ok()
}

/// Whether `folder` is one of a task's versions, and a later one has something in it.
fn is_superseded(folder: &Path) -> bool {
    let (Some(number), Some(task)) = (version(folder), folder.parent()) else {
        return false;
    };
    let is_filled = |later: &Path| later.read_dir().is_ok_and(|mut files| files.next().is_some());
    subfolders(task, false).iter().any(|other| version(other) > Some(number) && is_filled(other))
}

/// Removes Python's environments, whatever they are called.
fn remove_environments(top: &Path) {
    let is_environment =
        |folder: &Path| folder.join("pyvenv.cfg").is_file() || folder.join("conda-meta").is_dir();
    let files = stage::list(top);
    for marker in files
        .iter()
        .filter(|name| name.ends_with("pyvenv.cfg") || name.ends_with("conda-meta/history"))
    {
        let marker = top.join(marker);
        let Some(environment) = marker.ancestors().take(3).find(|folder| is_environment(folder))
        else {
            continue;
        };
        // The work may lie in the environment's own folder.
        let is_its_own = |folder: &PathBuf| {
            text::is_among(
                &file_name(folder),
                &["bin", "scripts", "lib", "lib64", "include", "share", "dlls", "conda-meta"],
            )
        };
        subfolders(environment, false)
            .into_iter()
            .filter(is_its_own)
            .for_each(|folder| stage::remove(&folder));
        _ = fs::remove_file(&marker);
    }
}

fn is_passed_over(name: &str) -> bool {
    is_clutter(name) || GENERATED.contains(&name)
}

struct Unpacker<'a> {
    top: &'a Path,
    limits: (usize, u64),
    files: usize,
    bytes: u64,
    archive_bytes: u64,
    /// How many more archives deep it may go. With `None`, an archive is a file like any other.
    depth_left: Option<usize>,
    unread: Vec<String>,
}

impl<'a> Unpacker<'a> {
    fn new(top: &'a Path, limits: (usize, u64), depth_left: Option<usize>) -> Self {
        let (files, bytes, archive_bytes, unread) = Default::default();
        Self { top, limits, files, bytes, archive_bytes, depth_left, unread }
    }

    fn leave_out(&mut self, path: &Path, reason: impl std::fmt::Display) {
        let name = path.strip_prefix(self.top).unwrap_or(path).to_string_lossy();
        let name = if name.is_empty() { "the archive".to_owned() } else { quote(&name) };
        self.unread.push(format!("{name} was left out: {reason}"));
    }

    fn add_path(&mut self, from: &Path, to: &Path, private: &[PathBuf]) -> io::Result<()> {
        let (given_name, from) =
            (file_name(if to == self.top { from } else { to }), from.canonicalize()?);
        let is_wanted = |entry: &walkdir::DirEntry| {
            entry.depth() == 0
                || !(is_passed_over(&file_name(entry.path()))
                    || private.iter().any(|ours| ours == entry.path())
                    || (entry.depth() <= 2 && is_superseded(entry.path())))
        };
        for entry in WalkDir::new(&from).sort_by_file_name().into_iter().filter_entry(is_wanted) {
            let entry = entry?;
            let inside = entry.path().strip_prefix(&from).unwrap_or(entry.path());
            let to =
                inside.iter().fold(to.to_owned(), |to, part| to.join(file_name(part.as_ref())));
            let name = if entry.depth() == 0 { given_name.clone() } else { file_name(&to) };
            if !entry.file_type().is_file() {
                continue;
            }
            let mut file = fs::File::open(entry.path())?;
            match Archive::named(&name) {
                Some(archive) => self.add_archive(archive, file, &to)?,
                None => self.add_file(
                    &mut file,
                    entry.metadata()?.len(),
                    is_executable(entry.path()),
                    &to,
                )?,
            }
        }
        Ok(())
    }

    /// Makes a folder of a student's archive. One that is damaged or too large costs nothing but itself.
    fn add_archive(
        &mut self,
        archive: (Archive, &str),
        file: fs::File,
        to: &Path,
    ) -> io::Result<()> {
        let (files, bytes, depth_left) = (self.files, self.bytes, self.depth_left);
        self.depth_left = depth_left.and_then(|depth| depth.checked_sub(1));
        let added = match self.depth_left {
            Some(_) => self.add_entries(archive, file, to),
            None => Err(io::Error::other(format!("it is inside {MOST_DEPTH} other archives"))),
        };
        self.depth_left = depth_left;
        match added {
            Err(error) if error.kind() != io::ErrorKind::StorageFull => {
                stage::remove(to);
                fs::create_dir_all(self.top)?;
                // The time that it has cost is not given back in full, or many such would never end.
                self.files = files + (self.files - files).div_ceil(4);
                self.bytes = bytes + (self.bytes - bytes).div_ceil(4);
                self.leave_out(to, format_args!("it cannot be unpacked: {error}"));
                Ok(())
            }
            added => added,
        }
    }

    fn add_entries(
        &mut self,
        (archive, stem): (Archive, &str),
        file: fs::File,
        to: &Path,
    ) -> io::Result<()> {
        archive.read(file, stem, &mut |entry| self.add_entry(entry, to))
    }

    fn add_entry(&mut self, entry: Entry<'_>, folder: &Path) -> io::Result<()> {
        let to = folder.join(&entry.name);
        // In a class's archive, a student may be called anything, and may have an empty folder.
        let is_class = self.depth_left.is_none();
        let mut parts = entry.name.split('/').skip(usize::from(is_class));
        if entry.leads_out {
            self.leave_out(&to, "its name leads out of the archive");
        } else if entry.name.is_empty() || parts.any(is_passed_over) {
        } else if entry.is_folder {
            if is_class && self.count_a_file().is_ok() {
                _ = fs::create_dir_all(to);
            }
        } else if let Some(archive) = Archive::named(&file_name(&to)).filter(|_| !is_class) {
            self.count_a_file()?;
            let room = MOST_ARCHIVE_BYTES.saturating_sub(self.archive_bytes);
            if entry.size > room {
                self.leave_out(
                    &to,
                    format_args!("it is larger than {} GiB", MOST_ARCHIVE_BYTES >> 30),
                );
                return Ok(());
            }
            let mut file = tempfile::tempfile_in(self.top)?;
            self.archive_bytes += io::copy(&mut entry.contents.take(room), &mut file)?;
            file.rewind()?;
            self.add_archive(archive, file, &to)?;
        } else {
            self.add_file(entry.contents, entry.size, entry.is_executable, &to)?;
        }
        Ok(())
    }

    fn count_a_file(&mut self) -> io::Result<()> {
        self.files += 1;
        match self.limits {
            (most, _) if self.files > most => {
                Err(io::Error::other(format!("there are more than {most} files")))
            }
            _ => Ok(()),
        }
    }

    fn add_file(
        &mut self,
        from: &mut dyn Read,
        size: u64,
        is_executable: bool,
        to: &Path,
    ) -> io::Result<()> {
        self.count_a_file()?;
        let (name, room) = (file_name(to), self.limits.1.saturating_sub(self.bytes));
        let is_class = self.depth_left.is_none();
        let most = if Archive::named(&name).is_some() { MOST_ARCHIVE_BYTES } else { MOST_BYTES };
        let is_media = size > 1 << 20
            && pattern!(r"(?i)\.(mp4|m4[av]|mov|mkv|avi|webm|wmv|mp3|wav|gif|png|jpe?g|heic|bmp|pdf|docx|pptx)$").is_match(&name);
        let is_too_large = size > most || (size > room && size > 1 << 20 && !is_class);
        if !is_class
            && name.rsplit_once('.').is_some_and(|(_, extension)| archive::is_unopenable(extension))
        {
            self.leave_out(to, archive::UNOPENABLE);
            return Ok(());
        } else if is_too_large && !is_media && !is_class {
            self.leave_out(
                to,
                format_args!("with it the work is larger than {} MiB", MOST_BYTES >> 20),
            );
            return Ok(());
        }
        let created =
            fs::create_dir_all(to.parent().unwrap_or(to)).and_then(|()| fs::File::create(to));
        let mut file = match created {
            Err(error) if error.kind() != io::ErrorKind::StorageFull => {
                self.leave_out(to, error);
                return Ok(());
            }
            created => created?,
        };
        if is_media || is_too_large {
            // Its name stays, for the reports. In a class so does its size, for the student's turn.
            return file.set_len(if is_class { size.min(most + 1) } else { 0 });
        }
        self.bytes += io::copy(&mut from.take(room.min(most) + 1), &mut file)?;
        if self.bytes > self.limits.1 {
            return Err(io::Error::other(format!(
                "the files come to more than {} MiB",
                self.limits.1 >> 20
            )));
        }
        if is_executable { stage::make_executable(to) } else { Ok(()) }
    }
}
