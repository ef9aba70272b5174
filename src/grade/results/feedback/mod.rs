//! One student's page, and the `saves` that go beside it. It is made from their own submission
//! alone, and of hidden checks it has only the sum of their points. `wording` takes out what is
//! meant for the teacher.

mod saves;
mod wording;

use askama::Template;

use super::html::{self, tone};
use super::report::{
    CheckReport, ExerciseReport, FOUND_BY_A_HIDDEN_CHECK, GradeReport, Points, Ruling,
    SharedFailure, SubmissionReport,
};
use crate::grade::dialogue::File;
use crate::grade::marking::{CheckStatus, Repro};
use crate::report::html::{Stepper, prose};
use crate::text::escape;
use crate::text::phrase::count;
use saves::{Download, Saves};
use wording::{for_a_student, sentence, without_paths};

pub const PAGE: &str = "feedback.html";

#[derive(Template)]
#[template(path = "feedback.html")]
struct Page<'a> {
    title: String,
    summary: String,
    submission: &'a SubmissionReport,
    /// Why there is no mark, where that can be told.
    reason: Option<String>,
    passed: Vec<&'a CheckReport>,
    /// The checks for which the teacher has given points.
    by_the_teacher: Vec<&'a CheckReport>,
    problems: Vec<Problem<'a>>,
    /// The checks that are left to the teacher, with the reason where that can be told.
    unsure: Vec<(SharedFailure<'a>, Option<String>)>,
    /// The exercises of which there is no sign, each with what was looked for.
    unattempted: Vec<(&'a ExerciseReport, String)>,
    /// The points won in hidden checks, and their total.
    hidden: Option<(Points, Points)>,
    advice: Vec<String>,
}

/// The page and its saves. No save gets a name that `is_reserved`.
pub fn files(
    report: &GradeReport,
    submission: &SubmissionReport,
    is_reserved: &dyn Fn(&str) -> bool,
) -> Vec<File> {
    let mut saves = Saves::new(is_reserved);
    let advice =
        submission.advice.iter().filter(|it| !submission.facts.for_the_teacher.contains(it));
    let page = Page {
        title: format!("Feedback for {}", escape::terminal(&submission.name)),
        summary: format!("Assignment: {}", report.assignment.replace(',', ", ")),
        submission,
        reason: reason(submission),
        passed: open_checks(submission)
            .filter(|it| it.has_passed() && it.points == it.auto_points)
            .collect(),
        by_the_teacher: open_checks(submission).filter(|it| it.points != it.auto_points).collect(),
        problems: problems(report.game, submission, &mut saves),
        unsure: unsure(submission),
        unattempted: unattempted(submission),
        hidden: hidden_points(submission),
        advice: advice.map(|advice| without_paths(advice, &submission.path)).collect(),
    };
    let mut files = vec![File { name: PAGE.to_owned(), bytes: page.to_string().into() }];
    files.extend(saves.into_files());
    files
}

/// The checks that are not hidden.
fn open_checks(submission: &SubmissionReport) -> impl Iterator<Item = &CheckReport> {
    submission.checks.iter().filter(|check| !check.hidden)
}

fn reason(submission: &SubmissionReport) -> Option<String> {
    let (reason, facts) = (submission.facts.reason.as_ref()?, &submission.facts);
    // Why a hand-in was not found may be a matter of somebody else's.
    let was_not_found = submission.path.is_empty();
    if was_not_found || facts.has_private_reason || facts.for_the_teacher.contains(reason) {
        return None;
    }
    Some(without_paths(reason, &submission.path))
}

fn problems<'a>(
    game: &str,
    submission: &'a SubmissionReport,
    saves: &mut Saves<'_>,
) -> Vec<Problem<'a>> {
    let failed = open_checks(submission).filter(|check| {
        check.is_a_problem() && !check.is_unsure() && !submission.is_unattempted(check)
    });
    let (concealed, failed): (Vec<_>, Vec<_>) =
        failed.partition(|check| check.facts.has_hidden_failure);
    let mut problems = Vec::from_iter(concealed.into_iter().map(Problem::concealed));
    for failure in SharedFailure::all(failed) {
        let check = failure.first();
        let save = check.facts.finding.as_ref().and_then(|finding| finding.save.as_ref());
        problems.push(Problem {
            failure,
            message: message(check, submission),
            output: check.output.as_ref().map(|output| without_paths(output, &submission.path)),
            repro: check.repro.as_ref(),
            download: save.map(|save| saves.add(save)),
            stepper: html::stepper(game, check),
        });
    }
    problems
}

fn unsure(submission: &SubmissionReport) -> Vec<(SharedFailure<'_>, Option<String>)> {
    let mut all = Vec::new();
    for failure in SharedFailure::all(open_checks(submission).filter(|check| check.awaits_a_mark()))
    {
        let check = failure.first();
        let reason = without_paths(check.headline(), &submission.path);
        all.push((failure, (!check.facts.has_hidden_failure).then_some(reason)));
    }
    all
}

fn unattempted(submission: &SubmissionReport) -> Vec<(&ExerciseReport, String)> {
    let mut all = Vec::new();
    for exercise in &submission.exercises {
        let mut checks = open_checks(submission).filter(|check| check.exercise == exercise.name);
        if let Some(check) =
            checks.find(|check| check.is_a_problem() && submission.is_unattempted(check))
        {
            all.push((exercise, message(check, submission)));
        }
    }
    all
}

fn hidden_points(submission: &SubmissionReport) -> Option<(Points, Points)> {
    let hidden = Vec::from_iter(submission.checks.iter().filter(|check| check.hidden));
    if hidden.is_empty() || submission.has_a_teachers_mark() {
        return None;
    }
    let won: Option<Points> = hidden.iter().map(|check| check.points).sum();
    Some((won?, hidden.iter().map(|check| check.max_points).sum()))
}

/// What went wrong in `check`, for the student.
fn message(check: &CheckReport, submission: &SubmissionReport) -> String {
    without_paths(&for_a_student(check), &submission.path)
}

/// Whether the points of `check` still count, so that the page may name them.
fn counts(check: &CheckReport) -> bool {
    check.ruling == Ruling::Stands
}

/// One failure, and the checks that it costs.
struct Problem<'a> {
    failure: SharedFailure<'a>,
    message: String,
    output: Option<String>,
    repro: Option<&'a Repro>,
    download: Option<Download<'a>>,
    stepper: Option<Stepper>,
}

impl<'a> Problem<'a> {
    /// A failure of which the student may be told nothing, even if the teacher is.
    fn concealed(check: &'a CheckReport) -> Self {
        Self {
            failure: SharedFailure::of_one(check),
            message: FOUND_BY_A_HIDDEN_CHECK.to_owned(),
            output: None,
            repro: None,
            download: None,
            stepper: None,
        }
    }

    fn status(&self) -> CheckStatus {
        self.failure.first().status
    }

    /// The heading of its board.
    fn caption(&self) -> &'static str {
        match self.repro {
            None => "Your game, as far as it is legal",
            Some(repro) if repro.start.is_empty() => "The screen as it should be",
            Some(repro) if repro.keys.is_empty() => "The board at the start",
            Some(_) => "The board as it should be",
        }
    }

    /// What should happen.
    fn aim(&self) -> String {
        match (self.status(), self.failure.few_checks()) {
            (CheckStatus::BuildFailed, _) => "The program compiles without an error.".to_owned(),
            (CheckStatus::Failed | CheckStatus::Missing, Some(checks)) => {
                let aims: Vec<&str> = checks.iter().map(|check| check.facts.aim.as_str()).collect();
                aims.join("\n")
            }
            (CheckStatus::Missing, _) => "Your work includes a program that can be run.".to_owned(),
            _ => "The program shows the game and asks its next question, until the game is over."
                .to_owned(),
        }
    }
}

/// A reason's first line is a sentence, and the rest is quoted, such as what a compiler printed.
fn first_line_and_rest(reason: &str) -> (&str, &str) {
    reason.split_once('\n').unwrap_or((reason, ""))
}
