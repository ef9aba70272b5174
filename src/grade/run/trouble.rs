//! Why a program gets no mark, through no fault of the student's.

use std::io;

use crate::grade::dialogue::Stop;
use crate::text::phrase::quote;

/// What keeps us from grading a program.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Trouble {
    #[error(
        "a program in {language} needs {packages}, which is not installed; `scoresheet doctor` says how to get it"
    )]
    NoToolchain { language: &'static str, packages: String },
    #[error("{package} fails on a program of our own too: {complaint}")]
    BrokenToolchain { package: &'static str, complaint: String },
    #[error("the assignment runs `{0}`, which is not installed")]
    NoCommand(String),
    /// With what the shell printed.
    #[error(
        "the assignment's `run` cannot start what it has made, so compile under `build`: {}",
        quote(.0)
    )]
    BuiltByRun(String),
    /// This machine lacks something that the student's had, which `language::missing` has named.
    #[error("{0}")]
    Lack(String),
    /// A text file or a notebook may have been meant as notes, and not as the program.
    #[error(
        "{} looks like a program in {language}, but does not compile as one: {said}",
        quote(name)
    )]
    NotASource { name: String, language: &'static str, said: String },
    #[error(transparent)]
    DoesNotStart(Stop),
    #[error("the program hung {times} times, which is as long as we wait; the last time, {last}")]
    KeepsHanging { times: usize, last: Stop },
    /// With the system's reason.
    #[error("the temporary folder takes no more: {0}")]
    DiskFull(String),
    /// With the words of the system or of the sandbox.
    #[error("{0}")]
    System(String),
    #[error("interrupted")]
    Interrupted,
    /// Stands for any of the others, once a hidden check has been run.
    #[error("the reason may quote a hidden check, so only `--show-hidden` gives it")]
    Concealed,
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Self {
        Self::System(error.to_string())
    }
}
