//! GitHub Actions' workflow commands, which put each fault on its line of a pull request.

use std::fmt::Write;

use askama::Template;

use super::{Report, View, summary};
use crate::diagnostic::Severity;
use crate::jobs::batch::Tally;
use crate::model::Verdict;
use crate::text::escape::{self, github_message, github_property};

/// GitHub drops a summary of more than 1 MiB, and the step may have written some of its own.
pub const MAX_SUMMARY_BYTES: usize = 900 << 10;

pub const REPORT: Report = Report {
    name: "github",
    record,
    bottom,
    names_skipped: true,
    has_step_summary: true,
    ..Report::BARE
};

/// One workflow command.
pub struct Annotation<'a> {
    pub severity: Severity,
    pub file: &'a str,
    /// The line and the column.
    pub place: Option<(u64, u64)>,
    pub title: &'a str,
    pub message: &'a str,
}

impl Annotation<'_> {
    pub fn write(&self, out: &mut String) {
        let level = if self.severity == Severity::Note { "notice" } else { self.severity.name() };
        let _ = write!(out, "::{level} file={}", github_property(&in_repository(self.file)));
        if let Some((line, column)) = self.place {
            let _ = write!(out, ",line={line},col={column}");
        }
        let _ = writeln!(
            out,
            ",title={}::{}",
            github_property(self.title),
            github_message(self.message)
        );
    }
}

/// A path as GitHub knows it, on any system.
fn in_repository(path: &str) -> String {
    let path = path.replace(std::path::MAIN_SEPARATOR, "/");
    path.strip_prefix("./").unwrap_or(&path).to_owned()
}

fn record(path: &str, verdict: &Verdict, _view: View<'_>, out: &mut String) {
    let path = &path.replace(std::path::MAIN_SEPARATOR, "/");
    for diagnostic in verdict.diagnostics() {
        let place = diagnostic.line().zip(diagnostic.column());
        // GitHub shows only ten annotations of a level, and its log shows no properties, so the message has the place too.
        let line = place.map(|(line, _)| format!(":{line}")).unwrap_or_default();
        let help = diagnostic.help().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
        let message = format!("{path}{line}: {}{help}", diagnostic.message());
        let is_fatal = verdict.is_strict && diagnostic.severity() == Severity::Warning;
        let severity = if is_fatal { Severity::Error } else { diagnostic.severity() };
        Annotation { severity, file: path, place, title: diagnostic.code(), message: &message }
            .write(out);
    }
}

fn bottom(tally: &Tally, _view: View<'_>) -> String {
    let mut out = String::new();
    for (number, line) in tally.skipped_lines().enumerate() {
        match tally.skipped_paths.get(number) {
            Some(file) => Annotation {
                severity: Severity::Warning,
                file,
                place: None,
                title: "skipped",
                message: &line,
            }
            .write(&mut out),
            None => out.extend([&line, "\n"]),
        }
    }
    out + &summary(tally) + "\n"
}

/// The records with an error or a warning, as rows of the step summary.
#[derive(Default)]
pub struct SummaryRows(String);

#[derive(Template)]
#[template(path = "check_summary_row.html")]
struct SummaryRow<'a> {
    record: String,
    verdict: &'a Verdict,
}

#[derive(Template)]
#[template(path = "check_summary.html")]
struct StepSummary<'a> {
    tally: &'a Tally,
    rows: &'a str,
    is_cut: bool,
}

impl SummaryRows {
    pub fn add(&mut self, path: &str, verdict: &Verdict) {
        if verdict.needs_attention() && self.0.len() <= MAX_SUMMARY_BYTES {
            let record = super::numbered(&in_repository(path), verdict.index());
            let _ = writeln!(self.0, "{}", SummaryRow { record, verdict });
        }
    }

    pub fn append(&mut self, later: &Self) {
        if self.0.len() <= MAX_SUMMARY_BYTES {
            self.0 += &later.0;
        }
    }

    /// Markdown that is all HTML blocks, in which no record's text is markup.
    pub fn page(&self, tally: &Tally) -> String {
        let fits = &self.0[..self.0.floor_char_boundary(MAX_SUMMARY_BYTES)];
        let rows = &fits[..fits.rfind('\n').map_or(0, |end| end + 1)];
        let is_cut = rows.len() < self.0.len();
        StepSummary { tally, rows, is_cut }.to_string() + "\n"
    }
}
