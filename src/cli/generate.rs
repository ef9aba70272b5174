//! `generate`.

use anyhow::Result;
use clap::Args;

use super::Exit;
use super::flags::{self, GameFlags, OutputFlags, SearchFlags, WorkFlags};
use crate::io::cache::TableCache;
use crate::jobs::play::{Generator, Players};

/// Write computer games as transcripts
#[derive(Args)]
#[command(mut_arg("time", |time| time.help("The time that `best` has for each move (0.1 by default)")))]
pub struct Generate {
    /// The number of games
    #[arg(long, value_name = "N", default_value_t = 1)]
    games: u64,
    /// A player for each side, such as `best,random`, or one for all. `scoresheet explain GAME` lists them
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "random", action = clap::ArgAction::Set)]
    players: Vec<String>,
    /// Stop a game after this many moves (1000 by default; 10000 when `best` solves a puzzle)
    #[arg(long, value_name = "N", value_parser = flags::max_plies())]
    max_plies: Option<usize>,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    work: WorkFlags,
}

impl Generate {
    pub fn run(self) -> Result<Exit> {
        let start = flags::opening(&self.game.options()?)?;
        let host = TableCache::new(self.work.threads());
        let limit = self.search.limit_or(0.1);
        let players = Players::new(start.entry(), &self.players, false, limit, &host)?;
        let max_plies = self.max_plies.unwrap_or(players.usual_max_plies());
        let generator =
            Generator { start: start.as_ref(), players, seed: self.search.seed(), max_plies };
        let mut output = self.output.open_for_records(self.game.start.as_slice())?;
        generator
            .run(self.games, self.work.shard(), self.work.threads(), |games| output.print(games))?;
        output.finish()?;
        Ok(Exit::Valid)
    }
}
