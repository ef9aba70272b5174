//! Gradescope's `results.json`, for one submission.

use serde_json::{Value, json};

use super::report::{CheckReport, GradeReport, SubmissionReport};
use crate::text::escape;

/// Gradescope refuses results that have no score.
const NOT_GRADED: &str =
    "NOT GRADED. The 0 is a placeholder and not a mark. Please tell your teacher.";

pub fn render(report: &GradeReport) -> String {
    let mut out = String::new();
    for submission in &report.submissions {
        let results = json!({
            "score": submission.score.map_or(json!(0), |score| json!(score)),
            "output": escape::terminal_lines(&summary(&report.assignment, submission)),
            "output_format": "text",
            "tests": submission.checks.iter().map(test).collect::<Vec<_>>(),
        });
        out += &(escape::to_json(&results) + "\n");
    }
    out
}

fn summary(assignment: &str, submission: &SubmissionReport) -> String {
    let mut lines = vec![match &submission.error {
        Some(reason) => format!("{NOT_GRADED}\n{reason}"),
        None => format!("{assignment}: {}", submission.score_text()),
    }];
    if submission.program.is_some() {
        lines.push(format!("marked: {}", submission.programs_text()));
    }
    lines.extend(submission.comments().into_iter().chain(submission.advice.iter().cloned()));
    lines.join("\n")
}

fn test(check: &CheckReport) -> Value {
    let output = if !check.is_a_problem() {
        String::new()
    } else {
        format!("{}: {}", check.status.name(), check.details())
    };
    let shows_hidden_input = (check.hidden || check.facts.has_hidden_failure)
        && (check.repro.is_some() || check.output.is_some());
    let mut test = json!({
        "name": check.title,
        "name_format": "text",

        "max_score": check.max_points,
        "status": if check.is_a_problem() { "failed" } else { "passed" },
        "output": escape::terminal_lines(&output),
        "output_format": "text",
        "visibility": if shows_hidden_input { "after_published" } else { "visible" },
    });
    if let Some(points) = check.points {
        test["score"] = json!(points);
    }
    test
}
