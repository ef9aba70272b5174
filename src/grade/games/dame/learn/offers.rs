//! Tries the other answers to the questions of a turn, to see which of them pass it or write a file.

use super::MOVES;
use super::search::{Goal, Learner};
use super::trial::{Effect, KeyTrial, Place, Tried};
use super::walk::Progress;
use crate::grade::dialogue::prompts::Question;

use crate::grade::games::dame::dialect::{Asked, Dialect, Known};
use crate::grade::games::dame::driver::Topic;
use crate::text::phrase::quote;

const WISHES: [Topic; 2] = [Topic::Skip, Topic::Save];
/// No program has a use for these, so they show what it does with any word or number.
const NONSENSE: [&str; 2] = ["zzqx", "9876"];

pub fn try_other_answers(
    learner: &mut Learner<'_>,
    mut dialect: Dialect,
    has_computer: bool,
) -> Dialect {
    let questions = questions_in_play(learner, &mut dialect);
    // An offer may be made to one side only, or not at the first turn.
    for times_passed in 0..2 {
        for asked in &questions {
            let Some(known) = dialect.known(asked).cloned() else { continue };
            let is_explained =
                known.form().is_none() && WISHES.iter().any(|it| known.key_for(*it).is_some());
            if !is_explained && !WISHES.iter().all(|wish| dialect.offers(*wish)) {
                dialect = try_question(
                    learner,
                    &dialect,
                    &known,
                    Place { asked, times_passed, has_computer },
                );
            }
        }
    }
    for wish in WISHES {
        dialect.suspect_by_words(wish, &questions);
        if let Some(hang) = learner.hang() {
            dialect.suspect(wish, hang.clone());
        }
    }
    dialect
}

/// The questions that may come between the start's file name and the third move, but for those in the
/// middle of a move.
fn questions_in_play(learner: &mut Learner<'_>, dialect: &mut Dialect) -> Vec<Asked> {
    let Some(mut walk) = learner.start(Goal::Moves(MOVES)) else {
        return Vec::new();
    };
    let mut questions: Vec<Asked> = Vec::new();
    loop {
        walk.look(dialect);
        let asked = walk.question(dialect);
        let is_in_play = walk.has_named_a_file() || walk.last_shown().is_some();
        let is_open = dialect
            .known(&asked)
            .is_some_and(|known| known.form().is_none_or(|it| it.topic() == Topic::Piece));
        if is_in_play && is_open && !questions.iter().any(|known| known.may_be(&asked)) {
            questions.push(asked);
        }
        if walk.moves() == MOVES || walk.step(dialect) != Progress::Answered {
            break;
        }
    }
    if let Some(file) = walk.talk().written_files().first() {
        let reason = format!("the program writes {} without being asked to", quote(&file.name));
        dialect.suspect(Topic::Save, walk.talk().doubt(reason));
    }
    questions
}

/// `dialect`, with what the question at `place` is found to offer.
fn try_question(
    learner: &mut Learner<'_>,
    dialect: &Dialect,
    known: &Known,
    place: Place<'_>,
) -> Dialect {
    let Question { topic: guess, is_certain, .. } = learner.understand(known.asked());
    let stated = is_certain.then_some(guess);
    let wanted = if guess == Topic::Save { Topic::Save } else { Topic::Skip };
    let mut keys = learner.candidates().at(&known.asked().lines(), wanted.vocabulary());
    // A program without a source may take the usual words and not say so.
    keys.extend(["skip", "save"].map(String::from));
    keys.retain(|key| Some(key.as_str()) != known.routine_key());

    let trials = learner.trials();
    let mut trial = KeyTrial::new(learner, dialect, place);
    let (mut known, mut dialect) = (known.clone(), dialect.clone());
    let [Some(word), Some(number)] = NONSENSE.map(|key| trial.try_key(key)) else {
        return dialect;
    };
    for (key, tried) in trials.effects(keys, |key| trial.try_key(key)) {
        let usual = if key.parse::<i64>().is_ok() { &number } else { &word };
        let Some(tried) = tried else { break };
        match use_of(&tried, usual, &known, stated) {
            Use::Offer(wish) if known.key_for(wish).is_none() && !dialect.offers(wish) => {
                known = known.offering(wish, &key);
                // A question of yes or no has no third answer.
                if known.form().is_none() && guess == wish {
                    break;
                }
            }
            Use::Unexplained(wishes) => {
                wishes.iter().for_each(|wish| dialect.suspect(*wish, tried.doubt.clone()))
            }
            Use::Offer(_) | Use::None => {}
        }
    }
    dialect.with(known)
}

/// What a key is for.
enum Use {
    None,
    Offer(Topic),
    /// It does something, which may be an attempt at any of these.
    Unexplained(&'static [Topic]),
}

/// What a key that was `tried` is for, given what a `usual` word does at that question, and what the
/// assignment has `stated` that the question is about.
fn use_of(tried: &Tried, usual: &Tried, question: &Known, stated: Option<Topic>) -> Use {
    // A wrong piece that costs the turn is a fault, and no way to skip.
    let is_a_wrong_piece =
        question.form().is_some() && (tried.effect, &tried.said) == (usual.effect, &usual.said);
    match (tried.effect, stated) {
        _ if is_a_wrong_piece => Use::None,
        (Effect::PassesTheTurn, _) => Use::Offer(Topic::Skip),
        (Effect::WritesAFile, _) => Use::Offer(Topic::Save),
        (Effect::Nothing | Effect::Leaves, _) => Use::None,
        _ if tried.effect == usual.effect => Use::None,
        (Effect::Breaks | Effect::Redraws, Some(wish)) if WISHES.contains(&wish) => {
            Use::Offer(wish)
        }
        // A skip that keeps the turn does just what a key for drawing the board again does.
        (Effect::Redraws, _) => Use::Unexplained(&[Topic::Skip]),
        (Effect::Breaks | Effect::AsksMore, _) => Use::Unexplained(&WISHES),
    }
}
