//! Tries a toolchain on a program of our own, to tell its faults from a student's.

use super::StagedSubmission;
use super::build::{BuildError, Builder};
use super::{running, stage};
use crate::grade::run::language::{self, Language, Toolchain};
use crate::grade::run::process::{self, ProcessEvent};
use crate::text::phrase::clip;

impl StagedSubmission<'_> {
    /// What is wrong with the toolchain that the submission was given to, if anything.
    pub(super) fn toolchain_trouble(&self) -> Option<String> {
        let (language, toolchain) = self.toolchain.get()?;
        let said = self.complaint_about(language, toolchain)?;
        Some(format!("{} fails on a program of our own too: {said}", toolchain.package))
    }

    /// What goes wrong when the toolchain is given its language's sample, if anything does.
    pub fn complaint_about(&self, language: &Language, toolchain: &Toolchain) -> Option<String> {
        let said = match self.run_sample(language, toolchain).err()? {
            BuildError::Ours(reason) => reason,
            BuildError::Theirs(stop) if stop.output().is_empty() => stop.to_string(),
            BuildError::Theirs(stop) => stop.output().to_owned(),
        };
        let said = said.split_whitespace().collect::<Vec<_>>().join(" ");
        Some(clip(&said, 300))
    }

    fn run_sample(&self, language: &Language, toolchain: &Toolchain) -> Result<(), BuildError> {
        let Some((name, text)) = language.sample else {
            return Ok(());
        };
        let folder = self.run_folder()?;
        let (copy, temporary) = (folder.copy(), folder.temporary());
        stage::write(&copy.join(name), text)?;
        let builder = Builder { own_build: None, own_run: None, ..self.builder(&copy, &temporary) };
        let found =
            language::detect(&copy, &[name.to_owned()], None, None).map_err(BuildError::Ours)?;
        let recipe = builder.recipe(&found[0], toolchain)?;
        let recipe = recipe.ok_or_else(|| BuildError::Ours("it is incomplete".into()))?;
        let built = builder.follow(recipe, language.wiring)?;
        let mut output = Vec::new();
        let mut sample = self.spawn(&built, &[], &folder)?;
        let event = sample.wait(&mut output, &|_| false)?;
        let output = running::plain(&output);
        match event {
            ProcessEvent::Exited(status) if status.success() && output.contains("ready") => Ok(()),
            _ if !output.trim().is_empty() => Err(output),
            ProcessEvent::Exited(status) => Err(format!("it {}", process::breach_of(status))),
            _ => Err("it went over the assignment's limits".into()),
        }
        .map_err(BuildError::Ours)
    }
}
