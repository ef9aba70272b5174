//! GitHub Classroom: a folder `dame-wizkid8` for each repository, where `wizkid8` is the user name.

use std::path::{Path, PathBuf};

use super::{Label, prefix};
use crate::grade::class::file_name;
use crate::grade::class::roster::Roster;

/// A label for each of `entries` that has one.
pub fn labels(entries: &[PathBuf], roster: Option<&Roster>) -> Vec<Option<Label>> {
    let folders =
        Vec::from_iter(entries.iter().filter(|path| path.is_dir()).map(|it| file_name(it)));
    let folders = Vec::from_iter(folders.iter().map(String::as_str));
    // A teacher's own folders may begin alike too, so it takes the roster or Git to tell.
    let are_clones = folders.len() > 1 && entries.iter().any(|path| path.join(".git").is_dir());
    let title = match roster {
        None if are_clones => prefix::shared(&folders, '-').pop(),
        _ => prefix::by_roster(&folders, '-', roster),
    };
    entries.iter().map(|path| label(path, title?)).collect()
}

fn label(path: &Path, title: &str) -> Option<Label> {
    if !path.is_dir() {
        return None;
    }
    Some(Label { student: file_name(path).strip_prefix(title)?.to_owned(), ..Label::default() })
}
