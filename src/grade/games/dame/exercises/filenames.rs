//! The check that a save loads under each of several names.

use super::{Concern, Driver, Evidence, Failure, Fault, Halt, Naming, Player, Script, saves};
use crate::text::pattern;

/// Loads `script` as it names its start, and hands the run to `work`.
pub fn check(
    mut player: Player<'_>,
    script: &Script,
    evidence: &mut Evidence,
    work: impl Fn(&mut Driver<'_>) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let name = script.filename.as_deref().unwrap_or_default();
    let concerns: &[Concern] = if saves::is_official(name) {
        &[Concern::Suffix]
    } else {
        &[Concern::Suffix, Concern::SuffixOtherName]
    };
    player.terms.quirks.naming = Naming::Whole;
    player.run(script, evidence, |driver| {
        let awaited = driver.glance(None)?.map_or(Ok(()), Err);
        if !driver.seen().screen().shows_position() {
            return awaited
                .map_err(|halt| halt.map_failure(|failure| not_loaded(failure, concerns)));
        }
        let before_the_lists = driver.seen().text().split("[[").next().unwrap_or_default();
        if pattern!(r"(?i)\berror\b|not (be )?found|invalid file|does ?n.t exist")
            .is_match(before_the_lists)
        {
            let failure = driver
                .failure(Fault::ErrorBeforeLoading(name.to_owned()), concerns)
                .showing(before_the_lists);
            driver.evidence().failed(failure);
        }
        driver.evidence().worked(concerns.iter().copied());
        if !name.contains('.') {
            driver.evidence().worked([Concern::Attempt]);
        }
        awaited?;
        work(driver)
    })
}

fn not_loaded(failure: Failure, concerns: &[Concern]) -> Failure {
    failure.map_fault(|fault| Fault::NameNotLoaded(Box::new(fault))).about(concerns.iter().copied())
}
