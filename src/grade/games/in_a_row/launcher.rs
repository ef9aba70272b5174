//! Starts the program, and types to it.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;

use rand::RngExt;

use super::questions::Topic;
use crate::games::in_a_row::notation::wording::shape;
use crate::grade::dialogue::prompts::Prompts;
use crate::grade::games::unported::{Conversation, Listener, Submission, clock};
use crate::grade::games::unported::{Failure, Fault};
use crate::search::random_stream;
use crate::text::pattern;

static NO_PROMPTS: Prompts<Topic> = Prompts::NONE;

pub type Talk<'a> = Conversation<'a, Topic>;

/// What all the runs of one program have in common.
pub struct Launcher<'a> {
    pub submission: &'a dyn Submission,
    seed: u64,
    pub runs: Cell<u64>,
    pub hangs: Cell<usize>,
    /// The shapes of the lines at which it has waited, and which can so be answered without delay.
    asked: RefCell<HashSet<String>>,
}

impl Listener for &Launcher<'_> {
    fn may_wait_after(&self, line: &str) -> bool {
        self.asked.borrow().contains(&shape(line))
    }
}

impl<'a> Launcher<'a> {
    pub fn new(submission: &'a dyn Submission, seed: u64) -> Self {
        let (runs, hangs, asked) = Default::default();
        Self { submission, seed, runs, hangs, asked }
    }

    /// A fresh run, in which the `opening` answers have been given for as long as it asked.
    pub fn open(&self, opening: &[String]) -> Result<Talk<'a>, Failure> {
        let run = self.runs.replace(self.runs.get() + 1);
        let time = random_stream(self.seed, run).random_range(clock::BEGINNINGS);
        let program = self.submission.launch(&[], &[clock::set_to(time)])?;
        let mut talk = Conversation::open(program, &NO_PROMPTS, &mut &*self);
        for answer in opening {
            self.say(&mut talk, answer);
        }
        Ok(talk)
    }

    /// Types a line unless the program has stopped, and returns what it says.
    pub fn say<'t>(&self, talk: &'t mut Talk<'_>, line: &str) -> &'t str {
        if !talk.is_waiting() {
            return "";
        }
        self.asked.borrow_mut().insert(shape(talk.question_text()));
        talk.say(line, &mut &*self);
        let hangs = talk.stop().is_some_and(|stop| stop.fault == Fault::Timeout);
        self.hangs.set(self.hangs.get() + usize::from(hangs));
        talk.heard()
    }
}

/// The crash or hang that has ended a run. Many programs leave by `exit(1)` or `sys.exit("X wins")`.
pub fn crash<'t>(talk: &'t Talk<'_>) -> Option<&'t Failure> {
    let is_an_error = pattern!(r"Traceback \(|Exception|Runtime error|terminate called");
    talk.stop()
        .filter(|stop| !stop.message.contains("exit status") || is_an_error.is_match(talk.heard()))
}
