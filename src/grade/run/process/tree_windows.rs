//! A program's processes as a job object of Windows', which they cannot leave.

use std::io;
use std::time::Duration;

use win32job::{ExtendedLimitInfo, Job};
use winsafe::guard::CloseHandleGuard;
use winsafe::{HPROCESS, co};

use super::{Census, Child};

/// Ended processes hold their files for a moment, and their folder is about to be removed.
const MILLISECONDS_TO_END: u32 = 2000;

pub fn can_see_reads() -> bool {
    false
}

/// A running program and everything that it has started. They end with us, however we end.
pub struct ProcessTree(Option<Job>);

impl ProcessTree {
    pub fn spawn(spawn: impl FnOnce() -> io::Result<Child>) -> io::Result<(Child, Self)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let mut child = spawn()?;
        // A quick program may be over already.
        if let Err(error) = job.assign_process(child.handle())
            && child.exit_status()?.is_none()
        {
            child.kill();
            return Err(error.into());
        }
        Ok((child, Self(Some(job))))
    }

    pub fn last_reader_is_blocked(&self) -> bool {
        false
    }

    pub fn is_worth_a_census(&self, silence: Duration, has_printed: bool) -> bool {
        has_printed && silence >= Duration::from_micros(200)
    }

    pub fn census(&mut self) -> Option<Census> {
        let mut census = Census::default();
        match self.members() {
            Ok(members) => {
                census.processes = members.len();
                let counters = members.iter().flat_map(|it| it.GetProcessMemoryInfo());
                census.memory = counters.map(|it| it.WorkingSetSize as u64).sum();
                let times = members.iter().flat_map(|it| it.GetProcessTimes());
                let ticks = times.map(|(_, _, kernel, user)| u64::from(kernel) + u64::from(user));
                census.cpu = Duration::from_nanos(100 * ticks.sum::<u64>());
            }
            // The list has room for about a thousand.
            Err(_) => census.processes = usize::MAX,
        }
        Some(census)
    }

    pub fn is_root_alone(&self) -> bool {
        false
    }

    pub fn kill_all(&mut self) {
        let members = self.members();
        self.0 = None;
        for member in members.iter().flatten() {
            let _ = member.WaitForSingleObject(Some(MILLISECONDS_TO_END));
        }
    }

    fn members(&self) -> io::Result<Vec<CloseHandleGuard<HPROCESS>>> {
        let ids = self.0.as_ref().map(Job::query_process_id_list).transpose()?;
        let rights =
            co::PROCESS::QUERY_INFORMATION | co::PROCESS::VM_READ | co::PROCESS::SYNCHRONIZE;
        let open = |id: usize| HPROCESS::OpenProcess(rights, false, id as u32);
        Ok(ids.into_iter().flatten().flat_map(open).collect())
    }
}
