//! Takes a program from learning through play to marks, and says how its faults bear on each other.

use std::collections::BTreeSet;

use super::concern::Concern;
use super::driver::{Dialogue, Terminal};
use super::fault::{Evidence, Failure, Fault};
use super::learn::{self, Unplayable};
use super::play::{self, Findings};
use super::suite::{Check, Suite};
use crate::grade::dialogue::{Doubt, Submission};
use crate::grade::games::Marked;
use crate::grade::marking::{self, CheckEvidence, CheckStatus, Feedback, Outcome, Scope, Verdict};

const NO_COMPUTER: &str = "the program has no computer player";
const COMPUTER_NOT_FOUND: &str = "we found a game for two players, but none against the computer\n\
    an assignment can give the answers that lead to it under [[dialogue]]";

pub fn mark(suite: &Suite, submission: &dyn Submission) -> Marked {
    let checks = suite.checks().len();
    let terminal = Terminal::new(submission, suite.seed());
    let dialogues = match learn::dialogues(suite, &terminal) {
        Ok(dialogues) => dialogues,
        Err(Unplayable::Unsure(doubt)) => return Marked::all_unsure(checks, doubt),
        Err(Unplayable::DoesNotLaunch(stop)) => {
            let feedback = Failure::new(Fault::DoesNotLaunch(stop), []).feedback();
            return Marked::all_failed(checks, feedback.status != CheckStatus::Missing, feedback);
        }
    };
    if suite.covers(Concern::Unbeaten) && !dialogues.iter().any(Dialogue::has_computer) {
        // Where there are opening questions, other answers might have led to a computer.
        if dialogues.iter().any(|dialogue| !dialogue.opening.is_empty()) {
            return Marked::all_unsure(checks, Doubt::new(COMPUTER_NOT_FOUND));
        }
        return Marked::all_failed(checks, false, Feedback::not_attempted(NO_COMPUTER));
    }
    let findings = play::all_games(suite, &terminal, &dialogues);
    Marked {
        is_attempted: true,
        outcomes: outcomes(suite.checks(), &findings),
        learnt: Some(findings.learnt.join("\n")),
    }
}

fn outcomes(checks: &[Check], findings: &Findings) -> Vec<Outcome> {
    let checks = Vec::from_iter(checks.iter().map(|check| own_evidence(check, &findings.printed)));
    let policy = Policy { in_failures: &findings.in_failures };
    marking::mark(&checks, &findings.evidence, &policy).iter().map(Verdict::outcome).collect()
}

/// No check has games of its own, so all that it adds to the shared evidence is its `expect`.
fn own_evidence(check: &Check, printed: &str) -> CheckEvidence<Fault> {
    let unmet = check.expect.check(printed).err();
    CheckEvidence {
        scope: Scope::Covers(check.covers.clone()),
        evidence: Evidence::default(),
        own_failure: unmet.map(|unmet| Failure::new(Fault::Unmet(unmet), []).showing(printed)),
    }
}

struct Policy<'a> {
    /// The concerns that were at work in any failure.
    in_failures: &'a BTreeSet<Concern>,
}

impl Policy<'_> {
    /// The failure that may have kept every game from showing `concern`. Without one, it is no loss
    /// that the concern was not seen, since a good computer never lets us make a line.
    fn obstacle_to<'e>(&self, concern: Concern, pooled: &'e Evidence) -> Option<&'e Failure> {
        let failures = pooled.failures();
        let blocking = failures
            .iter()
            .find(|failure| failure.concern().is_some_and(|faulty| can_hide(faulty, concern)));
        if blocking.is_some() || !self.in_failures.contains(&concern) {
            return blocking;
        }
        // It did fail, and a more general fault has explained that.
        failures.iter().find(|failure| failure.concern() < Some(concern))
    }
}

/// Whether a fault in one concern can keep every game from getting as far as `concern`.
fn can_hide(faulty: Concern, concern: Concern) -> bool {
    let needs_a_win = matches!(concern, Concern::Stop | Concern::Result);
    faulty.is_basic() || (faulty == Concern::Line && needs_a_win)
}

impl marking::Policy<Fault> for Policy<'_> {
    fn obstacle(&self, pooled: &Evidence, concerns: &[Concern]) -> Option<Failure> {
        let mut unseen = concerns.iter().filter(|&&concern| !pooled.has_worked(concern));
        let failure = unseen.find_map(|&concern| self.obstacle_to(concern, pooled))?;
        Some(failure.clone().map_fault(|fault| Fault::InTheWay(Box::new(fault))))
    }

    /// A good computer never lets us make a line, so some concerns cannot be seen in any game.
    fn has_seen_enough(&self, pooled: &Evidence, _: &[Concern]) -> bool {
        pooled.has_worked(Concern::Move)
    }
}

#[cfg(test)]
mod tests {
    use super::Concern::*;
    use super::*;
    use crate::grade::assignment::Expectation;

    /// The message of a check on `concern`, if moves were shown and there are failures with these concerns.
    fn message(concern: Concern, failed: &[&[Concern]]) -> Option<String> {
        let mut findings = Findings::default();
        findings.evidence.worked([Move]);
        for concerns in failed {
            findings.fail(Failure::new(Fault::EndsAtOnce, concerns.iter().copied()));
        }
        let check = Check { covers: vec![concern], expect: Expectation::default() };
        match outcomes(&[check], &findings).remove(0) {
            Outcome::Failed(feedback) => Some(feedback.message),
            _ => None,
        }
    }

    fn is_hidden(concern: Concern, failed: &[&[Concern]]) -> bool {
        message(concern, failed).is_some_and(|text| text.starts_with("this could not be seen"))
    }

    #[test]
    fn a_missed_line_hides_only_what_needs_a_win() {
        assert!(!message(Line, &[&[Line]]).unwrap().contains("could not be seen"));
        assert!(is_hidden(Stop, &[&[Line]]));
        assert_eq!(message(Taken, &[&[Line]]), None);
    }

    #[test]
    fn what_was_seen_to_work_is_not_hidden() {
        assert!(is_hidden(Line, &[&[Computer]]));
        assert_eq!(message(Move, &[&[Computer]]), None);
    }

    #[test]
    fn a_failure_that_another_explains_earns_nothing_until_it_is_seen_to_work() {
        assert!(is_hidden(LastMove, &[&[Line], &[Line, LastMove]]));
        assert_eq!(message(LastMove, &[&[Line]]), None);
    }
}
