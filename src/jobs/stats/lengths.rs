//! How long games are.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

const MAX_BARS: usize = 12;

/// The number of games of each length, in plies.
#[derive(Default)]
pub struct Lengths(BTreeMap<usize, u64>);

impl Lengths {
    pub fn add(&mut self, plies: usize) {
        *self.0.entry(plies).or_default() += 1;
    }

    pub fn shortest(&self) -> Option<usize> {
        self.0.keys().next().copied()
    }

    pub fn longest(&self) -> Option<usize> {
        self.0.keys().next_back().copied()
    }

    pub fn median(&self) -> Option<f64> {
        let games: u64 = self.0.values().sum();
        let below = self.length_at(games.checked_sub(1)? / 2)?;
        let above = self.length_at(games / 2)?;
        Some((below + above) as f64 / 2.0)
    }

    /// The length of the game at `place`, from 0, when all are in order of length.
    fn length_at(&self, place: u64) -> Option<usize> {
        let mut passed = 0;
        for (plies, games) in &self.0 {
            passed += games;
            if passed > place {
                return Some(*plies);
            }
        }
        None
    }

    /// Bars of one round width, from the shortest game to the longest.
    pub fn histogram(&self) -> Vec<(RangeInclusive<usize>, u64)> {
        let (Some(shortest), Some(longest)) = (self.shortest(), self.longest()) else {
            return Vec::new();
        };
        let width = (0..)
            .flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)))
            .find(|width| longest / width - shortest / width < MAX_BARS)
            .unwrap_or(1);
        let bar = |number: usize| {
            let range = number * width..=(number + 1) * width - 1;
            let games = self.0.range(range.clone()).map(|(_, games)| games).sum();
            (range, games)
        };
        (shortest / width..=longest / width).map(bar).collect()
    }
}
