//! English draughts: Dame's rules under `english`, in the notation that its players use.
//!
//! `game` joins the `notation` of moves and the positions of `fen` and `grid` to the shared rules.
//! `letters` reads squares such as `c3`, `routes` fills in landings that a move leaves out, and
//! `translate` converts to and from Dame.

mod codes;
mod explain;
mod fen;
mod game;
pub mod grid;
mod letters;
mod notation;
pub mod pdn;
mod routes;
mod translate;

pub use translate::from_dame;

use self::game::Checkers;
use super::players;
use crate::formats::transcript;
use crate::model::{Detection, Format, GameEntry, Probe};
use crate::read::{aside, title};
use crate::referee;

pub static ENTRY: GameEntry = GameEntry {
    name: "checkers",
    aliases: &["draughts"],
    summary: "English draughts, with squares numbered from 1 to 32",
    sides: &notation::SIDES,
    options: &[(
        "english",
        "The only rules of checkers. To vary them, convert the record with `--game dame`.",
    )],
    players: players::HELP,
    nodes_per_second: players::NODES_PER_SECOND,
    codes: codes::ALL,
    position_format: "pdn",
    grid_headers: &["next"],
    piece_letters: "bw",
    move_words: &[],
    table_columns: &[],
    built_in_starts: &[],
    new_match: |lists| referee::new_match(Checkers::default(), lists),
    resembles_position: fen::resembles,
    resembles_move: |line| notation::resembles(line) || letters::resembles(line),
    is_move: notation::is_move,
    is_aqa: false,
    detectable_rules: None,
};

pub const BARE_MOVES: Format = Format { detect: detect_bare_moves, ..transcript::FORMAT };

fn detect_bare_moves(probe: &Probe<'_>) -> Option<Detection> {
    // A number or two could be a move of any game, so there must be a sound one near the top.
    let mut top = probe.lines().take(title::MAX_LINES + 4);
    if !top.any(|line| has_move(line, probe) && !title::is_date(line)) {
        return None;
    }
    transcript::detect_moves(probe, &ENTRY, notation::resembles)
}

/// Whether `line` is a move or, on the second look, has one among other words.
fn has_move(line: &str, probe: &Probe<'_>) -> bool {
    if probe.is_second_look {
        return aside::find_move(line, &ENTRY).is_some();
    }
    notation::is_move(crate::text::strip_move_number(line))
}
