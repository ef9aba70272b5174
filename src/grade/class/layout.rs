//! Reads students' names out of the names that Moodle, Canvas, Teams and Google Classroom give their files.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::{Handin, Part, file_name};
use crate::grade::run::language::stem;
use crate::text::pattern;

/// Whose an entry of a download is.
struct Label {
    student: String,
    id: Option<String>,
    /// What the student called it; empty for a folder of the platform's.
    own_name: String,
}

/// `Ada Lovelace_4100_assignsubmission_file`, with the file's name after it in a flat download.
fn moodle(name: &str) -> Option<Label> {
    let parts = pattern!(r"(?s)^(.+?)(?:_(\d+))?_assignsubmission_[a-z]+_?(.*)$").captures(name)?;
    Some(Label {
        student: parts[1].replace('_', " ").trim().to_owned(),
        id: parts.get(2).map(|id| id.as_str().to_owned()),
        own_name: parts[3].to_owned(),
    })
}

/// `lovelaceada_LATE_31_901_dame.py`, and with it the number of the file.
fn canvas(name: &str) -> Option<(Label, &str)> {
    let form = pattern!(
        r"(?s)^(?:(?:LATE_)?anon_([[:alnum:]]{5})|(.+?)_(?i:late_)?(\d+))_(?:(\d+)_(.+)|((?:text|link)\.html))$"
    );
    let parts = form.captures(name)?;
    let group = |first, second| Some(parts.get(first).or(parts.get(second))?.as_str());
    let label = Label {
        student: parts.get(2).map_or("anon", |name| name.as_str()).to_owned(),
        id: group(1, 3).map(str::to_owned),
        own_name: group(5, 6)?.to_owned(),
    };
    Some((label, parts.get(4).map_or(name, |number| number.as_str())))
}

/// Canvas's labels, unless few names have that form or the numbers are something else, such as a date.
fn canvas_labels(names: &[String]) -> Option<Vec<Option<Label>>> {
    let found: Vec<_> = names.iter().map(|name| canvas(name)).collect();
    let numbers: Vec<_> =
        found.iter().flatten().map(|(label, number)| (&label.student, *number)).collect();
    let is_canvas =
        2 * numbers.len() >= names.len() && BTreeSet::from_iter(&numbers).len() == numbers.len();
    is_canvas.then(|| found.into_iter().map(|found| Some(found?.0)).collect())
}

/// Two words or more, such as `Ada Lovelace` or `van Dyck, Anthony`.
pub fn is_a_full_name(text: &str) -> bool {
    pattern!(r"^(\pL[\pL\pM.'’,_-]* )+\pL[\pL\pM.'’_-]*$").is_match(text)
        && text.chars().any(|c| c.is_alphabetic() && !c.is_lowercase())
}

/// Classroom puts the name before the title of a copied file, and after that of an upload:
/// `Ada Lovelace - Dame.ipynb`, `dame - Ada Lovelace.py`. These are the two readings of a name.
fn classroom(name: &str) -> Vec<Label> {
    let ending = &name[stem(name).len()..];
    let stem = stem(name);
    let before = stem.split_once(" - ");
    let after = stem.rsplit_once(" - ").map(|(title, student)| (student, title));
    let label = |(student, title): (&str, &str)| Label {
        // Drive numbers the files that would share a name.
        student: pattern!(r"\(\d+\)$").replace(student, "").trim().to_owned(),
        id: None,
        own_name: format!("{title}{ending}"),
    };
    after.into_iter().chain(before).map(label).collect()
}

fn classroom_labels(names: &[String], is_listed: &dyn Fn(&str) -> bool) -> Vec<Option<Label>> {
    const MOST_FILES_EACH: usize = 8;
    let mut readings: Vec<Vec<Label>> = names.iter().map(|name| classroom(name)).collect();
    let with_a_dash = readings.iter().filter(|both| !both.is_empty()).count();
    // For each text that could be a name, what stands across the dash from it.
    let mut partners = BTreeMap::<&str, Vec<&str>>::new();
    for both in &readings {
        for (label, other) in both.iter().zip(both.iter().rev()) {
            partners.entry(&label.student).or_default().push(&other.student);
        }
    }
    // What nearly all the files share is the task's title, or the class's.
    let is_a_title = |files: usize| {
        (files == with_a_dash && files > 1) || (2 * files > with_a_dash && files > MOST_FILES_EACH)
    };
    partners.retain(|text, others| {
        is_listed(text) || (is_a_full_name(text) && !is_a_title(others.len()))
    });
    let merit = |text: &str| {
        let others = partners.get(text)?;
        let rivals: BTreeSet<_> =
            others.iter().filter(|other| partners.contains_key(*other)).collect();
        // A title goes with many names, and a name with few titles that look like one.
        let is_ever_alone = others.iter().any(|other| !rivals.contains(other));
        Some((is_listed(text), is_ever_alone, Reverse(rivals.len())))
    };
    let choose = |both: &Vec<Label>| {
        let sides =
            (0..both.len()).rev().filter_map(|side| Some((side, merit(&both[side].student)?)));
        sides.max_by_key(|(_, merit)| *merit).map(|(side, _)| side)
    };
    let chosen: Vec<Option<usize>> = readings.iter().map(choose).collect();
    let labels = readings.iter_mut().zip(chosen);
    labels.map(|(both, side)| Some(both.swap_remove(side?))).collect()
}

/// The students whose work the `entries` of a class's folder are. One that no platform has named
/// is a student by itself.
pub fn students(entries: &[PathBuf], is_listed: &dyn Fn(&str) -> bool) -> Vec<Handin> {
    let names: Vec<String> = entries.iter().map(|path| file_name(path)).collect();
    let canvas = canvas_labels(&names);
    let is_canvas = canvas.is_some();
    let labels = canvas.unwrap_or_else(|| classroom_labels(&names, is_listed));
    let (mut handins, mut labelled) = (Vec::<Handin>::new(), Vec::new());
    for ((path, name), label) in entries.iter().zip(&names).zip(labels) {
        let Some(Label { student, id, own_name }) = moodle(name).or(label) else {
            handins.push(Handin::whole(path));
            continue;
        };
        let known = labelled
            .iter()
            .copied()
            .find(|&at: &usize| (&handins[at].name, &handins[at].id) == (&student, &id));
        let at = known.unwrap_or(handins.len());
        if known.is_none() {
            labelled.push(at);
            handins.push(Handin { name: student, id, path: path.clone(), ..Handin::default() });
        }
        handins[at].parts.push(Part { path: path.clone(), name: own_name });
    }
    if is_canvas {
        labelled.into_iter().for_each(|at| restore_names(&mut handins[at].parts));
    }
    handins
}

/// Canvas makes `rules-1.py` of a `rules.py` that is handed in again, and the program's import would fail.
fn restore_names(parts: &mut [Part]) {
    // The latest copy has the highest number, and takes the name.
    for at in (0..parts.len()).rev() {
        let name =
            pattern!(r"-\d{1,2}(\.[[:alnum:]]+)$").replace(&parts[at].name, "$1").into_owned();
        if parts.iter().all(|part| part.name != name) {
            parts[at].name = name;
        }
    }
}

/// The folder in which Teams keeps what was handed in, beside the drafts in `Working files`.
pub fn is_submitted_files(path: &Path) -> bool {
    file_name(path).eq_ignore_ascii_case("Submitted files") && path.is_dir()
}

/// The one folder among `entries` that the class could be in.
pub fn inner_folder(entries: &[PathBuf]) -> Option<&PathBuf> {
    let only = entries
        .first()
        .filter(|only| entries.len() == 1 && only.is_dir() && moodle(&file_name(only)).is_none());
    entries.iter().find(|path| is_submitted_files(path)).or(only)
}

/// Whether a platform has given these `names` of files and folders to the work of several students.
pub fn has_several_students(names: impl Iterator<Item = String>) -> bool {
    let names: Vec<String> = names.collect();
    let labels = canvas_labels(&names).unwrap_or_else(|| {
        // One student may well give two files names with a dash in them.
        let labels = classroom_labels(&names, &|_| false);
        if labels.iter().flatten().count() > 4 { labels } else { Vec::new() }
    });
    // A camera's `IMG_20261201_101500_1.jpg` has Canvas's form, but all such have one name.
    let labels = labels.into_iter().flatten().map(|label| (label.student, None));
    let in_moodle =
        names.iter().filter_map(|name| moodle(name)).map(|label| (label.student, label.id));
    labels.chain(in_moodle).collect::<BTreeSet<_>>().len() > 1
}

/// Whether a platform has laid out the files at `paths` for several students.
pub fn is_a_download(paths: &[String]) -> bool {
    let level = |depth: usize| {
        let names = paths.iter().filter_map(|path| path.split('/').nth(depth));
        names.map(str::to_owned).collect::<BTreeSet<_>>()
    };
    let in_teams = pattern!(r"([^/]+)/[^/]+/Version \d+/");
    let students = paths.iter().filter_map(|path| Some(in_teams.captures(path)?.get(1)?.as_str()));
    students.collect::<BTreeSet<_>>().len() > 1
        || (0..3).any(|depth| has_several_students(level(depth).into_iter()))
}
