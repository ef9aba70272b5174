//! A child joined to pipes, on Windows.

use std::io::{self, Read, Write};
use std::os::windows::io::AsRawHandle;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use super::Wiring;

/// A started program, and our ends of its pipes.
pub struct Child {
    child: std::process::Child,
    chunks: Receiver<Vec<u8>>,
    has_exited: bool,
}

impl Child {
    pub fn spawn(mut command: Command, _: Wiring) -> io::Result<Self> {
        let (mut screen, output) = io::pipe()?;
        let child =
            command.stdin(Stdio::piped()).stdout(output.try_clone()?).stderr(output).spawn()?;
        let (sender, chunks) = sync_channel(16);
        std::thread::spawn(move || {
            let mut buffer = [0; 16 << 10];
            while let Ok(count @ 1..) = screen.read(&mut buffer) {
                if sender.send(buffer[..count].to_vec()).is_err() {
                    break;
                }
            }
        });
        Ok(Self { child, chunks, has_exited: false })
    }

    pub fn handle(&self) -> isize {
        self.child.as_raw_handle() as isize
    }

    pub fn send(&mut self, bytes: &[u8]) {
        if let Some(keyboard) = &mut self.child.stdin {
            let _ = keyboard.write_all(bytes);
        }
    }

    pub fn end_input(&mut self) {
        self.child.stdin = None;
    }

    pub fn has_read_everything(&self) -> bool {
        true
    }

    pub fn has_more(&self) -> bool {
        false
    }

    /// Appends some output, waiting up to `pause` for it, and says whether there was any.
    pub fn receive(&mut self, output: &mut Vec<u8>, pause: Duration) -> io::Result<bool> {
        // After the exit, the reading thread may still hold the last of the output.
        let patience = if self.has_exited { Duration::from_millis(500) } else { pause };
        match self.chunks.recv_timeout(patience) {
            Ok(chunk) => {
                output.extend(chunk);
                return Ok(true);
            }
            Err(RecvTimeoutError::Disconnected) => std::thread::sleep(pause),
            Err(RecvTimeoutError::Timeout) => {}
        }
        Ok(false)
    }

    pub fn exit_status(&mut self) -> io::Result<Option<ExitStatus>> {
        let status = self.child.try_wait()?;
        self.has_exited = status.is_some();
        Ok(status)
    }

    pub fn kill(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
