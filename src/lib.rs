#![doc = include_str!("../README.md")]

mod api;
mod cli;
mod diagnostic;
mod formats;
mod games;
mod grade;
mod io;
mod jobs;
mod model;
mod read;
mod referee;
mod registry;
mod report;
mod search;
mod text;

pub use api::{
    Board, Conversion, Error, ErrorKind, Options, Piece, Replay, check, check_path, check_reader,
    convert,
};
pub use diagnostic::{Diagnostic, Severity};
pub use model::{Status, Verdict};

/// The whole command line. It is for the binary alone, and is not part of the stable interface.
#[doc(hidden)]
pub fn run_command_line() -> std::process::ExitCode {
    cli::run()
}
