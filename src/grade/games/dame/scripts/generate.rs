//! Makes games that reach the rare rules. Each is the most novel of several that are tried out.

use std::sync::{Arc, Mutex, PoisonError};

use rand::RngExt;

use super::coverage::{self, Coverage, Situation};
use super::{Script, Turn, fits_the_list};
use super::{mistakes, saves, starts};
use crate::games::draughts::rules::{Move, MultiJump, Position, Rules, Side};
use crate::grade::games::dame::concerns::{self, Concern};
use crate::search::{Random, random_stream};

const TRIALS: usize = 12;
const MADE_UP_PLIES: usize = 30;
/// Enough for most games from an official start to end.
const OFFICIAL_PLIES: usize = 80;
/// Which games start from which official save.
const OFFICIAL_GAMES: [(usize, usize); 4] = [(2, 2), (5, 0), (10, 1), (15, 3)];

/// Which games start with as many moves as can be, and for which side.
const BUSIEST_GAMES: [(usize, Side); 2] = [(7, Side::A), (12, Side::B)];

/// Which games start with a side that has to teleport, where the rules have that.
const WALLED_GAMES: [(usize, Side); 4] = [(3, Side::A), (9, Side::B), (18, Side::B), (20, Side::A)];

/// Which game starts with a jump that a crowning ends. Against the computer, only a first move is sure to be made.
const CROWNING_GAME: usize = 1;

/// How many more games are tried for a part of the rules that the others have hardly reached.
const MAX_EXTRA_GAMES: usize = 120;
/// How often each side is to meet each such part.
const SIGHTINGS: usize = 2;

/// What games to make.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    pub rules: Rules,
    pub games: usize,
    pub seed: u64,
    pub has_mistakes: bool,
    /// The start of every game, if it is not ours to choose.
    pub start: Option<Position>,
    pub first: Side,
    /// A jump is made wherever there is one, though the rules leave the choice.
    pub always_jumps: bool,
    /// Games are added until each side has met each part of the rules' options.
    pub is_thorough: bool,
}

impl Order {
    pub fn new(rules: Rules, games: usize, seed: u64) -> Self {
        Self {
            rules,
            games,
            seed,
            has_mistakes: false,
            start: None,
            first: Side::A,
            always_jumps: false,
            is_thorough: false,
        }
    }
}

struct Trial {
    start: Position,
    moves: Vec<Move>,
    situations: Vec<Situation>,
    novelty: u32,
}

/// The games of `order`, which are made once for the whole class.
pub fn games(order: Order) -> Arc<[Script]> {
    static MADE: Mutex<Vec<(Order, Arc<[Script]>)>> = Mutex::new(Vec::new());
    let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
    let known = made.iter().position(|(known, _)| *known == order);
    let index = known.unwrap_or_else(|| {
        made.push((order, make(order).into()));
        made.len() - 1
    });
    Arc::clone(&made[index].1)
}

fn make(order: Order) -> Vec<Script> {
    let rules = &Rules { must_jump: order.rules.must_jump || order.always_jumps, ..order.rules };
    let mut coverage = Coverage::new();
    let mut scripts: Vec<Script> =
        (0..order.games).map(|number| game(&order, rules, number, &mut coverage)).collect();
    if !order.is_thorough || order.start.is_some() {
        return scripts;
    }
    let mut wanted = sightings_wanted(rules);
    scripts.iter().for_each(|script| strike_off(&mut wanted, rules, script));
    for number in (order.games..).take(MAX_EXTRA_GAMES) {
        let before = wanted.len();
        if before == 0 {
            break;
        }
        let script = game(&order, rules, number, &mut coverage);
        strike_off(&mut wanted, rules, &script);
        if wanted.len() < before {
            scripts.push(script);
        }
    }
    scripts
}

/// The game with this `number`, whose moves are chosen under `rules`.
fn game(order: &Order, rules: &Rules, number: usize, coverage: &mut Coverage) -> Script {
    let random = &mut random_stream(order.seed, number as u64);
    let special = special_start(rules, order.first, number, random);
    let walled = if rules.teleport { entry_for(&WALLED_GAMES, number) } else { None };
    let trials = (0..TRIALS).map(|_| {
        let (start, plies) = match (order.start.or(special), walled) {
            (Some(start), _) => (start, OFFICIAL_PLIES),
            (None, Some(side)) => (starts::walled_in(rules, side, random), MADE_UP_PLIES),
            (None, None) => (starts::made_up(rules, random), MADE_UP_PLIES),
        };
        try_out(rules, start.with_next(order.first), plies, coverage, random)
    });
    let best = trials.max_by_key(|trial| trial.novelty).expect("there is a trial");
    if best.novelty == 0 {
        *coverage = Coverage::new();
    }
    coverage.keep(&best.situations);

    let (mut script, mut position) = (Script::new(best.start, Vec::new()), best.start);
    for play in best.moves {
        let mistakes = if order.has_mistakes {
            mistakes::invent(&order.rules, &position, play, random)
        } else {
            Vec::new()
        };
        script.turns.push(Turn { mistakes, play });
        rules.play(&mut position, play);
    }
    if best.start == Position::standard().with_next(order.first) {
        script.filename = None;
    }
    script
}

/// The start of all trials of the game with this `number`, if it is one of those that have their own.
fn special_start(
    rules: &Rules,
    first: Side,
    number: usize,
    random: &mut Random,
) -> Option<Position> {
    if let Some(save) = entry_for(&OFFICIAL_GAMES, number) {
        Some(saves::official()[save].1)
    } else if let Some(side) = entry_for(&BUSIEST_GAMES, number) {
        Some(starts::busiest(rules, side, random))
    } else if number == CROWNING_GAME && rules.multi_jump != MultiJump::Off {
        starts::crowning(rules, first, random)
    } else {
        None
    }
}

fn entry_for<T: Copy>(table: &[(usize, T)], number: usize) -> Option<T> {
    table.iter().find(|(game, _)| *game == number).map(|(_, entry)| *entry)
}

/// Each part of the options of `rules`, for each side, as often as that side is to meet it.
fn sightings_wanted(rules: &Rules) -> Vec<(Side, Concern)> {
    let mut concerns = concerns::of_rules(rules);
    // A side that always jumps never stops half way.
    concerns.retain(|concern| *concern != Concern::JumpAgainStop || !rules.must_jump);
    concerns
        .into_iter()
        .flat_map(|concern| Side::BOTH.map(|side| (side, concern)).repeat(SIGHTINGS))
        .collect()
}

/// Removes from `wanted` what `script` shows.
fn strike_off(wanted: &mut Vec<(Side, Concern)>, rules: &Rules, script: &Script) {
    for (ply, position) in script.positions(rules).iter().enumerate() {
        if wanted.is_empty() {
            return;
        }
        let play = script.turns.get(ply).map(|turn| turn.play);
        for concern in concerns::shown_by(rules, position, play) {
            if let Some(index) =
                wanted.iter().position(|wanted| *wanted == (position.next, concern))
            {
                wanted.swap_remove(index);
            }
        }
    }
}

/// Plays up to so many `plies` from `start`, with a leaning to the moves that reach new situations.
fn try_out(
    rules: &Rules,
    start: Position,
    plies: usize,
    coverage: &mut Coverage,
    random: &mut Random,
) -> Trial {
    coverage.start_trial();
    let mut trial = Trial { start, moves: Vec::new(), situations: Vec::new(), novelty: 0 };
    let mut position = start;
    let (mut scratch, mut counted) = (Vec::new(), 0);
    loop {
        let legal = rules.moves(&position);
        coverage::of_listing(&position, &legal, &mut trial.situations);
        if legal.is_empty() {
            if plies == MADE_UP_PLIES && random.random_ratio(1, 3) {
                level_scores(rules, &mut trial.start, &mut position);
            }
            coverage::of_ending(rules, &position, &mut trial.situations);
        }
        trial.novelty += coverage.reach(&trial.situations[counted..]);
        counted = trial.situations.len();
        if trial.moves.len() == plies {
            return trial;
        }
        let mut ranked: Vec<(u32, Move)> = Vec::with_capacity(legal.len());
        // A program may well end the game when both sides skip.
        let follows_a_skip = trial.moves.last() == Some(&Move::skip());
        for &play in legal.iter().filter(|play| !follows_a_skip || **play != Move::skip()) {
            scratch.clear();
            coverage::of_move(rules, &position, play, &rules.after(&position, play), &mut scratch);
            ranked.push((4 * coverage.novelty(&scratch) + random.random_range(0..8), play));
        }
        ranked.sort_by_key(|(rank, _)| std::cmp::Reverse(*rank));
        let mut choices = ranked.into_iter().map(|(_, play)| (play, rules.after(&position, play)));
        let Some((play, next)) = choices.find(|(_, next)| fits_the_list(rules, next)) else {
            return trial;
        };
        coverage::of_move(rules, &position, play, &next, &mut trial.situations);
        trial.moves.push(play);
        position = next;
    }
}

/// Raises one side's count of moves, at the start and so at the end, to make the game a draw.
pub fn level_scores(rules: &Rules, start: &mut Position, end: &mut Position) {
    if let Some([a, b]) = rules.scores(end)
        && let Ok(gap @ ..100) = u32::try_from(a.abs_diff(b))
    {
        let ahead = usize::from(b < a);
        start.moves_made[ahead] += gap;
        end.moves_made[ahead] += gap;
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::games::draughts::rules::{MoveKind, Squares};

    #[test]
    fn two_dozen_games_reach_every_piece_square_and_state_of_the_home_row() {
        let rules = Rules::default();
        let (mut listed, mut made, mut crowned, mut homes, mut landings, mut far_dames) =
            <(HashSet<_>, HashSet<_>, HashSet<_>, HashSet<_>, HashSet<_>, HashSet<_>)>::default();
        let mut losers = HashSet::new();
        // The games of the fourth check of `aqa`.
        for script in make(Order::new(rules, 24, 1 ^ (3 << 48))) {
            let mut position = script.start;
            for play in script.turns.iter().map(|turn| turn.play) {
                let (side, is_dame) = (position.next, position.has_dame_on(play.from));
                listed.extend(
                    rules.moves(&position).iter().map(|legal| (side, legal.from, legal.to)),
                );
                made.insert((side, play.piece, is_dame, play.kind));
                landings.insert((side, play.to, play.kind == MoveKind::Jump));
                if position.promotes(play.from, play.to) {
                    crowned.insert((side, play.piece));
                    homes.insert((
                        side,
                        Squares(position.vacant() & (0xff << (8 * side.home_row()))).next(),
                    ));
                } else if play.to.row() == side.far_row() {
                    far_dames.insert((side, play.kind));
                }
                rules.play(&mut position, play);
            }
            losers.extend((!rules.can_move(&position)).then_some(position.next));
        }
        // For each side: 49 steps and 36 jumps; 12 pieces of 2 ranks moving in 2 ways; 28 and 24 landings.
        let reached = [
            listed.len(),
            made.len(),
            landings.len(),
            crowned.len(),
            homes.len(),
            far_dames.len(),
            losers.len(),
        ];
        assert_eq!(reached, [49 + 36, 12 * 2 * 2, 28 + 24, 12, 5, 2, 1].map(|each| 2 * each));
    }

    #[test]
    fn thorough_games_show_every_part_of_every_exercise_to_both_sides() {
        for list in [
            "jump=opponent,capture,multi-jump=double,dame=both,home-full=forbid,teleport,skip",
            "jump=any,capture,multi-jump=chain,dame=queen,home-full=next-row,teleport",
            "jump=opponent,capture,multi-jump=double,dame=queen,home-full=forbid,teleport,skip",
            "home-full=next-row",
        ] {
            let rules = crate::grade::games::dame::read_rules(list).unwrap();
            let concerns = concerns::of_rules(&rules).into_iter();
            let mut wanted: Vec<_> = concerns
                .flat_map(|concern| Side::BOTH.map(|side| (side, concern)).repeat(SIGHTINGS))
                .collect();
            let scripts = make(Order { is_thorough: true, ..Order::new(rules, 24, 1) });
            scripts.iter().for_each(|script| strike_off(&mut wanted, &rules, script));
            assert_eq!(wanted, [], "{list}");
        }
    }
}
