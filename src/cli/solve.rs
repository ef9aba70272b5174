//! `solve`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use super::Exit;
use super::flags::{self, DataFlags, DataFormat, ReadFlags, SearchFlags, WorkFlags};
use crate::io::cache::TableCache;
use crate::jobs::batch::{Batch, Input};
use crate::model::Verdict;
use crate::report::solve::Answer;
use crate::search::{Limit, Search, SearchHost, Solution, Value};

/// Find the best move and the value of the position where each record ends
#[derive(Args)]
#[command(mut_arg("time", |time| time.help("The most time for each record (5 by default; no limit for Fifteen up to 4x4)")))]
pub struct Solve {
    /// Files and folders; without any, the start position
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    report: DataFlags,
    #[command(flatten)]
    work: WorkFlags,
}

/// A puzzle that cannot be solved is no legal position, and yet `solve` has an answer for it.
fn is_unsolvable(verdict: &Verdict) -> bool {
    verdict.diagnostics.first_error().is_some_and(|error| error.code() == Value::Unsolvable.name())
}

impl Solve {
    pub fn run(self) -> Result<Exit> {
        let limit =
            self.search.limit().unwrap_or(Limit::Usual { is_seeded: self.search.seed.is_some() });
        let host = TableCache::new(self.work.threads());
        let mut output = self.report.output.open_for_report(&self.read.inputs(&self.paths))?;
        let is_json = self.report.format == DataFormat::Json;
        let mut before = if is_json { "{\"schema\":1,\"records\":[\n" } else { "" };
        let mut print = |answer: &str| {
            output.print(std::mem::replace(&mut before, if is_json { ",\n" } else { "" }))?;
            output.print(answer)
        };
        let exit = if self.paths.is_empty() {
            let options = self.read.unchecked_options()?;
            let verdict = match options.opening() {
                Ok(played) => Verdict { played: Some(played), ..Verdict::new(None) },
                Err(verdict) if is_unsolvable(&verdict) => *verdict,
                Err(verdict) => return Err(flags::bad_start(&verdict)),
            };
            flags::complain(&flags::complaints(Path::new("--start"), &verdict));
            print(&self.answer(None, &verdict, limit, &host))?;
            Exit::after(false, verdict.is_valid())
        } else {
            let options = self.read.options()?;
            let visit = |answers: &mut Vec<(String, String)>, input: &Input, verdict: Verdict| {
                let answer =
                    self.answer(Some(&input.path.to_string_lossy()), &verdict, limit, &host);
                answers.push((flags::complaints(&input.path, &verdict), answer));
            };
            let batch = Batch {
                output: self.report.output.output.as_deref(),
                is_slow: true,
                ..self.work.batch(&self.paths, &options.settings)
            };
            Exit::of(&batch.run("Solving", visit, |answers| {
                answers.iter().try_for_each(|(complaints, answer)| {
                    flags::complain(complaints);
                    print(answer)
                })
            })?)?
        };
        if is_json {
            output.print(&format!("{}\n]}}\n", before.trim_start_matches(",\n")))?;
        }
        output.finish()?;
        Ok(exit)
    }

    fn answer(
        &self,
        path: Option<&str>,
        verdict: &Verdict,
        limit: Limit,
        host: &dyn SearchHost,
    ) -> String {
        let is_proven = is_unsolvable(verdict);
        let mut solution = Solution {
            value: if is_proven { Value::Unsolvable } else { Value::Unknown },
            is_proven,
            line: Vec::new(),
        };
        let (mut state, mut nodes) = ("invalid".to_owned(), 0);
        if let Some(played) = verdict.valid_match() {
            let mut search = Search::new(limit, played.entry().nodes_per_second, host);
            state = format!("{}, {}", played.entry().name, played.state_text());
            solution = played.solve(&mut search);
            nodes = search.nodes();
        }
        let answer = Answer::new(path, verdict.index, verdict.is_valid(), &solution, nodes);
        match self.report.format {
            DataFormat::Text => answer.text(&state, &solution.describe()),
            DataFormat::Json => answer.json(),
            DataFormat::Jsonl => answer.json() + "\n",
        }
    }
}
