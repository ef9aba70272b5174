//! Talking to any console program.

pub mod clock;
mod conversation;
mod program;
pub mod prompts;

pub use conversation::{Conversation, Listener};
pub use program::{File, Program, ProgramState, Reply, Submission};
pub use prompts::question;
