//! Seeded property tests of the search, under random sets of options.

use std::collections::HashSet;
use std::time::Duration;

use proptest::prelude::*;

use super::{Goal, Reach};
use crate::games::draughts::dame::properties::{any_game, any_rules, seeded};
use crate::games::draughts::rules::{Jump, Position, Rules, Side, Squares};
use crate::search::{Limit, Search, any_of, random_stream};

/// Whether `to` can be reached, if that is found within so many nodes. A game that is found is replayed.
fn is_reached(rules: Rules, from: &Position, to: &Position, nodes: u64) -> Option<bool> {
    let mut search = Search::new(Limit::Counted(Duration::from_secs(1)), nodes, &());
    match Goal::new(rules, *to, false).reach_from(from, &mut search) {
        Reach::By(moves) => {
            let end = moves.into_iter().fold(*from, |position, play| {
                assert!(rules.moves(&position).contains(&play));
                rules.after(&position, play)
            });
            assert_eq!(end, *to);
            Some(true)
        }
        Reach::Never(_) => Some(false),
        Reach::Unknown => None,
    }
}

/// Every position within `most` moves of each side's.
fn listing(rules: Rules, start: Position, most: u32) -> HashSet<Position> {
    let (mut all, mut open) = (HashSet::from([start]), vec![start]);
    while let Some(position) = open.pop() {
        let next = rules.moves(&position).into_iter().map(|play| rules.after(&position, play));
        open.extend(
            next.filter(|next| {
                next.moves_made.iter().all(|made| *made <= most) && all.insert(*next)
            }),
        );
    }
    all
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_position_of_a_real_game_is_never_unreachable(played in any_game()) {
        let rules = played.game().rules;
        prop_assert_ne!(is_reached(rules, played.start(), played.position(), 10_000), Some(false));
        // A wrong bound would show at once from some position on the way.
        for (position, _) in played.history() {
            prop_assert_ne!(is_reached(rules, &position, played.position(), 0), Some(false));
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn on_small_starts_the_answer_agrees_with_listing_every_position(rules in any_rules(), seed: u64) {
        const MAX_MOVES_EACH: u32 = 3;
        let random = &mut random_stream(seed, 0);
        let mut start = rules.random_position(random);
        for (side, keep) in Side::BOTH.into_iter().zip([3, 2]) {
            Squares(start.occupied_by(side)).skip(keep).for_each(|square| start.remove(square));
        }
        start.moves_made = [0; 2];
        let all = listing(rules, start, MAX_MOVES_EACH);
        // Games under looser rules end in near misses, which no bound rules out.
        let looser = Rules { jump: Jump::Any, must_jump: false, ..rules };
        for number in 0..40 {
            let mut goal = start;
            for _ in 0..number % (2 * MAX_MOVES_EACH + 1) {
                let play = any_of(&looser.moves(&goal), random);
                goal = play.map_or(goal, |play| looser.after(&goal, play));
            }
            let made = &mut goal.moves_made[0];
            *made = made.saturating_sub(u32::from(number % 5 == 0));
            prop_assert_eq!(is_reached(rules, &start, &goal, 10_000_000), Some(all.contains(&goal)), "{:?}", goal);
        }
    }
}
