//! How one student's program takes the things that the model's keys say, where that is not as the model does.

use std::ops::Range;
use std::rc::Rc;

use super::judge::Played;
use super::lexicon::{Lexicon, strings_in};
use super::line::Line;
use super::run::{End, Session, Starts, launcher};
use super::script::{Question, Script};
use crate::grade::dialogue::Submission;

/// So many questions of a student's own may come in a row.
const MAX_ASIDES: usize = 4;

/// A student's program, and what its source says.
pub struct Subject<'a> {
    pub launcher: Starts<'a>,
    pub strings: Vec<String>,
    phrases: Rc<[Line]>,
}

impl<'a> Subject<'a> {
    pub fn new(submission: &'a dyn Submission, lexicon: &Lexicon) -> Self {
        let strings = strings_in(&submission.source());
        Self {
            launcher: launcher(submission),
            phrases: lexicon.phrases_in(&strings).into(),
            strings,
        }
    }
}

/// Without any change, the keys are typed as they are.
#[derive(Clone, Default, PartialEq)]
pub struct Way(Vec<Change>);

/// One thing that a program takes otherwise.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// For this `key` at this `question` of the model's, it wants `other`, or nothing at all.
    Key { question: Question, key: String, other: Option<String> },
    /// It asks this `question` of the model's so many answers later, or earlier.
    Order { question: Question, by: isize },
    /// It asks a `question` of its own, which this `answer` gets past.
    Aside { question: Question, answer: String },
    /// It takes this `key` of the model's as an `answer` to its own question.
    KeyAtAside { key: String, answer: String },
}

/// Keys that are typed together, since the screens between them cannot be compared.
struct Group {
    /// The places of the model's keys.
    steps: Range<usize>,
    keys: Vec<String>,
}

impl Way {
    pub fn with(&self, change: Change) -> Self {
        Self([&self.0[..], &[change]].concat())
    }

    pub fn has_an_aside(&self) -> bool {
        self.0.iter().any(|change| matches!(change, Change::Aside { .. }))
    }

    /// Runs the program through `script`, for as long as it takes keys.
    pub fn play(&self, subject: &Subject<'_>, script: &Script, lexicon: &Lexicon) -> Played {
        let (mut session, phrases) =
            (Session::start(&subject.launcher, script.seed), subject.phrases.clone());
        let mut stretches = Vec::<(Range<usize>, Range<usize>)>::new();
        // The stretch that is open has the model's screens from `step` on, and the student's from `screen`.
        let (mut step, mut screen) = (0, 0);
        for Group { steps, mut keys } in self.groups(script) {
            if keys.is_empty() {
                continue;
            }
            if let Some(answer) = self.pass_asides(&mut session, script, steps.start, lexicon) {
                // The screen that the model shows here comes only after the student's own question.
                keys[0] = answer;
            } else {
                stretches.push((step..steps.start + 1, screen..session.run().screens.len()));
                (step, screen) = (steps.start + 1, session.run().screens.len());
            }
            if session.run().end != End::Waits {
                return Played { run: session.into_run(), stretches, phrases };
            }
            keys.iter().for_each(|key| session.say(key));
        }
        self.pass_asides(&mut session, script, script.keys().len(), lexicon);
        stretches.push((step..script.pages.len(), screen..session.run().screens.len()));
        Played { run: session.into_run(), stretches, phrases }
    }

    /// Answers the student's own questions before the model's key at `step`. If one of them takes the
    /// place of that key, it is left open, and this returns its answer.
    fn pass_asides(
        &self,
        session: &mut Session<'_>,
        script: &Script,
        step: usize,
        lexicon: &Lexicon,
    ) -> Option<String> {
        for _ in 0..MAX_ASIDES {
            let asked = Question::of(&lexicon.last_question(session.run())?, lexicon);
            let answer = self.0.iter().find_map(|change| match change {
                Change::Aside { question, answer } if *question == asked => Some(answer),
                _ => None,
            })?;
            let instead = self.0.iter().find_map(|change| match change {
                Change::KeyAtAside { key, answer } if script.keys().get(step) == Some(key) => {
                    Some(answer)
                }
                _ => None,
            });
            if instead.is_some() {
                return instead.cloned();
            }
            session.say(answer);
        }
        None
    }

    fn groups(&self, script: &Script) -> Vec<Group> {
        let count = script.keys().len();
        let mut order = Vec::from_iter(0..count);
        for step in 0..count {
            if let Some(to) = self.new_place(script, step).filter(|to| *to < count) {
                order.retain(|other| *other != step);
                order.insert(to, step);
            }
        }
        let (mut groups, mut start) = (Vec::new(), 0);
        for end in 1..=count {
            if order[start..end].iter().all(|step| *step < end) {
                let keys = order[start..end].iter().filter_map(|&step| self.key_at(script, step));
                groups.push(Group { steps: start..end, keys: keys.collect() });
                start = end;
            }
        }
        groups
    }

    fn new_place(&self, script: &Script, step: usize) -> Option<usize> {
        self.0.iter().find_map(|change| match change {
            Change::Order { question, by } if script.question(step) == Some(question) => {
                step.checked_add_signed(*by)
            }
            _ => None,
        })
    }

    /// What to type for the model's key at `step`, if anything.
    pub fn key_at(&self, script: &Script, step: usize) -> Option<String> {
        let own = &script.keys()[step];
        for change in self.0.iter().rev() {
            if let Change::Key { question, key, other } = change
                && script.question(step) == Some(question)
                && key == own
            {
                return other.clone();
            }
        }
        Some(own.clone())
    }
}
