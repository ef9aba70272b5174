//! Checks what a program says once the game is over.

use super::frame::Frame;
use super::{Audit, Audited};
use crate::diagnostic::Spot;
use crate::games::draughts::dame::console::scanner::Event;
use crate::games::draughts::dame::explain::Scene;
use crate::games::draughts::rules::{Position, Side};
use crate::model::Claim;

/// What a program has said of the result so far.
#[derive(Default)]
pub struct Ending {
    /// The `Game ended` line.
    announced: Option<Spot>,
    has_score: [bool; 2],
    has_winner: bool,
    /// The position was printed once more, as the skeleton does last of all.
    is_complete: bool,
}

impl Ending {
    pub fn note_complete(&mut self) {
        self.is_complete = true;
    }

    pub fn note_position(&mut self, frame: &Frame) {
        self.is_complete |= self.announced.is_some() && frame.shows_position();
    }
}

fn result_text(winner: Option<Side>) -> String {
    winner.map_or("the game is drawn".to_owned(), |side| format!("{side} wins"))
}

impl Audit {
    pub(super) fn result_shown(&mut self, event: &Event, spot: Spot) -> Audited {
        self.settle_midway();
        let Some(position) = self.position() else {
            return Ok(());
        };
        let is_over = !self.rules.can_move(&position);
        let scores = if is_over { self.rules.scores(&position) } else { None };
        match (event, scores) {
            (Event::Ended, _) => {
                self.ending.announced = is_over.then_some(spot);
                Ok(())
            }
            (&Event::Lost(side), _) if !is_over => {
                self.findings.claim = Some(Claim::Win(side.other().index()));
                let fault =
                    mismatch!(spot, "{side} is said to have lost, but the game is not over");
                Err(fault.with_help(Scene::new(&self.rules, &position).who_can_move()))
            }
            (&Event::Lost(side), _) => self.loser_shown(side, scores.is_some(), &position, spot),
            (&Event::Score(side, shown), Some(scores)) => {
                self.score_shown(side, shown, scores[side.index()], &position, spot)
            }
            (&Event::Winner(shown), Some(scores)) => {
                self.winner_shown(shown, scores, &position, spot)
            }
            _ => Ok(()),
        }
    }

    /// The skeleton says that the side that is stuck has lost. In a game that `is_scored`, a program may
    /// keep that line, or use it for the side that lost on the scores.
    fn loser_shown(
        &mut self,
        side: Side,
        is_scored: bool,
        position: &Position,
        spot: Spot,
    ) -> Audited {
        let lost_on_score = is_scored && self.rules.winner(position) == Some(side.other());
        if !is_scored || lost_on_score {
            self.findings.claim = Some(Claim::Win(side.other().index()));
        }
        let stuck = position.next;
        if side != stuck && !lost_on_score {
            return Err(mismatch!(
                spot,
                "it is {stuck} that cannot move, but {side} is said to have lost"
            ));
        }
        self.ending.has_winner |= lost_on_score;
        Ok(())
    }

    fn score_shown(
        &mut self,
        side: Side,
        shown: i64,
        due: i64,
        position: &Position,
        spot: Spot,
    ) -> Audited {
        let index = side.index();
        self.ending.has_score[index] = true;
        if shown == due || shown == due + i64::from(self.extra_moves[index]) {
            return Ok(());
        }
        let sum = format!(
            "{} moves - {} pieces - {} x {} dames = {due}",
            position.moves_made[index],
            position.count(side),
            self.rules.score.unwrap_or_default(),
            position.dames_made[index],
        );
        Err(mismatch!(spot, "{side}'s score should be {due}, but is shown as {shown}")
            .with_help(sum))
    }

    fn winner_shown(
        &mut self,
        shown: Option<Side>,
        [a, b]: [i64; 2],
        position: &Position,
        spot: Spot,
    ) -> Audited {
        self.ending.has_winner = true;
        self.findings.claim = Some(shown.map_or(Claim::Draw, |side| Claim::Win(side.index())));
        let winner = self.rules.winner(position);
        if shown == winner {
            return Ok(());
        }
        let [due, said] = [winner, shown].map(result_text);
        let help = format!("a scores {a} and b scores {b}, and the lower score wins");
        Err(mismatch!(spot, "{due}, but the program says that {said}").with_help(help))
    }

    /// Under `score`, an ending that was printed in full must have had both scores and the winner.
    pub(super) fn check_scores_were_shown(&self) -> Audited {
        if !self.ending.is_complete {
            return Ok(());
        }
        let (Some(spot), Some(position)) = (self.ending.announced, self.position()) else {
            return Ok(());
        };
        let Some(scores) = self.rules.scores(&position) else {
            return Ok(());
        };
        let winner = self.rules.winner(&position);
        let message = match Side::BOTH.into_iter().find(|side| !self.ending.has_score[side.index()])
        {
            Some(side) => {
                format!("{side}'s score is {}, but it is not shown", scores[side.index()])
            }
            None if winner.is_some() && !self.ending.has_winner => {
                format!("{}, but the program does not say so", result_text(winner))
            }
            None => return Ok(()),
        };
        Err(mismatch!(spot, "{message}").with_help(
            "after `Game ended`, print lines like `Player A's score is -17` and `Player A won`",
        ))
    }
}
