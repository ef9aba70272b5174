//! The keys that the assignments of all games share, and how they make an [`Assignment`].

use std::path::Path;
use std::time::Duration;

use regex::Regex;
use serde::Deserialize;

use super::{
    Assignment, Brief, BuildFailure, CheckInput, Document, Exercise, FileCheck, Heading, KeyError,
    Overrides, Pattern, TomlTable,
};
use crate::grade::dialogue::File;
use crate::grade::games::{AssignmentInput, CheckSuite, GRADERS};
use crate::grade::run::process::Limits;
use crate::model::{Catalog, GameEntry, RuleLists};
use crate::text::phrase::one_of;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct TopKeys {
    name: Option<String>,
    description: String,
    task: String,
    game: Option<String>,
    rules: Option<OneOrMore>,
    seed: Option<u64>,
    build: Option<CommandLine>,
    run: Option<CommandLine>,
    build_failure: Option<BuildFailure>,
    files: Vec<String>,
    answers: toml::Table,
}

#[derive(Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct LimitKeys {
    seconds: Limit,
    output_kib: Limit,
    memory_mib: Limit,
    processes: Limit,
}

impl Default for LimitKeys {
    fn default() -> Self {
        Self {
            seconds: Limit(5.0),
            output_kib: Limit(1024.0),
            memory_mib: Limit(512.0),
            processes: Limit(32.0),
        }
    }
}

#[derive(Deserialize)]
struct HeadingKeys {
    name: Option<String>,
    points: Option<f64>,
    #[serde(default)]
    hidden: bool,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected text or a list of texts")]
enum OneOrMore {
    One(String),
    More(Vec<String>),
}

/// A program and its arguments, as a list or as a shell would split them.
#[derive(Deserialize)]
#[serde(try_from = "OneOrMore")]
struct CommandLine(Vec<String>);

impl TryFrom<OneOrMore> for CommandLine {
    type Error = &'static str;

    fn try_from(written: OneOrMore) -> Result<Self, Self::Error> {
        let words = match written {
            OneOrMore::One(line) => shlex::split(&line).unwrap_or_default(),
            OneOrMore::More(words) => words,
        };
        if words.first().is_none_or(String::is_empty) {
            return Err(r#"it needs a program and its arguments, such as ["java", "Main"]"#);
        }
        Ok(Self(words))
    }
}

#[derive(Deserialize)]
#[serde(try_from = "f64")]
struct Limit(f64);

impl TryFrom<f64> for Limit {
    type Error = &'static str;

    fn try_from(value: f64) -> Result<Self, Self::Error> {
        if value > 0.0 && value <= 1e6 {
            Ok(Self(value))
        } else {
            Err("it must be above 0 and at most a million")
        }
    }
}

/// Reads the top table of `document`.
pub fn read(
    mut keys: TomlTable,
    document: &Document,
    catalog: &'static Catalog,
    overrides: Overrides<'_>,
) -> Result<Assignment, KeyError> {
    let top: TopKeys = keys.read()?;
    let game = game(top.game.as_deref(), catalog, &keys)?;
    let rules = rule_sets(top.rules, game, overrides.rules, &keys)?;
    let seed = overrides.seed.or(top.seed).unwrap_or(1);
    let files = files(&top.files, document, &keys)?;
    let answers = answers(top.answers, &keys)?;
    let limits = limits(keys.table("limits")?)?;
    let beside = |name: &str| document.file_beside(name);

    let (mut headings, mut records, mut checks) = (Vec::new(), Vec::new(), Vec::new());
    for (index, mut table) in keys.tables("check")?.into_iter().enumerate() {
        let heading = heading(&mut table, &headings)?;
        match FileCheck::read(&mut table, catalog, game, &rules, &files, &beside)? {
            Some(record) => records.push((index, record)),
            None => checks.push(CheckInput::read(table, seed, checks.len(), heading.is_hidden)?),
        }
        headings.push(heading);
    }
    let mut input = AssignmentInput { rules, seed, keys, checks, beside: &beside };
    let suite = suite(game, &mut input)?;
    input.keys.finish()?;
    if headings.is_empty() {
        return Err(input.keys.error("check", "the assignment has no `[[check]]`"));
    }

    let brief = brief(suite.as_ref(), &records, game, &input.rules);
    for (heading, aim) in headings.iter_mut().zip(brief.aims) {
        heading.aim = aim;
    }
    let exercise = Exercise {
        name: top.name.unwrap_or_else(|| document.stem()),
        description: top.description,
        task: top.task,
        basics: brief.basics,
        rules: brief.rules,
        checks: headings,
        suite,
        records,
    };
    Ok(Assignment {
        name: exercise.name.clone(),
        description: exercise.description.clone(),
        game,
        exercises: vec![exercise],
        build: top.build.map(|command| command.0),
        run: top.run.map(|command| command.0),
        build_failure: top.build_failure,
        files,
        answers,
        limits,
        shows_hidden: overrides.shows_hidden,
        encoding: overrides.encoding,
    })
}

fn game(
    name: Option<&str>,
    catalog: &Catalog,
    keys: &TomlTable,
) -> Result<&'static GameEntry, KeyError> {
    let Some(name) = name else {
        return Ok(catalog.games[0]);
    };
    catalog.game(name).ok_or_else(|| {
        let games = one_of(catalog.games.iter().map(|game| game.name));
        keys.error("game", format!("`{name}` cannot be graded; the game must be {games}"))
    })
}

/// Each set of rules that a program may follow, with `overrides` on top.
fn rule_sets(
    written: Option<OneOrMore>,
    game: &GameEntry,
    overrides: &str,
    keys: &TomlTable,
) -> Result<Vec<String>, KeyError> {
    let mut sets = match written {
        None => vec![String::new()],
        Some(OneOrMore::One(set)) => vec![set],
        Some(OneOrMore::More(sets)) if sets.is_empty() => {
            return Err(keys.error("rules", "the list of rules is empty"));
        }
        Some(OneOrMore::More(sets)) => sets,
    };
    for (index, set) in sets.iter_mut().enumerate() {
        if !set.is_empty() && !overrides.is_empty() {
            set.push(',');
        }
        set.push_str(overrides);
        if let Err(error) = (game.new_match)(RuleLists { own: set, overrides: "" }) {
            let blame = if overrides.is_empty() {
                String::new()
            } else {
                format!("with `--rules {overrides}`: ")
            };
            let help = error.help.map_or(String::new(), |help| format!("; {help}"));
            return Err(keys.error("rules", format!("{blame}{}{help}", error.reason)).at(index));
        }
    }
    Ok(sets)
}

fn files(paths: &[String], document: &Document, keys: &TomlTable) -> Result<Vec<File>, KeyError> {
    let mut files = Vec::new();
    for (index, path) in paths.iter().enumerate() {
        let (Some(name), Some(bytes)) = (Path::new(path).file_name(), document.file_beside(path))
        else {
            return Err(keys
                .error("files", format!("there is no file `{path}` beside the assignment"))
                .at(index));
        };
        files.push(File { name: name.to_string_lossy().into_owned(), bytes });
    }
    Ok(files)
}

fn answers(table: toml::Table, keys: &TomlTable) -> Result<Vec<(Regex, String)>, KeyError> {
    let mut answers = Vec::new();
    for (question, reply) in table {
        let reply = match reply {
            toml::Value::String(line) if !line.contains(['\n', '\r']) && line.len() < 1000 => line,
            toml::Value::Integer(number) => number.to_string(),
            _ => {
                return Err(keys
                    .error("answers", "an answer is one short line, in quotes")
                    .at(question));
            }
        };
        let pattern = Pattern::try_from(question.clone())
            .map_err(|bad| keys.error("answers", bad).at(question))?;
        answers.push((pattern.into(), reply));
    }
    Ok(answers)
}

fn limits(mut keys: TomlTable) -> Result<Limits, KeyError> {
    let LimitKeys { seconds, output_kib, memory_mib, processes } = keys.read()?;
    keys.finish()?;
    Ok(Limits {
        time: Duration::from_secs_f64(seconds.0),
        output: (output_kib.0 * 1024.0) as usize,
        memory: (memory_mib.0 * 1024.0 * 1024.0) as u64,
        processes: processes.0.ceil() as usize,
    })
}

fn heading(keys: &mut TomlTable, earlier: &[Heading]) -> Result<Heading, KeyError> {
    let HeadingKeys { name, points, hidden } = keys.read()?;
    let name = name.unwrap_or_else(|| format!("check {}", earlier.len() + 1));
    if earlier.iter().any(|heading| heading.name == name) {
        return Err(keys.error("name", format!("another check is already called `{name}`")));
    }
    let points = points.unwrap_or(1.0);
    if !(0.0..=1e9).contains(&points) {
        return Err(keys.error("points", "`points` must be a number from 0 up"));
    }
    Ok(Heading { name, points, is_hidden: hidden, aim: String::new() })
}

/// Has the game's grader read the keys that are left.
fn suite(
    game: &GameEntry,
    input: &mut AssignmentInput<'_>,
) -> Result<Box<dyn CheckSuite>, KeyError> {
    match GRADERS.iter().find(|(graded, _)| game.is(graded)) {
        Some((_, grader)) => grader.set(input),
        None if input.checks.is_empty() => Ok(Box::new(())),
        None => {
            let message = format!(
                "programs that play {} cannot be graded, so each check needs `file`",
                game.name
            );
            Err(input.checks[0].keys.error("", message))
        }
    }
}

/// The game's brief, with an aim for each of the `records` in its place.
fn brief(
    suite: &dyn CheckSuite,
    records: &[(usize, FileCheck)],
    game: &GameEntry,
    rule_sets: &[String],
) -> Brief {
    let mut brief = suite.brief();
    if brief.basics.is_empty() && rule_sets.iter().any(|set| !set.is_empty()) {
        // A game without a grader has no other words for its rules.
        let sets = one_of(rule_sets.iter().map(|set| format!("`{set}`")));
        brief.rules.push(format!(
            "Play with the options {sets}, which `scoresheet explain {}` describes.",
            game.name
        ));
    }
    for (index, record) in records {
        brief.aims.insert(*index, record.aim());
    }
    brief
}
