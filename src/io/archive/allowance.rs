//! Bounds what an archive may unpack to, so that a small file cannot cost hours.

use std::cell::Cell;
use std::io::{self, Read, Seek, SeekFrom};

/// What any archive may unpack to: as much as one record may have.
const FREE_BYTES: u64 = crate::model::MAX_RECORD_BYTES as u64;
/// Beyond that, for each byte of the archive. Logs, which pack best, reach about 50.
const MAX_RATIO: u64 = 200;
/// What a file counts as besides its contents, since even an empty one costs time.
const BYTES_PER_FILE: u64 = 512;

/// The running account of one or more archives and those inside them.
#[derive(Default)]
pub struct Allowance {
    /// The archive's length, if what it unpacks to must be in proportion to that.
    length: Option<u64>,
    /// How much of it has been read.
    packed: Cell<u64>,
    unpacked: Cell<u64>,
    /// The sizes that its files say they have.
    claimed: Cell<u64>,
    /// How many more bytes the copies of inner archives may take.
    room_for_copies: Cell<u64>,
}

impl Allowance {
    /// For a caller that reads everything. An archive of `length` bytes may unpack in proportion.
    pub fn in_proportion_to(length: u64) -> Self {
        Self { length: Some(length), room_for_copies: Cell::new(u64::MAX), ..Self::default() }
    }

    /// For a caller with limits of its own on the files that it reads. Only the copies of inner
    /// archives are bounded, to `bytes` in all.
    pub fn for_copies(bytes: u64) -> Self {
        Self { room_for_copies: Cell::new(bytes), ..Self::default() }
    }

    pub fn is_spent(&self) -> bool {
        self.length.is_some() && self.unpacked.get() > earned_by(self.packed.get())
    }

    /// Admits a file that says it has `size` bytes, or refuses it unread.
    pub(super) fn admit(&self, size: u64) -> io::Result<()> {
        let claimed = self.claimed.get().saturating_add(size);
        if self.length.is_some_and(|length| claimed > earned_by(length)) {
            return Err(too_large());
        }
        self.claimed.set(claimed);
        self.spend(BYTES_PER_FILE)
    }

    pub(super) fn room_for_copies(&self) -> u64 {
        self.room_for_copies.get()
    }

    pub(super) fn count_copy(&self, bytes: u64) {
        self.room_for_copies.set(self.room_for_copies.get().saturating_sub(bytes));
    }

    /// The outermost archive, whose bytes earn the allowance as they are read.
    pub(super) fn earning<R>(&self, archive: R) -> Earning<'_, R> {
        Earning { archive, allowance: self }
    }

    /// A file inside, which fails once the allowance is spent.
    pub(super) fn spending<R>(&self, contents: R) -> Spending<'_, R> {
        Spending { contents, allowance: self }
    }

    fn earn(&self, bytes: u64) {
        // The files of a zip may overlap, and the same bytes earn only once.
        self.packed.set((self.packed.get() + bytes).min(self.length.unwrap_or(0)));
    }

    fn spend(&self, bytes: u64) -> io::Result<()> {
        self.unpacked.set(self.unpacked.get() + bytes);
        if self.is_spent() { Err(too_large()) } else { Ok(()) }
    }
}

/// What so many bytes of an archive may unpack to.
fn earned_by(packed: u64) -> u64 {
    FREE_BYTES.saturating_add(packed.saturating_mul(MAX_RATIO))
}

fn too_large() -> io::Error {
    let reason = format!("the archive unpacks to more than 64 MiB plus {MAX_RATIO} times its size");
    io::Error::new(io::ErrorKind::FileTooLarge, reason)
}

pub struct Earning<'a, R> {
    archive: R,
    allowance: &'a Allowance,
}

impl<R: Read> Read for Earning<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.archive.read(buffer)?;
        self.allowance.earn(read as u64);
        Ok(read)
    }
}

impl<R: Seek> Seek for Earning<'_, R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.archive.seek(to)
    }
}

pub struct Spending<'a, R> {
    contents: R,
    allowance: &'a Allowance,
}

impl<R: Read> Read for Spending<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.contents.read(buffer)?;
        self.allowance.spend(read as u64)?;
        Ok(read)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_that_are_read_twice_earn_once() {
        let allowance = Allowance::in_proportion_to(10);
        allowance.earn(10);
        allowance.earn(10);
        assert!(allowance.spend(FREE_BYTES + 10 * MAX_RATIO).is_ok());
        assert!(allowance.spend(1).is_err());
    }

    #[test]
    fn a_claim_that_is_refused_costs_nothing() {
        let allowance = Allowance::in_proportion_to(0);
        assert!(allowance.admit(FREE_BYTES + 1).is_err());
        assert!(allowance.admit(FREE_BYTES).is_ok());
    }

    #[test]
    fn an_allowance_for_copies_bounds_no_file() {
        let allowance = Allowance::for_copies(0);
        assert!(allowance.admit(u64::MAX).is_ok());
        assert!(allowance.spend(2 * FREE_BYTES).is_ok());
    }
}
