//! Finds compilers and interpreters, and the folders that they need in the sandbox.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{LazyLock, Mutex, PoisonError};

use crate::text::pattern;

/// The parts of an installation prefix that hold software rather than somebody's data.
const PREFIX_PARTS: &[&str] = &["bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg"];
/// Entries of `/etc` that a tool reads, by the start of the tool's name and of theirs.
const SETTINGS: &[(&str, &str)] =
    &[("java", "java"), ("mono", "mono"), ("mcs", "mono"), ("fpc", "fpc"), ("fpc", "fppkg")];

/// An installed program.
#[derive(Clone, Debug)]
pub struct Tool {
    pub path: PathBuf,
    /// What it needs to read.
    pub readable: Vec<PathBuf>,
}

/// Finds the program with this name or absolute path.
pub fn find(name: &str) -> Option<Tool> {
    static FOUND: LazyLock<Mutex<HashMap<String, Option<Tool>>>> = LazyLock::new(Mutex::default);
    let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
    found.entry(name.to_owned()).or_insert_with(|| locate(name)).clone()
}

/// The executable file with this absolute path, or the first of this name in a folder of `PATH`.
pub fn on_path(name: &str) -> Option<PathBuf> {
    std::path::absolute(which::which(name).ok()?).ok()
}

/// The running binary, which a submission may call for `scoresheet play`.
pub fn this_program() -> Option<&'static Path> {
    static PATH: LazyLock<Option<PathBuf>> = LazyLock::new(|| std::env::current_exe().ok());
    PATH.as_deref()
}

pub fn is_executable(path: &Path) -> bool {
    let Ok(metadata) = path.metadata() else {
        return false;
    };
    #[cfg(unix)]
    if std::os::unix::fs::PermissionsExt::mode(&metadata.permissions()) & 0o111 == 0 {
        return false;
    }
    metadata.is_file()
}

fn locate(name: &str) -> Option<Tool> {
    let named = match on_path(name) {
        Some(path) => path,
        None if name == env!("CARGO_PKG_NAME") => this_program()?.to_owned(),
        None => return None,
    };
    let name = named.file_stem()?.to_string_lossy().into_owned();
    if name.starts_with("python") || name == "py" {
        return locate_python(&named);
    }
    let named = unwrapped(&name, &named).unwrap_or(named);
    let real = if cfg!(windows) { named.clone() } else { named.canonicalize().ok()? };
    let mut readable = installation(&real);
    if name == "dotnet" {
        readable.extend(real.parent().map(Path::to_owned));
    }
    readable.extend(settings_of(&name));
    // Some programs act on the name that they are called by.
    let path = if real.file_name() == named.file_name() { real } else { named };
    readable.push(path.clone());
    Some(Tool { path, readable })
}

/// The entries of `/etc` that the tool called `name` reads.
fn settings_of(name: &str) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for (_, settings) in SETTINGS.iter().filter(|(tool, _)| name.starts_with(tool)) {
        let entries = Path::new("/etc").read_dir().into_iter().flatten().flatten();
        let entries =
            entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(settings));
        paths.extend(entries.map(|entry| entry.path()));
    }
    paths
}

/// Asks a wrapper, such as a version manager's script, where the real program is.
fn unwrapped(name: &str, named: &Path) -> Option<PathBuf> {
    let (sign, arguments, answer): (_, &[&str], _) = match name {
        "dotnet" => ("sdk", &["--list-sdks"], pattern!(r"\[(.+)sdk\]")),
        "javac" => (
            "../lib/jvm.cfg",
            &["-J-XshowSettings:properties", "-version"],
            pattern!(r"(?mR)java\.home = (.+?)(?:jre)?$"),
        ),
        _ => return None,
    };
    if named.canonicalize().ok()?.with_file_name(sign).exists() {
        return None;
    }
    let mut command = Command::new(named);
    let output = command.args(arguments).stdin(Stdio::null()).output().ok()?;
    let output = [output.stdout, output.stderr].concat();
    let home = PathBuf::from(&answer.captures(&String::from_utf8_lossy(&output))?[1]);
    let places = [home.join(name), home.join("bin").join(name)];
    places.into_iter().find_map(|path| which::which(path).ok())
}

/// Asks Python where it is, since version managers put a slow script in its place.
fn locate_python(named: &Path) -> Option<Tool> {
    let script = "import sys; assert sys.version_info[0] > 2
sys.stdout.buffer.write((sys.executable + '\\n' + sys.base_prefix).encode())";
    let output =
        Command::new(named).args(["-I", "-c", script]).stdin(Stdio::null()).output().ok()?;
    // Where there is no Python, Windows has a program of that name which only offers to install it.
    if !output.status.success() {
        return None;
    }
    let answer = String::from_utf8(output.stdout).ok()?;
    let (path, base) = answer.trim().split_once('\n')?;
    let path = PathBuf::from(path);
    // A virtual environment may hold a copy of the program, and not a link that leads to its library.
    let original = Path::new(base).join("bin/python3");
    if !path.is_absolute() {
        return None;
    }
    // The Microsoft Store's Python is a kind of link that cannot be followed.
    let places = path.canonicalize().into_iter().chain([path.clone(), original]);
    let readable = places.flat_map(|place| installation(&place)).collect();
    Some(Tool { path, readable })
}

/// The software that is installed along with `program`.
fn installation(program: &Path) -> Vec<PathBuf> {
    // A conda package may use any other in its environment.
    if let Some(environment) = program.ancestors().find(|folder| folder.join("conda-meta").is_dir())
    {
        let entries =
            environment.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        // The files at its top are settings, which may hold passwords.
        return entries.filter(|entry| entry.is_dir()).collect();
    }
    match program.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent) {
        Some(prefix) => {
            PREFIX_PARTS.iter().map(|part| prefix.join(part)).filter(|path| path.exists()).collect()
        }
        None => vec![program.to_owned()],
    }
}
