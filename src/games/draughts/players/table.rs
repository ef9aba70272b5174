//! The transposition table. It starts small and grows with use, so a short search pays little for it.

use super::key::Key;
use crate::games::draughts::rules::{Move, MoveKind, Position, Square};

const FIRST_BUCKETS: usize = 1 << 7;
/// From here (48 MiB) the table doubles only after it has been overwritten several times.
const AMPLE_BUCKETS: usize = 1 << 20;
/// 384 MiB.
const MAX_BUCKETS: usize = 1 << 23;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bound {
    /// The entry is empty.
    #[default]
    None,
    AtLeast,
    AtMost,
    Equal,
}

/// Names a move by its squares, since the same position may come back with other piece numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveName(u32);

impl MoveName {
    #[inline]
    pub fn of(legal: Move, position: &Position) -> Self {
        if legal.kind == MoveKind::Skip {
            return Self(u32::MAX);
        }
        let victim =
            legal.takes.and_then(|victim| position.square_of(position.next.other(), victim));
        let route = match legal.hop_count() {
            1 => 0,
            _ => legal.jumped().fold(0, |hash, square| (hash * 67 + square.index()) % 16_381),
        };
        let squares =
            (victim.map_or(0, Square::index) * 64 + legal.from.index()) * 64 + legal.to.index();
        Self((route << 18 | squares) as u32)
    }
}

/// What a search found out about one position.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    pub key: Key,
    pub best: MoveName,
    /// With the length of a win counted from this position.
    pub score: i16,
    pub depth: u8,
    pub bound: Bound,
}

impl Entry {
    /// The depth of a bound that rests on no guess.
    pub const CERTAIN: u8 = u8::MAX;
}

/// The positions searched so far, by key.
pub struct TranspositionTable {
    /// Each has the deepest entry and the newest.
    buckets: Vec<[Entry; 2]>,
    additions: usize,
}

impl TranspositionTable {
    pub fn new() -> Self {
        Self { buckets: vec![Default::default(); FIRST_BUCKETS], additions: 0 }
    }

    #[inline]
    fn place(&self, key: Key) -> usize {
        key.mixed() as usize & (self.buckets.len() - 1)
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<Entry> {
        let bucket = &self.buckets[self.place(key)];
        bucket.iter().find(|entry| entry.key == key && entry.bound != Bound::None).copied()
    }

    #[inline]
    pub fn put(&mut self, entry: Entry) {
        let place = self.place(entry.key);
        let bucket = &mut self.buckets[place];
        if let Some(same) = bucket.iter_mut().find(|known| known.key == entry.key) {
            *same = entry;
            return;
        }
        bucket[1] = entry;
        if entry.depth >= bucket[0].depth {
            bucket.swap(0, 1);
        }
        self.additions += 1;
        let size = self.buckets.len();
        let patience = if size < AMPLE_BUCKETS { 1 } else { 16 };
        if size < MAX_BUCKETS && self.additions > size * patience {
            self.double();
        }
    }

    #[cold]
    fn double(&mut self) {
        let size = self.buckets.len();
        self.buckets.resize(size * 2, Default::default());
        for place in 0..size {
            let entries = std::mem::take(&mut self.buckets[place]);
            for entry in entries.into_iter().filter(|entry| entry.bound != Bound::None) {
                let place = self.place(entry.key);
                let bucket = &mut self.buckets[place];
                bucket[usize::from(bucket[0].bound != Bound::None)] = entry;
            }
        }
    }
}
