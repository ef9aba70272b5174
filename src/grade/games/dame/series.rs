//! Plays a series of scripts, and steers round the faults that they meet, to find the others too.

use std::collections::BTreeMap;

use super::concerns::{self, Concern};
use super::fault::{Evidence, Failure, Halt};
use super::player::{Player, check_expectation};
use super::scripts::{Mistake, Script, is_fair_start};
use super::terms::Terms;
use crate::games::draughts::rules::Position;
use crate::grade::assignment::Expectation;

/// How often any game is taken up again after it has left its script.
const FREE_RESUMES: usize = 30;
/// After those, a game is taken up only for a concern that has been got right fewer times than this,
const RARE: usize = 3;
/// and only this often for each.
const RESUMES_FOR_EACH: usize = 6;
/// The games stop when the program has hung this often, though they steer round what it hung on.
const MAX_HANGS: usize = 2;

/// How a script's run ended.
pub struct Played {
    /// How many of its turns were typed as they stand, if not all of it was seen through.
    left_at: Option<usize>,
    has_hung: bool,
    /// No other script would get as far as a game.
    is_hopeless: bool,
}

/// Plays a script for as long as it can be followed, and notes what goes wrong.
pub fn play(
    player: Player<'_>,
    script: &Script,
    expect: &Expectation,
    evidence: &mut Evidence,
) -> Played {
    let mut followed = 0;
    let result = player.run(script, evidence, |driver| {
        let result =
            driver.follow_to_the_end(script).and_then(|()| check_expectation(driver, expect));
        followed = turns_in_common(driver.game().script(), script);
        result
    });
    let Err(halt) = result else {
        return Played {
            left_at: (followed < script.turns.len()).then_some(followed),
            has_hung: false,
            is_hopeless: false,
        };
    };
    let is_hopeless = match &halt {
        Halt::OffScript => false,
        Halt::Unsure(concern, _) => *concern <= Some(Concern::Moves),
        _ => halt.concern().is_none(),
    };
    let played = Played { left_at: Some(followed), has_hung: halt.is_a_hang(), is_hopeless };
    halt.add_to(evidence);
    played
}

fn turns_in_common(one: &Script, other: &Script) -> usize {
    if one.start != other.start {
        return 0;
    }
    one.turns.iter().zip(&other.turns).take_while(|(one, other)| one.play == other.play).count()
}

/// Plays each script. Where one goes wrong, the rest of it is loaded as a new game.
pub fn play_all(
    player: Player<'_>,
    scripts: &[Script],
    expect: &Expectation,
    evidence: &mut Evidence,
) {
    let (mut resumes, mut hangs) = (Resumes::default(), 0);
    for script in scripts {
        let plan = Plan::new(player.terms, script);
        let mut next = Some(0);
        while let Some(from) = next {
            let mut rest = plan.rest_from(from);
            steer(player.terms, &mut rest, evidence);
            // What is expected may have been printed before the part that is taken up again.
            let expect = if from == 0 { expect } else { &Expectation::default() };
            let played = play(player, &rest, expect, evidence);
            hangs += usize::from(played.has_hung);
            if played.is_hopeless || hangs == MAX_HANGS {
                return;
            }
            next = played.left_at.and_then(|left_at| {
                plan.starts_from(from + left_at.max(1))
                    .find(|ply| resumes.allow(plan.rare_concerns(*ply, evidence)))
            });
        }
    }
}

/// Leaves out what a known fault would only stop the game at.
fn steer(terms: Terms, script: &mut Script, evidence: &Evidence) {
    if evidence.failure_of(Concern::Mistakes).is_some() {
        for turn in &mut script.turns {
            turn.mistakes
                .retain(|mistake| !matches!(mistake, Mistake::Piece(_) | Mistake::Square(_)));
        }
    }
    for hang in evidence
        .failures()
        .iter()
        .filter(|failure| failure.is_a_hang() && failure.concern() > Some(Concern::Moves))
    {
        if hang.concern() == Some(Concern::Mistakes) {
            script.turns.iter_mut().for_each(|turn| turn.mistakes.clear());
        }
        if let Some(ply) = Plan::new(terms, script).first_ply_like(hang) {
            script.turns.truncate(ply.saturating_sub(1));
        }
    }
}

/// How often games have been taken up again, and for what.
#[derive(Default)]
struct Resumes {
    for_concerns: BTreeMap<Concern, usize>,
    free: usize,
}

impl Resumes {
    /// Counts one more, if there is one left for any of the `rare` concerns, or else a free one.
    fn allow(&mut self, rare: Vec<Concern>) -> bool {
        for concern in rare {
            let used = self.for_concerns.entry(concern).or_default();
            if *used < RESUMES_FOR_EACH {
                *used += 1;
                return true;
            }
        }
        self.free += 1;
        self.free <= FREE_RESUMES
    }
}

/// A script, with the position before each turn and after the last.
struct Plan<'a> {
    terms: Terms,
    script: &'a Script,
    positions: Vec<Position>,
}

impl<'a> Plan<'a> {
    fn new(terms: Terms, script: &'a Script) -> Self {
        Self { terms, script, positions: script.positions(&terms.rules) }
    }

    fn rest_from(&self, ply: usize) -> Script {
        if ply == 0 {
            return self.script.clone();
        }
        let mut start = self.positions[ply];
        if self.terms.rules.score.is_none() {
            // Some programs take unequal counts to mean that b is to move.
            start.moves_made[1] = start.moves_made[0];
        }
        Script::new(start, self.script.turns[ply..].to_vec())
    }

    /// The plies from `first` on at which the game can be loaded.
    fn starts_from(&self, first: usize) -> impl Iterator<Item = usize> {
        (first..self.positions.len()).filter(|ply| {
            let position = &self.positions[*ply];
            position.next == self.script.start.next && is_fair_start(&self.terms.rules, position)
        })
    }

    /// The first ply at which all that was at work in `failure` is at work again.
    fn first_ply_like(&self, failure: &Failure) -> Option<usize> {
        (0..self.positions.len()).find(|&ply| {
            let at_work = [
                self.concerns_at(ply),
                concerns::of_position(&self.terms.rules, &self.positions[ply]),
            ]
            .concat();
            failure.concerns().iter().all(|concern| at_work.contains(concern))
        })
    }

    fn concerns_at(&self, ply: usize) -> Vec<Concern> {
        let (rules, position) = (&self.terms.rules, &self.positions[ply]);
        let mut concerns =
            concerns::shown_by(rules, position, self.script.turns.get(ply).map(|turn| turn.play));
        if self.terms.quirks.computer_moves_in(position) {
            concerns.push(if rules.can_move(position) {
                Concern::Computer
            } else {
                Concern::ComputerEnding
            });
        }
        concerns
    }

    /// What the next two turns from `ply` would show that has hardly been seen.
    fn rare_concerns(&self, ply: usize, evidence: &Evidence) -> Vec<Concern> {
        let mut concerns = self.concerns_at(ply);
        if ply + 1 < self.positions.len() {
            // The computer will not make the script's move.
            let next = self.concerns_at(ply + 1).into_iter();
            concerns.extend(next.filter(|concern| {
                !self.terms.quirks.has_computer || *concern == Concern::ComputerEnding
            }));
        }
        concerns.retain(|concern| evidence.times_worked(*concern) < RARE);
        concerns
    }
}
