//! Finds out whether a program takes its moves in some other way than as a tile's number.

use super::questions::candidates;
use super::screen::Screen;
use super::{Conversation, FirstBoard, Launcher, Seen};
use crate::games::fifteen::rules::Position;
use crate::grade::dialogue::Doubt;
use crate::text::{pattern, phrase::quote};

/// The usual keys for directions, which a program may compare with as numbers and not as text.
const DIRECTION_KEYS: [&str; 4] = ["w", "a", "s", "d"];

/// Why we cannot play a program that has just been launched, if it shows a sign of another way.
pub fn other_way_to_move(
    mut talk: Conversation<'_>,
    size: usize,
    launcher: &Launcher<'_>,
) -> Option<Doubt> {
    let start = FirstBoard::on(talk.seen(), size).board()?;
    let sign = match word_for_another_way(talk.seen()) {
        Some(word) => format!("it speaks of {}", quote(word)),
        None => format!("`{}` slides a tile", key_that_slides(&mut talk, &start, launcher)?),
    };
    Some(talk.doubt(format!(
        "the program does not take a tile's number as a move ({sign}), so we cannot play it"
    )))
}

fn word_for_another_way(seen: &Seen) -> Option<&str> {
    let asked = pattern!(r"(?i)\b(row|column|coordinate|direction)s?\b").find(seen.question_text());
    let word = asked.or(pattern!(r"(?i)\barrows?\b").find(seen.text()))?;
    Some(word.as_str())
}

fn key_that_slides(
    talk: &mut Conversation<'_>,
    start: &Position,
    launcher: &Launcher<'_>,
) -> Option<String> {
    let mut keys = Vec::from(DIRECTION_KEYS.map(String::from));
    keys.extend(candidates(launcher, talk.printed()));
    keys.retain(|key| !key.contains(|c: char| c.is_ascii_digit()));
    for key in keys {
        if !talk.seen().is_waiting() {
            break;
        }
        talk.say(&key);
        let screen = Screen::of(talk.seen().text());
        if !screen.shows(start, None)
            && start.movable().any(|tile| screen.shows(&start.after(tile), None))
        {
            return Some(key);
        }
    }
    None
}
