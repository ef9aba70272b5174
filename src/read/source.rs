//! Reads a stream of any length as chunks of whole records, in bounded memory.

use std::io::{self, BufRead, Read};
use std::sync::Arc;

use encoding_rs::Encoding;

use super::chunk::{Bookmark, Chunk, Recognised, cannot_read};
use super::detect::{ChosenFormat, detect};
use crate::diagnostic::{Diagnostic, Locator, codes};
use crate::model::{Catalog, Context, MAX_RECORD_BYTES, Probe, Reader, Settings, Verdict};
use crate::text::{self, Decoder, Undecodable, phrase::one_of};

/// Enough to see a byte-order mark or a declared encoding.
const HEAD_BYTES: u64 = 4 << 10;
const PROBE_BYTES: usize = 32 << 10;
/// Small enough that a chunk is still in the processor's cache when it is judged.
const CHUNK_BYTES: usize = 128 << 10;

/// Where a stream came from, as far as that bears on reading it.
#[derive(Clone, Copy, Default)]
pub struct Origin<'a> {
    /// In lower case, without the dot.
    pub extension: &'a str,
    /// Found in a folder, so it is skipped if it is nothing like a record.
    pub is_found: bool,
    /// Its name does not suggest a record, so it is skipped unless it clearly is one.
    pub is_unlikely: bool,
}

/// The error for `what` being over the size limit.
pub fn too_large(what: &str) -> Diagnostic {
    codes::LIMIT_EXCEEDED.says(format!("{what} is larger than 64 MiB"))
}

/// The verdict of every record in `bytes`.
pub fn check_bytes(bytes: &[u8], context: &mut Context<'_>) -> Vec<Verdict> {
    let mut source = Source::open(bytes, Origin::default(), context.catalog, context.settings);
    let mut verdicts = Vec::new();
    while let Some(chunk) = source.next_chunk(usize::MAX) {
        verdicts.extend(chunk.verdicts(context));
    }
    verdicts
}

enum SourceState {
    Cutting,
    /// Inside a record that was too large.
    Discarding,
    Failing(Diagnostic),
    Skipped,
    Done,
}

/// A stream being cut into chunks.
pub struct Source<R> {
    input: R,
    decoder: Decoder,
    /// Decoded text, of which `taken` bytes have been handed out.
    pending: String,
    taken: usize,
    /// Set once a chunk has been handed out that has lost a character.
    undecodable: Option<Undecodable>,
    /// The stream has a byte-order mark or is UTF-16, which naive readers trip over.
    has_mark: bool,
    at_end: bool,
    file: Option<Arc<Recognised>>,
    next: Bookmark,
    state: SourceState,
}

impl<R: BufRead> Source<R> {
    /// Reads the top of `input` and detects its format. A failure comes out as the first chunk.
    pub fn open(
        mut input: R,
        origin: Origin<'_>,
        catalog: &'static Catalog,
        settings: &Settings,
    ) -> Self {
        let mut head = Vec::with_capacity(512);
        let read = input.by_ref().take(HEAD_BYTES).read_to_end(&mut head);
        let declared =
            catalog.formats.iter().find_map(|(_, format)| format.declared_encoding?(&head));
        let encoding = settings.encoding.or(declared);
        let mut source = Self {
            input,
            decoder: Decoder::new(encoding),
            pending: String::new(),
            taken: 0,
            undecodable: None,
            has_mark: Encoding::for_bom(&head).is_some()
                || encoding.is_some_and(|encoding| !encoding.is_ascii_compatible()),
            at_end: (head.len() as u64) < HEAD_BYTES,
            file: None,
            next: Bookmark::default(),
            state: SourceState::Cutting,
        };
        source.decoder.push(&head, source.at_end, &mut source.pending);

        match read.and_then(|_| source.fill_probe()) {
            Ok(start) => source.recognise(start, origin, catalog, settings),
            Err(cause) => source.state = SourceState::Failing(cannot_read(&cause)),
        }
        source
    }

    /// Makes the whole stream an unreadable path.
    pub fn give_up(&mut self, cause: &io::Error) {
        (self.file, self.state) = (None, SourceState::Failing(cannot_read(cause)));
    }

    /// Whether the file is nothing like a record, and was only found in a folder.
    pub fn is_skipped(&self) -> bool {
        matches!(self.state, SourceState::Skipped)
    }

    /// Reads enough for the detectors, and says where their text starts: past any long blank stretch.
    fn fill_probe(&mut self) -> io::Result<usize> {
        let mut blank = 0;
        loop {
            self.fill(blank + PROBE_BYTES)?;
            let rest = self.pending[blank..].trim_start_matches(text::is_space);
            let before = std::mem::replace(&mut blank, self.pending.len() - rest.len());
            if blank < HEAD_BYTES as usize {
                return Ok(0);
            }
            if blank == before || blank > MAX_RECORD_BYTES {
                return Ok(blank);
            }
        }
    }

    fn recognise(
        &mut self,
        start: usize,
        origin: Origin<'_>,
        catalog: &'static Catalog,
        settings: &Settings,
    ) {
        let end = self.pending.floor_char_boundary(start + PROBE_BYTES);
        let probe = Probe {
            text: &self.pending[start..end],
            is_whole: self.at_end && end == self.pending.len(),
            extension: origin.extension,
            game: settings.game,
            games: catalog.games,
            is_second_look: false,
            has_start: settings.start.is_some() || !settings.rules.is_empty(),
        };
        // A crash can leave a file of the right length with only zeros in it.
        let is_blank = probe.text.chars().all(|c| c == '\0' || text::is_space(c));
        let detected = if is_blank { None } else { detect(&probe, catalog, settings) };
        if origin.is_unlikely && !detected.is_some_and(|detected| detected.is_clear) {
            self.state = SourceState::Skipped;
            return;
        }
        if let Some(ChosenFormat { format, game, .. }) = detected {
            let reader = (format.open)(&probe);
            self.file = Some(Arc::new(Recognised {
                format: format.name,
                game,
                reader,
                has_mark: self.has_mark,
            }));
            return;
        }
        self.state = if is_blank && self.at_end {
            SourceState::Failing(empty())
        } else if start > MAX_RECORD_BYTES {
            SourceState::Failing(too_large("the blank start of the file"))
        } else if origin.is_found {
            SourceState::Skipped
        } else {
            SourceState::Failing(self.unknown_format(&probe, catalog))
        };
    }

    fn unknown_format(&self, probe: &Probe<'_>, catalog: &Catalog) -> Diagnostic {
        if probe.text.contains('\0') {
            return codes::UNKNOWN_FORMAT
                .says("this is a binary file, not a game record")
                .with_help("save it as plain text or CSV; an archive is read if its name ends in .zip, .tar, .tar.gz, .tgz or .gz")
                .with_help("if it is UTF-16 without a byte-order mark, give `--encoding utf-16le`");
        }
        let names = one_of(catalog.format_names(|_| true));
        let mut error = codes::UNKNOWN_FORMAT
            .says("this does not look like any kind of game record")
            .at(text::trim(probe.text))
            .with_help(format!(
                "if it is a record, say what kind with `--from` ({names}) and `--game`"
            ));
        if let Some((_, undecodable)) = self.decoder.first_loss(&self.pending, 1) {
            error = error.with_help(undecodable.to_string());
        }
        Locator::new(&self.pending, 1, 1).locate(&mut error);
        error
    }

    /// Reads until `wanted` bytes are pending or the input ends.
    fn fill(&mut self, wanted: usize) -> io::Result<()> {
        if self.at_end || self.pending.len() - self.taken >= wanted {
            return Ok(());
        }

        self.pending.drain(..std::mem::take(&mut self.taken));
        self.pending.reserve_exact(wanted + CHUNK_BYTES - self.pending.len());
        while !self.at_end && self.pending.len() < wanted {
            let block = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                block => block?,
            };
            let length = block.len().min(CHUNK_BYTES);
            self.at_end = length == 0;
            self.decoder.push(&block[..length], self.at_end, &mut self.pending);

            self.input.consume(length);
        }
        Ok(())
    }

    /// The next run of at most `max_records` records.
    pub fn next_chunk(&mut self, max_records: usize) -> Option<Chunk> {
        loop {
            let step = match std::mem::replace(&mut self.state, SourceState::Done) {
                SourceState::Done | SourceState::Skipped => return None,
                SourceState::Failing(error) => return Some(self.refuse(error)),
                SourceState::Discarding => self.discard_record().map(|()| None),
                SourceState::Cutting => self.cut(max_records),
            };
            match step {
                Ok(Some(chunk)) => return Some(chunk),
                Ok(None) => {}
                Err(cause) => self.state = SourceState::Failing(cannot_read(&cause)),
            }
        }
    }

    fn cut(&mut self, max_records: usize) -> io::Result<Option<Chunk>> {
        let Some(file) = self.file.clone() else {
            return Ok(None);
        };
        let mut wanted = CHUNK_BYTES / 4;
        loop {
            self.fill(wanted)?;
            let rest = &self.pending[self.taken..];
            let ends = self.record_ends(file.reader.as_ref(), max_records);
            if !ends.is_empty() {
                self.state = SourceState::Cutting;
                return Ok(Some(self.take(ends, false)));
            }
            // A little is read past the limit, since a cut has to see the next record begin.
            if rest.len() > MAX_RECORD_BYTES + if self.at_end { 0 } else { CHUNK_BYTES } {
                let mut error = too_large("the record");
                if file.reader.can_resume() {
                    self.state = SourceState::Discarding;
                } else {
                    error = error.with_help("the rest of the file was not read");
                }
                return Ok(Some(self.refuse(error)));
            }
            if self.at_end {
                if !file.reader.is_filler(rest) {
                    return Ok(Some(self.take(vec![rest.len()], true)));
                }
                let has_no_record = self.next.index == 1;
                return Ok(has_no_record.then(|| self.refuse(empty())));
            }
            wanted = (rest.len() * 2).min(MAX_RECORD_BYTES + CHUNK_BYTES + 1);
        }
    }

    /// Where the next whole records end in the pending text: as many as make a chunk.
    fn record_ends(&self, reader: &dyn Reader, max_records: usize) -> Vec<usize> {
        let rest = &self.pending[self.taken..];
        let mut ends = Vec::new();
        let mut end = 0;
        while ends.len() < max_records && end < CHUNK_BYTES {
            let is_first = self.next.index == 1 && end == 0;
            match reader.cut(&rest[end..], is_first, self.at_end) {
                Some(length @ 1..=MAX_RECORD_BYTES) => end += length,
                _ => break,
            }
            ends.push(end);
        }
        ends
    }

    /// Drops text until the next record begins.
    fn discard_record(&mut self) -> io::Result<()> {
        let Some(file) = self.file.clone() else {
            return Ok(());
        };
        loop {
            let rest = &self.pending[self.taken..];
            if let Some(length) = file.reader.cut(rest, false, self.at_end) {
                self.advance(length);
                self.state = SourceState::Cutting;
                return Ok(());
            }
            if self.at_end {
                return Ok(());
            }
            // The last lines are kept, so that the cut still sees what comes before the next record.
            let near_end = rest.floor_char_boundary(rest.len().saturating_sub(HEAD_BYTES as usize));
            let line_start = rest[..near_end].rfind('\n').map(|end| end + 1);
            self.advance(
                line_start.filter(|start| near_end - start < CHUNK_BYTES).unwrap_or(near_end),
            );
            self.fill(2 * CHUNK_BYTES)?;
        }
    }

    fn advance(&mut self, length: usize) {
        let rest = &self.pending[self.taken..];
        (self.next.line, self.next.column) =
            Locator::new(rest, self.next.line, self.next.column).advance_to(length);
        self.taken += length;
    }

    fn take(&mut self, ends: Vec<usize>, is_last: bool) -> Chunk {
        let (first, length) = (self.next, ends[ends.len() - 1]);

        let text = if is_last && self.taken == 0 {
            std::mem::take(&mut self.pending)
        } else {
            let text = self.pending[self.taken..][..length].to_owned();
            self.advance(length);
            text
        };
        self.next.index += ends.len() as u64;
        let mut first_loss = None;
        if self.undecodable.is_none() {
            (first_loss, self.undecodable) = self.decoder.first_loss(&text, first.line).unzip();
        }
        Chunk {
            file: self.file.clone(),
            first,
            text,
            ends,
            is_last,
            first_loss,
            undecodable: self.undecodable,
            refusal: None,
        }
    }

    fn refuse(&mut self, error: Diagnostic) -> Chunk {
        let first = self.next;
        self.next.index += 1;
        Chunk { file: self.file.clone(), first, refusal: Some(error), ..Chunk::default() }
    }
}

fn empty() -> Diagnostic {
    codes::EMPTY_FILE
        .says("the file is empty")
        .with_help("if a program wrote it, make sure that the program closes the file")
}
