//! The free `key: value` pairs of a record.

use std::collections::HashMap;

/// Beyond this many tags, keys are found by hashing, so that a flood of them costs linear time.
const MAX_SCANNED: usize = 16;

/// Each key's place, and how often it has been given.
type Index = HashMap<String, (usize, usize)>;

/// Tags in the order written, with unique keys.
#[derive(Clone, Debug, Default)]
pub struct Tags {
    pairs: Vec<(String, String)>,
    /// Built once there are many.
    index: Option<Box<Index>>,
}

impl Tags {
    /// Adds a tag. A key given again with another value is kept as `key (2)`, which is returned.
    pub fn insert(&mut self, key: &str, value: &str) -> Option<&str> {
        let Some(earlier) = self.get(key) else {
            self.append(key.to_owned(), value);
            return None;
        };
        if earlier == value {
            return None;
        }
        let mut times = self.index.as_ref().map_or(1, |index| index[key].1);
        let renamed = loop {
            times += 1;
            let renamed = format!("{key} ({times})");
            if self.get(&renamed).is_none() {
                break renamed;
            }
        };
        if let Some(entry) = self.index.as_mut().and_then(|index| index.get_mut(key)) {
            entry.1 = times;
        }
        self.append(renamed, value);
        self.pairs.last().map(|(key, _)| key.as_str())
    }

    fn append(&mut self, key: String, value: &str) {
        self.pairs.push((key, value.to_owned()));
        if self.pairs.len() > MAX_SCANNED {
            let index = self.index.get_or_insert_default();
            for (place, (key, _)) in self.pairs.iter().enumerate().skip(index.len()) {
                index.insert(key.clone(), (place, 1));
            }
        }
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        let pair = match &self.index {
            Some(index) => index.get(key).map(|(place, _)| &self.pairs[*place]),
            None => self.pairs.iter().find(|(known, _)| known == key),
        };
        pair.map(|(_, value)| value.as_str())
    }

    /// The tag `key` or, failing that, the first that differs from it only in letter case.
    pub fn get_in_any_case(&self, key: &str) -> Option<&str> {
        fn lower(key: &str) -> impl Iterator<Item = char> {
            key.chars().flat_map(char::to_lowercase)
        }
        let alike = || self.iter().find(|(known, _)| lower(known).eq(lower(key)));
        self.get(key).or_else(|| alike().map(|(_, value)| value))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.pairs.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }
}

impl serde::Serialize for Tags {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeated_key_loses_no_value() {
        let mut tags = Tags::default();
        for number in 1..=40 {
            tags.insert("note", &number.to_string());
        }
        assert_eq!(tags.insert("note", "1"), None);
        assert_eq!(tags.iter().count(), 40);
        assert_eq!([tags.get("note"), tags.get("note (40)")], [Some("1"), Some("40")]);
    }
}
