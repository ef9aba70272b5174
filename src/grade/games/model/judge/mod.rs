//! Compares a student's run with the model's. It starts no process.
//!
//! The runs are compared a [`Stretch`] at a time. `state` holds the old kinds of line to the model's,
//! values and all. `wording` asks only that something is said where the model says something new, and
//! with the same numbers.

mod state;
#[cfg(test)]
mod tests;
mod wording;

use std::ops::Range;
use std::rc::Rc;

use super::difference::{Difference, Kind};
use super::lexicon::{Lexicon, Page};
use super::line::Line;
use super::run::{End, Run};
use super::script::{Question, Script, Wording};

/// A student's run, and how its screens line up with the script's.
pub struct Played {
    pub run: Run,
    /// The model's screens and the student's that belong together. Mostly it is one of each.
    pub stretches: Vec<(Range<usize>, Range<usize>)>,
    /// The fixed text in the program's source.
    pub phrases: Rc<[Line]>,
}

impl Played {
    /// A run on the script's own keys.
    pub fn in_step(run: Run) -> Self {
        let stretches = (0..run.screens.len()).map(|place| (place..place + 1, place..place + 1));
        Self { stretches: stretches.collect(), run, phrases: Rc::default() }
    }

    /// The place of the student's screen that goes with the model's at `step`, or else of the last one.
    pub fn screen_at(&self, step: usize) -> usize {
        let stretch = self.stretches.iter().find(|(steps, _)| steps.contains(&step));
        stretch.map_or(self.run.screens.len(), |(_, screens)| screens.end) - 1
    }
}

/// What two programs have printed for the same answers.
struct Stretch {
    /// The place of the model's first screen.
    first_step: usize,
    /// The places of the last screens.
    step: usize,
    screen: usize,
    expected: Page,
    shown: Page,
}

/// The first difference of each sort.
#[derive(Default)]
pub struct Findings {
    /// The one after which the runs are out of step.
    pub last: Option<Difference>,
    /// One before that, which may be only a matter of wording.
    pub slight: Option<Difference>,
    /// The student's screen just before one of them, if it ends in a new question that we took for the
    /// model's old one in other words. It may have been a question more.
    pub misread: Option<usize>,
}

impl Findings {
    pub fn weightiest(&self) -> Option<&Difference> {
        self.last.as_ref().or(self.slight.as_ref())
    }
}

pub struct Judge<'a> {
    pub lexicon: &'a Lexicon,
    pub wording: &'a Wording,
    pub script: &'a Script,
    /// The starter's run on the same keys, where that is known.
    pub starter: Option<&'a Script>,
}

impl Judge<'_> {
    pub fn compare(&self, played: &Played) -> Findings {
        let stretches = self.stretches(played);
        let (mut findings, mut assumed) = (Findings::default(), None);
        for (place, stretch) in stretches.iter().enumerate() {
            let Stretch { first_step, step, screen, .. } = *stretch;
            let in_state = state::compare(self, stretch);
            let is_reworded = in_state.is_none() && self.may_be_reworded(stretch);
            let last = if is_reworded {
                None
            } else {
                self.parting(stretch, &played.run, in_state.as_ref())
            };
            if last.is_some() || in_state.is_some() {
                findings.misread = findings.misread.or(assumed);
            }
            if let Some(kind) = last {
                findings.last = Some(Difference { first_step, step, screen, kind });
                break;
            }
            if findings.slight.is_none() {
                let slight =
                    in_state.or_else(|| wording::compare(self, &stretches, place, &played.phrases));
                findings.slight = slight.map(|kind| Difference { first_step, step, screen, kind });
            }
            assumed = is_reworded.then_some(screen);
        }
        findings
    }

    /// Whether the student asks something new where the model asks an old question, and that may be the
    /// same in other words. The next answer will tell, if there is one.
    fn may_be_reworded(&self, stretch: &Stretch) -> bool {
        let (Some(meant), Some(asked)) =
            (self.script.question(stretch.step), &stretch.shown.question)
        else {
            return false;
        };
        let will_tell =
            stretch.step < self.script.keys().len() || self.script.asks_again(stretch.step);
        will_tell && !meant.is_new && Question::of(asked, self.lexicon).is_new
    }

    fn stretches(&self, played: &Played) -> Vec<Stretch> {
        let pages = self.lexicon.pages(&played.run);
        let known =
            played.stretches.iter().take_while(|(steps, _)| steps.end <= self.script.pages.len());
        let stretches = known.map(|(steps, screens)| Stretch {
            first_step: steps.start,
            step: steps.end - 1,
            screen: screens.end - 1,
            expected: joined(&self.script.pages[steps.clone()]),
            shown: joined(&pages[screens.clone()]),
        });
        stretches.collect()
    }

    /// How the student's program leaves the model's path in this `stretch`, if it does.
    fn parting(&self, stretch: &Stretch, run: &Run, in_state: Option<&Kind>) -> Option<Kind> {
        let (meant, end) = (self.script.run.end_at(stretch.step), run.end_at(stretch.screen));
        let expected = stretch.expected.question.as_ref().map(|line| line.text.clone());
        if let (End::Crashes, Some(stop)) = (end, &run.stop) {
            return if meant == End::Crashes { None } else { Some(Kind::Crashes(stop.clone())) };
        }
        let contradiction = in_state.filter(|kind| kind.is_a_fault()).cloned();
        let Some(asked) = &stretch.shown.question else {
            return contradiction.or(expected.map(Kind::Ends));
        };
        let question = Question::of(asked, self.lexicon);
        let other_question = Kind::OtherQuestion(expected, asked.text.clone());
        match self.script.question(stretch.step) {
            // What is asked after the end, such as whether to play again, is the student's own affair.
            None if question.is_new && meant == End::Finishes && in_state.is_none() => None,
            Some(meant) if meant.is_new && !asked.is_old => contradiction,
            Some(meant) if *meant == question => {
                contradiction.or_else(|| state::in_question(stretch))
            }
            // The state may be shown only after a question of the student's own.
            _ if question.is_new => Some(other_question),
            Some(meant) if meant.is_new && self.is_asking_again(stretch, &question) => {
                contradiction
            }
            _ => contradiction.or_else(|| state::went_on(self, stretch)).or(Some(other_question)),
        }
    }

    /// Whether the student repeats the old `question` where the model has put it in other words.
    fn is_asking_again(&self, stretch: &Stretch, question: &Question) -> bool {
        let mut earlier = (0..stretch.step).rev().filter_map(|step| self.script.question(step));
        stretch.shown.lines.iter().all(|line| !line.is_old)
            && earlier.find(|it| !it.is_new) == Some(question)
    }
}

/// Several screens as one. Their questions but the last are lines like any other new one.
fn joined(pages: &[Page]) -> Page {
    let mut whole = Page::default();
    for page in pages {
        whole.lines.extend(whole.question.take().filter(|question| !question.is_old));
        whole.lines.extend(page.lines.iter().cloned());
        whole.question.clone_from(&page.question);
    }
    whole
}
