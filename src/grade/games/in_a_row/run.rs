//! One game against a program: types each step, and follows what comes of it.

use std::collections::{BTreeSet, HashMap};

use super::concern::{Concern, RuleFailure};
use super::endings::Ending;
use super::launcher::{Talk, crash};
use super::layout::{Shown, marks_on};
use super::player::Player;
use super::questions::prompt_among;
use super::script::{BadInput, Plan, Script, Step, TrueGame};
use crate::games::in_a_row::notation::wording::{self, shape};
use crate::games::in_a_row::rules::Side;
use crate::grade::games::unported::{Failure, Kind};
use crate::text::phrase::quote;

/// What came of one game.
pub struct Game {
    pub played: TrueGame,
    /// The side that we played against the computer.
    pub human: Option<Side>,
    pub passes: BTreeSet<Concern>,
    pub failure: Option<RuleFailure>,
    /// The unknown question at which the failure came. It stands only if that is asked after a game.
    pub doubt: Option<String>,
    pub ending: Option<Ending>,
    /// How many of our moves were seen on the board.
    pub landed: usize,
    pub transcript: String,
}

/// What the program printed after a step.
#[derive(Default)]
pub struct Reply {
    pub whole: String,
    pub board: Option<Shown>,
    /// The lines that are no board.
    pub text: Vec<String>,
    /// The shape of the question that it ends with.
    pub prompt: String,
    /// Its last board has fewer marks than the game.
    pub starts_again: bool,
}

/// The end of a run: with a failure, or with nothing left to judge.
pub type Halt = Option<Box<RuleFailure>>;

/// One run of the program.
pub struct Run<'a> {
    pub player: &'a Player<'a>,
    pub talk: Talk<'a>,
    pub game: Game,
    pub script: Script,
    pub reply: Reply,
    /// The side that each symbol stands for, and each side's own.
    pub sides: HashMap<String, Side>,
    pub symbols: [Option<String>; 2],
    /// What was said before the first move, and before each of a side's moves.
    pub greeting: String,
    pub turns: [Vec<Vec<String>>; 2],
    /// What was wrong with each step so far that was no move, and with the last step.
    pub mistakes: Vec<Concern>,
    pub last_mistake: Option<Concern>,
    /// The failure that it was, if the last reply proves to have been the end.
    pub if_ended: Option<Halt>,
    /// The last step as it was typed, for messages.
    pub typed: String,
}

impl<'a> Run<'a> {
    pub fn play(
        player: &'a Player<'a>,
        talk: Talk<'a>,
        plan: Plan<'_>,
        presses_enter: bool,
    ) -> Game {
        let game = player.new_game();
        let (script, reply, sides, symbols, turns, mistakes, last_mistake, if_ended, typed) =
            Default::default();
        let greeting = talk.transcript.clone();
        let mut run = Self {
            player,
            talk,
            game,
            script,
            reply,
            sides,
            symbols,
            greeting,
            turns,
            mistakes,
            last_mistake,
            if_ended,
            typed,
        };
        let halt = run.begin().and_then(|()| run.follow(plan, presses_enter));
        run.game.failure = halt.err().flatten().map(|found| *found);
        run.game.transcript = run.talk.transcript;
        run.game
    }

    fn begin(&mut self) -> Result<(), Halt> {
        self.hear(self.talk.heard().to_owned());
        let dialogue = self.player.dialogue;
        if !self.talk.is_waiting() {
            let ended = Failure::failed("the program ends before the first move");
            return Err(self.fail(
                [Concern::Move],
                "stops",
                self.talk.stop().cloned().unwrap_or(ended),
            ));
        }
        // Any other marks are there as an example.
        let last = dialogue.layout.read(&self.reply.whole).boards.pop();
        if let Some(board) = last.filter(|board| dialogue.has_computer && marks_on(board) == 1) {
            self.game.played.play(board.iter().position(Option::is_some).unwrap_or(0));
            self.compare(&board)?;
        }
        self.game.human = dialogue.has_computer.then_some(self.game.played.position.next);
        dialogue.heard.borrow_mut().prompts.insert((0, self.reply.prompt.clone()));
        Ok(())
    }

    fn follow(&mut self, plan: Plan<'_>, presses_enter: bool) -> Result<(), Halt> {
        loop {
            // Only another move tells whether unusual words were the end.
            let spare = || {
                Some(Step::Cell(*self.game.played.free_cells().first()?))
                    .filter(|_| self.if_ended.is_some() && !self.asks_for_a_move())
            };
            let Some(step) = plan(&self.game.played, self.script.len()).or_else(spare) else {
                return Ok(());
            };
            match step {
                Step::Cell(cell) if self.game.played.side_at(cell).is_none() => {
                    self.make_move(cell)?
                }
                // At a question that is new to us, a mistake would prove nothing.
                _ if self.if_ended.is_some() && !self.asks_for_a_move() => {
                    self.make_move(self.game.played.free_cells()[0])?
                }
                _ => self.make_mistake(step, presses_enter)?,
            }
        }
    }

    pub fn hear(&mut self, whole: String) {
        let screen = self.player.dialogue.layout.read(&whole);
        let marks = self.game.played.moves.len();
        let is_new = |board: &Shown| marks_on(board) < marks.min(3);
        let (board, prompt) = (screen.fullest().cloned(), prompt_among(&screen.text));
        let starts_again = screen.boards.last().is_some_and(is_new);
        let text = screen.text.into_iter().map(String::from).collect();
        self.reply = Reply { board, prompt, starts_again, text, whole };
    }

    fn is_at_line(&self, line: usize) -> bool {
        let prompts = &self.player.dialogue.heard.borrow().prompts;
        self.talk.is_waiting() && prompts.contains(&(line, self.reply.prompt.clone()))
    }

    pub fn asks_for_a_move(&self) -> bool {
        self.is_at_line(0)
    }

    /// Whether the last reply has a line of words that has never been followed by a move.
    pub fn has_news(&self) -> bool {
        self.reply.text.iter().any(|line| self.is_news(line))
    }

    /// Whether the news is more than a question, which may be one that is asked in any game.
    pub fn announces_something(&self) -> bool {
        let mut news = self.reply.text.iter().filter(|line| self.is_news(line));
        news.any(|line| shape(line) != self.reply.prompt || wording::speaks_of_a_win(line))
    }

    fn is_news(&self, line: &str) -> bool {
        let in_play = &self.player.dialogue.heard.borrow().in_play;
        wording::has_words(line) && !in_play.contains(&shape(line))
    }

    /// Types the lines of a step, and returns the question at which each was typed.
    pub fn enter(&mut self, step: Step) -> Vec<(usize, String)> {
        let spelling = &self.player.dialogue.spelling;
        let size = spelling.size as i64;
        let mut keys = match step {
            Step::Cell(cell) => spelling.keys(cell),
            Step::Bad(BadInput::TooHigh) => spelling.keys_at((size, size)),
            Step::Bad(_) => spelling.keys_at((-1, -1)),
        };
        let menu_keys = spelling.form.menu_keys();
        match step {
            Step::Bad(BadInput::Empty) => keys[menu_keys..].fill(String::new()),
            Step::Bad(BadInput::Letters) => keys[menu_keys..].fill("zz".to_owned()),
            _ => {}
        }
        // After a refusal, the menu may not come again.
        let first =
            if self.is_at_line(menu_keys) && !self.asks_for_a_move() { menu_keys } else { 0 };
        let (mut whole, mut prompts, mut typed) = (String::new(), Vec::new(), Vec::new());
        for (line, key) in keys.iter().enumerate().skip(first) {
            // A bad row may be refused before the column is asked for.
            let is_refused =
                matches!(step, Step::Bad(_)) && line > menu_keys && !self.is_at_line(line);
            if is_refused || !self.talk.is_waiting() {
                break;
            }
            prompts.push((line, self.reply.prompt.clone()));
            let heard = self.player.launcher.say(&mut self.talk, key).to_owned();
            whole += &heard;
            self.hear(heard);
            typed.extend(
                (line >= menu_keys)
                    .then(|| if key.is_empty() { "an empty line".into() } else { quote(key) }),
            );
        }
        let prompt = std::mem::take(&mut self.reply.prompt);
        self.hear(whole);
        (self.reply.prompt, self.typed) = (prompt, typed.join(" and "));
        prompts
    }

    fn make_move(&mut self, cell: usize) -> Result<(), Halt> {
        let (was_at_a_prompt, asked) = (self.asks_for_a_move(), self.reply.prompt.clone());
        let (said, started_again) = (self.reply.text.clone(), self.reply.starts_again);
        let (side, if_ended) = (self.game.played.position.next, self.if_ended.take());
        self.script.push(Step::Cell(cell));
        let prompts = self.enter(Step::Cell(cell));
        self.game.played.play(cell);
        let marks = self.game.played.moves.len();
        let board = self
            .reply
            .board
            .clone()
            .filter(|board| board[cell].is_some() && marks_on(board) + 1 >= marks);
        // The last board of a game need not be drawn, but the result must then follow.
        let is_taken = board.is_some() || (self.game.played.is_over() && !self.talk.is_waiting());
        if let Some(halt) = if_ended.filter(|_| !is_taken) {
            if !was_at_a_prompt {
                self.game.doubt = Some(asked);
                return Err(halt);
            } else if self.reply.board.is_some()
                && (started_again || self.reply.starts_again)
                && !self.game.played.is_over()
            {
                return Err(halt);
            }
        }
        if board.is_some() && self.last_mistake.is_none() {
            let mut heard = self.player.dialogue.heard.borrow_mut();
            heard.prompts.extend(prompts);
            if self.game.landed > 0 {
                heard.in_play.extend(said.iter().map(|line| shape(line)));
            }
            self.turns[side.index()].push(said);
        }
        let mut has_replied = false;
        if let Some(board) = &board {
            self.game.landed += 1;
            has_replied = self.take_in(board)?;
        }
        let is_unseen = board.is_none() || (self.game.human.is_some() && !has_replied);
        let has_ended = !self.asks_for_a_move() || (self.reply.starts_again && self.has_news());
        if self.game.played.is_over() {
            self.note_passes();
            return Err(self.judge_the_end());
        } else if let Some(stop) = crash(&self.talk) {
            let concern = if self.game.human.is_some() { Concern::Computer } else { Concern::Move };
            return Err(self.fail([concern], "stops", stop.clone()));
        } else if !self.talk.is_waiting() || (is_unseen && has_ended && self.last_mistake.is_none())
        {
            self.game.doubt = self.talk.is_waiting().then(|| self.reply.prompt.clone());
            return Err(self.judge_an_early_end(self.game.human.is_some() && !has_replied, true));
        } else if is_unseen {
            let (concern, what) = match board {
                None => (Concern::Move, "the board does not show the move"),
                Some(_) => (Concern::Computer, "the computer makes no move"),
            };
            return Err(self.refute(concern, "no move", what));
        }
        self.note_passes();
        if !self.asks_for_a_move() || self.has_news() {
            self.if_ended = Some(self.judge_an_early_end(false, false));
        }
        Ok(())
    }

    fn note_passes(&mut self) {
        let passes = [Concern::Move, Concern::Computer, Concern::NoLine];
        self.game.passes.extend(passes.into_iter().chain(self.last_mistake.take()));
    }

    fn make_mistake(&mut self, step: Step, presses_enter: bool) -> Result<(), Halt> {
        let (concern, what) = match step {
            Step::Cell(_) => (Concern::Taken, "that cell is taken"),
            Step::Bad(_) => (Concern::BadInput, "that is no cell"),
        };
        let may_quit = matches!(step, Step::Bad(BadInput::TooLow | BadInput::Empty))
            && wording::offers_to_quit(&self.talk.transcript);
        self.script.push(step);
        self.enter(step);
        if presses_enter && !self.asks_for_a_move() {
            let more = self.player.launcher.say(&mut self.talk, "");
            let whole = self.reply.whole.clone() + more;
            self.hear(whole);
        }
        (self.last_mistake, self.if_ended) = (Some(concern), None);
        self.mistakes.push(concern);
        if let Some(stop) = crash(&self.talk) {
            return Err(self.fail([], "stops", stop.clone()));
        }
        let side_of =
            |symbol: &Option<String>| symbol.as_ref().map(|it| self.sides.get(it).copied());
        let differs = |board: &Shown, cell: usize| {
            side_of(&board[cell]) != self.game.played.side_at(cell).map(Some)
        };
        let board = self
            .reply
            .board
            .as_ref()
            .filter(|board| marks_on(board) >= self.game.played.moves.len());
        let happens = match (board, step) {
            (Some(board), Step::Cell(cell)) if differs(board, cell) => "its mark is overwritten",
            (Some(board), _) if (0..board.len()).any(|cell| differs(board, cell)) => {
                match self.game.human {
                    Some(_) => "the board changes, and the turn is lost",
                    None => "the board changes",
                }
            }
            _ if self.talk.is_waiting() => return Ok(()),
            _ if may_quit => return Err(None),
            _ => "the program ends",
        };
        Err(self.refute(concern, "accepted", &format!("{what}, but {happens}")))
    }

    /// A failure of the last step, in `what` happened after it.
    pub fn refute(&self, concern: Concern, symptom: &'static str, what: &str) -> Halt {
        let message = format!("after we typed {}, {what}", self.typed);
        self.fail([concern], symptom, Failure::failed(message))
    }

    /// A failure in the game so far. A mistake just before may be its cause.
    pub fn fail(
        &self,
        concerns: impl IntoIterator<Item = Concern>,
        symptom: &'static str,
        failure: Failure,
    ) -> Halt {
        let mut failure = failure.with_output(&self.reply.whole);
        failure.repro = Some(
            self.player
                .repro(&self.game.played, self.side_names(), self.talk.program.typed())
                .into(),
        );
        Some(Box::new(RuleFailure {
            kind: Kind::new(symptom, concerns.into_iter().chain(self.last_mistake)),
            failure,
            script: Some(self.script.clone()),
        }))
    }

    /// The sides as records know them, the one that began first.
    pub fn side_names(&self) -> [Side; 2] {
        let is_o = |symbol: &String| ["O", "o", "0", "⭕"].contains(&symbol.as_str());
        match self.player.suite.is_tictactoe() && self.symbols[0].as_ref().is_some_and(is_o) {
            true => [Side::Second, Side::First],
            false => Side::BOTH,
        }
    }
}
