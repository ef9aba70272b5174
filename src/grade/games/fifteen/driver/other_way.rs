//! Finds out whether a program takes its moves in some other way than as a tile's number.

use super::screen::Screen;
use super::{Conversation, FirstBoard, Seen};
use crate::games::fifteen::rules::Position;
use crate::grade::dialogue::Doubt;
use crate::text::{pattern, phrase::quote};

const DIRECTION_KEYS: [&str; 12] =
    ["w", "a", "s", "d", "u", "l", "h", "k", "up", "left", "down", "right"];

/// Why we cannot play a program that has just been launched, if it shows a sign of another way.
pub fn other_way_to_move(mut talk: Conversation<'_>, size: usize) -> Option<Doubt> {
    let start = FirstBoard::on(talk.seen(), size).board()?;
    let sign = match word_for_another_way(talk.seen()) {
        Some(word) => format!("it speaks of {}", quote(word)),
        None => format!("`{}` slides a tile", key_that_slides(&mut talk, &start)?),
    };
    Some(Doubt::new(format!(
        "the program does not take a tile's number as a move ({sign}), so we cannot play it"
    )))
}

fn word_for_another_way(seen: &Seen) -> Option<&str> {
    let asked = pattern!(r"(?i)\b(row|column|coordinate|direction)s?\b").find(seen.question_text());
    let word = asked.or(pattern!(r"(?i)\barrows?\b").find(seen.text()))?;
    Some(word.as_str())
}

fn key_that_slides(talk: &mut Conversation<'_>, start: &Position) -> Option<&'static str> {
    for key in DIRECTION_KEYS {
        if !talk.seen().is_waiting() {
            break;
        }
        talk.say(key);
        let screen = Screen::of(talk.seen().text());
        if !screen.shows(start, None)
            && start.movable().any(|tile| screen.shows(&start.after(tile), None))
        {
            return Some(key);
        }
    }
    None
}
