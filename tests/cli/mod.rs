//! Tests of the real binary, on Dame and on all that the games share.

mod archives;
mod batch;
mod cases;
mod collections;
mod compat;
mod convert;
mod corpus;
mod damage;
mod docs;
mod encodings;
mod everyday_forms;
#[cfg(unix)]
mod faults;
mod keys;
mod limits;
mod logs;
mod moves;
mod notes;
mod play;
mod published;
mod replacing;
mod reports;
mod saves;
mod set_aside;
mod tables;
mod transcripts;

use crate::common::project;

/// The text of a file in `fixtures`, with `\n` line ends.
fn fixture(name: &str) -> String {
    std::fs::read_to_string(project(&format!("fixtures/{name}"))).unwrap().replace("\r\n", "\n")
}

/// The first error of a JSON verdict.
#[track_caller]
fn error(verdict: &serde_json::Value) -> &serde_json::Value {
    let mut found = verdict["diagnostics"].as_array().unwrap().iter();
    found
        .find(|found| found["severity"] == "error")
        .unwrap_or_else(|| panic!("no error in {verdict}"))
}

#[track_caller]
fn assert_says(text: &serde_json::Value, phrase: &str) {
    assert!(text.as_str().is_some_and(|text| text.contains(phrase)), "{text} lacks {phrase:?}");
}
