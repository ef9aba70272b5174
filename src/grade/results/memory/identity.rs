//! Matches the hand-ins of this run with the students of earlier ones.
//!
//! A student is known by name. Where there is no roster to give the names, the platform's number
//! keeps namesakes apart, and keeps one student together.

use std::path::Path;

use super::Record;
use crate::grade::Digest;
use crate::grade::class::{Handin, Strays};

/// Gives each hand-in that no roster has placed the name under which its sender is remembered.
pub fn rename(handins: &mut [Handin], records: &[Record]) {
    for place in 0..handins.len() {
        let handin = &handins[place];
        if handin.roster_line.is_some() || handin.unplaced.is_some() {
            continue;
        }
        let Some(name) = remembered_name(handin, records) else {
            continue;
        };
        if handins.iter().all(|other| other.name != name) {
            handins[place].name = name;
        }
    }
}

fn remembered_name(handin: &Handin, records: &[Record]) -> Option<String> {
    let sender = handin.sender.as_ref()?;
    let mut theirs = records.iter().filter(|it| it.origin.sender.as_ref() == Some(sender));
    if let (Some(record), None) = (theirs.next(), theirs.next()) {
        return Some(record.name().to_owned());
    }
    let namesake = records.iter().find(|record| record.name() == handin.name)?;
    namesake.origin.sender.as_ref().and(Some(sender.clone()))
}

/// Whether the work in `record` has now come under another name, or was unplaced and has been taken away.
pub fn is_outdated(
    record: &Record,
    handins: &[Handin],
    works: &[Option<Digest>],
    downloads: &[impl AsRef<Path>],
) -> bool {
    if handins.iter().any(|handin| handin.name == record.name() && !handin.is_empty()) {
        return false;
    }
    let path = Path::new(&record.report.path);
    if record.report.unplaced.is_some() && downloads.iter().any(|it| path.starts_with(it)) {
        return true;
    }
    let mut all = handins.iter().zip(works);
    record.origin.has_work
        && all.any(|(handin, work)| holds_the_work_of(handin, work.as_ref(), record))
}

fn holds_the_work_of(handin: &Handin, work: Option<&Digest>, record: &Record) -> bool {
    let path = Path::new(&record.report.path);
    if handin.is_empty() || path.file_name() != handin.path.file_name() {
        return false;
    }
    let is_the_same_place = path == handin.path;
    match record.work() {
        _ if record.report.unplaced.is_some() => true,
        None => is_the_same_place,
        // Two students of a roster may well have handed in one file under one name, such as the starter.
        old => old == work && (is_the_same_place || !record.origin.is_on_a_roster),
    }
}

/// Whether the `old` record is of an unplaced file that has been given a student's name, and marked as `new`.
pub fn was_renamed(old: &Record, new: &Record) -> bool {
    let [old_texts, new_texts] =
        [old, new].map(|it| Vec::from_iter(it.report.facts.sources.iter().map(|it| &it.text)));
    old.report.unplaced.is_some()
        && old.origin.is_named_alone
        && new.origin.is_named_alone
        && !old_texts.is_empty()
        && old_texts == new_texts
        && !Path::new(&old.report.path).exists()
}

/// While work from an earlier run is unplaced, it may be that of any student who has none.
pub fn note_strays(handins: &mut [Handin], records: &[Record]) {
    let strays = records.iter().filter(|record| record.report.unplaced.is_some());
    let count = strays.filter(|record| handins.iter().all(|it| it.name != record.name())).count();
    if count == 0 {
        return;
    }
    for handin in handins.iter_mut().filter(|it| it.roster_line.is_some() && it.is_empty()) {
        handin.possible_stray.get_or_insert(Strays::new(count));
    }
}
