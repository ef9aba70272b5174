//! The computer player's replies, which are read off the screen.

use super::position::is_misplaced;
use super::{Concern, Failure, Fault, Halt, Judge, Seen, View};
use crate::games::draughts::rules::{Move, MoveKind, Piece, Side, Square};
use crate::grade::games::dame::concerns;
use crate::grade::games::dame::driver::Topic;
use crate::grade::games::dame::fault::Symptom;

/// A piece of the computer's that is shown away from its square: from where, and where.
type Moved = (Piece, Square, Square);

/// Makes the computer's reply in the true game, if the screen should show one by now.
pub fn follow(judge: &mut Judge, seen: &Seen, is_offering: bool) -> Result<(), Halt> {
    let view = judge.view(seen);
    let moved = Vec::from_iter(view.moved_pieces(Side::B));
    if moved.is_empty() {
        if judge.game.must_teleport() && judge.game.terms().allowances.computer_without_teleport {
            return Err(Halt::OffScript);
        }
        let may_be_yet_to_come = is_offering && !has_lost_a_new_dame(view);
        if !judge.game.goes_on() || may_be_yet_to_come || seen.stop().is_some() {
            return Ok(());
        }
    }
    let mut choices = judge.game.legal_moves();
    choices.retain(|play| play.kind != MoveKind::Skip || !view.shows_computers_turn());
    let asks_us = moved.is_empty()
        && seen.topic() == Topic::Piece
        && seen.screen().side_to_move() == Some(Side::B);
    if !asks_us && let Some(reply) = likeliest_reply(view, &choices, &moved) {
        judge.advance(reply);
        return Ok(());
    }
    // If it is our own move that has gone wrong, the comparison of the position will say so.
    if has_our_move_gone_wrong(view) {
        return Ok(());
    }
    Err(no_legal_reply(judge, seen, &choices, moved, asks_us).into())
}

/// Whether a piece that the computer could crown is missing, which is all that shows of such a reply.
fn has_lost_a_new_dame(view: View<'_>) -> bool {
    view.game.legal_moves().iter().any(|play| {
        view.game.position().promotes(play.from, play.to)
            && view.screen().placement(Side::B, play.piece).is_none()
    })
}

/// The move that the computer has made, even with a wrong result.
fn likeliest_reply(view: View<'_>, choices: &[Move], moved: &[Moved]) -> Option<Move> {
    let fitting = choices.iter().filter_map(|&play| {
        let differences = view.screen().differences(&view.game.after(play)).len();
        (differences == 0 || is_meant(view, play, moved)).then_some((differences, play))
    });
    fitting.min_by_key(|(differences, _)| *differences).map(|(_, play)| play)
}

/// Whether the piece that makes `play`, and no other, is shown where that move would take it.
fn is_meant(view: View<'_>, play: Move, moved: &[Moved]) -> bool {
    let shown = view.screen().placement(Side::B, play.piece).map(|(_, square)| square);
    // A new dame may be lost or put in the wrong place, but hardly next to where it came from.
    let is_sent_home = view.game.position().promotes(play.from, play.to)
        && (shown == view.game.after(play).square_of(Side::B, play.piece)
            || shown.is_none_or(|to| play.from.row().abs_diff(to.row()) > 2));
    play.kind != MoveKind::Skip
        && moved.iter().all(|(_, from, _)| *from == play.from)
        && (shown == Some(play.to) || is_sent_home)
}

fn has_our_move_gone_wrong(view: View<'_>) -> bool {
    let Some((before, play)) = view.game.history().last() else {
        return false;
    };
    let is_taking_wrong =
        view.game.rules().capture && play.jumped().any(|square| is_misplaced(view, before, square));
    let is_mover_wrong = play.kind != MoveKind::Skip
        && is_misplaced(view, before, play.from)
        && view.screen().placement(Side::A, play.piece).is_some();
    is_taking_wrong || is_mover_wrong
}

fn no_legal_reply(
    judge: &mut Judge,
    seen: &Seen,
    choices: &[Move],
    moved: Vec<Moved>,
    asks_us: bool,
) -> Failure {
    let (rules, position) = (judge.game.rules(), *judge.game.position());
    let ours = judge.game.history().last().copied();
    judge.at_work = vec![Concern::Moves, Concern::Computer];
    match moved[..] {
        // An illegal move may come from a fault in the list of moves, which is then the one to mend.
        [(piece, _, to)] => {
            judge.at_work.extend(concerns::of_square(&rules, &position, piece.index, to, None))
        }
        [] if ours.is_some_and(|(_, play)| play.kind == MoveKind::Skip) => {
            judge.at_work.push(Concern::SkipResult)
        }
        _ => {}
    }
    let seems_stuck = (moved.is_empty() && seen.screen().has_ended())
        || judge.at_work.contains(&Concern::Teleport);
    let fault = match moved[..] {
        [] if asks_us => Fault::ComputerAsks,
        [] => Fault::ComputerStays,
        _ => Fault::ComputerCheats(moved),
    };
    let mut failure = judge.failure(seen, fault);
    // A list that lacks b's moves leaves b stuck.
    if seems_stuck {
        let lacking = choices.iter().filter(|play| play.kind != MoveKind::Skip);
        failure = failure.or_due_to(
            Symptom::Missing,
            lacking.map(|play| concerns::of_landing(&rules, &position, *play, true)),
        );
    }
    failure.or_due_to(
        Symptom::Position,
        ours.map(|(before, play)| concerns::of_move(&rules, &before, play)),
    )
}

/// A program that has stopped may have done so in our move, or in any that the computer could choose.
pub fn check_alive(judge: &mut Judge, seen: &Seen) -> Result<(), Halt> {
    let goes_on = judge.game.goes_on();
    let may_be_crowning = judge.at_work.contains(&Concern::Crowning);
    for play in judge.game.legal_moves().into_iter().filter(|play| play.kind != MoveKind::Skip) {
        judge.at_work.extend(judge.game.concerns_of(play));
    }
    if !goes_on {
        judge.at_work.push(Concern::ComputerEnding);
    } else if !may_be_crowning {
        judge.at_work.push(Concern::Computer);
    }
    // Only the likeliest is named, since the rest would keep it from explaining other crashes.
    let likeliest = judge
        .at_work
        .iter()
        .copied()
        .filter(|concern| goes_on || *concern != Concern::Teleport)
        .max();
    let (named, all) = (likeliest.into_iter().chain([Concern::Moves]), judge.at_work.clone());
    judge.check_alive(seen).map_err(|halt| {
        halt.map_failure(|failure| failure.about(named).or_due_to(Symptom::Stopped, [all]))
    })
}
