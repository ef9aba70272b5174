//! A student's program in conversation: its output as text, and its misbehaviour as failures.

use std::path::PathBuf;

use super::StagedSubmission;
use super::stage;
use crate::grade::dialogue::{File, Program, ProgramState, Reply, Submission, question};
use crate::grade::marking::{Failure, Fault};
use crate::grade::run::language::missing;
use crate::grade::run::process::{self, Limits, Process, ProcessEvent};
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
        let fixed_answer = |question: &str| {
            assignment.answers.iter().find(|(pattern, _)| pattern.is_match(question))
        };
        let is_known = |output: &[u8]| {
            let tail = plain(&output[output.len().saturating_sub(QUESTION_BYTES)..]);
            let question = question(&tail);
            !question.is_empty() && (is_known(question) || fixed_answer(question).is_some())
        };
        let mut text = String::new();
        for answered in 0.. {
            let mut output = Vec::new();
            let event = self.process.wait(&mut output, &is_known);
            let said = self.folder.without_own_path(plain(&output));
            text.push_str(self.without_echo(&said));
            if matches!(event, Ok(ProcessEvent::Waiting)) {
                self.submission.has_asked.set(true);
            }
            let failure = match event {
                Ok(ProcessEvent::Waiting) => match fixed_answer(question(&said)) {
                    None => break,
                    Some((_, answer)) if answered < MOST_FIXED_ANSWERS => {
                        self.send(answer);
                        text.push('\n');
                        continue;
                    }
                    Some((_, answer)) => {
                        let (question, answer) =
                            (phrase::quote(question(&said)), phrase::quote(answer));
                        Failure::new(
                            Fault::Failed,
                            format!(
                                "the program keeps asking {question}, though it is answered with {answer}"
                            ),
                        )
                    }
                },
                Ok(ProcessEvent::Exited(status)) if status.success() => {
                    return Reply {
                        text,
                        state: ProgramState::Finished,
                    };
                }
                Ok(ProcessEvent::Exited(_))
                    if text.starts_with("bwrap: ")
                        && !text.starts_with("bwrap: execvp .")
                        && self.typed.is_empty() =>
                {
                    self.submission.give_up(text.trim().to_owned())
                }
                Ok(ProcessEvent::Exited(status))
                    if status.code() == Some(NOT_EXECUTABLE) && assignment.run.is_some() =>
                {
                    self.submission.give_up(format!(
                        "the assignment's `run` cannot start what it has made, so compile under `build`: {}",
                        phrase::quote(text.trim())
                    ))
                }
                Ok(ProcessEvent::Exited(_)) if let Some(lack) = missing::at_run_time(&text) => {
                    self.submission.give_up(lack)
                }
                Ok(ProcessEvent::Interrupted) => self.submission.give_up("interrupted".into()),
                Ok(event) => {
                    misbehaviour(event, assignment.limits, self.typed.last()).with_output(&text)
                }
                Err(error) => self.submission.give_up(error.to_string()),
            };
            if failure.fault == Fault::Timeout {
                let stalled = self.typed.is_empty().then_some(&self.args[..]);
                self.submission.note_hang(stalled, &failure);
            }
            return Reply { text, state: ProgramState::Stopped(Box::new(failure)) };
        }
        Reply { text, state: ProgramState::Waiting }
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
            self.submission.give_up(format!("the temporary folder takes no more: {error}"));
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
    /// Line editors echo an answer themselves.
    fn without_echo<'t>(&self, said: &'t str) -> &'t str {
        let rest = self.typed.last().and_then(|last| said.strip_prefix(last.as_str()));
        rest.filter(|rest| rest.starts_with('\n')).unwrap_or(said)
    }
}

fn misbehaviour(event: ProcessEvent, limits: Limits, last_typed: Option<&String>) -> Failure {
    let when = match last_typed.map(String::as_str) {
        None => "before it asked anything".to_owned(),
        Some("") => "after Enter was pressed".to_owned(),
        Some(line) => format!("after {} was typed", phrase::quote(line)),
    };
    let (fault, what) = match event {
        ProcessEvent::Exited(status) if process::wrote_too_much(status) => (
            Fault::OutputLimit,
            format!("wrote a file of more than {} MiB", Limits::FILE_SIZE >> 20),
        ),
        ProcessEvent::Exited(status) => (Fault::Crashed, process::describe_exit(status)),
        ProcessEvent::TooMuchOutput => (
            Fault::OutputLimit,
            format!("printed more than {} KiB without a question", limits.output >> 10),
        ),
        ProcessEvent::TooMuchMemory => {
            (Fault::Crashed, format!("took more than {} MiB of memory", limits.memory >> 20))
        }
        ProcessEvent::TooManyProcesses => {
            (Fault::Crashed, format!("started more than {} processes", limits.processes))
        }
        ProcessEvent::TooSlow | ProcessEvent::Waiting | ProcessEvent::Interrupted => (
            Fault::Timeout,
            format!("neither asked a question nor ended within {} s", limits.time.as_secs_f64()),
        ),
    };
    Failure::new(fault, format!("{when}, the program {what}"))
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
