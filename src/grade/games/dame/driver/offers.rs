//! Answers the questions that are no part of a move: offers, menus, names and the like.

use super::{Driver, Halt, Topic, topics};
use crate::games::draughts::rules::Side;
use crate::grade::dialogue::prompts::{self, SPELLINGS};

/// A program's instructions are looked for in this many of its first lines.
const MAX_INSTRUCTION_LINES: usize = 100;
/// A reply of more lines than this has done more than ask again.
const MAX_REPEAT_LINES: usize = 4;

impl Driver<'_> {
    /// Turns down whatever the program offers besides the game, until it asks about a move.
    pub fn decline_offers(&mut self) -> Result<(), Halt> {
        self.decline_all_but(&[])
    }

    /// [`decline_offers`](Self::decline_offers), which also stops where one of `wishes` is offered.
    pub(super) fn decline_all_but(&mut self, wishes: &[Topic]) -> Result<(), Halt> {
        while self.seen().is_waiting()
            && !self.seen().screen().has_ended()
            && !self.is_offering(wishes)
        {
            let in_menu = self.key_for_opponent().or_else(|| self.key_in_menu(topics::MOVE));
            let Some(key) = in_menu.or_else(|| self.routine_answer()) else {
                break;
            };
            self.answer(&key)?;
        }
        Ok(())
    }

    pub(super) fn is_offering(&self, wishes: &[Topic]) -> bool {
        wishes.iter().any(|wish| self.view().acceptance(*wish).is_some())
    }

    /// Types an aside, in other spellings too for as long as it is only asked again.
    pub fn answer(&mut self, key: &str) -> Result<(), Halt> {
        let asked = self.seen().question_text().to_owned();
        self.say_aside(key)?;
        for other in (1..SPELLINGS.len()).map(|spelling| prompts::respell(key, spelling)) {
            let seen = self.seen();
            let is_repeated = seen.is_waiting()
                && seen.question_text() == asked
                && seen.reply().lines().count() <= MAX_REPEAT_LINES;
            if is_repeated && other != key {
                self.say_aside(&other)?;
            }
        }
        Ok(())
    }

    /// The key by which a menu offers something, unless the question is one that we know.
    pub(super) fn key_in_menu(&self, vocabulary: prompts::Vocabulary) -> Option<String> {
        if self.topic() != Topic::Unknown {
            return None;
        }
        self.seen().key_for(vocabulary)
    }

    /// The key by which a menu offers the right player for `b`.
    pub(super) fn key_for_opponent(&self) -> Option<String> {
        self.key_in_menu(if self.game().quirks().has_computer {
            topics::COMPUTER
        } else {
            topics::HUMAN
        })
    }

    /// The answer that lets the game go on, to a question that no check is about.
    pub fn routine_answer(&mut self) -> Option<String> {
        let (game, seen) = (self.game(), self.seen());
        match (self.topic(), self.view().choice()) {
            (Topic::Pause, _) => Some(String::new()),
            (Topic::Name, _) => Some(self.talk.fresh_name()),
            (Topic::Continue | Topic::Overwrite, Some((yes, _))) => Some(yes),
            (Topic::Computer, Some((yes, _))) if game.quirks().has_computer => Some(yes),
            // Some programs ask whether the computer is to jump again, or with which piece.
            (Topic::JumpAgain, _) if !game.may_be_computers_turn() => None,
            (Topic::Piece, _)
                if game.may_be_computers_turn()
                    && seen.screen().side_to_move() == Some(Side::B) =>
            {
                let may_decline = prompts::mentions(seen.question_text(), topics::DECLINE);
                may_decline.then(|| seen.key_for(topics::DECLINE).unwrap_or_default())
            }
            (Topic::Unknown, Some((_, no))) => {
                self.guessed = Some(seen.question_text().to_owned());
                Some(no)
            }
            (Topic::Unknown, None) if game.is_unseen() => {
                prompts::first_option(seen.question_text())
            }
            (_, choice) => choice.map(|(_, no)| no),
        }
    }

    /// What the program has said to type for `wish`: now, or in its instructions.
    pub fn named_key(&self, wish: Topic) -> Option<String> {
        let vocabulary = wish.vocabulary();
        if let Some(key) = self.view().acceptance(wish).or_else(|| self.seen().key_for(vocabulary))
        {
            return Some(key);
        }
        if self.seen().offers_enter_for(vocabulary) {
            return Some(String::new());
        }
        // The key of a question that was asked earlier is of no use at another.
        if self.has_asked(wish) {
            return None;
        }
        self.printed()
            .lines()
            .take(MAX_INSTRUCTION_LINES)
            .find_map(|line| prompts::key_for(line, vocabulary))
    }

    /// Types the key that the program names for skipping, or else the usual words in turn.
    /// Returns the first of them.
    pub fn ask_to_skip(&mut self) -> String {
        let usual = ["skip", "pass", "SKIP", "Skip"].map(String::from);
        let keys = self.named_key(Topic::Skip).map_or(usual.into(), |key| vec![key]);
        for key in &keys {
            self.say(key);
            let wants_confirming =
                prompts::mentions(self.seen().question_text(), &["sure", "confirm", "really"]);
            if wants_confirming
                && !self.seen().screen().shows_position()
                && let Some((yes, _)) = self.view().choice()
            {
                self.say(&yes);
            }
            if !self.view().is_still_asking() || self.view().asks_for_computers_hop() {
                break;
            }
        }
        keys[0].clone()
    }
}
