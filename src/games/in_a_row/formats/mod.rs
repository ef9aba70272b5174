//! The formats of tic-tac-toe and gomoku.
//!
//! Where either game could read a file, one `sight` looks at it and [`claim`] gives it to one of
//! them.

mod bare_grid;
pub mod bare_moves;
pub mod boards;
pub mod log;
pub mod psq;
pub mod sgf;

use super::{InARow, Kind};
use crate::formats::{grid, transcript};
use crate::model::{Detection, Draft, Format, Probe, Unwritable};
use crate::referee::Played;

pub const TICTACTOE_BOARDS: Format =
    Format { detect: |probe| claim(Kind::TicTacToe, probe, boards::sight), ..boards::FORMAT };
pub const TICTACTOE_GRID: Format =
    Format { detect: |probe| claim(Kind::TicTacToe, probe, bare_grid::sight), ..grid::FORMAT };
pub const TICTACTOE_MOVES: Format = Format {
    detect: |probe| claim(Kind::TicTacToe, probe, bare_moves::sight),
    ..transcript::FORMAT
};
pub const GOMOKU_GRID: Format =
    Format { detect: |probe| claim(Kind::Gomoku, probe, bare_grid::sight), ..grid::FORMAT };
pub const GOMOKU_MOVES: Format = Format {
    detect: |probe| claim(Kind::Gomoku, probe, bare_moves::sight),
    open: bare_moves::open,
    ..transcript::FORMAT
};

/// What a detector saw, and the game that it suggests.
type Sighting = Option<(Detection, Kind)>;

/// The game that the user named, if it is one of these two.
fn named_kind(probe: &Probe<'_>) -> Option<Kind> {
    [Kind::TicTacToe, Kind::Gomoku]
        .into_iter()
        .find(|kind| probe.game.is_some_and(|game| game.is(kind.entry())))
}

/// Gives a file that either game could read to the one that the user named, or else to the likelier.
fn claim(kind: Kind, probe: &Probe<'_>, sight: fn(&Probe<'_>) -> Sighting) -> Option<Detection> {
    let (detection, suggested) = sight(probe)?;
    (named_kind(probe).unwrap_or(suggested) == kind).then_some(detection)
}

/// The game of a board that does not say.
fn kind_for_width(width: usize) -> Kind {
    if width >= 8 { Kind::Gomoku } else { Kind::TicTacToe }
}

fn played<'a>(draft: &Draft<'a>) -> Result<&'a Played<InARow>, Unwritable> {
    Played::of(draft.played).ok_or(Unwritable::OtherGame)
}

/// Warns of `options` that the target has no room for.
fn lose_options(draft: &mut Draft<'_>, options: &[String]) {
    if !options.is_empty() {
        let list = options.join(",");
        draft.lose(format!("the rules (read it with `--rules {list}`)"));
    }
}
