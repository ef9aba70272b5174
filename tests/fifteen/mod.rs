//! The Game of Fifteen, through the binary.

mod corpus;
mod formats;
mod grading;
pub mod marks;
mod playing;
