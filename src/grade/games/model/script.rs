//! The model's run on some keys, made ready for students' runs to be compared with it.

use std::collections::{HashMap, HashSet};

use super::lexicon::{Lexicon, Page};
use super::line::Line;
use super::run::Run;

pub struct Script {
    pub seed: u64,
    pub run: Run,
    /// One for each screen.
    pub pages: Vec<Page>,
    /// For each screen, what its question is called: by the starter's kind, if it is an old one.
    questions: Vec<Option<Question>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    pub kind: String,
    pub is_new: bool,
}

impl Question {
    pub fn of(line: &Line, lexicon: &Lexicon) -> Self {
        match lexicon.old_question(line) {
            Some(kind) => Self { kind: kind.to_owned(), is_new: false },
            None => Self { kind: line.kind.clone(), is_new: true },
        }
    }
}

impl Script {
    pub fn new(run: Run, seed: u64, lexicon: &Lexicon) -> Self {
        let pages = lexicon.pages(&run);
        let asked = pages.iter().map(|page| page.question.as_ref());
        let questions = asked.map(|line| Some(Question::of(line?, lexicon))).collect();
        Self { seed, run, pages, questions }
    }

    pub fn keys(&self) -> &[String] {
        &self.run.keys
    }

    /// What is asked at the end of the screen at `step`, unless the program has ended.
    pub fn question(&self, step: usize) -> Option<&Question> {
        self.questions[step].as_ref()
    }

    /// The steps that end in the same question as `step` does.
    pub fn steps_like(&self, step: usize) -> impl Iterator<Item = usize> {
        (0..self.pages.len()).filter(move |&other| self.questions[other] == self.questions[step])
    }

    /// Whether the question of `step` comes again in the same series of new ones, as a bare `>` does.
    pub fn has_a_twin(&self, step: usize) -> bool {
        let is_new = |&other: &usize| self.question(other).is_some_and(|question| question.is_new);
        let (earlier, later) = ((0..step).rev(), step + 1..self.questions.len());
        let mut series = earlier.take_while(is_new).chain(later.take_while(is_new));
        series.any(|other| self.questions[other] == self.questions[step])
    }

    /// Whether the answer before `step` has only led to the same question again.
    pub fn asks_again(&self, step: usize) -> bool {
        step > 0
            && self.questions[step].is_some()
            && self.questions[step] == self.questions[step - 1]
    }

    /// Whether the answer before `step` has led to the same question, and to nothing of the program's state.
    pub fn refuses(&self, step: usize) -> bool {
        self.asks_again(step) && self.pages[step].lines.iter().all(|line| !line.is_old)
    }

    /// Whether this `kind` of old line stands above some question from the first time that it is asked.
    /// Such a line shows the state, where any other tells of an event.
    pub fn is_routine(&self, kind: &str) -> bool {
        let asking = (0..self.pages.len()).filter(|&step| self.question(step).is_some());
        let mut first_times = asking.filter(|&step| self.steps_like(step).next() == Some(step));
        first_times.any(|step| !self.pages[step].old_lines(kind).is_empty())
    }

    /// Whether the model ever asks a question that has the words of `line`.
    pub fn asks(&self, line: &Line) -> bool {
        self.pages.iter().flat_map(|page| &page.question).any(|question| question.kind == line.kind)
    }

    /// The old lines of a `kind` on the last screen before `step` that had any.
    pub fn last_shown(&self, kind: &str, step: usize) -> Vec<&Line> {
        let mut earlier = self.pages[..step].iter().rev().map(|page| page.old_lines(kind));
        earlier.find(|lines| !lines.is_empty()).unwrap_or_default()
    }
}

impl Page {
    pub fn old_lines(&self, kind: &str) -> Vec<&Line> {
        self.lines.iter().filter(|line| line.is_old && line.kind == kind).collect()
    }

    /// The line of its menu that offers `key`.
    pub fn menu_item(&self, key: &str) -> Option<&Line> {
        self.lines
            .iter()
            .find(|line| line.menu_key().is_some_and(|it| it.eq_ignore_ascii_case(key)))
    }

    /// Its lines, and then its question.
    pub fn all_lines(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().chain(&self.question)
    }
}

/// What is known of the model's new wording, from all of its runs.
#[derive(Default)]
pub struct Wording {
    /// For each kind of new line, the values that it has had every time.
    constants: HashMap<String, HashSet<String>>,
    /// For each kind, the numbers that its source has among the same words.
    pub written: HashMap<String, Vec<String>>,
}

impl Wording {
    pub fn learn(&mut self, script: &Script) {
        for line in script.pages.iter().flat_map(Page::all_lines).filter(|line| !line.is_old) {
            let values = HashSet::from_iter(line.figures().cloned());
            let constants = self.constants.entry(line.kind.clone()).or_insert(values.clone());
            constants.retain(|value| values.contains(value));
        }
    }

    pub fn has(&self, kind: &str) -> bool {
        self.constants.contains_key(kind)
    }

    /// Whether a `value` of `line` has been seen to differ from time to time.
    pub fn varies(&self, line: &Line, value: &str) -> bool {
        self.constants.get(&line.kind).is_some_and(|constants| !constants.contains(value))
    }

    /// Whether a `number` of `line` is part of its words, and not something that was worked out.
    pub fn is_written(&self, line: &Line, number: &String) -> bool {
        self.written.get(&line.kind).is_some_and(|numbers| numbers.contains(number))
    }
}
