//! Deals the input out as jobs: a group of small files, or a chunk of a big one.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::iter::Peekable;
use std::sync::Arc;

use super::Input;
use super::archive::Members;
use crate::io::archive::{self, ArchiveFile};
use crate::model::Settings;
use crate::read::{Chunk, Origin, Source};
use crate::registry::CATALOG;

/// A file up to this size is read whole by the thread that judges it.
pub const SMALL_BYTES: usize = 32 << 10;
pub const GROUP_BYTES: usize = 64 << 10;
const GROUP_FILES: usize = 128;
/// Few enough records that the report of one job stays small.
const RECORDS_PER_JOB: usize = 512;

/// What one thread takes on at a time.
pub enum Job {
    /// Files that are thought to be small.
    Files(Vec<Input>),
    Chunk(Arc<Input>, Chunk),
    Skipped(Input),
}

impl Job {
    /// The bytes of input that the job holds.
    pub fn size(&self) -> usize {
        match self {
            Self::Chunk(_, chunk) => chunk.size(),
            Self::Files(_) | Self::Skipped(_) => 0,
        }
    }
}

/// How files are chosen for a group.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grouping {
    /// Every file in a folder is taken to be small. Asking each for its size would take the one
    /// thread that deals jobs longer than the others take to judge them.
    Hopeful,
    BySize,
    /// Every record is a job of its own.
    Never,
}

/// Detects the format of `input`, whose bytes come from `bytes`.
pub fn open<R: BufRead>(input: &Input, bytes: R, settings: &Settings) -> Source<R> {
    let extension = input.extension();
    let origin = Origin {
        extension: &extension,
        is_found: input.depth > 0,
        is_unlikely: input.is_unlikely(&extension),
    };
    let mut source = Source::open(bytes, origin, &CATALOG, settings);
    if archive::is_unopenable(&extension) {
        source.give_up(&io::Error::other(archive::UNOPENABLE));
    }
    source
}

/// The bytes of `input`, unless they would fill `buffer`.
pub fn read_small<'a>(input: &Input, buffer: &'a mut [u8]) -> io::Result<Option<&'a [u8]>> {
    let mut file = File::open(&input.path)?;
    let mut length = 0;
    while length < buffer.len() {
        match file.read(&mut buffer[length..]) {
            Ok(0) => return Ok(Some(&buffer[..length])),
            Ok(more) => length += more,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(None)
}

type Stream = Source<BufReader<Box<dyn Read + Send>>>;

/// The jobs of a run, in input order.
pub struct Jobs<I: Iterator> {
    inputs: Peekable<I>,
    settings: Settings,
    grouping: Grouping,
    current: Option<(Arc<Input>, Stream)>,
    members: Option<Members>,
}

impl<I: Iterator<Item = Input>> Jobs<I> {
    pub fn new(inputs: I, settings: &Settings, grouping: Grouping) -> Self {
        Self {
            inputs: inputs.peekable(),
            settings: settings.clone(),
            grouping,
            current: None,
            members: None,
        }
    }

    fn group(&mut self) -> Vec<Input> {
        let (mut group, mut bytes) = (Vec::new(), 0);
        while group.len() < GROUP_FILES && bytes < GROUP_BYTES as u64 {
            let size = self
                .inputs
                .peek()
                .filter(|input| input.failure.is_none() && input.archive().is_none())
                .and_then(|input| match self.grouping {
                    Grouping::Hopeful if input.depth > 0 => Some(0),
                    Grouping::Hopeful | Grouping::BySize => input.size(),
                    Grouping::Never => None,
                });
            let Some(size) = size.filter(|size| *size <= SMALL_BYTES as u64) else {
                break;
            };
            bytes += size;
            group.extend(self.inputs.next());
        }
        group
    }
}

impl<I: Iterator<Item = Input>> Iterator for Jobs<I> {
    type Item = Job;

    fn next(&mut self) -> Option<Job> {
        let max_records = match self.grouping {
            Grouping::Never => 1,
            Grouping::Hopeful | Grouping::BySize => RECORDS_PER_JOB,
        };
        loop {
            match self.members.as_mut().and_then(Iterator::next) {
                Some(job) => return Some(job),
                None => self.members = None,
            }
            if let Some((input, stream)) = &mut self.current {
                match stream.next_chunk(max_records) {
                    Some(chunk) => return Some(Job::Chunk(Arc::clone(input), chunk)),
                    None => self.current = None,
                }
            }
            let group = self.group();
            if !group.is_empty() {
                return Some(Job::Files(group));
            }
            let mut input = self.inputs.next()?;
            if input.failure.is_none()
                && let Some((kind, stem)) = input.archive()
            {
                let archive = ArchiveFile::new(kind, stem, input.path.clone());
                self.members = Some(Members::of(input, archive, &self.settings, max_records));
                continue;
            }
            let bytes: io::Result<Box<dyn Read + Send>> = match input.failure.take() {
                Some(failure) => Err(failure),
                None if input.is_stdin() => Ok(Box::new(io::stdin())),
                None => File::open(&input.path).map(|file| Box::new(file) as _),
            };
            match bytes.map(|bytes| {
                open(&input, BufReader::with_capacity(128 << 10, bytes), &self.settings)
            }) {
                Err(cause) => return Some(Job::Chunk(Arc::new(input), Chunk::unreadable(&cause))),
                Ok(stream) if stream.is_skipped() => return Some(Job::Skipped(input)),
                Ok(stream) => self.current = Some((Arc::new(input), stream)),
            }
        }
    }
}
