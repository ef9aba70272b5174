//! Reads an assignment's tables into structs, and says where a wrong key is.
//!
//! Several structs share one table: the keys of all games, and then one game's own. So each takes
//! only the keys that it declares, and what is left at the end is unknown.

use serde::de::{DeserializeOwned, Deserializer, IntoDeserializer, Visitor};
use serde_path_to_error::Segment;

use crate::text::phrase;

/// A table of an assignment.
#[derive(Debug)]
pub struct TomlTable {
    /// The keys and array indexes that lead to it.
    path: Vec<String>,
    table: toml::Table,
    /// The keys that have been asked for, of which an unknown one may be a misspelling.
    known: Vec<&'static str>,
}

/// A fault in an assignment.
#[derive(Debug)]
pub struct KeyError {
    /// The keys and array indexes that lead to it, from which its line is found.
    pub(super) path: Vec<String>,
    pub(super) message: String,
}

impl KeyError {
    /// The same error, placed at an item of the list or table that it was about.
    pub fn at(mut self, item: impl ToString) -> Self {
        self.path.push(item.to_string());
        self
    }
}

impl TomlTable {
    pub(super) fn new(path: Vec<String>, table: toml::Table) -> Self {
        Self { path, table, known: Vec::new() }
    }

    /// Removes the keys that the struct `T` declares, and reads it from them.
    pub fn read<T: DeserializeOwned>(&mut self) -> Result<T, KeyError> {
        serde_path_to_error::deserialize(DeclaredKeys(self)).map_err(|error| {
            let mut path = self.path.clone();
            let mut last_key = "";
            for segment in error.path() {
                match segment {
                    Segment::Seq { index } => path.push(index.to_string()),
                    Segment::Map { key } => {
                        last_key = key;
                        path.push(key.clone());
                    }
                    Segment::Enum { .. } | Segment::Unknown => {}
                }
            }
            KeyError { path, message: format!("`{last_key}`: {}", error.inner().message()) }
        })
    }

    /// Removes one key, whose name is not known until the program runs.
    pub fn take<T: DeserializeOwned>(&mut self, key: &'static str) -> Result<Option<T>, KeyError> {
        let value = self.remove(key).map(toml::Value::try_into).transpose();
        value.map_err(|error| self.error(key, format!("`{key}`: {}", error.message())))
    }

    /// Removes the table `key`. An absent one is empty.
    pub fn table(&mut self, key: &'static str) -> Result<TomlTable, KeyError> {
        let table = self.take(key)?.unwrap_or_default();
        Ok(TomlTable::new(self.path_to(key), table))
    }

    /// Removes the tables that each begin with `[[key]]`.
    pub fn tables(&mut self, key: &'static str) -> Result<Vec<TomlTable>, KeyError> {
        let Ok(tables) = self.take::<Vec<toml::Table>>(key) else {
            return Err(
                self.error(key, format!("each {key} starts with `[[{key}]]`, in double brackets"))
            );
        };
        let mut all = Vec::new();
        for (index, table) in tables.into_iter().flatten().enumerate() {
            let mut path = self.path_to(key);
            path.push(index.to_string());
            all.push(TomlTable::new(path, table));
        }
        Ok(all)
    }

    /// Whether `key` is there, and has not been read yet. Either way, it is a key that the table may have.
    pub fn has(&mut self, key: &'static str) -> bool {
        self.note_known(key);
        self.table.contains_key(key)
    }

    /// An error at `key`, or at the table itself if it has no such key.
    pub fn error(&self, key: &str, message: impl ToString) -> KeyError {
        KeyError { path: self.path_to(key), message: message.to_string() }
    }

    /// Fails on the first key that nobody has read.
    pub fn finish(&self) -> Result<(), KeyError> {
        let Some(key) = self.table.keys().next() else {
            return Ok(());
        };
        let help = match phrase::nearest(key, self.known.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("here it can be {}", phrase::one_of(&self.known)),
        };
        Err(self.error(key, format!("unknown key `{key}`; {help}")))
    }

    fn path_to(&self, key: &str) -> Vec<String> {
        self.path.iter().cloned().chain([key.to_owned()]).collect()
    }

    fn remove(&mut self, key: &'static str) -> Option<toml::Value> {
        self.note_known(key);
        self.table.remove(key)
    }

    fn note_known(&mut self, key: &'static str) {
        if !self.known.contains(&key) {
            self.known.push(key);
        }
    }
}

/// Shows a struct only the keys that it declares.
struct DeclaredKeys<'a>(&'a mut TomlTable);

impl<'de> Deserializer<'de> for DeclaredKeys<'_> {
    type Error = toml::de::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        let declared: toml::Table =
            fields.iter().filter_map(|&key| Some((key.to_owned(), self.0.remove(key)?))).collect();
        declared.into_deserializer().deserialize_any(visitor)
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
        Err(serde::de::Error::custom("only a struct can be read from a table's keys"))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, serde::Deserialize)]
    struct Sizes {
        sizes: Vec<u8>,
    }

    fn table(text: &str) -> TomlTable {
        TomlTable::new(vec!["check".into()], text.parse().unwrap())
    }

    #[test]
    fn a_struct_takes_its_own_keys_and_leaves_the_rest() {
        let mut keys = table("sizes = [3]\nsize = 4");
        assert_eq!(keys.read::<Sizes>().unwrap().sizes, [3]);
        assert_eq!(keys.finish().unwrap_err().message, "unknown key `size`; did you mean `sizes`?");
    }

    #[test]
    fn a_wrong_value_is_found_down_to_its_place_in_a_list() {
        let error = table("sizes = [3, 'four']").read::<Sizes>().unwrap_err();
        assert_eq!(error.path, ["check", "sizes", "1"]);
    }
}
