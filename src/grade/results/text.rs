//! The report for a person at a terminal.

use anstyle::{AnsiColor, Style};

use super::json::{GradeReport, SubmissionReport};
use super::overview;
use crate::text::escape::terminal;
use crate::text::phrase::{all_of, count};

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const BOLD: Style = Style::new().bold();

/// In colour, which the caller removes where it is not wanted.
pub fn render(report: &GradeReport) -> String {
    if let [only] = &report.submissions[..] {
        return one(only);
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
    for exercise in &submission.exercises {
        let mut checks: Vec<_> =
            submission.checks.iter().filter(|check| check.exercise == exercise.name).collect();
        let is_unattempted =
            !checks.is_empty() && checks.iter().all(|check| submission.is_unattempted(check));
        let indent = if submission.exercises.len() > 1 { "    " } else { "  " };
        if submission.exercises.len() > 1 && submission.error.is_none() {
            let mark = style(exercise.has_full_marks());
            let file = submission.own_program(exercise);
            let file = file.map_or(String::new(), |file| format!(" in {}", terminal(file)));
            out += &format!(
                "  {}: {mark}{}{mark:#}{file}\n",
                terminal(&exercise.name),
                exercise.score_text()
            );
            checks.retain(|check| !check.has_passed() && !is_unattempted);
        } else if is_unattempted {
            out += &indented(&checks[0].details(), indent);
            continue;
        }
        for check in checks {
            let (mark, name) = (style(check.has_passed()), terminal(&check.name));
            out += &format!(
                "{indent}{mark}{}{mark:#}  {name} ({}/{})\n",
                check.status.name(),
                check.points,
                check.max_points
            );
            let same = submission.same_failure(check).filter(|_| !check.has_passed());
            let details =
                same.map_or_else(|| check.details(), |first| format!("as in \"{}\"", first.title));
            out += &indented(&details, &format!("{indent}    "));
        }
    }
    for learnt in submission.learnt() {
        out += &format!("  {BOLD}learnt{BOLD:#}\n{}", indented(learnt, "      "));
    }
    for advice in &submission.advice {
        out += &format!("  {BOLD}advice{BOLD:#}\n{}", indented(advice, "      "));
    }
    out
}

fn indented(text: &str, indent: &str) -> String {
    text.lines().map(|line| format!("{indent}{}\n", terminal(line))).collect()
}

/// A line for each student, those who have the same program, and the summary.
pub fn table(report: &GradeReport) -> String {
    let names: Vec<_> =
        report.submissions.iter().map(|submission| terminal(&submission.name)).collect();
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0).min(40);
    let mut out = String::new();
    for (name, submission) in names.iter().zip(&report.submissions) {
        let mark = style(submission.has_passed());
        let attempted = submission
            .several_exercises()
            .iter()
            .filter(|exercise| exercise.attempted == Some(true));
        let mut notes: Vec<String> = attempted
            .map(|exercise| format!("{} {}", terminal(&exercise.name), exercise.score_text()))
            .collect();
        if notes.is_empty() {
            notes.extend(
                submission.failures().first().map(|check| submission.status_text(check).to_owned()),
            );
        }
        let reason = submission.reason().and_then(|reason| reason.lines().next());
        notes.extend(reason.map(|reason| terminal(reason).into_owned()));
        let mut status =
            if notes.is_empty() { String::new() } else { format!("  {}", notes.join(", ")) };
        if submission.program.is_some() {
            status += &format!("  [{}]", terminal(&submission.programs_text()));
        }
        out += &format!("{name:width$}  {mark}{:>5}{mark:#}{status}\n", submission.score_text());
    }
    let groups = overview::same_programs(report);
    if !groups.is_empty() {
        out += "\nThe same program, apart from comments, spacing and names:\n";
        out.extend(groups.iter().map(|names| format!("  {}\n", terminal(&all_of(names)))));
    }
    out + &format!("\n{}\n", terminal(&summary(report)))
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
    if let Some(first) = all.first().filter(|_| !scores.is_empty()) {
        text += &format!(
            ", mean {:.1}/{}",
            scores.iter().sum::<f64>() / scores.len() as f64,
            first.max_score
        );
    }
    if scores.len() < all.len() {
        text += &format!(", {} not graded", all.len() - scores.len());
    }
    text
}
