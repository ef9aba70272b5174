//! Chooses a program's sources in Java and .NET, where one file uses another by naming its types.

use std::collections::BTreeSet;

use super::paths::Quoting;
use super::{FoundProgram, SourceFile, pattern};

/// Leaves `found` with the sources of its own project, and any others whose types it needs.
/// `entries` are where the submission's programs start; a class may have a `main` and be a helper.
pub fn link(found: &mut FoundProgram, entries: &[SourceFile]) {
    let helpers = std::mem::take(&mut found.helpers).into_iter();
    let (own, mut others): (Vec<_>, Vec<_>) =
        helpers.partition(|helper| is_in_project(helper, &found.entry, entries));
    found.helpers = own;
    others.extend(entries.iter().filter(|entry| entry.name != found.entry.name).cloned());
    others.sort_by_key(|other| std::cmp::Reverse(other.shared_folders(&found.entry)));
    while let Some(index) = first_needed(found, &others) {
        found.helpers.push(others.remove(index));
    }
}

/// Whether no other of the `entries` is nearer to `helper` than `entry` is.
fn is_in_project(helper: &SourceFile, entry: &SourceFile, entries: &[SourceFile]) -> bool {
    entries.iter().all(|other| helper.shared_folders(other) <= helper.shared_folders(entry))
}

/// The first of `others` that declares a type which the program names and lacks, and none that it has.
fn first_needed(found: &FoundProgram, others: &[SourceFile]) -> Option<usize> {
    if others.is_empty() {
        return None;
    }
    let quoting = found.language.quoting;
    let code = Vec::from_iter(found.sources().map(|source| quoting.code(&source.text))).join("\n");
    let named = BTreeSet::from_iter(code.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let own = BTreeSet::from_iter(found.sources().flat_map(|source| declared(source, quoting)));
    others.iter().position(|other| {
        let types = declared(other, quoting);
        types.is_disjoint(&own) && types.iter().any(|name| named.contains(name.as_str()))
    })
}

fn declared(source: &SourceFile, quoting: Quoting) -> BTreeSet<String> {
    let declaration =
        pattern!(r"(?i-u)\b(?:class|interface|enum|record|struct|structure|module) +(\w+)");
    let code = quoting.code(&source.text);
    declaration.captures_iter(&code).map(|found| found[1].to_owned()).collect()
}
