//! How Fifteen's faults bear on each other when they are charged to checks.

use super::concern::Concern;
use super::fault::{Evidence, Failure, Fault, Symptom};
use crate::grade::marking::{Fault as _, Feedback, Policy};

/// The concerns whose faults most often keep another from being tried, the likeliest first.
const OBSTACLES: [Concern; 3] = [Concern::Slide, Concern::PlayOn, Concern::Start];

pub struct FifteenPolicy {
    misses_every_win: bool,
}

impl FifteenPolicy {
    pub fn given(pooled: &Evidence) -> Self {
        let misses_a_win = pooled
            .failure_of(Concern::Win)
            .is_some_and(|failure| failure.fault().symptom() == Symptom::MissedWin);
        Self { misses_every_win: misses_a_win && !pooled.has_worked(Concern::Win) }
    }
}

impl Policy<Fault> for FifteenPolicy {
    fn obstacle(&self, pooled: &Evidence, concerns: &[Concern]) -> Option<Failure> {
        if concerns.iter().any(|concern| pooled.has_worked(*concern)) {
            return None;
        }
        let likeliest = OBSTACLES.into_iter().find_map(|concern| pooled.failure_of(concern));
        let failure = likeliest.or(pooled.failures().first())?.clone();
        // A program that was never launched fails every check alike.
        if failure.script().is_none() {
            return Some(failure);
        }
        Some(failure.map_fault(|fault| Fault::Obstacle(Box::new(fault))))
    }

    /// A win test that takes another board for the solved one, and so misses that, is one fault.
    fn is_charged_elsewhere(&self, concern: Concern) -> bool {
        concern == Concern::PlayOn && self.misses_every_win
    }
}

/// Puts `failure` into words. An edge can be to blame only in a program that `has_slid` a tile elsewhere.
pub fn feedback(failure: &Failure, has_slid: bool) -> Feedback {
    if has_slid {
        return failure.feedback();
    }
    failure.clone().map_fault(Fault::without_hint_of_damage).feedback()
}

#[cfg(test)]
mod tests {
    use super::super::scripts::Script;
    use super::*;
    use crate::grade::dialogue::Stop;

    fn seen_in_play(fault: Fault, concern: Concern) -> Failure {
        Failure::new(fault, [concern]).with_script(Some(Script::of(3, &[])))
    }

    fn obstacle_to_a_win(pooled: &Evidence) -> Option<String> {
        let obstacle = FifteenPolicy::given(pooled).obstacle(pooled, &[Concern::Win])?;
        Some(obstacle.fault().to_string())
    }

    #[test]
    fn what_never_worked_is_put_down_to_the_likeliest_fault() {
        let mut pooled = Evidence::default();
        pooled.failed(Failure::new(Fault::NotLaunched(Stop::DoesNotCompile(String::new())), []));
        assert_eq!(obstacle_to_a_win(&pooled).unwrap(), "the program does not compile");
        pooled.failed(seen_in_play(Fault::RunsTogether, Concern::Drawing));
        pooled.failed(seen_in_play(Fault::Stopped(Stop::Abandoned), Concern::Slide));
        assert_eq!(
            obstacle_to_a_win(&pooled).unwrap(),
            "this could not be tried, since the program was not run to the end"
        );
        pooled.worked([Concern::Win]);
        assert_eq!(obstacle_to_a_win(&pooled), None);
    }

    #[test]
    fn an_early_win_costs_nothing_more_if_every_true_win_is_missed() {
        let mut pooled = Evidence::default();
        pooled.failed(seen_in_play(Fault::MissedWin { size: 3 }, Concern::Win));
        assert!(FifteenPolicy::given(&pooled).is_charged_elsewhere(Concern::PlayOn));
        pooled.worked([Concern::Win]);
        assert!(!FifteenPolicy::given(&pooled).is_charged_elsewhere(Concern::PlayOn));
    }
}
