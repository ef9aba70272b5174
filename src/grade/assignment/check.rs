//! The keys that mean the same in the checks of every game.

use regex::Regex;
use serde::Deserialize;

use super::{KeyError, TomlTable};

const MAX_RUNS: usize = 10_000;

/// A check's common keys, and the rest for its game to read.
pub struct CheckInput {
    pub keys: TomlTable,
    /// Differs from check to check, so that each has games of its own.
    pub seed: u64,
    /// How many games to generate.
    pub games: Option<usize>,
    /// Whether to type mistakes in them.
    pub mistakes: Option<bool>,
    pub expect: Expectation,
    pub is_hidden: bool,
}

#[derive(Deserialize)]
struct CommonKeys {
    games: Option<Runs<1>>,
    mistakes: Option<bool>,
    expect: Option<Pattern>,
}

impl CheckInput {
    /// Reads the check that is number `index`, from 0, of those that its game runs.
    pub(super) fn read(
        mut keys: TomlTable,
        seed: u64,
        index: usize,
        is_hidden: bool,
    ) -> Result<Self, KeyError> {
        let CommonKeys { games, mistakes, expect } = keys.read()?;
        Ok(Self {
            keys,
            seed: seed ^ ((index as u64) << 48),
            games: games.map(usize::from),
            mistakes,
            expect: Expectation(expect.map(Regex::from)),
            is_hidden,
        })
    }
}

/// How often to run the program, which is at least `MIN` times.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "usize")]
pub struct Runs<const MIN: usize>(usize);

#[derive(Debug, thiserror::Error)]
#[error("it must be from {0} to {MAX_RUNS}")]
pub struct BadRuns(usize);

impl<const MIN: usize> TryFrom<usize> for Runs<MIN> {
    type Error = BadRuns;

    fn try_from(runs: usize) -> Result<Self, BadRuns> {
        if (MIN..=MAX_RUNS).contains(&runs) { Ok(Self(runs)) } else { Err(BadRuns(MIN)) }
    }
}

impl<const MIN: usize> From<Runs<MIN>> for usize {
    fn from(runs: Runs<MIN>) -> Self {
        runs.0
    }
}

/// A regular expression of the teacher's.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern(Regex);

#[derive(Debug, thiserror::Error)]
#[error("`{text}` is not a regular expression: {cause}")]
pub struct BadPattern {
    text: String,
    cause: String,
}

impl TryFrom<String> for Pattern {
    type Error = BadPattern;

    fn try_from(text: String) -> Result<Self, BadPattern> {
        Regex::new(&text).map(Self).map_err(|error| {
            // The lines above the cause only repeat the pattern.
            let error = error.to_string();
            let cause = error.lines().last().unwrap_or_default().trim_start_matches("error: ");
            BadPattern { text, cause: cause.to_owned() }
        })
    }
}

impl From<Pattern> for Regex {
    fn from(pattern: Pattern) -> Self {
        pattern.0
    }
}

/// What the output of each run must match somewhere, if anything.
#[derive(Clone, Default)]
pub struct Expectation(Option<Regex>);

/// The fault of a program whose output lacks what a check expects.
#[derive(Clone, Debug, thiserror::Error)]
#[error("nothing that the program printed matches `{0}`")]
pub struct Unmet(Regex);

impl Expectation {
    pub fn is_set(&self) -> bool {
        self.0.is_some()
    }

    pub fn check(&self, printed: &str) -> Result<(), Unmet> {
        match &self.0 {
            Some(pattern) if !pattern.is_match(printed) => Err(Unmet(pattern.clone())),
            _ => Ok(()),
        }
    }

    /// The sentence that a check's aim gets for it.
    pub fn aim(&self) -> Option<String> {
        let pattern = self.0.as_ref()?;
        Some(format!(
            "Some of what the program prints must match the regular expression `{pattern}`."
        ))
    }
}
