//! Holds each board that a program shows against the true game, and takes the computer's moves from it.

use std::collections::HashMap;

use crate::games::in_a_row::rules::{Rules, Side};
use crate::grade::games::in_a_row::fault::{Effect, Misplay};
use crate::grade::games::in_a_row::screen::Board;
use crate::grade::games::in_a_row::script::{Input, TrueGame};

/// The true game, and the symbols by which the program shows it.
pub struct Tracker {
    game: TrueGame,
    human: Option<Side>,
    /// The side that each symbol stands for.
    sides: HashMap<String, Side>,
    symbols: [Option<String>; 2],
}

/// How a cell differs from the true game.
enum Difference {
    Empty,
    OtherSide(String),
}

impl Tracker {
    pub fn new(rules: Rules) -> Self {
        let game = TrueGame::new(rules);
        Self { game, human: None, sides: HashMap::new(), symbols: [None, None] }
    }

    pub fn game(&self) -> &TrueGame {
        &self.game
    }

    /// The side that we play, if the other is a computer.
    pub fn human(&self) -> Option<Side> {
        self.human
    }

    /// The first symbol that was seen for each side.
    pub fn symbols(&self) -> &[Option<String>; 2] {
        &self.symbols
    }

    /// Begins against a computer, which has moved if `board` has one mark. More are there as an example.
    pub fn begin_against_computer(&mut self, board: Option<&Board>) {
        if let Some(board) = board
            && let [cell] = Vec::from_iter(board.marked_cells())[..]
        {
            self.game.play(cell);
            self.compare_cell(board, cell);
        }
        self.human = Some(self.game.side_to_move());
    }

    pub fn play(&mut self, cell: usize) {
        self.game.play(cell);
    }

    /// Takes the game to have come to `end`, though the program has not shown it.
    pub fn assume(&mut self, end: TrueGame) {
        self.game = end;
    }

    /// Holds `board` against our move to `cell`, and plays the moves that it shows to have followed.
    pub fn follow(
        &mut self,
        board: &Board,
        cell: usize,
        follows_a_mistake: bool,
    ) -> Result<(), Misplay> {
        let new_marks = Vec::from_iter(board.marked_cells().filter(|&at| self.game.is_free(at)));
        let compared = if !self.game.is_over() {
            self.play_replies(board, new_marks)?;
            self.game.moves().to_vec()
        } else if self.human.is_some() && !new_marks.is_empty() {
            return Err(Misplay::ComputerMovesLate);
        } else {
            // A winning line may be drawn in another way.
            vec![cell]
        };
        for at in compared {
            if let Some(difference) = self.compare_cell(board, at) {
                return Err(self.misplay(difference, at == cell, follows_a_mistake));
            }
        }
        Ok(())
    }

    /// What `board` shows to have come of a mistake, if anything has.
    pub fn effect_of(&self, mistake: Input, board: &Board) -> Option<Effect> {
        // With fewer marks it is a legend, or the board of another game.
        if board.marks() < self.game.moves().len() {
            return None;
        }
        if matches!(mistake, Input::Cell(cell) if !self.agrees_at(board, cell)) {
            return Some(Effect::Overwrites);
        }
        if (0..self.game.rules().cells()).all(|cell| self.agrees_at(board, cell)) {
            return None;
        }
        Some(if self.human.is_some() { Effect::LosesTheTurn } else { Effect::ChangesTheBoard })
    }

    fn play_replies(&mut self, board: &Board, mut new_marks: Vec<usize>) -> Result<(), Misplay> {
        // The last empty cell may be filled in without asking.
        let fills_up = new_marks.len() == self.game.free_cells().len();
        if new_marks.len() > usize::from(self.human.is_some()) + usize::from(fills_up) {
            return Err(match self.human {
                Some(_) => Misplay::ComputerMovesTwice,
                None => Misplay::StrayMark,
            });
        }
        // The computer's reply comes before a cell that is filled in for us.
        new_marks.sort_by_key(|&cell| self.side_shown(board, cell) == self.human);
        for cell in new_marks {
            self.game.try_to_play(cell);
        }
        Ok(())
    }

    /// Compares a cell that is taken. A symbol that is new takes the side that should be there.
    fn compare_cell(&mut self, board: &Board, cell: usize) -> Option<Difference> {
        let side = self.game.side_at(cell)?;
        let Some(symbol) = board.symbol_at(cell) else {
            return Some(Difference::Empty);
        };
        if *self.sides.entry(symbol.to_owned()).or_insert(side) != side {
            return Some(Difference::OtherSide(symbol.to_owned()));
        }
        self.symbols[side.index()].get_or_insert_with(|| symbol.to_owned());
        None
    }

    fn misplay(
        &self,
        difference: Difference,
        is_our_move: bool,
        follows_a_mistake: bool,
    ) -> Misplay {
        match difference {
            Difference::Empty => Misplay::LostMark,
            Difference::OtherSide(_) if self.human.is_some() => Misplay::ComputerOverwrites,
            Difference::OtherSide(_) if !is_our_move => Misplay::MarkChangesSides,
            Difference::OtherSide(mark) if follows_a_mistake => Misplay::RefusalCostsTheTurn(mark),
            Difference::OtherSide(mark) => Misplay::SameMark(mark),
        }
    }

    fn side_shown(&self, board: &Board, cell: usize) -> Option<Side> {
        self.sides.get(board.symbol_at(cell)?).copied()
    }

    fn agrees_at(&self, board: &Board, cell: usize) -> bool {
        match self.game.side_at(cell) {
            Some(side) => self.side_shown(board, cell) == Some(side),
            None => !board.is_marked(cell),
        }
    }
}
