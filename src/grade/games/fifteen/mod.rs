//! Grades programs that play Fifteen at the console, as the course's does.
//!
//! `checks` asks for `scripts`. For each, the `player` launches the program and judges its `start`,
//! and `run` types the script while it finds the board on the `screen` and hears its `wording`.
//! `marking` gathers what went right and wrong by `concern`, and charges each to one check.
//! `brief` says in a student's words what is asked for.

mod brief;
mod checks;
mod concern;
mod marking;
mod player;
mod run;
mod screen;
mod scripts;
mod shrink;
mod start;
mod wording;

use serde::Deserialize;

use checks::Check;
use marking::Marking;
use player::Player;
use wording::Topic;

use crate::games::fifteen::{ENTRY, Fifteen};
use crate::grade::assignment::{Brief, KeyError};
use crate::grade::dialogue::prompts::Prompts;
use crate::grade::games::unported::clock;
use crate::grade::games::{AssignmentInput, CheckSuite, GameGrader, Marked, Notes, Support};
use crate::model::RuleLists;
use crate::referee::Played;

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
        let size = match &input.rules[..] {
            [own] if own.trim().is_empty() => None,
            [own] => {
                let opening = (ENTRY.new_match)(RuleLists { own, overrides: "" });
                let opening = opening.map_err(|error| input.keys.error("rules", error.reason))?;
                let played = Played::<Fifteen>::of(opening.as_ref());
                played.map(|played| played.game().size())
            }
            _ => {
                let message =
                    "Fifteen has one set of rules; for several sizes, give a check `sizes`";
                return Err(input.keys.error("rules", message));
            }
        };
        let is_random = input.keys.take("start")? == Some(Opening::Random);
        let checks = input.checks.iter_mut().map(|check| Check::read(check, size, is_random));
        Ok(Box::new(FifteenSuite {
            checks: checks.collect::<Result<_, _>>()?,
            prompts: Prompts::read(&mut input.keys)?,
            is_random,
        }))
    }
}

/// The assignment's `start`.
#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
enum Opening {
    Standard,
    Random,
}

struct FifteenSuite {
    checks: Vec<Check>,
    prompts: Prompts<Topic>,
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

    fn mark(&self, submission: &dyn crate::grade::dialogue::Submission, _: &mut Notes) -> Marked {
        let submission = &super::unported::Unported(submission);
        let player = Player::new(submission, &self.prompts, self.is_random);
        let outcomes = Marking::outcomes(&player, &self.checks);
        Marked::from(super::unported::Marked {
            is_attempted: !player.shows_nothing.get() || outcomes.iter().any(Result::is_ok),
            outcomes,
            learnt: None,
        })
    }
}
