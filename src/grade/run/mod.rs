//! Builds and runs students' programs. It knows no game.
//!
//! One program comes here as our copy of a hand-in, and takes these steps.
//!
//! 1. `language::detect` finds it among the files, and adjusts its sources for our compilers.
//! 2. It becomes a `submission::StagedSubmission`, which a game's grader is given to launch.
//! 3. The first launch builds it, by the recipe that the table in `language` has for it.
//! 4. Every launch copies the built program to a new `folder`, and starts it there as a `process`:
//!    under limits, and in the sandbox. The process tells when it waits for input. On Linux, Python
//!    and Java start only once, as a host that then begins each run.
//! 5. A crash or a hang is the student's, and goes back to the grader as a `Stop`. A missing
//!    compiler or a failed build is `trouble`, and leaves the program without a mark.
//!
//! `doctor` takes a one-line program in each language through steps 3 and 4.

pub mod doctor;
mod folder;
pub mod language;
pub mod process;
pub mod submission;
mod trouble;

pub use folder::RunFolder;
pub use trouble::Trouble;
