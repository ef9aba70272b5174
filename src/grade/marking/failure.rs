//! A fault as it was seen in a run.

use std::collections::BTreeSet;
use std::fmt::{Debug, Display};

use super::{CheckStatus, Feedback, Repro};
use crate::grade::dialogue::{Doubt, Stop};
use crate::text::phrase::last_lines;

/// What a game's programs can do wrong. It is put into words only for a report.
pub trait Fault: Clone + Display {
    /// The parts of the game's rules, ordered from the general to the particular.
    type Concern: Copy + Ord + Debug;
    /// The broad ways in which a fault shows. Two failures are one fault only if they showed alike.
    type Symptom: Copy + PartialEq + Debug;
    /// What to type, from a start.
    type Script: Clone;

    fn symptom(&self) -> Self::Symptom;

    /// What goes wrong in any program that has this symptom in `concern`, in a teacher's words.
    fn heading(&self, concern: Option<Self::Concern>) -> String;

    /// The crash, hang or failed build that it is, if it is one.
    fn stop(&self) -> Option<&Stop>;

    fn status(&self) -> CheckStatus {
        self.stop().map_or(CheckStatus::Failed, CheckStatus::of)
    }
}

/// How a fault showed, and the concerns that were at work.
type Sign<F> = (<F as Fault>::Symptom, BTreeSet<<F as Fault>::Concern>);

/// A fault that was seen, with what it takes to charge it, to shrink it and to show it.
#[derive(Clone)]
pub struct Failure<F: Fault> {
    fault: F,
    /// Empty if the program did not get as far as a game.
    concerns: BTreeSet<F::Concern>,
    /// Other faults that would have shown in just this way. If one is known, this is no new fault.
    other_causes: Vec<Sign<F>>,
    /// The game up to and including the turn that went wrong, if a smaller one may show it too.
    script: Option<F::Script>,
    /// The last lines that the program printed, where they help.
    output: String,
    repro: Option<Box<Repro>>,
    is_hidden: bool,
    /// It has been seen in more than one run.
    is_confirmed: bool,
}

impl<F: Fault> Failure<F> {
    pub fn new(fault: F, concerns: impl IntoIterator<Item = F::Concern>) -> Self {
        Self {
            output: fault.stop().map_or("", Stop::output).to_owned(),
            fault,
            concerns: concerns.into_iter().collect(),
            other_causes: Vec::new(),
            script: None,
            repro: None,
            is_hidden: false,
            is_confirmed: false,
        }
    }

    /// The same failure, charged to other concerns.
    pub fn about(self, concerns: impl IntoIterator<Item = F::Concern>) -> Self {
        Self { concerns: concerns.into_iter().collect(), ..self }
    }

    /// The same example, as one of the fault that `recast` makes of this one.
    pub fn map_fault(self, recast: impl FnOnce(F) -> F) -> Self {
        Self { fault: recast(self.fault), ..self }
    }

    /// The same failure, which a fault with this `symptom` in any of `causes` would explain too.
    pub fn or_due_to(
        mut self,
        symptom: F::Symptom,
        causes: impl IntoIterator<Item = Vec<F::Concern>>,
    ) -> Self {
        self.other_causes
            .extend(causes.into_iter().map(|concerns| (symptom, concerns.into_iter().collect())));
        self
    }

    /// Keeps the last lines of `printed`.
    pub fn showing(self, printed: &str) -> Self {
        Self { output: last_lines(printed), ..self }
    }

    pub fn with_script(self, script: Option<F::Script>) -> Self {
        Self { script, ..self }
    }

    pub fn with_repro(self, repro: Option<Repro>) -> Self {
        Self { repro: repro.map(Box::new), ..self }
    }

    /// Marks it as found in a hidden check's games, whichever check comes to answer for it.
    pub fn hide(&mut self) {
        self.is_hidden = true;
    }

    /// Marks it as seen in more than one run.
    pub fn confirm(&mut self) {
        self.is_confirmed = true;
    }

    pub fn is_confirmed(&self) -> bool {
        self.is_confirmed
    }

    /// Whether only repeating all its runs can confirm it. A hang is too slow for that, and a program
    /// that comes to no game fails every run.
    pub(super) fn needs_a_repeat(&self) -> bool {
        self.script.is_none() && self.concern().is_some() && !self.is_confirmed && !self.is_a_hang()
    }

    pub fn fault(&self) -> &F {
        &self.fault
    }

    pub fn concerns(&self) -> &BTreeSet<F::Concern> {
        &self.concerns
    }

    /// The most particular of its concerns, to which it is charged.
    pub fn concern(&self) -> Option<F::Concern> {
        self.concerns.last().copied()
    }

    pub fn script(&self) -> Option<&F::Script> {
        self.script.as_ref()
    }

    pub fn output(&self) -> &str {
        &self.output
    }

    pub fn is_hidden(&self) -> bool {
        self.is_hidden
    }

    pub fn is_a_hang(&self) -> bool {
        self.fault.status() == CheckStatus::Timeout
    }

    /// Whether `other` may be the same fault, met where more rules were at work or by its effects.
    pub fn explains(&self, other: &Self) -> bool {
        self.fits(other.fault.symptom(), &other.concerns)
            || other.other_causes.iter().any(|(symptom, concerns)| self.fits(*symptom, concerns))
    }

    pub fn is_alike(&self, other: &Self) -> bool {
        self.explains(other) || other.explains(self)
    }

    fn fits(&self, symptom: F::Symptom, concerns: &BTreeSet<F::Concern>) -> bool {
        self.fault.symptom() == symptom && self.concerns.is_subset(concerns)
    }

    /// What it seemed to be, for a teacher who is told `why` it is not charged.
    pub fn as_doubt(&self, why: &str) -> Doubt {
        let mut lines = Vec::new();
        if let Some(repro) = &self.repro {
            lines.push(format!("  {}, and type {}", repro.setup, repro.keys_text()));
        }
        lines.extend(self.output.lines().map(|line| format!("  | {line}")));
        let reason = format!("we are unsure, since {why}: {}", self.fault);
        let mut doubt = Doubt::new(reason).showing(lines.join("\n"));
        if self.is_hidden {
            doubt.hide();
        }
        doubt
    }

    /// Puts it into words.
    pub fn feedback(&self) -> Feedback {
        let status = self.fault.status();
        // Work that is not there has broken no rule.
        let is_there = status != CheckStatus::Missing;
        Feedback {
            output: self.output.clone(),
            repro: self.repro.clone(),
            label: is_there.then(|| self.fault.heading(self.concern())),
            is_hidden: self.is_hidden,
            ..Feedback::new(status, &self.fault)
        }
    }
}
