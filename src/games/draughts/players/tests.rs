//! Holds the search to a plain exhaustive one, on random endings under random rules.

use std::collections::HashMap;
use std::time::Duration;

use rand::RngExt;

use super::*;
use crate::games::draughts::rules::{
    Crown, HomeFull, Jump, MultiJump, Piece, Side, Square, Squares,
};
use crate::search::{Limit, random_stream};

fn budget(nodes: u64) -> Search<'static> {
    Search::new(Limit::Counted(Duration::from_secs(1)), nodes, &())
}

fn pick<T: Copy>(choices: &[T], random: &mut Random) -> T {
    any_of(choices, random).unwrap()
}

fn random_rules(random: &mut Random) -> Rules {
    use DameMoves::{Both, Forward, Leap, Queen};
    let jump = pick(&[Jump::Own, Jump::Opponent, Jump::Any], random);
    Rules {
        jump,
        capture: jump != Jump::Own && random.random_ratio(2, 3),
        must_jump: random.random_ratio(1, 3),
        multi_jump: pick(&[MultiJump::Off, MultiJump::Double, MultiJump::Chain], random),
        dame: pick(&[Forward, Forward, Forward, Both, Leap, Queen], random),
        crown: pick(&[Crown::Home, Crown::Stay, Crown::Replace], random),
        home_full: pick(&[HomeFull::Stay, HomeFull::Forbid, HomeFull::NextRow], random),
        teleport: random.random_ratio(1, 5),
        skip: pick(
            &[Skip::Off, Skip::Off, Skip::Off, Skip::Off, Skip::Counted, Skip::Uncounted],
            random,
        ),
        score: pick(&[None, None, None, Some(10), Some(1), Some(0), Some(-3)], random),
        ..Rules::default()
    }
}

/// Up to `most` pieces a side, each within `rows` of its far row.
fn random_ending(most: u8, rows: u8, random: &mut Random) -> Position {
    let mut position = Position::empty().with_next(pick(&Side::BOTH, random));
    for side in Side::BOTH {
        for index in 0..random.random_range(1..=most) {
            let is_dame = random.random_ratio(3, 4);
            let fits = |square: &Square| {
                (u8::from(!is_dame)..=rows).contains(&square.row().abs_diff(side.far_row()))
            };
            let squares: Vec<Square> = Squares(position.vacant()).filter(fits).collect();
            position.place(Piece { side, index, is_dame }, pick(&squares, random));
        }
        position.moves_made[side.index()] = random.random_range(0..3);
    }
    position
}

/// The value of every position that can be reached. It shares only the rules with the search.
struct Exhaustive {
    rules: Rules,
    numbers: HashMap<([u64; 3], Side, Option<i64>), usize>,
    values: Vec<Value>,
}

impl Exhaustive {
    fn state(rules: &Rules, position: &Position) -> ([u64; 3], Side, Option<i64>) {
        let squares =
            [position.occupied_by(Side::A), position.occupied_by(Side::B), position.dames()];
        (squares, position.next, rules.scores(position).map(|[a, b]| a - b))
    }

    fn of(rules: Rules, root: Position, max_positions: usize) -> Option<Self> {
        let mut numbers = HashMap::from([(Self::state(&rules, &root), 0)]);
        let (mut positions, mut children, mut values) = (vec![root], Vec::new(), Vec::new());
        while let Some(&position) = positions.get(children.len()) {
            let number = |legal| {
                let next = rules.after(&position, legal);
                *numbers.entry(Self::state(&rules, &next)).or_insert_with(|| {
                    positions.push(next);
                    positions.len() - 1
                })
            };
            let reached: Vec<usize> = rules.moves(&position).into_iter().map(number).collect();
            let winner = if reached.is_empty() { rules.winner(&position) } else { None };
            values.push(match winner {
                Some(winner) if winner == position.next => Value::Win,
                Some(_) => Value::Loss,
                None => Value::Draw,
            });
            children.push(reached);
            if positions.len() > max_positions {
                return None;
            }
        }
        let mut before = Vec::new();
        while before != values {
            before.clone_from(&values);
            for (number, reached) in children.iter().enumerate().rev() {
                if reached.iter().any(|child| values[*child] == Value::Loss) {
                    values[number] = Value::Win;
                } else if !reached.is_empty()
                    && reached.iter().all(|child| values[*child] == Value::Win)
                {
                    values[number] = Value::Loss;
                }
            }
        }
        Some(Self { rules, numbers, values })
    }

    fn value(&self, position: &Position) -> Value {
        self.values[self.numbers[&Self::state(&self.rules, position)]]
    }

    /// A proven value is the true one, and its line is legal and begins with a move that keeps it.
    fn confirm(&self, position: &Position, solution: &Solution<Move>) {
        let case = format!("{:?}\n{position:?}\n{solution:?}", self.rules);
        assert_eq!(solution.line.is_empty(), !self.rules.can_move(position), "{case}");
        assert_eq!(solution.is_proven, solution.value != Value::Unknown, "{case}");
        solution.line.iter().fold(*position, |position, legal| {
            assert!(self.rules.moves(&position).contains(legal), "{case}");
            self.rules.after(&position, *legal)
        });
        if solution.is_proven {
            assert_eq!(solution.value, self.value(position), "{case}");
            let reply =
                solution.line.first().map(|best| self.value(&self.rules.after(position, *best)));
            let expected = match solution.value {
                Value::Win => Value::Loss,
                Value::Loss => Value::Win,
                draw => draw,
            };
            assert!(reply.is_none_or(|reply| reply == expected), "{case}");
        }
    }
}

/// Checks the endings of `seeds`, and counts the wins, losses, endless draws and other draws.
fn compare_endings(seeds: std::ops::Range<u64>, max_positions: usize) -> [usize; 4] {
    let mut counts = [0; 4];
    for seed in seeds {
        let random = &mut random_stream(5, seed);
        let rules = random_rules(random);
        let most = if rules.dame == DameMoves::Forward { 3 } else { pick(&[1, 1, 2], random) };
        let position = random_ending(most, pick(&[2, 4, 7], random), random);
        let Some(truth) = Exhaustive::of(rules, position, max_positions) else {
            continue;
        };
        let solution = solve(&rules, &position, &mut budget(100_000_000));
        assert!(solution.is_proven, "seed {seed}");
        truth.confirm(&position, &solution);
        for nodes in [0, 300, 3_000] {
            truth.confirm(&position, &solve(&rules, &position, &mut budget(nodes)));
        }
        counts[match solution.value {
            Value::Win => 0,
            Value::Loss => 1,
            _ => 2 + usize::from(!can_repeat(&rules)),
        }] += 1;
    }
    counts
}

#[test]
fn endings_agree_with_an_exhaustive_search() {
    let counts = compare_endings(0..300, 800);
    assert!(counts.iter().all(|count| *count >= 3), "{counts:?}");
}

#[test]
#[ignore = "repeats the test above on 1,000 larger endings"]
fn soak_many_larger_endings_agree_with_an_exhaustive_search() {
    let counts = compare_endings(400..1_400, 40_000);
    assert!(counts.iter().all(|count| *count >= 10), "{counts:?}");
}

#[test]
fn a_race_is_only_called_for_its_true_winner() {
    let mut called = 0;
    for seed in 0..600 {
        let random = &mut random_stream(6, seed);
        let Rules { jump, multi_jump, home_full, .. } = random_rules(random);
        let crown = pick(&[Crown::Home, Crown::Stay], random);
        let rules = Rules { jump, multi_jump, home_full, crown, ..Rules::default() };
        let (most, rows) = pick(&[(2, 7), (3, 5), (6, 2)], random);
        let position = random_ending(most, rows, random);
        if let Some((winner, _)) = race::winner(&rules, &position)
            && let Some(truth) = Exhaustive::of(rules, position, 600)
        {
            assert_eq!(
                truth.value(&position) == Value::Win,
                winner == position.next,
                "seed {seed}"
            );
            called += 1;
        }
    }
    assert!(called > 80, "{called}");
}
