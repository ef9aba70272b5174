//! Judges any number of files on all cores, in input order and in bounded memory.
//!
//! `inputs` walks the paths, and `jobs` deals them out as groups of small files or chunks of large
//! ones; `archive` does that for what is inside one. A `worker` judges each job, and the `writer`
//! takes the results in order and keeps the `tally`. `folder` finds a start that a record names.

mod archive;
mod folder;
mod inputs;
mod jobs;
mod tally;
mod worker;
mod writer;

pub use folder::read_limited;
pub use inputs::{Input, with_txt_if_missing};
pub use tally::{NO_RECORD, Tally};

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::select::{Key, Selection};
use crate::io::output::tell;
use crate::io::{Progress, ordered_map};
use crate::model::{Context, Settings, Verdict};
use crate::registry::CATALOG;
use crate::text::{escape, phrase::count};
use jobs::{Grouping, Job, Jobs};
use writer::Writer;

/// One of several disjoint parts of the input.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    /// From 0.
    pub part: u64,
    pub parts: u64,
}

impl Shard {
    /// Whether item `number`, from 0, is in this part. Items are dealt out in turn.
    pub fn holds(self, number: u64) -> bool {
        self.parts == 1 || number % self.parts == self.part
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self { part: 0, parts: 1 }
    }
}

/// The verdicts of the records at `path`, judged on this thread as they are asked for.
pub fn verdicts(path: &Path, settings: Settings) -> impl Iterator<Item = Verdict> + use<> {
    let jobs = Jobs::new(inputs::inputs(&[path.to_owned()], None), &settings, Grouping::Never);
    jobs.flat_map(move |job| {
        let Job::Chunk(input, chunk) = job else {
            return Vec::new();
        };
        let path = Arc::<Path>::from(input.path.as_path());
        let mut context = Context::new(&CATALOG, &settings, input.as_ref());
        let mut verdicts: Vec<Verdict> = chunk.verdicts(&mut context).collect();
        for verdict in &mut verdicts {
            verdict.diagnostics.name_file(|| input.shell_word());
            verdict.path = Some(Arc::clone(&path));
        }
        verdicts
    })
}

/// How a command wants its files gone through.
pub struct Batch<'a> {
    pub paths: &'a [PathBuf],
    /// The file or folder that this run writes. What an earlier run wrote there is no input.
    pub output: Option<&'a Path>,
    pub settings: &'a Settings,
    /// Without one, every record is chosen.
    pub selection: Option<&'a Selection>,
    /// What the command groups by or puts in a column, besides what the selection compares.
    pub keys: &'a [Key],
    pub threads: usize,
    pub shard: Shard,
    /// A file's records all go to one shard, because they are written to one output.
    pub shards_whole_files: bool,
    /// Each record takes long, so each is a job of its own.
    pub is_slow: bool,
    /// Every skipped file is listed on standard error.
    pub lists_skipped: bool,
    /// The output names the skipped files that may be hand-ins. If not, standard error does.
    pub output_names_skipped: bool,
}

impl Batch<'_> {
    /// `visit` adds each verdict to its job's output, on any thread. `deliver` gets the outputs in order.
    pub fn run<A: Default + Send>(
        &self,
        task: &str,
        visit: impl Fn(&mut A, &Input, Verdict) + Sync,
        deliver: impl FnMut(A) -> io::Result<()>,
    ) -> io::Result<Tally> {
        let paths = self.paths.to_vec();
        let progress = Progress::start(task, move || {
            inputs::inputs(&paths, None).map(|input| input.size()).sum()
        });
        let mut writer = Writer::new(&progress, deliver);
        let grouping = if self.is_slow { Grouping::Never } else { Grouping::Hopeful };
        self.deal(
            Box::new(inputs::inputs(self.paths, self.output)),
            grouping,
            &visit,
            &mut writer,
        )?;

        let mut tally = writer.into_tally();
        tally.has_failed |= tally.unproven > 0;
        for line in self.closing_lines(&tally) {
            progress.suspend(|| tell(&escape::terminal(&line)));
        }
        match self.selection.and_then(Selection::misfit) {
            Some(reason) => Err(io::Error::other(format!("--where: {reason}"))),
            None => Ok(tally),
        }
    }

    fn deal<A: Default + Send>(
        &self,
        inputs: Box<dyn Iterator<Item = Input> + Send + '_>,
        grouping: Grouping,
        visit: &(impl Fn(&mut A, &Input, Verdict) + Sync),
        writer: &mut Writer<'_, impl FnMut(A) -> io::Result<()>>,
    ) -> io::Result<()> {
        ordered_map(
            Jobs::new(inputs, self.settings, grouping),
            self.threads,
            Job::size,
            |job| worker::work(self, job, visit),
            |mut done| {
                let put_off = std::mem::take(&mut done.put_off);
                writer.take(done)?;
                if put_off.is_empty() {
                    return Ok(());
                }
                self.deal(Box::new(put_off.into_iter()), grouping.warier(), visit, writer)
            },
        )
    }

    /// What standard error is told once all the records are done.
    fn closing_lines(&self, tally: &Tally) -> Vec<String> {
        let mut lines = Vec::new();
        if !self.lists_skipped && !self.output_names_skipped {
            lines.extend(tally.skipped_lines());
        }
        if tally.unproven > 0 {
            let records = count(tally.unproven, "record");
            lines.push(format!("error: `--origin` has no answer for {records} (`reach-unknown`)"));
        }
        for doubt in self.selection.iter().flat_map(|chosen| chosen.doubts()) {
            lines.push(format!("warning: --where: {doubt}"));
        }
        lines
    }
}
