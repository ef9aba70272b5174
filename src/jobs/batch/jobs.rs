//! Deals the input out as jobs: a group of small files, or a chunk of a big one.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::iter::Peekable;
use std::sync::Arc;

use super::Input;
use super::archive::Members;
use crate::io::archive::{self, ArchiveFile, CodePage};
use crate::model::Settings;
use crate::read::{Chunk, Origin, Source};
use crate::registry::CATALOG;

/// A file up to this size is read whole by the thread that judges it.
pub const SMALL_BYTES: usize = 32 << 10;
pub const GROUP_BYTES: usize = 64 << 10;
const GROUP_FILES: usize = 128;
const STREAM_BUFFER_BYTES: usize = 128 << 10;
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
    pub fn unreadable(input: Input, cause: &io::Error) -> Self {
        Self::Chunk(Arc::new(input), Chunk::unreadable(cause))
    }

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

impl Grouping {
    /// The grouping for files that have proved too large for this one.
    pub fn warier(self) -> Self {
        match self {
            Self::Hopeful => Self::BySize,
            // A file that is put off twice is longer than its size says, so it is streamed.
            Self::BySize | Self::Never => Self::Never,
        }
    }

    /// The size that `input` is taken to have, if it may join a group.
    fn small_size(self, input: &Input) -> Option<u64> {
        if input.failure.is_some() || input.archive().is_some() {
            return None;
        }
        match self {
            Self::Hopeful if input.depth > 0 => Some(0),
            Self::Hopeful | Self::BySize => input.size().filter(|size| *size <= SMALL_BYTES as u64),
            Self::Never => None,
        }
    }

    fn records_per_job(self) -> usize {
        match self {
            Self::Hopeful | Self::BySize => RECORDS_PER_JOB,
            Self::Never => 1,
        }
    }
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
    current: Option<Current>,
}

/// An input that makes many jobs, and is being dealt out.
enum Current {
    File(Arc<Input>, Box<Stream>),
    Archive(Members),
}

impl<I: Iterator<Item = Input>> Jobs<I> {
    pub fn new(inputs: I, settings: &Settings, grouping: Grouping) -> Self {
        Self { inputs: inputs.peekable(), settings: settings.clone(), grouping, current: None }
    }

    fn group(&mut self) -> Vec<Input> {
        let (mut group, mut bytes) = (Vec::new(), 0);
        while group.len() < GROUP_FILES && bytes < GROUP_BYTES as u64 {
            let Some(size) = self.inputs.peek().and_then(|it| self.grouping.small_size(it)) else {
                break;
            };
            bytes += size;
            group.extend(self.inputs.next());
        }
        group
    }

    fn next_of_current(&mut self) -> Option<Job> {
        match self.current.as_mut()? {
            Current::File(input, stream) => {
                let chunk = stream.next_chunk(self.grouping.records_per_job())?;
                Some(Job::Chunk(Arc::clone(input), chunk))
            }
            Current::Archive(members) => members.next(),
        }
    }

    /// Makes `input` the current one, or returns its only job if it is unreadable or is skipped.
    fn begin(&mut self, mut input: Input) -> Option<Job> {
        if let Some(cause) = input.failure.take() {
            return Some(Job::unreadable(input, &cause));
        }
        if let Some((kind, stem)) = input.archive() {
            let code_page = self.settings.encoding.and_then(CodePage::of_text);
            let archive =
                ArchiveFile::new(kind, stem, input.path.clone()).with_code_page(code_page);
            let members =
                Members::of(input, archive, &self.settings, self.grouping.records_per_job());
            self.current = Some(Current::Archive(members));
            return None;
        }
        match open_stream(&input, &self.settings) {
            Err(cause) => Some(Job::unreadable(input, &cause)),
            Ok(stream) if stream.is_skipped() => Some(Job::Skipped(input)),
            Ok(stream) => {
                self.current = Some(Current::File(Arc::new(input), Box::new(stream)));
                None
            }
        }
    }
}

impl<I: Iterator<Item = Input>> Iterator for Jobs<I> {
    type Item = Job;

    fn next(&mut self) -> Option<Job> {
        loop {
            if let Some(job) = self.next_of_current() {
                return Some(job);
            }
            self.current = None;
            let group = self.group();
            if !group.is_empty() {
                return Some(Job::Files(group));
            }
            let input = self.inputs.next()?;
            if let Some(job) = self.begin(input) {
                return Some(job);
            }
        }
    }
}

fn open_stream(input: &Input, settings: &Settings) -> io::Result<Stream> {
    let bytes: Box<dyn Read + Send> =
        if input.is_stdin() { Box::new(io::stdin()) } else { Box::new(File::open(&input.path)?) };
    Ok(open(input, BufReader::with_capacity(STREAM_BUFFER_BYTES, bytes), settings))
}
