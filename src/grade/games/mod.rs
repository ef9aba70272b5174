//! What each game adds to grading. Nothing here does I/O.

mod dame;
mod fifteen;
mod in_a_row;
pub mod model;

use super::assignment::{Brief, CheckInput, KeyError, TomlTable};
use super::dialogue::{Doubt, Submission};
use super::marking::{Feedback, Outcome};
use crate::games;
use crate::model::GameEntry;
use model::{FurtherDifference, ModelSuite};

/// The games whose programs can be graded.
pub static GRADERS: &[(&GameEntry, &dyn GameGrader)] = &[
    (&games::draughts::dame::ENTRY, &dame::DameGrader),
    (&games::fifteen::ENTRY, &fifteen::FifteenGrader),
    (&games::in_a_row::TICTACTOE, &in_a_row::TICTACTOE_GRADER),
    (&games::in_a_row::GOMOKU, &in_a_row::GOMOKU_GRADER),
];

/// A game's side of `grade`.
pub trait GameGrader: Sync {
    /// The built-in assignments, as name and TOML text.
    fn assignments(&self) -> &'static [(&'static str, &'static str)];

    /// The built-in assignments that `all` stands for.
    fn exercises(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// Reads the game's own keys of an assignment, and refuses checks that cannot be passed.
    fn set(&self, input: &mut AssignmentInput<'_>) -> Result<Box<dyn CheckSuite>, KeyError>;
}

/// The checks of one assignment, ready to be run.
pub trait CheckSuite: Send + Sync {
    /// What the programs need in order to build.
    fn support(&self) -> Support {
        Support::default()
    }

    /// Whether it leaves a fault alone that another exercise of the run has charged for.
    fn is_lenient(&self) -> bool {
        false
    }

    /// What it asks for, in a student's words.
    fn brief(&self) -> Brief {
        Brief::default()
    }

    /// Whether a program with these marks holds work of the student's, and is not just what they were given.
    fn shows_own_work(&self, marked: &Marked) -> bool {
        marked.is_attempted
    }

    /// Itself, if it marks against the teacher's own solution.
    fn as_model(&self) -> Option<&ModelSuite> {
        None
    }

    /// Runs every check. The exercises of one run share their `notes` on a submission.
    fn mark(&self, submission: &dyn Submission, notes: &mut Notes) -> Marked;
}

/// What a game has found out about one program, in a type of its own.
pub type Notes = Option<Box<dyn std::any::Any>>;

/// One student's results in one exercise.
#[derive(Default)]
pub struct Marked {
    /// Whether the program shows a sign of the exercise. Where a check is unsure, it may yet hold one.
    pub is_attempted: bool,
    /// In the assignment's order.
    pub outcomes: Vec<Outcome>,
    /// How the program is played, where that had to be found out, as an assignment would say it.
    pub learnt: Option<String>,
    /// How it differs from the teacher's solution on keys that are in no check.
    pub differences: Vec<FurtherDifference>,
}

impl Marked {
    /// The results of a program that fails each of so many `checks` for one reason.
    pub fn all_failed(checks: usize, is_attempted: bool, feedback: Feedback) -> Self {
        Self { is_attempted, outcomes: vec![feedback.into(); checks], ..Self::default() }
    }

    /// The results of a program of which nothing can be told, not even whether it is an attempt.
    pub fn all_unsure(checks: usize, doubt: Doubt) -> Self {
        Self {
            is_attempted: false,
            outcomes: vec![Outcome::Unsure(doubt); checks],
            ..Self::default()
        }
    }

    pub fn is_unsure(&self) -> bool {
        self.outcomes.iter().any(Outcome::is_unsure)
    }
}

/// The suite of a game whose programs are not graded.
impl CheckSuite for () {
    fn mark(&self, _: &dyn Submission, _: &mut Notes) -> Marked {
        Marked::default()
    }
}

/// What is left of an assignment once the grader has taken the keys that all games share.
pub struct AssignmentInput<'a> {
    /// The rule sets of which a program must follow one; never empty, but a set may be `""`.
    pub rules: Vec<String>,
    /// The seed of generated games.
    pub seed: u64,
    /// The other top-level keys.
    pub keys: TomlTable,
    /// The checks, but for those with a `file`.
    pub checks: Vec<CheckInput>,
    /// Reads a file that lies beside the assignment.
    pub beside: &'a dyn Fn(&str) -> Option<Vec<u8>>,
}

/// Files that a game adds to the build of a program in C or C++.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Support {
    /// Headers, as name and text. They go in a folder that is searched before the system's.
    pub headers: &'static [(&'static str, &'static str)],
    /// Code that is linked into the program.
    pub c_source: &'static str,
    /// The name, without extension, of the source to prefer when several could be the program.
    pub main: Option<&'static str>,
}
