//! Deals out the files of an archive as jobs, without unpacking it.
//!
//! An archive hands its files to a visitor, and jobs are asked for one at a time, so a thread stands
//! between the two. `allowance` bounds the work, and `starts` finds the files beside a record.

mod allowance;
mod starts;

pub use starts::Starts;

use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::JoinHandle;

use super::Input;
use super::inputs::Place;
use super::jobs::{self, Job};
use crate::io::archive::{Archive, Entry};
use crate::model::Settings;
use crate::read::Chunk;
use allowance::{Allowance, over_limit};

/// A download of zips of zips is as deep as hand-ins go.
const DEEPEST: usize = 4;
const JOBS_AHEAD: usize = 2;

/// The jobs of one archive, in its own order.
pub struct Members {
    jobs: Receiver<Job>,
    reader: Option<JoinHandle<()>>,
}

impl Members {
    /// `most_records` is the size of a job.
    pub fn of(archive: Input, settings: &Settings, most_records: usize) -> Self {
        let (sender, jobs) = mpsc::sync_channel(JOBS_AHEAD);
        let settings = settings.clone();
        let read = move || {
            let length = archive.path.metadata().map_or(0, |file| file.len());
            let mut dealer = Dealer {
                sender,
                settings: &settings,
                most_records,
                allowance: &Allowance::for_length(length),
                wanted: archive.wanted.clone(),
                dealt: 0,
            };
            let _ = dealer.deal_all(archive);
        };
        Self { jobs, reader: Some(std::thread::spawn(read)) }
    }
}

impl Iterator for Members {
    type Item = Job;

    fn next(&mut self) -> Option<Job> {
        self.jobs.recv().ok().or_else(|| {
            // A reader that panicked must not pass for the end of the archive.
            let panic = self.reader.take()?.join().err()?;
            std::panic::resume_unwind(panic)
        })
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
    settings: &'a Settings,
    most_records: usize,
    allowance: &'a Allowance,
    /// The one file or folder inside that the user named.
    wanted: Option<PathBuf>,
    dealt: u64,
}

impl Dealer<'_> {
    fn deal_all(&mut self, archive: Input) -> Result<(), Stop> {
        let Some((kind, _)) = archive.archive() else {
            return Ok(());
        };
        let starts = Arc::new(Starts::new(kind, archive.path.clone()));
        let read = (starts.open().map_err(Stop::from))
            .and_then(|file| self.read(&archive, self.allowance.earning(file), &starts, 1));
        match (read, self.wanted.take()) {
            (Err(Stop::Failed(cause)), _) => self.refuse(archive, &cause),
            (Ok(()), Some(path)) if self.dealt == 0 => {
                let cause = io::Error::other("the archive has no such file");
                self.refuse(Input { path, ..archive }, &cause)
            }
            (read, _) => read,
        }
    }

    /// Deals out the files of `archive`, which is inside `level - 1` others.
    fn read(
        &mut self,
        archive: &Input,
        bytes: impl Read + Seek,
        starts: &Arc<Starts>,
        level: usize,
    ) -> Result<(), Stop> {
        let Some((kind, stem)) = archive.archive() else {
            return Ok(());
        };
        kind.read(bytes, stem, &mut |entry: Entry<'_>| {
            let mut member = match kind {
                Archive::Gz => archive.unzipped(),
                _ => archive
                    .member(&entry.name, Place::Archive(Arc::clone(starts), entry.name.clone())),
            };
            let is_hidden = |part: &str| part.starts_with('.') || part == "__MACOSX";
            let is_named = self.wanted.as_ref() == Some(&member.path);
            let is_passed_over = entry.is_folder
                || !self.is_wanted(&member.path)
                || (kind != Archive::Gz && !is_named && entry.name.split('/').any(is_hidden));
            // Passing over a file costs nothing only in a zip.
            if is_passed_over && kind == Archive::Zip {
                return Ok(());
            }
            if is_named && member.archive().is_none() {
                member.depth = 0;
            }
            let admitted = self.allowance.admit(entry.size);
            let is_admitted = admitted.is_ok();
            let dealt = admitted.map_err(Stop::from).and_then(|()| match is_passed_over {
                true => Ok(()),
                false => self.deal(&member, entry.contents, level),
            });
            match dealt {
                // One student's bad file does not cost the others, but a bomb is refused once and not for each layer.
                Err(Stop::Failed(cause))
                    if !self.allowance.is_spent()
                        && (is_admitted || kind == Archive::Zip)
                        && (level == 1 || cause.kind() != io::ErrorKind::FileTooLarge) =>
                {
                    self.refuse(member, &cause)
                }
                dealt => dealt,
            }
        })
    }

    fn is_wanted(&self, path: &Path) -> bool {
        let leads_there = |wanted: &PathBuf| path.starts_with(wanted) || wanted.starts_with(path);
        self.wanted.as_ref().is_none_or(leads_there)
    }

    fn deal(&mut self, member: &Input, contents: &mut dyn Read, level: usize) -> Result<(), Stop> {
        let mut contents = self.allowance.spending(contents);
        if let Some((kind, _)) = member.archive() {
            if level == DEEPEST {
                let reason = format!("archives are nested more than {DEEPEST} deep");
                return Err(over_limit(&reason).into());
            }
            // A zip is read from its end, so one inside another needs a file of its own.
            let mut copy = tempfile::NamedTempFile::new()?;
            io::copy(&mut contents, &mut copy)?;
            let starts = Arc::new(Starts::new(kind, copy.into_temp_path()));
            return self.read(member, starts.open()?, &starts, level + 1);
        }
        let member = self.numbered(member.duplicate());
        let mut source = jobs::open(&member, BufReader::new(contents), self.settings);
        if source.is_skipped() {
            return self.send(Job::Skipped(member));
        }
        let member = Arc::new(member);
        while let Some(chunk) = source.next_chunk(self.most_records) {
            self.send(Job::Chunk(Arc::clone(&member), chunk))?;
        }
        // The source has said so, as the last of its chunks.
        if self.allowance.is_spent() { Err(Stop::Done) } else { Ok(()) }
    }

    fn numbered(&mut self, input: Input) -> Input {
        self.dealt += 1;
        Input { number_inside: self.dealt - 1, ..input }
    }

    fn refuse(&mut self, input: Input, cause: &io::Error) -> Result<(), Stop> {
        let input = Arc::new(self.numbered(input));
        self.send(Job::Chunk(input, Chunk::unreadable(cause)))
    }

    fn send(&self, job: Job) -> Result<(), Stop> {
        self.sender.send(job).map_err(|_| Stop::Done)
    }
}
