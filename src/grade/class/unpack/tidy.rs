//! Tells a student's work from what lies round it: wrapping folders, old versions and environments.

use std::fs;
use std::path::{Path, PathBuf};

use crate::grade::class::file_name;

use crate::grade::run::submission::stage;
use crate::io::archive::Archive;
use crate::text;

/// The folders that make up one of Python's environments.
const ENVIRONMENT_PARTS: &[&str] =
    &["bin", "scripts", "lib", "lib64", "include", "share", "dlls", "conda-meta"];

/// The first folder, from `top` down, that holds anything but one folder.
pub fn below_wrappers(top: &Path) -> PathBuf {
    wrappers(top).last().unwrap_or_else(|| top.to_owned())
}

/// The same, but no further down than the student's own top folder: that is the one in the last
/// archive, or the last version. `is_archive` says that `top` itself was an archive.
pub fn below_packing(top: &Path, is_archive: bool) -> PathBuf {
    let (mut root, mut is_in_an_archive) = (top.to_owned(), is_archive);
    for folder in wrappers(top) {
        let was_an_archive = Archive::named(&file_name(&folder)).is_some();
        if is_in_an_archive || was_an_archive || version(&folder).is_some() {
            root = folder;
        }
        is_in_an_archive = was_an_archive;
    }
    root
}

/// The folders below `top`, for as long as each is all that the one above it holds.
fn wrappers(top: &Path) -> impl Iterator<Item = PathBuf> {
    std::iter::successors(only_folder_in(top), |folder| only_folder_in(folder))
}

fn only_folder_in(folder: &Path) -> Option<PathBuf> {
    let [only] = <[PathBuf; 1]>::try_from(Vec::from_iter(entries(folder))).ok()?;
    only.is_dir().then_some(only)
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

/// The number of a folder such as `Version 2`. One student's work is too little to show the shape of
/// a Teams download, so here it takes the word to tell a version from a `Question 2`.
fn version(folder: &Path) -> Option<u32> {
    text::strip_prefix_ignoring_case(&file_name(folder), "version ")?.parse().ok()
}

/// Whether `folder` is one of a task's versions in Teams, and a later one has something in it.
pub fn is_superseded(folder: &Path) -> bool {
    let (Some(number), Some(task)) = (version(folder), folder.parent()) else {
        return false;
    };
    entries(task).any(|other| version(&other) > Some(number) && entries(&other).next().is_some())
}

/// Removes Python's environments, whatever they are called.
pub fn remove_environments(top: &Path) {
    for name in stage::list(top) {
        if !name.ends_with("pyvenv.cfg") && !name.ends_with("conda-meta/history") {
            continue;
        }
        let marker = top.join(name);
        let Some(environment) = marker.ancestors().take(3).find(|folder| is_environment(folder))
        else {
            continue;
        };
        // The work may lie in the environment's own folder, so only its known parts go.
        for part in Vec::from_iter(entries(environment)) {
            if part.is_dir() && text::is_among(&file_name(&part), ENVIRONMENT_PARTS) {
                stage::remove(&part);
            }
        }
        _ = fs::remove_file(&marker);
    }
}

fn is_environment(folder: &Path) -> bool {
    folder.join("pyvenv.cfg").is_file() || folder.join("conda-meta").is_dir()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_packing_is_taken_off_where_the_layout_matters() {
        for (folders, is_archive, root) in [
            ("game/src", false, ""),
            ("game/src", true, "game"),
            ("work.zip", false, "work.zip"),
            ("work.zip/game/src", false, "work.zip/game"),
            ("Task/Version 2/src", false, "Task/Version 2"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let top = folder.path();
            stage::write(&top.join(folders).join("main.py"), "").unwrap();
            assert_eq!(below_packing(top, is_archive), top.join(root), "{folders}");
            assert_eq!(below_wrappers(top), top.join(folders));
        }
    }
}
