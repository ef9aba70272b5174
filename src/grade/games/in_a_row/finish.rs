//! Whether a game ends when it should, and only then.

use super::concern::Concern;
use super::endings::Ending;
use super::launcher::crash;
use super::layout::marks_on;
use super::run::{Halt, Run};
use super::script::Step;
use crate::games::in_a_row::notation::wording;
use crate::games::in_a_row::rules::{self, STEPS, Side, Style};
use crate::grade::games::unported::Failure;
use crate::text::phrase::quote;

impl Run<'_> {
    /// The failure of a program that does not stop properly, now that the game is over.
    pub fn judge_the_end(&mut self) -> Halt {
        let played = &self.game.played;
        let winner = played.winner();
        if self.player.tries_to_win && winner.is_some() && winner == self.game.human {
            return self.refute(Concern::Unbeaten, "beaten", "the computer has lost");
        } else if self.is_in_dispute() {
            return None;
        }
        let mut concerns = match (winner, played.is_full()) {
            (Some(_), false) => vec![Concern::Line],
            (Some(_), true) => vec![Concern::Line, Concern::FullBoard, Concern::LastMove],
            (None, _) => vec![Concern::FullBoard],
        };
        let stop = crash(&self.talk).cloned();
        let is_announced = match stop {
            Some(_) => self.reply.text.iter().any(|line| wording::speaks_of_a_win(line)),
            None => self.has_news(),
        };
        let is_won_aloud = is_announced && concerns == [Concern::Line];
        if is_won_aloud {
            self.game.passes.insert(Concern::Line);
            concerns = vec![Concern::Stop];
        }
        let state = self.describe_the_end();
        if let Some(mut stop) = stop {
            stop.message = format!("{state}; {}", stop.message);
            return self.fail(concerns, "stops", stop);
        }
        let (ending, is_told) = (self.ending(), self.announces_something());
        let message = format!(
            "after we typed {}, {state}, but the program asks for another move",
            self.typed
        );
        let goes_on = self.fail(concerns.clone(), "goes on", Failure::failed(message));
        if self.asks_for_a_move() && !self.takes_it_for_a_new_game() {
            self.game.ending = ending.filter(|_| is_won_aloud);
            return goes_on;
        }
        if is_told {
            let afterwards = &mut self.player.dialogue.heard.borrow_mut().afterwards;
            afterwards.extend(ending.iter().map(|ending| ending.prompt.clone()));
        }
        self.game.passes.extend(concerns.into_iter().chain(winner.map(|_| Concern::Stop)));
        self.game.ending = ending;
        None
    }

    /// Types one more move, to see whether it is played in the old game.
    fn takes_it_for_a_new_game(&mut self) -> bool {
        let (has_news, marks) = (self.has_news(), self.game.played.moves.len());
        let started_again = self.reply.starts_again;
        self.enter(Step::Cell(self.game.played.free_cells().first().copied().unwrap_or(0)));
        match &self.reply.board {
            Some(board) => marks_on(board) < marks,
            None => has_news && (started_again || !self.asks_for_a_move()),
        }
    }

    /// The failure of a program that has stopped playing while the game is open, if it is one.
    /// `owes_a_move` says that the computer may have moved without showing it.
    pub fn judge_an_early_end(&mut self, owes_a_move: bool, is_final: bool) -> Halt {
        let played = self.game.played.clone();
        let mut fair = match owes_a_move {
            true => Vec::from_iter(played.free_cells().into_iter().map(|cell| played.after(cell))),
            false => vec![played],
        };
        fair.retain(|game| game.is_over() || !game.can_be_won());
        let Some(first) = fair.first() else {
            let mut halt =
                self.refute(Concern::NoLine, "ends early", "nobody has a line, but the game ends");
            // A program that counts its turns may count the refused ones too.
            if self.game.played.free_cells().len() <= 2 * self.mistakes.len() {
                halt.iter_mut().for_each(|found| found.kind.concerns.extend(&self.mistakes));
            }
            return halt.filter(|_| !self.is_in_dispute());
        };
        if is_final && fair.iter().all(|game| game.winner() == first.winner()) {
            self.game.played = first.clone();
            self.game.doubt = None;
            let concerns: &[Concern] = match first.winner() {
                Some(_) => &[Concern::Line, Concern::Stop],
                None => &[Concern::FullBoard],
            };
            self.game.passes.extend(concerns);
            self.game.ending = self.ending();
        }
        None
    }

    /// Whether the last stone makes a long line or a foul, on which programs differ unless the assignment rules.
    fn is_in_dispute(&self) -> bool {
        let played = &self.game.played;
        let Some(&cell) = played.moves.last().filter(|_| self.player.suite.leaves_style_open())
        else {
            return false;
        };
        let (point, side) = (played.point(cell), played.position.next.other());
        let is_long =
            |&step: &isize| played.position.board.run(point, step, side).length > played.rules.line;
        let renju = rules::Rules { style: Style::Renju, ..played.rules };
        STEPS.iter().any(is_long)
            || renju.foul_at(&mut played.position.board.clone(), point, side).is_some()
    }

    fn describe_the_end(&self) -> String {
        let played = &self.game.played;
        let Some(rules::Ending::Line(side, _)) = played.position.ending else {
            return if played.is_full() {
                "the board is full"
            } else {
                "the game is lost by a foul"
            }
            .to_owned();
        };
        let cells = played.line();
        let line = match (cells[0], cells[1]) {
            (one, other) if one.row() == other.row() => "row",
            (one, other) if one.column() == other.column() => "column",
            _ => "diagonal",
        };
        format!("{} has {} in a {line}", self.name_of(side), played.rules.line)
    }

    fn name_of(&self, side: Side) -> String {
        match (self.game.human, &self.symbols[side.index()]) {
            (Some(human), _) if human != side => "the computer".to_owned(),
            (_, Some(symbol)) => quote(symbol),
            (_, None) => "the side that moved".to_owned(),
        }
    }

    /// What the program said at the end, to be compared with its other endings.
    fn ending(&self) -> Option<Ending> {
        let played = &self.game.played;
        let state = match played.winner() {
            Some(_) => self.describe_the_end(),
            None => "the game is a draw".to_owned(),
        };
        Some(Ending {
            winner: played.winner(),
            line: played.line(),
            is_on_last_cell: played.is_full(),
            human: self.game.human,
            side_names: self.side_names(),
            symbols: self.symbols.clone(),
            greeting: self.greeting.clone(),
            turns: self.turns.clone(),
            lines: self.reply.text.clone(),
            prompt: self.reply.prompt.clone(),
            evidence: *self.refute(Concern::Result, "", &state)?,
        })
    }
}
