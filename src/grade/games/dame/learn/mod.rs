//! Finds out how to talk to a program, by trying answers and seeing what changes.
//!
//! A `walk` is one run that follows what is known so far. At a question that is new, `search` tries
//! the `answers` in turn until the walk comes to its goal: our sample position on the screen, a new
//! game, or a piece that has gone where it was sent. With the way through a game known, `opening` and
//! `offers` give the other answers to each question a `trial`, to see which of them bring in a computer,
//! pass the turn or write a file. Words say what to try first, and where to be unsure.

mod answers;
mod offers;
mod opening;
mod search;
mod trial;
mod walk;

use std::sync::LazyLock;

use search::{Furthest, Goal, Learner};
use walk::Slip;

use super::dialect::{Answer, Dialect, Known};
use super::driver::Topic;
use super::screen::Screen;
use super::scripts::saves;
use super::terms::Naming;
use crate::games::draughts::dame::console::scanner::is_skeleton_question;
use crate::games::draughts::rules::Position;
use crate::grade::dialogue::prompts::Choice;
use crate::grade::dialogue::{Doubt, Launcher};

/// Every kind of piece, in every column, with room to move and nothing to jump.
const SAMPLE: &str = "a2 0 1, A10 0 3, a11 0 7, a1 2 1, A3 2 5, a12 2 7, \
    b9 5 0, B4 5 2, b12 5 6, b5 7 0, B11 7 4, b10 7 6, dames 2 2";
/// So many moves meet both sides' questions, and those that are not asked at the first turn.
const MOVES: usize = 3;

/// How far we got with a program in which we could make no move.
pub struct DeadEnd {
    pub dialect: Dialect,
    pub lack: Lack,
    pub doubt: Doubt,
}

/// The first thing that we could not get from a program.
#[derive(Clone, Copy)]
pub enum Lack {
    /// Our sample position on its screen.
    Position,
    /// A list of moves that we can read, though it asks for an answer. So we may misspell its moves.
    List,
    /// A move that works.
    Move,
}

pub fn sample_position() -> &'static Position {
    static POSITION: LazyLock<Position> =
        LazyLock::new(|| saves::read_one_line(SAMPLE).expect("the position is sound"));
    &POSITION
}

pub fn dialect(launcher: &Launcher<'_, Screen>) -> Result<Dialect, Box<DeadEnd>> {
    let mut learner = Learner::new(launcher);
    let Some(loading) = learn_loading(&mut learner) else {
        let doubt =
            learner.doubt("we found no way to have the program load a saved game and show it");
        return Err(Box::new(DeadEnd { dialect: Dialect::default(), lack: Lack::Position, doubt }));
    };
    let opening = Vec::from_iter(loading.questions().iter().map(|known| known.asked().clone()));
    let starting = learn_new_game(&mut learner, loading);
    let Some((mut dialect, moves, has_computer)) = learn_turns(&mut learner, &starting) else {
        let doubt =
            learner.doubt("we found no way to read the program's list of moves and play one");
        let Furthest { met_a_new_question, has_read_a_list, .. } = *learner.furthest();
        let lack = if met_a_new_question && !has_read_a_list { Lack::List } else { Lack::Move };
        return Err(Box::new(DeadEnd { dialect: starting, lack, doubt }));
    };
    opening::WISHES.into_iter().for_each(|wish| dialect.suspect_by_words(wish, &opening));
    if moves > 1 {
        dialect = opening::try_other_answers(&mut learner, dialect, &opening, has_computer);
    }
    for slip in Slip::ALL {
        if let Some((more, _)) = learner.search(Goal::MoveAfter(slip), &dialect) {
            dialect = more;
        }
    }
    Ok(offers::try_other_answers(&mut learner, dialect, has_computer))
}

/// The way to our sample position. A program that loads no file may still read it as its new game.
fn learn_loading(learner: &mut Learner<'_>) -> Option<Dialect> {
    if let Some((dialect, _)) = learner.search(Goal::Sample, &Dialect::default()) {
        return Some(dialect.with_naming(dialect.filename_answer()?));
    }
    learner.give_sample_as_new_game();
    let (dialect, _) = learner.search(Goal::Sample, &Dialect::default())?;
    // Unless it asks nothing, or asks as the skeleton does, the way to load may only have escaped us.
    let dialect = match question_of_loading(learner, &dialect) {
        Some((known, (yes, _))) => dialect.with(known.offering(Topic::Load, &yes)),
        None if dialect.questions().is_empty() => dialect,
        None => return None,
    };
    Some(dialect.with_naming(Naming::AsNewGame))
}

/// Finds the question at which the way to a new game leaves the way to a saved one.
fn learn_new_game(learner: &mut Learner<'_>, mut loading: Dialect) -> Dialect {
    let is_filename = |known: &Known| matches!(known.answer(), Answer::Filename(_));
    let Some(filename) = loading.questions().iter().position(is_filename) else {
        return loading;
    };
    for known in loading.questions()[..filename].iter().rev() {
        let open = loading.without(|other| other.asked().may_be(known.asked()));
        if let Some((dialect, _)) = learner.search(Goal::NewGame, &open)
            && let (Some(new), Some(key)) = (dialect.known(known.asked()), known.routine_key())
        {
            return dialect.with(new.offering(Topic::Load, key));
        }
    }
    // Where we know how to ask for a new game, the games will show what goes wrong with it.
    if let Some((known, (_, no))) = question_of_loading(learner, &loading)
        && let Some(key) = known.routine_key()
    {
        return loading.with(known.answered(Answer::Key(no)).offering(Topic::Load, key));
    }
    loading.suspect(Topic::Load, learner.doubt("we found no way to start a new game"));
    loading
}

/// The skeleton's question of whether to load a game, or one that the assignment says stands for it.
/// Only at those do we know the answers for yes and no without having seen them work.
fn question_of_loading<'d>(
    learner: &Learner<'_>,
    dialect: &'d Dialect,
) -> Option<(&'d Known, Choice)> {
    dialect.questions().iter().find_map(|known| {
        let question = learner.understand(known.asked());
        let is_sure = question.is_certain || is_skeleton_question(known.asked().text());
        if question.topic == Topic::Load && is_sure {
            Some((known, question.choice?))
        } else {
            None
        }
    })
}

/// The way through the first turns, how many of those went right, and whether a computer made b's
/// moves. A fault may end the walk early, and is left to the games.
fn learn_turns(learner: &mut Learner<'_>, starting: &Dialect) -> Option<(Dialect, usize, bool)> {
    let mut learnt: Option<(Dialect, usize, bool)> = None;
    for moves in 1..=MOVES {
        let so_far = learnt.as_ref().map_or(starting, |(dialect, ..)| dialect);
        let Some((mut dialect, walk)) = learner.search(Goal::Moves(moves), so_far) else {
            break;
        };
        dialect.note_usual(walk.talk().printed());
        learnt = Some((dialect, moves, walk.has_met_a_computer()));
    }
    learnt
}
