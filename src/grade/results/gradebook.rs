//! The CSV gradebook: a row for each student, and a column of points for each exercise and check.

use super::report::{GradeReport, Points, SubmissionReport};
use crate::formats::csv::table_text;
use crate::text::escape::csv_cell;
use crate::text::names::Names;

/// The columns that differ from class to class.
struct Columns<'a> {
    exercises: Vec<&'a str>,
    checks: Vec<&'a str>,
    roster: Vec<&'a str>,
    has_comments: bool,
}

pub fn render(report: &GradeReport) -> String {
    let columns = Columns {
        exercises: report.exercise_names(),
        checks: report.check_names(),
        roster: report.roster_headings(),
        has_comments: report.submissions.iter().any(|it| !it.comments().is_empty()),
    };
    let mut rows = vec![columns.headings()];
    rows.extend(report.submissions.iter().map(|submission| columns.row(submission)));
    table_text(rows.iter().map(|row| row.iter().map(|cell| csv_cell(cell)).collect()))
}

impl Columns<'_> {
    fn headings(&self) -> Vec<String> {
        let (first, last) = (["name", "score", "max_score"], ["first_problem", "path"]);
        let (mut headings, mut names) = (Vec::new(), Names::default());
        for heading in [&first[..], &self.exercises, &self.checks, &last].concat() {
            names.take(heading);
            headings.push(heading.to_owned());
        }
        let others = ["program", "same_as"].iter().chain(&self.roster);
        headings.extend(others.map(|heading| names.unique(heading)));
        if self.has_comments {
            headings.push(names.unique("comment"));
        }
        headings
    }

    fn row(&self, submission: &SubmissionReport) -> Vec<String> {
        let mut row =
            vec![submission.name.clone(), cell(submission.score), submission.max_score.to_string()];
        row.extend(submission.several_exercises().iter().map(|exercise| cell(exercise.score)));
        let checks = self.checks.iter().map(|title| submission.check_titled(title));
        row.extend(checks.map(|check| cell(check.and_then(|check| check.points))));
        row.extend([
            first_problem(submission),
            submission.path.clone(),
            submission.programs_text(),
            submission.same_as.join("; "),
        ]);
        row.extend(self.roster.iter().map(|heading| submission.roster.cell(heading).to_owned()));
        if self.has_comments {
            row.push(submission.comments().join(" ").replace('\n', " "));
        }
        row
    }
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
