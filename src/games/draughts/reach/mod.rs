//! Finds a game from one position to another, or proves that there is none.
//!
//! Pieces keep their numbers, so each has a `route` of its own, which bounds the moves that it has
//! left. The `goal` adds those up and holds them to the counters. The search here goes depth first
//! within the bounds. It starts again in another order whenever it has been lost for long, and never
//! enters a dead end twice.

mod goal;
#[cfg(test)]
mod properties;
mod route;

use std::collections::HashSet;

use rand::RngExt;

pub use goal::{Barrier, Goal};

use super::rules::{Move, MoveKind, Position, Side, Skip};
use crate::search::{Random, Search, random_stream};
use goal::Slack;

/// The nodes of the shortest try. Every second try is twice as long, every fourth four times, and so on.
const MIN_TRY_NODES: u64 = 300;
const MAX_DEAD_ENDS: usize = 1 << 20;

/// Whether a position can be reached.
#[derive(Debug)]
pub enum Reach {
    By(Vec<Move>),
    Never(Barrier),
    /// The search ran out of nodes.
    Unknown,
}

/// A position on the way.
struct Step {
    position: Position,
    played: Option<Move>,
    /// It came about by a skip that is not counted, so another would only undo that.
    has_skipped: bool,
    /// The moves that keep within the bounds, the likeliest last.
    untried: Vec<(i32, Move)>,
}

impl Goal {
    pub fn reach_from(&self, start: &Position, search: &mut Search<'_>) -> Reach {
        let check_bounds = |side| self.slack(start, side).map(drop);
        if let Err(barrier) =
            Side::BOTH.into_iter().try_for_each(check_bounds).and(self.check_turns(start))
        {
            return Reach::Never(barrier);
        }
        let (mut dead_ends, mut random) = (HashSet::new(), random_stream(0, 0));
        for number in 1u64.. {
            let limit = search.nodes() + (MIN_TRY_NODES << number.trailing_zeros());
            let mut path = vec![self.step(*start, None, &mut random, search)];
            while search.nodes() < limit {
                let Some(last) = path.last_mut() else {
                    return Reach::Never(Barrier::NoOrder);
                };
                if self.is_at(&last.position) {
                    return Reach::By(path.iter().filter_map(|step| step.played).collect());
                } else if search.is_spent() {
                    return Reach::Unknown;
                }
                let Some((_, play)) = last.untried.pop() else {
                    if dead_ends.len() == MAX_DEAD_ENDS {
                        dead_ends.clear();
                    }
                    dead_ends.insert((last.position, last.has_skipped));
                    path.pop();
                    continue;
                };
                let next = self.rules.after(&last.position, play);
                if !dead_ends.contains(&(next, self.is_uncounted(play))) {
                    path.push(self.step(next, Some(play), &mut random, search));
                }
            }
        }
        Reach::Unknown
    }

    fn is_uncounted(&self, play: Move) -> bool {
        play.kind == MoveKind::Skip && self.rules.skip == Skip::Uncounted
    }

    fn step(
        &self,
        position: Position,
        played: Option<Move>,
        random: &mut Random,
        search: &mut Search<'_>,
    ) -> Step {
        let has_skipped = played.is_some_and(|play| self.is_uncounted(play));
        let (side, mut moves) = (position.next, self.rules.moves(&position));
        search.visit(1 + moves.len() as u64);
        moves.retain(|play| !(has_skipped && self.is_uncounted(*play)));
        let before = self.slack(&position, side).unwrap_or_default();
        let mut untried = Vec::new();
        for play in moves {
            if let Some(after) = self.slack_after(&position, play) {
                let merit = self.merit(&position, play, [before, after]);
                untried.push((merit + random.random_range(0..100), play));
            }
        }
        untried.sort_by_key(|(merit, _)| *merit);
        Step { position, played, has_skipped, untried }
    }

    /// The mover's slack after `play`, unless that puts the goal out of either side's reach.
    fn slack_after(&self, position: &Position, play: Move) -> Option<Slack> {
        let side = position.next;
        let next = self.rules.after(position, play);
        let slack = self.slack(&next, side).ok()?;
        if next.count(side.other()) < position.count(side.other()) {
            self.slack(&next, side.other()).ok()?;
        }
        Some(slack)
    }

    /// A step can be had at any time and a jump cannot, so jumps that are needed go first. So do the
    /// pieces at the back and those with far to go, before the others settle in their way.
    fn merit(&self, position: &Position, play: Move, [before, after]: [Slack; 2]) -> i32 {
        if play.kind == MoveKind::Skip {
            return -100;
        }
        let side = position.next;
        let to_go = self.span(position, side, play.piece).map_or(0, |span| span.most.min(20));
        let jumps_for_each_spare =
            (200 * u64::from(before.jumps.min(100)) / (u64::from(before.spare) + 1)) as i32;
        10 * i32::from(to_go) - 15 * i32::from(play.from.row().abs_diff(side.home_row()))
            + 50 * i32::from(after.jumps < before.jumps)
            - jumps_for_each_spare * i32::from(after.spare < before.spare)
    }
}
