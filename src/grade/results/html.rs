//! The teacher's page: the class's marks, what it has in common, and each failure with its board.

use askama::Template;

use super::corrections::ready_rows;
use super::overview::{self, CommonFault, rank};
use super::report::{
    CheckReport, ExerciseReport, GradeReport, Points, SharedFailure, SubmissionReport,
};
use crate::model::{Context, NoFolder, Settings};
use crate::read::check_bytes;
use crate::registry::CATALOG;
use crate::report::html::{Stepper, Trouble, prose};
use crate::text::phrase::{all_of, count, keys_text};
use crate::text::{escape, pattern};

/// How many of the commonest faults are listed. The rest are under each student's name.
const MAX_FAULTS: usize = 10;

#[derive(Template)]
#[template(path = "class.html")]
struct Page<'a> {
    title: String,
    summary: String,
    report: &'a GradeReport,
    /// For each submission, the path of its feedback; empty for a page that stands alone.
    feedback: &'a [String],
    order: Vec<usize>,
    has_unplaced: bool,
    concerns: Vec<(usize, &'a str)>,
    faults: Vec<CommonFault<'a>>,
}

/// In a folder of results, `feedback` has the path of each student's page.
pub fn render(report: &GradeReport, feedback: Option<&[String]>) -> String {
    let order = overview::neediest_first(report);
    let concerns = order
        .iter()
        // These are listed beside the unplaced hand-ins.
        .filter(|&&place| !report.submissions[place].facts.awaits_placing)
        .filter_map(|&place| Some((place, overview::concern(&report.submissions[place])?)));
    let mut faults = if order.len() > 1 { overview::common_faults(report) } else { Vec::new() };
    faults.truncate(MAX_FAULTS);
    let page = Page {
        title: report.assignment.replace(',', ", "),
        summary: super::text::totals(report),
        report,
        feedback: feedback.unwrap_or_default(),
        has_unplaced: report
            .submissions
            .iter()
            .any(|it| it.unplaced.is_some() || it.facts.awaits_placing),
        concerns: concerns.collect(),
        order,
        faults,
    };
    page.to_string()
}

/// The first check of each exercise that was not attempted.
fn unattempted(submission: &SubmissionReport) -> Vec<&CheckReport> {
    let mut checks = submission.findings();
    checks.retain(|check| submission.is_unattempted(check));
    checks.dedup_by_key(|check| &check.exercise);
    checks
}

/// What we could not tell, which is shown beside the code, and what we found to be wrong.
fn doubts_and_faults(
    submission: &SubmissionReport,
) -> (Vec<SharedFailure<'_>>, Vec<SharedFailure<'_>>) {
    submission.shared_failures().into_iter().partition(|failure| failure.first().is_unsure())
}

/// What an exercise's cell is sorted by.
fn exercise_rank(exercise: &ExerciseReport) -> f64 {
    match exercise.attempted {
        Some(false) if rank(exercise.score) == 0.0 => -1.0,
        _ => rank(exercise.score),
    }
}

/// What the cell of a check says, and the class that colours it.
pub fn check_cell(submission: &SubmissionReport, check: &CheckReport) -> (String, &'static str) {
    if check.points != check.auto_points {
        return (check.points_text(), tone(check.points, check.max_points));
    }
    let is_faint = submission.is_unattempted(check) || !check.is_a_problem();
    let tone = match (check.has_passed(), is_faint) {
        (true, _) => "good",
        (false, true) => "faint",
        (false, false) => "bad",
    };
    (submission.status_text(check).to_owned(), tone)
}

/// The class that colours a mark.
pub fn tone(score: Option<Points>, max_score: Points) -> &'static str {
    match score.map(Points::value) {
        Some(score) if score == max_score.value() => "good",
        None | Some(0.0) => "bad",
        Some(_) => "doubtful",
    }
}

/// The game that shows a check's failure, if it has one, with the squares in question marked.
pub fn stepper(game: &str, check: &CheckReport) -> Option<Stepper> {
    let repro = check.repro.as_ref().or(check.facts.finding.as_ref()?.record.as_ref())?;
    if repro.start.is_empty() {
        return None;
    }
    let record = serde_json::json!({"game": game, "rules": repro.rules, "start": repro.start, "moves": repro.moves});
    let settings = Settings::default();
    let mut context = Context::new(&CATALOG, &settings, &NoFolder);
    let verdicts = check_bytes(record.to_string().as_bytes(), &mut context);
    let played = verdicts.first()?.played.as_deref()?;
    let fault = pattern!(r"^.*?, line \d+: ").replace(check.message.as_deref()?, "");
    // A record's board is no help with a fault that lies on no square, such as a line that is no move.
    let is_of_use = check.repro.is_some() || !played.board().named_in(&fault).is_empty();
    is_of_use.then(|| {
        Stepper::new(
            played,
            Some(Trouble { ply: played.plies(), message: &fault, ..Trouble::default() }),
        )
    })
}
