//! The formats that only Fifteen has, and how its grids are known.
//!
//! `keys` is what the course's program reads and `log` what it writes. Neither states a size, so
//! both infer one and [`begin`] there. `boards` is a published set of puzzles.

pub mod boards;
pub mod grid;
pub mod keys;
pub mod log;

use super::rules::Goal;
use super::{ENTRY, Fifteen};
use crate::model::{Context, Draft, Field, Probe, RecordStart, Unwritable, Verdict};
use crate::referee::{self, Played};

fn is_asked_for(probe: &Probe<'_>) -> bool {
    probe.game.is_some_and(|game| game.is(&ENTRY))
}

/// The match at the start of a record whose content suggests `size`. The user's start or size wins.
fn begin(size: usize, context: &mut Context<'_>, verdict: &mut Verdict) -> Option<Played<Fifteen>> {
    let rules = (context.settings.start.is_none()).then(|| Field::made(format!("size={size}"), ""));
    let begun = referee::begin(&ENTRY, rules.as_ref(), &RecordStart::Standard, context, verdict)?;
    Played::of(begun.as_ref()).cloned()
}

/// The match to write in a format that assumes the standard start and shows only a true result.
fn match_to_write<'a>(draft: &mut Draft<'a>) -> Result<&'a Played<Fifteen>, Unwritable> {
    let played = Played::<Fifteen>::of(draft.played).ok_or(Unwritable::OtherGame)?;
    if let Some(start) = draft.played.custom_start() {
        let loss = format!("the start (read it with `--start \"{start}\"`)");
        draft.lose(loss);
    }
    if played.game().goal != Goal::BlankLast {
        draft.lose("the goal (read it with `--rules goal=blank-first`)");
    }
    draft.lose_unproven_result();
    Ok(played)
}
