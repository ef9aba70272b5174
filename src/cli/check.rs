//! `check` and `replay`.

use std::io::{self, Seek, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::Exit;
use super::flags::{OriginFlags, OutputFlags, ReadFlags, SelectFlags, WorkFlags};
use crate::io::output::{self, Output, cannot_write};
use crate::jobs::batch::{Batch, Input, Tally};
use crate::jobs::select::Key;
use crate::model::Verdict;
use crate::report::github::SummaryRows;
use crate::report::{self, Report, View};

/// Replay and validate every record in files and folders
#[derive(Args)]
pub struct Check {
    /// Files, folders and archives; `-` is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    origin: OriginFlags,
    #[command(flatten)]
    select: SelectFlags,
    /// The kind of report
    #[arg(long, value_name = "FORMAT", default_value = "text", value_parser = report_names(), ignore_case = true, help_heading = "Output")]
    format: String,
    /// Add this tag to the CSV report as a column; it can be repeated
    #[arg(long, value_name = "NAME", help_heading = "Output")]
    tag: Vec<String>,
    /// Report only records with an error or a warning, and the summary
    #[arg(long, short, help_heading = "Output")]
    quiet: bool,
    /// List every file that was skipped, on standard error
    #[arg(long, short, help_heading = "Output")]
    verbose: bool,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    work: WorkFlags,
}

/// Check records, and show each one's final board, move counts and result
#[derive(Args)]
pub struct Replay {
    /// Show every position, not only the last
    #[arg(long)]
    steps: bool,
    #[command(flatten)]
    check: Check,
}

fn report_names() -> Vec<&'static str> {
    report::ALL.iter().map(|report| report.name).collect()
}

impl Replay {
    pub fn run(self) -> Result<Exit> {
        self.check.report(View { shows_board: true, shows_steps: self.steps, ..View::default() })
    }
}

impl Check {
    pub fn run(self) -> Result<Exit> {
        self.report(View::default())
    }

    fn report(self, view: View<'_>) -> Result<Exit> {
        let options = self.origin.add_to(self.read.options()?)?;
        let report = report::ALL
            .iter()
            .find(|report| report.name.eq_ignore_ascii_case(&self.format))
            .context("no such report")?;
        ensure!(
            self.tag.is_empty() || report.has_tag_columns,
            "`--tag` adds a column to the CSV report, so it needs `--format csv`"
        );
        let tags: Vec<Key> = self.tag.iter().map(|name| Key::tag(name)).collect();
        let selection = self.select.selection()?;
        let mut output = self.output.open_for_report(&self.read.inputs(&self.paths))?;
        let view =
            View { is_quiet: self.quiet, is_coloured: output.wants_colour(), tags: &tags, ..view };
        let batch = Batch {
            output: self.output.output.as_deref(),
            selection: selection.as_ref(),
            keys: &tags,
            lists_skipped: self.verbose,
            output_names_skipped: report.names_skipped,
            ..self.work.batch(&self.paths, &options.settings)
        };
        let (tally, rows) = write_report(&batch, report, view, &mut output)?;
        output.print(&(report.bottom)(&tally, view))?;
        output.finish()?;
        if report.has_step_summary {
            output::add_to_step_summary(&rows.page(&tally))?;
        }
        Exit::of(&tally)
    }
}

/// Writes the top of the report and its records.
fn write_report(
    batch: &Batch<'_>,
    report: &Report,
    view: View<'_>,
    output: &mut Output,
) -> io::Result<(Tally, SummaryRows)> {
    if !report.totals_come_first {
        output.print(&(report.top)(&Tally::default(), view))?;
        return render(batch, report, view, |records| output.print(records));
    }
    let mut held = tempfile::spooled_tempfile(1 << 20);
    let hold = |records: &str| {
        held.write_all(records.as_bytes())
            .map_err(|error| cannot_write(&std::env::temp_dir(), &error))
    };
    let (tally, rows) = render(batch, report, view, hold)?;
    output.print(&(report.top)(&tally, view))?;
    held.rewind()?;
    io::copy(&mut held, output)?;
    Ok((tally, rows))
}

fn render(
    batch: &Batch<'_>,
    report: &Report,
    view: View<'_>,
    mut print: impl FnMut(&str) -> io::Result<()>,
) -> io::Result<(Tally, SummaryRows)> {
    let visit = |(records, rows): &mut (String, SummaryRows), input: &Input, verdict: Verdict| {
        if !view.is_quiet || verdict.needs_attention() {
            let path = input.path.to_string_lossy();
            records.push_str(report.separator);
            (report.record)(&path, &verdict, view, records);
            if report.has_step_summary {
                rows.add(&path, &verdict);
            }
        }
    };
    // Every record is rendered with a separator before it, and the very first is dropped here.
    let mut to_drop = report.separator.len();
    let mut all_rows = SummaryRows::default();
    let tally = batch.run("Checking", visit, |(records, rows)| {
        all_rows.append(&rows);
        if records.is_empty() {
            return Ok(());
        }
        print(&records[std::mem::take(&mut to_drop)..])
    })?;
    Ok((tally, all_rows))
}
