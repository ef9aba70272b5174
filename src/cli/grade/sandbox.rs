//! `grade --sandbox`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::ValueEnum;

use crate::grade::{Grader, NoSandbox};
use crate::text::{self, escape};

const RISK: &str = "without one, a program can read and change your files, the other hand-ins and any hidden checks";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum SandboxChoice {
    /// Use the sandbox; where there is none, ask at a terminal, and otherwise stop
    Auto,
    /// Grade nothing without it
    Require,
    /// Run programs with your own permissions
    Off,
}

impl SandboxChoice {
    /// Puts `grader` in a sandbox that hides `hidden`, unless the teacher has said otherwise.
    pub fn apply(
        self,
        grader: &mut Grader<'_>,
        hidden: impl IntoIterator<Item = PathBuf>,
    ) -> Result<()> {
        if self == Self::Off {
            return Ok(());
        }
        let Err(NoSandbox { reason, remedy }) = grader.enter_sandbox(hidden) else {
            return Ok(());
        };
        let problem = format!("there is no sandbox: {reason}\nnote: {RISK}\nhelp: {remedy}");
        let can_ask = self == Self::Auto && io::stdin().is_terminal() && io::stderr().is_terminal();
        if !can_ask {
            bail!("{problem}\nhelp: if you trust the programs, add `--sandbox off`");
        }
        if !is_confirmed(&format!(
            "warning: {problem}\nRun the programs without a sandbox? [y/N] "
        ))? {
            bail!("nothing was graded; `--sandbox off` runs programs without asking");
        }
        Ok(())
    }
}

/// Asks at the terminal. Anything but a yes is a no.
fn is_confirmed(question: &str) -> io::Result<bool> {
    write!(io::stderr(), "{}", escape::terminal_lines(question))?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(text::is_among(answer.trim(), &["y", "yes"]))
}
