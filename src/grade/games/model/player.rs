//! Plays one student's program through a check, and finds out by trials how it takes the model's keys.

use std::collections::HashSet;

use super::difference::{Difference, Kind};
use super::judge::{Findings, Played};
use super::lexicon::{Page, is_among};
use super::recording::Take;
use super::rehearsal::{NONSENSE, Rehearsal, Scene};
use super::run::Run;
use super::script::{Question, Script};
use super::way::{Change, Subject, Way};

/// What the trials on one check may cost.
const MAX_RUNS: u64 = 80;
const MAX_CHANGES: usize = 4;
const MAX_KEY_CANDIDATES: usize = 10;
/// How many answers earlier or later a question may be asked.
const SHIFTS: [isize; 6] = [1, -1, 2, -2, 3, -3];
/// The likeliest answers to a question that only wants to be sure, or to wait.
const PLAIN_ANSWERS: [&str; 3] = ["", "y", "n"];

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

    /// An attempt that gets further than `first`, by taking the same things in another way, if any does.
    pub fn search(&self, first: &Attempt) -> Option<Attempt> {
        let trials = self.subject.launcher.trials().within(MAX_RUNS);
        let mut best: Option<Attempt> = None;
        for _ in 0..MAX_CHANGES {
            let from = best.as_ref().unwrap_or(first);
            let mut furthest = (self.progress(from), None);
            for (change, attempt) in
                trials.effects(self.changes(from), |it| self.attempt(from.way.with(it.clone())))
            {
                if self.progress(&attempt) <= furthest.0 || self.is_idle(&change, &attempt) {
                    continue;
                }
                if attempt.findings.weightiest().is_none() {
                    return Some(attempt);
                }
                furthest = (self.progress(&attempt), Some(attempt));
            }
            let Some(further) = furthest.1 else { break };
            best = Some(further);
        }
        best
    }

    /// How far a run has kept to the script: before it left it, and before anything differed.
    fn progress(&self, attempt: &Attempt) -> (usize, usize) {
        let Findings { last, slight } = &attempt.findings;
        // A question of the student's own shows that the key before it has done something.
        let reached = |it: &Difference| {
            2 * it.first_step + usize::from(self.own_question(attempt, it).is_some())
        };
        (last.as_ref().map_or(usize::MAX, reached), slight.as_ref().map_or(usize::MAX, reached))
    }

    /// The new question that the student asks at `difference`, where the model asks an old one.
    fn own_question(&self, attempt: &Attempt, difference: &Difference) -> Option<Question> {
        let Kind::OtherQuestion(..) = &difference.kind else {
            return None;
        };
        let line = self.page(attempt, difference.screen).question?;
        Some(Question::of(&line, &self.rehearsal.lexicon)).filter(|question| question.is_new)
    }

    fn page(&self, attempt: &Attempt, screen: usize) -> Page {
        self.rehearsal.lexicon.pages(&attempt.played.run).swap_remove(screen)
    }

    /// The changes that could explain why `attempt` differs, the likeliest first.
    fn changes(&self, attempt: &Attempt) -> Vec<Change> {
        let (script, mut changes) = (&self.scene.model, Vec::new());
        let Some(difference) = attempt.findings.weightiest() else {
            return changes;
        };
        if let Some(question) = self.own_question(attempt, difference) {
            let answers = PLAIN_ANSWERS
                .map(String::from)
                .into_iter()
                .chain(self.candidates(attempt, difference.screen));
            changes
                .extend(answers.map(|answer| Change::Aside { question: question.clone(), answer }));
        }
        let mut tried = HashSet::new();
        for step in (0..script.keys().len().min(difference.step + 1 + SHIFTS.len() / 2)).rev() {
            let (Some(question), key) = (script.question(step), &script.keys()[step]) else {
                continue;
            };
            if step <= difference.step && tried.insert((question, Some(key))) {
                changes.extend(self.other_keys(attempt, step, question));
            }
            if question.is_new && tried.insert((question, None)) {
                changes.extend(SHIFTS.map(|by| Change::Order { question: question.clone(), by }));
            }
        }
        // A program that is as it was issued must not pass by being spared the new questions.
        if attempt.played.run.is_like(&self.take.starter) {
            changes.retain(|change| matches!(change, Change::Key { other: Some(_), .. }));
        }
        changes
    }

    /// What the student's program might take for the model's key at `step`.
    fn other_keys(&self, attempt: &Attempt, step: usize, question: &Question) -> Vec<Change> {
        let (keys, mut changes) = (self.scene.model.keys(), Vec::new());
        let change =
            |other| Change::Key { question: question.clone(), key: keys[step].clone(), other };
        if question.is_new {
            changes.push(change(None));
        }
        if !self.take.choices.contains(&step) || !self.may_have_another_key(attempt, step) {
            return changes;
        }
        let screen = attempt.played.screen_at(step);
        let page = self.page(attempt, screen);
        for answer in self.candidates(attempt, screen) {
            // Two keys that differ only in case are there to see that both are taken.
            let is_its_twin = answer.eq_ignore_ascii_case(&keys[step]) && keys.contains(&answer);
            if !is_its_twin && !self.means_something_else(&answer, step, &page) {
                changes.push(change(Some(answer)));
            }
        }
        if attempt.way.has_an_aside() {
            let answers = PLAIN_ANSWERS
                .map(String::from)
                .into_iter()
                .chain(self.candidates(attempt, screen.saturating_sub(1)));
            changes.extend(
                answers.map(|answer| Change::KeyAtAside { key: keys[step].clone(), answer }),
            );
        }
        changes
    }

    /// Whether the key at `step` may mean nothing to the student's program, or something else than to the model.
    fn may_have_another_key(&self, attempt: &Attempt, step: usize) -> bool {
        let script = &self.scene.model;
        let is_in_a_menu = self
            .page(attempt, attempt.played.screen_at(step))
            .menu_item(&script.keys()[step])
            .is_some();
        let is_one_of_several =
            is_in_a_menu || script.question(step).is_some_and(|question| question.is_new);
        (is_one_of_several && attempt.played.run.stop.is_none()) || self.is_nonsense(attempt, step)
    }

    /// Whether what is typed for the key at `step` does just what nonsense would.
    fn is_nonsense(&self, attempt: &Attempt, step: usize) -> bool {
        self.with_key(attempt, step, NONSENSE).is_like(&attempt.played.run)
    }

    /// Whether a `change` has only put nonsense in place of a key that does something in the model.
    fn is_idle(&self, change: &Change, attempt: &Attempt) -> bool {
        let Change::Key { key, other: Some(_), .. } = change else {
            return false;
        };
        let mut telling =
            self.take.telling.iter().filter(|&&step| self.scene.model.keys()[step] == *key);
        telling.any(|&step| self.is_nonsense(attempt, step))
    }

    /// The answers that a `screen` of the student's and their source suggest. Those that are offered
    /// or compared with come first, and of those the ones that the starter lacks.
    fn candidates(&self, attempt: &Attempt, screen: usize) -> Vec<String> {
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
    fn means_something_else(&self, answer: &str, step: usize, page: &Page) -> bool {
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
