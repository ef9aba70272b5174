//! Types a teacher's own keys, one to a question, and follows them in our rules.

use super::concerns::Concern;
use super::run::{Checked, Run, symptom};
use super::topics::Topic;
use crate::games::draughts::dame::console::{Dialogue, Question, Response};
use crate::games::draughts::rules::{Move, Piece, Position, Rules};
use crate::text::phrase::quote;

/// The index of the first key that comes after the game is over, if one does.
pub fn first_after_end(rules: &Rules, start: &Position, keys: &[String]) -> Option<usize> {
    let (mut position, mut dialogue) = (*start, Dialogue::default());
    keys.iter().position(|key| {
        let is_over = !rules.can_move(&position);
        while let response @ (Response::Moved(play) | Response::MovedBefore(play)) =
            dialogue.answer(rules, &position, key)
        {
            rules.play(&mut position, play);
            if matches!(response, Response::Moved(_)) {
                break;
            }
        }
        is_over
    })
}

impl Run<'_> {
    pub fn type_keys(&mut self, keys: &[String]) -> Checked {
        let mut dialogue = Dialogue::default();
        for key in keys {
            if !self.type_aside(key, &dialogue)? {
                self.type_key(key, &mut dialogue)?;
            }
        }
        if dialogue.question() == Question::Piece
            && (!self.screen.is_shown || self.topic() == Topic::Piece)
        {
            self.await_turn(None)?;
        }
        Ok(())
    }

    /// Types `key` if it answers a question that our rules know nothing of.
    fn type_aside(&mut self, key: &str, dialogue: &Dialogue) -> Checked<bool> {
        let is_yes_or_no =
            ["y", "n", "yes", "no"].iter().any(|word| key.eq_ignore_ascii_case(word));
        let is_ours = Piece::parse(key).is_some() || dialogue.question() != Question::Piece;
        match self.topic() {
            Topic::Skip
                if is_yes_or_no
                    && self.acceptance(Topic::Skip).is_some_and(|yes| {
                        yes.get(..1).is_some_and(|initial| initial.eq_ignore_ascii_case(&key[..1]))
                    }) =>
            {
                self.await_turn(Some(Topic::Skip))?;
                self.say(key);
                self.advance(Move::skip());
            }
            Topic::Piece | Topic::Row | Topic::Column | Topic::Take | Topic::JumpAgain => {
                return Ok(false);
            }
            _ if is_ours
                || !self.talk.is_waiting()
                || (self.talk.question.choice.is_some() && !is_yes_or_no) =>
            {
                return Ok(false);
            }
            _ => self.say_aside(key)?,
        }
        Ok(true)
    }

    fn type_key(&mut self, key: &str, dialogue: &mut Dialogue) -> Checked {
        let (rules, asked) = (self.game.rules, dialogue.question());
        if asked == Question::Piece {
            if !self.await_turn(key.eq_ignore_ascii_case("skip").then_some(Topic::Skip))? {
                return Ok(());
            }
        } else if let Some(play) = dialogue
            .fitting()
            .first()
            .filter(|_| asked == Question::Row && self.topic() == Topic::Piece)
        {
            // After a mistake, this program asks for the piece again.
            self.say(self.game.position.piece_at(play.from).map_or("", Piece::name));
        }
        if !self.talk.is_waiting() {
            return Err(self.unexpected(&format!("a question to answer with {}", quote(key))));
        }
        let response = dialogue.answer(&rules, &self.game.position, key);
        let typed = match (&response, self.choice()) {
            (Response::Moved(play), Some((yes, _))) if *play == Move::skip() => yes,
            (Response::Moved(_) | Response::MovedBefore(_), Some((_, no)))
                if asked == Question::JumpAgain =>
            {
                no
            }
            (Response::Asks, Some((yes, _))) if asked == Question::JumpAgain => {
                self.say(&yes);
                if dialogue.question() == Question::Row {
                    return Ok(());
                }
                key.to_owned()
            }
            _ => key.to_owned(),
        };
        self.say(&typed);
        self.at_work = vec![if matches!(response, Response::Refused(_)) {
            Concern::Mistakes
        } else {
            Concern::Moves
        }];
        let is_refused = match response {
            Response::Asks => {
                asked == Question::Piece && !key.is_empty() && self.topic() == Topic::Piece
            }
            // A word such as `help` or `save` may be a command of the program's own.
            Response::Refused(_)
                if asked == Question::Piece
                    && key.len() > 1
                    && key.chars().all(char::is_alphabetic) =>
            {
                false
            }
            Response::Refused(refused) => {
                let fault = refused.explain(&rules, &self.game.position);
                let (again, number): (&[Topic], _) = match asked {
                    Question::Take => (&[Topic::Take], None),
                    Question::Piece => (&[Topic::Piece], fault.aqa_error()),
                    _ => (&[Topic::Piece, Topic::Row, Topic::Column], fault.aqa_error()),
                };
                return self.check_refusal(
                    &quote(key),
                    &format!(" ({})", fault.message()),
                    number.map(i64::from),
                    again,
                );
            }
            Response::Moved(_) if self.is_still_asking() => true,
            Response::Moved(play) => {
                self.advance(play);
                false
            }
            Response::MovedBefore(play) => {
                self.advance(play);
                return self.type_key(key, dialogue);
            }
        };
        if is_refused {
            return Err(self.fail_showing(
                symptom::MISSING,
                format!("{} is a legal answer here, but the program refuses it", quote(key)),
            ));
        }
        Ok(())
    }
}
