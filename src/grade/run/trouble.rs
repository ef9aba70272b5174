//! Why a program gets no mark: the fault is ours, or we cannot tell that it is the student's.

use std::io;

use super::language::missing::Lack;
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
    /// A running program has met something that this machine lacks, and the student's had.
    #[error("{0}")]
    Lack(Lack),
    /// It may be our compiler that is too old. The first line stands by itself in a class's table.
    #[error("{stop}{}{}", because(cause), compilers_words(stop))]
    NotBuilt { stop: Stop, cause: Option<Box<Lack>> },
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

fn because(cause: &Option<Box<Lack>>) -> String {
    cause.as_ref().map(|lack| format!(": {lack}")).unwrap_or_default()
}

fn compilers_words(stop: &Stop) -> String {
    match stop.output() {
        "" => String::new(),
        words => format!("\n{words}"),
    }
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Self {
        Self::System(error.to_string())
    }
}
