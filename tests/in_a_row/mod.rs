//! Tic-tac-toe and gomoku, through the library and the binary.

mod boards;
mod corpus;
mod damage;
pub mod grading;
mod logs;
mod model;
mod moves;
mod players;
mod renju;
mod tournament;

use scoresheet::{Options, Verdict, check};
use serde_json::Value;

use crate::common;

/// The verdict of the one record in `text`, without starting a process.
#[track_caller]
fn judge(text: &str) -> Verdict {
    let mut verdicts = check(text.as_bytes(), &Options::new());
    assert_eq!(verdicts.len(), 1, "{text}");
    verdicts.remove(0)
}

/// Converts `input` to each of `formats` in turn, and returns the last text.
#[track_caller]
fn through(formats: &[&str], input: impl AsRef<[u8]>) -> String {
    let convert = |bytes: Vec<u8>, format: &&str| {
        let run = common::pipe(&["convert", "-", "--to", format], bytes);
        run.ok().into_bytes()
    };
    String::from_utf8(formats.iter().fold(input.as_ref().to_vec(), convert)).unwrap()
}

/// What a conversion must keep of a record.
fn essence_of(verdict: &Value) -> [Value; 7] {
    let keys = ["valid", "rules", "plies", "position", "result", "claimed", "tags"];
    keys.map(|key| verdict[key].clone())
}

/// [`essence_of`] each record in `input`.
fn essence(input: impl AsRef<[u8]>) -> Vec<[Value; 7]> {
    let verdicts = common::verdicts(&[], input);
    assert!(!verdicts.is_empty());
    verdicts.iter().map(essence_of).collect()
}

/// Every 3x3 board, as nine cells.
fn all_boards() -> impl Iterator<Item = String> {
    (0..3_usize.pow(9))
        .map(|code| (0..9).map(|cell| ['.', 'X', 'O'][code / 3_usize.pow(cell) % 3]).collect())
}
