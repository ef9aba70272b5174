//! One student in a report.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::check::HIDDEN_REASON;
use super::correction::overruled_text;
use super::{CheckReport, Correction, ExerciseReport, Points, RosterCells, SharedFailure};

use crate::grade::assignment::Assignment;
use crate::grade::class::{Advice, ExerciseMarks, Handin, Marks, Source};
use crate::grade::marking::CheckStatus;
use crate::grade::results::code::{self, Listing, Similar};

/// One student's results.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct SubmissionReport {
    /// The file's or folder's name, without an extension unless that is needed to tell two apart.
    pub name: String,
    /// Where the submission is.
    pub path: String,
    /// The points won, with the teacher's corrections; null if some exercise has no mark.
    pub score: Option<Points>,
    /// The score without the teacher's corrections; null if a check is unsure, or nothing was checked.
    pub auto_score: Option<Points>,
    /// The points of all the checks.
    pub max_score: Points,
    /// Why the score is null, which is no fault of the student's; otherwise null.
    pub error: Option<String>,
    /// In the assignment's order; empty if nothing could be checked.
    pub checks: Vec<CheckReport>,
    /// One for each assignment that was named, in that order.
    pub exercises: Vec<ExerciseReport>,
    /// Remarks that do not change the mark, such as a compiler's warnings.
    pub advice: Vec<String>,
    /// The file that was marked, within the submission; of several, the one that won the most points.
    pub program: Option<String>,
    /// The other students whose program is the same, apart from comments, spacing and names.
    pub same_as: Vec<String>,
    /// The other students whose own lines are much like this one's, the most alike first.
    #[serde(default)]
    pub similar_to: Vec<Similar>,
    /// The student's other cells in the `--roster`, by heading.
    pub roster: RosterCells,
    /// For work that fits no one row of the `--roster`: why not, and how to place it. Otherwise null.
    pub unplaced: Option<String>,
    /// The student's rows of `teacher.csv`.
    #[serde(default)]
    pub corrections: Vec<Correction>,
    /// The student's own lines, once the class is known.
    #[serde(skip)]
    pub listings: Vec<Listing>,
    #[serde(skip)]
    pub facts: SubmissionFacts,
}

/// What the pages need to know of a submission, and the JSON report does not have.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SubmissionFacts {
    /// Why nothing was checked, without saying whose submission it is.
    pub reason: Option<String>,
    /// The reason may quote a hidden check.
    pub has_private_reason: bool,
    /// The reason and the advice that are about how we were run, and so are left off the student's page.
    pub for_the_teacher: Vec<String>,
    /// The student has no work, and one of the unplaced hand-ins may be theirs.
    pub awaits_placing: bool,
    pub sources: Vec<Source>,
    /// Those of the programs that hold work of the student's.
    pub fingerprints: Vec<u64>,
}

impl SubmissionReport {
    pub fn new(assignment: &Assignment, marks: Marks) -> Self {
        let exercises = Vec::from_iter(assignment.exercises.iter().map(ExerciseReport::not_graded));
        let mut report = Self {
            name: String::new(),
            path: String::new(),
            score: None,
            auto_score: None,
            max_score: exercises.iter().map(|exercise| exercise.max_score).sum(),
            error: None,
            checks: Vec::new(),
            exercises,
            advice: Vec::new(),
            program: None,
            same_as: Vec::new(),
            similar_to: Vec::new(),
            roster: RosterCells::default(),
            unplaced: None,
            corrections: Vec::new(),
            listings: Vec::new(),
            facts: SubmissionFacts { sources: marks.sources, ..SubmissionFacts::default() },
        };
        report.advice = marks.advice.into_iter().map(|advice| report.note(advice)).collect();
        match marks.exercises {
            Ok(results) => report.fill_in(assignment, results),
            Err(no_mark) => report.facts.reason = Some(report.note(no_mark.into())),
        }
        report.facts.has_private_reason = assignment.shows_hidden && assignment.has_hidden_checks();
        report.present_as(assignment);

        report
    }

    /// The text of `advice`, once it is noted who may read that.
    fn note(&mut self, advice: Advice) -> String {
        if advice.is_for_the_teacher {
            self.facts.for_the_teacher.push(advice.text.clone());
        }
        advice.text
    }

    fn fill_in(&mut self, assignment: &Assignment, results: Vec<ExerciseMarks>) {
        for (place, ExerciseMarks { marked, program, fingerprint }) in
            results.into_iter().enumerate()
        {
            let (set, exercise) = (&assignment.exercises[place], &mut self.exercises[place]);
            let is_known = marked.is_attempted || !marked.is_unsure();
            let outcomes = set.checks.iter().zip(marked.outcomes);
            let checks =
                Vec::from_iter(outcomes.map(|(check, it)| CheckReport::new(&set.name, check, it)));
            exercise.auto_score = checks.iter().map(|check| check.auto_points).sum();
            exercise.attempted = is_known.then_some(marked.is_attempted);
            exercise.program = program;
            exercise.learnt = marked.learnt;
            exercise.differences = marked.differences;
            self.checks.extend(checks);
            self.facts.fingerprints.extend(fingerprint);
        }
        for check in self.checks.iter_mut().filter(|check| check.status != CheckStatus::Failed) {
            check.place = code::place_of_crash(check.output.as_deref(), &self.facts.sources);
        }
        self.auto_score = self.exercises.iter().map(|exercise| exercise.auto_score).sum();
        self.program = best_program(&self.exercises);
    }

    /// Gives it the titles and the order that `assignment` has, and hides what that hides. The report
    /// may come from an earlier run, with the same exercises.
    pub fn present_as(&mut self, assignment: &Assignment) {
        let place_of = |name: &str| assignment.exercises.iter().position(|it| it.name == name);
        self.exercises.sort_by_key(|exercise| place_of(&exercise.name));
        self.checks.sort_by_key(|check| place_of(&check.exercise));
        for (exercise, set) in self.exercises.iter_mut().zip(&assignment.exercises) {
            exercise.description.clone_from(&set.description);
            exercise.file.clone_from(&set.file);
        }
        for check in &mut self.checks {
            check.title = match assignment.exercises.len() {
                1 => check.name.clone(),
                _ => format!("{}: {}", check.exercise, check.name),
            };
        }
        if !assignment.shows_hidden {
            self.conceal();
        }
    }

    fn conceal(&mut self) {
        self.checks.iter_mut().for_each(CheckReport::conceal);
        for exercise in &mut self.exercises {
            exercise.differences.retain(|difference| !difference.hidden);
        }
        if self.facts.has_private_reason && !self.was_checked() && !self.facts.awaits_placing {
            self.facts.reason = Some(HIDDEN_REASON.to_owned());
        }
    }

    /// Makes it the report on `handin`, which is the work that was marked, or the same work elsewhere.
    /// `columns` are the roster's headings.
    pub fn file_under(&mut self, handin: &Handin, columns: &[String]) {
        self.name.clone_from(&handin.name);
        self.path = handin.path.to_string_lossy().into_owned();
        self.roster = RosterCells::new(columns, &handin.cells);
        self.unplaced.clone_from(&handin.unplaced);
        self.facts.awaits_placing = handin.possible_stray.is_some();
        self.correct(Vec::new());
    }

    pub(super) fn why_there_is_no_score(&self) -> Option<String> {
        if self.score.is_some() {
            return None;
        }
        if let Some(reason) = self.reason() {
            let whose = if self.facts.awaits_placing { &self.name } else { &self.path };
            return Some(format!("cannot grade {whose}: {reason}"));
        }
        let check = self.first_unsure()?;
        let what = match (check.by_hand, self.exercises.len()) {
            (true, _) => format!("{} in ", check.title),
            (false, 1) => String::new(),
            (false, _) => format!("{} in ", check.exercise),
        };
        Some(format!("cannot grade {what}{}: {}", self.path, check.details()))
    }

    /// Whether its checks were run, so that at most some of them are without a mark.
    pub fn was_checked(&self) -> bool {
        self.facts.reason.is_none()
    }

    /// The first check that has no mark. One that is only left to be marked by hand comes last.
    pub fn first_unsure(&self) -> Option<&CheckReport> {
        self.checks.iter().filter(|check| check.awaits_a_mark()).min_by_key(|check| check.by_hand)
    }

    pub fn check_titled(&self, title: &str) -> Option<&CheckReport> {
        self.checks.iter().find(|check| check.title == title)
    }

    /// The teacher's comments, each after the part that it is about.
    pub fn comments(&self) -> Vec<String> {
        let mut comments = Vec::new();
        for Correction { part, comment, .. } in &self.corrections {
            let Some(comment) = comment else {
                continue;
            };
            comments.push(match (&part.check, self.exercises.len()) {
                (Some(check), 1) => format!("{check}: {comment}"),
                (None, 1) => comment.clone(),
                _ if part.exercise.is_none() => comment.clone(),
                _ => format!("{}: {comment}", part.title()),
            });
        }
        comments
    }

    /// Whether some correction was written before the student handed in this work.
    pub fn has_outrun_a_correction(&self) -> bool {
        self.corrections.iter().any(|correction| correction.work_has_changed)
    }

    /// Our own mark, where the teacher's differs from it.
    pub fn overruled_text(&self) -> Option<String> {
        overruled_text(self.score, self.auto_score)
    }

    /// The files that were marked, with commas between them: the best, and any other that shows an attempt.
    pub fn programs_text(&self) -> String {
        let mut files = Vec::from_iter(self.program.as_deref());
        let attempted = self.exercises.iter().filter(|exercise| exercise.is_attempted());
        for file in attempted.filter_map(|exercise| exercise.program.as_deref()) {
            if !files.contains(&file) {
                files.push(file);
            }
        }
        files.join(", ")
    }

    /// The file that was marked for `exercise`, where the submission has several.
    pub fn own_program<'a>(&self, exercise: &'a ExerciseReport) -> Option<&'a str> {
        let file = exercise.program.as_deref()?;
        if exercise.is_attempted() && self.programs_text() != file { Some(file) } else { None }
    }

    /// What was learnt of how to play its programs, each text once.
    pub fn learnt(&self) -> Vec<&str> {
        let exercises = self.exercises.iter();
        let mut texts = Vec::from_iter(exercises.filter_map(|it| it.learnt.as_deref()));
        texts.dedup();
        texts
    }

    /// Why nothing was checked, for a place that already says whose submission it is.
    pub fn reason(&self) -> Option<&str> {
        self.facts.reason.as_deref()
    }

    /// Its exercises, unless there is only one.
    pub fn several_exercises(&self) -> &[ExerciseReport] {
        if self.exercises.len() > 1 { &self.exercises } else { &[] }
    }

    /// Whether `check` failed only because there is no sign of its exercise.
    pub fn is_unattempted(&self, check: &CheckReport) -> bool {
        let is_lacking = match check.status {
            CheckStatus::Failed => true,
            // A file of its own may be all that an exercise needs, but to hand in nothing at all is `missing`.
            CheckStatus::Missing => self.checks.iter().any(|it| it.status != CheckStatus::Missing),
            _ => false,
        };
        is_lacking && self.exercise_of(check).is_some_and(|it| it.attempted == Some(false))
    }

    pub fn exercise_of(&self, check: &CheckReport) -> Option<&ExerciseReport> {
        self.exercises.iter().find(|exercise| exercise.name == check.exercise)
    }

    /// The checks that did not pass. Those of an exercise that was not attempted come last, and only its first.
    pub fn findings(&self) -> Vec<&CheckReport> {
        let failed = self.checks.iter().filter(|check| !check.has_passed());
        let (mut unattempted, mut findings): (Vec<_>, Vec<_>) =
            failed.partition(|check| self.is_unattempted(check));
        unattempted.dedup_by_key(|check| (&check.exercise, &check.message));
        findings.extend(unattempted);
        findings
    }

    /// The findings that the teacher has not set aside.
    pub fn failures(&self) -> Vec<&CheckReport> {
        self.findings().into_iter().filter(|check| check.is_a_problem()).collect()
    }

    /// The findings in what was attempted, each once.
    pub fn shared_failures(&self) -> Vec<SharedFailure<'_>> {
        let found = self.findings().into_iter();
        SharedFailure::all(found.filter(|check| !self.is_unattempted(check) && !check.by_hand))
    }

    /// The status of `check` in a word or two.
    pub fn status_text(&self, check: &CheckReport) -> &'static str {
        if check.by_hand && check.is_unsure() {
            "by hand"
        } else if self.is_unattempted(check) {
            "not attempted"
        } else {
            check.status.name()
        }
    }

    pub fn has_passed(&self) -> bool {
        self.score >= Some(self.max_score) && self.failures().is_empty()
    }

    /// `5/8`, or `not graded`.
    pub fn score_text(&self) -> String {
        self.score.map_or("not graded".to_owned(), |score| format!("{score}/{}", self.max_score))
    }

    /// The first check that failed just as `check` did, if that is another one.
    pub fn same_failure(&self, check: &CheckReport) -> Option<&CheckReport> {
        if check.has_passed() || check.hidden {
            return None;
        }
        let first = self.checks.iter().find(|other| other.fails_like(check));
        first.filter(|first| first.title != check.title)
    }
}

/// The file whose exercises won the most points, and of equal ones the first.
fn best_program(exercises: &[ExerciseReport]) -> Option<String> {
    let files = exercises.iter().filter_map(|exercise| exercise.program.as_ref());
    let scored = files.map(|file| (file, points_of(file, exercises).value()));
    let (best, _) = scored.min_by(|(_, one), (_, other)| other.total_cmp(one))?;
    Some(best.clone())
}

fn points_of(file: &str, exercises: &[ExerciseReport]) -> Points {
    let own = exercises.iter().filter(|exercise| exercise.program.as_deref() == Some(file));
    own.filter_map(|exercise| exercise.auto_score).sum()
}
