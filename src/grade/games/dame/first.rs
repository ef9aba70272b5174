//! The check that either side may begin.

use super::concerns::Concern;
use super::run::{Checked, RuleFailure, Setting, fault, symptom};
use super::script::Script;
use crate::games::draughts::rules::{Position, Side};
use crate::grade::games::unported::Failure;

const PLIES: usize = 3;

/// Within `launches` new games each side must start one, and play must go on from it.
pub fn check(setting: Setting<'_>, launches: usize) -> Checked {
    let script = Script { filename: None, ..Script::new(Position::standard(), Vec::new()) };
    // For each side that has begun, what first went wrong, if anything did.
    let mut outcomes: [Option<Checked>; 2] = [None, None];
    for launch in 0..launches {
        if launch > 0 {
            setting.submission.renew_chance();
        }
        // A run that shows no game at all is put down to `b`, for whom the program was changed.
        let mut starter = Side::B;
        let (played, found) = Setting { takes_any_starter: true, ..setting }.apart(|playing| {
            playing.run(&script, |run| {
                let mut goes_on = run.await_turn(None);
                starter =
                    if run.screen.shows_position() { run.game.script.start.next } else { Side::B };
                while goes_on? && run.game.history.len() < PLIES && run.take_a_step()? {
                    goes_on = run.await_turn(None);
                }
                Ok(())
            })
        });
        let noted = found.faults().first().map_or(Ok(()), |found| Err(Box::new(found.clone())));
        outcomes[starter.index()].get_or_insert(noted.and(played));
        if outcomes.iter().all(Option::is_some) {
            break;
        }
    }
    let has_begun = outcomes.each_ref().map(Option::is_some);
    match outcomes {
        [None, Some(Err(found))] if found.kind.concern().is_none() => return Err(found),
        [Some(Ok(())), Some(Err(mut found))] if may_be_about_starting(&found) => {
            found.script = None;
            setting.note(found.about(&[Concern::FirstPlay]));
        }
        [_, b] => setting.pass(b.map(|_| Concern::FirstPlay)),
    }
    setting.pass(has_begun[1].then_some(Concern::Attempt));
    if has_begun == [true; 2] {
        setting.pass([Concern::First]);
        return Ok(());
    }
    let side = Side::BOTH[usize::from(has_begun[1])];
    let message = format!(
        "either side should be able to start, but {side} started all of {launches} new games"
    );
    Err(fault(symptom::MISSING, &[Concern::First], Failure::failed(message)))
}

/// The two games differ in their moves too, and the games of other exercises find what is wrong with those.
fn may_be_about_starting(found: &RuleFailure) -> bool {
    found.kind.concern() <= Some(Concern::Computer) && found.kind.symptom != symptom::COUNTER
}
