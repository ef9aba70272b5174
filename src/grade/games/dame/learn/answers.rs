//! The answers to try at a new question, the likeliest first.

use super::search::Goal;
use super::walk::Walk;
use crate::grade::dialogue::Candidates;
use crate::grade::dialogue::prompts::{Vocabulary, first_option};
use crate::grade::games::dame::dialect::{Answer, Dialect, Form};
use crate::grade::games::dame::driver::{Topic, topics};
use crate::grade::games::dame::terms::Naming;
use crate::grade::games::dame::transcript::Seen;

/// The ways to give a whole move in one answer.
const WHOLE_MOVES: [Form; 6] = [
    Form("{number}"),
    Form("{number from 0}"),
    Form("{piece} {row} {column}"),
    Form("{piece},{row},{column}"),
    Form("{piece} {row},{column}"),
    Form("{piece} {row}{column}"),
];
/// The ways to give a square in one answer.
const SQUARES: [Form; 7] = [
    Form("{row},{column}"),
    Form("{row} {column}"),
    Form("{row}{column}"),
    Form("({row}, {column})"),
    Form("{column},{row}"),
    Form("{column} {row}"),
    Form("{column}{row}"),
];

pub fn in_order(
    goal: Goal,
    dialect: &Dialect,
    walk: &Walk<'_>,
    candidates: &Candidates,
) -> Vec<Answer> {
    let seen = walk.talk().seen();
    let (wanted, mut answers) = match goal {
        Goal::Sample => (topics::LOAD, vec![Answer::Name]),
        Goal::NewGame => (topics::NEW, vec![Answer::Name]),
        Goal::Moves(_) | Goal::MoveAfter(_) => (topics::MOVE, in_play(dialect, walk)),
    };
    if goal == Goal::Sample && dialect.filename_answer().is_none() {
        answers.extend([Naming::Whole, Naming::Bare].map(Answer::Filename));
    }
    answers.sort_by_key(|answer| !suits(answer, seen.topic()));
    // A question in the middle of a move can only be for the rest of it.
    if answers.contains(&Answer::Name) {
        let keys = candidates.at(&walk.question(dialect).lines(), wanted);
        answers.extend(keys.into_iter().map(Answer::Key));
        if let Some(key) = likeliest_key(goal, seen, wanted) {
            answers.retain(|answer| *answer != Answer::Key(key.clone()));
            answers.insert(0, Answer::Key(key));
        }
    }
    answers
}

/// The answers that are no key, given how much of a move has been typed.
fn in_play(dialect: &Dialect, walk: &Walk<'_>) -> Vec<Answer> {
    let typed = walk.forms_typed();
    let has_row = typed.iter().any(|form| form.has_row());
    let has_column = typed.iter().any(|form| form.has_column());
    let forms = match (has_row, has_column) {
        _ if walk.has_slipped() => dialect.forms().collect(),
        _ if typed.is_empty() => {
            let others = WHOLE_MOVES.map(Answer::Part);
            return [&[Answer::Part(Form::PIECE), Answer::Name], &others[..]].concat();
        }
        (false, false) => [&[Form::ROW, Form::COLUMN], &SQUARES[..]].concat(),
        (false, true) => vec![Form::ROW],
        (true, false) => vec![Form::COLUMN],
        (true, true) => return vec![Answer::Name],
    };
    forms.into_iter().map(Answer::Part).collect()
}

/// Whether `answer` is of the kind that a question about `topic` takes.
fn suits(answer: &Answer, topic: Topic) -> bool {
    match answer {
        Answer::Part(form) => form.topic() == topic,
        Answer::Filename(_) => topic == Topic::Filename,
        Answer::Name => topic == Topic::Name,
        Answer::Key(_) => false,
    }
}

/// The key that the words of the question point to.
fn likeliest_key(goal: Goal, seen: &Seen, wanted: Vocabulary) -> Option<String> {
    match (seen.topic(), seen.question().choice.clone()) {
        (Topic::Load, Some((yes, _))) if goal != Goal::NewGame => Some(yes),
        (Topic::Continue, Some((yes, _))) => Some(yes),
        (_, Some((_, no))) => Some(no),
        (Topic::Unknown, None) => {
            let offered = seen.key_for(wanted).or_else(|| seen.key_for(topics::HUMAN));
            offered.or_else(|| {
                first_option(seen.question_text()).filter(|key| !key.contains(char::is_numeric))
            })
        }
        _ => None,
    }
}
