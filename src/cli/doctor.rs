//! `doctor`.

use anyhow::{Result, ensure};
use clap::Args;

use super::Exit;
use crate::grade::assignment::{Document, Overrides};
use crate::grade::run::doctor::{Checkup, Health};
use crate::grade::{self, Grader, NoSandbox};
use crate::io::output::Output;
use crate::registry::CATALOG;
use crate::text::escape;

const RISK: &str = "without it, `grade` asks before it runs a program, which can then reach your files and read hidden checks";

/// Say which languages can be graded here, whether the sandbox works, and how to mend each lack
#[derive(Args)]
#[command(after_help = "Exit status: 0 whatever is missing, and 2 only if it could not look.")]
pub struct Doctor {}

impl Doctor {
    pub fn run(self) -> Result<Exit> {
        let _ = ctrlc::set_handler(grade::interrupt);
        // Any assignment gives the usual limits.
        let assignment =
            Document::find("aqa".as_ref(), None)?.read(&CATALOG, Overrides::default())?;
        let mut grader = Grader::new(&assignment, Vec::new())?;
        let mut output = Output::standard();
        output.print(&describe_sandbox(grader.enter_sandbox([])))?;
        for checkup in grader.checkups() {
            ensure!(!grade::is_interrupted(), "interrupted");
            output.print(&describe_toolchain(&checkup))?;
        }
        super::print(
            output,
            "\nYou need only the languages that your class writes. Checking and converting records needs none.\n",
        )
    }
}

fn describe_sandbox(entered: Result<&str, NoSandbox>) -> String {
    let (status, details) = match entered {
        Ok(name) => ("ok", format!("{name}: programs reach neither your files nor the network")),
        Err(NoSandbox { reason, remedy }) => {
            ("MISSING", format!("{reason}\n{RISK}\nhelp: {remedy}"))
        }
    };
    entry(status, "Sandbox", &details)
}

fn describe_toolchain(checkup: &Checkup) -> String {
    let (package, remedy) = (checkup.package, checkup.remedy);
    let (status, details) = match &checkup.health {
        Health::Working(path) => ("ok", path.display().to_string()),
        Health::Missing => ("MISSING", format!("{package} is not on PATH\nhelp: {remedy}")),
        Health::Broken(path, complaint) => (
            "BROKEN",
            format!(
                "{} fails on a one-line program: {complaint}\nhelp: install {package} afresh: {remedy}",
                path.display()
            ),
        ),
    };
    entry(status, checkup.language, &details)
}

fn entry(status: &str, subject: &str, details: &str) -> String {
    let head = format!("{status:9}{subject:9}");
    let indent = format!("\n{}", " ".repeat(head.len()));
    format!("{head}{}\n", escape::terminal_lines(details).replace('\n', &indent))
}
