//! What a search is given.

use std::time::{Duration, Instant};

/// How long a search may run.
#[derive(Clone, Copy, Debug)]
pub enum Limit {
    /// The user gave no time: five seconds, unless the game lifts the limit.
    Usual {
        is_seeded: bool,
    },
    Clock(Duration),
    /// A time that stands for a fixed number of nodes, so that the result can be repeated.
    Counted(Duration),
}

/// The caller's cache and progress display, for searches that build tables.
pub trait SearchHost: Sync {
    /// The bytes stored under `name`, if any. They may be damaged.
    fn load(&self, _name: &str) -> Option<Vec<u8>> {
        None
    }

    /// Keeps `bytes` for a later run, if it can.
    fn store(&self, _name: &str, _bytes: &[u8]) {}

    /// Reports a long task. It is over when `done` reaches `total`.
    fn progress(&self, _task: &str, _done: u64, _total: u64) {}

    /// The threads that building a table may use.
    fn threads(&self) -> usize {
        1
    }
}

/// Keeps nothing and shows nothing.
impl SearchHost for () {}

/// The budget of one search.
pub struct Search<'a> {
    pub host: &'a dyn SearchHost,
    limit: Limit,
    deadline: Option<Instant>,
    max_nodes: u64,
    nodes: u64,
    next_clock_check: u64,
    is_spent: bool,
}

impl<'a> Search<'a> {
    const USUAL_TIME: Duration = Duration::from_secs(5);
    const NODES_BETWEEN_CLOCK_CHECKS: u64 = 256;

    /// Starts the clock. `nodes_per_second` is the game's rate for a counted limit.
    pub fn new(limit: Limit, nodes_per_second: u64, host: &'a dyn SearchHost) -> Self {
        let (time, is_counted) = match limit {
            Limit::Usual { is_seeded } => (Self::USUAL_TIME, is_seeded),
            Limit::Clock(time) => (time, false),
            Limit::Counted(time) => (time, true),
        };
        let (deadline, max_nodes) = if is_counted {
            let nodes = time.as_micros() * u128::from(nodes_per_second) / 1_000_000;
            (None, u64::try_from(nodes).unwrap_or(u64::MAX))
        } else {
            (Instant::now().checked_add(time), u64::MAX)
        };
        Self { host, limit, deadline, max_nodes, nodes: 0, next_clock_check: 0, is_spent: false }
    }

    /// Lets the search run to its end, unless the user gave a time.
    pub fn lift_usual_limit(&mut self) {
        if matches!(self.limit, Limit::Usual { .. }) {
            (self.deadline, self.max_nodes) = (None, u64::MAX);
        }
    }

    /// Does `work`, such as building a table, without charging its time to the search.
    pub fn off_the_clock<T>(&mut self, work: impl FnOnce(&dyn SearchHost) -> T) -> T {
        let began = Instant::now();
        let result = work(self.host);
        self.deadline = self.deadline.and_then(|deadline| deadline.checked_add(began.elapsed()));
        result
    }

    /// Counts `nodes` more, and says whether the search may go on.
    #[inline]
    pub fn visit(&mut self, nodes: u64) -> bool {
        self.nodes += nodes;
        if self.nodes >= self.next_clock_check {
            self.next_clock_check = self.nodes + Self::NODES_BETWEEN_CLOCK_CHECKS;
            self.is_spent = self.nodes > self.max_nodes
                || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        }
        !self.is_spent
    }

    pub fn is_spent(&self) -> bool {
        self.is_spent
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}
