//! The check that a save loads under each of several names.

use std::collections::BTreeSet;

use super::{Concern, Driver, Evidence, Failure, Fault, Halt, Naming, Player, Script, saves};
use crate::grade::games::dame::dialect::shape;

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
    let complaints = complaints(player, script);
    player.run(script, evidence, |driver| {
        let awaited = driver.glance(None)?.map_or(Ok(()), Err);
        if !driver.seen().screen().shows_position() {
            return awaited
                .map_err(|halt| halt.map_failure(|failure| not_loaded(failure, concerns)));
        }
        let screen = driver.seen().screen();
        let complaint = screen.remarks().iter().find(|line| complaints.contains(&shape(line)));
        if complaint.is_some() || screen.error.is_some() {
            let said = complaint.or(screen.remarks().first()).map_or("", String::as_str);
            let failure =
                driver.failure(Fault::ErrorBeforeLoading(name.to_owned()), concerns).showing(said);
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

/// The shapes of the lines that the program prints for a file that does not exist, and not for `script`'s
/// under its whole name.
fn complaints(player: Player<'_>, script: &Script) -> BTreeSet<String> {
    let files = saves::files_for(script, Naming::Whole);
    let on_disk = script.filename.as_deref().map(|name| saves::name_on_disk(name, Naming::Whole));
    let [absent, present] = [Some("absent.txt".to_owned()), on_disk].map(|filename| {
        let named = Script { filename, ..script.clone() };
        let said = player.run_with(&named, &files, &mut Evidence::default(), |driver| {
            Ok(driver
                .seen()
                .screen()
                .remarks()
                .first()
                .map(|line| shape(&line.replace("absent", ""))))
        });
        BTreeSet::from_iter(said.ok().flatten())
    });
    let mut complaints = &absent - &present;
    complaints
        .retain(|shape| !shape.split(' ').all(|word| player.dialect.usual_words().contains(word)));
    complaints
}

fn not_loaded(failure: Failure, concerns: &[Concern]) -> Failure {
    failure.map_fault(|fault| Fault::NameNotLoaded(Box::new(fault))).about(concerns.iter().copied())
}
