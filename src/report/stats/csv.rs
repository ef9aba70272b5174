//! The counts as one table, with a row for each.

use super::StatsReport;
use crate::formats::csv::table_text;
use crate::report::numbered;
use crate::text::escape;

impl StatsReport<'_> {
    pub fn csv(&self) -> String {
        let headings = ["section", "game", "name", "detail", "count"];
        let mut rows = vec![headings.map(str::to_owned).to_vec()];
        let mut add = |cells: [&str; 4], count: u64| {
            let cells = cells.map(escape::csv_cell);
            rows.push(cells.into_iter().chain([count.to_string()]).collect());
        };
        let by_omitted = self.by.as_ref().map_or(0, |by| by.values_omitted);
        for (name, count) in [
            ("records", self.tally.records()),
            ("valid", self.tally.valid),
            ("invalid", self.tally.invalid),
            ("plies", self.tally.plies),
            ("repeats", self.repeats),
            ("values_omitted", by_omitted),
            ("openings_omitted", self.openings_omitted),
            ("duplicates_omitted", self.duplicates_omitted),
        ] {
            add(["summary", "", name, ""], count);
        }
        for fault in &self.faults {
            add(["fault", "", fault.code, fault.severity], fault.records);
        }
        for (game, results) in self.results {
            for (result, records) in results {
                add(["result", game, result, ""], *records);
            }
        }
        for value in self.by.iter().flat_map(|by| &by.values) {
            for (result, records) in &value.results {
                add(["by", "", value.value, result], *records);
            }
        }
        for bar in &self.lengths.histogram {
            add(["length", "", &bar.label(), ""], bar.records);
        }
        for opening in &self.openings {
            let start = opening.start.unwrap_or_default();
            add(["opening", opening.game, opening.moves, start], opening.records);
        }
        for (number, group) in (1..).zip(&self.duplicates) {
            for member in &group.members {
                let (name, number) =
                    (numbered(member.path, member.index), format!("group {number}"));
                add(["duplicate", group.game, &name, &number], group.records);
            }
        }
        table_text(rows)
    }
}
