//! Marks one program on one assignment: finds the rules to hold it to, and has each check performed.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::attempt::{self, is_about_absence, shows_an_attempt, shows_any};
use super::checks::{Check, Task};
use super::concerns::{self, Concern};
use super::dialect::Dialect;
use super::exercises::custom;
use super::exercises::saving::Kept;
use super::fault::{Evidence, Failure, Fault, Halt, Lack, spell_sets};
use super::player::Player;
use super::policy::{Policy, Verdict};
use super::profile::{self, Profile};
use super::screen::Screen;
use super::scripts::generate::{self, Order};
use super::tasks::Job;
use super::terms::{Allowances, Quirks, Terms};
use super::{DameSuite, brief, series};
use crate::games::draughts::dame::notation::options;
use crate::games::draughts::rules::{First, Rules, Skip};
use crate::grade::assignment::Expectation;
use crate::grade::dialogue::{Doubt, Launcher};
use crate::grade::games::Marked;
use crate::grade::marking::{CheckStatus, Feedback};

/// How many games confirm that a program follows other rules than it should.
const CONFIRMING_GAMES: usize = 20;

/// What the exercises of one run have found out about a program.
#[derive(Default)]
pub struct Memory {
    dialect: Option<Result<Rc<Dialect>, Doubt>>,
    profile: Option<Result<Profile, Halt>>,
    /// Exercises that need the same games play them once.
    games: Vec<((Order, Quirks, Allowances), Evidence)>,
    /// The concerns for which marks have been taken.
    charged: BTreeSet<Concern>,
    has_marked_saving: bool,
    hangs: Vec<Failure>,
}

/// An assignment, a program, and what is known of it.
pub struct Marker<'a> {
    pub suite: &'a DameSuite,
    pub launcher: &'a Launcher<'a, Screen>,
    pub memory: &'a mut Memory,
}

/// How a program has fared under one of the assignment's rule sets.
struct Fared {
    set: usize,
    verdicts: Vec<Verdict>,
    is_attempted: bool,
}

impl Fared {
    fn failures(&self) -> impl Iterator<Item = &Failure> {
        self.verdicts.iter().filter_map(Verdict::failure)
    }
}

/// A remark on the rules that a program was held to: as options, and in a student's words.
struct Remark {
    spelled: String,
    plain: String,
}

impl Marker<'_> {
    pub fn mark(mut self) -> Marked {
        // A save that was handed in is judged without any program.
        let needs_no_program = self
            .suite
            .checks
            .iter()
            .all(|check| matches!(check.task, Task::CustomSave(_) | Task::Share));
        if !needs_no_program && let Err(doubt) = self.dialect() {
            return Marked::all_unsure(self.suite.checks.len(), doubt);
        }
        if self.suite.is_lenient { self.mark_leniently() } else { self.mark_exactly() }
    }

    /// Holds the program to its own rules, with those of the exercise on top.
    fn mark_leniently(mut self) -> Marked {
        let profile = match self.profile() {
            Ok(profile) => profile,
            Err(halt) => return self.unplayable(halt),
        };
        let (set, checks) = (self.sets_by_distance(Some(&profile))[0], &self.suite.checks);
        let wanted = self.suite.rule_sets[set];
        let terms = Terms {
            rules: Rules {
                first: First::A,
                ..with_changes(profile.rules, &options::changes(&wanted))
            },
            quirks: Quirks {
                forces_jumps: profile.quirks.forces_jumps && !wanted.must_jump,
                ..profile.quirks
            },
            allowances: Allowances::ALL,
            takes_any_starter: false,
        };

        // The games are not played unless there is a sign of the exercise.
        let mut evidence = vec![Evidence::default(); checks.len()];
        for (check, own) in
            checks.iter().zip(&mut evidence).filter(|(check, _)| check.has_own_task())
        {
            *own = self.perform(check, terms, set);
        }
        if let Some(lack) = attempt::lack(self.suite, &profile, &wanted, &evidence) {
            if let Some(doubt) = attempt::doubt_of_lack(self.suite, &profile, &wanted, &evidence) {
                return Marked::all_unsure(checks.len(), doubt);
            }
            return self.conclude(
                Fared {
                    set,
                    verdicts: vec![not_attempted(lack); checks.len()],
                    is_attempted: false,
                },
                None,
            );
        }
        for (check, own) in
            checks.iter().zip(&mut evidence).filter(|(check, _)| !check.has_own_task())
        {
            *own = self.perform(check, terms, set);
            if let Some(failure) = &profile.load_failure {
                own.failed(failure.clone());
            }
        }
        self.memory.has_marked_saving |=
            checks.iter().any(|check| matches!(check.task, Task::Save(_, Kept::Position)));
        let verdicts = self.verdicts(evidence, set);
        self.conclude(Fared { set, verdicts, is_attempted: true }, None)
    }

    /// Holds the program to the one of the assignment's rule sets that it comes nearest to.
    fn mark_exactly(mut self) -> Marked {
        let mut fared = self.try_sets(Quirks::default(), None);
        let is_sure = fared.verdicts.iter().all(|verdict| !matches!(verdict, Verdict::Unsure(_)));
        let is_in_play =
            |failure: &Failure| failure.concern().is_some_and(Concern::is_seen_in_play);
        let has_played = self.memory.dialect.is_some();
        if !has_played || (is_sure && !fared.failures().any(is_in_play)) {
            return self.conclude(fared, None);
        }
        // The fault may lie in how we talked to it, or in our choice of rules.
        let questions = self.dialect_so_far().questions().len();
        let Ok(profile) = self.profile() else {
            return self.conclude(fared, None);
        };
        let (quirks, sets) = (profile.quirks.without_rules(), &self.suite.rule_sets);
        if sets.len() > 1
            || quirks != Quirks::default()
            || profile.dialect.questions().len() > questions
        {
            self.memory.games.clear();
            fared = self.try_sets(quirks, Some(&profile));
        }
        let lacks_all =
            sets.iter().all(|set| !concerns::of_rules(set).is_empty() && !shows_any(set, &profile));
        if lacks_all && fared.failures().next().is_some() {
            if let Some(doubt) = attempt::doubt_of_lack(self.suite, &profile, &sets[fared.set], &[])
            {
                return Marked::all_unsure(self.suite.checks.len(), doubt);
            }
            fared.is_attempted = false;
            for (check, verdict) in self.suite.checks.iter().zip(&mut fared.verdicts) {
                if check.covers.is_some() || matches!(check.task, Task::Games(_)) {
                    *verdict = not_attempted(Lack::Rules(sets.clone()));
                }
            }
        }
        let remark = self.remark(&profile, &fared);
        self.conclude(fared, remark)
    }

    /// How the program fares under the rule set in which the fewest checks fail.
    fn try_sets(&mut self, quirks: Quirks, profile: Option<&Profile>) -> Fared {
        let mut tried = Vec::new();
        for set in self.sets_by_distance(profile) {
            let (checks, terms) = (
                &self.suite.checks,
                Terms { rules: self.suite.rule_sets[set], quirks, ..Terms::default() },
            );
            let evidence =
                Vec::from_iter(checks.iter().map(|check| self.perform(check, terms, set)));
            let is_attempted =
                checks.iter().zip(&evidence).any(|(check, own)| shows_an_attempt(check, own));
            let fared = Fared { set, verdicts: self.verdicts(evidence, set), is_attempted };
            if fared.failures().next().is_none() {
                return fared;
            }
            tried.push(fared);
        }
        tried.into_iter().min_by_key(|fared| fared.failures().count()).expect("there is a rule set")
    }

    /// The indexes of the assignment's rule sets. Those of whose options the program lacks fewest come first.
    fn sets_by_distance(&self, profile: Option<&Profile>) -> Vec<usize> {
        let mut sets = Vec::from_iter(0..self.suite.rule_sets.len());
        if let Some(profile) = profile {
            let own = options::changes(&profile.rules);
            sets.sort_by_key(|set| {
                options::changes(&self.suite.rule_sets[*set])
                    .iter()
                    .filter(|change| !own.contains(change))
                    .count()
            });
        }
        sets
    }

    fn remark(&self, profile: &Profile, fared: &Fared) -> Option<Remark> {
        let (sets, held_to) = (&self.suite.rule_sets, &self.suite.rule_sets[fared.set]);
        if let Some(followed) = self.followed_rules(profile, held_to)
            && fared.is_attempted
        {
            let spelled = format!(
                "the program follows the rules `{}` throughout, but should follow {}",
                options::spell(&followed),
                spell_sets(sets)
            );
            return Some(Remark { spelled, plain: brief::contrast(&followed, held_to) });
        }
        (sets.len() > 1).then(|| Remark {
            spelled: format!(
                "it is held to `{}`, the nearest of the rules allowed",
                options::spell(held_to)
            ),
            plain: brief::nearest(held_to),
        })
    }

    /// The program's own rules, if they are not `wanted` and it keeps to them without a fault.
    fn followed_rules(&self, profile: &Profile, wanted: &Rules) -> Option<Rules> {
        // An offer to skip is declined, and so breaks no rule.
        let skip = if wanted.skip == Skip::Off { Skip::Off } else { profile.rules.skip };
        let rules = Rules {
            must_jump: profile.quirks.forces_jumps,
            first: wanted.first,
            skip,
            ..profile.rules
        };
        if rules == *wanted {
            return None;
        }
        let player = Player {
            launcher: self.launcher,
            dialect: &profile.dialect,
            terms: Terms { rules, quirks: profile.quirks.without_rules(), ..Terms::default() },
        };
        let mut evidence = Evidence::default();
        for script in generate::games(Order::new(rules, CONFIRMING_GAMES, self.suite.seed)).iter() {
            series::play(player, script, &Expectation::default(), &mut evidence);
            if !evidence.failures().is_empty() {
                return None;
            }
        }
        Some(rules)
    }

    fn dialect(&mut self) -> Result<Rc<Dialect>, Doubt> {
        self.memory.dialect.get_or_insert_with(|| profile::dialect_of(self.launcher)).clone()
    }

    /// What has been learnt by now, if anything has.
    fn dialect_so_far(&self) -> Rc<Dialect> {
        self.memory.dialect.clone().and_then(Result::ok).unwrap_or_default()
    }

    fn profile(&mut self) -> Result<Profile, Halt> {
        if let Some(known) = &self.memory.profile {
            return known.clone();
        }
        let dialect = self.dialect().map_err(|doubt| Halt::Unsure(None, doubt))?;
        let profile = profile::of(self.launcher, &dialect);
        if let Ok(profile) = &profile {
            self.memory.dialect = Some(Ok(Rc::clone(&profile.dialect)));
        }
        self.memory.profile.insert(profile).clone()
    }

    fn perform(&mut self, check: &Check, terms: Terms, set: usize) -> Evidence {
        if !check.is_hidden {
            return self.perform_or_recall(check, terms, set);
        }
        self.launcher.submission().enter_hidden_check();
        let mut evidence = self.perform_or_recall(check, terms, set);
        evidence.hide();
        self.memory.hangs.iter_mut().for_each(Failure::hide);
        evidence
    }

    fn perform_or_recall(&mut self, check: &Check, mut terms: Terms, set: usize) -> Evidence {
        if let Task::CustomSave(pattern) = &check.task {
            let submission = self.launcher.submission();
            return custom::check(submission, &terms.rules, pattern, || self.dialect());
        }
        terms.quirks.has_computer |= check.has_computer;
        let dialect = self.dialect_so_far();
        let Memory { games, hangs, has_marked_saving, .. } = &mut *self.memory;
        let job = Job {
            check,
            player: Player { launcher: self.launcher, dialect: &dialect, terms },
            set,
            is_thorough: self.suite.checks.iter().any(|check| check.covers.is_some()),
            has_marked_saving: *has_marked_saving,
            hangs: if self.suite.is_lenient { hangs } else { &[] },
        };
        let key = match &check.task {
            Task::Games(order) if !check.expect.is_set() => {
                (job.fill_in(order), terms.quirks, terms.allowances)
            }
            _ => return job.perform(),
        };
        let evidence = match games.iter().find(|(known, _)| *known == key) {
            Some((_, evidence)) => evidence.clone(),
            None => games.push_mut((key, job.perform())).1.clone(),
        };
        // Without its script, a hang is not shrunk again.
        *hangs = evidence
            .failures()
            .iter()
            .filter(|failure| failure.is_a_hang())
            .map(|hang| hang.clone().with_script(None))
            .collect();
        evidence
    }

    fn verdicts(&self, evidence: Vec<Evidence>, set: usize) -> Vec<Verdict> {
        let suite = self.suite;
        Policy { suite, rules: suite.rule_sets[set], charged: &self.memory.charged }
            .verdicts(evidence)
    }

    /// The results of a program that does not get as far as a game.
    fn unplayable(self, halt: Halt) -> Marked {
        let verdict = match halt {
            Halt::Unsure(_, doubt) => Verdict::Unsure(doubt),
            halt => Verdict::Failed(halt.into_failure().about([])),
        };
        let is_attempted = verdict.failure().is_some_and(|failure| !is_about_absence(failure));
        let verdicts = vec![verdict; self.suite.checks.len()];
        self.conclude(Fared { set: 0, verdicts, is_attempted }, None)
    }

    fn conclude(self, fared: Fared, remark: Option<Remark>) -> Marked {
        self.memory.charged.extend(fared.failures().filter_map(Failure::concern));
        let outcomes = fared
            .verdicts
            .iter()
            .map(|verdict| verdict.outcome_with(|failure| feedback(failure, remark.as_ref())));
        Marked {
            is_attempted: fared.is_attempted,
            outcomes: outcomes.collect(),
            ..Marked::default()
        }
    }
}

fn feedback(failure: &Failure, remark: Option<&Remark>) -> Feedback {
    let mut feedback = failure.feedback();
    if let Fault::NotAttempted(lack) = failure.fault() {
        // The student's page has a heading that says it was not attempted.
        feedback.plain_message = Some(match lack {
            Lack::Rules(_) => "the program shows no sign of the new rules".to_owned(),
            lack => lack.to_string(),
        });
    }
    if let Some(remark) = remark
        && feedback.status == CheckStatus::Failed
        && feedback.repro.is_some()
    {
        feedback.plain_message = Some(format!("{}\n{}", feedback.message, remark.plain));
        feedback.message += &format!("\n{}", remark.spelled);
    }
    feedback
}

fn not_attempted(lack: Lack) -> Verdict {
    Verdict::Failed(Failure::new(Fault::NotAttempted(lack), []))
}

/// `rules` with `changes`, which are options as [`options::changes`] writes them.
fn with_changes(mut rules: Rules, changes: &[String]) -> Rules {
    for change in changes.iter().map(String::as_str) {
        let (name, value) =
            change.split_once('=').map_or((change, None), |(name, value)| (name, Some(value)));
        assert!(options::set(&mut rules, name, value).is_ok(), "`{change}` is an option");
    }
    rules
}
