//! The answers to try at a new question, the likeliest first.

use super::search::Goal;
use super::walk::Walk;
use crate::grade::dialogue::Candidates;
use crate::grade::dialogue::prompts::{Vocabulary, first_option};
use crate::grade::games::dame::dialect::{Answer, Dialect, Form};
use crate::grade::games::dame::driver::{Topic, topics};
use crate::grade::games::dame::terms::Naming;
use crate::grade::games::dame::transcript::Seen;
use crate::text::pattern;

const NUMBERS: [Form; 2] = [Form::new("{number}"), Form::new("{number from 0}")];
/// The ways to give a whole move in one answer.
const WHOLE_MOVES: [&str; 3] = [
    "{piece}{sign}{row}{sign}{column}",
    "{piece} {row}{sign}{column}",
    "{piece}{sign}{row}{column}",
];
/// The ways to give a square in one answer.
const SQUARES: [&str; 5] = [
    "{row}{sign}{column}",
    "{row}{column}",
    "({row}{sign}{column})",
    "{column}{sign}{row}",
    "{column}{row}",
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
    let (typed, question) = (walk.forms_typed(), walk.talk().seen().question_text());
    let has_row = typed.iter().any(|form| form.has_row());
    let has_column = typed.iter().any(|form| form.has_column());
    let forms = match (has_row, has_column) {
        _ if walk.has_slipped() => dialect.forms().collect(),
        _ if typed.is_empty() => {
            let others = NUMBERS.into_iter().chain(with_signs(&WHOLE_MOVES, question));
            return [Answer::Part(Form::PIECE), Answer::Name]
                .into_iter()
                .chain(others.map(Answer::Part))
                .collect();
        }
        (false, false) => [vec![Form::ROW, Form::COLUMN], with_signs(&SQUARES, question)].concat(),
        (false, true) => vec![Form::ROW],
        (true, false) => vec![Form::COLUMN],
        (true, true) => return vec![Answer::Name],
    };
    forms.into_iter().map(Answer::Part).collect()
}

/// `patterns` with a comma, a space, and each sign that stands between two words of `question`.
fn with_signs(patterns: &[&'static str], question: &str) -> Vec<Form> {
    let mut signs = vec![',', ' '];
    let between_words = pattern!(r"\w([^\w\s,])\w").captures_iter(question);
    signs.extend(between_words.filter_map(|found| found[1].chars().next()));
    let mut forms = Vec::new();
    for pattern in patterns {
        let needed = if pattern.contains("{sign}") { signs.len() } else { 1 };
        forms.extend(signs[..needed].iter().map(|sign| Form::new(pattern).with_sign(*sign)));
    }
    forms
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
