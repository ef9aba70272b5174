//! Takes a program from learning through play to marks, and says how its faults bear on each other.

use std::collections::BTreeSet;

use super::concern::Concern;
use super::driver::{Dialogue, Terminal};
use super::fault::{Evidence, Failure, Fault};
use super::learn::{self, Learnt, Unplayable};
use super::play::{self, Findings, NO_FULL_BOARD};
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
    let Learnt { dialogues, lost_computer } = match learn::dialogues(suite, &terminal) {
        Ok(learnt) => learnt,
        Err(Unplayable::Unsure(doubt)) => return Marked::all_unsure(checks, doubt),
        Err(Unplayable::DoesNotLaunch(stop)) => {
            let feedback = Failure::new(Fault::DoesNotLaunch(stop), []).feedback();
            return Marked::all_failed(checks, feedback.status != CheckStatus::Missing, feedback);
        }
    };
    if suite.covers(Concern::Unbeaten) && !dialogues.iter().any(Dialogue::has_computer) {
        // Where there are opening questions, other answers might have led to a computer.
        if let Some(dialogue) = dialogues.iter().find(|dialogue| !dialogue.opening.is_empty()) {
            let opening = terminal.open(&dialogue.opening).map(|run| run.talk().excerpt());
            let doubt = Doubt::new(COMPUTER_NOT_FOUND).showing(opening.unwrap_or_default());
            return Marked::all_unsure(checks, lost_computer.unwrap_or(doubt));
        }
        return Marked::all_failed(checks, false, Feedback::not_attempted(NO_COMPUTER));
    }
    let mut findings = play::all_games(suite, &terminal, &dialogues);
    if let Some(doubt) = lost_computer {
        findings.evidence.unsure_of(Concern::Computer, doubt);
    }
    Marked {
        is_attempted: true,
        outcomes: outcomes(suite.checks(), &findings),
        learnt: Some(findings.learnt.join("\n")),
        ..Marked::default()
    }
}

fn outcomes(checks: &[Check], findings: &Findings) -> Vec<Outcome> {
    let checks = Vec::from_iter(checks.iter().map(|check| own_evidence(check, findings)));
    let policy = Policy { in_failures: &findings.in_failures };
    marking::mark(&checks, &findings.evidence, &policy).iter().map(Verdict::outcome).collect()
}

/// No check has games of its own, so all that it adds to the shared evidence is its `expect`. It is
/// marked on those of its concerns that a game could reach, and is unsure if there are none.
fn own_evidence(check: &Check, findings: &Findings) -> CheckEvidence<Fault> {
    let (mut covers, mut evidence) = (check.covers.clone(), Evidence::default());
    covers.retain(|concern| findings.could_reach(*concern));
    if covers.is_empty() {
        evidence.unsure(Doubt::new(NO_FULL_BOARD));
    }
    let printed = &findings.printed;
    let unmet = check.expect.check(printed).err();
    CheckEvidence {
        scope: Scope::Covers(covers),
        evidence,
        own_failure: unmet.map(|unmet| Failure::new(Fault::Unmet(unmet), []).showing(printed)),
    }
}

struct Policy<'a> {
    /// The concerns that were at work in any failure.
    in_failures: &'a BTreeSet<Concern>,
}

impl Policy<'_> {
    /// The student's own failure that kept every game from showing `concern`, if there is one.
    fn obstacle_to<'e>(&self, concern: Concern, pooled: &'e Evidence) -> Option<&'e Failure> {
        let failures = pooled.failures();
        let blocking = failures.iter().find(|failure| can_hide(failure, concern));
        if blocking.is_some() || !self.in_failures.contains(&concern) {
            return blocking;
        }
        // It did fail, and a more general fault has explained that.
        failures.iter().find(|failure| failure.concern() < Some(concern))
    }
}

/// Whether `failure` can keep every game from getting as far as `concern`.
fn can_hide(failure: &Failure, concern: Concern) -> bool {
    match failure.concern() {
        // The games of its kind end at a hang.
        Some(faulty) if faulty.is_basic() || failure.is_a_hang() => true,
        Some(Concern::Line | Concern::Stop) => concern == Concern::Line || concern.needs_a_win(),
        _ => false,
    }
}

/// Nothing that a program does at a win counts, unless it has been seen to notice one.
fn was_seen(concern: Concern, pooled: &Evidence) -> bool {
    pooled.has_worked(concern) && (!concern.needs_a_win() || pooled.has_worked(Concern::Line))
}

impl marking::Policy<Fault> for Policy<'_> {
    fn obstacle(&self, pooled: &Evidence, concerns: &[Concern]) -> Option<Failure> {
        let mut unseen = concerns.iter().filter(|&&concern| !was_seen(concern, pooled));
        let failure = unseen.find_map(|&concern| self.obstacle_to(concern, pooled))?;
        Some(failure.clone().map_fault(|fault| Fault::InTheWay(Box::new(fault))))
    }

    fn has_seen_enough(&self, pooled: &Evidence, concerns: &[Concern]) -> bool {
        concerns.iter().all(|&concern| was_seen(concern, pooled))
    }
}

#[cfg(test)]
mod tests {
    use super::Concern::*;
    use super::*;
    use crate::grade::assignment::Expectation;

    /// How a check on `concern` ends, if these concerns have worked and there are failures with those.
    fn end(concern: Concern, worked: &[Concern], failed: &[&[Concern]]) -> &'static str {
        let mut findings = Findings::default();
        findings.evidence.worked(worked.iter().copied());
        for concerns in failed {
            findings.fail(Failure::new(Fault::EndsAtOnce, concerns.iter().copied()));
        }
        let check = Check { covers: vec![concern], expect: Expectation::default() };
        match outcomes(&[check], &findings).remove(0) {
            Outcome::Failed(it) if it.message.starts_with("this could not be seen") => "hidden",
            Outcome::Failed(_) => "failed",
            Outcome::Passed => "passed",
            Outcome::Unsure(_) | Outcome::ByHand => "unsure",
        }
    }

    #[test]
    fn what_no_game_could_reach_earns_nothing_by_itself() {
        let mut findings = Findings::default();
        findings.evidence.worked([Line, Stop]);
        findings.out_of_reach.insert(FullBoard);
        let checks = [vec![Stop, FullBoard], vec![FullBoard]]
            .map(|covers| Check { covers, expect: Expectation::default() });
        let outcomes = outcomes(&checks, &findings);
        assert!(outcomes[0].is_passed() && outcomes[1].is_unsure());
    }

    #[test]
    fn a_missed_line_hides_only_what_needs_a_win() {
        assert_eq!(end(Line, &[Move], &[&[Line]]), "failed");
        assert_eq!(end(Stop, &[Move], &[&[Line]]), "hidden");
        assert_eq!(end(Taken, &[Move], &[&[Line]]), "unsure");
    }

    #[test]
    fn what_was_seen_to_work_is_not_hidden() {
        assert_eq!(end(Line, &[Move], &[&[Computer]]), "hidden");
        assert_eq!(end(Move, &[Move], &[&[Computer]]), "passed");
    }

    #[test]
    fn what_follows_a_win_counts_only_if_some_line_has_won() {
        assert_eq!(end(Result, &[Result], &[&[Line]]), "hidden");
        assert_eq!(end(Result, &[Result], &[]), "unsure");
        assert_eq!(end(Result, &[Result, Line], &[&[Line]]), "passed");
    }

    #[test]
    fn a_failure_that_another_explains_earns_nothing_until_it_is_seen_to_work() {
        let failed: &[&[Concern]] = &[&[FullBoard], &[FullBoard, LastMove]];
        assert_eq!(end(LastMove, &[Line], failed), "hidden");
        assert_eq!(end(LastMove, &[Line, LastMove], failed), "passed");
    }
}
