//! Marks any console program against the teacher's own solution.
//!
//! Ada's teacher has a starter, a model and the keys of each check. Before any student is run, the
//! `rehearsal` plays both on those keys, and keeps a `recording` of each `run`. From the starter's side
//! of it, the `lexicon` tells each `line` of the program's state from new wording.
//!
//! The `player` then types the same keys to Ada's program, and the `judge` finds the first `difference`.
//! If her program takes the same things in another `way`, `search` finds that out. The `verdict` says
//! whether a difference is her fault, or may be `chance` or allowed. Last, `further` runs her program on
//! `variations` of the keys, which cost her nothing.

mod chance;
mod difference;
mod further;
mod judge;
mod lexicon;
mod line;
mod player;
mod recording;
mod rehearsal;
mod run;
mod script;
mod search;
mod variations;
mod verdict;
mod way;

use std::sync::OnceLock;

use serde::Deserialize;

pub use further::FurtherDifference;
pub use recording::Recording;
pub use rehearsal::Refusal;
pub use run::clock_for;

use super::{AssignmentInput, CheckSuite, Marked, Notes, Support};
use crate::grade::assignment::{Brief, CheckInput, Expectation, KeyError, TomlTable, in_backticks};
use crate::grade::dialogue::{Doubt, File, Submission, clock};
use rehearsal::Rehearsal;

/// The key under which `--print` puts what the teacher's programs printed.
pub const RECORDING: &str = "recording";
const MAX_KEYS: usize = 2000;
const MAX_KEY_BYTES: usize = 1000;

const BASICS: &[&str] = &[
    "Start from the program that you were given. The marker types the same answers to your program and to \
     your teacher's, and compares what they print. So leave the lines and questions that were there as they \
     are. Your own messages and questions can be in your own words, but must have the right numbers in them.",
];

/// The checks of an assignment that has a `model`, or its recording.
pub struct ModelSuite {
    checks: Vec<Check>,
    /// The files that every program is given, whose words are values and not wording.
    files: Vec<File>,
    seed: u64,
    shows_hidden: bool,
    rehearsal: OnceLock<Rehearsal>,
}

struct Check {
    keys: Vec<String>,
    seed: u64,
    /// It is there to see that the rest of the program is as it was.
    is_unchanged: bool,
    is_hidden: bool,
    expect: Expectation,
    /// Its table in the assignment, for errors.
    table: TomlTable,
}

#[derive(Deserialize)]
struct CheckKeys {
    keys: Option<Vec<Key>>,
    seed: Option<u64>,
    #[serde(default)]
    unchanged: bool,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a line to type, in quotes")]
enum Key {
    Text(String),
    Number(i64),
}

impl ModelSuite {
    /// Reads the checks. An assignment that was printed has its recording too.
    pub fn read(
        input: &mut AssignmentInput<'_>,
        files: &[File],
        shows_hidden: bool,
    ) -> Result<Self, KeyError> {
        let checks = input.checks.drain(..).map(|check| Check::read(check, input.seed));
        let suite = Self {
            checks: checks.collect::<Result<_, _>>()?,
            files: files.to_vec(),
            seed: input.seed,
            shows_hidden,
            rehearsal: OnceLock::new(),
        };
        if let Some(recording) = input.keys.take::<Recording>(RECORDING)? {
            if !recording.is_of(&suite.checks) {
                let message = "the checks or the seed have changed since this was printed; print it again from the assignment that has the `model`";
                return Err(input.keys.error(RECORDING, message));
            }
            let _ = suite.rehearsal.set(Rehearsal::new(recording, files));
        }
        Ok(suite)
    }

    /// The seed of a check that has none of its own.
    pub fn seed(&self) -> u64 {
        self.seed
    }
}

impl Check {
    fn read(mut input: CheckInput, seed: u64) -> Result<Self, KeyError> {
        let CheckKeys { keys, seed: own_seed, unchanged } = input.keys.read()?;
        input.keys.finish()?;
        if input.games.is_some() || input.mistakes.is_some() {
            return Err(input
                .keys
                .error("", "with a `model`, no games are generated; give the check `keys`"));
        }
        let Some(keys) = keys else {
            return Err(input.keys.error(
                "",
                "the check needs `keys`, the lines to type; `--record NAME` writes them",
            ));
        };
        let keys = Vec::from_iter(keys.into_iter().map(|key| match key {
            Key::Text(text) => text,
            Key::Number(number) => number.to_string(),
        }));
        if keys.len() > MAX_KEYS || !keys.iter().all(|key| can_be_typed(key)) {
            let message =
                format!("a check has at most {MAX_KEYS} keys, and each is one short line");
            return Err(input.keys.error("keys", message));
        }
        Ok(Self {
            keys,
            seed: own_seed.unwrap_or(seed),
            is_unchanged: unchanged,
            is_hidden: input.is_hidden,
            expect: input.expect,
            table: input.keys,
        })
    }

    fn aim(&self) -> String {
        let goal = if self.is_unchanged { "what it did before" } else { "what the task says" };
        let keys = self.keys.iter().map(|key| if key.is_empty() { "(Enter)" } else { key });
        let aim = match self.keys.len() {
            0 => format!("When it starts, the program does {goal}."),
            _ => format!("When {} is typed, the program does {goal}.", in_backticks(keys)),
        };
        Vec::from_iter([aim].into_iter().chain(self.expect.aim())).join(" ")
    }
}

pub fn can_be_typed(key: &str) -> bool {
    key.len() < MAX_KEY_BYTES && !key.contains(['\n', '\r'])
}

impl CheckSuite for ModelSuite {
    fn support(&self) -> Support {
        Support { c_source: clock::C_SOURCE, ..Support::default() }
    }

    fn brief(&self) -> Brief {
        Brief {
            basics: BASICS,
            rules: Vec::new(),
            aims: self.checks.iter().map(Check::aim).collect(),
        }
    }

    fn as_model(&self) -> Option<&Self> {
        Some(self)
    }

    fn mark(&self, submission: &dyn Submission, _: &mut Notes) -> Marked {
        match self.rehearsal.get() {
            Some(rehearsal) => verdict::mark(&self.checks, rehearsal, submission),
            None => Marked::all_unsure(self.checks.len(), Doubt::new("the model has not been run")),
        }
    }
}
