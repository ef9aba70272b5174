//! Types numbers to a program, and writes down what it draws and says. Nothing here judges.
//!
//! `opening` brings the program to its first board. From there the `reader` finds each board on the
//! `screen`, and tells a refusal or a win from the program's `wording`. `questions` knows which of
//! them ask for a tile, and `other_way` looks into a program that does not seem to take numbers at all.

mod opening;
mod other_way;
mod questions;
mod reader;
mod screen;
mod wording;

pub use opening::{NoStart, Opener};
pub use other_way::other_way_to_move;
pub use questions::{Questions, shape};
pub use reader::{Drawn, FirstBoard, Reader, Reading, cells_of};
pub use wording::{Said, Topic};

use super::scripts::after_typing;
use crate::games::fifteen::rules::Position;
use crate::grade::dialogue;

/// Nothing is read as it arrives, since a screen is best read with the expected board in mind.
#[derive(Clone, Default)]
pub struct RawScreen;

impl dialogue::Screen for RawScreen {
    type Topic = Topic;
}

pub type Launcher<'a> = dialogue::Launcher<'a, RawScreen>;
pub type Conversation<'a> = dialogue::Conversation<'a, RawScreen>;
pub type Seen = dialogue::Seen<RawScreen>;
pub type Transcript = dialogue::Transcript<Step, RawScreen>;

/// What the driver did, and what it then read.
pub enum Step {
    Started(Box<FirstBoard>, Reading),
    Typed(i64, Reading),
}

/// Where one run is played from.
#[derive(Clone, Copy)]
pub struct Setup {
    pub start: Position,
    /// When the program's clock began, in microseconds.
    pub clock: u64,
    /// The program is to shuffle its start.
    pub is_random: bool,
    /// The drawing is known to be wrong, so the game goes by the program's words alone.
    pub is_blind: bool,
}

/// Drives one run of a program.
pub struct Driver<'a> {
    talk: Conversation<'a>,
    reader: Reader,
    transcript: Transcript,
    /// The board to which the numbers typed so far lead.
    board: Position,
    questions: &'a Questions,
    /// The numbers that the first screen speaks of. It may have offered one as the way to quit.
    mentioned: Vec<i64>,
}

impl<'a> Driver<'a> {
    /// Takes over a program that shows its `first` board, and writes that down.
    pub fn new(
        mut talk: Conversation<'a>,
        first: FirstBoard,
        setup: &Setup,
        questions: &'a Questions,
    ) -> Self {
        let mut reader = Reader::new(talk.seen(), setup);
        let reading = reader.read(talk.seen(), &setup.start, &setup.start);
        let mut transcript = Transcript::default();
        transcript.push(talk.entry(Step::Started(Box::new(first), reading)));
        let mentioned = wording::numbers_mentioned(talk.printed());
        Self { talk, reader, transcript, board: setup.start, questions, mentioned }
    }

    /// Types `number`, unless it is meant as a mistake and this program may take it for "quit".
    pub fn type_number(&mut self, number: i64) {
        let before = self.board;
        if self.mentioned.contains(&number) && before.tile(number).is_none() {
            return;
        }
        self.board = after_typing(&before, number);
        let question = self.talk.seen().question_text().to_owned();
        self.talk.say(&number.to_string());
        self.questions.pass_asides(&mut self.talk);
        let reading = self.reader.read(self.talk.seen(), &before, &self.board);
        if before != self.board
            && matches!(reading.drawn, Drawn::Expected { has_changed: true, .. })
        {
            self.questions.note_a_slide_at(&question);
        }
        self.transcript.push(self.talk.entry(Step::Typed(number, reading)));
    }

    pub fn transcript(&self) -> &Transcript {
        &self.transcript
    }

    /// The question after each number, behind the first. It is `None` where the program has stopped.
    pub fn asked(&self) -> Vec<Option<String>> {
        let screens = self.transcript.entries().iter().map(|entry| &entry.seen);
        screens.map(|seen| seen.is_waiting().then(|| seen.question_text().to_owned())).collect()
    }

    /// All that the program has printed.
    pub fn printed(&self) -> &str {
        self.talk.printed()
    }
}
