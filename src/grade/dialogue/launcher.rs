//! Starts a student's program, for any game.

use std::cell::OnceCell;

use super::conversation::WaitSign;
use super::prompts::Prompts;
use super::trials::Tally;
use super::{Candidates, Conversation, File, Screen, Stop, Submission, Trials, clock};

/// What all the runs of one program have in common.
pub struct Launcher<'a, S: Screen> {
    submission: &'a dyn Submission,
    prompts: &'a Prompts<S::Topic>,
    candidates: OnceCell<Candidates>,
    tally: Tally,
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
        Self { submission, prompts, candidates: OnceCell::new(), tally: Tally::default() }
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
        self.tally.runs.set(self.runs() + 1);
        launch.files.extend(launch.clock.map(clock::set_to));
        let program = self.submission.launch(&launch.args, &launch.files)?;
        Ok(Conversation::open(
            program,
            self.prompts,
            launch.may_wait_after,
            &self.tally.hangs,
            screen,
        ))
    }

    pub fn submission(&self) -> &'a dyn Submission {
        self.submission
    }

    pub fn prompts(&self) -> &'a Prompts<S::Topic> {
        self.prompts
    }

    /// What the program might take for an answer.
    pub fn candidates(&self) -> &Candidates {
        self.candidates.get_or_init(|| Candidates::of_source(&self.submission.source()))
    }

    /// Begins a series of trials, which counts the runs and hangs from now on.
    pub fn trials(&self) -> Trials<'_> {
        Trials::new(&self.tally)
    }

    /// How many runs have been asked for.
    pub fn runs(&self) -> u64 {
        self.tally.runs.get()
    }

    /// How often an answer has been followed by a hang, each of which cost the whole time limit.
    pub fn hangs(&self) -> usize {
        self.tally.hangs.get()
    }
}
