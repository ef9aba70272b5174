//! Starts the program on a clock of our own, and types lines to it.

use std::cell::RefCell;
use std::collections::HashSet;

use rand::RngExt;

use crate::games::in_a_row::notation::wording::{has_words, shape};
use crate::grade::dialogue::prompts::Prompts;
use crate::grade::dialogue::{
    self, Conversation, Entry, Launch, Launcher, Screen, Stop, Submission, clock,
};
use crate::grade::games::in_a_row::screen::questions::Topic;
use crate::search::random_stream;

static NO_PROMPTS: Prompts<Topic> = Prompts::NONE;

/// Output that is kept as plain text, since boards cannot be read until a layout has been learnt.
#[derive(Clone, Default)]
pub struct PlainText;

impl Screen for PlainText {
    type Topic = Topic;
}

pub type Seen = dialogue::Seen<PlainText>;

/// The shapes of the questions at which a program has waited, and which can so be answered without delay.
type Waits = RefCell<HashSet<String>>;

/// Where all the runs of one program take place.
pub struct Terminal<'a> {
    launcher: Launcher<'a, PlainText>,
    seed: u64,
    waits: Waits,
}

impl<'a> Terminal<'a> {
    pub fn new(submission: &'a dyn Submission, seed: u64) -> Self {
        Self { launcher: Launcher::new(submission, &NO_PROMPTS), seed, waits: Waits::default() }
    }

    pub fn launcher(&self) -> &Launcher<'a, PlainText> {
        &self.launcher
    }

    /// The answers that are worth a try at the question with which `printed` ends.
    pub fn candidates(&self, printed: &str) -> Vec<String> {
        let lines = Vec::from_iter(printed.lines().filter(|line| has_words(line)));
        self.launcher.candidates().at(&lines, &[])
    }

    /// A clock for the next run, under which its chance differs from that of the others.
    pub fn next_clock(&self) -> u64 {
        random_stream(self.seed, self.launcher.runs()).random_range(clock::BEGINNINGS)
    }

    /// A fresh run, in which the `opening` answers have been given for as long as it asked.
    pub fn open(&self, opening: &[String]) -> Result<Run<'_>, Stop> {
        self.open_at(opening, self.next_clock())
    }

    pub fn open_at(&self, opening: &[String], clock: u64) -> Result<Run<'_>, Stop> {
        let talk = self.launcher.launch(Launch {
            clock: Some(clock),
            may_wait_after: Some(Box::new(|line| self.waits.borrow().contains(&shape(line)))),
            ..Launch::default()
        })?;
        let mut run = Run { talk, waits: &self.waits };
        for answer in opening {
            run.say(answer);
        }
        Ok(run)
    }
}

/// One run of the program.
pub struct Run<'a> {
    talk: Conversation<'a, PlainText>,
    waits: &'a Waits,
}

impl<'a> Run<'a> {
    pub fn talk(&self) -> &Conversation<'a, PlainText> {
        &self.talk
    }

    pub fn seen(&self) -> &Seen {
        self.talk.seen()
    }

    /// Types a line unless the program has stopped, and returns what it says.
    pub fn say(&mut self, line: &str) -> &str {
        if !self.seen().is_waiting() {
            return "";
        }
        self.waits.borrow_mut().insert(shape(self.seen().question_text()));
        self.talk.say(line);
        self.seen().text()
    }

    pub fn entry<Step>(&mut self, step: Step) -> Entry<Step, PlainText> {
        self.talk.entry(step)
    }
}
