//! `grade --out-dir`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::grade::class::Handin;
use crate::grade::results::GradeReport;
use crate::grade::results::folder::{self, CLASS_PAGE, GRADEBOOK, JSON, STUDENTS};
use crate::io::owned::OwnedFolder;
use crate::text::escape;

/// The folder, once it is known that the results can be written there.
pub struct OutDir<'a> {
    path: &'a Path,
    folder: OwnedFolder,
    /// Each student's folder within it.
    students: Vec<String>,
}

/// The places that hold our results, and so no student's work. None may hold one of the `others`
/// that the command names.
pub fn places(out_dir: &Path, others: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let root = real(out_dir);
    let mut places = Vec::from([GRADEBOOK, JSON, CLASS_PAGE, STUDENTS].map(|name| root.join(name)));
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

impl<'a> OutDir<'a> {
    pub fn claim(path: &'a Path, handins: &[&Handin], may_replace: bool) -> Result<Self> {
        let names: Vec<&str> = handins.iter().map(|handin| handin.name.as_str()).collect();
        let students = folder::student_folders(&names);
        let folder = OwnedFolder::claim(path, &folder::fixed_paths(&students), may_replace)?;
        Ok(Self { path, folder, students })
    }

    /// Writes the files, and says where they are.
    pub fn fill(mut self, report: &GradeReport) -> Result<String> {
        let files = folder::files(report, &self.students, &|path| self.folder.is_users(path));
        let files = Vec::from_iter(files.iter().map(|file| (file.name.as_str(), &file.bytes[..])));
        let current: HashSet<&str> = files.iter().map(|(path, _)| *path).collect();
        self.folder
            .remove(|path| Path::new(path).starts_with(STUDENTS) && !current.contains(path))?;
        self.folder.write_all(&files)?;
        Ok(directions(self.path))
    }
}

fn directions(folder: &Path) -> String {
    let [page, gradebook, json, students] =
        [CLASS_PAGE, GRADEBOOK, JSON, STUDENTS].map(|name| folder.join(name).display().to_string());
    escape::terminal_lines(&format!(
        "Open {page} first.\nThe marks are in {gradebook} and {json}.\nEach student's feedback is in a folder of their own under {students}"
    ))
}
