//! Says how a process ended.

use std::process::ExitStatus;

use crate::grade::dialogue::{Breach, Crash};

/// How a process ended, if not with status 0.
#[cfg(unix)]
pub fn breach_of(status: ExitStatus) -> Breach {
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::Signal;

    // Shells and bubblewrap report a child's signal as 128 plus its number.
    let signal = status.signal().or(status.code().map(|code| code - 128));
    match signal.and_then(Signal::from_named_raw) {
        Some(Signal::SEGV | Signal::BUS) => Breach::Crash(Crash::BadAccess),
        Some(Signal::FPE) => Breach::Crash(Crash::Arithmetic),
        Some(Signal::ABORT) => Breach::Crash(Crash::Uncaught),
        Some(Signal::ILL) => Breach::Crash(Crash::IllegalInstruction),
        Some(Signal::XFSZ) => Breach::FileTooLarge(super::Limits::MAX_FILE_BYTES),
        _ => status.code().map_or_else(|| Breach::Killed(status.to_string()), Breach::ExitStatus),
    }
}

/// How a process ended, if not with status 0. On Windows, the status of a crash is its exception's code.
#[cfg(not(unix))]
pub fn breach_of(status: ExitStatus) -> Breach {
    let code = status.code().unwrap_or(1);
    match code.cast_unsigned() {
        0xC000_0005 | 0xC000_0374 => Breach::Crash(Crash::BadAccess),
        0xC000_008D..=0xC000_0095 => Breach::Crash(Crash::Arithmetic),
        0xC000_00FD => Breach::Crash(Crash::StackOverflow),
        // `abort`, .NET and C++.
        0xC000_0409 | 0xE043_4352 | 0xE06D_7363 => Breach::Crash(Crash::Uncaught),
        0xC000_001D => Breach::Crash(Crash::IllegalInstruction),
        _ if code < -0xffff => Breach::Killed(format!("Windows' error {code:#X}")),
        _ => Breach::ExitStatus(code),
    }
}
