//! The report for a person at a terminal.

use anstyle::{AnsiColor, Style};

use super::overview::{self, CommonDifference};
use super::report::{CheckReport, ExerciseReport, GradeReport, SubmissionReport};
use crate::text::escape::terminal;
use crate::text::phrase::{all_of, count, keys_text};

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const BOLD: Style = Style::new().bold();
/// A longer name does not widen the table.
const MAX_NAME_WIDTH: usize = 40;

/// In colour, which the caller removes where it is not wanted.
pub fn render(report: &GradeReport) -> String {
    if let [only] = &report.submissions[..] {
        return one(only) + &differences(report);
    }
    let failing = report
        .submissions
        .iter()
        .filter(|submission| !submission.has_passed() || !submission.advice.is_empty());
    failing.map(|submission| one(submission) + "\n").chain([table(report)]).collect()
}

fn style(has_passed: bool) -> Style {
    if has_passed { GOOD } else { BAD }
}

fn one(submission: &SubmissionReport) -> String {
    let (name, path, mark) =
        (terminal(&submission.name), terminal(&submission.path), style(submission.has_passed()));
    let mut out =
        format!("{BOLD}{name}{BOLD:#} ({path}): {mark}{}{mark:#}\n", submission.score_text());
    if submission.program.is_some() {
        out += &format!("  marked: {}\n", terminal(&submission.programs_text()));
    }
    out += &indented(submission.reason().unwrap_or_default(), "  ");
    if submission.was_checked() {
        match &submission.exercises[..] {
            [_] => out += &only_exercise(submission),
            all => out.extend(all.iter().map(|exercise| one_of_several(submission, exercise))),
        }
    }
    for comment in submission.comments() {
        out += &format!("  {BOLD}teacher{BOLD:#}\n{}", indented(&comment, "      "));
    }
    for learnt in submission.learnt() {
        out += &format!("  {BOLD}learnt{BOLD:#}\n{}", indented(learnt, "      "));
    }
    for advice in &submission.advice {
        out += &format!("  {BOLD}advice{BOLD:#}\n{}", indented(advice, "      "));
    }
    out
}

/// Every check, or just what was looked for if the exercise was not attempted.
fn only_exercise(submission: &SubmissionReport) -> String {
    let checks = &submission.checks;
    if !checks.is_empty() && checks.iter().all(|check| submission.is_unattempted(check)) {
        return indented(&checks[0].details(), "  ");
    }
    checks.iter().map(|check| check_lines(submission, check, "  ")).collect()
}

/// The exercise's score, and the checks that failed if it was attempted.
fn one_of_several(submission: &SubmissionReport, exercise: &ExerciseReport) -> String {
    let (name, mark) = (terminal(&exercise.name), style(exercise.has_full_marks()));
    let mut out = format!("  {name}: {mark}{}{mark:#}", exercise.score_text());
    if let Some(file) = submission.own_program(exercise) {
        out += &format!(" in {}", terminal(file));
    }
    out.push('\n');
    let checks = submission.checks.iter().filter(|check| check.exercise == exercise.name);
    if !checks.clone().all(|check| submission.is_unattempted(check)) {
        let failed = checks.filter(|check| check.is_a_problem());
        out.extend(failed.map(|check| check_lines(submission, check, "    ")));
    }
    out
}

fn check_lines(submission: &SubmissionReport, check: &CheckReport, indent: &str) -> String {
    let (mark, status, name) =
        (style(!check.is_a_problem()), check.status.name(), terminal(&check.name));
    let details = match submission.same_failure(check) {
        Some(first) => format!("as in \"{}\"", first.title),
        None => check.details(),
    };
    format!("{indent}{mark}{status}{mark:#}  {name} ({})\n", check.points_text())
        + &indented(&details, &format!("{indent}    "))
}

fn indented(text: &str, indent: &str) -> String {
    text.lines().map(|line| format!("{indent}{}\n", terminal(line))).collect()
}

/// A line for each student, those who have the same program, and the summary.
pub fn table(report: &GradeReport) -> String {
    let all = &report.submissions;
    let widths = all.iter().map(|submission| terminal(&submission.name).chars().count());
    let width = widths.max().unwrap_or(0).min(MAX_NAME_WIDTH);
    let mut out: String = all.iter().map(|submission| row(submission, width)).collect();
    let groups = overview::same_programs(report);
    if !groups.is_empty() {
        out += "\nThe same program, apart from comments, spacing and names:\n";
        out.extend(groups.iter().map(|names| format!("  {}\n", terminal(&all_of(names)))));
    }
    out + &differences(report) + &format!("\n{}\n", terminal(&summary(report)))
}

/// How the programs differ from the model on further keys, if any does.
fn differences(report: &GradeReport) -> String {
    let mut out = String::new();
    for CommonDifference { example, adoption, students } in overview::common_differences(report) {
        let names = all_of(students.iter().map(|&place| &report.submissions[place].name));
        // A message has the details of one student's run.
        let what = if students.len() == 1 { &example.message } else { &example.heading };
        let lines = format!(
            "{names}: {what}\n  keys: {}\n  to make them a check: {adoption}",
            keys_text(&example.keys)
        );
        out += &indented(&lines, "  ");
    }
    if out.is_empty() {
        out
    } else {
        format!("\nDifferences on further keys, which cost no mark:\n{out}")
    }
}

fn row(submission: &SubmissionReport, name_width: usize) -> String {
    let (name, mark) = (terminal(&submission.name), style(submission.has_passed()));
    let mut row = format!("{name:name_width$}  {mark}{:>5}{mark:#}", submission.score_text());
    let mut notes = notes(submission);
    if submission.unplaced.is_some() {
        notes.insert(0, "unplaced".to_owned());
    }
    if submission.has_a_teachers_mark() {
        notes.push("marked by you".to_owned());
    }
    if !notes.is_empty() {
        row += &format!("  {}", notes.join(", "));
    }
    if submission.program.is_some() {
        row += &format!("  [{}]", terminal(&submission.programs_text()));
    }
    row + "\n"
}

/// What explains a score: the exercises that were attempted, the first failure, or why there is none.
fn notes(submission: &SubmissionReport) -> Vec<String> {
    let is_all_unsure = submission.exercises.iter().all(|exercise| exercise.score.is_none());
    let doubt = if is_all_unsure { submission.first_unsure() } else { None };
    if let Some(reason) = submission.reason().or(doubt.map(CheckReport::headline))
        && submission.score.is_none()
    {
        return reason.lines().take(1).map(|line| terminal(line).into_owned()).collect();
    }
    let attempted = submission.several_exercises().iter().filter(|it| it.attempted != Some(false));
    let scores =
        Vec::from_iter(attempted.map(|it| format!("{} {}", terminal(&it.name), it.score_text())));
    match submission.failures().first() {
        Some(check) if scores.is_empty() => vec![submission.status_text(check).to_owned()],
        _ => scores,
    }
}

/// `aqa: 30 submissions, 21 with full marks, mean 6.5/8`.
pub fn summary(report: &GradeReport) -> String {
    format!("{}: {}", report.assignment, totals(report))
}

/// The summary, without the assignment's name.
pub fn totals(report: &GradeReport) -> String {
    let all = &report.submissions;
    let full = all.iter().filter(|submission| submission.has_passed()).count();
    let mut text = format!("{}, {full} with full marks", count(all.len(), "submission"));
    let scores: Vec<f64> =
        all.iter().filter_map(|submission| Some(submission.score?.value())).collect();
    if !scores.is_empty() {
        let mean = scores.iter().sum::<f64>() / scores.len() as f64;
        text += &format!(", mean {mean:.1}/{}", all[0].max_score);
    }
    if scores.len() < all.len() {
        text += &format!(", {} not graded", all.len() - scores.len());
    }
    text
}
