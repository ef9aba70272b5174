//! The one table of languages: how to tell each, build it and run it.
//!
//! `detect` finds a submission's programs, even in `disguise`, and `tools` what a [`Toolchain`] needs.
//! The language's
//! own file then makes a [`Recipe`]; nothing is built here. On the way `paths` and `chance` adjust the
//! sources, and after a failure `missing` says whether this machine is to blame. `likeness` finds copies.

mod c;
mod chance;
mod detect;
mod disguise;
mod dotnet;
mod java;
mod likeness;
pub mod missing;
mod native;
mod paths;
mod python;
pub mod tools;

use std::ffi::OsString;
use std::io;
use std::path::Path;

pub use chance::SEED_VARIABLE;
pub use detect::{SourceFile, detect};
pub use disguise::stem;
pub use paths::Spellings;

use crate::grade::dialogue::File;
use crate::grade::games::Support;
use crate::grade::run::process::Invocation;
use crate::grade::run::process::{Limits, Wiring};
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

const fn by_system(
    linux: &'static str,
    macos: &'static str,
    windows: &'static str,
) -> &'static str {
    match (cfg!(windows), cfg!(target_os = "macos")) {
        (true, _) => windows,
        (_, true) => macos,
        _ => linux,
    }
}

const GET_PYTHON: &str = "get it from https://www.python.org/downloads";
const GET_JDK: &str = "get one from https://adoptium.net";
const GET_MONO: &str = "get it from https://www.mono-project.com, and add its `bin` folder to PATH";
const GET_DOTNET: &str = "get it from https://dotnet.microsoft.com/download";
const GET_PASCAL: &str = "get it from https://www.freepascal.org";
const GET_CLANG: &str = "run `xcode-select --install`";
const GET_MINGW: &str = "get GCC from https://www.mingw-w64.org, and add its `bin` folder to PATH";

pub const LANGUAGES: &[Language] = &[
    Language {
        name: "Python",
        extensions: &["py", "pyw"],
        signature: r"(?ms)^def [[:word:]]+ *\(.*[^[:word:]]input *\(",
        is_entry: python::is_entry,
        adjustments: &[],
        quoting: Quoting::Python,
        sample: Some(("main.py", "print('ready')")),
        wiring: Wiring::Pipes,
        toolchains: &[Toolchain {
            needs: &[&["python3", "python", "py"]],
            package: "Python 3 (`python3`)",
            remedy: by_system("run `sudo apt install python3`", GET_PYTHON, GET_PYTHON),
            recipe: python::recipe,
        }],
    },
    Language {
        name: "Java",
        extensions: &["java"],
        signature: r"static +void +main *\( *String",
        is_entry: java::is_entry,
        adjustments: &[SHORT_SLEEP],
        quoting: Quoting::C,
        sample: Some((
            "Main.java",
            "class Main { public static void main(String[] a) { System.out.println(\"ready\"); } }",
        )),
        wiring: Wiring::Pipes,
        toolchains: &[Toolchain {
            needs: &[&["javac"]],
            package: "a JDK (`javac` and `java`)",
            remedy: by_system("run `sudo apt install default-jdk-headless`", GET_JDK, GET_JDK),
            recipe: java::recipe,
        }],
    },
    Language {
        name: "C#",
        extensions: &["cs"],
        signature: r"static +(void|int) +Main *\(",
        is_entry: dotnet::is_entry,
        adjustments: dotnet::ADJUSTMENTS,
        quoting: Quoting::C,
        sample: Some((
            "Main.cs",
            "class P { static void Main() { System.Console.WriteLine(\"ready\"); } }",
        )),
        wiring: Wiring::Pipes,
        // Mono builds and starts faster; the SDK knows the newer language.
        toolchains: &[
            Toolchain {
                needs: &[&["mcs"], &["mono"]],
                package: "Mono (`mcs` and `mono`)",
                remedy: by_system("run `sudo apt install mono-mcs`", GET_MONO, GET_MONO),
                recipe: dotnet::mono,
            },
            Toolchain {
                needs: &[&["dotnet"]],
                package: "the .NET SDK (`dotnet`)",
                remedy: GET_DOTNET,
                recipe: dotnet::csharp,
            },
        ],
    },
    Language {
        name: "VB.NET",
        extensions: &["vb"],
        signature: r"(?m)^[ \t]*(Public )?Sub Main *\(",
        is_entry: dotnet::is_entry,
        adjustments: dotnet::ADJUSTMENTS,
        quoting: Quoting::Basic,
        sample: Some((
            "Main.vb",
            "Module P\nSub Main()\nConsole.WriteLine(\"ready\")\nEnd Sub\nEnd Module",
        )),
        wiring: Wiring::Pipes,
        toolchains: &[Toolchain {
            needs: &[&["dotnet"]],
            package: "the .NET SDK (`dotnet`)",
            remedy: GET_DOTNET,
            recipe: dotnet::visual_basic,
        }],
    },
    Language {
        name: "Pascal",
        extensions: &["pas", "dpr", "lpr", "pp"],
        signature: r"(?m)^(?i-u:program) +[[:word:]]+ *;",
        is_entry: native::is_pascal_entry,
        adjustments: native::PASCAL_ADJUSTMENTS,
        quoting: Quoting::Pascal,
        sample: Some(("main.pas", "program P; uses SysUtils; begin WriteLn('ready') end.")),
        wiring: Wiring::Terminal,
        toolchains: &[Toolchain {
            needs: &[&["fpc"]],
            package: "Free Pascal (`fpc`)",
            remedy: by_system(
                "run `sudo apt install fp-compiler fp-units-rtl`",
                GET_PASCAL,
                GET_PASCAL,
            ),
            recipe: native::pascal,
        }],
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++"],
        signature: r"(?ms)^#include *<(iostream|bits/stdc\+\+\.h)>.*\bmain *\(",
        is_entry: c::is_entry,
        // Only Microsoft's compiler takes this.
        adjustments: &[(r"(?-u)\bvoid(\s+main\s*\()", "int$1")],
        quoting: Quoting::C,
        sample: Some(("main.cpp", "#include <iostream>\nint main() { std::cout << \"ready\"; }")),
        wiring: Wiring::Terminal,
        toolchains: &[Toolchain {
            needs: &[&["c++", "g++", "clang++"]],
            package: "a C++ compiler (`c++`)",
            remedy: by_system("run `sudo apt install g++`", GET_CLANG, GET_MINGW),
            recipe: |project, tools| c::recipe(project, tools, &c::CPP),
        }],
    },
    Language {
        name: "C",
        extensions: &["c"],
        signature: r"(?m)^int\s+main *\(",
        is_entry: c::is_entry,
        adjustments: &[],
        quoting: Quoting::C,
        sample: Some((
            "main.c",
            "#include <stdio.h>\nint main(void) { puts(\"ready\"); return 0; }",
        )),
        wiring: Wiring::Terminal,
        toolchains: &[Toolchain {
            needs: &[&["cc", "gcc", "clang"]],
            package: "a C compiler (`cc`)",
            remedy: by_system("run `sudo apt install gcc libc6-dev`", GET_CLANG, GET_MINGW),
            recipe: |project, tools| c::recipe(project, tools, &c::C),
        }],
    },
];

impl Toolchain {
    /// The programs that it needs, if all of them are installed.
    pub fn tools(&self) -> Option<Vec<Tool>> {
        let find = |names: &&[&str]| names.iter().find_map(|name| tools::find(name));
        self.needs.iter().map(find).collect()
    }
}

/// A file that runs as it is. Looked for only when there is no source.
const READY_MADE: Language = Language {
    name: "executable",
    extensions: &[],
    signature: "",
    is_entry: |_, _| true,
    adjustments: &[],
    quoting: Quoting::C,
    sample: None,
    wiring: Wiring::Terminal,
    toolchains: &[Toolchain { needs: &[], package: "", remedy: "", recipe: native::ready_made }],
};

/// A program among a submission's files.
pub struct FoundProgram {
    pub language: &'static Language,
    pub entry: SourceFile,
    /// The language's sources that are not programs of their own.
    pub helpers: Vec<SourceFile>,
}

impl FoundProgram {
    fn sources(&self) -> impl Iterator<Item = &SourceFile> {
        std::iter::once(&self.entry).chain(&self.helpers)
    }

    /// Whether it was handed in as something other than a source.
    pub fn is_disguised(&self) -> bool {
        self.entry.name != self.entry.origin
    }

    pub fn as_written(&self) -> String {
        let texts = self.sources().map(|source| source.as_written.as_str());
        texts.collect::<Vec<_>>().join("\n")
    }

    /// The bytes in its sources.
    pub fn length(&self) -> usize {
        self.sources().map(|source| source.as_written.len()).sum()
    }

    /// Whether `other` is letter for letter the same.
    pub fn is_same(&self, other: &Self) -> bool {
        let texts = |found: &Self| {
            found.sources().map(|source| source.as_written.clone()).collect::<Vec<_>>()
        };
        !self.entry.as_written.is_empty() && texts(self) == texts(other)
    }

    fn mentions(&self, pattern: &regex::Regex) -> bool {
        self.sources().any(|source| pattern.is_match(&source.text))
    }

    pub fn spellings(&self) -> Spellings {
        let mut spellings = Spellings::default();
        // Python's `open` is taught to ignore case instead.
        if self.language.quoting != Quoting::Python {
            for source in self.sources() {
                spellings.add_source(&source.text, self.language.quoting);
            }
        }
        spellings
    }

    /// Whether any of its sources speaks of random numbers.
    pub fn uses_chance(&self) -> bool {
        self.mentions(pattern!(r"(?i-u)random|\b(s?rand|rnd|secrets)\b"))
    }

    /// Whether it seeds its random numbers as C and Pascal do, from a clock that counts seconds.
    pub fn is_seeded_by_the_second(&self) -> bool {
        pattern!(r"(?i-u)\b(srand(om|48)?|randomize)\b").is_match(&self.entry.text)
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
}

impl Project<'_> {
    fn sources(&self) -> impl Iterator<Item = &SourceFile> {
        self.found.sources()
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        crate::grade::run::submission::stage::write(&self.folder.join(name), text)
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
    /// The folder of the copy in which the program runs and looks for its files.
    pub home: String,
    /// Its build makes the program show its prompts without the terminal that its language needs.
    pub suits_pipes: bool,
    /// The program can announce its reads.
    pub announces: bool,
}

fn invoke<S: Into<OsString>>(tool: &Tool, arguments: impl IntoIterator<Item = S>) -> Invocation {
    let words =
        std::iter::once(tool.path.clone().into()).chain(arguments.into_iter().map(Into::into));
    Invocation { words: words.collect(), variables: Vec::new(), readable: tool.readable.clone() }
}

/// Whether a file's name says that it is a source in one of the languages.
pub fn is_source(name: &str) -> bool {
    LANGUAGES.iter().any(|language| language.claims(name))
}

impl Language {
    fn claims(&self, name: &str) -> bool {
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        crate::text::is_among(extension, self.extensions)
    }
}
