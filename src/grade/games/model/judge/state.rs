//! Holds the lines that the starter knows how to print to the model's, one kind of line at a time.

use std::collections::BTreeSet;

use super::{Judge, Stretch};
use crate::grade::games::model::difference::Kind;
use crate::grade::games::model::line::Line;

/// The gravest difference in the old lines of `stretch`.
pub fn compare(judge: &Judge<'_>, stretch: &Stretch) -> Option<Kind> {
    let old =
        stretch.expected.lines.iter().filter(|it| it.is_old && !judge.lexicon.is_a_menu_item(it));
    let (mut kinds, mut differences) = (BTreeSet::new(), Vec::new());
    for line in old.filter(|line| kinds.insert(line.kind.as_str())) {
        differences.extend(compare_kind(judge, stretch, &line.kind));
    }
    let is_unexpected =
        |line: &&Line| line.is_old && stretch.expected.all_lines().all(|it| it.kind != line.kind);
    let surplus = stretch.shown.lines.iter().filter(is_unexpected);
    let surplus = Vec::from_iter(
        surplus.filter(|it| !it.is_an_ornament() && !is_shown_again(judge, stretch, it)),
    );

    if let Some(fault) = differences.iter().find(|kind| kind.is_a_fault()) {
        return Some(fault.clone());
    }
    match (differences.into_iter().next(), surplus.first()) {
        // One message in place of another, as in `You lose` for `You win`.
        (Some(Kind::Lacks(meant)), Some(other)) if !has_new_lines(stretch) => {
            Some(Kind::OtherState(meant, other.text.clone()))
        }
        (Some(difference), _) => Some(difference),
        // An extra line costs nothing, unless it is one that the model has done away with.
        (None, _) => {
            let starter = judge.starter?.pages.get(stretch.step)?;
            let mut kept = surplus.iter().filter(|line| !starter.old_lines(&line.kind).is_empty());
            let kept =
                kept.find(|line| !stretch.expected.lines.iter().any(|it| it.adds_to(line)))?;
            Some(Kind::Surplus(kept.text.clone()))
        }
    }
}

fn compare_kind(judge: &Judge<'_>, stretch: &Stretch, kind: &str) -> Option<Kind> {
    let expected = stretch.expected.old_lines(kind);
    // A line that is spaced otherwise may not be taken for an old one, and still say the same.
    let of_the_kind = stretch.shown.lines.iter().filter(|line| line.kind == kind);
    let shown = Vec::from_iter(of_the_kind.filter(|line| line.is_old || is_among(line, &expected)));
    if repeats(&shown, &expected) || repeats(&expected, &shown) {
        return None;
    }
    let (lacking, surplus) = unmatched(&expected, &shown);
    let surplus = Vec::from_iter(
        surplus.into_iter().filter(|line| !lacking.is_empty() || !line.is_an_ornament()),
    );
    match (lacking.first(), surplus.first()) {
        (Some(meant), Some(other)) => {
            Some(Kind::OtherState(meant.text.clone(), other.text.clone()))
        }
        (None, None) => None,
        (None, Some(_)) if follows_the_state_before(judge, stretch, &expected, &shown) => None,
        (None, Some(other)) => Some(Kind::Surplus(other.text.clone())),
        (Some(_), None)
            if shown.is_empty() && expected.iter().all(|it| is_shown_again(judge, stretch, it)) =>
        {
            None
        }
        (Some(_), None) => {
            let meant = lacking.iter().find(|line| !is_reworded(judge, stretch, line))?;
            Some(Kind::Lacks(meant.text.clone()))
        }
    }
}

/// The lines that each side has and the other lacks, where both keep their order.
fn unmatched<'a>(expected: &[&'a Line], shown: &[&'a Line]) -> (Vec<&'a Line>, Vec<&'a Line>) {
    let [old, new] =
        [expected, shown].map(|lines| Vec::from_iter(lines.iter().map(|it| &it.values)));
    let (mut lacking, mut surplus) = (Vec::new(), Vec::new());
    for step in similar::capture_diff_slices(similar::Algorithm::Myers, &old, &new) {
        if step.tag() != similar::DiffTag::Equal {
            lacking.extend(&expected[step.old_range()]);
            surplus.extend(&shown[step.new_range()]);
        }
    }
    (lacking, surplus)
}

/// Whether `lines` are the `block`, once or more. To show a board twice is to show it.
fn repeats(lines: &[&Line], block: &[&Line]) -> bool {
    let is_whole =
        !lines.is_empty() && !block.is_empty() && lines.len().is_multiple_of(block.len());
    is_whole
        && lines.iter().zip(block.iter().cycle()).all(|(line, other)| line.says_the_same(other))
}

/// Whether the student shows the state as it was, and then as the model has it now.
fn follows_the_state_before(
    judge: &Judge<'_>,
    stretch: &Stretch,
    expected: &[&Line],
    shown: &[&Line],
) -> bool {
    let (before, after) = shown.split_at(shown.len() - expected.len());
    repeats(after, expected)
        && repeats(before, &judge.script.last_shown(&expected[0].kind, stretch.step))
}

fn is_shown_again(judge: &Judge<'_>, stretch: &Stretch, line: &Line) -> bool {
    judge.script.is_routine(&line.kind)
        && is_among(line, &judge.script.last_shown(&line.kind, stretch.step))
}

/// Whether the student has said what `line` says in words of their own, or may leave it out.
fn is_reworded(judge: &Judge<'_>, stretch: &Stretch, line: &Line) -> bool {
    if line.is_an_ornament() {
        // Among lines that have values, a line of signs may be an empty row of a board.
        return !stretch.expected.lines.iter().any(|it| it.is_a_drawing() && !it.is_an_ornament());
    }
    let mut new = stretch.shown.all_lines().filter(|other| !other.is_old);
    if line.figures().next().is_none() {
        // Where the starter did not print this message, the model's use of it is new wording.
        let starter = judge.starter.and_then(|starter| starter.pages.get(stretch.step));
        let is_borrowed = starter.is_none_or(|page| page.old_lines(&line.kind).is_empty());
        return judge.script.is_routine(&line.kind)
            || new.any(|other| other.adds_to(line))
            || (is_borrowed && has_new_lines(stretch));
    }
    new.any(|other| {
        let mut figures = other.figures();
        line.is_a_drawing() == other.is_a_drawing()
            && line.figures().all(|it| figures.any(|own| own == it))
    })
}

fn is_among(line: &Line, others: &[&Line]) -> bool {
    others.iter().any(|other| line.says_the_same(other))
}

fn has_new_lines(stretch: &Stretch) -> bool {
    stretch
        .shown
        .lines
        .iter()
        .any(|line| !line.is_old && stretch.expected.lines.iter().all(|it| it.kind != line.kind))
}

/// An old question may have values too, such as whose turn it is.
pub fn in_question(stretch: &Stretch) -> Option<Kind> {
    let (meant, asked) = (stretch.expected.question.as_ref()?, stretch.shown.question.as_ref()?);
    if !meant.is_old || !asked.is_old || meant.kind != asked.kind || meant.values == asked.values {
        return None;
    }
    Some(Kind::OtherState(meant.text.clone(), asked.text.clone()))
}

/// Where the model has refused an answer, a change of state shows that the student has taken it.
pub fn went_on(judge: &Judge<'_>, stretch: &Stretch) -> Option<Kind> {
    if !judge.script.refuses(stretch.step) {
        return None;
    }
    for line in
        stretch.shown.lines.iter().filter(|it| it.is_old && judge.script.is_routine(&it.kind))
    {
        let before = judge.script.last_shown(&line.kind, stretch.step);
        let (lacking, surplus) = unmatched(&before, &stretch.shown.old_lines(&line.kind));
        if let (Some(meant), Some(other)) = (lacking.first(), surplus.first()) {
            return Some(Kind::OtherState(meant.text.clone(), other.text.clone()));
        }
    }
    None
}

/// Whether the model's old lines in `stretch` show that something has changed.
pub fn has_changed(judge: &Judge<'_>, stretch: &Stretch) -> bool {
    let mut old =
        stretch.expected.lines.iter().filter(|it| it.is_old && judge.script.is_routine(&it.kind));
    old.any(|line| {
        let before = judge.script.last_shown(&line.kind, stretch.step);
        !before.is_empty() && !is_among(line, &before)
    })
}
