//! Cuts a failing game down, for as long as it fails in the same way.

use crate::grade::games::unported::{Fault, RuleFailure};

const MOST_RUNS: usize = 60;

/// Plays a game's scripts against one student's program.
pub trait ScriptPlayer: Sized {
    /// What to type, from a start.
    type Script: Clone;
    /// The parts of the rules that a check can cover.
    type Concern: Copy + Ord;

    /// Plays `script` in a fresh run, and returns all that went wrong.
    fn failures_in(&self, script: &Self::Script) -> Vec<FailureOf<Self>>;

    /// Offers `shrinker` scripts that are smaller than its own, the likeliest first.
    fn try_smaller(&self, shrinker: &mut Shrinker<'_, Self>);
}

type FailureOf<P> = RuleFailure<<P as ScriptPlayer>::Concern, <P as ScriptPlayer>::Script>;

/// The smallest failing case so far.
pub struct Shrinker<'a, P: ScriptPlayer> {
    pub player: &'a P,
    pub best: FailureOf<P>,
    /// The script of `best`.
    pub script: P::Script,
    runs_left: usize,
}

/// The failure of the smallest script found to fail as `best` did.
pub fn shrink<P: ScriptPlayer>(player: &P, best: FailureOf<P>) -> FailureOf<P> {
    let Some(script) = best.script.clone() else {
        return best;
    };
    // Each run that hangs costs the whole time limit.
    let hangs = best.failure.fault == Fault::Timeout;
    let runs_left = if hangs { 1 } else { MOST_RUNS };
    let is_hidden = best.failure.is_hidden;
    let mut shrinker = Shrinker { player, best, script, runs_left };
    player.try_smaller(&mut shrinker);
    shrinker.best.failure.is_hidden = is_hidden;
    shrinker.best
}

impl<P: ScriptPlayer> Shrinker<'_, P> {
    /// Runs `script`, and keeps it if it fails as the last one did.
    pub fn attempt(&mut self, script: P::Script) -> bool {
        if self.runs_left == 0 {
            return false;
        }
        self.runs_left -= 1;
        let is_alike = |found: &FailureOf<P>| {
            found.kind.explains(&self.best.kind) && found.failure.fault == self.best.failure.fault
        };
        let Some(found) = self.player.failures_in(&script).into_iter().find(is_alike) else {
            return false;
        };
        self.script = found.script.clone().unwrap_or(script);
        self.best = found;
        true
    }
}
