//! Brings a program to its first board. What it asks before that is found out by trying answers.

use std::cell::{Cell, RefCell};

use super::questions::{Questions, candidates, shape};
use super::screen::Screen;
use super::wording::surely_asks_for_a_tile;
use super::{Conversation, FirstBoard, Launcher, Seen};
use crate::grade::dialogue::{Doubt, Launch, Stop, Trials};

/// How many questions may come before the first board.
const MAX_QUESTIONS: usize = 4;
/// How many runs go on one search for their answers.
const MAX_RUNS: u64 = 200;
/// How many answers are tried at what may well be the question for a tile.
const MAX_ANSWERS_IN_PLAY: usize = 8;

/// Why a program was not brought as far as its first board.
#[derive(Debug, thiserror::Error)]
pub enum NoStart {
    #[error(transparent)]
    Stop(#[from] Stop),
    #[error("{0}")]
    Doubt(Doubt),
}

#[derive(Clone)]
enum Answer {
    /// The width of the run's board.
    Size,
    Text(String),
}

/// Starts the runs of one program.
pub struct Opener<'a> {
    launcher: Launcher<'a>,
    questions: Questions,
    is_random: bool,
    /// The answers that come before the first board, as far as they are known.
    answers: RefCell<Vec<Answer>>,
    /// No answers led to a proper start, so they are not looked for again on each size.
    has_searched_in_vain: Cell<bool>,
}

impl<'a> Opener<'a> {
    pub fn new(launcher: Launcher<'a>, is_random: bool) -> Self {
        Self {
            questions: Questions::default(),
            launcher,
            is_random,
            answers: RefCell::default(),
            has_searched_in_vain: Cell::new(false),
        }
    }

    pub fn launcher(&self) -> &Launcher<'a> {
        &self.launcher
    }

    pub fn questions(&self) -> &Questions {
        &self.questions
    }

    /// Starts a fresh run, whose clock begins at `clock` microseconds.
    pub fn launch(&self, size: usize, clock: u64) -> Result<Conversation<'_>, NoStart> {
        let mut talk = self.run(size, clock, &self.answers.borrow())?;
        if !self.shows_a_start(talk.seen(), size) && !self.has_searched_in_vain.get() {
            let may_be_our_doing = talk.seen().is_waiting() || !self.answers.borrow().is_empty();
            if may_be_our_doing {
                self.search(size, clock);
                talk = self.run(size, clock, &self.answers.borrow())?;
            }
        }
        let (seen, has_answered) = (talk.seen(), !self.answers.borrow().is_empty());
        if may_be_in_play(seen, size) || !(seen.is_waiting() || has_answered) {
            return Ok(talk);
        }
        Err(NoStart::Doubt(talk.doubt(seen.unexpected("the board"))))
    }

    fn run(&self, size: usize, clock: u64, answers: &[Answer]) -> Result<Conversation<'_>, Stop> {
        let launch =
            Launch { args: vec![size.to_string()], clock: Some(clock), ..Launch::default() };
        let mut talk = self.launcher.launch(launch)?;
        for answer in answers {
            match answer {
                _ if !talk.seen().is_waiting() => break,
                Answer::Size => talk.say(&size.to_string()),
                Answer::Text(text) => talk.say(text),
            }
        }
        self.questions.pass_asides(&mut talk);
        Ok(talk)
    }

    /// Whether the screen has a board that could be the start, and not just an example of the goal.
    fn shows_a_start(&self, seen: &Seen, size: usize) -> bool {
        match FirstBoard::on(seen, size) {
            FirstBoard::CountsDown(_) => true,
            FirstBoard::Other(read) => self.is_random && !read.board.is_solved(),
            FirstBoard::Unreadable { .. } => false,
        }
    }

    fn search(&self, size: usize, clock: u64) {
        let mut search = Search {
            opener: self,
            size,
            clock,
            trials: self.launcher.trials().within(MAX_RUNS),
            second_best: None,
        };
        let found = search.go_on_from(&[], &[]);
        self.has_searched_in_vain.set(found.is_none());
        if let Some(answers) = found.or(search.second_best) {
            self.answers.replace(answers);
        }
    }
}

/// A search for the answers that lead to a proper start, each try in a fresh run.
struct Search<'a, 'run> {
    opener: &'a Opener<'run>,
    size: usize,
    clock: u64,
    trials: Trials<'a>,
    /// The first answers that led to something like a game, for a program whose start is wrong.
    second_best: Option<Vec<Answer>>,
}

impl Search<'_, '_> {
    /// The answers that lead to a start, if any begin with these, which were given to the questions `asked`.
    fn go_on_from(&mut self, answers: &[Answer], asked: &[String]) -> Option<Vec<Answer>> {
        let opener = self.opener;
        let talk = opener.run(self.size, self.clock, answers).ok()?;
        let (seen, question) = (talk.seen(), shape(talk.seen().question_text()));
        // A question that comes again has refused its answer, or was the one for a tile all along.
        let is_asked_again = asked.contains(&question) || seen.text().trim().is_empty();
        if !answers.is_empty() && seen.is_waiting() && is_asked_again {
            return None;
        }
        if opener.shows_a_start(seen, self.size) {
            return Some(answers.to_vec());
        }
        if !seen.is_waiting() {
            return None;
        }
        let texts = [String::new()].into_iter().chain(candidates(&opener.launcher, talk.printed()));
        let mut next = Vec::from_iter([Answer::Size].into_iter().chain(texts.map(Answer::Text)));
        if may_be_in_play(seen, self.size) {
            self.second_best.get_or_insert_with(|| answers.to_vec());
            next.truncate(MAX_ANSWERS_IN_PLAY);
        }
        drop(talk);
        if answers.len() == MAX_QUESTIONS {
            return None;
        }
        let asked = [asked, &[question]].concat();
        let longer = next.into_iter().map(|answer| [answers, &[answer]].concat());
        let (_, found) = self.trials.first(longer, |answers| self.go_on_from(answers, &asked))?;
        Some(found)
    }
}

/// Whether the screen has digits enough for a board, or is known to ask for a tile.
fn may_be_in_play(seen: &Seen, size: usize) -> bool {
    surely_asks_for_a_tile(seen) || Screen::of(seen.text()).has_enough_digits(size)
}
