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
        return Some(needs(&format!("the Python module `{name}`, which is not installed")));
    }
    if output.contains("NameError: name 'raw_input' is not defined") {
        return Some(needs(PYTHON_2));
    }
    if let Some(line) = pattern!(r".*(TclError: .*display|HeadlessException).*").find(output) {
        return Some(needs(&format!("a display: {}", line.as_str().trim())));
    }
    let elsewhere = pattern!(
        r#"(?x) .*( module\ '(ctypes|os)'\ has\ no\ attribute\ '(windll|WinDLL|startfile)'
            | cannot\ import\ name\ '(windll|WinDLL|startfile)' | ImportError:\ .*shared\ object
            | Cannot\ run\ program\ "cmd | UnsupportedClassVersionError
            | (DllNotFound|PlatformNotSupported)Exception | Could\ not\ load\ file\ or\ assembly
            | \bat\ System\.ConsolePal\. | console\ input\ has\ been\ redirected ).*"#
    );
    if let Some(line) = elsewhere.find(output) {
        return Some(needs(&format!("what this machine lacks: {}", line.as_str().trim())));
    }
    space(output)
}

/// What a build that failed with `output` needed. `is_newest` says that we know no newer compiler.
pub fn at_build_time(found: &FoundProgram, output: &str, is_newest: bool) -> Option<String> {
    let garbled = found.sources().find_map(|source| Some((&source.origin, source.undecodable?)));
    if let Some((name, undecodable)) = garbled {
        return Some(format!("the program does not compile, and in `{name}`, {undecodable}"));
    }
    if let Some(library) = library(found, output) {
        return Some(needs(&format!("`{library}`, which is not installed")));
    }
    other_tools(found, output, is_newest).map(needs).or_else(|| space(output))
}

fn needs(what: &str) -> String {
    format!("the program needs {what}")
}

/// The compiler, system or exam board's file for which the program was written, if we lack it.
fn other_tools(found: &FoundProgram, output: &str, is_newest: bool) -> Option<&'static str> {
    if found.language.claims(".py") && found.mentions(pattern!(r"(?-u)\braw_input *\(")) {
        Some(PYTHON_2)
    } else if found.mentions(pattern!(r"(?i)#include *.(windows|conio)\.h"))
        && pattern!("undefined reference|declared|unknown type|not name a type").is_match(output)
    {
        Some("more of `windows.h` or `conio.h` than we can stand in for")
    } else if lacks_aqas_console(found) {
        Some("AQA's `Console.java`, which was not handed in; an assignment's `files` can supply it")
    } else if pattern!(r"'My' is not declared|not a member of '([^']*\.)?My'").is_match(output) {
        Some("a part of VB's `My` that only Visual Studio builds")
    } else if pattern!(r"(is a|are a) preview feature|not supported in -source").is_match(output) {
        Some("a newer JDK")
    } else if !is_newest && is_newer_csharp(found, output) {
        Some("the .NET SDK (`dotnet`): it looks like newer C# than Mono builds")
    } else {
        None
    }
}

fn lacks_aqas_console(found: &FoundProgram) -> bool {
    found.language.claims(".java")
        && found.mentions(pattern!(r"(?-u)\b(new +(AQA)?Console\d* *\(|Console\.[a-z]\w*\()"))
        && !found.mentions(pattern!(r"(?-u)\bclass +(AQA)?Console"))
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
    let mut libraries = complaint.captures_iter(output).filter_map(|complaint| {
        let (whole, [name]) = complaint.extract();
        // Only an import makes Pascal look for a unit.
        if whole.starts_with("Can't") { Some(name) } else { imported_as(name, &imports) }
    });
    libraries.find(|library| !is_a_slip(library)).map(str::to_owned)
}

/// The library that a compiler means by `name`. `None` if it is not imported, as with `system.out`.
fn imported_as<'a>(name: &'a str, imports: &'a [String]) -> Option<&'a str> {
    let import =
        imports.iter().find(|import| format!(".{import}.").contains(&format!(".{name}.")))?;
    Some(if name.contains('.') { name } else { import })
}

/// Whether `library` is a misspelling of one that every installation has.
fn is_a_slip(library: &str) -> bool {
    let library = library.to_lowercase();
    // Turbo C++ has `iostream.h`, which is two edits from `iostream`.
    let max_edits = if library.ends_with(".h") { 1 } else { 2 };
    library.starts_with("java.")
        || STANDARD.iter().any(|known| strsim::osa_distance(&library, known) <= max_edits)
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

#[cfg(test)]
mod tests {
    #[test]
    fn a_misspelt_standard_library_is_the_students_slip() {
        for library in ["java.utl", "Sytem.IO", "stdo.h"] {
            assert!(super::is_a_slip(library), "{library}");
        }
        for library in ["Newtonsoft.Json", "iostream.h"] {
            assert!(!super::is_a_slip(library), "{library}");
        }
    }
}
