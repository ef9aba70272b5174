//! Cuts a failing game down, for as long as it fails in the same way.

use super::{Failure, Fault};

const MAX_RUNS: usize = 60;
/// A fault that rests on chance gets so many fresh runs in which to come again.
const MAX_REPEATS: usize = 8;

/// Plays a game's scripts against one student's program.
pub trait ScriptPlayer: Sized {
    type Fault: Fault;

    /// Plays `script` in a fresh run, and returns all that went wrong.
    fn failures_in(&self, script: &ScriptOf<Self>) -> Vec<Failure<Self::Fault>>;

    /// Offers `shrinker` scripts that are smaller than its own, the likeliest first.
    fn try_smaller(&self, shrinker: &mut Shrinker<'_, Self>);
}

type ScriptOf<P> = <<P as ScriptPlayer>::Fault as Fault>::Script;

/// The smallest failing case so far.
pub struct Shrinker<'a, P: ScriptPlayer> {
    player: &'a P,
    failure: Failure<P::Fault>,
    script: ScriptOf<P>,
    runs_left: usize,
}

/// The failure of the smallest script found to fail as `failure` did. It is confirmed if any has.
pub fn shrink<P: ScriptPlayer>(player: &P, failure: Failure<P::Fault>) -> Failure<P::Fault> {
    let Some(script) = failure.script().cloned() else {
        return failure;
    };
    // Each run that hangs costs the whole time limit.
    let runs_left = if failure.is_a_hang() { 1 } else { MAX_RUNS };
    let mut shrinker = Shrinker { player, failure, script, runs_left };
    player.try_smaller(&mut shrinker);
    shrinker.runs_left = if shrinker.failure.is_a_hang() { 1 } else { MAX_REPEATS };
    while !shrinker.failure.is_confirmed() && shrinker.runs_left > 0 {
        shrinker.attempt(shrinker.script.clone());
    }
    shrinker.failure
}

impl<'a, P: ScriptPlayer> Shrinker<'a, P> {
    pub fn player(&self) -> &'a P {
        self.player
    }

    pub fn failure(&self) -> &Failure<P::Fault> {
        &self.failure
    }

    /// The script that shows [`failure`](Self::failure).
    pub fn script(&self) -> &ScriptOf<P> {
        &self.script
    }

    /// Runs `script`, and keeps it if it fails as the last one did.
    pub fn attempt(&mut self, script: ScriptOf<P>) -> bool {
        if self.runs_left == 0 {
            return false;
        }
        self.runs_left -= 1;
        let status = self.failure.fault().status();
        let mut failures = self.player.failures_in(&script).into_iter();
        let Some(mut alike) =
            failures.find(|new| new.explains(&self.failure) && new.fault().status() == status)
        else {
            return false;
        };
        // A part of a hidden game gives it away as much as the whole.
        if self.failure.is_hidden() {
            alike.hide();
        }
        alike.confirm();
        self.script = alike.script().cloned().unwrap_or(script);
        self.failure = alike;
        true
    }
}

#[cfg(test)]
mod tests {
    use super::super::toy::{Concern, Slip};
    use super::*;

    /// A program that refuses the move 7, and misplaces a piece in a game of one move.
    struct Superstitious;

    impl ScriptPlayer for Superstitious {
        type Fault = Slip;

        fn failures_in(&self, script: &Vec<u8>) -> Vec<Failure<Slip>> {
            let slip = if script.len() == 1 { Slip::Misplaces } else { Slip::Refuses };
            let failure = Failure::new(slip, [Concern::Step]).with_script(Some(script.clone()));
            if script.contains(&7) { vec![failure] } else { Vec::new() }
        }

        fn try_smaller(&self, shrinker: &mut Shrinker<'_, Self>) {
            while shrinker.attempt(shrinker.script()[1..].to_vec()) {}
        }
    }

    #[test]
    fn a_failure_that_never_comes_again_becomes_a_doubt() {
        let mut evidence = super::super::Evidence::default();
        evidence.failed(Failure::new(Slip::Refuses, [Concern::Jump]).with_script(Some(vec![1, 2])));
        evidence.shrink(&Superstitious);
        assert!(evidence.failures().is_empty());
        assert_eq!(Vec::from_iter(evidence.doubts().map(|(concern, _)| concern)), [Concern::Jump]);
    }

    #[test]
    fn a_smaller_game_is_kept_only_while_it_fails_alike_and_stays_hidden() {
        let mut failure = Superstitious.failures_in(&vec![1, 2, 3, 7]).remove(0);
        failure.hide();
        let smallest = shrink(&Superstitious, failure);
        assert_eq!((smallest.script(), smallest.is_hidden()), (Some(&vec![3, 7]), true));
    }
}
