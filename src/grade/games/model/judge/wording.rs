//! Compares what only the model prints. The words are free, but the numbers must agree.

use super::{Judge, Stretch, state};
use crate::grade::games::model::difference::Kind;
use crate::grade::games::model::lexicon::Page;
use crate::grade::games::model::line::{self, Line};
use crate::grade::games::model::run::End;

/// So many of the last keys may be repeated in a message, which a student's need not do.
const ECHOED_KEYS: usize = 3;

/// What the student's side of the stretch at `place` lacks of the model's new lines. The
/// `phrases` are those of the student's source.
pub fn compare(judge: &Judge<'_>, all: &[Stretch], place: usize, phrases: &[Line]) -> Option<Kind> {
    let stretch = &all[place];
    // What is printed each time that this question is asked is no news.
    let alike = Vec::from_iter(judge.script.steps_like(stretch.step));
    let alike = Vec::from_iter(all.iter().filter(|other| alike.contains(&other.step)));
    let expected = Vec::from_iter(alike.iter().map(|other| &other.expected));
    let shown = Vec::from_iter(alike.iter().map(|other| &other.shown));
    let said = Vec::from_iter(stretch.shown.all_lines().filter(|line| is_news(line, &shown)));

    for line in stretch.expected.all_lines().filter(|line| !line.is_old && !line.is_an_ornament()) {
        let is_a_hint = is_a_hint(judge, stretch, line);
        if !is_a_hint && is_contradicted(stretch, line) {
            return Some(Kind::OtherFigures(line.text.clone()));
        }
        let is_a_message = !is_a_hint && is_news(line, &expected);
        if is_a_message && !is_answered(judge, stretch, &said) {
            return Some(Kind::Silent(line.text.clone()));
        }
        let may_be_bare = is_a_message && is_shown_otherwise(judge, stretch);
        if may_be_bare && !said.iter().any(|own| disputes(judge, stretch, own, phrases)) {
            continue;
        }
        let given = if is_a_message {
            stretch.shown.all_lines().collect()
        } else {
            lines_near(all, place, line)
        };
        let given = Vec::from_iter(given.into_iter().flat_map(Line::figures));
        let needed = figures_needed(judge, stretch, line, is_a_hint);
        if !needed.iter().all(|value| given.iter().any(|figure| line::agree(value, figure))) {
            return Some(Kind::OtherFigures(line.text.clone()));
        }
    }
    None
}

/// Whether `line` only says what can be typed: a question, an item of a menu, or an old line of help with more words.
fn is_a_hint(judge: &Judge<'_>, stretch: &Stretch, line: &Line) -> bool {
    let is_longer = stretch.shown.lines.iter().any(|other| other.is_old && line.adds_to(other));
    judge.script.asks(line)
        || line.menu_key().is_some()
        || (is_longer && line.numbers().next().is_none())
}

/// Whether the student uses the very words of `line`, but never with its numbers in their places.
fn is_contradicted(stretch: &Stretch, line: &Line) -> bool {
    let twins = stretch.shown.lines.iter().filter(|it| it.kind == line.kind && !it.is_old);
    let mut twins = twins.filter(|it| it.numbers().count() == line.numbers().count()).peekable();
    twins.peek().is_some()
        && twins
            .all(|twin| twin.numbers().zip(line.numbers()).any(|(own, it)| !line::agree(own, it)))
}

/// Whether `line` is new wording that not all of the `pages` have, or that there is only one page to have.
fn is_news(line: &Line, pages: &[&Page]) -> bool {
    let is_everywhere =
        pages.len() > 1 && pages.iter().all(|page| page.all_lines().any(|it| it.kind == line.kind));
    !line.is_old && !line.is_an_ornament() && !is_everywhere
}

/// Whether the student has `said` something where the model has a message.
fn is_answered(judge: &Judge<'_>, stretch: &Stretch, said: &[&Line]) -> bool {
    let is_expected = |line: &Line| stretch.expected.all_lines().any(|it| it.kind == line.kind);
    // One of the model's own messages, in a place where the model has another, is the wrong one.
    let has_own_words = said.iter().any(|line| is_expected(line) || !judge.wording.has(&line.kind));
    // The starter may have had a message that serves.
    let mut old = stretch.shown.lines.iter().filter(|line| line.is_old && !is_expected(line));
    has_own_words || old.any(|line| !line.is_a_drawing() && line.figures().next().is_none())
}

/// The values of `line` that the program has worked out, and that the student's has to give too. A
/// question or a menu `is_a_hint`, whose numbers count only if they change.
fn figures_needed<'a>(
    judge: &Judge<'_>,
    stretch: &Stretch,
    line: &'a Line,
    is_a_hint: bool,
) -> Vec<&'a String> {
    let mut needed = Vec::new();
    for value in line.figures() {
        let is_a_result =
            !is_a_hint && line::number(value).is_some() && !judge.wording.is_written(line, value);
        if is_a_result || judge.wording.varies(line, value) {
            needed.push(value);
        }
    }
    // A line's only number is what it is there to tell, even if the same was typed a moment ago.
    let (typed, is_alone) = (typed(judge, stretch), line.numbers().count() == 1);
    needed.retain(|value| !typed.contains(value) || (is_alone && line::number(value).is_some()));
    needed
}

/// The values in the last few keys.
fn typed(judge: &Judge<'_>, stretch: &Stretch) -> Vec<String> {
    let keys = &judge.script.keys()[stretch.step.saturating_sub(ECHOED_KEYS)..stretch.step];
    let spellings = keys.iter().flat_map(|key| [key.to_lowercase(), key.to_uppercase()]);
    spellings.flat_map(|key| judge.lexicon.parse(&key).values).collect()
}

/// Whether the student's `own` line has worked out a number that the model's new lines lack.
fn disputes(judge: &Judge<'_>, stretch: &Stretch, own: &Line, phrases: &[Line]) -> bool {
    let mut known = own.written_numbers(phrases);
    known.extend(
        stretch.expected.all_lines().filter(|it| !it.is_old).flat_map(Line::numbers).cloned(),
    );
    known.extend(judge.script.keys()[..stretch.step].last().cloned());
    own.numbers().any(|number| !known.iter().any(|other| line::agree(number, other)))
}

/// Whether what the model's message is about can be seen without it: the state has changed, an answer
/// was refused, or the starter would have crashed.
fn is_shown_otherwise(judge: &Judge<'_>, stretch: &Stretch) -> bool {
    let starter = judge.starter.map(|starter| &starter.run);
    let averts_a_crash =
        starter.is_some_and(|it| it.end == End::Crashes && it.keys.len() == stretch.step);
    averts_a_crash || judge.script.refuses(stretch.step) || state::has_changed(judge, stretch)
}

/// The student's lines that may stand for a `line` which the model shows on every turn. That may come a
/// question earlier or later, if the student has no new line with a number here.
fn lines_near<'a>(all: &'a [Stretch], place: usize, line: &Line) -> Vec<&'a Line> {
    let is_here =
        all[place].shown.all_lines().any(|it| !it.is_old && it.numbers().next().is_some());
    let reach = usize::from(!is_here);
    let near = &all[place.saturating_sub(reach)..all.len().min(place + reach + 1)];
    // The model may have added to an old line, where the student has added a line.
    let is_a_part = |other: &Line| line.adds_to(other);
    near.iter()
        .flat_map(|it| it.shown.all_lines())
        .filter(|it| !it.is_old || is_a_part(it))
        .collect()
}
