//! A child in a session of its own, joined to pipes or a pseudo-terminal.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::{Errno, FdFlags};
use rustix::process::{Pid, Resource, Rlimit, Signal};
use rustix::pty::OpenptFlags;
use rustix::termios::{LocalModes, OptionalActions, OutputModes, Winsize};

use super::{Limits, Wiring};

const MAX_RETRIES: usize = 100;

/// A started program, and our ends of its input and output.
pub struct Child {
    child: std::process::Child,
    wiring: Wiring,
    keyboard: Option<OwnedFd>,
    /// The child's end of its input, kept to see whether anything is left unread.
    input: OwnedFd,
    screen: OwnedFd,
    screen_is_closed: bool,
}

impl Child {
    pub fn spawn(mut command: Command, wiring: Wiring) -> io::Result<Self> {
        let (keyboard, input, screen, output) = match wiring {
            Wiring::Pipes | Wiring::Announced | Wiring::Hosted => {
                let ((input, keyboard), (screen, output)) = (io::pipe()?, io::pipe()?);
                (keyboard.into(), input.into(), screen.into(), output.into())
            }
            Wiring::Terminal => {
                let (ours, theirs) = open_terminal()?;
                (ours.try_clone()?, theirs.try_clone()?, ours, theirs)
            }
        };
        rustix::io::ioctl_fionbio(&keyboard, true)?;
        rustix::io::ioctl_fionbio(&screen, true)?;
        command.stdin(input.try_clone()?).stdout(output.try_clone()?).stderr(output);
        // SAFETY: `confine` only makes system calls, which is all that may be done after a fork.
        #[allow(unsafe_code, reason = "limits must be set between fork and exec")]
        unsafe {
            command.pre_exec(confine);
        }
        Ok(Self {
            child: spawn_when_free(&mut command)?,
            wiring,
            keyboard: Some(keyboard),
            input,
            screen,
            screen_is_closed: false,
        })
    }

    #[cfg(target_os = "linux")]
    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    #[cfg(target_os = "linux")]
    pub fn input(&self) -> std::os::fd::BorrowedFd<'_> {
        self.input.as_fd()
    }

    pub fn send(&mut self, bytes: &[u8]) {
        if let Some(keyboard) = &self.keyboard {
            // A line is sent only once the last has been read, so there is room for it.
            let _ = rustix::io::write(keyboard, bytes);
        }
    }

    pub fn end_input(&mut self) {
        if self.wiring == Wiring::Terminal {
            self.send(b"\x04");
        }
        self.keyboard = None;
    }

    pub fn has_read_everything(&self) -> bool {
        !is_readable(&self.input, Duration::ZERO)
    }

    pub fn has_more(&self) -> bool {
        is_readable(&self.screen, Duration::ZERO)
    }

    /// Appends some output, waiting up to `pause` for it, and says whether there was any.
    pub fn receive(&mut self, output: &mut Vec<u8>, pause: Duration) -> io::Result<bool> {
        if self.screen_is_closed {
            std::thread::sleep(pause);
            return Ok(false);
        }
        if !pause.is_zero() {
            is_readable(&self.screen, pause);
        }
        output.reserve(16 << 10);
        match rustix::io::read(&self.screen, rustix::buffer::spare_capacity(output)) {
            Ok(0) | Err(Errno::IO) => self.screen_is_closed = true,
            Ok(_) => {
                // Pascal's `Crt` asks where the cursor is, and waits a second for the answer.
                if self.wiring == Wiring::Terminal && output.ends_with(b"\x1b[6n") {
                    self.send(b"\x1b[1;1R");
                }
                return Ok(true);
            }
            Err(Errno::AGAIN | Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        Ok(false)
    }

    pub fn exit_status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.child.try_wait()
    }

    pub fn kill(&mut self) {
        let _ = rustix::process::kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Another thread's fork can hold a program that we have just copied open for an instant.
fn spawn_when_free(command: &mut Command) -> io::Result<std::process::Child> {
    for _ in 0..MAX_RETRIES {
        match command.spawn() {
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {}
            spawned => return spawned,
        }
    }
    command.spawn()
}

fn is_readable(fd: &OwnedFd, pause: Duration) -> bool {
    let timeout = Timespec::try_from(pause).unwrap_or_default();
    let mut fds = [PollFd::from_borrowed_fd(fd.as_fd(), PollFlags::IN)];
    poll(&mut fds, Some(&timeout)).is_ok() && fds[0].revents().contains(PollFlags::IN)
}

/// Our end and the program's end of a terminal that neither echoes nor rewrites line ends.
fn open_terminal() -> io::Result<(OwnedFd, OwnedFd)> {
    let ours = rustix::pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
    rustix::io::fcntl_setfd(&ours, FdFlags::CLOEXEC)?;
    rustix::pty::grantpt(&ours)?;
    rustix::pty::unlockpt(&ours)?;
    let name = rustix::pty::ptsname(&ours, Vec::new())?;
    let theirs =
        rustix::fs::open(&*name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty())?;
    let mut modes = rustix::termios::tcgetattr(&theirs)?;
    modes.local_modes.remove(LocalModes::ECHO | LocalModes::ISIG);
    modes.output_modes.remove(OutputModes::OPOST);
    rustix::termios::tcsetattr(&theirs, OptionalActions::Now, &modes)?;
    // Wide enough that no library wraps a piece list.
    rustix::termios::tcsetwinsize(
        &theirs,
        Winsize { ws_row: 100, ws_col: 250, ws_xpixel: 0, ws_ypixel: 0 },
    )?;
    Ok((ours, theirs))
}

fn confine() -> io::Result<()> {
    rustix::process::setsid()?;
    for (resource, limit) in [(Resource::Core, 0), (Resource::Fsize, Limits::MAX_FILE_BYTES)] {
        // This fails only where the limit is already lower.
        let _ = rustix::process::setrlimit(
            resource,
            Rlimit { current: Some(limit), maximum: Some(limit) },
        );
    }
    #[cfg(target_os = "linux")]
    {
        // Its orphans stay below it, where they are counted, and it does not outlive us.
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        let _ = rustix::process::set_parent_process_death_signal(Some(Signal::KILL));
    }
    Ok(())
}
