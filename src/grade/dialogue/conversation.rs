//! Types answers to a program, and keeps what it has said.

use std::cell::Cell;
use std::rc::Rc;

use super::prompts::{Prompts, Topic};
use super::{Doubt, Entry, File, Program, Screen, Seen, Stop, how_to_answer};
use crate::text::phrase::{key_name, last_lines};

/// The names that we give to players.
pub const PLAYER_NAMES: [&str; 4] = ["Sam", "Kim", "Lee", "Pat"];
/// How many questions that are no part of a move may come in a row.
const MAX_ASIDES: usize = 12;
/// A doubt quotes so many of the last replies, and so many lines of each but the last.
const MAX_QUOTED_REPLIES: usize = 8;
const MAX_QUOTED_LINES: usize = 3;

/// Tells a line after which a program may wait for input, though it asks nothing that we know.
pub type WaitSign<'a> = Box<dyn Fn(&str) -> bool + 'a>;

/// One run of a program, as questions and answers.
pub struct Conversation<'a, S: Screen> {
    program: Box<dyn Program + 'a>,
    prompts: &'a Prompts<S::Topic>,
    wait_sign: Option<WaitSign<'a>>,
    /// The launcher's count.
    hangs: &'a Cell<usize>,
    printed: String,
    /// For each reply, how many lines had been typed before it, and where it begins in `printed`.
    replies: Vec<(usize, usize)>,
    /// Shared with the transcript, which would otherwise copy it for each step.
    seen: Rc<Seen<S>>,
    asides: usize,
    /// How many of the lines typed are in an [`Entry`] already.
    written_down: usize,
    /// The last question that we did not understand, and the place of its reply.
    unknown: Option<(String, usize)>,
}

impl<'a, S: Screen> Conversation<'a, S> {
    pub(super) fn open(
        program: Box<dyn Program + 'a>,
        prompts: &'a Prompts<S::Topic>,
        wait_sign: Option<WaitSign<'a>>,
        hangs: &'a Cell<usize>,
        screen: S,
    ) -> Self {
        let seen = Rc::new(Seen::on(screen));
        let mut talk = Self {
            program,
            prompts,
            wait_sign,
            hangs,
            printed: String::new(),
            replies: Vec::new(),
            seen,
            asides: 0,
            written_down: 0,
            unknown: None,
        };
        talk.listen();
        talk.pass_pauses();
        talk
    }

    pub fn seen(&self) -> &Seen<S> {
        &self.seen
    }

    /// All that the program has printed in this run.
    pub fn printed(&self) -> &str {
        &self.printed
    }

    /// Every line typed so far, the assignment's fixed answers included.
    pub fn typed(&self) -> &[String] {
        self.program.typed()
    }

    /// The lines typed since the last [`entry`](Self::entry).
    pub fn newly_typed(&self) -> &[String] {
        &self.typed()[self.written_down..]
    }

    /// The files in its folder that it has made or changed.
    pub fn written_files(&self) -> Vec<File> {
        self.program.written()
    }

    /// Where the system cannot show that a program is reading, such a sign spares a second's wait.
    pub fn may_wait_after(&mut self, sign: impl Fn(&str) -> bool + 'a) {
        self.wait_sign = Some(Box::new(sign));
    }

    /// Types part of a move, and hears what follows, up to the next question that is not a pause.
    pub fn say(&mut self, key: &str) {
        let cleared = Rc::new(self.seen.cleared());
        let before = std::mem::replace(&mut self.seen, cleared);
        self.asides = 0;
        self.program.send(key);
        self.listen();
        // C's `scanf` passes over a blank line without asking again.
        if key.is_empty() && self.seen.is_waiting() && self.seen.text().trim().is_empty() {
            Rc::make_mut(&mut self.seen).keep_question_of(&before);
        }
        self.pass_pauses();
        if self.seen.stop().is_some_and(Stop::is_a_hang) {
            self.hangs.set(self.hangs.get() + 1);
        }
    }

    /// Answers a question that is no part of a move, unless such questions do not end.
    pub fn say_aside(&mut self, key: &str) -> Result<(), Doubt> {
        self.asides += 1;
        if self.asides > MAX_ASIDES {
            let asked = self.seen.short_question();
            return Err(self.doubt(format!(
                "the program keeps asking `{asked}`, though it is answered with `{key}`"
            )));
        }
        self.program.send(key);
        self.listen();
        Ok(())
    }

    /// A doubt that quotes the end of this run.
    pub fn doubt(&self, reason: impl ToString) -> Doubt {
        Doubt::new(reason).showing(self.excerpt())
    }

    /// The last few replies, with the lines that were typed between them. If the run got no further than
    /// a question that we do not understand, it also says how to answer that.
    pub fn excerpt(&self) -> String {
        let quoted = self.quote(self.replies.len().saturating_sub(MAX_QUOTED_REPLIES));
        match &self.unknown {
            Some((question, reply)) if reply + 2 >= self.replies.len() => {
                format!("{quoted}\n{}", how_to_answer(question))
            }
            _ => quoted,
        }
    }

    /// The first few replies, in the same form.
    pub fn opening_excerpt(&self) -> String {
        self.quote(0)
    }

    fn quote(&self, first: usize) -> String {
        let mut lines = Vec::new();
        for index in (first..self.replies.len()).take(MAX_QUOTED_REPLIES) {
            let ((typed, from), next) = (self.replies[index], self.replies.get(index + 1));
            if let Some(answer) = self.typed()[..typed].last() {
                lines.push(format!("  typed {}", key_name(answer)));
            }
            let reply = last_lines(&self.printed[from..next.map_or(self.printed.len(), |it| it.1)]);
            let surplus =
                next.map_or(0, |_| reply.lines().count().saturating_sub(MAX_QUOTED_LINES));
            lines.extend(reply.lines().skip(surplus).map(|line| format!("  | {line}")));
        }
        lines.join("\n")
    }

    /// Ends the program's input, as Ctrl-D would, and waits for it to end. What it prints is not kept.
    pub fn hang_up(&mut self) {
        self.program.end_input();
        self.program.read(&|_| false);
    }

    /// Writes down `step`, with what has been typed since the last one and what is now seen.
    pub fn entry<Step>(&mut self, step: Step) -> Entry<Step, S> {
        let typed = self.newly_typed().to_vec();
        self.written_down += typed.len();
        Entry { step, typed, seen: Rc::clone(&self.seen) }
    }

    /// A player's name that has not been given yet, and that no game takes for a side or a move.
    pub fn fresh_name(&self) -> String {
        let mut unused =
            PLAYER_NAMES.into_iter().filter(|name| !self.typed().iter().any(|it| it == name));
        unused.next().unwrap_or(PLAYER_NAMES[3]).to_owned()
    }

    fn listen(&mut self) {
        let is_known = |line: &str| {
            self.prompts.is_known(line) || self.wait_sign.as_ref().is_some_and(|sign| sign(line))
        };
        self.replies.push((self.program.typed().len(), self.printed.len()));
        let reply = self.program.read(&is_known);
        self.printed.extend([&reply.text, "\n"]);
        Rc::make_mut(&mut self.seen).add(reply, self.prompts);
        if self.seen.topic() == S::Topic::UNKNOWN
            && self.seen.is_waiting()
            && self.seen.question_text().contains(char::is_alphabetic)
        {
            self.unknown = Some((self.seen.question_text().to_owned(), self.replies.len() - 1));
        }
    }

    fn pass_pauses(&mut self) {
        while self.seen.topic() == S::Topic::PAUSE && !self.seen.screen().has_ended() {
            if self.say_aside("").is_err() {
                break;
            }
        }
    }
}
