//! Canvas: `lovelaceada_LATE_31_901_dame.py`, where 31 is the student's number and 901 the file's.
//! An upload to a quiz is `lovelace_ada31_question_700_901_dame.py`.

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
    let quiz =
        pattern!(r"(?s)^(?<student>.*?)_?(?<id>\d+)_question_\d+_(?<file>\d+)_(?<own_name>.+)$");
    let assignment = pattern!(
        r"(?sx)^
        (?: (?:LATE_)? anon_(?<anonymous>[[:alnum:]]{5}) | (?<student>.+?) _ (?i:late_)? (?<id>\d+) )
        _ (?: (?<file>\d+) _ (?<own_name>.+) | (?<typed>text|link) (?:\.html)? ) $"
    );
    let parts = quiz.captures(name).or_else(|| assignment.captures(name))?;
    let own_name = match parts.name("typed") {
        Some(typed) => format!("{}.html", typed.as_str()),
        None => parts["own_name"].to_owned(),
    };
    let label = Label {
        student: parts.name("student").map_or("anon", |student| student.as_str()).to_owned(),
        id: parts.name("anonymous").or(parts.name("id")).map(|id| id.as_str().to_owned()),
        own_name,
        ..Label::default()
    };
    Some(Parsed { label, file: parts.name("file").map_or(name, |file| file.as_str()) })
}

/// Canvas adds `-1` or a uuid to a `rules.py` that is handed in again, and the program's import would
/// fail. The suffix may stand before any dot, or at the end of a name that has none.
pub fn restore_names(parts: &mut [Part]) {
    let suffix = pattern!(
        r"(?x) (?: -\d{1,3} | [-_] [[:xdigit:]]{8} (?:-[[:xdigit:]]{4}){3} - [[:xdigit:]]{12} )+ (\.|$)"
    );
    // The latest copy has the highest number, and takes the name.
    for at in (0..parts.len()).rev() {
        let name = suffix.replace(&parts[at].name, "$1").into_owned();
        if !name.is_empty() && parts.iter().all(|part| part.name != name) {
            parts[at].name = name;
        }
    }
}
