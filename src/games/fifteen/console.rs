//! `play` for Fifteen: the screens, the prompt and the `log.txt` of the course's program.

use std::fmt::Write;

use super::formats::log::write_board;
use super::rules::Position;
use super::{Fifteen, explain, notation};
use crate::model::{Console, Match, Reaction};
use crate::referee::Played;
use crate::text::{self, escape};

const CLEAR: &str = "\x1b[2J\x1b[0;0H";

/// The course program's side of a game at the terminal.
#[derive(Default)]
pub struct FifteenConsole {
    log: String,
    /// For each position so far, itself and the length of the log once it was there.
    logged: Vec<(Position, usize)>,
}

impl FifteenConsole {
    /// Brings the log to where the match is, whoever made or took back its moves.
    fn follow(&mut self, played: &Played<Fifteen>) {
        let moves = played.moves();
        let was_taken_back = self.logged.len() > moves.len() + 1;
        if was_taken_back {
            let (_, length) = self.logged[moves.len()];
            self.log.truncate(length);
            self.logged.truncate(moves.len() + 1);
        }
        while self.logged.len() <= moves.len() {
            let position = match self.logged.last() {
                None => *played.start(),
                Some((before, _)) => {
                    let tile = moves[self.logged.len() - 1];
                    let _ = writeln!(self.log, "{tile}");
                    before.after(tile)
                }
            };
            write_board(&position, &mut self.log);
            self.logged.push((position, self.log.len()));
        }
    }
}

impl Console for FifteenConsole {
    fn greeting(&mut self, _game: &dyn Match, _may_load: bool) -> String {
        "WELCOME TO GAME OF FIFTEEN\n".to_owned()
    }

    fn screen(&mut self, game: &dyn Match, is_terminal: bool) -> String {
        let Some(played) = Played::<Fifteen>::of(game) else {
            return String::new();
        };
        let has_moved = !self.logged.is_empty() && self.logged.len() == played.moves().len();
        self.follow(played);
        // With no pause to read it in, a greeting or a refusal must not be wiped away.
        let top = if is_terminal && has_moved { CLEAR } else { "\n" };
        let bottom = if played.position().is_solved() { "ftw!\n" } else { "" };
        format!("{top}{}{bottom}", notation::draw(played.position(), '_'))
    }

    fn prompt(&self, _game: &dyn Match) -> String {
        "Tile to move: ".to_owned()
    }

    fn answer(&mut self, game: &mut dyn Match, line: &str) -> Reaction {
        let mut reply = Reaction::default();
        let typed = text::strip_move_number(text::content(line));
        if typed.is_empty() {
            return reply;
        }
        let Some(played) = Played::<Fifteen>::of_mut(game) else {
            return reply;
        };
        let position = *played.position();
        match notation::parse_move(typed).map(|number| (number, position.resolve(number))) {
            Err(no_number) => reply.text = no_number.at_a_prompt(),
            Ok((0, _)) => reply.quits = true,
            Ok((_, Ok(tile))) => played.push(tile),
            Ok((number, Err(refusal))) => {
                let _ = writeln!(self.log, "{number}");
                write_board(&position, &mut self.log);
                let fault = explain::refused_move(&position, number, refusal, typed);
                reply.text = escape::terminal_lines(&format!(
                    "\nIllegal move.\n  {}\n  help: {}\n",
                    fault.message(),
                    fault.help().unwrap_or_default()
                ));
                reply.shows_screen = true;
            }
        }
        reply
    }

    fn journal(&self) -> Option<(&'static str, &str)> {
        Some(("log.txt", &self.log))
    }
}
