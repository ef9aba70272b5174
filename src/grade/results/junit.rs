//! JUnit XML: a suite for each student, and a test for each check.

use askama::Template;

use super::report::{CheckReport, GradeReport, SubmissionReport};
use crate::grade::marking::CheckStatus;
use crate::report::junit::{Case, DOCUMENT_END, SUITE_END, Totals, start};
use crate::text::escape;

#[derive(Template)]
#[template(path = "junit.xml", block = "program")]
struct Program {
    files: String,
}

pub fn render(report: &GradeReport) -> String {
    let all = &report.submissions;
    let mut out = start("testsuites", &report.assignment, totals(all));
    for submission in all {
        out += &suite(&report.assignment, submission);
    }
    out + DOCUMENT_END
}

fn suite(assignment: &str, submission: &SubmissionReport) -> String {
    let (class, file) = (submission.name.as_str(), submission.path.as_str());
    let mut out = start("testsuite", class, totals(std::slice::from_ref(submission)));
    if submission.program.is_some() {
        out += &Program { files: submission.programs_text() }.to_string();
    }
    if let Some(error) = &submission.error
        && !submission.was_checked()
    {
        let fault = Some(("error", "not-graded", error.as_str()));
        out += &Case { class, name: assignment, file, fault, details: error }.to_string();
    }
    for check in &submission.checks {
        let fault = element(check).map(|tag| (tag, check.status.name(), check.headline()));
        out +=
            &Case { class, name: &check.title, file, fault, details: &check.details() }.to_string();
    }
    out + SUITE_END
}

/// A wrong answer is a failure; a program that gave none is an error.
fn element(check: &CheckReport) -> Option<&'static str> {
    match check.status {
        _ if !check.is_a_problem() => None,
        CheckStatus::Failed => Some("failure"),
        _ => Some("error"),
    }
}

fn totals(submissions: &[SubmissionReport]) -> Totals {
    let mut totals = Totals { tests: 0, failures: 0, errors: 0 };
    for submission in submissions {
        if submission.error.is_some() && !submission.was_checked() {
            totals.tests += 1;
            totals.errors += 1;
        }
        for check in &submission.checks {
            totals.tests += 1;
            totals.failures += u64::from(element(check) == Some("failure"));
            totals.errors += u64::from(element(check) == Some("error"));
        }
    }
    totals
}
