//! Cuts a failing game down to the fewest moves, mistakes and pieces that still fail the same way.

use super::concerns::Concern;
use super::run::{RuleFailure, Setting};
use super::script::{Script, Turn, is_fair_start};
use crate::games::draughts::rules::{MoveKind, Position, Side, Square, Squares};
use crate::grade::assignment::Expectation;
use crate::grade::games::unported::{Fault, ScriptPlayer, Shrinker};

impl ScriptPlayer for Setting<'_> {
    type Script = Script;
    type Concern = Concern;

    fn failures_in(&self, script: &Script) -> Vec<RuleFailure> {
        let ((), findings) =
            self.apart(|setting| _ = setting.play(script, &Expectation::default()));
        findings.faults().to_vec()
    }

    fn try_smaller(&self, shrinker: &mut Shrinker<'_, Self>) {
        // A hang gets only one try, which must not be wasted.
        if shrinker.best.failure.fault == Fault::Timeout {
            shrinker.start_later(1);
        } else {
            shrinker.start_later(0);
            shrinker.drop_mistakes();
            shrinker.drop_pieces();
            shrinker.reset_counters();
        }
    }
}

impl Shrinker<'_, Setting<'_>> {
    /// Tries a smaller case, if it is a sound one.
    fn try_game(&mut self, start: Position, turns: Vec<Turn>) -> bool {
        let (rules, mut script) = (self.player.rules, Script::new(start, turns));
        // A draw stays a draw, whichever pieces go.
        let is_drawn = self.best.kind.concerns.contains(&Concern::Ending)
            && self.script.end(&rules).is_some_and(|end| rules.winner(&end).is_none());
        if let Some(mut end) = script.end(&rules).filter(|_| is_drawn) {
            super::generate::level_scores(&rules, &mut script.start, &mut end);
            script = Script::new(script.start, script.turns);
        }
        let start = script.start;
        let is_new = start != self.script.start || script.turns != self.script.turns;
        is_new
            && is_fair_start(&rules, &start)
            && script.end(&rules).is_some()
            && self.attempt(script)
    }

    /// Starts from one of the last positions with the same side to move, and failing that from ever earlier ones.
    fn start_later(&mut self, least_turns: usize) {
        let (rules, turns) = (self.player.rules, self.script.turns.clone());
        let positions = self.script.positions(&rules);
        let starts = (1..=turns.len().saturating_sub(least_turns))
            .rev()
            .filter(|&ply| positions[ply].next == positions[0].next);
        for (rank, ply) in starts.enumerate() {
            if (rank < 5 || rank.is_power_of_two())
                && self.try_game(positions[ply], turns[ply..].to_vec())
            {
                return;
            }
        }
    }

    fn drop_mistakes(&mut self) {
        let without =
            |turns: &[Turn]| turns.iter().map(|turn| Turn::from(turn.play)).collect::<Vec<_>>();
        if self.try_game(self.script.start, without(&self.script.turns)) {
            return;
        }
        let all = self.script.turns.clone();
        for (ply, turn) in all.iter().enumerate().rev().take(4) {
            for mistake in &turn.mistakes {
                let mut turns = without(&all);
                turns[ply].mistakes.push(mistake.clone());
                if self.try_game(self.script.start, turns) {
                    return;
                }
            }
        }
    }

    /// Removes pieces in runs that halve in length, the farthest from the last move first.
    fn drop_pieces(&mut self) {
        let moves = || {
            self.script
                .turns
                .iter()
                .map(|turn| turn.play)
                .filter(|play| play.kind != MoveKind::Skip)
        };
        let needed: u64 = moves()
            .flat_map(|play| play.jumped().chain([play.from]))
            .fold(0, |needed, square| needed | square.bit());
        let start = self.script.start;
        let mut spare: Vec<Square> = Squares(start.occupied_by(Side::A) & !needed)
            .chain(Squares(start.occupied_by(Side::B) & !needed))
            .collect();
        if let Some(last) = moves().next_back() {
            spare.sort_by_key(|square| {
                std::cmp::Reverse(
                    square
                        .row()
                        .abs_diff(last.to.row())
                        .max(square.column().abs_diff(last.to.column())),
                )
            });
        }
        let mut length = spare.len();
        while length > 0 {
            for run in spare.clone().chunks(length) {
                let mut start = self.script.start;
                for &square in run {
                    if start.piece_at(square).is_some_and(|piece| start.count(piece.side) > 1) {
                        start.remove(square);
                    }
                }
                if self.try_game(start, self.script.turns.clone()) {
                    spare.retain(|square| start.piece_at(*square).is_some());
                }
            }
            length = if length == 1 { 0 } else { length.div_ceil(2).min(spare.len()) };
        }
    }

    fn reset_counters(&mut self) {
        let mut start = self.script.start;
        start.moves_made = [0; 2];
        start.dames_made = Side::BOTH.map(|side| start.dame_count(side));
        self.try_game(start, self.script.turns.clone());
    }
}
