//! How one program talks, as far as `learn` has found that out: its layout, and what each question is for.

use std::collections::BTreeSet;

use super::driver::Topic;
use super::screen::Layout;
use super::terms::Naming;
use crate::grade::dialogue::prompts::Question;
use crate::grade::dialogue::{Doubt, PLAYER_NAMES};
use crate::text::{self, pattern};

/// A question is known by its own line and, where two share that, by so many lines above it.
const MAX_QUESTION_LINES: usize = 8;
const MAX_LINES_BELOW: usize = 2;

/// By default nothing is known, and a program is taken to talk as the skeleton does.
#[derive(Clone, Debug, Default)]
pub struct Dialect {
    layout: Layout,
    naming: Naming,
    questions: Vec<Known>,
    /// What the trials could not explain, and the offer that each of those may be.
    unexplained: Vec<(Topic, Doubt)>,
    /// The words that it prints in ordinary play.
    usual_words: BTreeSet<String>,
}

/// A question as it was asked.
#[derive(Clone, Debug, Default)]
pub struct Asked {
    /// The question is the last of them.
    lines: Vec<String>,
    /// For each line that has any, the words that stay the same from turn to turn.
    shapes: Vec<String>,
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

/// The parts of a move that one question takes, as a pattern such as `{row},{column}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form(pub &'static str);

/// A move, or a mistake, in each of the words that a [`Form`] may ask for.
#[derive(Clone, Debug)]
pub struct Parts {
    pub piece: String,
    pub row: String,
    pub column: String,
    /// Its place in the list of moves, from 0, if it has one.
    pub place: Option<usize>,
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

    /// Why the program may offer `wish`, though no key was found for it.
    pub fn doubt_about(&self, wish: Topic) -> Option<&Doubt> {
        if self.offers(wish) {
            return None;
        }
        self.unexplained.iter().find(|(topic, _)| *topic == wish).map(|(_, doubt)| doubt)
    }

    pub fn usual_words(&self) -> &BTreeSet<String> {
        &self.usual_words
    }

    pub fn note_usual(&mut self, printed: &str) {
        self.usual_words.extend(words_of(printed));
    }
}

impl Asked {
    /// The question with which `lines` end.
    pub fn in_lines(lines: &[&str]) -> Self {
        let lines = &lines[lines.len().saturating_sub(MAX_QUESTION_LINES)..];
        let lines = Vec::from_iter(lines.iter().map(|line| line.trim().to_owned()));
        let mut shapes = Vec::from_iter(lines.iter().map(|line| shape(line)));
        // A question may stand above a hint, or above a prompt that other questions have too.
        let below =
            lines.iter().rev().take(MAX_LINES_BELOW + 1).position(|line| line.contains('?'));
        let own = shapes.split_off(shapes.len().saturating_sub(below.unwrap_or(0) + 1));
        shapes.push(own.join(" "));
        shapes.retain(|shape| !shape.is_empty());
        Self { lines, shapes }
    }

    /// The lines that may hold an offer: all but a title or a remark that names no key.
    pub fn offering_lines(&self) -> impl Iterator<Item = &str> {
        let is_an_offer = pattern!(r#"[?:>]|\b\w\)|['"(\[]\w+['")\]]"#);
        let last = self.lines.len().saturating_sub(1);
        let lines = self.lines.iter().enumerate();
        lines
            .filter(move |(at, line)| *at == last || is_an_offer.is_match(line))
            .map(|(_, it)| it.as_str())
    }

    pub fn lines(&self) -> Vec<&str> {
        self.lines.iter().map(String::as_str).collect()
    }

    pub fn text(&self) -> &str {
        self.lines.last().map_or("", String::as_str)
    }

    /// Whether the two end in the same words, and do not stand below different menus.
    pub fn may_be(&self, other: &Self) -> bool {
        let [own_keys, other_keys] = [self, other].map(Self::menu_items);
        let is_another_menu = !own_keys.is_empty()
            && !other_keys.is_empty()
            && own_keys.first() != other_keys.first();
        self.shapes.last() == other.shapes.last() && !is_another_menu
    }

    /// Whether this is `other`, with more words after its question mark or colon.
    fn adds_a_hint_to(&self, other: &Self) -> bool {
        let question = self.text().split_once(['?', ':']).map(|(question, _)| shape(question));
        question.is_some_and(|question| !question.is_empty() && question == shape(other.text()))
    }

    /// The shapes of the lines that begin with a key, such as `1)` or `[s]`.
    fn menu_items(&self) -> Vec<String> {
        let is_an_item = |line: &&String| pattern!(r"^\W?\w[).\]:] ").is_match(line);
        self.lines.iter().filter(is_an_item).map(|line| shape(line)).collect()
    }

    fn lines_in_common(&self, other: &Self) -> usize {
        self.shapes.iter().filter(|shape| other.shapes.contains(shape)).count()
    }
}

/// The words of `text` in lower case, but for numbers and the names of pieces, sides and players.
pub fn words_of(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase);
    words.filter(|word| {
        !word.contains(char::is_numeric)
            && !["", "a", "b"].contains(&word.as_str())
            && !text::is_among(word, &PLAYER_NAMES)
    })
}

/// What a line is known by when it comes again.
pub fn shape(line: &str) -> String {
    Vec::from_iter(words_of(line)).join(" ")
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

impl Form {
    pub const PIECE: Self = Self("{piece}");
    pub const ROW: Self = Self("{row}");
    pub const COLUMN: Self = Self("{column}");

    /// The first of the skeleton's questions that it stands for.
    pub fn topic(self) -> Topic {
        if self.is_a_number() || self.0.contains("{piece}") {
            Topic::Piece
        } else if self.has_row() {
            Topic::Row
        } else {
            Topic::Column
        }
    }

    /// Whether it chooses a whole move by its place in the list.
    pub fn is_a_number(self) -> bool {
        self.0.contains("{number")
    }

    pub fn has_row(self) -> bool {
        self.is_a_number() || self.0.contains("{row}")
    }

    pub fn has_column(self) -> bool {
        self.is_a_number() || self.0.contains("{column}")
    }

    pub fn fill(self, parts: &Parts) -> String {
        // No list is so long, so this is a mistake wherever a move that is not listed would be one.
        const NO_PLACE: usize = 998;
        if self.is_a_number() && parts.row.parse::<i64>().is_err() {
            return parts.row.clone();
        }
        let place = parts.place.unwrap_or(NO_PLACE);
        self.0
            .replace("{piece}", &parts.piece)
            .replace("{row}", &parts.row)
            .replace("{column}", &parts.column)
            .replace("{number from 0}", &place.to_string())
            .replace("{number}", &(place + 1).to_string())
    }
}

impl Parts {
    /// The skeleton's words for a move, as the program with this `layout` spells them.
    pub fn spelled(
        layout: &Layout,
        piece: &str,
        [row, column]: &[String; 2],
        place: Option<usize>,
    ) -> Self {
        let [row, column] = [row, column].map(|line| layout.spell_line(line));
        Self { piece: layout.spell_piece(piece), row, column, place }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_same(one: &str, other: &str) -> bool {
        let [one, other] = [one, other].map(|text| Asked::in_lines(&Vec::from_iter(text.lines())));
        one.may_be(&other)
    }

    #[test]
    fn a_question_is_known_again_whoever_is_asked_about_whichever_piece() {
        assert!(is_same("Sam (a), where to with a9?", "Error 2\nKim (b), where to with B12?"));
        assert!(!is_same("Row?", "Column?"));
    }

    #[test]
    fn one_prompt_below_two_menus_is_two_questions() {
        assert!(!is_same("1) New\n2) Quit\nChoice:", "1) Move\n2) Quit\nChoice:"));
        assert!(is_same("1) Move\n2) Quit\nChoice:", "Try again\nChoice:"));
    }
}
