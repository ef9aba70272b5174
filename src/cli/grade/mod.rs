//! `grade`. With `--out-dir`, `out_dir` claims a folder before the grading and fills it after.

mod out_dir;
mod sandbox;

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;
use encoding_rs::Encoding;

use self::out_dir::OutDir;
use self::sandbox::SandboxChoice;
use super::flags::{OutputFlags, WorkFlags};
use super::{Exit, print};
use crate::api::Options;
use crate::grade::assignment::{self, Assignment, Document, Overrides};
use crate::grade::class::{self, Handin};
use crate::grade::results::json::SubmissionReport;
use crate::grade::results::sheet::Sheet;
use crate::grade::results::{FORMATS, GradeReport, github, text};
use crate::grade::{self, Grader, Marks};
use crate::io::output;
use crate::io::{Progress, ordered_map};
use crate::registry::CATALOG;
use crate::text::{escape, pattern};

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
    /// The encoding of any roster, assignment or source that is not UTF-8, such as windows-1252
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    encoding: Option<&'static Encoding>,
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

fn parse_encoding(label: &str) -> Result<&'static Encoding> {
    Options::new().encoding(label)?.settings.encoding.context("no such encoding")
}

fn format_names() -> Vec<&'static str> {
    FORMATS.iter().map(|(name, _)| *name).collect()
}

impl Grade {
    pub fn run(self) -> Result<Exit> {
        let Some(name) = &self.assignment else {
            return print(self.output.open_for_report(&[])?, list()?);
        };
        let documents = assignment::find_all(name, self.encoding)?;
        if self.print {
            let [document] = &documents[..] else {
                bail!("`--print` takes one assignment, and here there are {}", documents.len());
            };
            return print(self.output.open_for_records(document.path.as_slice())?, &document.text);
        }
        let overrides = Overrides {
            rules: &self.rules.join(","),
            seed: self.seed,
            shows_hidden: self.show_hidden,
            encoding: self.encoding,
        };
        let parts = documents.iter().map(|document| document.read(&CATALOG, overrides));
        let mut assignment = assignment::join(parts.collect::<Result<_, _>>()?)?;
        if name.as_os_str() == "all" && documents.len() > 1 {
            assignment.name = "all".to_owned();
        }
        let files = || documents.iter().filter_map(|document| document.path.clone());
        let &(format, render) = FORMATS
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(&self.format))
            .context("no such report")?;
        if self.sheet {
            let sheet = self.sheet(&assignment, &documents, format)?;
            return print(self.output.open_for_report(&Vec::from_iter(files()))?, sheet);
        }
        let report_path = self.output.output.as_ref().and_then(|path| path.canonicalize().ok());
        let roster = self.roster.as_deref();
        let roster_path = roster.and_then(|path| path.canonicalize().ok());
        let mut ours: Vec<PathBuf> = files().chain(report_path).chain(roster_path).collect();
        if let Some(folder) = &self.out_dir {
            let others = self.class.iter().chain(&self.submissions).chain(&ours);
            ours.extend(out_dir::places(folder, others.chain(&self.output.output))?);
        }
        let class = class::gather(&self.submissions, &self.class, roster, self.encoding, &ours)?;
        for warning in &class.warnings {
            output::tell(&format!("warning: {}", escape::terminal(warning)));
        }
        if format == "gradescope" && class.handins.len() > 1 {
            bail!(
                "Gradescope's results are for one submission, and here there are {}",
                class.handins.len()
            );
        }
        let handins: Vec<&Handin> = (0..)
            .zip(&class.handins)
            .filter(|(number, _)| self.work.shard().holds(*number))
            .map(|(_, handin)| handin)
            .collect();
        let claim = |folder| OutDir::claim(folder, &handins, self.output.force);
        let out_dir = self.out_dir.as_deref().map(claim).transpose()?;
        let inputs: Vec<PathBuf> = (self.submissions.iter().chain(&self.class).chain(&self.roster))
            .cloned()
            .chain(files())
            .collect();
        let output = self.output.open_for_report(&inputs)?;

        let report =
            GradeReport::new(&assignment, &class.columns, self.mark(&assignment, &handins, ours)?);
        let troubles: BTreeSet<&String> =
            report.submissions.iter().filter_map(|submission| submission.error.as_ref()).collect();
        troubles.iter().for_each(|trouble| {
            output::tell(&format!("error: {}", escape::terminal_lines(trouble)))
        });
        // The files come first, since a closed pipe ends the command.
        let directions = out_dir.map(|folder| folder.fill(&report)).transpose()?;
        let mut shown = match directions {
            Some(directions) if format == "text" && self.output.output.is_none() => {
                format!("{}\n{directions}\n", text::table(&report))
            }
            directions => {
                directions.inspect(|directions| output::tell(directions));
                render(&report)
            }
        };
        if !output.wants_colour() {
            shown = anstream::adapter::strip_str(&shown).to_string();
        }
        print(output, &shown)?;
        if format == "github" {
            output::add_to_step_summary(&github::step_summary(&report))?;
        }
        let has_passed = report.submissions.iter().all(SubmissionReport::has_passed);
        Ok(Exit::after(!troubles.is_empty(), has_passed))
    }

    fn sheet(
        &self,
        assignment: &Assignment,
        documents: &[Document],
        format: &str,
    ) -> Result<String> {
        // A student has the assignment's file, if at all, under its bare name.
        let file = |document: &Document| {
            Some(document.path.as_ref()?.file_name()?.to_string_lossy().into_owned())
        };
        let names =
            documents.iter().map(|document| file(document).unwrap_or(document.label.clone()));
        let mut words = match &self.assignment {
            Some(name) if name.as_os_str() == "all" => vec!["all".to_owned()],
            _ => vec![Vec::from_iter(names).join(",")],
        };
        words.extend(self.rules.iter().flat_map(|rules| ["--rules".to_owned(), rules.clone()]));
        // Some shells take no single quotes, so plain words are left bare.
        let quoted = |word: String| match pattern!(r"^[\w,.=-]+$").is_match(&word) {
            true => Ok(word),
            false => shlex::try_quote(&word).map(String::from),
        };
        let words: Vec<String> = words.into_iter().map(quoted).collect::<Result<_, _>>()?;
        let files: Vec<String> = documents.iter().filter_map(file).collect();
        let sheet = Sheet::new(assignment, &words.join(" "), &files);
        match format {
            "text" => Ok(sheet.text()),
            "html" => Ok(sheet.to_string()),
            _ => bail!("`--sheet` is written as `text` or `html`, and not as `{format}`"),
        }
    }

    fn mark(
        &self,
        assignment: &Assignment,
        handins: &[&Handin],
        private: Vec<PathBuf>,
    ) -> Result<Vec<Marks>> {
        let mut grader = Grader::new(assignment, private)?;
        if assignment.runs_programs() {
            self.sandbox.apply(&mut grader, self.class.iter().chain(&self.submissions).cloned())?;
        }
        // Without the handler we would die at once, and leave programs and their folders behind.
        let _ = ctrlc::set_handler(grade::interrupt);
        let total = handins.len() as u64;
        let progress = Progress::start("Grading", move || Some(total));
        let work = |handin: &Handin| {
            let marks = grader.grade(handin);
            progress.advance(1, || escape::terminal(&handin.name).into_owned());
            marks
        };
        let mut all = Vec::new();
        let jobs = handins.iter().copied().take_while(|_| !grade::is_interrupted());
        let Ok(()) = ordered_map(
            jobs,
            self.work.threads(),
            |_| 0,
            work,
            |marks| {
                all.push(marks);
                Ok::<(), Infallible>(())
            },
        );
        if grade::is_interrupted() {
            Err(anyhow!("interrupted"))
        } else {
            grade::note_copies(&mut all);
            Ok(all)
        }
    }
}

fn list() -> Result<String> {
    let describe = |(name, _): (&str, &str)| {
        let assignment =
            Document::find(name.as_ref(), None)?.read(&CATALOG, Overrides::default())?;
        Ok(format!("{name:15} {}\n", assignment.description))
    };
    assignment::built_in().map(describe).collect()
}
