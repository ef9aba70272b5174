//! The report of `stats`.
//!
//! [`StatsReport`] has the promised fields of the JSON, and `text` and `csv` are drawn from it.

mod csv;
mod text;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::json::Summary;
use crate::jobs::batch::Tally;
use crate::jobs::select::Key;
use crate::jobs::stats::Stats;

/// The report of `stats --format json`.
#[derive(Serialize, JsonSchema)]
#[schemars(title = "scoresheet stats report")]
pub struct StatsReport<'a> {
    /// The version of this report: 1.
    schema: u32,
    #[serde(flatten)]
    summary: Summary<'a>,
    /// The worst first, and then the commonest.
    faults: Vec<Fault>,
    /// For each game, how many valid records have each result: a side, `draw`, `solved` or `unfinished`.
    /// It is the board's or, if play could go on, the one that the record states.
    results: &'a BTreeMap<&'static str, BTreeMap<&'static str, u64>>,
    /// With `--by`.
    by: Option<Breakdown<'a>>,
    /// Of the valid records, in plies.
    lengths: Lengths,
    /// The commonest among the valid records.
    openings: Vec<Opening<'a>>,
    /// How many other openings there are.
    openings_omitted: u64,
    /// Groups of records with the same game, rules, start and moves, the largest first.
    duplicates: Vec<Duplicates<'a>>,
    /// How many other groups there are.
    duplicates_omitted: u64,
    /// How many records repeat an earlier one, and so would be left out by `--unique`.
    repeats: u64,
    #[serde(skip)]
    tally: &'a Tally,
}

#[derive(Serialize, JsonSchema)]
struct Fault {
    /// See `scoresheet explain`.
    code: &'static str,
    /// `error`, `warning` or `note`.
    severity: &'static str,
    /// How many records have it, once or more.
    records: u64,
}

#[derive(Serialize, JsonSchema)]
struct Breakdown<'a> {
    /// A column of the CSV report, or `tag:NAME`.
    key: String,
    /// The commonest first.
    values: Vec<ValueResults<'a>>,
    /// How many other values there are.
    values_omitted: u64,
}

#[derive(Serialize, JsonSchema)]
struct ValueResults<'a> {
    /// Empty for the records that have none.
    value: &'a str,
    records: u64,
    /// How many have each result, or are `invalid`.
    results: BTreeMap<&'a str, u64>,
}

#[derive(Serialize, JsonSchema)]
struct Lengths {
    shortest: Option<usize>,
    median: Option<f64>,
    longest: Option<usize>,
    histogram: Vec<Bar>,
}

#[derive(Serialize, JsonSchema)]
struct Bar {
    from: usize,
    /// The last length that it includes.
    to: usize,
    records: u64,
}

#[derive(Serialize, JsonSchema)]
struct Opening<'a> {
    game: &'a str,
    /// A one-line position; null for the standard start.
    start: Option<&'a str>,
    /// With commas between them, as `--where opening=` takes them.
    moves: &'a str,
    records: u64,
}

#[derive(Serialize, JsonSchema)]
struct Duplicates<'a> {
    game: &'a str,
    records: u64,
    /// The first 100, in the order read.
    members: Vec<Member<'a>>,
}

#[derive(Serialize, JsonSchema)]
struct Member<'a> {
    path: &'a str,
    /// The record's number in its file, from 1.
    index: u64,
}

impl<'a> StatsReport<'a> {
    pub fn new(stats: &'a Stats, by: Option<&Key>) -> Self {
        let mut faults: Vec<_> = stats.faults.iter().collect();
        faults.sort_by_key(|((severity, _), records)| (*severity, Reverse(**records)));
        let faults = (faults.into_iter()).map(|(&(severity, code), &records)| Fault {
            code,
            severity: severity.0.name(),
            records,
        });
        let values = (stats.by.groups.iter()).map(|((_, value), group)| ValueResults {
            value,
            records: group.records,
            results: (group.results.iter().map(|(name, count)| (&**name, *count))).collect(),
        });
        let bars = (stats.lengths.histogram().into_iter()).map(|(range, records)| Bar {
            from: *range.start(),
            to: *range.end(),
            records,
        });
        let openings = stats.openings.groups.iter().map(|((game, key), group)| {
            let mut lines = key.lines();
            Opening {
                game,
                moves: lines.next().unwrap_or_default(),
                start: lines.next(),
                records: group.records,
            }
        });
        let member = |(path, index): &'a (String, u64)| Member { path, index: *index };
        let duplicates = (stats.duplicates.groups.iter()).map(|((game, _), group)| Duplicates {
            game,
            records: group.records,
            members: group.names.iter().map(member).collect(),
        });
        Self {
            schema: 1,
            summary: Summary::of(&stats.tally),
            faults: faults.collect(),
            results: &stats.results,
            by: by.map(|key| Breakdown {
                key: key.to_string(),
                values: values.collect(),
                values_omitted: stats.by.omitted(),
            }),
            lengths: Lengths {
                shortest: stats.lengths.shortest(),
                median: stats.lengths.median(),
                longest: stats.lengths.longest(),
                histogram: bars.collect(),
            },
            openings: openings.collect(),
            openings_omitted: stats.openings.omitted(),
            duplicates: duplicates.collect(),
            duplicates_omitted: stats.duplicates.omitted(),
            repeats: stats.duplicates.records - stats.duplicates.count,
            tally: &stats.tally,
        }
    }
}

impl Bar {
    fn label(&self) -> String {
        if self.from == self.to {
            return self.from.to_string();
        }
        // With a dash, a spreadsheet would take it for a date.
        format!("{} to {}", self.from, self.to)
    }
}
