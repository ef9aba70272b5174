//! Blackboard: `Dame_ak12_attempt_2026-12-01-10-15-00_dame.py`, where `ak12` is the user name.

use super::{Label, prefix};
use crate::grade::class::roster::Roster;
use crate::text::pattern;

/// What we call the text file that Blackboard writes for each attempt, with anything that was typed in.
pub const RECEIPT: &str = "blackboard-receipt.txt";

/// A label for each of `names` that has one.
pub fn labels(names: &[String], roster: Option<&Roster>) -> Vec<Option<Label>> {
    let mut labels: Vec<Option<Label>> = names.iter().map(|name| with_title(name)).collect();
    // Both the title and a user name may hold a `_`, so the title is what the names have in common.
    let fronts = Vec::from_iter(labels.iter().flatten().map(|label| label.student.as_str()));
    let title = prefix::by_roster(&fronts, '_', roster).or(prefix::shared(&fronts, '_').pop());
    let title = title.unwrap_or_default().to_owned();
    for label in labels.iter_mut().flatten() {
        label.student = label.student.strip_prefix(&title).unwrap_or(&label.student).to_owned();
    }
    labels
}

/// A label whose student still has the task's title in front.
fn with_title(name: &str) -> Option<Label> {
    let form = pattern!(
        r"(?s)^(?<front>.+?_.+?)_[\pL\pM ]+_(?<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?<own_name>.+))$"
    );
    let parts = form.captures(name)?;
    Some(Label {
        student: parts["front"].to_owned(),
        own_name: parts.name("own_name").map_or(RECEIPT, |own| own.as_str()).to_owned(),
        time: Some(parts["time"].to_owned()),
        ..Label::default()
    })
}
