//! Solving: shortest lines on the two small boards, and valid ones on any.
//!
//! `shortest` searches with the `patterns` that `tables` builds and caches. `placing` needs no
//! search of the whole board, and so takes any size.

mod patterns;
mod placing;
mod shortest;
mod tables;

use std::sync::{Mutex, PoisonError};

use super::rules::{Goal, Position, Tile};
use crate::model::Named;
use crate::search::{Limit, Search, Solution, Value};
pub use placing::solve as solve_in_stages;

pub const HELP: &[Named] = &[("best", "Solves the puzzle, by a shortest way up to 4x4")];
pub const NODES_PER_SECOND: u64 = 10_000_000;

/// What a 4x4 board is given with the small tables, before the large ones are built or loaded.
const NODES_WITH_SMALL_TABLES: u64 = 100_000;

pub fn solve(position: &Position, search: &mut Search<'_>) -> Solution<Tile> {
    if position.goal() != Goal::BlankLast {
        let turned = solve(&position.turned_for(Goal::BlankLast), search);
        return turned.map(|line| line.iter().map(|tile| position.counterpart(*tile)).collect());
    }
    let shortest = match position.size() {
        _ if position.is_solved() => Some(Vec::new()),
        3 => {
            // No 3x3 board takes long enough for a time limit to matter.
            let (line, nodes) = solve_smallest(position);
            search.visit(nodes);
            Some(line)
        }
        4 => {
            search.lift_usual_limit();
            solve_usual(position, search)
        }
        _ => None,
    };
    Solution {
        value: Value::Solvable,
        is_proven: shortest.is_some(),
        line: shortest.unwrap_or_else(|| {
            let (line, nodes) = solve_in_stages(position);
            search.visit(nodes);
            line
        }),
    }
}

/// A shortest solution of a 3x3 board, and the nodes that it took.
fn solve_smallest(position: &Position) -> (Vec<Tile>, u64) {
    let mut search = Search::new(Limit::Usual { is_seeded: true }, 0, &());
    search.lift_usual_limit();
    let line = shortest::find(position, tables::for_3x3(), u64::MAX, &mut search);
    (line.unwrap_or_default(), search.nodes())
}

fn solve_usual(position: &Position, search: &mut Search<'_>) -> Option<Vec<Tile>> {
    let small = search.off_the_clock(|_| tables::small_for_4x4());
    let line = shortest::find(position, small, NODES_WITH_SMALL_TABLES, search);
    if line.is_some() || search.is_spent() {
        return line;
    }
    let large = search.off_the_clock(tables::large_for_4x4);
    shortest::find(position, large, u64::MAX, search)
}

/// The rest of the solution that `best` is playing, last move first, and the board that it is for.
///
/// Searching afresh for each move would be slow, and under a time limit could go round in circles.
#[derive(Default)]
pub struct Plan(Mutex<Option<(Position, Vec<Tile>)>>);

/// Each match makes its own plan, so that none depends on which was played first.
impl Clone for Plan {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Plan {
    pub fn next_move(&self, position: &Position, search: &mut Search<'_>) -> Option<Tile> {
        let mut plan = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut rest = match plan.take() {
            Some((expected, rest)) if expected == *position => rest,
            _ => solve(position, search).line.into_iter().rev().collect(),
        };
        let tile = rest.pop()?;
        *plan = Some((position.after(tile), rest));
        Some(tile)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashSet, VecDeque};
    use std::time::Duration;

    use super::*;
    use crate::games::fifteen::rules::SIZES;
    use crate::search::random_stream;

    fn brief_search() -> Search<'static> {
        Search::new(Limit::Counted(Duration::from_millis(5)), NODES_PER_SECOND, &())
    }

    fn assert_solves(position: &Position, line: &[Tile]) {
        let end = line.iter().fold(*position, |position, tile| {
            position.after(position.resolve((*tile).into()).unwrap())
        });
        assert!(end.is_solved());
    }

    /// Boards with their true distances, nearest first.
    fn by_distance(size: usize) -> impl Iterator<Item = (Position, usize)> {
        let mut queue = VecDeque::from([(Position::solved(size), 0)]);
        let mut seen = HashSet::from([Position::solved(size).tiles().to_vec()]);
        std::iter::from_fn(move || {
            let (position, distance) = queue.pop_front()?;
            let next = position.movable().map(|tile| (position.after(tile), distance + 1));
            queue.extend(next.filter(|(next, _)| seen.insert(next.tiles().to_vec())));
            Some((position, distance))
        })
    }

    #[test]
    fn proven_lines_are_as_short_as_a_breadth_first_search_finds() {
        for (size, boards) in [(3, 181_440), (4, 60_000)] {
            for (position, distance) in by_distance(size).take(boards).step_by(97) {
                let solution = solve(&position, &mut brief_search());
                assert!(solution.is_proven);
                assert_eq!(solution.line.len(), distance, "{position:?}");
                assert_solves(&position, &solution.line);
            }
        }
    }

    #[test]
    fn every_size_gets_a_valid_line_when_time_is_short() {
        let mut random = random_stream(3, 0);
        for size in SIZES {
            for position in [Position::standard(size), Position::random(size, &mut random)] {
                let solution = solve(&position, &mut brief_search());
                assert_solves(&position, &solution.line);
                assert_eq!(solution.is_proven, size == 3);
            }
        }
    }

    #[test]
    fn first_moves_of_fresh_solutions_in_stages_reach_the_end() {
        let mut position = Position::random(5, &mut random_stream(4, 0));
        for _ in 0..400 {
            if let Some(&tile) = solve_in_stages(&position).0.first() {
                position.slide(tile);
            }
        }
        assert!(position.is_solved());
    }

    #[test]
    fn a_plan_is_dropped_when_another_move_is_made() {
        let (plan, start) = (Plan::default(), Position::standard(3));
        let planned = plan.next_move(&start, &mut brief_search()).unwrap();
        let mut position = start.after(start.movable().find(|tile| *tile != planned).unwrap());
        while let Some(tile) = plan.next_move(&position, &mut brief_search()) {
            position.slide(position.resolve(tile.into()).unwrap());
        }
        assert!(position.is_solved());
    }
}
