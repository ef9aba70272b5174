//! Finds the programs among a submission's files.

use std::cmp::Reverse;
use std::path::Path;

use encoding_rs::Encoding;
use regex::Regex;

use super::disguise::{self, Undisguised};
use super::table::READY_MADE;
use super::{FoundProgram, LANGUAGES, Language, PAUSE_COMMAND, SourceFile, chance, paths, types};
use crate::grade::run::submission::stage;
use crate::text::{self, pattern, phrase};

/// Folders of an IDE's project that hold no source of the student's.
const NOT_SOURCE: &[&str] = &["Properties", "My Project", "backup", "__history", "__recovery"];
/// How many files are named where there is no program.
const MAX_NAMED: usize = 4;

/// Why there is no program to mark.
#[derive(Clone, Debug, thiserror::Error)]
pub enum NoProgram {
    #[error("nothing was handed in")]
    Nothing,
    #[error(
        "no program in {} was handed in, only {}",
        phrase::one_of(LANGUAGES.iter().map(|language| language.name)),
        some_of(.0)
    )]
    OnlyOtherFiles(Vec<String>),
}

/// The programs among the files `names` in `folder` that could be the one to mark, the likeliest
/// first. There is at least one. `main` is the usual name of its source.
pub fn detect(
    folder: &Path,
    names: &[String],
    main: Option<&str>,
    encoding: Option<&'static Encoding>,
) -> Result<Vec<FoundProgram>, NoProgram> {
    if names.is_empty() {
        return Err(NoProgram::Nothing);
    }
    let mut programs = programs_with_sources(folder, names, encoding);
    if programs.is_empty() {
        programs = names.iter().filter_map(|name| ready_made(folder, name)).collect();
    }
    if programs.is_empty() {
        return Err(NoProgram::OnlyOtherFiles(names.to_owned()));
    }
    keep_the_likeliest(&mut programs, main);
    Ok(programs)
}

fn programs_with_sources(
    folder: &Path,
    names: &[String],
    encoding: Option<&'static Encoding>,
) -> Vec<FoundProgram> {
    let all = sources(folder, names, encoding);
    let programs: Vec<FoundProgram> =
        all.iter().flat_map(|(language, sources)| programs_in(language, sources)).collect();
    if !programs.is_empty() {
        return programs;
    }
    // Sources without a starting point are still built, so that the compiler says what is wrong.
    for (language, sources) in &all {
        if let Some((first, rest)) = sources.split_first() {
            return vec![program(language, first, rest)];
        }
    }
    Vec::new()
}

/// A program for each of one language's `sources` that can be started.
fn programs_in(language: &'static Language, sources: &[SourceFile]) -> Vec<FoundProgram> {
    let (entries, helpers): (Vec<_>, Vec<_>) =
        sources.iter().cloned().partition(|source| (language.is_entry)(source, sources));
    let mut programs =
        Vec::from_iter(entries.iter().map(|entry| program(language, entry, &helpers)));
    if language.links_by_type {
        programs.iter_mut().for_each(|found| types::link(found, &entries));
    }
    // A Python module that another imports may be a program too.
    for module in helpers.iter().filter(|helper| helper.text.contains("__main__")) {
        let mut found = program(language, module, &helpers);
        found.helpers.retain(|helper| helper.name != module.name);
        programs.push(found);
    }
    programs
}

fn program(
    language: &'static Language,
    entry: &SourceFile,
    helpers: &[SourceFile],
) -> FoundProgram {
    let own = helpers.iter().filter(|helper| is_nearest(helper, entry, helpers));
    FoundProgram { language, entry: entry.clone(), helpers: own.cloned().collect() }
}

/// Of `helpers` that share a name, as in two copies of a project, each `entry` takes the nearest.
fn is_nearest(helper: &SourceFile, entry: &SourceFile, helpers: &[SourceFile]) -> bool {
    let namesakes = helpers.iter().filter(|other| other.file_name() == helper.file_name());
    let nearest =
        namesakes.min_by_key(|other| (Reverse(other.shared_folders(entry)), other.name.len()));
    helper.stem() == "__init__" || nearest.is_some_and(|nearest| nearest.name == helper.name)
}

/// The file `name` as a program, if it is a script or an executable.
fn ready_made(folder: &Path, name: &str) -> Option<FoundProgram> {
    let magic: &[&[u8]] =
        if cfg!(windows) { &[b"MZ"] } else { &[b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe"] };
    let bytes = stage::read(&folder.join(name)).ok()?;
    if !magic.iter().any(|magic| bytes.starts_with(magic)) {
        return None;
    }
    let entry = SourceFile { name: name.into(), origin: name.into(), ..SourceFile::default() };
    Some(program(&READY_MADE, &entry, &[]))
}

/// Drops the programs that others are to be preferred to, and sorts the rest.
fn keep_the_likeliest(programs: &mut Vec<FoundProgram>, main: Option<&str>) {
    if let Some(main) = main.map(str::to_lowercase) {
        prefer(programs, |found| found.entry.stem().to_lowercase().contains(&main));
    }
    prefer(programs, |found| reads_input(&found.entry) || !is_a_test(&found.entry));
    prefer(programs, |found| found.sources().any(reads_input));
    programs.sort_by_key(|found| {
        let is_main = text::is_among(found.entry.stem(), &[main.unwrap_or("main"), "program"]);
        (found.is_disguised(), !is_main, found.entry.name.matches('/').count())
    });
}

/// Keeps only the programs that are preferred, if any is.
fn prefer(programs: &mut Vec<FoundProgram>, is_preferred: impl Fn(&FoundProgram) -> bool) {
    if programs.iter().any(&is_preferred) {
        programs.retain(is_preferred);
    }
}

fn is_a_test(source: &SourceFile) -> bool {
    source.name.split(['/', '_', '-', '.']).any(|word| ["test", "tests"].contains(&word))
}

fn reads_input(source: &SourceFile) -> bool {
    pattern!(r"(?i-u)input *\(|stdin|readl(ine|n)|system\.in|scanf|get_?int").is_match(&source.text)
}

/// The sources in each language.
fn sources(
    folder: &Path,
    names: &[String],
    encoding: Option<&'static Encoding>,
) -> Vec<(&'static Language, Vec<SourceFile>)> {
    let mut all: Vec<_> = LANGUAGES.iter().map(|language| (language, Vec::new())).collect();
    for (language, mut source) in names.iter().flat_map(|it| read_sources(folder, it, encoding)) {
        // The name that it would take may be another file's.
        if source.name != source.origin && names.contains(&source.name) {
            source.name = format!("{}.{}", source.origin, source.file_name());
        }
        if let Some((_, sources)) = all.iter_mut().find(|(known, _)| known.name == language.name) {
            sources.push(source);
        }
    }
    for (_, sources) in &mut all {
        chance::seed(sources);
    }
    all
}

/// The sources that the file `origin` holds.
fn read_sources(
    folder: &Path,
    origin: &str,
    encoding: Option<&'static Encoding>,
) -> Vec<(&'static Language, SourceFile)> {
    let is_the_ides = origin.split('/').any(|part| NOT_SOURCE.contains(&part));
    if is_the_ides || !disguise::may_hold_a_source(origin) {
        return Vec::new();
    }
    let Ok(bytes) = std::fs::read(folder.join(origin)) else {
        return Vec::new();
    };
    let (contents, undecodable) = text::decode(&bytes, encoding);
    let mut sources = Vec::new();
    for Undisguised { language, name, text: as_written } in disguise::sources(origin, contents) {
        let (text, origin) = (adjusted(&as_written, language), origin.to_owned());
        sources.push((language, SourceFile { name, text, origin, as_written, undecodable }));
    }
    sources
}

/// A source without what works only at a desk or only on Windows.
fn adjusted(as_written: &str, language: &Language) -> String {
    let mut text = paths::localise(as_written, language.quoting);
    for (pattern, replacement) in language.adjustments.iter().chain([&PAUSE_COMMAND]) {
        let pattern = Regex::new(pattern).expect("the pattern is valid");
        text = pattern.replace_all(&text, *replacement).into_owned();
    }
    text
}

fn some_of(names: &[String]) -> String {
    let mut named = Vec::from_iter(names.iter().take(MAX_NAMED).cloned());
    if names.len() > MAX_NAMED {
        named.push(format!("{} more", names.len() - MAX_NAMED));
    }
    phrase::all_of(named)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each program among `files`, as the paths of its sources.
    fn found(files: &[(&str, &str)], main: Option<&str>) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            stage::write(&folder.path().join(name), text).unwrap();
        }
        let programs = detect(folder.path(), &stage::list(folder.path()), main, None).unwrap();
        let paths = programs.iter().map(|found| found.sources().map(|it| it.origin.as_str()));
        paths.map(|paths| Vec::from_iter(paths).join(" ")).collect()
    }

    #[test]
    fn a_program_that_reads_goes_before_others_but_its_name_counts_most() {
        let files = [("a.py", "print()"), ("b.py", "input()"), ("main.py", "input()")];
        assert_eq!(found(&files, None), ["main.py", "b.py"]);
        assert_eq!(found(&files, Some("B")), ["b.py"]);
    }

    #[test]
    fn a_java_class_with_a_main_may_be_a_helper_too() {
        let game = "class Game { Board b; static void main(String[] a) { f(System.in); } }";
        let board = |body| format!("class Board {{ static void main(String[] a) {{ {body} }} }}");
        let (empty, reading) = (board("/* to do */"), board("f(System.in);"));
        let files = [("Board.java", empty.as_str()), ("Game.java", game)];
        assert_eq!(found(&files, None), ["Game.java Board.java"]);
        let files = [("Board.java", reading.as_str()), ("Game.java", game), ("Old.java", game)];
        let programs = ["Board.java", "Game.java Board.java", "Old.java Board.java"];
        assert_eq!(found(&files, None), programs);
    }

    #[test]
    fn each_csharp_project_has_its_own_classes_and_those_that_it_names() {
        let files = [
            ("a/Board.cs", "using System;\npublic static class Board {}"),
            ("a/Program.cs", "using System;\nBoard.Show(Console.ReadLine());"),
            ("a/Rules.cs", "namespace A; class Rules {}"),
            ("b/Grid.cs", "class Board {}"),
            ("b/Program.cs", "// Second try\nvar b = new Board(new Rules()); Console.ReadLine();"),
        ];
        let programs = ["a/Program.cs a/Board.cs a/Rules.cs", "b/Program.cs b/Grid.cs a/Rules.cs"];
        assert_eq!(found(&files, None), programs);
    }

    #[test]
    fn each_copy_of_a_project_has_its_own_helpers() {
        let game = "import rules\ninput()";
        let files =
            [("a/game.py", game), ("a/rules.py", ""), ("b/game.py", game), ("b/rules.py", "")];
        assert_eq!(found(&files, None), ["a/game.py a/rules.py", "b/game.py b/rules.py"]);
    }
}
