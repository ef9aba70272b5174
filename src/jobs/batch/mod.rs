//! Judges any number of files on all cores, in input order and in bounded memory.
//!
//! `inputs` walks the paths, `jobs` deals them out as groups of small files or chunks of large
//! ones, and [`Batch`] judges those and keeps a `tally`. `archive` deals out what is inside one, and `folder` finds a
//! start that a record names.

mod archive;
mod folder;
mod inputs;
mod jobs;
mod tally;

pub use folder::read_limited;
pub use inputs::{Input, with_txt_if_missing};
pub use tally::{NO_RECORD, Tally};

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::select::{Fingerprint, Key, Selection};
use crate::io::output::tell;
use crate::io::{Progress, ordered_map};
use crate::model::{Context, Opened, Settings, Verdict};
use crate::read::Chunk;
use crate::registry::CATALOG;
use crate::text::{Undecodable, escape, phrase::count};
use jobs::{Grouping, Job, Jobs};
use tally::skipped_line;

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
        let placed = |mut verdict: Verdict| {
            verdict.diagnostics.name_file(|| input.shell_word());
            verdict.path = Some(Arc::clone(&path));
            verdict
        };
        chunk.verdicts(&mut context).map(placed).collect()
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

/// What a job came to.
#[derive(Default)]
struct Done<A> {
    output: A,
    tally: Tally,
    /// Where duplicates are left out, each record is kept apart until its turn shows whether it is one.
    singles: Vec<(Option<Fingerprint>, A, Tally)>,
    /// Lines for standard error.
    notices: Vec<String>,
    size: usize,
    /// The rest of a group whose files were larger than was thought.
    put_off: Vec<Input>,
}

impl Batch<'_> {
    /// `visit` adds each verdict to its job's output, on any thread. `deliver` gets the outputs in order.
    pub fn run<A: Default + Send>(
        &self,
        task: &str,
        visit: impl Fn(&mut A, &Input, Verdict) + Sync,
        mut deliver: impl FnMut(A) -> io::Result<()>,
    ) -> io::Result<Tally> {
        let paths = self.paths.to_vec();
        let progress = Progress::start(task, move || {
            inputs::inputs(&paths, None).map(|input| input.size()).sum()
        });
        let mut tally = Tally::default();
        let mut last_notice = String::new();
        let mut seen = HashSet::new();
        let mut finish = |done: Done<A>| {
            tally.add(done.tally);
            progress.advance(done.size as u64, || count(tally.records(), "record"));
            progress.suspend(|| {
                for notice in done.notices {
                    if notice != last_notice {
                        tell(&escape::terminal(&notice));
                        last_notice = notice;
                    }
                }
                for (fingerprint, output, counts) in done.singles {
                    if fingerprint.is_none_or(|fingerprint| seen.insert(fingerprint)) {
                        tally.add(counts);
                        deliver(output)?;
                    } else {
                        tally.repeated += 1;
                    }
                }
                deliver(done.output)
            })
        };
        let grouping = if self.is_slow { Grouping::Never } else { Grouping::Hopeful };
        self.deal(
            Box::new(inputs::inputs(self.paths, self.output)),
            grouping,
            &visit,
            &mut finish,
        )?;
        if !self.lists_skipped && !self.output_names_skipped {
            progress
                .suspend(|| tally.skipped_lines().for_each(|line| tell(&escape::terminal(&line))));
        }
        if tally.unproven > 0 {
            let records = count(tally.unproven, "record");
            progress.suspend(|| {
                tell(&format!("error: `--origin` has no answer for {records} (`reach-unknown`)"))
            });
            tally.has_failed = true;
        }
        for doubt in self.selection.iter().flat_map(|chosen| chosen.doubts()) {
            progress.suspend(|| tell(&escape::terminal(&format!("warning: --where: {doubt}"))));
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
        finish: &mut dyn FnMut(Done<A>) -> io::Result<()>,
    ) -> io::Result<()> {
        let jobs = Jobs::new(inputs, self.settings, grouping);
        ordered_map(
            jobs,
            self.threads,
            Job::size,
            |job| self.work(job, visit),
            |mut done: Done<A>| {
                let put_off = std::mem::take(&mut done.put_off);
                finish(done)?;
                // A file that is put off twice is longer than its size says, so it is streamed.
                let warier =
                    if grouping == Grouping::Hopeful { Grouping::BySize } else { Grouping::Never };
                if put_off.is_empty() {
                    Ok(())
                } else {
                    self.deal(Box::new(put_off.into_iter()), warier, visit, finish)
                }
            },
        )
    }

    fn work<A: Default>(&self, job: Job, visit: &impl Fn(&mut A, &Input, Verdict)) -> Done<A> {
        let mut done = Done { size: job.size(), ..Done::default() };
        match job {
            Job::Chunk(input, chunk) => {
                self.judge(&input, &chunk, &mut Vec::new(), &mut done, visit)
            }
            Job::Skipped(input) => self.skip(&input, &mut done),
            Job::Files(mut inputs) => {
                let mut buffer = vec![0; jobs::SMALL_BYTES + 1];
                let (mut opened, mut last) = (Vec::new(), None);
                let judged = inputs
                    .iter()
                    .take_while(|input| {
                        if let Some(last) = last.replace(*input) {
                            opened.retain(|known: &Opened| {
                                input.finds_as(last, known.start.as_deref())
                            });
                        }
                        done.size < jobs::GROUP_BYTES
                            && self.judge_small(input, &mut buffer, &mut opened, &mut done, visit)
                    })
                    .count();
                done.put_off = inputs.split_off(judged);
            }
        }
        done
    }

    /// Returns `false` if the file is not small after all.
    fn judge_small<A: Default>(
        &self,
        input: &Input,
        buffer: &mut [u8],
        opened: &mut Vec<Opened>,
        done: &mut Done<A>,
        visit: &impl Fn(&mut A, &Input, Verdict),
    ) -> bool {
        match jobs::read_small(input, buffer) {
            Err(cause) => self.judge(input, &Chunk::unreadable(&cause), opened, done, visit),
            Ok(None) => return false,
            Ok(Some(bytes)) => {
                done.size += bytes.len();
                let mut source = jobs::open(input, bytes, self.settings);
                if source.is_skipped() {
                    self.skip(input, done);
                }
                while let Some(chunk) = source.next_chunk(usize::MAX) {
                    self.judge(input, &chunk, opened, done, visit);
                }
            }
        }
        true
    }

    fn skip<A>(&self, input: &Input, done: &mut Done<A>) {
        if self.shard.holds(input.number + input.number_inside) {
            done.tally.skipped += 1;
            let path = input.path.to_string_lossy();
            if self.lists_skipped {
                done.notices.push(skipped_line(&path));
            }
            if input.may_be_a_handin() {
                done.tally.skipped_paths.push(path.into_owned());
            }
        }
    }

    /// Why a value that the command depends on cannot be read, if one cannot.
    fn garbled_key(&self, verdict: &Verdict) -> Option<Undecodable> {
        verdict.undecodable?;
        let mut keys = self.selection.into_iter().flat_map(Selection::keys).chain(self.keys);
        keys.find_map(|key| verdict.garbling_of(&key.value("", verdict)))
    }

    /// `opened` has the beginnings of earlier records, and gains these.
    fn judge<A: Default>(
        &self,
        input: &Input,
        chunk: &Chunk,
        opened: &mut Vec<Opened>,
        done: &mut Done<A>,
        visit: &impl Fn(&mut A, &Input, Verdict),
    ) {
        let mut context = Context::new(&CATALOG, self.settings, input);
        context.opened = std::mem::take(opened);
        let is_ours = |index: u64| {
            let offset = if self.shards_whole_files { 0 } else { index - 1 };
            self.shard.holds(input.number + input.number_inside + offset)
        };
        done.tally.has_more_elsewhere |= self.shard.parts > 1;
        for mut verdict in chunk.verdicts_where(&mut context, is_ours) {
            verdict.diagnostics.name_file(|| input.shell_word());
            if let Some(error) =
                verdict.diagnostics.first_error().filter(|_| verdict.is_job_failure)
            {
                done.tally.has_failed = true;
                done.notices.push(format!("error: {}: {}", input.path.display(), error.message()));
            }
            if let Some(undecodable) = self.garbled_key(&verdict) {
                done.tally.has_failed = true;
                done.notices.push(format!("error: {}: {undecodable}", input.path.display()));
            }
            match self.selection {
                Some(selection) if !selection.admits(&input.path.to_string_lossy(), &verdict) => {
                    done.tally.unchosen += 1;
                }
                Some(selection) if selection.is_unique => {
                    let mut single = (Fingerprint::of(&verdict), A::default(), Tally::default());
                    single.2.count(&verdict);
                    visit(&mut single.1, input, verdict);
                    done.singles.push(single);
                }
                _ => {
                    done.tally.count(&verdict);
                    visit(&mut done.output, input, verdict);
                }
            }
        }
        *opened = context.opened;
    }
}
