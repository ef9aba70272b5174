//! Moves, positions and rule options as text.
//!
//! A one-line `position` or a `grid` is read into a `sketch`, which is then checked against the
//! rules. `drawing` goes the other way. `wording` is for what a program prints around its boards.

pub mod drawing;
pub mod grid;
pub mod moves;
pub mod options;
pub mod position;
pub mod sketch;
pub mod wording;
