//! From what a program got right and wrong to the checks that it passes.

mod failure;
mod findings;
mod shrink;

pub use failure::{Failure, Fault, Repro, RuleFailure, Save, clip};
pub use findings::{Findings, Kind};
pub use shrink::{ScriptPlayer, Shrinker, shrink};
