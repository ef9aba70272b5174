//! The former core, for the graders that are not yet on the stages. It goes with the last of them.
#![allow(dead_code, unused_imports, reason = "each port leaves less of it in use")]

mod conversation;
mod failure;
mod findings;
mod program;
mod shrink;

pub use conversation::{Conversation, Listener};
pub use failure::{Failure, Fault, RuleFailure};
pub use findings::{Findings, Kind};
pub use program::{Program, ProgramState, Reply, Submission};
pub use shrink::{ScriptPlayer, Shrinker, shrink};

pub use crate::grade::dialogue::{File, clock, prompts, question};
pub use crate::grade::marking::{Repro, Save};
pub use crate::text::phrase::clip;

use crate::grade::assignment::{Expectation, KeyError, Runs, TomlTable};
use crate::grade::dialogue::{self as staged, Doubt, Stop};
use crate::grade::marking::{CheckStatus, Feedback, Outcome};

const STATUSES: [(Fault, CheckStatus); 6] = [
    (Fault::Failed, CheckStatus::Failed),
    (Fault::Crashed, CheckStatus::Crashed),
    (Fault::Timeout, CheckStatus::Timeout),
    (Fault::OutputLimit, CheckStatus::OutputLimit),
    (Fault::BuildFailed, CheckStatus::BuildFailed),
    (Fault::Missing, CheckStatus::Missing),
];

pub struct Marked {
    pub is_attempted: bool,
    pub outcomes: Vec<Result<(), Failure>>,
    pub learnt: Option<String>,
}

impl From<Marked> for super::Marked {
    fn from(marked: Marked) -> Self {
        let outcomes = marked.outcomes.into_iter().map(outcome).collect();
        Self { is_attempted: marked.is_attempted, outcomes, learnt: marked.learnt }
    }
}

fn outcome(result: Result<(), Failure>) -> Outcome {
    let Err(failure) = result else { return Outcome::Passed };
    Outcome::from(Feedback {
        status: STATUSES.iter().find(|pair| pair.0 == failure.fault).unwrap().1,
        message: failure.message,
        plain_message: failure.plain.map(String::from),
        output: failure.output,
        repro: failure.repro,
        record: failure.record,
        label: failure.kind.map(String::from),
        is_hidden: failure.is_hidden,
    })
}

fn failure(stop: Stop) -> Failure {
    let fault = STATUSES.iter().find(|pair| pair.1 == CheckStatus::of(&stop)).unwrap().0;
    Failure { output: stop.output().to_owned(), ..Failure::new(fault, stop.to_string()) }
}

impl Expectation {
    pub fn check_in_words(&self, printed: &str) -> Result<(), Failure> {
        self.check(printed).map_err(|unmet| Failure::failed(unmet.to_string()).with_output(printed))
    }
}

impl TomlTable {
    pub fn take_pattern(&mut self, key: &'static str) -> Result<Option<regex::Regex>, KeyError> {
        Ok(self.take::<crate::grade::assignment::Pattern>(key)?.map(Into::into))
    }

    pub fn take_runs(
        &mut self,
        key: &'static str,
        _least: usize,
    ) -> Result<Option<usize>, KeyError> {
        Ok(self.take::<Runs<2>>(key)?.map(usize::from))
    }
}

pub struct Unported<T>(pub T);

impl Submission for Unported<&dyn staged::Submission> {
    fn launch(&self, args: &[String], files: &[File]) -> Result<Box<dyn Program + '_>, Failure> {
        Ok(Box::new(Unported(self.0.launch(args, files).map_err(failure)?)))
    }

    fn files(&self, pattern: &str) -> Vec<File> {
        self.0.files(pattern)
    }

    fn source(&self) -> String {
        self.0.source()
    }

    fn renew_chance(&self) {
        self.0.renew_chance();
    }

    fn uses_chance(&self) -> bool {
        self.0.uses_chance()
    }

    fn give_up(&self, reason: String) -> Failure {
        self.0.give_up(Doubt::new(reason));
        failure(Stop::Abandoned)
    }

    fn enter_hidden_check(&self) {
        self.0.enter_hidden_check();
    }

    fn advise(&self, advice: String) {
        self.0.advise(advice);
    }
}

impl Program for Unported<Box<dyn staged::Program + '_>> {
    fn read(&mut self, is_known: &dyn Fn(&str) -> bool) -> Reply {
        let reply = self.0.read(is_known);
        let state = match reply.state {
            staged::ProgramState::Waiting => ProgramState::Waiting,
            staged::ProgramState::Finished => ProgramState::Finished,
            staged::ProgramState::Stopped(stop) => ProgramState::Stopped(Box::new(failure(stop))),
        };
        Reply { text: reply.text, state }
    }

    fn send(&mut self, line: &str) {
        self.0.send(line);
    }

    fn end_input(&mut self) {
        self.0.end_input();
    }

    fn typed(&self) -> &[String] {
        self.0.typed()
    }

    fn written(&self) -> Vec<File> {
        self.0.written()
    }
}
