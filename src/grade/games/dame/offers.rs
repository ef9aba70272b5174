//! Answers the questions that are no part of a move: offers, menus, names and the like.

use super::run::{Checked, Run};
use super::topics::{self, Topic};
use crate::games::draughts::rules::Side;
use crate::grade::dialogue::prompts::{self, Choice, SPELLINGS};

impl Run<'_> {
    /// The answers that agree to the question and decline it, as this program wants them spelled.
    pub fn choice(&self) -> Option<Choice> {
        let (yes, no) = self.talk.question.choice.as_ref()?;
        let spelling = self.setting.habits.spellings[self.topic() as usize].into();
        Some([yes, no].map(|answer| prompts::respell(answer, spelling)).into())
    }

    /// Turns down whatever the program offers besides the game, until it asks about `wish` or a move.
    pub fn decline_offers(&mut self, wish: Option<Topic>) -> Checked {
        self.decline_all_but(wish.as_slice())
    }

    pub fn decline_all_but(&mut self, wishes: &[Topic]) -> Checked {
        while self.talk.is_waiting()
            && !self.screen.has_ended()
            && wishes.iter().all(|wish| self.acceptance(*wish).is_none())
        {
            let menu =
                || (self.topic() == Topic::Unknown).then(|| self.talk.key_for(topics::MOVE))?;
            let Some(key) = self.key_for_opponent().or_else(menu).or_else(|| self.routine_answer())
            else {
                break;
            };
            self.answer(&key)?;
        }
        Ok(())
    }

    /// Types an aside, in other spellings too for as long as it is only asked again.
    pub fn answer(&mut self, key: &str) -> Checked {
        let asked = self.talk.question_text().to_owned();
        self.say_aside(key)?;
        for other in (1..SPELLINGS.len()).map(|spelling| prompts::respell(key, spelling)) {
            let is_repeated = self.talk.is_waiting()
                && self.talk.question_text() == asked
                && self.talk.reply().lines().count() <= 4;
            if is_repeated && other != key {
                self.say_aside(&other)?;
            }
        }
        Ok(())
    }

    /// The key by which a menu offers the right player for `b`.
    pub fn key_for_opponent(&self) -> Option<String> {
        let has_computer = self.setting.habits.has_computer;
        let player = if has_computer { topics::COMPUTER } else { topics::HUMAN };
        (self.topic() == Topic::Unknown).then(|| self.talk.key_for(player))?
    }

    /// Until the first screen is read, the computer may have begun.
    pub fn may_be_computers_turn(&self) -> bool {
        let is_first = self.game.history.is_empty() && !self.screen.is_shown;
        self.is_computers_turn() || (self.setting.habits.has_computer && is_first)
    }

    /// Whether the screen says that the computer is to move, whatever our own game has reached.
    pub fn shows_computers_turn(&self) -> bool {
        self.setting.habits.has_computer && self.screen.side_to_move() == Some(Side::B)
    }

    /// The answer that lets the game go on, to a question that no check is about.
    pub fn routine_answer(&mut self) -> Option<String> {
        let has_begun = self.screen.is_shown || !self.game.history.is_empty();
        match (self.topic(), self.choice()) {
            (Topic::Pause, _) => Some(String::new()),
            (Topic::Name, _) => Some(self.talk.fresh_name()),
            (Topic::Continue | Topic::Overwrite, Some((yes, _))) => Some(yes),
            (Topic::Computer, Some((yes, _))) if self.setting.habits.has_computer => Some(yes),
            // Some programs ask whether the computer is to jump again.
            (Topic::JumpAgain, _) if !self.may_be_computers_turn() => None,
            (Topic::Piece, _)
                if self.may_be_computers_turn() && self.screen.side_to_move() == Some(Side::B) =>
            {
                let question = self.talk.question_text();
                prompts::mentions(question, topics::DECLINE)
                    .then(|| self.talk.key_for(topics::DECLINE).unwrap_or_default())
            }
            (Topic::Unknown, Some((_, no))) => {
                self.guessed = Some(self.talk.question_text().to_owned());
                Some(no)
            }
            (Topic::Unknown, None) if !has_begun => {
                prompts::first_option(self.talk.question_text())
            }
            (_, choice) => choice.map(|(_, no)| no),
        }
    }

    /// The answer that takes up `wish`, if the program is offering it in a question or a menu.
    pub fn acceptance(&self, wish: Topic) -> Option<String> {
        // Some programs ask whether the computer is to skip, too.
        match self.topic() {
            _ if wish == Topic::Skip && self.shows_computers_turn() => None,
            topic if topic == wish => self.choice().map(|(yes, _)| yes),
            Topic::Unknown | Topic::Skip | Topic::Save if self.talk.is_waiting() => {
                self.talk.key_for(wish.vocabulary())
            }
            _ => None,
        }
    }

    /// What the program has said to type for `wish`: now, or in its instructions.
    pub fn named_key(&self, wish: Topic) -> Option<String> {
        let words = wish.vocabulary();
        let earlier = || {
            self.talk.transcript.lines().take(100).find_map(|line| prompts::key_for(line, words))
        };
        let now = self.acceptance(wish).or_else(|| self.talk.key_for(words));
        now.or_else(|| self.talk.blank_for(words))
            .or_else(|| earlier().filter(|_| !self.asked.contains(&wish)))
    }
}
