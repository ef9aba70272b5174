//! Canvas: `lovelaceada_LATE_31_901_dame.py`, where 31 is the student's number and 901 the file's.

use std::collections::BTreeSet;

use super::{Label, Part};
use crate::text::pattern;

/// A name in Canvas's form.
struct Parsed<'a> {
    label: Label,
    /// The file's number. A text or a link that was typed in has none, and goes by the whole name.
    file: &'a str,
}

/// A label for each of `names` that has one, unless they are not Canvas's.
pub fn labels(names: &[String]) -> Option<Vec<Option<Label>>> {
    let parsed: Vec<_> = names.iter().map(|name| parse(name)).collect();
    let files = Vec::from_iter(parsed.iter().flatten().map(|it| (&it.label.student, it.file)));
    // A number that is repeated is something else, such as a date.
    let are_unique = BTreeSet::from_iter(&files).len() == files.len();
    if 2 * files.len() < names.len() || !are_unique {
        return None;
    }
    Some(parsed.into_iter().map(|parsed| Some(parsed?.label)).collect())
}

fn parse(name: &str) -> Option<Parsed<'_>> {
    let form = pattern!(
        r"(?sx)^
        (?: (?:LATE_)? anon_(?<anonymous>[[:alnum:]]{5}) | (?<student>.+?) _ (?i:late_)? (?<id>\d+) )
        _ (?: (?<file>\d+) _ (?<own_name>.+) | (?<typed>(?:text|link)\.html) ) $"
    );
    let parts = form.captures(name)?;
    let label = Label {
        student: parts.name("student").map_or("anon", |student| student.as_str()).to_owned(),
        id: parts.name("anonymous").or(parts.name("id")).map(|id| id.as_str().to_owned()),
        own_name: parts.name("own_name").or(parts.name("typed"))?.as_str().to_owned(),
    };
    Some(Parsed { label, file: parts.name("file").map_or(name, |file| file.as_str()) })
}

/// Canvas makes `rules-1.py` of a `rules.py` that is handed in again, and the program's import would fail.
pub fn restore_names(parts: &mut [Part]) {
    // The latest copy has the highest number, and takes the name.
    for at in (0..parts.len()).rev() {
        let name =
            pattern!(r"-\d{1,2}(\.[[:alnum:]]+)$").replace(&parts[at].name, "$1").into_owned();
        if parts.iter().all(|part| part.name != name) {
            parts[at].name = name;
        }
    }
}
