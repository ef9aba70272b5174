//! The CSV gradebook: a row for each student, and a column of points for each exercise and check.

use super::GradeReport;
use crate::formats::csv::table_text;
use crate::text::escape::csv_cell;
use crate::text::names::Names;

pub fn render(report: &GradeReport) -> String {
    let checks = [report.exercise_names(), report.check_names()].concat();
    let headings = [&["name", "score", "max_score"], &checks[..], &["first_problem", "path"]];
    let mut headings: Vec<String> = headings.concat().into_iter().map(String::from).collect();
    let mut names = Names::default();
    headings.iter().for_each(|heading| _ = names.take(heading));
    let roster = report.submissions.iter().take(1).flat_map(|first| &first.roster);
    let added =
        ["program", "same_as"].into_iter().chain(roster.map(|(heading, _)| heading.as_str()));
    headings.extend(added.map(|heading| names.unique(heading)));
    let mut rows = vec![headings];
    for submission in &report.submissions {
        let score = submission.score.map(|score| score.to_string());
        let mut row = vec![
            submission.name.clone(),
            score.unwrap_or_default(),
            submission.max_score.to_string(),
        ];
        let scores = submission.several_exercises().iter().map(|exercise| exercise.score);
        row.extend(scores.map(|score| score.map(|score| score.to_string()).unwrap_or_default()));
        let points = submission.checks.iter().map(|check| check.points);
        row.extend(points.map(|points| points.to_string()));
        row.resize(3 + checks.len(), String::new());
        let failed = submission.failures().first().copied();
        let problem = failed.map(|check| format!("{}: {}", check.status.name(), check.headline()));
        row.extend([
            problem.or(submission.error.clone()).unwrap_or_default(),
            submission.path.clone(),
            submission.programs_text(),
            submission.same_as.join("; "),
        ]);
        row.extend(submission.roster.iter().map(|(_, cell)| cell.clone()));
        rows.push(row);
    }
    let guarded = |row: Vec<String>| row.iter().map(|cell| csv_cell(cell)).collect();
    table_text(rows.into_iter().map(guarded))
}
