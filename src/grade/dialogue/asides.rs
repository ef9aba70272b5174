//! The answers to questions that a program asks between its moves, found out by trying.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::Trials;

/// How many answers are tried at one question. Each costs a game.
const MAX_TRIES: usize = 24;

/// By the form in which a game knows a question again. It is `None` where no answer helped.
#[derive(Default)]
pub struct Asides(RefCell<BTreeMap<String, Option<String>>>);

impl Asides {
    pub fn answer_to(&self, question: &str) -> Option<String> {
        self.0.borrow().get(question).cloned().flatten()
    }

    /// Keeps the first answer under which a fresh game `goes_on`, and says whether there is one.
    /// Enter comes first, since most such questions are pauses. A question is tried only once.
    pub fn learn(
        &self,
        trials: Trials<'_>,
        question: &str,
        candidates: impl IntoIterator<Item = String>,
        goes_on: impl Fn() -> bool,
    ) -> bool {
        if self.0.borrow().contains_key(question) {
            return false;
        }
        let answers = [String::new()].into_iter().chain(candidates).take(MAX_TRIES);
        let answer = trials.first_that(answers, |answer| {
            self.0.borrow_mut().insert(question.to_owned(), Some(answer.clone()));
            goes_on()
        });
        let is_learnt = answer.is_some();
        self.0.borrow_mut().insert(question.to_owned(), answer);
        is_learnt
    }
}

#[cfg(test)]
mod tests {
    use super::super::trials::Tally;
    use super::*;

    #[test]
    fn only_an_answer_that_lets_the_game_go_on_is_kept() {
        let tally = Tally::default();
        let trials = Trials::new(&tally);
        let (asides, answers) = (Asides::default(), ["a", "b", "c"].map(String::from));
        assert!(
            asides
                .learn(trials, "on?", answers.clone(), || asides.answer_to("on?").unwrap() == "b")
        );
        assert!(!asides.learn(trials, "off?", answers.clone(), || false));
        assert!(!asides.learn(trials, "off?", answers, || true));
        assert_eq!([asides.answer_to("on?"), asides.answer_to("off?")], [Some("b".into()), None]);
    }
}
