//! Holds each board of a log against the rules.

use super::lines::{Lines, LogStyle, LoggedBoard, unexpected};
use crate::diagnostic::codes::LOG_MISMATCH;
use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::games::fifteen::rules::{BLANK, Position, Tile};
use crate::games::fifteen::{Fifteen, codes, explain, notation};
use crate::model::MAX_MOVES;
use crate::referee::{Played, too_many_moves};
use crate::text::{self, phrase::quote};

/// The true game, beside the board that the log last showed.
pub struct LogAudit<'a> {
    pub played: Played<Fifteen>,
    board: LoggedBoard<'a>,
    /// How this program writes its blank.
    blank: &'a str,
    /// The board last read: `None` is neither a tile nor the blank.
    shown: Vec<Option<Tile>>,
}

impl<'a> LogAudit<'a> {
    /// Checks the first board against the start of `played`.
    pub fn open(played: Played<Fifteen>, board: LoggedBoard<'a>) -> Result<Self, Diagnostic> {
        let start = *played.start();
        if board.size != start.size() {
            let message = format!(
                "the log's board is {}, but the game's is {}",
                explain::dimensions(board.size),
                explain::dimensions(start.size())
            );
            let fault = codes::WRONG_START.says(message).at(board.cells[0]);
            return Err(fault.with_help("that size comes from `--rules` or `--start`"));
        }
        let is_no_tile =
            |cell: &&str| text::integer(cell).and_then(|number| start.tile(number)).is_none();
        let mut candidates =
            std::iter::once(&board.cells[start.cell_of(BLANK)]).chain(&board.cells).copied();
        let mut audit = Self {
            played,
            blank: candidates.find(is_no_tile).unwrap_or("0"),
            board,
            shown: Vec::new(),
        };
        audit.decode();
        let Some(cell) = explain::first_difference(&audit.shown, &start) else {
            return Ok(audit);
        };
        let cause = explain::wrong_start(&audit.shown, &start);
        let fault = codes::WRONG_START.says(format!("the first board is wrong: {cause}"));
        let fault = audit
            .pointing(fault, cell, &start)
            .with_help(format!("the start is `{}`", notation::spell(&start)));
        let Some(other) = audit.shown_as_start() else { return Err(fault) };
        let other = notation::spell(&other);
        Err(fault
            .with_help(format!("if the program begins here on purpose, add `--start \"{other}\"`")))
    }

    /// The board last read, if a game could begin there.
    fn shown_as_start(&self) -> Option<Position> {
        if explain::miscount(&self.shown).is_some() {
            return None;
        }
        let tiles: Vec<Tile> = self.shown.iter().flatten().copied().collect();
        let position = Position::towards(self.played.start().goal(), &tiles);
        position.is_solvable().then_some(position)
    }

    fn decode(&mut self) {
        let (start, blank) = (self.played.start(), self.blank);
        let meaning = |cell: &&str| match text::integer(cell) {
            Some(number) => start
                .tile(number)
                .or_else(|| (text::integer(blank) == Some(number)).then_some(BLANK)),
            None => (*cell == blank).then_some(BLANK),
        };
        self.shown.clear();
        self.shown.extend(self.board.cells.iter().map(meaning));
    }

    /// Places `fault` at a cell that should be as in `expected`.
    fn pointing(&self, fault: Diagnostic, cell: usize, expected: &Position) -> Diagnostic {
        let label = match expected.tiles()[cell] {
            BLANK => format!("expected the blank ({})", quote(self.blank)),
            tile => format!("expected {tile}"),
        };
        fault.at(self.board.cells[cell]).with_label(label)
    }

    /// Follows the log to its end, its first fault or `last_ply`.
    pub fn follow(
        &mut self,
        mut lines: Lines<'a>,
        last_ply: usize,
        found: &mut Diagnostics,
    ) -> Result<(), Diagnostic> {
        let mut turns = 0;
        while self.played.moves().len() < last_ply
            && let Some(line) = lines.next()
        {
            turns += 1;
            let ply = self.played.moves().len() + 1;
            let outcome = match self.board.layout {
                _ if turns > MAX_MOVES => Err(too_many_moves(line)),
                _ if self.played.position().is_solved() => Err(self.after_end(line)),
                LogStyle::Bars => self.move_and_board(line, &mut lines, found),
                LogStyle::Braces => self.board_alone(line, &mut lines, found),
            };
            outcome.map_err(|fault| fault.with_ply(ply))?;
        }
        Ok(())
    }

    fn after_end(&self, line: &str) -> Diagnostic {
        let help = match (text::integer(line), LogStyle::of(line)) {
            (None, None) => {
                "the log holds only boards and moves; print anything else on the screen"
            }
            _ => "the program did not notice the win: look at its `won`",
        };
        explain::after_end(self.played.position(), "the log goes on", line).with_help(help)
    }

    fn move_and_board(
        &mut self,
        line: &'a str,
        later: &mut Lines<'a>,
        found: &mut Diagnostics,
    ) -> Result<(), Diagnostic> {
        let typed = text::strip_move_number(line);
        let number = text::integer(typed).ok_or_else(|| unexpected(line, "a move"))?;
        let Some(first_row) = later.next() else {
            return Ok(());
        };
        self.board.read(first_row, later)?;
        self.decode();
        let before = *self.played.position();
        let resolved = before.resolve(number);
        let expected = resolved.map_or(before, |tile| before.after(tile));
        if let Some(cell) = explain::first_difference(&self.shown, &expected) {
            let fault = LOG_MISMATCH.says(explain::wrong_answer(&self.shown, &before, number));
            return Err(self.pointing(fault, cell, &expected).with_help(format!(
                "after {} the board should be `{}`: look at the program's `move`",
                quote(typed),
                notation::spell(&expected)
            )));
        }
        match resolved {
            Ok(tile) => self.played.push(tile),
            Err(refusal) => found.push_with(Severity::Note, || {
                explain::refused_move(&before, number, refusal, typed)
                    .with_severity(Severity::Note)
                    .with_ply(self.played.moves().len() + 1)
            }),
        }
        Ok(())
    }

    fn board_alone(
        &mut self,
        line: &'a str,
        later: &mut Lines<'a>,
        found: &mut Diagnostics,
    ) -> Result<(), Diagnostic> {
        self.board.read(line, later)?;
        self.decode();
        let before = *self.played.position();
        let Some(cell) = explain::first_difference(&self.shown, &before) else {
            found.push_with(Severity::Note, || {
                codes::MOVE_REFUSED
                    .says("the board is unchanged, so a move was refused")
                    .at(line)
                    .with_ply(self.played.moves().len() + 1)
            });
            return Ok(());
        };
        let moved = explain::exchanged_with_blank(&self.shown, &before);
        if let Some(tile) = moved.filter(|tile| before.resolve((*tile).into()).is_ok()) {
            self.played.push(tile);
            return Ok(());
        }
        let cause = explain::wrong_step(&self.shown, &before);
        Err(LOG_MISMATCH
            .says(format!("no move leads to this board: {cause}"))
            .at(self.board.cells[cell])
            .with_label("the first change")
            .with_help(format!(
                "the board before it is `{}`: look at the program's `move`",
                notation::spell(&before)
            )))
    }
}
