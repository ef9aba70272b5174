//! A moment of a game, in the form in which a student can play it again.

use super::Terms;
use super::tracker::Tracker;
use crate::games::in_a_row::notation::{drawing, moves, options, position};
use crate::games::in_a_row::rules::{Rules, Side};
use crate::games::in_a_row::{InARow, Kind};
use crate::grade::games::in_a_row::concern::Concern;
use crate::grade::games::in_a_row::fault::{Failure, Fault, Keys, Misplay};
use crate::grade::games::in_a_row::script::{Script, TrueGame};
use crate::grade::marking::Repro;

const SETUP: &str = "run the program";
const SETUP_BY_CHANCE: &str = "run the program; where it goes by chance, run it again until the \
    game goes as on the board shown";

/// All of a failure but its fault.
#[derive(Clone)]
pub struct Example {
    pub script: Script,
    /// What was typed last, and what the program then printed.
    pub keys: Keys,
    pub printed: String,
    pub repro: Repro,
}

impl Example {
    pub fn of_fault(self, fault: Fault, concerns: impl IntoIterator<Item = Concern>) -> Failure {
        Failure::new(fault, concerns)
            .showing(&self.printed)
            .with_script(Some(self.script))
            .with_repro(Some(self.repro))
    }

    pub fn of_misplay(
        self,
        misplay: Misplay,
        concerns: impl IntoIterator<Item = Concern>,
    ) -> Failure {
        let fault = Fault::After(self.keys.clone(), misplay);
        self.of_fault(fault, concerns)
    }
}

/// The sides as records know them, the one that began first.
pub fn recorded_sides(terms: &Terms, tracker: &Tracker) -> [Side; 2] {
    let o_began = matches!(tracker.symbols()[0].as_deref(), Some("O" | "o" | "0" | "⭕"));
    if terms.game.kind == Kind::TicTacToe && o_began {
        [Side::Second, Side::First]
    } else {
        Side::BOTH
    }
}

/// How to come to the tracker's game, for which these lines were `typed`.
pub fn repro(terms: &Terms, tracker: &Tracker, typed: &[String]) -> Repro {
    let [first, _] = recorded_sides(terms, tracker);
    let game = InARow { rules: Rules { first: Some(first), ..terms.game.rules }, ..terms.game };
    let mut recorded = TrueGame::new(game.rules);
    let start = position::spell(&game, recorded.position());
    let mut spelled = Vec::new();
    for &cell in tracker.game().moves() {
        spelled.push(moves::spell(&game, recorded.point(cell)));
        recorded.play(cell);
    }
    Repro {
        start,
        keys: typed.to_vec(),
        rules: options::spell(&game),
        moves: spelled,
        setup: if terms.uses_chance { SETUP_BY_CHANCE } else { SETUP }.to_owned(),
        board: drawing::view(&game, recorded.position()).draw("", false),
        save: None,
    }
}
