//! Talking to any console program.
//!
//! The [`Launcher`] starts a [`Submission`]'s program. A [`Conversation`] types to it and keeps what
//! is [`Seen`] after each answer, with the question as `prompts` understands it. A game's driver
//! writes that down in a [`Transcript`], for its judge. A run that ends badly has a [`Stop`].
//!
//! What a new question wants is found out by [`Trials`] of its [`Candidates`]. If that fails, there is a
//! [`Doubt`].

mod asides;
mod candidates;
pub mod clock;
mod conversation;
mod doubt;
mod launcher;
mod program;
pub mod prompts;
mod seen;
mod stop;
mod transcript;
mod trials;

pub use asides::Asides;
pub use candidates::Candidates;
pub use conversation::{Conversation, PLAYER_NAMES};
pub use doubt::{Doubt, how_to_answer};
pub use launcher::{Launch, Launcher};
pub use program::{File, Program, ProgramState, Reply, Submission};
pub use prompts::question;
pub use seen::{Instead, Screen, Seen, Unexpected, is_a_crash_report};
pub use stop::{Breach, Crash, Stop};
pub use transcript::{Entry, Transcript};
pub use trials::Trials;
