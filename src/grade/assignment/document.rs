//! An assignment's text: where it is found, and which line a mistake is on.

use std::ops::Range;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use toml::de::{DeTable, DeValue};

use super::{Assignment, KeyError, Overrides, TomlTable, keys};
use crate::grade::games::GRADERS;
use crate::grade::run::submission::stage;
use crate::grade::{GradeError, decode_exactly};
use crate::model::Catalog;
use crate::text::{self, phrase};

/// An assignment's text, and where it came from.
pub struct Document {
    pub label: String,
    /// `None` for a built-in one.
    pub path: Option<PathBuf>,
    pub text: String,
}

/// A mistake in an assignment, with the line that it is on.
#[derive(Debug, thiserror::Error)]
#[error("{label}:{line}:{column}: {message}\n{line:>5} | {source_line}")]
pub struct AssignmentError {
    label: String,
    line: usize,
    column: usize,
    source_line: String,
    message: String,
}

/// Every built-in assignment, as name and text.
pub fn built_in() -> impl Iterator<Item = (&'static str, &'static str)> {
    GRADERS.iter().flat_map(|(_, grader)| grader.assignments()).copied()
}

impl Document {
    /// The built-in assignment called `name`, or else the file.
    pub fn find(name: &Path, encoding: Option<&'static Encoding>) -> Result<Self, GradeError> {
        let label = name.to_string_lossy().into_owned();
        if let Some((_, text)) = built_in().find(|(known, _)| *known == label) {
            return Ok(Self { label, path: None, text: text.to_owned() });
        }
        let is_a_name = name.extension().is_none() && name.components().count() == 1;
        match stage::read(name) {
            Ok(bytes) => {
                let text = decode_exactly(name, &bytes, encoding)?;
                Ok(Self { label, path: name.canonicalize().ok(), text })
            }
            Err(_) if is_a_name => {
                let nearest = phrase::nearest(&label, built_in().map(|(name, _)| name));
                Err(GradeError::UnknownAssignment { name: label, nearest })
            }
            Err(source) => Err(GradeError::Unreadable { path: name.to_owned(), source }),
        }
    }

    pub fn read(
        &self,
        catalog: &'static Catalog,
        overrides: Overrides<'_>,
    ) -> Result<Assignment, AssignmentError> {
        let table = self.text.parse::<toml::Table>();
        let table = table.map_err(|bad| {
            self.error(
                bad.span().unwrap_or_default(),
                format!("this is not TOML: {}", bad.message()),
            )
        })?;
        keys::read(TomlTable::new(Vec::new(), table), self, catalog, overrides)
            .map_err(|bad| self.explain(bad))
    }

    /// `error` with the line of its key.
    pub fn explain(&self, error: KeyError) -> AssignmentError {
        self.error(self.locate(&error.path), error.message)
    }

    /// The name of an assignment that gives none.
    pub(super) fn stem(&self) -> String {
        Path::new(&self.label).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The file called `name` beside it, with or without `.txt`.
    pub(super) fn file_beside(&self, name: &str) -> Option<Vec<u8>> {
        let path = self.path.as_ref()?;
        text::with_and_without_txt(name)
            .iter()
            .find_map(|name| stage::read(&path.with_file_name(name)).ok())
    }

    fn error(&self, span: Range<usize>, message: String) -> AssignmentError {
        let before = &self.text[..self.text.floor_char_boundary(span.start)];
        let line = before.matches('\n').count() + 1;
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        let source_line = phrase::clip(self.text.lines().nth(line - 1).unwrap_or_default(), 120);
        AssignmentError { label: self.label.clone(), line, column, source_line, message }
    }

    /// The place of the last part of `path` that exists.
    fn locate(&self, path: &[String]) -> Range<usize> {
        let Ok(table) = DeTable::parse(&self.text) else {
            return 0..0;
        };
        let root = DeValue::Table(table.into_inner());
        let (mut value, mut span) = (&root, 0..0);
        for part in path {
            let found = match value {
                DeValue::Table(table) => table
                    .iter()
                    .find(|(key, _)| key.get_ref() == part)
                    .map(|(key, value)| (key.span(), value)),
                DeValue::Array(items) => part
                    .parse()
                    .ok()
                    .and_then(|index: usize| items.get(index))
                    .map(|item| (item.span(), item)),
                _ => None,
            };
            let Some((place, inner)) = found else { break };
            (span, value) = (place, inner.get_ref());
        }
        span
    }
}
