//! Types a teacher's own keys, one to a question, and follows them in our own dialogue.

use super::{Driver, Halt, Step, Topic};
use crate::games::draughts::dame::console::{Dialogue, Question, Response};
use crate::games::draughts::rules::{Move, Piece, Position, Rules};
use crate::grade::dialogue::Doubt;
use crate::grade::games::dame::transcript::{KeyRole, WrongAnswer};
use crate::text;

/// The index of the first key that comes after the game is over, if one does.
pub fn first_after_end(rules: &Rules, start: &Position, keys: &[String]) -> Option<usize> {
    let (mut position, mut dialogue) = (*start, Dialogue::default());
    for (index, key) in keys.iter().enumerate() {
        if !rules.can_move(&position) {
            return Some(index);
        }
        let mut response = dialogue.answer(rules, &position, key);
        // A key that ends one move by beginning the next is read again.
        while let Response::MovedBefore(play) = response {
            rules.play(&mut position, play);
            response = dialogue.answer(rules, &position, key);
        }
        if let Response::Moved(play) = response {
            rules.play(&mut position, play);
        }
    }
    None
}

pub fn type_all(driver: &mut Driver<'_>, keys: &[String]) -> Result<(), Halt> {
    let dialect = driver.seen().screen().dialect();
    if !dialect.takes_moves_as_issued() || dialect.layout().spells_moves_anew() {
        let reason =
            "the program takes its moves in a way of its own, so the check's keys do not fit it";
        return Err(driver.give_up(Doubt::new(reason)));
    }
    let mut dialogue = Dialogue::default();
    for key in keys {
        if agrees_to_skip(driver, key) {
            driver.await_turn(Some(Topic::Skip))?;
            driver.say(key);
            driver.record(Step::Moved(Move::skip()))?;
        } else if is_an_aside(driver, key, &dialogue) {
            driver.say_aside(key)?;
        } else {
            type_key(driver, key, &mut dialogue)?;
        }
    }
    if dialogue.question() == Question::Piece
        && (!driver.game().is_turn_shown() || driver.topic() == Topic::Piece)
    {
        driver.await_turn(None)?;
    }
    Ok(())
}

fn is_yes_or_no(key: &str) -> bool {
    text::is_among(key, &["y", "n", "yes", "no"])
}

fn agrees_to_skip(driver: &Driver<'_>, key: &str) -> bool {
    if driver.topic() != Topic::Skip || !is_yes_or_no(key) {
        return false;
    }
    let yes = driver.view().acceptance(Topic::Skip).unwrap_or_default();
    yes.get(..1).is_some_and(|initial| initial.eq_ignore_ascii_case(&key[..1]))
}

/// Whether `key` answers a question that our rules know nothing of.
fn is_an_aside(driver: &Driver<'_>, key: &str, dialogue: &Dialogue) -> bool {
    let seen = driver.seen();
    let asks_for_a_move = matches!(
        seen.topic(),
        Topic::Piece | Topic::Row | Topic::Column | Topic::Take | Topic::JumpAgain
    );
    let is_part_of_a_move = Piece::parse(key).is_some() || dialogue.question() != Question::Piece;
    let fits_the_question = seen.question().choice.is_none() || is_yes_or_no(key);
    seen.is_waiting() && !asks_for_a_move && !is_part_of_a_move && fits_the_question
}

fn type_key(driver: &mut Driver<'_>, key: &str, dialogue: &mut Dialogue) -> Result<(), Halt> {
    let asked = dialogue.question();
    if asked == Question::Piece
        && !driver.await_turn(key.eq_ignore_ascii_case("skip").then_some(Topic::Skip))?
    {
        return Ok(());
    }
    // After a mistake, this program asks for the piece again.
    if asked == Question::Row
        && driver.topic() == Topic::Piece
        && let Some(play) = dialogue.fitting().first()
    {
        driver.say(driver.game().mover(*play));
    }
    if !driver.seen().is_waiting() {
        return driver.record(Step::CouldNotType(key.to_owned()));
    }
    let (rules, position) = (driver.game().rules(), *driver.game().position());
    let response = dialogue.answer(&rules, &position, key);
    match (&response, driver.view().choice()) {
        (Response::Moved(play), Some((yes, _))) if *play == Move::skip() => driver.say(&yes),
        (Response::Moved(_) | Response::MovedBefore(_), Some((_, no)))
            if asked == Question::JumpAgain =>
        {
            driver.say(&no)
        }
        (Response::Asks, Some((yes, _))) if asked == Question::JumpAgain => {
            driver.say(&yes);
            // The key was that yes, or else it is already the row.
            if dialogue.question() == Question::Row {
                return Ok(());
            }
            driver.say(key);
        }
        _ => driver.say(key),
    }
    let key = key.to_owned();
    match response {
        Response::Asks if asked == Question::Piece && !key.is_empty() => {
            driver.record(Step::TypedKey(key, KeyRole::Piece))
        }
        Response::Asks => driver.record(Step::TypedKey(key, KeyRole::Other)),
        Response::Refused(_) if asked == Question::Piece && is_a_word(&key) => {
            driver.record(Step::TypedKey(key, KeyRole::Command))
        }
        Response::Refused(refused) => driver.await_refusal(WrongAnswer::Key {
            key,
            asked,
            why: refused.explain(&rules, &position),
        }),
        Response::Moved(play) => {
            driver.record(Step::TypedKey(key, KeyRole::Last))?;
            driver.record(Step::Moved(play))
        }
        Response::MovedBefore(play) => {
            driver.record(Step::Moved(play))?;
            type_key(driver, &key, dialogue)
        }
    }
}

fn is_a_word(key: &str) -> bool {
    key.len() > 1 && key.chars().all(char::is_alphabetic)
}
