//! Puts an illegal checkers move into words: why, and what is legal instead.

use super::game::Checkers;
use super::notation::{self, Written, number, side_name};
use super::{codes, fen, routes};
use crate::diagnostic::Diagnostic;
use crate::games::draughts::dame::explain::{Names, Scene};
use crate::games::draughts::rules::{Move, MoveKind, Obstacle, Piece, Position, Rules, Square};
use crate::model::Game;
use crate::text::phrase::one_of;

struct PlayersNames;

impl Names for PlayersNames {
    fn piece(&self, piece: Piece, square: Square) -> String {
        name(piece, square)
    }

    fn square(&self, square: Square) -> String {
        number(square).to_string()
    }

    fn dame(&self) -> &'static str {
        "king"
    }
}

/// `the black man on 11`.
pub fn name(piece: Piece, square: Square) -> String {
    let rank = if piece.is_dame { "king" } else { "man" };
    format!("the {} {rank} on {}", side_name(piece.side), number(square))
}

fn spell_all(moves: impl IntoIterator<Item = Move>) -> String {
    one_of(moves.into_iter().map(notation::spell))
}

/// Why `written` is refused in a game that is not over.
pub fn refusal(position: &Position, written: &Written) -> Diagnostic {
    let mut legal = Vec::new();
    Checkers::default().legal_moves(position, &mut legal);
    let all_moves = || what_can_be_played(position, &legal);
    let piece = match movers_piece(position, written) {
        Ok(piece) => piece,
        Err(fault) if fault.is(&codes::WRONG_SIDE) && *position == fen::standard() => {
            return fault.with_help(all_moves()).with_help(
                "White begins in other kinds of draughts, such as Italian, Spanish and Russian; only English draughts is refereed",
            );
        }
        Err(fault) => return with_reversal(fault, written, &legal).with_help(all_moves()),
    };
    let subject = name(piece, written.from);
    let fitting = routes::fitting(position, written);
    if fitting.len() > 1 {
        return codes::AMBIGUOUS_MOVE
            .says(format!(
                "{subject} can get there by {} routes, which capture different pieces",
                fitting.len()
            ))
            .with_help(format!("write every landing: {}", spell_all(fitting)));
    }
    let own: Vec<Move> =
        (legal.iter().copied()).filter(|legal| legal.from == written.from).collect();
    let fault = bad_route(position, piece, written, &own);
    fault.with_help(match own.first() {
        Some(first) if first.kind == MoveKind::Slide => format!("it can play {}", spell_all(own)),
        _ => all_moves(),
    })
}

fn what_can_be_played(position: &Position, legal: &[Move]) -> String {
    let must_jump = legal.iter().any(|legal| legal.kind == MoveKind::Jump);
    let verb = if must_jump { "must jump:" } else { "can play" };
    format!("{} {verb} {}", side_name(position.next), spell_all(legal.iter().copied()))
}

/// Suggests the legal move that `written` is, read backwards.
fn with_reversal(fault: Diagnostic, written: &Written, legal: &[Move]) -> Diagnostic {
    let is_reversed =
        |legal: &&Move| legal.to == written.from && written.landings.last() == Some(&legal.from);
    match legal.iter().find(is_reversed) {
        Some(meant) => fault.with_help(format!(
            "if the squares are swapped, the move is {}",
            notation::spell(*meant)
        )),
        None => fault,
    }
}

fn movers_piece(position: &Position, written: &Written) -> Result<Piece, Diagnostic> {
    let mover = side_name(position.next);
    match (written.off_board, position.piece_at(written.from)) {
        (Some((number, 0)), _) => Err(codes::UNKNOWN_PIECE
            .says(format!("there is no square {number}"))
            .with_label("squares run from 1 to 32")),
        (_, None) => Err(codes::UNKNOWN_PIECE
            .says(format!("there is no piece on {}", number(written.from)))
            .with_label(format!("{mover} is to move"))),
        (_, Some(piece)) if piece.side != position.next => Err(codes::WRONG_SIDE
            .says(format!("it is {mover}'s turn, but this moves {}", name(piece, written.from)))
            .with_label(format!("{mover} is to move"))),
        (_, Some(piece)) => Ok(piece),
    }
}

/// `own` are the legal moves of `piece`, none of which is `written`.
fn bad_route(position: &Position, piece: Piece, written: &Written, own: &[Move]) -> Diagnostic {
    let rules = Rules::english();
    let subject = name(piece, written.from);
    let refusal = routes::attempt(position, written)
        .and_then(|attempt| rules.resolve(position, &attempt).err());
    let Some(refusal) = refusal else {
        let (number, _) = written.off_board.unwrap_or_default();
        return codes::ILLEGAL_DESTINATION.says(format!(
            "{subject} cannot move to {number}: that is off the board (squares run from 1 to 32)"
        ));
    };
    let to = number(refusal.to);
    let scene = Scene::new(&rules, position);
    let reason = scene.reason(piece, refusal, &PlayersNames);
    let passes_through = |route: &Move| route.landings().any(|landing| landing == refusal.to);
    let stops_short = refusal.obstacle == Obstacle::MustGoOn
        || (written.landings.len() == 1 && own.iter().any(passes_through));
    match refusal.obstacle {
        Obstacle::MustJump => codes::JUMP_REQUIRED
            .says(format!("{subject} cannot step to {to}: {reason}"))
            .with_label("not a jump"),
        _ if stops_short => codes::JUMP_REQUIRED
            .says(format!("{subject} cannot stop on {to}: it can jump again, and so it must"))
            .with_label("the jump is not finished"),
        _ if own.is_empty() => codes::PIECE_CANNOT_MOVE
            .says(format!("{subject} cannot move to {to}: {reason}"))
            .with_label("this piece has no legal move"),
        Obstacle::TooFar | Obstacle::NotDiagonal if own[0].kind == MoveKind::Jump => {
            codes::ILLEGAL_DESTINATION.says(format!(
                "{subject} cannot move to {to}: no series of jumps leads there from {}",
                number(refusal.from)
            ))
        }
        _ => codes::ILLEGAL_DESTINATION.says(format!("{subject} cannot move to {to}: {reason}")),
    }
}
