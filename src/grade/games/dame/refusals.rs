//! Types mistakes, and checks that they are refused.

use super::concerns::{self, Concern};
use super::run::{Checked, Run, symptom};
use super::script::Mistake;
use super::topics::Topic;
use super::type_move::words;
use crate::games::draughts::dame::explain::Scene;
use crate::games::draughts::dame::notation::moves;
use crate::games::draughts::rules::Move;
use crate::text::phrase::quote;

impl Run<'_> {
    pub fn mistake(&mut self, mistake: &Mistake, play: Move) -> Checked {
        let name = self.mover(play);
        self.at_work = vec![Concern::Mistakes];
        match mistake {
            // A move that is wrongly listed has been noted, and is no second fault for being taken.
            _ if self.is_listed(mistake, play) => Ok(()),
            Mistake::Piece(word) if self.topic() == Topic::Piece => {
                if word.is_empty()
                    && (self.talk.blank_for(&["to", "for"]).is_some()
                        || self.named_key(Topic::Skip).is_some_and(|key| key.is_empty()))
                {
                    return Ok(());
                }
                // Some programs ask for all three answers before they judge any.
                self.offer(word, &words(play.shortened(1).to));
                let typed =
                    if word.is_empty() { "an empty answer".to_owned() } else { quote(word) };
                let why = Scene { rules: &self.game.rules, position: &self.game.position }
                    .movable_piece(word)
                    .err()
                    .filter(|_| !word.is_empty());
                let why = why.map_or(String::new(), |fault| format!(" ({})", fault.message()));
                self.check_refusal(
                    &format!("{typed} for the piece"),
                    &why,
                    (!word.is_empty()).then_some(1),
                    &[Topic::Piece],
                )
            }
            // A program that asks only for the column again has kept an earlier row.
            Mistake::Square(square) if self.topic() != Topic::Column => {
                if let [Ok(row), Ok(column)] = square.each_ref().map(|word| word.parse()) {
                    let entry = concerns::of_entry(
                        &self.game.rules,
                        &self.game.position,
                        play.piece,
                        (row, column),
                        None,
                    );
                    self.at_work.extend(entry.into_iter().filter(|concern| !concern.is_basic()));
                }
                if !self.offer(name, square) {
                    return Err(self.refused(play).about(&[Concern::Moves]));
                }
                let typed = format!("{name} {} {}", square[0], square[1]);
                let scene = Scene { rules: &self.game.rules, position: &self.game.position };
                let fault = moves::parse(&typed)
                    .map_or_else(|fault| fault, |written| scene.refused_move(&written, &typed));
                let number =
                    if square.iter().all(|word| word.parse::<i64>().is_ok()) { 2 } else { 3 };
                self.check_refusal(
                    &quote(&typed),
                    &format!(" ({})", fault.message()),
                    Some(number),
                    &[Topic::Piece, Topic::Row, Topic::Column],
                )
            }
            _ => Ok(()),
        }
    }

    fn is_listed(&self, mistake: &Mistake, play: Move) -> bool {
        self.screen.offered.iter().any(|entry| match mistake {
            Mistake::Piece(word) => entry.name.eq_ignore_ascii_case(word),
            Mistake::Square(square) => {
                entry.name == self.mover(play)
                    && [entry.row, entry.column].map(|number| number.to_string()) == *square
            }
            _ => false,
        })
    }

    /// Checks that a mistake has changed nothing, and that one of `again` is asked.
    pub fn check_refusal(
        &mut self,
        typed: &str,
        why: &str,
        number: Option<i64>,
        again: &[Topic],
    ) -> Checked {
        self.decline_offers(None)?;
        self.check_alive()?;
        let is_mid_move = again == [Topic::Take];
        let change = self
            .screen
            .differences(&self.game.position)
            .into_iter()
            .next()
            .filter(|_| self.screen.shows_position() && !is_mid_move);
        let what = match (self.topic(), self.screen.error, number) {
            _ if self.screen.next_player() == Some(self.game.position.next.other())
                && self.screen.error.is_some() =>
            {
                "takes the turn away".to_owned()
            }
            _ if self.screen.next_player() == Some(self.game.position.next.other()) => {
                "accepts it".to_owned()
            }
            _ if change.is_some() => {
                format!("changes the position: {}", change.unwrap_or_default())
            }
            (topic, Some(shown), Some(due)) if again.contains(&topic) && shown != due => {
                let message =
                    format!("{typed} is error {due}{why}, but the program says error {shown}");
                self.setting.note(self.fail(symptom::WORDS, message));
                return Ok(());
            }
            (topic, ..) if again.contains(&topic) => {
                self.setting.pass([Concern::Mistakes]);
                return Ok(());
            }
            (Topic::Piece | Topic::Row | Topic::Column | Topic::Take | Topic::JumpAgain, ..) => {
                "accepts it".to_owned()
            }
            _ => {
                return Err(
                    self.unexpected(&format!("another question, once {typed} had been refused"))
                );
            }
        };
        Err(self.fail(
            symptom::EXTRA,
            format!("{typed} should be refused{why}, but the program {what}"),
        ))
    }
}
