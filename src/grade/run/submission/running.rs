//! A student's program in conversation: its output as text, and how it ended.

use std::io;
use std::path::PathBuf;
use std::process::ExitStatus;

use super::StagedSubmission;
use super::stage;
use crate::grade::dialogue::{
    Breach, Doubt, File, Program, ProgramState, Reply, Stop, Submission, question,
};
use crate::grade::run::language::missing;
use crate::grade::run::process::{self, Process, ProcessEvent};
use crate::text::phrase;

/// How many of the assignment's fixed answers may be given in a row.
const MOST_FIXED_ANSWERS: usize = 20;
/// A question is looked for in this many bytes at the end of the output.
const QUESTION_BYTES: usize = 400;

/// A shell's exit status for a file that is not marked as a program.
const NOT_EXECUTABLE: i32 = 126;

/// One run of a submission, in a folder of its own.
pub struct RunningProgram<'a> {
    // Declared first, so that the program is gone before its folder is removed.
    pub process: Process,
    pub folder: RunFolder,
    pub submission: &'a StagedSubmission<'a>,
    pub args: Vec<String>,
    /// The files that it was given on top of its own.
    pub given: Vec<File>,
    pub typed: Vec<String>,
}

/// The folder of one run, which is removed with it.
pub struct RunFolder(pub PathBuf);

impl RunFolder {
    pub fn copy(&self) -> PathBuf {
        self.0.join("copy")
    }

    pub fn temporary(&self) -> PathBuf {
        self.0.join("tmp")
    }

    /// The copy's path differs from run to run, and would make two reports of one fault differ.
    fn without_own_path(&self, output: String) -> String {
        if !output.contains(std::path::MAIN_SEPARATOR) {
            return output;
        }
        output.replace(&*self.copy().to_string_lossy(), ".")
    }
}

impl Drop for RunFolder {
    fn drop(&mut self) {
        stage::remove(&self.0);
    }
}

impl Program for RunningProgram<'_> {
    fn read(&mut self, is_known: &dyn Fn(&str) -> bool) -> Reply {
        let assignment = self.submission.assignment;
        let ends_in_a_known_question = |output: &[u8]| {
            let tail = plain(&output[output.len().saturating_sub(QUESTION_BYTES)..]);
            let question = question(&tail);
            !question.is_empty() && (is_known(question) || assignment.answer_to(question).is_some())
        };
        let (mut text, mut answered) = (String::new(), 0);
        let state = loop {
            let mut output = Vec::new();
            let event = self.process.wait(&mut output, &ends_in_a_known_question);
            let said = self.folder.without_own_path(plain(&output));
            text.push_str(self.without_echo(&said));
            if let Some(end) = self.end_of(event, &text) {
                break end;
            }
            self.submission.has_asked.set(true);
            let Some(answer) = assignment.answer_to(question(&said)) else {
                break ProgramState::Waiting;
            };
            if answered == MOST_FIXED_ANSWERS {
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
        self.process
            .send(format!("{line}{}", if cfg!(windows) { "\r\n" } else { "\n" }).as_bytes());
        self.typed.push(line.to_owned());
    }

    fn end_input(&mut self) {
        self.process.end_input();
    }

    fn typed(&self) -> &[String] {
        &self.typed
    }

    fn written(&self) -> Vec<File> {
        const MOST: usize = 32;
        // A program that catches its errors says nothing of a full disk.
        if let Err(error) = std::fs::write(self.folder.0.join("probe"), [0; 4096]) {
            self.submission
                .give_up(Doubt::new(format!("the temporary folder takes no more: {error}")));
        }
        let copy = self.folder.copy();
        let changed = stage::list(&copy).into_iter().filter_map(|name| {
            let file = File { bytes: stage::read(&copy.join(&name)).ok()?, name };
            let is_as_given = match self.given.iter().find(|given| given.name == file.name) {
                Some(given) => given.bytes == file.bytes,
                None => {
                    self.submission.built_file(&file.name).is_some_and(|bytes| bytes == file.bytes)
                }
            };
            (!is_as_given).then_some(file)
        });
        changed.take(MOST).collect()
    }
}

impl RunningProgram<'_> {
    /// How the run has ended, having `printed` this since the last answer, unless it waits for input.
    fn end_of(&self, event: io::Result<ProcessEvent>, printed: &str) -> Option<ProgramState> {
        let limits = self.submission.assignment.limits;
        let breach = match event {
            Ok(ProcessEvent::Waiting) => return None,
            Ok(ProcessEvent::Exited(status)) if status.success() => {
                return Some(ProgramState::Finished);
            }
            Ok(ProcessEvent::Exited(status)) => match self.our_part_in_exit(status, printed) {
                Some(reason) => return Some(self.abandon(reason)),
                None => process::breach_of(status),
            },
            Ok(ProcessEvent::TooSlow) => Breach::TooSlow(limits.time),
            Ok(ProcessEvent::TooMuchOutput) => Breach::TooMuchOutput(limits.output),
            Ok(ProcessEvent::TooMuchMemory) => Breach::TooMuchMemory(limits.memory),
            Ok(ProcessEvent::TooManyProcesses) => Breach::TooManyProcesses(limits.processes),
            Ok(ProcessEvent::Interrupted) => return Some(self.abandon("interrupted")),
            Err(error) => return Some(self.abandon(error)),
        };
        let stop = Stop::broke(breach, self.typed.last().map(String::as_str), printed);
        if stop.is_a_hang() {
            self.submission.note_hang(self.typed.is_empty().then_some(&self.args), &stop);
        }
        Some(ProgramState::Stopped(stop))
    }

    /// Why this machine or the assignment is to blame for an exit, if the program is not.
    fn our_part_in_exit(&self, status: ExitStatus, printed: &str) -> Option<String> {
        let is_bubblewraps =
            printed.starts_with("bwrap: ") && !printed.starts_with("bwrap: execvp .");
        if is_bubblewraps && self.typed.is_empty() {
            return Some(printed.trim().to_owned());
        }
        if status.code() == Some(NOT_EXECUTABLE) && self.submission.assignment.run.is_some() {
            let said = phrase::quote(printed.trim());
            return Some(format!(
                "the assignment's `run` cannot start what it has made, so compile under `build`: {said}"
            ));
        }
        missing::at_run_time(printed)
    }

    fn abandon(&self, reason: impl ToString) -> ProgramState {
        self.submission.give_up(Doubt::new(reason));
        ProgramState::Stopped(Stop::Abandoned)
    }

    /// Line editors echo an answer themselves.
    fn without_echo<'t>(&self, said: &'t str) -> &'t str {
        let rest = self.typed.last().and_then(|last| said.strip_prefix(last.as_str()));
        rest.filter(|rest| rest.starts_with('\n')).unwrap_or(said)
    }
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
