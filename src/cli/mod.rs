//! Arguments to library calls, a file for each command.
//!
//! Each command's struct is its arguments, and its `run` calls a job and prints a report. `flags`
//! has the groups that commands share. An error that reaches [`run`] is exit status 2.

mod check;
mod convert;
mod doctor;
mod explain;
mod flags;
mod generate;
mod grade;
mod moves;
mod new;
mod play;
mod reference;
mod solve;
mod stats;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::io::output;
use crate::jobs::batch::Tally;
use crate::text::escape;

/// Checks and converts saved games, and marks students' programs: AQA's 2019 board game (Dame), checkers, Fifteen, tic-tac-toe and gomoku.
#[derive(Parser)]
#[command(name = "scoresheet", bin_name = "scoresheet", version, max_term_width = 100, args_override_self = true, after_help = AFTER_HELP)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  scoresheet check handins/                              Check every save and game in a folder
  scoresheet convert handins/ --to aqa --out-dir saves   Convert them to the skeleton's saves
  scoresheet grade aqa --class handins --out-dir marked  Mark a class's programs
  scoresheet replay game3.txt                            Show the final board and the result
  scoresheet explain 2                                   What AQA's \"Error 2\" means

Exit status: 0 if everything is valid, 1 if something is invalid, 2 if the job could not be done.";

#[derive(Subcommand)]
enum Command {
    Check(check::Check),
    Convert(convert::Convert),
    Grade(grade::Grade),
    Doctor(doctor::Doctor),
    Replay(check::Replay),
    Stats(stats::Stats),
    Explain(explain::Explain),
    Moves(moves::Moves),
    New(new::New),
    Play(play::Play),
    Generate(generate::Generate),
    Solve(solve::Solve),
    Completions(reference::Completions),
    Man(reference::Man),
    Schema(reference::Schema),
}

/// How a command ended, worst last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Valid = 0,
    Invalid = 1,
    /// The job could not be done, and the reason has been printed.
    Failed = 2,
}

impl Exit {
    /// The status of a run over records.
    fn of(tally: &Tally) -> anyhow::Result<Self> {
        if tally.records() + tally.unchosen == 0 && !tally.has_more_elsewhere {
            let skipped = crate::text::phrase::count(tally.skipped, "file");
            let hint = if tally.skipped == 0 {
                String::new()
            } else {
                format!(" ({skipped} skipped; `--verbose` lists them)")
            };
            anyhow::bail!("no game record was found{hint}");
        }
        Ok(Self::after(tally.has_failed, tally.invalid == 0))
    }

    fn after(has_failed: bool, is_valid: bool) -> Self {
        match (has_failed, is_valid) {
            (true, _) => Self::Failed,
            (false, true) => Self::Valid,
            (false, false) => Self::Invalid,
        }
    }
}

/// Writes the whole of a command's output.
fn print(mut output: output::Output, bytes: impl AsRef<[u8]>) -> anyhow::Result<Exit> {
    io::Write::write_all(&mut output, bytes.as_ref())?;
    output.finish()?;
    Ok(Exit::Valid)
}

pub fn run() -> ExitCode {
    let exit = match CommandLine::try_parse_from(wild::args_os()) {
        Ok(line) => dispatch(line.command).unwrap_or_else(|error| fail(&error)),
        Err(usage) => explain_usage(&usage),
    };
    ExitCode::from(exit as u8)
}

fn dispatch(command: Command) -> anyhow::Result<Exit> {
    match command {
        Command::Check(command) => command.run(),
        Command::Replay(command) => command.run(),
        Command::Stats(command) => command.run(),
        Command::Explain(command) => command.run(),
        Command::Convert(command) => command.run(),
        Command::Moves(command) => command.run(),
        Command::New(command) => command.run(),
        Command::Grade(command) => command.run(),
        Command::Doctor(command) => command.run(),
        Command::Play(command) => command.run(),
        Command::Generate(command) => command.run(),
        Command::Solve(command) => command.run(),
        Command::Completions(command) => command.run(),
        Command::Man(command) => command.run(),
        Command::Schema(command) => command.run(),
    }
}

/// Prints help, the version or a usage error. An error may quote a file name that a wildcard matched.
fn explain_usage(usage: &clap::Error) -> Exit {
    if usage.use_stderr() {
        output::tell(&escape::terminal_lines(usage.render().to_string().trim_end()));
        return Exit::Failed;
    }
    usage.print().map_or_else(|error| fail(&error.into()), |()| Exit::Valid)
}

fn fail(error: &anyhow::Error) -> Exit {
    let is_closed_pipe = |cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe;
    // The reader has seen enough and needs no message, but the rest was never checked.
    if error.chain().filter_map(|cause| cause.downcast_ref()).any(is_closed_pipe) {
        return Exit::Failed;
    }
    output::tell(&format!("error: {}", escape::terminal_lines(&format!("{error:#}"))));
    Exit::Failed
}
