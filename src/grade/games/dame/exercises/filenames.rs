//! The check that a save loads under each of several names.

use super::{
    ABSENT, Concern, Driver, Evidence, Failure, Fault, Halt, Naming, Player, Script, saves,
};
use crate::grade::dialogue::File;
use crate::grade::games::dame::dialect::shape;
use crate::grade::games::dame::scripts::OTHER_START;
use crate::text;

/// Loads `script` under each of `names`, and hands each run to `work`.
pub fn check(
    mut player: Player<'_>,
    script: &Script,
    names: &[String],
    evidence: &mut Evidence,
    work: impl Fn(&mut Driver<'_>) -> Result<(), Halt>,
) {
    player.terms.quirks.naming = Naming::Whole;
    let complaint = complaint(player, script);
    for name in names {
        let named = Script { filename: Some(name.clone()), ..script.clone() };
        if let Err(halt) = load(player, &named, complaint.as_deref(), evidence, &work) {
            halt.add_to(evidence);
        }
    }
}

/// Loads `script` as it names its start, which must not bring the `complaint` of a missing file.
fn load(
    player: Player<'_>,
    script: &Script,
    complaint: Option<&str>,
    evidence: &mut Evidence,
    work: impl Fn(&mut Driver<'_>) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let name = script.filename.as_deref().unwrap_or_default();
    let concerns: &[Concern] = if saves::is_official(name) {
        &[Concern::Suffix]
    } else {
        &[Concern::Suffix, Concern::SuffixOtherName]
    };

    player.run(script, evidence, |driver| {
        let awaited = driver.glance(None)?.map_or(Ok(()), Err);
        if !driver.seen().screen().shows_position() {
            return awaited
                .map_err(|halt| halt.map_failure(|failure| not_loaded(failure, concerns)));
        }
        let screen = driver.seen().screen();
        let complaint =
            screen.remarks().iter().find(|line| complaint == Some(&shape_without(name, line)));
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

/// The shape of the line that the program prints for a file that does not exist, and not for `script`'s.
fn complaint(player: Player<'_>, script: &Script) -> Option<String> {
    let present = Script { filename: Some(OTHER_START.to_owned()), ..script.clone() };
    let files = saves::files_for(&present, Naming::Whole);
    let complaint = first_remark(player, script, ABSENT, &files)?;
    let is_usual = complaint.split(' ').all(|word| player.dialect.usual_words().contains(word));
    if is_usual || first_remark(player, script, OTHER_START, &files).as_ref() == Some(&complaint) {
        return None;
    }
    Some(complaint)
}

/// The shape of the first thing that the program says when it is given `name`, without that name.
fn first_remark(player: Player<'_>, script: &Script, name: &str, files: &[File]) -> Option<String> {
    let named = Script { filename: Some(name.to_owned()), ..script.clone() };
    let said = player.run_with(&named, files, &mut Evidence::default(), |driver| {
        Ok(driver.seen().screen().remarks().first().map(|line| shape_without(name, line)))
    });
    said.ok()?
}

/// The shape of `line`, which is then the same whichever file it speaks of.
fn shape_without(name: &str, line: &str) -> String {
    let stem = text::without_txt(name);
    let words = line.split(|c: char| !c.is_alphanumeric());
    shape(&Vec::from_iter(words.filter(|word| ![stem, "txt"].contains(word))).join(" "))
}

fn not_loaded(failure: Failure, concerns: &[Concern]) -> Failure {
    failure.map_fault(|fault| Fault::NameNotLoaded(Box::new(fault))).about(concerns.iter().copied())
}
