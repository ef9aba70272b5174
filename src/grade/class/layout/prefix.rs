//! Finds the task's title, where a platform has put it in front of each user name.

use std::collections::BTreeSet;

use crate::grade::class::roster::Roster;

/// The beginnings that most of the different `names` share and that end in `separator`, the longest last.
pub fn shared<'a>(names: &[&'a str], separator: char) -> Vec<&'a str> {
    let names = BTreeSet::from_iter(names.iter().copied());
    let mut prefixes = BTreeSet::new();
    for name in &names {
        prefixes.extend(name.match_indices(separator).map(|(at, _)| &name[..=at]));
    }
    // Two users may begin alike, so in a small class the title has to be in every name.
    let needed = names.len() - names.len() / 4;
    prefixes
        .retain(|prefix| names.iter().filter(|name| name.starts_with(prefix)).count() >= needed);
    prefixes.into_iter().collect()
}

/// The shared beginning that leaves the most user names of the roster, if that is better than none.
pub fn by_roster<'a>(
    names: &[&'a str],
    separator: char,
    roster: Option<&Roster>,
) -> Option<&'a str> {
    let roster = roster?;
    let (mut best, mut most) = (None, names.iter().filter(|name| roster.has(name)).count());
    for prefix in shared(names, separator) {
        let rests = names.iter().filter_map(|name| name.strip_prefix(prefix));
        // A student's name is no evidence here, since `mary-ann-lee` ends in one.
        let known = rests.filter(|rest| roster.rows_with_cell(rest) > 0).count();
        if known > most {
            (best, most) = (Some(prefix), known);
        }
    }
    best
}
