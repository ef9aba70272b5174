//! Copies one student's hand-in, and makes a folder of each archive in it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::destination::{Amount, Destination, LeftOut, Reason};
use super::{
    MAX_ARCHIVE_BYTES, MAX_STUDENT_BYTES, SMALL_BYTES, is_large_media, is_passed_over, tidy,
};
use crate::grade::class::{Handin, file_name, is_clutter};
use crate::grade::run::language::tools::is_executable;
use crate::grade::run::submission::stage::MAX_FILES;
use crate::io::archive::{
    self, Allowance, Archive, ArchiveFile, CodePage, Member, NotEntered, Walk,
};

const LIMIT: Amount = Amount { files: MAX_FILES, bytes: MAX_STUDENT_BYTES };

/// Our copy of a hand-in.
pub struct Copied {
    /// The folder that holds the work, which is lower down if it came wrapped in folders.
    pub root: PathBuf,
    pub left_out: Vec<LeftOut>,
}

/// Puts `handin` in the new folder `into`, without the files in `private`. If it `keeps_layout`,
/// the root lies below only those folders that archives and versions have added.
pub fn copy_handin(
    handin: &Handin,
    into: &Path,
    private: &[PathBuf],
    keeps_layout: bool,
) -> io::Result<Copied> {
    fs::create_dir(into)?;
    let allowance = &Allowance::for_copies(MAX_ARCHIVE_BYTES);
    let mut copier = Copier {
        destination: Destination::new(into, LIMIT),
        allowance,
        private,
        code_page: handin.code_page,
    };
    for part in &handin.parts {
        copier.add_path(&part.path, &free_path(into, &part.name))?;
    }
    tidy::remove_environments(into);
    let root = if keeps_layout {
        tidy::below_packing(&own_top(handin, into), handin.is_an_archive())
    } else {
        tidy::below_wrappers(into)
    };
    Ok(Copied { root, left_out: copier.destination.into_left_out() })
}

/// The student's own top folder in the copy at `into`, below any that a platform has added.
fn own_top(handin: &Handin, into: &Path) -> PathBuf {
    match &handin.parts[..] {
        [only] if only.task.is_some() && into.join(&only.name).is_dir() => into.join(&only.name),
        _ => into.to_owned(),
    }
}

/// Where in `folder` a part called `name` goes. Two files of a student's may have had one name.
fn free_path(folder: &Path, name: &str) -> PathBuf {
    let path = folder.join(name);
    if name.is_empty() || (!path.exists() && !is_clutter(name)) {
        return path;
    }
    let mut numbered = (2..).map(|number| folder.join(format!("{number} {name}")));
    numbered.find(|free| !free.exists()).unwrap_or(path)
}

struct Copier<'a> {
    destination: Destination<'a>,
    allowance: &'a Allowance,
    private: &'a [PathBuf],
    code_page: Option<CodePage>,
}

impl Copier<'_> {
    /// Copies a file or a folder of this machine's.
    fn add_path(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        let given_name = file_name(if to == self.destination.top() { from } else { to });
        let (from, private) = (from.canonicalize()?, self.private);
        let entries = WalkDir::new(&from).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| is_wanted(entry, private)) {
            let entry = entry?;
            let inside = entry.path().strip_prefix(&from).unwrap_or(entry.path());
            let mut to = to.to_owned();
            to.extend(inside.iter().map(|part| file_name(part.as_ref())));
            if entry.file_type().is_file() {
                let name = if entry.depth() == 0 { given_name.clone() } else { file_name(&to) };
                self.add_from_disk(entry.path(), &name, &to)?;
            } else if may_stand_for_the_work(&entry, &from) {
                self.destination.leave_out(&to, Reason::Link);
            }
        }
        Ok(())
    }

    /// Copies a file that the student called `name`.
    fn add_from_disk(&mut self, from: &Path, name: &str, to: &Path) -> io::Result<()> {
        if let Some((kind, stem)) = Archive::named(name) {
            let archive = ArchiveFile::new(kind, stem, from.to_owned());
            let walk = Walk::open(archive.with_code_page(self.code_page), self.allowance)?;
            return self.add_archive(walk, to);
        }
        let file = File::open(from)?;
        self.add_file(&file, file.metadata()?.len(), is_executable(from), to)
    }

    /// Makes a folder of an archive. One that is damaged or too large costs nothing but itself.
    fn add_archive(&mut self, walk: Walk<'_>, to: &Path) -> io::Result<()> {
        let before = self.destination.used();
        match walk.for_each(|member| self.add_member(member, to)) {
            Err(error) if error.kind() != io::ErrorKind::StorageFull => {
                self.destination.take_back(to, before)?;
                self.destination.leave_out(to, Reason::NotUnpacked(error));
                Ok(())
            }
            added => added,
        }
    }

    fn add_member(&mut self, mut member: Member<'_>, folder: &Path) -> io::Result<()> {
        let entry = &member.entry;
        let to = folder.join(&entry.name);
        if entry.leads_out {
            self.destination.leave_out(&to, Reason::LeadsOut);
            return member.pass_over();
        }
        if entry.is_folder || entry.name.is_empty() || entry.parts().any(is_passed_over) {
            return member.pass_over();
        }
        let name = file_name(&to);
        let Some((kind, stem)) = Archive::named(&name) else {
            let (size, is_executable) = (entry.size, entry.is_executable);
            return self.add_file(member.contents()?, size, is_executable, &to);
        };
        self.destination.count_a_file()?;
        match member.enter(kind, stem, self.destination.top()) {
            Ok(walk) => self.add_archive(walk, &to)?,
            Err(NotEntered::TooDeep) => self.destination.leave_out(&to, Reason::TooDeep),
            Err(NotEntered::NoRoom) => self.destination.leave_out(&to, Reason::LargeArchive),
            Err(NotEntered::Unreadable(error)) => return Err(error),
        }
        Ok(())
    }

    fn add_file(
        &mut self,
        contents: impl Read,
        size: u64,
        is_executable: bool,
        to: &Path,
    ) -> io::Result<()> {
        self.destination.count_a_file()?;
        let name = file_name(to);
        if name.rsplit_once('.').is_some_and(|(_, extension)| archive::is_unopenable(extension)) {
            self.destination.leave_out(to, Reason::Unopenable);
        } else if is_large_media(&name, size) {
            // Its name stays, for the reports.
            self.destination.write_placeholder(to, 0)?;
        } else if size > SMALL_BYTES && size > self.destination.room() {
            self.destination.leave_out(to, Reason::LargeFile);
        } else {
            self.destination.write(to, contents, is_executable)?;
        }
        Ok(())
    }
}

/// Whether `entry` is a link from the top of `folder` to something outside it. Other links are those of tools.
fn may_stand_for_the_work(entry: &DirEntry, folder: &Path) -> bool {
    entry.depth() == 1
        && entry.path_is_symlink()
        && !entry.path().canonicalize().is_ok_and(|target| target.starts_with(folder))
}

fn is_wanted(entry: &DirEntry, private: &[PathBuf]) -> bool {
    if entry.depth() == 0 {
        return true;
    }
    let path = entry.path();
    let is_private = private.iter().any(|ours| ours == path);
    let is_old_version = entry.depth() <= 2 && tidy::is_superseded(path);
    !is_passed_over(&file_name(path)) && !is_private && !is_old_version
}
