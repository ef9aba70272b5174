//! The formats that every game has.
//!
//! They read moves and positions as text and leave the meaning to the game. `transcript` and `grid`
//! share their `headers` and `comments`, and `lookalikes` questions tags that seem meant as something
//! else. `svg` is only written.

pub mod comments;
pub mod csv;
pub mod grid;
pub mod headers;
pub mod json;
mod lookalikes;
pub mod svg;
pub mod transcript;

use crate::diagnostic::{Code, Example, Severity};

pub static CODES: &[&Code] = &[&json::BAD_JSON, &csv::BAD_CSV, &CONVERSION_LOSS];

pub static CONVERSION_LOSS: Code = Code {
    name: "conversion-loss",
    severity: Severity::Warning,
    aqa_error: None,
    summary: "The target format cannot hold part of a record",
    explanation: "`convert` writes what the format has room for and names the rest. A save or a grid has no \
        moves, keystrokes and logs have no comments, and only `transcript`, `json` and `csv` hold everything. The input is not changed.",
    example: Example::Described(
        "`scoresheet convert game.txt --to aqa`, for a transcript with moves and tags.",
    ),
    fix: "Keep the original, or convert to `transcript`, `json` or `csv`.",
};
