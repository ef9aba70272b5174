//! For GitHub Actions: an annotation for each failure, and a summary for the run's page.

use askama::Template;

use super::json::{CheckReport, GradeReport, SubmissionReport};
use super::text;
use crate::diagnostic::Severity;
use crate::report::github::{Annotation, MOST_SUMMARY};
use crate::text::escape;

pub fn render(report: &GradeReport) -> String {
    let mut out = String::new();
    for submission in &report.submissions {
        let mut annotate = |severity, title: &str, message: &str| {
            Annotation { severity, file: &submission.path, place: None, title, message }
                .write(&mut out);
        };
        if let Some(error) = &submission.error {
            annotate(Severity::Error, &submission.name, error);
        }
        for check in submission.failures() {
            let exercise =
                submission.exercises.iter().find(|exercise| exercise.name == check.exercise);
            let file = exercise.and_then(|exercise| exercise.program.as_ref());
            let marked = file.map_or(String::new(), |file| format!("\nmarked: {file}"));
            annotate(Severity::Error, &title(submission, check), &(check.details() + &marked));
        }
        for advice in &submission.advice {
            annotate(Severity::Note, &submission.name, advice);
        }
    }
    // Only ten annotations are shown, so the log has every mark.
    out + &text::table(report)
}

fn title(submission: &SubmissionReport, check: &CheckReport) -> String {
    let status = submission.status_text(check);
    format!("{}: {} ({status})", submission.name, check.title)
}

#[derive(Template)]
#[template(path = "step_summary.html")]
struct StepSummary<'a> {
    report: &'a GradeReport,
}

/// Markdown for `$GITHUB_STEP_SUMMARY`. It is all HTML blocks, in which no student's text is markup.
pub fn step_summary(report: &GradeReport) -> String {
    let mut out = StepSummary { report }.to_string();
    if out.len() > MOST_SUMMARY {
        let failures = out.rmatch_indices("\n<h3>");
        let last_break = failures.map(|(at, _)| at).find(|at| *at <= MOST_SUMMARY);
        out.truncate(last_break.or(out.find("<table>")).unwrap_or(0));
        out += "\nThe rest is too long for this page; the step's log has it.\n";
    }
    out
}
