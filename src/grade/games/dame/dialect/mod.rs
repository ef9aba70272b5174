//! How one program talks, as far as `learn` has found that out: its layout, and what each question is for.

mod asked;
mod form;

use std::collections::BTreeSet;

pub use asked::{Asked, shape, words_of};
pub use form::{Form, Parts};

use super::driver::Topic;
use super::screen::Layout;
use super::terms::Naming;
use crate::grade::dialogue::prompts::{Question, mentions};
use crate::grade::dialogue::{Doubt, PLAYER_NAMES};
use crate::text::phrase::quote;

/// By default nothing is known, and a program is taken to talk as the skeleton does.
#[derive(Clone, Debug, Default)]
pub struct Dialect {
    layout: Layout,
    naming: Naming,
    questions: Vec<Known>,
    /// What the trials could not explain, and the offer that each of those may be.
    unexplained: Vec<(Topic, Doubt)>,
    /// The same for offers that only its words suggest, of which there is less to show a teacher.
    hints: Vec<(Topic, Doubt)>,
    /// The words that it prints in ordinary play.
    usual_words: BTreeSet<String>,
}

/// A question whose use has been seen.
#[derive(Clone, Debug)]
pub struct Known {
    asked: Asked,
    /// What lets the game go on.
    answer: Answer,
    /// The keys that do something else, and what each does.
    offers: Vec<(Topic, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Key(String),
    /// Any word will do, so it gets a player's name.
    Name,
    Filename(Naming),
    Part(Form),
}

impl Dialect {
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn with_layout(&self, layout: Layout) -> Self {
        Self { layout, ..self.clone() }
    }

    /// The same dialect, in which `known` replaces what was known of its question.
    pub fn with(&self, known: Known) -> Self {
        let mut dialect = self.clone();
        let same = self.known(&known.asked).and_then(|old| self.questions.element_offset(old));
        match same {
            Some(at) => dialect.questions[at] = known,
            None => dialect.questions.push(known),
        }
        dialect
    }

    /// The same dialect, without the questions that `is_forgotten`.
    pub fn without(&self, is_forgotten: impl Fn(&Known) -> bool) -> Self {
        let mut dialect = self.clone();
        dialect.questions.retain(|known| !is_forgotten(known));
        dialect
    }

    pub fn questions(&self) -> &[Known] {
        &self.questions
    }

    pub fn known(&self, asked: &Asked) -> Option<&Known> {
        let alike = self.questions.iter().filter(|known| known.asked.may_be(asked));
        alike.max_by_key(|known| known.asked.lines_in_common(asked)).or_else(|| {
            let mut parts = self.questions.iter().filter(|known| known.form().is_some());
            parts.find(|known| asked.adds_a_hint_to(&known.asked))
        })
    }

    /// Whether some question has a key for `wish`.
    pub fn offers(&self, wish: Topic) -> bool {
        self.questions.iter().any(|known| known.key_for(wish).is_some())
    }

    /// Whether `word` is a key for something, and so is no mistake.
    pub fn has_use_for(&self, word: &str) -> bool {
        let mut offers = self.questions.iter().flat_map(|known| &known.offers);
        offers.any(|(_, key)| key.eq_ignore_ascii_case(word))
    }

    /// How the program is given a start.
    pub fn naming(&self) -> Naming {
        self.naming
    }

    pub fn with_naming(&self, naming: Naming) -> Self {
        Self { naming, ..self.clone() }
    }

    /// How a file is named, if the question for that is known.
    pub fn filename_answer(&self) -> Option<Naming> {
        self.questions.iter().find_map(|known| match known.answer {
            Answer::Filename(naming) => Some(naming),
            _ => None,
        })
    }

    pub fn forms(&self) -> impl Iterator<Item = Form> {
        self.questions.iter().filter_map(Known::form)
    }

    /// Whether a move is typed as the skeleton has it: a piece, a row and a column, each by itself.
    pub fn takes_moves_as_issued(&self) -> bool {
        self.forms().all(|form| [Form::PIECE, Form::ROW, Form::COLUMN].contains(&form))
    }

    /// Notes that something which we could not explain may be an offer of `wish`.
    pub fn suspect(&mut self, wish: Topic, doubt: Doubt) {
        self.unexplained.push((wish, doubt));
    }

    /// Words cannot show that an exercise was attempted, but they keep us from saying that it was not.
    pub fn suspect_by_words(&mut self, wish: Topic, questions: &[Asked]) {
        let mut lines = questions.iter().flat_map(Asked::offering_lines);
        if let Some(line) = lines.find(|line| mentions(line, wish.vocabulary())) {
            let reason = format!(
                "the program says {}, but we found no answer that takes that up",
                quote(line)
            );
            self.hints.push((wish, Doubt::new(reason)));
        }
    }

    /// Why the program may offer `wish`, though no key was found for it.
    pub fn doubt_about(&self, wish: Topic) -> Option<&Doubt> {
        if self.offers(wish) {
            return None;
        }
        self.unexplained
            .iter()
            .chain(&self.hints)
            .find(|(topic, _)| *topic == wish)
            .map(|(_, doubt)| doubt)
    }

    pub fn usual_words(&self) -> &BTreeSet<String> {
        &self.usual_words
    }

    pub fn note_usual(&mut self, printed: &str) {
        self.usual_words.extend(words_of(printed));
    }
}

impl Known {
    pub fn new(asked: &Asked, answer: Answer) -> Self {
        Self { asked: asked.clone(), answer, offers: Vec::new() }
    }

    /// The same question, at which `key` takes up `wish`.
    pub fn offering(&self, wish: Topic, key: &str) -> Self {
        let mut known = self.clone();
        known.offers.retain(|(topic, _)| *topic != wish);
        known.offers.push((wish, key.to_owned()));
        known
    }

    /// The same question, at which the game goes on with `answer`.
    pub fn answered(&self, answer: Answer) -> Self {
        Self { answer, ..self.clone() }
    }

    pub fn asked(&self) -> &Asked {
        &self.asked
    }

    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    pub fn key_for(&self, wish: Topic) -> Option<&str> {
        self.offers.iter().find(|(topic, _)| *topic == wish).map(|(_, key)| key.as_str())
    }

    pub fn form(&self) -> Option<Form> {
        match self.answer {
            Answer::Part(form) => Some(form),
            _ => None,
        }
    }

    /// The answer that lets the game go on, if that is a fixed one.
    pub fn routine_key(&self) -> Option<&str> {
        match &self.answer {
            Answer::Key(key) => Some(key),
            Answer::Name => Some(PLAYER_NAMES[0]),
            Answer::Filename(_) | Answer::Part(_) => None,
        }
    }

    pub fn question(&self) -> Question<Topic> {
        let (topic, choice) = match (&self.answer, &self.offers[..], self.routine_key()) {
            (Answer::Part(form), ..) => (form.topic(), None),
            (Answer::Filename(_), ..) => (Topic::Filename, None),
            (_, [(topic, yes)], Some(no)) => (*topic, Some((yes.clone(), no.to_owned()))),
            _ => (Topic::Aside, None),
        };
        Question { topic, choice, is_certain: true }
    }
}
