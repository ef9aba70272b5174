//! Tries a toolchain on a program of our own, to tell its faults from a student's.

use std::io;

use super::build::Builder;
use super::built::LaunchError;
use super::{Runner, running, stage};
use crate::grade::dialogue::{Breach, Stop};
use crate::grade::run::Trouble;
use crate::grade::run::language::{self, Language, NoProgram, Toolchain};
use crate::grade::run::process::{self, ProcessEvent};
use crate::text::phrase::clip;

const MAX_COMPLAINT_CHARS: usize = 300;

/// How a trial went wrong.
#[derive(Debug, thiserror::Error)]
enum Complaint {
    /// The output of the compiler or of the sample, which says most where there is any.
    #[error("{0}")]
    Printed(String),
    #[error("it is incomplete")]
    Incomplete,
    #[error("it {0}")]
    Ended(Breach),
    #[error("it went over the assignment's limits")]
    OverLimits,
    #[error(transparent)]
    Stopped(Stop),
    #[error(transparent)]
    Trouble(Trouble),
    #[error(transparent)]
    NoProgram(#[from] NoProgram),
    #[error(transparent)]
    System(#[from] io::Error),
}

impl From<LaunchError> for Complaint {
    fn from(error: LaunchError) -> Self {
        match error {
            LaunchError::Ours(trouble) => Self::Trouble(trouble),
            LaunchError::Theirs(stop) if stop.output().is_empty() => Self::Stopped(stop),
            LaunchError::Theirs(stop) => Self::Printed(stop.output().to_owned()),
        }
    }
}

/// What goes wrong when the toolchain is given its language's sample, if anything does, in one line.
pub fn complaint_about(
    runner: &Runner<'_>,
    language: &Language,
    toolchain: &Toolchain,
) -> Option<String> {
    let complaint = run_sample(runner, language, toolchain).err()?.to_string();
    let words: Vec<&str> = complaint.split_whitespace().collect();
    Some(clip(&words.join(" "), MAX_COMPLAINT_CHARS))
}

fn run_sample(
    runner: &Runner<'_>,
    language: &Language,
    toolchain: &Toolchain,
) -> Result<(), Complaint> {
    let Some((name, text)) = language.sample else {
        return Ok(());
    };
    let folder = runner.new_folder()?;
    let copy = folder.copy();
    stage::write(&copy.join(name), text)?;
    let found = language::detect(&copy, &[name.to_owned()], None, None)?;
    let builder = Builder::new(runner, &copy, folder.temporary()).without_own_commands();
    let recipe = builder.recipe(&found[0], toolchain)?.ok_or(Complaint::Incomplete)?;
    let built = builder.follow(recipe, language.wiring)?;

    let mut output = Vec::new();
    let event = runner.spawn(&built, &[], &folder, 0)?.wait(&mut output, &|_| false)?;
    let output = running::plain(&output);
    match event {
        ProcessEvent::Exited(status) if status.success() && output.contains("ready") => Ok(()),
        _ if !output.trim().is_empty() => Err(Complaint::Printed(output)),
        ProcessEvent::Exited(status) => Err(Complaint::Ended(process::breach_of(status))),
        _ => Err(Complaint::OverLimits),
    }
}
