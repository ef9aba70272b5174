//! The check that a save loads under each of several names.

use super::concerns::Concern;
use super::profile::Naming;
use super::run::{Checked, Run, Setting, symptom};
use super::saves;
use super::script::Script;
use crate::text::pattern;

/// Loads `script` as it names its start, and hands the run to `work`.
pub fn check(
    mut setting: Setting<'_>,
    script: &Script,
    mut work: impl FnMut(&mut Run<'_>) -> Checked,
) -> Checked {
    let name = script.filename.as_deref().unwrap_or_default();
    let concerns = &[Concern::Suffix, Concern::SuffixOtherName]
        [..if saves::is_official(name) { 1 } else { 2 }];
    setting.habits.naming = Naming::Whole;
    setting.run(script, |run| {
        let awaited = run.glance(None)?;
        if !run.screen.shows_position() {
            // Whether it gives up, crashes or asks again, it is one fault.
            return awaited.map_err(|mut found| {
                found.kind.symptom =
                    if found.is_a_fault() { symptom::MISSING } else { found.kind.symptom };
                found.about(concerns)
            });
        }
        let said = run.talk.heard().split("[[").next().unwrap_or_default();
        if pattern!(r"(?i)\berror\b|not (be )?found|invalid file|does ?n.t exist").is_match(said) {
            let mut found = run
                .fail(
                    symptom::WORDS,
                    format!("`{name}` is loaded, but the program reports an error first"),
                )
                .showing(said);
            found.script = None;
            setting.note(found.about(concerns));
        }
        setting.pass(
            concerns.iter().copied().chain((!name.contains('.')).then_some(Concern::Attempt)),
        );
        awaited.and_then(|()| work(run))
    })
}
