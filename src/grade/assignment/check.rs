//! The keys that mean the same in the checks of every game.

use regex::Regex;

use crate::grade::assignment::{KeyError, TomlTable};
use crate::grade::marking::Failure;

const MOST_RUNS: usize = 10_000;

/// A check's common keys, and the rest for its game to take.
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

impl CheckInput {
    /// Reads the check that is number `index`, from 0, of those that its game runs.
    pub fn read(
        mut keys: TomlTable,
        seed: u64,
        index: usize,
        is_hidden: bool,
    ) -> Result<Self, KeyError> {
        Ok(Self {
            seed: seed ^ ((index as u64) << 48),
            games: keys.take_runs("games", 1)?,
            mistakes: keys.take("mistakes")?,
            expect: Expectation(keys.take_pattern("expect")?),
            is_hidden,
            keys,
        })
    }
}

impl TomlTable {
    /// Removes `key`, which says how often to run the program.
    pub fn take_runs(
        &mut self,
        key: &'static str,
        least: usize,
    ) -> Result<Option<usize>, KeyError> {
        match self.take(key)? {
            Some(runs) if !(least..=MOST_RUNS).contains(&runs) => {
                Err(self.error(key, format!("`{key}` must be from {least} to {MOST_RUNS}")))
            }
            runs => Ok(runs),
        }
    }
}

/// What the output of each run must match somewhere, if anything.
#[derive(Clone)]
pub struct Expectation(pub Option<Regex>);

impl Expectation {
    pub fn check(&self, printed: &str) -> Result<(), Failure> {
        let unmet = self.0.as_ref().filter(|pattern| !pattern.is_match(printed));
        unmet.map_or(Ok(()), |pattern| {
            let message = format!("nothing that the program printed matches `{pattern}`");
            Err(Failure::failed(message).with_output(printed))
        })
    }
}
