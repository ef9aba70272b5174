//! Judges the records of one job, on any thread.

use super::jobs::{self, Job};
use super::tally::skipped_line;
use super::{Batch, Input, Tally};
use crate::jobs::select::{Fingerprint, Selection};
use crate::model::{Context, Opened, Verdict};
use crate::read::Chunk;
use crate::registry::CATALOG;
use crate::text::Undecodable;

/// What a job came to. `A` is the command's output.
#[derive(Default)]
pub struct Done<A> {
    pub output: A,
    pub tally: Tally,
    /// Where duplicates are left out, each record is kept apart until its turn shows whether it is one.
    pub singles: Vec<Single<A>>,
    /// Lines for standard error.
    pub notices: Vec<String>,
    /// The bytes of input.
    pub size: usize,
    /// The rest of a group whose files were larger than was thought.
    pub put_off: Vec<Input>,
}

/// What one record came to.
pub struct Single<A> {
    pub fingerprint: Option<Fingerprint>,
    pub output: A,
    pub tally: Tally,
}

/// Does `job`. `visit` adds each chosen verdict to the output.
pub fn work<A: Default>(
    batch: &Batch<'_>,
    job: Job,
    visit: &impl Fn(&mut A, &Input, Verdict),
) -> Done<A> {
    let done = Done { size: job.size(), ..Done::default() };
    let mut worker = Worker { batch, visit, opened: Vec::new(), done };
    match job {
        Job::Chunk(input, chunk) => worker.judge(&input, &chunk),
        Job::Skipped(input) => worker.skip(&input),
        Job::Files(mut inputs) => {
            let judged = worker.judge_group(&inputs);
            worker.done.put_off = inputs.split_off(judged);
        }
    }
    worker.done
}

struct Worker<'a, A, V> {
    batch: &'a Batch<'a>,
    visit: &'a V,
    /// The beginnings of earlier records, which later ones may share.
    opened: Vec<Opened>,
    done: Done<A>,
}

impl<A: Default, V: Fn(&mut A, &Input, Verdict)> Worker<'_, A, V> {
    /// Judges files until one is not small or the job is large enough, and returns how many.
    fn judge_group(&mut self, inputs: &[Input]) -> usize {
        let mut buffer = vec![0; jobs::SMALL_BYTES + 1];
        for (at, input) in inputs.iter().enumerate() {
            if self.done.size >= jobs::GROUP_BYTES {
                return at;
            }
            if let Some(last) = inputs[..at].last() {
                self.opened.retain(|known| input.finds_as(last, known.start.as_deref()));
            }
            match jobs::read_small(input, &mut buffer) {
                Ok(Some(bytes)) => self.judge_file(input, bytes),
                Ok(None) => return at,
                Err(cause) => self.judge(input, &Chunk::unreadable(&cause)),
            }
        }
        inputs.len()
    }

    fn judge_file(&mut self, input: &Input, bytes: &[u8]) {
        self.done.size += bytes.len();
        let mut source = jobs::open(input, bytes, self.batch.settings);
        if source.is_skipped() {
            self.skip(input);
        }
        while let Some(chunk) = source.next_chunk(usize::MAX) {
            self.judge(input, &chunk);
        }
    }

    fn skip(&mut self, input: &Input) {
        if !is_in_shard(self.batch, input, 1) {
            return;
        }
        self.done.tally.skipped += 1;
        let path = input.path.to_string_lossy();
        if self.batch.lists_skipped {
            self.done.notices.push(skipped_line(&path));
        }
        if input.may_be_a_handin() {
            self.done.tally.skipped_paths.push(path.into_owned());
        }
    }

    fn judge(&mut self, input: &Input, chunk: &Chunk) {
        let batch = self.batch;
        let mut context = Context::new(&CATALOG, batch.settings, input);
        context.opened = std::mem::take(&mut self.opened);
        self.done.tally.has_more_elsewhere |= batch.shard.parts > 1;
        for mut verdict in
            chunk.verdicts_where(&mut context, |index| is_in_shard(batch, input, index))
        {
            verdict.diagnostics.name_file(|| input.shell_word());
            self.note_failures(input, &verdict);
            self.select(input, verdict);
        }
        self.opened = context.opened;
    }

    /// Notes whatever in `verdict` keeps the command from doing its job.
    fn note_failures(&mut self, input: &Input, verdict: &Verdict) {
        if verdict.is_job_failure
            && let Some(error) = verdict.diagnostics.first_error()
        {
            self.fail(input, error.message());
        }
        if let Some(undecodable) = self.garbled_key(verdict) {
            self.fail(input, undecodable);
        }
    }

    fn fail(&mut self, input: &Input, reason: impl std::fmt::Display) {
        self.done.tally.has_failed = true;
        self.done.notices.push(format!("error: {}: {reason}", input.path.display()));
    }

    /// Why a value that the command depends on cannot be read, if one cannot.
    fn garbled_key(&self, verdict: &Verdict) -> Option<Undecodable> {
        verdict.undecodable?;
        let compared = self.batch.selection.into_iter().flat_map(Selection::keys);
        compared.chain(self.batch.keys).find_map(|key| verdict.garbling_of(&key.value("", verdict)))
    }

    /// Gives `verdict` to the command, if it is among those chosen.
    fn select(&mut self, input: &Input, verdict: Verdict) {
        match self.batch.selection {
            Some(selection) if !selection.admits(&input.path.to_string_lossy(), &verdict) => {
                self.done.tally.unchosen += 1;
            }
            Some(selection) if selection.is_unique => {
                let fingerprint = Fingerprint::of(&verdict);
                let (mut output, mut tally) = (A::default(), Tally::default());
                tally.count(&verdict);
                (self.visit)(&mut output, input, verdict);
                self.done.singles.push(Single { fingerprint, output, tally });
            }
            _ => {
                self.done.tally.count(&verdict);
                (self.visit)(&mut self.done.output, input, verdict);
            }
        }
    }
}

/// Whether record `index` of `input`, from 1, is for this run.
fn is_in_shard(batch: &Batch<'_>, input: &Input, index: u64) -> bool {
    let offset = if batch.shards_whole_files { 0 } else { index - 1 };
    batch.shard.holds(input.number + input.number_inside + offset)
}
