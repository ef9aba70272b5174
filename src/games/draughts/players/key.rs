//! What a position's value depends on: not piece numbers, and of the counters only the lead on score.

use std::hash::{BuildHasherDefault, Hash, Hasher};

use crate::games::draughts::rules::{Position, Rules, Side};

/// A whole position, not a hash of one, so that no collision can spoil a proof.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Key([u32; 4]);

impl Key {
    #[inline]
    pub fn of(rules: &Rules, position: &Position) -> Self {
        // The lead may not fit, but within one search it varies by far less than it takes to wrap.
        let lead = rules.scores(position).map_or(0, |[a, b]| a - b) as u32;
        Self([
            packed(position.occupied_by(Side::A)),
            packed(position.occupied_by(Side::B)),
            packed(position.dames()),
            lead << 1 | position.next.index() as u32,
        ])
    }

    /// Well mixed in every bit.
    #[inline]
    pub fn mixed(self) -> u64 {
        let [a, b, dames, rest] = self.0.map(u64::from);
        let fold = |value: u64| {
            let product = u128::from(value) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        fold(fold(a << 32 | b) ^ (dames << 32 | rest))
    }
}

/// The lower half of the board moves by one row, onto the light squares of the upper half.
#[inline]
fn packed(squares: u64) -> u32 {
    squares as u32 | ((squares >> 32) as u32).rotate_left(8)
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.mixed());
    }
}

pub type KeyMap<T> = std::collections::HashMap<Key, T, BuildHasherDefault<AlreadyMixed>>;

/// A hasher for keys that are their own hash.
#[derive(Default)]
pub struct AlreadyMixed(u64);

impl Hasher for AlreadyMixed {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, byte| hash.rotate_left(8) ^ u64::from(*byte));
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
