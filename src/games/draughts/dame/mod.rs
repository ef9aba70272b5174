//! Dame, the board game of AQA's AS Computer Science Paper 1 of June 2019.
//!
//! `game` joins the `notation` to the shared rules. Every written position is checked by `setup`,
//! and every refused move worded by `explain`. `console` is the skeleton's dialogue, on which
//! `play`, two `formats` and the grader build. `origin` words the search for a game that leads to a save.

pub mod codes;
pub mod console;
pub mod explain;
pub mod formats;
pub mod game;
pub mod notation;
mod origin;
#[cfg(test)]
pub mod properties;
pub mod setup;

pub use game::Dame;

use super::players;
use crate::model::GameEntry;
use crate::referee;

pub static ENTRY: GameEntry = GameEntry {
    name: "dame",
    aliases: &["aqa"],
    summary: "The board game of AQA's AS Computer Science Paper 1, June 2019",
    sides: &notation::SIDES,
    options: notation::options::HELP,
    players: players::HELP,
    nodes_per_second: players::NODES_PER_SECOND,
    codes: codes::ALL,
    position_format: "aqa",
    grid_headers: &notation::grid::HEADERS,
    piece_letters: "ab",
    move_words: &["skip"],
    table_columns: &formats::tables::POSITION_COLUMNS,
    built_in_starts: &[
        ("game1", include_bytes!("../../../../fixtures/game1.txt")),
        ("game2", include_bytes!("../../../../fixtures/game2.txt")),
        ("game3", include_bytes!("../../../../fixtures/game3.txt")),
        ("game4", include_bytes!("../../../../fixtures/game4.txt")),
    ],
    new_match: |lists| referee::new_match(Dame::default(), lists),
    resembles_position: notation::position::resembles,
    resembles_move: notation::moves::resembles,
    is_move: notation::moves::is_move,
    is_aqa: true,
    detectable_rules: Some(notation::options::detectable_lists),
};
