//! Grades programs that play Fifteen at the console, as the course's does.
//!
//! `keys` reads an assignment's checks, and each `check` asks for rounds of `scripts`. For each round
//! the `player` runs the program once: the `driver` types the script and writes down what it reads
//! on each screen, and the `judge` holds that transcript against the rules. What it finds is a `fault`
//! in some `concern`. `gather` plays all the rounds and pools their evidence, while `shuffles` watches
//! whether random starts vary and `unset` looks for what our own build hides. The marks then follow
//! from the shared marking and this game's `policy`.
//! `brief` says in a student's words what is asked for.

mod brief;
mod check;
mod concern;
mod driver;
mod fault;
mod gather;
mod judge;
mod keys;
mod player;
mod policy;
mod scripts;
mod shuffles;
mod unset;

use check::Check;
use concern::Concern;
use driver::Topic;
use player::Player;
use policy::FifteenPolicy;

use crate::grade::assignment::{Brief, KeyError};
use crate::grade::dialogue::prompts::Prompts;
use crate::grade::dialogue::{Submission, clock};
use crate::grade::games::{AssignmentInput, CheckSuite, GameGrader, Marked, Notes, Support};
use crate::grade::marking::{self, Outcome};

/// Fifteen's side of `grade`.
pub struct FifteenGrader;

impl GameGrader for FifteenGrader {
    fn assignments(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("fifteen", include_str!("fifteen.toml")),
            ("fifteen-hacker", include_str!("fifteen-hacker.toml")),
        ]
    }

    fn set(&self, input: &mut AssignmentInput<'_>) -> Result<Box<dyn CheckSuite>, KeyError> {
        Ok(Box::new(keys::read_suite(input)?))
    }
}

struct FifteenSuite {
    checks: Vec<Check>,
    prompts: Prompts<Topic>,
    /// Programs are to shuffle their start.
    is_random: bool,
}

impl CheckSuite for FifteenSuite {
    fn support(&self) -> Support {
        Support {
            headers: &[
                ("cs50.h", include_str!("cs50.h")),
                // The name that it has in the course's Portuguese edition.
                ("cc50.h", include_str!("cs50.h")),
            ],
            c_source: clock::C_SOURCE,
            main: Some("fifteen"),
        }
    }

    fn brief(&self) -> Brief {
        brief::of(self)
    }

    fn mark(&self, submission: &dyn Submission, _: &mut Notes) -> Marked {
        let player = Player::new(submission, &self.prompts, self.is_random);
        let (checks, pooled) = gather::evidence(&player, &self.checks);
        let mut all = checks.iter().map(|check| &check.evidence).chain([&pooled]);
        let has_slid = all.any(|evidence| evidence.has_worked(Concern::Slide));
        let verdicts = marking::mark(&checks, &pooled, &FifteenPolicy::given(&pooled));
        let outcomes = Vec::from_iter(
            verdicts
                .iter()
                .map(|it| it.outcome_with(|failure| policy::feedback(failure, has_slid))),
        );
        Marked {
            is_attempted: player.has_seen_an_attempt() || outcomes.iter().any(Outcome::is_passed),
            outcomes,
            ..Marked::default()
        }
    }
}
