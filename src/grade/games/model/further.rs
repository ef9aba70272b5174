//! Runs a student's program on the variations of the keys, and notes how it differs from the model.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::difference::Kind;
use super::rehearsal::Rehearsal;
use super::way::{Subject, Way};

/// The teacher is shown so many for one student.
const MAX_DIFFERENCES: usize = 3;

/// Something that a program does otherwise than the model, on keys that are in no check. It costs no mark.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct FurtherDifference {
    /// What `--adopt` takes to make a check of these keys.
    pub code: String,
    /// The lines that were typed, as far as the difference.
    pub keys: Vec<String>,
    /// The same for all the programs that differ in this way.
    pub heading: String,
    /// What this program did.
    pub message: String,
    /// Whether the keys were made from a hidden check's, so that only `--show-hidden` gives them.
    pub hidden: bool,
}

/// The first difference of each sort. One bug is apt to show on many keys.
pub fn differences(
    subject: &Subject<'_>,
    rehearsal: &Rehearsal,
    way: &Way,
) -> Vec<FurtherDifference> {
    let (mut found, mut sorts) = (Vec::new(), Vec::<Kind>::new());
    let runs = subject.launcher.trials().effects(&rehearsal.variations, |(_, script)| {
        way.play(subject, script, &rehearsal.lexicon)
    });
    for ((variation, script), played) in runs {
        let findings = rehearsal.judge(script, None).compare(&played);
        let Some(difference) = findings.weightiest() else {
            continue;
        };
        if sorts.iter().any(|sort| sort.is_like(&difference.kind)) {
            continue;
        }
        sorts.push(difference.kind.clone());
        found.push(FurtherDifference {
            code: variation.code(),
            keys: script.keys()[..difference.step].to_vec(),
            heading: difference.heading(&script.run),
            message: difference.message(&played.run.keys),
            hidden: variation.is_hidden,
        });
        if found.len() == MAX_DIFFERENCES {
            break;
        }
    }
    found
}
