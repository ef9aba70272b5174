//! Plays each kind of game that a program offers, and charges each fault to one check.

use std::collections::BTreeSet;

use super::concern::{Concern, Findings, RuleFailure};
use super::dialogue::Dialogue;
use super::launcher::Launcher;
use super::player::Player;
use super::session::Session;
use super::{Check, Suite, learn};
use crate::grade::games::unported::Marked;
use crate::grade::games::unported::Submission;
use crate::grade::games::unported::{Failure, Fault};

/// The evidence on one program.
struct Marking<'a> {
    suite: &'a Suite,
    launcher: &'a Launcher<'a>,
    findings: Findings,
    touched: BTreeSet<Concern>,
    transcript: String,
    learnt: Vec<String>,
}

pub fn mark(suite: &Suite, submission: &dyn Submission) -> Marked {
    let launcher = Launcher::new(submission, suite.seed);
    let fail_all = |is_attempted, failure: Failure| Marked {
        is_attempted,
        outcomes: vec![Err(failure); suite.checks.len()],
        learnt: None,
    };
    let dialogues = match learn::dialogues(suite, &launcher) {
        Ok(dialogues) => dialogues,
        Err(failure) => return fail_all(failure.fault != Fault::Missing, failure),
    };
    let (findings, touched, transcript, learnt) = Default::default();
    let mut marking = Marking { suite, launcher: &launcher, findings, touched, transcript, learnt };
    if suite.wants_unbeaten() && !dialogues.iter().any(|it| it.has_computer) {
        let lack = match dialogues.iter().all(|it| it.opening.is_empty()) {
            true => Failure::failed("not attempted: the program has no computer player"),
            false => submission.give_up("we found a game for two players, but none against the computer\nan assignment can give the answers that lead to it under [[dialogue]]".into()),
        };
        return fail_all(false, lack);
    }
    let is_seen_in_any_game =
        |concern| matches!(concern, Concern::Move | Concern::Computer | Concern::Unbeaten);
    if !suite.wants_unbeaten() || !suite.covered().all(is_seen_in_any_game) {
        for opponent in [(false, false), (true, false), (true, true)] {
            let is_it = |it: &&Dialogue| (it.has_computer, it.computer_begins) == opponent;
            if let Some(dialogue) = dialogues.iter().find(is_it) {
                marking.try_the_rules(dialogue);
            }
        }
    }
    if suite.wants_unbeaten() {
        marking.try_to_win(&dialogues);
    }
    marking.doubt_our_answers(&dialogues);
    Marked {
        is_attempted: true,
        outcomes: suite.checks.iter().map(|check| marking.outcome(check)).collect(),
        learnt: Some(marking.learnt.join("\n")),
    }
}

impl Marking<'_> {
    fn try_the_rules(&mut self, dialogue: &Dialogue) {
        let player = Player::new(self.suite, self.launcher, dialogue);
        let mut session = Session::new(&player);
        session.try_the_rules(!self.learnt.is_empty());
        // Who begins has no bearing on how a move is read.
        let is_read_anew = !dialogue.computer_begins || self.learnt.is_empty();
        if is_read_anew && self.suite.covers(Concern::Taken) {
            session.try_taken_cells();
        }
        if is_read_anew && self.suite.covers(Concern::BadInput) {
            session.try_bad_input();
        }
        self.learnt.push(session.conclude());
        self.absorb(session);
    }

    /// For each side that can begin, one of the `levels` must hold. The hardest is usually the last.
    fn try_to_win(&mut self, levels: &[Dialogue]) {
        let levels = levels.iter().rev().filter(|level| level.has_computer);
        let players = Vec::from_iter(
            levels.map(|level| Player::new(self.suite, self.launcher, level).trying_to_win()),
        );
        let (mut settled, mut beaten) = (BTreeSet::new(), Vec::new());
        for player in &players {
            if settled.contains(&player.dialogue.computer_begins) {
                continue;
            }
            let mut session = Session::new(player);
            let extent = session.try_to_win();
            let learnt = format!("{}# {extent}\n", session.conclude());
            let is_fatal = |concern| concern <= Concern::NoLine || concern == Concern::Unbeaten;
            session.starts.insert(player.dialogue.computer_begins);
            if session.findings.charged_to(is_fatal).is_some() {
                beaten.push((session, learnt));
                continue;
            }
            settled.extend(&session.starts);
            session.findings.pass([Concern::Unbeaten]);
            self.learnt.push(learnt);
            self.absorb(session);
        }
        for (session, learnt) in beaten {
            if !session.starts.is_subset(&settled) {
                settled.extend(&session.starts);
                self.learnt.push(learnt);
                self.absorb(session);
            }
        }
    }

    fn absorb(&mut self, session: Session<'_>) {
        self.findings.absorb(session.findings);
        self.touched.extend(session.touched);
        self.transcript += &session.transcript;
    }

    /// A number that we gave may have set the length of a line, and then no line of ours would win.
    fn doubt_our_answers(&self, dialogues: &[Dialogue]) {
        let gave_a_number = dialogues
            .iter()
            .flat_map(|it| &it.opening)
            .any(|answer| answer.parse::<u8>().is_ok_and(|number| number > 2));
        let never_wins =
            self.touched.contains(&Concern::Line) || self.touched.contains(&Concern::NoLine);
        if gave_a_number && never_wins && self.findings.times_right(Concern::Line) == 0 {
            self.launcher.submission.give_up(
                "no line won, which may be due to a number that we gave before the game\nan assignment can give the answers under [[dialogue]]".into(),
            );
        }
    }

    fn outcome(&self, check: &Check) -> Result<(), Failure> {
        if let Some(found) = self.findings.charged_to(|concern| check.covers.contains(&concern)) {
            return Err(found.labelled());
        }
        // What was never seen to work earns nothing. What a good computer never allows is no loss.
        let unseen =
            check.covers.iter().filter(|&&concern| self.findings.times_right(concern) == 0);
        let explained = |concern| {
            self.findings
                .faults()
                .iter()
                .find(|found| found.kind.concern() < Some(concern))
                .filter(|_| self.touched.contains(&concern))
        };
        let mut obstacles = unseen.filter_map(|&concern| {
            obstacle(&self.findings, concern).or_else(|| explained(concern))
        });
        if let Some(found) = obstacles.next() {
            let mut failure = found.labelled();
            failure.message = format!("this could not be seen to work, since {}", failure.message);
            return Err(failure);
        }
        check.expect.check_in_words(&self.transcript)
    }
}

/// The fault that can keep every game from showing `concern`.
fn obstacle(findings: &Findings, concern: Concern) -> Option<&RuleFailure> {
    let needs_a_win = matches!(concern, Concern::Stop | Concern::Result);
    findings.charged_to(|other| other <= Concern::NoLine || (other == Concern::Line && needs_a_win))
}
