//! Finds the students' entries in a download, below any folders that it came wrapped in.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::layout::{self, is_a_full_name, teams};
use super::roster::Roster;
use super::{Handin, file_name, is_clutter};
use crate::grade::GradeError;
use crate::grade::results::folder::{CORRECTIONS, JSON};
use crate::grade::run::language;
use crate::grade::run::submission::stage;
use crate::io::archive::Archive;
use crate::io::ledger::{Contents, Ledger};
use crate::text::pattern;

/// The hand-ins in `top`, which is a download that the teacher knows by the name `title`.
pub fn handins(
    top: &Path,
    title: &str,
    ours: &[PathBuf],
    roster: Option<&Roster>,
) -> Result<Vec<Handin>, GradeError> {
    // Each of these folders is all that the one before it holds, and the last holds the `entries`.
    let (mut folders, mut entries) = (vec![top.to_owned()], list(top, ours)?);
    while let [only] = &entries[..]
        && only.is_dir()
        && !layout::is_a_students_folder(only)
    {
        folders.push(only.clone());
        entries = list(only, ours)?;
    }
    if let Some(handins) = in_teams(&folders, &entries, ours)? {
        return Ok(handins);
    }
    let inside = layout::students(&entries, roster);
    let wrappers = folders[1..].iter().map(std::slice::from_ref);
    let wrappers = wrappers.flat_map(|folder| layout::students(folder, roster));
    Ok(class_or_one_student(wrappers.collect(), inside, title, roster))
}

/// The hand-ins of a Teams download, if one of the `folders` or of their `entries` is that.
fn in_teams(
    folders: &[PathBuf],
    entries: &[PathBuf],
    ours: &[PathBuf],
) -> Result<Option<Vec<Handin>>, GradeError> {
    let places = [folders, entries].concat();
    let Some(submitted) = teams::submitted_files(&places) else {
        return Ok(None);
    };
    let mut handins = Vec::from_iter(list(submitted, ours)?.iter().map(|it| teams::handin(it)));
    if entries.contains(submitted) {
        let beside = entries.iter().filter(|path| *path != submitted);
        let (drafts, others): (Vec<_>, Vec<_>) = beside.partition(|path| teams::holds_drafts(path));
        // A library has just the drafts beside it. Among other work, it is one student's project.
        let rivals =
            drafts.len().saturating_sub(1) + others.iter().filter(|it| may_be_work(it)).count();
        if rivals >= handins.len().max(1) || layout::is_a_students_folder(submitted) {
            return Ok(None);
        }
        handins.extend(others.into_iter().map(|path| Handin::whole(path)));
    }
    Ok(Some(handins))
}

/// What is `inside` the `wrappers` if that is the class, or else the wrapper that is its only student.
fn class_or_one_student(
    mut wrappers: Vec<Handin>,
    inside: Vec<Handin>,
    title: &str,
    roster: Option<&Roster>,
) -> Vec<Handin> {
    if wrappers.is_empty() {
        return inside;
    }
    let is_listed = |handin: &Handin| roster.is_some_and(|roster| roster.has(&handin.name));
    let listed_inside = inside.iter().filter(|handin| is_listed(handin)).count();
    if listed_inside < 2
        && let Some(student) = wrappers.iter().find(|handin| is_listed(handin))
    {
        return vec![student.clone()];
    }
    // Unpacking makes a folder that is named as the download is.
    if wrappers.first().is_some_and(|first| first.name == title) {
        wrappers.remove(0);
    }
    // An outer folder may be named for the class's own group, whose members would all get its mark.
    let student = match roster {
        Some(_) => wrappers.last(),
        None => wrappers.iter().rfind(|it| is_a_full_name(&it.name)).or(wrappers.first()),
    };
    match student {
        Some(student) if listed_inside == 0 && !is_a_class(&inside) => vec![student.clone()],
        _ => inside,
    }
}

/// Whether these look like different students' work, and not like the files of one.
fn is_a_class(handins: &[Handin]) -> bool {
    let (work, mut others): (Vec<_>, Vec<_>) = handins.iter().partition(|it| may_be_work(&it.path));
    // A name that is not the file's own was read from a platform's label.
    let has_labels = work.iter().any(|it| it.name != Handin::whole(&it.path).name);
    if has_labels || (!handins.is_empty() && handins.iter().all(|handin| handin.id.is_some())) {
        return true;
    }
    if work.is_empty() {
        others.retain(|handin| !is_a_save(&file_name(&handin.path)));
        // Students who hand in one record or document each give the same kind of file.
        let endings = BTreeSet::from_iter(others.iter().map(|handin| handin.path.extension()));
        return endings.len() < others.len();
    }
    let imports = BTreeSet::from_iter(work.iter().flat_map(|handin| imports(&handin.path)));
    work.len() > 1 && !work.iter().any(|handin| imports.contains(&handin.name))
}

fn may_be_work(path: &Path) -> bool {
    let name = file_name(path);
    path.is_dir() || Archive::named(&name).is_some() || language::is_source(&name)
}

/// The modules, headers and classes that the file at `path` asks for.
fn imports(path: &Path) -> Vec<String> {
    let bytes = stage::read(path).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let form =
        pattern!(r#"(?m)(?:^import |^from |^#include *"|\b[Nn]ew )(\w+)|\b([A-Z]\w+)\.\w+\("#);
    form.captures_iter(&text).map(|found| found.extract::<1>().1[0].to_owned()).collect()
}

/// Whether it is one of the saves that come with the skeleton, and so with a student's program.
fn is_a_save(name: &str) -> bool {
    pattern!(r"(?i)^game\d\.txt$").is_match(name)
}

/// Whether `folder`, which is among `ours`, lies in the class at `top` and holds somebody else's files.
pub fn may_be_a_student(folder: &Path, top: &Path, ours: &[PathBuf]) -> bool {
    top.canonicalize().is_ok_and(|top| folder.parent() == Some(&top))
        && !holds_only_reports(&folder.join(JSON), &mut Ledger::default())
        && list(folder, ours).is_ok_and(|files| !files.is_empty())
}

/// What is in `folder`, by name, without clutter and without what is ours.
fn list(folder: &Path, ours: &[PathBuf]) -> Result<Vec<PathBuf>, GradeError> {
    let (mut paths, mut ledger) = (Vec::new(), Ledger::default());
    for entry in folder.read_dir().map_err(GradeError::unreadable(folder))? {
        let path = entry.map_err(GradeError::unreadable(folder))?.path();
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
    files.peek().is_some() && files.all(|file| is_a_report(file.path(), ledger))
}

/// The teacher's corrections belong with the reports that they lie beside.
fn is_a_report(file: &Path, ledger: &mut Ledger) -> bool {
    let file = if file.ends_with(CORRECTIONS) { &file.with_file_name(JSON) } else { file };
    ledger.look_up(file) == Some(Contents::Report)
}
