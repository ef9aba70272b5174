//! What a teacher wants to know of the class as a whole.

use super::code::Similar;
use super::report::{CheckReport, GradeReport, Points, SubmissionReport};
use crate::grade::games::model::FurtherDifference;
use crate::grade::marking::CheckStatus;
use crate::text::escape::shell_word;

/// One fault, and who has it.
pub struct CommonFault<'a> {
    /// The failure of the first student who has it.
    pub example: &'a CheckReport,
    /// The titles of the checks that it fails.
    pub checks: Vec<String>,
    /// Places among the submissions.
    pub students: Vec<usize>,
}

impl CommonFault<'_> {
    /// What goes wrong.
    pub fn heading(&self) -> String {
        match (self.example.label(), self.example.status) {
            (Some(label), _) => label.to_owned(),
            (None, CheckStatus::BuildFailed) => "The program does not compile".to_owned(),
            (None, CheckStatus::Missing) => "The work was not handed in".to_owned(),
            (None, _) => format!("Fails `{}`", self.example.title),
        }
    }
}

/// One way in which some programs differ from the model, on keys that are in no check.
pub struct CommonDifference<'a> {
    /// That of the first student who has it.
    pub example: &'a FurtherDifference,
    /// The command that makes a check of the keys.
    pub adoption: String,
    /// Places among the submissions.
    pub students: Vec<usize>,
}

/// Every such difference, the commonest first.
pub fn common_differences(report: &GradeReport) -> Vec<CommonDifference<'_>> {
    let mut all = Vec::<CommonDifference<'_>>::new();
    for (place, submission) in report.submissions.iter().enumerate() {
        for exercise in &submission.exercises {
            for example in &exercise.differences {
                let file = shell_word(&exercise.file);
                let adoption = format!("scoresheet grade {file} --adopt {}", example.code);
                match all
                    .iter_mut()
                    .find(|it| it.adoption == adoption && it.example.heading == example.heading)
                {
                    Some(known) => known.students.push(place),
                    None => all.push(CommonDifference { example, adoption, students: vec![place] }),
                }
            }
        }
    }
    all.sort_by_key(|difference| std::cmp::Reverse(difference.students.len()));
    all
}

/// Why the teacher should look at a submission, if it has no mark or one that says little.
pub fn concern(submission: &SubmissionReport) -> Option<&str> {
    if submission.has_outrun_a_correction() {
        return Some("the work has changed since you corrected it, and your correction stands");
    }
    if submission.score.is_none() {
        return submission.reason().or(submission.first_unsure().map(CheckReport::headline));
    }
    if submission.has_a_teachers_mark() {
        return None;
    }
    let failures = submission.failures();
    if let Some(unbuilt) = failures.iter().find(|check| check.status == CheckStatus::BuildFailed) {
        return Some(unbuilt.headline());
    }
    if submission.score?.value() == 0.0 { Some(failures.first()?.headline()) } else { None }
}

/// What a mark is sorted by. No mark comes before 0, and before the -1 of no attempt.
pub fn rank(score: Option<Points>) -> f64 {
    score.map_or(-2.0, Points::value)
}

/// The places of the submissions: first those that need attention, and then from the lowest mark up.
pub fn neediest_first(report: &GradeReport) -> Vec<usize> {
    let mut places: Vec<usize> = (0..report.submissions.len()).collect();
    places.sort_by(|&one, &other| {
        let (one, other) = (&report.submissions[one], &report.submissions[other]);
        let by_concern = concern(one).is_none().cmp(&concern(other).is_none());
        by_concern.then(rank(one.score).total_cmp(&rank(other.score)))
    });
    places
}

/// Every fault in what was attempted, the commonest first.
pub fn common_faults(report: &GradeReport) -> Vec<CommonFault<'_>> {
    let mut faults: Vec<CommonFault<'_>> = Vec::new();
    for (place, submission) in report.submissions.iter().enumerate() {
        for failure in submission
            .shared_failures()
            .iter()
            .filter(|it| it.first().is_a_problem() && !it.first().is_unsure())
        {
            let (example, title) = (failure.first(), failure.title());
            match faults.iter_mut().find(|fault| identity(fault.example) == identity(example)) {
                Some(fault) => {
                    push_if_new(&mut fault.checks, title);
                    push_if_new(&mut fault.students, place);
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

/// Two failures are one fault if the grader gives them one heading, or else if they end one check alike.
fn identity(check: &CheckReport) -> (Option<CheckStatus>, &str) {
    match (check.label(), check.status) {
        (Some(label), _) => (None, label),
        (None, CheckStatus::BuildFailed | CheckStatus::Missing) => (Some(check.status), ""),
        (None, _) => (Some(check.status), &check.title),
    }
}

/// Each set of students whose programs are the same.
pub fn same_programs(report: &GradeReport) -> Vec<Vec<&str>> {
    let mut groups = Vec::new();
    for submission in &report.submissions {
        let names = submission.same_as.iter().chain([&submission.name]);
        let mut group: Vec<&str> = names.map(String::as_str).collect();
        group.sort_unstable();
        if group.len() > 1 {
            push_if_new(&mut groups, group);
        }
    }
    groups
}

/// Each two students whose own lines are much alike, unless their programs are the same.
pub fn near_copies(report: &GradeReport) -> Vec<(&str, &Similar)> {
    let mut pairs = Vec::new();
    for SubmissionReport { name, similar_to, same_as, .. } in &report.submissions {
        let others = similar_to.iter().filter(|it| *name < it.name && !same_as.contains(&it.name));
        pairs.extend(others.map(|other| (name.as_str(), other)));
    }
    pairs.sort_by(|(_, one), (_, other)| other.share.total_cmp(&one.share));
    pairs
}

fn push_if_new<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
