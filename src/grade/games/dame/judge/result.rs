//! Reads the scores and the winner from an ending in any words, by the numbers and the sides in it.

use super::{Halt, View};
use crate::games::draughts::dame::console::Scanner;
use crate::games::draughts::dame::console::scanner::Event;
use crate::games::draughts::rules::Side;
use crate::grade::dialogue::Doubt;
use crate::grade::games::dame::dialect::words_of;
use crate::grade::games::dame::screen::Screen;
use crate::text::phrase::quote;

/// In a game without scores, the skeleton names the side that has lost. So only its words tell an
/// ending which calls that side the winner from a right one, and they can raise no more than a doubt.
pub fn check_loser_is_not_praised(view: View<'_>) -> Result<(), Halt> {
    // A program that shows scores has another way to choose the winner, which the audit judges.
    if view.game.rules().score.is_some() || view.screen().scores_shown() > 0 {
        return Ok(());
    }
    let loser = view.game.position().next;
    let Some(line) = view.screen().remarks().iter().find(|line| seems_a_win_for(loser, line))
    else {
        return Ok(());
    };
    let reason = format!(
        "{loser} cannot move and has lost, but {} seems to say that it has won",
        quote(line.trim())
    );
    Err(Halt::Unsure(None, Doubt::new(reason)))
}

fn seems_a_win_for(side: Side, line: &str) -> bool {
    let mut scanner = Scanner::for_turn();
    // The scanner reads results only once a game is over.
    scanner.line("Game ended");
    scanner
        .line(line)
        .iter()
        .any(|shown| matches!(shown.event, Event::Winner(Some(it)) if it == side))
}

/// Whether an ending that the audit has not accepted gives the right result all the same. It is a doubt
/// if it has both true scores, but does not show whose they are or who has won.
pub fn is_right_in_other_words(view: View<'_>) -> Result<bool, Halt> {
    let (rules, position, screen) = (view.game.rules(), view.game.position(), view.screen());
    let Some(scores) = rules.scores(position).filter(|scores| has_unread_result(screen, *scores))
    else {
        return Ok(false);
    };
    if gives_result(&Vec::from_iter(unusual_lines(screen)), scores, rules.winner(position)) {
        return Ok(true);
    }
    let reason = "the program ends with the right scores, but we cannot read what it says of them";
    Err(Halt::Unsure(None, Doubt::new(reason)))
}

/// The remarks that are not made in ordinary play: those with a new word, or with no words at all.
pub fn unusual_lines(screen: &Screen) -> impl Iterator<Item = &str> {
    let usual = screen.dialect().usual_words();
    let lines = screen.remarks().iter().map(String::as_str);
    lines.filter(|line| {
        words_of(line).next().is_none() || words_of(line).any(|word| !usual.contains(&word))
    })
}

/// Whether both `scores` are printed, but they or the winner are in sentences that the audit cannot read.
fn has_unread_result(screen: &Screen, scores: [i64; 2]) -> bool {
    let has = |line: &String, score: i64| tokens(line).any(|word| word.parse() == Ok(score));
    let places = scores.map(|score| screen.remarks().iter().rposition(|line| has(line, score)));
    let [Some(one), Some(other)] = places else {
        return false;
    };
    let mut later = screen.remarks()[one.max(other) + 1..].iter();
    let may_name_a_winner = later.any(|line| words_of(line).any(|word| word != "player"));
    screen.scores_shown() < scores.len() || (!screen.names_a_winner() && may_name_a_winner)
}

/// Whether each score stands with its side's letter, and the last other line that names one side names
/// the `winner`. In a draw, no other line may name one.
fn gives_result(lines: &[&str], scores: [i64; 2], winner: Option<Side>) -> bool {
    let places = Side::BOTH.map(|side| {
        lines
            .iter()
            .enumerate()
            .find_map(|(at, line)| Some((at, label_of_score(line, side, scores[side.index()])?)))
    });
    let [Some((a_line, a_label)), Some((b_line, b_label))] = places else {
        return false;
    };
    let others = (0..lines.len()).rev().filter(|at| ![a_line, b_line].contains(at));
    let mut named = others.filter_map(|at| only_side_in(lines[at], [a_label, b_label]));
    named.next() == winner
}

/// How `line` spells `side`, if it pairs that side with `score`.
fn label_of_score(line: &str, side: Side, score: i64) -> Option<&str> {
    let labels = Vec::from_iter(tokens(line).filter(|word| Side::parse(word).is_some()));
    let numbers = Vec::from_iter(tokens(line).filter_map(|word| word.parse::<i64>().ok()));
    if labels.len() != numbers.len() {
        return None;
    }
    let mut pairs = labels.into_iter().zip(numbers);
    pairs
        .find(|(label, number)| Side::parse(label) == Some(side) && *number == score)
        .map(|(label, _)| label)
}

fn only_side_in(line: &str, labels: [&str; 2]) -> Option<Side> {
    match labels.map(|label| tokens(line).any(|word| word == label)) {
        [true, false] => Some(Side::A),
        [false, true] => Some(Side::B),
        _ => None,
    }
}

/// The words and numbers of a line. A minus sign stays with its number.
fn tokens(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c != '-' && !c.is_alphanumeric())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_a_win_for_b(ending: &str) -> bool {
        gives_result(&Vec::from_iter(ending.lines()), [-3, -17], Some(Side::B))
    }

    #[test]
    fn scores_go_with_their_sides_and_the_winner_is_named_last() {
        assert!(is_a_win_for_b("A zieht nicht\nA: -3 Punkte\nB: -17 Punkte\nB gewinnt"));
        assert!(is_a_win_for_b("-3 pour A, -17 pour B\nB a gagné avec -17"));
        assert!(!is_a_win_for_b("A: -17\nB: -3\nB gewinnt"));
        assert!(!is_a_win_for_b("A: -3\nB: -17\nA gewinnt"));
        assert!(!is_a_win_for_b("A: -3\nB: -17\nDanke"));
    }

    #[test]
    fn a_draw_names_neither_side() {
        assert!(gives_result(&["A: 2, B: 2", "Remis"], [2, 2], None));
        assert!(!gives_result(&["A: 2, B: 2", "A gewinnt"], [2, 2], None));
    }
}
