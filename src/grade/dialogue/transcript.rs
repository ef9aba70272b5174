//! What a driver writes down for its judge.

use std::rc::Rc;

use super::{Screen, Seen};

/// One run of a program, as the steps that a driver took. `Step` is the game's own list of those.
pub struct Transcript<Step, S: Screen> {
    entries: Vec<Entry<Step, S>>,
}

/// What a driver did, what it typed to do so, and what the program then showed.
pub struct Entry<Step, S: Screen> {
    pub step: Step,
    /// Every line since the entry before, those that pass a pause too.
    pub typed: Vec<String>,
    pub seen: Rc<Seen<S>>,
}

impl<Step, S: Screen> Transcript<Step, S> {
    pub fn push(&mut self, entry: Entry<Step, S>) {
        self.entries.push(entry);
    }

    pub fn entries(&self) -> &[Entry<Step, S>] {
        &self.entries
    }
}

impl<Step, S: Screen> Default for Transcript<Step, S> {
    fn default() -> Self {
        Self { entries: Vec::new() }
    }
}

impl<Step, S: Screen> FromIterator<Entry<Step, S>> for Transcript<Step, S> {
    fn from_iter<I: IntoIterator<Item = Entry<Step, S>>>(entries: I) -> Self {
        Self { entries: entries.into_iter().collect() }
    }
}
