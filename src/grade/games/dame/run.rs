//! One run of a student's program: the conversation, the true game, and what the screen showed.
//!
//! `opening`, `offers`, `inspect`, `type_move`, `multi_jump` and `refusals` each take it through part
//! of a game. A fault that play can go on from is noted, and any other ends the run.

use std::cell::RefCell;

use super::concerns::Concern;
use super::profile::Habits;
use super::screen::Screen;
use super::script::{Script, TrueGame};
use super::topics::Topic;
use crate::games::draughts::rules::{Move, Rules};
use crate::grade::dialogue::prompts::Prompts;
use crate::grade::games::unported as marking;
use crate::grade::games::unported::{Conversation, Program, Submission};
use crate::grade::games::unported::{Failure, Kind};

/// How a fault showed. Two failures are one fault only if they showed alike.
pub mod symptom {
    /// Something legal is not listed, offered or accepted.
    pub const MISSING: &str = "missing";
    /// Something illegal is.
    pub const EXTRA: &str = "extra";
    pub const POSITION: &str = "position";
    pub const COUNTER: &str = "counter";
    pub const BOARD: &str = "board";
    /// A number or a sentence is wrong.
    pub const WORDS: &str = "words";
    pub const QUESTION: &str = "question";
    pub const STOPPED: &str = "stopped";
    /// No fault, or one already noted, but the script cannot be followed.
    pub const OFF_SCRIPT: &str = "off script";
    /// No fault, but chance has given the first move to the other side.
    pub const RESTART: &str = "restart";
}

pub type RuleFailure = marking::RuleFailure<Concern, Script>;
pub type Findings = marking::Findings<Concern, Script>;
pub type Checked<T = ()> = Result<T, Box<RuleFailure>>;

/// What all the runs of one check have in common.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub submission: &'a dyn Submission,
    pub prompts: &'a Prompts<Topic>,
    pub rules: Rules,
    pub habits: Habits,
    /// Fair readings of the exercises are accepted, and either side may begin.
    pub is_lenient: bool,
    /// Whichever side begins is played on from, with no new run.
    pub takes_any_starter: bool,
    pub findings: &'a RefCell<Findings>,
}

impl Setting<'_> {
    /// What is found by the runs of `work`, apart from all others.
    pub fn apart<T>(&self, work: impl FnOnce(Setting<'_>) -> T) -> (T, Findings) {
        let findings = RefCell::default();
        (work(Setting { findings: &findings, ..*self }), findings.take())
    }

    pub fn pass(&self, concerns: impl IntoIterator<Item = Concern>) {
        self.findings.borrow_mut().pass(concerns);
    }

    pub fn note(&self, found: Box<RuleFailure>) {
        if found.is_a_fault() {
            self.findings.borrow_mut().fail(*found);
        }
    }
}

/// A failure that no smaller game would show better.
pub fn fault(symptom: &'static str, concerns: &[Concern], failure: Failure) -> Box<RuleFailure> {
    let kind = Kind::new(symptom, concerns.iter().copied());
    Box::new(RuleFailure { kind, failure, script: None })
}

/// Ends a run without a fault.
pub fn leave<T>(symptom: &'static str) -> Checked<T> {
    Err(fault(symptom, &[], Failure::failed("the game could not be played on")))
}

impl RuleFailure {
    pub fn is_a_fault(&self) -> bool {
        ![symptom::OFF_SCRIPT, symptom::RESTART].contains(&self.kind.symptom)
    }

    /// The same failure, charged to other concerns.
    pub fn about(mut self: Box<Self>, concerns: &[Concern]) -> Box<Self> {
        self.kind.concerns = concerns.iter().copied().collect();
        self
    }

    /// The same failure, which a fault with this `symptom` in any of `causes` would explain too.
    pub fn or_due_to(
        mut self: Box<Self>,
        symptom: &'static str,
        causes: impl IntoIterator<Item = Vec<Concern>>,
    ) -> Box<Self> {
        let kinds = causes.into_iter().map(|cause| Kind::new(symptom, cause));
        self.kind.causes.extend(kinds);
        self
    }
}

/// A program, beside the game that it should be playing.
pub struct Run<'a> {
    pub setting: Setting<'a>,
    pub talk: Conversation<'a, Topic>,
    pub game: TrueGame,
    pub screen: Screen,
    /// How many of the lines typed went into loading the start.
    pub opening_keys: Option<usize>,
    /// The concerns of the step in hand, which a failure is charged to.
    pub at_work: Vec<Concern>,
    /// What has been asked so far.
    pub asked: Vec<Topic>,
    /// A question in this turn whose answer we guessed.
    pub guessed: Option<String>,
    pub may_restart: bool,
}

impl<'a> Run<'a> {
    pub fn new(setting: Setting<'a>, program: Box<dyn Program + 'a>, script: &Script) -> Self {
        let (game, mut screen) = (TrueGame::new(setting.rules, script), Screen::default());
        screen.may_end = game.may_end();
        let talk = Conversation::open(program, setting.prompts, &mut screen);
        let (opening_keys, at_work, asked, guessed, may_restart) = Default::default();
        Self { setting, talk, game, screen, opening_keys, at_work, asked, guessed, may_restart }
    }

    pub fn topic(&self) -> Topic {
        self.talk.question.topic
    }

    fn get_ready(&mut self) {
        self.screen.may_end = self.game.may_end();
        if !self.asked.contains(&self.topic()) {
            self.asked.push(self.topic());
        }
    }

    /// Types part of a move.
    pub fn say(&mut self, key: &str) {
        self.get_ready();
        self.talk.say(key, &mut self.screen);
    }

    /// Answers a question that is no part of a move.
    pub fn say_aside(&mut self, key: &str) -> Checked {
        self.get_ready();
        let said = self.talk.say_aside(key, &mut self.screen);
        Ok(said.map_err(|failure| self.setting.submission.give_up(failure.message))?)
    }

    /// What the program must get right to make `play` now.
    pub fn concerns_of(&self, play: Move) -> Vec<Concern> {
        super::concerns::of_move(&self.game.rules, &self.game.position, play)
    }

    /// Makes `play` on our side.
    pub fn advance(&mut self, play: Move) {
        self.at_work = self.concerns_of(play);
        self.game.advance(play);
        self.screen.is_shown = false;
    }

    pub fn is_computers_turn(&self) -> bool {
        self.setting.habits.computer_moves_in(&self.game.position)
    }

    /// Whether the screen shows that the turn being typed is over.
    pub fn has_turn_passed(&self) -> bool {
        let waiting = self.game.position.next.other();
        let has_replied =
            || self.setting.habits.has_computer && self.moved_pieces(waiting).next().is_some();
        self.screen.side_to_move() == Some(waiting) || self.screen.has_ended() || has_replied()
    }

    /// [`Self::await_turn`] for a caller that reads the screen for itself, and so goes on from a fault.
    pub fn glance(&mut self, wish: Option<Topic>) -> Checked<Checked> {
        match self.await_turn(wish) {
            Err(found) if found.kind.symptom == symptom::RESTART => Err(found),
            awaited => Ok(awaited.map(drop)),
        }
    }

    /// Fails if the program has crashed or passed a limit.
    pub fn check_alive(&self) -> Checked {
        self.talk.stop().map_or(Ok(()), |_| Err(self.unexpected("")))
    }

    /// The program has stopped, or asks something other than `wanted`.
    pub fn unexpected(&self, wanted: &str) -> Box<RuleFailure> {
        let failure = self.talk.unexpected(wanted);
        let is_a_question = self.talk.is_waiting() && !self.talk.question_text().is_empty();
        match self.topic() {
            _ if self.talk.stop().is_some() => self.fail_with(symptom::STOPPED, failure),
            Topic::Unknown if is_a_question => {
                self.setting.submission.give_up(failure.message).into()
            }
            _ => self.fail_with(symptom::QUESTION, failure),
        }
    }

    pub fn fail(&self, symptom: &'static str, message: impl Into<String>) -> Box<RuleFailure> {
        self.fail_with(symptom, Failure::failed(message))
    }

    /// [`Self::fail`], with the program's last reply as evidence.
    pub fn fail_showing(
        &self,
        symptom: &'static str,
        message: impl Into<String>,
    ) -> Box<RuleFailure> {
        self.fail(symptom, message).showing(self.talk.reply())
    }

    /// A failure of one `concern`, which the game that was played shows as well as any.
    pub fn unshrunk(&self, concern: Concern, failure: Failure) -> Box<RuleFailure> {
        let mut found = self.fail_with(symptom::WORDS, failure).about(&[concern]);
        found.script = None;
        found
    }

    pub fn fail_with(&self, symptom: &'static str, mut failure: Failure) -> Box<RuleFailure> {
        let keys = self.opening_keys.map(|opening| &self.talk.program.typed()[opening..]);
        failure.repro =
            keys.map(|keys| Box::new(self.game.repro(keys, self.setting.habits.naming)));
        let symptom = match self.asks_for_computers_hop() {
            true => symptom::OFF_SCRIPT,
            false => symptom,
        };
        let mut found = fault(symptom, &self.at_work, failure);
        let is_in_play = self.game.audited > 0
            || self.screen.shows_position()
            || !self.game.script.turns.is_empty();
        found.script = is_in_play.then(|| self.game.script.clone());
        found
    }
}
