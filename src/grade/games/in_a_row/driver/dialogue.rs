//! One way to play a program, as it has been learnt.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use super::Spelling;
use crate::games::in_a_row::notation::wording::shape;
use crate::grade::dialogue::Asides;
use crate::grade::games::in_a_row::screen::Layout;

/// How to get a game from a program, and play it.
pub struct Dialogue {
    /// The answers that come before the first move.
    pub opening: Vec<String>,
    pub spelling: Spelling,
    pub layout: Layout,
    pub opponent: Opponent,
    pub phrases: Phrases,
    /// By the shapes of their questions.
    pub asides: Asides,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Opponent {
    /// We play both sides.
    Person,
    Computer,
    ComputerThatBegins,
}

impl Dialogue {
    pub fn has_computer(&self) -> bool {
        self.opponent != Opponent::Person
    }
}

/// A question by its shape, and which of the lines of a move it takes, from 0.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Prompt {
    pub line: usize,
    pub question: String,
}

/// The end of a game, at which a question was asked.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum GameEnd {
    /// Other new words came before the question.
    Announced,
    /// The question was all that was new, after so many moves.
    Bare { moves: usize },
}

/// What a program's lines mean, as learnt from what followed them. Every game adds to it.
#[derive(Default)]
pub struct Phrases {
    prompts: RefCell<HashSet<Prompt>>,
    /// The shapes of the lines that were followed by another move.
    in_play: RefCell<HashSet<String>>,
    /// The shapes of the questions that came after a game, and how each did.
    after_a_game: RefCell<HashMap<String, HashSet<GameEnd>>>,
}

impl Phrases {
    pub(super) fn add_prompts(&self, prompts: impl IntoIterator<Item = Prompt>) {
        self.prompts.borrow_mut().extend(prompts);
    }

    pub(super) fn has_prompt(&self, prompt: &Prompt) -> bool {
        self.prompts.borrow().contains(prompt)
    }

    pub(super) fn add_lines_in_play(&self, lines: &[String]) {
        self.in_play.borrow_mut().extend(lines.iter().map(|line| shape(line)));
    }

    pub fn is_said_in_play(&self, line: &str) -> bool {
        self.in_play.borrow().contains(&shape(line))
    }

    pub fn add_question_after_a_game(&self, question: &str, end: GameEnd) {
        self.after_a_game.borrow_mut().entry(question.to_owned()).or_default().insert(end);
    }

    /// A question by itself may be one that any game comes to at that move. It is known for an ending only
    /// once it has closed games of different lengths.
    pub fn is_asked_after_a_game(&self, question: &str) -> bool {
        let known = self.after_a_game.borrow();
        known.get(question).is_some_and(|ends| ends.contains(&GameEnd::Announced) || ends.len() > 1)
    }
}
