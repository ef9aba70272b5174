//! Watches the numbers that a program prints from turn to turn, whatever its words call them.

use std::collections::BTreeMap;

use super::{Driver, Player, Script};
use crate::grade::games::dame::dialect::shape;

/// A number is watched for so many moves, and must rise so often to be taken for a count.
pub const MAX_PLIES_WATCHED: usize = 12;
const MIN_RISES: usize = 3;

/// The numbers of each turn, by the shape of their line and their place in it.
pub struct Watched(BTreeMap<(String, usize), Vec<u32>>);

impl Watched {
    pub fn over(player: Player<'_>, script: &Script) -> Self {
        Self(player.explore(script, |driver| Ok(watch_numbers(driver, script))).unwrap_or_default())
    }

    /// Whether some number goes up, and never down.
    pub fn have_one_that_rises(&self) -> bool {
        let rises = |numbers: &[u32]| numbers.windows(2).filter(|pair| pair[0] < pair[1]).count();
        self.0.values().any(|numbers| numbers.is_sorted() && rises(numbers) >= MIN_RISES)
    }

    /// Whether there are lines whose shape `is_chosen`, and none of their numbers ever changes.
    pub fn stay_the_same_in(&self, is_chosen: impl Fn(&str) -> bool) -> bool {
        let mut chosen = self.0.iter().filter(|((line, _), _)| is_chosen(line)).peekable();
        chosen.peek().is_some()
            && chosen.all(|(_, numbers)| numbers.iter().all(|it| *it == numbers[0]))
    }
}

fn watch_numbers(driver: &mut Driver<'_>, script: &Script) -> BTreeMap<(String, usize), Vec<u32>> {
    let (mut series, mut lengths) = (BTreeMap::<_, Vec<u32>>::new(), Vec::new());
    while driver.game().history().len() < MAX_PLIES_WATCHED
        && driver.await_turn(None).unwrap_or(false)
    {
        lengths.push(driver.game().listed().len() as u32);
        let screen = driver.seen().screen();
        // A question for a move's number may give the range, which is no count of moves made.
        let is_a_range = |line: &&String| {
            line.trim() == screen.asked().text()
                && screen.dialect().forms().any(|it| it.is_a_number())
        };
        for line in screen.remarks().iter().filter(|line| !is_a_range(line)) {
            for (place, number) in numbers_of(line).enumerate() {
                series.entry((shape(line), place)).or_default().push(number);
            }
        }
        if !driver.follow(script).unwrap_or(false) {
            break;
        }
    }
    // The number of possible moves may happen to rise, too.
    series.retain(|_, numbers| *numbers != lengths);
    series
}

pub fn numbers_of(line: &str) -> impl Iterator<Item = u32> {
    line.split(|c: char| !c.is_alphanumeric()).filter_map(|word| word.parse().ok())
}
