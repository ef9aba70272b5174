//! From evidence to marks, in one way for every game.
//!
//! Three ideas run through it. A game's `Concern` is a part of its rules. Its [`Fault`] is what a
//! program did wrong. A [`Failure`] is a fault that was seen in a run, with the concerns that were at
//! work and an example. A judge gathers those, and what worked, as [`Evidence`]. [`shrink`] makes the
//! examples small, [`mark`] gives each fault to one check, and only an [`Outcome`] has it in words.

mod charge;
mod evidence;
mod failure;
mod outcome;
mod repro;
mod shrink;

pub use charge::{CheckEvidence, Policy, Scope, Verdict, mark};
pub use evidence::Evidence;
pub use failure::{Failure, Fault};
pub use outcome::{CheckStatus, Feedback, Outcome};
pub use repro::{Repro, Save};
pub use shrink::{ScriptPlayer, Shrinker, shrink};

/// A game of three concerns, for the tests of this module.
#[cfg(test)]
mod toy {
    use super::*;

    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub enum Concern {
        Step,
        Jump,
        DoubleJump,
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
    #[error("{self:?}")]
    pub enum Slip {
        Refuses,
        Misplaces,
    }

    impl Fault for Slip {
        type Concern = Concern;
        type Symptom = Self;
        type Script = Vec<u8>;

        fn symptom(&self) -> Self {
            *self
        }

        fn heading(&self, _: Option<Concern>) -> String {
            self.to_string()
        }

        fn stop(&self) -> Option<&crate::grade::dialogue::Stop> {
            None
        }
    }

    pub fn evidence(worked: &[Concern], failed: &[(Slip, &[Concern])]) -> Evidence<Slip> {
        let mut evidence = Evidence::default();
        evidence.worked(worked.iter().copied());
        for (slip, concerns) in failed {
            evidence.failed(Failure::new(*slip, concerns.iter().copied()));
        }
        evidence
    }
}
