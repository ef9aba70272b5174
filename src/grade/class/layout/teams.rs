//! Teams: `Submitted files/Ada Lovelace/Dame/Version 2/dame.py`.

use std::collections::BTreeSet;
use std::path::Path;

use crate::grade::class::file_name;
use crate::text::{self, pattern};

/// Whether it is the folder that holds what was handed in, beside the drafts in `Working files`.
pub fn is_submitted_files(path: &Path) -> bool {
    file_name(path).eq_ignore_ascii_case("Submitted files") && path.is_dir()
}

/// The number of a folder that holds one hand-in of a task.
pub fn version(folder: &Path) -> Option<u32> {
    let name = file_name(folder);
    text::strip_prefix_ignoring_case(&name, "version ")?.parse().ok()
}

/// Whether the files at `paths` lie in the versions of more than one student.
pub fn has_several_students(paths: &[String]) -> bool {
    let form = pattern!(r"([^/]+)/[^/]+/Version \d+/");
    let students = paths.iter().filter_map(|path| Some(form.captures(path)?.get(1)?.as_str()));
    BTreeSet::from_iter(students).len() > 1
}
