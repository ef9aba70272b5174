//! Reads students' names out of the names that learning platforms give their files.
//!
//! Each platform has a file here, which puts a [`Label`] on the entries of a download. Moodle's and
//! Brightspace's forms are unmistakable. The others are not, so they go by all the names together.
//! Teams has a plain folder for each student, which needs no label.

mod blackboard;
mod brightspace;
mod canvas;
mod classroom;
mod github;
mod moodle;
mod prefix;
pub mod teams;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub use blackboard::RECEIPT;

use super::file_name;
use super::handin::{Handin, Part};
use super::roster::Roster;
use crate::text::pattern;

/// One student may well give so many files names that look like Classroom's.
const MAX_DASHED_FILES: usize = 4;
/// How many folders down a download is looked for, in work that was given as one student's.
const MAX_DOWNLOAD_DEPTH: usize = 3;

/// Whose an entry of a download is.
#[derive(Clone, Default)]
struct Label {
    student: String,
    id: Option<String>,
    /// What the student called it; empty for a folder of the platform's.
    own_name: String,
    /// When it was handed in, as text that sorts, if the download has earlier attempts too.
    time: Option<String>,
    moodle_prefix: Option<String>,
    /// The platform gives the same label to students who have the same name.
    may_be_shared: bool,
}

/// An entry of a download that a platform has named.
type Labelled<'a> = (&'a PathBuf, Label);

/// The students whose work the `entries` of a class's folder are. One that no platform has named
/// is a student by itself.
pub fn students(entries: &[PathBuf], roster: Option<&Roster>) -> Vec<Handin> {
    let names: Vec<String> = entries.iter().map(|path| file_name(path)).collect();
    let canvas = canvas::labels(&names);
    let is_canvas = canvas.is_some();
    let is_listed = |name: &str| roster.is_some_and(|roster| roster.has(name));
    let by_platform = [
        names.iter().map(|name| unmistakable_label(name)).collect(),
        blackboard::labels(&names, roster),
        canvas.unwrap_or_else(|| classroom::labels(&names, &is_listed)),
        github::labels(entries, roster),
    ];
    let is_brightspace = names.iter().any(|name| brightspace::label(name).is_some());

    let (mut handins, mut groups) = (Vec::new(), Vec::<Vec<Labelled<'_>>>::new());
    for (at, path) in entries.iter().enumerate() {
        match by_platform.iter().find_map(|labels| labels[at].clone()) {
            Some(label) => match groups.iter_mut().find(|group| belongs(&label, group, roster)) {
                Some(group) => group.push((path, label)),
                None => groups.push(vec![(path, label)]),
            },
            None if is_brightspace && names[at] == brightspace::INDEX => {}
            None => handins.push(Handin::whole(path)),
        }
    }
    handins.extend(groups.into_iter().map(|group| handin(group, is_canvas)));
    handins.sort_by(|one, other| one.path.cmp(&other.path));
    handins
}

fn unmistakable_label(name: &str) -> Option<Label> {
    moodle::label(name).or_else(|| brightspace::label(name))
}

/// Whether an entry with this `label` is by the student who handed in the `group`.
fn belongs(label: &Label, group: &[Labelled<'_>], roster: Option<&Roster>) -> bool {
    let (_, first) = &group[0];
    if label.student != first.student || label.id != first.id {
        return false;
    }
    if !label.may_be_shared {
        return true;
    }
    match roster.map_or(0, |roster| roster.rows_called(&label.student)) {
        // A second file of the same name may be a namesake's, and there is no roster to say.
        0 => group.iter().all(|(_, other)| other.own_name != label.own_name),
        namesakes => namesakes == 1,
    }
}

/// The hand-in that one student's entries make. Only their last attempt counts.
fn handin(mut group: Vec<Labelled<'_>>, is_canvas: bool) -> Handin {
    let times: Option<Vec<String>> = group.iter().map(|(_, label)| label.time.clone()).collect();
    if let Some(last) = times.into_iter().flatten().max() {
        group.retain(|(_, label)| label.time.as_ref() == Some(&last));
    }
    // A check that asks for any text file must not find the receipt in place of the student's.
    if group.iter().any(|(_, label)| label.own_name != RECEIPT) {
        group.retain(|(_, label)| label.own_name != RECEIPT);
    }
    let (path, Label { student, id, moodle_prefix, .. }) = group[0].clone();
    let mut parts =
        Vec::from_iter(group.iter().map(|(path, label)| Part::new(path, &label.own_name)));
    if is_canvas {
        canvas::restore_names(&mut parts);
    }
    let sender = id.as_ref().map(|id| format!("{student} ({id})"));
    Handin {
        name: student,
        id,
        sender,
        moodle_prefix,
        path: path.clone(),
        parts,
        ..Handin::default()
    }
}

/// Whether a platform has named `folder` as one student's.
pub fn is_a_students_folder(folder: &Path) -> bool {
    unmistakable_label(&file_name(folder)).is_some()
}

/// Whether a platform has given these `names` of files and folders to the work of several students.
fn has_several_students(names: &[String]) -> bool {
    let sure = names.iter().filter_map(|name| unmistakable_label(name));
    let sure = sure.chain(blackboard::labels(names, None).into_iter().flatten());
    let mut students = BTreeSet::from_iter(sure.map(|label| (label.student, label.id)));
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

/// Whether a platform has laid out the files at `paths` in `folder` for several students.
pub fn is_a_download(folder: &Path, paths: &[String]) -> bool {
    teams::has_several_students(folder)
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
        for Handin { name, parts, .. } in students(&entries, None) {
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
    fn canvas_suffixes_are_taken_off_wherever_they_stand() {
        for (given, own) in [
            ("rules-12.py", "rules.py"),
            ("rules-0f8fad5b-d9cb-469f-a165-708677289512.py", "rules.py"),
            ("rules-1-0f8fad5b-d9cb-469f-a165-70867728950e.py", "rules.py"),
            ("Makefile-2", "Makefile"),
            ("work.tar-1.gz", "work.tar.gz"),
            ("dame-1.py.txt", "dame.py.txt"),
            ("dame-2026.py", "dame-2026.py"),
        ] {
            assert_eq!(grouped(&[&format!("li_32_903_{given}")]), [format!("li: {own}")]);
        }
    }

    #[test]
    fn a_title_that_looks_like_a_name_is_not_taken_for_one() {
        let classroom = ["Ada King - Board Game.ipynb", "Board Game - Bo Li.py"];
        assert_eq!(grouped(&classroom), ["Ada King: Board Game.ipynb", "Bo Li: Board Game.py"]);
    }

    #[test]
    fn a_cameras_pictures_are_no_download() {
        let pictures = ["IMG_20261201_101500_1.jpg", "IMG_20261202_101600_1.jpg"];
        assert!(!is_a_download("".as_ref(), &pictures.map(String::from)));
        assert!(is_a_download(
            "".as_ref(),
            &["x/king_31_901_a.py", "x/li_32_902_a.py"].map(String::from)
        ));
    }
}
