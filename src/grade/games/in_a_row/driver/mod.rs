//! Plays a program by a [`Dialogue`], and writes down what it shows.
//!
//! The `terminal` runs the program, and a `spelling` gives the lines to type for a cell. Each [`Step`]
//! of the transcript holds the driver's reading of the reply, so that the judge needs no layout and
//! no prompts. Prompts are learnt by their effect: a question asks for a move if a move typed there
//! has appeared on the board.

mod dialogue;
mod spelling;
mod step;
mod terminal;

pub use dialogue::{Dialogue, GameEnd, Opponent, Phrases};
pub use spelling::{Form, Place, Spelling, Symmetry};
pub use step::{Action, Entry, Step, Transcript, View};
pub use terminal::{Seen, Terminal};

use dialogue::Prompt;
use terminal::Run;

use super::fault::Keys;
use super::screen::Page;
use super::screen::questions::question_among;
use super::script::{Input, TrueGame};
use crate::games::in_a_row::notation::wording::{self, shape};
use crate::grade::dialogue::{Stop, is_a_crash_report};

/// A new game's board may show a computer's opening, or an example, but no more marks than this.
const MAX_MARKS_AT_THE_START: usize = 2;

/// How many questions that are no part of a move are answered in a row.
const MAX_ASIDES: usize = 3;

/// What to do when a mistake is not followed by a question for a move.
#[derive(Clone, Copy, PartialEq)]
pub enum AfterAMistake {
    GoOn,
    /// A refusal may be followed by a pause that says nothing of Enter.
    PressEnter,
}

/// One game with the program.
pub struct Driver<'a> {
    run: Run<'a>,
    dialogue: &'a Dialogue,
    after_a_mistake: AfterAMistake,
    /// The shape of the question at which the program waits.
    question: String,
    transcript: Transcript,
}

/// The lines of one input, and the replies to them.
#[derive(Default)]
struct Exchange {
    keys: Vec<String>,
    /// Where each line was typed.
    prompts: Vec<Prompt>,
    printed: String,
}

impl<'a> Driver<'a> {
    /// Starts a fresh run, and takes it as far as the first move.
    pub fn open(
        terminal: &'a Terminal<'_>,
        dialogue: &'a Dialogue,
        after_a_mistake: AfterAMistake,
        clock: u64,
    ) -> Result<Self, Stop> {
        let run = terminal.open_at(&dialogue.opening, clock)?;
        let (greeting, printed) = (run.talk().printed().to_owned(), run.seen().text().to_owned());
        let page = dialogue.layout.read(&printed);
        let question = question_among(&page.text);
        if run.seen().is_waiting() {
            dialogue.phrases.add_prompts([Prompt { line: 0, question: question.clone() }]);
        }
        let transcript = Transcript::default();
        let mut driver = Self { run, dialogue, after_a_mistake, question, transcript };
        // A fuller board above the last is only an example.
        let view = View { board: page.boards.last().cloned(), ..driver.view(&printed, &page, 0) };
        driver.write_down(Action::Open { greeting, clock }, Vec::new(), view);
        Ok(driver)
    }

    pub fn transcript(&self) -> &Transcript {
        &self.transcript
    }

    /// All that the program has printed in this run.
    pub fn printed(&self) -> &str {
        self.run.talk().printed()
    }

    /// Whether a move has been followed by a question that is not known to ask for the next.
    pub fn is_at_a_new_question(&self) -> bool {
        let last = self.last_step();
        matches!(last.action, Action::Move(_)) && !last.view.asks_for_a_move
    }

    /// The question that followed the last mistake, unless it is known to ask for a move.
    pub fn new_question_after_a_mistake(&self) -> Option<String> {
        let mut steps = self.transcript.entries().iter().map(|entry| &entry.step);
        let view = &steps.rfind(|step| matches!(step.action, Action::Mistake { .. }))?.view;
        if view.asks_for_a_move { None } else { Some(view.question.clone()) }
    }

    /// Types a cell that is free in `game`.
    pub fn make_move(&mut self, cell: usize, game: &TrueGame) {
        let Exchange { keys, prompts, printed } = self.enter(Input::Cell(cell));
        let (page, marks) = (self.dialogue.layout.read(&printed), game.moves().len());
        if page.fullest().is_some_and(|board| board.shows_move(cell, marks)) {
            self.learn_from_a_move(prompts);
        }
        self.write_down(Action::Move(cell), keys, self.view(&printed, &page, marks));
    }

    /// Types what is no legal move in `game`.
    pub fn make_mistake(&mut self, input: Input, game: &TrueGame) {
        let may_mean_quit = self.may_mean_quit(input);
        let mut exchange = self.enter(input);
        if self.after_a_mistake == AfterAMistake::PressEnter && !self.is_at_line(0) {
            exchange.printed += &self.say("");
        }
        self.read_and_write_down(Action::Mistake { input, may_mean_quit }, exchange, game);
    }

    /// Whether `input` could be the program's key for giving up, in whatever words it has offered
    /// that. An empty line cannot be shown, so it always could be.
    fn may_mean_quit(&self, input: Input) -> bool {
        let spelling = &self.dialogue.spelling;
        let key = match input {
            Input::Cell(_) => return false,
            Input::Bad(_) => spelling.keys_for(input).pop().unwrap_or_default(),
            Input::HalfBad(bad, _) => spelling.bad_number(bad),
        };
        let lines = self.printed().lines().filter(|line| wording::has_words(line));
        let mut words =
            lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '-'));
        key.is_empty() || words.any(|word| word.eq_ignore_ascii_case(&key))
    }

    /// Types one more cell, though `game` is over.
    pub fn move_after_the_end(&mut self, game: &TrueGame) {
        let exchange = self.enter(Input::Cell(game.first_free_cell().unwrap_or(0)));
        self.read_and_write_down(Action::MoveAfterTheEnd, exchange, game);
    }

    /// Types the lines of `input`, for as long as the program takes them.
    fn enter(&mut self, input: Input) -> Exchange {
        let spelling = &self.dialogue.spelling;
        let menu_lines = spelling.form.menu_lines();
        // After a refusal, the menu may not come again.
        let first = if self.is_at_line(menu_lines) && !self.is_at_line(0) { menu_lines } else { 0 };
        let mut exchange = Exchange::default();
        for (line, key) in spelling.keys_for(input).into_iter().enumerate().skip(first) {
            // A bad row may be refused before the column is asked for.
            let is_refused =
                !matches!(input, Input::Cell(_)) && line > menu_lines && !self.is_at_line(line);
            if is_refused || !self.run.seen().is_waiting() {
                break;
            }
            exchange.prompts.push(self.as_prompt(line));
            exchange.printed += &self.say(&key);
            if line >= menu_lines {
                exchange.keys.push(key);
            }
        }
        exchange
    }

    /// Types a line, and answers any asides that follow. Returns all that the program says.
    fn say(&mut self, line: &str) -> String {
        let (mut printed, mut line) = (String::new(), line.to_owned());
        for _ in 0..=MAX_ASIDES {
            let reply = self.run.say(&line);
            self.question = question_among(&self.dialogue.layout.read(reply).text);
            printed += reply;
            match self.dialogue.asides.answer_to(&self.question) {
                Some(answer) => line = answer,
                None => break,
            }
        }
        printed
    }

    fn as_prompt(&self, line: usize) -> Prompt {
        Prompt { line, question: self.question.clone() }
    }

    /// Whether the program is known to be asking for this line of a move.
    fn is_at_line(&self, line: usize) -> bool {
        self.run.seen().is_waiting() && self.dialogue.phrases.has_prompt(&self.as_prompt(line))
    }

    /// Learns from a move that has appeared on the board, having been typed at `prompts`.
    fn learn_from_a_move(&self, prompts: Vec<Prompt>) {
        let (before, phrases) = (self.last_step(), &self.dialogue.phrases);
        // A greeting and a refusal are not what is said in ordinary play.
        match before.action {
            Action::Open { .. } => phrases.add_prompts(prompts),
            Action::Move(_) => {
                phrases.add_prompts(prompts);
                phrases.add_lines_in_play(&before.view.text);
            }
            Action::Mistake { .. } | Action::MoveAfterTheEnd => {}
        }
    }

    /// The reading of what was `printed` in a game that had so many `marks`.
    fn view(&self, printed: &str, page: &Page<'_>, marks: usize) -> View {
        let has_crashed = self.run.seen().crash().is_some();
        let own = page.text.iter().take_while(|line| !(has_crashed && is_a_crash_report(line)));
        let mut new_lines = Vec::from_iter(own);
        new_lines.retain(|line| {
            wording::has_words(line) && !self.dialogue.phrases.is_said_in_play(line)
        });
        let drawn = page.text.iter().filter(|line| !wording::has_words(line)).count();
        View {
            has_unread_drawing: page.boards.is_empty() && drawn >= self.dialogue.layout.size(),
            printed: printed.to_owned(),
            board: page.fullest().cloned(),
            text: page.text.iter().copied().map(String::from).collect(),
            question: self.question.clone(),
            asks_for_a_move: self.is_at_line(0),
            starts_again: page.boards.last().is_some_and(|board| {
                board.marks() < marks && board.marks() <= MAX_MARKS_AT_THE_START
            }),
            has_new_words: !new_lines.is_empty(),
            announces_something: new_lines.iter().any(|line| shape(line) != self.question),
        }
    }

    fn read_and_write_down(&mut self, action: Action, exchange: Exchange, game: &TrueGame) {
        let page = self.dialogue.layout.read(&exchange.printed);
        let view = self.view(&exchange.printed, &page, game.moves().len());
        self.write_down(action, exchange.keys, view);
    }

    fn write_down(&mut self, action: Action, keys: Vec<String>, view: View) {
        self.transcript.push(self.run.entry(Step { action, keys: Keys(keys), view }));
    }

    fn last_step(&self) -> &Step {
        &self.transcript.entries().last().expect("the opening is written down at once").step
    }
}
