//! Plays the games of checks against one program, and charges each fault to one of them.

use std::collections::HashMap;

use super::checks::{Check, Round};
use super::concern::{Concern, DAMAGE, Findings, MISSED_WIN, RuleFailure};
use super::player::Player;
use super::run::Game;
use super::scripts::Script;
use crate::games::fifteen::rules::Position;
use crate::grade::games::unported::{Failure, Fault, shrink};

/// How many random starts are drawn in search of one that a game can be played from.
const MOST_DEALS: u64 = 12;
const MOST_PLAIN_DEALS: u64 = 3;
/// In microseconds, a little over a second.
const NEXT_DEAL: u64 = 1_234_567;

/// The marking of one program.
pub struct Marking<'a> {
    player: &'a Player<'a>,
    /// The evidence of all the checks that have `covers`.
    findings: Findings,
    /// Damage done by legal moves, which is charged once the refusals have been tried.
    damage: Findings,
    /// The last start of each size, and how often chance had been renewed before it.
    last_starts: HashMap<usize, (Position, usize)>,
    renewals: usize,
    /// Whether a start came again though the clock had moved on, and whether any ever differed.
    has_repeated: bool,
    has_varied: bool,
    has_slid: bool,
    /// The first game in which a move went wrong.
    first_miss: Option<Script>,
}

impl<'a> Marking<'a> {
    pub fn outcomes(player: &'a Player<'a>, checks: &[Check]) -> Vec<Result<(), Failure>> {
        let mut marking = Self {
            player,
            findings: Findings::default(),
            damage: Findings::default(),
            last_starts: HashMap::new(),
            renewals: 0,
            has_repeated: false,
            has_varied: false,
            has_slid: false,
            first_miss: None,
        };
        let run = |check: &Check| match check.covers.is_empty() {
            true => marking.run_alone(check),
            false => marking.gather(check),
        };
        let own: Vec<_> = checks.iter().map(run).collect();
        marking.charge_damage();
        marking.findings.shrink(player);
        marking.remark();
        let outcome = |(check, own): (&Check, _)| marking.outcome(&check.covers).and(own);
        checks.iter().zip(own).map(outcome).collect()
    }

    /// A check without `covers` fails at whatever breaks the rules in its own games.
    fn run_alone(&mut self, check: &Check) -> Result<(), Failure> {
        for round in check.rounds() {
            let game = self.play(&round);
            let mut failures = game.failures.into_iter();
            let is_of_the_rules = |found: &RuleFailure| {
                found.kind.concern() != Some(Concern::Drawing) || game.start.is_none()
            };
            if let Some(found) = failures.find(is_of_the_rules) {
                return Err(shrink(self.player, found).labelled());
            }
            check.expect.check_in_words(&game.transcript)?;
        }
        Ok(())
    }

    /// Adds a check's games to the findings. Only an unmet `expect` fails it here.
    fn gather(&mut self, check: &Check) -> Result<(), Failure> {
        let mut rounds = check.rounds();
        rounds.reverse();
        let mut expected = Ok(());
        while let Some(round) = rounds.pop() {
            let game = self.play(&round);
            if game.is_complete {
                expected = expected.and(check.expect.check_in_words(&game.transcript));
            } else if game.start.is_some() && self.has_slid {
                rounds.extend(check.detours(&round));
            }
            let hangs = |found: &RuleFailure| found.failure.fault == Fault::Timeout;
            let hangs = game.failures.iter().any(hangs);
            self.findings.absorb(game.passes);
            for found in game.failures {
                if found.kind.symptom == DAMAGE && !is_at_a_mistake(&found) {
                    self.damage.fail(found);
                } else if !self.follows_from_a_wrong_slide(&found) {
                    self.findings.fail(found);
                }
            }
            let has_failed = |concern| self.fault_in(concern).is_some();
            // Each run that hangs costs the whole time limit.
            if hangs || check.covers.iter().copied().any(has_failed) {
                break;
            }
        }
        expected
    }

    /// Plays a round. A random start that does not suit it is drawn again.
    fn play(&mut self, round: &Round<'_>) -> Game {
        if round.is_hidden {
            self.player.submission.enter_hidden_check();
        }
        let mut deals = 0;
        loop {
            let clock = round.clock + deals * NEXT_DEAL;
            let mut game = self.player.play(round.size, clock, &round.plan);
            game.failures.iter_mut().for_each(|found| found.failure.is_hidden = round.is_hidden);
            deals += 1;
            let is_a_miss = |found: &&RuleFailure| found.kind.concern() >= Some(Concern::Slide);
            if self.first_miss.is_none() {
                let miss = game.failures.iter().find(is_a_miss);
                self.first_miss = miss.and_then(|found| found.script.clone());
            }
            self.has_slid |= game.passes.times_right(Concern::Slide) > 0;
            let Some(start) = game.start.filter(|_| self.player.is_random) else {
                return game;
            };
            self.note_start(start);
            // A fair shuffle may come back to where it began, though not time after time.
            let counts_down = start == Position::standard(round.size);
            if counts_down && deals < MOST_PLAIN_DEALS {
                continue;
            }
            if !game.was_unsuited || deals >= MOST_DEALS {
                return game;
            }
            (game.failures.into_iter()).for_each(|found| self.findings.fail(found));
        }
    }

    /// Waits for new random numbers, if the program reads a clock that we do not stand in for.
    fn note_start(&mut self, start: Position) {
        match self.last_starts.insert(start.size(), (start, self.renewals)) {
            None => {}
            Some((last, _)) if last != start => self.has_varied = true,
            Some((_, renewals)) if renewals < self.renewals => self.has_repeated = true,
            Some(_) if self.has_repeated => {}
            Some(_) => {
                self.player.submission.renew_chance();
                self.renewals += 1;
            }
        }
    }

    /// Whether a wrong refusal comes where the legal moves alone have already confused the program.
    fn follows_from_a_wrong_slide(&self, found: &RuleFailure) -> bool {
        let is_in_doubt = found.kind.concern() == Some(Concern::Refusal)
            && (self.fault_in(Concern::Slide).is_some() || !self.damage.faults().is_empty());
        let Some(script) = found.script.as_ref().filter(|_| is_in_doubt) else {
            return false;
        };
        let lead = script.legal_lead();
        lead.end().movable().any(|tile| {
            let mut control = lead.clone();
            control.push(tile.into());
            !self.player.replay(&control).is_complete
        })
    }

    /// A `move` that looks beyond the edge takes a number that it finds there for a neighbour, whether
    /// or not that tile could slide. That is one fault, of the refusals.
    fn charge_damage(&mut self) {
        let faults = self.findings.faults();
        if !faults.iter().any(|found| found.kind.symptom == DAMAGE) || !self.has_slid {
            self.findings.absorb(std::mem::take(&mut self.damage));
        }
    }

    fn fault_in(&self, concern: Concern) -> Option<&RuleFailure> {
        self.findings.charged_to(|other| other == concern)
    }

    /// Says what the checks cannot: that the start never changes, or that no mark would be fair.
    fn remark(&self) {
        let submission = self.player.submission;
        if self.has_repeated && !self.has_varied {
            let advice =
                "every run began with the same board; seed the random numbers from the clock";
            submission.advise(advice.to_owned());
        }
        let miss = self.first_miss.as_ref();
        if !self.has_slid
            && let Some(miss) = miss
            && let Some(sign) = self.player.other_way_to_move(miss.size(), miss.clock())
        {
            submission.give_up(format!(
                "the program does not take a tile's number as a move ({sign}), so we cannot play it"
            ));
        }
    }

    fn outcome(&self, covers: &[Concern]) -> Result<(), Failure> {
        // A test that takes another board for the solved one, and not that, is one fault.
        let misses_every_win = self.findings.times_right(Concern::Win) == 0
            && (self.fault_in(Concern::Win)).is_some_and(|found| found.kind.symptom == MISSED_WIN);
        let is_covered = |concern| covers.contains(&concern);
        let is_charged =
            |concern| is_covered(concern) && !(concern == Concern::PlayOn && misses_every_win);
        if let Some(found) = self.findings.charged_to(is_charged) {
            return Err(found.labelled());
        }
        let obstacle = self.findings.obstacle_to(is_covered);
        let Some(first) = obstacle.filter(|_| !covers.is_empty()) else {
            return Ok(());
        };
        let likeliest = [Concern::Slide, Concern::PlayOn, Concern::Start].into_iter();
        let mut likeliest = likeliest.filter_map(|concern| self.fault_in(concern));
        let found = likeliest.next().unwrap_or(first);
        let mut failure = found.labelled();
        if found.script.is_some() {
            failure.message = format!("this could not be tried, since {}", failure.message);
        }
        Err(failure)
    }
}

/// Whether it was a mistake itself that went wrong, and not a legal move.
fn is_at_a_mistake(found: &RuleFailure) -> bool {
    found.kind.concerns.iter().eq(&[Concern::Refusal])
}
