//! Runs one command under limits, and tells when it waits for input.
//!
//! An `invocation` is the command, and `sandbox` confines it. `child` carries its input and output,
//! and `tree` watches and ends its processes; these two have a file for each kind of system. `wait`
//! tells from them when it asks, and `exit` says how it ended. A process may be a `host`, which runs
//! one program many times.

#[cfg_attr(unix, path = "child_unix.rs")]
#[cfg_attr(windows, path = "child_windows.rs")]
mod child;
mod exit;
mod host;
mod invocation;
pub mod sandbox;
#[cfg_attr(target_os = "linux", path = "tree_linux.rs")]
#[cfg_attr(windows, path = "tree_windows.rs")]
#[cfg_attr(not(any(target_os = "linux", windows)), path = "tree_portable.rs")]
mod tree;
mod wait;

use std::io;
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use child::Child;
pub use exit::breach_of;
use host::Activity;
pub use host::Separation;
pub use invocation::Invocation;
use tree::ProcessTree;
pub use tree::can_see_reads;
use wait::Wait;

/// Holds what a program that announces its reads prints before it waits for input.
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
    #[cfg(unix)]
    pub const MAX_FILE_BYTES: u64 = 64 << 20;
}

/// What a program's input and output are joined to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wiring {
    /// The faster choice, for runtimes that flush their output before they read.
    Pipes,
    /// Pipes, to a program that was built to say when it reads, for systems that cannot show that.
    Announced,
    /// Pipes, to a host. It announces its program's reads, and the end of each run.
    Hosted,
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

impl Census {
    /// Whether nothing shows that the program is at work.
    fn may_be_blocked(&self) -> bool {
        self.is_idle != Some(false)
    }
}

/// A running command. Dropping it ends all its processes.
pub struct Process {
    child: Child,
    tree: ProcessTree,
    limits: Limits,
    /// The processor time that it had used at the last census.
    cpu: Duration,
    last_census: Instant,
    /// The program is expected to announce its reads.
    announces: bool,
    has_announced: bool,
    is_a_host: bool,
    activity: Activity,
}

impl Process {
    /// Starts `command`, of whose processes `helpers` are the sandbox's own.
    pub fn spawn(
        mut command: Command,
        wiring: Wiring,
        limits: Limits,
        helpers: usize,
    ) -> io::Result<Self> {
        let announces = matches!(wiring, Wiring::Announced | Wiring::Hosted);
        if announces {
            command.env(ANNOUNCEMENT_VARIABLE, ANNOUNCEMENT);
        }
        let (child, tree) = ProcessTree::spawn(|| Child::spawn(command, wiring))?;
        let limits = Limits { processes: limits.processes.saturating_add(helpers), ..limits };
        Ok(Self {
            child,
            tree,
            limits,
            cpu: Duration::ZERO,
            last_census: Instant::now(),
            announces,
            has_announced: false,
            is_a_host: wiring == Wiring::Hosted,
            activity: Activity::Busy,
        })
    }

    /// Types `bytes`. A program that no longer reads is noticed by the next wait.
    pub fn send(&mut self, bytes: &[u8]) {
        self.activity = Activity::Busy;
        self.child.send(bytes);
    }

    pub fn end_input(&mut self) {
        self.child.end_input();
        self.announces = false;
    }

    /// Appends to `output` what the program prints until something happens. `is_known` says whether
    /// the output so far ends in a question that the caller can answer, which shortens the wait.
    pub fn wait(
        &mut self,
        output: &mut Vec<u8>,
        is_known: &dyn Fn(&[u8]) -> bool,
    ) -> io::Result<ProcessEvent> {
        let event = Wait::new(self, output, is_known).until_an_event()?;
        if output.len() <= self.limits.output {
            return Ok(event);
        }
        self.activity = Activity::Busy;
        // How much more had arrived, and whether the program had ended by then, is down to timing.
        output.truncate(self.limits.output);
        Ok(ProcessEvent::TooMuchOutput)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill();
        self.tree.kill_all();
    }
}
