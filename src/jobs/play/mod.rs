//! Games between people and computer players.
//!
//! A `session` joins a game's console, or the `plain` one, to the `keyboard` and to `autosave`.
//! `generate` has the same [`Players`] play without any of them.

mod autosave;
mod generate;
mod keyboard;
mod plain;
mod session;

pub use autosave::Autosave;
pub use generate::Generator;
pub use session::Session;

use rand::RngExt;

use crate::model::{GameEntry, Match, TurnCertainty};
use crate::search::{Limit, Random, Search, SearchHost};
use crate::text::phrase::{count, one_of, quote};

pub const HUMAN: &str = "human";

/// Why a list of players was refused.
#[derive(Debug, thiserror::Error)]
pub enum BadPlayers {
    #[error("{} is not a player of {game} here; it can be {}", quote(name), one_of(known))]
    Unknown { name: String, game: &'static str, known: Vec<&'static str> },
    #[error("{game} has {}, and {named} players are named", count(*sides, "side"))]
    WrongNumber { game: &'static str, sides: usize, named: usize },
}

/// Who plays each side, and how long the computer thinks.
pub struct Players<'a> {
    players: Vec<&'static str>,
    pub limit: Limit,
    pub host: &'a dyn SearchHost,
}

impl<'a> Players<'a> {
    /// `names` has a player for each side, or one for all. Only `play` `allows_people`.
    pub fn new(
        entry: &GameEntry,
        names: &[String],
        allows_people: bool,
        limit: Limit,
        host: &'a dyn SearchHost,
    ) -> Result<Self, BadPlayers> {
        let mut known = if allows_people { vec![HUMAN, "random"] } else { vec!["random"] };
        known.extend(entry.players.iter().map(|(name, _)| *name));
        let mut players = Vec::new();
        for name in names {
            let Some(player) = known.iter().find(|known| known.eq_ignore_ascii_case(name.trim()))
            else {
                return Err(BadPlayers::Unknown { name: name.clone(), game: entry.name, known });
            };
            players.push(*player);
        }
        let sides = entry.sides.len();
        if let [only] = players[..] {
            players.resize(sides, only);
        }
        if players.len() != sides {
            return Err(BadPlayers::WrongNumber { game: entry.name, sides, named: players.len() });
        }
        Ok(Self { players, limit, host })
    }

    pub fn has_people(&self) -> bool {
        self.players.contains(&HUMAN)
    }

    fn player_to_move(&self, played: &dyn Match) -> &'static str {
        self.players[played.side_to_move()]
    }

    /// Where computers stop a game that need never end. A large puzzle's solution takes the longer one.
    pub fn usual_max_plies(&self) -> usize {
        if self.players == ["best"] { 10_000 } else { 1_000 }
    }

    fn search(&self, played: &dyn Match) -> Search<'a> {
        Search::new(self.limit, played.entry().nodes_per_second, self.host)
    }

    /// Plays the move of the computer whose turn it is. Returns `false` if the game is over.
    fn play_computer(&self, played: &mut dyn Match, random: &mut Random) -> bool {
        played.play_computer(self.player_to_move(played), &mut self.search(played), random)
    }
}

/// Settles whose turn it is: by chance where the rules leave it open, and else by the start's guess.
fn settle_turn(played: &mut dyn Match, random: &mut Random) {
    match played.turn() {
        TurnCertainty::Open => {
            played.give_turn(random.random_range(0..played.entry().sides.len() as u32) as usize)
        }
        TurnCertainty::Lost => played.give_turn(played.side_to_move()),
        TurnCertainty::Known | TurnCertainty::Unsaid => {}
    }
}
