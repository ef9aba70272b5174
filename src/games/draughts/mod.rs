//! Dame and checkers: two games on one set of rules.
//!
//! `rules` moves the pieces under any options and knows no text, and `players` and `reach` search with them.
//! `dame` and `checkers` each put their own notation, formats and messages on top.

pub mod checkers;
pub mod dame;
pub mod players;
mod reach;
pub mod rules;
