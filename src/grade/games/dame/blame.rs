//! Finds by experiment whether a fault in the game as issued is really an exercise's.
//!
//! A move that an exercise has added may leave the program in a bad state, which shows only later, in a
//! plain move or list. If the same position is loaded and then behaves, the exercise is to blame.

use super::concerns::{self, Concern};
use super::fault::{Evidence, Failure};
use super::player::Player;
use super::scripts::{Script, Turn, is_fair_start};
use crate::games::draughts::rules::{MoveKind, Position, Rules};
use crate::grade::marking::ScriptPlayer;

/// So many starts that do without the exercise's move are tried.
const MAX_CONTROLS: usize = 3;

/// Charges to an exercise each basic failure that shows only after one of its moves.
pub fn find_features(player: Player<'_>, evidence: &mut Evidence) {
    evidence.recast_failures(|failure| match feature_behind(player, &failure) {
        Some(concerns) => failure.about(concerns),
        None => failure,
    });
}

/// The concerns of the last move of an exercise's in the example, if the fault does not show without it.
fn feature_behind(player: Player<'_>, failure: &Failure) -> Option<Vec<Concern>> {
    let (script, rules) = (failure.script()?, &player.terms.rules);
    if !failure.concern()?.is_basic() || failure.is_a_hang() {
        return None;
    }
    let positions = script.positions(rules);
    let at_work = |ply: usize| concerns::of_move(rules, &positions[ply], script.turns[ply].play);
    let ply = (0..script.turns.len()).rfind(|ply| !at_work(*ply).iter().all(|it| it.is_basic()))?;
    let controls = controls(rules, script, positions[ply + 1], &script.turns[ply + 1..]);
    let shows_it =
        |control: &Script| player.failures_in(control).iter().any(|it| it.is_alike(failure));
    (!controls.is_empty() && !controls.iter().any(shows_it)).then(|| at_work(ply))
}

/// Scripts that load `position` and play the `rest` of `script`. Where the other side is to move, a plain
/// step comes first.
fn controls(rules: &Rules, script: &Script, position: Position, rest: &[Turn]) -> Vec<Script> {
    let mut start = position.with_next(script.start.next);
    start.moves_made[1] = start.moves_made[0];
    let mut controls = Vec::new();
    if position.next == start.next {
        controls.push(Script::new(start, rest.to_vec()));
    } else {
        for step in rules.moves(&start) {
            if step.kind == MoveKind::Slide
                && concerns::of_move(rules, &start, step) == [Concern::Moves]
            {
                controls.push(Script::new(start, [&[step.into()], rest].concat()));
            }
        }
    }
    controls.retain(|control| is_fair_start(rules, &start) && control.end(rules).is_some());
    controls.truncate(MAX_CONTROLS);
    controls
}
