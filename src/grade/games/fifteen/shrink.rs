//! Looks for a shorter input that still shows a failure.

use super::concern::{Concern, RuleFailure};
use super::player::Player;
use super::scripts::{self, Script};
use crate::games::fifteen::rules::BLANK;
use crate::grade::games::unported::{ScriptPlayer, Shrinker};

/// How many of the last keys are kept, in turn, after a straight way to where they begin.
const TAILS: [usize; 9] = [1, 2, 3, 4, 6, 8, 16, 32, 64];

impl ScriptPlayer for Player<'_> {
    type Script = Script;
    type Concern = Concern;

    fn failures_in(&self, script: &Script) -> Vec<RuleFailure> {
        self.replay(script).failures
    }

    fn try_smaller(&self, shrinker: &mut Shrinker<'_, Self>) {
        let mut scripts = shorter(&shrinker.script).into_iter();
        scripts.any(|script| shrinker.attempt(script));
    }
}

/// Scripts that end as `script` does, shortest first.
fn shorter(script: &Script) -> Vec<Script> {
    let size = script.size();
    let turns: Vec<_> = script.turns().collect();
    let Some(&(last_board, last_key)) = turns.last() else {
        return Vec::new();
    };
    let straight_to = |cell: usize, is_vertical_first: bool| {
        let mut script = script.opening();
        script.go_to(cell, is_vertical_first);
        script
    };
    // Most faults depend on the cells that the blank has just been through.
    let with_tail = |length: usize, is_vertical_first: bool| {
        let tail = &turns[turns.len().saturating_sub(length)..];
        let mut script = straight_to(tail[0].0.cell_of(BLANK), is_vertical_first);
        for (before, number) in tail {
            match before.tile(*number) {
                Some(tile) => script.push_cell(before.cell_of(tile)),
                None => script.push(*number),
            }
        }
        script
    };
    let mut candidates: Vec<Script> = TAILS
        .iter()
        .flat_map(|length| [with_tail(*length, true), with_tail(*length, false)])
        .collect();

    // Some depend only on where the last tile is as seen from the blank.
    if let Some(tile) = last_board.tile(last_key) {
        let (blank, tile) = (last_board.row_and_column(BLANK), last_board.row_and_column(tile));
        let shift = (size - 1 - blank.0.max(tile.0)) * size + size - 1 - blank.1.max(tile.1);
        let mut in_corner = straight_to(blank.0 * size + blank.1 + shift, true);
        in_corner.push_cell(tile.0 * size + tile.1 + shift);
        candidates.push(in_corner);
    }

    // Others depend on the whole board, or on how many moves were made.
    let route = last_board.is_solvable().then(|| scripts::route_to(script.opening(), &last_board));
    for mut lead in route.into_iter().chain([script.legal_lead()]) {
        lead.push(last_key);
        candidates.push(lead);
    }

    candidates.retain(|candidate| candidate.keys().len() < turns.len());
    candidates.sort_by_key(|candidate| candidate.keys().len());
    candidates.dedup_by(|first, second| first.keys() == second.keys());
    candidates
}
