//! The check that either side may begin.

use super::{Concern, Driver, Evidence, Failure, Fault, Halt, Player, Script, Topic};
use crate::games::draughts::rules::Side;
use crate::grade::games::dame::dialect::Answer;
use crate::grade::games::dame::fault::Symptom;

/// How many moves show that play goes on from a start.
const PLIES: usize = 3;

/// Within so many new `games` each side must start one, and play must go on from it.
pub fn check(mut player: Player<'_>, games: usize, evidence: &mut Evidence) -> Result<(), Halt> {
    player.terms.takes_any_starter = true;
    // How the first game that each side began has gone.
    let mut openings: [Option<Result<(), Halt>>; 2] = [None, None];
    let mut has_shown_a_game = false;
    for game in 0..games {
        if game > 0 {
            player.submission().renew_chance();
        }
        let (starter, opening) = open_a_game(player);
        has_shown_a_game |= starter.is_some();
        // A run that shows no game at all is put down to `b`, for whom the program was changed.
        openings[starter.unwrap_or(Side::B).index()].get_or_insert(opening);
        if openings.iter().all(Option::is_some) {
            break;
        }
    }
    let is_a_fine = matches!(openings[0], Some(Ok(())));
    match openings {
        [Some(_), Some(b_opening)] => {
            evidence.worked([Concern::Attempt, Concern::First]);
            match b_opening {
                Err(halt) if may_be_about_starting(&halt) && is_a_fine => halt
                    .map_failure(|failure| failure.about([Concern::FirstPlay]).with_script(None))
                    .add_to(evidence),
                _ => evidence.worked([Concern::FirstPlay]),
            }
            Ok(())
        }
        // No run has got as far as a game.
        [None, Some(Err(halt))] if !has_shown_a_game => Err(halt),
        [a_opening, _] => {
            let side = if a_opening.is_some() { Side::A } else { Side::B };
            let failure = Failure::new(Fault::OneStarter { side, games }, [Concern::First]);
            if may_have_spoilt_a_toss(player) {
                return Err(Halt::Unsure(
                    None,
                    failure
                        .as_doubt("our answer to one of its first questions may decide who starts"),
                ));
            }
            if side == Side::B {
                evidence.worked([Concern::Attempt]);
            }
            Err(failure.into())
        }
    }
}

/// Whether a program that draws random numbers was given a name for what may be a call of heads or tails.
fn may_have_spoilt_a_toss(player: Player<'_>) -> bool {
    let mut named =
        player.dialect.questions().iter().filter(|known| *known.answer() == Answer::Name);
    let prompts = player.launcher.prompts();
    player.submission().uses_chance()
        && named.any(|known| prompts.understand(known.asked().text()).topic == Topic::Unknown)
}

/// The side that begins a new game, and the first thing that goes wrong in its first moves.
fn open_a_game(player: Player<'_>) -> (Option<Side>, Result<(), Halt>) {
    let mut starter = None;
    let mut noted = Evidence::default();
    let played = player.run(&Script::new_game(Side::A), &mut noted, |driver| {
        let goes_on = driver.await_turn(None);
        if driver.seen().screen().shows_position() {
            starter = Some(driver.game().script().start.next);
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
