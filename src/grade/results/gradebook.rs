//! The CSV gradebook: a row for each student, and a column of points for each exercise and check.

use super::report::{GradeReport, Points, SubmissionReport};
use crate::formats::csv::table_text;
use crate::text::escape::csv_cell;
use crate::text::names::Names;

pub fn render(report: &GradeReport) -> String {
    let parts = [report.exercise_names(), report.check_names()].concat();
    let mut rows = vec![headings(report, &parts)];
    rows.extend(report.submissions.iter().map(|submission| row(submission, parts.len())));
    table_text(rows.iter().map(|row| row.iter().map(|cell| csv_cell(cell)).collect()))
}

/// `parts` are the exercises and checks that have a column of points.
fn headings(report: &GradeReport, parts: &[&str]) -> Vec<String> {
    let fixed = [&["name", "score", "max_score"], parts, &["first_problem", "path"]].concat();
    let (mut headings, mut names) = (Vec::new(), Names::default());
    for heading in fixed {
        names.take(heading);
        headings.push(heading.to_owned());
    }
    headings.extend(["program", "same_as"].map(|heading| names.unique(heading)));
    if let Some(first) = report.submissions.first() {
        headings.extend(first.roster.iter().map(|(heading, _)| names.unique(heading)));
    }
    headings
}

fn row(submission: &SubmissionReport, parts: usize) -> Vec<String> {
    let mut points = Vec::from_iter(submission.several_exercises().iter().map(|it| it.score));
    points.extend(submission.checks.iter().map(|check| check.points));
    // A submission that could not be checked has none.
    points.resize(parts, None);

    let mut row =
        vec![submission.name.clone(), cell(submission.score), submission.max_score.to_string()];
    row.extend(points.into_iter().map(cell));
    row.extend([
        first_problem(submission),
        submission.path.clone(),
        submission.programs_text(),
        submission.same_as.join("; "),
    ]);
    row.extend(submission.roster.iter().map(|(_, cell)| cell.clone()));
    row
}

fn cell(points: Option<Points>) -> String {
    points.map_or(String::new(), |points| points.to_string())
}

fn first_problem(submission: &SubmissionReport) -> String {
    if let Some(unplaced) = &submission.unplaced {
        return unplaced.clone();
    }
    match submission.first_unsure().or(submission.failures().first().copied()) {
        Some(check) => format!("{}: {}", check.status.name(), check.headline()),
        None => submission.error.clone().unwrap_or_default(),
    }
}
