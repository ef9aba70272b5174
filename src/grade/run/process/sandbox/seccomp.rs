//! The system calls that a confined program may make.
//!
//! Landlock governs only the opening, making and removing of files. This list keeps a program from
//! the rest: sockets, the permissions and dates of files, and other processes. A call that is not
//! listed fails as it would on a kernel that lacks it, which runtimes are written to survive.

use std::collections::BTreeMap;
use std::io;

use libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
    SeccompRule,
};

#[rustfmt::skip]
const FILES: &[c_long] = &[
    SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_preadv2, SYS_write, SYS_writev, SYS_pwrite64,
    SYS_pwritev, SYS_pwritev2, SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_fstat,
    SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat,
    SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_mknodat, SYS_unlinkat,
    SYS_renameat2, SYS_linkat, SYS_symlinkat, SYS_ftruncate, SYS_fallocate, SYS_fsync, SYS_fdatasync,
    SYS_flock, SYS_umask, SYS_copy_file_range, SYS_splice, SYS_memfd_create,
];
/// Pipes and pairs of sockets, and waiting for them. No socket can be opened, bound or connected.
#[rustfmt::skip]
const PIPES: &[c_long] = &[
    SYS_pipe2, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2,
    SYS_sendto, SYS_recvfrom, SYS_sendmsg, SYS_recvmsg, SYS_shutdown, SYS_getsockname, SYS_getsockopt,
];
#[rustfmt::skip]
const MEMORY: &[c_long] = &[
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore,
    SYS_mlock, SYS_munlock, SYS_membarrier, SYS_get_mempolicy,
];
#[rustfmt::skip]
const PROCESSES: &[c_long] = &[
    SYS_execve, SYS_execveat, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_setsid, SYS_setpgid,
    SYS_prctl, SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_sched_yield,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigpending,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall, SYS_setresuid, SYS_setresgid,
];
#[rustfmt::skip]
const CLOCKS: &[c_long] = &[
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday, SYS_times,
    SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime, SYS_timer_gettime,
    SYS_timer_delete, SYS_timerfd_create, SYS_timerfd_settime, SYS_timerfd_gettime,
];
#[rustfmt::skip]
const QUESTIONS: &[c_long] = &[
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid, SYS_getresuid,
    SYS_getgid, SYS_getegid, SYS_getresgid, SYS_getgroups, SYS_capget, SYS_getpriority, SYS_getrusage,
    SYS_getcpu, SYS_getrandom, SYS_uname, SYS_sysinfo, SYS_sched_getaffinity, SYS_sched_getparam,
    SYS_sched_getscheduler, SYS_sched_get_priority_max, SYS_sched_get_priority_min,
];
/// The older forms of the calls above.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OF_THIS_PROCESSOR: &[c_long] = &[
    SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_mkdir, SYS_rmdir,
    SYS_unlink, SYS_rename, SYS_renameat, SYS_link, SYS_symlink, SYS_dup2, SYS_sendfile, SYS_fadvise64,
    SYS_pipe, SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait, SYS_fork, SYS_vfork, SYS_arch_prctl,
    SYS_pause, SYS_alarm, SYS_time, SYS_getpgrp, SYS_getrlimit, SYS_setrlimit,
];
/// `renameat`, `sendfile`, `getrlimit`, `setrlimit` and `fadvise64`, which `libc` does not all name here.
#[cfg(target_arch = "aarch64")]
const OF_THIS_PROCESSOR: &[c_long] = &[38, 71, 163, 164, 223];

/// Calls about the mode, owner, dates and attributes of any file, or the priority of any process. They
/// do nothing, but report success, since copying a file or starting a thread would otherwise fail.
#[rustfmt::skip]
const FEIGNED: &[c_long] = &[
    SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat, SYS_listxattr, SYS_llistxattr, SYS_flistxattr,
    SYS_setpriority, SYS_sched_setparam, SYS_sched_setscheduler, SYS_sched_setaffinity,
    #[cfg(target_arch = "x86_64")] SYS_chmod,
    #[cfg(target_arch = "x86_64")] SYS_chown,
    #[cfg(target_arch = "x86_64")] SYS_utime,
    #[cfg(target_arch = "x86_64")] SYS_utimes,
];

/// Calls that open a file, each with the place of its flags among its arguments.
const OPENS: &[(c_long, u8)] = &[
    (SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (SYS_open, 1),
];
const SIGNALS: &[c_long] =
    &[SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo];

/// Stands for the program's own number, which is not known until it has been forked.
const OWN_PID: c_int = 0x7fff_5eed;
const F_SETOWN_EX: c_int = 15;

/// How a program's signals are kept from other processes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Signals {
    /// From Linux 6.12, Landlock lets a program signal its own processes and no others.
    LeftToLandlock,
    /// Before that, a signal may go only to the program's first process.
    ToItselfOnly,
}

/// The compiled filters.
#[derive(Clone)]
pub struct Filters {
    feigned: BpfProgram,
    allowed: BpfProgram,
}

/// For each call, the cases in which a filter matches it. With no cases, it always matches.
type Calls = BTreeMap<c_long, Vec<SeccompRule>>;

impl Filters {
    pub fn new(signals: Signals) -> io::Result<Self> {
        Self::compile(signals).map_err(io::Error::other)
    }

    fn compile(signals: Signals) -> Result<Self, BackendError> {
        let processor = std::env::consts::ARCH.try_into()?;
        let (allow, succeed, fail) =
            (SeccompAction::Allow, SeccompAction::Errno(0), SeccompAction::Errno(ENOSYS as u32));
        Ok(Self {
            feigned: SeccompFilter::new(always(FEIGNED), allow.clone(), succeed, processor)?
                .try_into()?,
            allowed: SeccompFilter::new(allowed_calls(signals)?, fail, allow, processor)?
                .try_into()?,
        })
    }

    /// Binds the calling process, and all that it starts.
    pub fn apply(&mut self) -> io::Result<()> {
        for instruction in &mut self.allowed {
            if instruction.k == OWN_PID as u32 {
                instruction.k = std::process::id();
            }
        }
        // Once `allowed` is in force, no filter can be added.
        for filter in [&self.feigned, &self.allowed] {
            seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())?;
        }
        Ok(())
    }
}

fn allowed_calls(signals: Signals) -> Result<Calls, BackendError> {
    let plain = [FILES, PIPES, MEMORY, PROCESSES, CLOCKS, QUESTIONS, OF_THIS_PROCESSOR, FEIGNED];
    let mut calls = always(&plain.concat());
    // Before Linux 6.2, Landlock lets a file that is opened only for reading be truncated.
    for &(open, flags) in OPENS {
        let is_safe = [(O_TRUNC, 0), (O_ACCMODE, O_WRONLY), (O_ACCMODE, O_RDWR)];
        let cases = is_safe.map(|(mask, value)| when(&[(flags, bits(mask), value)]));
        calls.insert(open, cases.into_iter().collect::<Result<_, _>>()?);
    }
    for &send in SIGNALS {
        let cases = match signals {
            Signals::LeftToLandlock => Vec::new(),
            Signals::ToItselfOnly => vec![when(&[(0, Eq, OWN_PID)])?],
        };
        calls.insert(send, cases);
    }
    // A new user namespace would give back the powers that root has just given up.
    calls.insert(SYS_clone, vec![when(&[(0, bits(CLONE_NEWUSER), 0)])?]);
    // Unlike a stream, a pair for datagrams can send to any named socket.
    calls.insert(
        SYS_socketpair,
        vec![when(&[(1, bits(0xf), SOCK_STREAM)])?, when(&[(1, bits(0xf), SOCK_SEQPACKET)])?],
    );
    // The requests about terminals and pipes all have `T` as their second byte.
    calls.insert(SYS_ioctl, vec![when(&[(1, bits(0xff00), c_int::from(b'T') << 8)])?]);
    // A file's owner, which could be any process, is sent signals.
    calls.insert(SYS_fcntl, vec![when(&[(1, Ne, F_SETOWN), (1, Ne, F_SETOWN_EX)])?]);
    // Process 0 is the caller.
    calls.insert(SYS_prlimit64, vec![when(&[(0, Eq, 0)])?]);
    Ok(calls)
}

fn always(calls: &[c_long]) -> Calls {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

/// The case in which each argument, given by its place, compares with its value as stated.
fn when(tests: &[(u8, SeccompCmpOp, c_int)]) -> Result<SeccompRule, BackendError> {
    let conditions = tests.iter().map(|(argument, comparison, value)| {
        SeccompCondition::new(*argument, SeccompCmpArgLen::Dword, comparison.clone(), *value as u64)
    });
    SeccompRule::new(conditions.collect::<Result<_, _>>()?)
}

/// Compares only the bits in `mask`.
fn bits(mask: c_int) -> SeccompCmpOp {
    MaskedEq(mask as u64)
}

#[cfg(test)]
mod tests {
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use super::*;

    #[test]
    fn on_an_older_kernel_a_program_can_signal_only_itself() {
        let mut filters = Filters::new(Signals::ToItselfOnly).unwrap();
        let mut shell = Command::new("/bin/sh");
        // Signal 0 is checked like any other, but not sent.
        shell.args(["-c", "kill -0 $$ && echo itself; kill -0 $PPID && echo parent"]);
        #[allow(unsafe_code, reason = "a process can only confine itself")]
        unsafe {
            shell.pre_exec(move || filters.apply());
        }
        assert_eq!(shell.output().unwrap().stdout, b"itself\n");
    }
}
