//! New text for an assignment that has a `model`: with one more check, or fit to give to students.

use serde::Serialize;
use toml::{Table, Value};

use super::Document;
use crate::grade::games::model::{RECORDING, Recording};

/// A check as `--record` and `--adopt` write it.
#[derive(Serialize)]
pub struct NewCheck {
    pub name: String,
    pub keys: Vec<String>,
    /// `None` if it is the assignment's.
    pub seed: Option<u64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unchanged: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
}

impl Document {
    pub fn names_a_model(&self) -> bool {
        self.text.parse::<Table>().is_ok_and(|table| table.contains_key("model"))
    }

    /// The same text, comments and all, with `check` at its end.
    pub fn with_check(&self, check: &NewCheck) -> Result<Self, toml::ser::Error> {
        Ok(self.with_text(format!(
            "{}\n\n[[check]]\n{}",
            self.text.trim_end(),
            toml::to_string(check)?
        )))
    }

    /// The same assignment without its hidden checks, and without comments, which may speak of those.
    pub fn without_hidden_checks(&self) -> Result<Self, toml::de::Error> {
        let mut table: Table = self.text.parse()?;
        if let Some(Value::Array(checks)) = table.get_mut("check") {
            checks.retain(|check| check.get("hidden") != Some(&Value::Boolean(true)));
        }
        table.entry("name").or_insert(self.stem().into());
        Ok(self.with_text(table.to_string()))
    }

    /// Its text with the `recording` of the teacher's programs in place of their names.
    pub fn text_with(&self, recording: &Recording) -> Result<String, toml::ser::Error> {
        let mut table: Table = self.text.parse().unwrap_or_default();
        table.retain(|key, _| key != "model" && key != "starter");
        table.insert(RECORDING.to_owned(), Value::try_from(recording)?);
        toml::to_string(&table)
    }

    fn with_text(&self, text: String) -> Self {
        Self { label: self.label.clone(), path: self.path.clone(), text }
    }
}
