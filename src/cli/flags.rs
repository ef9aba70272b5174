//! The flags that several commands share, and the checked configuration that they become.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser};
use clap::{Args, ValueEnum};

use crate::api::Options;
use crate::diagnostic::Severity;
use crate::io::ledger::Contents;
use crate::io::output::{self, Output};
use crate::jobs::batch::{self, Batch, Shard};
use crate::jobs::convert;
use crate::jobs::select::{Condition, Selection};
use crate::model::{MAX_MOVES, Match, Settings, StartFile, StartOverride, Unopened, Verdict};
use crate::registry::CATALOG;
use crate::report;
use crate::search::Limit;
use crate::text::phrase::quote;

fn game_names() -> PossibleValuesParser {
    CATALOG
        .games
        .iter()
        .map(|entry| PossibleValue::new(entry.name).aliases(entry.aliases.iter().copied()))
        .collect::<Vec<_>>()
        .into()
}

/// The values of `--to`.
pub fn target_names() -> PossibleValuesParser {
    convert::target_names().into()
}

/// The format that a value of `--to` names.
pub fn target(name: &str, settings: &Settings) -> Result<convert::Target> {
    let format = convert::target_names().into_iter().find(|known| known.eq_ignore_ascii_case(name));
    Ok(convert::Target {
        format: format.with_context(|| format!("there is no format called `{name}`"))?,
        game: settings.game,
    })
}

/// Which game is played, and how.
#[derive(Args)]
#[command(next_help_heading = "Game")]
pub struct GameFlags {
    /// The game, for input that does not say (Dame by default)
    #[arg(long, value_name = "NAME", value_parser = game_names(), ignore_case = true)]
    game: Option<String>,
    /// Presets and options, such as `exam` or `jump=opponent,capture`, applied on top of a record's own;
    /// or `detect`. `scoresheet explain GAME` lists them
    #[arg(long, value_name = "LIST")]
    rules: Vec<String>,
    /// Start from this file, built-in name (game1 to game4) or one-line position instead
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    pub start: Option<PathBuf>,
}

impl GameFlags {
    pub fn options(&self) -> Result<Options> {
        with_sound_start(self.unchecked_options()?)
    }

    fn unchecked_options(&self) -> Result<Options> {
        let mut options = Options::new().rules(&self.rules.join(",")).context("--rules")?;
        options.settings.start = self.start.as_deref().map(start_override).transpose()?;
        Ok(match &self.game {
            Some(game) => options.game(game)?,
            None => options,
        })
    }
}

/// Refuses a start that fits no game, which is the user's mistake and not the records'.
fn with_sound_start(options: Options) -> Result<Options> {
    let settings = Settings { rules: String::new(), ..options.settings.clone() };
    if settings.start.is_some() && (Options { settings }).opening().is_err() {
        opening(&options)?;
    }
    Ok(options)
}

/// A file if there is one of that name, and otherwise a built-in name or a position.
pub fn start_override(start: &Path) -> Result<StartOverride> {
    let path = batch::with_txt_if_missing(start);
    if !path.exists() || path.is_dir() {
        return Ok(StartOverride::Text(crate::text::trim(&start.to_string_lossy()).to_owned()));
    }
    match batch::read_limited(&path) {
        Ok(bytes) => Ok(StartOverride::File(StartFile { name: path.display().to_string(), bytes })),
        Err(Unopened::Unreadable(cause)) => {
            Err(anyhow!(cause).context(format!("cannot read {}", path.display())))
        }
        Err(_) => bail!("{} is larger than 64 MiB", path.display()),
    }
}

/// The match at the start that the flags describe.
pub fn opening(options: &Options) -> Result<Box<dyn Match>> {
    options.opening().map_err(|verdict| bad_start(&verdict))
}

/// Why the flags describe no start.
pub fn bad_start(verdict: &Verdict) -> anyhow::Error {
    let lines = verdict.diagnostics.first_error().map(|fault| {
        let help =
            fault.help().map(|help| format!("\n  help: {}", help.replace('\n', "\n  help: ")));
        format!("{} [{}]{}", fault.message(), fault.code(), help.unwrap_or_default())
    });
    anyhow!(lines.unwrap_or_default())
}

/// How records are read.
#[derive(Args)]
pub struct ReadFlags {
    #[command(flatten)]
    game: GameFlags,
    /// The input's format, instead of detecting it
    #[arg(long, value_name = "FORMAT", value_parser = CATALOG.format_names(|_| true), ignore_case = true, help_heading = "Input")]
    from: Option<String>,
    /// The encoding of files without a byte-order mark, such as windows-1252 [default: utf-8]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    encoding: Option<String>,
    /// Use only the first PLY moves; 0 is the start position
    #[arg(long, value_name = "PLY", help_heading = "Input")]
    at: Option<usize>,
    /// Let warnings make a record invalid
    #[arg(long, help_heading = "Input")]
    strict: bool,
    /// After an illegal move, take the next line as the same side's next try
    #[arg(long, help_heading = "Input")]
    keep_going: bool,
}

impl ReadFlags {
    /// `paths`, and the file that `--start` may name.
    pub fn inputs(&self, paths: &[PathBuf]) -> Vec<PathBuf> {
        paths.iter().chain(&self.game.start).cloned().collect()
    }

    pub fn options(&self) -> Result<Options> {
        with_sound_start(self.unchecked_options()?)
    }

    /// The options, with a `--start` that may be no legal position.
    pub fn unchecked_options(&self) -> Result<Options> {
        let mut options =
            self.game.unchecked_options()?.strict(self.strict).keep_going(self.keep_going);
        options.settings.at = self.at;
        if let Some(label) = &self.encoding {
            options = options.encoding(label).context("--encoding")?;
        }
        Ok(match &self.from {
            Some(format) => options.format(format)?,
            None => options,
        })
    }
}

/// Which records are worked on.
#[derive(Args)]
#[command(next_help_heading = "Choosing records")]
pub struct SelectFlags {
    /// Take only records that meet a condition, such as "winner=a", "plies>=60" or "tag:Black~tinsley"
    ///
    /// A condition is a column of the CSV report or tag:NAME; then =, !=, <, <=, >, >= or ~ (contains,
    /// in any letter case); then a value. "reached=POSITION" asks for a position at any point of the
    /// game, and "opening=MOVES" for its first moves. If this is repeated, all must hold.
    #[arg(long = "where", value_name = "CONDITION")]
    conditions: Vec<String>,
    /// Of records with the same game, rules, start and moves, take only the first
    #[arg(long)]
    unique: bool,
}

impl SelectFlags {
    pub fn selection(&self) -> Result<Option<Selection>> {
        let conditions =
            self.conditions.iter().map(|written| condition(written)).collect::<Result<Vec<_>>>()?;
        Ok((self.unique || !conditions.is_empty())
            .then_some(Selection { conditions, is_unique: self.unique }))
    }
}

fn condition(written: &str) -> Result<Condition> {
    Condition::parse(written, |start| start_override(start.as_ref()))
        .with_context(|| format!("--where {}", quote(written)))
}

/// Where saved positions must have come from.
#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct OriginFlags {
    /// Prove that each Dame position can arise in play from this file, built-in name or one-line position
    #[arg(long, value_name = "START")]
    origin: Option<PathBuf>,
    /// How long to search for each position, counted in nodes so that verdicts repeat [default: 1]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, requires = "origin")]
    time: Option<Duration>,
}

impl OriginFlags {
    pub fn add_to(&self, mut options: Options) -> Result<Options> {
        if let Some(origin) = self.origin.as_deref().map(start_override).transpose()? {
            let settings = Settings { start: Some(origin.clone()), ..options.settings.clone() };
            with_sound_start(Options { settings }).context("--origin")?;
            let time = self.time.unwrap_or(Duration::from_secs(1));
            options.settings.origin = Some((origin, Limit::Counted(time)));
        }
        Ok(options)
    }
}

/// How long searches run, and what makes them repeatable.
#[derive(Args)]
pub struct SearchFlags {
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time: Option<Duration>,
    /// Give the same output every time, on any machine: --time then stands for a fixed number of nodes
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

fn parse_seconds(text: &str) -> Result<Duration> {
    let seconds = text.trim_end_matches('s').parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .context("it must be a number of seconds, such as 0.5")
}

impl SearchFlags {
    fn limit_of(&self, time: Duration) -> Limit {
        if self.seed.is_some() { Limit::Counted(time) } else { Limit::Clock(time) }
    }

    /// The limit that `--time` sets, if it is given.
    pub fn limit(&self) -> Option<Limit> {
        self.time.map(|time| self.limit_of(time))
    }

    pub fn limit_or(&self, usual_seconds: f64) -> Limit {
        self.limit_of(self.time.unwrap_or(Duration::from_secs_f64(usual_seconds)))
    }

    /// The seed that was given, or else a fresh one.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(rand::random)
    }
}

/// The values of `--max-plies`: no more than a record may hold.
pub fn max_plies() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(..=MAX_MOVES as u64)
}

/// The reports of `moves` and `solve`.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum DataFormat {
    Text,
    Json,
    Jsonl,
}

/// The kind of report that `moves` or `solve` writes, and where.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct DataFlags {
    /// The kind of report
    #[arg(long, default_value = "text", ignore_case = true)]
    pub format: DataFormat,
    #[command(flatten)]
    pub output: OutputFlags,
}

/// How the work is divided.
#[derive(Args, Default)]
#[command(next_help_heading = "Work")]
pub struct WorkFlags {
    /// The number of threads (one for each core by default)
    #[arg(long, short = 'j', value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Do only the I-th of N disjoint parts of the work, for a CI matrix; I counts from 1
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    shard: Option<Shard>,
}

fn parse_shard(text: &str) -> Result<Shard> {
    let numbers = text
        .split_once('/')
        .and_then(|(part, parts)| Some((part.parse::<u64>().ok()?, parts.parse().ok()?)));
    match numbers {
        Some((part, parts)) if (1..=parts).contains(&part) => Ok(Shard { part: part - 1, parts }),
        _ => bail!("write it as I/N, with I from 1 to N, such as 2/4"),
    }
}

impl WorkFlags {
    pub fn threads(&self) -> usize {
        const MAX_THREADS: usize = 256;
        self.jobs
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
            .min(MAX_THREADS)
    }

    pub fn shard(&self) -> Shard {
        self.shard.unwrap_or_default()
    }

    pub fn batch<'a>(&self, paths: &'a [PathBuf], settings: &'a Settings) -> Batch<'a> {
        Batch {
            paths,
            output: None,
            settings,
            selection: None,
            keys: &[],
            threads: self.threads(),
            shard: self.shard(),
            shards_whole_files: false,
            is_slow: settings.origin.is_some(),
            lists_skipped: false,
            output_names_skipped: false,
        }
    }
}

/// Where the output goes.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputFlags {
    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Replace a file even if scoresheet did not write it, or you have changed it since
    #[arg(long)]
    pub force: bool,
}

impl OutputFlags {
    /// For records. `--force` lets them replace one of their `inputs`, to convert it in place.
    pub fn open_for_records(&self, inputs: &[PathBuf]) -> Result<Output> {
        if !self.force
            && let Some(input) = self.replaced_among(inputs)
        {
            bail!(
                "this would replace {}, which is an input; give `--force` if you mean to",
                input.display()
            );
        }
        self.open(Contents::Work)
    }

    /// For a report, which never replaces one of its `inputs`.
    pub fn open_for_report(&self, inputs: &[PathBuf]) -> Result<Output> {
        if let Some(input) = self.replaced_among(inputs) {
            bail!("the report would replace {}, which is an input", input.display());
        }
        self.open(Contents::Report)
    }

    fn replaced_among<'a>(&self, inputs: &'a [PathBuf]) -> Option<&'a PathBuf> {
        let output = self.output.as_ref()?;
        inputs.iter().find(|input| output::is_same_file(&batch::with_txt_if_missing(input), output))
    }

    fn open(&self, contents: Contents) -> Result<Output> {
        match &self.output {
            Some(path) => Ok(Output::create(path, contents, self.force)?),
            None => Ok(Output::standard()),
        }
    }
}

/// The errors and warnings of `verdict`, for standard error.
pub fn complaints(path: &Path, verdict: &Verdict) -> String {
    if verdict.diagnostics().is_empty() || verdict.is_job_failure {
        return String::new();
    }
    let is_coloured = output::wants_colour(&std::io::stderr());
    report::diagnostic::render_all(&path.to_string_lossy(), verdict, Severity::Warning, is_coloured)
}

/// Prints `lines`, if there are any, on standard error.
pub fn complain(lines: &str) {
    if let Some(lines) = lines.strip_suffix('\n') {
        output::tell(lines);
    }
}
