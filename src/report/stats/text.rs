//! The counts for people: under each heading, a number of records and what they share.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::{Duplicates, StatsReport};
use crate::report::{numbered, summary};
use crate::text::escape;
use crate::text::phrase::{all_of, count};

const LONGEST_BAR: u64 = 40;
const MAX_NAMED: usize = 10;

/// A number of records, and what they share.
type Line = (u64, String);

impl StatsReport<'_> {
    /// The report, with at most `most` lines in each list that has no natural end.
    pub fn text(&self, most: usize) -> String {
        let mut out = summary(self.tally) + "\n";
        for line in self.tally.skipped_lines() {
            let _ = writeln!(out, "{}", escape::terminal(&line));
        }
        let width = self.tally.records().to_string().len() + 2;
        let mut section = |heading: &str, lines: Vec<Line>, omitted: Option<u64>| {
            if lines.is_empty() {
                return;
            }
            let _ = writeln!(out, "\n{}", escape::terminal(heading));
            let shown = omitted.map_or(lines.len(), |_| most.min(lines.len()));
            for (records, text) in &lines[..shown] {
                let _ = writeln!(out, "{records:>width$}  {}", escape::terminal(text.trim_end()));
            }
            let more = omitted.unwrap_or(0) + (lines.len() - shown) as u64;
            if more > 0 {
                let _ = writeln!(out, "{:width$}  and {more} more; `--top` shows more", "");
            }
        };
        let faults = (self.faults.iter())
            .map(|fault| (fault.records, format!("{}[{}]", fault.severity, fault.code)));
        section("Records with each fault", faults.collect(), None);
        for (game, results) in self.results {
            let lines = (commonest_first(results).into_iter())
                .map(|(result, records)| (records, in_words(result)));
            section(&format!("Results of {game}"), lines.collect(), None);
        }
        if let Some(by) = &self.by {
            let lines = by.values.iter().map(|value| {
                let results = (commonest_first(&value.results).into_iter())
                    .map(|(result, records)| format!("{records} {}", in_words(result)));
                let name = Some(value.value).filter(|name| !name.is_empty());
                let results = results.collect::<Vec<_>>().join(", ");
                (value.records, format!("{}: {results}", name.unwrap_or("(none)")))
            });
            let heading = format!("Results by {}", by.key);
            section(&heading, lines.collect(), Some(by.values_omitted));
        }
        section(&self.lengths_heading(), self.bars(), None);
        let openings = self.openings.iter().map(|opening| {
            let game = (self.results.len() > 1).then(|| format!("{}: ", opening.game));
            let start = opening.start.map(|start| format!(" from {start}"));
            let (game, start) = (game.unwrap_or_default(), start.unwrap_or_default());
            (opening.records, format!("{game}{}{start}", opening.moves))
        });
        let omitted = Some(self.openings_omitted);
        section("Commonest openings", openings.collect(), omitted);
        let groups = self.duplicates.len() as u64 + self.duplicates_omitted;
        let heading = format!("Duplicates: {}", count(groups, "group"));
        let lines = self.duplicates.iter().map(members).collect();
        section(&heading, lines, Some(self.duplicates_omitted));
        if groups == 0 && self.tally.records() > 1 {
            out.push_str("\nDuplicates: none\n");
        }
        out
    }

    fn lengths_heading(&self) -> String {
        let lengths = &self.lengths;
        format!(
            "Lengths in moves: shortest {}, median {}, longest {}",
            lengths.shortest.unwrap_or_default(),
            lengths.median.unwrap_or_default(),
            lengths.longest.unwrap_or_default()
        )
    }

    fn bars(&self) -> Vec<Line> {
        let bars = &self.lengths.histogram;
        let tallest = bars.iter().map(|bar| bar.records).max().unwrap_or(1);
        let width = bars.last().map_or(0, |bar| bar.label().len());
        let line = |bar: &super::Bar| {
            let drawn = "#".repeat((bar.records * LONGEST_BAR).div_ceil(tallest) as usize);
            (bar.records, format!("{:<width$}  {drawn}", bar.label()))
        };
        bars.iter().map(line).collect()
    }
}

fn commonest_first<'a>(results: &BTreeMap<&'a str, u64>) -> Vec<(&'a str, u64)> {
    let mut results: Vec<_> = results.iter().map(|(name, count)| (*name, *count)).collect();
    results.sort_by_key(|(_, count)| u64::MAX - count);
    results
}

fn in_words(result: &str) -> String {
    match result {
        "solved" | "unfinished" | "invalid" => result.to_owned(),
        "draw" => "drawn".to_owned(),
        side => format!("won by {side}"),
    }
}

fn members(group: &Duplicates<'_>) -> Line {
    let named = group.members.iter().take(MAX_NAMED);
    let others = group.records - named.len() as u64;
    let names = named.map(|member| numbered(member.path, member.index));
    let others = (others > 0).then(|| count(others, "other"));
    (group.records, all_of(names.chain(others)))
}
