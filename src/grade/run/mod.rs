//! Builds and runs students' programs.
//!
//! `submission` builds one by the table in `language`. Every run is a `process` under limits, in
//! the sandbox. `doctor` tries each language.

pub mod doctor;
pub mod language;
pub mod process;
pub mod submission;
