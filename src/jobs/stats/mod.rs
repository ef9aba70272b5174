//! Counts what a collection holds.
//!
//! Workers boil each verdict down to its [`Facts`], and one thread adds those up in order. Whatever
//! can have as many values as there are records, such as openings, is counted in `groups`.

mod groups;
mod lengths;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::io;

use super::batch::{Batch, Input, Tally};
use super::select::{Fingerprint, Key};
use crate::diagnostic::Severity;
use crate::io::output::cannot_write;
use crate::model::{Match, Verdict};
use groups::{Group, Groups, Largest};
use lengths::Lengths;

/// What to count.
pub struct Survey {
    /// Results are also counted for each value of this.
    pub by: Option<Key>,
    /// The length of an opening.
    pub opening_plies: usize,
    /// How many openings to keep.
    pub max_openings: usize,
    /// How many values of `by`, and how many groups of duplicates, to keep.
    pub max_groups: usize,
}

/// What a collection holds. Results, lengths and openings are those of its valid records.
#[derive(Default)]
pub struct Stats {
    pub tally: Tally,
    /// The number of records that have each diagnostic, the worst first.
    pub faults: BTreeMap<(Reverse<Severity>, &'static str), u64>,
    /// For each game, the number of records with each result.
    pub results: BTreeMap<&'static str, BTreeMap<&'static str, u64>>,
    /// Keyed by value alone. Invalid records have the result `invalid`.
    pub by: Largest,
    pub lengths: Lengths,
    /// Keyed by game and moves, with a line end and the start after those if it is not the standard one.
    pub openings: Largest,
    pub duplicates: Largest,
}

/// What is counted of one record.
struct Facts {
    name: (String, u64),
    game: &'static str,
    faults: BTreeSet<(Reverse<Severity>, &'static str)>,
    /// The result and the length of a valid record.
    ending: Option<(&'static str, usize)>,
    value: Option<String>,
    opening: Option<String>,
    fingerprint: Option<Fingerprint>,
}

impl Survey {
    pub fn run(&self, batch: &Batch<'_>) -> io::Result<Stats> {
        let mut counting = Counting::default();
        let in_temporary_folder = |error| cannot_write(&std::env::temp_dir(), &error);
        let visit = |all: &mut Vec<Facts>, input: &Input, verdict: Verdict| {
            all.push(self.facts(&input.path.to_string_lossy(), &verdict));
        };
        let tally = batch.run("Counting", visit, |all| {
            (all.into_iter().try_for_each(|facts| counting.add(facts))).map_err(in_temporary_folder)
        })?;
        let largest = |groups: Groups, max_groups, min_records| {
            (groups.largest(max_groups, min_records)).map_err(in_temporary_folder)
        };
        Ok(Stats {
            tally,
            by: largest(counting.by, self.max_groups, 1)?,
            openings: largest(counting.openings, self.max_openings, 1)?,
            duplicates: largest(counting.duplicates, self.max_groups, 2)?,
            ..counting.stats
        })
    }

    fn facts(&self, path: &str, verdict: &Verdict) -> Facts {
        let valid = verdict.valid_match();
        let found = verdict.diagnostics().iter();
        Facts {
            name: (path.to_owned(), verdict.index),
            game: verdict.game().unwrap_or_default(),
            faults: (found.map(|found| (Reverse(found.severity()), found.code()))).collect(),
            ending: valid.map(|played| (result(played, verdict), played.plies())),
            value: (self.by.as_ref()).map(|key| key.value(path, verdict).into_owned()),
            opening: valid.and_then(|played| self.opening(played)),
            fingerprint: Fingerprint::of(verdict),
        }
    }

    fn opening(&self, played: &dyn Match) -> Option<String> {
        if played.plies() == 0 {
            return None;
        }
        let mut opening = played.duplicate();
        opening.truncate(self.opening_plies);
        let start = played.custom_start().map(|start| format!("\n{start}"));
        Some(opening.move_texts().join(", ") + &start.unwrap_or_default())
    }
}

/// What the board shows or, since players resign and agree draws, else what the record says.
fn result(played: &dyn Match, verdict: &Verdict) -> &'static str {
    let outcome = played.outcome();
    let claim = match verdict.claim {
        Some(stated) if !outcome.is_over() => stated,
        _ => outcome.claim(),
    };
    claim.name(played.entry().sides)
}

#[derive(Default)]
struct Counting {
    stats: Stats,
    records: u64,
    by: Groups,
    openings: Groups,
    duplicates: Groups,
}

impl Counting {
    fn add(&mut self, facts: Facts) -> io::Result<()> {
        self.records += 1;
        let (game, first) = (facts.game, self.records);
        let one = || Group { first, records: 1, ..Group::default() };
        for fault in facts.faults {
            *self.stats.faults.entry(fault).or_default() += 1;
        }
        if let Some((result, plies)) = facts.ending {
            let results = self.stats.results.entry(game).or_default();
            *results.entry(result).or_default() += 1;
            self.stats.lengths.add(plies);
        }
        if let Some(value) = facts.value {
            let result = facts.ending.map_or("invalid", |(result, _)| result);
            let results = vec![(result.to_owned(), 1)];
            self.by.add((String::new(), value), Group { results, ..one() })?;
        }
        if let Some(opening) = facts.opening {
            self.openings.add((game.to_owned(), opening), one())?;
        }
        if let Some(Fingerprint([high, low])) = facts.fingerprint {
            let (key, names) = (format!("{high:x} {low:x}"), vec![facts.name]);
            self.duplicates.add((game.to_owned(), key), Group { names, ..one() })?;
        }
        Ok(())
    }
}
