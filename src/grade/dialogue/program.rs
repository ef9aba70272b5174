//! A student's work as a game sees it. `run` implements these traits with real processes.

use super::Stop;

/// One student's work.
pub trait Submission {
    /// Starts the program in a fresh copy that also holds `files`. The first call builds it.
    fn launch(&self, args: &[String], files: &[File]) -> Result<Box<dyn Program + '_>, Stop>;

    /// The files handed in whose name matches `pattern`, in which `*` stands for any text.
    fn files(&self, pattern: &str) -> Vec<File>;

    /// Whether no file at all was handed in.
    fn is_empty(&self) -> bool;

    /// The program's sources as they were written, one after another.
    fn source(&self) -> String;

    /// Lets the clock's second change, if the program would otherwise draw the same random numbers.
    fn renew_chance(&self);

    /// Whether the program, once built, may draw random numbers.
    fn uses_chance(&self) -> bool;

    /// Our build of C fills each unset variable with a fixed wild value, which can hide a fault. While
    /// `play` runs, launches start a build that does not. It is not called if there is no such build.
    fn with_plain_build(&self, play: &mut dyn FnMut());

    /// Says that a hidden check is about to be run. From then on, trouble of ours may quote it.
    fn enter_hidden_check(&self);

    /// Adds a remark to the report, which does not change the mark.
    fn advise(&self, advice: String);
}

/// A running program. Dropping it ends the program and all that it started.
pub trait Program {
    /// What it prints until it next waits for input, or stops.
    ///
    /// `is_known` says whether a question is one that the caller can answer. That spares a wait
    /// where the system cannot tell that a process is reading. Questions in the assignment's
    /// `[answers]` are answered here and never reach the caller.
    fn read(&mut self, is_known: &dyn Fn(&str) -> bool) -> Reply;

    /// Types one line.
    fn send(&mut self, line: &str);

    /// Ends its input, as Ctrl-D would.
    fn end_input(&mut self);

    /// Every line typed so far, fixed answers included.
    fn typed(&self) -> &[String];

    /// The files in its folder that it has made or changed.
    fn written(&self) -> Vec<File>;
}

/// A file in a submission's folder.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct File {
    /// The path from that folder, with `/` between its parts.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

/// What a program printed after an answer.
#[derive(Clone, Debug)]
pub struct Reply {
    /// Standard output and standard error, without colours, carriage returns or echoed answers.
    pub text: String,
    /// Why it printed no more.
    pub state: ProgramState,
}

/// Why a program has stopped printing.
#[derive(Clone, Debug)]
pub enum ProgramState {
    /// It waits for input.
    Waiting,
    /// It exited with status 0.
    Finished,
    /// It crashed or passed a limit.
    Stopped(Stop),
}
