//! A student's program in conversation: its output as text, and how it ended.

use std::process::ExitStatus;
use std::{fs, io};

use super::built::{Built, LaunchError};
use super::history::History;
use super::hosts::{Hosts, Lent};
use super::{Runner, stage};
use crate::grade::assignment::Assignment;
use crate::grade::dialogue::{Breach, File, Program, ProgramState, Reply, Stop, clock, question};
use crate::grade::run::Trouble;
use crate::grade::run::language::missing;
use crate::grade::run::process::{self, ProcessEvent};

/// How many of the assignment's fixed answers may be given in a row.
const MAX_FIXED_ANSWERS: usize = 20;
/// How many of the files that a program writes are read back.
const MAX_WRITTEN_FILES: usize = 32;
/// A question is looked for in this many bytes at the end of the output.
const QUESTION_BYTES: usize = 400;
const ENTER: &str = if cfg!(windows) { "\r\n" } else { "\n" };

/// A shell's exit status for a file that is not marked as a program.
const NOT_EXECUTABLE: i32 = 126;

/// One run of a submission, in a folder of its own.
pub struct RunningProgram<'a> {
    site: Lent<'a>,
    assignment: &'a Assignment,
    built: &'a Built,
    history: &'a History,
    args: Vec<String>,
    /// The files that it was given on top of its own.
    given: Vec<File>,
    typed: Vec<String>,
}

impl<'a> RunningProgram<'a> {
    /// Starts a fresh copy of `built` that also holds `files`.
    pub fn start(
        runner: &Runner<'a>,
        built: &'a Built,
        history: &'a History,
        hosts: &'a Hosts,
        args: &[String],
        files: &[File],
    ) -> Result<Self, LaunchError> {
        let given = built.with_respellings(files);
        let seed = runner.next_seed(clock::set_by(files));
        Ok(Self {
            site: hosts.begin_run(runner, built, &given, args, seed)?,
            assignment: runner.assignment(),
            built,
            history,
            args: args.to_owned(),
            given,
            typed: Vec::new(),
        })
    }

    /// The next thing that happens, and what the program says until then.
    fn wait(&mut self, is_known: &dyn Fn(&str) -> bool) -> (io::Result<ProcessEvent>, String) {
        let mut output = Vec::new();
        let event = self.site.process.wait(&mut output, &|output| {
            ends_in_a_known_question(output, self.assignment, is_known)
        });
        (event, self.without_own_path(plain(&output)))
    }

    /// How the run has ended, having `printed` this since the last answer, unless it waits for input.
    fn end_of(&self, event: io::Result<ProcessEvent>, printed: &str) -> Option<ProgramState> {
        let limits = self.assignment.limits;
        let breach = match event {
            Ok(ProcessEvent::Waiting) => return None,
            Ok(ProcessEvent::Exited(status)) if status.success() => {
                return Some(ProgramState::Finished);
            }
            Ok(ProcessEvent::Exited(status)) => match self.our_part_in_exit(status, printed) {
                Some(trouble) => return Some(self.abandon(trouble)),
                None => process::breach_of(status),
            },
            Ok(ProcessEvent::TooSlow) => Breach::TooSlow(limits.time),
            Ok(ProcessEvent::TooMuchOutput) => Breach::TooMuchOutput(limits.output),
            Ok(ProcessEvent::TooMuchMemory) => Breach::TooMuchMemory(limits.memory),
            Ok(ProcessEvent::TooManyProcesses) => Breach::TooManyProcesses(limits.processes),
            Ok(ProcessEvent::Interrupted) => return Some(self.abandon(Trouble::Interrupted)),
            Err(error) => return Some(self.abandon(error.into())),
        };
        let stop = Stop::broke(breach, self.typed.last().map(String::as_str), printed);
        if stop.is_a_hang() {
            self.history.note_hang(&self.args, &self.typed, &stop);
        }
        Some(ProgramState::Stopped(stop))
    }

    /// Why this machine or the assignment is to blame for an exit, if the program is not.
    fn our_part_in_exit(&self, status: ExitStatus, printed: &str) -> Option<Trouble> {
        let is_bubblewraps =
            printed.starts_with("bwrap: ") && !printed.starts_with("bwrap: execvp .");
        if is_bubblewraps && self.typed.is_empty() {
            return Some(Trouble::System(printed.trim().to_owned()));
        }
        if status.code() == Some(NOT_EXECUTABLE) && self.assignment.run.is_some() {
            return Some(Trouble::BuiltByRun(printed.trim().to_owned()));
        }
        missing::at_run_time(printed).map(Trouble::Lack)
    }

    fn abandon(&self, trouble: Trouble) -> ProgramState {
        self.history.give_up(trouble);
        ProgramState::Stopped(Stop::Abandoned)
    }

    /// The copy's path differs from run to run, and would make two reports of one fault differ.
    fn without_own_path(&self, output: String) -> String {
        if !output.contains(std::path::MAIN_SEPARATOR) {
            return output;
        }
        output.replace(&*self.site.folder.copy().to_string_lossy(), ".")
    }

    /// Line editors echo an answer themselves.
    fn without_echo<'t>(&self, said: &'t str) -> &'t str {
        let rest = self.typed.last().and_then(|last| said.strip_prefix(last.as_str()));
        rest.filter(|rest| rest.starts_with('\n')).unwrap_or(said)
    }

    /// Whether the run began with `file` just as it is.
    fn began_with(&self, file: &File) -> bool {
        match self.given.iter().find(|given| given.name == file.name) {
            Some(given) => given.bytes == file.bytes,
            None => self.built.has(file),
        }
    }
}

impl Program for RunningProgram<'_> {
    fn read(&mut self, is_known: &dyn Fn(&str) -> bool) -> Reply {
        let (mut text, mut answered) = (String::new(), 0);
        let state = loop {
            let (event, said) = self.wait(is_known);
            text.push_str(self.without_echo(&said));
            if let Some(end) = self.end_of(event, &text) {
                break end;
            }
            self.history.note_question();
            let Some(answer) = self.assignment.answer_to(question(&said)) else {
                break ProgramState::Waiting;
            };
            if answered == MAX_FIXED_ANSWERS {
                let (question, answer) = (question(&said).to_owned(), answer.to_owned());
                break ProgramState::Stopped(Stop::KeepsAsking { question, answer });
            }
            self.send(answer);
            text.push('\n');
            answered += 1;
        };
        Reply { text, state }
    }

    fn send(&mut self, line: &str) {
        self.site.process.send(format!("{line}{ENTER}").as_bytes());
        self.typed.push(line.to_owned());
    }

    fn end_input(&mut self) {
        self.site.process.end_input();
    }

    fn typed(&self) -> &[String] {
        &self.typed
    }

    fn written(&self) -> Vec<File> {
        // A program that catches its errors says nothing of a full disk.
        let probe = self.site.folder.path().join("probe");
        if let Err(error) = fs::write(&probe, [0; 4096]).and_then(|()| fs::remove_file(&probe)) {
            self.history.give_up(Trouble::DiskFull(error.to_string()));
        }
        let copy = self.site.folder.copy();
        let names = stage::list(&copy).into_iter();
        let files = names
            .filter_map(|name| Some(File { bytes: stage::read(&copy.join(&name)).ok()?, name }));
        files.filter(|file| !self.began_with(file)).take(MAX_WRITTEN_FILES).collect()
    }
}

/// Whether the grader or the assignment's `[answers]` can answer the end of `output`.
fn ends_in_a_known_question(
    output: &[u8],
    assignment: &Assignment,
    is_known: &dyn Fn(&str) -> bool,
) -> bool {
    let tail = plain(&output[output.len().saturating_sub(QUESTION_BYTES)..]);
    let question = question(&tail);
    !question.is_empty() && (is_known(question) || assignment.answer_to(question).is_some())
}

/// Output without a terminal's control sequences. A cleared screen starts a new line.
pub fn plain(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    if memchr::memchr3(0x1b, b'\r', 0x0c, bytes).is_none() {
        return text.into_owned();
    }
    let text = text.replace("\x1b[2J", "\n").replace("\r\n", "\n").replace(['\r', '\x0c'], "\n");
    anstream::adapter::strip_str(&text).to_string()
}

#[cfg(test)]
mod tests {
    #[test]
    fn colours_go_and_bad_bytes_stay_visible() {
        assert_eq!(
            super::plain(b"\x1b[2J\x1b[0;0H\x1b[31ma1\x1b[0m \xa3\r\nok"),
            "\na1 \u{fffd}\nok"
        );
    }
}
