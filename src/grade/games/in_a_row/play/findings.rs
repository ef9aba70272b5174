//! What many games have shown of a program.

use std::collections::BTreeSet;

use crate::grade::games::in_a_row::concern::Concern;
use crate::grade::games::in_a_row::fault::{Evidence, Failure};

pub const NO_FULL_BOARD: &str =
    "a computer cannot be made to fill a large board, so that was not tried";

#[derive(Default)]
pub struct Findings {
    pub evidence: Evidence,
    /// The concerns that were at work in any failure, even in one that another has explained.
    pub in_failures: BTreeSet<Concern>,
    /// The concerns to which some kind of game could not be steered, through no fault of the program's.
    pub out_of_reach: BTreeSet<Concern>,
    /// For each dialogue, the output of the first game that came to its end.
    pub printed: String,
    /// Each dialogue, as an assignment would give it.
    pub learnt: Vec<String>,
}

impl Findings {
    pub fn add(&mut self, evidence: Evidence) {
        self.in_failures.extend(evidence.failures().iter().flat_map(Failure::concerns));
        self.evidence.absorb(evidence);
    }

    pub fn fail(&mut self, failure: Failure) {
        self.in_failures.extend(failure.concerns());
        self.evidence.failed_afresh(failure);
    }

    pub fn absorb(&mut self, other: Self) {
        self.evidence.absorb(other.evidence);
        self.in_failures.extend(other.in_failures);
        self.out_of_reach.extend(other.out_of_reach);
        self.printed += &other.printed;
        self.learnt.extend(other.learnt);
    }

    /// Whether `concern` has been at work in any game, for good or ill.
    pub fn has_come_to(&self, concern: Concern) -> bool {
        self.evidence.has_worked(concern) || self.in_failures.contains(&concern)
    }

    /// Whether any kind of game could have come to `concern`.
    pub fn could_reach(&self, concern: Concern) -> bool {
        self.has_come_to(concern) || !self.out_of_reach.contains(&concern)
    }

    /// Whether a failure is charged to any of `concerns`.
    pub fn has_failed(&self, concerns: &[Concern]) -> bool {
        concerns.iter().any(|&concern| self.evidence.failure_of(concern).is_some())
    }
}
