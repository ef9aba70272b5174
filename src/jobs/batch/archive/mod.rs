//! Deals out the files of an archive as jobs, without unpacking it.
//!
//! A walk hands an archive's files to a visitor, and jobs are asked for one at a time, so a thread
//! stands between the two. `starts` finds the files beside a record.

mod starts;

pub use starts::Starts;

use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::JoinHandle;

use super::Input;
use super::jobs::{self, Job};
use crate::io::archive::{self, Allowance, Archive, ArchiveFile, Entry, Member, Walk};
use crate::model::Settings;

const JOBS_AHEAD: usize = 2;

/// The jobs of one archive, in its own order.
pub struct Members {
    jobs: Receiver<Job>,
    reader: Option<JoinHandle<()>>,
}

impl Members {
    /// `archive` is the file of `input`, and `max_records` the size of a job.
    pub fn of(input: Input, archive: ArchiveFile, settings: &Settings, max_records: usize) -> Self {
        let (sender, jobs) = mpsc::sync_channel(JOBS_AHEAD);
        let settings = settings.clone();
        let reader = std::thread::spawn(move || {
            let mut dealer = Dealer {
                sender,
                settings,
                max_records,
                allowance: &Allowance::in_proportion_to(archive.length()),
                wanted: input.wanted.clone(),
                dealt: 0,
            };
            let _ = dealer.deal_all(input, archive);
        });
        Self { jobs, reader: Some(reader) }
    }
}

impl Iterator for Members {
    type Item = Job;

    fn next(&mut self) -> Option<Job> {
        if let Ok(job) = self.jobs.recv() {
            return Some(job);
        }
        // A reader that panicked must not pass for the end of the archive.
        if let Err(panic) = self.reader.take()?.join() {
            std::panic::resume_unwind(panic);
        }
        None
    }
}

/// Why the reading of an archive ended early.
enum Stop {
    Failed(io::Error),
    /// There is no more to say, or nobody to say it to.
    Done,
}

impl From<io::Error> for Stop {
    fn from(cause: io::Error) -> Self {
        Self::Failed(cause)
    }
}

struct Dealer<'a> {
    sender: SyncSender<Job>,
    settings: Settings,
    max_records: usize,
    allowance: &'a Allowance,
    /// The one file or folder inside that the user named.
    wanted: Option<PathBuf>,
    dealt: u64,
}

impl Dealer<'_> {
    fn deal_all(&mut self, mut input: Input, archive: ArchiveFile) -> Result<(), Stop> {
        let dealt = match Walk::open(archive, self.allowance) {
            Ok(walk) => self.deal_archive(&input, walk),
            Err(cause) => Err(Stop::Failed(cause)),
        };
        match (dealt, self.wanted.take()) {
            (Err(Stop::Failed(cause)), _) => self.refuse(input, &cause),
            (Ok(()), Some(path)) if self.dealt == 0 => {
                input.path = path;
                self.refuse(input, &io::Error::other("the archive has no such file"))
            }
            (dealt, _) => dealt,
        }
    }

    fn deal_archive(&mut self, archive: &Input, walk: Walk<'_>) -> Result<(), Stop> {
        let is_gzip = walk.archive().kind() == Archive::Gz;
        let starts = Arc::new(Starts::new(walk.archive().clone()));
        walk.for_each(|mut member| {
            let entry = &member.entry;
            let input =
                if is_gzip { archive.unzipped() } else { archive.member(&entry.name, &starts) };
            if self.is_wanted(&input, entry) {
                self.deal_member(input, member)
            } else {
                Ok(member.pass_over()?)
            }
        })
    }

    fn is_wanted(&self, input: &Input, entry: &Entry) -> bool {
        if entry.is_folder || !self.is_on_the_way(&input.path) {
            return false;
        }
        self.is_named(input) || input.is_unzipped || !entry.parts().any(archive::is_hidden)
    }

    /// Whether `path` leads to what the user named inside the archive, or is a part of that.
    fn is_on_the_way(&self, path: &Path) -> bool {
        let wanted = self.wanted.as_ref();
        wanted.is_none_or(|wanted| path.starts_with(wanted) || wanted.starts_with(path))
    }

    fn is_named(&self, input: &Input) -> bool {
        self.wanted.as_ref() == Some(&input.path)
    }

    fn deal_member(&mut self, mut input: Input, mut member: Member<'_>) -> Result<(), Stop> {
        if self.is_named(&input) && input.archive().is_none() {
            input.depth = 0;
        }
        let dealt = match input.archive() {
            Some((kind, stem)) => match member.enter(kind, stem, &std::env::temp_dir()) {
                Ok(walk) => self.deal_archive(&input, walk),
                Err(reason) => Err(Stop::Failed(reason.into())),
            },
            None => self.deal_file(&input, &mut member),
        };
        match dealt {
            // One student's bad file does not cost the others.
            Err(Stop::Failed(cause)) if member.is_only_loss(&cause) => self.refuse(input, &cause),
            dealt => dealt,
        }
    }

    fn deal_file(&mut self, input: &Input, member: &mut Member<'_>) -> Result<(), Stop> {
        let contents = BufReader::new(member.contents()?);
        let input = self.numbered(input.duplicate());
        let mut source = jobs::open(&input, contents, &self.settings);
        if source.is_skipped() {
            return self.send(Job::Skipped(input));
        }
        let input = Arc::new(input);
        while let Some(chunk) = source.next_chunk(self.max_records) {
            self.send(Job::Chunk(Arc::clone(&input), chunk))?;
        }
        // If the allowance ran out, the source has said so in the last of its chunks.
        if self.allowance.is_spent() { Err(Stop::Done) } else { Ok(()) }
    }

    fn numbered(&mut self, mut input: Input) -> Input {
        input.number_inside = self.dealt;
        self.dealt += 1;
        input
    }

    fn refuse(&mut self, input: Input, cause: &io::Error) -> Result<(), Stop> {
        let input = self.numbered(input);
        self.send(Job::unreadable(input, cause))
    }

    fn send(&self, job: Job) -> Result<(), Stop> {
        self.sender.send(job).map_err(|_| Stop::Done)
    }
}
