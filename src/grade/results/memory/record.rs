//! One student as the folder remembers them.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::grade::Digest;
use crate::grade::class::Handin;
use crate::grade::results::SubmissionReport;
use crate::grade::results::report::{CheckFacts, Correction, Finding, SubmissionFacts};

/// What a student's marks rest on. Work that has the same basis need not be played again.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Basis {
    pub work: Digest,
    /// With the flags on top of it.
    pub assignment: Digest,
    /// Our build, and whether it ran programs in the sandbox.
    pub grader: Digest,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    /// The name of the student's folder.
    pub folder: String,
    pub game: String,
    /// `None` if there was nothing that we could read, or if only `marks.json` tells of the student.
    pub basis: Option<Basis>,
    pub origin: Origin,
    /// The student's earlier hand-ins, each with its path.
    pub replaced: Vec<(Digest, PathBuf)>,
    /// Each of the teacher's corrections, with the work that was here when we first read it.
    pub seen: Vec<(Correction, Option<Digest>)>,
    /// It was made from `marks.json`, so the student's files say more than it does.
    pub is_from_json: bool,
    /// Nothing has been corrected since then, so their page can stay as it is.
    pub keeps_its_page: bool,
    /// Our own marks, without the corrections.
    #[serde(with = "with_facts")]
    pub report: SubmissionReport,
}

/// How the work came to us.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Origin {
    pub has_work: bool,
    pub is_on_a_roster: bool,
    /// It was graded by itself, as work that comes by email is.
    pub is_named_alone: bool,
    pub sender: Option<String>,
    pub moodle_prefix: Option<String>,
}

impl Origin {
    pub fn of(handin: &Handin) -> Self {
        Self {
            has_work: !handin.is_empty(),
            is_on_a_roster: handin.roster_line.is_some(),
            is_named_alone: handin.is_named_alone,
            sender: handin.sender.clone(),
            moodle_prefix: handin.moodle_prefix.clone(),
        }
    }
}

impl Record {
    /// As much of a record as a student's part of `marks.json` gives.
    pub fn from_report(mut report: SubmissionReport, game: &str, folder: String) -> Self {
        if report.corrections.is_empty() {
            report.auto_score = report.score;
            report.exercises.iter_mut().for_each(|it| it.auto_score = it.score);
            report.checks.iter_mut().for_each(|it| it.auto_points = it.points);
        }
        if report.checks.is_empty() {
            let error = report.error.as_deref().unwrap_or("it could not be graded");
            let reason =
                error.strip_prefix(&format!("cannot grade {}: ", report.path)).unwrap_or(error);
            report.facts.for_the_teacher = vec![reason.to_owned()];
            report.facts.reason = Some(reason.to_owned());
        }
        report.facts.for_the_teacher.extend(report.advice.iter().cloned());
        for check in report.checks.iter_mut().filter(|check| !check.has_passed()) {
            check.facts.finding = Some(Finding::default());
        }
        let origin = Origin {
            has_work: !report.path.is_empty(),
            is_on_a_roster: report.roster.headings().next().is_some(),
            ..Origin::default()
        };
        let game = game.to_owned();
        Self {
            folder,
            game,
            basis: None,
            origin,
            replaced: Vec::new(),
            seen: Vec::new(),
            is_from_json: true,
            keeps_its_page: true,
            report,
        }
    }

    pub fn name(&self) -> &str {
        &self.report.name
    }

    pub fn work(&self) -> Option<&Digest> {
        Some(&self.basis.as_ref()?.work)
    }

    /// Whether `handin`, whose digest is `work`, is an old one that has been replaced by work from elsewhere.
    ///
    /// Under a new path, it may be that the student has gone back to it. But the platform knows nothing
    /// of work that came by email, so a fresh download still has the old.
    pub fn has_replaced(&self, handin: &Handin, work: Option<&Digest>) -> bool {
        if handin.path == Path::new(&self.report.path) || self.work() == work {
            return false;
        }
        let came_by_email = self.origin.is_named_alone && !handin.is_named_alone;
        let mut same = self.replaced.iter().filter(|(old, _)| Some(old) == work);
        same.any(|(_, path)| *path == handin.path || came_by_email)
    }

    /// Takes over what is to outlast the `earlier` record of the same student.
    pub fn follow(&mut self, earlier: Self) {
        let old = earlier.work().filter(|_| earlier.origin.has_work).cloned();
        (self.seen, self.replaced) = (earlier.seen, earlier.replaced);
        if let Some(old) = old.filter(|old| self.work() != Some(old)) {
            self.replaced.push((old, earlier.report.path.into()));
        }
        // Moodle needs the student's number on their feedback, even for work that came by email.
        self.origin.moodle_prefix =
            self.origin.moodle_prefix.take().or(earlier.origin.moodle_prefix);
        // A run without the roster does not take the student off it.
        if earlier.origin.is_on_a_roster && !self.origin.is_on_a_roster {
            (self.report.roster, self.origin.is_on_a_roster) = (earlier.report.roster, true);
        }
    }

    /// Notes the work that each of `corrections` is about, if it is new. Returns whether any is new or gone.
    pub fn see(&mut self, corrections: Vec<Correction>) -> bool {
        let is_the_same = self.seen.iter().map(|(correction, _)| correction).eq(&corrections);
        let earlier = std::mem::take(&mut self.seen);
        for correction in corrections {
            let known = earlier.iter().find(|(known, _)| *known == correction);
            let work = known.and_then(|(_, work)| work.as_ref()).or(self.work()).cloned();
            self.seen.push((correction, work));
        }
        self.keeps_its_page &= is_the_same;
        !is_the_same
    }

    /// The report with the corrections that have been seen.
    pub fn corrected(&self) -> SubmissionReport {
        let mut corrections = Vec::new();
        for (correction, work) in &self.seen {
            let work_has_changed =
                work.is_some() && self.work().is_some_and(|now| work.as_ref() != Some(now));
            corrections.push(Correction { work_has_changed, ..correction.clone() });
        }
        let mut report = self.report.clone();
        report.correct(corrections);
        report
    }
}

/// Stores a report with the facts that its JSON leaves out.
mod with_facts {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{CheckFacts, SubmissionFacts, SubmissionReport};

    #[derive(Serialize, Deserialize)]
    struct Whole {
        json: SubmissionReport,
        facts: SubmissionFacts,
        checks: Vec<CheckFacts>,
    }

    pub fn serialize<S: Serializer>(report: &SubmissionReport, to: S) -> Result<S::Ok, S::Error> {
        let checks = report.checks.iter().map(|check| check.facts.clone()).collect();
        Whole { json: report.clone(), facts: report.facts.clone(), checks }.serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<SubmissionReport, D::Error> {
        let Whole { json: mut report, facts, checks } = Whole::deserialize(from)?;
        report.facts = facts;
        for (check, facts) in report.checks.iter_mut().zip(checks) {
            check.facts = facts;
        }
        Ok(report)
    }
}
