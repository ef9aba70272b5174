//! One student's page, and the saves that go beside it. It is made from their own submission alone,
//! and of hidden checks it has only the sum of their points.

use askama::Template;

use super::html::{self, tone};
use super::json::{
    CheckReport, CheckStatus, ExerciseReport, FOUND_BY_A_HIDDEN_CHECK, GradeReport, Points,
    SharedFailure, SubmissionReport,
};
use crate::grade::dialogue::File;
use crate::grade::marking::Feedback;
use crate::grade::marking::{Repro, Save};
use crate::report::html::{Stepper, prose};
use crate::text::names::{self, Names};
use crate::text::phrase::{capitalised, count};
use crate::text::{self, escape, pattern};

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
    problems: Vec<Problem<'a>>,
    /// The exercises of which there is no sign, each with what was looked for.
    unattempted: Vec<(&'a ExerciseReport, String)>,
    /// The points won in hidden checks, and their total.
    hidden: Option<(Points, Points)>,
    advice: Vec<String>,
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

/// A save beside the page.
struct Download<'a> {
    save: &'a Save,
    name: String,
    /// What to type in order to load it.
    typed: Option<String>,
    /// It shows the failure only under the name that the program was given, which was not free.
    needs_renaming: bool,
}

/// The page and its saves. No save gets a name that `is_reserved`.
pub fn files(
    report: &GradeReport,
    submission: &SubmissionReport,
    is_reserved: &dyn Fn(&str) -> bool,
) -> Vec<File> {
    let (hidden, shown): (Vec<_>, Vec<_>) =
        submission.checks.iter().partition(|check| check.hidden);
    let (passed, failed): (Vec<_>, Vec<_>) =
        shown.into_iter().partition(|check| check.has_passed());
    let (absent, failed): (Vec<_>, Vec<_>) =
        failed.into_iter().partition(|check| submission.is_unattempted(check));
    let private = |text: &str| without_paths(text, &submission.path);
    let message = |check: &CheckReport| {
        let failure = check.failure.as_ref();
        failure.map_or(String::new(), |failure| private(&for_a_student(failure)))
    };

    let mut saves = Saves::new(is_reserved);
    let (concealed, failed): (Vec<_>, Vec<_>) =
        failed.into_iter().partition(|check| check.has_hidden_failure);
    let mut problems = Vec::from_iter(concealed.into_iter().map(Problem::concealed));
    for failure in SharedFailure::all(failed) {
        let check = failure.first();
        let repro = check.repro.as_ref();
        problems.push(Problem {
            failure,
            message: message(check),
            output: check.output.as_deref().map(private),
            repro,
            download: repro.and_then(|repro| Some(saves.add(repro.save.as_ref()?))),
            stepper: html::stepper(report.game, check),
        });
    }
    let unattempted = submission.exercises.iter().filter_map(|exercise| {
        let sought = message(absent.iter().find(|check| check.exercise == exercise.name)?);
        Some((exercise, sought.trim_start_matches("not attempted: ").to_owned()))
    });
    let sum = |points: fn(&CheckReport) -> Points| {
        Points::sum(hidden.iter().map(|check| points(check).value()))
    };
    let is_for_them = |remark: &&str| !remark.contains("`--");
    // Why a hand-in was not found may be a matter of somebody else's.
    let may_tell_why = !submission.path.is_empty() && !report.shows_hidden_checks;
    let reason = submission.reason().filter(|reason| may_tell_why && is_for_them(reason));
    let advice = submission.advice.iter().map(String::as_str).filter(is_for_them);
    let page = Page {
        title: format!("Feedback for {}", escape::terminal(&submission.name)),
        summary: format!("Assignment: {}", report.assignment.replace(',', ", ")),
        submission,
        reason: reason.and_then(|reason| reason.lines().next()).map(private),
        passed,
        problems,
        unattempted: unattempted.collect(),
        hidden: (!hidden.is_empty())
            .then(|| (sum(|check| check.points), sum(|check| check.max_points))),
        advice: advice.map(private).collect(),
    };
    let page = File { name: PAGE.to_owned(), bytes: page.to_string().into() };
    [page].into_iter().chain(saves.files).collect()
}

/// The message without the hints that only a teacher can use: rule options, flags and keys of assignments.
fn for_a_student(feedback: &Feedback) -> String {
    let is_technical =
        pattern!(r"\brule( option)? `|`[^`]*(\w=\w|--[a-z]|<FILE>)[^`]*`|\[answers\]");
    let mut lines = feedback.plain_message.as_deref().unwrap_or(&feedback.message).lines();
    let first = lines.next().into_iter();
    let hints = lines.filter(|line| !is_technical.is_match(line));
    first.chain(hints).collect::<Vec<_>>().join("\n")
}

impl<'a> Problem<'a> {
    /// A failure of which the student may be told nothing, even if the teacher is.
    fn concealed(check: &'a CheckReport) -> Self {
        Self {
            failure: SharedFailure(vec![check]),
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
            Some(repro) if repro.keys.is_empty() => "The board at the start",
            Some(_) => "The board as it should be",
        }
    }

    /// What should happen.
    fn aim(&self) -> String {
        match (self.status(), &self.failure.0[..]) {
            (CheckStatus::BuildFailed, _) => "The program compiles without an error.".to_owned(),
            (CheckStatus::Failed | CheckStatus::Missing, [_] | [_, _] | [_, _, _]) => {
                let aims: Vec<&str> =
                    self.failure.0.iter().map(|check| check.aim.as_str()).collect();
                aims.join("\n")
            }
            (CheckStatus::Missing, _) => "Your work includes a program that can be run.".to_owned(),
            _ => "The program shows the game and asks its next question, until the game is over."
                .to_owned(),
        }
    }
}

/// The saves of one page, each under a name of its own.
struct Saves<'a> {
    is_reserved: &'a dyn Fn(&str) -> bool,
    names: Names,
    files: Vec<File>,
}

impl<'a> Saves<'a> {
    fn new(is_reserved: &'a dyn Fn(&str) -> bool) -> Self {
        let mut names = Names::default();
        names.take(PAGE);
        Self { is_reserved, names, files: Vec::new() }
    }

    fn add<'s>(&mut self, save: &'s Save) -> Download<'s> {
        let given = &save.file.name;
        let mut name = names::portable(given);
        if !self.files.contains(&save.file) {
            let (stem, mut number) = (text::without_txt(&name).to_owned(), 1);
            while (self.is_reserved)(&name) || !self.names.take(&name) {
                number += 1;
                name = format!("{stem}{number}.txt");
            }
            self.files.push(File { name: name.clone(), bytes: save.file.bytes.clone() });
        }
        let retyped = |typed: &String| match save.takes_any_name {
            true => typed.replacen(text::without_txt(given), text::without_txt(&name), 1),
            false => typed.clone(),
        };
        Download {
            save,
            typed: save.typed.as_ref().map(retyped),
            needs_renaming: name != *given && !save.takes_any_name,
            name,
        }
    }
}

/// A line of a message as a sentence. The name of a piece, a side or a file keeps its letter case.
fn sentence(line: impl AsRef<str>) -> String {
    let line = line.as_ref();
    let stop = if line.ends_with(['.', '?', '!']) { "" } else { "." };
    match pattern!(r"^[a-z]{2,}[,:]? ").is_match(line) {
        true => capitalised(line) + stop,
        false => format!("{line}{stop}"),
    }
}

/// `text` with each path of this machine cut down to the file's name.
fn without_paths(text: &str, handin: &str) -> String {
    let mut text = text.to_owned();
    // These may hold spaces, at which the pattern stops.
    let known = [Some(handin.into()), Some(std::env::temp_dir()), std::env::home_dir()];
    for path in known.into_iter().flatten().filter(|path| path.components().count() > 1) {
        let name = path.file_name().filter(|_| path.as_os_str() == handin);
        let short = name.map_or("/~".into(), |name| name.to_string_lossy());
        text = text.replace(path.to_string_lossy().trim_end_matches(['/', '\\']), &short);
    }
    let folders = pattern!(r#"(?m)(^|[\s"'`(\[=])(?:[A-Za-z]:)?[/\\](?:[\w.~@+-]+[/\\])+"#);
    folders.replace_all(&text, "$1").into_owned()
}

#[cfg(test)]
mod tests {
    #[test]
    fn paths_are_cut_down_and_boards_are_not() {
        let text = "File \"/usr/lib/python3/random.py\"\nat C:\\Users\\t\\Dame.cs:4 in 9B work/ada.zip\n`8 7 6/5 4 3/2 1 _` (Y/N)";
        assert_eq!(
            super::without_paths(text, "9B work/ada.zip"),
            "File \"random.py\"\nat Dame.cs:4 in ada.zip\n`8 7 6/5 4 3/2 1 _` (Y/N)"
        );
    }
}
