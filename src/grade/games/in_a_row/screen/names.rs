//! Tells which side some lines speak of, from what the program has called each side in one game.

use std::collections::BTreeSet;

use crate::games::in_a_row::notation::wording::{self, shape};
use crate::games::in_a_row::rules::Side;
use crate::text::pattern;

/// The most words by which the two sides' prompts differ, if those are their names.
const MAX_NAME_WORDS: usize = 3;
/// A name is looked for in this many lines before a move, if both sides are asked alike.
const MAX_CALL_LINES: usize = 3;

/// How a program has spoken of the sides, which are in the order of their first moves.
#[derive(Clone, Default)]
pub struct Names {
    /// The side that we played against the computer.
    pub human: Option<Side>,
    /// The first symbol that was seen for each side.
    pub symbols: [Option<String>; 2],
    /// What was printed before the first move.
    pub greeting: String,
    /// The lines that came before each of a side's moves.
    pub turns: [Vec<Vec<String>>; 2],
}

impl Names {
    /// The one side that `lines` name: by its mark, or as its prompts do.
    pub fn side_in(&self, lines: &[&str], o_is_an_article: bool) -> Option<Side> {
        let mut said = BTreeSet::from_iter(lines.iter().flat_map(|line| words(line)));
        if o_is_an_article {
            said.remove("o");
        }
        // "Player X" may be the mark of one side and the name of the other.
        let mut named = self.sides_by_mark(&said);
        named.extend(self.sides_by_name(&said));

        named.dedup();
        match named[..] {
            [side] => Some(side),
            _ => None,
        }
    }

    fn sides_by_mark(&self, said: &BTreeSet<String>) -> Vec<Side> {
        let mut sides = Side::BOTH.to_vec();
        sides.retain(|side| {
            let symbol = self.symbols[side.index()].as_ref();
            symbol.is_some_and(|symbol| said.contains(&symbol.to_lowercase()))
        });
        sides
    }

    fn sides_by_name(&self, said: &BTreeSet<String>) -> Vec<Side> {
        let names = Side::BOTH.map(|side| self.name_of(side));
        let [first, second] = names.each_ref().map(BTreeSet::len);
        if self.human.is_some() || first != second || first > MAX_NAME_WORDS {
            return Vec::new();
        }
        Side::BOTH.into_iter().filter(|side| !names[side.index()].is_disjoint(said)).collect()
    }

    /// The side that `line` seems to call the winner, as "you" or the computer.
    pub fn winner_by_role(&self, line: &str) -> Option<Side> {
        let human = self.human?;
        Some(if wording::human_wins(line)? { human } else { human.other() })
    }

    /// The words by which `side` is always asked to move, and the other never, as in `Player 2` or `White`.
    fn name_of(&self, side: Side) -> BTreeSet<String> {
        let (own, others) = (self.calls_to(side), self.calls_to(side.other()));
        let mut name = own.first().cloned().unwrap_or_default();
        name.retain(|word| {
            own.iter().all(|call| call.contains(word))
                && !others.iter().any(|call| call.contains(word))
        });
        name
    }

    /// The words that called on `side` at each of its turns.
    fn calls_to(&self, side: Side) -> Vec<BTreeSet<String>> {
        let turns = self.turns[side.index()].iter();
        if self.last_question(side) != self.last_question(side.other()) {
            return turns.map(|lines| words_in(lines.last())).collect();
        }
        // A remark on the last move is no call, and is known by not coming before the first.
        let greeting: BTreeSet<String> = self.greeting.lines().map(shape).collect();
        let calls = turns.map(|lines| lines.iter().filter(|line| greeting.contains(&shape(line))));
        calls.map(|lines| words_in(lines.rev().take(MAX_CALL_LINES))).collect()
    }

    fn last_question(&self, side: Side) -> Option<String> {
        Some(shape(self.turns[side.index()].last()?.last()?))
    }
}

/// Whether a line has an `o` by itself, which is a mark in English and an article in Portuguese.
pub fn has_the_word_o(line: &str) -> bool {
    words(line).iter().any(|word| word == "o")
}

fn words_in<'a>(lines: impl IntoIterator<Item = &'a String>) -> BTreeSet<String> {
    lines.into_iter().flat_map(|line| words(line)).collect()
}

/// Lower-case words and symbols. A number counts only with the word before it.
fn words(line: &str) -> Vec<String> {
    let line = line.to_lowercase();
    let (mut words, mut last) = (Vec::new(), "");
    for word in pattern!(r"\p{Han}|[\p{L}--\p{Han}]+|\d+|[^\s\p{P}]").find_iter(&line) {
        let word = word.as_str();
        if word.starts_with(char::is_numeric) {
            words.push(format!("{last} {word}"));
        } else {
            words.push(word.to_owned());
        }
        last = word;
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_players() -> Names {
        let turns = |name| vec![vec![format!("Player {name}, your move:")]];
        Names {
            human: None,
            symbols: [Some("X".into()), Some("O".into())],
            greeting: "Player 1, your move:".into(),
            turns: [turns(1), turns(2)],
        }
    }

    #[test]
    fn a_side_is_named_by_its_mark_or_as_it_was_asked_to_move() {
        let side = |line| two_players().side_in(&[line], false);
        assert_eq!(side("X wins"), Some(Side::First));
        assert_eq!(side("Player 2 wins in 1 minute"), Some(Side::Second));
        assert_eq!(side("X beats player 2"), None);
    }

    #[test]
    fn an_article_is_no_mark() {
        assert_eq!(two_players().side_in(&["O jogador X venceu"], true), Some(Side::First));
    }
}
