//! Reads what a Dame program prints, without saying whether it is right.
//!
//! The scanner of logs reads the skeleton's own lines. A [`Layout`] adds what has been learnt of one
//! program from a position that we gave it: the `names` of its pieces, its `board` and its `list` of
//! moves.

mod board;
mod layout;
mod list;
mod names;

use std::rc::Rc;

pub use layout::Layout;

use super::dialect::{Asked, Dialect, Known};
use super::driver::Topic;
use crate::games::draughts::dame::console::Snapshot;
use crate::grade::dialogue::{self, prompts::Question};

/// The piece lists, board, moves and results that a program has printed.
#[derive(Clone, Default)]
pub struct Screen {
    dialect: Rc<Dialect>,
    snapshot: Snapshot,
    remarks: Vec<String>,
    /// The question with which the last reply ends.
    asked: Asked,
}

impl Screen {
    pub fn blank(dialect: &Rc<Dialect>) -> Self {
        Self { dialect: Rc::clone(dialect), ..Self::default() }
    }

    pub fn dialect(&self) -> &Dialect {
        &self.dialect
    }

    /// The lines that are no piece list, board or possible move.
    pub fn remarks(&self) -> &[String] {
        &self.remarks
    }

    pub fn asked(&self) -> &Asked {
        &self.asked
    }

    /// What has been learnt of the question that is being asked, if anything has.
    pub fn known(&self) -> Option<&Known> {
        self.dialect.known(&self.asked)
    }
}

impl std::ops::Deref for Screen {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        &self.snapshot
    }
}

impl dialogue::Screen for Screen {
    type Topic = Topic;

    fn cleared(&self) -> Self {
        Self::blank(&self.dialect)
    }

    fn read(&mut self, reply: &str) {
        let remarks = self.dialect.layout().read(reply, &mut self.snapshot);
        self.asked = Asked::in_lines(&remarks);
        self.remarks.extend(remarks.into_iter().map(String::from));
    }

    fn learnt_question(&self) -> Option<Question<Topic>> {
        self.known().map(Known::question)
    }

    fn has_ended(&self) -> bool {
        self.snapshot.has_ended()
    }
}
