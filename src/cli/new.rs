//! `new`.

use anyhow::Result;
use clap::Args;

use super::Exit;
use super::flags::{self, GameFlags, OutputFlags};
use crate::io::output;
use crate::model::{MoveNotes, Tags};
use crate::search::random_stream;

/// Write a start position: the standard one, your own, or a random legal one
#[derive(Args)]
pub struct New {
    /// Make up a legal position in which play can go on
    #[arg(long, conflicts_with = "start")]
    random: bool,
    /// Make the same random position again
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    game: GameFlags,
    /// The format to write (by default `aqa` for Dame, and otherwise `grid`)
    #[arg(long, value_name = "FORMAT", value_parser = flags::target_names(), ignore_case = true, help_heading = "Output")]
    to: Option<String>,
    #[command(flatten)]
    output: OutputFlags,
}

impl New {
    pub fn run(self) -> Result<Exit> {
        let options = self.game.options()?;
        let mut played = flags::opening(&options)?;
        if self.random {
            played.set_up_at_random(&mut random_stream(self.seed.unwrap_or_else(rand::random), 0));
        }
        let target = flags::target(
            self.to.as_deref().unwrap_or(played.entry().position_format),
            &options.settings,
        )?;
        let part = target.write(played.as_ref(), None, &Tags::default(), &MoveNotes::default())?;
        if let Some(loss) = &part.loss {
            output::tell(&loss.to_string());
        }
        let output = self.output.open_for_records(self.game.start.as_slice())?;
        let mut bytes = part.into_file()?;
        if output.is_terminal() && !bytes.ends_with(b"\n") {
            bytes.push(b'\n');
        }
        super::print(output, bytes)
    }
}
