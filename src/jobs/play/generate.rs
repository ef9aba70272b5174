//! Computer games as transcripts, the same on any number of threads.

use std::io;
use std::ops::Range;

use super::{Players, settle_turn};
use crate::formats::transcript;
use crate::io::{Progress, ordered_map};
use crate::jobs::batch::Shard;
use crate::model::{Draft, Match, MoveNotes, Tags};
use crate::registry::CATALOG;
use crate::search::random_stream;
use crate::text::phrase::count;

/// Random games are so quick that a job of one would be all overhead.
const RANDOM_GAMES_PER_JOB: u64 = 64;

/// What all the games of one `generate` share.
pub struct Generator<'a> {
    pub start: &'a dyn Match,
    pub players: Players<'a>,
    pub seed: u64,
    pub max_plies: usize,
}

impl Generator<'_> {
    /// Hands `print` the transcripts of this shard's part of `games` games, in order.
    pub fn run(
        &self,
        games: u64,
        shard: Shard,
        threads: usize,
        mut print: impl FnMut(&str) -> io::Result<()>,
    ) -> io::Result<()> {
        let per_job = if self.players.players.contains(&"best") { 1 } else { RANDOM_GAMES_PER_JOB };
        let jobs = (0..games.div_ceil(per_job))
            .map(|job| job * per_job..(job * per_job).saturating_add(per_job).min(games));
        let progress = Progress::start("Generating", move || Some(games));
        ordered_map(
            jobs,
            threads,
            |_| 0,
            |numbers: Range<u64>| (numbers.clone(), self.games(numbers, shard)),
            |(numbers, texts)| {
                progress.advance(numbers.end - numbers.start, || count(numbers.end, "game"));
                progress.suspend(|| print(&texts))
            },
        )
    }

    fn games(&self, numbers: Range<u64>, shard: Shard) -> String {
        numbers.filter(|number| shard.holds(*number)).map(|number| self.game(number)).collect()
    }

    fn game(&self, number: u64) -> String {
        let mut random = random_stream(self.seed, number);
        let mut played = self.start.duplicate();
        settle_turn(played.as_mut(), &mut random);
        while played.plies() < self.max_plies
            && self.players.play_computer(played.as_mut(), &mut random)
        {}
        let claim = Some(played.outcome().claim());
        transcript::to_text(&Draft {
            played: played.as_ref(),
            claim,
            tags: &Tags::default(),
            notes: &MoveNotes::default(),
            games: CATALOG.games,
            losses: Vec::new(),
        }) + "\n"
    }
}
