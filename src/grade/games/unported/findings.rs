//! What a program got right and wrong over many games, and which one check answers for each fault.

use std::collections::{BTreeMap, BTreeSet};

use crate::grade::games::unported::{RuleFailure, ScriptPlayer, shrink};

/// The kind of a failure: how it showed, and the rules that were at work.
///
/// A game orders its concerns `C` from the general to the particular.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kind<C> {
    pub symptom: &'static str,
    pub concerns: BTreeSet<C>,
    /// Other faults that would have shown in just this way. If one is known, this is no new fault.
    pub causes: Vec<Kind<C>>,
}

impl<C: Copy + Ord> Kind<C> {
    pub fn new(symptom: &'static str, concerns: impl IntoIterator<Item = C>) -> Self {
        Self { symptom, concerns: concerns.into_iter().collect(), causes: Vec::new() }
    }

    /// The most particular of its concerns, to which it is charged.
    pub fn concern(&self) -> Option<C> {
        self.concerns.last().copied()
    }

    /// Whether `other` may be the same fault, met where more rules were at work or by its effects.
    pub fn explains(&self, other: &Self) -> bool {
        (self.symptom == other.symptom && self.concerns.is_subset(&other.concerns))
            || other.causes.iter().any(|cause| self.explains(cause))
    }
}

/// The kind of a program that does not get as far as a game.
impl<C> Default for Kind<C> {
    fn default() -> Self {
        let (symptom, concerns, causes) = Default::default();
        Self { symptom, concerns, causes }
    }
}

/// The evidence on one program, whose scripts are `S`.
#[derive(Clone)]
pub struct Findings<C, S> {
    /// The first failure of each kind.
    faults: Vec<RuleFailure<C, S>>,
    /// How often each concern was got right.
    right: BTreeMap<C, usize>,
}

impl<C, S> Default for Findings<C, S> {
    fn default() -> Self {
        let (faults, right) = Default::default();
        Self { faults, right }
    }
}

impl<C: Copy + Ord, S: Clone> Findings<C, S> {
    /// Notes that the program did right where `concerns` were at work.
    pub fn pass(&mut self, concerns: impl IntoIterator<Item = C>) {
        for concern in concerns {
            *self.right.entry(concern).or_default() += 1;
        }
    }

    pub fn times_right(&self, concern: C) -> usize {
        self.right.get(&concern).copied().unwrap_or(0)
    }

    /// Keeps `found`, unless a fault that is known explains it.
    pub fn fail(&mut self, found: RuleFailure<C, S>) {
        let Some(known) = self.faults.iter_mut().find(|known| known.kind.explains(&found.kind))
        else {
            self.faults.retain(|known| !found.kind.explains(&known.kind));
            return self.faults.push(found);
        };
        // An example that the student may see is better than one that they may not.
        if known.failure.is_hidden && !found.failure.is_hidden && found.kind.explains(&known.kind) {
            *known = found;
        }
    }

    /// Marks every fault as found by a hidden check.
    pub fn hide(&mut self) {
        self.faults.iter_mut().for_each(|found| found.failure.is_hidden = true);
    }

    pub fn faults(&self) -> &[RuleFailure<C, S>] {
        &self.faults
    }

    /// Adds the evidence of other games.
    pub fn absorb(&mut self, other: Self) {
        other.faults.into_iter().for_each(|found| self.fail(found));
        for (concern, times) in other.right {
            *self.right.entry(concern).or_default() += times;
        }
    }

    /// Shrinks each fault. A smaller case has fewer rules at work, so it may explain others.
    pub fn shrink(&mut self, player: &impl ScriptPlayer<Concern = C, Script = S>) {
        let mut faults = std::mem::take(&mut self.faults);
        faults.sort_by_key(|found| found.kind.concerns.len());
        for found in faults {
            // Only the first fault of a concern is shown.
            let stands_for_it = |known: &RuleFailure<C, S>| {
                known.kind.explains(&found.kind) || known.kind.concerns == found.kind.concerns
            };
            if !self.faults.iter().any(stands_for_it) {
                self.fail(shrink(player, found));
            } else {
                self.fail(found);
            }
        }
    }

    /// The first fault that is charged to a concern which a check `covers`.
    pub fn charged_to(&self, covers: impl Fn(C) -> bool) -> Option<&RuleFailure<C, S>> {
        let is_charged = |found: &&RuleFailure<C, S>| found.kind.concern().is_some_and(&covers);
        self.faults.iter().find(is_charged)
    }

    /// The fault that kept all that a check `covers` from ever being got right. What was never seen
    /// to work earns nothing, though the fault itself belongs to another check.
    pub fn obstacle_to(&self, covers: impl Fn(C) -> bool) -> Option<&RuleFailure<C, S>> {
        let is_shown = self.right.keys().copied().any(&covers);
        self.faults.first().filter(|_| !is_shown)
    }
}
