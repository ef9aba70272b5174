//! Fifteen's checks in a student's words, for the task sheet and the feedback.

use super::FifteenSuite;
use super::check::{Check, Ending, Task};
use super::concern::Concern;
use crate::games::fifteen::explain::dimensions;
use crate::games::fifteen::rules::SIZES;
use crate::grade::assignment::{Brief, in_backticks};
use crate::text::phrase::all_of;

/// A longer script is mostly the way to its start, which is no use on paper.
const MAX_KEYS_SHOWN: usize = 30;

const BASICS: &[&str] = &[
    "The Game of Fifteen is a square board of numbered tiles with one blank. A move names a tile \
    that is directly above, below, left or right of the blank, and slides it there. The board is \
    solved when the tiles are in rising order, with the blank at the bottom right.",
    "The marker runs your program with the width of the board as its argument, as in \
    `./fifteen 4`, and reads what it prints. Draw the board with a row on each line, and ask for \
    the number of the tile to move.",
];

const STANDARD_START: &str = "The tiles start in falling order, with the blank at the bottom \
    right. On a board of even width, tiles 1 and 2 change places.";
const RANDOM_START: &str = "The tiles start shuffled, in an order that can be solved.";

pub fn of(suite: &FifteenSuite) -> Brief {
    // No program is run, so only the game itself needs explaining.
    if suite.checks.is_empty() {
        return Brief { basics: &BASICS[..1], ..Brief::default() };
    }
    let start = if suite.is_random { RANDOM_START } else { STANDARD_START };
    Brief {
        basics: BASICS,
        rules: vec![start.to_owned()],
        aims: suite.checks.iter().map(aim).collect(),
    }
}

fn aim(check: &Check) -> String {
    let mut sentences: Vec<String> =
        concerns_of(check).iter().map(|concern| demand(*concern).to_owned()).collect();
    if sentences.is_empty() {
        sentences.push("The program shows what the rules give at every turn.".to_owned());
    }
    sentences.push(what_is_tried(check));
    sentences.extend(check.expect.aim());
    sentences.join(" ")
}

/// What a check covers, or else what its games are made to try.
fn concerns_of(check: &Check) -> &[Concern] {
    if !check.covers.is_empty() {
        return &check.covers;
    }
    match check.task {
        Task::Scripted(_) => &[],
        Task::Starts(_) => &[Concern::Start],
        Task::Games { has_mistakes: true, .. } => &[Concern::Slide, Concern::Refusal],
        Task::Games { .. } => &[Concern::Slide],
        Task::Ending(Ending::Solved) => &[Concern::Win],
        Task::Ending(Ending::NearlySolved) => &[Concern::PlayOn],
    }
}

fn what_is_tried(check: &Check) -> String {
    let boards = if check.sizes.iter().copied().eq(SIZES) {
        "every size of board".to_owned()
    } else {
        all_of(check.sizes.iter().copied().map(dimensions))
    };
    if let Task::Scripted(scripts) = &check.task
        && (1..=MAX_KEYS_SHOWN).contains(&scripts[0].keys().len())
    {
        return format!("The marker types {} on {boards}.", in_backticks(scripts[0].keys()));
    }
    format!("The marker tries {boards}.")
}

/// What a program must do to get a concern right.
fn demand(concern: Concern) -> &'static str {
    match concern {
        Concern::Start => "The first board has every tile once, arranged as the task says.",
        Concern::Drawing => "The tiles do not run together, and the blank takes up room.",
        Concern::Slide => {
            "A tile next to the blank slides into it from any side, and nothing else moves."
        }
        Concern::Refusal => {
            "A number that is not next to the blank changes nothing, and the program says that the move is illegal."
        }
        Concern::Win => {
            "On the solved board the program announces the win, and asks for no more moves."
        }
        Concern::PlayOn => "The game goes on for as long as any tile is out of place.",
    }
}
