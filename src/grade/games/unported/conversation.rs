//! Types answers to a program, and keeps what it has said and what it now asks.

use crate::grade::dialogue::prompts::{self, Prompts, Question, Topic, Vocabulary, question};
use crate::grade::games::unported::{Failure, clip};
use crate::grade::games::unported::{Program, ProgramState};
use crate::text::pattern;

/// How many questions that are no part of a move may come in a row.
const MOST_ASIDES: usize = 12;
/// A menu is looked for in this many lines above its question.
const MENU_LINES: usize = 8;

/// A game's reading of a program's output, as it arrives.
pub trait Listener {
    /// Forgets what was heard, since part of a move is about to be typed.
    fn clear(&mut self) {}

    fn hear(&mut self, _reply: &str) {}

    /// Whether the game has been declared over, after which nothing is answered.
    fn has_ended(&self) -> bool {
        false
    }

    /// Whether a program may wait for input after `line`, though it asks nothing.
    fn may_wait_after(&self, _line: &str) -> bool {
        false
    }
}

/// For a game that reads only [`Conversation::heard`].
impl Listener for () {}

/// One run of a program, as questions and answers.
pub struct Conversation<'a, T> {
    pub program: Box<dyn Program + 'a>,
    prompts: &'a Prompts<T>,
    /// All that it has printed.
    pub transcript: String,
    /// Where [`Self::heard`] and [`Self::reply`] begin in the transcript.
    heard_from: usize,
    reply_from: usize,
    pub question: Question<T>,
    pub state: ProgramState,
    asides: usize,
}

impl<'a, T: Topic> Conversation<'a, T> {
    /// Hears a program that has just started, up to its first question that is not a pause.
    pub fn open(
        program: Box<dyn Program + 'a>,
        prompts: &'a Prompts<T>,
        listener: &mut impl Listener,
    ) -> Self {
        let mut talk = Self {
            program,
            prompts,
            transcript: String::new(),
            heard_from: 0,
            reply_from: 0,
            question: Question::NONE,
            state: ProgramState::Waiting,
            asides: 0,
        };
        talk.listen(listener);
        talk.pass_pauses(listener);
        talk
    }

    fn listen(&mut self, listener: &mut impl Listener) {
        let is_known = |line: &str| self.prompts.is_known(line) || listener.may_wait_after(line);
        let reply = self.program.read(&is_known);
        listener.hear(&reply.text);
        self.reply_from = self.transcript.len();
        self.transcript.extend([&reply.text, "\n"]);
        self.question = match reply.state {
            ProgramState::Waiting => self.prompts.understand_last(&reply.text),
            _ => Question::NONE,
        };
        self.state = reply.state;
    }

    fn pass_pauses(&mut self, listener: &mut impl Listener) {
        while self.question.topic == T::PAUSE
            && !listener.has_ended()
            && self.say_aside("", listener).is_ok()
        {}
    }

    /// Types part of a move, and hears what follows, up to the next question that is not a pause.
    pub fn say(&mut self, key: &str, listener: &mut impl Listener) {
        let asked = self.question.clone();
        listener.clear();
        (self.heard_from, self.asides) = (self.transcript.len(), 0);
        self.program.send(key);
        self.listen(listener);
        // C's `scanf` passes over a blank line without asking again.
        if key.is_empty() && self.is_waiting() && self.heard().trim().is_empty() {
            self.question = asked;
        }
        self.pass_pauses(listener);
    }

    /// Answers a question that is no part of a move.
    pub fn say_aside(&mut self, key: &str, listener: &mut impl Listener) -> Result<(), Failure> {
        self.asides += 1;
        if self.asides > MOST_ASIDES {
            let asked = self.quoted_question();
            return Err(Failure::failed(format!(
                "the program keeps asking {asked}, though it is answered with `{key}`"
            )));
        }
        self.program.send(key);
        self.listen(listener);
        Ok(())
    }

    pub fn is_waiting(&self) -> bool {
        matches!(self.state, ProgramState::Waiting)
    }

    /// The crash, or the limit passed, that has ended the program.
    pub fn stop(&self) -> Option<&Failure> {
        match &self.state {
            ProgramState::Stopped(failure) => Some(failure),
            _ => None,
        }
    }

    /// What it has printed since the last answer that was part of a move.
    pub fn heard(&self) -> &str {
        &self.transcript[self.heard_from..]
    }

    /// What it has printed since the last answer of any kind.
    pub fn reply(&self) -> &str {
        &self.transcript[self.reply_from..]
    }

    pub fn question_text(&self) -> &str {
        question(self.reply())
    }

    fn quoted_question(&self) -> String {
        format!("`{}`", clip(&self.question_text().replace('\n', " "), 120))
    }

    /// The key that the question, or a menu between it and the board, offers for something.
    pub fn key_for(&self, vocabulary: Vocabulary) -> Option<String> {
        let lines = self.reply().lines().rev();
        let menu = lines.take_while(|line| !line.contains('|') && !line.contains("[["));
        menu.filter(|line| !line.trim().is_empty())
            .take(MENU_LINES)
            .find_map(|line| prompts::key_for(line, vocabulary))
    }

    /// An empty answer, if the question says that Enter alone stands for something.
    pub fn blank_for(&self, vocabulary: Vocabulary) -> Option<String> {
        let question = self.question_text();
        let is_offered =
            pattern!(r"(?i)\b(press|hit|blank|nothing|empty)\b|\b(enter|return)\W* (to|for)\b")
                .is_match(question);
        (is_offered && prompts::mentions(question, vocabulary)).then(String::new)
    }

    /// A player's name that has not been given yet, and that no game takes for a side or a move.
    pub fn fresh_name(&self) -> String {
        let is_new = |name: &&str| !self.program.typed().iter().any(|typed| typed == name);
        ["Sam", "Kim", "Lee"].into_iter().find(is_new).unwrap_or("Pat").to_owned()
    }

    /// The failure of a program that has stopped, or asks something other than `wanted`.
    pub fn unexpected(&self, wanted: &str) -> Failure {
        let (is_silent, asked) = (self.transcript.trim().is_empty(), self.quoted_question());
        let (what, help) = match &self.state {
            ProgramState::Stopped(failure) => return (**failure).clone(),
            ProgramState::Finished if is_silent => ("printed nothing and ended;".into(), ""),
            ProgramState::Finished => ("ended where".into(), ""),
            _ if is_silent => ("printed nothing and waits for input;".into(), ""),
            _ if self.question_text().is_empty() => {
                ("waits for input without a question;".into(), "")
            }
            _ if self.question.topic == T::UNKNOWN => (
                format!("asks {asked}, which nobody answers;"),
                "\nan assignment can give the answer under [answers], or say what it asks under [prompts]",
            ),
            _ => (format!("asks {asked} where"), ""),
        };
        Failure::failed(format!("the program {what} we looked for {wanted}{help}"))
            .with_output(self.reply())
    }
}
