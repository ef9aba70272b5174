//! For GitHub Actions: an annotation for each failure, and a summary for the run's page.

use std::path::Path;

use askama::Template;

use super::report::{CheckReport, GradeReport, Place, SubmissionReport};
use super::{html, text};
use crate::diagnostic::Severity;
use crate::report::github::{Annotation, MAX_SUMMARY_BYTES};
use crate::text::escape;

pub fn render(report: &GradeReport) -> String {
    let mut out = String::new();
    for submission in &report.submissions {
        annotate(submission, &mut out);
    }
    // Only ten annotations are shown, so the log has every mark.
    out + &text::table(report)
}

fn annotate(submission: &SubmissionReport, out: &mut String) {
    let (file, name) = (&submission.path, &submission.name);
    let about_them =
        Annotation { severity: Severity::Error, file, place: None, title: name, message: "" };
    if let Some(error) = &submission.error
        && !submission.was_checked()
    {
        Annotation { message: error, ..about_them }.write(out);
    }
    for check in submission.failures() {
        let mut message = check.details();
        if let Some(program) = submission.exercise_of(check).and_then(|it| it.program.as_ref()) {
            message += &format!("\nmarked: {program}");
        }
        let at_fault = check.place.as_ref().and_then(|place| file_and_line(submission, place));
        let (file, place) = match &at_fault {
            Some((file, line)) => (file, Some((*line, 1))),
            None => (file, None),
        };
        Annotation {
            file,
            place,
            title: &title(submission, check),
            message: &message,
            ..about_them
        }
        .write(out);
    }
    for advice in &submission.advice {
        Annotation { severity: Severity::Note, message: advice, ..about_them }.write(out);
    }
}

/// Where `place` is in the repository. A line of a notebook's code is no line of its file.
fn file_and_line(submission: &SubmissionReport, place: &Place) -> Option<(String, u64)> {
    let path = Path::new(&submission.path);
    let file = if path.is_dir() { path.join(&place.file) } else { path.to_owned() };
    let is_that_source = file.is_file() && file.extension() == Path::new(&place.file).extension();
    if !is_that_source || place.file.ends_with(".ipynb") {
        return None;
    }
    Some((file.to_string_lossy().into_owned(), place.line as u64))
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
    if out.len() > MAX_SUMMARY_BYTES {
        let failures = out.rmatch_indices("\n<h3>");
        let last_break = failures.map(|(at, _)| at).find(|at| *at <= MAX_SUMMARY_BYTES);
        out.truncate(last_break.or(out.find("<table>")).unwrap_or(0));
        out += "\nThe rest is too long for this page; the step's log has it.\n";
    }
    out
}
