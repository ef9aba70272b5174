//! Why a check did not pass, and how a student can see that for themselves.

use crate::grade::games::unported::File;
use crate::grade::games::unported::Kind;
use crate::text::pattern;

use super::{Repro, clip};

/// How a check can end, other than by passing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The program or file disagrees with the rules.
    Failed,
    /// The program died, or passed the limit on memory or processes.
    Crashed,
    /// The program neither asked nor ended in time.
    Timeout,
    /// The program wrote too much.
    OutputLimit,
    /// The program does not compile.
    BuildFailed,
    /// There is nothing to check.
    Missing,
}

/// Why a check did not pass.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The kind of failure.
    pub fault: Fault,
    /// What was expected and what happened, in words.
    pub message: String,
    /// The last lines that the program or its compiler printed; may be empty.
    pub output: String,
    /// How to see it again.
    pub repro: Option<Box<Repro>>,
    /// The game in a record that was handed in, as far as it is legal.
    pub record: Option<Box<Repro>>,
    /// The message for a student, where the other spells out rule options.
    pub plain: Option<Box<str>>,
    /// The same for all programs that break one rule in one way.
    pub kind: Option<Box<str>>,
    /// It was found in a hidden check's games, whichever check answers for it.
    pub is_hidden: bool,
}

impl Failure {
    /// A failure with nothing but a message.
    pub fn new(fault: Fault, message: impl Into<String>) -> Self {
        Self {
            fault,
            message: message.into(),
            output: String::new(),
            repro: None,
            record: None,
            plain: None,
            kind: None,
            is_hidden: false,
        }
    }

    /// A disagreement with the rules.
    pub fn failed(message: impl Into<String>) -> Self {
        Self::new(Fault::Failed, message)
    }

    /// The message without what only a teacher can use: rule options, flags and keys of assignments.
    pub fn for_a_student(&self) -> String {
        let is_technical =
            pattern!(r"\brule( option)? `|`[^`]*(\w=\w|--[a-z]|<FILE>)[^`]*`|\[answers\]");
        let mut lines = self.plain.as_deref().unwrap_or(&self.message).lines();
        let first = lines.next().into_iter();
        let hints = lines.filter(|line| !is_technical.is_match(line));
        first.chain(hints).collect::<Vec<_>>().join("\n")
    }

    /// Keeps the last lines of `printed` as evidence.
    pub fn with_output(mut self, printed: &str) -> Self {
        const LINES: usize = 12;
        const WIDTH: usize = 200;
        let lines = printed.lines().rev().filter(|line| !line.trim().is_empty()).take(LINES);
        let mut lines: Vec<String> = lines.map(|line| clip(line.trim_end(), WIDTH)).collect();
        lines.reverse();
        self.output = lines.join("\n");
        self
    }
}

/// A failure in play, with what it takes to shrink it.
#[derive(Clone)]
pub struct RuleFailure<C, S> {
    /// The rule concerned. A shorter case must go wrong in the same way.
    pub kind: Kind<C>,
    pub failure: Failure,
    /// The game up to and including the turn that went wrong, if one game shows it.
    pub script: Option<S>,
}

impl<C: Copy + Ord + std::fmt::Debug, S> RuleFailure<C, S> {
    /// The failure, with its kind in a form that outlives the game's types.
    pub fn labelled(&self) -> Failure {
        let label = |concern| format!("{concern:?} {}", self.kind.symptom).into();
        Failure { kind: self.kind.concern().map(label), ..self.failure.clone() }
    }
}

impl<C, S> RuleFailure<C, S> {
    /// Adds the end of what the program printed.
    pub fn showing(mut self: Box<Self>, printed: &str) -> Box<Self> {
        self.failure = self.failure.with_output(printed);
        self
    }
}

/// A failure that no one game shows, such as a program that does not start.
impl<C, S> From<Failure> for Box<RuleFailure<C, S>> {
    fn from(failure: Failure) -> Self {
        Box::new(RuleFailure { kind: Kind::default(), failure, script: None })
    }
}
