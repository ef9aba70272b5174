//! A command line, and the fixed environment that it runs in.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::grade::run::language::tools;

/// The variables without which Windows starts nothing.
const WINDOWS_VARIABLES: &[&str] =
    &["SystemRoot", "SystemDrive", "ComSpec", "PATHEXT", "ProgramFiles"];
/// The variables that name a user's own folders.
const OWN_FOLDERS: &[&str] =
    &["HOME", "TMPDIR", "TEMP", "TMP", "USERPROFILE", "APPDATA", "LOCALAPPDATA"];

/// A command, with what it needs from outside its folder.
#[derive(Clone, Debug, Default)]
pub struct Invocation {
    pub words: Vec<OsString>,
    pub variables: Vec<(&'static str, OsString)>,
    /// Files and folders of the toolchain.
    pub readable: Vec<PathBuf>,
}

impl Invocation {
    pub fn program(&self) -> &Path {
        self.words.first().map_or(Path::new(""), Path::new)
    }

    /// The command that runs in `copy`, with `temporary` as its home. Nothing confines it yet.
    pub fn command(&self, copy: &Path, temporary: &Path) -> Command {
        // Systems differ on whether a relative program is found before or after changing folder.
        let mut command = Command::new(copy.join(self.program()));
        command.args(self.words.iter().skip(1)).current_dir(copy);
        self.set_environment(&mut command, temporary);
        command
    }

    /// Replaces the teacher's environment, which may hold secrets, with one of our own.
    pub fn set_environment(&self, command: &mut Command, temporary: &Path) {
        command.env_clear();
        command.envs(OWN_FOLDERS.iter().map(|name| (name, temporary)));
        command.envs([("LANG", "C.UTF-8"), ("TERM", "dumb"), ("USERNAME", "student")]);
        for name in WINDOWS_VARIABLES {
            if let Some(value) = std::env::var_os(name) {
                command.env(name, value);
            }
        }
        command.env("PATH", self.search_path());
        command.envs(self.variables.iter().map(|(name, value)| (name, value)));
    }

    /// The program's own folder, then the system's, and then ours, for `scoresheet play`.
    fn search_path(&self) -> OsString {
        let system = if cfg!(unix) {
            "/usr/local/bin:/usr/bin:/bin".into()
        } else {
            std::env::var_os("PATH").unwrap_or_default()
        };
        let own = self.program().parent().filter(|folder| folder.is_absolute());
        let mut folders = Vec::from_iter(own.map(Path::to_owned));
        folders.extend(std::env::split_paths(&system));
        folders.extend(tools::this_program().and_then(Path::parent).map(Path::to_owned));
        std::env::join_paths(folders).unwrap_or(system)
    }
}
