//! What is known of each part of the rules: that it worked, that it failed, or that we are unsure.

use std::collections::BTreeMap;

use super::{Failure, Fault, ScriptPlayer, shrink};
use crate::grade::dialogue::Doubt;

const NOT_REPEATED: &str = "it did not happen again in a fresh run";

/// What one run, or many, have shown of a program.
#[derive(Clone)]
pub struct Evidence<F: Fault> {
    /// How often each concern was got right.
    worked: BTreeMap<F::Concern, usize>,
    /// The first failure of each fault.
    failures: Vec<Failure<F>>,
    /// The first reason to be unsure of all that is here, the failures too.
    doubt: Option<Doubt>,
    /// The first reason to be unsure of each concern.
    doubts: BTreeMap<F::Concern, Doubt>,
}

impl<F: Fault> Default for Evidence<F> {
    fn default() -> Self {
        Self { worked: BTreeMap::new(), failures: Vec::new(), doubt: None, doubts: BTreeMap::new() }
    }
}

impl<F: Fault> Evidence<F> {
    /// Notes that the program did right where `concerns` were at work.
    pub fn worked(&mut self, concerns: impl IntoIterator<Item = F::Concern>) {
        for concern in concerns {
            *self.worked.entry(concern).or_default() += 1;
        }
    }

    /// Keeps `failure`, unless a fault that is known explains it.
    pub fn failed(&mut self, failure: Failure<F>) {
        let Some(known) = self.failures.iter_mut().find(|known| known.explains(&failure)) else {
            self.failures.retain(|known| !failure.explains(known));
            return self.failures.push(failure);
        };
        // An example that the student may see is better than one that they may not.
        if known.is_hidden() && !failure.is_hidden() && failure.explains(known) {
            *known = failure;
        }
    }

    /// Notes that we cannot tell anything from this evidence.
    pub fn unsure(&mut self, doubt: Doubt) {
        self.doubt.get_or_insert(doubt);
    }

    /// Notes that we cannot tell whether the program did right where `concern` was at work.
    pub fn unsure_of(&mut self, concern: F::Concern, doubt: Doubt) {
        self.doubts.entry(concern).or_insert(doubt);
    }

    /// Keeps the `failure` of a fresh run, which bears out any known one that it is like.
    pub fn failed_afresh(&mut self, mut failure: Failure<F>) {
        for known in &mut self.failures {
            if known.is_alike(&failure) {
                known.confirm();
                failure.confirm();
            }
        }
        self.failed(failure);
    }

    /// Adds the evidence of other runs.
    pub fn absorb(&mut self, other: Self) {
        for (concern, times) in other.worked {
            *self.worked.entry(concern).or_default() += times;
        }
        other.failures.into_iter().for_each(|failure| self.failed_afresh(failure));
        other.doubts.into_iter().for_each(|(concern, doubt)| self.unsure_of(concern, doubt));
        self.doubt = self.doubt.take().or(other.doubt);
    }

    /// Marks every failure and doubt as found by a hidden check.
    pub fn hide(&mut self) {
        self.failures.iter_mut().for_each(Failure::hide);
        self.doubts.values_mut().chain(&mut self.doubt).for_each(Doubt::hide);
    }

    /// Shrinks each failure, and turns it into a doubt if its game never fails like that again.
    /// A smaller case has fewer rules at work, so it may explain others.
    pub fn shrink(&mut self, player: &impl ScriptPlayer<Fault = F>) {
        let mut failures = std::mem::take(&mut self.failures);
        failures.sort_by_key(|failure| failure.concerns().len());
        for failure in failures {
            // Only the first failure of a concern is shown, so the others are not worth the runs.
            let is_shown = !self
                .failures
                .iter()
                .any(|known| known.explains(&failure) || known.concerns() == failure.concerns());
            let failure = if is_shown { shrink(player, failure) } else { failure };
            if is_shown && failure.script().is_some() && !failure.is_confirmed() {
                self.doubt_failure(&failure, NOT_REPEATED);
            } else {
                self.failed(failure);
            }
        }
    }

    /// Confirms the failures that have no script to be shrunk by, with up to `max_repeats` of all the runs
    /// that found them.
    pub fn confirm_by_repeating(&mut self, max_repeats: usize, repeat: impl Fn() -> Self) {
        for _ in 0..max_repeats {
            if self.failures.iter().any(Failure::needs_a_repeat) {
                self.absorb(repeat());
            }
        }
        self.doubt_unless_repeated(|failure| !failure.needs_a_repeat());
    }

    /// Turns into doubts the failures that were seen only once, unless a fresh run `repeats` them.
    pub fn doubt_unless_repeated(&mut self, repeats: impl Fn(&Failure<F>) -> bool) {
        self.doubt_failures(NOT_REPEATED, |failure| !failure.is_confirmed() && !repeats(failure));
    }

    /// Replaces each failure with what `recast` makes of it.
    pub fn recast_failures(&mut self, mut recast: impl FnMut(Failure<F>) -> Failure<F>) {
        for failure in std::mem::take(&mut self.failures) {
            self.failed(recast(failure));
        }
    }

    /// Notes a doubt in place of `failure`, which cannot be charged for the reason `why`.
    pub fn doubt_failure(&mut self, failure: &Failure<F>, why: &str) {
        match failure.concern() {
            Some(concern) => self.unsure_of(concern, failure.as_doubt(why)),
            None => self.unsure(failure.as_doubt(why)),
        }
    }

    /// Turns into doubts the failures that `is_doubtful`, for the reason `why`.
    pub fn doubt_failures(&mut self, why: &str, is_doubtful: impl Fn(&Failure<F>) -> bool) {
        for failure in std::mem::take(&mut self.failures) {
            if is_doubtful(&failure) {
                self.doubt_failure(&failure, why);
            } else {
                self.failures.push(failure);
            }
        }
    }

    pub fn times_worked(&self, concern: F::Concern) -> usize {
        self.worked.get(&concern).copied().unwrap_or(0)
    }

    pub fn has_worked(&self, concern: F::Concern) -> bool {
        self.times_worked(concern) > 0
    }

    pub fn failures(&self) -> &[Failure<F>] {
        &self.failures
    }

    /// The first failure that is charged to `concern`.
    pub fn failure_of(&self, concern: F::Concern) -> Option<&Failure<F>> {
        self.failures.iter().find(|failure| failure.concern() == Some(concern))
    }

    /// The reason to be unsure of everything, if there is one.
    pub fn doubt(&self) -> Option<&Doubt> {
        self.doubt.as_ref()
    }

    /// The reasons to be unsure of single concerns.
    pub fn doubts(&self) -> impl Iterator<Item = (F::Concern, &Doubt)> {
        self.doubts.iter().map(|(concern, doubt)| (*concern, doubt))
    }
}

#[cfg(test)]
mod tests {
    use super::super::toy::{Concern::*, Slip::*, evidence};
    use super::*;

    #[test]
    fn a_wrong_jump_is_not_charged_again_to_the_double_jump() {
        let (jump, double) = ((Misplaces, &[Jump][..]), (Misplaces, &[Jump, DoubleJump][..]));
        for seen in [[jump, double], [double, jump]] {
            let concerns =
                Vec::from_iter(evidence(&[], &seen).failures().iter().map(Failure::concern));
            assert_eq!(concerns, [Some(Jump)]);
        }
    }

    #[test]
    fn a_failure_without_a_script_is_a_doubt_unless_its_runs_show_it_again() {
        for (again, failures) in [(&[(Refuses, &[Jump][..])][..], 1), (&[], 0)] {
            let mut seen = evidence(&[], &[(Refuses, &[Jump])]);
            seen.confirm_by_repeating(2, || evidence(&[], again));
            assert_eq!((seen.failures().len(), seen.doubts().count()), (failures, 1 - failures));
        }
    }

    #[test]
    fn failures_that_show_differently_are_two_faults_unless_one_is_named_as_a_cause() {
        let mut known = evidence(&[], &[(Refuses, &[Jump])]);
        known.failed(Failure::new(Misplaces, [DoubleJump]).or_due_to(Refuses, [vec![Step, Jump]]));
        assert_eq!(known.failures().len(), 1);
        known.failed(Failure::new(Misplaces, [Jump]));
        assert_eq!(known.failures().len(), 2);
    }
}
