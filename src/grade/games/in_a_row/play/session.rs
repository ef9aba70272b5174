//! Gathers what the games of one dialogue show, and judges what takes more than one game.

use std::collections::BTreeSet;

use super::findings::{Findings, NO_FULL_BOARD};
use super::player::{Played, Player};
use crate::games::in_a_row::notation::wording::shape;
use crate::games::in_a_row::rules::{Point, Side};
use crate::grade::games::in_a_row::concern::Concern;
use crate::grade::games::in_a_row::driver::Opponent;
use crate::grade::games::in_a_row::fault::{Evidence, Failure, Fault, Symptom};
use crate::grade::games::in_a_row::hint;
use crate::grade::games::in_a_row::judge::{Announcement, Ending, Endings, Report, Suspicion};
use crate::grade::games::in_a_row::script::{Plan, is_classic};
use crate::grade::games::in_a_row::suite::Suite;
use crate::grade::marking::Fault as _;
use crate::text::phrase::last_lines;

const NO_LATE_WIN: &str =
    "the computer let no game come to a win on the last cell, so its draws there were judged";

pub struct Session<'a> {
    suite: &'a Suite,
    player: Player<'a>,
    findings: Findings,
    endings: Vec<Ending>,
    /// The lines that did not win.
    missed_lines: Vec<Vec<Point>>,
    /// The computer's moves after our wins, with our lines. Other games tell whose fault they are.
    late_moves: Vec<(Failure, Vec<Point>)>,
    suspicions: Vec<Suspicion>,
    /// The concern of each failure that was a hang.
    hangs: Vec<Option<Concern>>,
    /// What no game could show, in words for the report.
    notes: Vec<&'static str>,
    /// The computer has let no game be won on the last cell, though it has let some come to it.
    has_only_late_draws: bool,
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
            late_moves: Vec::new(),
            hangs: Vec::new(),
            notes: Vec::new(),
            has_only_late_draws: false,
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
        !self.hangs.is_empty()
    }

    /// Whether its only hang was on a full board without a line, which other games need not come to.
    pub fn hangs_only_in_a_draw(&self) -> bool {
        self.hangs == [Some(Concern::FullBoard)]
    }

    /// The computers that have been met. Where chance chooses who begins, there may be both.
    pub fn opponents(&self) -> &BTreeSet<Opponent> {
        &self.opponents
    }

    /// Whether the games that came to their end began with different marks.
    pub fn first_mark_varies(&self) -> bool {
        self.endings.windows(2).any(|pair| pair[0].names.symbols[0] != pair[1].names.symbols[0])
    }

    /// A good computer lets no game be won on the last cell. The result there is then seen in its draws.
    pub fn let_draws_show_the_last_move(&mut self) {
        self.has_only_late_draws = self.findings.has_come_to(Concern::FullBoard)
            && !self.findings.has_come_to(Concern::LastMove);
    }

    /// Notes that these games cannot be steered to a full board.
    pub fn rule_out_a_full_board(&mut self) {
        self.findings.out_of_reach.extend([Concern::FullBoard, Concern::LastMove]);
        self.notes.push(NO_FULL_BOARD);
    }

    /// Plays one game, and keeps what it shows.
    pub fn play(&mut self, plan: Plan<'_>) -> Report {
        let Played { report, printed, .. } = self.player.play(plan);
        self.hangs.extend(report.failure().filter(|it| it.is_a_hang()).map(Failure::concern));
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
        match report.failure() {
            Some(failure) if is_a_late_move(failure) => {
                self.late_moves.push((failure.clone(), report.game.line()))
            }
            _ => self.findings.add(report.evidence.clone()),
        }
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
        for suspicion in self.suspicions.drain(..) {
            self.findings.add(suspicion.settle(&self.player.dialogue().phrases));
        }
        self.settle_late_moves();
        self.findings.evidence.shrink(&self.player);
        let telling_lines = self.judge_endings();
        let mut learnt =
            hint::write(self.player.dialogue(), self.suite.game().kind, &telling_lines);
        learnt.extend(self.notes.iter().map(|why| format!("# {why}\n")));
        Findings { learnt: vec![learnt], ..self.findings }
    }

    /// A computer that stops at some of our lines, and moves on after others, has missed those.
    fn settle_late_moves(&mut self) {
        let mut early = self.endings.iter().filter(|ending| !ending.is_on_last_cell);
        let stops =
            early.any(|ending| ending.winner.is_some() && ending.winner == ending.names.human);
        if stops {
            self.player = self.player.knowing_that_it_stops();
        }
        for (failure, line) in self.late_moves.drain(..) {
            if stops {
                self.missed_lines.push(line);
                self.findings.fail(failure.about([Concern::Line]));
            } else {
                self.findings.fail(failure);
            }
        }
    }

    /// Returns the line by which the program makes each announcement.
    fn judge_endings(&mut self) -> Vec<(Announcement, String)> {
        // A line that is missed is called a draw on the last cell, which is no second fault.
        self.endings
            .retain(|ending| !(ending.is_on_last_cell && self.missed_lines.contains(&ending.line)));
        let mut endings = Endings::new(&self.endings, &self.player.dialogue().phrases);
        // And a false line may be made at the end of a draw.
        if self.findings.has_failed(&[Concern::NoLine]) {
            endings.forget_draws_that_are_called_wins();
        }
        let hints = self.suite.hints().iter();
        let patterns = Vec::from_iter(hints.flat_map(|hint| &hint.announcements).cloned());
        let mut judged = Evidence::default();
        for evidence in endings.judge(&patterns) {
            self.findings
                .in_failures
                .extend(evidence.failures().iter().flat_map(Failure::concerns));
            judged.absorb(evidence);
        }
        judged.doubt_unless_repeated(|failure| ends_alike_again(self.player, failure));
        let (has_announced_a_draw, telling_lines) =
            (judged.has_worked(Concern::FullBoard), endings.telling_lines());
        self.findings.add(judged);
        if self.has_only_late_draws {
            self.judge_the_last_move_by_draws(has_announced_a_draw);
        }
        telling_lines
    }

    fn judge_the_last_move_by_draws(&mut self, has_announced_a_draw: bool) {
        if has_announced_a_draw {
            self.findings.evidence.worked([Concern::LastMove]);
            self.notes.push(NO_LATE_WIN);
        } else if self.findings.has_failed(&[Concern::FullBoard, Concern::Result]) {
            self.findings.in_failures.insert(Concern::LastMove);
        }
    }
}

/// Whether the game of `failure` ends with the same words in a fresh run.
fn ends_alike_again(player: Player<'_>, failure: &Failure) -> bool {
    let ending = failure.script().and_then(|script| player.replay(script).report.ending);
    ending.is_some_and(|it| shape(&last_lines(&it.example.printed)) == shape(failure.output()))
}

fn is_a_late_move(failure: &Failure) -> bool {
    failure.fault().symptom() == Symptom::LateMove && failure.concern() == Some(Concern::Stop)
}
