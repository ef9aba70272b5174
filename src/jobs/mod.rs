//! What the commands do, apart from their arguments and their reports.
//!
//! `batch` judges files and folders, and `convert` rewrites what it finds valid. `play` runs games
//! between people and computers.

pub mod batch;
pub mod convert;
pub mod play;
pub mod select;
pub mod stats;
