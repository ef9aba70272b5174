//! Finds the programs among a submission's files.

use std::path::Path;

use encoding_rs::Encoding;
use regex::Regex;

use super::{FoundProgram, LANGUAGES, Language, READY_MADE, chance, disguise, paths};
use crate::grade::run::submission::stage;
use crate::text::{self, Undecodable, phrase};

/// Folders of an IDE's project that hold no source of the student's.
const NOT_SOURCE: &[&str] = &["Properties", "My Project", "backup", "__history", "__recovery"];

/// A source, decoded and adjusted for our compilers.
#[derive(Clone, Debug, Default)]
pub struct SourceFile {
    /// The path within the submission, with the ending that its compiler wants.
    pub name: String,
    pub text: String,
    /// The path under which it was handed in.
    pub origin: String,
    pub as_written: String,
    pub undecodable: Option<Undecodable>,
}

impl SourceFile {
    pub fn folder(&self) -> &str {
        self.name.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    pub fn file_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    pub fn stem(&self) -> &str {
        self.file_name().rsplit_once('.').map_or(self.file_name(), |(stem, _)| stem)
    }

    /// The path, spelled so that no compiler takes it for an option.
    pub fn argument(&self) -> String {
        if self.name.starts_with(char::is_alphanumeric) {
            self.name.clone()
        } else {
            format!("./{}", self.name)
        }
    }
}

/// The programs in `folder` that could be the one to mark, the likeliest first, or why there is none.
/// `main` is the usual name of its source.
pub fn detect(
    folder: &Path,
    names: &[String],
    main: Option<&str>,
    encoding: Option<&'static Encoding>,
) -> Result<Vec<FoundProgram>, String> {
    let (mut programs, mut loose) = (Vec::new(), None);
    for (language, sources) in sources(folder, names, encoding) {
        let (entries, helpers): (Vec<_>, Vec<_>) =
            sources.iter().cloned().partition(|source| (language.is_entry)(source, &sources));
        programs.extend(entries.into_iter().map(|entry| program(language, entry, &helpers)));
        // A Python module that another imports may be a program too.
        for module in helpers.iter().filter(|helper| helper.text.contains("__main__")) {
            let mut found = program(language, module.clone(), &helpers);
            found.helpers.retain(|helper| helper.name != module.name);
            programs.push(found);
        }
        loose = loose.or_else(|| {
            helpers.split_first().map(|(first, rest)| program(language, first.clone(), rest))
        });
    }
    if programs.is_empty() {
        // Sources without a starting point are still built, so that the compiler says what is wrong.
        programs.extend(loose);
    }
    if programs.is_empty() {
        let runs = |name: &&String| {
            stage::read(&folder.join(name)).is_ok_and(|bytes| is_ready_made(&bytes))
        };
        let entry = |name: &String| SourceFile {
            name: name.clone(),
            origin: name.clone(),
            ..SourceFile::default()
        };
        programs
            .extend(names.iter().filter(runs).map(|name| program(&READY_MADE, entry(name), &[])));
    }

    let is_a_test = |source: &SourceFile| {
        source.name.split(['/', '_', '-', '.']).any(|word| ["test", "tests"].contains(&word))
    };
    let is_named = |source: &SourceFile| {
        main.is_some_and(|main| source.stem().to_lowercase().contains(&main.to_lowercase()))
    };
    let preferences: [&dyn Fn(&FoundProgram) -> bool; 3] = [
        &|found| is_named(&found.entry),
        &|found| reads_input(&found.entry) || !is_a_test(&found.entry),
        &|found| found.sources().any(reads_input),
    ];
    for is_preferred in preferences {
        if programs.iter().any(is_preferred) {
            programs.retain(is_preferred);
        }
    }
    programs.sort_by_key(|found| {
        let is_main = text::is_among(found.entry.stem(), &[main.unwrap_or("main"), "program"]);
        (found.is_disguised(), !is_main, found.entry.name.matches('/').count())
    });
    match programs.is_empty() {
        false => Ok(programs),
        true if names.is_empty() => Err("nothing was handed in".into()),
        true => Err(format!(
            "no program in {} was handed in, only {}",
            phrase::one_of(LANGUAGES.iter().map(|language| language.name)),
            some_of(names.iter()),
        )),
    }
}

/// Of `helpers` that share a name, as in two copies of a project, each program takes the nearest.
fn program(language: &'static Language, entry: SourceFile, helpers: &[SourceFile]) -> FoundProgram {
    let distance = |helper: &&SourceFile| {
        let parts = helper.folder().split('/').zip(entry.folder().split('/'));
        let shared = parts.take_while(|(theirs, ours)| theirs == ours).count();
        (std::cmp::Reverse(shared), helper.name.len())
    };
    let is_nearest = |helper: &&SourceFile| {
        let namesakes = helpers.iter().filter(|other| other.file_name() == helper.file_name());
        helper.stem() == "__init__"
            || namesakes.min_by_key(distance).is_some_and(|nearest| nearest.name == helper.name)
    };
    let helpers = helpers.iter().filter(is_nearest).cloned().collect();
    FoundProgram { language, entry, helpers }
}

/// The sources in each language.
fn sources(
    folder: &Path,
    names: &[String],
    encoding: Option<&'static Encoding>,
) -> Vec<(&'static Language, Vec<SourceFile>)> {
    let mut all: Vec<_> = LANGUAGES.iter().map(|language| (language, Vec::new())).collect();
    for origin in
        names.iter().filter(|name| !name.split('/').any(|part| NOT_SOURCE.contains(&part)))
    {
        let mut undecodable = None;
        let read = || {
            let text;
            (text, undecodable) = text::decode(&std::fs::read(folder.join(origin)).ok()?, encoding);
            Some(text)
        };
        let Some((language, mut name, as_written)) = disguise::source(origin, read) else {
            continue;
        };
        if name != *origin && names.contains(&name) {
            name = format!("{origin}.{}", language.extensions[0]);
        }
        let mut text = paths::localise(&as_written, language.quoting);
        for (pattern, replacement) in language.adjustments.iter().chain([&super::PAUSE_COMMAND]) {
            let pattern = Regex::new(pattern).expect("the pattern is valid");
            text = pattern.replace_all(&text, *replacement).into_owned();
        }
        let source = SourceFile { name, text, origin: origin.clone(), as_written, undecodable };
        if let Some((_, sources)) = all.iter_mut().find(|(known, _)| known.name == language.name) {
            sources.push(source);
        }
    }
    all.iter_mut().for_each(|(_, sources)| chance::seed(sources));
    all
}

fn reads_input(source: &SourceFile) -> bool {
    super::pattern!(r"(?i-u)input *\(|stdin|readl(ine|n)|system\.in|scanf|get_?int")
        .is_match(&source.text)
}

fn is_ready_made(bytes: &[u8]) -> bool {
    let magic: &[&[u8]] =
        if cfg!(windows) { &[b"MZ"] } else { &[b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe"] };
    magic.iter().any(|magic| bytes.starts_with(magic))
}

fn some_of<'a>(names: impl ExactSizeIterator<Item = &'a String>) -> String {
    const SHOWN: usize = 4;
    let more = (names.len() > SHOWN).then(|| format!("{} more", names.len() - SHOWN));
    phrase::all_of(names.take(SHOWN).cloned().chain(more))
}
