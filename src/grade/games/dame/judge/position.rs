//! Holds the position that a program shows to the true one, and finds the rule that a difference is about.

use super::{Concern, Failure, Fault, Halt, Judge, Seen, View, computer, start};
use crate::games::draughts::rules::{Move, MoveKind, Piece, Position, Side, Square};
use crate::grade::dialogue::Doubt;
use crate::grade::games::dame::concerns;
use crate::grade::games::dame::driver::Topic;
use crate::grade::games::dame::fault::{A_POSITION, Difference, Moment, Symptom};
use crate::grade::games::dame::game::{Ply, TrueGame};

/// So many lines that we cannot read may be a board.
const BOARD_LINES: usize = 8;

/// Judges the screen that begins a turn. A program that `is_offering` something may not have let the
/// computer reply yet.
pub fn awaited(judge: &mut Judge, seen: &Seen, is_offering: bool) -> Result<(), Halt> {
    if judge.game.is_unseen() {
        start::follow_starter(judge, seen)?;
    }
    if !seen.screen().shows_position() {
        // The last board of a game need not be drawn.
        let has_ended = !judge.game.goes_on()
            && !judge.game.history().is_empty()
            && seen.topic() != Topic::Piece;
        let is_due =
            !judge.game.is_turn_shown() && !is_offering && seen.stop().is_none() && !has_ended;
        return if is_due { Err(no_position(judge, seen)) } else { Ok(()) };
    }
    if let Err(halt) = check(judge, seen, is_offering) {
        // A screen that was left half way is no evidence against the move.
        judge.check_alive(seen)?;
        return Err(halt);
    }
    judge.at_work = concerns::of_position(&judge.game.rules(), judge.game.position());
    Ok(())
}

/// An offer to save that comes before the board hides what the last move has led to. A fault in that
/// is for the games to find.
pub fn after_saving(judge: &mut Judge, seen: &Seen) -> Result<(), Halt> {
    if judge.game.uncompared().is_empty() || !seen.screen().shows_position() {
        return Ok(());
    }
    check(judge, seen, false).map_err(|_| Halt::OffScript)
}

fn no_position(judge: &Judge, seen: &Seen) -> Halt {
    if seen.screen().remarks().len() >= BOARD_LINES && seen.topic() == Topic::Piece {
        return Halt::Unsure(
            None,
            Doubt::new("we cannot read the position that the program shows here"),
        );
    }
    let is_playing = seen.is_waiting() && seen.screen().entries().next().is_some();
    let has_given_up = !is_playing && seen.topic() != Topic::Piece;
    let fault = if judge.game.history().is_empty() && has_given_up {
        Fault::DoesNotLoad(judge.game.script().filename.clone().unwrap_or("game1.txt".to_owned()))
    } else if seen.topic() == Topic::Piece {
        Fault::ShowsNoPosition
    } else {
        return judge.unexpected(seen, A_POSITION);
    };
    judge.failure(seen, fault).showing(seen.reply()).into()
}

/// Judges the moves made since the last position was shown.
fn check(judge: &mut Judge, seen: &Seen, is_offering: bool) -> Result<(), Halt> {
    if judge.game.is_computers_turn() {
        computer::follow(judge, seen, is_offering)?;
    }
    let (plies, moment) = (judge.game.uncompared().to_vec(), moment(&judge.game));
    let position = *judge.game.position();
    let counted = seen.screen().with_counters(&position);
    let differences = differences(judge.view(seen), &counted);
    if !differences.is_empty() {
        return Err(
            misplaced(judge, seen, &plies, Fault::WrongPosition(moment, differences)).into()
        );
    }
    let right = credit(judge, &plies);
    if !fair_counters(&judge.game, &plies).contains(&counted) {
        // Taking a piece has a bearing on the count of dames alone.
        let are_dames_wrong = counted.dames_made != position.dames_made;
        let concerns =
            right.iter().copied().filter(|concern| are_dames_wrong || !concern.is_about_taking());
        let fault = Fault::WrongCounters(moment.clone(), seen.screen().differences(&position));
        judge.note(seen, judge.failure(seen, fault).about(concerns));
    }
    judge.game.agree_with(counted);
    check_board(judge, seen, &plies, right, moment)
}

/// Against the computer, a position follows two moves.
fn moment(game: &TrueGame) -> Moment {
    match (game.uncompared(), game.history().last()) {
        ([.., ours, reply], _) if game.quirks().computer_moves_in(&reply.0) => {
            Moment::AfterReply(*ours, *reply)
        }
        (_, Some(last)) => Moment::After(*last),
        (_, None) => Moment::Start,
    }
}

fn differences(view: View<'_>, position: &Position) -> Vec<Difference> {
    let mut differences = Vec::new();
    if let Some(shown) = view.screen().next_player()
        && shown != position.next
        && !view.game.is_computers_turn()
    {
        differences.push(Difference::Turn { due: position.next, shown });
    }
    differences.extend(view.screen().differences(position).into_iter().map(Difference::Piece));
    differences
}

/// Notes that `plies` have led to the right position, and returns the concerns that were at work.
fn credit(judge: &mut Judge, plies: &[Ply]) -> Vec<Concern> {
    let (rules, quirks) = (judge.game.rules(), judge.game.quirks());
    let right: Vec<Concern> = if judge.game.history().is_empty() {
        judge.at_work.clone()
    } else {
        plies.iter().flat_map(|(before, play)| concerns::of_move(&rules, before, *play)).collect()
    };
    judge.evidence.worked(concerns::with_limits(right.clone()));
    if plies.iter().any(|(before, _)| quirks.computer_moves_in(before)) {
        judge.evidence.worked([Concern::Computer]);
    }
    right
}

/// The true position under each way of counting `plies` that the rules leave open.
fn fair_counters(game: &TrueGame, plies: &[Ply]) -> Vec<Position> {
    let is_loose = game.terms().allowances.loose_counters;
    let mut fair = vec![*game.position()];
    for (before, play) in plies {
        let (mover, other) = (before.next.index(), before.next.other());
        // Each hop may count as a move.
        for mut position in fair.clone() {
            position.moves_made[mover] += play.hop_count() as u32 - 1;
            position.moves_made[mover] -= u32::from(play.kind == MoveKind::Teleport && is_loose);
            fair.push(position);
        }
        if !is_loose {
            continue;
        }
        let dames_taken =
            before.dame_count(other) - game.rules().after(before, *play).dame_count(other);
        for mut position in fair.clone() {
            let dames = &mut position.dames_made[other.index()];
            *dames = dames.saturating_sub(dames_taken);
            fair.push(position);
        }
    }
    fair
}

/// Compares the drawn board with the piece lists, which are right. `right` was at work in `plies`.
fn check_board(
    judge: &mut Judge,
    seen: &Seen,
    plies: &[Ply],
    right: Vec<Concern>,
    moment: Moment,
) -> Result<(), Halt> {
    let drawn = seen.screen().check_board(judge.game.position());
    let was_drawn_wrongly = std::mem::replace(&mut judge.is_drawn_wrongly, drawn.is_err());
    let (Err(mismatch), false) = (drawn, was_drawn_wrongly) else {
        return Ok(());
    };
    let mut concerns = if plies.is_empty() { vec![Concern::Moves] } else { right };
    // It may have taken a piece of its own off the board.
    if judge.game.rules().capture && plies.iter().any(|(_, play)| play.kind == MoveKind::Jump) {
        concerns.push(Concern::Capture);
    }
    judge.note(seen, judge.failure(seen, Fault::WrongBoard(moment, mismatch)).about(concerns));
    // The skeleton finds its moves on the board that it draws, which a move has now spoilt.
    if plies.is_empty() { Ok(()) } else { Err(Halt::OffScript) }
}

/// The failure of a screen on which pieces are out of place after `plies`.
fn misplaced(judge: &mut Judge, seen: &Seen, plies: &[Ply], fault: Fault) -> Failure {
    let Some((before, play)) = blame(judge, seen, plies) else {
        return judge.failure(seen, fault);
    };
    let (game, rules) = (&judge.game, judge.game.rules());
    let mut failure = judge.failure(seen, fault);
    // The program may have made an illegal move to the same square: because the computer chose that,
    // or because a move of several hops was typed as one.
    let is_computers = game.quirks().computer_moves_in(&before);
    if is_computers || play.hop_count() > 1 {
        let mut twin = concerns::of_square(&rules, &before, play.piece, play.to, None);
        if is_computers {
            twin.push(Concern::Computer);
        }
        failure = failure.or_due_to(Symptom::Extra, [twin]);
    }
    // A jump that was listed only by its last landing may not have been listed at all.
    if play.hop_count() > 1 && !game.lists(play.piece, play.shortened(1).to) {
        failure = failure
            .or_due_to(Symptom::Missing, [concerns::of_landing(&rules, &before, play, true)]);
    }
    failure
}

/// Finds the one of `plies` that went wrong, and narrows the concerns at work to those of the pieces
/// that are out of place. What the rest of that move shows to work is credited.
fn blame(judge: &mut Judge, seen: &Seen, plies: &[Ply]) -> Option<Ply> {
    let rules = judge.game.rules();
    let lacks_a_bystander = lacks_a_bystander(judge.view(seen), plies);
    for (index, (before, play)) in plies.iter().enumerate() {
        let view = judge.view(seen);
        let mut concerns = concerns::of_move(&rules, before, *play);
        // If the reply takes the piece, it is the reply that answers for where it is.
        let is_mover_wrong = play.kind != MoveKind::Skip
            && view.game.position().piece(before.next, play.piece).is_some()
            && is_misplaced(view, before, play.from);
        let is_taking_wrong = rules.capture
            && play.jumped().any(|square| lacks_a_bystander || is_misplaced(view, before, square));
        if is_taking_wrong {
            if !is_mover_wrong {
                let rest = concerns.iter().copied().filter(|concern| !concern.is_about_taking());
                judge.evidence.worked(concerns::with_limits(rest.collect()));
            }
            concerns.retain(|concern| {
                concern.is_about_taking()
                    || matches!(concern, Concern::JumpAgain | Concern::DameJump)
            });
            concerns.extend([Concern::Moves, Concern::Capture]);
        } else if is_mover_wrong {
            concerns.retain(|concern| !concern.is_about_taking());
            // The piece stands where it should, so what is wrong is that it was not crowned.
            if concerns.contains(&Concern::NextRow) && is_on_its_square(view, before.next, *play) {
                judge.evidence.worked(
                    concerns.iter().copied().filter(|concern| *concern >= Concern::NextRow),
                );
                concerns.push(Concern::NextRowCrown);
            }
        } else if index + 1 < plies.len() {
            continue;
        }
        judge.at_work = concerns;
        return Some((*before, *play));
    }
    None
}

/// Whether a piece that none of `plies` has moved is missing from the screen.
fn lacks_a_bystander(view: View<'_>, plies: &[Ply]) -> bool {
    let mut pieces = Side::BOTH.into_iter().flat_map(|side| view.game.position().pieces(side));
    pieces.any(|(Piece { side, index, .. }, _)| {
        let has_moved =
            plies.iter().any(|(before, play)| (before.next, play.piece) == (side, index));
        !has_moved && view.screen().placement(side, index).is_none()
    })
}

fn is_on_its_square(view: View<'_>, side: Side, play: Move) -> bool {
    let shown = view.screen().placement(side, play.piece).map(|(_, square)| square);
    shown == view.game.position().square_of(side, play.piece)
}

/// Whether the screen is wrong about the piece that was on `square`.
pub fn is_misplaced(view: View<'_>, before: &Position, square: Square) -> bool {
    let Some(Piece { side, index, .. }) = before.piece_at(square) else {
        return false;
    };
    let position = view.game.position();
    view.screen().placement(side, index)
        != position.piece(side, index).zip(position.square_of(side, index))
}
