//! What one student's work comes to: marks, or the reason that there are none.

use std::io;

use serde::{Deserialize, Serialize};

use super::Handin;
use super::roster::Strays;
use crate::grade::games::Marked;
use crate::grade::run::Trouble;
use crate::grade::run::language::NoProgram;
use crate::text::phrase::quote;

/// One student's results.
pub struct Marks {
    /// In the assignment's order.
    pub exercises: Result<Vec<ExerciseMarks>, NoMark>,
    /// Remarks that do not change the mark.
    pub advice: Vec<Advice>,
    /// Those of the programs that were marked, or that could not be.
    pub sources: Vec<Source>,
}

/// A source as the student wrote it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// Its path within the hand-in.
    pub name: String,
    /// The name under which it is built, whose ending says what language it is in.
    pub built_as: String,
    pub text: String,
}

/// A remark on a student's work.
#[derive(Debug, PartialEq, Eq)]
pub struct Advice {
    pub text: String,
    /// It is about how we were run, and so is left off the student's page.
    pub is_for_the_teacher: bool,
}

impl From<String> for Advice {
    fn from(text: String) -> Self {
        Self { text, is_for_the_teacher: false }
    }
}

impl From<NoMark> for Advice {
    fn from(reason: NoMark) -> Self {
        let is_for_the_teacher = matches!(
            reason,
            NoMark::IsADownload
                | NoMark::MayBeAClass(_)
                | NoMark::Unplayed(Trouble::Concealed)
                | NoMark::OneUnplayed { trouble: Trouble::Concealed, .. }
        );
        Self { text: reason.to_string(), is_for_the_teacher }
    }
}

/// One program's results in one exercise.
#[derive(Default)]
pub struct ExerciseMarks {
    pub marked: Marked,
    /// The program's path within the hand-in, unless there is none or no check has asked for it.
    pub program: Option<String>,
    /// The program's fingerprint, if it holds work of the student's on this exercise.
    pub fingerprint: Option<u64>,
}

/// What is added to a remark on work that was given without `--class`, and may be a class's.
pub(super) const CLASS_HINT: &str = "if this is the work of a whole class, put `--class` before it";

/// Why a student gets no mark, which is not a zero.
#[derive(Debug, thiserror::Error)]
pub enum NoMark {
    #[error(transparent)]
    MayBeUnderAnotherName(Strays),
    #[error(transparent)]
    NotCopied(io::Error),
    #[error("this looks like a whole class's download; give it to `--class`")]
    IsADownload,
    #[error("there are {0} programs, which is too many for one student")]
    TooManyPrograms(usize),
    /// With a remark on each file that is not in our copy.
    #[error("{}", .0.join("; "))]
    LeftOut(Vec<String>),
    #[error(transparent)]
    NoProgram(NoProgram),
    #[error("the program shows no sign of the work, which may be in {}", quote(.0))]
    MayBeInDocument(String),
    #[error("none of the files that were asked for is there, but the work may be in {}", quote(.0))]
    OnlyADocument(String),
    /// The only program could not be played.
    #[error(transparent)]
    Unplayed(Trouble),
    #[error("{}: {trouble}", quote(program))]
    OneUnplayed { program: String, trouble: Trouble },
    #[error("{0}; {CLASS_HINT}")]
    MayBeAClass(Box<Self>),
}

impl NoMark {
    /// Adds that a whole class's work would explain it, if `handin` may be that.
    pub(super) fn with_hint_for(self, handin: &Handin) -> Self {
        if handin.is_named_alone { Self::MayBeAClass(Box::new(self)) } else { self }
    }
}
