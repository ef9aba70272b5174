//! Chance that can be repeated.

use rand::{RngExt, SeedableRng};

/// The one random generator: the same seed gives the same numbers on every platform.
/// Draw `u32` or `u64` from it, never `usize`, whose width differs.
pub type Random = rand::rngs::ChaCha8Rng;

/// The random stream of game `number` under `seed`.
pub fn random_stream(seed: u64, number: u64) -> Random {
    let mut random = Random::seed_from_u64(seed);
    random.set_stream(number);
    random
}

/// One of `choices`, the same one on every platform.
pub fn any_of<T: Copy>(choices: &[T], random: &mut Random) -> Option<T> {
    let count = u32::try_from(choices.len()).ok().filter(|count| *count > 0)?;
    Some(choices[random.random_range(0..count) as usize])
}
