//! Watches the numbers that a program prints from turn to turn, whatever its words call them.

use std::collections::BTreeMap;

use super::{Driver, Halt, Player, Script};
use crate::grade::games::dame::dialect::shape;

/// A number is watched for so many moves, and must rise so often to be taken for a count.
pub const MAX_PLIES_WATCHED: usize = 12;
const MIN_RISES: usize = 3;

/// How a number changes as the game goes on, the likeliest count last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pace {
    /// It stays as it is, or goes down too.
    None,
    /// It only rises, but at few of the turns.
    NowAndThen,
    /// It rises at every turn, or at every turn of one side's.
    WithTheMoves,
}

impl Pace {
    fn of(numbers: &[u32]) -> Self {
        let rises = numbers.windows(2).filter(|pair| pair[0] < pair[1]).count();
        if !numbers.is_sorted() || rises < MIN_RISES {
            Self::None
        } else if 2 * (rises + 1) < numbers.len() {
            Self::NowAndThen
        } else {
            Self::WithTheMoves
        }
    }
}

/// The numbers at one place in one line, from turn to turn.
struct Series {
    /// The line as it was first printed.
    line: String,
    numbers: Vec<u32>,
}

/// The numbers of each turn, by the shape of their line and their place in it.
#[derive(Default)]
pub struct Watched(BTreeMap<(String, usize), Series>);

impl Watched {
    pub fn over(player: Player<'_>, script: &Script) -> Self {
        player.explore(script, |driver| watch_numbers(driver, script)).unwrap_or_default()
    }

    pub fn fastest_pace(&self) -> Pace {
        self.0.values().map(|series| Pace::of(&series.numbers)).max().unwrap_or(Pace::None)
    }

    /// The lines whose numbers rise, as they were first printed.
    pub fn quote_rising_lines(&self) -> String {
        let rising = self.0.values().filter(|series| Pace::of(&series.numbers) != Pace::None);
        let mut lines = Vec::from_iter(rising.map(|series| format!("  | {}", series.line)));
        lines.dedup();
        lines.join("\n")
    }

    /// Whether there are lines whose shape `is_chosen`, and none of their numbers ever changes.
    pub fn stay_the_same_in(&self, is_chosen: impl Fn(&str) -> bool) -> bool {
        let mut chosen = self.0.iter().filter(|((line, _), _)| is_chosen(line)).peekable();
        chosen.peek().is_some()
            && chosen.all(|(_, Series { numbers, .. })| numbers.iter().all(|it| *it == numbers[0]))
    }
}

fn watch_numbers(driver: &mut Driver<'_>, script: &Script) -> Result<Watched, Halt> {
    let (mut series, mut lengths) = (BTreeMap::new(), Vec::new());
    while driver.game().history().len() < MAX_PLIES_WATCHED
        && driver.glance(None)?.is_none()
        && driver.game().goes_on()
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
                let first = Series { line: line.clone(), numbers: Vec::new() };
                series.entry((shape(line), place)).or_insert(first).numbers.push(number);
            }
        }
        if !driver.follow(script).unwrap_or(false) {
            break;
        }
    }
    // The number of possible moves may happen to rise, too.
    series.retain(|_, series| series.numbers != lengths);
    Ok(Watched(series))
}

pub fn numbers_of(line: &str) -> impl Iterator<Item = u32> {
    line.split(|c: char| !c.is_alphanumeric()).filter_map(|word| word.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_rises_at_least_at_every_other_turn() {
        assert_eq!(Pace::of(&[0, 0, 1, 1, 2, 2, 3, 3]), Pace::WithTheMoves);
        assert_eq!(Pace::of(&[0, 0, 0, 1, 1, 1, 2, 2, 2, 3]), Pace::NowAndThen);
        assert_eq!(Pace::of(&[1, 2, 3, 4, 3]), Pace::None);
    }
}
