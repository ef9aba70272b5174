//! What the starter knows how to print. Such lines are the program's state, and all others are new wording.

use std::collections::{BTreeSet, HashMap, HashSet};

use regex::Regex;

use super::line::{self, Line};
use super::run::{End, Run};
use crate::text::pattern;

pub struct Lexicon {
    /// The words that are typed or read from a file.
    data: HashSet<String>,
    /// The wording of each string in the starter's source, for the lines that no run has come to.
    phrases: HashSet<String>,
    /// How the starter has printed each kind of line.
    shapes: HashMap<String, Shape>,
    /// The kinds of its questions.
    questions: BTreeSet<String>,
    /// The letters and signs that its drawings may have.
    marks: HashSet<String>,
}

#[derive(Default)]
struct Shape {
    signs: HashSet<String>,
    /// How many values a line has had. For a drawing, it is how wide it has been.
    sizes: BTreeSet<usize>,
    /// The values of the first line, and whether any other has had different ones.
    first: Option<Vec<String>>,
    varies: bool,
}

/// What a program has printed between two answers.
#[derive(Clone, Debug, Default)]
pub struct Page {
    pub lines: Vec<Line>,
    /// Its last line, if it then waits for input.
    pub question: Option<Line>,
}

impl Lexicon {
    /// `strings` are those of the starter's source, and `data` all that programs are given to read.
    pub fn new<'a>(strings: &[String], runs: impl Iterator<Item = &'a Run>, data: &str) -> Self {
        let mut lexicon = Self {
            data: line::words_in(data).collect(),
            phrases: HashSet::new(),
            shapes: HashMap::new(),
            questions: BTreeSet::new(),
            marks: data.chars().chain(strings.concat().chars()).map(String::from).collect(),
        };
        for phrase in strings.iter().flat_map(|string| placeholder().split(string)) {
            lexicon.phrases.insert(lexicon.parse(phrase).kind);
        }
        for page in Vec::from_iter(runs.flat_map(|run| lexicon.pages(run))) {
            page.lines.iter().chain(&page.question).for_each(|line| lexicon.learn(line));
            lexicon.questions.extend(page.question.map(|question| question.kind));
        }
        lexicon
    }

    fn learn(&mut self, line: &Line) {
        let shape = self.shapes.entry(line.kind.clone()).or_default();
        shape.signs.extend(line.signs().cloned());
        shape.sizes.insert(size(line));
        shape.varies |= *shape.first.get_or_insert_with(|| line.values.clone()) != line.values;
        self.marks.extend(line.values.iter().cloned());
    }

    /// Each screen of `run` as lines. What a crash prints is left out, since it may be anything.
    pub fn pages(&self, run: &Run) -> Vec<Page> {
        let mut pages = Vec::<Page>::new();
        for (place, screen) in run.screens.iter().enumerate() {
            let texts = screen.lines().filter(|text| !text.trim().is_empty());
            let mut lines = Vec::from_iter(texts.map(|text| self.read(text)));
            let question = match run.end_at(place) {
                // A program that reads again in silence is still asking the same.
                End::Waits => {
                    lines.pop().or_else(|| pages.last()?.question.clone()).or(Some(Line::default()))
                }
                End::Finishes => None,
                End::Crashes => {
                    lines.clear();
                    None
                }
            };
            pages.push(Page { lines, question });
        }
        pages
    }

    /// What `run` is asking now, if it has printed anything since the last answer.
    pub fn last_question(&self, run: &Run) -> Option<Line> {
        if run.end != End::Waits {
            return None;
        }
        Some(self.read(run.screens.last()?.lines().next_back()?))
    }

    pub fn parse(&self, text: &str) -> Line {
        Line::parse(text, &self.data)
    }

    /// The fixed text of each of a source's `strings` that has words, without what is filled in.
    pub fn phrases_in(&self, strings: &[String]) -> Vec<Line> {
        let phrases =
            strings.iter().map(|string| self.parse(&placeholder().replace_all(string, " ")));
        phrases.filter(|phrase| !phrase.is_a_drawing()).collect()
    }

    fn read(&self, text: &str) -> Line {
        let line = self.parse(text);
        Line { is_old: self.knows(&line), ..line }
    }

    fn knows(&self, line: &Line) -> bool {
        match self.shapes.get(&line.kind) {
            Some(shape) if line.is_a_drawing() => {
                let is_marked = line.values.iter().all(|it| {
                    line::number(it).is_some() || self.marks.contains(it) || self.data.contains(it)
                });
                is_marked && shape.sizes.iter().any(|width| width.abs_diff(size(line)) <= 2)
            }
            Some(shape) => {
                line.signs().all(|sign| shape.signs.contains(sign))
                    && (shape.sizes.len() > 1 || shape.sizes.contains(&size(line)))
            }
            None => !line.is_a_drawing() && self.can_say(&Vec::from_iter(line.words())),
        }
    }

    /// Whether the starter's phrases make up these `words`, one after another.
    fn can_say(&self, words: &[&str]) -> bool {
        let mut is_reached = vec![true];
        for end in 1..=words.len() {
            let mut starts = (0..end).filter(|&start| is_reached[start]);
            let has_a_phrase =
                starts.any(|start| self.phrases.contains(&words[start..end].join(" ")));
            is_reached.push(has_a_phrase);
        }
        is_reached[words.len()]
    }

    /// Whether it is an item of the starter's menu, which may take another number when one is added.
    pub fn is_a_menu_item(&self, line: &Line) -> bool {
        line.menu_key().is_some() && self.shapes.get(&line.kind).is_some_and(|shape| !shape.varies)
    }

    /// The starter's question that this one is, or that it has only added words to or taken a few from.
    pub fn old_question<'a>(&'a self, question: &'a Line) -> Option<&'a str> {
        if question.is_old || self.questions.contains(&question.kind) {
            return Some(&question.kind);
        }
        let known = self.questions.iter().map(String::as_str);
        let longest_kept = known
            .clone()
            .filter(|it| line::is_within(it, &question.kind))
            .max_by_key(|it| it.len());
        let mut cut_down = known.filter(|it| line::is_within(&question.kind, it));
        longest_kept.or(cut_down.next().filter(|_| cut_down.next().is_none()))
    }
}

/// What stands in a string for a value, or for the end of a line.
fn placeholder() -> &'static Regex {
    pattern!(r"\{[^{}]*\}|%\S*[a-z]|\\[nt]|\\(033|x1b|u001b)\[[\d;]*m")
}

fn size(line: &Line) -> usize {
    if line.is_a_drawing() { line.text.chars().count() } else { line.figures().count() }
}

/// What stands between the quotes of each string in a source, in any of our languages.
pub fn strings_in(source: &str) -> Vec<String> {
    let quoted = pattern!(r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#).find_iter(source);
    let texts = quoted.map(|found| found.as_str()[1..found.len() - 1].to_owned());
    Vec::from_iter(BTreeSet::from_iter(texts))
}

pub fn is_among(answer: &str, strings: &[String]) -> bool {
    strings.iter().any(|string| string.eq_ignore_ascii_case(answer))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lexicon() -> Lexicon {
        let strings = strings_in("print(f'{name} wins by {gap}'); print('No', \"such item\")");
        let screens = ["Score: 0\n|x| | |\nEnter the row:", "Score: 3\nWhich die do you roll?"];
        let run = Run {
            keys: vec!["Ann".into()],
            screens: screens.map(String::from).into(),
            ..Run::default()
        };
        Lexicon::new(&strings, [run].iter(), "Ann")
    }

    #[test]
    fn a_line_is_old_if_the_starter_has_printed_its_like_or_has_its_words() {
        let lexicon = lexicon();
        for text in ["SCORE : 17", "| |x|x|", "Ann wins by 4", "No such item."] {
            assert!(lexicon.read(text).is_old, "{text}");
        }
        for text in ["Score: 3/10", "Your score: 3", "| |#|x|", "42", "No item", "Ann wins"] {
            assert!(!lexicon.read(text).is_old, "{text}");
        }
    }

    #[test]
    fn a_question_with_more_words_is_still_the_old_one() {
        let lexicon = lexicon();
        for (text, old) in [
            ("Enter the row (1-8), or undo:", Some("enter the row")),
            ("Row?", Some("enter the row")),
            ("Which die do you flip?", None),
            ("Remove the row? Press enter if not", None),
        ] {
            assert_eq!(lexicon.old_question(&lexicon.read(text)), old, "{text}");
        }
    }
}
