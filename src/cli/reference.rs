//! `completions`, `man` and `schema`: references that are generated from the code.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, CommandFactory, ValueEnum};
use schemars::generate::SchemaSettings;

use super::moves::MovesReport;
use super::{CommandLine, Exit};
use crate::formats::json::StoredRecord;
use crate::grade::results::GradeReport;
use crate::io::output::Output;
use crate::io::owned::OwnedFolder;
use crate::report::json::CheckReport;
use crate::report::solve::SolveReport;
use crate::report::stats::StatsReport;

/// Print a script that completes commands and flags in a shell
#[derive(Args)]
pub struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

/// Print the manual page, in roff
#[derive(Args)]
pub struct Man {
    /// Write a page for each command into this folder instead
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// Replace a page even if scoresheet did not write it, or you have changed it since
    #[arg(long, requires = "out_dir")]
    force: bool,
}

/// Print the JSON Schema of a report or of the record format
#[derive(Args)]
pub struct Schema {
    /// What the schema describes
    subject: Subject,
}

#[derive(Clone, Copy, ValueEnum)]
enum Subject {
    /// A game record, as `convert --to json` writes it
    Record,
    /// The report of `check` and `replay`
    Check,
    /// The report of `stats`
    Stats,
    /// The report of `moves`
    Moves,
    /// The report of `solve`
    Solve,
    /// The report of `grade`
    Grade,
}

fn print(bytes: &[u8]) -> Result<Exit> {
    super::print(Output::standard(), bytes)
}

impl Completions {
    pub fn run(self) -> Result<Exit> {
        // The generator panics if a write fails, so it gets memory to write to.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut CommandLine::command(), "scoresheet", &mut script);
        print(&script)
    }
}

impl Man {
    pub fn run(self) -> Result<Exit> {
        let Some(folder) = self.out_dir else {
            return print(&render(CommandLine::command())?.1);
        };
        let mut program = CommandLine::command().disable_help_subcommand(true);
        program.build();
        let commands = program.get_subcommands().chain([&program]).cloned();
        let pages = commands.map(render).collect::<Result<Vec<_>>>()?;
        let names = Vec::from_iter(pages.iter().map(|(name, _)| name.clone()));
        let files = Vec::from_iter(pages.iter().map(|(name, page)| (name.as_str(), &page[..])));
        OwnedFolder::claim(&folder, &names, self.force)?.write_all(&files)?;
        Ok(Exit::Valid)
    }
}

/// The file name and the text of a command's manual page.
fn render(command: clap::Command) -> Result<(String, Vec<u8>)> {
    let (man, mut page) = (clap_mangen::Man::new(command), Vec::new());
    man.render(&mut page)?;
    Ok((man.get_filename(), page))
}

impl Schema {
    pub fn run(self) -> Result<Exit> {
        // A report always has its fields, even when they are null. A record may leave them out.
        let report = SchemaSettings::default().for_serialize().into_generator();
        let schema = match self.subject {
            Subject::Record => schemars::schema_for!(StoredRecord<'_>),
            Subject::Check => report.into_root_schema_for::<CheckReport<'_>>(),
            Subject::Stats => report.into_root_schema_for::<StatsReport<'_>>(),
            Subject::Moves => report.into_root_schema_for::<MovesReport>(),
            Subject::Solve => report.into_root_schema_for::<SolveReport<'_>>(),
            Subject::Grade => report.into_root_schema_for::<GradeReport>(),
        };
        print((serde_json::to_string_pretty(&schema)? + "\n").as_bytes())
    }
}
