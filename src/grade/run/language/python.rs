//! Python.

use std::io;

use regex::Regex;

use super::missing::Lack;
use super::{FoundProgram, Host, OURS, Project, Recipe, SourceFile, invoke, pattern};
use crate::grade::run::language::tools::Tool;
use crate::grade::run::process::{Invocation, Separation};

/// Compiles the first argument to the second, and our own module, so that no run has to. The variable
/// makes Python match that module by its text, since each copy has another date. The student's other
/// modules are compiled only so that a syntax error in one is a failed build, and not a crash.
const COMPILE: &str = "import os, py_compile, sys
os.environ['SOURCE_DATE_EPOCH'] = '1'
py_compile.compile(sys.argv[4])
try:
    py_compile.compile(sys.argv[1], sys.argv[2], sys.argv[3], doraise=True)
    for module in sys.argv[5:]: py_compile.compile(module, sys.argv[4] + 'c', doraise=True)
except py_compile.PyCompileError as error:
    sys.exit(error.msg + '\\n(This is Python 3.%d.)' % sys.version_info[1])";

/// Patterns for the line or the message of a syntax error, each with the Python 3 that takes it.
const NEWER_SYNTAX: &[(&str, u32)] = &[
    (r"(?m)^ *match\b.*: *$", 10),
    (r"(?m)^ *except *\*", 11),
    // An f-string has its own quotes, or a backslash, between its braces.
    (r#"[fF]"[^"]*\{[^"}]*"[^"]*"[^}]*\}|[fF]'[^']*\{[^'}]*'[^']*'[^}]*\}"#, 12),
    (r"f-string expression part cannot include", 12),
    (r"(?m)^ *(type +[[:word:]]+ *[=\[]|(def|class) +[[:word:]]+\[)", 12),
    (r#"[ (=]t["']|multiple exception types must be parenthesized"#, 14),
];

/// Whether the `output` of a failed build complains of what a newer Python would take.
pub fn newer_syntax(output: &str) -> Option<Lack> {
    let installed = pattern!(r"This is Python 3\.([0-9]+)").captures(output)?[1].parse().ok()?;
    for &(syntax, needed) in NEWER_SYNTAX {
        if needed > installed && Regex::new(syntax).expect("the pattern is valid").is_match(output)
        {
            return Some(Lack::NewerPython { needed, installed });
        }
    }
    None
}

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

/// The student's modules that the program imports, itself or through another.
fn imported_modules(found: &FoundProgram) -> Vec<&SourceFile> {
    let mut reached = vec![&found.entry];
    let mut rest = Vec::from_iter(&found.helpers);
    while let Some(index) =
        rest.iter().position(|module| reached.iter().any(|source| imports(source, module.stem())))
    {
        reached.push(rest.remove(index));
    }
    reached.split_off(1)
}

pub fn recipe(project: &Project<'_>, tools: &[Tool]) -> io::Result<Option<Recipe>> {
    let entry = &project.found.entry;
    project.source_arguments()?;
    let ours = entry.beside(&format!("{OURS}/sitecustomize.py"));
    project.write(&ours, include_str!("sitecustomize.py"))?;
    let compiled = format!("{OURS}.pyc");
    let mut build = invoke(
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
    build.words.extend(imported_modules(project.found).iter().map(|it| it.argument().into()));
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
    if entry.origin.to_lowercase().ends_with(".ipynb") {
        run.variables.push(("SCORESHEET_NOTEBOOK", "1".into()));
    }
    Ok(Some(Recipe {
        build: Some(build),
        host: host(project, &run)?,
        run,
        announces: true,
        home: entry.folder().to_owned(),
        ..Recipe::default()
    }))
}

/// The command that forks the program that `run` would start, if that makes no difference to it.
fn host(project: &Project<'_>, run: &Invocation) -> io::Result<Option<Host>> {
    // The sandbox knows the host as the program, so a fork may be refused a look or a signal at itself.
    let addresses_itself = pattern!(r"(?-u)os\.(kill|abort)|\b(signal|psutil)\b|/proc/");
    if !project.wants_a_host || project.found.mentions(addresses_itself) {
        return Ok(None);
    }
    let name = project.found.entry.beside(&format!("{OURS}/scoresheet_host.py"));
    project.write(&name, include_str!("scoresheet_host.py"))?;
    let mut run = run.clone();
    run.variables.push(("SCORESHEET_HOST", "1".into()));
    Ok(Some(Host { run, separation: Separation::Forks }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn needed(line: &str, installed: u32) -> Option<u32> {
        let output = format!("    {line}\nSyntaxError: no\n(This is Python 3.{installed}.)");
        match newer_syntax(&output)? {
            Lack::NewerPython { needed, .. } => Some(needed),
            other => panic!("{other}"),
        }
    }

    #[test]
    fn syntax_is_newer_only_than_an_older_python() {
        for line in [r#"print(f"{cell["a"]}")"#, "type Row = list", "def first[T](row):"] {
            assert_eq!((needed(line, 11), needed(line, 12)), (Some(12), None), "{line}");
        }
        assert_eq!(needed("match key:", 9), Some(10));
        for slip in [r#"print(f"{cell")"#, "def main()", "type = 3 +"] {
            assert_eq!(needed(slip, 9), None, "{slip}");
        }
    }
}
