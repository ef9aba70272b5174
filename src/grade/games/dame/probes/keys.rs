//! Finds the answers to a question that is asked only where an option is at work.

use std::rc::Rc;

use super::signs::{Probe, Sign};
use super::{either_side, look};
use crate::games::draughts::rules::Side;
use crate::grade::games::dame::dialect::{Answer, Asked, Dialect, Known};
use crate::grade::games::dame::driver::Topic;
use crate::grade::games::dame::player::Player;

/// What a probe has found, and the first question in its run that was new.
type Probed<T> = (Option<Sign<T>>, Option<Asked>);

/// The sign that `read` finds in `position`. If a new question is in its way, `dialect` learns the key
/// that takes up `wish` there. The question that is asked in the `control` position too is not it.
pub fn find_sign<T>(
    player: Player<'_>,
    dialect: &mut Rc<Dialect>,
    wish: Topic,
    [position, control]: [&str; 2],
    read: impl Fn(&mut Probe<'_, '_>) -> Option<Sign<T>>,
) -> Option<T> {
    let (sign, asked) = probe(player, position, &read);
    let works = sign.as_ref().is_some_and(|sign| sign.works);
    let (Some(asked), false) = (asked, works) else {
        return sign.map(|sign| sign.option);
    };
    let in_control =
        look(player, Side::A, control, |probe| probe.driver.first_new_question().cloned());
    if in_control.is_some_and(|other| other.may_be(&asked)) {
        return sign.map(|sign| sign.option);
    }
    let keys = player.launcher.candidates().at(&asked.lines(), &["y", "yes"]);
    let accepted = player.launcher.trials().first(&keys, |yes| {
        let trying = with_keys(dialect, &asked, wish, yes, "n");
        probe(player.speaking(&trying), position, &read).0.filter(|sign| sign.works)
    });
    let Some((yes, working)) = accepted else {
        return sign.map(|sign| sign.option);
    };
    let others = ["n"].into_iter().chain(keys.iter().map(String::as_str)).filter(|no| no != yes);
    let no = player.launcher.trials().first_that(others, |no| {
        declines(player.speaking(&with_keys(dialect, &asked, wish, yes, no)), wish, position)
    });
    *dialect = with_keys(dialect, &asked, wish, yes, no.unwrap_or("n"));
    Some(working.option)
}

/// The player's dialect, less a question that follows a jump in `chain` but no step in `control`.
///
/// We make no jumps while a dialect is learnt, but a computer may. The question of jumping again is then
/// taken for a part of every turn, and its keys would never be tried where they matter.
pub fn without_question_of_jumping(player: Player<'_>, [chain, control]: [&str; 2]) -> Rc<Dialect> {
    let after = |position, row, column| {
        look(player, Side::A, position, |probe| probe.aside_after(row, column))
    };
    if player.terms.quirks.has_computer
        && let Some(asked) = after(chain, 2, 3)
        && after(control, 4, 5).is_none_or(|usual| !usual.may_be(&asked))
    {
        return Rc::new(player.dialect.without(|known| known.asked().may_be(&asked)));
    }
    Rc::clone(player.dialect)
}

fn probe<T>(
    player: Player<'_>,
    position: &str,
    read: impl Fn(&mut Probe<'_, '_>) -> Option<Sign<T>>,
) -> Probed<T> {
    let found = either_side(player, position, |probe| {
        let (sign, asked) = (read(probe), probe.driver.first_new_question().cloned());
        (sign.is_some() || asked.is_some()).then_some((sign, asked))
    });
    found.unwrap_or((None, None))
}

fn with_keys(dialect: &Dialect, asked: &Asked, wish: Topic, yes: &str, no: &str) -> Rc<Dialect> {
    Rc::new(dialect.with(Known::new(asked, Answer::Key(no.to_owned())).offering(wish, yes)))
}

/// Whether the routine answer turns `wish` down in `position`: it ends the turn after the first jump of
/// a chain, or ends the game in place of a teleport.
fn declines(player: Player<'_>, wish: Topic, position: &str) -> bool {
    let declined = either_side(player, position, |probe| {
        let is_declined = if wish == Topic::JumpAgain {
            probe.goes_to(2, 3) && probe.driver.view().has_turn_passed()
        } else {
            probe.driver.decline_offers().is_ok() && probe.driver.view().form().is_none()
        };
        is_declined.then_some(())
    });
    declined.is_some()
}
