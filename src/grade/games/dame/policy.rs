//! What the marking stage has to know of Dame's checks, to give each fault to one of them.

use std::collections::BTreeSet;

use super::DameSuite;
use super::checks::{Check, Task};
use super::concerns::{self, Concern};
use super::fault::{Evidence, Failure, Fault};
use crate::games::draughts::rules::Rules;

use crate::grade::marking::{self, CheckEvidence, Scope};

pub type Verdict = marking::Verdict<Fault>;

/// The marking of one assignment, under one of its rule sets.
pub struct Policy<'a> {
    pub suite: &'a DameSuite,
    pub rules: Rules,
    /// The concerns for which earlier exercises have taken marks.
    pub charged: &'a BTreeSet<Concern>,
}

impl Policy<'_> {
    /// The verdict of each check, given the `evidence` of each.
    pub fn verdicts(&self, evidence: Vec<Evidence>) -> Vec<Verdict> {
        let mut pooled = Evidence::default();
        let mut checks = Vec::new();
        for (check, evidence) in self.suite.checks.iter().zip(evidence) {
            let scope = self.scope_of(check);
            if !matches!(scope, Scope::OwnGames) {
                pooled.absorb(evidence.clone());
            }
            checks.push(CheckEvidence {
                scope,
                own_failure: evidence.failure_of(Concern::Expected).cloned(),
                evidence,
            });
        }
        marking::mark(&checks, &pooled, self)
    }

    fn scope_of(&self, check: &Check) -> Scope<Concern> {
        match &check.task {
            _ if !check.covered().is_empty() => Scope::Covers(check.covered().to_vec()),
            Task::Games(order) => {
                let is_about_mistakes = order.has_mistakes && !self.suite.is_lenient;
                Scope::Rest {
                    needs: if is_about_mistakes { Concern::Mistakes } else { Concern::Moves },
                    has_first_claim: true,
                }
            }
            _ => Scope::OwnGames,
        }
    }

    fn is_covered(&self, concern: Concern) -> bool {
        self.suite.checks.iter().any(|check| check.covered().contains(&concern))
    }

    /// Whether another exercise has taken marks for this concern, or for any in the game as issued.
    fn has_cost_marks(&self, concern: Concern) -> bool {
        self.suite.is_lenient
            && self
                .charged
                .iter()
                .any(|charged| *charged == concern || (charged.is_basic() && concern.is_basic()))
    }

    /// Whether `failure` is this exercise's own, and in something that comes before `concern`.
    fn comes_before(&self, failure: &Failure, concern: Concern) -> bool {
        failure
            .concern()
            .is_none_or(|own| own <= concern && self.is_covered(own) && !self.has_cost_marks(own))
    }
}

impl marking::Policy<Fault> for Policy<'_> {
    /// A fault that lies outside the exercise must not cost its marks, so what it hides is left unsure.
    fn obstacle(&self, pooled: &Evidence, concerns: &[Concern]) -> Option<Failure> {
        if concerns.iter().any(|concern| pooled.has_worked(*concern)) {
            return None;
        }
        let first = pooled.failures().first()?;
        let own =
            pooled.failures().iter().filter(|failure| self.comes_before(failure, concerns[0]));
        if let Some(nearest) = own.max_by_key(|failure| failure.concern()) {
            return Some(nearest.clone());
        }
        (!self.suite.is_lenient || concerns == [Concern::Moves]).then(|| first.clone())
    }

    /// Another exercise's fault costs nothing here.
    fn counts(&self, concern: Concern) -> bool {
        let is_asked_for = concerns::of_rules(&self.rules).contains(&concern)
            || (self.suite.has_computer()
                && matches!(concern, Concern::Computer | Concern::ComputerEnding));
        !self.suite.is_lenient
            || concern.is_basic()
            || !concern.is_a_rule()
            || is_asked_for
            || self.is_covered(concern)
    }

    fn is_charged_elsewhere(&self, concern: Concern) -> bool {
        concern == Concern::Expected || self.has_cost_marks(concern)
    }
}
