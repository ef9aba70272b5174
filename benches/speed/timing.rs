//! Runs whole commands, and times them.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

const ROUNDS: usize = 9;

pub struct Job {
    program: String,
    flags: String,
    input: PathBuf,
    may_be_invalid: bool,
}

impl Job {
    pub fn new(program: &str, flags: &str, input: &Path) -> Self {
        Self {
            program: program.to_owned(),
            flags: flags.to_owned(),
            input: input.to_owned(),
            may_be_invalid: false,
        }
    }

    pub fn ours(flags: &str, input: &Path) -> Self {
        Self::new(env!("CARGO_BIN_EXE_scoresheet"), flags, input)
    }

    /// Allows exit status 1.
    pub fn may_be_invalid(self) -> Self {
        Self { may_be_invalid: true, ..self }
    }

    /// Runs the job under `wrapper`, if there is one, and returns what it printed.
    fn run(&self, wrapper: &[&str], stdout: Stdio) -> Result<std::process::Output> {
        let mut words =
            wrapper.iter().copied().chain([self.program.as_str()]).chain(self.flags.split(' '));
        let program = words.next().unwrap_or_default();
        let mut command = Command::new(program);
        command.args(words).arg(&self.input).env("LC_ALL", "C").stdout(stdout);
        let output = command.output().with_context(|| format!("cannot run {program}"))?;
        let is_done =
            output.status.success() || (self.may_be_invalid && output.status.code() == Some(1));
        ensure!(
            is_done,
            "{program} failed: {}",
            String::from_utf8_lossy(&output.stderr).lines().last().unwrap_or_default()
        );
        Ok(output)
    }

    pub fn output(&self) -> Result<String> {
        Ok(String::from_utf8(self.run(&[], Stdio::piped())?.stdout)?)
    }

    /// As GNU `time` measures it.
    pub fn peak_mebibytes(&self) -> Result<f64> {
        let kibibytes = self.run(&["time", "-f", "%M"], Stdio::null())?.stderr;
        Ok(String::from_utf8(kibibytes)?.trim().parse::<f64>()? / 1024.0)
    }

    fn seconds(&self) -> Result<f64> {
        let began = Instant::now();
        self.run(&[], Stdio::null())?;
        Ok(began.elapsed().as_secs_f64())
    }
}

/// Each job's median wall-clock seconds. The jobs take turns, after a round that warms the caches.
pub fn in_turns<const N: usize>(jobs: [&Job; N]) -> Result<[f64; N]> {
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..=ROUNDS {
        for (job, times) in jobs.iter().zip(&mut times) {
            times.push(job.seconds()?);
        }
    }
    Ok(times.map(|mut times| {
        times[1..].sort_by(f64::total_cmp);
        times[1 + ROUNDS / 2]
    }))
}
