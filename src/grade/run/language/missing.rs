//! Tells from a failure's output that this machine lacks something that the student's had.

use super::{FoundProgram, java, pattern, python};
use crate::text::Undecodable;
use crate::text::phrase::quote;

/// Why a program may fail here, though it worked at the student's desk.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Lack {
    #[error("the program needs the Python module `{0}`, which is not installed")]
    Module(String),
    #[error("it asks for `{0}`, which is not installed, unless the name is misspelt")]
    Library(String),
    #[error("the program needs Python 2, and we run only Python 3")]
    Python2,
    #[error("it has syntax of Python 3.{needed}, and Python 3.{installed} is installed")]
    NewerPython { needed: u32, installed: u32 },
    #[error("the program seems to have type hints that need a newer Python than the one installed")]
    NewerHints,
    #[error("it is written for a newer JDK than the one that is installed")]
    NewerJdk,
    #[error(
        "the program has no `main` that this JDK can start; one without `static` or `String[]` needs JDK 25"
    )]
    NewerMain,
    #[error("it is written in C23, and needs a newer compiler than the one that is installed")]
    NewerC,
    #[error("it may be newer {language}, which needs {package}")]
    NewerToolchain { language: &'static str, package: &'static str },
    #[error("it needs more of `windows.h` or `conio.h` than we can stand in for")]
    WindowsHeaders,
    #[error(
        "it needs AQA's `Console.java`, which was not handed in; an assignment's `files` can supply it"
    )]
    AqasConsole,
    #[error("it needs a part of VB's `My` that only Visual Studio builds")]
    VisualStudio,
    /// This and the next two have the words in which the program's runtime complained.
    #[error("the program needs a display: {0}")]
    Display(String),
    #[error("the program needs what this machine lacks: {0}")]
    Other(String),
    #[error("the temporary folder is full: {0}")]
    Space(String),
    #[error("in `{name}`, {undecodable}")]
    Encoding { name: String, undecodable: Undecodable },
    /// A text file or a notebook may have been meant as notes, and not as the program.
    #[error("{} looks like a program in {language}, but may not be one", quote(name))]
    Source { name: String, language: &'static str },
}

/// What a program that crashed with `output` needed, if the crash is not its own doing.
pub fn at_run_time(output: &str) -> Option<Lack> {
    let module = pattern!(r"(?m)^ModuleNotFoundError: No module named '([^']+)'");
    if let Some(found) = module.captures(output) {
        return Some(Lack::Module(found[1].trim_start_matches('_').to_owned()));
    }
    if output.contains("NameError: name 'raw_input' is not defined") {
        return Some(Lack::Python2);
    }
    // `list[int]` needs Python 3.9, and `int | None` needs 3.10.
    let hint = pattern!(
        r"(?m)^TypeError: ('type' object is not subscriptable|unsupported operand .* \|: .*'(type|types\.GenericAlias)')"
    );
    if hint.is_match(output) {
        return Some(Lack::NewerHints);
    }
    if pattern!(r"(?m)^Error: Main method (not found|is not static) in class").is_match(output) {
        return Some(Lack::NewerMain);
    }
    if let Some(line) = pattern!(r".*(TclError: .*display|HeadlessException).*").find(output) {
        return Some(Lack::Display(line.as_str().trim().to_owned()));
    }
    let elsewhere = pattern!(
        r#"(?x) .*( module\ '(ctypes|os)'\ has\ no\ attribute\ '(windll|WinDLL|startfile)'
            | cannot\ import\ name\ '(windll|WinDLL|startfile)' | ImportError:\ .*shared\ object
            | Cannot\ run\ program\ "cmd | UnsupportedClassVersionError
            | (DllNotFound|PlatformNotSupported)Exception | Could\ not\ load\ file\ or\ assembly
            | \bat\ System\.ConsolePal\. | console\ input\ has\ been\ redirected ).*"#
    );
    if let Some(line) = elsewhere.find(output) {
        return Some(Lack::Other(line.as_str().trim().to_owned()));
    }
    space(output)
}

/// What a build that failed with `output` needed, if that can be seen.
pub fn at_build_time(found: &FoundProgram, output: &str) -> Option<Lack> {
    let garbled = found.sources().find_map(|source| Some((&source.origin, source.undecodable?)));
    if let Some((name, undecodable)) = garbled {
        return Some(Lack::Encoding { name: name.clone(), undecodable });
    }
    if let Some(library) = library(found, output) {
        return Some(Lack::Library(library));
    }
    let lack = other_version(found, output).or_else(|| other_tools(found, output));
    if lack.is_none() && found.is_disguised() {
        let name = found.entry.origin.clone();
        return Some(Lack::Source { name, language: found.language.name });
    }
    lack
}

/// The version of its language for which the program was written, if we lack it.
fn other_version(found: &FoundProgram, output: &str) -> Option<Lack> {
    let language = found.language;
    let is_python_2 = found.mentions(pattern!(r"(?-u)\braw_input *\("))
        || output.contains("Missing parentheses in call to");
    if language.claims(".py") && is_python_2 {
        Some(Lack::Python2)
    } else if language.claims(".py") {
        python::newer_syntax(output)
    } else if language.claims(".java") && java::is_newer(found, output) {
        Some(Lack::NewerJdk)
    } else if language.claims(".c") && pattern!(r"(?-u)\bconstexpr\b|#embed").is_match(output) {
        Some(Lack::NewerC)
    } else {
        None
    }
}

/// The system or the exam board's file for which the program was written, if we lack it.
fn other_tools(found: &FoundProgram, output: &str) -> Option<Lack> {
    if found.mentions(pattern!(r"(?i)#include *.(windows|conio)\.h"))
        && pattern!("undefined reference|declared|unknown type|not name a type").is_match(output)
    {
        Some(Lack::WindowsHeaders)
    } else if lacks_aqas_console(found) {
        Some(Lack::AqasConsole)
    } else if pattern!(r"'My' is not declared|not a member of '([^']*\.)?My'").is_match(output) {
        Some(Lack::VisualStudio)
    } else {
        space(output)
    }
}

fn lacks_aqas_console(found: &FoundProgram) -> bool {
    found.language.claims(".java")
        && found.mentions(pattern!(r"(?-u)\b(new +(AQA)?Console\d* *\(|Console\.[a-z]\w*\()"))
        && !found.mentions(pattern!(r"(?-u)\bclass +(AQA)?Console"))
}

fn space(output: &str) -> Option<Lack> {
    let full = pattern!("No space left on device|Disk quota exceeded|not enough space on the disk");
    Some(Lack::Space(full.find(output)?.as_str().to_owned()))
}

/// A package, namespace, unit or header that the program imports and the compiler cannot find.
fn library(found: &FoundProgram, output: &str) -> Option<String> {
    let unit_or_header =
        pattern!(r"Can't find unit (\S+)|error: '?([^\s':]+)(?:: No such file|' file not found)");
    if let Some(complaint) = unit_or_header.captures(output) {
        let (_, [name]) = complaint.extract();
        return Some(name.to_owned());
    }
    let package = pattern!(
        r"package (\S+) does not exist|namespace name [`']([^']+)' (?:could not|does not)"
    );
    let import = pattern!(r"(?-u)\b(?:import|using) +(?:static +)?([\w.]+)\*? *;");
    let imports = found.sources().flat_map(|it| import.captures_iter(&it.text));
    let imports: Vec<String> = imports.map(|import| import[1].to_owned()).collect();
    let mut names = package.captures_iter(output).map(|complaint| complaint.extract());
    names.find_map(|(_, [name])| imported_as(name, &imports)).map(str::to_owned)
}

/// The library that a compiler means by `name`. `None` if it is not imported, as with `system.out`.
fn imported_as<'a>(name: &'a str, imports: &'a [String]) -> Option<&'a str> {
    let import =
        imports.iter().find(|import| format!(".{import}.").contains(&format!(".{name}.")))?;
    Some(if name.contains('.') { name } else { import })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_type_hint_that_an_old_python_cannot_evaluate_is_not_the_students_fault() {
        for (error, is_a_hint) in [
            ("'type' object is not subscriptable", true),
            ("unsupported operand type(s) for |: 'type' and 'NoneType'", true),
            ("unsupported operand type(s) for |: 'str' and 'str'", false),
            ("'int' object is not subscriptable", false),
        ] {
            assert_eq!(at_run_time(&format!("TypeError: {error}")).is_some(), is_a_hint, "{error}");
        }
    }
}
