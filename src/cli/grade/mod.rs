//! `grade`: its arguments, and the steps from them to a report.
//!
//! `marking` grades the hand-ins on all cores, in the `sandbox` that the teacher has chosen. With
//! `--out-dir`, `out_dir` claims a folder before that and fills it after. `sheet` is `--sheet`,
//! and `encodings` is `--encoding`.

mod encodings;
mod marking;
mod out_dir;
mod sandbox;
mod sheet;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;

use self::encodings::Encodings;
use self::out_dir::OutDir;
use self::sandbox::SandboxChoice;
use super::flags::{OutputFlags, WorkFlags};
use super::{Exit, print};

use crate::grade::Grader;
use crate::grade::assignment::{self, Assignment, Document, Overrides};
use crate::grade::class::{self, Class, Handin, Request};
use crate::grade::results::{FORMATS, GradeFormat, GradeReport, SubmissionReport, github, text};
use crate::io::output::{self, Output};
use crate::registry::CATALOG;
use crate::text::escape;

const AFTER_HELP: &str = "\
Examples:
  scoresheet grade aqa ada.py                            One submission, against the game as issued
  scoresheet grade aqa --class handins --out-dir marked  Marks, a page on the class, and feedback
  scoresheet grade exam --class handins --format csv     Only a gradebook
  scoresheet grade skip,capture --class handins          Several exercises in each student's program
  scoresheet grade tictactoe game.py                     Any tic-tac-toe program, however worded
  scoresheet grade skip --sheet                          The task, for students
  scoresheet grade skip --print > mine.toml              Start an assignment of your own

Exit status: 0 if every check passed, 1 if one did not, 2 if something could not be graded.";

/// Play students' programs against the rules, and show the shortest input that goes wrong
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Grade {
    /// Built-in names or TOML files, with commas between them; `all` is every Dame exercise
    #[arg(required_unless_present = "list")]
    assignment: Option<PathBuf>,
    /// Files, folders or zips, each the work of one student
    #[arg(value_name = "SUBMISSION", required_unless_present_any = ["list", "print", "sheet", "class"])]
    submissions: Vec<PathBuf>,
    /// The class's work: a folder, zip or tar.gz, as a learning platform gives it or with an entry for each student
    #[arg(long, value_name = "DOWNLOAD")]
    class: Vec<PathBuf>,
    /// A class list: adds those who handed in nothing, and its other columns to the gradebook
    #[arg(long, value_name = "FILE.csv", conflicts_with_all = ["list", "print"])]
    roster: Option<PathBuf>,
    /// The one task of a Teams download to mark
    #[arg(long, value_name = "NAME", requires = "class")]
    task: Option<String>,
    #[command(flatten)]
    encodings: Encodings,
    /// List the built-in assignments
    #[arg(long, conflicts_with_all = ["assignment", "class", "print"])]
    list: bool,
    /// Print the assignment, as a start for one of your own
    #[arg(long, conflicts_with_all = ["submissions", "class"])]
    print: bool,
    /// Print the task for students: what to do, what earns each mark, and how to check it
    #[arg(long, conflicts_with_all = ["submissions", "class", "roster", "list", "print"])]
    sheet: bool,
    /// Presets and options, applied on top of the assignment's own
    #[arg(long, value_name = "LIST")]
    rules: Vec<String>,
    /// Generate other games than the assignment's usual ones
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Whether programs are kept from your files and the network; this needs Linux
    #[arg(long, value_name = "WHEN", default_value = "auto", ignore_case = true)]
    sandbox: SandboxChoice,
    /// The kind of report
    #[arg(long, value_name = "FORMAT", default_value = "text", value_parser = format_names(), ignore_case = true, help_heading = "Output")]
    format: String,
    /// Write marks.csv, marks.json, class.html and each student's feedback into this folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["list", "print", "sheet"], help_heading = "Output")]
    out_dir: Option<PathBuf>,
    /// Show the details of hidden checks too
    #[arg(long, help_heading = "Output")]
    show_hidden: bool,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    work: WorkFlags,
}

fn format_names() -> Vec<&'static str> {
    FORMATS.iter().map(|format| format.name).collect()
}

impl Grade {
    pub fn run(self) -> Result<Exit> {
        let Some(name) = &self.assignment else {
            return print(self.output.open_for_report(&[])?, list()?);
        };
        let documents = assignment::find_all(name, self.encodings.of_text())?;
        if self.print {
            return self.print_assignment(&documents);
        }
        let assignment = self.read(name, &documents)?;
        let files = Vec::from_iter(documents.iter().filter_map(|document| document.path.clone()));
        if self.sheet {
            let sheet = sheet::of(&assignment, name, &documents, &self.rules)?;
            let text = sheet::render(&sheet, self.format()?.name)?;
            return print(self.output.open_for_report(&files)?, text);
        }
        self.grade(&assignment, &files)
    }

    fn print_assignment(&self, documents: &[Document]) -> Result<Exit> {
        let [document] = documents else {
            bail!("`--print` takes one assignment, and here there are {}", documents.len());
        };
        print(self.output.open_for_records(document.path.as_slice())?, &document.text)
    }

    /// The one assignment that `documents` make, which the command line has called `name`.
    fn read(&self, name: &Path, documents: &[Document]) -> Result<Assignment> {
        let overrides = Overrides {
            rules: &self.rules.join(","),
            seed: self.seed,
            shows_hidden: self.show_hidden,
            encoding: self.encodings.of_text(),
        };
        let parts = documents.iter().map(|document| document.read(&CATALOG, overrides));
        let mut assignment = assignment::join(parts.collect::<Result<_, _>>()?)?;
        if name.as_os_str() == "all" && documents.len() > 1 {
            assignment.name = "all".to_owned();
        }
        Ok(assignment)
    }

    fn format(&self) -> Result<&'static GradeFormat> {
        let format = FORMATS.iter().find(|format| format.name.eq_ignore_ascii_case(&self.format));
        format.context("no such report")
    }

    /// Grades against `assignment`, which was read from `files` unless it is built in.
    fn grade(&self, assignment: &Assignment, files: &[PathBuf]) -> Result<Exit> {
        let ours = self.own_paths(files)?;
        let class = self.gather(&ours)?;
        let handins = self.in_our_shard(&class);
        // Grading takes minutes, so first we make sure that its results can be written.
        let out_dir = match &self.out_dir {
            Some(folder) => Some(OutDir::claim(folder, &handins, self.output.force)?),
            None => None,
        };
        let inputs = [&self.submissions, &self.class, self.roster.as_slice(), files].concat();
        let output = self.output.open_for_report(&inputs)?;

        let grader = self.grader(assignment, ours)?;
        let marks = marking::mark_all(grader, &handins, self.work.threads())?;
        self.publish(&GradeReport::new(assignment, &class.columns, marks), out_dir, output)
    }

    /// The places that are no student's work, and that no program may read.
    fn own_paths(&self, assignments: &[PathBuf]) -> Result<Vec<PathBuf>> {
        let mut ours = assignments.to_vec();
        let named = self.output.output.iter().chain(&self.roster);
        ours.extend(named.filter_map(|path| path.canonicalize().ok()));
        if let Some(folder) = &self.out_dir {
            let others = [&self.class, &self.submissions, &ours, self.output.output.as_slice()];
            ours.extend(out_dir::places(folder, &others.concat())?);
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
        for warning in &class.warnings {
            output::tell(&format!("warning: {}", escape::terminal(warning)));
        }
        let count = class.handins.len();
        if self.format()?.name == "gradescope" && count > 1 {
            bail!("Gradescope's results are for one submission, and here there are {count}");
        }
        Ok(class)
    }

    fn in_our_shard<'c>(&self, class: &'c Class) -> Vec<&'c Handin> {
        let numbered = (0..).zip(&class.handins);
        let ours = numbered.filter(|(number, _)| self.work.shard().holds(*number));
        ours.map(|(_, handin)| handin).collect()
    }

    fn grader<'a>(&self, assignment: &'a Assignment, ours: Vec<PathBuf>) -> Result<Grader<'a>> {
        let mut grader = Grader::new(assignment, ours)?;
        if assignment.runs_programs() {
            self.sandbox.apply(&mut grader, self.class.iter().chain(&self.submissions).cloned())?;
        }
        Ok(grader)
    }

    /// Writes `report` to every place that is to have it.
    fn publish(
        &self,
        report: &GradeReport,
        out_dir: Option<OutDir<'_>>,
        output: Output,
    ) -> Result<Exit> {
        let errors = BTreeSet::from_iter(report.submissions.iter().flat_map(|it| &it.error));
        for error in &errors {
            output::tell(&format!("error: {}", escape::terminal_lines(error)));
        }
        // The files come first, since a closed pipe ends the command.
        let directions = out_dir.map(|folder| folder.fill(report)).transpose()?;
        self.show(report, directions, output)?;
        if self.format()?.name == "github" {
            output::add_to_step_summary(&github::step_summary(report))?;
        }
        let has_passed = report.submissions.iter().all(SubmissionReport::has_passed);
        Ok(Exit::after(!errors.is_empty(), has_passed))
    }

    /// Prints the report, and the `directions` to the files of `--out-dir` if there are any.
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

/// A line for each built-in assignment.
fn list() -> Result<String> {
    let mut lines = String::new();
    for (name, _) in assignment::built_in() {
        let assignment =
            Document::find(name.as_ref(), None)?.read(&CATALOG, Overrides::default())?;
        lines += &format!("{name:15} {}\n", assignment.description);
    }
    Ok(lines)
}
