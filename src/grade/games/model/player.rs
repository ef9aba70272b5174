//! Plays one student's program through a check, and tells by their effect what keys mean to it.

use super::difference::Difference;
use super::judge::{Findings, Played};
use super::lexicon::{Page, is_among};
use super::recording::Take;
use super::rehearsal::{NONSENSE, Rehearsal, Scene};
use super::run::Run;
use super::script::Script;
use super::way::{Change, Subject, Way};

const MAX_KEY_CANDIDATES: usize = 10;

/// One student's program in one check.
pub struct Player<'a> {
    pub subject: &'a Subject<'a>,
    pub rehearsal: &'a Rehearsal,
    pub scene: &'a Scene,
    pub take: &'a Take,
}

/// One run, and what the judge made of it.
pub struct Attempt {
    pub way: Way,
    pub played: Played,
    pub findings: Findings,
}

impl Player<'_> {
    pub fn attempt(&self, way: Way) -> Attempt {
        let played = self.play(&way, &self.scene.model);
        let findings =
            self.rehearsal.judge(&self.scene.model, Some(&self.scene.starter)).compare(&played);
        Attempt { way, played, findings }
    }

    pub fn play(&self, way: &Way, script: &Script) -> Played {
        way.play(self.subject, script, &self.rehearsal.lexicon)
    }

    pub fn page(&self, attempt: &Attempt, screen: usize) -> Page {
        self.rehearsal.lexicon.pages(&attempt.played.run).swap_remove(screen)
    }

    /// Whether what is typed for the key at `step` does just what nonsense would.
    pub fn is_nonsense(&self, attempt: &Attempt, step: usize) -> bool {
        self.with_key(attempt, step, NONSENSE).is_like(&attempt.played.run)
    }

    /// The answers that a `screen` of the student's and their source suggest. Those that are offered
    /// or compared with come first, and of those the ones that the starter lacks.
    pub fn candidates(&self, attempt: &Attempt, screen: usize) -> Vec<String> {
        let lines = Vec::from_iter(attempt.played.run.screens[screen].lines());
        let mut all = self.subject.launcher.candidates().at(&lines, &[]);
        let (page, strings) = (self.page(attempt, screen), &self.subject.strings);
        all.sort_by_cached_key(|answer| {
            let is_offered = answer.is_empty() || page.menu_item(answer).is_some();
            (
                !is_offered && !is_among(answer, strings),
                is_among(answer, &self.rehearsal.recording.strings),
            )
        });
        all.truncate(MAX_KEY_CANDIDATES);
        all
    }

    /// Whether `answer` does one of the starter's jobs on the student's `page`, and not that of the key at `step`.
    pub fn means_something_else(&self, answer: &str, step: usize, page: &Page) -> bool {
        let script = &self.scene.model;
        let meant = script.pages[step].menu_item(&script.keys()[step]);
        match page.menu_item(answer) {
            Some(item) => item.is_old && meant.is_none_or(|meant| meant.kind != item.kind),
            None if script.question(step).is_some_and(|question| question.is_new) => false,
            None => {
                meant.is_some_and(|it| it.is_old)
                    || is_among(answer, &self.rehearsal.recording.strings)
            }
        }
    }

    /// The place of the first key before `difference` that the student's program takes as it takes nonsense,
    /// though the model does not.
    pub fn unknown_key(&self, attempt: &Attempt, difference: &Difference) -> Option<usize> {
        let mut telling = self.take.telling.iter().copied().filter(|step| *step < difference.step);
        telling.find(|&step| self.is_nonsense(attempt, step))
    }

    /// Whether the student's program has some word of its own that does something at `step`.
    pub fn has_another_key(&self, attempt: &Attempt, step: usize) -> bool {
        let screen = attempt.played.screen_at(step);
        let (mut new, page) = (self.candidates(attempt, screen), self.page(attempt, screen));
        let strings = &self.subject.strings;
        new.retain(|answer| is_among(answer, strings) || page.menu_item(answer).is_some());
        new.retain(|answer| !self.means_something_else(answer, step, &page));
        let nonsense = self.with_key(attempt, step, NONSENSE);
        self.subject
            .launcher
            .trials()
            .first_that(new, |answer| !self.with_key(attempt, step, answer).is_like(&nonsense))
            .is_some()
    }

    /// The run with `other` for the key at `step`. Where it repeats `other`, it is made to repeat what the
    /// `attempt` has typed there.
    fn with_key(&self, attempt: &Attempt, step: usize, other: &str) -> Run {
        let script = &self.scene.model;
        let (Some(question), Some(typed)) =
            (script.question(step).cloned(), attempt.way.key_at(script, step))
        else {
            return attempt.played.run.clone();
        };
        let change = Change::Key {
            question,
            key: script.keys()[step].clone(),
            other: Some(other.to_owned()),
        };
        let run = self.play(&attempt.way.with(change), script).run;
        if other.len() > 2 { run.respelled(other, &typed) } else { run }
    }
}
