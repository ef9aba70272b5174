//! JUnit XML, which CI servers show as test results.

use askama::Template;

use super::{Report, View, diagnostic, numbered};
use crate::diagnostic::Severity;
use crate::jobs::batch::{NO_RECORD, Tally};
use crate::model::Verdict;
use crate::text::escape;

pub const REPORT: Report = Report {
    name: "junit",
    top,
    record,
    bottom,
    names_skipped: true,
    totals_come_first: true,
    ..Report::BARE
};

pub const SUITE_END: &str = "</testsuite>\n";
pub const DOCUMENT_END: &str = "</testsuites>\n";

/// The counts that Jenkins wants on every suite.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub tests: u64,
    pub failures: u64,
    pub errors: u64,
}

#[derive(Template)]
#[template(path = "junit.xml", block = "start")]
struct StartTag<'a> {
    tag: &'a str,
    name: &'a str,
    totals: Totals,
}

/// Opens the document (`testsuites`) or one of its suites (`testsuite`).
pub fn start(tag: &str, name: &str, totals: Totals) -> String {
    StartTag { tag, name, totals }.to_string()
}

/// One test. GitLab drops a test whose class and name repeat another's.
#[derive(Template)]
#[template(path = "junit.xml", block = "case")]
pub struct Case<'a> {
    pub class: &'a str,
    pub name: &'a str,
    pub file: &'a str,
    /// Why it did not pass: the element (`failure`, `error` or `skipped`), its type and its message.
    pub fault: Option<(&'a str, &'a str, &'a str)>,
    /// The body of the fault, or without one the test's output.
    pub details: &'a str,
}

fn top(tally: &Tally, view: View<'_>) -> String {
    let records = if view.is_quiet { tally.flagged } else { tally.records() };
    let totals = Totals {
        tests: records + tally.skipped_lines().count() as u64,
        failures: tally.invalid,
        errors: 0,
    };
    start("testsuites", "scoresheet", totals) + &start("testsuite", "scoresheet check", totals)
}

fn record(path: &str, verdict: &Verdict, _view: View<'_>, out: &mut String) {
    let case = Case {
        class: verdict.game().unwrap_or("unknown"),
        name: &numbered(path, verdict.index),
        file: path,
        fault: verdict.fault().map(|fault| ("failure", fault.code(), fault.message())),
        details: &diagnostic::render_all(path, verdict, Severity::Note, false),
    };
    *out += &case.to_string();
}

fn bottom(tally: &Tally, _view: View<'_>) -> String {
    let rest = tally.unnamed_text();
    let named = tally.skipped_paths.iter().map(|path| (path, path.as_str()));
    let cases = named.chain(rest.iter().map(|rest| (rest, ""))).map(|(name, file)| {
        let case = Case {
            class: "unknown",
            name,
            file,
            fault: Some(("skipped", "unknown-format", NO_RECORD)),
            details: "",
        };
        case.to_string()
    });
    cases.collect::<String>() + SUITE_END + DOCUMENT_END
}
