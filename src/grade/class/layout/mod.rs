//! Reads students' names out of the names that learning platforms give their files.
//!
//! Each platform has a file here, which puts a [`Label`] on the entries of a download. Moodle's form
//! is unmistakable. Canvas's and Classroom's are not, so they go by all the names together. Teams
//! has a plain folder for each student, which needs no label.

mod canvas;
mod classroom;
mod moodle;
pub mod teams;

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::file_name;
use super::handin::{Handin, Part};
use crate::text::pattern;

/// One student may well give so many files names that look like Classroom's.
const MAX_DASHED_FILES: usize = 4;
/// How many folders down a download is looked for, in work that was given as one student's.
const MAX_DOWNLOAD_DEPTH: usize = 3;

/// Whose an entry of a download is.
#[derive(Clone)]
struct Label {
    student: String,
    id: Option<String>,
    /// What the student called it; empty for a folder of the platform's.
    own_name: String,
}

/// The students whose work the `entries` of a class's folder are. One that no platform has named
/// is a student by itself. `is_listed` says whether the roster has a name.
pub fn students(entries: &[PathBuf], is_listed: &dyn Fn(&str) -> bool) -> Vec<Handin> {
    let names: Vec<String> = entries.iter().map(|path| file_name(path)).collect();
    let canvas = canvas::labels(&names);
    let is_canvas = canvas.is_some();
    let labels = canvas.unwrap_or_else(|| classroom::labels(&names, is_listed));

    let mut handins = Vec::new();
    // Where each student who has a label is among the hand-ins.
    let mut places = HashMap::new();
    for ((path, name), label) in entries.iter().zip(&names).zip(labels) {
        let Some(Label { student, id, own_name }) = moodle::label(name).or(label) else {
            handins.push(Handin::whole(path));
            continue;
        };
        let place = *places.entry((student.clone(), id.clone())).or_insert(handins.len());
        if place == handins.len() {
            handins.push(Handin { name: student, id, path: path.clone(), ..Handin::default() });
        }
        handins[place].parts.push(Part { path: path.clone(), name: own_name });
    }
    if is_canvas {
        for place in places.into_values() {
            canvas::restore_names(&mut handins[place].parts);
        }
    }
    handins
}

/// Whether a platform has named `folder` as one student's.
pub fn is_a_students_folder(folder: &Path) -> bool {
    moodle::label(&file_name(folder)).is_some()
}

/// Whether a platform has given these `names` of files and folders to the work of several students.
pub fn has_several_students(names: &[String]) -> bool {
    let in_moodle = names.iter().filter_map(|name| moodle::label(name));
    let mut students = BTreeSet::from_iter(in_moodle.map(|label| (label.student, label.id)));
    // A camera's `IMG_20261201_101500_1.jpg` has Canvas's form, so only the names count here.
    students.extend(likely_labels(names).into_iter().map(|label| (label.student, None)));
    students.len() > 1
}

/// Canvas's or Classroom's labels on `names`, where they are unlikely to be chance.
fn likely_labels(names: &[String]) -> Vec<Label> {
    if let Some(labels) = canvas::labels(names) {
        return labels.into_iter().flatten().collect();
    }
    let labels = Vec::from_iter(classroom::labels(names, &|_| false).into_iter().flatten());
    if labels.len() > MAX_DASHED_FILES { labels } else { Vec::new() }
}

/// Whether a platform has laid out the files at `paths` for several students.
pub fn is_a_download(paths: &[String]) -> bool {
    teams::has_several_students(paths)
        || (0..MAX_DOWNLOAD_DEPTH).any(|depth| has_several_students(&names_at(depth, paths)))
}

/// The different names of files and folders that lie `depth` folders down in `paths`.
fn names_at(depth: usize, paths: &[String]) -> Vec<String> {
    let names = BTreeSet::from_iter(paths.iter().filter_map(|path| path.split('/').nth(depth)));
    names.into_iter().map(str::to_owned).collect()
}

/// Two words or more, such as `Ada Lovelace` or `van Dyck, Anthony`.
pub fn is_a_full_name(text: &str) -> bool {
    pattern!(r"^(\pL[\pL\pM.'’,_-]* )+\pL[\pL\pM.'’_-]*$").is_match(text)
        && text.chars().any(|c| c.is_alphabetic() && !c.is_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each student's name, and the names of their files.
    fn grouped(entries: &[&str]) -> Vec<String> {
        let entries = Vec::from_iter(entries.iter().map(PathBuf::from));
        let mut lines = Vec::new();
        for Handin { name, parts, .. } in students(&entries, &|_| false) {
            let files = Vec::from_iter(parts.into_iter().map(|part| part.name));
            lines.push(format!("{name}: {}", files.join(" ")));
        }
        lines
    }

    #[test]
    fn one_students_files_come_together_under_their_own_names() {
        let moodle = ["Ada_King_7_assignsubmission_file_dame.py", "bo.py"];
        assert_eq!(grouped(&moodle), ["Ada King: dame.py", "bo: bo.py"]);
        let canvas = ["king_31_901_dame.py", "king_31_902_rules-1.py", "li_LATE_32_903_dame.py"];
        assert_eq!(grouped(&canvas), ["king: dame.py rules.py", "li: dame.py"]);
    }

    #[test]
    fn a_title_that_looks_like_a_name_is_not_taken_for_one() {
        let classroom = ["Ada King - Board Game.ipynb", "Board Game - Bo Li.py"];
        assert_eq!(grouped(&classroom), ["Ada King: Board Game.ipynb", "Bo Li: Board Game.py"]);
    }

    #[test]
    fn a_cameras_pictures_are_no_download() {
        let pictures = ["IMG_20261201_101500_1.jpg", "IMG_20261202_101600_1.jpg"];
        assert!(!is_a_download(&pictures.map(String::from)));
        assert!(is_a_download(&["x/king_31_901_a.py", "x/li_32_902_a.py"].map(String::from)));
    }
}
