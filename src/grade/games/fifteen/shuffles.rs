//! Watches whether a program's random starts vary from run to run.

use std::collections::HashMap;

use crate::games::fifteen::rules::Position;

/// The random starts that one program has drawn.
#[derive(Default)]
pub struct Shuffles {
    /// The last start of each size, and how often chance had been renewed before it.
    last: HashMap<usize, (Position, usize)>,
    renewals: usize,
    /// A start came again though chance had been renewed.
    has_repeated: bool,
    has_varied: bool,
}

impl Shuffles {
    /// Notes `start`. If it came again, the program may read a clock that we do not stand in for, so
    /// `renew_chance` is called to wait for new random numbers, unless that has proved of no use.
    pub fn note(&mut self, start: Position, renew_chance: impl FnOnce()) {
        let Some((last, renewals)) = self.last.insert(start.size(), (start, self.renewals)) else {
            return;
        };
        if last != start {
            self.has_varied = true;
        } else if renewals < self.renewals {
            self.has_repeated = true;
        } else if !self.has_repeated {
            renew_chance();
            self.renewals += 1;
        }
    }

    pub fn are_all_alike(&self) -> bool {
        self.has_repeated && !self.has_varied
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_start_that_never_changes_is_waited_for_only_once() {
        let mut shuffles = Shuffles::default();
        let mut waits = 0;
        for _ in 0..5 {
            shuffles.note(Position::standard(3), || waits += 1);
        }
        assert!(waits == 1 && shuffles.are_all_alike());
        shuffles.note(Position::standard(3).after(1), || waits += 1);
        assert!(waits == 1 && !shuffles.are_all_alike());
    }
}
