//! Makes games that reach the rare rules. Each is the most novel of several that are tried out.

use std::sync::{Arc, Mutex, PoisonError};

use rand::RngExt;

use super::concerns::{self, Concern};
use super::coverage::{self, Coverage, Situation};
use super::script::{Script, Turn, fits_the_list};
use super::{mistakes, saves, starts};
use crate::games::draughts::rules::{Move, MultiJump, Position, Rules, Side};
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
const MOST_EXTRA_GAMES: usize = 120;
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
        let (has_mistakes, start, always_jumps, is_thorough) = Default::default();
        Self { rules, games, seed, has_mistakes, start, first: Side::A, always_jumps, is_thorough }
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
    let mut game = |number: usize| {
        let random = &mut random_stream(order.seed, number as u64);
        let official = OFFICIAL_GAMES
            .iter()
            .find(|(game, _)| *game == number)
            .map(|(_, save)| saves::official()[*save].1);
        let busiest = BUSIEST_GAMES
            .iter()
            .find(|(game, _)| *game == number)
            .map(|(_, side)| starts::busiest(rules, *side, random));
        let walled = WALLED_GAMES.iter().find(|(game, _)| *game == number && rules.teleport);
        let crowning = (number == CROWNING_GAME && rules.multi_jump != MultiJump::Off)
            .then(|| starts::crowning(rules, order.first, random));
        let fixed = order.start.or(official).or(busiest).or(crowning.flatten());
        let trials = (0..TRIALS).map(|_| {
            let (start, plies) = match (fixed, walled) {
                (Some(start), _) => (start, OFFICIAL_PLIES),
                (_, Some((_, side))) => (starts::walled_in(rules, *side, random), MADE_UP_PLIES),
                _ => (starts::made_up(rules, random), MADE_UP_PLIES),
            };
            try_out(rules, start.with_next(order.first), plies, &mut coverage, random)
        });
        let best = trials.max_by_key(|trial| trial.novelty).expect("there is a trial");
        if best.novelty == 0 {
            coverage = Coverage::new();
        }
        coverage.keep(&best.situations);
        let mut position = best.start;
        let turns = best.moves.iter().map(|&play| {
            let mistakes = if order.has_mistakes {
                mistakes::invent(&order.rules, &position, play, random)
            } else {
                Vec::new()
            };
            rules.play(&mut position, play);
            Turn { mistakes, play }
        });
        let script = Script::new(best.start, turns.collect());
        if best.start == Position::standard().with_next(order.first) {
            Script { filename: None, ..script }
        } else {
            script
        }
    };
    let mut scripts: Vec<Script> = (0..order.games).map(&mut game).collect();
    let mut wanted = Vec::new();
    for concern in
        concerns::of_rules(rules).into_iter().filter(|_| order.is_thorough && order.start.is_none())
    {
        // A side that always jumps never stops half way.
        let can_arise = concern != Concern::JumpAgainStop || !rules.must_jump;
        wanted.extend(
            Side::BOTH.map(|side| (side, concern)).repeat(SIGHTINGS * usize::from(can_arise)),
        );
    }
    scripts.iter().for_each(|script| strike_off(&mut wanted, rules, script));
    for number in (order.games..).take(MOST_EXTRA_GAMES) {
        let before = wanted.len();
        if before > 0 {
            let script = game(number);
            strike_off(&mut wanted, rules, &script);
            scripts.extend((wanted.len() < before).then_some(script));
        }
    }
    scripts
}

/// Removes from `wanted` what `script` shows.
fn strike_off(wanted: &mut Vec<(Side, Concern)>, rules: &Rules, script: &Script) {
    for (ply, position) in script.positions(rules).iter().enumerate() {
        if wanted.is_empty() {
            return;
        }
        let play = script.turns.get(ply).map(|turn| turn.play);
        for concern in concerns::shown_by(rules, position, play) {
            let found = wanted.iter().position(|wanted| *wanted == (position.next, concern));
            found.map(|index| wanted.swap_remove(index));
        }
    }
}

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
        let mut ranked: Vec<(u32, Move)> = Vec::with_capacity(legal.len());
        // A program may well end the game when both sides skip.
        let follows_a_skip = trial.moves.last() == Some(&Move::skip());
        let is_open =
            |play: &&Move| trial.moves.len() < plies && !(follows_a_skip && **play == Move::skip());
        for &play in legal.iter().filter(is_open) {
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
            let mut rules = Rules::default();
            super::super::marking::apply(&mut rules, list.split(','));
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
