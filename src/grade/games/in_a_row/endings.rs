//! Judges what a program announces, by comparing its wins for each side and its draws with each other.

use std::collections::BTreeSet;

use super::concern::{Concern, RuleFailure};
use super::dialogue::{Announced, Dialogue, Hint};
use super::lattice::commonest;
use crate::games::in_a_row::notation::wording::{self, shape};
use crate::games::in_a_row::rules::{Point, Side};
use crate::grade::games::unported::Kind;
use crate::text::{pattern, phrase::quote};

/// The most words by which the two sides' prompts differ, if those are their names.
const MOST_NAMES: usize = 3;

/// The symptom of a draw that is announced as a win.
pub const CALLED_A_WIN: &str = "called a win";

/// The end of one game. Its sides are in the order of their first moves.
pub struct Ending {
    pub winner: Option<Side>,
    pub line: Vec<Point>,
    pub is_on_last_cell: bool,
    pub human: Option<Side>,
    pub side_names: [Side; 2],
    pub symbols: [Option<String>; 2],
    pub greeting: String,
    pub turns: [Vec<Vec<String>>; 2],
    /// What was printed after the last move, apart from boards.
    pub lines: Vec<String>,
    pub prompt: String,
    /// The failure that it will be, with a message that says how the game stands.
    pub evidence: RuleFailure,
}

impl Ending {
    /// The result as a dialogue's keys name it: first in the way that suits the opponent.
    fn results(&self) -> Vec<Announced> {
        let Some(winner) = self.winner else {
            return vec![Announced::Draw];
        };
        let role = |human| {
            if human == winner { Announced::Human } else { Announced::Computer }
        };
        let side = Announced::Side(self.side_names[winner.index()].index());
        self.human.map(role).into_iter().chain([side]).collect()
    }

    /// The words by which only `side` is asked to move, as in `Player 2` or `White`.
    fn names(&self, side: Side) -> BTreeSet<String> {
        let greeting: BTreeSet<String> = self.greeting.lines().map(shape).collect();
        let [own, other] = [side, side.other()].map(|side| {
            // A remark on the last move does not come before the first.
            let is_a_call =
                |line: &&String| greeting.contains(&shape(line)) || !self.has_same_prompts();
            let turns = self.turns[side.index()].iter();
            Vec::from_iter(turns.map(|lines| {
                let calls = lines.iter().filter(is_a_call).rev().take(if self.has_same_prompts() {
                    3
                } else {
                    1
                });
                BTreeSet::from_iter(calls.flat_map(|line| words(line)))
            }))
        });
        let is_own = |word: &String| {
            own.iter().all(|turn| turn.contains(word))
                && !other.iter().any(|turn| turn.contains(word))
        };
        own.iter().flatten().filter(|word| is_own(word)).cloned().collect()
    }

    fn has_same_prompts(&self) -> bool {
        let [first, second] =
            self.turns.each_ref().map(|turns| turns.last()?.last().map(|line| shape(line)));
        first == second
    }

    /// The one side that `lines` name: by its mark, or else as its prompts do.
    fn named_in(&self, lines: &[&str], is_an_article: bool) -> Option<Side> {
        let mut said = BTreeSet::from_iter(lines.iter().flat_map(|line| words(line)));
        said.retain(|word| !(is_an_article && word == "o"));
        let is_marked = |side: &Side| {
            self.symbols[side.index()].as_ref().is_some_and(|it| said.contains(&it.to_lowercase()))
        };
        let names = Side::BOTH.map(|side| self.names(side));
        let are_names = self.human.is_none()
            && names[0].len() == names[1].len()
            && names[0].len() <= MOST_NAMES;
        let is_called = |side: &Side| are_names && !names[side.index()].is_disjoint(&said);
        let mut named = Vec::from_iter(Side::BOTH.into_iter().filter(is_marked));
        // "Player X" may be the mark of one side and the name of the other.
        named.extend(Side::BOTH.into_iter().filter(is_called));
        named.dedup();
        let by_role = |line: &&str| {
            Some(if wording::human_wins(line)? { self.human? } else { self.human?.other() })
        };
        named.extend(lines.iter().filter_map(by_role));
        named.first().copied().filter(|first| named.iter().all(|side| side == first))
    }
}

/// Lower-case words and symbols. A number counts only with the word before it.
fn words(line: &str) -> Vec<String> {
    let (mut words, mut last) = (Vec::new(), String::new());
    for word in
        pattern!(r"\p{Han}|[\p{L}--\p{Han}]+|\d+|[^\s\p{P}]").find_iter(&line.to_lowercase())
    {
        let word = word.as_str();
        words.push(if word.starts_with(char::is_numeric) {
            format!("{last} {word}")
        } else {
            word.to_owned()
        });
        last = word.to_owned();
    }
    words
}

/// The endings of one way to play, each with the lines that are its own.
pub struct Endings<'a> {
    all: Vec<(&'a Ending, Vec<&'a str>)>,
    hints: &'a [Hint],
}

impl<'a> Endings<'a> {
    pub fn new(endings: &'a [Ending], dialogue: &Dialogue, hints: &'a [Hint]) -> Self {
        let in_play = &dialogue.heard.borrow().in_play;
        // What follows both a win and a draw, such as "Play again?", announces neither.
        let has_both = endings.iter().any(|it| it.winner.is_some())
            && endings.iter().any(|it| it.winner.is_none());
        let is_common =
            |line: &String| has_both && endings.iter().all(|other| other.lines.contains(line));
        let is_own = |line: &&String| !in_play.contains(&shape(line)) && !is_common(line);
        let own = |ending: &'a Ending| {
            (ending, ending.lines.iter().filter(is_own).map(String::as_str).collect())
        };
        let mut all: Vec<_> = endings.iter().map(own).collect();
        all.sort_by_key(|(ending, _)| ending.evidence.script.as_ref().map(Vec::len));
        Self { all, hints }
    }

    /// Each ending's concern, and its failure if it has one. The shortest games come first.
    pub fn judged(&self) -> impl Iterator<Item = (Concern, Option<RuleFailure>)> {
        self.all.iter().map(|(ending, lines)| {
            let is_late = ending.winner.is_some() && ending.is_on_last_cell;
            let failure = self.fault(ending, lines).map(|(symptom, what)| {
                let mut found = ending.evidence.clone();
                found.kind = Kind::new(
                    symptom,
                    [Concern::Result].into_iter().chain(is_late.then_some(Concern::LastMove)),
                );
                found.failure.message += &format!(", but {what}");
                found
            });
            (if is_late { Concern::LastMove } else { Concern::Result }, failure)
        })
    }

    fn fault(&self, ending: &Ending, lines: &[&str]) -> Option<(&'static str, String)> {
        let says = |line: &str| format!("the program says {}", quote(line));
        let patterns = self.hints.iter().flat_map(|hint| &hint.endings);
        let matches = patterns.filter_map(|(result, pattern)| {
            Some((result, *lines.iter().find(|line| pattern.is_match(line))?))
        });
        let (right, wrong): (Vec<_>, Vec<_>) =
            matches.partition(|(result, _)| ending.results().contains(result));
        let drawn = wrong.iter().find(|(result, _)| **result == Announced::Draw);
        match (drawn, right.first(), wrong.first()) {
            (Some((_, line)), ..) => return Some(("called a draw", says(line))),
            (None, Some(_), _) => return None,
            (None, None, Some((_, line))) => return Some(("wrong winner", says(line))),
            (None, None, None) => {}
        }
        let Some(first) = lines.first() else {
            return Some(("silent", "nothing that the program prints says so".to_owned()));
        };
        let Some(winner) = ending.winner else {
            let is_usual_for_a_win = |side| {
                self.usual(|other| other.winner == Some(side) && !other.is_on_last_cell)
                    == Some(lines)
            };
            return Side::BOTH
                .into_iter()
                .any(is_usual_for_a_win)
                .then(|| (CALLED_A_WIN, says(first) + ", as it does after a win"));
        };
        if let Some(line) = self.calls_it_a_draw(ending, lines) {
            return Some(("called a draw", says(line)));
        }
        let is_wrong = self.named(ending, lines) == Some(winner.other())
            && !lines
                .iter()
                .any(|line| wording::speaks_of_a_loss(line) && wording::human_wins(line).is_none())
            && (lines
                .iter()
                .any(|line| wording::speaks_of_a_win(line) || wording::human_wins(line).is_some())
                || self.all.iter().any(|(other, lines)| {
                    other.winner.is_some() && self.named(other, lines) == other.winner
                }));
        // Against the computer, each side's words are known even in a language that is not.
        let usual_for = |side: Side| {
            self.usual(|other| {
                (other.human, &other.symbols, other.winner)
                    == (ending.human, &ending.symbols, Some(side))
            })
        };
        let is_the_others = ending.human.is_some()
            && usual_for(winner.other()) == Some(lines)
            && usual_for(winner) != Some(lines);
        let telling = lines.iter().find(|line| wording::speaks_of_a_win(line)).unwrap_or(first);
        (is_wrong || (is_the_others && self.named(ending, lines) != Some(winner)))
            .then(|| ("wrong winner", says(telling)))
    }

    fn named(&self, ending: &Ending, lines: &[&str]) -> Option<Side> {
        let wins = || self.all.iter().filter(|(other, _)| other.winner.is_some());
        let has_an_o = |line: &&str| words(line).contains(&"o".to_owned());
        let is_english =
            lines.iter().any(|line| pattern!(r"(?i)\b(wins?|won|winner)\b").is_match(line));
        ending.named_in(lines, !is_english && wins().all(|(_, lines)| lines.iter().any(has_an_o)))
    }

    /// The line of a win that is otherwise kept for draws.
    fn calls_it_a_draw<'l>(&self, ending: &Ending, lines: &[&'l str]) -> Option<&'l str> {
        let of = |is_draw: bool| {
            self.all.iter().filter(move |(other, _)| other.winner.is_none() == is_draw)
        };
        let early_wins =
            || of(false).filter(|(other, _)| !other.is_on_last_cell || !ending.is_on_last_cell);
        let is_of_draws = |line: &&str| {
            let is_in_draws = match of(true).next() {
                Some(_) => of(true).all(|(_, lines)| lines.contains(line)),
                None => wording::speaks_of_a_draw(line) && !line.contains(char::is_numeric),
            };
            let in_wins = early_wins().filter(|(_, lines)| lines.contains(line)).count();
            is_in_draws && 2 * in_wins < early_wins().count().max(1)
        };
        // "The board is full" may well come before the winner's name.
        let is_all = lines.iter().all(is_of_draws);
        lines
            .iter()
            .copied()
            .filter(is_of_draws)
            .find(|line| is_all || wording::speaks_of_a_draw(line))
    }

    /// The commonest words of some endings.
    fn usual(&self, is_one: impl Fn(&Ending) -> bool) -> Option<&[&'a str]> {
        let some = self.all.iter().filter(|(ending, _)| is_one(ending));
        commonest(some.map(|(_, lines)| lines.as_slice()))
    }

    /// For each result, a line that is in all of its endings and in no others.
    pub fn examples(&self) -> Vec<(Announced, String)> {
        let results = BTreeSet::from_iter(self.all.iter().map(|(ending, _)| ending.results()[0]));
        let example = |result| {
            let is_of_it = |ending: &Ending| ending.results()[0] == result;
            let tells = |line: &&&str| {
                let holds = |lines: &[&str]| lines.iter().any(|other| other.contains(**line));
                self.all.iter().all(|(ending, lines)| holds(lines) == is_of_it(ending))
            };
            Some((result, (*self.usual(is_of_it)?.iter().find(tells)?).to_owned()))
        };
        results.into_iter().filter_map(example).collect()
    }
}
