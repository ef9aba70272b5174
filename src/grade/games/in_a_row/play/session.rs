//! Gathers what the games of one dialogue show, and judges what takes more than one game.

use std::collections::BTreeSet;

use super::findings::Findings;
use super::player::{Played, Player};
use crate::games::in_a_row::rules::{Point, Side};
use crate::grade::games::in_a_row::concern::Concern;
use crate::grade::games::in_a_row::driver::Opponent;
use crate::grade::games::in_a_row::fault::{Failure, Fault, Symptom};
use crate::grade::games::in_a_row::hint;
use crate::grade::games::in_a_row::judge::{Announcement, Ending, Endings, Report, Suspicion};
use crate::grade::games::in_a_row::script::{Plan, is_classic};
use crate::grade::games::in_a_row::suite::Suite;
use crate::grade::marking::Fault as _;

pub struct Session<'a> {
    suite: &'a Suite,
    player: Player<'a>,
    findings: Findings,
    endings: Vec<Ending>,
    /// The lines that did not win.
    missed_lines: Vec<Vec<Point>>,
    suspicions: Vec<Suspicion>,
    has_hung: bool,
    opponents: BTreeSet<Opponent>,
}

impl<'a> Session<'a> {
    pub fn new(suite: &'a Suite, player: Player<'a>) -> Self {
        Self {
            suite,
            player,
            findings: Findings::default(),
            endings: Vec::new(),
            missed_lines: Vec::new(),
            suspicions: Vec::new(),
            has_hung: false,
            opponents: BTreeSet::new(),
        }
    }

    pub fn suite(&self) -> &'a Suite {
        self.suite
    }

    pub fn player(&self) -> Player<'a> {
        self.player
    }

    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    /// Each run that hangs costs the whole time limit, so it ends the games of its kind.
    pub fn has_hung(&self) -> bool {
        self.has_hung
    }

    /// The computers that have been met. Where chance chooses who begins, there may be both.
    pub fn opponents(&self) -> &BTreeSet<Opponent> {
        &self.opponents
    }

    /// Whether the games that came to their end began with different marks.
    pub fn first_mark_varies(&self) -> bool {
        self.endings.windows(2).any(|pair| pair[0].names.symbols[0] != pair[1].names.symbols[0])
    }

    /// Counts a concern as seen to work, where no game can show it.
    pub fn waive(&mut self, concern: Concern) {
        self.findings.evidence.worked([concern]);
    }

    /// Plays one game, and keeps what it shows.
    pub fn play(&mut self, plan: Plan<'_>) -> Report {
        let hangs = self.player.hangs();
        let Played { report, printed } = self.player.play(plan);
        self.has_hung |= self.player.hangs() > hangs;
        self.opponents.extend(report.human.map(|human| match human {
            Side::First => Opponent::Computer,
            Side::Second => Opponent::ComputerThatBegins,
        }));
        if self.findings.printed.is_empty() && report.ending.is_some() {
            self.findings.printed = printed;
        }
        if report.failure().and_then(Failure::concern) == Some(Concern::Line) {
            self.missed_lines.push(report.game.line());
        }
        self.findings.add(report.evidence.clone());
        self.endings.extend(report.ending.clone());
        self.suspicions.extend(report.suspicion.clone());
        report
    }

    /// Fails a program that plays to the end on cells that it never set. Only those show bytes that are
    /// no text, or the filler that our compilers put there.
    pub fn check_empty_cells(&mut self) {
        if is_classic(&self.player.rules())
            && self.player.dialogue().layout.has_empty_cell("\u{fffd}")
            && !self.endings.is_empty()
        {
            self.findings.fail(Failure::new(Fault::UnsetCells, [Concern::Move]));
        }
    }

    /// Judges what had to wait for the other games.
    pub fn conclude(mut self) -> Findings {
        self.settle_suspicions();
        self.findings.evidence.shrink(&self.player);
        let telling_lines = self.judge_endings();
        let learnt = hint::write(self.player.dialogue(), self.suite.game().kind, &telling_lines);
        Findings { learnt: vec![learnt], ..self.findings }
    }

    fn settle_suspicions(&mut self) {
        for suspicion in self.suspicions.drain(..) {
            match suspicion.confirm(&self.player.dialogue().phrases) {
                Ok(failure) => self.findings.fail(failure),
                Err(doubt) => self.findings.evidence.unsure(doubt),
            }
        }
    }

    /// Returns the line by which the program makes each announcement.
    fn judge_endings(&mut self) -> Vec<(Announcement, String)> {
        // A line that is missed is called a draw on the last cell, which is no second fault.
        self.endings
            .retain(|ending| !(ending.is_on_last_cell && self.missed_lines.contains(&ending.line)));
        // And a false line may be made on the last cell of a draw.
        let has_a_false_line = self.findings.has_failed(&[Concern::NoLine]);
        let hints = self.suite.hints().iter();
        let patterns = Vec::from_iter(hints.flat_map(|hint| &hint.announcements).cloned());
        let endings = Endings::new(&self.endings, &self.player.dialogue().phrases);
        for evidence in endings.judge(&patterns) {
            if !(has_a_false_line && evidence.failures().iter().any(calls_a_draw_a_win)) {
                self.findings.add(evidence);
            }
        }
        endings.telling_lines()
    }
}

fn calls_a_draw_a_win(failure: &Failure) -> bool {
    failure.fault().symptom() == Symptom::CalledAWin
}
