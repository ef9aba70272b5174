//! Judges the first board that a program draws.

use super::concern::Concern;
use super::screen::Screen;
use crate::games::fifteen::rules::{BLANK, Position};
use crate::games::fifteen::{explain, notation};

/// What the first screen shows.
pub struct Start {
    /// The board as drawn, right or wrong, if it has each tile once.
    pub board: Option<Position>,
    /// The drawing does not show the blank's column, which was taken to be the last.
    pub is_a_guess: bool,
    /// Something with the board's rows and columns is there.
    pub is_a_grid: bool,
    pub fault: Option<(Concern, String)>,
}

impl Start {
    pub fn on(screen: &Screen<'_>, size: usize, is_random: bool) -> Self {
        let standard = Position::standard(size);
        // A board that is looked for is found even in a drawing that cannot be read.
        let mut usual = [standard, standard.with_swapped(1, 2)].into_iter();
        let usual = usual.find(|board| screen.shows(board, None));
        let read = usual.map(|board| (board, true)).or_else(|| screen.read(size));
        let board = read.map(|(board, _)| board);
        let cells = board.map(|board| board.tiles().iter().copied().map(Some).collect());
        let cells: Option<Vec<_>> = cells.or_else(|| screen.other_board(&standard, None));
        let is_run_together = board.is_none() && is_random && screen.has_run_together(size);
        let wrong = |what: String| {
            let start = format!("the {} start", explain::dimensions(size));
            (Concern::Start, format!("{start} {what}"))
        };
        let fault = match (board, &cells) {
            _ if is_run_together => Some((Concern::Drawing, RUN_TOGETHER.to_owned())),
            (Some(board), _) if is_random => match usual {
                Some(_) => Some("is not shuffled: its tiles count down".to_owned()),
                None => fault_in_shuffle(&board),
            }
            .map(wrong),
            (Some(board), _) if board == standard => None,
            (_, Some(cells)) => {
                let miscount = explain::miscount(cells).filter(|_| is_random);
                let reason = miscount.unwrap_or_else(|| explain::wrong_start(cells, &standard));
                Some(wrong(format!("is drawn wrongly: {reason}")))
            }
            (_, None) if is_random => Some(wrong(format!("is not drawn: {}", rows(size)))),
            (_, None) => Some(wrong(format!("is not drawn: {}", looked_for(&standard)))),
        };
        Self {
            board,
            is_a_guess: read.is_some_and(|(_, is_sure)| !is_sure),
            is_a_grid: cells.is_some(),
            fault,
        }
    }
}

pub const RUN_TOGETHER: &str = "the tiles run together, so a player cannot tell one from the next; \
    give each the same width, as `%3d` does";

fn fault_in_shuffle(board: &Position) -> Option<String> {
    if board.is_solved() {
        return Some("is already solved".to_owned());
    }
    (!board.is_solvable()).then(|| {
        let board = notation::spell(board);
        format!("`{board}` cannot be solved; that is so of half of all arrangements")
    })
}

fn rows(size: usize) -> String {
    format!("we looked for {size} lines with a row of tiles on each")
}

pub fn looked_for(board: &Position) -> String {
    let first = board.tiles()[..board.size()].iter().map(|tile| match *tile {
        BLANK => "_".to_owned(),
        tile => tile.to_string(),
    });
    let first = first.collect::<Vec<_>>().join(" ");
    format!("{}, the first being `{first}`", rows(board.size()))
}
