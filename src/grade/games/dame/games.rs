//! Plays many scripts, and steers round the faults that they meet, to find the others too.

use std::collections::BTreeMap;

use super::concerns::{self, Concern};
use super::run::{Checked, Run, Setting};
use super::script::{Mistake, Script, filename_for, is_fair_start};
use crate::games::draughts::rules::Position;
use crate::grade::assignment::Expectation;
use crate::grade::games::unported::Fault;

/// How often any game is taken up again after it has left its script.
const FREE_RESUMES: usize = 30;
/// After those, a game is taken up only for a concern that has been got right fewer times than this,
const RARE: usize = 3;
/// and only this often for each.
const RESUMES_FOR_EACH: usize = 6;
/// The games stop when the program has hung this often, though they steer round what it hung on.
const MOST_HANGS: usize = 2;

/// How a script's run ended.
pub struct Played {
    /// How many of its turns were typed as they stand, if not all of it was seen through.
    left_at: Option<usize>,
    /// The concern of the failure that ended it, if one did.
    failed: Option<(Option<Concern>, Fault)>,
}

impl Setting<'_> {
    /// Plays a script for as long as it can be followed, and notes what goes wrong.
    pub fn play(self, script: &Script, expect: &Expectation) -> Played {
        let mut followed = 0;
        let played = self.run(script, |run| {
            let played = run.follow_to_the_end(script, expect);
            let is_alike = run.game.script.start == script.start;
            let typed = run.game.script.turns.iter().zip(&script.turns);
            followed =
                typed.take_while(|(typed, turn)| is_alike && typed.play == turn.play).count();
            played
        });
        let is_whole = played.is_ok() && followed == script.turns.len();
        let failed = played.err().filter(|found| found.is_a_fault()).map(|found| {
            let summary = (found.kind.concern(), found.failure.fault);
            self.note(found);
            summary
        });
        Played { left_at: (!is_whole).then_some(followed), failed }
    }

    /// Plays each script. Where one goes wrong, the rest of it is loaded as a new game.
    pub fn play_all(self, scripts: &[Script], expect: &Expectation) {
        let (mut resumes, mut hangs) = (BTreeMap::<Option<Concern>, usize>::new(), 0);
        for script in scripts {
            let positions = script.positions(&self.rules);
            let mut next = Some(0);
            while let Some(from) = next {
                let mut rest = match from {
                    0 => script.clone(),
                    _ => Script::new(positions[from], script.turns[from..].to_vec()),
                };
                if from > 0 && self.rules.score.is_none() {
                    // Some programs take unequal counts to mean that b is to move.
                    rest.start.moves_made[1] = rest.start.moves_made[0];
                    rest.filename = Some(filename_for(&rest.start).to_owned());
                }
                self.steer(&mut rest);
                let nothing = Expectation::default();
                let played = self.play(&rest, if from == 0 { expect } else { &nothing });
                match played.failed {
                    // It does not get as far as a game.
                    Some((None, _)) => return,
                    Some((_, Fault::Timeout)) => hangs += 1,
                    _ => {}
                }
                if hangs == MOST_HANGS {
                    return;
                }
                let mut is_worth_a_run = |ply: &usize| {
                    let mut reasons = self
                        .rare_concerns(script, &positions, *ply)
                        .map(|concern| (Some(concern), RESUMES_FOR_EACH))
                        .chain([(None, FREE_RESUMES)]);
                    reasons.any(|(reason, most)| {
                        let used = resumes.entry(reason).or_default();
                        *used += 1;
                        *used <= most
                    })
                };
                let can_start = |ply: &usize| {
                    positions[*ply].next == script.start.next
                        && is_fair_start(&self.rules, &positions[*ply])
                };
                let later =
                    played.left_at.into_iter().flat_map(|at| from + at.max(1)..positions.len());
                next = later.filter(can_start).find(&mut is_worth_a_run);
            }
        }
    }

    /// Leaves out what a known fault would only stop the game at.
    fn steer(&self, script: &mut Script) {
        let findings = self.findings.borrow();
        let takes_mistakes = findings.charged_to(|concern| concern == Concern::Mistakes).is_some();
        for turn in script.turns.iter_mut().filter(|_| takes_mistakes) {
            turn.mistakes
                .retain(|mistake| !matches!(mistake, Mistake::Piece(_) | Mistake::Square(_)));
        }
        let hangs = findings.faults().iter().filter(|found| found.failure.fault == Fault::Timeout);
        for hang in hangs.filter(|hang| hang.kind.concern() > Some(Concern::Moves)) {
            if hang.kind.concern() == Some(Concern::Mistakes) {
                script.turns.iter_mut().for_each(|turn| turn.mistakes.clear());
            }
            let positions = script.positions(&self.rules);
            let would_hang = |ply: &usize| {
                let mut at_work = self.concerns_at(script, &positions, *ply);
                at_work.extend(concerns::of_position(&self.rules, &positions[*ply]));
                hang.kind.concerns.iter().all(|concern| at_work.contains(concern))
            };
            if let Some(ply) = (0..positions.len()).find(would_hang) {
                script.turns.truncate(ply.saturating_sub(1));
            }
        }
    }

    fn concerns_at(&self, script: &Script, positions: &[Position], ply: usize) -> Vec<Concern> {
        let (position, play) = (&positions[ply], script.turns.get(ply).map(|turn| turn.play));
        let mut concerns = concerns::shown_by(&self.rules, position, play);
        if self.habits.computer_moves_in(position) {
            concerns.push(if self.rules.can_move(position) {
                Concern::Computer
            } else {
                Concern::ComputerEnding
            });
        }
        concerns
    }

    /// What the next two turns from `ply` would show that has hardly been seen.
    fn rare_concerns(
        &self,
        script: &Script,
        positions: &[Position],
        ply: usize,
    ) -> impl Iterator<Item = Concern> {
        let mut concerns = self.concerns_at(script, positions, ply);
        if ply + 1 < positions.len() {
            let next = self.concerns_at(script, positions, ply + 1).into_iter();
            // The computer will not make the script's move.
            concerns.extend(next.filter(|concern| {
                !self.habits.has_computer || *concern == Concern::ComputerEnding
            }));
        }
        concerns.retain(|concern| self.findings.borrow().times_right(*concern) < RARE);
        concerns.into_iter()
    }
}

impl Run<'_> {
    /// Plays all of `script`, and audits the turn after its last.
    fn follow_to_the_end(&mut self, script: &Script, expect: &Expectation) -> Checked {
        while self.follow(script)? {}
        self.check_expectation(expect)
    }

    pub fn check_expectation(&self, expect: &Expectation) -> Checked {
        expect
            .check_in_words(&self.talk.transcript)
            .map_err(|failure| self.unshrunk(Concern::Expected, failure))
    }
}
