//! `grade`: its arguments, and the steps from them to a report.
//!
//! `run` takes those steps. `marking` grades the hand-ins on all cores, in the `sandbox` that the
//! teacher has chosen. With `--out-dir`, `out_dir` claims a folder before that and fills it after,
//! `places` keeps it apart from the inputs, and `notices` says what is in it. `sheet` is `--sheet`,
//! `encodings` is `--encoding`, and `solution` has the flags that run the teacher's own programs.

mod encodings;
mod marking;
mod notices;
mod out_dir;
mod places;
mod run;
mod sandbox;
mod sheet;
mod solution;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;

use self::encodings::Encodings;
use self::sandbox::SandboxChoice;
use super::flags::{OutputFlags, WorkFlags};
use super::{Exit, print};
use crate::grade::assignment::{self, Answer, Assignment, Document, Overrides};
use crate::grade::results::{FORMATS, GradeFormat};
use crate::registry::CATALOG;

const AFTER_HELP: &str = "\
Examples:
  scoresheet grade aqa ada.py                            One submission, against the game as issued
  scoresheet grade aqa --class handins --out-dir marked  Marks, a page on the class, and feedback
  scoresheet grade exam --class handins --format csv     Only a gradebook
  scoresheet grade skip,capture --class handins          Several exercises in each student's program
  scoresheet grade tictactoe game.py                     Any tic-tac-toe program, however worded
  scoresheet grade task.toml --record undo               Make a check by playing your own solution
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
    #[arg(value_name = "SUBMISSION", required_unless_present_any = ["list", "print", "sheet", "class", "record", "adopt"])]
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
    /// Print the assignment, as a start for one of your own; one with a `model` gets its output in place of its source, for students
    #[arg(long, conflicts_with_all = ["submissions", "class"])]
    print: bool,
    /// Print the task for students: what to do, what earns each mark, and how to check it
    #[arg(long, conflicts_with_all = ["submissions", "class", "roster", "list", "print"])]
    sheet: bool,
    /// Play the assignment's `model` at the terminal, and add what you type as a check of this name
    #[arg(long, value_name = "NAME", conflicts_with_all = ["submissions", "class", "roster", "out_dir", "list", "print", "sheet", "seed", "answer"])]
    record: Option<String>,
    /// Add the further keys that a report gives this code for as a check
    #[arg(long, value_name = "CODE", conflicts_with_all = ["submissions", "class", "roster", "out_dir", "list", "print", "sheet", "record"])]
    adopt: Option<String>,
    /// Presets and options, applied on top of the assignment's own
    #[arg(long, value_name = "LIST")]
    rules: Vec<String>,
    /// Generate other games than the assignment's usual ones
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A fixed reply to each question that matches the regular expression, as in "colour=blue"
    #[arg(long, value_name = "PATTERN=REPLY", allow_hyphen_values = true)]
    answer: Vec<Answer>,
    /// Whether programs are kept from your files and the network; this needs Linux
    #[arg(long, value_name = "WHEN", default_value = "auto", ignore_case = true)]
    sandbox: SandboxChoice,
    /// The kind of report
    #[arg(long, value_name = "FORMAT", default_value = "text", value_parser = format_names(), ignore_case = true, help_heading = "Output")]
    format: String,
    /// Keep the marks, a page on the class and each student's feedback in this folder; a later run adds to it, and applies your teacher.csv
    #[arg(long, value_name = "DIR", conflicts_with_all = ["list", "print", "sheet"], help_heading = "Output")]
    out_dir: Option<PathBuf>,
    /// The column of the roster that gets the marks in upload.csv, where it has several
    #[arg(long, value_name = "NAME", requires_all = ["roster", "out_dir"], help_heading = "Output")]
    column: Option<String>,
    /// The program that the class was given, so that the pages show what each student changed
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    starter: Option<PathBuf>,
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
        if self.print || self.record.is_some() || self.adopt.is_some() {
            let [document] = &documents[..] else {
                bail!(
                    "`--print`, `--record` and `--adopt` take one assignment, and here there are {}",
                    documents.len()
                );
            };
            return if self.print {
                self.print_assignment(document)
            } else {
                self.add_a_check(document)
            };
        }
        let assignment = self.read(name, &documents)?;
        if self.sheet {
            let files =
                Vec::from_iter(documents.iter().filter_map(|document| document.path.clone()));
            let sheet = sheet::of(&assignment, name, &documents, &self.rules);
            let text = sheet::render(&sheet, self.format()?.name)?;
            return print(self.output.open_for_report(&files)?, text);
        }
        self.grade(&assignment, &documents)
    }

    fn overrides<'a>(&'a self, rules: &'a str) -> Overrides<'a> {
        Overrides {
            rules,
            seed: self.seed,
            answers: &self.answer,
            shows_hidden: self.show_hidden,
            encoding: self.encodings.of_text(),
            is_unfinished: self.record.is_some(),
        }
    }

    /// The one assignment that `documents` make, which the command line has called `name`.
    fn read(&self, name: &Path, documents: &[Document]) -> Result<Assignment> {
        let rules = self.rules.join(",");
        let overrides = self.overrides(&rules);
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
