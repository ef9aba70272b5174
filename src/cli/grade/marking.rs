//! Grades hand-ins on several threads, with a progress bar, until Ctrl-C.

use std::convert::Infallible;
use std::io;

use anyhow::{Result, ensure};

use crate::grade::class::Handin;
use crate::grade::results::SubmissionReport;
use crate::grade::{self, Digest, Grader};
use crate::io::{Progress, map_all};
use crate::text::escape;

/// One student's work in this run.
pub struct Job<'a> {
    pub handin: &'a Handin,
    pub work: Option<Digest>,
}

impl<'a> Job<'a> {
    pub fn new(handin: &'a Handin, work: Option<Digest>) -> Self {
        // Whether such a student gets a mark depends on the rest of the class, and not on their work.
        Self { handin, work: if handin.possible_stray.is_some() { None } else { work } }
    }
}

/// Takes the report on the job at some place, on any thread, as soon as it is made.
pub type Keep<'a> = &'a (dyn Fn(usize, &SubmissionReport) -> io::Result<()> + Sync);

/// The digest of each of `handins`.
pub fn digests(grader: &Grader<'_>, handins: &[Handin], threads: usize) -> Vec<Option<Digest>> {
    let Ok(all) = map_all(handins.iter(), threads, |it| Ok::<_, Infallible>(grader.digest(it)));
    all
}

/// The reports on `jobs`, in their order. `columns` are the roster's headings.
pub fn mark_all(
    grader: &Grader<'_>,
    jobs: &[&Job<'_>],
    columns: &[String],
    threads: usize,
    keep: Keep<'_>,
) -> Result<Vec<SubmissionReport>> {
    let batches = batches(jobs);
    let total = batches.len() as u64;
    let progress = Progress::start("Grading", move || Some(total));
    let marked =
        map_all(batches.iter().take_while(|_| !grade::is_interrupted()), threads, |places| {
            let reports = mark(grader, jobs, places, columns, keep);
            progress.advance(1, || escape::terminal(&jobs[places[0]].handin.name).into_owned());
            reports
        })?;
    ensure!(!grade::is_interrupted(), "interrupted");
    let mut all = Vec::from_iter(marked.into_iter().flatten());
    all.sort_by_key(|(place, _)| *place);
    Ok(all.into_iter().map(|(_, report)| report).collect())
}

/// The places of the `jobs`, with those of the same work together, as a group's members have.
fn batches(jobs: &[&Job<'_>]) -> Vec<Vec<usize>> {
    let mut batches = Vec::<Vec<usize>>::new();
    for (place, job) in jobs.iter().enumerate() {
        match batches.iter_mut().find(|it| job.work.is_some() && jobs[it[0]].work == job.work) {
            Some(batch) => batch.push(place),
            None => batches.push(vec![place]),
        }
    }
    batches
}

/// Marks the work of the jobs at `places` once, and makes a report for each.
fn mark(
    grader: &Grader<'_>,
    jobs: &[&Job<'_>],
    places: &[usize],
    columns: &[String],
    keep: Keep<'_>,
) -> io::Result<Vec<(usize, SubmissionReport)>> {
    let mut report = grader.grade(jobs[places[0]].handin);
    let mut reports = Vec::new();
    // What an interrupted run has found must not take the place of an earlier mark.
    if grade::is_interrupted() {
        return Ok(reports);
    }
    for &place in places {
        report.file_under(jobs[place].handin, columns);
        keep(place, &report)?;
        reports.push((place, report.clone()));
    }
    Ok(reports)
}
