//! The counts for people: under each heading, a number of records and what they share.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;

use super::{Duplicates, Fault, Opening, StatsReport, ValueResults};
use crate::report::{numbered, summary};
use crate::text::escape;
use crate::text::phrase::{all_of, count};

const MAX_BAR_WIDTH: u64 = 40;
const MAX_NAMED: usize = 10;

/// A number of records, and what they share.
type Line = (u64, String);

/// The text of the report, as it is written a section at a time.
struct Page {
    out: String,
    /// The width of the column of numbers.
    width: usize,
    max_lines: usize,
}

impl Page {
    fn section(&mut self, heading: &str, lines: &[Line]) {
        if lines.is_empty() {
            return;
        }
        let width = self.width;
        let _ = writeln!(self.out, "\n{}", escape::terminal(heading));
        for (records, text) in lines {
            let _ = writeln!(self.out, "{records:>width$}  {}", escape::terminal(text.trim_end()));
        }
    }

    /// A section for a list that has no natural end, of which `omitted` lines were not even kept.
    fn open_ended_section(&mut self, heading: &str, lines: &[Line], omitted: u64) {
        let (shown, cut) = lines.split_at(self.max_lines.min(lines.len()));
        self.section(heading, shown);
        let more = omitted + cut.len() as u64;
        if more > 0 {
            let width = self.width;
            let _ = writeln!(self.out, "{:width$}  and {more} more; `--top` shows more", "");
        }
    }
}

impl StatsReport<'_> {
    /// The report, with at most `max_lines` in each list that has no natural end.
    pub fn text(&self, max_lines: usize) -> String {
        let mut out = summary(self.tally) + "\n";
        for line in self.tally.skipped_lines() {
            let _ = writeln!(out, "{}", escape::terminal(&line));
        }
        let width = self.tally.records().to_string().len() + 2;
        let mut page = Page { out, width, max_lines };

        let faults: Vec<Line> = self.faults.iter().map(fault_line).collect();
        page.section("Records with each fault", &faults);
        for (game, results) in self.results {
            page.section(&format!("Results of {game}"), &result_lines(results));
        }
        if let Some(by) = &self.by {
            let lines: Vec<Line> = by.values.iter().map(value_line).collect();
            page.open_ended_section(&format!("Results by {}", by.key), &lines, by.values_omitted);
        }
        page.section(&self.lengths_heading(), &self.bars());
        let openings: Vec<Line> =
            self.openings.iter().map(|opening| self.opening_line(opening)).collect();
        page.open_ended_section("Commonest openings", &openings, self.openings_omitted);

        let groups = self.duplicates.len() as u64 + self.duplicates_omitted;
        let heading = format!("Duplicates: {}", count(groups, "group"));
        let lines: Vec<Line> = self.duplicates.iter().map(members).collect();
        page.open_ended_section(&heading, &lines, self.duplicates_omitted);
        if groups == 0 && self.tally.records() > 1 {
            page.out.push_str("\nDuplicates: none\n");
        }
        page.out
    }

    fn opening_line(&self, opening: &Opening<'_>) -> Line {
        let has_several_games = self.results.len() > 1;
        let game = if has_several_games { format!("{}: ", opening.game) } else { String::new() };
        let start = opening.start.map(|start| format!(" from {start}")).unwrap_or_default();
        (opening.records, format!("{game}{}{start}", opening.moves))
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
            let drawn = "#".repeat((bar.records * MAX_BAR_WIDTH).div_ceil(tallest) as usize);
            (bar.records, format!("{:<width$}  {drawn}", bar.label()))
        };
        bars.iter().map(line).collect()
    }
}

fn fault_line(fault: &Fault) -> Line {
    (fault.records, format!("{}[{}]", fault.severity, fault.code))
}

/// A line for each result, the commonest first.
fn result_lines(results: &BTreeMap<&str, u64>) -> Vec<Line> {
    let mut lines: Vec<Line> =
        results.iter().map(|(result, records)| (*records, in_words(result))).collect();
    lines.sort_by_key(|(records, _)| Reverse(*records));
    lines
}

fn value_line(value: &ValueResults<'_>) -> Line {
    let name = if value.value.is_empty() { "(none)" } else { value.value };
    let results = result_lines(&value.results).into_iter();
    let results: Vec<String> =
        results.map(|(records, result)| format!("{records} {result}")).collect();
    (value.records, format!("{name}: {}", results.join(", ")))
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
