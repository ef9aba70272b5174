//! Marks one program on one assignment: under which rules, and which check answers for each fault.

use std::collections::BTreeSet;

use super::checks::{Check, Task};
use super::concerns::{self, Concern};
use super::generate::{self, Order};
use super::profile::{self, Habits, Profile};
use super::run::{Findings, RuleFailure, Setting};
use super::saving::Kept;
use super::tasks::Terms;
use super::{DameSuite, brief};
use crate::games::draughts::dame::notation::options;
use crate::games::draughts::rules::{Crown, First, Rules, Skip};
use crate::grade::assignment::Expectation;
use crate::grade::games::unported::Marked;
use crate::grade::games::unported::{Failure, Fault};
use crate::text::phrase::one_of;

/// How many games confirm that a program follows other rules than it should.
const CONFIRMING_GAMES: usize = 20;

/// What the exercises of one run have found out about a program.
#[derive(Default)]
pub struct Known {
    profile: Option<Result<Profile, Failure>>,
    /// Exercises that need the same games play them once.
    games: Vec<((Order, Habits, bool), Findings)>,
    /// The concerns for which marks have been taken.
    charged: BTreeSet<Concern>,
    has_marked_saving: bool,
    hangs: Vec<RuleFailure>,
}

/// An assignment, a program, and what is known of it.
pub struct Marker<'a> {
    pub suite: &'a DameSuite,
    pub setting: Setting<'a>,
    pub known: &'a mut Known,
}

/// A remark on the rules that a program was held to: as options, and in a student's words.
struct Note {
    spelled: String,
    plain: String,
}

/// For each check, the fault that fails it.
type Verdicts = Vec<Option<RuleFailure>>;

/// Sets `changes`, which are options that [`options::changes`] has written.
pub fn apply<'a>(rules: &mut Rules, changes: impl IntoIterator<Item = &'a str>) {
    for change in changes {
        let (name, value) =
            change.split_once('=').map_or((change, None), |(name, value)| (name, Some(value)));
        assert!(options::set(rules, name, value).is_ok(), "`{change}` is an option");
    }
}

/// How many of the options of `set` the program lacks.
fn distance(set: &Rules, profile: &Profile) -> usize {
    let own = options::changes(&profile.rules);
    options::changes(set).iter().filter(|change| !own.contains(change)).count()
}

/// Whether the program shows a sign of one of the options of `set`.
fn shows_any(set: &Rules, profile: &Profile) -> bool {
    let mut shown = concerns::of_rules(&profile.rules);
    // The exam's rules jump opponents too, which is no attempt at anything else.
    if profile.rules.crown == Crown::Replace && set.crown != Crown::Replace && set.capture {
        shown.retain(|concern| *concern != Concern::JumpOpponent);
    }
    concerns::of_rules(set).iter().any(|concern| shown.contains(concern))
}

impl Marker<'_> {
    fn profile(&mut self) -> Result<Profile, Failure> {
        let find = || self.setting.apart(profile::of).0;
        self.known.profile.get_or_insert_with(find).clone()
    }

    fn fail_all(&self, is_attempted: bool, failure: Failure) -> Marked {
        Marked { is_attempted, outcomes: vec![Err(failure); self.suite.checks.len()], learnt: None }
    }

    fn no_sign_of_rules(&self) -> Failure {
        let message = "not attempted: the program shows no sign of the";
        Failure {
            plain: Some(format!("{message} new rules").into()),
            ..Failure::failed(format!("{message} rules {}", self.wanted_rules()))
        }
    }

    fn wanted_rules(&self) -> String {
        one_of(self.suite.rule_sets.iter().map(|rules| format!("`{}`", options::spell(rules))))
    }

    /// Holds the program to its own rules, with those of the exercise on top.
    pub fn mark_leniently(mut self) -> Marked {
        let profile = match self.profile() {
            Ok(profile) => profile,
            Err(failure) => return self.fail_all(failure.fault != Fault::Missing, failure),
        };
        let sets = self.suite.rule_sets.iter().enumerate();
        let (set, wanted) =
            sets.min_by_key(|(_, set)| distance(set, &profile)).expect("there is a rule set");
        let mut setting = Setting { rules: profile.rules, habits: profile.habits, ..self.setting };
        apply(&mut setting.rules, options::changes(wanted).iter().map(String::as_str));
        setting.rules.first = First::A;
        setting.habits.forces_jumps &= !wanted.must_jump;

        // The games are not played unless there is a sign of the exercise.
        let checks = &self.suite.checks;
        let is_a_sign = |check: &Check| !check.own_concerns().is_empty();
        let mut results: Vec<Findings> = checks
            .iter()
            .map(|check| {
                if is_a_sign(check) {
                    self.perform(check, setting, set)
                } else {
                    Findings::default()
                }
            })
            .collect();
        let (has_options, has_computer) =
            (!concerns::of_rules(wanted).is_empty(), checks.iter().any(|check| check.has_computer));
        let is_attempted = results.iter().any(|found| found.times_right(Concern::Attempt) > 0)
            || shows_any(wanted, &profile)
            || (has_computer && profile.tries_computer)
            || !(has_options || has_computer || checks.iter().any(is_a_sign));
        if !is_attempted {
            let sought = results
                .iter()
                .flat_map(Findings::faults)
                .next()
                .map(|found| found.failure.message.as_str());
            return self.fail_all(
                false,
                match sought {
                    _ if has_options => self.no_sign_of_rules(),
                    _ if has_computer => Failure::failed(
                        "not attempted: the program neither moves for b nor offers to",
                    ),
                    sought => Failure::failed(format!(
                        "not attempted: {}",
                        sought.unwrap_or("the program shows no sign of it")
                    )),
                },
            );
        }
        for (check, found) in checks.iter().zip(&mut results).filter(|(check, _)| !is_a_sign(check))
        {
            *found = self.perform(check, setting, set);
            profile.load_fault.iter().for_each(|fault| found.fail(fault.clone()));
        }
        self.known.has_marked_saving |=
            checks.iter().any(|check| matches!(check.task, Task::Save(_, Kept::Position)));
        let verdicts = self.judge(&results, wanted);
        self.conclude(true, verdicts, None)
    }

    /// Holds the program to the one of the assignment's rule sets that it comes nearest to.
    pub fn mark_exactly(mut self) -> Marked {
        let (_, verdicts, is_attempted) = self.try_sets(Habits::default(), None);
        let is_in_play = |found: &RuleFailure| {
            found.kind.concern().is_some_and(|concern| concern < Concern::CustomSave)
        };
        let has_faults = verdicts.iter().flatten().any(is_in_play);
        let Some(Ok(profile)) = has_faults.then(|| self.profile()) else {
            return self.conclude(is_attempted, verdicts, None);
        };
        // The fault may lie in how we talked to it.
        let habits = Habits { has_computer: false, forces_jumps: false, ..profile.habits };
        let sets = &self.suite.rule_sets;
        let (set, mut verdicts, mut is_attempted) = match sets.len() {
            1 if habits == Habits::default() => (0, verdicts, is_attempted),
            _ => self.try_sets(habits, Some(&profile)),
        };
        if sets.iter().all(|set| !concerns::of_rules(set).is_empty() && !shows_any(set, &profile))
            && verdicts.iter().any(Option::is_some)
        {
            is_attempted = false;
            for (check, verdict) in self.suite.checks.iter().zip(&mut verdicts) {
                if check.covers.is_some() || matches!(check.task, Task::Games(_)) {
                    *verdict = Some(*Box::<RuleFailure>::from(self.no_sign_of_rules()));
                }
            }
        }
        let note = match self.followed_rules(&profile, &sets[set]).filter(|_| is_attempted) {
            Some(followed) => Some(Note {
                spelled: format!(
                    "the program follows the rules `{}` throughout, but should follow {}",
                    options::spell(&followed),
                    self.wanted_rules()
                ),
                plain: brief::contrast(&followed, &sets[set]),
            }),
            None => (sets.len() > 1).then(|| Note {
                spelled: format!(
                    "it is held to `{}`, the nearest of the rules allowed",
                    options::spell(&sets[set])
                ),
                plain: brief::nearest(&sets[set]),
            }),
        };
        self.conclude(is_attempted, verdicts, note)
    }

    /// The rule set under which the fewest checks fail, their verdicts, and whether it is an attempt.
    fn try_sets(&mut self, habits: Habits, profile: Option<&Profile>) -> (usize, Verdicts, bool) {
        let mut sets: Vec<_> = self.suite.rule_sets.iter().enumerate().collect();
        sets.sort_by_key(|(_, set)| profile.map(|profile| distance(set, profile)));
        let failures = |verdicts: &Verdicts| verdicts.iter().flatten().count();
        let mut best: Option<(usize, Verdicts, bool)> = None;
        for (set, &rules) in sets {
            let (checks, setting) = (&self.suite.checks, Setting { rules, habits, ..self.setting });
            let results: Vec<Findings> =
                checks.iter().map(|check| self.perform(check, setting, set)).collect();
            let verdicts = self.judge(&results, &rules);
            let is_a_try = |(check, found): (&Check, &Findings)| {
                let is_absent =
                    found.faults().iter().any(|found| found.failure.fault == Fault::Missing);
                !matches!(check.task, Task::Share)
                    && !is_absent
                    && (check.own_concerns().is_empty() || found.times_right(Concern::Attempt) > 0)
            };
            if best.as_ref().is_none_or(|(_, best, _)| failures(&verdicts) < failures(best)) {
                let is_attempted = checks.iter().zip(&results).any(is_a_try);
                best = Some((set, verdicts, is_attempted));
            }
            if best.as_ref().is_some_and(|(_, best, _)| failures(best) == 0) {
                break;
            }
        }
        best.expect("there is a rule set")
    }

    /// The program's own rules, if they are not `wanted` and it keeps to them without a fault.
    fn followed_rules(&self, profile: &Profile, wanted: &Rules) -> Option<Rules> {
        // An offer to skip is declined, and so breaks no rule.
        let skip = if wanted.skip == Skip::Off { Skip::Off } else { profile.rules.skip };
        let rules = Rules {
            must_jump: profile.habits.forces_jumps,
            first: wanted.first,
            skip,
            ..profile.rules
        };
        let habits = Habits { has_computer: false, forces_jumps: false, ..profile.habits };
        let is_clean = || {
            let scripts = generate::games(Order::new(rules, CONFIRMING_GAMES, self.suite.seed));
            let plays = |script| {
                Setting { rules, habits, ..self.setting }
                    .apart(|setting| setting.play(script, &Expectation::default()))
                    .1
                    .faults()
                    .is_empty()
            };
            scripts.iter().all(plays)
        };
        (rules != *wanted && is_clean()).then_some(rules)
    }

    fn perform(&mut self, check: &Check, setting: Setting<'_>, set: usize) -> Findings {
        if !check.is_hidden {
            return self.perform_or_recall(check, setting, set);
        }
        setting.submission.enter_hidden_check();
        let mut findings = self.perform_or_recall(check, setting, set);
        findings.hide();
        self.known.hangs.iter_mut().for_each(|hang| hang.failure.is_hidden = true);
        findings
    }

    fn perform_or_recall(
        &mut self,
        check: &Check,
        mut setting: Setting<'_>,
        set: usize,
    ) -> Findings {
        setting.habits.has_computer |= check.has_computer;
        let is_thorough = self.suite.checks.iter().any(|check| check.covers.is_some());
        let terms = Terms {
            set,
            is_thorough,
            has_marked_saving: self.known.has_marked_saving,
            hangs: if setting.is_lenient { &self.known.hangs } else { &[] },
        };
        let (Task::Games(order), false) = (&check.task, check.expect.is_set()) else {
            return check.perform(setting, terms);
        };
        let key = (Check::order(order, &setting, terms), setting.habits, setting.is_lenient);
        let games = &mut self.known.games;
        let index = games.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
            games.push((key, check.perform(setting, terms)));
            games.len() - 1
        });
        let found = games[index].1.clone();
        let hangs = found.faults().iter().filter(|found| found.failure.fault == Fault::Timeout);
        // Without its script, a hang is not shrunk again.
        let unshrinkable = |hang: &RuleFailure| RuleFailure { script: None, ..hang.clone() };
        self.known.hangs = hangs.map(unshrinkable).collect();
        found
    }

    /// Whether another exercise has taken marks for this concern, or for any in the game as issued.
    fn has_paid(&self, concern: Concern) -> bool {
        let is_alike =
            |charged: &Concern| *charged == concern || (charged.is_basic() && concern.is_basic());
        self.setting.is_lenient && self.known.charged.iter().any(is_alike)
    }

    /// Gives each fault in `results` to one check.
    fn judge(&self, results: &[Findings], wanted: &Rules) -> Verdicts {
        let (checks, is_lenient) = (&self.suite.checks, self.setting.is_lenient);
        let covered =
            |check: &Check| check.covers.clone().unwrap_or_else(|| check.own_concerns().to_vec());
        let all_covered: Vec<Concern> = checks.iter().flat_map(covered).collect();
        let options = concerns::of_rules(wanted);
        let has_computer = checks.iter().any(|check| check.has_computer);
        // Another exercise's fault costs nothing here.
        let counts = |concern: Concern| {
            let is_asked_for = options.contains(&concern)
                || (has_computer && matches!(concern, Concern::Computer | Concern::ComputerEnding));
            !is_lenient
                || concern.is_basic()
                || is_asked_for
                || all_covered.contains(&concern)
                || concern >= Concern::Suffix
        };
        let mut shared = Findings::default();
        for (check, found) in checks.iter().zip(results) {
            if check.covers.is_some() || !matches!(check.task, Task::Scripted { .. }) {
                shared.absorb(found.clone());
            }
        }
        // A teacher's own moves answer for all that they show, and later checks steer round that.
        let is_plain =
            |check: &Check| check.covers.is_none() && matches!(check.task, Task::Scripted { .. });
        let plain = checks.iter().zip(results).filter(|(check, _)| is_plain(check));
        let mut given: Vec<&RuleFailure> = plain.flat_map(|(_, found)| found.faults()).collect();
        let is_like = |one: &RuleFailure, other: &RuleFailure| {
            one.kind.explains(&other.kind) || other.kind.explains(&one.kind)
        };

        let mut verdicts = Vec::new();
        for (index, (check, own)) in checks.iter().zip(results).enumerate() {
            let covers = covered(check);
            let is_the_rest = covers.is_empty();
            let later_games = || {
                checks.iter().zip(results).skip(index + 1).filter(|(check, _)| {
                    check.covers.is_none() && matches!(check.task, Task::Games(_))
                })
            };
            let is_owned = |found: &&RuleFailure| {
                let Some(concern) = found
                    .kind
                    .concern()
                    .filter(|concern| *concern != Concern::Expected && !self.has_paid(*concern))
                else {
                    return false;
                };
                let has_met =
                    |findings: &Findings| findings.faults().iter().any(|met| is_like(met, found));
                let is_left_over = counts(concern)
                    && !all_covered.contains(&concern)
                    && !given.iter().any(|known| is_like(known, found));
                covers.contains(&concern)
                    || (is_the_rest
                        && is_left_over
                        && (has_met(own) || !later_games().any(|(_, later)| has_met(later))))
            };
            let fault = if is_plain(check) {
                own.faults().iter().find(|found| found.kind.concern().is_none_or(counts))
            } else {
                let owned: Vec<&RuleFailure> = shared.faults().iter().filter(is_owned).collect();
                given.extend(&owned);
                let evidence = match &check.task {
                    _ if !is_the_rest => covers.clone(),
                    Task::Games(order) if order.has_mistakes && !is_lenient => {
                        vec![Concern::Mistakes]
                    }
                    _ => vec![Concern::Moves],
                };
                let unmet = own.charged_to(|concern| concern == Concern::Expected);
                unmet
                    .or(owned.first().copied())
                    .or_else(|| self.obstacle(&shared, &evidence, &all_covered))
            };
            verdicts.push(fault.cloned());
        }
        verdicts
    }

    /// The fault that kept all of `concerns` from ever being seen to work. One that lies outside the
    /// exercise must not cost its marks, so the teacher is told instead.
    fn obstacle<'f>(
        &self,
        findings: &'f Findings,
        concerns: &[Concern],
        exercise: &[Concern],
    ) -> Option<&'f RuleFailure> {
        let first = findings.obstacle_to(|concern| concerns.contains(&concern))?;
        let is_within = |found: &&RuleFailure| {
            found.kind.concern().is_none_or(|concern| {
                exercise.contains(&concern) && concern <= concerns[0] && !self.has_paid(concern)
            })
        };
        let within =
            findings.faults().iter().filter(is_within).max_by_key(|found| found.kind.concern());
        if within.is_none() && self.setting.is_lenient && concerns != [Concern::Moves] {
            let headline = match first.failure.is_hidden {
                true => "it was found by a hidden check",
                false => first.failure.message.lines().next().unwrap_or_default(),
            };
            self.setting.submission.advise(format!("part of an exercise has its marks without being seen to work, since the games stopped at another fault: {headline}"));
            return None;
        }
        within.or(Some(first))
    }

    fn conclude(self, is_attempted: bool, verdicts: Verdicts, note: Option<Note>) -> Marked {
        let outcome = |verdict: Option<RuleFailure>| {
            let Some(found) = verdict else {
                return Ok(());
            };
            self.known.charged.extend(found.kind.concern());
            let mut failure = found.labelled();
            if let Some(note) = &note
                && failure.fault == Fault::Failed
                && failure.repro.is_some()
            {
                failure.plain = Some(format!("{}\n{}", failure.message, note.plain).into());
                failure.message += &format!("\n{}", note.spelled);
            }
            Err(failure)
        };
        Marked { is_attempted, outcomes: verdicts.into_iter().map(outcome).collect(), learnt: None }
    }
}
