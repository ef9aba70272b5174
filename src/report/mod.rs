//! Verdicts as text, JSON, CSV, JUnit, GitHub commands or HTML.
//!
//! A [`Report`] renders a record at a time, so that a batch can stream it. HTML and JUnit come from
//! `templates/`, which escape what they are given. `solve`, `stats` and `explain` have their own.

mod csv;
pub mod diagnostic;
pub mod explain;
pub mod github;
pub mod html;
pub mod json;
pub mod junit;
pub mod solve;
pub mod stats;
pub mod text;

use crate::jobs::batch::Tally;
use crate::jobs::select::Key;
use crate::model::Verdict;
use crate::text::phrase::{all_of, count};

/// How much to show.
#[derive(Clone, Copy, Default)]
pub struct View<'a> {
    /// Only the records with an error or a warning.
    pub is_quiet: bool,
    pub shows_board: bool,
    pub shows_steps: bool,
    pub is_coloured: bool,
    /// The tags that get a column.
    pub tags: &'a [Key],
}

/// A kind of report. Records are rendered on any thread and only joined in order.
pub struct Report {
    pub name: &'static str,
    /// What precedes the records. Its tally is final only if `totals_come_first`.
    pub top: fn(&Tally, View<'_>) -> String,
    pub record: fn(&str, &Verdict, View<'_>, &mut String),
    /// What stands between two records.
    pub separator: &'static str,
    pub bottom: fn(&Tally, View<'_>) -> String,
    /// The records are held back until the totals are known.
    pub totals_come_first: bool,
    /// It has a place for the names of skipped files.
    pub names_skipped: bool,
    /// It gives a column to each of [`View::tags`].
    pub has_tag_columns: bool,
    /// It comes with a page for the summary of a step in GitHub Actions.
    pub has_step_summary: bool,
}

impl Report {
    /// The fields of a report that is its records and nothing else.
    const BARE: Self = Self {
        name: "",
        top: |_, _| String::new(),
        record: |_, _, _, _| {},
        separator: "",
        bottom: |_, _| String::new(),
        totals_come_first: false,
        names_skipped: false,
        has_tag_columns: false,
        has_step_summary: false,
    };
}

pub static ALL: &[&Report] = &[
    &text::REPORT,
    &json::REPORT,
    &json::LINES,
    &csv::REPORT,
    &junit::REPORT,
    &github::REPORT,
    &html::REPORT,
];

/// `3 records: 2 valid, 1 invalid; 41 moves replayed`.
pub fn summary(tally: &Tally) -> String {
    let skipped = if tally.skipped == 0 {
        String::new()
    } else {
        format!("; {} skipped", count(tally.skipped, "file"))
    };
    let (records, plies) = (count(tally.records(), "record"), count(tally.plies, "move"));
    let unsupported = match tally.unsupported {
        0 => String::new(),
        1 => ", 1 of an unsupported game".to_owned(),
        records => format!(", {records} of unsupported games"),
    };
    format!(
        "{records}: {} valid, {} invalid{unsupported}; {plies} replayed{skipped}{}",
        tally.valid,
        tally.invalid - tally.unsupported,
        left_out(tally).map(|records| format!("; {records}")).unwrap_or_default()
    )
}

/// `5 other records and 2 duplicates left out`, if there are any.
pub fn left_out(tally: &Tally) -> Option<String> {
    let kinds = [(tally.unchosen, "other record"), (tally.repeated, "duplicate")];
    let some = kinds.into_iter().filter(|(records, _)| *records > 0);
    let list = all_of(some.map(|(records, noun)| count(records, noun)));
    (!list.is_empty()).then(|| format!("{list} left out"))
}

/// The record's path, and its number unless it is the first.
pub fn numbered(path: &str, index: u64) -> String {
    match index {
        1 => path.to_owned(),
        _ => [path, " #", &index.to_string()].concat(),
    }
}

/// `dame transcript, 12 moves, b won (a cannot move)`.
pub fn outline(verdict: &Verdict) -> String {
    let format = verdict.format.map(|name| if name == "aqa" { "save" } else { name });
    let names: Vec<_> = verdict.game().into_iter().chain(format).collect();
    // Joining allocates once. A string that grows takes the allocator's lock, for which the workers then queue.
    let mut parts = Vec::with_capacity(3);
    parts.push(names.join(" "));
    if let Some(played) = verdict.played.as_deref() {
        if played.plies() > 0 {
            parts.push(count(played.plies(), "move"));
        }
        parts.push(played.state_text());
    }
    parts.join(", ")
}
