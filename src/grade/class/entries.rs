//! Lists the files and folders of a class that are students' work.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::layout::{self, teams};
use super::{file_name, is_clutter, unreadable};
use crate::grade::GradeError;
use crate::io::ledger::{Contents, Ledger};
use crate::text::pattern;

/// The students' entries in `top`, or in the folder that they came wrapped in.
pub fn of_class(
    top: &Path,
    is_archive: bool,
    ours: &[PathBuf],
) -> Result<Vec<PathBuf>, GradeError> {
    let mut found = list(top, ours)?;
    loop {
        if let Some(submitted) = found.iter().find(|path| teams::is_submitted_files(path)) {
            return list(submitted, ours);
        }
        let inside = match &found[..] {
            [only] if only.is_dir() && !layout::is_a_students_folder(only) => list(only, ours)?,
            _ => return Ok(found),
        };
        if !is_a_class(&inside, is_archive) {
            return Ok(found);
        }
        found = inside;
    }
}

/// Whether what is `inside` a class's only folder is the class, and not its only student's work.
fn is_a_class(inside: &[PathBuf], is_archive: bool) -> bool {
    let names: Vec<String> = inside.iter().map(|path| file_name(path)).collect();
    if inside.iter().any(|path| teams::is_submitted_files(path))
        || layout::has_several_students(&names)
    {
        return true;
    }
    // In a folder of the teacher's own making, one entry is one student.
    if !is_archive {
        return false;
    }
    let is_one_folder = matches!(inside, [only] if only.is_dir());
    is_one_folder || names.iter().filter(|name| !is_a_save(name)).count() > 1
}

/// Whether it is one of the saves that come with the skeleton, and so with a student's program.
fn is_a_save(name: &str) -> bool {
    pattern!(r"(?i)^game\d\.txt$").is_match(name)
}

/// Whether `folder`, which is among `ours`, lies in the class at `top` and holds somebody else's files.
pub fn may_be_a_student(folder: &Path, top: &Path, ours: &[PathBuf]) -> bool {
    top.canonicalize().is_ok_and(|top| folder.parent() == Some(&top))
        && !holds_only_reports(&folder.join("marks.json"), &mut Ledger::default())
        && list(folder, ours).is_ok_and(|files| !files.is_empty())
}

/// What is in `folder`, by name, without clutter and without what is ours.
fn list(folder: &Path, ours: &[PathBuf]) -> Result<Vec<PathBuf>, GradeError> {
    let (mut paths, mut ledger) = (Vec::new(), Ledger::default());
    for entry in folder.read_dir().map_err(unreadable(folder))? {
        let path = entry.map_err(unreadable(folder))?.path();
        let is_ours = path.canonicalize().is_ok_and(|path| ours.contains(&path));
        if !is_ours && !is_clutter(&file_name(&path)) && !holds_only_reports(&path, &mut ledger) {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

/// Whether `path` is a report just as we wrote it, or a folder of nothing else.
fn holds_only_reports(path: &Path, ledger: &mut Ledger) -> bool {
    let entries =
        WalkDir::new(path).into_iter().filter_entry(|entry| !is_clutter(&file_name(entry.path())));
    let mut files = entries.flatten().filter(|entry| !entry.file_type().is_dir()).peekable();
    files.peek().is_some()
        && files.all(|file| ledger.look_up(file.path()) == Some(Contents::Report))
}
