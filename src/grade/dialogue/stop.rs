//! Why a program did not start, or did not go on.

use std::fmt;
use std::time::Duration;

use crate::text::phrase::{last_lines, quote};

/// What kept a program from asking its next question, other than a normal end.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// With what was handed in instead.
    #[error("{0}")]
    NoProgram(String),
    /// With the first lines that the compiler printed.
    #[error("the program does not compile")]
    DoesNotCompile(String),
    #[error("the compiler did not finish within its limits")]
    CompilesForEver(String),
    /// With the system's reason.
    #[error("the program does not start: {0}")]
    DoesNotStart(String),
    /// It is not content with one of the assignment's `[answers]`.
    #[error(
        "the program keeps asking {}, though it is answered with {}",
        quote(question),
        quote(answer)
    )]
    KeepsAsking { question: String, answer: String },
    /// It crashed or passed a limit, `after` the last line that was typed, if any was.
    #[error("{}, the program {breach}", When(after))]
    Broke { breach: Breach, after: Option<String>, output: String },
    /// We have given up on the submission, so nothing that follows counts.
    #[error("the program was not run to the end")]
    Abandoned,
}

/// How a running program broke down.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Breach {
    #[error("stopped with exit status {0}")]
    ExitStatus(i32),
    #[error("died of {0}")]
    Crash(Crash),
    /// With the system's words for a signal or an exception that [`Crash`] lacks.
    #[error("was ended by {0}")]
    Killed(String),
    #[error("neither asked a question nor ended within {} s", .0.as_secs_f64())]
    TooSlow(Duration),
    #[error("printed more than {} KiB without a question", .0 >> 10)]
    TooMuchOutput(usize),
    #[cfg_attr(not(unix), allow(dead_code, reason = "only Unix limits the size of a file"))]
    #[error("wrote a file of more than {} MiB", .0 >> 20)]
    FileTooLarge(u64),
    #[error("took more than {} MiB of memory", .0 >> 20)]
    TooMuchMemory(u64),
    #[error("started more than {0} processes")]
    TooManyProcesses(usize),
}

/// A cause of death that the system reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Crash {
    #[error("a bad memory access (segmentation fault)")]
    BadAccess,
    #[error("an arithmetic error, such as a division by zero")]
    Arithmetic,
    #[error("an uncaught exception or a failed assertion")]
    Uncaught,
    #[error("an illegal instruction")]
    IllegalInstruction,
    #[cfg(not(unix))]
    #[error("a stack overflow, as from endless recursion")]
    StackOverflow,
}

impl Stop {
    /// The end of a run that had `printed` this since the line that it came `after`.
    pub fn broke(breach: Breach, after: Option<&str>, printed: &str) -> Self {
        Self::Broke { breach, after: after.map(str::to_owned), output: last_lines(printed) }
    }

    pub fn breach(&self) -> Option<&Breach> {
        match self {
            Self::Broke { breach, .. } => Some(breach),
            _ => None,
        }
    }

    /// Whether it has cost the whole time limit, as any run like it will.
    pub fn is_a_hang(&self) -> bool {
        matches!(self.breach(), Some(Breach::TooSlow(_)))
    }

    /// The last lines from the program, or the first from its compiler.
    pub fn output(&self) -> &str {
        match self {
            Self::DoesNotCompile(output)
            | Self::CompilesForEver(output)
            | Self::Broke { output, .. } => output,
            _ => "",
        }
    }
}

/// The moment after a line was typed.
struct When<'a>(&'a Option<String>);

impl fmt::Display for When<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.as_deref() {
            None => write!(f, "before it asked anything"),
            Some("") => write!(f, "after Enter was pressed"),
            Some(line) => write!(f, "after {} was typed", quote(line)),
        }
    }
}
