//! Turns a command into one that runs in a folder with a fixed environment, under bubblewrap if
//! that is to be had.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::jobs::grade::language::tools;

/// Where a sandboxed program finds its copy.
const INSIDE: &str = "/submission";
/// What a program may read besides its toolchain: installed software, and none of `/home` or `/var`.
const SYSTEM: &[&str] = &[
    "/usr",
    "/bin",
    "/lib",
    "/lib64",
    "/opt",
    "/nix/store",
    "/etc/ld.so.cache",
    "/etc/alternatives",
];
/// The variables without which Windows starts nothing.
const WINDOWS_VARIABLES: &[&str] = &[
    "SystemRoot",
    "SystemDrive",
    "ComSpec",
    "PATHEXT",
    "ProgramFiles",
];
/// The variables that name a user's own folders.
const OWN_FOLDERS: &[&str] = &[
    "HOME",
    "TMPDIR",
    "TEMP",
    "TMP",
    "USERPROFILE",
    "APPDATA",
    "LOCALAPPDATA",
];
/// Set where AppArmor keeps programs from making namespaces.
const APPARMOR_RESTRICTION: &str = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns";
const APPARMOR_REMEDY: &str =
    "AppArmor forbids it, as on Ubuntu 24.04, until these commands load its profile:
sudo apt install apparmor-profiles
sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict";

/// A command, with what it needs from outside its folder.
#[derive(Clone, Debug, Default)]
pub struct Invocation {
    pub words: Vec<OsString>,
    pub variables: Vec<(&'static str, OsString)>,
    /// Files and folders of the toolchain.
    pub readable: Vec<PathBuf>,
}

/// Why there is no sandbox, and what to do about it.
#[derive(Debug)]
pub struct NoSandbox {
    pub reason: String,
    /// A sentence, and perhaps commands on the lines under it.
    pub remedy: &'static str,
}

/// A working bubblewrap, and what it must keep from programs.
#[derive(Debug)]
pub struct Sandbox {
    bwrap: PathBuf,
    private: Vec<PathBuf>,
}

impl Sandbox {
    /// The processes that bubblewrap adds to a program's own.
    pub const HELPERS: usize = 2;

    /// Tries bubblewrap out.
    pub fn open(
        private: impl IntoIterator<Item = PathBuf>,
        scratch: &Path,
    ) -> Result<Self, NoSandbox> {
        if !cfg!(target_os = "linux") {
            return Err(NoSandbox {
                reason: "the sandbox needs Linux".into(),
                remedy: "for code that you do not trust, use a spare account or a virtual machine",
            });
        }
        let bwrap = tools::on_path("bwrap").ok_or_else(|| NoSandbox {
            reason: "bubblewrap (`bwrap`) is not installed".into(),
            remedy: "install it, as with `sudo apt install bubblewrap`",
        })?;
        let private = private
            .into_iter()
            .chain(std::env::home_dir())
            .chain([scratch.to_owned()]);
        let private = private
            .filter_map(|path| path.canonicalize().ok())
            .collect();
        let sandbox = Self { bwrap, private };
        let trial = Invocation {
            words: vec!["true".into()],
            ..Invocation::default()
        };
        let output = command(Some(&sandbox), &trial, scratch, scratch).output();
        let reason = match output {
            Ok(output) if output.status.success() => return Ok(sandbox),
            Ok(output) => String::from_utf8_lossy(&output.stderr).trim().to_owned(),
            Err(error) => format!("bwrap does not start: {error}"),
        };
        let remedy = if fs::read(APPARMOR_RESTRICTION).is_ok_and(|it| it.starts_with(b"1")) {
            APPARMOR_REMEDY
        } else {
            "it needs user namespaces, which most containers forbid; outside one, ask your administrator to allow them"
        };
        Err(NoSandbox { reason, remedy })
    }

    fn command(&self, readable: &[PathBuf], copy: &Path, temporary: &Path) -> Command {
        let mut command = Command::new(&self.bwrap);
        command.args([
            "--unshare-all",
            "--die-with-parent",
            "--cap-drop",
            "ALL",
            "--proc",
            "/proc",
        ]);
        for device in ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"] {
            command.args(["--dev-bind", device, device]);
        }
        for (target, link) in [
            ("", "fd"),
            ("/0", "stdin"),
            ("/1", "stdout"),
            ("/2", "stderr"),
        ] {
            command
                .arg("--symlink")
                .arg(format!("/proc/self/fd{target}"))
                .arg(format!("/dev/{link}"));
        }
        command
            .arg("--bind")
            .arg(copy)
            .arg(INSIDE)
            .arg("--bind")
            .arg(temporary)
            .arg("/tmp");

        let is_installed = |path: &Path| SYSTEM.iter().any(|system| path.starts_with(system));
        let is_hidden = |path: &Path| self.private.iter().any(|private| path.starts_with(private));
        let toolchain = readable
            .iter()
            .map(PathBuf::as_path)
            .filter(|path| !is_installed(path) || is_hidden(path));
        let shown: Vec<&Path> = SYSTEM.iter().map(Path::new).chain(toolchain).collect();
        let is_exposed = |private: &&PathBuf| {
            shown
                .iter()
                .any(|path| private.starts_with(path) && private != path)
        };
        let mut mounts: Vec<(&Path, bool)> = shown.iter().map(|&path| (path, true)).collect();
        mounts.extend(
            self.private
                .iter()
                .filter(is_exposed)
                .map(|path| (path.as_path(), false)),
        );
        // A folder sorts before what is in it, so the more particular mount wins.
        mounts.sort();
        mounts.dedup();
        for (path, is_shown) in mounts {
            match fs::read_link(path) {
                Ok(target) if path.parent() == Some(Path::new("/")) => {
                    command.arg("--symlink").arg(target)
                }
                _ if is_shown => command.arg("--ro-bind-try").arg(path),
                _ if path.is_dir() => command.arg("--tmpfs"),
                _ => command.args(["--ro-bind", "/dev/null"]),
            }
            .arg(path);
        }
        command.args(["--remount-ro", "/", "--chdir", INSIDE, "--"]);
        command
    }
}

/// The command that runs `invocation` in `copy`, with `temporary` for its temporary files.
pub fn command(
    sandbox: Option<&Sandbox>,
    invocation: &Invocation,
    copy: &Path,
    temporary: &Path,
) -> Command {
    let program = Path::new(
        invocation
            .words
            .first()
            .map_or("".as_ref(), OsString::as_os_str),
    );
    let (mut command, temporary) = match sandbox {
        Some(sandbox) => {
            let mut command = sandbox.command(&invocation.readable, copy, temporary);
            command.arg(program);
            (command, Path::new("/tmp"))
        }
        // Systems differ on whether a relative program is found before or after changing folder.
        None => (Command::new(copy.join(program)), temporary),
    };
    command
        .args(invocation.words.iter().skip(1))
        .current_dir(copy)
        .env_clear();
    command.envs(OWN_FOLDERS.iter().map(|name| (name, temporary)));
    command.envs([
        ("LANG", "C.UTF-8"),
        ("TERM", "dumb"),
        ("USERNAME", "student"),
    ]);
    command.envs(
        WINDOWS_VARIABLES
            .iter()
            .filter_map(|name| Some((name, std::env::var_os(name)?))),
    );

    let system = if cfg!(unix) {
        "/usr/local/bin:/usr/bin:/bin".into()
    } else {
        std::env::var_os("PATH").unwrap_or_default()
    };
    let own = program
        .parent()
        .filter(|folder| folder.is_absolute())
        .map(Path::to_owned);
    let ours = tools::this_program()
        .and_then(Path::parent)
        .map(Path::to_owned);
    let path = std::env::join_paths(
        own.into_iter()
            .chain(std::env::split_paths(&system))
            .chain(ours),
    );
    command.env("PATH", path.unwrap_or(system));
    command.envs(
        invocation
            .variables
            .iter()
            .map(|(name, value)| (name, value)),
    );
    command
}
