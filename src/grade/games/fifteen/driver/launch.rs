//! Runs a program up to its first board.

use super::screen::Screen;
use super::{Conversation, Launcher, Seen, Topic};
use crate::grade::dialogue::{Doubt, Launch, Stop, prompts};

/// How many questions may come before the first board.
const MAX_QUESTIONS: usize = 3;

/// Why a program was not brought as far as its first board.
#[derive(Debug, thiserror::Error)]
pub enum NoStart {
    #[error(transparent)]
    Stop(#[from] Stop),
    #[error(transparent)]
    Doubt(#[from] Doubt),
}

/// Starts a fresh run, whose clock begins at `clock` microseconds.
pub fn launch<'a>(
    launcher: &'a Launcher<'_>,
    size: usize,
    clock: u64,
) -> Result<Conversation<'a>, NoStart> {
    let args = vec![size.to_string()];
    let mut talk = launcher.launch(Launch { args, clock: Some(clock), ..Launch::default() })?;
    if !is_before_the_board(talk.seen(), size) {
        return Ok(talk);
    }
    let unanswered = talk.seen().unexpected("the board");
    for _ in 0..MAX_QUESTIONS {
        talk.say(&answer(talk.seen(), size));
        if !talk.seen().is_waiting() {
            break;
        }
        if !is_before_the_board(talk.seen(), size) {
            return Ok(talk);
        }
    }
    Err(Doubt::from(unanswered).into())
}

fn is_before_the_board(seen: &Seen, size: usize) -> bool {
    seen.is_waiting()
        && seen.topic() != Topic::Tile
        && !Screen::of(seen.text()).has_enough_digits(size)
}

fn answer(seen: &Seen, size: usize) -> String {
    if prompts::mentions(seen.question_text(), &["size", "dimension*"]) {
        return size.to_string();
    }
    // Enter also passes a pause in a language that we do not know.
    String::new()
}
