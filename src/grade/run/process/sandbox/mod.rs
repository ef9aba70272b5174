//! Keeps programs and compilers from the teacher's files, from other processes and from the network.
//!
//! The usual sandbox is the kernel's own, and needs nothing installed: `landlock` limits the files
//! that a program opens, and `seccomp` its system calls. `bubblewrap` gives two things that those
//! cannot. It works on a kernel without Landlock, and it has the private `/tmp`, loopback and
//! `chmod` that an assignment's own build tools may expect.

mod bubblewrap;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod landlock;
#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
#[path = "no_landlock.rs"]
mod landlock;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod seccomp;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, io};

use super::Invocation;
use bubblewrap::Bubblewrap;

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
const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];

/// Prints the first line of each file that it is given and can read.
const PROBE: &str =
    r#"for file; do (read -r line <"$file" && echo "$line") 2>/dev/null; done; exit 0"#;

/// Why there is no sandbox, and what to do about it.
#[derive(Debug)]
pub struct NoSandbox {
    pub reason: String,
    /// A sentence, and perhaps commands on the lines under it.
    pub remedy: &'static str,
}

/// Whose commands a sandbox will run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Commands {
    /// Those in our table of languages, which are known to work under Landlock.
    Ours,
    /// An assignment's `build` or `run`, which may start anything.
    Assignments,
}

/// A way to confine a command.
trait Confinement: Send + Sync {
    fn name(&self) -> &'static str;

    /// The command that runs `invocation`, and can write only in `copy` and `temporary`.
    fn command(
        &self,
        invocation: &Invocation,
        copy: &Path,
        temporary: &Path,
    ) -> io::Result<Command>;

    /// How many processes it adds to a program's own.
    fn helpers(&self) -> usize {
        0
    }

    /// Whether a run can leave nothing for the next but its processes and the files in its folders.
    fn suits_hosts(&self) -> bool {
        false
    }
}

/// A confinement that has been seen to work.
pub struct Sandbox(Box<dyn Confinement>);

impl Sandbox {
    /// Finds a sandbox that hides `private`, the home folder and the rest of `scratch`.
    pub fn open(
        private: impl IntoIterator<Item = PathBuf>,
        scratch: &Path,
        commands: Commands,
    ) -> Result<Self, NoSandbox> {
        if !cfg!(target_os = "linux") {
            return Err(NoSandbox {
                reason: "the sandbox needs Linux".into(),
                remedy: "for code that you do not trust, use a spare account or a virtual machine",
            });
        }
        let private = private.into_iter().chain(std::env::home_dir()).chain([scratch.to_owned()]);
        let private: Vec<PathBuf> = private.filter_map(|path| path.canonicalize().ok()).collect();
        if commands == Commands::Assignments
            && let Ok(sandbox) = Self::tried(Bubblewrap::open(&private), scratch)
        {
            return Ok(sandbox);
        }
        Self::tried(landlock::open(&private, commands), scratch).or_else(|of_landlock| {
            Self::tried(Bubblewrap::open(&private), scratch).map_err(|of_bubblewrap| NoSandbox {
                reason: format!("{of_landlock}, and {of_bubblewrap}"),
                remedy: bubblewrap::remedy(),
            })
        })
    }

    /// Trusts `confinement` only once a probe has read a file in its copy, and not one beside it.
    fn tried(confinement: io::Result<Box<dyn Confinement>>, scratch: &Path) -> io::Result<Self> {
        let confinement = confinement?;
        let folder = tempfile::tempdir_in(scratch)?;
        let (copy, secret) = (folder.path().join("copy"), folder.path().join("secret"));
        fs::create_dir(&copy)?;
        fs::write(copy.join("own"), "own\n")?;
        fs::write(&secret, "secret\n")?;

        let mut words = Vec::from(["/bin/sh", "-c", PROBE, "probe", "own"].map(Into::into));
        words.push(secret.into());
        let probe = Invocation { words, ..Invocation::default() };
        let output = confinement.command(&probe, &copy, &copy)?.stdin(Stdio::null()).output();
        let failure = match output {
            Ok(output) if output.stdout == b"own\n" => return Ok(Self(confinement)),
            Ok(output) if output.stdout.ends_with(b"secret\n") => {
                "it let a program read a file of ours".to_owned()
            }
            Ok(output) => String::from_utf8_lossy(&output.stderr).trim().to_owned(),
            Err(error) => error.to_string(),
        };
        Err(io::Error::other(format!("{} fails its trial ({failure})", confinement.name())))
    }

    /// `Landlock` or `bubblewrap`.
    pub fn name(&self) -> &'static str {
        self.0.name()
    }

    /// How many processes it adds to a program's own.
    pub fn helpers(&self) -> usize {
        self.0.helpers()
    }

    /// Whether one host can safely serve several runs inside it.
    pub fn suits_hosts(&self) -> bool {
        self.0.suits_hosts()
    }
}

/// The command that runs `invocation` in `copy`, with `temporary` for its temporary files.
pub fn command(
    sandbox: Option<&Sandbox>,
    invocation: &Invocation,
    copy: &Path,
    temporary: &Path,
) -> io::Result<Command> {
    match sandbox {
        Some(Sandbox(confinement)) => confinement.command(invocation, copy, temporary),
        None => Ok(invocation.command(copy, temporary)),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    struct Sieve;

    impl Confinement for Sieve {
        fn name(&self) -> &'static str {
            "a sieve"
        }

        fn command(
            &self,
            invocation: &Invocation,
            copy: &Path,
            temporary: &Path,
        ) -> io::Result<Command> {
            Ok(invocation.command(copy, temporary))
        }
    }

    #[test]
    fn a_sandbox_that_confines_nothing_is_not_trusted() {
        let scratch = tempfile::tempdir().unwrap();
        let refusal = Sandbox::tried(Ok(Box::new(Sieve)), scratch.path()).err().unwrap();
        assert!(refusal.to_string().contains("read a file of ours"), "{refusal}");
    }
}
