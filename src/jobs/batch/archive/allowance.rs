//! Bounds what an archive may unpack to, so that a small file cannot cost hours.

use std::cell::Cell;
use std::io::{self, Read, Seek, SeekFrom};

/// What any archive may unpack to: as much as one record may have.
const FREE_BYTES: u64 = crate::model::MOST_BYTES as u64;
/// Beyond that, for each byte of the archive. Logs, which pack best, reach about 50.
const MOST_RATIO: u64 = 200;
/// What a file counts as besides its contents, since even an empty one costs time.
const BYTES_PER_FILE: u64 = 512;

/// The running account of one archive and those inside it.
#[derive(Default)]
pub struct Allowance {
    /// The archive's length.
    length: u64,
    /// How much of it has been read.
    packed: Cell<u64>,
    unpacked: Cell<u64>,
    /// The sizes that its files say they have.
    claimed: Cell<u64>,
}

fn most_for(packed: u64) -> u64 {
    FREE_BYTES.saturating_add(packed.saturating_mul(MOST_RATIO))
}

/// The error for passing a limit.
pub fn over_limit(reason: &str) -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, reason)
}

fn too_large() -> io::Error {
    over_limit(&format!("the archive unpacks to more than 64 MiB plus {MOST_RATIO} times its size"))
}

impl Allowance {
    pub fn for_length(length: u64) -> Self {
        Self { length, ..Self::default() }
    }

    /// Admits a file that says it has `size` bytes, or refuses it unread.
    pub fn admit(&self, size: u64) -> io::Result<()> {
        let claimed = self.claimed.get().saturating_add(size);
        if claimed > most_for(self.length) {
            return Err(too_large());
        }
        self.claimed.set(claimed);
        self.spend(BYTES_PER_FILE)
    }

    pub fn is_spent(&self) -> bool {
        self.unpacked.get() > most_for(self.packed.get())
    }

    fn spend(&self, bytes: u64) -> io::Result<()> {
        self.unpacked.set(self.unpacked.get() + bytes);
        if self.is_spent() { Err(too_large()) } else { Ok(()) }
    }

    /// The archive itself, whose bytes earn the allowance as they are read.
    pub fn earning<R>(&self, archive: R) -> Earning<'_, R> {
        Earning(archive, self)
    }

    /// A file inside, which fails once the allowance is spent.
    pub fn spending<R>(&self, contents: R) -> Spending<'_, R> {
        Spending(contents, self)
    }
}

pub struct Earning<'a, R>(R, &'a Allowance);

impl<R: Read> Read for Earning<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.0.read(buffer)?;
        // The files of a zip may overlap, and the same bytes earn only once.
        let packed = self.1.packed.get() + read as u64;
        self.1.packed.set(packed.min(self.1.length));
        Ok(read)
    }
}

impl<R: Seek> Seek for Earning<'_, R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

pub struct Spending<'a, R>(R, &'a Allowance);

impl<R: Read> Read for Spending<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.0.read(buffer)?;
        self.1.spend(read as u64).map(|()| read)
    }
}
