//! A scratch folder in which to lay out submissions and run the binary.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::process::Command;

use serde_json::Value;

pub use super::patches::{Patches, RIGHT_PROGRAM, patched, submissions};
use crate::common::Scratch;
pub use crate::common::{Run, binary};

pub struct Desk(Scratch);

impl std::ops::Deref for Desk {
    type Target = Scratch;

    fn deref(&self) -> &Scratch {
        &self.0
    }
}

impl Desk {
    pub fn new() -> Self {
        let desk = Self(Scratch::new());
        fs::create_dir(desk.path("tmp")).unwrap();
        desk
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        self.0.write(name, bytes);
        self
    }

    /// Writes a shell script that can be run.
    #[cfg(unix)]
    pub fn write_script(&self, name: &str, body: &str) -> &Self {
        self.write(name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(self.path(name), std::os::unix::fs::PermissionsExt::from_mode(0o755))
            .unwrap();
        self
    }

    pub fn zip(&self, name: &str, files: &[(&str, &[u8])]) -> &Self {
        self.write(name, zipped(files))
    }

    /// Puts every patched program in the folder `class`.
    pub fn write_class(&self, patches: &Patches) {
        for name in patches.0.keys() {
            self.write(&format!("class/{name}.py"), patches.program(name));
        }
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut words = shlex::split(arguments).unwrap();
        // Only Linux has a sandbox, and elsewhere `grade` would stop.
        if !cfg!(target_os = "linux") && words[0] == "grade" {
            words.insert(1, "--sandbox=off".to_owned());
        }
        let mut command = self.0.command(&words.iter().map(String::as_str).collect::<Vec<_>>());
        command.env("TMPDIR", self.path("tmp"));
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments), "")
    }

    /// Grades, and returns each submission's part of the JSON report by name.
    pub fn grade(&self, arguments: &str) -> BTreeMap<String, Value> {
        let run = self.run(&format!("grade {arguments} --format json"));
        let report: Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
        let submissions = report["submissions"].as_array().unwrap();
        assert_eq!(Some(run.code), submissions.iter().map(exit_status).max());
        submissions
            .iter()
            .map(|submission| (submission["name"].as_str().unwrap().to_owned(), submission.clone()))
            .collect()
    }
}

/// The status with which `grade` would end for this submission alone.
fn exit_status(submission: &Value) -> i32 {
    if submission["score"].is_null() { 2 } else { i32::from(!failures(submission).is_empty()) }
}

/// The right program in the file `name`, [`patched`] with `edits`.
#[track_caller]
pub fn edited(name: &str, edits: &[(&str, &str)]) -> String {
    patched(&fs::read_to_string(submissions().join(name)).unwrap(), edits)
}

pub fn zipped(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name.as_ref(), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Asserts that there is no mark, for a reason that mentions `says`.
#[track_caller]
pub fn assert_no_mark(submission: &Value, says: &str) {
    assert!(
        submission["score"].is_null() && submission["error"].to_string().contains(says),
        "expected no mark and {says:?}: {submission:#}"
    );
}

pub fn failures(submission: &Value) -> Vec<&Value> {
    submission["checks"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|check| check["status"] != "passed")
        .collect()
}

#[track_caller]
pub fn assert_full_marks(submission: &Value) {
    assert!(
        submission["error"].is_null()
            && failures(submission).is_empty()
            && submission["score"] == submission["max_score"],
        "{submission:#}"
    );
}

/// Asserts that the first failed check has this status, and mentions `says` somewhere.
#[track_caller]
pub fn assert_fails(submission: &Value, status: &str, says: &str) {
    let first = failures(submission).first().map_or(&Value::Null, |check| *check);
    let told = format!("{} {}", first["message"], first["output"]);
    assert!(
        first["status"] == status && first["points"] == 0 && told.contains(says),
        "expected {status} and {says:?}: {submission:#}"
    );
}
