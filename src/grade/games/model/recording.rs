//! All that marking needs of the teacher's two programs. It has none of the model's source, so
//! `--print` can give it to students.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Check;
use super::run::Run;

/// The version of this layout.
pub const VERSION: u8 = 1;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Recording {
    pub(super) version: u8,
    /// The strings in the starter's source.
    pub(super) strings: Vec<String>,
    /// How often that source speaks of random numbers.
    pub(super) draws: usize,
    /// Whether the model's does so more often or less, so that its numbers depend on how it is written.
    pub(super) draws_anew: bool,
    /// For each kind of new line, the numbers that the model's source has among its words.
    pub(super) written: BTreeMap<String, Vec<String>>,
    /// One for each check.
    #[serde(default, rename = "take")]
    pub(super) takes: Vec<Take>,
}

/// The runs on the keys of one check.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Take {
    pub seed: u64,
    /// The places of the keys for which a student may have chosen others: new commands, and the
    /// answers that the model offers.
    pub choices: Vec<usize>,
    /// The places of the keys that a student's program may not know, and that the model does not take
    /// as it takes nonsense.
    pub telling: Vec<usize>,
    pub model: Run,
    pub starter: Run,
    /// The model's run with other random numbers, if it draws any.
    pub by_other_chance: Option<Run>,
}

impl Recording {
    /// Whether it was made for just these `checks`, by a release whose layout we know.
    pub(super) fn is_of(&self, checks: &[Check]) -> bool {
        let mut pairs = self.takes.iter().zip(checks);
        self.version == VERSION
            && self.takes.len() == checks.len()
            && pairs.all(|(take, check)| {
                take.is_whole() && take.seed == check.seed && take.model.keys == check.keys
            })
    }
}

impl Take {
    fn is_whole(&self) -> bool {
        let mut runs = [&self.model, &self.starter].into_iter().chain(&self.by_other_chance);
        runs.all(|run| run.screens.len() == run.keys.len() + 1)
            && self.choices.iter().chain(&self.telling).all(|place| *place < self.model.keys.len())
    }
}
