//! Starts a student's program, for any game.

use std::cell::Cell;

use super::conversation::WaitSign;
use super::prompts::Prompts;
use super::{Conversation, File, Screen, Stop, Submission, clock};

/// What all the runs of one program have in common.
pub struct Launcher<'a, S: Screen> {
    submission: &'a dyn Submission,
    prompts: &'a Prompts<S::Topic>,
    runs: Cell<u64>,
    hangs: Cell<usize>,
}

/// What one run is given.
#[derive(Default)]
pub struct Launch<'a> {
    pub args: Vec<String>,
    /// Written over the student's own.
    pub files: Vec<File>,
    /// When the [`clock`] of a program in C or C++ begins, in microseconds.
    pub clock: Option<u64>,
    /// See [`Conversation::may_wait_after`].
    pub may_wait_after: Option<WaitSign<'a>>,
}

impl<'a, S: Screen> Launcher<'a, S> {
    pub fn new(submission: &'a dyn Submission, prompts: &'a Prompts<S::Topic>) -> Self {
        Self { submission, prompts, runs: Cell::new(0), hangs: Cell::new(0) }
    }

    /// Starts a fresh run, and hears it up to its first question that is not a pause.
    pub fn launch<'run>(&'run self, launch: Launch<'run>) -> Result<Conversation<'run, S>, Stop> {
        self.launch_on(S::default(), launch)
    }

    /// [`launch`](Self::launch), with a blank `screen` that knows how to read this program.
    pub fn launch_on<'run>(
        &'run self,
        screen: S,
        mut launch: Launch<'run>,
    ) -> Result<Conversation<'run, S>, Stop> {
        self.runs.set(self.runs.get() + 1);
        launch.files.extend(launch.clock.map(clock::set_to));
        let program = self.submission.launch(&launch.args, &launch.files)?;
        Ok(Conversation::open(program, self.prompts, launch.may_wait_after, &self.hangs, screen))
    }

    pub fn submission(&self) -> &'a dyn Submission {
        self.submission
    }

    pub fn prompts(&self) -> &'a Prompts<S::Topic> {
        self.prompts
    }

    /// How many runs have been asked for.
    pub fn runs(&self) -> u64 {
        self.runs.get()
    }

    /// How often an answer has been followed by a hang, each of which cost the whole time limit.
    pub fn hangs(&self) -> usize {
        self.hangs.get()
    }
}
