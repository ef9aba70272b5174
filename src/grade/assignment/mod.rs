//! Reads an assignment: the keys that all games share, and through the game's grader the rest.
//!
//! A [`Document`] is the text, and an [`Assignment`] what it means. A `file_check` needs no grader,
//! and `list` makes one assignment of several.

mod brief;
mod check;
mod file_check;
mod list;
mod table;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use encoding_rs::Encoding;
use regex::Regex;
use serde::Deserialize;
use toml::de::{DeTable, DeValue};

use crate::grade::GradeError;
use crate::grade::decode_exactly;
use crate::grade::dialogue::File;
use crate::grade::games::GRADERS;
use crate::grade::games::{AssignmentInput, CheckSuite};
use crate::grade::marking::clip;
use crate::grade::run::process::Limits;
use crate::grade::run::submission::stage;
use crate::model::{Catalog, GameEntry, RuleLists};
use crate::text::{self, phrase};
pub use brief::{Brief, in_backticks};
pub use check::{CheckInput, Expectation};
use file_check::FileCheck;
pub use list::{find_all, join};
pub use table::{KeyError, TomlTable};

/// What to build, run and check.
pub struct Assignment {
    pub name: String,
    pub description: String,
    pub game: &'static GameEntry,
    /// One for each assignment that was named.
    pub exercises: Vec<Exercise>,
    pub build: Option<Vec<String>>,
    pub run: Option<Vec<String>>,
    /// The teacher's files, which are written over each student's.
    pub files: Vec<File>,
    pub answers: Vec<(Regex, String)>,
    pub limits: Limits,
    /// Whether the teacher has asked for the details of hidden checks.
    pub shows_hidden: bool,
    /// That of the sources which are not UTF-8.
    pub encoding: Option<&'static Encoding>,
}

impl Assignment {
    /// Its own commands name files from the top of the submission, and so choose the program.
    pub fn has_own_commands(&self) -> bool {
        self.build.is_some() || self.run.is_some()
    }

    /// Whether it has any check besides those of records that are handed in.
    pub fn runs_programs(&self) -> bool {
        self.exercises.iter().any(|exercise| exercise.checks.len() > exercise.records.len())
    }
}

/// The checks of one assignment file.
pub struct Exercise {
    pub name: String,
    pub description: String,
    /// What to do, in paragraphs for the student.
    pub task: String,
    /// The game's paragraphs on what any program must do.
    pub basics: &'static [&'static str],
    /// A sentence for each rule that it changes.
    pub rules: Vec<String>,
    pub checks: Vec<Heading>,
    /// The game's own checks: all but those in `records`.
    pub suite: Box<dyn CheckSuite>,
    /// The checks of records, each with its place among all the checks.
    pub records: Vec<(usize, FileCheck)>,
}

/// What every check has, whatever its game.
#[derive(Clone, Debug)]
pub struct Heading {
    pub name: String,
    pub points: f64,
    pub is_hidden: bool,
    /// What earns its points, in a student's words. It may give the check's input away.
    pub aim: String,
}

/// What the command line puts on top of an assignment.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrides<'a> {
    pub rules: &'a str,
    pub seed: Option<u64>,
    pub shows_hidden: bool,
    pub encoding: Option<&'static Encoding>,
}

/// An assignment's text, and where it came from.
pub struct Document {
    pub label: String,
    /// `None` for a built-in one.
    pub path: Option<PathBuf>,
    pub text: String,
}

/// A mistake in an assignment, with the line that it is on.
#[derive(Debug, thiserror::Error)]
#[error("{label}:{line}:{column}: {message}\n{line:>5} | {source_line}")]
pub struct AssignmentError {
    label: String,
    line: usize,
    column: usize,
    source_line: String,
    message: String,
}

/// Every built-in assignment, as name and text.
pub fn built_in() -> impl Iterator<Item = (&'static str, &'static str)> {
    GRADERS.iter().flat_map(|(_, grader)| grader.assignments()).copied()
}

impl Document {
    /// The built-in assignment called `name`, or else the file.
    pub fn find(name: &Path, encoding: Option<&'static Encoding>) -> Result<Self, GradeError> {
        let label = name.to_string_lossy().into_owned();
        if let Some((_, text)) = built_in().find(|(known, _)| *known == label) {
            return Ok(Self { label, path: None, text: text.to_owned() });
        }
        let is_a_name = name.extension().is_none() && name.components().count() == 1;
        match stage::read(name) {
            Ok(bytes) => {
                let text = decode_exactly(name, &bytes, encoding)?;
                Ok(Self { label, path: name.canonicalize().ok(), text })
            }
            Err(_) if is_a_name => {
                let nearest = phrase::nearest(&label, built_in().map(|(name, _)| name));
                Err(GradeError::UnknownAssignment { name: label, nearest })
            }
            Err(source) => Err(GradeError::Unreadable { path: name.to_owned(), source }),
        }
    }

    pub fn read(
        &self,
        catalog: &'static Catalog,
        overrides: Overrides<'_>,
    ) -> Result<Assignment, AssignmentError> {
        let error = |span: Range<usize>, message| {
            let before = &self.text[..self.text.floor_char_boundary(span.start)];
            let (line, column) = before
                .split('\n')
                .fold((0, 0), |(line, _), text| (line + 1, text.chars().count() + 1));
            let source_line = clip(self.text.lines().nth(line - 1).unwrap_or_default(), 120);
            AssignmentError { label: self.label.clone(), line, column, source_line, message }
        };
        let table = self.text.parse::<toml::Table>();
        let table = table.map_err(|bad| {
            error(bad.span().unwrap_or_default(), format!("this is not TOML: {}", bad.message()))
        })?;
        self.interpret(TomlTable::new(Vec::new(), table), catalog, overrides)
            .map_err(|bad| error(self.locate(&bad.path), bad.message))
    }

    fn interpret(
        &self,
        mut keys: TomlTable,
        catalog: &'static Catalog,
        overrides: Overrides<'_>,
    ) -> Result<Assignment, KeyError> {
        let stem = || {
            Path::new(&self.label).file_stem().unwrap_or_default().to_string_lossy().into_owned()
        };
        let name: String = keys.take("name")?.unwrap_or_else(stem);
        let description: String = keys.take("description")?.unwrap_or_default();
        let task = keys.take("task")?.unwrap_or_default();
        let game_name = keys.take::<String>("game")?;
        let game =
            game_name.as_deref().map_or(catalog.games.first().copied(), |name| catalog.game(name));
        let game = game.ok_or_else(|| {
            let games = phrase::one_of(catalog.games.iter().map(|game| game.name));
            let name = game_name.unwrap_or_default();
            keys.error("game", format!("`{name}` cannot be graded; the game must be {games}"))
        })?;
        let rules = rules(&mut keys, game, overrides.rules)?;
        let seed = overrides.seed.or(keys.take("seed")?).unwrap_or(1);
        let (build, run) = (command(&mut keys, "build")?, command(&mut keys, "run")?);
        let read = |name: &String| stage::read(&self.path.as_ref()?.with_file_name(name)).ok();
        let beside = |name: &str| text::with_and_without_txt(name).iter().find_map(read);
        let files = files(&mut keys, &beside)?;
        let answers = answers(&mut keys)?;
        let limits = limits(keys.take_table("limits")?)?;
        let (mut headings, tables) = checks(&mut keys)?;
        let (mut records, mut checks) = (Vec::new(), Vec::new());
        for (index, mut table) in tables.into_iter().enumerate() {
            match FileCheck::read(&mut table, catalog, game, &rules, &files, &beside)? {
                Some(record) => records.push((index, record)),
                None => checks.push(CheckInput::read(
                    table,
                    seed,
                    checks.len(),
                    headings[index].is_hidden,
                )?),
            }
        }

        let mut input = AssignmentInput { rules, seed, keys, checks, beside: &beside };
        let suite = match GRADERS.iter().find(|(graded, _)| game.is(graded)) {
            Some((_, grader)) => grader.set(&mut input)?,
            None if input.checks.is_empty() => Box::new(()),
            None => {
                let message = format!(
                    "programs that play {} cannot be graded, so each check needs `file`",
                    game.name
                );
                return Err(input.checks[0].keys.error("", message));
            }
        };
        input.keys.finish()?;
        if headings.is_empty() {
            return Err(input.keys.error("check", "the assignment has no `[[check]]`"));
        }
        let mut brief = suite.brief();
        if brief.basics.is_empty() && input.rules.iter().any(|set| !set.is_empty()) {
            // A game without a grader has no other words for its rules.
            let sets = phrase::one_of(input.rules.iter().map(|set| format!("`{set}`")));
            brief.rules.push(format!(
                "Play with the options {sets}, which `scoresheet explain {}` describes.",
                game.name
            ));
        }
        for (index, record) in &records {
            brief.aims.insert(*index, record.aim());
        }
        for (heading, aim) in headings.iter_mut().zip(brief.aims) {
            heading.aim = aim;
        }
        Ok(Assignment {
            name: name.clone(),
            description: description.clone(),
            game,
            exercises: vec![Exercise {
                name,
                description,
                task,
                basics: brief.basics,
                rules: brief.rules,
                checks: headings,
                suite,
                records,
            }],
            build,
            run,
            files,
            answers,
            limits,
            shows_hidden: overrides.shows_hidden,
            encoding: overrides.encoding,
        })
    }

    /// The place of the last part of `path` that exists.
    fn locate(&self, path: &[String]) -> Range<usize> {
        let Ok(table) = DeTable::parse(&self.text) else {
            return 0..0;
        };
        let root = DeValue::Table(table.into_inner());
        let (mut value, mut span) = (&root, 0..0);
        for part in path {
            let found = match value {
                DeValue::Table(table) => table
                    .iter()
                    .find(|(key, _)| key.get_ref() == part)
                    .map(|(key, value)| (key.span(), value)),
                DeValue::Array(items) => part
                    .parse()
                    .ok()
                    .and_then(|index: usize| items.get(index))
                    .map(|item| (item.span(), item)),
                _ => None,
            };
            let Some((place, inner)) = found else { break };
            (span, value) = (place, inner.get_ref());
        }
        span
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected text or a list of texts")]
enum OneOrMore {
    One(String),
    More(Vec<String>),
}

fn rules(keys: &mut TomlTable, game: &GameEntry, overrides: &str) -> Result<Vec<String>, KeyError> {
    let sets = match keys.take("rules")? {
        None => vec![String::new()],
        Some(OneOrMore::One(set)) => vec![set],
        Some(OneOrMore::More(sets)) if sets.is_empty() => {
            return Err(keys.error("rules", "the list of rules is empty"));
        }
        Some(OneOrMore::More(sets)) => sets,
    };
    let mut combined = Vec::new();
    for (index, own) in sets.iter().enumerate() {
        let own = [own.as_str(), overrides]
            .iter()
            .filter(|list| !list.is_empty())
            .copied()
            .collect::<Vec<_>>()
            .join(",");
        if let Err(error) = (game.new_match)(RuleLists { own: &own, overrides: "" }) {
            let blame = if overrides.is_empty() {
                String::new()
            } else {
                format!("with `--rules {overrides}`: ")
            };
            let help = error.help.map_or(String::new(), |help| format!("; {help}"));
            return Err(keys.error("rules", format!("{blame}{}{help}", error.reason)).at(index));
        }
        combined.push(own);
    }
    Ok(combined)
}

fn command(keys: &mut TomlTable, key: &'static str) -> Result<Option<Vec<String>>, KeyError> {
    let words = match keys.take(key)? {
        None => return Ok(None),
        Some(OneOrMore::One(line)) => shlex::split(&line).unwrap_or_default(),
        Some(OneOrMore::More(words)) => words,
    };
    if words.first().is_none_or(String::is_empty) {
        return Err(keys.error(
            key,
            format!("`{key}` needs a program and its arguments, such as [\"java\", \"Main\"]"),
        ));
    }
    Ok(Some(words))
}

fn files(
    keys: &mut TomlTable,
    beside: &dyn Fn(&str) -> Option<Vec<u8>>,
) -> Result<Vec<File>, KeyError> {
    let paths: Vec<String> = keys.take("files")?.unwrap_or_default();
    let read = |(index, path): (usize, &String)| {
        let name = Path::new(path).file_name().map(|name| name.to_string_lossy().into_owned());
        let file = name.zip(beside(path)).map(|(name, bytes)| File { name, bytes });
        file.ok_or_else(|| {
            keys.error("files", format!("there is no file `{path}` beside the assignment"))
                .at(index)
        })
    };
    paths.iter().enumerate().map(read).collect()
}

fn answers(keys: &mut TomlTable) -> Result<Vec<(Regex, String)>, KeyError> {
    let table: toml::Table = keys.take("answers")?.unwrap_or_default();
    let read = |(pattern, reply): (String, toml::Value)| {
        let reply = match reply {
            toml::Value::String(line) if !line.contains(['\n', '\r']) && line.len() < 1000 => line,
            toml::Value::Integer(number) => number.to_string(),
            _ => {
                return Err(keys
                    .error("answers", "an answer is one short line, in quotes")
                    .at(pattern));
            }
        };
        Ok((keys.pattern("answers", &pattern).map_err(|error| error.at(&pattern))?, reply))
    };
    table.into_iter().map(read).collect()
}

fn limits(mut keys: TomlTable) -> Result<Limits, KeyError> {
    let mut limit = |key, default: f64| match keys.take::<f64>(key)?.unwrap_or(default) {
        value if value > 0.0 && value <= 1e6 => Ok(value),
        _ => Err(keys.error(key, format!("`{key}` must be above 0 and at most a million"))),
    };
    let limits = Limits {
        time: Duration::from_secs_f64(limit("seconds", 5.0)?),
        output: (limit("output-kib", 1024.0)? * 1024.0) as usize,
        memory: (limit("memory-mib", 512.0)? * 1024.0 * 1024.0) as u64,
        processes: limit("processes", 32.0)?.ceil() as usize,
    };
    keys.finish()?;
    Ok(limits)
}

fn checks(keys: &mut TomlTable) -> Result<(Vec<Heading>, Vec<TomlTable>), KeyError> {
    let tables = keys.take::<Vec<toml::Table>>("check");
    let tables = tables.map_err(|_| {
        keys.error("check", "each check starts with `[[check]]`, in double brackets")
    })?;
    let (mut headings, mut checks) = (Vec::<Heading>::new(), Vec::new());
    for (index, table) in tables.into_iter().flatten().enumerate() {
        let mut keys = TomlTable::new(vec!["check".into(), index.to_string()], table);
        let name = keys.take("name")?.unwrap_or_else(|| format!("check {}", index + 1));
        if headings.iter().any(|heading| heading.name == name) {
            return Err(keys.error("name", format!("another check is already called `{name}`")));
        }
        let points: f64 = keys.take("points")?.unwrap_or(1.0);
        if !(0.0..=1e9).contains(&points) {
            return Err(keys.error("points", "`points` must be a number from 0 up"));
        }
        headings.push(Heading {
            name,
            points,
            is_hidden: keys.take("hidden")?.unwrap_or(false),
            aim: String::new(),
        });
        checks.push(keys);
    }
    Ok((headings, checks))
}
