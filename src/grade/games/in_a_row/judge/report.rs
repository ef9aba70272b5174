//! What the judge makes of one game.

use super::Ending;
use crate::games::in_a_row::rules::Side;

use crate::grade::games::in_a_row::driver::{GameEnd, Phrases};
use crate::grade::games::in_a_row::fault::{Evidence, Failure};
use crate::grade::games::in_a_row::script::TrueGame;

/// The evidence of one game, and what can be judged only beside other games.
pub struct Report {
    pub game: TrueGame,
    /// The side that we played against the computer.
    pub human: Option<Side>,
    /// How many of our moves were seen on the board.
    pub moves_shown: usize,
    /// It has at most one failure, since the first ends the game.
    pub evidence: Evidence,
    pub suspicion: Option<Suspicion>,
    pub ending: Option<Ending>,
    /// The question that followed a proper end.
    pub question_after_the_end: Option<(String, GameEnd)>,
}

impl Report {
    /// The failure that ended the game, even if it is only suspected.
    pub fn failure(&self) -> Option<&Failure> {
        let suspected = self.suspicion.as_ref().map(|suspicion| &suspicion.failure);
        self.evidence.failures().first().or(suspected)
    }

    pub fn human_has_won(&self) -> bool {
        self.human.is_some() && self.game.winner() == self.human
    }
}

/// A failure that may only be our own misreading.
#[derive(Clone)]
pub struct Suspicion {
    /// The new question at which the game broke off. If that is asked after a game, the program has
    /// ended this one too soon. Without one, the game broke off at a drawing that we cannot read.
    pub question: Option<String>,
    pub failure: Failure,
}

impl Suspicion {
    /// The failure if all the games have borne it out, and otherwise a doubt.
    pub fn settle(self, phrases: &Phrases) -> Evidence {
        let mut evidence = Evidence::default();
        match self.question {
            Some(question) if phrases.is_asked_after_a_game(&question) => {
                evidence.failed(self.failure)
            }
            Some(_) => evidence.doubt_failure(
                &self.failure,
                "the program asks something in mid-game that we cannot answer",
            ),
            None => evidence.doubt_failure(
                &self.failure,
                "the program draws something that we cannot read as its board",
            ),
        }
        evidence
    }
}
