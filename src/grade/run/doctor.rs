//! Finds out which languages can be graded here, by building and running a program in each.

use std::path::PathBuf;

use super::language::{LANGUAGES, Language, Toolchain};
use super::submission::{Runner, trial};

/// The state of one way to build a language.
pub struct Checkup {
    pub language: &'static str,
    pub package: &'static str,
    pub remedy: &'static str,
    pub health: Health,
}

impl Checkup {
    fn is_installed(&self) -> bool {
        !matches!(self.health, Health::Missing)
    }
}

/// Whether a toolchain can be used, with the path of its first program.
pub enum Health {
    Working(PathBuf),
    /// With what it printed.
    Broken(PathBuf, String),
    Missing,
}

/// For each language, its toolchains that are installed, or all of them if none is.
pub fn checkups(runner: Runner<'_>) -> impl Iterator<Item = Checkup> {
    LANGUAGES.iter().flat_map(move |language| checkups_of(&runner, language))
}

fn checkups_of(runner: &Runner<'_>, language: &Language) -> Vec<Checkup> {
    let toolchains = language.toolchains.iter();
    let mut all = Vec::from_iter(toolchains.map(|toolchain| checkup(runner, language, toolchain)));
    if all.iter().any(Checkup::is_installed) {
        all.retain(Checkup::is_installed);
    }
    all
}

fn checkup(runner: &Runner<'_>, language: &Language, toolchain: &Toolchain) -> Checkup {
    let health = match toolchain.tools().and_then(|tools| tools.into_iter().next()) {
        None => Health::Missing,
        Some(tool) => match trial::complaint_about(runner, language, toolchain) {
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
