//! What a teacher wants to know of the class as a whole.

use super::json::{CheckReport, CheckStatus, GradeReport, SubmissionReport};

/// One fault, and who has it.
pub struct CommonFault<'a> {
    /// The failure of the first student who has it.
    pub example: &'a CheckReport,
    /// The titles of the checks that it fails.
    pub checks: Vec<String>,
    /// Places among the submissions.
    pub students: Vec<usize>,
}

/// Why the teacher should look at a submission, if it has no mark or one that says little.
pub fn concern(submission: &SubmissionReport) -> Option<&str> {
    let failures = submission.failures();
    let unbuilt = failures.iter().find(|check| check.status == CheckStatus::BuildFailed);
    let has_nothing = submission.score.is_some_and(|score| score.value() == 0.0);
    let failure = unbuilt.or(failures.first().filter(|_| has_nothing));
    submission.reason().or(failure.map(|check| check.headline()))
}

/// The places of the submissions: first those that need attention, and then from the lowest mark up.
pub fn neediest_first(report: &GradeReport) -> Vec<usize> {
    let rank = |place: &usize| {
        let submission = &report.submissions[*place];
        let score = submission.score.map_or(-1.0, |score| score.value());
        (concern(submission).is_none(), score)
    };
    let mut places: Vec<usize> = (0..report.submissions.len()).collect();
    places.sort_by(|one, other| {
        let (one, other) = (rank(one), rank(other));
        one.0.cmp(&other.0).then(one.1.total_cmp(&other.1))
    });
    places
}

/// Every fault in what was attempted, the commonest first.
pub fn common_faults(report: &GradeReport) -> Vec<CommonFault<'_>> {
    let mut faults: Vec<CommonFault<'_>> = Vec::new();
    for (place, submission) in report.submissions.iter().enumerate() {
        for failure in submission.shared_failures() {
            let (example, title) = (failure.first(), failure.title());
            match faults.iter_mut().find(|fault| identity(fault.example) == identity(example)) {
                Some(fault) => {
                    fault.checks.extend((!fault.checks.contains(&title)).then_some(title));
                    fault.students.extend((!fault.students.contains(&place)).then_some(place));
                }
                None => {
                    faults.push(CommonFault { example, checks: vec![title], students: vec![place] })
                }
            }
        }
    }
    faults.sort_by_key(|fault| std::cmp::Reverse(fault.students.len()));
    faults
}

/// Two failures are one fault if the grader gives them one kind, or else if they end one check alike.
fn identity(check: &CheckReport) -> (CheckStatus, &str) {
    let kind = check.failure.as_ref().and_then(|failure| failure.label.as_deref());
    (check.status, kind.unwrap_or(&check.title))
}

/// Each set of students whose programs are the same.
pub fn same_programs(report: &GradeReport) -> Vec<Vec<&str>> {
    let mut groups = Vec::new();
    for submission in &report.submissions {
        let names = submission.same_as.iter().chain([&submission.name]);
        let mut group: Vec<&str> = names.map(String::as_str).collect();
        group.sort_unstable();
        groups.extend((group.len() > 1 && !groups.contains(&group)).then_some(group));
    }
    groups
}
