//! One game in two notations: checkers, and Dame under `english`.

use super::ENTRY;
use super::fen::Diagram;
use super::game::Checkers;
use crate::games::draughts::dame::{self, Dame};
use crate::games::draughts::rules::{Move, Position, Rules};
use crate::model::{Game, GameEntry, Match, Start};
use crate::referee::Played;

/// A Dame match as checkers, if that is the `target` and the rules are English.
pub fn from_dame(
    rules: &Rules,
    start: &Position,
    moves: &[Move],
    target: &GameEntry,
) -> Option<Box<dyn Match>> {
    // The start says who begins, so `first` makes no difference.
    let english = Rules { first: rules.first, ..Rules::english() };
    if !target.is(&ENTRY) || *rules != english {
        return None;
    }
    renumbered(Checkers::default(), start, moves)
}

pub(super) fn to_dame(
    start: &Position,
    moves: &[Move],
    target: &GameEntry,
) -> Option<Box<dyn Match>> {
    if !target.is(&dame::ENTRY) {
        return None;
    }
    renumbered(Dame { rules: Rules::english() }, start, moves)
}

/// The same moves in `game`, with the pieces numbered in square order.
fn renumbered<G: Game<Position = Position, Move = Move>>(
    game: G,
    start: &Position,
    moves: &[Move],
) -> Option<Box<dyn Match>> {
    let position = Diagram::of(start).position(start.next);
    let mut played = Played::from_start(game, Start::known(position));
    for mut legal in moves.iter().copied() {
        legal.piece = played.position().piece_at(legal.from)?.index;
        played.push(legal);
    }
    Some(Box::new(played))
}
