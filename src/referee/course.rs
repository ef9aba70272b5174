//! Questions about the course that a game took: its opening, and the positions that it came to.

use super::Played;
use crate::model::{Game, TurnCertainty};
use crate::text;

/// More words than any move has.
const MAX_MOVE_WORDS: usize = 24;

impl<G: Game> Played<G> {
    pub(super) fn reaches_start_of(&self, sought: &Self) -> bool {
        let (game, goal) = (&self.game, sought.start());
        let is_sought = |position: &G::Position| {
            game.has_same_board(position, goal)
                && (sought.turn != TurnCertainty::Known
                    || game.side_to_move(position) == game.side_to_move(goal))
        };
        let mut position = self.start().clone();
        is_sought(&position)
            || self.moves.iter().any(|&legal| {
                game.play(&mut position, legal);
                is_sought(&position)
            })
    }

    pub(super) fn has_opening(&self, moves: &[String]) -> bool {
        let (mut game, mut position) = (self.game.clone(), self.start().clone());
        let is_played = |(text, &legal): (&String, &G::Move)| {
            game.learn_spelling(&position, text);
            let is_same = (game.parse_move(text).ok())
                .is_some_and(|written| game.resolve(&position, &written).ok() == Some(legal));
            game.play(&mut position, legal);
            is_same
        };
        moves.len() <= self.moves.len() && moves.iter().zip(&self.moves).all(is_played)
    }
}

/// Commas part the moves if they can. Otherwise each move is as short as it can be, so `5 1` is two cells.
pub(super) fn split_moves<G: Game>(game: &G, list: &str) -> Option<Vec<String>> {
    let is_move = |text: &str| game.parse_move(text).is_ok();
    let items = list.split([',', ';']).map(text::trim);
    let items = (items.filter(|item| !item.is_empty())).map(text::strip_move_number);
    if list.contains([',', ';']) && items.clone().all(is_move) {
        return Some(items.map(str::to_owned).collect()).filter(|moves: &Vec<_>| !moves.is_empty());
    }
    let is_number = |word: &str| {
        word.ends_with(['.', ')']) && text::strip_move_number(&format!("{word} x")) == "x"
    };
    let words: Vec<&str> = (items.flat_map(text::words))
        .filter(|word| !is_number(word))
        .map(text::strip_move_number)
        .flat_map(|word| game.split_run(word).unwrap_or_else(|| vec![word]))
        .collect();
    let mut moves: Vec<String> = Vec::new();
    let mut rest = &words[..];
    while !rest.is_empty() {
        let shortest = |before: &str| {
            (1..=rest.len().min(MAX_MOVE_WORDS))
                .map(|count| (format!("{before}{}", rest[..count].join(" ")), count))
                .find(|(text, _)| is_move(text))
        };
        // Words that begin no move go on with the last one, as a jump's further landings do.
        let (text, count) = shortest("").or_else(|| shortest(&(moves.pop()? + " ")))?;
        moves.push(text);
        rest = &rest[count..];
    }
    Some(moves).filter(|moves| !moves.is_empty())
}
