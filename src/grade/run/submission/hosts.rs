//! Keeps a program's interpreter or JVM from one run to the next, since starting it is most of a run.

use std::cell::{Cell, RefCell};
use std::ops::{Deref, DerefMut};

use super::Runner;
use super::built::{Built, LaunchError};
use crate::grade::dialogue::File;
use crate::grade::run::RunFolder;
use crate::grade::run::process::Process;

/// A process, and the folder in which it works.
pub struct Site {
    // Declared first, so that the process is gone before its folder is removed.
    pub process: Process,
    pub folder: RunFolder,
}

/// The hosts of one program. Where there is none to be had, a run starts the program afresh.
#[derive(Default)]
pub struct Hosts {
    /// Those between two runs. There are as many as the most runs that were alive at once.
    idle: RefCell<Vec<Site>>,
    is_closed: Cell<bool>,
}

impl Hosts {
    /// Begins a run in a fresh copy of `built` that also holds the `given` files.
    pub fn begin_run(
        &self,
        runner: &Runner<'_>,
        built: &Built,
        given: &[File],
        args: &[String],
        seed: u32,
    ) -> Result<Lent<'_>, LaunchError> {
        let site = if let Some(mut site) = self.take_one(runner, built, args)
            && built.restore(&site.folder, given).is_ok()
        {
            site.process.begin_run(seed, args);
            site
        } else {
            let folder = runner.new_folder()?;
            built.copy_to(&folder.copy(), given)?;
            Site { process: runner.spawn(built, args, &folder, seed)?, folder }
        };
        Ok(Lent { site: Some(site), hosts: self })
    }

    /// A host that is ready for a run with `args`, if there can be one.
    fn take_one(&self, runner: &Runner<'_>, built: &Built, args: &[String]) -> Option<Site> {
        let host = built.host.as_ref()?;
        if self.is_closed.get() || args.iter().any(|it| it.contains('\n')) {
            return None;
        }
        let site = self.idle.borrow_mut().pop().or_else(|| runner.start_host(built, host));
        // After one that does not start, no other is tried.
        self.is_closed.set(site.is_none());
        site
    }

    /// Has every later run start afresh.
    pub fn close(&self) {
        self.is_closed.set(true);
    }
}

/// The site of one run. Dropping it ends the run, and keeps its host if no process of the run is left.
pub struct Lent<'a> {
    /// `None` only while it is being dropped.
    site: Option<Site>,
    hosts: &'a Hosts,
}

impl Drop for Lent<'_> {
    fn drop(&mut self) {
        if let Some(mut site) = self.site.take()
            && site.process.end_run()
        {
            self.hosts.idle.borrow_mut().push(site);
        }
    }
}

impl Deref for Lent<'_> {
    type Target = Site;

    fn deref(&self) -> &Site {
        self.site.as_ref().expect("the run has not ended")
    }
}

impl DerefMut for Lent<'_> {
    fn deref_mut(&mut self) -> &mut Site {
        self.site.as_mut().expect("the run has not ended")
    }
}
