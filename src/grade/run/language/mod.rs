//! How to tell each language, build it and run it.
//!
//! `table` lists the languages. By it `detect` finds a submission's programs, even in `disguise` or
//! in a `notebook`; each is then `found`, with its sources chosen by `types` and adjusted by `paths`
//! and `chance`. `tools` finds what a [`Toolchain`] needs, and the language's own file makes a
//! [`Recipe`]; nothing is built here. After a failure, `missing` says whether this machine is to
//! blame. `likeness` finds copies.

mod c;
mod chance;
mod detect;
mod disguise;
mod dotnet;
mod found;
mod java;
mod likeness;
pub mod missing;
mod native;
mod notebook;
mod paths;
mod python;
mod table;
pub mod tools;
mod types;

use std::ffi::OsString;
use std::io;
use std::path::Path;

pub use chance::SEED_VARIABLE;
pub use detect::{NoProgram, detect};
pub use disguise::stem;
pub use found::{FoundProgram, SourceFile};
pub use likeness::{Token, TokenKind, tokens};
pub use paths::Spellings;
pub use table::LANGUAGES;

use crate::grade::dialogue::File;
use crate::grade::games::Support;
use crate::grade::run::process::{Invocation, Limits, Separation, Wiring};
use crate::grade::run::submission::stage;
use crate::text::pattern;
use paths::Quoting;
use tools::Tool;

/// The folder of a copy in which we put files of our own.
const OURS: &str = ".scoresheet";

/// A language that submissions can be written in.
pub struct Language {
    pub name: &'static str,
    extensions: &'static [&'static str],
    /// A pattern that tells a program in it from other text.
    signature: &'static str,
    /// Whether a source could be where the program starts, given all those in the language.
    is_entry: fn(&SourceFile, &[SourceFile]) -> bool,
    /// Its sources use one another by the names of their types, and must all be given to the compiler.
    links_by_type: bool,
    /// Made to our copy of its sources, for what works only at a desk or only on Windows.
    adjustments: &'static [Adjustment],
    quoting: Quoting,
    /// The name and text of a program that prints `ready`, on which to try a toolchain.
    pub sample: Option<(&'static str, &'static str)>,
    pub wiring: Wiring,
    /// Tried in order, until one builds the program.
    pub toolchains: &'static [Toolchain],
}

/// A regular expression, and what replaces it.
type Adjustment = (&'static str, &'static str);

/// A pause for effect, of at most ten seconds.
const SHORT_SLEEP: Adjustment = (r"(?i-u)\b(sleep|delay)\( *(\d{1,4}|10000) *\)", "${1}(0)");

/// Windows' `pause` command, which would take a key that we do not know it waits for.
const PAUSE_COMMAND: Adjustment = (
    r#"(?i)(\b(?:system|call|run|popen|shell|start|exec|process\w+) *\([^()\n]*?["'](?:cmd(?:\.exe)? +)?(?:/c +)?)pause\b"#,
    "${1}cd .",
);

/// One way to build a language's programs.
pub struct Toolchain {
    /// The programs that it needs, each under any of its names.
    pub needs: &'static [&'static [&'static str]],
    /// What to install when they are missing.
    pub package: &'static str,
    /// How to install that on this system.
    pub remedy: &'static str,
    /// Readies the folder, given those programs. `None` if the installation is incomplete.
    pub recipe: fn(&Project<'_>, &[Tool]) -> io::Result<Option<Recipe>>,
}

impl Toolchain {
    /// The programs that it needs, if all of them are installed.
    pub fn tools(&self) -> Option<Vec<Tool>> {
        self.needs.iter().map(|names| names.iter().find_map(|name| tools::find(name))).collect()
    }
}

/// What a recipe works from.
pub struct Project<'a> {
    /// Our copy, which the recipe may change.
    pub folder: &'a Path,
    pub found: &'a FoundProgram,
    /// The teacher's files, which are among those found.
    pub given: &'a [File],
    pub support: Support,
    pub limits: Limits,
    /// The program should announce its reads, since this system does not show them.
    pub must_announce: bool,
    /// The recipe's [`Host`] would be used.
    pub wants_a_host: bool,
    /// Unset variables are to hold whatever was in memory, as they do at the student's desk.
    pub is_plain: bool,
}

impl Project<'_> {
    fn sources(&self) -> impl Iterator<Item = &SourceFile> {
        self.found.sources()
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        stage::write(&self.folder.join(name), text)
    }

    /// Writes a file of ours into the copy, and returns its path there.
    fn add_source(&self, name: &str, text: &str) -> io::Result<String> {
        let path = format!("{OURS}/{name}");
        self.write(&path, text).map(|()| path)
    }

    /// Writes the sources back as plain UTF-8, which every compiler reads, and returns their paths.
    fn source_arguments(&self) -> io::Result<Vec<String>> {
        self.sources()
            .map(|source| self.write(&source.name, &source.text).map(|()| source.argument()))
            .collect()
    }
}

/// Given what a failed build printed, another to try.
type Amend = Box<dyn FnMut(&str) -> Option<Invocation>>;

/// The commands that build and run one program.
#[derive(Default)]
pub struct Recipe {
    pub build: Option<Invocation>,
    pub amend: Option<Amend>,
    pub run: Invocation,
    pub host: Option<Host>,
    /// The folder of the copy in which the program runs and looks for its files.
    pub home: String,
    /// Its build makes the program show its prompts without the terminal that its language needs.
    pub suits_pipes: bool,
    /// The program can announce its reads.
    pub announces: bool,
    /// Its build gives unset variables a value, so a plain one may behave in another way.
    pub fills_variables: bool,
}

/// A command that starts the language's runtime once, to run the program many times.
pub struct Host {
    pub run: Invocation,
    pub separation: Separation,
}

fn invoke<S: Into<OsString>>(tool: &Tool, arguments: impl IntoIterator<Item = S>) -> Invocation {
    let words =
        std::iter::once(tool.path.clone().into()).chain(arguments.into_iter().map(Into::into));
    Invocation { words: words.collect(), variables: Vec::new(), readable: tool.readable.clone() }
}

/// Whether a file's name says that it is a source in one of the languages.
pub fn is_source(name: &str) -> bool {
    Language::of_file(name).is_some()
}

impl Language {
    /// The language that the ending of `name` stands for.
    fn of_file(name: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.claims(name))
    }

    fn claims(&self, name: &str) -> bool {
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        crate::text::is_among(extension, self.extensions)
    }
}
