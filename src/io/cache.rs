//! The cache and the progress bar that the command line lends to searches.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use etcetera::BaseStrategy;

use crate::io::Progress;
use crate::io::output;
use crate::search::SearchHost;

/// Tables are kept in `$SCORESHEET_CACHE`, or else in the user's cache folder.
pub struct TableCache {
    folder: Option<PathBuf>,
    threads: usize,
    /// The bar of the task in hand, and how far it has got.
    bar: Mutex<Option<(Progress, u64)>>,
}

impl TableCache {
    pub fn new(threads: usize) -> Self {
        Self { folder: cache_folder(), threads, bar: Mutex::new(None) }
    }
}

fn cache_folder() -> Option<PathBuf> {
    match std::env::var_os("SCORESHEET_CACHE") {
        Some(chosen) if !chosen.is_empty() => Some(chosen.into()),
        _ => Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("scoresheet")),
    }
}

impl SearchHost for TableCache {
    fn load(&self, name: &str) -> Option<Vec<u8>> {
        let path = self.folder.as_ref()?.join(name);
        if path.is_file() { std::fs::read(path).ok() } else { None }
    }

    fn store(&self, name: &str, bytes: &[u8]) {
        if let Some(folder) = &self.folder {
            // A cache that cannot be written costs only the time to build the table again.
            let _ = std::fs::create_dir_all(folder)
                .and_then(|()| output::write_file(&folder.join(name), bytes));
        }
    }

    fn progress(&self, task: &str, done: u64, total: u64) {
        let mut bar = self.bar.lock().unwrap_or_else(PoisonError::into_inner);
        if done >= total {
            *bar = None;
            return;
        }
        let (progress, shown) =
            bar.get_or_insert_with(|| (Progress::start(task, move || Some(total)), 0));
        progress.advance(done.saturating_sub(*shown), String::new);
        *shown = done.max(*shown);
    }

    fn threads(&self) -> usize {
        self.threads
    }
}
