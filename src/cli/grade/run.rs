//! One run of `grade`, from the hand-ins to the report.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::marking::{self, Job, Keep};
use super::notices::warn;
use super::out_dir::{self, OutDir};
use super::sandbox::SandboxChoice;
use super::{Grade, places};
use crate::cli::{Exit, print};
use crate::grade::assignment::{Assignment, Document};
use crate::grade::class::{self, Class, Request, Source};
use crate::grade::results::memory::Memory;
use crate::grade::results::{GradeReport, SubmissionReport, github, text};
use crate::grade::{self, Digest, Grader};
use crate::io::ledger::Checksum;
use crate::io::output::{self, Output};
use crate::text::escape;

/// A run whose class has been gathered.
struct Run<'a> {
    flags: &'a Grade,
    /// One for each exercise.
    documents: &'a [Document],
    grader: Grader<'a>,
    /// The sources of the program that the class was given, if we have been told of one.
    starter: Option<Vec<Source>>,
    /// The files that the command reads, which no report may replace.
    inputs: Vec<PathBuf>,
}

impl Run<'_> {
    /// Grades every hand-in, and prints the report.
    fn report(mut self, class: &Class) -> Result<Exit> {
        let output = self.flags.output.open_for_report(&self.inputs)?;
        let jobs = self.flags.jobs(class, self.digests(class));
        let students = self.mark(&Vec::from_iter(&jobs), class, &|_, _| Ok(()))?;
        let report = GradeReport::new(self.grader.assignment(), students, self.starter.as_deref());
        self.flags.publish(&report, None, output)
    }

    /// Grades the hand-ins whose marks the folder at `path` lacks, and writes its files.
    fn add_to_folder(mut self, path: &Path, mut class: Class) -> Result<Exit> {
        let works = self.digests(&class);
        let mut memory = Memory::open(path, self.grader.assignment())?;
        memory.meet(&mut class, &works, &self.flags.class)?;
        let jobs = self.flags.jobs(&class, works);
        let folder = OutDir::claim(self.flags.request(path, &self.grader), memory, &class, &jobs)?;
        let output = self.flags.output.open_for_report(&self.inputs)?;

        let due = folder.due()?;
        let due_jobs = Vec::from_iter(due.iter().map(|&place| &jobs[place]));
        self.mark(&due_jobs, &class, &|at, report| folder.keep(due[at], report))?;
        let (report, directions) = folder.fill(self.starter.as_deref())?;
        self.flags.publish(&report, Some(directions), output)
    }

    fn digests(&self, class: &Class) -> Vec<Option<Digest>> {
        marking::digests(&self.grader, &class.handins, self.flags.work.threads())
    }

    /// Opens the sandbox and runs the teacher's own programs, but only if there are `jobs` to follow.
    fn mark(
        &mut self,
        jobs: &[&Job<'_>],
        class: &Class,
        keep: Keep<'_>,
    ) -> Result<Vec<SubmissionReport>> {
        if jobs.is_empty() {
            return Ok(Vec::new());
        }
        let (flags, assignment) = (self.flags, self.grader.assignment());
        if assignment.runs_programs() {
            flags
                .sandbox
                .apply(&mut self.grader, flags.class.iter().chain(&flags.submissions).cloned())?;
        }
        // Without the handler we would die at once, and leave programs and their folders behind.
        let _ = ctrlc::set_handler(grade::interrupt);
        for (exercise, document) in assignment.exercises.iter().zip(self.documents) {
            self.grader.rehearse(exercise, document)?;
        }
        marking::mark_all(&self.grader, jobs, &class.columns, flags.work.threads(), keep)
    }
}

impl Grade {
    /// Grades against the `assignment` that `documents` make.
    pub(super) fn grade(&self, assignment: &Assignment, documents: &[Document]) -> Result<Exit> {
        let models = assignment.exercises.iter().flat_map(|it| &it.programs).map(|it| &it.model);
        let files = documents.iter().flat_map(|document| &document.path).chain(models);
        let files = Vec::from_iter(files.cloned());
        let ours = self.own_paths(&files)?;
        let class = self.gather(&ours)?;
        let grader = Grader::new(assignment, ours)?;
        let starter = self.starter.as_ref().or(assignment.starter.as_ref());
        let run = Run {
            flags: self,
            documents,
            starter: starter.map(|path| grader.starter(path)).transpose()?,
            inputs: [
                &self.submissions,
                &self.class,
                self.roster.as_slice(),
                self.starter.as_slice(),
                &files,
            ]
            .concat(),
            grader,
        };
        match &self.out_dir {
            Some(path) => run.add_to_folder(path, class),
            None => run.report(&class),
        }
    }

    /// The places that are no student's work, and that no program may read.
    fn own_paths(&self, assignments: &[PathBuf]) -> Result<Vec<PathBuf>> {
        let mut ours = assignments.to_vec();
        let named = self.output.output.iter().chain(&self.roster);
        ours.extend(named.filter_map(|path| path.canonicalize().ok()));
        if let Some(folder) = &self.out_dir {
            let others = [&self.class, &self.submissions, &ours, self.output.output.as_slice()];
            ours.extend(places::of_results(folder, &others.concat())?);
        }
        Ok(ours)
    }

    fn gather(&self, ours: &[PathBuf]) -> Result<Class> {
        let class = class::gather(&Request {
            submissions: &self.submissions,
            downloads: &self.class,
            roster: self.roster.as_deref(),
            task: self.task.as_deref(),
            encoding: self.encodings.of_text(),
            code_page: self.encodings.of_names(),
            ours,
        })?;
        class.warnings.iter().for_each(|warning| warn(warning));
        let count = class.handins.len();
        if self.format()?.name == "gradescope" && count > 1 {
            bail!("Gradescope's results are for one submission, and here there are {count}");
        }
        Ok(class)
    }

    /// The hand-ins of our shard, each with its digest from `works`.
    fn jobs<'c>(&self, class: &'c Class, works: Vec<Option<Digest>>) -> Vec<Job<'c>> {
        let numbered = (0..).zip(class.handins.iter().zip(works));
        let ours = numbered.filter(|(number, _)| self.work.shard().holds(*number));
        ours.map(|(_, (handin, work))| Job::new(handin, work)).collect()
    }

    fn request<'a>(&'a self, path: &'a Path, grader: &Grader<'a>) -> out_dir::Request<'a> {
        // Two builds may have the same version number, and mark differently.
        let build = std::env::current_exe().and_then(|binary| Checksum::of_file(&binary));
        let build = build.map(|checksum| checksum.text()).unwrap_or_default();
        let sandbox = if self.sandbox == SandboxChoice::Off { "off" } else { "on" };
        out_dir::Request {
            path,
            assignment: grader.assignment(),
            assignment_digest: grader.assignment_digest(),
            column: self.column.as_deref(),
            may_replace: self.output.force,
            grader: Digest::of([env!("CARGO_PKG_VERSION"), &build, sandbox]),
        }
    }

    /// Prints `report`, with the `directions` to the files of `--out-dir` if there are any.
    fn publish(
        &self,
        report: &GradeReport,
        directions: Option<String>,
        output: Output,
    ) -> Result<Exit> {
        let troubled = report.submissions.iter().filter(|it| it.lacks_a_mark_of_ours());
        for error in BTreeSet::from_iter(troubled.flat_map(|it| &it.error)) {
            output::tell(&format!("error: {}", escape::terminal_lines(error)));
        }
        self.show(report, directions, output)?;
        if self.format()?.name == "github" {
            output::add_to_step_summary(&github::step_summary(report))?;
        }
        let lacks_a_mark = report.submissions.iter().any(|it| it.score.is_none());
        Ok(Exit::after(lacks_a_mark, report.submissions.iter().all(SubmissionReport::has_passed)))
    }

    fn show(&self, report: &GradeReport, directions: Option<String>, output: Output) -> Result<()> {
        let format = self.format()?;
        let mut shown = match directions {
            // The details are in the files, so the table is enough.
            Some(directions) if format.name == "text" && self.output.output.is_none() => {
                format!("{}\n{directions}\n", text::table(report))
            }
            Some(directions) => {
                output::tell(&directions);
                (format.render)(report)
            }
            None => (format.render)(report),
        };
        if !output.wants_colour() {
            shown = anstream::adapter::strip_str(&shown).to_string();
        }
        print(output, shown)?;
        Ok(())
    }
}
