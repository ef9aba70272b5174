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
        if moves.len() > self.moves.len() {
            return false;
        }
        let mut game = self.game.clone();
        let mut position = self.start().clone();
        for (text, &legal) in moves.iter().zip(&self.moves) {
            game.learn_spelling(&position, text);
            let Ok(written) = game.parse_move(text) else { return false };
            if game.resolve(&position, &written).ok() != Some(legal) {
                return false;
            }
            game.play(&mut position, legal);
        }
        true
    }
}

/// The moves of `list`. Commas part them if every part is then a move, and otherwise spaces do.
pub(super) fn split_moves<G: Game>(game: &G, list: &str) -> Option<Vec<String>> {
    let items = list.split([',', ';']).map(text::trim);
    let items = items.filter(|item| !item.is_empty()).map(text::strip_move_number);
    let is_parted_by_commas =
        list.contains([',', ';']) && items.clone().all(|item| game.parse_move(item).is_ok());
    let moves: Vec<String> = if is_parted_by_commas {
        items.map(str::to_owned).collect()
    } else {
        let words: Vec<&str> = items
            .flat_map(text::words)
            .filter(|word| !is_move_number(word))
            .map(text::strip_move_number)
            .flat_map(|word| game.split_run(word).unwrap_or_else(|| vec![word]))
            .collect();
        group_into_moves(game, &words)?
    };
    if moves.is_empty() { None } else { Some(moves) }
}

/// Whether `word` is like `1.` or `12)`. A number is only stripped if something follows it.
fn is_move_number(word: &str) -> bool {
    word.ends_with(['.', ')']) && text::strip_move_number(&format!("{word} x")) == "x"
}

/// Makes each move as short as it can be, so `5 1` is two cells.
fn group_into_moves<G: Game>(game: &G, mut words: &[&str]) -> Option<Vec<String>> {
    let mut moves: Vec<String> = Vec::new();
    while !words.is_empty() {
        let (text, count) = match shortest_move(game, "", words) {
            Some(found) => found,
            // Words that begin no move go on with the last one, as a jump's further landings do.
            None => shortest_move(game, &(moves.pop()? + " "), words)?,
        };
        moves.push(text);
        words = &words[count..];
    }
    Some(moves)
}

/// The shortest move that is `before` and the first of `words`, and how many words it takes.
fn shortest_move<G: Game>(game: &G, before: &str, words: &[&str]) -> Option<(String, usize)> {
    (1..=words.len().min(MAX_MOVE_WORDS))
        .map(|count| (format!("{before}{}", words[..count].join(" ")), count))
        .find(|(text, _)| game.parse_move(text).is_ok())
}
