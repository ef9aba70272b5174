//! Holds a program to its echoed answers: a legal one is played, and an illegal one is refused.

use super::Audited;
use crate::diagnostic::Spot;
use crate::games::draughts::dame::console::dialogue::{Dialogue, Question, Refused, Response};
use crate::games::draughts::dame::notation::moves;
use crate::games::draughts::rules::{Move, MoveKind, Position, Rules};
use crate::text::{self, phrase::quote};

/// What the rules make of the last answer.
#[derive(Default)]
enum Standing {
    /// Nothing is typed that the program must take or refuse.
    #[default]
    Open,
    /// A legal choice, in words.
    Legal(String),
    /// A number with spaces around it, which some editions take and some refuse.
    Either,
    Illegal(Refused, Spot),
    /// The program has printed an error, and nothing has been typed since.
    Refused(Spot),
}

/// What has been typed in this turn, and what the program owes for it.
#[derive(Default)]
pub struct Answers {
    dialogue: Dialogue,
    /// The dialogue before the last row, to return to if the program refuses a destination that it may.
    before_row: Dialogue,
    question: Question,
    row: String,
    complete: Option<Move>,
    standing: Standing,
    spot: Spot,
}

impl Answers {
    pub fn asked(&mut self, question: Question, spot: Spot) -> Audited {
        self.question = question;
        let is_asked_again = match question {
            Question::Piece => !self.is_between_hops(),
            Question::Row => self.complete.is_some(),
            Question::Column | Question::Take | Question::JumpAgain => false,
        };
        match &self.standing {
            Standing::Legal(choice) if is_asked_again => {
                Err(mismatch!(spot, "{choice} is legal, but the program asks again"))
            }
            Standing::Either if is_asked_again => {
                self.take_back_destination();
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn is_between_hops(&self) -> bool {
        self.complete.is_none() && self.dialogue.has_landed()
    }

    fn take_back_destination(&mut self) {
        self.dialogue = self.before_row.clone();
        self.complete = None;
        self.standing = Standing::Open;
    }

    pub fn typed(&mut self, rules: &Rules, position: &Position, text: String, spot: Spot) {
        self.spot = spot;
        let response = match self.question {
            Question::Piece if self.is_between_hops() => {
                self.standing = Standing::Open;
                return;
            }
            Question::Piece => {
                self.dialogue = Dialogue::default();
                self.complete = None;
                self.dialogue.answer(rules, position, &text)
            }
            // An illegal piece stays illegal, in case the program refuses it only after the column.
            _ if self.dialogue.fitting().is_empty() => return,
            Question::Row => {
                self.standing = Standing::Open;
                self.row = text;
                return;
            }
            Question::Column => {
                self.before_row = self.dialogue.clone();
                self.dialogue.answer_destination(&self.row, &text)
            }
            Question::Take if self.dialogue.question() == Question::Take => {
                self.dialogue.answer(rules, position, &text)
            }
            Question::Take | Question::JumpAgain => return,
        };
        let has_spaces = self.question == Question::Column
            && [&self.row, &text].iter().any(|word| text::trim(word) != word.as_str());
        self.standing = match response {
            Response::Refused(refused) => Standing::Illegal(refused, spot),
            Response::Moved(legal) | Response::MovedBefore(legal) => {
                self.complete = Some(legal);
                if has_spaces {
                    Standing::Either
                } else {
                    Standing::Legal(moves::spell(position, legal))
                }
            }
            Response::Asks if has_spaces => Standing::Either,
            // The next answer may go to a question of the student's own, which we do not see.
            Response::Asks if text.is_empty() || self.dialogue.has_landed() => Standing::Open,
            Response::Asks => Standing::Legal(format!("the piece {}", quote(&text))),
        };
    }

    /// Takes an `Error n` line. Returns why the answer was illegal, if it was seen.
    pub fn error_shown(
        &mut self,
        number: i64,
        spot: Spot,
    ) -> Result<Option<Refused>, crate::diagnostic::Diagnostic> {
        if matches!(self.standing, Standing::Either) {
            self.take_back_destination();
        }
        match std::mem::take(&mut self.standing) {
            Standing::Legal(choice) => Err(mismatch!(
                spot,
                "{choice} is legal, but the program refuses it with error {number}"
            )),
            Standing::Illegal(refused, _) => {
                self.standing = Standing::Refused(spot);
                Ok(Some(refused))
            }
            _ => Ok(None),
        }
    }

    /// Whether `legal` agrees with all that has been typed, which may be nothing.
    pub fn allows(&self, legal: Move) -> bool {
        match self.complete {
            Some(complete) => complete == legal,
            None => self.dialogue.fitting().is_empty() || self.dialogue.fitting().contains(&legal),
        }
    }

    /// Whether the answers name `legal`'s piece and landing.
    pub fn spells(&self, legal: Move) -> bool {
        self.allows(legal) && (self.complete.is_some() || self.dialogue.has_landed())
    }

    /// Checks that the position may be shown again unchanged.
    pub fn check_nothing_is_owed(&mut self) -> Audited {
        match (&self.standing, self.complete) {
            (Standing::Legal(choice), Some(_)) => {
                Err(mismatch!(self.spot, "{choice} is legal, but the position does not change"))
            }
            (Standing::Either, _) => {
                self.take_back_destination();
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Checks that the program was right to play `legal`.
    pub fn check_played(&self, rules: &Rules, position: &Position, legal: Move) -> Audited {
        let played = moves::spell(position, legal);
        match &self.standing {
            // Programs have their own words for skipping.
            _ if legal.kind == MoveKind::Skip && self.complete.is_none() => Ok(()),
            Standing::Illegal(refused, spot) => {
                let reason = refused.explain(rules, position);
                Err(mismatch!(
                    *spot,
                    "the program plays {played} for an answer that it should refuse: {}",
                    reason.message()
                ))
            }
            Standing::Refused(spot) => {
                Err(mismatch!(*spot, "the program refuses the answer, but then plays {played}"))
            }
            _ if !self.allows(legal) => {
                let typed = self.complete.map_or("something else".to_owned(), |complete| {
                    moves::spell(position, complete)
                });
                Err(mismatch!(self.spot, "{typed} is typed, but the program plays {played}"))
            }
            _ => Ok(()),
        }
    }
}
