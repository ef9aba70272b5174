//! Runs the real binary in a scratch folder.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;

pub use crate::grade::harness::patched;

/// The program under test. When it is built for Wine, Cargo's path lacks a drive.
pub fn binary() -> &'static str {
    static PATH: LazyLock<PathBuf> =
        LazyLock::new(|| std::path::absolute(env!("CARGO_BIN_EXE_scoresheet")).unwrap());
    PATH.to_str().unwrap()
}

/// A path in the project.
pub fn project(relative: &str) -> String {
    let root = std::path::absolute(env!("CARGO_MANIFEST_DIR")).unwrap();
    format!("{}/{relative}", root.display())
}

/// A path in the corpus of real data, which only ignored tests may use.
pub fn corpus(relative: &str) -> String {
    let path = project(&format!("../shared/corpus/{relative}"));
    assert!(Path::new(&path).exists(), "{path} is missing");
    path
}

/// The rows of a tab-separated table in the corpus, by heading.
pub fn corpus_table(relative: &str) -> Vec<std::collections::HashMap<String, String>> {
    let reader = csv::ReaderBuilder::new().delimiter(b'\t').from_path(corpus(relative));
    reader.unwrap().deserialize().map(Result::unwrap).collect()
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Runs `command` with `input` on its standard input.
    pub fn of(command: &mut Command, input: impl AsRef<[u8]>) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        let output = std::thread::scope(|scope| {
            // The program may stop reading early.
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let [stdout, stderr] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert!(!stderr.contains("panicked"), "{stderr}");
        Self { code: output.status.code().unwrap_or(-1), stdout, stderr }
    }

    /// Standard output, after asserting exit status 0.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, 0, "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// A temporary folder that the binary runs in.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Every file in the folder, hidden ones too, sorted.
    pub fn files(&self) -> Vec<String> {
        let entries = walkdir::WalkDir::new(self.0.path())
            .sort_by_file_name()
            .into_iter()
            .map(Result::unwrap);
        let files = entries.filter(|entry| !entry.file_type().is_dir());
        files
            .map(|file| {
                file.path()
                    .strip_prefix(self.0.path())
                    .unwrap()
                    .to_string_lossy()
                    .replace('\\', "/")
            })
            .collect()
    }

    /// `program` in this folder. Tables are cached under `target`, and not in the user's own cache.
    pub fn program(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(self.0.path());
        command
            .env("SCORESHEET_CACHE", env!("CARGO_TARGET_TMPDIR"))
            .env_remove("GITHUB_STEP_SUMMARY");
        command
    }

    pub fn command(&self, args: &[&str]) -> Command {
        self.program(binary(), args)
    }

    pub fn run(&self, args: &[&str]) -> Run {
        self.pipe(args, "")
    }

    pub fn pipe(&self, args: &[&str], input: impl AsRef<[u8]>) -> Run {
        Run::of(&mut self.command(args), input)
    }

    /// The page as Chromium has it once its scripts have run.
    pub fn browse(&self, page: &str) -> String {
        let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
            --disable-component-update --disable-sync --user-data-dir=profile --dump-dom";
        let mut chromium = self.program("chromium", &flags.split(' ').collect::<Vec<_>>());
        #[cfg(unix)]
        chromium.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        Run::of(chromium.arg(page), "").ok()
    }
}

/// Runs the binary in an empty folder.
pub fn run(args: &[&str]) -> Run {
    Scratch::new().run(args)
}

/// Runs the binary in an empty folder, with `input` on standard input.
pub fn pipe(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    Scratch::new().pipe(args, input)
}

/// The JSON verdict of every record in `input`.
pub fn verdicts(flags: &[&str], input: impl AsRef<[u8]>) -> Vec<Value> {
    pipe(&[&["check", "--format", "jsonl", "-"], flags].concat(), input).json_lines()
}

/// The JSON verdict of the one record in `input`.
#[track_caller]
pub fn verdict(flags: &[&str], input: impl AsRef<[u8]>) -> Value {
    let mut all = verdicts(flags, input);
    assert_eq!(all.len(), 1, "{all:?}");
    all.remove(0)
}

/// The diagnostic codes of a JSON verdict, in order.
pub fn codes(verdict: &Value) -> Vec<&str> {
    verdict["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .map(|found| found["code"].as_str().unwrap())
        .collect()
}
