//! One game at a terminal or from a pipe: screens, prompts and the commands that every game has.

use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use super::keyboard::Keyboard;
use super::plain::Plain;
use super::{Autosave, HUMAN, Players, settle_turn};
use crate::diagnostic::Diagnostic;
use crate::io::output::Output;
use crate::model::{Console, Match, TAKEN_BACK};
use crate::search::Random;
use crate::text::{self, escape};

const COMMANDS: &str = "During the game you can also type: hint, undo, save FILE, quit.\n";
/// Between computers that move at once, the files are not rewritten after every move.
const KEEPING_INTERVAL: Duration = Duration::from_millis(50);

/// Loads the start that a player names.
type Loader<'a> = &'a dyn Fn(&str) -> Result<Box<dyn Match>, Diagnostic>;

/// A game about to be played, and who plays it.
pub struct Session<'a> {
    pub played: Box<dyn Match>,
    pub players: Players<'a>,
    pub autosave: Autosave,
    pub random: Random,
    /// Present if no start was given, so that the console may ask for one.
    pub loader: Option<Loader<'a>>,
    /// The most moves to add, if only computers play.
    pub max_plies: usize,
}

/// What an answer leads to.
enum Next {
    Prompt,
    Screen,
    Leave,
}

struct Playing<'a> {
    session: Session<'a>,
    console: Box<dyn Console>,
    output: Output,
    keyboard: Keyboard,
    /// An answer that the console passed on to its next question.
    unanswered: Option<String>,
    /// The plies at which a person was asked to move, for `undo`.
    turns: Vec<usize>,
}

impl Session<'_> {
    pub fn run(self) -> io::Result<()> {
        let output = Output::standard();
        let console = self
            .played
            .console()
            .unwrap_or_else(|| Box::new(Plain { is_coloured: output.wants_colour() }));
        let mut running = Playing {
            session: self,
            console,
            output,
            keyboard: Keyboard::default(),
            unanswered: None,
            turns: Vec::new(),
        };
        let outcome =
            running.open().and_then(|goes_on| if goes_on { running.play() } else { Ok(()) });
        running.keep()?;
        outcome.and_then(|()| running.output.finish())
    }
}

impl Playing<'_> {
    fn print(&mut self, text: &str) -> io::Result<()> {
        self.output.print(text)
    }

    fn keep(&mut self) -> io::Result<()> {
        self.session.autosave.keep(self.session.played.as_ref(), self.console.journal())
    }

    /// Greets, and asks the opening questions. Returns whether there is a game to play.
    fn open(&mut self) -> io::Result<bool> {
        let has_people = self.session.players.has_people();
        let greeting = self
            .console
            .greeting(self.session.played.as_ref(), has_people && self.session.loader.is_some());
        self.print(&greeting)?;
        if has_people && self.output.is_terminal() {
            self.print(COMMANDS)?;
        }
        while self.console.is_opening() {
            if matches!(self.ask()?, Next::Leave) {
                return Ok(false);
            }
        }
        settle_turn(self.session.played.as_mut(), &mut self.session.random);
        Ok(true)
    }

    fn play(&mut self) -> io::Result<()> {
        let last_ply = self.session.played.plies().saturating_add(self.session.max_plies);
        let mut last_kept = Instant::now();
        loop {
            let played = self.session.played.as_ref();
            let screen = self.console.screen(played, self.output.is_terminal());
            let is_over = played.outcome().is_over();
            let plies = played.plies();
            let player = self.session.players.player_to_move(played);
            self.print(&screen)?;
            if is_over {
                return Ok(());
            }
            if plies >= last_ply {
                return self
                    .print(&format!("Stopped after {plies} moves; --max-plies allows more.\n"));
            }
            if matches!(player, HUMAN | "best") || last_kept.elapsed() > KEEPING_INTERVAL {
                self.keep()?;
                self.output.flush()?;
                last_kept = Instant::now();
            }
            let goes_on =
                if player == HUMAN { self.take_turn()? } else { self.let_computer_move(player)? };
            if !goes_on {
                return Ok(());
            }
        }
    }

    fn let_computer_move(&mut self, player: &str) -> io::Result<bool> {
        let (players, random) = (&self.session.players, &mut self.session.random);
        let played = self.session.played.as_mut();
        let side = played.side_name(played.side_to_move());
        if !players.play_computer(played, random) {
            return Ok(false);
        }
        let Some(written) = played.last_move() else {
            return Ok(false);
        };
        self.print(&format!("{side} ({player}) plays {written}\n"))?;
        Ok(true)
    }

    /// Asks until the position changes. Returns whether the player stays.
    fn take_turn(&mut self) -> io::Result<bool> {
        let plies = self.session.played.plies();
        if self.turns.last() != Some(&plies) {
            self.turns.push(plies);
        }
        loop {
            match self.ask()? {
                Next::Prompt => {}
                Next::Screen => return Ok(true),
                Next::Leave => return Ok(false),
            }
        }
    }

    fn ask(&mut self) -> io::Result<Next> {
        let prompt = self.console.prompt(self.session.played.as_ref());
        self.print(&prompt)?;
        self.output.flush()?;
        let Some(line) = self.next_line()? else {
            self.print("\n")?;
            return Ok(Next::Leave);
        };
        match self.obey(text::trim(&line))? {
            Some(next) => Ok(next),
            None => self.answer(line),
        }
    }

    /// The answer that was passed on, echoed as if it had been typed, or else the next line of input.
    fn next_line(&mut self) -> io::Result<Option<String>> {
        let Some(line) = self.unanswered.take() else { return self.keyboard.line() };
        if self.output.is_terminal() {
            self.print(&format!("{line}\n"))?;
        }
        Ok(Some(line))
    }

    fn answer(&mut self, line: String) -> io::Result<Next> {
        let before = self.session.played.plies();
        let reply = self.console.answer(self.session.played.as_mut(), &line);
        self.print(&reply.text)?;
        self.unanswered = reply.passes_on.then_some(line);
        if let Some((name, load)) = reply.loads.zip(self.session.loader) {
            match load(text::trim(&name)) {
                Ok(loaded) => self.session.played = loaded,
                Err(fault) => {
                    self.print(&fault.at_a_prompt())?;
                    self.console.greeting(self.session.played.as_ref(), true);
                }
            }
        }
        let has_moved = self.session.played.plies() != before;
        if reply.quits {
            return Ok(Next::Leave);
        }
        Ok(if reply.shows_screen || has_moved { Next::Screen } else { Next::Prompt })
    }

    /// Carries out `line` if it is a command.
    fn obey(&mut self, line: &str) -> io::Result<Option<Next>> {
        let (word, argument) = line
            .split_once(text::is_space)
            .map_or((line, ""), |(word, rest)| (word, text::trim(rest)));
        let (said, next) = match (word.to_ascii_lowercase().as_str(), argument) {
            ("quit" | "exit", "") => ("\n".to_owned(), Next::Leave),
            _ if self.console.is_opening() => return Ok(None),
            ("help" | "?", "") => (COMMANDS.to_owned(), Next::Prompt),
            ("hint", "") => (self.hint(), Next::Prompt),
            ("undo", "") => self.undo(),
            ("save", "") => ("Type `save` and the name of a file.\n".to_owned(), Next::Prompt),
            ("save", name) => (self.save(name.trim_matches('"')), Next::Prompt),
            _ => return Ok(None),
        };
        self.print(&escape::terminal_lines(&said))?;
        Ok(Some(next))
    }

    fn hint(&self) -> String {
        let played = self.session.played.as_ref();
        let solution = played.solve(&mut self.session.players.search(played));
        format!(
            "Hint: {} ({})\n",
            solution.line.first().map_or("no move", String::as_str),
            solution.describe()
        )
    }

    fn undo(&mut self) -> (String, Next) {
        let [.., earlier, _] = self.turns[..] else {
            return ("There is no move of yours to take back.\n".to_owned(), Next::Prompt);
        };
        self.turns.pop();
        self.session.played.truncate(earlier);
        (format!("{TAKEN_BACK}\n"), Next::Screen)
    }

    fn save(&mut self, name: &str) -> String {
        match self.session.autosave.save(
            Path::new(name),
            self.session.played.as_ref(),
            self.console.save_format(),
        ) {
            Ok(None) => format!("Saved as {name}.\n"),
            Ok(Some(loss)) => format!("Saved as {name}; {}.\n", loss.message()),
            Err(error) => format!("Not saved: {error}.\n"),
        }
    }
}
