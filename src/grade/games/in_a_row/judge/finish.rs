//! What the rules say of the end of a game.

use super::tracker::Tracker;
use crate::games::in_a_row::rules::{Ending, Point, Rules, STEPS, Side, Style};
use crate::grade::games::in_a_row::concern::Concern;
use crate::grade::games::in_a_row::fault::{Direction, Standing, Winner};
use crate::grade::games::in_a_row::script::TrueGame;

/// The concerns that are at work in ending a game that is over.
pub fn concerns(game: &TrueGame) -> &'static [Concern] {
    match game.winner() {
        Some(_) if game.is_full() => &[Concern::Line, Concern::FullBoard, Concern::LastMove],
        Some(_) => &[Concern::Line],
        None => &[Concern::FullBoard],
    }
}

/// The games at which a program may fairly have stopped, though `game` is open: those that are over,
/// and those that nobody can win. A computer that `owes_a_move` may have made it without showing it.
pub fn fair_ends(game: &TrueGame, owes_a_move: bool) -> Vec<TrueGame> {
    let mut ends = if owes_a_move {
        game.free_cells().into_iter().map(|cell| game.after(cell)).collect()
    } else {
        vec![game.clone()]
    };
    ends.retain(|end| end.is_over() || !end.can_be_won());
    ends
}

/// Whether the last stone makes a long line or a foul, on which the styles of gomoku differ.
pub fn depends_on_style(game: &TrueGame) -> bool {
    let Some(&cell) = game.moves().last() else {
        return false;
    };
    let (point, side) = (game.point(cell), game.side_to_move().other());
    let mut board = game.position().board.clone();
    let renju = Rules { style: Style::Renju, ..*game.rules() };
    STEPS.iter().any(|&step| board.run(point, step, side).length > renju.line)
        || renju.foul_at(&mut board, point, side).is_some()
}

/// Why a game is over.
pub fn standing(tracker: &Tracker) -> Standing {
    let game = tracker.game();
    match game.position().ending {
        Some(Ending::Line(side, _)) => Standing::Line {
            winner: winner(tracker, side),
            length: game.rules().line,
            direction: direction(&game.line()),
        },
        _ if game.is_full() => Standing::Full,
        _ => Standing::Foul,
    }
}

fn winner(tracker: &Tracker, side: Side) -> Winner {
    if tracker.human() == Some(side.other()) {
        return Winner::Computer;
    }
    tracker.symbols()[side.index()].clone().map_or(Winner::Mover, Winner::Mark)
}

fn direction(line: &[Point]) -> Direction {
    if line[0].row() == line[1].row() {
        Direction::Row
    } else if line[0].column() == line[1].column() {
        Direction::Column
    } else {
        Direction::Diagonal
    }
}
