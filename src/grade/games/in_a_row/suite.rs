//! An assignment's game and checks, and what they ask of a program.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use serde::Deserialize;

use super::concern::Concern;
use super::hint::Hint;
use super::marking;
use super::script::{is_classic, two_players};
use crate::games::in_a_row::notation::options;
use crate::games::in_a_row::rules::{MAX_SIZE, MIN_SIZE, Rules};
use crate::games::in_a_row::{InARow, Kind};
use crate::grade::assignment::{Brief, CheckInput, Expectation, KeyError};
use crate::grade::dialogue::{Submission, clock};
use crate::grade::games::{AssignmentInput, CheckSuite, Marked, Notes, Support};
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

/// One check of an assignment.
pub struct Check {
    pub covers: Vec<Concern>,
    pub expect: Expectation,
}

#[derive(Deserialize)]
struct CheckKeys {
    #[serde(default)]
    covers: Vec<Concern>,
}

impl Check {
    fn read(input: &mut CheckInput, rules: &Rules) -> Result<Self, KeyError> {
        let keys = &mut input.keys;
        let CheckKeys { covers } = keys.read()?;
        keys.finish()?;
        if input.mistakes.is_some() {
            let message = "to try mistakes, give `covers = [\"taken\", \"bad-input\"]`";
            return Err(keys.error("mistakes", message));
        }
        if covers.is_empty() {
            return Err(keys.error("covers", "each check needs `covers` or `file`"));
        }
        if covers.contains(&Concern::Unbeaten) && !is_classic(rules) {
            return Err(keys.error("covers", "`unbeaten` is only for tic-tac-toe on 3x3"));
        }
        Ok(Self { covers, expect: input.expect.clone() })
    }

    fn aim(&self) -> String {
        let demands = self.covers.iter().map(|concern| concern.demand().to_owned());
        Vec::from_iter(demands.chain(self.expect.aim())).join(" ")
    }
}

pub struct Suite {
    game: InARow,
    /// Whether the assignment says what a line of six or a foul does.
    names_a_style: bool,
    seed: u64,
    games: Option<usize>,
    checks: Vec<Check>,
    hints: Vec<Hint>,
    /// For each size, made once for the whole class.
    games_for_two: [OnceLock<Vec<Vec<usize>>>; MAX_SIZE + 1],
}

impl Suite {
    pub fn read(kind: Kind, input: &mut AssignmentInput<'_>) -> Result<Self, KeyError> {
        let game = read_game(kind, input)?;
        let mut items = input.rules.iter().flat_map(|rules| rule_items(rules));
        let checks = input.checks.iter_mut().map(|check| Check::read(check, &game.rules));
        let checks = checks.collect::<Result<_, _>>()?;
        Ok(Self {
            game,
            names_a_style: items.any(|item| options::style_called(item).is_some()),
            seed: input.seed,
            games: input.checks.iter().filter_map(|check| check.games).max(),
            checks,
            hints: Hint::read_all(&mut input.keys, kind, fixed_size(&game))?,
            games_for_two: Default::default(),
        })
    }

    pub fn game(&self) -> InARow {
        self.game
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many games to play against a computer, if the assignment says.
    pub fn games(&self) -> Option<usize> {
        self.games
    }

    pub fn checks(&self) -> &[Check] {
        &self.checks
    }

    pub fn hints(&self) -> &[Hint] {
        &self.hints
    }

    /// The board's size, unless each program may choose its own.
    pub fn size(&self) -> Option<usize> {
        fixed_size(&self.game)
    }

    /// The sizes to look for. A larger board than the rules give must not pass for a part of itself.
    pub fn sizes(&self) -> RangeInclusive<usize> {
        match self.size() {
            Some(size) => size..=(size + 1).min(MAX_SIZE),
            None => (self.game.rules.line + 1).clamp(MIN_SIZE, MAX_SIZE)..=MAX_SIZE,
        }
    }

    /// Whether each program may decide for itself what a line of six or a foul does.
    pub fn leaves_style_open(&self) -> bool {
        self.game.kind == Kind::Gomoku && !self.names_a_style
    }

    pub fn covered(&self) -> impl Iterator<Item = Concern> {
        self.checks.iter().flat_map(|check| check.covers.iter().copied())
    }

    pub fn covers(&self, concern: Concern) -> bool {
        self.covered().any(|other| other == concern)
    }

    pub fn games_for_two(&self, rules: Rules) -> &[Vec<usize>] {
        self.games_for_two[rules.width].get_or_init(|| {
            let random = &mut random_stream(self.seed, 0);
            let mut games = two_players::games(rules, self.covers(Concern::LastMove), random);
            if self.game.kind == Kind::Gomoku && self.names_a_style {
                games.extend(two_players::games_of_style(rules, random));
            }
            games
        })
    }
}

fn read_game(kind: Kind, input: &AssignmentInput<'_>) -> Result<InARow, KeyError> {
    let keys = &input.keys;
    let [own] = &input.rules[..] else {
        return Err(keys.error("rules", "a program is played under one set of rules"));
    };
    let opening = (kind.entry().new_match)(RuleLists { own, overrides: "" })
        .map_err(|error| keys.error("rules", error.reason))?;
    let played = Played::<InARow>::of(opening.as_ref());
    let game = played.map_or(InARow::new(kind), |played| *played.game());
    if game.rules.width != game.rules.height {
        return Err(keys.error("rules", "programs are played only on square boards"));
    }
    Ok(game)
}

fn fixed_size(game: &InARow) -> Option<usize> {
    (game.kind == Kind::TicTacToe || game.is_size_given).then_some(game.rules.width)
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
        let board = self.size().map_or("square".to_owned(), |size| format!("{size}x{size}"));
        let line = self.game.rules.line;
        let mut rules = vec![format!("The board is {board}, and {line} in a line win.")];
        if self.names_a_style {
            let style = options::style_name(self.game.rules.style);
            rules.push(format!("The rules are those of {style} gomoku."));
        }
        Brief { basics: BASICS, rules, aims: self.checks.iter().map(Check::aim).collect() }
    }

    fn mark(&self, submission: &dyn Submission, _: &mut Notes) -> Marked {
        marking::mark(self, submission)
    }
}
