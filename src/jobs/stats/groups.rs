//! Counts records by a key, exactly and in little memory, however many keys there are.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fs::File;
use std::hash::BuildHasher;
use std::io::{self, BufReader, BufWriter, Seek};

use serde::{Deserialize, Serialize};

/// Beyond about this many bytes, groups wait in temporary files.
const MAX_IN_MEMORY: usize = 3 << 20;
/// A key always goes to the same file, so each file can be added up alone.
const FILES: u64 = 48;
/// The most records that a group names.
const MAX_NAMED: usize = 100;

/// The records that share a key.
#[derive(Default, Serialize, Deserialize)]
pub struct Group {
    /// The place of the first among all records, which settles ties.
    pub first: u64,
    pub records: u64,
    /// How many have each result.
    pub results: Vec<(String, u64)>,
    /// The path and the index of the first few.
    pub names: Vec<(String, u64)>,
}

impl Group {
    /// Adds records that come later.
    fn absorb(&mut self, later: Self) {
        self.records += later.records;
        for (result, records) in later.results {
            match self.results.iter_mut().find(|known| known.0 == result) {
                Some(known) => known.1 += records,
                None => self.results.push((result, records)),
            }
        }
        let room = MAX_NAMED - self.names.len();
        self.names.extend(later.names.into_iter().take(room));
    }

    fn bytes(&self) -> usize {
        let lists = self.results.iter().chain(&self.names);
        lists.map(|(text, _)| text.len() + 64).sum()
    }
}

/// A game's name, and what its records are told apart by.
pub type GroupKey = (String, String);

/// Groups that are being counted.
#[derive(Default)]
pub struct Groups {
    held: HashMap<GroupKey, Group>,
    bytes: usize,
    files: Vec<BufWriter<File>>,
}

/// The largest of some groups, largest first.
#[derive(Default)]
pub struct Largest {
    pub groups: Vec<(GroupKey, Group)>,
    /// How many groups there are in all, and how many records they have.
    pub count: u64,
    pub records: u64,
}

impl Largest {
    /// The number of groups that are not among these.
    pub fn omitted(&self) -> u64 {
        self.count - self.groups.len() as u64
    }
}

impl Groups {
    pub fn add(&mut self, key: GroupKey, group: Group) -> io::Result<()> {
        self.hold(key, group);
        if self.bytes > MAX_IN_MEMORY {
            self.spill()?;
        }
        Ok(())
    }

    fn hold(&mut self, key: GroupKey, group: Group) {
        if let Some(known) = self.held.get_mut(&key) {
            if known.names.len() < MAX_NAMED && !group.names.is_empty() {
                self.bytes += group.bytes();
            }
            known.absorb(group);
        } else {
            self.bytes += size_of::<(GroupKey, Group)>() + key.1.len() + group.bytes();
            self.held.insert(key, group);
        }
    }

    fn spill(&mut self) -> io::Result<()> {
        while (self.files.len() as u64) < FILES {
            self.files.push(BufWriter::new(tempfile::tempfile()?));
        }
        let hasher = self.held.hasher().clone();
        for entry in self.held.drain() {
            let file = &mut self.files[(hasher.hash_one(&entry.0) % FILES) as usize];
            serde_json::to_writer(file, &entry)?;
        }
        self.bytes = 0;
        Ok(())
    }

    /// The `max_groups` largest of the groups that have at least `min_records`.
    pub fn largest(mut self, max_groups: usize, min_records: u64) -> io::Result<Largest> {
        if !self.files.is_empty() {
            self.spill()?;
        }
        let mut files = std::mem::take(&mut self.files).into_iter();
        let mut largest = Largest::default();
        loop {
            for entry in self.held.drain() {
                if entry.1.records >= min_records {
                    largest.count += 1;
                    largest.records += entry.1.records;
                    largest.groups.push(entry);
                }
            }
            let rank = |(_, group): &(_, Group)| (Reverse(group.records), group.first);
            largest.groups.sort_unstable_by_key(rank);
            largest.groups.truncate(max_groups);
            let Some(file) = files.next() else {
                return Ok(largest);
            };
            let mut file = file.into_inner()?;
            file.rewind()?;
            for entry in serde_json::Deserializer::from_reader(BufReader::new(file)).into_iter() {
                let (key, group) = entry?;
                self.hold(key, group);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_that_went_through_the_files_are_exact() {
        let mut groups = Groups::default();
        let keys = 30_000;
        for (place, key) in (0..).zip((0..keys).chain([7, 29_000, 7])) {
            let group = Group {
                first: place,
                records: 1,
                names: vec![("file".to_owned(), place)],
                ..Group::default()
            };
            groups.add((String::new(), key.to_string()), group).unwrap();
        }
        assert!(!groups.files.is_empty());
        let largest = groups.largest(1, 2).unwrap();
        assert_eq!((largest.count, largest.records), (2, 5));
        let ((_, key), group) = &largest.groups[0];
        let places: Vec<u64> = group.names.iter().map(|name| name.1).collect();
        assert_eq!((key.as_str(), places), ("7", vec![7, keys, keys + 2]));
    }
}
