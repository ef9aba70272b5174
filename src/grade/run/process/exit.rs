//! Says how a process ended.

use std::process::ExitStatus;

#[cfg(unix)]
use rustix::process::Signal;

const BAD_ACCESS: &str = "a bad memory access (segmentation fault)";
const ARITHMETIC: &str = "an arithmetic error, such as a division by zero";
const UNCAUGHT: &str = "an uncaught exception or a failed assertion";
const ILLEGAL: &str = "an illegal instruction";

/// How a process ended, if not with status 0: "stopped with exit status 1", "died of …".
pub fn describe_exit(status: ExitStatus) -> String {
    match (cause_of_death(status), status.code()) {
        (Some(cause), _) => format!("died of {cause}"),
        (None, Some(code @ ..-0xffff)) => format!("crashed with Windows' error {code:#X}"),
        (None, Some(code)) => format!("stopped with exit status {code}"),
        (None, None) => format!("was ended by {status}"),
    }
}

#[cfg(unix)]
fn cause_of_death(status: ExitStatus) -> Option<&'static str> {
    match signal_of(status)? {
        Signal::SEGV | Signal::BUS => Some(BAD_ACCESS),
        Signal::FPE => Some(ARITHMETIC),
        Signal::ABORT => Some(UNCAUGHT),
        Signal::ILL => Some(ILLEGAL),
        _ => None,
    }
}

/// On Windows the exit status is the code of the exception.
#[cfg(not(unix))]
fn cause_of_death(status: ExitStatus) -> Option<&'static str> {
    match status.code()?.cast_unsigned() {
        0xC000_0005 | 0xC000_0374 => Some(BAD_ACCESS),
        0xC000_008D..=0xC000_0095 => Some(ARITHMETIC),
        0xC000_00FD => Some("a stack overflow, as from endless recursion"),
        // `abort`, .NET and C++.
        0xC000_0409 | 0xE043_4352 | 0xE06D_7363 => Some(UNCAUGHT),
        0xC000_001D => Some(ILLEGAL),
        _ => None,
    }
}

/// Whether the process was ended for growing a file past [`Limits::FILE_SIZE`](super::Limits::FILE_SIZE).
pub fn wrote_too_much(status: ExitStatus) -> bool {
    #[cfg(unix)]
    return signal_of(status) == Some(Signal::XFSZ);
    #[cfg(not(unix))]
    {
        let _ = status;
        false
    }
}

/// Shells and bubblewrap report a child's signal as 128 plus its number.
#[cfg(unix)]
fn signal_of(status: ExitStatus) -> Option<Signal> {
    use std::os::unix::process::ExitStatusExt;
    let number = status.signal().or(status.code().map(|code| code - 128))?;
    Signal::from_named_raw(number)
}
