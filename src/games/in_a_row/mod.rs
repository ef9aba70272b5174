//! Tic-tac-toe and gomoku: one engine for making lines on a board, under two names.
//!
//! `game` joins the `notation` to the `rules`; its `Kind` chooses the defaults and the spelling.
//! `explain` words what the rules refuse.

mod codes;
pub mod explain;
pub mod formats;
mod game;
pub mod notation;
pub mod players;
pub mod rules;

pub use game::{InARow, Kind};

use crate::model::GameEntry;
use crate::referee;

pub static TICTACTOE: GameEntry = GameEntry {
    name: "tictactoe",
    aliases: &["tic-tac-toe", "tic tac toe", "noughts and crosses"],
    summary: "Tic-tac-toe, on any board and with any length of line",
    sides: &["x", "o"],
    options: notation::options::TICTACTOE_HELP,
    players: players::HELP,
    nodes_per_second: players::NODES_PER_SECOND,
    codes: codes::OF_BOTH,
    position_format: "grid",
    grid_headers: &["next"],
    piece_letters: "xo",
    move_words: &[],
    table_columns: &[],
    built_in_starts: &[],
    new_match: |lists| referee::new_match(InARow::new(Kind::TicTacToe), lists),
    resembles_position: notation::position::resembles,
    resembles_move: notation::moves::resembles,
    is_move: |text| notation::moves::is_move(Kind::TicTacToe, text),
    is_aqa: false,
    detectable_rules: None,
};

pub static GOMOKU: GameEntry = GameEntry {
    name: "gomoku",
    aliases: &["gobang", "five in a row"],
    summary: "Five in a row, under freestyle, standard or renju rules",
    sides: &["black", "white"],
    options: notation::options::GOMOKU_HELP,
    codes: codes::OF_GOMOKU,
    new_match: |lists| referee::new_match(InARow::new(Kind::Gomoku), lists),
    is_move: |text| notation::moves::is_move(Kind::Gomoku, text),
    ..TICTACTOE
};
