//! Teams: `Submitted files/Ada Lovelace/Dame/Version 2/dame.py`, beside the drafts in `Working files`.
//!
//! The folders are named in the school's language, so they are known by their shape: students, then
//! tasks, then nothing but numbered folders. Drafts have no such numbers.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::grade::class::handin::{Handin, Part};
use crate::grade::class::{file_name, is_clutter};
use crate::text::pattern;

/// The one of `folders` that holds the students' submitted files.
///
/// Numbered tasks give the folder above it the same shape, so the one with most students is taken,
/// and of equal ones the last.
pub fn submitted_files(folders: &[PathBuf]) -> Option<&PathBuf> {
    // Some downloads have no versions, and then only this name can tell.
    let named = folders.iter().find(|it| file_name(it).eq_ignore_ascii_case("Submitted files"));
    let shaped = folders.iter().filter(|folder| has_the_shape(folder));
    named.or_else(|| shaped.max_by_key(|folder| contents(folder).len()))
}

/// Whether `folder`, which lies beside the submitted files, has the shape of the drafts.
pub fn holds_drafts(folder: &Path) -> bool {
    let (folders, files): (Vec<_>, Vec<_>) =
        contents(folder).into_iter().partition(|it| it.is_dir());
    folder.is_dir() && (files.is_empty() || files.len() < folders.len()) && !has_the_shape(folder)
}

/// Whether `folder` is the library or the submitted files of more than one student.
pub fn has_several_students(folder: &Path) -> bool {
    let folders = [vec![folder.to_owned()], contents(folder)].concat();
    submitted_files(&folders).is_some_and(|submitted| contents(submitted).len() > 1)
}

/// The work in a student's `folder`: of each task, the highest version that has anything in it.
pub fn handin(folder: &Path) -> Handin {
    if !folder.is_dir() {
        return Handin::whole(folder);
    }
    let mut parts = Vec::new();
    for path in contents(folder) {
        let name = file_name(&path);
        let task = path.is_dir().then(|| name.clone());
        parts.push(match versions(&path).into_iter().rfind(|it| !contents(it).is_empty()) {
            Some(path) => Part { name: format!("{name}/{}", file_name(&path)), path, task },
            None => Part { name, path, task },
        });
    }
    Handin { parts, ..Handin::whole(folder) }
}

fn has_the_shape(folder: &Path) -> bool {
    let students = contents(folder);
    let tasks = students.iter().flat_map(|student| contents(student));
    let tasks = Vec::from_iter(tasks.filter(|task| task.is_file() || !contents(task).is_empty()));
    let mut numbered = Vec::from_iter(tasks.iter().map(|task| versions(task)));
    numbered.retain(|versions| !versions.is_empty());
    // Teams gives each student their whole name, which a project's own folders seldom look like.
    let has_names = students.iter().any(|it| pattern!(r"[^!-~]").is_match(&file_name(it)));
    has_names && 2 * numbered.len() > tasks.len() && numbered.iter().any(|it| may_be_versions(it))
}

/// Whether `folders` may hold one piece of work, and not the answers to `Question 1` and `Question 2`.
fn may_be_versions(folders: &[PathBuf]) -> bool {
    let files = Vec::from_iter(folders.iter().flat_map(|folder| contents(folder)));
    let names = BTreeSet::from_iter(files.iter().map(|file| file.file_name()));
    folders.len() == 1 || names.len() < files.len()
}

/// The folders in `task`, the lowest number first, if all are numbered and otherwise named alike.
fn versions(task: &Path) -> Vec<PathBuf> {
    // These are `Versión 2`, `2. verzió` and `版本2`.
    let form = pattern!(r"^(\D+\s[0-9]{1,3}|[0-9]{1,3}\.\s\D+|[^[:ascii:]]+[0-9]{1,3})$");
    let (mut numbered, mut words) = (Vec::new(), BTreeSet::new());
    for folder in contents(task) {
        let name = file_name(&folder);
        let (number, word): (String, String) = name.chars().partition(char::is_ascii_digit);
        words.insert(word.to_lowercase());
        if !folder.is_dir() || !form.is_match(&name) || words.len() > 1 {
            return Vec::new();
        }
        numbered.push((number.parse().unwrap_or(0), folder));
    }
    numbered.sort();
    numbered.into_iter().map(|(_, folder)| folder).collect()
}

/// What is in `folder`, by name and without clutter. A link is left out, as in any student's folder.
fn contents(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.path()));
    paths.retain(|path| !is_clutter(&file_name(path)) && !path.is_symlink());
    paths.sort();
    paths
}
