//! GitHub Actions' workflow commands, which put each fault on its line of a pull request.

use std::fmt::Write;

use super::{Report, View, summary};
use crate::diagnostic::Severity;
use crate::jobs::batch::Tally;
use crate::model::Verdict;
use crate::text::escape::{github_message, github_property};

pub const REPORT: Report = Report {
    name: "github",
    record,
    bottom,
    names_skipped: true,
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
        let level = if self.severity == Severity::Note {
            "notice"
        } else {
            self.severity.name()
        };
        let _ = write!(
            out,
            "::{level} file={}",
            github_property(self.file.strip_prefix("./").unwrap_or(self.file))
        );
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

fn record(path: &str, verdict: &Verdict, _view: View<'_>, out: &mut String) {
    for diagnostic in verdict.diagnostics() {
        let place = diagnostic.line().zip(diagnostic.column());
        // GitHub shows only ten annotations of a level, and its log shows no properties, so the message has the place too.
        let line = place
            .map(|(line, _)| format!(":{line}"))
            .unwrap_or_default();
        let help = diagnostic
            .help()
            .map(|help| format!("\nhelp: {help}"))
            .unwrap_or_default();
        let message = format!("{path}{line}: {}{help}", diagnostic.message());
        let is_fatal = verdict.is_strict && diagnostic.severity() == Severity::Warning;
        let severity = if is_fatal {
            Severity::Error
        } else {
            diagnostic.severity()
        };
        Annotation {
            severity,
            file: path,
            place,
            title: diagnostic.code(),
            message: &message,
        }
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
