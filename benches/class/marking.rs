//! One timed run of `scoresheet grade` on a class.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::{fs, io};

use serde_json::Value;

use crate::classes::Class;

/// What a run took, and what it found.
pub struct Marking {
    pub seconds: f64,
    /// The peak memory of the largest process.
    pub mebibytes: f64,
    /// Each student's entry in the JSON report.
    reports: BTreeMap<String, Value>,
}

impl Marking {
    /// Has `grader` mark `class` into `out_dir`, on two threads and in the sandbox.
    pub fn run(grader: &Path, class: &Class, out_dir: &Path) -> io::Result<Self> {
        let measured = tempfile::NamedTempFile::new()?;
        let mut command = Command::new("time");
        command.args(["--quiet", "--format", "%e %M", "--output"]).arg(measured.path()).arg(grader);
        command.args(["grade", class.assignment, "--jobs", "2", "--sandbox", "require"]);
        command.args(["--format", "json", "--class"]).arg(class.path());
        let output = command.arg("--out-dir").arg(out_dir).output()?;

        let Ok(report) = serde_json::from_slice::<Value>(&output.stdout) else {
            return Err(io::Error::other(String::from_utf8_lossy(&output.stderr)));
        };
        let students = report["submissions"].as_array().expect("the report lists them").iter();
        let reports = students.map(|it| (it["name"].as_str().unwrap().to_owned(), it.clone()));
        let measured = fs::read_to_string(measured.path())?;
        let mut figures = measured.split_whitespace().map(|it| it.parse::<f64>().unwrap());
        let (seconds, kibibytes) = (figures.next().unwrap(), figures.next().unwrap());
        Ok(Self { seconds, mebibytes: kibibytes / 1024.0, reports: reports.collect() })
    }

    /// The students who have another total, or none, in the `other` marking.
    pub fn changes_from(&self, other: &Self) -> Vec<String> {
        let scores = self
            .reports
            .iter()
            .map(|(name, own)| (name, &other.reports[name]["score"], &own["score"]));
        let changed = scores.filter(|(_, before, after)| before != after);
        changed.map(|(name, before, after)| format!("{name}: {before} to {after}")).collect()
    }

    /// The students who lose a mark for an exercise that they attempted.
    pub fn faulted(&self) -> Vec<String> {
        let faulted = self.reports.iter().filter(|(_, report)| has_a_fault(report));
        faulted.map(|(name, _)| name.clone()).collect()
    }
}

/// `report` is that of a student, or of one of their exercises.
fn has_a_fault(report: &Value) -> bool {
    if let Some(exercises) = report["exercises"].as_array() {
        return exercises.iter().any(has_a_fault);
    }
    let has_lost_marks = report["score"].is_u64() && report["score"] != report["max_score"];
    has_lost_marks && report["attempted"] != false
}
