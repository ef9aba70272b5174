//! `grade --out-dir`: adds this run's students to the folder, and writes its files afresh for everybody.

use std::collections::HashSet;
use std::io;
use std::path::Path;

use anyhow::Result;

use super::marking::Job;
use super::notices::{self, warn};
use crate::grade::assignment::Assignment;
use crate::grade::class::{Class, Source};
use crate::grade::results::folder::{self, CORRECTIONS, STUDENTS};
use crate::grade::results::memory::{Basis, Memory, Record};
use crate::grade::results::upload::{ColumnFault, Form};
use crate::grade::results::{GradeReport, SubmissionReport, corrections};
use crate::grade::{Digest, GradeError};
use crate::io::output;
use crate::io::owned::OwnedFolder;

/// What the command line says of the folder.
pub struct Request<'a> {
    pub path: &'a Path,
    pub assignment: &'a Assignment,
    pub assignment_digest: Digest,
    /// The heading under which the marks go in `upload.csv`.
    pub column: Option<&'a str>,
    pub may_replace: bool,
    /// Stands for our build, and for how it runs programs.
    pub grader: Digest,
}

/// The folder, once it is known that the results can be written there.
pub struct OutDir<'a> {
    request: Request<'a>,
    memory: Memory<'a>,
    files: OwnedFolder,
    class: &'a Class,
    jobs: &'a [Job<'a>],
    /// The folder of each job's student.
    folders: Vec<String>,
    form: Option<Form>,
}

impl<'a> OutDir<'a> {
    /// Grading takes minutes, so this first makes sure that its results can be written.
    pub fn claim(
        request: Request<'a>,
        memory: Memory<'a>,
        class: &'a Class,
        jobs: &'a [Job<'a>],
    ) -> Result<Self> {
        let form = form(class, request.column, memory.form()?)?;
        let folders = memory.folders_for(&Vec::from_iter(jobs.iter().map(|job| job.handin)));
        let paths =
            folder::fixed_paths(&[memory.folders(), folders.clone()].concat(), form.is_some());
        let files = OwnedFolder::claim(request.path, &paths, request.may_replace)?;
        memory.note_corrections()?;
        if let Some(form) = &form {
            memory.remember_form(form)?;
        }
        Ok(Self { request, memory, files, class, jobs, folders, form })
    }

    /// The places of the jobs that have to be played. The others' marks are in the folder already.
    pub fn due(&self) -> io::Result<Vec<usize>> {
        let mut due = Vec::new();
        for (place, job) in self.jobs.iter().enumerate() {
            let Job { handin, work } = job;
            if let Some(path) =
                self.memory.standing_work(handin, work.as_ref(), &self.class.columns)?
            {
                if !handin.is_empty() {
                    let (name, old) = (&handin.name, handin.path.display());
                    warn(&format!(
                        "{name} keeps the mark for {path}, which replaced {old}; to go back to that, grade a copy of it without `--class`"
                    ));
                }
                continue;
            }
            match self.basis(job).and_then(|basis| self.memory.recall(&basis, &job.handin.name)) {
                Some(mut report) => {
                    report.file_under(job.handin, &self.class.columns);
                    self.keep(place, &report)?;
                }
                None => due.push(place),
            }
        }
        Ok(due)
    }

    /// Remembers the `report` on the job at `place`.
    pub fn keep(&self, place: usize, report: &SubmissionReport) -> io::Result<()> {
        let job = &self.jobs[place];
        self.memory.remember(job.handin, &self.folders[place], self.basis(job), report.clone())
    }

    fn basis(&self, job: &Job<'_>) -> Option<Basis> {
        let (assignment, grader) =
            (self.request.assignment_digest.clone(), self.request.grader.clone());
        Some(Basis { work: job.work.clone()?, assignment, grader })
    }

    /// Writes the files. Returns the report on this run's students, and says where everything is.
    pub fn fill(mut self, starter: Option<&[Source]>) -> Result<(GradeReport, String)> {
        let records = self.in_order(self.memory.settle()?);
        let students = records.iter().map(Record::corrected).collect();
        let mut report = GradeReport::new(self.request.assignment, students, starter);

        let files = folder::files(&report, &records, self.form.as_ref(), &self.files)?;
        let files = Vec::from_iter(files.iter().map(|file| (file.name.as_str(), &file.bytes[..])));
        let current: HashSet<&str> = files.iter().map(|(path, _)| *path).collect();
        self.files
            .remove(|path| Path::new(path).starts_with(STUDENTS) && !current.contains(path))?;
        self.files.write_all(&files)?;
        create(
            &self.request.path.join(CORRECTIONS),
            &corrections::blank_file(&report.submissions),
        )?;

        notices::warn_of_outrun_corrections(&report);
        notices::warn_of_old_marks(&records, &self.request.assignment_digest);
        let earlier = records.len().saturating_sub(self.jobs.len());
        let directions =
            notices::directions(self.request.path, &report, earlier, self.form.as_ref());
        report
            .submissions
            .retain(|student| self.jobs.iter().any(|job| job.handin.name == student.name));
        Ok((report, directions))
    }

    /// The order of the class if all the work is in it, and otherwise that of the names.
    fn in_order(&self, mut records: Vec<Record>) -> Vec<Record> {
        let place_of = |record: &Record| {
            self.class.handins.iter().position(|it| {
                it.name == record.name() && it.path == Path::new(&record.report.path)
            })
        };
        if records.iter().all(|record| place_of(record).is_some()) {
            records.sort_by_cached_key(place_of);
        } else {
            records.sort_by(|one, other| one.name().cmp(other.name()));
        }
        records
    }
}

/// The platform's form that the roster is, or else the one from an `earlier` run.
fn form(class: &Class, column: Option<&str>, earlier: Option<Form>) -> Result<Option<Form>> {
    let Some(roster) = &class.roster else {
        return Ok(earlier);
    };
    let mut form = Form::of(roster, class, column);
    if let (Err(ColumnFault::Several(_)), None, Some(earlier)) = (&form, column, &earlier) {
        form = Form::of(roster, class, Some(earlier.heading())).or(form);
    }
    match form {
        Ok(form) => Ok(Some(form)),
        Err(ColumnFault::NoForm) if column.is_none() => Ok(earlier),
        Err(fault) if column.is_none() => {
            warn(&GradeError::Column { path: roster.path.clone(), fault }.to_string());
            Ok(earlier)
        }
        Err(fault) => Err(GradeError::Column { path: roster.path.clone(), fault }.into()),
    }
}

/// Writes a file that is then the teacher's, unless they have one already.
fn create(path: &Path, text: &str) -> io::Result<()> {
    if path.symlink_metadata().is_ok() {
        return Ok(());
    }
    output::write_file(path, text.as_bytes())
}
