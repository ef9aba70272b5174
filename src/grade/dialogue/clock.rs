//! A clock for programs in C and C++, on which their pauses take no time and their chance repeats.

use crate::grade::dialogue::File;

/// The code to link into the program.
pub const C_SOURCE: &str = include_str!("clock.c");

/// The times at which a run's clock may begin, in microseconds since 1970.
pub const BEGINNINGS: std::ops::Range<u64> = 1_500_000_000_000_000..1_700_000_000_000_000;

const FILE_NAME: &str = "scoresheet-clock";

/// The file that makes a run's clock begin at `microseconds`.
pub fn set_to(microseconds: u64) -> File {
    File { name: FILE_NAME.to_owned(), bytes: microseconds.to_string().into() }
}

/// The time to which a run's `files` set its clock, if they do.
pub fn set_by(files: &[File]) -> Option<u64> {
    let file = files.iter().find(|file| file.name == FILE_NAME)?;
    str::from_utf8(&file.bytes).ok()?.parse().ok()
}
