//! Types a game to a Dame program, and writes down each step with the screen that followed it.
//!
//! The [`Driver`] knows each question by its `topics`. It brings the program to the start in
//! `opening`, declines `offers`, and types each `turn`, or a teacher's own `keys`. It decides nothing
//! about the program. After each step it lets the judge catch up, and stops if the game cannot go on.

pub mod keys;
mod offers;
mod opening;
pub mod topics;
mod turn;

pub use topics::Topic;
pub use turn::words;

use super::concerns::Concern;
use super::fault::{Evidence, Failure, Fault, Halt};
use super::game::TrueGame;
use super::judge::Judge;
use super::transcript::{Screen, Seen, Step, Transcript};
use super::view::View;
use crate::grade::dialogue::{Conversation, Doubt, File, Launch, Launcher};
use crate::grade::marking::Repro;

/// One run of a program.
pub struct Driver<'a> {
    talk: Conversation<'a, Screen>,
    transcript: Transcript,
    judge: Judge,
    /// What has been asked so far.
    asked: Vec<Topic>,
    /// A question in this turn whose answer we guessed.
    guessed: Option<String>,
}

impl<'a> Driver<'a> {
    /// Starts the program with `files`, to play `game`. If it draws random numbers and the wrong side
    /// begins, the judge asks for another run if it `may_restart`.
    pub fn launch(
        launcher: &'a Launcher<'a, Screen>,
        files: &[File],
        game: TrueGame,
        may_restart: bool,
    ) -> Result<Self, Halt> {
        let launch = Launch {
            files: files.to_vec(),
            may_wait_after: Some(Box::new(silent_end(&game))),
            ..Launch::default()
        };
        let talk =
            launcher.launch(launch).map_err(|stop| Failure::new(Fault::DoesNotStart(stop), []))?;
        let submission = launcher.submission();
        let judge = Judge::new(game, may_restart && submission.uses_chance());
        Ok(Self {
            talk,
            transcript: Transcript::default(),
            judge,
            asked: Vec::new(),
            guessed: None,
        })
    }

    pub fn game(&self) -> &TrueGame {
        self.judge.game()
    }

    pub fn seen(&self) -> &Seen {
        self.talk.seen()
    }

    pub fn view(&self) -> View<'_> {
        View { game: self.game(), seen: self.seen() }
    }

    pub fn topic(&self) -> Topic {
        self.seen().topic()
    }

    /// All that the program has printed in this run.
    pub fn printed(&self) -> &str {
        self.talk.printed()
    }

    pub fn written_files(&self) -> Vec<File> {
        self.talk.written_files()
    }

    pub fn has_asked(&self, topic: Topic) -> bool {
        self.asked.contains(&topic)
    }

    /// The question of this turn, if any, that we answered with no without knowing what it offers.
    pub fn guessed(&self) -> Option<&str> {
        self.guessed.as_deref()
    }

    pub fn may_restart(&self) -> bool {
        self.judge.may_restart()
    }

    /// How to come to this point of the run.
    pub fn repro(&self) -> Option<Repro> {
        self.judge.repro(self.talk.newly_typed())
    }

    /// A fault that a check has found for itself, with this run as its example.
    pub fn failure(&self, fault: Fault, concerns: &[Concern]) -> Failure {
        Failure::new(fault, concerns.iter().copied()).with_repro(self.repro())
    }

    /// What the run has shown so far, to which a check may add.
    pub fn evidence(&mut self) -> &mut Evidence {
        self.judge.evidence()
    }

    /// Ends the run, and returns what it has shown.
    pub fn finish(mut self) -> Evidence {
        std::mem::take(self.evidence())
    }

    /// Writes down `step`, and has it judged.
    pub fn record(&mut self, step: Step) -> Result<(), Halt> {
        self.transcript.push(self.talk.entry(step));
        match self.judge.read(&self.transcript) {
            Err(Halt::Unsure(doubt)) => Err(self.give_up(doubt)),
            result => result,
        }
    }

    /// Ends the run with `doubt`.
    pub fn give_up(&self, doubt: Doubt) -> Halt {
        Halt::Unsure(doubt.showing(self.talk.excerpt()))
    }

    /// Types part of a move.
    pub fn say(&mut self, key: &str) {
        self.prepare_to_type();
        self.talk.say(key);
    }

    /// Answers a question that is no part of a move.
    pub fn say_aside(&mut self, key: &str) -> Result<(), Halt> {
        self.prepare_to_type();
        self.talk.say_aside(key).map_err(|doubt| self.give_up(doubt))
    }

    /// Ends the program's input, and waits for it to end.
    pub fn hang_up(&mut self) {
        self.talk.hang_up();
    }

    fn prepare_to_type(&mut self) {
        self.talk.may_wait_after(silent_end(self.judge.game()));
        if !self.has_asked(self.topic()) {
            self.asked.push(self.topic());
        }
    }

    /// Goes on to the next turn's first question, or to where `wish` is offered. Returns whether the
    /// game goes on.
    pub fn await_turn(&mut self, wish: Option<Topic>) -> Result<bool, Halt> {
        let game = self.game();
        let wish = if game.goes_on() { wish } else { None };
        let mut wishes = Vec::from_iter(wish);
        // Until the screen is read, who starts and what the computer replies are not known.
        if game.must_teleport()
            || (game.rules().teleport && (game.is_unseen() || game.is_computers_turn()))
        {
            wishes.push(Topic::Teleport);
        }
        self.decline_all_but(&wishes)?;
        let mut is_offering = self.is_offering(&wishes);
        self.record(Step::AwaitedPosition { is_offering })?;

        if is_offering && !self.game().must_teleport() {
            self.decline_all_but(wish.as_slice())?;
            is_offering = self.is_offering(wish.as_slice());
        }
        if self.seen().stop().is_none() {
            self.guessed = None;
        }
        self.record(Step::AwaitedQuestion { is_offering })?;
        Ok(self.game().goes_on())
    }

    /// [`await_turn`](Self::await_turn) for a caller that reads the screen for itself, and so can go
    /// on from a halt, which is returned. Only a restart is an error.
    pub fn glance(&mut self, wish: Option<Topic>) -> Result<Option<Halt>, Halt> {
        match self.await_turn(wish) {
            Err(Halt::Restart) => Err(Halt::Restart),
            awaited => Ok(awaited.err()),
        }
    }
}

/// Some editions wait in silence after the piece lists that end a game.
fn silent_end(game: &TrueGame) -> impl Fn(&str) -> bool + 'static {
    let may_end = game.may_end();
    move |line| may_end && line.ends_with("]]")
}
