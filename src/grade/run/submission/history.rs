//! What a program's runs have shown so far, as far as it bears on whether to run it again.

use std::cell::{Cell, OnceCell, RefCell};

use crate::grade::dialogue::Stop;
use crate::grade::run::Trouble;

/// How many time limits one submission may cost by hanging, over all its exercises.
const MAX_HANGS: usize = 15;

/// The runs of one program all add to this.
#[derive(Default)]
pub struct History {
    has_asked: Cell<bool>,
    hangs: Cell<usize>,
    stall: RefCell<Option<Stall>>,
    /// The first reason to give up.
    trouble: OnceCell<Trouble>,
    conceals_trouble: Cell<bool>,
}

/// A hang before any input. It is not waited for twice.
struct Stall {
    args: Vec<String>,
    hang: Stop,
}

impl History {
    /// How a run with `args` would end, if that is known already.
    pub fn foreseen_stop(&self, args: &[String]) -> Option<Stop> {
        if self.trouble.get().is_some() {
            return Some(Stop::Abandoned);
        }
        match &*self.stall.borrow() {
            Some(stall) if stall.args == args => Some(stall.hang.clone()),
            _ => None,
        }
    }

    pub fn note_question(&self) {
        self.has_asked.set(true);
    }

    /// Whether any run has waited for input, which shows that the toolchain works.
    pub fn has_asked(&self) -> bool {
        self.has_asked.get()
    }

    /// Counts a run with `args` that went over the time limit after these lines were `typed`.
    pub fn note_hang(&self, args: &[String], typed: &[String], hang: &Stop) {
        if typed.is_empty() {
            self.stall.replace(Some(Stall { args: args.to_owned(), hang: hang.clone() }));
        }
        self.hangs.set(self.hangs.get() + 1);
        if self.hangs.get() == MAX_HANGS {
            self.give_up(Trouble::KeepsHanging { times: MAX_HANGS, last: hang.clone() });
        }
    }

    /// Says that a reason to give up could now quote what the student may not see.
    pub fn conceal_trouble(&self) {
        self.conceals_trouble.set(true);
    }

    pub fn give_up(&self, trouble: Trouble) {
        let told = if self.conceals_trouble.get() { Trouble::Concealed } else { trouble };
        self.give_up_openly(told);
    }

    /// For trouble that has nothing to do with any check, and so need not be concealed.
    pub fn give_up_openly(&self, trouble: Trouble) {
        self.trouble.get_or_init(|| trouble);
    }

    pub fn trouble(&self) -> Option<&Trouble> {
        self.trouble.get()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::grade::dialogue::Breach;

    fn hang() -> Stop {
        Stop::broke(Breach::TooSlow(Duration::from_secs(1)), None, "")
    }

    #[test]
    fn only_a_hang_before_any_input_is_foreseen() {
        let (history, three) = (History::default(), ["3".to_owned()]);
        history.note_hang(&three, &["1".to_owned()], &hang());
        assert_eq!(history.foreseen_stop(&three), None);

        history.note_hang(&three, &[], &hang());
        assert_eq!(history.foreseen_stop(&three), Some(hang()));
        assert_eq!(history.foreseen_stop(&["4".to_owned()]), None);
    }

    #[test]
    fn a_program_that_keeps_hanging_is_abandoned() {
        let history = History::default();
        for _ in 0..MAX_HANGS {
            assert_eq!(history.foreseen_stop(&[]), None);
            history.note_hang(&[], &["1".to_owned()], &hang());
        }
        assert_eq!(history.foreseen_stop(&[]), Some(Stop::Abandoned));
    }

    #[test]
    fn the_first_trouble_counts_and_may_be_concealed() {
        let history = History::default();
        history.conceal_trouble();
        history.give_up(Trouble::Interrupted);
        history.give_up_openly(Trouble::Interrupted);
        assert!(matches!(history.trouble(), Some(Trouble::Concealed)));
    }
}
