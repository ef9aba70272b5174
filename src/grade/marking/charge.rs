//! Gives each fault to the one check that answers for it.

use super::{Evidence, Failure, Fault, Feedback, Outcome};
use crate::grade::dialogue::Doubt;

/// Which faults a check answers for.
pub enum Scope<C> {
    /// Any that its own games show. No other check is charged for those again, unless it covers them.
    OwnGames,
    /// Those of these concerns, whichever check's games show them.
    Covers(Vec<C>),
    /// Those that no other check answers for. It earns nothing unless `needs` was seen to work.
    /// A check that `has_first_claim` takes what its own games showed, though an earlier one could.
    Rest { needs: C, has_first_claim: bool },
}

/// One check, and what its own games have shown.
pub struct CheckEvidence<F: Fault> {
    pub scope: Scope<F::Concern>,
    pub evidence: Evidence<F>,
    /// A failure that is nothing to do with the rules, such as an unmet `expect`.
    pub own_failure: Option<Failure<F>>,
}

/// What a game knows of how its faults bear on each other.
pub trait Policy<F: Fault> {
    /// The student's own failure that kept `concerns` from being seen to work, if they were not. They
    /// then earn nothing, though the fault itself belongs to another check.
    fn obstacle(&self, pooled: &Evidence<F>, concerns: &[F::Concern]) -> Option<Failure<F>>;

    /// Whether enough of `concerns` was seen to work for their check to earn its points.
    fn has_seen_enough(&self, pooled: &Evidence<F>, concerns: &[F::Concern]) -> bool {
        concerns.iter().any(|concern| pooled.has_worked(*concern))
    }

    /// Whether a fault of `concern` costs marks here even if no check covers it.
    fn counts(&self, _concern: F::Concern) -> bool {
        true
    }

    /// Whether a fault of `concern` has already cost marks as part of something else.
    fn is_charged_elsewhere(&self, _concern: F::Concern) -> bool {
        false
    }
}

/// What the evidence comes to for one check.
#[derive(Clone)]
pub enum Verdict<F: Fault> {
    Worked,
    Failed(Failure<F>),
    Unsure(Doubt),
}

impl<F: Fault> Verdict<F> {
    pub fn failure(&self) -> Option<&Failure<F>> {
        match self {
            Self::Failed(failure) => Some(failure),
            Self::Worked | Self::Unsure(_) => None,
        }
    }

    pub fn outcome(&self) -> Outcome {
        self.outcome_with(Failure::feedback)
    }

    /// The outcome, for a game that has more to say of a failure than its fault does.
    pub fn outcome_with(&self, describe: impl FnOnce(&Failure<F>) -> Feedback) -> Outcome {
        match self {
            Self::Worked => Outcome::Passed,
            Self::Failed(failure) => describe(failure).into(),
            Self::Unsure(doubt) => Outcome::Unsure(doubt.clone()),
        }
    }
}

/// The verdict of each check. `pooled` is the evidence of all of them but those of [`Scope::OwnGames`].
pub fn mark<F: Fault>(
    checks: &[CheckEvidence<F>],
    pooled: &Evidence<F>,
    policy: &impl Policy<F>,
) -> Vec<Verdict<F>> {
    let own_games = checks.iter().filter(|check| matches!(check.scope, Scope::OwnGames));
    let charged = own_games.flat_map(|check| check.evidence.failures()).collect();
    let mut marking = Marking { checks, pooled, policy, charged };
    (0..checks.len()).map(|index| marking.verdict(index)).collect()
}

struct Marking<'a, F: Fault, P> {
    checks: &'a [CheckEvidence<F>],
    pooled: &'a Evidence<F>,
    policy: &'a P,
    /// The failures that some check already answers for.
    charged: Vec<&'a Failure<F>>,
}

impl<'a, F: Fault, P: Policy<F>> Marking<'a, F, P> {
    fn verdict(&mut self, index: usize) -> Verdict<F> {
        let check = &self.checks[index];
        if let Some(doubt) = check.evidence.doubt().or(self.pooled.doubt()) {
            return Verdict::Unsure(doubt.clone());
        }
        let (failure, doubt) = match &check.scope {
            Scope::OwnGames => (self.own_failure(check), self.own_doubt(check)),
            Scope::Covers(concerns) => self.pooled_findings(index, concerns),
            Scope::Rest { needs, .. } => self.pooled_findings(index, &[*needs]),
        };
        match (failure, doubt, &check.own_failure) {
            (Some(failure), ..) => Verdict::Failed(failure),
            (None, Some(doubt), _) => Verdict::Unsure(doubt),
            (None, None, Some(failure)) => Verdict::Failed(failure.clone()),
            (None, None, None) => Verdict::Worked,
        }
    }

    fn own_failure(&self, check: &CheckEvidence<F>) -> Option<Failure<F>> {
        let mut failures = check.evidence.failures().iter();
        failures.find(|it| it.concern().is_none_or(|concern| self.policy.counts(concern))).cloned()
    }

    /// Any doubt has cut the check's own games short, whatever it is about.
    fn own_doubt(&self, check: &CheckEvidence<F>) -> Option<Doubt> {
        check.evidence.doubts().next().map(|(_, doubt)| doubt.clone())
    }

    /// What stands against a check that earns its points only if `needs` were seen to work.
    fn pooled_findings(
        &mut self,
        index: usize,
        needs: &[F::Concern],
    ) -> (Option<Failure<F>>, Option<Doubt>) {
        if let Some(failure) = self.charge(index) {
            return (Some(failure), None);
        }
        if let Some((_, doubt)) = self.pooled.doubts().find(|(it, _)| self.is_about(index, *it)) {
            return (None, Some(doubt.clone()));
        }
        if let Some(failure) = self.policy.obstacle(self.pooled, needs) {
            return (Some(failure), None);
        }
        if self.policy.has_seen_enough(self.pooled, needs) {
            return (None, None);
        }
        (None, Some(never_reached(self.pooled)))
    }

    /// Whether a check could come to answer for `concern`.
    fn is_about(&self, index: usize, concern: F::Concern) -> bool {
        match &self.checks[index].scope {
            Scope::OwnGames => false,
            Scope::Covers(concerns) => concerns.contains(&concern),
            Scope::Rest { .. } => self.policy.counts(concern) && !self.is_covered(concern),
        }
    }

    /// Gives a check all the pooled failures that it answers for, and returns the first.
    fn charge(&mut self, index: usize) -> Option<Failure<F>> {
        let own = Vec::from_iter(
            self.pooled.failures().iter().filter(|failure| self.answers_for(index, failure)),
        );
        self.charged.extend(&own);
        own.first().copied().cloned()
    }

    fn answers_for(&self, index: usize, failure: &Failure<F>) -> bool {
        let Some(concern) = failure.concern() else {
            return false;
        };
        if self.policy.is_charged_elsewhere(concern) || !self.is_about(index, concern) {
            return false;
        }
        let is_the_rest = matches!(self.checks[index].scope, Scope::Rest { .. });
        let is_charged = self.charged.iter().any(|charged| charged.is_alike(failure));
        !is_the_rest || !(is_charged || self.belongs_to_a_later_check(index, failure))
    }

    fn is_covered(&self, concern: F::Concern) -> bool {
        self.checks.iter().any(
            |check| matches!(&check.scope, Scope::Covers(concerns) if concerns.contains(&concern)),
        )
    }

    fn belongs_to_a_later_check(&self, index: usize, failure: &Failure<F>) -> bool {
        let mut later = self.checks[index + 1..]
            .iter()
            .filter(|check| matches!(check.scope, Scope::Rest { has_first_claim: true, .. }));
        !has_shown(&self.checks[index], failure) && later.any(|check| has_shown(check, failure))
    }
}

fn has_shown<F: Fault>(check: &CheckEvidence<F>, failure: &Failure<F>) -> bool {
    check.evidence.failures().iter().any(|shown| shown.is_alike(failure))
}

/// Why no game came to a part of the rules, as far as that is known.
fn never_reached<F: Fault>(pooled: &Evidence<F>) -> Doubt {
    if let Some((_, doubt)) = pooled.doubts().next() {
        return doubt.clone();
    }
    match pooled.failures().first() {
        Some(failure) => {
            failure.as_doubt("the games stopped at another fault before they came to this")
        }
        None => Doubt::new("none of our games came to this, so it was not seen to work"),
    }
}

#[cfg(test)]
mod tests {
    use super::super::toy::{Concern, Concern::*, Slip, Slip::*, evidence};
    use super::*;

    const REST: Scope<Concern> = Scope::Rest { needs: Step, has_first_claim: true };

    /// Any fault is in the way of what has not worked.
    struct Plain;

    impl Policy<Slip> for Plain {
        fn obstacle(&self, pooled: &Evidence<Slip>, concerns: &[Concern]) -> Option<Failure<Slip>> {
            let has_worked = concerns.iter().any(|concern| pooled.has_worked(*concern));
            if has_worked { None } else { pooled.failures().first().cloned() }
        }
    }

    fn verdicts<const N: usize>(
        checks: [(Scope<Concern>, Evidence<Slip>); N],
    ) -> [&'static str; N] {
        let checks =
            checks.map(|(scope, evidence)| CheckEvidence { scope, evidence, own_failure: None });
        let mut pooled = Evidence::default();
        for check in checks.iter().filter(|check| !matches!(check.scope, Scope::OwnGames)) {
            pooled.absorb(check.evidence.clone());
        }
        let verdicts = mark(&checks, &pooled, &Plain);
        std::array::from_fn(|index| match verdicts[index] {
            Verdict::Worked => "worked",
            Verdict::Failed(_) => "failed",
            Verdict::Unsure(_) => "unsure",
        })
    }

    fn wrong_jump() -> Evidence<Slip> {
        evidence(&[Step, Jump], &[(Misplaces, &[Step, Jump])])
    }

    #[test]
    fn a_fault_fails_the_check_that_covers_it_whoever_found_it() {
        assert_eq!(
            verdicts([(REST, wrong_jump()), (Scope::Covers(vec![Jump]), Evidence::default())]),
            ["worked", "failed"]
        );
    }

    #[test]
    fn a_fault_that_nobody_covers_fails_only_the_first_check_that_showed_it() {
        let checks = [(REST, evidence(&[Step], &[])), (REST, wrong_jump()), (REST, wrong_jump())];
        assert_eq!(verdicts(checks), ["worked", "failed", "worked"]);
    }

    #[test]
    fn what_a_teachers_own_moves_showed_is_not_charged_to_the_other_games() {
        assert_eq!(
            verdicts([(REST, wrong_jump()), (Scope::OwnGames, wrong_jump())]),
            ["worked", "failed"]
        );
    }

    #[test]
    fn what_a_fault_kept_from_being_seen_earns_nothing() {
        assert_eq!(
            verdicts([
                (REST, wrong_jump()),
                (Scope::Covers(vec![DoubleJump]), Evidence::default())
            ]),
            ["failed", "failed"]
        );
    }

    #[test]
    fn what_was_never_reached_is_unsure() {
        let unseen = (Scope::Covers(vec![Jump]), Evidence::default());
        assert_eq!(verdicts([(REST, evidence(&[Step], &[])), unseen]), ["worked", "unsure"]);
    }

    #[test]
    fn a_doubt_of_one_concern_leaves_the_others_and_yields_to_a_fault_that_was_seen() {
        for (mut seen, due) in [(evidence(&[Step, Jump], &[]), "unsure"), (wrong_jump(), "failed")]
        {
            seen.unsure_of(Jump, Doubt::new("it asks for a colour"));
            let jumps = (Scope::Covers(vec![Jump]), Evidence::default());
            assert_eq!(verdicts([(REST, seen), jumps]), ["worked", due]);
        }
    }

    #[test]
    fn a_doubt_is_neither_a_pass_nor_a_failure() {
        let mut doubtful = wrong_jump();
        doubtful.unsure(Doubt::new("it asks for a colour"));
        assert_eq!(
            verdicts([(Scope::OwnGames, doubtful), (REST, evidence(&[Step], &[]))]),
            ["unsure", "worked"]
        );
    }
}
