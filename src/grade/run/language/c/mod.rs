//! Builds a program in C or C++.
//!
//! A course's folder holds other exercises too, so the first build has only the program's own file.
//! When that fails, the compiler's complaints say what to change: see [`Build::amend`].

mod includes;
mod outline;

use std::io;

use regex::Regex;

use super::tools::Tool;
use super::{OURS, Project, Recipe, SourceFile, invoke, native, pattern};
use crate::grade::run::process::Invocation;

/// What the two languages do not share.
pub struct Dialect {
    /// As `-x` wants it.
    name: &'static str,
    /// The standard, and what makes newer compilers take what courses and their compilers let pass.
    flags: &'static [&'static str],
    /// A pattern for a complaint of the compiler's, and the flags that may answer it.
    remedies: &'static [(&'static str, &'static [&'static str])],
}

pub const C: Dialect = Dialect {
    name: "c",
    flags: &[
        "-std=gnu11",
        "-fcommon",
        "-Wno-error=implicit-function-declaration",
        "-Wno-error=implicit-int",
        "-Wno-error=int-conversion",
        "-Wno-error=incompatible-pointer-types",
        "-Wno-incompatible-function-pointer-types",
        "-Wno-return-mismatch",
    ],
    remedies: &[(
        // These are keywords in C23, which GCC 15 takes by default. Older compilers need headers.
        r"(?-u:error: )[^\n]*(?-u:\b(bool|true|false|nullptr)\b)|constexpr|static_assert",
        &["-includestdbool.h", "-includeassert.h", "-Dnullptr=((void*)0)", "-std=gnu2x"],
    )],
};

pub const CPP: Dialect = Dialect {
    name: "c++",
    flags: &[
        // The last that the compiler knows counts, and the MinGW of schools' editors is old.
        "-std=gnu++1y",
        "-std=gnu++1z",
        "-std=gnu++20",
        "-Wno-sign-compare",
        "-Wno-narrowing",
        // A function that lacks its `return` would otherwise crash.
        "-fno-unreachable-traps",
    ],
    remedies: &[
        // A variable called `size`, `data` or `byte`, beside `using namespace std`.
        ("is ambiguous", &["-std=gnu++11"]),
        // Other systems' `<iostream>` brings these along.
        (
            "error",
            &[
                "-includealgorithm",
                "-includeclimits",
                "-includecstring",
                "-includectime",
                "-includelimits",
            ],
        ),
    ],
};

const FLAGS: &[&str] = &[
    "-Wall",
    "-Wno-unused",
    "-fpermissive",
    "-Wno-error=return-type",
    #[cfg(not(windows))]
    "-Dscanf_s=scanf",
];
/// An unset variable would otherwise hold part of an address, which differs from run to run.
const FILL_VARIABLES: &str = "-ftrivial-auto-var-init=pattern";
const PROMPTS: &str =
    if cfg!(windows) { include_str!("prompts_windows.c") } else { include_str!("prompts.c") };
const NO_WARNINGS: &str = "-w";

pub fn is_entry(source: &SourceFile, _: &[SourceFile]) -> bool {
    pattern!(r"(?-u)\bmain\s*\(").is_match(&outline::code(&source.text))
}

pub fn recipe(
    project: &Project<'_>,
    tools: &[Tool],
    dialect: &'static Dialect,
) -> io::Result<Option<Recipe>> {
    let entry = &project.found.entry;
    add_headers(project)?;
    project.source_arguments()?;
    includes::respell(project.folder)?;
    let ours = [PROMPTS, project.support.c_source].concat();
    let (given, spare) = given_and_spare(project);
    let sources = [entry].into_iter().chain(&given).map(SourceFile::argument);
    let (program, filling): (_, &[&str]) = if project.is_plain {
        (format!("./{OURS}-plain{}", std::env::consts::EXE_SUFFIX), &[])
    } else {
        (native::executable(project), &[FILL_VARIABLES])
    };
    let mut build = Build {
        compiler: tools[0].clone(),
        dialect,
        flags: [FLAGS, filling, dialect.flags].concat(),
        folder: format!("./{}", entry.folder()),
        program: program.clone(),
        sources: sources.chain([project.add_source("prompts.c", &ours)?]).collect(),
        spare,
    };
    Ok(Some(Recipe {
        suits_pipes: !project.found.mentions(pattern!(r"(?-u)\b(termios|ioctl)\.h")),
        announces: cfg!(windows),
        fills_variables: !project.is_plain,
        build: Some(build.invocation()),
        amend: Some(Box::new(move |output| build.amend(output).then(|| build.invocation()))),
        run: native::run(program, &tools[0].readable),
        ..Recipe::default()
    }))
}

/// Supplies the headers of the course's library.
fn add_headers(project: &Project<'_>) -> io::Result<()> {
    for (name, text) in project.support.headers {
        project.add_source(name, text)?;
        // A copy of the library's header is no use without the library.
        let copy = project.found.entry.beside(name);
        let path = project.folder.join(&copy);
        if path.is_file() && !path.with_extension("c").is_file() {
            project.write(&copy, text)?;
        }
    }
    Ok(())
}

/// The teacher's sources, which are always built, and the student's others, the likeliest first.
fn given_and_spare(project: &Project<'_>) -> (Vec<SourceFile>, Vec<SourceFile>) {
    let entry = &project.found.entry;
    let helpers = project.found.helpers.iter().cloned();
    let helpers = helpers.filter(|helper| helper.folder().starts_with(entry.folder()));
    let (given, mut spare): (Vec<_>, Vec<_>) =
        helpers.partition(|helper| project.given.iter().any(|file| file.name == helper.name));
    // Of two that define the same name, the other is mostly an old copy.
    spare.sort_by_key(|helper| {
        let is_included = entry.text.contains(&format!("\"{}.h\"", helper.stem()));
        (!is_included, helper.name.len())
    });
    (given, spare)
}

/// A compiler's command, which changes with each failure.
struct Build {
    compiler: Tool,
    dialect: &'static Dialect,
    flags: Vec<&'static str>,
    /// The program's own, whose headers a makefile lets it name in angle brackets.
    folder: String,
    program: String,
    sources: Vec<String>,
    /// The sources that the program has not been found to need.
    spare: Vec<SourceFile>,
}

impl Build {
    fn invocation(&self) -> Invocation {
        let flags = self.flags.iter().copied();
        let words = flags.chain(["-I", OURS, "-idirafter", &self.folder]);
        let words = words.chain(["-o", &self.program, "-x", self.dialect.name]);
        let sources = self.sources.iter().map(String::as_str);
        invoke(&self.compiler, words.chain(sources).chain(["-lm"]))
    }

    /// Answers the `output` of a failed build, and says whether there is anything new to try.
    fn amend(&mut self, output: &str) -> bool {
        self.drop_unknown_flags(output)
            || self.add_missing_sources(output)
            || self.try_a_remedy(output)
            || self.hide_warnings(output)
    }

    fn try_a_remedy(&mut self, output: &str) -> bool {
        let mut remedies = self.dialect.remedies.iter();
        let remedy = remedies.find(|(complaint, flags)| {
            Regex::new(complaint).expect("the pattern is valid").is_match(output)
                && !self.flags.contains(&flags[0])
        });
        let Some((_, flags)) = remedy else {
            return false;
        };
        self.flags.extend(*flags);
        true
    }

    fn drop_unknown_flags(&mut self, output: &str) -> bool {
        let refusal = pattern!(r"error: (unrecognized|unknown argument|unsupported).*");
        let is_refused =
            |flag: &str| refusal.find_iter(output).any(|line| line.as_str().contains(flag));
        let before = self.flags.len();
        self.flags.retain(|flag| *flag == NO_WARNINGS || !is_refused(flag));
        self.flags.len() < before
    }

    fn add_missing_sources(&mut self, output: &str) -> bool {
        // As the linkers of GNU, LLVM and Apple put it.
        let missing = pattern!(
            r#"undefined (?:reference to .|symbol: )(?:vtable for )?(?:\w+::)*~?(\w+)|"_?(?:\w+::)*(\w+)[^"]*", referenced"#
        );
        let mut added: Vec<SourceFile> = Vec::new();
        for (_, [name]) in missing.captures_iter(output).map(|found| found.extract()) {
            let defines = |source: &SourceFile| outline::defines(&source.text, name);
            if !added.iter().any(defines)
                && let Some(index) = self.spare.iter().position(defines)
            {
                added.push(self.spare.remove(index));
            }
        }
        self.sources.extend(added.iter().map(SourceFile::argument));
        !added.is_empty()
    }

    /// Only the first lines of a failure are shown, and warnings would crowd out the errors.
    fn hide_warnings(&mut self, output: &str) -> bool {
        let helps = output.contains("warning") && !self.flags.contains(&NO_WARNINGS);
        if helps {
            self.flags.push(NO_WARNINGS);
        }
        helps
    }
}
