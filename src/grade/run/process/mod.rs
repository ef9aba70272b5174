//! Runs one command under limits, and tells when it waits for input.
//!
//! An `invocation` is the command, and `sandbox` confines it. `child` carries its input and output,
//! and `tree` watches and ends its processes; these two have a file for each kind of system. `exit`
//! says how it ended.

#[cfg_attr(unix, path = "child_unix.rs")]
#[cfg_attr(windows, path = "child_windows.rs")]
mod child;
mod exit;
mod invocation;
pub mod sandbox;
#[cfg_attr(target_os = "linux", path = "tree_linux.rs")]
#[cfg_attr(windows, path = "tree_windows.rs")]
#[cfg_attr(not(any(target_os = "linux", windows)), path = "tree_portable.rs")]
mod tree;

use std::io;
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use child::Child;
pub use exit::breach_of;
pub use invocation::Invocation;
use tree::ProcessTree;
pub use tree::can_see_reads;

/// How often a busy program's processes, memory and time are counted.
const CENSUS_INTERVAL: Duration = Duration::from_millis(20);
/// Output that comes a few bytes at a time gathers for this long, since waking us for each slows the program.
const GATHERING: Duration = Duration::from_micros(100);
/// On a loaded machine a program is charged only the time that it got, up to this many limits.
const PATIENCE: u32 = 6;
/// Where reads cannot be seen, the silence after which an unknown question counts as asked.
const BLIND_SILENCE: Duration = Duration::from_secs(1);

/// The same for a known question that ends its line.
const SETTLING: Duration = Duration::from_millis(40);

/// Holds what a program under [`Wiring::Announced`] prints before it waits for input.
const ANNOUNCEMENT_VARIABLE: &str = "SCORESHEET_READING";
/// A terminal's control sequence, so it is stripped from the output with the others.
const ANNOUNCEMENT: &str = "\x1b_reading\x1b\\";

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Makes every run end as soon as it can.
pub fn interrupt() {
    INTERRUPTED.store(true, Ordering::Relaxed);
}

/// Whether [`interrupt`] has been called.
pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// What a program may use.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// From an answer to the next question.
    pub time: Duration,
    /// Bytes printed from an answer to the next question.
    pub output: usize,
    /// Resident bytes, in all its processes.
    pub memory: u64,
    /// Processes alive at once.
    pub processes: usize,
}

impl Limits {
    /// The size to which a program may grow a file.
    pub const FILE_SIZE: u64 = 64 << 20;
}

/// What a program's input and output are joined to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wiring {
    /// The faster choice, for runtimes that flush their output before they read.
    Pipes,
    /// Pipes, to a program that was built to say when it reads, for systems that cannot show that.
    Announced,
    /// A pseudo-terminal, where the system has them: C and Pascal hold a prompt back from a pipe.
    Terminal,
}

/// Why [`Process::wait`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProcessEvent {
    Waiting,
    Exited(ExitStatus),
    TooSlow,
    TooMuchOutput,
    TooMuchMemory,
    TooManyProcesses,
    Interrupted,
}

/// The state of a process and its descendants.
#[derive(Clone, Copy, Debug, Default)]
struct Census {
    processes: usize,
    memory: u64,
    cpu: Duration,
    /// Whether no thread is running or about to, if that can be seen.
    is_idle: Option<bool>,
    /// Whether a thread is blocked on the program's input, if that can be seen.
    is_reading: Option<bool>,
}

/// A running command. Dropping it ends all its processes.
pub struct Process {
    child: Child,
    tree: ProcessTree,
    limits: Limits,
    cpu: Duration,
    counted: Instant,
    /// The program is expected to announce its reads.
    announces: bool,
    has_announced: bool,
}

impl Process {
    /// Starts `command`, of whose processes `helpers` are the sandbox's own.
    pub fn spawn(
        mut command: Command,
        wiring: Wiring,
        limits: Limits,
        helpers: usize,
    ) -> io::Result<Self> {
        let announces = wiring == Wiring::Announced;
        command.envs(announces.then_some((ANNOUNCEMENT_VARIABLE, ANNOUNCEMENT)));
        let (child, tree) = ProcessTree::spawn(|| Child::spawn(command, wiring))?;
        let limits = Limits { processes: limits.processes.saturating_add(helpers), ..limits };
        Ok(Self {
            child,
            tree,
            limits,
            cpu: Duration::ZERO,
            counted: Instant::now(),
            announces,
            has_announced: false,
        })
    }

    /// Types `bytes`. A program that no longer reads is noticed by the next wait.
    pub fn send(&mut self, bytes: &[u8]) {
        self.child.send(bytes);
    }

    pub fn end_input(&mut self) {
        self.child.end_input();
        self.announces = false;
    }

    /// Whether `output` has an announcement that the `searched` bytes had not.
    fn hears_announcement(&mut self, output: &[u8], searched: &mut usize) -> bool {
        let from = std::mem::replace(searched, output.len()).saturating_sub(ANNOUNCEMENT.len());
        let is_there = memchr::memmem::find(&output[from..], ANNOUNCEMENT.as_bytes()).is_some();
        self.has_announced |= is_there;
        is_there
    }

    /// Appends to `output` what the program prints until something happens.
    pub fn wait(
        &mut self,
        output: &mut Vec<u8>,
        is_known: &dyn Fn(&[u8]) -> bool,
    ) -> io::Result<ProcessEvent> {
        let started = Instant::now();
        let (mut heard, mut worked) = (started, started);
        let mut charged = Duration::ZERO;
        let (mut idle_sightings, mut pieces, mut is_dribbling) = (0, 0, false);
        let mut searched = 0;
        loop {
            // Polls are short just after output, when a read is likely to follow, and then back off.
            let pause = (heard.elapsed() / 4).clamp(Duration::from_micros(30), CENSUS_INTERVAL);
            if std::mem::take(&mut is_dribbling) {
                std::thread::sleep(GATHERING);
            }
            if self.child.receive(output, pause)? {
                pieces += 1;
                is_dribbling = pieces > 1 && !self.announces && !self.tree.last_reader_is_blocked();
                heard = Instant::now();
                idle_sightings = 0;
            }
            if output.len() > self.limits.output {
                return Ok(ProcessEvent::TooMuchOutput);
            }
            if is_interrupted() {
                return Ok(ProcessEvent::Interrupted);
            }
            if self.announces && self.hears_announcement(output, &mut searched) {
                return Ok(ProcessEvent::Waiting);
            }
            let is_due = self.counted.elapsed() >= CENSUS_INTERVAL;
            if is_dribbling && !is_due {
                continue;
            }
            if let Some(status) = self.child.exit_status()? {
                while output.len() <= self.limits.output
                    && self.child.receive(output, Duration::ZERO)?
                {}
                return Ok(ProcessEvent::Exited(status));
            }

            // The order matters: input consumed, then blocked, then nothing more printed.
            let may_ask = !self.announces && self.child.has_read_everything();
            if may_ask && !is_due && self.tree.last_reader_is_blocked() {
                if self.child.receive(output, Duration::ZERO)? {
                    heard = Instant::now();
                }
                if !self.child.has_more() && is_known(output) {
                    return Ok(ProcessEvent::Waiting);
                }
            }
            let is_worthwhile = |tree: &ProcessTree| {
                !self.announces && tree.is_worth_a_census(heard.elapsed(), !output.is_empty())
            };
            if !is_due && !is_worthwhile(&self.tree) {
                continue;
            }

            let census = self.tree.census();
            let since = self.counted.max(started).elapsed();
            self.counted = Instant::now();
            let is_idle = match census {
                Some(census) if census.processes > self.limits.processes => {
                    return Ok(ProcessEvent::TooManyProcesses);
                }
                Some(census) if census.memory > self.limits.memory => {
                    return Ok(ProcessEvent::TooMuchMemory);
                }
                Some(census) => {
                    let used =
                        census.cpu.saturating_sub(std::mem::replace(&mut self.cpu, census.cpu));
                    if !used.is_zero() {
                        worked = Instant::now();
                    }
                    // Where waiting for a processor cannot be seen, a program is busy while it gets on.
                    let is_idle = (census.is_idle).unwrap_or(worked.elapsed() >= BLIND_SILENCE);
                    charged += if is_idle { since } else { used };
                    // Several threads can use more time than passes, and Wine reports ours as the program's.
                    charged = charged.min(started.elapsed());
                    census.is_idle
                }
                None => {
                    charged += since;
                    None
                }
            };
            let is_blocked = is_idle != Some(false);
            if self.child.receive(output, Duration::ZERO)? {
                heard = Instant::now();
                idle_sightings = 0;
            } else if may_ask {
                idle_sightings = if is_blocked { idle_sightings + 1 } else { 0 };
                let is_reading = census.and_then(|census| census.is_reading);
                let is_asking = match is_reading {
                    // Another thread or process may still have something to say, or never rest.
                    Some(true) => idle_sightings >= 3 || heard.elapsed() >= BLIND_SILENCE,
                    Some(false) => false,
                    None => {
                        is_blocked && heard.elapsed() >= BLIND_SILENCE && ends_in_a_question(output)
                    }
                };
                // Without the sight of a read, a finished line may just be followed by a pause.
                let has_settled = is_blocked
                    && (is_idle.is_none() || idle_sightings >= 2)
                    && (!output.ends_with(b"\n") || heard.elapsed() >= SETTLING);
                if is_asking || ((has_settled || is_reading == Some(true)) && is_known(output)) {
                    return Ok(ProcessEvent::Waiting);
                }
            }
            if charged >= self.limits.time
                || started.elapsed() >= self.limits.time.saturating_mul(PATIENCE)
            {
                // It may read by some way that we did not foresee.
                if self.announces && !self.has_announced && is_blocked && ends_in_a_question(output)
                {
                    self.announces = false;
                    return Ok(ProcessEvent::Waiting);
                }
                return Ok(ProcessEvent::TooSlow);
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill();
        self.tree.kill_all();
    }
}

/// A line of help may stand under the question.
fn ends_in_a_question(output: &[u8]) -> bool {
    let asks = |line: &[u8]| matches!(line.trim_ascii_end(), [.., b'?' | b':' | b'>' | b')']);
    let lines = output.trim_ascii_end().rsplit(|byte| *byte == b'\n');
    output.last().is_some_and(|&last| last != b'\n') || lines.take(2).any(asks)
}
