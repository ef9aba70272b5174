//! Several assignments in one run, each of which becomes an exercise of the whole.

use std::path::Path;

use encoding_rs::Encoding;

use super::{Assignment, Document};
use crate::grade::GradeError;
use crate::grade::games::GRADERS;
use crate::grade::games::Support;
use crate::grade::run::process::Limits;

/// The assignments that `list` names with commas between them, each once. `all` is every exercise.
pub fn find_all(
    list: &Path,
    encoding: Option<&'static Encoding>,
) -> Result<Vec<Document>, GradeError> {
    let Some(list) = list.to_str().filter(|_| !list.is_file()) else {
        return Ok(vec![Document::find(list, encoding)?]);
    };
    let exercises =
        || GRADERS.iter().flat_map(|(_, grader)| grader.exercises()).map(|(name, _)| *name);
    let mut names = Vec::new();
    for item in list.split(',').map(str::trim) {
        for name in if item == "all" { exercises().collect() } else { vec![item] } {
            names.extend((!names.contains(&name)).then_some(name));
        }
    }
    names.into_iter().map(|name| Document::find(name.as_ref(), encoding)).collect()
}

/// One assignment with the exercises of all `parts`, for one program that is built once.
pub fn join(parts: Vec<Assignment>) -> Result<Assignment, GradeError> {
    let mut parts = parts.into_iter();
    let mut whole = parts.next().expect("a list has an item");
    for part in parts {
        let differ = |ours: &Option<Vec<String>>, theirs: &Option<_>| {
            ours.is_some() && theirs.is_some() && ours != theirs
        };
        let conflict = match () {
            () if !whole.game.is(part.game) => Some("is about another game"),
            () if whole.exercises.iter().any(|known| known.name == part.name) => {
                Some("has the same `name`")
            }
            () if differ(&whole.build, &part.build) || differ(&whole.run, &part.run) => {
                Some("has another `build` or `run`")
            }
            () if whole.support() != part.support() => Some("needs another build"),
            () => None,
        };
        if let Some(reason) = conflict {
            return Err(GradeError::Conflict { name: part.name, reason });
        }
        whole.name = format!("{},{}", whole.name, part.name);
        whole.exercises.extend(part.exercises);
        whole.files.extend(part.files);
        whole.answers.extend(part.answers);
        (whole.build, whole.run) = (whole.build.or(part.build), whole.run.or(part.run));
        whole.limits = Limits {
            time: whole.limits.time.max(part.limits.time),
            output: whole.limits.output.max(part.limits.output),
            memory: whole.limits.memory.max(part.limits.memory),
            processes: whole.limits.processes.max(part.limits.processes),
        };
    }
    Ok(whole)
}

impl Assignment {
    /// What the program needs in order to build, which is the same for every exercise.
    pub fn support(&self) -> Support {
        self.exercises[0].suite.support()
    }
}
