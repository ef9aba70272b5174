//! `play`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;

use super::Exit;
use super::flags::{self, ReadFlags, SearchFlags, WorkFlags};
use crate::api::Options;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::FILE_UNREADABLE;
use crate::io::cache::TableCache;
use crate::jobs::batch::Input;
use crate::jobs::play::{Autosave, HUMAN, Players, Session};
use crate::model::{MAX_MOVES, Match, Settings, Tags, Verdict};
use crate::search::random_stream;

/// Play a game, at a terminal or from a pipe
#[derive(Args)]
#[command(
    mut_arg("time", |time| time.help("The time that `best` and `hint` have for each move (1 by default)")),
    after_help = "During the game a player can also type `hint`, `undo`, `save FILE` or `quit`."
)]
pub struct Play {
    /// A record to play on from; without it, the start position
    path: Option<PathBuf>,
    /// A player for each side, such as `human,best`, or one for all. `scoresheet explain GAME` lists them
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = HUMAN, action = clap::ArgAction::Set)]
    players: Vec<String>,
    /// Keep the game in this file, which is rewritten as it goes
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Let `--record`, `save` and Fifteen's log.txt replace a file that exists already
    #[arg(long)]
    force: bool,
    /// Stop after this many more moves (by default, 1000 if only computers play)
    #[arg(long, value_name = "N", value_parser = flags::max_plies())]
    max_plies: Option<usize>,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    read: ReadFlags,
}

impl Play {
    pub fn run(self) -> Result<Exit> {
        let options = self.read.options()?;
        let (played, tags) = match &self.path {
            None => (flags::opening(&options)?, Tags::default()),
            Some(path) => {
                let verdict = only_record(path, &options.settings)?;
                flags::complain(&flags::complaints(path, &verdict));
                match (verdict.is_valid(), verdict.played) {
                    (true, Some(played)) => (played, verdict.tags),
                    _ => return Ok(Exit::after(verdict.is_job_failure, false)),
                }
            }
        };
        let host = TableCache::new(WorkFlags::default().threads());
        let limit = self.search.limit_or(1.0);
        let players = Players::new(played.entry(), &self.players, true, limit, &host)?;
        let game = played.entry();
        let load =
            |name: &str| load(name, Settings { game: Some(game), ..options.settings.clone() });
        let session = Session {
            max_plies: self.max_plies.unwrap_or(if players.has_people() {
                MAX_MOVES
            } else {
                players.usual_max_plies()
            }),
            autosave: Autosave::new(self.record, tags, self.force)?,
            random: random_stream(self.search.seed(), 0),
            loader: (self.path.is_none() && options.settings.start.is_none()).then_some(&load),
            played,
            players,
        };
        session.run()?;
        Ok(Exit::Valid)
    }
}

fn only_record(path: &Path, settings: &Settings) -> Result<Verdict> {
    let paths = [path.to_owned()];
    let (mut first, mut records) = (None, 0);
    let keep = |verdicts: &mut Vec<Verdict>, _: &Input, verdict| verdicts.push(verdict);
    WorkFlags::default().batch(&paths, settings).run("Reading", keep, |verdicts| {
        records += verdicts.len();
        first = first.take().or(verdicts.into_iter().next());
        Ok(())
    })?;
    if records > 1 {
        bail!(
            "{} holds {records} records, and `play` goes on from one; `--start` takes a file's first",
            path.display()
        );
    }
    first.context("no game record was found")
}

/// The start that a player names at the prompt.
fn load(name: &str, mut settings: Settings) -> Result<Box<dyn Match>, Diagnostic> {
    let unreadable = |reason: String| FILE_UNREADABLE.says(reason);
    settings.start = Some(
        flags::start_override(Path::new(name)).map_err(|error| unreadable(format!("{error:#}")))?,
    );
    Options { settings }.opening().map_err(|verdict| {
        let error = verdict.diagnostics.first_error().cloned();
        error.unwrap_or_else(|| unreadable(String::new())).with_aqa_error(Some(4))
    })
}
