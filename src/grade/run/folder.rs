//! A temporary folder in which programs are built or run.

use std::path::{Path, PathBuf};

use super::submission::stage;

/// Dropping it removes the folder, whatever a program has done there.
pub struct RunFolder(PathBuf);

impl RunFolder {
    /// Takes over the folder at `path`.
    pub fn new(path: PathBuf) -> Self {
        Self(path)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The place in it for a copy of the student's files.
    pub fn copy(&self) -> PathBuf {
        self.0.join("copy")
    }

    /// The place in it for a program's temporary files.
    pub fn temporary(&self) -> PathBuf {
        self.0.join("tmp")
    }
}

impl Drop for RunFolder {
    fn drop(&mut self) {
        stage::remove(&self.0);
    }
}
