//! Confinement by the kernel alone. Landlock says which files a command may open, and `seccomp`
//! forbids the system calls that would get round that.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, make_bitflags,
};
use rustix::fs::{Mode, OFlags};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::seccomp::{Filters, Signals};
use super::{Commands, Confinement, DEVICES, Invocation, SYSTEM};

/// The newest version whose rights we know. An older kernel enforces those that it has.
const VERSION: ABI = ABI::V6;
const READ: BitFlags<AccessFs> = make_bitflags!(AccessFs::{Execute | ReadFile | ReadDir});
const READ_AND_WRITE: BitFlags<AccessFs> =
    make_bitflags!(AccessFs::{ReadFile | WriteFile | Truncate | IoctlDev});

/// What runtimes read to learn about the machine. Some fail if such a file is there but is refused.
const MACHINE_FACTS: &[&str] = &[
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system/cpu",
    "/etc/crypto-policies",
    "/etc/ssl/openssl.cnf",
];

struct Landlock {
    private: Vec<PathBuf>,
    /// What every command may read.
    system: Vec<PathBuf>,
    filters: Filters,
}

/// The confinement that hides `private`, if this kernel has Landlock.
pub fn open(private: &[PathBuf], commands: Commands) -> io::Result<Box<dyn Confinement>> {
    if strict().handle_access(AccessFs::from_all(ABI::V1)).is_err() {
        return Err(io::Error::other("this kernel has no Landlock"));
    }
    let signals = match strict().scope(Scope::Signal) {
        Ok(_) => Signals::LeftToLandlock,
        Err(_) => Signals::ToItselfOnly,
    };
    let mut system = readable_parts(SYSTEM.iter().chain(MACHINE_FACTS), private);
    if commands == Commands::Assignments {
        // A script may start a runtime, which reads `/proc/self` under a number that we cannot know.
        // Landlock still refuses the memory, variables and open files of processes outside.
        system.push("/proc".into());
    }
    Ok(Box::new(Landlock { private: private.to_owned(), system, filters: Filters::new(signals)? }))
}

/// A ruleset that fails on what the kernel lacks, and so tells what it has.
fn strict() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}

impl Confinement for Landlock {
    fn name(&self) -> &'static str {
        "Landlock"
    }

    fn command(
        &self,
        invocation: &Invocation,
        copy: &Path,
        temporary: &Path,
    ) -> io::Result<Command> {
        let rules =
            self.rules(&invocation.readable, [copy, temporary]).map_err(io::Error::other)?;
        let mut filters = self.filters.clone();
        let mut command = invocation.command(copy, temporary);
        // SAFETY: between a fork and an exec only system calls may be made. `confine` takes no lock,
        // and allocates nothing unless it fails.
        #[allow(unsafe_code, reason = "a process can only confine itself")]
        unsafe {
            command.pre_exec(move || confine(rules.try_clone()?, &mut filters));
        }
        Ok(command)
    }

    fn suits_hosts(&self) -> bool {
        true
    }
}

impl Landlock {
    fn rules(
        &self,
        toolchain: &[PathBuf],
        writable: [&Path; 2],
    ) -> Result<RulesetCreated, RulesetError> {
        let everything = AccessFs::from_all(VERSION);
        let mut rules = Ruleset::default()
            .handle_access(everything)?
            .scope(Scope::from_all(VERSION))?
            .create()?;
        for path in self.system.iter().chain(&readable_parts(toolchain, &self.private)) {
            allow(&mut rules, path, READ)?;
        }
        for device in DEVICES {
            allow(&mut rules, Path::new(device), READ_AND_WRITE)?;
        }
        for folder in writable {
            allow(&mut rules, folder, everything & !(AccessFs::MakeChar | AccessFs::MakeBlock))?;
        }
        Ok(rules)
    }
}

/// Grants `access` to `path` and all that is below it, if it exists.
fn allow(
    rules: &mut RulesetCreated,
    path: &Path,
    access: BitFlags<AccessFs>,
) -> Result<(), RulesetError> {
    if let Ok(opened) = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) {
        rules.add_rule(PathBeneath::new(opened, access))?;
    }
    Ok(())
}

/// Confines the calling process, which has been forked and is about to become the command.
fn confine(mut rules: RulesetCreated, filters: &mut Filters) -> io::Result<()> {
    allow(&mut rules, Path::new("/proc/self"), READ).map_err(io::Error::other)?;
    // This lets it open `/dev/stdin` at a terminal. It fails on a pipe, which needs no rule.
    let _ = (&mut rules).add_rule(PathBeneath::new(rustix::stdio::stdin().as_fd(), READ_AND_WRITE));
    if rules.restrict_self().map_err(io::Error::other)?.ruleset == RulesetStatus::NotEnforced {
        return Err(io::ErrorKind::Unsupported.into());
    }
    // In containers we are often root, whose powers would outlast the exec.
    let none = CapabilitySet::empty();
    rustix::thread::set_capabilities(
        None,
        CapabilitySets { effective: none, permitted: none, inheritable: none },
    )?;
    filters.apply()
}

/// Paths that together cover `roots`, but for anything `private` inside them.
///
/// Landlock can grant a folder but not take a part of it back. So a folder that holds something
/// private, as `/usr` holds `/usr/src/app`, is replaced by its other entries.
fn readable_parts(
    roots: impl IntoIterator<Item = impl AsRef<Path>>,
    private: &[PathBuf],
) -> Vec<PathBuf> {
    let mut pending: Vec<PathBuf> =
        roots.into_iter().filter_map(|root| root.as_ref().canonicalize().ok()).collect();
    let mut parts = Vec::new();
    while let Some(path) = pending.pop() {
        if !private.iter().any(|private| private.starts_with(&path) && *private != path) {
            parts.push(path);
            continue;
        }
        let entries = path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        // A link would grant whatever it leads to.
        pending.extend(entries.filter(|entry| !entry.is_symlink() && !private.contains(entry)));
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_inside_a_system_folder_is_left_out_of_it() {
        let folder = tempfile::tempdir().unwrap();
        let usr = folder.path().canonicalize().unwrap();
        for name in ["bin", "src/linux", "src/app/class"] {
            std::fs::create_dir_all(usr.join(name)).unwrap();
        }
        std::os::unix::fs::symlink(usr.join("src/app"), usr.join("shortcut")).unwrap();
        let mut parts = readable_parts([&usr], &[usr.join("src/app")]);
        parts.sort();
        assert_eq!(parts, [usr.join("bin"), usr.join("src/linux")]);
    }
}
