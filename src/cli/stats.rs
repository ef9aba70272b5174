//! `stats`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};

use super::Exit;
use super::flags::{OutputFlags, ReadFlags, SelectFlags, WorkFlags};
use crate::jobs::batch::Batch;
use crate::jobs::select::Key;
use crate::jobs::stats::Survey;
use crate::report::stats::StatsReport;
use crate::text::escape;

/// JSON and CSV list this many values and groups, unless `--top` asks for more.
const MAX_GROUPS: usize = 1000;

/// Count a collection's faults, results, lengths and openings, and find its duplicates
#[derive(Args)]
pub struct Stats {
    /// Files, folders and archives; `-` is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also count the results for each value of a tag, such as tag:student, or of a column of `check`'s CSV report
    #[arg(long, value_name = "KEY")]
    by: Option<String>,
    /// How many moves make an opening, counting both sides'
    #[arg(long, value_name = "N", default_value = "3")]
    opening_plies: NonZeroUsize,
    /// How many openings, values and groups of duplicates to list
    #[arg(long, value_name = "N", default_value = "20")]
    top: NonZeroUsize,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    select: SelectFlags,
    /// The kind of report
    #[arg(long, default_value = "text", ignore_case = true, help_heading = "Output")]
    format: StatsFormat,
    /// List every file that was skipped, on standard error
    #[arg(long, short, help_heading = "Output")]
    verbose: bool,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    work: WorkFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum StatsFormat {
    Text,
    Json,
    Csv,
}

impl Stats {
    pub fn run(self) -> Result<Exit> {
        let (options, selection) = (self.read.options()?, self.select.selection()?);
        let output = self.output.open_for_report(&self.read.inputs(&self.paths))?;
        let survey = Survey {
            by: (self.by.as_deref()).map(|key| Key::parse(key).unwrap_or_else(|| Key::tag(key))),
            opening_plies: self.opening_plies.get(),
            max_openings: self.top.get(),
            max_groups: self.top.get().max(MAX_GROUPS),
        };
        let stats = survey.run(&Batch {
            output: self.output.output.as_deref(),
            selection: selection.as_ref(),
            keys: survey.by.as_slice(),
            lists_skipped: self.verbose,
            output_names_skipped: self.format != StatsFormat::Csv,
            ..self.work.batch(&self.paths, &options.settings)
        })?;
        let report = StatsReport::new(&stats, survey.by.as_ref());
        let text = match self.format {
            StatsFormat::Text => report.text(self.top.get()),
            StatsFormat::Json => escape::to_json(&report) + "\n",
            StatsFormat::Csv => report.csv(),
        };
        super::print(output, text)?;
        Exit::of(&stats.tally)
    }
}
