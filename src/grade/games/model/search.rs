//! Finds out by trials whether a program takes the model's keys in another way.

use std::collections::HashSet;

use super::difference::{Difference, Kind};
use super::judge::Findings;
use super::player::{Attempt, Player};
use super::script::Question;
use super::way::Change;

/// What the trials on one check may cost.
const MAX_RUNS: u64 = 80;
const MAX_CHANGES: usize = 4;
/// How many answers earlier or later a question may be asked.
const SHIFTS: [isize; 6] = [1, -1, 2, -2, 3, -3];
/// The likeliest answers to a question that only wants to be sure, or to wait.
const PLAIN_ANSWERS: [&str; 3] = ["", "y", "n"];

impl Player<'_> {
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
        let Findings { last, slight, .. } = &attempt.findings;
        // A question of the student's own shows that the key before it has done something.
        let reached =
            |it: &Difference| 2 * it.first_step + usize::from(self.asks_its_own(attempt, it));
        (last.as_ref().map_or(usize::MAX, reached), slight.as_ref().map_or(usize::MAX, reached))
    }

    /// Whether `difference` is that the student asks a new question, where the model asks an old one.
    fn asks_its_own(&self, attempt: &Attempt, difference: &Difference) -> bool {
        let asked = self.page(attempt, difference.screen).question;
        matches!(difference.kind, Kind::OtherQuestion(..))
            && asked.is_some_and(|line| Question::of(&line, &self.rehearsal.lexicon).is_new)
    }

    /// The changes that could explain why `attempt` differs, the likeliest first.
    fn changes(&self, attempt: &Attempt) -> Vec<Change> {
        let (script, mut changes) = (&self.scene.model, Vec::new());
        let Some(difference) = attempt.findings.weightiest() else {
            return changes;
        };
        let last = self.asks_its_own(attempt, difference).then_some(difference.screen);
        for screen in attempt.findings.misread.into_iter().chain(last) {
            let Some(asked) = self.page(attempt, screen).question else { continue };
            let question = Question::of(&asked, &self.rehearsal.lexicon);
            for answer in self.answers(attempt, screen) {
                changes.push(Change::Aside { question: question.clone(), answer });
            }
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
                let shifts = SHIFTS.into_iter().filter(|&by| self.may_shift(attempt, step, by));
                changes.extend(shifts.map(|by| Change::Order { question: question.clone(), by }));
            }
        }
        // A program that is as it was issued must not pass by being spared the new questions.
        if attempt.played.run.is_like(&self.take.starter) {
            changes.retain(|change| matches!(change, Change::Key { other: Some(_), .. }));
        }
        changes
    }

    /// Whether the answer at `step` may belong so many answers later.
    fn may_shift(&self, attempt: &Attempt, step: usize, by: isize) -> bool {
        let Some(to) = step.checked_add_signed(by) else { return false };
        to < self.scene.model.keys().len()
            && !self.asks_as_the_model(attempt, step)
            && !self.asks_as_the_model(attempt, to)
    }

    /// Whether the student's words show that the question at `step` is the model's. It then gets the
    /// model's answer, since only a wrong program would do better with one that is meant for another.
    fn asks_as_the_model(&self, attempt: &Attempt, step: usize) -> bool {
        let asked = self.page(attempt, attempt.played.screen_at(step)).question;
        let asked = asked.map(|line| Question::of(&line, &self.rehearsal.lexicon));
        asked.as_ref() == self.scene.model.question(step) && !self.scene.model.has_a_twin(step)
    }

    /// What the student's program might take for the model's key at `step`.
    fn other_keys(&self, attempt: &Attempt, step: usize, question: &Question) -> Vec<Change> {
        let (keys, mut changes) = (self.scene.model.keys(), Vec::new());
        let change =
            |other| Change::Key { question: question.clone(), key: keys[step].clone(), other };
        if question.is_new && !self.asks_as_the_model(attempt, step) {
            changes.push(change(None));
        }
        if !self.take.choices.contains(&step) || !self.may_have_another_key(attempt, step) {
            return changes;
        }
        let screen = attempt.played.screen_at(step);
        let page = self.page(attempt, screen);
        let answers = if question.is_new {
            self.answers(attempt, screen)
        } else {
            self.candidates(attempt, screen)
        };
        for answer in answers {
            // Two keys that differ only in case are there to see that both are taken.
            let is_its_twin = answer.eq_ignore_ascii_case(&keys[step]) && keys.contains(&answer);
            if !is_its_twin && !self.means_something_else(&answer, step, &page) {
                changes.push(change(Some(answer)));
            }
        }
        if attempt.way.has_an_aside() {
            let answers = self.answers(attempt, screen.saturating_sub(1)).into_iter();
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

    /// Whether a `change` has only put nonsense in place of a key that does something in the model.
    fn is_idle(&self, change: &Change, attempt: &Attempt) -> bool {
        let Change::Key { key, other: Some(_), .. } = change else {
            return false;
        };
        let mut telling =
            self.take.telling.iter().filter(|&&step| self.scene.model.keys()[step] == *key);
        telling.any(|&step| self.is_nonsense(attempt, step))
    }

    /// What to try at a new question, with which the student's `screen` ends.
    fn answers(&self, attempt: &Attempt, screen: usize) -> Vec<String> {
        let mut others = self.candidates(attempt, screen);
        others.retain(|answer| !PLAIN_ANSWERS.contains(&answer.as_str()));
        [PLAIN_ANSWERS.map(String::from).into(), others].concat()
    }
}
