//! A program and its sources, as they were found among a submission's files.

use super::Language;
use super::paths::{Quoting, Spellings};
use crate::text::{Undecodable, pattern};

/// A source, decoded and adjusted for our compilers.
#[derive(Clone, Debug, Default)]
pub struct SourceFile {
    /// The path within the submission, with the ending that its compiler wants.
    pub name: String,
    pub text: String,
    /// The path under which it was handed in.
    pub origin: String,
    pub as_written: String,
    pub undecodable: Option<Undecodable>,
}

impl SourceFile {
    pub fn folder(&self) -> &str {
        self.name.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    pub fn file_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    pub fn stem(&self) -> &str {
        self.file_name().rsplit_once('.').map_or(self.file_name(), |(stem, _)| stem)
    }

    /// The path of a file called `name` in its folder.
    pub fn beside(&self, name: &str) -> String {
        match self.folder() {
            "" => name.to_owned(),
            folder => format!("{folder}/{name}"),
        }
    }

    /// How many folders, from the top, its path and that of `other` both go through.
    pub fn shared_folders(&self, other: &Self) -> usize {
        let parts = self.folder().split('/').zip(other.folder().split('/'));
        parts.take_while(|(own, others)| own == others).count()
    }

    /// The path, spelled so that no compiler takes it for an option.
    pub fn argument(&self) -> String {
        if self.name.starts_with(char::is_alphanumeric) {
            self.name.clone()
        } else {
            format!("./{}", self.name)
        }
    }
}

/// A program among a submission's files.
pub struct FoundProgram {
    pub language: &'static Language,
    pub entry: SourceFile,
    /// The language's sources that are not programs of their own.
    pub helpers: Vec<SourceFile>,
}

impl FoundProgram {
    pub fn sources(&self) -> impl Iterator<Item = &SourceFile> {
        std::iter::once(&self.entry).chain(&self.helpers)
    }

    /// Each source as it was written.
    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        self.sources().map(|source| source.as_written.as_str())
    }

    /// Whether it was handed in as something other than a source.
    pub fn is_disguised(&self) -> bool {
        self.entry.name != self.entry.origin
    }

    pub fn as_written(&self) -> String {
        self.texts().collect::<Vec<_>>().join("\n")
    }

    /// The bytes in its sources.
    pub fn length(&self) -> usize {
        self.texts().map(str::len).sum()
    }

    /// Whether `other` is letter for letter the same.
    pub fn is_same(&self, other: &Self) -> bool {
        !self.entry.as_written.is_empty() && self.texts().eq(other.texts())
    }

    pub(super) fn mentions(&self, pattern: &regex::Regex) -> bool {
        self.sources().any(|source| pattern.is_match(&source.text))
    }

    pub fn spellings(&self) -> Spellings {
        let mut spellings = Spellings::default();
        // Python's `open` is taught to ignore case instead.
        if self.language.quoting != Quoting::Python {
            for source in self.sources() {
                spellings.add_source(&source.text, self.language.quoting);
            }
        }
        spellings
    }

    /// Whether any of its sources speaks of random numbers.
    pub fn uses_chance(&self) -> bool {
        self.mentions(pattern!(r"(?i-u)random|\b(s?rand|rnd|secrets)\b"))
    }

    /// Whether it seeds its random numbers as C and Pascal do, from a clock that counts seconds.
    pub fn is_seeded_by_the_second(&self) -> bool {
        pattern!(r"(?i-u)\b(srand(om|48)?|randomize)\b").is_match(&self.entry.text)
    }
}
