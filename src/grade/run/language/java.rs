//! Java.

use std::io;

use super::paths::Quoting;
use super::{FoundProgram, Host, Project, Recipe, SourceFile, invoke, pattern};
use crate::grade::run::language::tools::{self, Tool};
use crate::grade::run::process::Separation;

/// A JVM that starts quickly, leaves nothing in the temporary folder and adds nothing to the output.
const QUICK: [&str; 5] = [
    "-XX:-PrintWarnings",
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Xshare:auto",
];

const HOST: &str = "scoresheet_keys.Host";

const UTF_8: [&str; 3] =
    ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"];

/// An IDE writes an empty `main` into each new class, and that does not make it a program.
pub fn is_entry(source: &SourceFile, _: &[SourceFile]) -> bool {
    let empty_main = pattern!(r"(?-u)\bvoid\s+main\s*\([\w\s\[\].]*\)[\w\s,]*\{\s*\}");
    let Outline { main, is_compact, .. } = outline(&source.text);
    (main.is_some() || is_compact) && !empty_main.is_match(&Quoting::C.code(&source.text))
}

/// Whether the `output` of a failed build complains of what a newer JDK would take.
pub fn is_newer(found: &FoundProgram, output: &str) -> bool {
    let complaint = pattern!(
        r"(?x-u) (is|are)\ a\ preview\ feature | not\ supported\ in\ -source | \bimport\ module\b
            | '_'\ is\ a\ keyword | symbol:\ +(variable\ IO\b|method\ (getFirst|getLast|reversed)\(\))"
    );
    let wants_a_class = pattern!("class, interface, (or enum|enum, or record) expected");
    complaint.is_match(output)
        || (outline(&found.entry.text).is_compact && wants_a_class.is_match(output))
}

pub fn recipe(project: &Project<'_>, tools: &[Tool]) -> io::Result<Option<Recipe>> {
    // An older `java` from elsewhere cannot run what this compiler makes.
    let beside = tools[0].path.with_file_name("java");
    let Some(java) = tools::find(&beside.to_string_lossy()).or_else(|| tools::find("java")) else {
        return Ok(None);
    };
    let mut arguments: Vec<String> = QUICK.iter().map(|flag| format!("-J{flag}")).collect();
    arguments.extend(["-encoding", "UTF-8", "-nowarn", "-proc:none", "-d", "."].map(String::from));
    for source in project.sources() {
        arguments.push(write_source(project, source)?);
    }
    if project.must_announce {
        arguments.push(project.add_source("scoresheet_keys/Keys.java", include_str!("Keys.java"))?);
    }
    if project.wants_a_host {
        arguments.push(project.add_source("scoresheet_keys/Host.java", include_str!("Host.java"))?);
    }
    let class = main_class(&project.found.entry);
    // An address-space limit stops a JVM from starting.
    let heap = format!("-Xmx{}m", (project.limits.memory >> 21).max(16));
    let options = [&QUICK[..], &UTF_8, &[&heap, "-cp", "."]].concat();
    let start = |classes: &[&str]| invoke(&java, [&options, classes].concat());
    let host = Host { run: start(&[HOST, &class]), separation: Separation::Reloads };
    Ok(Some(Recipe {
        build: Some(invoke(&tools[0], arguments)),
        run: start(&[&class]),
        host: project.wants_a_host.then_some(host),
        announces: true,
        ..Recipe::default()
    }))
}

/// Writes `source` for the compiler, and returns its path.
fn write_source(project: &Project<'_>, source: &SourceFile) -> io::Result<String> {
    // A file renamed after its author must get its public class's name back.
    let name = match outline(&source.text).public {
        Some(class) if class != source.stem() => format!("{}/{class}.java", super::OURS),
        _ => source.argument(),
    };
    if project.must_announce {
        let input = pattern!(r"(?-u)\b(java\.lang\.)?System\.in\b");
        project.write(&name, &input.replace_all(&source.text, "scoresheet_keys.Keys.in"))?;
    } else if project.wants_a_host {
        let exit = pattern!(r"(?-u)\b(java\.lang\.)?System\.exit *\(");
        project.write(&name, &exit.replace_all(&source.text, format!("{HOST}.exit(")))?;
    } else {
        project.write(&name, &source.text)?;
    }
    Ok(name)
}

/// The full name of the class to run.
fn main_class(entry: &SourceFile) -> String {
    let Outline { package, main, public, is_compact } = outline(&entry.text);
    if is_compact {
        return entry.stem().to_owned();
    }
    let class = main.or(public).unwrap_or_else(|| entry.stem().to_owned());
    match package {
        Some(package) => format!("{package}.{class}"),
        None => class,
    }
}

#[derive(Debug, Default, PartialEq, Eq)]
struct Outline {
    package: Option<String>,
    /// The public top-level class.
    public: Option<String>,
    /// The top-level class that has `main`.
    main: Option<String>,
    /// It has `main` outside any class, as JDK 25 allows.
    is_compact: bool,
}

fn outline(text: &str) -> Outline {
    let tokens = pattern!(
        r#"(?s)//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[[:word:].$[^[:ascii:]]]+|[{};]"#
    );
    let mut outline = Outline::default();
    let (mut depth, mut previous, mut is_public, mut class) = (0, "", false, None);
    for token in
        tokens.find_iter(text).map(|token| token.as_str()).filter(|token| !token.starts_with('/'))
    {
        match (depth, previous, token) {
            (_, _, "{") => (depth, is_public) = (depth + 1, false),
            (_, _, "}") => depth -= 1,
            (0, _, "public") => is_public = true,
            (0, "package", name) => outline.package = Some(name.to_owned()),
            (0, "class" | "interface" | "enum" | "record", name) => {
                class = Some(name.to_owned());
                if is_public {
                    outline.public.get_or_insert_with(|| name.to_owned());
                }
            }
            (0, "void", "main") => outline.is_compact = true,
            (1, "void", "main") => outline.main = outline.main.or(class.clone()),
            _ => {}
        }
        previous = token;
    }
    outline
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_outline_passes_over_comments_strings_and_inner_classes() {
        let text = r#"/* public class Old { */ package a.b;
            public final class Helper { public class Inner {} String s = "}"; char c = '{'; }
            class Game { class Move {} // void main
                public static void main(String[] args) {} }"#;
        let named = |name: &str| Some(name.to_owned());
        assert_eq!(
            outline(text),
            Outline {
                package: named("a.b"),
                public: named("Helper"),
                main: named("Game"),
                is_compact: false
            }
        );
    }
}
