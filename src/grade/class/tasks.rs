//! Chooses among the tasks of a Teams download, which holds all that a class has ever handed in.

use std::collections::BTreeSet;
use std::path::Path;

use super::Handin;
use super::roster::words;
use crate::grade::GradeError;
use crate::text::phrase::all_of;

/// Keeps only the work on the `wanted` task, in the `handins` of the download at `path`. If none is
/// wanted and there are several, it returns a warning.
pub fn choose(
    handins: &mut [Handin],
    wanted: Option<&str>,
    path: &Path,
) -> Result<Option<String>, GradeError> {
    let parts = handins.iter().flat_map(|handin| &handin.parts);
    let tasks = BTreeSet::from_iter(parts.filter_map(|part| part.task.clone()));
    let listed = all_of(tasks.iter().map(|task| format!("`{task}`")));
    let Some(wanted) = wanted else {
        let advice = "work in any of them counts, unless `--task NAME` chooses one";
        return Ok((tasks.len() > 1)
            .then(|| format!("{} has the tasks {listed}; {advice}", path.display())));
    };
    if tasks.is_empty() {
        return Err(GradeError::NoTasks(path.to_owned()));
    }
    let alike = tasks.iter().find(|task| words(task) == words(wanted));
    let Some(chosen) = tasks.get(wanted).or(alike) else {
        return Err(GradeError::UnknownTask {
            path: path.to_owned(),
            wanted: wanted.to_owned(),
            listed,
        });
    };
    for handin in handins {
        handin.parts.retain(|part| part.task.as_ref().is_none_or(|task| task == chosen));
    }
    Ok(None)
}
