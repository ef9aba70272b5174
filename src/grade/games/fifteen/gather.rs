//! Plays the rounds of all the checks against one program, and pools what they show.

use super::check::{Check, Round};
use super::concern::Concern;
use super::fault::{Evidence, Failure, Fault, Symptom};
use super::judge::Judgement;
use super::player::{Player, Progress, Run};
use super::scripts::Script;
use super::shuffles::Shuffles;
use super::unset;
use crate::games::fifteen::rules::Position;
use crate::grade::marking::{CheckEvidence, Fault as _, Scope};

/// How many random starts are drawn in search of one that a game can be played from.
const MAX_DEALS: u64 = 12;
/// How many are drawn in search of one that is not the standard start.
const MAX_UNSHUFFLED_DEALS: u64 = 3;
/// How far apart the clocks of two deals begin, in microseconds: a little over a second.
const DEAL_INTERVAL: u64 = 1_234_567;

/// What each check has shown by itself, and the pooled evidence of those that have `covers`.
pub fn evidence(player: &Player<'_>, checks: &[Check]) -> (Vec<CheckEvidence<Fault>>, Evidence) {
    let mut gatherer = Gatherer::new(player);
    let mut own = Vec::new();
    for check in checks {
        own.push(if check.covers.is_empty() {
            gatherer.play_alone(check)
        } else {
            gatherer.play_into_pool(check)
        });
    }
    let mut pooled = gatherer.finish();
    if pooled.has_worked(Concern::Refusal) && pooled.failure_of(Concern::Refusal).is_none() {
        unset::look_for_faults(player, checks, &mut pooled);
    }
    (own, pooled)
}

struct Gatherer<'a> {
    player: &'a Player<'a>,
    pooled: Evidence,
    /// Damage done by legal moves, which is pooled once the refusals have been tried.
    damage: Evidence,
    shuffles: Shuffles,
    has_slid: bool,
    /// The first game in which a move went wrong.
    first_miss: Option<Script>,
}

impl<'a> Gatherer<'a> {
    fn new(player: &'a Player<'a>) -> Self {
        Self {
            player,
            pooled: Evidence::default(),
            damage: Evidence::default(),
            shuffles: Shuffles::default(),
            has_slid: false,
            first_miss: None,
        }
    }

    /// A check without `covers` fails at the first thing that breaks the rules in its own games.
    fn play_alone(&mut self, check: &Check) -> CheckEvidence<Fault> {
        let mut evidence = Evidence::default();
        let mut own_failure = None;
        for round in check.rounds() {
            let run = self.play(&round);
            let breach = first_breach_of_the_rules(&run.judgement).cloned();
            evidence.absorb(run.judgement.evidence);
            if let Some(failure) = breach {
                evidence.failed(failure);
                evidence.shrink(self.player);
                break;
            }
            own_failure = unmet_expectation(check, &run.printed);
            if own_failure.is_some() {
                break;
            }
        }
        CheckEvidence { scope: Scope::OwnGames, evidence, own_failure }
    }

    /// Plays a check's rounds until something that it covers has failed, in these or any before.
    fn play_into_pool(&mut self, check: &Check) -> CheckEvidence<Fault> {
        // The next round is the last, so that detours come straight after the round they stand for.
        let mut rounds = check.rounds();
        rounds.reverse();
        let mut own_failure = None;
        while let Some(round) = rounds.pop() {
            let Run { judgement, progress, printed, .. } = self.play(&round);
            if progress == Progress::Complete {
                own_failure = own_failure.or_else(|| unmet_expectation(check, &printed));
            } else if judgement.start.is_some() && self.has_slid {
                rounds.extend(round.detours());
            }
            // Each run that hangs costs the whole time limit.
            let has_hung = judgement.failures.iter().any(Failure::is_a_hang);
            self.pool(judgement);
            if has_hung || check.covers.iter().any(|concern| self.has_failed(*concern)) {
                break;
            }
        }
        let scope = Scope::Covers(check.covers.clone());
        CheckEvidence { scope, evidence: Evidence::default(), own_failure }
    }

    /// Plays a round. A random start that does not suit it is drawn again.
    fn play(&mut self, round: &Round<'_>) -> Run {
        if round.is_hidden() {
            self.player.submission().enter_hidden_check();
        }
        let mut deals = 0;
        loop {
            let run = self.deal(round, round.clock() + deals * DEAL_INTERVAL);
            deals += 1;
            if !self.player.is_random() {
                return run;
            }
            let Some(start) = run.judgement.start else {
                return run;
            };
            self.shuffles.note(start, || self.player.submission().renew_chance());
            // A fair shuffle may come back to where it began, though not time after time.
            if start == Position::standard(round.size()) && deals < MAX_UNSHUFFLED_DEALS {
                continue;
            }
            if run.progress != Progress::Unsuited || deals >= MAX_DEALS {
                return run;
            }
            for failure in run.judgement.failures {
                self.pooled.failed(failure);
            }
        }
    }

    /// Plays a round in one run, whose clock begins at `clock`.
    fn deal(&mut self, round: &Round<'_>, clock: u64) -> Run {
        let mut run = self.player.play(round.size(), clock, |opening| round.script(opening));
        let Judgement { evidence, failures, .. } = &mut run.judgement;
        if round.is_hidden() {
            failures.iter_mut().for_each(Failure::hide);
        }
        if self.player.is_random() {
            failures
                .iter_mut()
                .for_each(|failure| self.confirm_on_any_start(failure, round, clock));
        }
        if self.first_miss.is_none() {
            let miss = failures.iter().find(|failure| failure.concern() >= Some(Concern::Slide));
            self.first_miss = miss.and_then(Failure::script).cloned();
        }
        self.has_slid |= evidence.has_worked(Concern::Slide);
        run
    }

    /// A shuffle that does not go by our clock never repeats its start, so the same script cannot be
    /// played again. The same round can, from whatever start is drawn.
    fn confirm_on_any_start(&self, failure: &mut Failure, round: &Round<'_>, clock: u64) {
        if failure.is_a_hang() || self.pooled.failures().iter().any(|known| known.explains(failure))
        {
            return;
        }
        for _ in 0..MAX_DEALS {
            let again = self.player.play(round.size(), clock, |opening| round.script(opening));
            if again.judgement.failures.iter().any(|other| other.is_alike(failure)) {
                return failure.confirm();
            }
        }
    }

    fn pool(&mut self, judgement: Judgement) {
        self.pooled.absorb(judgement.evidence);
        for failure in judgement.failures {
            if is_damage(&failure) && !is_at_a_mistake(&failure) {
                self.damage.failed(failure);
            } else if !self.follows_from_a_wrong_slide(&failure) {
                self.pooled.failed(failure);
            }
        }
    }

    fn has_failed(&self, concern: Concern) -> bool {
        self.pooled.failure_of(concern).is_some()
    }

    /// Whether a wrong refusal comes where the legal moves alone have already confused the program.
    fn follows_from_a_wrong_slide(&self, failure: &Failure) -> bool {
        let has_slid_wrongly =
            self.has_failed(Concern::Slide) || !self.damage.failures().is_empty();
        if failure.concern() != Some(Concern::Refusal) || !has_slid_wrongly {
            return false;
        }
        let Some(lead) = failure.script().map(Script::legal_lead) else {
            return false;
        };
        lead.end().movable().any(|tile| {
            let control = lead.clone().followed_by(tile.into());
            self.player.replay(&control).progress != Progress::Complete
        })
    }

    /// The pooled evidence, with a small example of each fault.
    fn finish(mut self) -> Evidence {
        self.pool_damage();
        self.pooled.shrink(self.player);
        if self.shuffles.are_all_alike() {
            let advice =
                "every run began with the same board; seed the random numbers from the clock";
            self.player.submission().advise(advice.to_owned());
        }
        self.doubt_if_moves_are_not_numbers();
        self.pooled
    }

    /// A `move` that looks beyond the edge takes a number that it finds there for a neighbour, whether
    /// or not that tile could slide. That is one fault, of the refusals.
    fn pool_damage(&mut self) {
        let is_charged_to_refusals = self.has_slid && self.pooled.failures().iter().any(is_damage);
        if !is_charged_to_refusals {
            self.pooled.absorb(std::mem::take(&mut self.damage));
        }
    }

    /// No mark would be fair to a program that slid no tile only because it wants other input.
    fn doubt_if_moves_are_not_numbers(&mut self) {
        if !self.has_slid
            && let Some(miss) = &self.first_miss
            && let Some(doubt) = self.player.other_way_to_move(miss.size(), miss.clock())
        {
            self.pooled.unsure(doubt);
        }
    }
}

/// A poor drawing breaks no rule, unless it kept the game from being played.
fn first_breach_of_the_rules(judgement: &Judgement) -> Option<&Failure> {
    let mut failures = judgement.failures.iter();
    failures
        .find(|failure| failure.concern() != Some(Concern::Drawing) || judgement.start.is_none())
}

fn unmet_expectation(check: &Check, printed: &str) -> Option<Failure> {
    let unmet = check.expect.check(printed).err()?;
    Some(Failure::new(Fault::Unmet(unmet), []).showing(printed))
}

fn is_damage(failure: &Failure) -> bool {
    failure.fault().symptom() == Symptom::Damage
}

/// Whether it was a mistake itself that went wrong, and not a legal move.
fn is_at_a_mistake(failure: &Failure) -> bool {
    failure.concerns().iter().eq(&[Concern::Refusal])
}
