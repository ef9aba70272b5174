//! Whether a program has attempted an exercise. That it has not is a finding too, and needs evidence.

use super::DameSuite;
use super::checks::{Check, Task};
use super::concerns::{self, Concern};
use super::fault::{Evidence, Failure, Lack};
use super::profile::Profile;
use crate::games::draughts::rules::{Crown, Rules};
use crate::grade::dialogue::Doubt;
use crate::grade::marking::{CheckStatus, Fault as _};

/// What the program lacks, if neither its profile nor the `evidence` has a sign of the exercise.
pub fn lack(
    suite: &DameSuite,
    profile: &Profile,
    wanted: &Rules,
    evidence: &[Evidence],
) -> Option<Lack> {
    let has_computer = suite.has_computer();
    if evidence.iter().any(|own| own.has_worked(Concern::Attempt))
        || shows_any(wanted, profile)
        || (has_computer && profile.tries_computer)
    {
        None
    } else if !concerns::of_rules(wanted).is_empty() {
        Some(Lack::Rules(suite.rule_sets.clone()))
    } else if has_computer {
        Some(Lack::Computer)
    } else if suite.checks.iter().any(Check::has_own_task) {
        let first = evidence.iter().flat_map(Evidence::failures).next();
        Some(
            first.map_or(Lack::Anything, |failure| Lack::Sought(Box::new(failure.fault().clone()))),
        )
    } else {
        // The assignment asks for nothing new.
        None
    }
}

/// Why the exercise may have been attempted after all, if its places were not all seen as issued.
pub fn doubt_of_lack(
    suite: &DameSuite,
    profile: &Profile,
    wanted: &Rules,
    evidence: &[Evidence],
) -> Option<Doubt> {
    let mut sought = concerns::of_rules(wanted);
    sought.extend(suite.has_computer().then_some(Concern::Computer));
    if let Some((_, doubt)) = profile.doubts.iter().find(|(it, _)| sought.contains(it)) {
        return Some(doubt.clone());
    }
    for own in evidence {
        if let Some(doubt) = own.doubt().or(own.doubts().next().map(|(_, doubt)| doubt)) {
            return Some(doubt.clone());
        }
        let is_foreign = |failure: &Failure| failure.concern().is_none_or(Concern::is_a_rule);
        if let Some(failure) = own.failures().first()
            && own.failures().iter().all(is_foreign)
        {
            return Some(failure.as_doubt("another fault hides whether this was attempted"));
        }
    }
    None
}

/// Whether there was a program or a file for `check` to look at, with a sign of any task of its own.
pub fn shows_an_attempt(check: &Check, evidence: &Evidence) -> bool {
    !matches!(check.task, Task::Share)
        && evidence.doubt().is_none()
        && !evidence.failures().iter().any(is_about_absence)
        && (!check.has_own_task() || evidence.has_worked(Concern::Attempt))
}

pub fn is_about_absence(failure: &Failure) -> bool {
    failure.fault().status() == CheckStatus::Missing
}

/// Whether the program shows a sign of one of the options of `set`.
pub fn shows_any(set: &Rules, profile: &Profile) -> bool {
    let mut shown = concerns::of_rules(&profile.rules);
    // The exam's rules jump opponents too, which is no attempt at anything else.
    if profile.rules.crown == Crown::Replace && set.crown != Crown::Replace && set.capture {
        shown.retain(|concern| *concern != Concern::JumpOpponent);
    }
    concerns::of_rules(set).iter().any(|concern| shown.contains(concern))
}
