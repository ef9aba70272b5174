//! What a program offers between the hops of a multi-jump, and after the last.

use super::{Concern, Failure, Fault, Halt, Judge, Seen};
use crate::games::draughts::rules::{Move, MoveKind, Piece, Position, Square};
use crate::grade::games::dame::driver::Topic;
use crate::grade::games::dame::fault::Symptom;
use crate::grade::games::dame::game::TrueGame;
use crate::grade::games::dame::{concerns, scripts};

/// After `so_far`, the program must offer the jump on to `landing`.
pub fn pause(judge: &mut Judge, seen: &Seen, so_far: Move, landing: Square) -> Result<(), Halt> {
    // A crash here may as well be the first jump's.
    judge.at_work = judge.game.concerns_of(so_far);
    judge.at_work.retain(|concern| *concern != Concern::JumpAgainStop);
    judge.at_work.push(Concern::JumpAgain);
    judge.check_alive(seen)?;
    // The next jump may be lacking wherever it is tried.
    judge.at_work = concerns_of_hop(&judge.game, so_far, landing);
    check_listing(judge, seen, so_far)?;
    if offers_a_jump(judge, seen) {
        return Ok(());
    }
    if seen.topic() == Topic::Unknown && seen.is_waiting() && !judge.view(seen).has_turn_passed() {
        return Err(judge.unexpected(seen, "the question of whether to jump again"));
    }
    let piece = judge.game.mover(so_far);
    Err(judge.failure(seen, Fault::OffersNoJump { piece, from: so_far.to, to: landing }).into())
}

/// Any jump that is listed after `so_far` must be legal.
pub fn check_listing(judge: &Judge, seen: &Seen, so_far: Move) -> Result<(), Halt> {
    let (from, onward) =
        (so_far.to, scripts::onward(&judge.game.rules(), judge.game.position(), so_far));
    // A program may list all its side's moves again, but only this piece's jumps can be meant.
    let mut jumps = judge.view(seen).listed_after(so_far).filter(|(_, to)| {
        to.row().abs_diff(from.row()) == 2 && to.column().abs_diff(from.column()) == 2
    });
    match jumps.find(|(_, to)| onward.iter().all(|legal| legal.to != *to)) {
        Some((piece, to)) if offers_a_jump(judge, seen) => {
            Err(goes_too_far(judge, seen, so_far, Fault::ListsIllegalJump { piece, from, to })
                .into())
        }
        _ => Ok(()),
    }
}

/// A `step` in place of a second jump was not asked again. The program may have ended the move instead.
pub fn step(judge: &mut Judge, seen: &Seen, so_far: Move, step: Square) -> Result<(), Halt> {
    judge.at_work = vec![Concern::JumpAgainLimit];
    let has_stopped = seen.screen().shows_position()
        && seen.screen().differences(&judge.game.after(so_far)).is_empty();
    if has_stopped && judge.game.legal_moves().contains(&so_far) {
        return Ok(());
    }
    judge.check_alive(seen)?;
    Err(judge
        .failure(
            seen,
            Fault::StepsAfterJump { piece: judge.game.mover(so_far), from: so_far.to, to: step },
        )
        .into())
}

/// A jump that the rules forbid, to which the driver has agreed. A program that chooses the landing for
/// itself asks nothing more, so only its next position shows whether it has jumped.
pub struct ForbiddenJump {
    piece: Piece,
    landings: Vec<Square>,
    failure: Failure,
}

impl ForbiddenJump {
    pub fn after(judge: &Judge, seen: &Seen, play: Move) -> Option<Self> {
        let midway = midway(&judge.game, play);
        let rests = midway.square_of(midway.next, play.piece)?;
        let fault = Fault::OffersExtraJump { piece: judge.game.mover(play), square: play.to };
        Some(Self {
            piece: midway.piece_at(rests)?,
            landings: landings_beyond_pieces(&midway, rests).collect(),
            failure: goes_too_far(judge, seen, play, fault),
        })
    }

    /// Fails if the screen shows that it was made.
    pub fn check_not_made(self, judge: &Judge, seen: &Seen) -> Result<(), Halt> {
        let Some((_, shown)) = seen.screen().placement(self.piece.side, self.piece.index) else {
            return Ok(());
        };
        if !self.landings.contains(&shown) {
            return Ok(());
        }
        Err(self.failure.with_repro(judge.repro(&[])).into())
    }
}

/// Once `play` is over and any offer has been answered, the turn must pass.
pub fn stop(judge: &mut Judge, seen: &Seen, play: Move) -> Result<(), Halt> {
    if !judge.view(seen).wants_a_hop() {
        return Ok(());
    }
    let (piece, square) = (judge.game.mover(play), play.to);
    let failure = if !judge.game.may_jump_on(play) {
        goes_too_far(judge, seen, play, Fault::OffersExtraJump { piece, square })
    } else if judge.game.quirks().forces_jumps {
        return Err(Halt::OffScript);
    } else {
        judge.at_work = vec![Concern::JumpAgainStop];
        judge.failure(seen, Fault::ForcesJump { piece, square }).showing(seen.reply())
    };
    // It may be asking again because it has refused a later hop, in words that we do not know.
    let later = play.landings().enumerate().skip(1);
    let refused =
        later.map(|(hops, landing)| concerns_of_hop(&judge.game, play.shortened(hops), landing));
    Err(failure.or_due_to(Symptom::Missing, refused).into())
}

fn offers_a_jump(judge: &Judge, seen: &Seen) -> bool {
    judge.view(seen).jump_choice().is_some() || judge.view(seen).wants_a_hop()
}

/// The position after `so_far`, from which the same side may jump on.
fn midway(game: &TrueGame, so_far: Move) -> Position {
    game.after(so_far).with_next(game.position().next)
}

fn concerns_of_hop(game: &TrueGame, so_far: Move, landing: Square) -> Vec<Concern> {
    let mut concerns = concerns::of_square(
        &game.rules(),
        &midway(game, so_far),
        so_far.piece,
        landing,
        Some(MoveKind::Jump),
    );
    concerns.push(Concern::JumpAgain);
    concerns
}

/// The program offers another jump after `play`. A wrong result of that move would explain it, and so
/// would a wrong idea of which jumps there are.
fn goes_too_far(judge: &Judge, seen: &Seen, play: Move, fault: Fault) -> Failure {
    let (rules, midway) = (judge.game.rules(), midway(&judge.game, play));
    let jumps = landings_beyond_pieces(&midway, play.to)
        .map(|to| concerns::of_square(&rules, &midway, play.piece, to, None));
    // A computer that makes no reply leaves the turn with us, too.
    let result = [judge.game.concerns_of(play), vec![Concern::Computer]].concat();
    judge
        .failure(seen, fault)
        .about([Concern::JumpAgainLimit])
        .or_due_to(Symptom::Position, [result])
        .or_due_to(Symptom::Extra, jumps)
}

/// The empty squares that lie just beyond a neighbour of `from`, in any direction.
fn landings_beyond_pieces(position: &Position, from: Square) -> impl Iterator<Item = Square> {
    [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().filter_map(move |(down, right)| {
        position.piece_at(from.shifted(down, right)?)?;
        from.shifted(2 * down, 2 * right).filter(|to| position.piece_at(*to).is_none())
    })
}
