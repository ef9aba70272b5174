//! Chooses records from a collection.
//!
//! A `condition` compares one of the `columns` of the CSV report, or a tag, with a value; or it has
//! `play` look for a position or an opening. A [`Fingerprint`] is what duplicates have in common.

mod columns;
mod condition;
mod play;

pub use columns::{COLUMNS, Key};
pub use condition::Condition;

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::model::Verdict;

/// Which records a command works on.
#[derive(Default)]
pub struct Selection {
    /// All must hold.
    pub conditions: Vec<Condition>,
    /// Of duplicates, only the first is chosen.
    pub is_unique: bool,
}

impl Selection {
    /// Whether the record in the file at `path` meets every condition.
    pub fn admits(&self, path: &str, verdict: &Verdict) -> bool {
        for condition in &self.conditions {
            condition.look_for_tag(verdict);
        }
        let holds = |condition: &Condition| condition.holds(path, verdict);
        self.conditions.iter().all(holds)
    }

    /// The keys whose values it compares.
    pub fn keys(&self) -> impl Iterator<Item = &Key> {
        self.conditions.iter().filter_map(Condition::key)
    }

    /// After all the records, the conditions that are likely to be slips, in words.
    pub fn doubts(&self) -> impl Iterator<Item = String> {
        self.conditions.iter().filter_map(Condition::doubt)
    }

    /// Why a condition made no sense for the game of any record that it was tried on.
    pub fn misfit(&self) -> Option<String> {
        self.conditions.iter().find_map(Condition::misfit)
    }
}

/// A hash of a record's game, rules, start and moves. Among a billion games, the odds that two
/// share one by chance are below one in 10^20.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint(pub [u64; 2]);

impl Fingerprint {
    /// A record without a legal position has none, and so is no duplicate.
    pub fn of(verdict: &Verdict) -> Option<Self> {
        let played = verdict.played.as_deref()?;
        let mut hasher = DefaultHasher::new();
        (played.entry().name, played.rules_text()).hash(&mut hasher);
        (played.custom_start(), played.move_texts()).hash(&mut hasher);
        verdict.unplayed.hash(&mut hasher);
        Some(Self([0, 1].map(|half| {
            hasher.write_u8(half);
            hasher.finish()
        })))
    }
}
