//! Answers the questions that are no part of a move: offers, menus, names and the like.

use super::{Driver, Halt, Topic, topics};
use crate::games::draughts::rules::Side;
use crate::grade::dialogue::{PLAYER_NAMES, prompts};
use crate::grade::games::dame::dialect::Answer;

/// A reply of more lines than this has done more than ask again.
const MAX_REPEAT_LINES: usize = 4;

/// So many other answers are tried at a new question that refuses our guess.
const MAX_OTHER_ANSWERS: usize = 8;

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
            let asked = self.seen().screen().asked();
            if self.opening.iter().any(|earlier| earlier.may_be(asked))
                && self.seen().question().is_certain
            {
                break;
            }
            let Some(key) = self.routine_answer() else { break };
            self.answer(&key)?;
        }
        Ok(())
    }

    pub(super) fn is_offering(&self, wishes: &[Topic]) -> bool {
        wishes.iter().any(|wish| self.view().acceptance(*wish).is_some())
    }

    /// Types an aside. If a question that has not been learnt is only asked again, it gets the program's
    /// own words in turn, first those that begin as `key` does. Any of those is a guess.
    pub fn answer(&mut self, key: &str) -> Result<(), Halt> {
        let asked = self.seen().question_text().to_owned();
        self.say_aside(key)?;
        if !self.is_asked_again(&asked) || PLAYER_NAMES.contains(&key) {
            return Ok(());
        }
        let mut others = self.launcher.candidates().at(&[&asked], &[]);
        others.retain(|other| other != key);
        others.sort_by_key(|other| initial_of(other) != initial_of(key));
        for other in others.iter().take(MAX_OTHER_ANSWERS) {
            self.say_aside(other)?;
            if !self.is_asked_again(&asked) {
                break;
            }
        }
        self.guessed = Some(asked);
        Ok(())
    }

    /// Types `yes`. If the question does not offer that and is only asked again, it gets the keys that it
    /// does offer, other than `no`. Any of those is a guess.
    pub(super) fn agree(&mut self, yes: &str, no: &str) {
        let asked = self.seen().question_text().to_owned();
        self.say(yes);
        let words = Vec::from_iter(asked.split(|c: char| !c.is_alphanumeric()));
        let is_offered =
            words.iter().any(|word| word.len() <= 3 && initial_of(word) == initial_of(yes));
        if is_offered || yes.is_empty() || !self.only_repeats(&asked) {
            return;
        }
        for key in words.iter().filter(|word| word.len() == 1 && !word.eq_ignore_ascii_case(no)) {
            if self.only_repeats(&asked) {
                self.say(key);
            }
        }
        self.guessed = Some(asked);
    }

    /// Whether a `question` that has not been learnt has only been asked again.
    fn is_asked_again(&self, question: &str) -> bool {
        self.is_at_a_new_question() && self.only_repeats(question)
    }

    fn only_repeats(&self, question: &str) -> bool {
        let seen = self.seen();
        seen.is_waiting()
            && seen.question_text() == question
            && seen.reply().lines().count() <= MAX_REPEAT_LINES
    }

    /// The answer that lets the game go on, to a question that no check is about.
    pub fn routine_answer(&mut self) -> Option<String> {
        let (game, view) = (self.game(), self.view());
        if game.quirks().has_computer
            && let Some(key) = view.acceptance(Topic::Computer)
        {
            return Some(key);
        }
        match (self.topic(), view.choice()) {
            // Some programs ask whether the computer is to jump again, or with which piece.
            (Topic::JumpAgain, _) if !game.may_be_computers_turn() => None,
            (Topic::Piece, _) => self.answer_for_the_computer(),
            _ if let Some(known) = view.known() => match known.answer() {
                Answer::Name => Some(self.talk.fresh_name()),
                _ => known.routine_key().map(String::from),
            },
            (Topic::Pause, _) => Some(String::new()),
            (Topic::Name, _) => self.guess(None),
            (Topic::Continue | Topic::Overwrite, Some((yes, _))) => self.guess(Some(yes)),
            (Topic::Unknown, choice) => self.guess(choice.map(|(_, no)| no)),
            (_, choice) => choice.map(|(_, no)| no),
        }
    }

    /// The key that turns down a further jump, where the program asks us for the computer's piece.
    fn answer_for_the_computer(&self) -> Option<String> {
        let seen = self.seen();
        let is_computers =
            self.game().may_be_computers_turn() && seen.screen().side_to_move() == Some(Side::B);
        let may_decline = is_computers && prompts::mentions(seen.question_text(), topics::DECLINE);
        may_decline.then(|| seen.key_for(topics::DECLINE).unwrap_or_default())
    }

    /// An answer to a question that has not been learnt, which is the `likeliest` if its words suggest one.
    /// If the game then goes on as it should, that will do. What is asked once the game is over needs none.
    fn guess(&mut self, likeliest: Option<String>) -> Option<String> {
        let question = self.seen().question_text().to_owned();
        let is_over = !self.game().goes_on() && self.seen().screen().shows_position();
        if question.is_empty() || (is_over && likeliest.is_none()) {
            return None;
        }
        let key = likeliest.or_else(|| prompts::first_option(&question));
        if !is_over {
            self.guessed = Some(question);
        }
        Some(key.unwrap_or_else(|| self.talk.fresh_name()))
    }

    /// Types the program's key for skipping, or the usual word if it has none, and returns it.
    pub fn ask_to_skip(&mut self) -> String {
        let key = self.view().key_for(Topic::Skip).unwrap_or("skip".to_owned());
        self.say(&key);
        // A new question before the next position can only ask whether we mean it.
        if self.is_at_a_new_question()
            && !self.seen().screen().shows_position()
            && let Some((yes, _)) = self.view().choice()
        {
            self.say(&yes);
        }
        key
    }
}

fn initial_of(answer: &str) -> Option<char> {
    answer.chars().next().map(|initial| initial.to_ascii_lowercase())
}
