//! The checks of an assignment: reading their keys, and the games that they ask for.

use rand::RngExt;
use serde::Deserialize;

use super::concern::Concern;
use super::scripts::{self, Script};
use crate::games::fifteen::rules::{Position, SIZES};
use crate::games::fifteen::{explain, notation};
use crate::grade::assignment::{CheckInput, Expectation, KeyError, TomlTable};
use crate::grade::games::unported::clock;
use crate::search::random_stream;
use crate::text;

const OTHER_SOLUTIONS: usize = 12;

/// One check of an assignment.
pub struct Check {
    pub task: Task,
    pub sizes: Vec<usize>,
    seed: u64,
    pub covers: Vec<Concern>,
    pub expect: Expectation,
    pub is_hidden: bool,
}

/// One game of a check, whose script waits for the start that the program draws.
pub struct Round<'a> {
    pub size: usize,
    pub clock: u64,
    pub plan: Box<dyn Fn(Script) -> Option<Script> + 'a>,
    pub is_hidden: bool,
    is_a_detour: bool,
}

pub enum Task {
    Scripted(Vec<Script>),
    /// Only the start, this many times.
    Starts(usize),
    Games {
        games: usize,
        has_mistakes: bool,
    },
    Ending(Ending),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Solved,
    NearlySolved,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "each must be a tile's number")]
enum Typed {
    Number(i64),
    Text(String),
}

impl Check {
    /// `ruled_size` is the assignment's one size, which replaces the check's own.
    pub fn read(
        input: &mut CheckInput,
        ruled_size: Option<usize>,
        is_random: bool,
    ) -> Result<Self, KeyError> {
        let (keys, games, mistakes) = (&mut input.keys, input.games, input.mistakes);
        let own_sizes = read_sizes(keys)?;
        let start = read_start(keys)?;
        let moves: Option<Vec<Typed>> = keys.take("moves")?;
        let typed: Option<Vec<Typed>> = keys.take("keys")?;
        let ending: Option<Ending> = keys.take("ending")?;
        let starts = keys.take_runs("starts", 1)?;
        let covers = keys.take("covers")?.unwrap_or_default();
        keys.finish()?;
        let fixed = [
            ("start", start.is_some()),
            ("moves", moves.as_ref().is_some_and(|moves| !moves.is_empty())),
            ("keys", typed.is_some()),
        ];
        if let Some((key, _)) = fixed.into_iter().find(|(_, is_given)| is_random && *is_given) {
            return Err(keys.error(key, format!("`{key}` cannot be played from a random start")));
        }
        let has_a_task = moves.is_some() || typed.is_some() || games.is_some() || ending.is_some();
        if starts.is_some() && (has_a_task || !is_random) {
            let message =
                "`starts` types nothing, and needs `start = \"random\"` in the assignment";
            return Err(keys.error("starts", message));
        }
        if mistakes.is_some() && games.is_none() {
            return Err(keys.error("mistakes", "`mistakes` needs `games`"));
        }
        if start.is_some() && (games.is_some() || ending.is_some() || own_sizes.is_some()) {
            return Err(keys.error(
                "start",
                "`start` goes only with `moves` or `keys`, and shows its own size",
            ));
        }
        let sizes = match start.map(|start| start.size()).or(ruled_size) {
            Some(size) => vec![size],
            None => own_sizes.unwrap_or_else(|| SIZES.collect()),
        };
        let scripted = |key: &str, typed: &[Typed]| {
            let script = |size: &usize| {
                let mut opening = Script::new(Position::standard(*size), 0);
                if let Some(start) = &start {
                    opening = scripts::route_to(opening, start);
                }
                extend(opening, typed, key == "keys")
                    .map_err(|(item, reason)| keys.error(key, reason).at(item))
            };
            sizes.iter().map(script).collect::<Result<_, _>>().map(Task::Scripted)
        };
        let task = match (moves, typed, games, ending) {
            (_, None, None, None) if is_random => Task::Starts(starts.unwrap_or(1)),
            (moves, None, None, None) => scripted("moves", &moves.unwrap_or_default())?,
            (None, Some(typed), None, None) => scripted("keys", &typed)?,
            (None, None, Some(games), None) => {
                Task::Games { games, has_mistakes: mistakes.unwrap_or(false) }
            }
            (None, None, None, Some(ending)) => Task::Ending(ending),
            (moves, _, games, _) => {
                let key = match (moves, games) {
                    (Some(_), _) => "moves",
                    (None, Some(_)) => "games",
                    (None, None) => "ending",
                };
                return Err(keys
                    .error(key, "a check has only one of `moves`, `keys`, `games` and `ending`"));
            }
        };
        Ok(Self {
            task,
            sizes,
            expect: input.expect.clone(),
            seed: input.seed,
            is_hidden: input.is_hidden,
            covers,
        })
    }

    pub fn rounds(&self) -> Vec<Round<'_>> {
        let sizes: Vec<usize> = match self.task {
            // Size by size in turn, so that a wait for the clock renews them all.
            Task::Starts(times) => self.sizes.repeat(times),
            Task::Games { games, .. } => {
                self.sizes.iter().flat_map(|size| vec![*size; games]).collect()
            }
            _ => self.sizes.clone(),
        };
        let round = |(number, size)| Round {
            size,
            clock: random_stream(!self.seed, number).random_range(clock::BEGINNINGS),
            plan: Box::new(move |opening| self.script(number, opening)),
            is_hidden: self.is_hidden,
            is_a_detour: false,
        };
        (0..).zip(sizes).map(round).collect()
    }

    fn script(&self, number: u64, opening: Script) -> Option<Script> {
        match self.task {
            Task::Scripted(ref scripts) => {
                let mut scripts = scripts.iter();
                scripts.find(|script| script.start() == opening.start()).cloned()
            }
            Task::Starts(_) => Some(opening),
            Task::Games { has_mistakes, .. } => {
                let random = &mut random_stream(self.seed, number);
                Some(scripts::tour(opening, has_mistakes, random))
            }
            Task::Ending(Ending::Solved) => scripts::solution(opening),
            Task::Ending(Ending::NearlySolved) => scripts::near_misses(opening),
        }
    }

    /// Short games that may get by other ways to where one was going when a fault cut it short.
    pub fn detours(&self, cut: &Round<'_>) -> Vec<Round<'_>> {
        let is_smallest = self.sizes.iter().min() == Some(&cut.size);
        let is_largest = self.sizes.iter().max() == Some(&cut.size);
        // Each is a run of its own, and the sizes in between seldom differ from these.
        let count = match self.task {
            _ if cut.is_a_detour => 0,
            Task::Games { .. } if is_smallest || is_largest => 2 * cut.size,
            Task::Ending(Ending::Solved) if is_smallest => OTHER_SOLUTIONS,
            _ => 0,
        };
        let detour = |number: usize| Round {
            size: cut.size,
            clock: cut.clock + number as u64 * 1_000_000,
            plan: Box::new(move |opening| {
                let random = &mut random_stream(self.seed, number as u64);
                match self.task {
                    Task::Games { has_mistakes, .. } => {
                        Some(scripts::sweep(opening, number, has_mistakes, random))
                    }
                    _ => scripts::solution(scripts::wander(opening, random)),
                }
            }),
            is_hidden: self.is_hidden,
            is_a_detour: true,
        };
        (0..count).map(detour).collect()
    }
}

fn read_sizes(keys: &mut TomlTable) -> Result<Option<Vec<usize>>, KeyError> {
    let sizes: Option<Vec<usize>> = keys.take("sizes")?;
    match &sizes {
        Some(sizes) if sizes.is_empty() || !sizes.iter().all(|size| SIZES.contains(size)) => {
            Err(keys.error("sizes", "`sizes` is a list of numbers from 3 to 9"))
        }
        _ => Ok(sizes),
    }
}

fn read_start(keys: &mut TomlTable) -> Result<Option<Position>, KeyError> {
    let start = keys.take::<String>("start")?;
    let parsed = start.map(|start| notation::parse_position(&start));
    parsed.transpose().map_err(|fault| keys.error("start", fault.message()))
}

/// `script` with `typed` added; or the first item that cannot be typed, and why.
fn extend(
    mut script: Script,
    typed: &[Typed],
    allows_mistakes: bool,
) -> Result<Script, (usize, String)> {
    for (item, typed) in typed.iter().enumerate() {
        let number = match typed {
            Typed::Number(number) => *number,
            Typed::Text(typed) => notation::parse_move(text::trim(typed))
                .map_err(|fault| (item, fault.message().to_owned()))?,
        };
        let position = script.end();
        match position.resolve(number) {
            _ if number == 0 => {
                return Err((
                    item,
                    "`0` is no move: it ends some programs, and not others".to_owned(),
                ));
            }
            Err(refusal) if !allows_mistakes || position.is_solved() => {
                let fault = explain::refused_move(position, number, refusal, &number.to_string());
                let board = explain::dimensions(position.size());
                return Err((item, format!("on the {board} board, {}", fault.message())));
            }
            _ => script.push(number),
        }
    }
    Ok(script)
}
