//! The sets of pattern databases: built once in a process, and the large ones cached between runs.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::patterns::Pattern;
use crate::games::fifteen::rules::Tile;
use crate::search::SearchHost;

/// Patterns that share out all the tiles, each with its distances.
pub type Tables = Vec<(Pattern, Vec<u8>)>;

const TASK: &str = "Building the tables for 4x4, once";

fn build_at_once(size: usize, groups: &[&'static [Tile]]) -> Tables {
    let patterns = groups.iter().map(|tiles| Pattern { size, tiles });
    patterns.map(|pattern| (pattern, pattern.build(&|_| ()))).collect()
}

pub fn for_3x3() -> &'static Tables {
    static TABLES: OnceLock<Tables> = OnceLock::new();
    TABLES.get_or_init(|| build_at_once(3, &[&[1, 2, 3, 6], &[4, 5, 7, 8]]))
}

pub fn small_for_4x4() -> &'static Tables {
    static TABLES: OnceLock<Tables> = OnceLock::new();
    let quarters: &[&[Tile]] = &[&[1, 2, 5, 6], &[3, 4, 7, 8], &[9, 10, 13, 14], &[11, 12, 15]];
    TABLES.get_or_init(|| build_at_once(4, quarters))
}

pub fn large_for_4x4(host: &dyn SearchHost) -> &'static Tables {
    static TABLES: OnceLock<Tables> = OnceLock::new();
    TABLES.get_or_init(|| {
        let sixes: [&[Tile]; 2] = [&[1, 5, 6, 9, 10, 13], &[7, 8, 11, 12, 14, 15]];
        let mut tables = load_or_build(sixes.map(|tiles| Pattern { size: 4, tiles }), host);
        tables.extend(build_at_once(4, &[&[2, 3, 4]]));
        tables
    })
}

fn load_or_build([first, second]: [Pattern; 2], host: &dyn SearchHost) -> Tables {
    let loaded = [first, second].map(|pattern| (pattern, load(&pattern, host)));
    let missing = loaded.iter().filter(|(_, distances)| distances.is_none());
    let total = missing.map(|(pattern, _)| pattern.placements() as u64).sum();
    let done = AtomicU64::new(0);
    let reached = |more| {
        let now = done.fetch_add(more, Ordering::Relaxed) + more;
        if now < total {
            host.progress(TASK, now, total);
        }
    };
    let complete = |(pattern, distances): (Pattern, Option<Vec<u8>>)| {
        let distances = distances.unwrap_or_else(|| {
            let distances = pattern.build(&reached);
            store(&pattern, &distances, host);
            distances
        });
        (pattern, distances)
    };
    let [first, second] = loaded;
    let tables = if host.threads() > 1 {
        std::thread::scope(|scope| {
            let other = scope.spawn(|| complete(second));
            let first = complete(first);
            vec![first, other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))]
        })
    } else {
        vec![complete(first), complete(second)]
    };
    if total > 0 {
        host.progress(TASK, total, total);
    }
    tables
}

/// A change to what the file holds needs a new version here.
fn file_name(pattern: &Pattern) -> String {
    let tiles: Vec<String> = pattern.tiles.iter().map(Tile::to_string).collect();
    format!("fifteen-v1-{}-{}.bin", pattern.size, tiles.join("."))
}

/// FNV-1a over the name and then the distances, so that a renamed file is refused like a damaged one.
fn checksum(name: &str, packed: &[u8]) -> [u8; 8] {
    let mix = |sum: u64, byte: &u8| (sum ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
    (name.as_bytes().iter().chain(packed)).fold(0xcbf2_9ce4_8422_2325, mix).to_le_bytes()
}

fn load(pattern: &Pattern, host: &dyn SearchHost) -> Option<Vec<u8>> {
    let name = file_name(pattern);
    let bytes = host.load(&name)?;
    let (packed, sum) = bytes.split_last_chunk()?;
    if *sum != checksum(&name, packed) {
        return None;
    }
    pattern.unpack(packed)
}

fn store(pattern: &Pattern, distances: &[u8], host: &dyn SearchHost) {
    let name = file_name(pattern);
    let mut bytes = pattern.pack(distances);
    bytes.extend(checksum(&name, &bytes));
    host.store(&name, &bytes);
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::sync::Mutex;

    use super::*;

    #[derive(Default)]
    struct Shelf {
        files: Mutex<BTreeMap<String, Vec<u8>>>,
        stores: AtomicU64,
    }

    impl SearchHost for Shelf {
        fn load(&self, name: &str) -> Option<Vec<u8>> {
            self.files.lock().unwrap().get(name).cloned()
        }

        fn store(&self, name: &str, bytes: &[u8]) {
            self.stores.fetch_add(1, Ordering::Relaxed);
            self.files.lock().unwrap().insert(name.to_owned(), bytes.to_vec());
        }

        fn threads(&self) -> usize {
            2
        }
    }

    #[test]
    fn a_sound_cache_is_used_and_a_damaged_one_is_built_again() {
        let patterns = [&[1, 2, 5], &[3, 4, 8]].map(|tiles| Pattern { size: 4, tiles });
        let distances = |host: &dyn SearchHost| -> Vec<Vec<u8>> {
            let tables = load_or_build(patterns, host);
            tables.into_iter().map(|(_, distances)| distances).collect()
        };
        let (uncached, shelf) = (distances(&()), Shelf::default());
        for _ in 0..2 {
            assert_eq!(distances(&shelf), uncached);
            assert_eq!(shelf.stores.load(Ordering::Relaxed), 2);
        }
        let damages: [fn(&mut Vec<u8>); 3] =
            [|file| file[100] ^= 1, |file| file.truncate(50), Vec::clear];
        for (stores, damage) in (3..).zip(damages) {
            damage(shelf.files.lock().unwrap().values_mut().next().unwrap());
            assert_eq!(distances(&shelf), uncached);
            assert_eq!(shelf.stores.load(Ordering::Relaxed), stores);
        }
    }
}
