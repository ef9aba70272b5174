//! The keys that the assignments of all games share, and how they make an [`Assignment`].

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;

use super::answer::BadAnswer;
use super::{
    Answer, Assignment, Brief, BuildFailure, CheckInput, CommonCheck, Document, Exercise,
    FileCheck, Heading, KeyError, Overrides, Programs, TomlTable,
};
use crate::grade::Digest;
use crate::grade::dialogue::File;
use crate::grade::games::model::{self, ModelSuite};
use crate::grade::games::{AssignmentInput, CheckSuite, GRADERS};
use crate::grade::run::process::Limits;
use crate::grade::run::submission::stage;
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
    starter: Option<String>,
    model: Option<String>,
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

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct HeadingKeys {
    name: Option<String>,
    points: Option<f64>,
    hidden: bool,
    by_hand: bool,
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
    let digests = RefCell::new(vec![Digest::of([&document.text]), overrides.digest()]);
    let beside = |name: &str| {
        let bytes = document.file_beside(name)?;
        digests.borrow_mut().push(Digest::of([&bytes]));
        Some(bytes)
    };
    let files = files(&top.files, &beside, &keys)?;
    let starter = program_beside("starter", top.starter, document, &keys)?;
    let model = program_beside("model", top.model, document, &keys)?;
    let programs = programs(starter.clone(), model, &files, &keys)?;
    let has_a_model = programs.is_some() || keys.has(model::RECORDING);
    let answers = [overrides.answers, &answers(top.answers, &keys)?].concat();
    let limits = limits(keys.table("limits")?)?;

    let (mut headings, mut common_checks, mut checks) = (Vec::new(), Vec::new(), Vec::new());
    for (index, mut table) in keys.tables("check")?.into_iter().enumerate() {
        let heading = heading(&mut table, &headings)?;
        if heading.is_by_hand {
            table.finish()?;
            common_checks.push((index, CommonCheck::ByHand));
        } else if let Some(check) =
            FileCheck::read(&mut table, catalog, game, &rules, &files, &beside)?
        {
            common_checks.push((index, CommonCheck::Record(check)));
        } else {
            checks.push(CheckInput::read(table, seed, checks.len(), heading.is_hidden)?);
        }
        headings.push(heading);
    }
    let mut input = AssignmentInput { rules, seed, keys, checks, beside: &beside };
    let suite = if has_a_model {
        Box::new(ModelSuite::read(&mut input, &files, overrides.shows_hidden)?)
    } else {
        suite(game, &mut input)?
    };
    input.keys.finish()?;
    if headings.is_empty() && !overrides.is_unfinished {
        return Err(input.keys.error("check", "the assignment has no `[[check]]`"));
    }

    let brief = brief(suite.as_ref(), &common_checks, game, &input.rules);
    for (heading, aim) in headings.iter_mut().zip(brief.aims) {
        heading.aim = aim;
    }
    let exercise = Exercise {
        name: top.name.unwrap_or_else(|| document.stem()),
        description: top.description,
        file: document.label.clone(),
        programs,
        task: top.task,
        basics: brief.basics,
        rules: brief.rules,
        checks: headings,
        suite,
        common_checks,
    };
    Ok(Assignment {
        name: exercise.name.clone(),
        description: exercise.description.clone(),
        game: if has_a_model && top.game.is_none() { None } else { Some(game) },
        exercises: vec![exercise],
        build: top.build.map(|command| command.0),
        run: top.run.map(|command| command.0),
        build_failure: top.build_failure,
        files,
        starter,
        answers,
        limits,
        shows_hidden: overrides.shows_hidden,
        encoding: overrides.encoding,
        digest: Digest::of(digests.take()),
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

fn files(
    paths: &[String],
    beside: &dyn Fn(&str) -> Option<Vec<u8>>,
    keys: &TomlTable,
) -> Result<Vec<File>, KeyError> {
    let mut files = Vec::new();
    for (index, path) in paths.iter().enumerate() {
        let (Some(name), Some(bytes)) = (Path::new(path).file_name(), beside(path)) else {
            return Err(keys
                .error("files", format!("there is no file `{path}` beside the assignment"))
                .at(index));
        };
        files.push(File { name: name.to_string_lossy().into_owned(), bytes });
    }
    Ok(files)
}

/// The place of the file or folder that `key` names, if the assignment has that key.
fn program_beside(
    key: &str,
    name: Option<String>,
    document: &Document,
    keys: &TomlTable,
) -> Result<Option<PathBuf>, KeyError> {
    let Some(name) = name else {
        return Ok(None);
    };
    match document.path.as_ref().and_then(|path| path.parent()?.join(&name).canonicalize().ok()) {
        Some(path) => Ok(Some(path)),
        None => Err(keys.error(key, format!("there is no file `{name}` beside the assignment"))),
    }
}

fn programs(
    starter: Option<PathBuf>,
    model: Option<PathBuf>,
    files: &[File],
    keys: &TomlTable,
) -> Result<Option<Programs>, KeyError> {
    let Some(model) = model else {
        return Ok(None);
    };
    let Some(starter) = starter else {
        return Err(keys.error(
            "model",
            "a `model` needs a `starter`: the program that the students were given",
        ));
    };
    let text = stage::read(&model).ok();
    if let Some(place) = files.iter().position(|file| Some(&file.bytes) == text.as_ref()) {
        return Err(keys
            .error("files", "this is the model, which would be given to every student's program")
            .at(place));
    }
    Ok(Some(Programs { starter, model }))
}

fn answers(table: toml::Table, keys: &TomlTable) -> Result<Vec<Answer>, KeyError> {
    let mut answers = Vec::new();
    for (question, reply) in table {
        let answer = match reply {
            toml::Value::String(line) => Answer::new(&question, &line),
            toml::Value::Integer(number) => Answer::new(&question, &number.to_string()),
            _ => Err(BadAnswer::NotALine),
        };
        answers.push(answer.map_err(|bad| keys.error("answers", bad).at(question))?);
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
    let HeadingKeys { name, points, hidden, by_hand } = keys.read()?;
    let name = name.unwrap_or_else(|| format!("check {}", earlier.len() + 1));
    if earlier.iter().any(|heading| heading.name == name) {
        return Err(keys.error("name", format!("another check is already called `{name}`")));
    }
    let points = points.unwrap_or(1.0);
    if !(0.0..=1e9).contains(&points) {
        return Err(keys.error("points", "`points` must be a number from 0 up"));
    }
    Ok(Heading { name, points, is_hidden: hidden, is_by_hand: by_hand, aim: String::new() })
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

/// The game's brief, with an aim for each of the `common_checks` in its place.
fn brief(
    suite: &dyn CheckSuite,
    common_checks: &[(usize, CommonCheck)],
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
    for (index, check) in common_checks {
        brief.aims.insert(*index, check.aim());
    }
    brief
}
