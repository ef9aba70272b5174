//! Invents the mistakes that a player might type in a turn.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Mistake;
use crate::games::draughts::rules::{
    Move, MoveKind, PIECES, Piece, Position, Rules, Side, Squares,
};
use crate::search::Random;

/// Mistakes for a turn that goes on to `play`, in the order in which they can be typed.
pub fn invent(rules: &Rules, position: &Position, play: Move, random: &mut Random) -> Vec<Mistake> {
    let legal = rules.moves(position);
    let mut mistakes = Vec::new();
    if !matches!(play.kind, MoveKind::Skip | MoveKind::Teleport) {
        for _ in 0..random.random_range(0..=1u8) {
            let choices = pieces(position, random).into_iter().map(Mistake::Piece);
            mistakes.extend(one_that_is_wrong(choices, position, &legal, play, random));
        }
        for _ in 0..random.random_range(0..=2u8) {
            let choices = squares(play, &legal, random).into_iter().map(Mistake::Square);
            mistakes.extend(one_that_is_wrong(choices, position, &legal, play, random));
        }
    }
    if let Some(first) = play.landings().next()
        && random.random_ratio(1, 2)
    {
        let choices = Squares(first.steps(position.next)).map(Mistake::Onward);
        mistakes.extend(one_that_is_wrong(choices, position, &legal, play, random));
    }
    if play.takes.is_some() {
        let choices = victims(position, play, random).into_iter().map(Mistake::Take);
        mistakes.extend(one_that_is_wrong(choices, position, &legal, play, random));
    }
    mistakes
}

fn one_that_is_wrong(
    choices: impl Iterator<Item = Mistake>,
    position: &Position,
    legal: &[Move],
    play: Move,
    random: &mut Random,
) -> Option<Mistake> {
    let wrong = Vec::from_iter(choices.filter(|mistake| mistake.is_wrong(position, legal, play)));
    wrong.choose(random).cloned()
}

/// Pieces that a new dame may not replace: the mover's own, or those that have left the board.
fn victims(position: &Position, play: Move, random: &mut Random) -> Vec<Piece> {
    if random.random_ratio(2, 3) {
        position
            .pieces(position.next)
            .map(|(piece, _)| piece)
            .filter(|piece| piece.index != play.piece)
            .collect()
    } else {
        absent(position, position.next.other()).collect()
    }
}

fn absent(position: &Position, side: Side) -> impl Iterator<Item = Piece> {
    (0..PIECES)
        .filter(move |index| position.square_of(side, *index).is_none())
        .map(move |index| Piece { side, index, is_dame: false })
}

/// Answers of one kind for the piece, not all of which need be wrong.
fn pieces(position: &Position, random: &mut Random) -> Vec<String> {
    let side = position.next;
    let names = |side| position.pieces(side).map(|(piece, _)| piece.to_string()).collect();
    match random.random_range(0..6u8) {
        0 | 1 => names(side),
        2 => names(side.other()),
        3 => absent(position, side).map(|piece| piece.to_string()).collect(),
        4 => vec![format!("{side}13"), format!("{side}0")],
        _ => vec!["z9".into(), "oops".into(), side.to_string(), String::new()],
    }
}

/// Answers of one kind for the row and the column, not all of which need be wrong.
fn squares(play: Move, legal: &[Move], random: &mut Random) -> Vec<[String; 2]> {
    let (row, column) = (i64::from(play.from.row()), i64::from(play.from.column()));
    let (to_row, to_column) =
        play.landings().next().map_or((0, 0), |to| (i64::from(to.row()), i64::from(to.column())));
    let diagonals = |far: i64| {
        [(-1, -1), (-1, 1), (1, -1), (1, 1)]
            .map(|(down, right)| (row + far * down, column + far * right))
            .to_vec()
    };
    let squares = match random.random_range(0..9u8) {
        0 => diagonals(1),
        1 | 2 => diagonals(2),
        3 | 4 => legal
            .iter()
            .map(|other| (i64::from(other.to.row()), i64::from(other.to.column())))
            .collect(),
        5 => vec![
            (row, column),
            (to_row, column),
            (row, to_column),
            (to_column, to_row),
            (to_row, (to_column + 4) % 8),
            ((to_row + 4) % 8, to_column),
        ],
        // Python takes a negative index for a square on the board.
        6 => vec![
            (to_row - 8, to_column),
            (to_row, to_column - 8),
            (8, to_column),
            (to_row, 8),
            (9, -1),
        ],
        7 => return vec![["two".into(), to_column.to_string()]],
        _ => return vec![[to_row.to_string(), "two".into()]],
    };
    squares.into_iter().map(|(row, column)| [row.to_string(), column.to_string()]).collect()
}
