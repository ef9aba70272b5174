//! Reads an assignment: the keys that all games share, and through the game's grader the rest.
//!
//! A [`Document`] is the text, and an [`Assignment`] what it means. `keys` has the keys at its top,
//! and `check` those of its checks; `table` reads both. A `file_check` needs no grader, `brief` words
//! the task for students, and `list` makes one assignment of several.

mod brief;
mod check;
mod document;
mod file_check;
mod keys;
mod list;
mod table;

use encoding_rs::Encoding;
use regex::Regex;

pub use brief::{Brief, in_backticks};
pub use check::{CheckInput, Expectation, Pattern, Runs, Unmet};
pub use document::{AssignmentError, Document, built_in};
pub use list::{find_all, join};
pub use table::{KeyError, TomlTable};

use crate::grade::dialogue::File;
use crate::grade::games::CheckSuite;
use crate::grade::run::process::Limits;
use crate::model::GameEntry;
use file_check::FileCheck;

/// What to build, run and check.
pub struct Assignment {
    pub name: String,
    pub description: String,
    pub game: &'static GameEntry,
    /// One for each assignment that was named.
    pub exercises: Vec<Exercise>,
    pub build: Option<Vec<String>>,
    pub run: Option<Vec<String>>,
    /// `None` if the assignment does not say, which means no mark.
    pub build_failure: Option<BuildFailure>,
    /// The teacher's files, which are written over each student's.
    pub files: Vec<File>,
    pub answers: Vec<(Regex, String)>,
    pub limits: Limits,
    /// Whether the teacher has asked for the details of hidden checks.
    pub shows_hidden: bool,
    /// That of the sources which are not UTF-8.
    pub encoding: Option<&'static Encoding>,
}

impl Assignment {
    /// Its own commands name files from the top of the submission, and so choose the program.
    pub fn has_own_commands(&self) -> bool {
        self.build.is_some() || self.run.is_some()
    }

    /// The reply that `[answers]` has for `question`.
    pub fn answer_to(&self, question: &str) -> Option<&str> {
        let (_, answer) = self.answers.iter().find(|(pattern, _)| pattern.is_match(question))?;
        Some(answer)
    }

    /// Whether it has any check besides those of records that are handed in.
    pub fn runs_programs(&self) -> bool {
        self.exercises.iter().any(|exercise| exercise.checks.len() > exercise.records.len())
    }
}

/// What a program gets if it does not compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BuildFailure {
    NoMark,
    /// It still gets no mark if this machine is seen to lack something that it needs.
    Zero,
}

/// The checks of one assignment file.
pub struct Exercise {
    pub name: String,
    pub description: String,
    /// What to do, in paragraphs for the student.
    pub task: String,
    /// The game's paragraphs on what any program must do.
    pub basics: &'static [&'static str],
    /// A sentence for each rule that it changes.
    pub rules: Vec<String>,
    pub checks: Vec<Heading>,
    /// The game's own checks: all but those in `records`.
    pub suite: Box<dyn CheckSuite>,
    /// The checks of records, each with its place among all the checks.
    pub records: Vec<(usize, FileCheck)>,
}

/// What every check has, whatever its game.
#[derive(Clone, Debug)]
pub struct Heading {
    pub name: String,
    pub points: f64,
    pub is_hidden: bool,
    /// What earns its points, in a student's words. It may give the check's input away.
    pub aim: String,
}

/// What the command line puts on top of an assignment.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrides<'a> {
    pub rules: &'a str,
    pub seed: Option<u64>,
    pub shows_hidden: bool,
    pub encoding: Option<&'static Encoding>,
}
