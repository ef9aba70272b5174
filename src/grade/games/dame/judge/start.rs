//! How a game begins: whether its start is loaded, and which side moves first.

use super::{Concern, Fault, Halt, Judge, Seen, View};
use crate::games::draughts::rules::{First, Position, Rules, Side};
use crate::grade::dialogue::Doubt;
use crate::grade::games::dame::driver::Topic;
use crate::grade::marking::CheckStatus;

pub fn loaded(judge: &mut Judge) {
    judge.at_work = vec![opening(judge)];
    judge.keys = Some(Vec::new());
}

pub fn could_not_load(judge: &mut Judge, seen: &Seen, has_agreed: bool) -> Halt {
    // A program that shows a game has not waited for a file's name.
    if seen.screen().shows_position() && seen.is_waiting() {
        return judge
            .failure(seen, Fault::AsksForNoFile)
            .about([opening(judge)])
            .showing(seen.reply())
            .into();
    }
    if !has_agreed {
        return judge.unexpected(seen, "the question `Do you want to load a saved game?`");
    }
    judge.at_work = vec![opening(judge)];
    judge.unexpected(seen, "the question `Enter the filename:`")
}

fn opening(judge: &Judge) -> Concern {
    if judge.game.script().filename.is_some() { Concern::Loading } else { Concern::NewGame }
}

/// Takes the side that the program has chosen to begin, or asks for another run.
pub fn follow_starter(judge: &mut Judge, seen: &Seen) -> Result<(), Halt> {
    let is_free_to_choose = judge.game.terms().allowances.either_side_starts;
    if !seen.screen().shows_position() {
        // It may be only the side that chance chose that it cannot begin with.
        let has_crashed =
            seen.stop().is_some_and(|stop| CheckStatus::of(stop) == CheckStatus::Crashed);
        return if has_crashed && is_free_to_choose && judge.may_restart {
            Err(Halt::Restart)
        } else {
            Ok(())
        };
    }
    let wanted = judge.game.position().next;
    let has_moved = if is_free_to_choose { side_that_has_moved(judge.view(seen)) } else { None };
    if has_moved == Some(Side::A) {
        return Err(Halt::Unsure(
            None,
            Doubt::new("the program moves for a by itself, so we cannot set up a position for it"),
        ));
    }
    let due = due_starter(judge);
    let is_other = due.is_none() && may_have_begun_stuck(judge, seen, wanted.other());
    let unnamed = if is_other { wanted.other() } else { wanted };
    let shown = has_moved.or(seen.screen().side_to_move()).unwrap_or(unnamed);
    if let Some(due) = due
        && due != shown
    {
        let failure = judge.failure(seen, Fault::WrongStarter { due, shown });
        judge.note(seen, failure.about([Concern::NewGame]).with_script(None));
    }
    if shown != wanted && due != Some(Side::B) && judge.may_restart {
        return Err(Halt::Restart);
    }
    judge.game.set_starter(shown);
    Ok(())
}

/// Whether `side` has begun and has no move, which leaves no list to know it by.
fn may_have_begun_stuck(judge: &Judge, seen: &Seen, side: Side) -> bool {
    let (rules, position) = (judge.game.rules(), judge.game.position());
    let is_stuck = |side| !Rules { teleport: false, ..rules }.can_move(&position.with_next(side));
    // Where neither side can move, only another run can show whether chance has chosen.
    let ends_too_soon =
        judge.game.must_teleport() && (!seen.is_waiting() || seen.screen().has_ended());
    let ends_otherwise = judge.may_restart
        && (ends_too_soon || seen.screen().check_ending(&rules, position).is_err());
    is_stuck(side) && seen.topic() != Topic::Piece && (!is_stuck(side.other()) || ends_otherwise)
}

/// The side that has to begin, if the rules leave no choice.
fn due_starter(judge: &Judge) -> Option<Side> {
    let terms = judge.game.terms();
    match terms.rules.first {
        _ if terms.allowances.either_side_starts || terms.takes_any_starter => None,
        First::A => Some(Side::A),
        First::B if judge.game.script().filename.is_none() => Some(Side::B),
        First::B | First::Any => None,
    }
}

/// The side for which the program has made a move before it shows its first position.
fn side_that_has_moved(view: View<'_>) -> Option<Side> {
    let (rules, start) = (view.game.rules(), view.game.position());
    if is_shown(view, start) {
        return None;
    }
    Side::BOTH.into_iter().find(|&side| {
        let before = start.with_next(side);
        (side == Side::B && view.has_computer_moved())
            || rules
                .moves(&before)
                .into_iter()
                .any(|play| is_shown(view, &rules.after(&before, play)))
    })
}

fn is_shown(view: View<'_>, position: &Position) -> bool {
    view.screen().differences(position).is_empty()
}
