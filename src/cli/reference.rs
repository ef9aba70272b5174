//! `completions`, `man` and `schema`: references that are generated from the code.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, CommandFactory, ValueEnum};
use schemars::generate::SchemaSettings;

use super::moves::MovesReport;
use super::{CommandLine, Exit};
use crate::formats::json::StoredRecord;
use crate::io::output::Output;
use crate::report::grade::json::GradeReport;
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
    super::print(Output::open(None, false)?, bytes)
}

impl Completions {
    pub fn run(self) -> Result<Exit> {
        // The generator panics if a write fails, so it gets memory to write to.
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut CommandLine::command(),
            "scoresheet",
            &mut script,
        );
        print(&script)
    }
}

impl Man {
    pub fn run(self) -> Result<Exit> {
        if let Some(folder) = self.out_dir {
            let written = std::fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(CommandLine::command(), &folder));
            return written
                .map(|()| Exit::Valid)
                .with_context(|| format!("cannot write {}", folder.display()));
        }
        let mut page = Vec::new();
        clap_mangen::Man::new(CommandLine::command()).render(&mut page)?;
        print(&page)
    }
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
