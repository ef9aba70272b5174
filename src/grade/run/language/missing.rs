//! Tells from a failure's output that this machine lacks something that the student's had.

use super::{FoundProgram, pattern};

/// Every installation has these, so a name close to one of them is the student's slip.
const STANDARD: &[&str] = &[
    "java.io",
    "java.util",
    "javax.swing",
    "system",
    "system.collections",
    "system.collections.generic",
    "system.diagnostics",
    "system.io",
    "system.linq",
    "system.text",
    "system.text.regularexpressions",
    "system.threading",
    "system.threading.tasks",
    "classes",
    "iostream",
    "stdio.h",
    "stdlib.h",
    "string.h",
    "strutils",
    "sysutils",
];

const PYTHON_2: &str = "Python 2, and we run only Python 3";

/// What a program that crashed with `output` needed, if the crash is not its own doing.
pub fn at_run_time(output: &str) -> Option<String> {
    let module = pattern!(r"(?m)^ModuleNotFoundError: No module named '([^']+)'");
    if let Some(found) = module.captures(output) {
        let name = found[1].trim_start_matches('_');
        return Some(format!(
            "the program needs the Python module `{name}`, which is not installed"
        ));
    }
    if output.contains("NameError: name 'raw_input' is not defined") {
        return Some(format!("the program needs {PYTHON_2}"));
    }
    let line = |pattern: &regex::Regex| Some(pattern.find(output)?.as_str().trim().to_owned());
    if let Some(line) = line(pattern!(r".*(TclError: .*display|HeadlessException).*")) {
        return Some(format!("the program needs a display: {line}"));
    }
    let elsewhere = pattern!(
        r#"(?x) .*( module\ '(ctypes|os)'\ has\ no\ attribute\ '(windll|WinDLL|startfile)'
            | cannot\ import\ name\ '(windll|WinDLL|startfile)' | ImportError:\ .*shared\ object
            | Cannot\ run\ program\ "cmd | UnsupportedClassVersionError
            | (DllNotFound|PlatformNotSupported)Exception | Could\ not\ load\ file\ or\ assembly
            | \bat\ System\.ConsolePal\. | console\ input\ has\ been\ redirected ).*"#
    );
    line(elsewhere)
        .map(|line| format!("the program needs what this machine lacks: {line}"))
        .or_else(|| space(output))
}

/// What a build that failed with `output` needed. `is_newest` says that we know no newer compiler.
pub fn at_build_time(found: &FoundProgram, output: &str, is_newest: bool) -> Option<String> {
    let needs = |what: &str| Some(format!("the program needs {what}"));
    let garbled = found.sources().find_map(|source| Some((&source.origin, source.undecodable?)));
    if let Some((name, undecodable)) = garbled {
        Some(format!("the program does not compile, and in `{name}`, {undecodable}"))
    } else if let Some(library) = library(found, output) {
        needs(&format!("`{library}`, which is not installed"))
    } else if found.language.claims(".py") && found.mentions(pattern!(r"(?-u)\braw_input *\(")) {
        needs(PYTHON_2)
    } else if found.mentions(pattern!(r"(?i)#include *.(windows|conio)\.h"))
        && pattern!("undefined reference|declared|unknown type|not name a type").is_match(output)
    {
        needs("more of `windows.h` or `conio.h` than we can stand in for")
    } else if found.language.claims(".java")
        && found.mentions(pattern!(r"(?-u)\b(new +(AQA)?Console\d* *\(|Console\.[a-z]\w*\()"))
        && !found.mentions(pattern!(r"(?-u)\bclass +(AQA)?Console"))
    {
        needs(
            "AQA's `Console.java`, which was not handed in; an assignment's `files` can supply it",
        )
    } else if pattern!(r"'My' is not declared|not a member of '([^']*\.)?My'").is_match(output) {
        needs("a part of VB's `My` that only Visual Studio builds")
    } else if pattern!(r"(is a|are a) preview feature|not supported in -source").is_match(output) {
        needs("a newer JDK")
    } else if !is_newest && is_newer_csharp(found, output) {
        needs("the .NET SDK (`dotnet`): it looks like newer C# than Mono builds")
    } else {
        space(output)
    }
}

fn space(output: &str) -> Option<String> {
    let full = pattern!("No space left on device|Disk quota exceeded|not enough space on the disk");
    let said = full.find(output)?.as_str();
    Some(format!("the temporary folder is full: {said}"))
}

/// A package, namespace, unit or header that the program imports and the compiler cannot find.
fn library(found: &FoundProgram, output: &str) -> Option<String> {
    let complaint = pattern!(
        r"package (\S+) does not exist|namespace name [`']([^']+)' (?:could not|does not)|Can't find unit (\S+)|error: '?([^\s':]+)(?:: No such file|' file not found)"
    );
    let import =
        pattern!(r"(?m-u)(?:\b(?:import|using) +(?:static +)?|#include *<)([\w./]+)\*? *[;>]");
    let imports = found.sources().flat_map(|it| import.captures_iter(&it.text));
    let imports: Vec<String> = imports.map(|import| import[1].to_owned()).collect();
    complaint.captures_iter(output).find_map(|complaint| {
        let (whole, [name]) = complaint.extract();
        let has_name = |import: &&String| format!(".{import}.").contains(&format!(".{name}."));
        let library = match imports.iter().find(has_name) {
            _ if whole.starts_with("Can't") => name,
            // Not an import, but a slip such as `system.out`.
            None => return None,
            Some(_) if name.contains('.') => name,
            Some(import) => import,
        };
        let lower = library.to_lowercase();
        // Turbo C++ has `iostream.h`.
        let most = if lower.ends_with(".h") { 1 } else { 2 };
        let is_near = |known: &&str| strsim::osa_distance(&lower, known) <= most;
        let is_slip = lower.starts_with("java.") || STANDARD.iter().any(is_near);
        (!is_slip).then(|| library.to_owned())
    })
}

fn is_newer_csharp(found: &FoundProgram, output: &str) -> bool {
    let syntax = pattern!(
        r#"(?x-u) \bnamespace\ [\w.]+\ *; | \bglobal\ using\b | \busing\ +\w+\ +\w+\ *= | \brecord\ +\w+\ *[({]
            | [\w)\]]\ +switch\s*\{ | \bnew\ *\( | \?\?= | \bstring\? | \)! [;.)] | \[\^ \w+ \] | \w\.\.[\w^]*\]
            | =\ *\[ | """ | @\$" | \binit; | \bis\ +(not\b|[<>]|[\w"']+\ +or\b)"#
    );
    // Mono's parser gives up on local functions, and its library lacks newer methods and overloads.
    let complaint = pattern!(
        r"CS(0453|0589|1644|8\d{3})|definition for `(M..By|Chunk|Order|Shuffle|GetItems|Next\w+|TrimEntries)'|CS1525: Unexpected symbol `\(', expecting `,', `;', or `='|CS150[12].*`(string|System)\."
    );
    found.mentions(syntax)
        || complaint.is_match(output)
        // Only newer projects do without these.
        || !found.mentions(pattern!(r"(?i-u)\busing +System *;"))
        || !found.mentions(pattern!(r"(?i-u)\bmain *\("))
}
