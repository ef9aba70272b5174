//! Checks what a program says once the game is over.

use super::frame::Frame;
use super::{Audit, Audited};
use crate::diagnostic::Spot;
use crate::games::draughts::dame::console::scanner::Event;
use crate::games::draughts::dame::explain::Scene;
use crate::games::draughts::rules::Side;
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
        let winner = self.rules.winner(&position);
        let is_over = !self.rules.can_move(&position);
        match (event, self.rules.scores(&position).filter(|_| is_over)) {
            (Event::Ended, _) => self.ending.announced = is_over.then_some(spot),
            (&Event::Lost(side), scores) => {
                let lost_on_score = scores.is_some() && winner == Some(side.other());
                if scores.is_none() || lost_on_score {
                    self.findings.claim = Some(Claim::Win(side.other().index()));
                }
                if !is_over {
                    let fault =
                        mismatch!(spot, "{side} is said to have lost, but the game is not over");
                    return Err(fault.with_help(Scene::new(&self.rules, &position).who_can_move()));
                }
                if side != position.next && !lost_on_score {
                    return Err(mismatch!(
                        spot,
                        "it is {} that cannot move, but {side} is said to have lost",
                        position.next
                    ));
                }
                self.ending.has_winner |= lost_on_score;
            }
            (&Event::Score(side, shown), Some(scores)) => {
                self.ending.has_score[side.index()] = true;
                let (due, index) = (scores[side.index()], side.index());
                if shown != due && shown != due + i64::from(self.extra_moves[index]) {
                    let sum = format!(
                        "{} moves - {} pieces - {} x {} dames = {due}",
                        position.moves_made[index],
                        position.count(side),
                        self.rules.score.unwrap_or_default(),
                        position.dames_made[index],
                    );
                    return Err(mismatch!(
                        spot,
                        "{side}'s score should be {due}, but is shown as {shown}"
                    )
                    .with_help(sum));
                }
            }
            (&Event::Winner(shown), Some([a, b])) => {
                self.ending.has_winner = true;
                self.findings.claim =
                    Some(shown.map_or(Claim::Draw, |side| Claim::Win(side.index())));
                if shown != winner {
                    let message = format!(
                        "{}, but the program says that {}",
                        result_text(winner),
                        result_text(shown)
                    );
                    return Err(mismatch!(spot, "{message}").with_help(format!(
                        "a scores {a} and b scores {b}, and the lower score wins"
                    )));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Under `score`, an ending that was printed in full must have had both scores and the winner.
    pub(super) fn check_scores_were_shown(&self) -> Audited {
        let (Some(spot), Some(position), true) =
            (self.ending.announced, self.position(), self.ending.is_complete)
        else {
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
