//! JUnit XML: a suite for each student, and a test for each check.

use askama::Template;

use super::json::{CheckReport, CheckStatus, GradeReport, SubmissionReport};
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
        let (class, file) = (submission.name.as_str(), submission.path.as_str());
        out += &start("testsuite", class, totals(std::slice::from_ref(submission)));
        if submission.program.is_some() {
            let files = submission.programs_text();
            out += &Program { files }.to_string();
        }
        if let Some(error) = &submission.error {
            let case = Case {
                class,
                name: &report.assignment,
                file,
                fault: Some(("error", "not-graded", error)),
                details: error,
            };
            out += &case.to_string();
        }
        for check in &submission.checks {
            let case = Case {
                class,
                name: &check.title,
                file,
                fault: element(check).map(|tag| (tag, check.status.name(), check.headline())),
                details: &check.details(),
            };
            out += &case.to_string();
        }
        out += SUITE_END;
    }
    out + DOCUMENT_END
}

/// A wrong answer is a failure; a program that gave none is an error.
fn element(check: &CheckReport) -> Option<&'static str> {
    match check.status {
        CheckStatus::Passed => None,
        CheckStatus::Failed => Some("failure"),
        _ => Some("error"),
    }
}

fn totals(submissions: &[SubmissionReport]) -> Totals {
    let checks = || submissions.iter().flat_map(|submission| &submission.checks);
    let count = |name| checks().filter(|check| element(check) == Some(name)).count() as u64;
    let ungraded =
        submissions.iter().filter(|submission| submission.error.is_some()).count() as u64;
    Totals {
        tests: checks().count() as u64 + ungraded,
        failures: count("failure"),
        errors: count("error") + ungraded,
    }
}
