//! A program's processes as Linux's `/proc` shows them.
//!
//! Each program adopts its own orphans, and we adopt them when it dies. So a child of ours in
//! another session that we did not start was left by a finished run, and can be ended.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use procfs::process::{Process, Stat, Task};
use rustix::process::{Pid, Signal, WaitOptions};

use super::{Census, Child};

/// The numbers of `read` and `readv`, on the processors for which we know them.
const READS: &[&str] = if cfg!(target_arch = "x86_64") {
    &["0", "19"]
} else if cfg!(any(target_arch = "aarch64", target_arch = "riscv64")) {
    &["63", "65"]
} else if cfg!(any(target_arch = "x86", target_arch = "arm")) {
    &["3", "145"]
} else {
    &[]
};
/// The same for `select` and `pselect6`, in which Pascal's `crt` and line editors wait for a key.
const SELECTS: &[&str] = if cfg!(target_arch = "x86_64") {
    &["23", "270"]
} else if cfg!(any(target_arch = "aarch64", target_arch = "riscv64")) {
    &["72"]
} else {
    &[]
};
/// `/proc` counts time in hundredths of a second.
const TICK: Duration = Duration::from_millis(10);
/// A census stops here, far above any limit, rather than chase a program that keeps forking.
const MAX_PROCESSES: usize = 5000;

/// Our children that somebody is looking after, beginning with those that we were started with.
static CLAIMED: LazyLock<Mutex<Vec<Pid>>> = LazyLock::new(|| {
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    Mutex::new(our_children())
});

fn claimed() -> MutexGuard<'static, Vec<Pid>> {
    CLAIMED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A running program and everything that it has started.
pub struct ProcessTree {
    root: Pid,
    /// The device and inode of the program's input.
    input: (u64, u64),
    /// The `syscall` file of the thread last seen reading, and how that file then began.
    reader: Option<(File, String)>,
}

impl ProcessTree {
    pub fn spawn(spawn: impl FnOnce() -> io::Result<Child>) -> io::Result<(Child, Self)> {
        let mut claimed = claimed();
        let child = spawn()?;
        claimed.push(child.pid());
        let input = child.input().try_clone_to_owned().and_then(|fd| File::from(fd).metadata());
        let input = input.map_or((0, 0), |input| (input.dev(), input.ino()));
        let tree = Self { root: child.pid(), input, reader: None };
        Ok((child, tree))
    }

    /// The cheap test, of the one thread that read the last answer.
    pub fn last_reader_is_blocked(&self) -> bool {
        let Some((file, call)) = &self.reader else {
            return false;
        };
        let mut now = [0; 32];
        file.read_at(&mut now, 0).is_ok_and(|count| now[..count].starts_with(call.as_bytes()))
    }

    /// Whether a census is likely to tell more than [`Self::last_reader_is_blocked`].
    pub fn is_worth_a_census(&self, silence: Duration, has_printed: bool) -> bool {
        match self.reader {
            None => has_printed && !silence.is_zero(),
            Some(_) => self.last_reader_is_blocked(),
        }
    }

    pub fn census(&mut self) -> Option<Census> {
        let is_reading = if READS.is_empty() { None } else { Some(false) };
        let mut census = Census { is_idle: Some(true), is_reading, ..Census::default() };
        let mut pending = vec![self.root];
        while census.processes < MAX_PROCESSES
            && let Some(pid) = pending.pop()
        {
            let Some((process, stat)) = look_at(pid) else {
                continue;
            };
            census.processes += 1;
            census.memory += stat.rss * procfs::page_size();
            let of_ended_children = (stat.cutime + stat.cstime) as u64;
            census.cpu += TICK * (stat.utime + stat.stime + of_ended_children) as u32;
            for thread in threads(&process) {
                pending.extend(children(&thread));
                if thread.stat().is_ok_and(|own| matches!(own.state, 'R' | 'D')) {
                    census.is_idle = Some(false);
                } else if census.is_reading == Some(false) && stat.state != 'Z' {
                    census.is_reading = self.reads_input(&thread);
                }
            }
        }
        (census.processes > 0).then_some(census)
    }

    /// Whether the first process has no other below it, alive or dead.
    pub fn is_root_alone(&self) -> bool {
        let root = Process::new(self.root.as_raw_pid());
        root.is_ok_and(|root| threads(&root).all(|thread| children(&thread).is_empty()))
    }

    /// `None` if the system does not show us the thread's system call.
    fn reads_input(&mut self, Task { pid, tid, .. }: &Task) -> Option<bool> {
        // Opened by hand, since it is kept and read again for every answer.
        let opened = File::open(format!("/proc/{pid}/task/{tid}/syscall"))
            .and_then(|file| Ok((io::read_to_string(&file)?, file)));
        let Ok((call, file)) = opened else {
            // The sandbox's own processes hide their calls, and a thread may just have ended.
            return if *CAN_SEE_CALLS { Some(false) } else { None };
        };
        let words = Vec::from_iter(call.split(' '));
        let is_reading = awaited(&words).is_some_and(|fd| self.is_input(*pid, fd));
        if is_reading {
            self.reader = Some((file, format!("{} {} ", words[0], words[1])));
        }
        Some(is_reading)
    }

    /// Whether the process has the program's input open as `fd`.
    fn is_input(&self, pid: i32, fd: u32) -> bool {
        fs::metadata(format!("/proc/{pid}/fd/{fd}"))
            .is_ok_and(|open| (open.dev(), open.ino()) == self.input)
    }

    /// Ends what is left once the root has been killed and waited for.
    pub fn kill_all(&mut self) {
        let ours = session(rustix::process::getpid());
        let mut ended = vec![self.root];
        while !ended.is_empty() {
            let mut claimed = claimed();
            claimed.retain(|pid| !ended.contains(pid));
            ended = our_children();
            ended.retain(|pid| !claimed.contains(pid));
            ended.retain(|pid| session(*pid).is_some_and(|session| Some(session) != ours));
            claimed.extend(&ended);
            drop(claimed);
            for &stray in &ended {
                let _ = rustix::process::kill_process_group(stray, Signal::KILL);
                let _ = rustix::process::kill_process(stray, Signal::KILL);
            }
            for &stray in &ended {
                let _ = rustix::process::waitpid(Some(stray), WaitOptions::empty());
            }
        }
    }
}

/// The descriptor on which a thread waits for input, given the number and arguments of its system `call`.
fn awaited(call: &[&str]) -> Option<u32> {
    match call {
        [number, fd, ..] if READS.contains(number) => {
            u32::from_str_radix(fd.trim_start_matches("0x"), 16).ok()
        }
        // It watches one descriptor, which can only be the first. With a time limit, it would be a pause.
        [number, "0x1", _, _, _, "0x0", ..] if SELECTS.contains(number) => Some(0),
        _ => None,
    }
}

/// Whether a census tells that a program waits for input.
pub fn can_see_reads() -> bool {
    *CAN_SEE_CALLS && !READS.is_empty()
}

/// Some kernels have no `syscall` file, and Yama's stricter modes hide it even from a parent.
static CAN_SEE_CALLS: LazyLock<bool> = LazyLock::new(|| {
    let scope = fs::read_to_string("/proc/sys/kernel/yama/ptrace_scope").unwrap_or_default();
    fs::read("/proc/self/syscall").is_ok() && !matches!(scope.trim(), "2" | "3")
});

static LISTS_CHILDREN: LazyLock<bool> =
    LazyLock::new(|| fs::metadata("/proc/thread-self/children").is_ok());

fn look_at(pid: Pid) -> Option<(Process, Stat)> {
    let process = Process::new(pid.as_raw_pid()).ok()?;
    let stat = process.stat().ok()?;
    Some((process, stat))
}

fn session(pid: Pid) -> Option<i32> {
    look_at(pid).map(|(_, stat)| stat.session)
}

fn threads(process: &Process) -> impl Iterator<Item = Task> + use<> {
    process.tasks().into_iter().flatten().flatten()
}

fn our_children() -> Vec<Pid> {
    let threads = Process::myself().into_iter().flat_map(|us| threads(&us));
    threads.flat_map(|thread| children(&thread)).collect()
}

fn children(thread: &Task) -> Vec<Pid> {
    if *LISTS_CHILDREN {
        let listed = thread.children().into_iter().flatten();
        listed.filter_map(|pid| Pid::from_raw(pid as i32)).collect()
    } else if thread.tid == thread.pid {
        let all = procfs::process::all_processes().into_iter().flatten();
        all.filter_map(|process| process.ok()?.stat().ok())
            .filter(|stat| stat.ppid == thread.pid)
            .filter_map(|stat| Pid::from_raw(stat.pid))
            .collect()
    } else {
        Vec::new()
    }
}
