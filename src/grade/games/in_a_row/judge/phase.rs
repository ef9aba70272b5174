//! What the judge has concluded so far, and what it still waits to see.

use super::{Ending, Suspicion};
use crate::grade::games::in_a_row::concern::Concern;
use crate::grade::games::in_a_row::fault::Failure;

/// How far a game has come.
pub enum Phase {
    Playing,
    /// The last reply had unusual words, and only another move can tell whether they were the end.
    /// If they were, this is the failure, unless it was fair to end there.
    PerhapsEnded(Option<Failure>),
    /// The game is over and a move is asked for, which may be the first of a new game.
    OverButAsking(Box<End>),
    /// There is nothing more to judge.
    Finished,
    Failed(Failure),
    Suspected(Suspicion),
}

impl Phase {
    pub fn can_go_on(&self) -> bool {
        matches!(self, Self::Playing | Self::PerhapsEnded(_) | Self::OverButAsking(_))
    }

    /// The phase after a program has ended an open game, and perhaps gone on to a new `question`.
    pub fn ended_early(failure: Option<Failure>, question: Option<&str>) -> Self {
        match (failure, question) {
            (None, _) => Self::Finished,
            (Some(failure), None) => Self::Failed(failure),
            (Some(failure), Some(question)) => {
                Self::Suspected(Suspicion { question: Some(question.to_owned()), failure })
            }
        }
    }
}

/// The end of a game, at which the program has yet to show that it stops.
pub struct End {
    pub ending: Ending,
    /// Those that have failed if it does not stop.
    pub concerns: &'static [Concern],
    pub is_win_announced: bool,
}
