//! Several assignments in one run, each of which becomes an exercise of the whole.

use std::collections::HashSet;
use std::path::Path;

use encoding_rs::Encoding;

use super::{Assignment, Document};
use crate::grade::games::{GRADERS, Support};
use crate::grade::run::process::Limits;
use crate::grade::{Digest, GradeError};

/// The assignments that `list` names with commas between them, each once. `all` is every exercise.
pub fn find_all(
    list: &Path,
    encoding: Option<&'static Encoding>,
) -> Result<Vec<Document>, GradeError> {
    match list.to_str() {
        // A file's name may have a comma in it.
        Some(text) if !list.is_file() => {
            names_in(text).into_iter().map(|name| Document::find(name.as_ref(), encoding)).collect()
        }
        _ => Ok(vec![Document::find(list, encoding)?]),
    }
}

fn names_in(list: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for item in list.split(',').map(str::trim) {
        if item == "all" {
            let exercises = GRADERS.iter().flat_map(|(_, grader)| grader.exercises());
            names.extend(exercises.map(|(name, _)| *name));
        } else {
            names.push(item);
        }
    }
    let mut seen = HashSet::new();
    names.retain(|name| seen.insert(*name));
    names
}

/// One assignment with the exercises of all `parts`, for one program that is built once.
pub fn join(parts: Vec<Assignment>) -> Result<Assignment, GradeError> {
    let mut parts = parts.into_iter();
    let mut whole = parts.next().expect("a list has an item");
    for part in parts {
        if let Some(reason) = conflict(&whole, &part) {
            return Err(GradeError::Conflict { name: part.name, reason });
        }
        whole.name = format!("{},{}", whole.name, part.name);
        whole.exercises.extend(part.exercises);
        whole.files.extend(part.files);
        whole.answers.extend(part.answers);
        whole.starter = whole.starter.or(part.starter);
        whole.digest = Digest::of([whole.digest, part.digest]);
        whole.build = whole.build.or(part.build);
        whole.run = whole.run.or(part.run);
        whole.build_failure = whole.build_failure.or(part.build_failure);
        whole.limits = looser(whole.limits, part.limits);
    }
    Ok(whole)
}

/// Why `part` cannot be added to `whole`, if it cannot.
fn conflict(whole: &Assignment, part: &Assignment) -> Option<&'static str> {
    if whole.game_name() != part.game_name() {
        Some("is about another game")
    } else if whole.exercises.iter().any(|known| known.name == part.name) {
        Some("has the same `name`")
    } else if differ(&whole.build, &part.build) || differ(&whole.run, &part.run) {
        Some("has another `build` or `run`")
    } else if differ(&whole.build_failure, &part.build_failure) {
        Some("has another `build-failure`")
    } else if whole.support() != part.support() {
        Some("needs another build")
    } else {
        None
    }
}

/// Whether two assignments each set a key, and not to the same value.
fn differ<T: PartialEq>(one: &Option<T>, other: &Option<T>) -> bool {
    one.is_some() && other.is_some() && one != other
}

fn looser(one: Limits, other: Limits) -> Limits {
    Limits {
        time: one.time.max(other.time),
        output: one.output.max(other.output),
        memory: one.memory.max(other.memory),
        processes: one.processes.max(other.processes),
    }
}

impl Assignment {
    /// What the program needs in order to build, which is the same for every exercise.
    pub fn support(&self) -> Support {
        self.exercises[0].suite.support()
    }
}

#[cfg(test)]
mod tests {
    use super::names_in;

    #[test]
    fn each_assignment_is_named_once_where_it_first_comes() {
        assert_eq!(names_in("skip, aqa,skip"), ["skip", "aqa"]);
        let names = names_in("capture,all");
        assert_eq!((names[0], names.len()), ("capture", names_in("all").len()));
    }
}
