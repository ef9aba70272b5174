//! Keeps the folder of results apart from the other files that the command names.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::grade::results::folder::{
    BUNDLE, CLASS_PAGE, CORRECTIONS, GRADEBOOK, JSON, MEMORY, STUDENTS, UPLOAD,
};

/// The places that hold our results, and so no student's work. None may hold one of the `others`
/// that the command names.
pub fn of_results(out_dir: &Path, others: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let root = real(out_dir);
    let names = [GRADEBOOK, JSON, CLASS_PAGE, STUDENTS, CORRECTIONS, UPLOAD, BUNDLE, MEMORY];
    let mut places = Vec::from(names.map(|name| root.join(name)));
    if let Some(other) = places.iter().find_map(|place| first_within(place, others)) {
        bail!(
            "`--out-dir` would write its own files at {}; choose another folder",
            other.display()
        );
    }
    // The whole folder is ours, unless the class is in there too, as with `--out-dir .`.
    if first_within(&root, others).is_none() {
        places.push(root);
    }
    Ok(places)
}

fn first_within<'p>(place: &Path, paths: &'p [PathBuf]) -> Option<&'p PathBuf> {
    paths.iter().find(|path| real(path).starts_with(place))
}

/// `path` without links, though its last parts may not exist yet.
fn real(path: &Path) -> PathBuf {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    for known in whole.ancestors() {
        if let (Ok(real), Ok(rest)) = (known.canonicalize(), whole.strip_prefix(known)) {
            return real.iter().chain(rest).collect();
        }
    }
    whole
}
