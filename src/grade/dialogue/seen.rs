//! What a program has shown since the last answer.

use std::fmt;

use super::prompts::{self, Prompts, Question, Topic, Vocabulary, question};
use super::{Breach, Doubt, ProgramState, Reply, Stop};
use crate::text::pattern;
use crate::text::phrase::clip;

/// A menu is looked for in this many lines above its question.
const MAX_MENU_LINES: usize = 8;

/// A game's reading of what a program prints, built up a reply at a time.
pub trait Screen: Clone + Default {
    /// What the game's programs ask about.
    type Topic: Topic;

    /// The blank screen that follows this one, in a program that is read in the same way.
    fn cleared(&self) -> Self {
        Self::default()
    }

    fn read(&mut self, _reply: &str) {}

    /// The last reply's question, if trials have shown what it is for. Otherwise its words are read.
    fn learnt_question(&self) -> Option<Question<Self::Topic>> {
        None
    }

    /// Whether the game has been declared over, after which no pause is answered.
    fn has_ended(&self) -> bool {
        false
    }
}

/// What a program has printed since the last answer that was part of a move, and what it does now.
///
/// Pauses and other asides do not divide it, so it is all that a player would have on the screen.
#[derive(Clone)]
pub struct Seen<S: Screen> {
    text: String,
    /// Where the reply to the last answer of any kind begins in `text`.
    reply_from: usize,
    screen: S,
    question: Question<S::Topic>,
    state: ProgramState,
    /// Whether the program has printed anything at all in this run.
    has_printed: bool,
}

impl<S: Screen> Seen<S> {
    /// What is seen of a program that has just been started, on a blank `screen`.
    pub fn on(screen: S) -> Self {
        Self {
            text: String::new(),
            reply_from: 0,
            screen,
            question: Question::NONE,
            state: ProgramState::Waiting,
            has_printed: false,
        }
    }

    /// The blank screen that follows this one, once part of a move has been typed.
    pub(super) fn cleared(&self) -> Self {
        Self { has_printed: self.has_printed, ..Self::on(self.screen.cleared()) }
    }

    /// Adds what the program printed after one more answer.
    pub fn add(&mut self, reply: Reply, prompts: &Prompts<S::Topic>) {
        self.screen.read(&reply.text);
        self.reply_from = self.text.len();
        self.text.extend([&reply.text, "\n"]);
        self.has_printed |= !reply.text.trim().is_empty();
        self.question = match reply.state {
            ProgramState::Waiting => self
                .screen
                .learnt_question()
                .unwrap_or_else(|| prompts.understand_last(&reply.text)),
            _ => Question::NONE,
        };
        self.state = reply.state;
    }

    /// Takes the program to be asking `earlier`'s question still.
    pub(super) fn keep_question_of(&mut self, earlier: &Self) {
        self.question = earlier.question.clone();
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// What it has printed since the last answer of any kind.
    pub fn reply(&self) -> &str {
        &self.text[self.reply_from..]
    }

    pub fn screen(&self) -> &S {
        &self.screen
    }

    pub fn question(&self) -> &Question<S::Topic> {
        &self.question
    }

    pub fn topic(&self) -> S::Topic {
        self.question.topic
    }

    pub fn question_text(&self) -> &str {
        question(self.reply())
    }

    pub fn is_waiting(&self) -> bool {
        matches!(self.state, ProgramState::Waiting)
    }

    /// The crash, or the limit passed, that has ended the program.
    pub fn stop(&self) -> Option<&Stop> {
        match &self.state {
            ProgramState::Stopped(stop) => Some(stop),
            _ => None,
        }
    }

    /// The same, unless it is an exit status alone. Many programs leave by `exit(1)` or `sys.exit("X wins")`.
    pub fn crash(&self) -> Option<&Stop> {
        let stop = self.stop()?;
        match stop.breach() {
            Some(Breach::ExitStatus(_)) if !is_a_crash_report(&self.text) => None,
            _ => Some(stop),
        }
    }

    /// The [`text`](Self::text), without the report of a crash that its language has added.
    pub fn own_text(&self) -> &str {
        if self.crash().is_none() {
            return &self.text;
        }
        let own = self.text.split_inclusive('\n').take_while(|line| !is_a_crash_report(line));
        &self.text[..own.map(str::len).sum()]
    }

    /// The key that the question, or a menu between it and the board, offers for something.
    pub fn key_for(&self, vocabulary: Vocabulary) -> Option<String> {
        let lines = self.reply().lines().rev();
        let menu = lines.take_while(|line| !line.contains('|') && !line.contains("[["));
        menu.filter(|line| !line.trim().is_empty())
            .take(MAX_MENU_LINES)
            .find_map(|line| prompts::key_for(line, vocabulary))
    }

    /// Whether the question says that Enter alone stands for something.
    pub fn offers_enter_for(&self, vocabulary: Vocabulary) -> bool {
        let question = self.question_text();
        pattern!(r"(?i)\b(press|hit|blank|nothing|empty)\b|\b(enter|return)\W* (to|for)\b")
            .is_match(question)
            && prompts::mentions(question, vocabulary)
    }

    /// What a program that has not [stopped](Self::stop) does in place of what was `wanted`.
    pub fn unexpected(&self, wanted: impl Into<String>) -> Unexpected {
        let instead = match (self.is_waiting(), self.has_printed) {
            (false, false) => Instead::EndsInSilence,
            (false, true) => Instead::Ends,
            (true, false) => Instead::WaitsInSilence,
            _ if self.question_text().is_empty() => Instead::Waits,
            _ if self.topic() == S::Topic::UNKNOWN => Instead::AsksUnknown(self.short_question()),
            _ => Instead::Asks(self.short_question()),
        };
        Unexpected { wanted: wanted.into(), instead }
    }

    /// The question on one line, for a message.
    pub(super) fn short_question(&self) -> String {
        clip(&self.question_text().replace('\n', " "), 120)
    }
}

/// Whether `text` has the line with which a language begins its report of a crash.
pub fn is_a_crash_report(text: &str) -> bool {
    pattern!(r"Traceback \(|Exception|Runtime error|terminate called").is_match(text)
}

/// A program has done something other than what a driver was waiting for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unexpected {
    wanted: String,
    instead: Instead,
}

/// What a program does where something else was due.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Instead {
    /// It has printed nothing in the whole run.
    EndsInSilence,
    Ends,
    WaitsInSilence,
    /// It waits for input, and has asked nothing.
    Waits,
    /// It asks something that we do not understand, which may be no fault of its own.
    AsksUnknown(String),
    Asks(String),
}

impl Unexpected {
    pub fn instead(&self) -> &Instead {
        &self.instead
    }
}

impl From<Unexpected> for Doubt {
    fn from(unexpected: Unexpected) -> Self {
        Self::new(unexpected)
    }
}

impl fmt::Display for Unexpected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the program ")?;
        match &self.instead {
            Instead::EndsInSilence => write!(f, "printed nothing and ended;"),
            Instead::Ends => write!(f, "ended where"),
            Instead::WaitsInSilence => write!(f, "printed nothing and waits for input;"),
            Instead::Waits => write!(f, "waits for input without a question;"),
            Instead::AsksUnknown(question) => write!(f, "asks `{question}`, which nobody answers;"),
            Instead::Asks(question) => write!(f, "asks `{question}` where"),
        }?;
        write!(f, " we looked for {}", self.wanted)?;
        if let Instead::AsksUnknown(_) = self.instead {
            write!(f, "\nan assignment can say what it asks under [prompts]")?;
        }
        Ok(())
    }
}

#[cfg(test)]
impl<S: Screen> Seen<S> {
    /// The screen of a program that has printed `text`, and is now in `state`.
    pub fn of(text: &str, state: ProgramState) -> Self {
        let mut seen = Self::on(S::default());
        seen.add(Reply { text: text.to_owned(), state }, &Prompts::NONE);
        seen
    }
}
