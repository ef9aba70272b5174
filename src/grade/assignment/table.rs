//! Takes the keys of an assignment's tables, and says where a wrong one is.

use serde::de::DeserializeOwned;

use crate::text::phrase;

/// A table of an assignment. Keys that nobody takes are reported as unknown.
#[derive(Debug)]
pub struct TomlTable {
    path: Vec<String>,
    table: toml::Table,
    known: Vec<&'static str>,
}

/// A fault in an assignment.
#[derive(Debug)]
pub struct KeyError {
    /// The keys and array indexes that lead to it, from which the grader finds the line.
    pub path: Vec<String>,
    /// What is wrong.
    pub message: String,
}

impl KeyError {
    /// The same error, placed at an item of the list or table that it was about.
    pub fn at(mut self, item: impl ToString) -> Self {
        self.path.push(item.to_string());
        self
    }
}

impl TomlTable {
    /// The table that is found by following `path`.
    pub fn new(path: Vec<String>, table: toml::Table) -> Self {
        Self { path, table, known: Vec::new() }
    }

    /// Removes `key` and returns its value, if it is there.
    pub fn take<T: DeserializeOwned>(&mut self, key: &'static str) -> Result<Option<T>, KeyError> {
        if !self.known.contains(&key) {
            self.known.push(key);
        }
        let value = self.table.remove(key).map(toml::Value::try_into).transpose();
        value.map_err(|error| self.error(key, format!("`{key}`: {}", error.message())))
    }

    /// Removes the table `key`; an absent one is empty.
    pub fn take_table(&mut self, key: &'static str) -> Result<TomlTable, KeyError> {
        let table = self.take(key)?.unwrap_or_default();
        Ok(TomlTable::new(self.error(key, "").path, table))
    }

    /// Removes `key` and compiles it as a regular expression.
    pub fn take_pattern(&mut self, key: &'static str) -> Result<Option<regex::Regex>, KeyError> {
        self.take::<String>(key)?.map(|text| self.pattern(key, &text)).transpose()
    }

    /// Compiles `text`, a regular expression that was found at `key`.
    pub fn pattern(&self, key: &str, text: &str) -> Result<regex::Regex, KeyError> {
        regex::Regex::new(text).map_err(|error| {
            let error = error.to_string();
            let cause = error.lines().last().unwrap_or_default().trim_start_matches("error: ");
            self.error(key, format!("`{text}` is not a regular expression: {cause}"))
        })
    }

    /// An error at `key`, or at the table itself if it has no such key.
    pub fn error(&self, key: &str, message: impl Into<String>) -> KeyError {
        KeyError { path: self.path.clone(), message: message.into() }.at(key)
    }

    /// Fails on the first key that was not taken.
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
}
