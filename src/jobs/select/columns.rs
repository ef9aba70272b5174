//! The facts about a record that have a name: the columns of the CSV report, and tags.

use std::borrow::Cow;

use crate::diagnostic::Severity;
use crate::model::{Status, Verdict};
use crate::registry::{self, CATALOG};
use crate::text;

type Value<'a> = Option<Cow<'a, str>>;

/// What a column holds, which decides how it is compared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Number,
    /// One of our own words, which may be typed in any letter case.
    Word,
    Text,
}

/// A column of the CSV report.
pub struct Column {
    pub name: &'static str,
    content: Content,
    /// From the path of the record's file, and its verdict.
    value: for<'a> fn(&'a str, &'a Verdict) -> Value<'a>,
}

const fn column(
    name: &'static str,
    content: Content,
    value: for<'a> fn(&'a str, &'a Verdict) -> Value<'a>,
) -> Column {
    Column { name, content, value }
}

fn shown(value: impl ToString) -> Value<'static> {
    Some(value.to_string().into())
}

fn moves_of(side: usize, verdict: &Verdict) -> Value<'static> {
    let played = verdict.played.as_deref()?;
    if side < played.entry().sides.len() { shown(played.move_counts()[side]) } else { None }
}

fn count_of(severity: Severity, verdict: &Verdict) -> Value<'static> {
    let listed = verdict.diagnostics().iter();
    shown(listed.filter(|found| found.severity() == severity).count())
}

#[rustfmt::skip]
pub static COLUMNS: [Column; 23] = {
    use Content::{Number, Text, Word};
    [
        column("path", Text, |path, _| Some(path.into())),
        column("index", Number, |_, verdict| shown(verdict.index)),
        column("line", Number, |_, verdict| shown(verdict.line)),
        column("format", Word, |_, verdict| Some(verdict.format?.into())),
        column("game", Word, |_, verdict| Some(verdict.game()?.into())),
        column("rules", Word, |_, verdict| Some(verdict.rules()?.into())),
        column("valid", Word, |_, verdict| shown(verdict.is_valid())),
        column("plies", Number, |_, verdict| shown(verdict.plies())),
        column("first_side_moves", Number, |_, verdict| moves_of(0, verdict)),
        column("second_side_moves", Number, |_, verdict| moves_of(1, verdict)),
        column("next", Word, |_, verdict| Some(verdict.played.as_deref()?.next_name()?.into())),
        column("status", Word, |_, verdict| Some(verdict.status()?.name().into())),
        column("winner", Word, |_, verdict| Some(verdict.winner()?.into())),
        column("reason", Word, |_, verdict| Some(verdict.played.as_ref()?.outcome().reason?.into())),
        column("claimed", Word, |_, verdict| Some(verdict.claimed()?.into())),
        column("position", Text, |_, verdict| Some(verdict.position()?.into())),
        column("errors", Number, |_, verdict| count_of(Severity::Error, verdict)),
        column("warnings", Number, |_, verdict| count_of(Severity::Warning, verdict)),
        column("notes", Number, |_, verdict| count_of(Severity::Note, verdict)),
        column("code", Word, |_, verdict| Some(verdict.diagnostics.first_worst()?.code().into())),
        column("aqa_error", Number, |_, verdict| shown(verdict.diagnostics.first_worst()?.aqa_error()?)),
        column("fault_line", Number, |_, verdict| shown(verdict.diagnostics.first_worst()?.line()?)),
        column("message", Text, |_, verdict| Some(verdict.diagnostics.first_worst()?.message().into())),
    ]
};

/// A column or a tag.
#[derive(Clone)]
pub enum Key {
    Column(&'static Column),
    Tag(String),
}

impl Key {
    /// Reads a column's name, or `tag:NAME`.
    pub fn parse(key: &str) -> Option<Self> {
        if let Some(name) = text::strip_prefix_ignoring_case(key, "tag:").map(text::trim) {
            return (!name.is_empty()).then(|| Self::Tag(name.to_owned()));
        }
        let name = key.replace('-', "_");
        let is_named = |column: &&Column| column.name.eq_ignore_ascii_case(&name);
        COLUMNS.iter().find(is_named).map(Self::Column)
    }

    /// The tag called `name`, with or without `tag:` before it.
    pub fn tag(name: &str) -> Self {
        let bare = text::strip_prefix_ignoring_case(name, "tag:").unwrap_or(name);
        Self::Tag(text::trim(bare).to_owned())
    }

    pub fn content(&self) -> Content {
        match self {
            Self::Column(column) => column.content,
            Self::Tag(_) => Content::Text,
        }
    }

    /// Every value that it can have, if they can be listed.
    pub fn words(&self) -> Option<Vec<&'static str>> {
        let Self::Column(column) = self else {
            return None;
        };
        let games = || CATALOG.games.iter();
        let sides = || games().flat_map(|game| game.sides.iter().copied());
        let statuses = [Status::Unfinished, Status::Won, Status::Drawn, Status::Solved];
        let mut words: Vec<&str> = match column.name {
            "valid" => vec!["true", "false"],
            "game" => games().map(|game| game.name).collect(),
            "format" => CATALOG.format_names(|_| true),
            "status" => statuses.map(Status::name).into(),
            "next" | "winner" => sides().collect(),
            "claimed" => sides().chain(["draw", "solved", "unfinished"]).collect(),
            "code" => registry::codes().map(|code| code.name).collect(),
            _ => return None,
        };
        words.sort_unstable();
        words.dedup();
        Some(words)
    }

    /// The value for a record in the file at `path`; empty if it has none.
    pub fn value<'a>(&self, path: &'a str, verdict: &'a Verdict) -> Cow<'a, str> {
        let value = match self {
            Self::Column(column) => (column.value)(path, verdict),
            Self::Tag(name) => verdict.tags.get_in_any_case(name).map(Cow::Borrowed),
        };
        value.unwrap_or_default()
    }
}

impl std::fmt::Display for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Column(column) => f.write_str(column.name),
            Self::Tag(name) => write!(f, "tag:{name}"),
        }
    }
}
