//! `moves`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::Exit;
use super::flags::{self, DataFlags, DataFormat, ReadFlags, WorkFlags};
use crate::jobs::batch::{Batch, Input};
use crate::model::{Match, Verdict};
use crate::text::escape;

/// List the legal moves where a record ends
#[derive(Args)]
pub struct Moves {
    /// The record; without it, the start position
    path: Option<PathBuf>,
    /// Count the move sequences of each length up to N instead
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=1000))]
    perft: Option<u16>,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    report: DataFlags,
    #[command(flatten)]
    work: WorkFlags,
}

/// The report of `moves --format json`, on a line for each record.
#[derive(Serialize, schemars::JsonSchema)]
#[serde(untagged)]
#[schemars(title = "scoresheet moves report")]
pub enum MovesReport {
    /// The legal moves, spelled as in a transcript.
    Moves { moves: Vec<String> },
    /// With `--perft`: the number of move sequences of each length, from 1.
    Perft { perft: Vec<u64> },
}

impl Moves {
    pub fn run(self) -> Result<Exit> {
        let options = self.read.options()?;
        let paths = self.path.as_slice();
        let mut output = self.report.output.open_for_report(&self.read.inputs(paths))?;
        let mut exit = Exit::Valid;
        if paths.is_empty() {
            output.print(&self.describe(flags::opening(&options)?.as_ref()))?;
        } else {
            let visit =
                |(listed, complaints): &mut (String, String), input: &Input, verdict: Verdict| {
                    complaints.push_str(&flags::complaints(&input.path, &verdict));
                    self.list(input, &verdict, listed);
                };
            let batch = Batch {
                output: self.report.output.output.as_deref(),
                is_slow: self.perft.is_some(),
                ..self.work.batch(paths, &options.settings)
            };
            exit = Exit::of(&batch.run("Listing", visit, |(listed, complaints)| {
                flags::complain(&complaints);
                output.print(&listed)
            })?)?;
        }
        output.finish()?;
        Ok(exit)
    }

    /// Appends the report on a valid record. In text, it has a heading unless it may be the only one.
    fn list(&self, input: &Input, verdict: &Verdict, out: &mut String) {
        let Some(played) = verdict.valid_match() else { return };
        if self.report.format == DataFormat::Text && (verdict.index > 1 || input.depth > 0) {
            let name = crate::report::numbered(&input.path.to_string_lossy(), verdict.index);
            out.push_str(&format!("\n# {}\n", escape::terminal(&name)));
        }
        out.push_str(&self.describe(played));
    }

    fn describe(&self, played: &dyn Match) -> String {
        let report = match self.perft {
            Some(depth) => MovesReport::Perft { perft: played.perft(depth.into()) },
            None => MovesReport::Moves { moves: played.legal_moves() },
        };
        match (self.report.format, report) {
            (DataFormat::Json | DataFormat::Jsonl, report) => escape::to_json(&report) + "\n",
            (DataFormat::Text, MovesReport::Perft { perft }) => {
                (1..).zip(perft).map(|(depth, count)| format!("perft {depth}: {count}\n")).collect()
            }
            (DataFormat::Text, MovesReport::Moves { moves }) if moves.is_empty() => {
                format!("# no legal moves: {}\n", played.state_text())
            }
            (DataFormat::Text, MovesReport::Moves { moves }) => moves.join("\n") + "\n",
        }
    }
}
