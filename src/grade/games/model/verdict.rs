//! Says what a difference comes to: a fault of the student's, or a matter for the teacher.

use super::difference::{Difference, Kind};
use super::judge::Played;
use super::player::{Attempt, Player};
use super::rehearsal::Rehearsal;
use super::way::{Subject, Way};
use super::{Check, further};
use crate::grade::dialogue::{Doubt, Stop, Submission};
use crate::grade::games::Marked;
use crate::grade::marking::{CheckStatus, Feedback, Outcome, Repro};

/// Why a difference is not charged.
#[derive(Debug, thiserror::Error)]
enum Reason {
    #[error("the only difference lies in new wording")]
    Wording,
    #[error("the task may allow this")]
    MayBeAllowed,
    #[error("the program may take the same things in another way")]
    OtherWay,
    #[error("the program may draw its random numbers in another order")]
    Chance,
    #[error("it did not do the same in a fresh run")]
    NotRepeated,
}

/// What the checks so far have shown of how a program takes its keys.
#[derive(Default)]
struct Learnt {
    /// The way in which it has passed a check.
    way: Way,
    /// It has done something that the starter does not.
    has_changed: bool,
}

pub(super) fn mark(checks: &[Check], rehearsal: &Rehearsal, submission: &dyn Submission) -> Marked {
    let subject = Subject::new(submission, &rehearsal.lexicon);
    let (mut learnt, mut outcomes) = (Learnt::default(), vec![Outcome::Passed; checks.len()]);
    // Trouble that comes before any hidden check has begun can be told freely.
    let mut order = Vec::from_iter(0..checks.len());
    order.sort_by_key(|&place| checks[place].is_hidden);
    for place in order {
        if checks[place].is_hidden {
            submission.enter_hidden_check();
        }
        let (scene, take) = (&rehearsal.scenes[place], &rehearsal.recording.takes[place]);
        let player = Player { subject: &subject, rehearsal, scene, take };
        let first = player.attempt(learnt.way.clone());
        if let Some(stop) =
            first.played.run.stop.as_ref().filter(|stop| keeps_it_from_starting(stop))
        {
            let feedback = Feedback {
                output: stop.output().to_owned(),
                ..Feedback::new(CheckStatus::of(stop), stop)
            };
            return Marked::all_failed(
                checks.len(),
                feedback.status != CheckStatus::Missing,
                feedback,
            );
        }
        learnt.has_changed |= !first.played.run.is_like(&take.starter);
        outcomes[place] = player.outcome(first, &checks[place], &mut learnt);
    }
    if !learnt.has_changed && checks.iter().any(|check| !check.is_unchanged) {
        let feedback = Feedback::not_attempted("the program does just what the starter does");
        return Marked::all_failed(checks.len(), false, feedback);
    }
    let mut marked = Marked { is_attempted: true, outcomes, ..Marked::default() };
    // A difference that is known would show again on most of the further keys.
    if marked.outcomes.iter().all(Outcome::is_passed) {
        marked.differences = further::differences(&subject, rehearsal, &learnt.way);
    }
    marked
}

fn keeps_it_from_starting(stop: &Stop) -> bool {
    matches!(CheckStatus::of(stop), CheckStatus::Missing | CheckStatus::BuildFailed)
}

impl Player<'_> {
    /// What the `first` attempt at `check` comes to.
    fn outcome(&self, first: Attempt, check: &Check, learnt: &mut Learnt) -> Outcome {
        let Some(difference) = first.findings.weightiest() else {
            return expected(check, &first.played);
        };
        let Some(further) = self.search(&first) else {
            let Some(reason) = self.doubt_about(&first, difference) else {
                return self.failure(&first.played, difference).into();
            };
            learnt.has_changed |= matches!(reason, Reason::OtherWay);
            return self.unsure(&first.played, difference, &reason);
        };
        learnt.has_changed = true;
        let Some(difference) = further.findings.weightiest() else {
            learnt.way.clone_from(&further.way);
            return expected(check, &further.played);
        };
        self.unsure(&further.played, difference, &Reason::OtherWay)
    }

    /// Why `difference` may be no fault of the student's, if there is any reason.
    fn doubt_about(&self, attempt: &Attempt, difference: &Difference) -> Option<Reason> {
        if attempt.findings.misread.is_some() {
            return Some(Reason::OtherWay);
        }
        if let Some(step) = self.unknown_key(attempt, difference) {
            let is_asked_anew =
                self.scene.model.question(step).is_some_and(|question| question.is_new);
            if (is_asked_anew && !self.does_as_the_starter(attempt, difference))
                || self.has_another_key(attempt, step)
            {
                return Some(Reason::OtherWay);
            }
        }
        if difference.kind.is_in_new_wording() {
            return Some(Reason::Wording);
        }
        if !difference.kind.is_a_fault() && !self.does_as_the_starter(attempt, difference) {
            return Some(Reason::MayBeAllowed);
        }
        if self.may_be_chance(attempt, difference) {
            return Some(Reason::Chance);
        }
        let again = self.attempt(attempt.way.clone()).findings;
        if again
            .weightiest()
            .is_none_or(|it| it.step != difference.step || !it.kind.is_like(&difference.kind))
        {
            return Some(Reason::NotRepeated);
        }
        None
    }

    /// Whether the program goes on as the starter does, for long enough to show that it has no way of its own.
    fn does_as_the_starter(&self, attempt: &Attempt, difference: &Difference) -> bool {
        let run = &attempt.played.run;
        let later = &self.rehearsal.lexicon.pages(run)[difference.screen..];
        let shows_it = later
            .iter()
            .any(|page| page.question.is_none() || page.lines.iter().any(|line| line.is_old));
        let findings =
            self.rehearsal.judge(&self.scene.starter, None).compare(&Played::in_step(run.clone()));
        (shows_it || !difference.kind.is_final()) && findings.weightiest().is_none()
    }

    fn failure(&self, played: &Played, difference: &Difference) -> Feedback {
        let (run, model) = (&played.run, &self.scene.model.run);
        let (status, output) = match &difference.kind {
            Kind::Crashes(stop) => (CheckStatus::of(stop), stop.output().to_owned()),
            _ => (CheckStatus::Failed, run.screen_text(difference.screen)),
        };
        let setup = match self.scene.by_other_chance {
            None => "run the program",
            Some(_) => "run the program; its random numbers will differ from ours",
        };
        let repro = Repro {
            keys: run.keys[..difference.screen].to_vec(),
            setup: setup.to_owned(),
            board: model.screen_text(difference.step),
            ..Repro::default()
        };
        Feedback {
            output,
            repro: Some(Box::new(repro)),
            label: Some(difference.heading(model)),
            ..Feedback::new(status, difference.message(&run.keys))
        }
    }

    fn unsure(&self, played: &Played, difference: &Difference, reason: &Reason) -> Outcome {
        let doubt = Doubt::new(format!(
            "{}; we are unsure, since {reason}",
            difference.message(&played.run.keys)
        ));
        let (own, model) = (
            played.run.dialogue(difference.screen),
            self.scene.model.run.dialogue(difference.step),
        );
        Outcome::Unsure(doubt.showing(own).beside(model))
    }
}

/// The outcome of a run that agrees with the model's.
fn expected(check: &Check, played: &Played) -> Outcome {
    match check.expect.check(&played.run.screens.join("\n")) {
        Ok(()) => Outcome::Passed,
        Err(unmet) => {
            let repro = Repro {
                keys: played.run.keys.clone(),
                setup: "run the program".to_owned(),
                ..Repro::default()
            };
            Feedback { repro: Some(Box::new(repro)), ..Feedback::new(CheckStatus::Failed, unmet) }
                .into()
        }
    }
}
