//! Programs that run without an interpreter: Pascal, those that come ready to run, and what C shares.

use std::io;
use std::path::PathBuf;

use super::{Adjustment, OURS, Project, Recipe, SHORT_SLEEP, SourceFile, invoke, pattern};
use crate::grade::run::language::tools::{self, Tool};
use crate::grade::run::process::Invocation;
use crate::grade::run::submission::stage;

/// Delphi's template names a resource file that is not handed in, and its units with a prefix.
pub const PASCAL_ADJUSTMENTS: &[Adjustment] =
    &[(r"(?i-u)\{\$R \*\.res\}|\bSystem\.(SysUtils|Classes|Math|StrUtils)\b", "$1"), SHORT_SLEEP];

pub fn is_pascal_entry(source: &SourceFile, _: &[SourceFile]) -> bool {
    !pattern!(r"(?im-u)^\s*unit\s+[\w.]+\s*;").is_match(&source.text)
}

pub fn pascal(project: &Project<'_>, tools: &[Tool]) -> io::Result<Option<Recipe>> {
    project.source_arguments()?;
    let unit = include_str!("scoresheetprompts.pas");
    project.add_source("scoresheetprompts.pas", unit)?;
    let program = executable(project);
    let build = invoke(
        &tools[0],
        [
            "-Mdelphi",
            "-Sc",
            "-l-",
            "-v0e",
            "-FE.",
            &format!("-Fu{OURS}"),
            "-FaScoresheetPrompts",
            &format!("-o{program}"),
            &project.found.entry.argument(),
        ],
    );
    let suits_pipes = !project.found.mentions(pattern!(r"(?i-u)\b(crt|keyboard|video)\s*[,;]"));
    Ok(Some(Recipe {
        suits_pipes,
        announces: suits_pipes,
        build: Some(build),
        run: run(program, &tools[0].readable),
        ..Recipe::default()
    }))
}

pub fn ready_made(project: &Project<'_>, _: &[Tool]) -> io::Result<Option<Recipe>> {
    let path = project.folder.join(&project.found.entry.name);
    stage::make_executable(&path)?;
    let mut run = run(format!("./{}", project.found.entry.name), &[]);
    if let Some(script) = stage::read(&path)?.strip_prefix(b"#!") {
        // A script may name its interpreter through `env`, which must find it in the sandbox too.
        let script = String::from_utf8_lossy(script);
        let line = script.lines().next().unwrap_or_default();
        if let ["/usr/bin/env", name] = line.split_whitespace().collect::<Vec<_>>()[..]
            && let Some(interpreter) = tools::find(name)
        {
            run = invoke(&interpreter, run.words);
        }
    }
    Ok(Some(Recipe { run, ..Recipe::default() }))
}

/// The source's name without its extension, unless a folder already has that name.
pub fn executable(project: &Project<'_>) -> String {
    let stem = project.found.entry.stem();
    let suffix =
        if project.folder.join(stem).is_dir() { ".exe" } else { std::env::consts::EXE_SUFFIX };
    format!("./{stem}{suffix}")
}

/// `libraries` are its compiler's, which it may load as it starts.
pub fn run(program: String, libraries: &[PathBuf]) -> Invocation {
    Invocation {
        words: vec![program.into()],
        variables: Vec::new(),
        readable: libraries.to_owned(),
    }
}
