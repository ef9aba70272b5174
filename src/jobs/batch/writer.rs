//! Takes the results of jobs in input order, on the thread that writes.

use std::collections::HashSet;
use std::io;

use super::Tally;
use super::worker::Done;
use crate::io::Progress;
use crate::io::output::tell;
use crate::jobs::select::Fingerprint;
use crate::text::{escape, phrase::count};

/// Adds up the jobs' tallies, drops duplicate records, and hands the outputs to `deliver`.
pub struct Writer<'a, D> {
    progress: &'a Progress,
    deliver: D,
    tally: Tally,
    /// The last line on standard error, which is not said twice in a row.
    last_notice: String,
    seen: HashSet<Fingerprint>,
}

impl<'a, D> Writer<'a, D> {
    pub fn new(progress: &'a Progress, deliver: D) -> Self {
        let (tally, seen) = (Tally::default(), HashSet::new());
        Self { progress, deliver, tally, last_notice: String::new(), seen }
    }

    pub fn take<A>(&mut self, done: Done<A>) -> io::Result<()>
    where
        D: FnMut(A) -> io::Result<()>,
    {
        self.tally.add(done.tally);
        self.progress.advance(done.size as u64, || count(self.tally.records(), "record"));
        self.progress.suspend(|| {
            for notice in done.notices {
                self.notify(notice);
            }
            for single in done.singles {
                if single.fingerprint.is_none_or(|fingerprint| self.seen.insert(fingerprint)) {
                    self.tally.add(single.tally);
                    (self.deliver)(single.output)?;
                } else {
                    self.tally.repeated += 1;
                }
            }
            (self.deliver)(done.output)
        })
    }

    pub fn into_tally(self) -> Tally {
        self.tally
    }

    fn notify(&mut self, notice: String) {
        if notice != self.last_notice {
            tell(&escape::terminal(&notice));
            self.last_notice = notice;
        }
    }
}
