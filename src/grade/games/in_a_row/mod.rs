//! Grades programs that play tic-tac-toe or gomoku at the console, however they draw and ask.
//!
//! First, `learn` answers the opening `questions` until `probe` finds a `spelling` under which a mark
//! moves over a `lattice`. That gives a `dialogue`, with the `layout` of the board. A `session` then
//! has the `player` play `games` for both sides, or those that the `planner` steers against a computer.
//! Each is a `run`. We `compare` its boards with the rules and judge its `finish` at once, and later hold
//! its last words against other `endings`.
//! `marking` charges each fault to the check that covers its `concern`.

mod compare;
mod concern;
mod dialogue;
mod endings;
mod finish;
mod games;
mod lattice;
mod launcher;
mod layout;
mod learn;
mod marking;
mod planner;
mod player;
mod probe;
mod questions;
mod run;
mod script;
mod session;
mod spelling;

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use concern::Concern;
use dialogue::Hint;

use crate::games::in_a_row::notation::options;
use crate::games::in_a_row::rules::{LARGEST, Rules, SMALLEST};
use crate::games::in_a_row::{InARow, Kind};
use crate::grade::assignment::{Brief, CheckInput, Expectation, KeyError};
use crate::grade::games::unported::clock;
use crate::grade::games::{AssignmentInput, CheckSuite, GameGrader, Marked, Notes, Support};
use crate::model::RuleLists;
use crate::referee::{Played, rule_items};
use crate::search::random_stream;

const BASICS: &[&str] = &[
    "The sides mark empty cells in turn. The first to have enough marks in a row, a column or a \
    diagonal wins, and a full board without such a line is a draw.",
    "The marker runs your program and finds out by trying how to type a move. Read moves as lines \
    of text, and not from the cursor keys or the mouse. Print the board after every turn, with a row \
    on each line.",
];

/// The side of `grade` for one of the two games.
pub struct InARowGrader(Kind);

pub static TICTACTOE_GRADER: InARowGrader = InARowGrader(Kind::TicTacToe);
pub static GOMOKU_GRADER: InARowGrader = InARowGrader(Kind::Gomoku);

impl GameGrader for InARowGrader {
    fn assignments(&self) -> &'static [(&'static str, &'static str)] {
        match self.0 {
            Kind::TicTacToe => &[
                ("tictactoe", include_str!("tictactoe.toml")),
                ("unbeatable", include_str!("unbeatable.toml")),
            ],
            Kind::Gomoku => &[("gomoku", include_str!("gomoku.toml"))],
        }
    }

    fn set(&self, input: &mut AssignmentInput<'_>) -> Result<Box<dyn CheckSuite>, KeyError> {
        if input.checks.is_empty() {
            return Ok(Box::new(()));
        }
        let refuse = |message: &str| input.keys.error("rules", message);
        let [own] = &input.rules[..] else {
            return Err(refuse("a program is played under one set of rules"));
        };
        let opening = (self.0.entry().new_match)(RuleLists { own, overrides: "" })
            .map_err(|error| refuse(&error.reason))?;
        let game = Played::<InARow>::of(opening.as_ref())
            .map_or(InARow::new(self.0), |played| *played.game());
        if game.rules.width != game.rules.height {
            return Err(refuse("programs are played only on square boards"));
        }
        let mut suite = Suite {
            game,
            names_a_style: rule_items(own).any(|item| options::style_called(item).is_some()),
            seed: input.seed,
            games: input.checks.iter().filter_map(|check| check.games).max(),
            checks: input
                .checks
                .iter_mut()
                .map(|check| Check::read(check, &game.rules))
                .collect::<Result<_, _>>()?,
            hints: Vec::new(),
            games_for_two: Default::default(),
        };
        suite.hints = Hint::read_all(&mut input.keys, self.0, suite.size())?;
        Ok(Box::new(suite))
    }
}

/// One check of an assignment.
struct Check {
    covers: Vec<Concern>,
    expect: Expectation,
}

impl Check {
    fn read(input: &mut CheckInput, rules: &Rules) -> Result<Self, KeyError> {
        let covers: Vec<Concern> = input.keys.take("covers")?.unwrap_or_default();
        input.keys.finish()?;
        let (key, message) = if input.mistakes.is_some() {
            ("mistakes", "to try mistakes, give `covers = [\"taken\", \"bad-input\"]`")
        } else if covers.is_empty() {
            ("covers", "each check needs `covers` or `file`")
        } else if covers.contains(&Concern::Unbeaten) && !games::is_classic(rules) {
            ("covers", "`unbeaten` is only for tic-tac-toe on 3x3")
        } else {
            return Ok(Self { covers, expect: input.expect.clone() });
        };
        Err(input.keys.error(key, message))
    }
}

pub struct Suite {
    game: InARow,
    /// Whether the assignment says what a line of six or a foul does.
    names_a_style: bool,
    seed: u64,
    /// How many games to play against a computer, if the assignment says.
    games: Option<usize>,
    checks: Vec<Check>,
    hints: Vec<Hint>,
    /// For each size, made once for the whole class.
    games_for_two: [OnceLock<Vec<Vec<usize>>>; LARGEST + 1],
}

impl Suite {
    fn is_tictactoe(&self) -> bool {
        self.game.kind == Kind::TicTacToe
    }

    /// The board's size, unless each program may choose its own.
    fn size(&self) -> Option<usize> {
        (self.is_tictactoe() || self.game.is_size_given).then_some(self.game.rules.width)
    }

    /// The sizes to look for. A larger board than the rules give must not pass for a part of itself.
    fn sizes(&self) -> RangeInclusive<usize> {
        match self.size() {
            Some(size) => size..=(size + 1).min(LARGEST),
            None => (self.game.rules.line + 1).clamp(SMALLEST, LARGEST)..=LARGEST,
        }
    }

    fn leaves_style_open(&self) -> bool {
        !self.is_tictactoe() && !self.names_a_style
    }

    fn covered(&self) -> impl Iterator<Item = Concern> {
        self.checks.iter().flat_map(|check| check.covers.iter().copied())
    }

    fn covers(&self, concern: Concern) -> bool {
        self.covered().any(|other| other == concern)
    }

    fn wants_unbeaten(&self) -> bool {
        self.covers(Concern::Unbeaten)
    }

    fn games_for_two(&self, rules: Rules) -> &[Vec<usize>] {
        self.games_for_two[rules.width]
            .get_or_init(|| games::for_two(rules, &mut random_stream(self.seed, 0)))
    }
}

impl CheckSuite for Suite {
    fn support(&self) -> Support {
        Support {
            headers: &[
                ("conio.h", include_str!("conio.h")),
                ("windows.h", include_str!("windows.h")),
                ("Windows.h", include_str!("windows.h")),
            ],
            c_source: clock::C_SOURCE,
            main: None,
        }
    }

    fn brief(&self) -> Brief {
        let board = self
            .size()
            .map_or("The board is square".to_owned(), |size| format!("The board is {size}x{size}"));
        let style = options::style_name(self.game.rules.style);
        let style = self.names_a_style.then(|| format!("The rules are those of {style} gomoku."));
        let aim = |check: &Check| {
            let demands = check.covers.iter().map(|concern| concern.demand().to_owned());
            Vec::from_iter(demands.chain(check.expect.aim())).join(" ")
        };
        Brief {
            basics: BASICS,
            rules: [format!("{board}, and {} in a line win.", self.game.rules.line)]
                .into_iter()
                .chain(style)
                .collect(),
            aims: self.checks.iter().map(aim).collect(),
        }
    }

    fn mark(&self, submission: &dyn crate::grade::dialogue::Submission, _: &mut Notes) -> Marked {
        let submission = &super::unported::Unported(submission);
        marking::mark(self, submission).into()
    }
}
