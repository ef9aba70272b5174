//! Stands in for the view of a process tree on systems other than Linux and Windows.

use std::io;
use std::sync::Mutex;
use std::time::Duration;

use super::{Census, Child};

pub fn can_see_reads() -> bool {
    false
}

/// A tree of which nothing can be seen.
pub struct ProcessTree;

impl ProcessTree {
    pub fn spawn(spawn: impl FnOnce() -> io::Result<Child>) -> io::Result<(Child, Self)> {
        // One at a time, so that no child inherits another's descriptors.
        static SPAWNING: Mutex<()> = Mutex::new(());
        let _turn = SPAWNING.lock();
        Ok((spawn()?, Self))
    }

    pub fn last_reader_is_blocked(&self) -> bool {
        false
    }

    pub fn is_worth_a_census(&self, silence: Duration, has_printed: bool) -> bool {
        has_printed && silence >= Duration::from_micros(200)
    }

    pub fn census(&mut self) -> Option<Census> {
        None
    }

    pub fn is_root_alone(&self) -> bool {
        false
    }

    pub fn kill_all(&mut self) {}
}
