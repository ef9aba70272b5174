//! Judges what a program announces, by comparing its wins for each side and its draws with each other.
//!
//! Only a comparison finds a fault. Words that we know may raise a doubt, or choose the line to quote.

use std::collections::BTreeSet;

use regex::Regex;

use super::example::Example;
use crate::games::in_a_row::notation::wording::{shape, speaks_of_a_draw, speaks_of_a_win};
use crate::games::in_a_row::rules::{Point, Side};
use crate::grade::games::in_a_row::concern::Concern;
use crate::grade::games::in_a_row::driver::Phrases;
use crate::grade::games::in_a_row::fault::{Evidence, Failure, Misplay, Misreport, Standing};
use crate::grade::games::in_a_row::screen::{Names, commonest, has_the_word_o};

const NAMES_THE_LOSER: &str = "it names the loser, and only its words can tell whether as the winner \
    (an assignment can give the announcements under [[dialogue]])";
const SPEAKS_OF_A_DRAW: &str = "it seems to speak of a draw after a win";

/// What a program may say at the end: who has won, or that it is a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Announcement {
    /// By the index that the side has in records.
    Side(usize),
    Human,
    Computer,
    Draw,
}

/// The end of one game. Its sides are in the order of their first moves.
#[derive(Clone)]
pub struct Ending {
    pub winner: Option<Side>,
    pub standing: Standing,
    pub line: Vec<Point>,
    pub is_on_last_cell: bool,
    /// What records call each side.
    pub recorded_sides: [Side; 2],
    pub names: Names,
    /// What was printed after the last move, apart from boards.
    pub text: Vec<String>,
    pub example: Example,
}

impl Ending {
    /// The announcements that would be right, first the one that suits the opponent.
    fn right_announcements(&self) -> Vec<Announcement> {
        let Some(winner) = self.winner else {
            return vec![Announcement::Draw];
        };
        let side = Announcement::Side(self.recorded_sides[winner.index()].index());
        match self.names.human {
            Some(human) if human == winner => vec![Announcement::Human, side],
            Some(_) => vec![Announcement::Computer, side],
            None => vec![side],
        }
    }

    fn announcement(&self) -> Announcement {
        self.right_announcements()[0]
    }

    fn is_a_win(&self) -> bool {
        self.winner.is_some()
    }

    fn failure(&self, misreport: Misreport, concern: Concern) -> Failure {
        let misplay = Misplay::Misreports(self.standing.clone(), misreport);
        self.example.clone().of_misplay(misplay, [Concern::Result, concern])
    }

    /// The words for an ending at which nothing is said that is not said in play. They cost the same.
    fn nothing_new(&self) -> Misreport {
        match self.text.iter().find(|line| speaks_of_a_draw(line)) {
            Some(line) if !self.is_a_win() && !line.contains(char::is_numeric) => {
                Misreport::TooEarly(line.clone())
            }
            _ => Misreport::Silence,
        }
    }
}

/// An ending, with the lines that are said neither in play nor after every game.
struct LastWords<'a> {
    ending: &'a Ending,
    lines: Vec<&'a str>,
}

/// The endings of all the games that were played by one dialogue, the shortest games first.
pub struct Endings<'a> {
    all: Vec<LastWords<'a>>,
}

impl<'a> Endings<'a> {
    pub fn new(endings: &'a [Ending], phrases: &Phrases) -> Self {
        let mut all = Vec::new();
        for ending in endings {
            let mut lines = Vec::from_iter(ending.text.iter().map(String::as_str));
            lines.retain(|line| !phrases.is_said_in_play(line) && !follows_any_game(line, endings));
            all.push(LastWords { ending, lines });
        }
        all.sort_by_key(|words| words.ending.example.script.inputs.len());
        Self { all }
    }

    /// Leaves out the draws that end in the words of a win, so that no win is compared with them.
    pub fn forget_draws_that_are_called_wins(&mut self) {
        let is_called_a_win = |words: &LastWords<'_>| {
            !words.ending.is_a_win() && self.are_usual_for_a_win(&words.lines)
        };
        let mut is_forgotten = Vec::from_iter(self.all.iter().map(is_called_a_win)).into_iter();
        self.all.retain(|_| is_forgotten.next() == Some(false));
    }

    /// The evidence of each ending. The assignment's `patterns` decide wherever one of them matches.
    pub fn judge(&self, patterns: &[(Announcement, Regex)]) -> impl Iterator<Item = Evidence> {
        self.all.iter().map(|words| {
            let ending = words.ending;
            let is_a_late_win = ending.is_a_win() && ending.is_on_last_cell;
            let concern = if is_a_late_win { Concern::LastMove } else { Concern::Result };
            let mut evidence = Evidence::default();
            let decided = by_patterns(words, patterns);
            let is_by_comparison = decided.is_none();
            match decided.unwrap_or_else(|| self.by_comparison(words)) {
                Err(misreport) => evidence.failed(ending.failure(misreport, concern)),
                Ok(()) if is_by_comparison && let Some((misreport, why)) = self.doubt_of(words) => {
                    evidence.doubt_failure(&ending.failure(misreport, concern), why)
                }
                Ok(()) if ending.is_a_win() => evidence.worked([concern]),
                Ok(()) => evidence.worked([concern, Concern::FullBoard]),
            }
            evidence
        })
    }

    /// For each announcement, a line that is in all of its endings and in no others.
    pub fn telling_lines(&self) -> Vec<(Announcement, String)> {
        let seen = BTreeSet::from_iter(self.all.iter().map(|words| words.ending.announcement()));
        seen.into_iter().filter_map(|it| Some((it, self.telling_line(it)?.to_owned()))).collect()
    }

    fn telling_line(&self, announcement: Announcement) -> Option<&'a str> {
        let usual = self.usual(|ending| ending.announcement() == announcement)?;
        usual.iter().copied().find(|line| {
            self.all.iter().all(|words| {
                let has_it = words.lines.iter().any(|other| other.contains(line));
                has_it == (words.ending.announcement() == announcement)
            })
        })
    }

    fn by_comparison(&self, words: &LastWords<'a>) -> Result<(), Misreport> {
        let Some(&first) = words.lines.first() else {
            return Err(words.ending.nothing_new());
        };
        let Some(winner) = words.ending.winner else {
            if self.are_usual_for_a_win(&words.lines) {
                return Err(Misreport::CallsItAWin(first.to_owned()));
            }
            return Ok(());
        };
        if let Some(line) = self.line_of_a_draw(words) {
            return Err(Misreport::CallsItADraw(line.to_owned()));
        }
        if self.calls_the_loser_a_winner(words) || self.are_usual_for_the_loser(words, winner) {
            let telling = words.lines.iter().copied().find(|line| speaks_of_a_win(line));
            return Err(Misreport::WrongWinner(telling.unwrap_or(first).to_owned()));
        }
        Ok(())
    }

    fn are_usual_for_a_win(&self, lines: &[&str]) -> bool {
        Side::BOTH.into_iter().any(|side| {
            self.usual(|other| other.winner == Some(side) && !other.is_on_last_cell) == Some(lines)
        })
    }

    /// Whether it names the loser, in words that the program says of the winner in another game.
    fn calls_the_loser_a_winner(&self, words: &LastWords<'_>) -> bool {
        if self.side_named(words) != words.ending.winner.map(Side::other) {
            return false;
        }
        let shapes = Vec::from_iter(words.lines.iter().map(|line| shape(line)));
        self.wins().any(|other| {
            self.side_named(other) == other.ending.winner
                && other.lines.iter().map(|line| shape(line)).eq(shapes.iter().cloned())
        })
    }

    /// What may be wrong with a win that no comparison has faulted, and why we cannot tell.
    fn doubt_of(&self, words: &LastWords<'a>) -> Option<(Misreport, &'static str)> {
        let (Ending { winner, names, .. }, lines) = (words.ending, &words.lines);
        let loser = Some(winner.as_ref()?.other());
        let o_is_an_article = self.every_win_has_an_o() && !self.both_sides_win_alike();
        let by_role = lines.iter().find(|line| names.winner_by_role(line) == loser);
        if by_role.is_some() || names.side_in(lines, o_is_an_article) == loser {
            let line = by_role.or(lines.first())?;
            return Some((Misreport::WrongWinner((*line).to_owned()), NAMES_THE_LOSER));
        }
        // With a number, it may be a table of scores.
        let line = lines.iter().find(|line| {
            speaks_of_a_draw(line)
                && !line.contains(char::is_numeric)
                && self.is_rare_in_wins(line, words.ending)
        })?;
        Some((Misreport::CallsItADraw((*line).to_owned()), SPEAKS_OF_A_DRAW))
    }

    /// Against the computer, each side's words are known even in a language that is not.
    fn are_usual_for_the_loser(&self, words: &LastWords<'_>, winner: Side) -> bool {
        let (names, lines) = (&words.ending.names, Some(&words.lines[..]));
        names.human.is_some()
            && self.usual_win_of(winner.other(), names) == lines
            && self.usual_win_of(winner, names) != lines
            && self.side_named(words) != Some(winner)
    }

    /// The commonest words for a win of `side`, where the sides were given out as in `names`.
    fn usual_win_of(&self, side: Side, names: &Names) -> Option<&[&'a str]> {
        self.usual(|other| {
            other.winner == Some(side)
                && other.names.human == names.human
                && other.names.symbols == names.symbols
        })
    }

    /// The side that it names beyond doubt.
    fn side_named(&self, words: &LastWords<'_>) -> Option<Side> {
        words.ending.names.side_in(&words.lines, self.every_win_has_an_o())
    }

    /// If so, that may be an article and no mark.
    fn every_win_has_an_o(&self) -> bool {
        self.wins().all(|win| win.lines.iter().any(|line| has_the_word_o(line)))
    }

    fn both_sides_win_alike(&self) -> bool {
        let [first, second] =
            Side::BOTH.map(|side| self.usual(|ending| ending.winner == Some(side)));
        first == second
    }

    /// The line by which a win is called a draw. Either the win has nothing but the lines of draws, or
    /// it has all of them. A part, such as "The board is full", may well come before the winner's name.
    fn line_of_a_draw(&self, win: &LastWords<'a>) -> Option<&'a str> {
        let of_a_draw = self.usual(|ending| !ending.is_a_win())?;
        let mut shared = win.lines.clone();
        shared.retain(|line| of_a_draw.contains(line) && self.is_rare_in_wins(line, win.ending));
        let mut telling = of_a_draw.iter().filter(|line| self.is_rare_in_wins(line, win.ending));
        if shared.len() == win.lines.len() || telling.all(|line| shared.contains(line)) {
            return shared.first().copied();
        }
        None
    }

    /// Wins on the last cell may all be called draws, so one of those is held only against earlier wins.
    fn is_rare_in_wins(&self, line: &str, ending: &Ending) -> bool {
        let wins =
            self.wins().filter(|win| !(win.ending.is_on_last_cell && ending.is_on_last_cell));
        let wins = Vec::from_iter(wins);
        let having_it = wins.iter().filter(|win| win.lines.contains(&line)).count();
        2 * having_it < wins.len().max(1)
    }

    fn wins(&self) -> impl Iterator<Item = &LastWords<'a>> {
        self.all.iter().filter(|words| words.ending.is_a_win())
    }

    /// The commonest words of some endings.
    fn usual(&self, is_one: impl Fn(&Ending) -> bool) -> Option<&[&'a str]> {
        let some = self.all.iter().filter(|words| is_one(words.ending));
        commonest(some.map(|words| words.lines.as_slice()))
    }
}

/// What follows every win and every draw, such as "Play again?", announces neither.
fn follows_any_game(line: &str, endings: &[Ending]) -> bool {
    endings.iter().any(Ending::is_a_win)
        && !endings.iter().all(Ending::is_a_win)
        && endings.iter().all(|ending| ending.text.iter().any(|other| other == line))
}

/// The verdict of an assignment's own patterns, if any of them matches.
fn by_patterns(
    words: &LastWords<'_>,
    patterns: &[(Announcement, Regex)],
) -> Option<Result<(), Misreport>> {
    let right = words.ending.right_announcements();
    let (mut is_right, mut wrong_winner) = (false, None);
    for (announcement, pattern) in patterns {
        let Some(&line) = words.lines.iter().find(|line| pattern.is_match(line)) else {
            continue;
        };
        if right.contains(announcement) {
            is_right = true;
        } else if *announcement == Announcement::Draw {
            return Some(Err(Misreport::CallsItADraw(line.to_owned())));
        } else {
            wrong_winner.get_or_insert(line);
        }
    }
    if is_right {
        return Some(Ok(()));
    }
    wrong_winner.map(|line| Err(Misreport::WrongWinner(line.to_owned())))
}
