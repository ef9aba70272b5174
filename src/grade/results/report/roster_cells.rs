//! A student's cells in the roster.

use schemars::JsonSchema;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::text::names::Names;

/// Each cell with its heading. In JSON it is an object, whose keys keep the roster's order.
#[derive(Clone, Debug, Default, JsonSchema)]
#[schemars(inline, with = "std::collections::BTreeMap<String, String>")]
pub struct RosterCells(Vec<(String, String)>);

impl RosterCells {
    /// A heading that is repeated gets a number, and a cell that is missing is empty.
    pub fn new(headings: &[String], cells: &[String]) -> Self {
        let mut names = Names::default();
        let cells = cells.iter().cloned().chain(std::iter::repeat(String::new()));
        Self(headings.iter().map(|heading| names.unique(heading)).zip(cells).collect())
    }

    pub fn headings(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(heading, _)| heading.as_str())
    }

    pub fn cell(&self, heading: &str) -> &str {
        self.0.iter().find(|(known, _)| known == heading).map_or("", |(_, cell)| cell)
    }
}

impl Serialize for RosterCells {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(heading, cell)| (heading, cell)))
    }
}

impl<'de> Deserialize<'de> for RosterCells {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for RosterCells {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("cells by their headings")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(entry) = entries.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
