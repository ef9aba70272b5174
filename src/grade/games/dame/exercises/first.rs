//! The check that either side may begin.

use super::{Concern, Driver, Evidence, Failure, Fault, Halt, Player, Script};
use crate::games::draughts::rules::Side;
use crate::grade::games::dame::fault::Symptom;

/// How many moves show that play goes on from a start.
const PLIES: usize = 3;

/// Within so many new `games` each side must start one, and play must go on from it.
pub fn check(mut player: Player<'_>, games: usize, evidence: &mut Evidence) -> Result<(), Halt> {
    player.terms.takes_any_starter = true;
    // How the first game that each side began has gone.
    let mut openings: [Option<Result<(), Halt>>; 2] = [None, None];
    for game in 0..games {
        if game > 0 {
            player.submission().renew_chance();
        }
        let (starter, opening) = open_a_game(player);
        openings[starter.index()].get_or_insert(opening);
        if openings.iter().all(Option::is_some) {
            break;
        }
    }
    let [has_a_begun, has_b_begun] = openings.each_ref().map(Option::is_some);
    match openings {
        // The program does not get as far as a game.
        [None, Some(Err(halt))] if halt.concern().is_none() => return Err(halt),
        [Some(Ok(())), Some(Err(halt))] if may_be_about_starting(&halt) => {
            halt.map_failure(|failure| failure.about([Concern::FirstPlay]).with_script(None))
                .add_to(evidence);
        }
        [_, Some(_)] => evidence.worked([Concern::FirstPlay]),
        [_, None] => {}
    }
    if has_b_begun {
        evidence.worked([Concern::Attempt]);
    }
    if has_a_begun && has_b_begun {
        evidence.worked([Concern::First]);
        return Ok(());
    }
    let side = if has_b_begun { Side::B } else { Side::A };
    Err(Failure::new(Fault::OneStarter { side, games }, [Concern::First]).into())
}

/// The side that begins a new game, and the first thing that goes wrong in its first moves.
fn open_a_game(player: Player<'_>) -> (Side, Result<(), Halt>) {
    // A run that shows no game at all is put down to `b`, for whom the program was changed.
    let mut starter = Side::B;
    let mut noted = Evidence::default();
    let played = player.run(&Script::new_game(Side::A), &mut noted, |driver| {
        let goes_on = driver.await_turn(None);
        if driver.seen().screen().shows_position() {
            starter = driver.game().script().start.next;
        }
        if goes_on? { play_on(driver) } else { Ok(()) }
    });
    (starter, noted.failures().first().map_or(played, |failure| Err(failure.clone().into())))
}

fn play_on(driver: &mut Driver<'_>) -> Result<(), Halt> {
    while driver.game().history().len() < PLIES
        && driver.take_a_step()?
        && driver.await_turn(None)?
    {}
    Ok(())
}

/// The two games differ in their moves too, and the games of other exercises find what is wrong with those.
fn may_be_about_starting(halt: &Halt) -> bool {
    halt.concern() <= Some(Concern::Computer) && halt.symptom() != Some(Symptom::Counter)
}
