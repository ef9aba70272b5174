//! Looks for the faults that our own build of C hides, by giving unset variables a wild value.
//!
//! A search for a number that is no tile finds nothing, and may leave its row and column unset. A
//! wild row is next to no blank, but at the student's desk it may hold that of the last search.

use super::check::{Check, Task};
use super::concern::Concern;
use super::fault::{Evidence, Failure, Fault};
use super::player::Player;
use crate::grade::marking::{ScriptPlayer, shrink};

/// The rounds of a check that are played again. The first are on its smallest boards.
const MAX_ROUNDS: usize = 2;
/// Memory may hold part of an address, which differs from run to run. A fault must come in each of
/// so many further runs, or the mark would go by chance.
const REPEATS: usize = 5;

/// Plays the games with mistakes again on a plain build, and adds what goes wrong at an unknown number.
pub fn look_for_faults(player: &Player<'_>, checks: &[Check], pooled: &mut Evidence) {
    let Some(check) = checks.iter().find(|check| tries_refusals(check)) else {
        return;
    };
    player.submission().with_plain_build(&mut || {
        if let Some(mut failure) = first_failure(player, check) {
            if check.is_hidden {
                failure.hide();
            }
            pooled.failed(failure.map_fault(|fault| Fault::Unset(Box::new(fault))));
        }
    });
}

fn tries_refusals(check: &Check) -> bool {
    check.covers.contains(&Concern::Refusal)
        && matches!(check.task, Task::Games { has_mistakes: true, .. })
}

fn first_failure(player: &Player<'_>, check: &Check) -> Option<Failure> {
    for round in check.rounds().iter().take(MAX_ROUNDS) {
        let run = player.play(round.size(), round.clock(), |opening| round.script(opening));
        let Some(failure) = run.judgement.failures.into_iter().find(is_a_move_by_an_unknown_number)
        else {
            continue;
        };
        let failure = shrink(player, failure);
        if (0..REPEATS).all(|_| comes_again(player, &failure)) {
            return Some(failure);
        }
    }
    None
}

/// Memory also holds what our stand-ins for the course's library left there, so a crash or a stray
/// number may not be what the student would see. A real tile's place is from the program's own search.
fn is_a_move_by_an_unknown_number(failure: &Failure) -> bool {
    let last_turn = failure.script().and_then(|script| script.turns().last());
    failure.fault().moves_a_tile()
        && last_turn.is_some_and(|(board, number)| board.tile(number).is_none())
}

fn comes_again(player: &Player<'_>, failure: &Failure) -> bool {
    let failures = failure.script().map(|script| player.failures_in(script)).unwrap_or_default();
    failures.iter().any(|other| other.is_alike(failure))
}
