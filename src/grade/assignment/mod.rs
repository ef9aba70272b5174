//! Reads an assignment: the keys that all games share, and through the game's grader the rest.
//!
//! A [`Document`] is the text, and an [`Assignment`] what it means. `keys` has the keys at its top,
//! and `check` those of its checks; `table` reads both. A `common_check`, such as a `file_check`, needs
//! no grader. `brief` words the task for students, `list` makes one assignment of several, and `edit` writes new text for one.

mod answer;
mod brief;
mod check;
mod common_check;
mod document;
mod edit;
mod file_check;
mod keys;
mod list;
mod table;

use std::path::PathBuf;

use encoding_rs::Encoding;

pub use answer::Answer;
pub use brief::{Brief, in_backticks};
pub use check::{CheckInput, Expectation, Pattern, Runs, Unmet};
pub use document::{AssignmentError, Document, built_in};
pub use edit::NewCheck;
pub use list::{find_all, join};
pub use table::{KeyError, TomlTable};

use crate::grade::Digest;
use crate::grade::dialogue::File;
use crate::grade::games::CheckSuite;
use crate::grade::run::process::Limits;
use crate::model::GameEntry;
use common_check::CommonCheck;
use file_check::FileCheck;

/// What to build, run and check.
pub struct Assignment {
    pub name: String,
    pub description: String,
    /// `None` for one that is marked against a model, and names no game.
    pub game: Option<&'static GameEntry>,
    /// One for each assignment that was named.
    pub exercises: Vec<Exercise>,
    pub build: Option<Vec<String>>,
    pub run: Option<Vec<String>>,
    /// `None` if the assignment does not say, which means no mark.
    pub build_failure: Option<BuildFailure>,
    /// The teacher's files, which are written over each student's.
    pub files: Vec<File>,
    /// The program that the students were given.
    pub starter: Option<PathBuf>,
    pub answers: Vec<Answer>,
    pub limits: Limits,
    /// Whether the teacher has asked for the details of hidden checks.
    pub shows_hidden: bool,
    /// That of the sources which are not UTF-8.
    pub encoding: Option<&'static Encoding>,
    /// That of its text, of the files that it names, and of the flags on top of it.
    pub digest: Digest,
}

impl Assignment {
    pub fn game_name(&self) -> &'static str {
        self.game.map_or("none", |game| game.name)
    }

    /// Its own commands name files from the top of the submission, and so choose the program.
    pub fn has_own_commands(&self) -> bool {
        self.build.is_some() || self.run.is_some()
    }

    /// The reply that `[answers]` has for `question`.
    pub fn answer_to(&self, question: &str) -> Option<&str> {
        self.answers.iter().find_map(|answer| answer.reply_to(question))
    }

    pub fn runs_programs(&self) -> bool {
        self.exercises.iter().any(|exercise| exercise.checks.len() > exercise.common_checks.len())
    }

    pub fn has_hidden_checks(&self) -> bool {
        self.exercises.iter().flat_map(|exercise| &exercise.checks).any(|check| check.is_hidden)
    }

    /// Whether any check asks for the record of a game.
    pub fn wants_records(&self) -> bool {
        let mut checks = self.exercises.iter().flat_map(|exercise| &exercise.common_checks);
        checks.any(|(_, check)| matches!(check, CommonCheck::Record(_)))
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
    /// Its file, as the command line has named it, or its built-in name.
    pub file: String,
    /// The teacher's programs, unless it has none or has their recording.
    pub programs: Option<Programs>,
    /// What to do, in paragraphs for the student.
    pub task: String,
    /// The game's paragraphs on what any program must do.
    pub basics: &'static [&'static str],
    /// A sentence for each rule that it changes.
    pub rules: Vec<String>,
    pub checks: Vec<Heading>,
    /// The game's own checks: all but the `common_checks`.
    pub suite: Box<dyn CheckSuite>,
    /// Each with its place among all the checks.
    pub common_checks: Vec<(usize, CommonCheck)>,
}

/// Where the programs are that an exercise is marked against. Each is a file or a folder.
pub struct Programs {
    pub starter: PathBuf,
    pub model: PathBuf,
}

/// What every check has, whatever its game.
#[derive(Clone, Debug)]
pub struct Heading {
    pub name: String,
    pub points: f64,
    pub is_hidden: bool,
    pub is_by_hand: bool,
    /// What earns its points, in a student's words. It may give the check's input away.
    pub aim: String,
}

/// What the command line puts on top of an assignment.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrides<'a> {
    pub rules: &'a str,
    pub seed: Option<u64>,
    /// They are tried before the assignment's own.
    pub answers: &'a [Answer],
    pub shows_hidden: bool,
    pub encoding: Option<&'static Encoding>,
    /// A check is about to be added, so there need be none yet.
    pub is_unfinished: bool,
}

impl Overrides<'_> {
    fn digest(&self) -> Digest {
        let Self { rules, seed, answers, shows_hidden, encoding, is_unfinished: _ } = self;
        let others = format!("{rules} {seed:?} {shows_hidden} {:?}", encoding.map(Encoding::name));
        Digest::of(answers.iter().map(ToString::to_string).chain([others]))
    }
}
