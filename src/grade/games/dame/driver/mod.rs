//! Types a game to a Dame program, and writes down each step with the screen that followed it.
//!
//! The [`Driver`] knows a question from the program's dialect, or else guesses from its `topics`. It
//! brings the program to the start in `opening`, declines `offers`, and types each `turn`, or a teacher's
//! own `keys`. It decides nothing about the program. After each step it lets the judge catch up, and
//! stops if the game cannot go on.

pub mod keys;
mod offers;
mod opening;
pub mod topics;
mod turn;

pub use topics::Topic;
pub use turn::words;

use std::rc::Rc;

use super::concerns::Concern;
use super::dialect::{Asked, Dialect};
use super::fault::{Evidence, Failure, Fault, Halt};
use super::game::TrueGame;
use super::judge::Judge;
use super::screen::Screen;
use super::transcript::{Seen, Step, Transcript};
use super::view::View;
use crate::games::draughts::dame::console::scanner;
use crate::grade::dialogue::{self, Conversation, Doubt, File, Launch, Launcher, how_to_answer};
use crate::grade::marking::Repro;
use crate::text::phrase::quote;

/// One run of a program.
pub struct Driver<'a> {
    launcher: &'a Launcher<'a, Screen>,
    talk: Conversation<'a, Screen>,
    transcript: Transcript,
    judge: Judge,
    /// The questions that came before the game. One that comes again has ended it.
    opening: Vec<Asked>,
    /// The questions that were answered though they had not been learnt.
    new_questions: Vec<Asked>,
    /// A question since the last right turn whose answer we guessed.
    guessed: Option<String>,
    /// The program has kept one half of a square, and asks for the other again.
    has_half_a_square: bool,
    is_asked_as_issued: bool,
}

impl<'a> Driver<'a> {
    /// Starts the program with `files`, to play `game`. If it draws random numbers and the wrong side
    /// begins, the judge asks for another run if it `may_restart`.
    pub fn launch(
        launcher: &'a Launcher<'a, Screen>,
        dialect: &Rc<Dialect>,
        files: &[File],
        game: TrueGame,
        may_restart: bool,
    ) -> Result<Self, Halt> {
        let launch = Launch {
            files: files.to_vec(),
            may_wait_after: Some(Box::new(wait_sign(&game, Screen::blank(dialect)))),
            ..Launch::default()
        };
        let talk = launcher
            .launch_on(Screen::blank(dialect), launch)
            .map_err(|stop| Failure::new(Fault::DoesNotStart(stop), []))?;
        let submission = launcher.submission();
        let judge = Judge::new(game, may_restart && submission.uses_chance());
        Ok(Self {
            launcher,
            talk,
            transcript: Transcript::default(),
            judge,
            opening: Vec::new(),
            new_questions: Vec::new(),
            guessed: None,
            has_half_a_square: false,
            is_asked_as_issued: true,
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

    /// Whether every question so far is in the skeleton's words, or has been learnt.
    pub fn is_asked_as_issued(&self) -> bool {
        self.is_asked_as_issued
    }

    /// The first question since the opening that has not been learnt, and asks for no part of a move.
    pub fn first_new_question(&self) -> Option<&Asked> {
        let now = self.is_at_a_new_question().then(|| self.seen().screen().asked());
        let mut all = self.new_questions.iter().chain(now);
        all.find(|asked| !self.opening.iter().any(|earlier| earlier.may_be(asked)))
    }

    /// A fault that follows an answer which we only guessed may be our own doing.
    pub fn doubt_our_guess(&self, halt: Halt) -> Halt {
        let (Some(question), Some(failure)) = (&self.guessed, halt.failure()) else {
            return halt;
        };
        let reason = format!(
            "the program asks {}, and we could only guess the answer; then {}\n{}",
            quote(question),
            failure.fault(),
            how_to_answer(question)
        );
        Halt::Unsure(failure.concern(), self.talk.doubt(reason))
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
            Err(Halt::Unsure(_, doubt)) => Err(self.give_up(doubt)),
            result => result,
        }
    }

    /// Ends the run with `doubt`, about whatever is at work in it.
    pub fn give_up(&self, doubt: Doubt) -> Halt {
        Halt::Unsure(self.judge.concern_at_work(), doubt.showing(self.talk.excerpt()))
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
        let blank = dialogue::Screen::cleared(self.seen().screen());
        self.talk.may_wait_after(wait_sign(self.judge.game(), blank));
        self.is_asked_as_issued &= self.seen().question().is_certain
            || scanner::is_skeleton_question(self.seen().question_text());
        if self.is_at_a_new_question() {
            self.new_questions.push(self.seen().screen().asked().clone());
        }
    }

    fn is_at_a_new_question(&self) -> bool {
        let view = self.view();
        self.seen().is_waiting()
            && view.known().is_none()
            && view.form().is_none()
            && self.topic() != Topic::Pause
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
        self.record(Step::AwaitedQuestion { is_offering })?;
        self.guessed = None;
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

/// Tells a line after which the program may wait: a question that a `blank` screen knows, or the piece
/// lists that end a game, after which some editions wait in silence.
fn wait_sign(game: &TrueGame, blank: Screen) -> impl Fn(&str) -> bool + 'static {
    let may_end = game.may_end();
    move |line| {
        (may_end && line.ends_with("]]"))
            || blank.dialect().known(&Asked::in_lines(&[line])).is_some()
    }
}
