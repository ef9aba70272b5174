//! Waits for a program to ask, to end or to pass a limit.
//!
//! There are three ways to tell that it asks, from the cheapest to the dearest. It may announce its
//! reads. The thread that read the last answer may be blocked again. Or a census of its processes
//! may show that it is reading, or at least that it is idle. This is the hot loop of grading, so a
//! census is taken only when one is due or is likely to tell.

use std::io;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use super::host::{self, Activity};
use super::{ANNOUNCEMENT, Census, Process, ProcessEvent, is_interrupted};

/// How often a busy program's processes, memory and time are counted.
const CENSUS_INTERVAL: Duration = Duration::from_millis(20);
const MIN_PAUSE: Duration = Duration::from_micros(30);
/// Output that comes a few bytes at a time gathers for this long, since waking us for each slows the program.
const GATHERING: Duration = Duration::from_micros(100);
/// On a loaded machine a program is charged only the time that it got, up to this many limits.
const PATIENCE: u32 = 6;
/// Where reads cannot be seen, the silence after which an unknown question counts as asked.
const BLIND_SILENCE: Duration = Duration::from_secs(1);
/// The same for a known question that ends its line.
const SETTLING: Duration = Duration::from_millis(40);

/// One call of [`Process::wait`].
pub struct Wait<'a> {
    process: &'a mut Process,
    output: &'a mut Vec<u8>,
    is_known: &'a dyn Fn(&[u8]) -> bool,
    started: Instant,
    last_output: Instant,
    /// When the program was last seen to have used a processor.
    last_work: Instant,
    /// The time that counts against its limit.
    charged: Duration,
    /// How many censuses in a row have found it blocked, with no output between them.
    idle_sightings: u32,
    has_printed_a_piece: bool,
    /// How many bytes of the output have been searched for an announcement.
    searched: usize,
    /// The last poll brought output, and more is likely to follow.
    is_dribbling: bool,
}

impl<'a> Wait<'a> {
    pub fn new(
        process: &'a mut Process,
        output: &'a mut Vec<u8>,
        is_known: &'a dyn Fn(&[u8]) -> bool,
    ) -> Self {
        let started = Instant::now();
        Self {
            process,
            output,
            is_known,
            started,
            last_output: started,
            last_work: started,
            charged: Duration::ZERO,
            idle_sightings: 0,
            has_printed_a_piece: false,
            searched: 0,
            is_dribbling: false,
        }
    }

    pub fn until_an_event(mut self) -> io::Result<ProcessEvent> {
        loop {
            self.poll()?;
            if let Some(event) = self.look()? {
                return Ok(event);
            }
        }
    }

    /// Waits a moment for output.
    fn poll(&mut self) -> io::Result<()> {
        // Polls are short just after output, when a read is likely to follow, and then back off.
        let mut pause = (self.silence() / 4).clamp(MIN_PAUSE, CENSUS_INTERVAL);
        if self.process.is_a_host && self.process.announces {
            // Whatever happens, a host will say so.
            pause = CENSUS_INTERVAL;
        }
        if std::mem::take(&mut self.is_dribbling) {
            std::thread::sleep(GATHERING);
        }
        if self.receive(pause)? {
            self.is_dribbling = self.has_printed_a_piece
                && !self.process.announces
                && !self.process.tree.last_reader_is_blocked();
            self.has_printed_a_piece = true;
            self.idle_sightings = 0;
        }
        Ok(())
    }

    /// What has happened, if anything has. The cheap tests come first.
    fn look(&mut self) -> io::Result<Option<ProcessEvent>> {
        if self.has_too_much_output() {
            return Ok(Some(ProcessEvent::TooMuchOutput));
        }
        if is_interrupted() {
            return Ok(Some(ProcessEvent::Interrupted));
        }
        if let Some(status) = self.take_ending() {
            return Ok(Some(ProcessEvent::Exited(status)));
        }
        if self.process.announces && self.take_announcement() {
            self.process.has_announced = true;
            self.process.activity = Activity::Reading;
            return Ok(Some(ProcessEvent::Waiting));
        }
        let is_census_due = self.process.last_census.elapsed() >= CENSUS_INTERVAL;
        if self.is_dribbling && !is_census_due {
            return Ok(None);
        }
        if let Some(status) = self.process.child.exit_status()? {
            while !self.has_too_much_output() && self.receive(Duration::ZERO)? {}
            return Ok(Some(ProcessEvent::Exited(self.take_ending().unwrap_or(status))));
        }
        if self.process.announces && !is_census_due {
            return Ok(None);
        }

        // The order matters: input consumed, then blocked, then nothing more printed.
        let looks_for_reads = self.process.is_a_host || !self.process.announces;
        let may_ask = looks_for_reads && self.process.child.has_read_everything();
        if may_ask && !is_census_due && self.last_reader_asks()? {
            return Ok(Some(ProcessEvent::Waiting));
        }
        if is_census_due || self.is_worth_a_census() {
            return self.look_by_census(may_ask);
        }
        Ok(None)
    }

    /// The status of a host's run, if the output gives it.
    fn take_ending(&mut self) -> Option<ExitStatus> {
        if !self.process.is_a_host {
            return None;
        }
        let status = host::take_ending(self.output)?;
        self.process.activity = Activity::Idle;
        Some(status)
    }

    /// Removes an announcement from the output, and says whether there was one.
    fn take_announcement(&mut self) -> bool {
        // One may lie across the end of what has been searched.
        let from = self.searched.saturating_sub(ANNOUNCEMENT.len());
        self.searched = self.output.len();
        let Some(at) = memchr::memmem::find(&self.output[from..], ANNOUNCEMENT.as_bytes()) else {
            return false;
        };
        self.output.drain(from + at..from + at + ANNOUNCEMENT.len());
        true
    }

    /// Whether the thread that read the last answer is reading again, after a question that we know.
    fn last_reader_asks(&mut self) -> io::Result<bool> {
        if !self.process.tree.last_reader_is_blocked() {
            return Ok(false);
        }
        self.receive(Duration::ZERO)?;
        Ok(!self.process.child.has_more() && (self.is_known)(self.output))
    }

    fn is_worth_a_census(&self) -> bool {
        self.process.tree.is_worth_a_census(self.silence(), !self.output.is_empty())
    }

    fn look_by_census(&mut self, may_ask: bool) -> io::Result<Option<ProcessEvent>> {
        let census = self.process.tree.census();
        let interval = self.process.last_census.max(self.started).elapsed();
        self.process.last_census = Instant::now();
        match census {
            Some(census) if census.processes > self.process.limits.processes => {
                return Ok(Some(ProcessEvent::TooManyProcesses));
            }
            Some(census) if census.memory > self.process.limits.memory => {
                return Ok(Some(ProcessEvent::TooMuchMemory));
            }
            Some(census) => self.charge(&census, interval),
            None => self.charged += interval,
        }
        // A census that could not be taken is one in which nothing can be seen.
        let census = census.unwrap_or_default();
        if self.receive(Duration::ZERO)? {
            self.idle_sightings = 0;
        } else if may_ask {
            self.idle_sightings = if census.may_be_blocked() { self.idle_sightings + 1 } else { 0 };
            if self.asks_anything(&census) || self.asks_a_known_question(&census) {
                // A program that has once read without announcing it is watched from then on.
                self.process.announces = false;
                return Ok(Some(ProcessEvent::Waiting));
            }
        }
        if self.is_out_of_time() { Ok(Some(self.time_out(&census))) } else { Ok(None) }
    }

    /// Charges for the `interval` since the last census: all of it to an idle program, and to a
    /// busy one only the time that it got.
    fn charge(&mut self, census: &Census, interval: Duration) {
        let used = census.cpu.saturating_sub(self.process.cpu);
        self.process.cpu = census.cpu;
        if !used.is_zero() {
            self.last_work = Instant::now();
        }
        // Where waiting for a processor cannot be seen, a program is busy while it gets on.
        let is_idle = census.is_idle.unwrap_or(self.last_work.elapsed() >= BLIND_SILENCE);
        self.charged += if is_idle { interval } else { used };
        // Several threads can use more time than passes, and Wine reports ours as the program's.
        self.charged = self.charged.min(self.started.elapsed());
    }

    /// Whether it waits for input, whatever its question is.
    fn asks_anything(&self, census: &Census) -> bool {
        let is_long_silent = self.silence() >= BLIND_SILENCE;
        match census.is_reading {
            // Another thread or process may still have something to say, or never rest.
            Some(true) => self.idle_sightings >= 3 || is_long_silent,
            Some(false) => false,
            None => census.may_be_blocked() && is_long_silent && ends_in_a_question(self.output),
        }
    }

    /// A question that the caller knows needs less proof that the program waits.
    fn asks_a_known_question(&self, census: &Census) -> bool {
        let is_at_rest =
            census.may_be_blocked() && (census.is_idle.is_none() || self.idle_sightings >= 2);
        // Without the sight of a read, a finished line may just be followed by a pause.
        let may_go_on = self.output.ends_with(b"\n") && self.silence() < SETTLING;
        let is_waiting = census.is_reading == Some(true) || (is_at_rest && !may_go_on);
        is_waiting && (self.is_known)(self.output)
    }

    fn is_out_of_time(&self) -> bool {
        let limit = self.process.limits.time;
        self.charged >= limit || self.started.elapsed() >= limit.saturating_mul(PATIENCE)
    }

    fn time_out(&mut self, census: &Census) -> ProcessEvent {
        // A program that should announce its reads may read by some way that we did not foresee.
        let never_announced = self.process.announces && !self.process.has_announced;
        if never_announced && census.may_be_blocked() && ends_in_a_question(self.output) {
            self.process.announces = false;
            return ProcessEvent::Waiting;
        }
        ProcessEvent::TooSlow
    }

    /// Takes some output, waiting up to `pause` for it, and says whether there was any.
    fn receive(&mut self, pause: Duration) -> io::Result<bool> {
        let has_printed = self.process.child.receive(self.output, pause)?;
        if has_printed {
            self.last_output = Instant::now();
        }
        Ok(has_printed)
    }

    fn silence(&self) -> Duration {
        self.last_output.elapsed()
    }

    fn has_too_much_output(&self) -> bool {
        self.output.len() > self.process.limits.output
    }
}

fn ends_in_a_question(output: &[u8]) -> bool {
    if output.last().is_some_and(|&last| last != b'\n') {
        return true;
    }
    // A line of help may stand under the question.
    let mut last_lines = output.trim_ascii_end().rsplit(|byte| *byte == b'\n').take(2);
    last_lines.any(|line| matches!(line.trim_ascii_end(), [.., b'?' | b':' | b'>' | b')']))
}

#[cfg(test)]
mod tests {
    use super::ends_in_a_question;

    #[test]
    fn a_question_is_an_open_line_or_one_of_the_last_two() {
        for output in ["Your move ", "Which piece?\n", "Which piece?\nType its name\n"] {
            assert!(ends_in_a_question(output.as_bytes()), "{output:?}");
        }
        for output in ["", "Thinking\n", "Which piece?\na9\nThinking\n"] {
            assert!(!ends_in_a_question(output.as_bytes()), "{output:?}");
        }
    }
}
