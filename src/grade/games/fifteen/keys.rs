//! Reads Fifteen's keys of an assignment, and refuses checks that no program could pass.

use serde::Deserialize;

use super::FifteenSuite;
use super::check::{Check, Ending, Task};
use super::concern::Concern;
use super::scripts::{self, Script};
use crate::diagnostic::Diagnostic;
use crate::games::fifteen::rules::{Position, SIZES};
use crate::games::fifteen::{ENTRY, Fifteen, explain, notation};
use crate::grade::assignment::{CheckInput, KeyError, Runs};
use crate::grade::dialogue::prompts::Prompts;
use crate::grade::games::AssignmentInput;
use crate::model::RuleLists;
use crate::referee::Played;
use crate::text;

#[derive(Deserialize)]
struct TopKeys {
    start: Option<Start>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
enum Start {
    Standard,
    Random,
}

#[derive(Deserialize)]
struct CheckKeys {
    sizes: Option<Vec<usize>>,
    start: Option<String>,
    moves: Option<Vec<Typed>>,
    keys: Option<Vec<Typed>>,
    ending: Option<Ending>,
    starts: Option<Runs<1>>,
    #[serde(default)]
    covers: Vec<Concern>,
}

/// An item of `moves` or `keys`.
#[derive(Deserialize)]
#[serde(untagged, expecting = "each must be a tile's number")]
enum Typed {
    Number(i64),
    Text(String),
}

/// Why an item of `moves` or `keys` cannot be typed.
#[derive(Debug, thiserror::Error)]
enum BadItem {
    #[error("{}", .0.message())]
    NoNumber(Diagnostic),
    #[error("`0` is no move: it ends some programs, and not others")]
    Zero,
    #[error("on the {} board, {}", explain::dimensions(*size), refusal.message())]
    Illegal { size: usize, refusal: Diagnostic },
}

pub fn read_suite(input: &mut AssignmentInput<'_>) -> Result<FifteenSuite, KeyError> {
    let ruled_size = ruled_size(input)?;
    let is_random = input.keys.read::<TopKeys>()?.start == Some(Start::Random);
    let checks = input.checks.iter_mut().map(|check| read_check(check, ruled_size, is_random));
    Ok(FifteenSuite {
        checks: checks.collect::<Result<_, _>>()?,
        prompts: Prompts::read(&mut input.keys)?,
        is_random,
    })
}

/// The one size that the assignment's `rules` give, which replaces each check's own.
fn ruled_size(input: &AssignmentInput<'_>) -> Result<Option<usize>, KeyError> {
    let [own] = &input.rules[..] else {
        let message = "Fifteen has one set of rules; for several sizes, give a check `sizes`";
        return Err(input.keys.error("rules", message));
    };
    if own.trim().is_empty() {
        return Ok(None);
    }
    let opening = (ENTRY.new_match)(RuleLists { own, overrides: "" })
        .map_err(|error| input.keys.error("rules", error.reason))?;
    Ok(Played::<Fifteen>::of(opening.as_ref()).map(|played| played.game().size()))
}

fn read_check(
    input: &mut CheckInput,
    ruled_size: Option<usize>,
    is_random: bool,
) -> Result<Check, KeyError> {
    let own: CheckKeys = input.keys.read()?;
    let own_sizes = own.sizes(input)?;
    let start = own.start(input)?;
    input.keys.finish()?;
    if is_random {
        own.refuse_fixed_moves(input)?;
    }
    own.refuse_conflicts(input, is_random)?;
    let sizes = match start.map(|start| start.size()).or(ruled_size) {
        Some(size) => vec![size],
        None => own_sizes,
    };
    let task = if let Some(games) = input.games {
        Task::Games { games, has_mistakes: input.mistakes.unwrap_or(false) }
    } else if let Some(ending) = own.ending {
        Task::Ending(ending)
    } else if is_random {
        Task::Starts(own.starts.map_or(1, usize::from))
    } else {
        let scripts = sizes.iter().map(|size| own.script(input, *size, start.as_ref()));
        Task::Scripted(scripts.collect::<Result<_, _>>()?)
    };
    Ok(Check {
        task,
        sizes,
        seed: input.seed,
        covers: own.covers,
        expect: input.expect.clone(),
        is_hidden: input.is_hidden,
    })
}

impl CheckKeys {
    fn sizes(&self, input: &CheckInput) -> Result<Vec<usize>, KeyError> {
        let sizes = self.sizes.clone().unwrap_or_else(|| SIZES.collect());
        if sizes.is_empty() || !sizes.iter().all(|size| SIZES.contains(size)) {
            return Err(input.keys.error("sizes", "`sizes` is a list of numbers from 3 to 9"));
        }
        Ok(sizes)
    }

    fn start(&self, input: &CheckInput) -> Result<Option<Position>, KeyError> {
        let start = self.start.as_deref().map(notation::parse_position);
        start.transpose().map_err(|fault| input.keys.error("start", fault.message()))
    }

    fn refuse_fixed_moves(&self, input: &CheckInput) -> Result<(), KeyError> {
        let key = if self.start.is_some() {
            "start"
        } else if self.moves.as_ref().is_some_and(|moves| !moves.is_empty()) {
            "moves"
        } else if self.keys.is_some() {
            "keys"
        } else {
            return Ok(());
        };
        Err(input.keys.error(key, format!("`{key}` cannot be played from a random start")))
    }

    fn refuse_conflicts(&self, input: &CheckInput, is_random: bool) -> Result<(), KeyError> {
        let tasks = self.tasks(input);
        if self.starts.is_some() && (!tasks.is_empty() || !is_random) {
            let message =
                "`starts` types nothing, and needs `start = \"random\"` in the assignment";
            return Err(input.keys.error("starts", message));
        }
        if input.mistakes.is_some() && input.games.is_none() {
            return Err(input.keys.error("mistakes", "`mistakes` needs `games`"));
        }
        if self.start.is_some()
            && (input.games.is_some() || self.ending.is_some() || self.sizes.is_some())
        {
            let message = "`start` goes only with `moves` or `keys`, and shows its own size";
            return Err(input.keys.error("start", message));
        }
        if let [first, _, ..] = tasks[..] {
            let message = "a check has only one of `moves`, `keys`, `games` and `ending`";
            return Err(input.keys.error(first, message));
        }
        Ok(())
    }

    /// The keys that it has of those that say what to type.
    fn tasks(&self, input: &CheckInput) -> Vec<&'static str> {
        let tasks = [
            ("moves", self.moves.is_some()),
            ("games", input.games.is_some()),
            ("ending", self.ending.is_some()),
            ("keys", self.keys.is_some()),
        ];
        tasks.into_iter().filter(|(_, is_given)| *is_given).map(|(key, _)| key).collect()
    }

    /// The way to `start`, if there is one, and then the check's `keys` or `moves`.
    fn script(
        &self,
        input: &CheckInput,
        size: usize,
        start: Option<&Position>,
    ) -> Result<Script, KeyError> {
        let mut script = Script::new(Position::standard(size), 0);
        if let Some(start) = start {
            script = scripts::route_to(script, start);
        }
        let allows_mistakes = self.keys.is_some();
        let (key, items) =
            if allows_mistakes { ("keys", &self.keys) } else { ("moves", &self.moves) };
        for (index, item) in items.iter().flatten().enumerate() {
            let number = item
                .number_at(script.end(), allows_mistakes)
                .map_err(|bad| input.keys.error(key, bad).at(index))?;
            script.push(number);
        }
        Ok(script)
    }
}

impl Typed {
    /// Its number, if that can be typed at `board`.
    fn number_at(&self, board: &Position, allows_mistakes: bool) -> Result<i64, BadItem> {
        let number = match self {
            Self::Number(number) => *number,
            Self::Text(typed) => {
                notation::parse_move(text::trim(typed)).map_err(BadItem::NoNumber)?
            }
        };
        if number == 0 {
            return Err(BadItem::Zero);
        }
        match board.resolve(number) {
            Err(refusal) if !allows_mistakes || board.is_solved() => Err(BadItem::Illegal {
                size: board.size(),
                refusal: explain::refused_move(board, number, refusal, &number.to_string()),
            }),
            _ => Ok(number),
        }
    }
}
