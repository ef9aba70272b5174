//! Holds each board that a program shows against the true game.

use super::concern::Concern;
use super::layout::Shown;
use super::run::{Halt, Run};
use super::script::Step;
use crate::text::phrase::quote;

/// The symptom of a side that is given the other's mark.
pub const SAME_MARK: &str = "same mark";

impl Run<'_> {
    /// Holds a board against our move, and plays the computer's reply, if it shows one.
    pub fn take_in(&mut self, board: &Shown) -> Result<bool, Halt> {
        let (played, human) = (&self.game.played, self.game.human);
        let mut extra = played.free_cells();
        extra.retain(|&cell| board[cell].is_some());
        if played.is_over() {
            // A winning line may be drawn in another way.
            return match human.is_some() && !extra.is_empty() {
                true => Err(self.refute(
                    Concern::Stop,
                    "late move",
                    "the game is won, but the computer makes another move",
                )),
                false => {
                    self.compare_cell(board, played.moves[played.moves.len() - 1]).map(|()| false)
                }
            };
        }
        // The last empty cell may be filled in without asking.
        let fills_up = extra.len() == played.free_cells().len();
        if extra.len() > usize::from(human.is_some()) + usize::from(fills_up) {
            return Err(match human {
                Some(_) => self.refute(
                    Concern::Computer,
                    "extra mark",
                    "the computer makes more than one move",
                ),
                None => self.refute(
                    Concern::Move,
                    "extra mark",
                    "a mark appears in a cell that nobody chose",
                ),
            });
        }
        extra.sort_by_key(|&cell| {
            board[cell].as_ref().and_then(|it| self.sides.get(it)).copied() == human
        });
        for &cell in &extra {
            if !self.game.played.is_over() {
                self.game.played.play(cell);
            }
        }
        self.compare(board).map(|()| !extra.is_empty())
    }

    pub fn compare(&mut self, board: &Shown) -> Result<(), Halt> {
        let moves = self.game.played.moves.clone();
        moves.into_iter().try_for_each(|cell| self.compare_cell(board, cell))
    }

    /// A symbol that is new takes the side that should be there.
    fn compare_cell(&mut self, board: &Shown, cell: usize) -> Result<(), Halt> {
        let Some(side) = self.game.played.side_at(cell) else {
            return Ok(());
        };
        let Some(symbol) = &board[cell] else {
            return Err(self.refute(
                Concern::Move,
                "lost mark",
                "an earlier mark is gone from the board",
            ));
        };
        if *self.sides.entry(symbol.clone()).or_insert(side) == side {
            self.symbols[side.index()].get_or_insert_with(|| symbol.clone());
            return Ok(());
        }
        let is_ours = self.script.last() == Some(&Step::Cell(cell));
        Err(match (self.game.human, self.last_mistake) {
            (Some(_), _) => self.refute(
                Concern::Computer,
                "overwritten",
                "the computer's move is not one new mark of its own on an empty cell",
            ),
            (None, Some(_)) if is_ours => {
                let what = format!(
                    "the mark is {}: the refused try has cost its side the turn",
                    quote(symbol)
                );
                self.refute(Concern::Move, SAME_MARK, &what)
            }
            (None, _) if is_ours => {
                let what = format!(
                    "the mark is {} again, though it is the other side's turn",
                    quote(symbol)
                );
                self.refute(Concern::Move, SAME_MARK, &what)
            }
            (None, _) => {
                self.refute(Concern::Move, "overwritten", "an earlier mark has changed sides")
            }
        })
    }
}
