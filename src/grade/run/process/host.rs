//! A host is an interpreter or a JVM that starts once, and then runs one program again and again.
//!
//! It talks through the program's own input and output. When it is ready for a run, it prints
//! [`ENDED`] with the last run's status. It then reads a line that holds the next run's seed and
//! arguments. A run that waits for input is ended by the line [`STOP`]. If a run does anything else,
//! such as hang, its host is ended with it.

use std::process::ExitStatus;

use memchr::memmem;

use super::Process;

/// Followed by a status as `wait` gives it, in decimal, and then by [`TERMINATOR`].
const ENDED: &str = "\x1b_ended ";
const TERMINATOR: &str = "\x1b\\";
const STOP: &str = "\x1b_stop\n";

/// How a host keeps one run from the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separation {
    /// Each run is a process of its own.
    Forks,
    /// Each run has its own copy of the program's classes, which a hostile program could get round.
    Reloads,
}

/// What a host was last heard to be doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Activity {
    Busy,
    /// Its run waits for input.
    Reading,
    /// It has no run.
    Idle,
}

impl Process {
    /// Waits for a host that has just been spawned, and says whether it can run its program.
    pub fn await_host(&mut self, separation: Separation) -> bool {
        if !self.comes_to_rest() {
            return false;
        }
        if separation == Separation::Forks {
            // The limits are for the run, and the host is counted with it.
            let own_memory = self.tree.census().map_or(0, |census| census.memory);
            self.limits.memory = self.limits.memory.saturating_add(own_memory);
            self.limits.processes = self.limits.processes.saturating_add(1);
        }
        true
    }

    /// Has an idle host start its program. No argument may hold a line break.
    pub fn begin_run(&mut self, seed: u32, args: &[String]) {
        let words = [&[seed.to_string()], args].concat();
        self.send(format!("{}\n", words.join("\0")).as_bytes());
    }

    /// Ends a host's run, and says whether nothing of it is left, so that another can begin.
    pub fn end_run(&mut self) -> bool {
        if !self.is_a_host || !self.announces || self.activity == Activity::Busy {
            return false;
        }
        if self.activity == Activity::Reading {
            self.send(STOP.as_bytes());
            if !self.comes_to_rest() {
                return false;
            }
        }
        // The order matters: once the run's processes are gone, nothing can add to the pipes.
        self.tree.is_root_alone()
            && self.child.has_read_everything()
            && !self.child.has_more()
            && matches!(self.child.exit_status(), Ok(None))
    }

    fn comes_to_rest(&mut self) -> bool {
        self.wait(&mut Vec::new(), &|_| false).is_ok() && self.activity == Activity::Idle
    }
}

/// Removes from `output` a host's word that a run has ended, and returns the run's status. A process
/// that the run has left may have printed more since.
pub(super) fn take_ending(output: &mut Vec<u8>) -> Option<ExitStatus> {
    let start = memmem::find(output, ENDED.as_bytes())?;
    let rest = &output[start + ENDED.len()..];
    let number = &rest[..memmem::find(rest, TERMINATOR.as_bytes())?];
    let status = str::from_utf8(number).ok()?.parse().ok()?;
    output.drain(start..start + ENDED.len() + number.len() + TERMINATOR.len());
    #[cfg(unix)]
    return Some(std::os::unix::process::ExitStatusExt::from_raw(status));
    #[cfg(windows)]
    return Some(std::os::windows::process::ExitStatusExt::from_raw(status));
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn an_ending_is_taken_only_once_it_is_whole() {
        let mut output = b"X wins 3\x1b_ended 768\x1b\\!".to_vec();
        assert_eq!(take_ending(&mut output).and_then(|status| status.code()), Some(3));
        assert_eq!(output, b"X wins 3!");

        for other in ["\x1b_ended 76", "\x1b_ended \x1b\\", "0\x1b\\"] {
            assert_eq!(take_ending(&mut other.as_bytes().to_vec()), None, "{other:?}");
        }
    }
}
