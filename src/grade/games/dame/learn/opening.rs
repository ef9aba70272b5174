//! Tries the other answers to the questions before a game, to see which of them bring in a computer.

use super::search::{Goal, Learner};
use crate::games::draughts::dame::console::scanner::is_skeleton_question;
use crate::grade::dialogue::Doubt;
use crate::grade::games::dame::dialect::{Answer, Asked, Dialect, Known};
use crate::grade::games::dame::driver::Topic;
use crate::grade::games::dame::terms::Naming;
use crate::text::phrase::{key_name, quote};

/// It takes two moves to see who makes b's.
const TWO_MOVES: Goal = Goal::Moves(2);
/// What a way out of the opening that we cannot follow may lead to.
pub const WISHES: [Topic; 2] = [Topic::Computer, Topic::Editor];

/// Where another answer has led.
enum Effect {
    /// To the same kind of game, or to none.
    Nothing,
    /// To a game with a computer, or without one. With all that it takes to get there.
    OtherOpponent(Box<Dialect>),
    Unexplained(Doubt),
}

/// `dialect` leads to a game that `has_computer` or has none, by the questions of its `opening`.
pub fn try_other_answers(
    learner: &mut Learner<'_>,
    mut dialect: Dialect,
    opening: &[Asked],
    has_computer: bool,
) -> Dialect {
    for asked in opening {
        let Some(known) = dialect.known(asked).cloned() else { continue };
        // Both answers of the skeleton's own first question are known by now.
        let is_settled = is_skeleton_question(asked.text()) && known.key_for(Topic::Load).is_some();
        if known.routine_key().is_some() && !is_settled {
            dialect = try_question(learner, dialect, &known, has_computer);
        }
    }
    dialect
}

fn try_question(
    learner: &mut Learner<'_>,
    mut dialect: Dialect,
    known: &Known,
    has_computer: bool,
) -> Dialect {
    let (usual, mut met) = (known.routine_key().unwrap_or_default(), Vec::new());
    let mut keys = learner.candidates().at(&known.asked().lines(), Topic::Computer.vocabulary());
    keys.retain(|key| key != usual);
    let is_all_about_the_computer = learner.understand(known.asked()).topic == Topic::Computer;

    let (mut other_opponent, mut doubts) = (None, Vec::new());
    let trials = learner.trials();
    let trial = |key: &String| effect_of(learner, &dialect, known, key, has_computer, &mut met);
    for (key, effect) in trials.effects(keys, trial) {
        match effect {
            Effect::OtherOpponent(more) => other_opponent = other_opponent.or(Some((key, more))),
            Effect::Unexplained(doubt) => doubts.push(doubt),
            Effect::Nothing => {}
        }
        // Such a question has no third answer.
        if other_opponent.is_some() && is_all_about_the_computer {
            break;
        }
    }
    if let Some((key, more)) = other_opponent
        && !dialect.offers(Topic::Computer)
    {
        dialect = more.with(if has_computer {
            known.answered(Answer::Key(key)).offering(Topic::Computer, usual)
        } else {
            known.offering(Topic::Computer, &key)
        });
    }
    for doubt in doubts {
        WISHES.into_iter().for_each(|wish| dialect.suspect(wish, doubt.clone()));
    }
    dialect
}

fn effect_of(
    learner: &mut Learner<'_>,
    dialect: &Dialect,
    known: &Known,
    key: &str,
    has_computer: bool,
    met: &mut Vec<Asked>,
) -> Effect {
    let trying = dialect.with(Known::new(known.asked(), Answer::Key(key.to_owned())));
    let reason = format!(
        "{} at {} leads to something that we could not follow",
        key_name(key),
        quote(known.asked().text())
    );
    // One key cannot ask for both a computer and a saved game, and we set up every game by a save.
    let can_also_load = known.key_for(Topic::Load).is_none();
    let Some((more, walk)) = learner.look_into(TWO_MOVES, &trying, met) else {
        let furthest = learner.furthest();
        return match (furthest.met_a_new_question, furthest.broke_after_a_move) {
            // With the usual answer b is asked for a move here, so the key has had it choose one.
            (false, true) if furthest.broke_in_bs_turn && can_also_load && !has_computer => {
                Effect::OtherOpponent(Box::new(dialect.clone()))
            }
            (false, false) => learner.hang().cloned().map_or(Effect::Nothing, Effect::Unexplained),
            _ => Effect::Unexplained(learner.doubt(reason)),
        };
    };
    let is_other = walk.has_met_a_computer() != has_computer;
    if is_other
        && can_also_load
        && (walk.has_named_a_file() || dialect.naming() == Naming::AsNewGame)
    {
        Effect::OtherOpponent(Box::new(more))
    } else if is_other || walk.has_unknown_start() {
        Effect::Unexplained(Doubt::new(reason).showing(walk.talk().opening_excerpt()))
    } else {
        Effect::Nothing
    }
}
