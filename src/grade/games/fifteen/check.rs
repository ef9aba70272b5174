//! A check of an assignment, and the games that it asks for.

use rand::RngExt;
use serde::Deserialize;

use super::concern::Concern;
use super::scripts::{self, Script};
use crate::grade::assignment::Expectation;
use crate::grade::dialogue::clock;
use crate::search::random_stream;

/// How many other ways to the solved board are tried when a fault bars the first.
const OTHER_SOLUTIONS: usize = 12;
/// How far apart the clocks of two detours begin, in microseconds.
const DETOUR_INTERVAL: u64 = 1_000_000;

/// One check of an assignment.
pub struct Check {
    pub task: Task,
    pub sizes: Vec<usize>,
    pub seed: u64,
    /// If there are none, it answers for whatever its own games show.
    pub covers: Vec<Concern>,
    pub expect: Expectation,
    pub is_hidden: bool,
}

/// What a check types on each size of board.
pub enum Task {
    /// The teacher's own numbers, as a script for each size.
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

impl Check {
    pub fn rounds(&self) -> Vec<Round<'_>> {
        let sizes: Vec<usize> = match self.task {
            // Size by size in turn, so that a wait for the clock renews them all.
            Task::Starts(times) => self.sizes.repeat(times),
            Task::Games { games, .. } => {
                self.sizes.iter().flat_map(|size| vec![*size; games]).collect()
            }
            Task::Scripted(_) | Task::Ending(_) => self.sizes.clone(),
        };
        let rounds = sizes.into_iter().enumerate().map(|(number, size)| Round {
            check: self,
            size,
            clock: random_stream(!self.seed, number as u64).random_range(clock::BEGINNINGS),
            number,
            is_a_detour: false,
        });
        rounds.collect()
    }

    /// Each detour is a run of its own, and the sizes in between seldom differ from the outer ones.
    fn detours_on(&self, size: usize) -> usize {
        let is_smallest = self.sizes.iter().min() == Some(&size);
        let is_largest = self.sizes.iter().max() == Some(&size);
        match self.task {
            Task::Games { .. } if is_smallest || is_largest => 2 * size,
            Task::Ending(Ending::Solved) if is_smallest => OTHER_SOLUTIONS,
            _ => 0,
        }
    }
}

/// One game of a check, whose script waits for the start that the program draws.
pub struct Round<'a> {
    check: &'a Check,
    size: usize,
    clock: u64,
    /// Its place among the check's rounds, or among the detours of one of them.
    number: usize,
    is_a_detour: bool,
}

impl Round<'_> {
    pub fn size(&self) -> usize {
        self.size
    }

    /// When the program's clock begins, in microseconds.
    pub fn clock(&self) -> u64 {
        self.clock
    }

    pub fn is_hidden(&self) -> bool {
        self.check.is_hidden
    }

    /// What to type after `opening`, if the game can be played from there.
    pub fn script(&self, opening: Script) -> Option<Script> {
        let random = &mut random_stream(self.check.seed, self.number as u64);
        match self.check.task {
            Task::Scripted(ref scripts) => {
                scripts.iter().find(|script| script.start() == opening.start()).cloned()
            }
            Task::Starts(_) => Some(opening),
            Task::Games { has_mistakes, .. } if self.is_a_detour => {
                Some(scripts::sweep(opening, self.number, has_mistakes, random))
            }
            Task::Games { has_mistakes, .. } => Some(scripts::tour(opening, has_mistakes, random)),
            Task::Ending(Ending::Solved) if self.is_a_detour => {
                scripts::solution(scripts::wander(opening, random))
            }
            Task::Ending(Ending::Solved) => scripts::solution(opening),
            Task::Ending(Ending::NearlySolved) => scripts::near_misses(opening),
        }
    }

    /// Short games that may get by other ways to where this one was going when a fault cut it short.
    pub fn detours(&self) -> Vec<Self> {
        if self.is_a_detour {
            return Vec::new();
        }
        let detours = (0..self.check.detours_on(self.size)).map(|number| Self {
            clock: self.clock + number as u64 * DETOUR_INTERVAL,
            number,
            is_a_detour: true,
            ..*self
        });
        detours.collect()
    }
}
