//! Confinement by bubblewrap, which builds a small file system of its own for each command.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use super::{Confinement, DEVICES, Invocation, SYSTEM};
use crate::grade::run::language::tools;

/// Where a program finds its copy.
const INSIDE: &str = "/submission";
/// Set where AppArmor keeps programs from making namespaces.
const APPARMOR_RESTRICTION: &str = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns";
const APPARMOR_REMEDY: &str =
    "AppArmor forbids bubblewrap, as on Ubuntu 24.04, until these commands load its profile:
sudo apt install apparmor-profiles
sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict";

/// An installed bubblewrap, and what it must keep from programs.
pub struct Bubblewrap {
    bwrap: PathBuf,
    private: Vec<PathBuf>,
}

/// How to get a sandbox where neither Landlock nor bubblewrap works.
pub fn remedy() -> &'static str {
    if tools::on_path("bwrap").is_none() {
        "use Linux 5.13 or later with Landlock enabled, or run `sudo apt install bubblewrap`"
    } else if fs::read(APPARMOR_RESTRICTION).is_ok_and(|setting| setting.starts_with(b"1")) {
        APPARMOR_REMEDY
    } else {
        "use Linux 5.13 or later with Landlock enabled; bubblewrap needs user namespaces, which most containers forbid"
    }
}

impl Bubblewrap {
    pub fn open(private: &[PathBuf]) -> io::Result<Box<dyn Confinement>> {
        let Some(bwrap) = tools::on_path("bwrap") else {
            return Err(io::Error::other("bubblewrap (`bwrap`) is not installed"));
        };
        Ok(Box::new(Self { bwrap, private: private.to_owned() }))
    }

    /// Each path that is mounted, and whether it is shown or covered up.
    fn mounts<'a>(&'a self, toolchain: &'a [PathBuf]) -> Vec<(&'a Path, bool)> {
        let mut shown: Vec<&Path> = SYSTEM.iter().map(Path::new).collect();
        for path in toolchain {
            let is_installed = SYSTEM.iter().any(|system| path.starts_with(system));
            let is_hidden = self.private.iter().any(|private| path.starts_with(private));
            if !is_installed || is_hidden {
                shown.push(path);
            }
        }
        let mut mounts: Vec<(&Path, bool)> = shown.iter().map(|&path| (path, true)).collect();
        for private in &self.private {
            if shown.iter().any(|path| private.starts_with(path) && private != path) {
                mounts.push((private, false));
            }
        }
        // A folder sorts before what is in it, so the more particular mount wins.
        mounts.sort();
        mounts.dedup();
        mounts
    }
}

impl Confinement for Bubblewrap {
    fn name(&self) -> &'static str {
        "bubblewrap"
    }

    fn command(
        &self,
        invocation: &Invocation,
        copy: &Path,
        temporary: &Path,
    ) -> io::Result<Command> {
        let mut command = Command::new(&self.bwrap);
        command.args([
            "--unshare-all",
            "--die-with-parent",
            "--cap-drop",
            "ALL",
            "--proc",
            "/proc",
        ]);
        for device in DEVICES {
            command.args(["--dev-bind", device, device]);
        }
        for (target, link) in [("", "fd"), ("/0", "stdin"), ("/1", "stdout"), ("/2", "stderr")] {
            command
                .arg("--symlink")
                .arg(format!("/proc/self/fd{target}"))
                .arg(format!("/dev/{link}"));
        }
        command.arg("--bind").arg(copy).arg(INSIDE);
        command.arg("--bind").arg(temporary).arg("/tmp");
        for (path, is_shown) in self.mounts(&invocation.readable) {
            match fs::read_link(path) {
                Ok(target) if path.parent() == Some(Path::new("/")) => {
                    command.arg("--symlink").arg(target)
                }
                _ if is_shown => command.arg("--ro-bind-try").arg(path),
                _ if path.is_dir() => command.arg("--tmpfs"),
                _ => command.args(["--ro-bind", "/dev/null"]),
            };
            command.arg(path);
        }
        command.args(["--remount-ro", "/", "--chdir", INSIDE, "--"]);
        command.args(&invocation.words).current_dir(copy);
        invocation.set_environment(&mut command, Path::new("/tmp"));
        Ok(command)
    }

    fn helpers(&self) -> usize {
        2
    }
}
