//! What a program's questions are for, as learnt from what their answers did.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::{Conversation, Launcher};
use crate::grade::dialogue::Asides;

/// All the runs of one program add to this. It knows a question by its [`shape`].
#[derive(Default)]
pub struct Questions {
    /// Those at which a number has slid a tile.
    for_a_tile: RefCell<BTreeSet<String>>,
    asides: Asides,
}

impl Questions {
    pub(super) fn note_a_slide_at(&self, question: &str) {
        self.for_a_tile.borrow_mut().insert(shape(question));
    }

    /// Whether a number has slid a tile at `question`, which may have a message in front of it.
    pub fn is_for_a_tile(&self, question: &str) -> bool {
        let question = shape(question);
        let known = self.for_a_tile.borrow();
        known.contains(&question) || known.iter().any(|it| !it.is_empty() && question.ends_with(it))
    }

    /// Looks for an answer to `question` under which a fresh game `goes_on`.
    pub fn learn_an_aside(
        &self,
        launcher: &Launcher<'_>,
        question: &str,
        goes_on: impl Fn() -> bool,
    ) -> bool {
        self.asides.learn(
            launcher.trials(),
            &shape(question),
            candidates(launcher, question),
            goes_on,
        )
    }

    /// Answers the questions that are known to be no part of a move, but none twice running.
    pub(super) fn pass_asides(&self, talk: &mut Conversation<'_>) {
        let mut answered = None;
        while talk.seen().is_waiting() {
            let question = shape(talk.seen().question_text());
            let Some(answer) = self.asides.answer_to(&question) else {
                return;
            };
            if answered.as_ref() == Some(&question) || talk.say_aside(&answer).is_err() {
                return;
            }
            answered = Some(question);
        }
    }
}

/// The answers that are worth a try at the question with which `printed` ends.
pub fn candidates(launcher: &Launcher<'_>, printed: &str) -> Vec<String> {
    let lines = printed.lines().filter(|line| line.contains(char::is_alphabetic));
    launcher.candidates().at(&Vec::from_iter(lines), &[])
}

/// The words of a question's last line, without the numbers that change from turn to turn.
pub fn shape(question: &str) -> String {
    let last = question.lines().last().unwrap_or_default();
    Vec::from_iter(super::wording::words(last)).join(" ")
}
