//! Finds out which languages can be graded here, by building and running a program in each.

use std::path::PathBuf;

use super::language::{LANGUAGES, Language, Toolchain};
use super::submission::StagedSubmission;
use crate::grade::Grader;

/// The state of one way to build a language.
pub struct Checkup {
    pub language: &'static str,
    pub package: &'static str,
    pub remedy: &'static str,
    pub health: Health,
}

/// Whether a toolchain can be used, with the path of its first program.
pub enum Health {
    Working(PathBuf),
    /// With what it printed.
    Broken(PathBuf, String),
    Missing,
}

impl Grader<'_> {
    /// For each language, its toolchains that are installed, or all of them if none is.
    pub fn checkups(&self) -> impl Iterator<Item = Checkup> {
        let scratch = &self.scratch.0;
        let (assignment, sandbox) = (self.assignment, self.sandbox.as_ref());
        let bench =
            StagedSubmission::new(assignment, sandbox, false, Err(""), scratch, scratch.clone());
        LANGUAGES.iter().flat_map(move |language| {
            let toolchains = language.toolchains.iter();
            let mut all = Vec::from_iter(toolchains.map(|it| checkup(&bench, language, it)));
            let is_installed = |checkup: &Checkup| !matches!(checkup.health, Health::Missing);
            if all.iter().any(is_installed) {
                all.retain(is_installed);
            }
            all
        })
    }
}

fn checkup(bench: &StagedSubmission<'_>, language: &Language, toolchain: &Toolchain) -> Checkup {
    let health = match toolchain.tools().and_then(|tools| tools.into_iter().next()) {
        None => Health::Missing,
        Some(tool) => match bench.complaint_about(language, toolchain) {
            None => Health::Working(tool.path),
            Some(complaint) => Health::Broken(tool.path, complaint),
        },
    };
    Checkup {
        language: language.name,
        package: toolchain.package,
        remedy: toolchain.remedy,
        health,
    }
}
