//! Python.

use std::io;

use super::{OURS, Project, Recipe, SourceFile, invoke, pattern};
use crate::grade::run::language::tools::Tool;

/// Compiles the first argument to the second, and our own module, so that no run has to. The variable
/// makes Python match that module by its text, since each copy has another date.
const COMPILE: &str = "import os, py_compile, sys
os.environ['SOURCE_DATE_EPOCH'] = '1'
py_compile.compile(sys.argv[4])
try: py_compile.compile(sys.argv[1], sys.argv[2], sys.argv[3], doraise=True)
except py_compile.PyCompileError as error: sys.exit(error.msg)";

/// A program starts in a module that no other imports, tests aside.
pub fn is_entry(source: &SourceFile, all: &[SourceFile]) -> bool {
    let mut others = all.iter().filter(|other| other.name != source.name);
    source.stem() != "__init__"
        && !others.any(|other| !other.name.contains("test") && imports(other, source.stem()))
}

fn imports(source: &SourceFile, module: &str) -> bool {
    let mut lines = pattern!(r"(?m-u)^[ \t]*(?:import|from) (?u:.*)").find_iter(&source.text);
    lines.any(|line| line.as_str().split([' ', ',', '.']).any(|word| word == module))
}

pub fn recipe(project: &Project<'_>, tools: &[Tool]) -> io::Result<Option<Recipe>> {
    let entry = &project.found.entry;
    project.source_arguments()?;
    let ours = entry.beside(&format!("{OURS}/sitecustomize.py"));
    project.write(&ours, include_str!("sitecustomize.py"))?;
    let compiled = format!("{OURS}.pyc");
    let build = invoke(
        &tools[0],
        [
            "-I",
            "-S",
            "-c",
            COMPILE,
            &entry.name,
            &entry.beside(&compiled),
            entry.file_name(),
            &ours,
        ],
    );
    let mut run = invoke(&tools[0], [compiled]);
    let variables = [
        ("PYTHONPATH", OURS),
        ("PYTHONUTF8", "1"),
        ("PYTHONHASHSEED", "0"),
        ("PYTHONDONTWRITEBYTECODE", "1"),
        // NumPy's idle threads spin, which looks like a program at work.
        ("OPENBLAS_NUM_THREADS", "1"),
    ];
    run.variables = variables.map(|(name, value)| (name, value.into())).into();
    Ok(Some(Recipe {
        build: Some(build),
        run,
        announces: true,
        home: entry.folder().to_owned(),
        ..Recipe::default()
    }))
}
