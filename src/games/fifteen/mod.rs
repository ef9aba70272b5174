//! The Game of Fifteen, the sliding puzzle of the CS50 course.
//!
//! `game` joins the `notation` to the `rules`, and `explain` words what they refuse. `console`
//! imitates the course's program, whose files are the `formats`.

mod codes;
pub mod console;
pub mod explain;
pub mod formats;
mod game;
pub mod notation;
pub mod players;
pub mod rules;

pub use game::Fifteen;

use crate::model::GameEntry;
use crate::referee;

pub static ENTRY: GameEntry = GameEntry {
    name: "fifteen",
    aliases: &["15", "15-puzzle", "game of fifteen"],
    summary: "The sliding puzzle of the CS50 course, from 3x3 to 9x9",
    sides: &["player"],
    options: &[
        ("size=3..9", "The rows and columns of the board (default 4)"),
        (
            "goal=blank-last|blank-first",
            "Where the blank ends: at the bottom right (default), or at the top left as in research papers",
        ),
    ],
    players: players::HELP,
    nodes_per_second: players::NODES_PER_SECOND,
    codes: codes::ALL,
    position_format: "grid",
    grid_headers: &[],
    piece_letters: "",
    move_words: &[],
    table_columns: &[],
    built_in_starts: &[],
    new_match: |lists| referee::new_match(Fifteen::default(), lists),
    resembles_position: notation::resembles_position,
    resembles_move: notation::resembles_move,
    is_move: notation::is_move,
    is_aqa: false,
    detectable_rules: None,
};
