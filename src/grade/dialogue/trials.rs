//! Finds out what answers do, by trying each in a fresh run.
//!
//! Every game learns in this way. It supplies the answers, in the order that their words suggest, and a
//! trial that runs the program on one of them and names the effect. [`Trials`] decides when to stop.

use std::cell::Cell;

/// What the runs of one program have cost so far.
#[derive(Default)]
pub(super) struct Tally {
    pub runs: Cell<u64>,
    /// Each of these has cost the whole time limit.
    pub hangs: Cell<usize>,
}

/// A series of trials. It is over once it has had its runs, or at the first hang.
///
/// A trial may hold further trials, as when an answer leads to another question. They share the limits.
#[derive(Clone, Copy)]
pub struct Trials<'a> {
    tally: &'a Tally,
    /// The counts at which the series is over.
    end_of_runs: u64,
    end_of_hangs: usize,
}

impl<'a> Trials<'a> {
    pub(super) fn new(tally: &'a Tally) -> Self {
        Self { tally, end_of_runs: u64::MAX, end_of_hangs: tally.hangs.get() + 1 }
    }

    /// The same series, with only so many more `runs`.
    pub fn within(self, runs: u64) -> Self {
        Self { end_of_runs: self.tally.runs.get() + runs, ..self }
    }

    /// The same series, which outlasts one more hang.
    pub fn past_a_hang(self) -> Self {
        Self { end_of_hangs: self.end_of_hangs + 1, ..self }
    }

    pub fn is_over(self) -> bool {
        self.tally.runs.get() > self.end_of_runs || self.tally.hangs.get() >= self.end_of_hangs
    }

    /// Each of `answers` with the effect that its `trial` shows. None is tried until it is asked for.
    pub fn effects<A, Effect>(
        self,
        answers: impl IntoIterator<Item = A>,
        mut trial: impl FnMut(&A) -> Effect,
    ) -> impl Iterator<Item = (A, Effect)> {
        answers.into_iter().take_while(move |_| !self.is_over()).map(move |answer| {
            let effect = trial(&answer);
            (answer, effect)
        })
    }

    /// The first of `answers` whose `trial` has the effect that is wanted, with what it has found.
    pub fn first<A, Found>(
        self,
        answers: impl IntoIterator<Item = A>,
        trial: impl FnMut(&A) -> Option<Found>,
    ) -> Option<(A, Found)> {
        self.effects(answers, trial).find_map(|(answer, found)| Some((answer, found?)))
    }

    /// The first of `answers` that `works`.
    pub fn first_that<A>(
        self,
        answers: impl IntoIterator<Item = A>,
        works: impl FnMut(&A) -> bool,
    ) -> Option<A> {
        self.effects(answers, works).find(|(_, works)| *works).map(|(answer, _)| answer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The answers that are tried on a program that hangs at every third.
    fn tried(limit: fn(Trials<'_>) -> Trials<'_>) -> Vec<u64> {
        let tally = Tally::default();
        let effects = limit(Trials::new(&tally)).effects(1..100, |answer| {
            tally.runs.set(tally.runs.get() + 1);
            tally.hangs.set(tally.hangs.get() + usize::from(answer % 3 == 0));
        });
        effects.map(|(answer, ())| answer).collect()
    }

    #[test]
    fn trials_end_at_a_hang_or_once_their_runs_are_used() {
        assert_eq!(tried(|trials| trials), [1, 2, 3]);
        assert_eq!(tried(|trials| trials.past_a_hang()), [1, 2, 3, 4, 5, 6]);
        assert_eq!(tried(|trials| trials.within(1)), [1, 2]);
    }

    #[test]
    fn nothing_is_tried_after_the_answer_that_is_wanted() {
        let (tally, mut tried) = (Tally::default(), Vec::new());
        let found = Trials::new(&tally).first(["a", "7", "8"], |answer| {
            tried.push(*answer);
            answer.parse::<u8>().ok()
        });
        assert_eq!((found, tried), (Some(("7", 7)), vec!["a", "7"]));
    }
}
