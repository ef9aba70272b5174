//! Gradescope's `results.json`, for one submission.

use serde_json::json;

use super::GradeReport;
use crate::text::escape;

/// Gradescope refuses results that have no score.
const NOT_GRADED: &str =
    "NOT GRADED. The 0 is a placeholder and not a mark. Please tell your teacher.";

pub fn render(report: &GradeReport) -> String {
    let mut out = String::new();
    for submission in &report.submissions {
        let tests = submission.checks.iter().map(|check| {
            let output = if check.has_passed() {
                String::new()
            } else {
                format!("{}: {}", check.status.name(), check.details())
            };
            let shows_hidden_input = (check.hidden || check.has_hidden_failure)
                && (check.repro.is_some() || check.output.is_some());
            json!({
                "name": check.title,
                "name_format": "text",
                "score": check.points,
                "max_score": check.max_points,
                "status": if check.has_passed() { "passed" } else { "failed" },
                "output": escape::terminal_lines(&output),
                "output_format": "text",
                "visibility": if shows_hidden_input { "after_published" } else { "visible" },
            })
        });
        let summary = match &submission.error {
            Some(reason) => format!("{NOT_GRADED}\n{reason}"),
            None => format!("{}: {}", report.assignment, submission.score_text()),
        };
        let marked =
            submission.program.as_ref().map(|_| format!("marked: {}", submission.programs_text()));
        let summary = [&[summary], marked.as_slice(), &submission.advice[..]].concat().join("\n");
        let results = json!({
            "score": submission.score.as_ref().map_or(json!(0), |score| json!(score)),
            "output": escape::terminal_lines(&summary),
            "output_format": "text",
            "tests": tests.collect::<Vec<_>>(),
        });
        out += &(escape::to_json(&results) + "\n");
    }
    out
}
