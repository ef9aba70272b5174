//! What a record says about its moves: comments, marks, variations and named values such as a clock.
//!
//! A format that has only comments holds the other kinds as PGN's embedded commands: `[%clock 0:03]`.

use serde::{Deserialize, Serialize};

use super::Field;
use crate::text::{self, escape};

/// A note on one move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MoveNote {
    /// The move that it is about, from 1; 0 is before the first.
    pub ply: usize,
    /// `comment`; `mark`, such as `!`; `variation`, in the notation of PDN or SGF; or the name of a value.
    pub kind: String,
    pub text: String,
}

impl MoveNote {
    pub const COMMENT: &str = "comment";
    pub const MARK: &str = "mark";
    pub const VARIATION: &str = "variation";

    /// Whether `text` is a mark such as `!?` or `$14`.
    pub fn is_mark(text: &str) -> bool {
        match text.strip_prefix('$') {
            Some(number) => !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit()),
            None => !text.is_empty() && text.bytes().all(|byte| b"!?".contains(&byte)),
        }
    }

    /// The text of a comment that reads back as this note. `fits` says which texts the format's comments can be.
    pub fn as_comment(&self, fits: impl Fn(&str) -> bool) -> String {
        let is_plain = |text: &str| fits(text) && is_printable(text);
        if self.kind == Self::COMMENT && is_plain(&self.text) {
            return self.text.clone();
        }
        let kind = if is_name(&self.kind) { self.kind.clone() } else { quoted(&self.kind) };
        let bare = format!("[%{kind} {}]", self.text);
        let reads_back = command(&bare).is_some_and(|(_, text)| text == self.text);
        if reads_back && !bare.contains('\n') && is_plain(&bare) {
            return bare;
        }
        format!("[%{kind} {}]", quoted(&self.text))
    }
}

/// Whether `text` has nothing that a terminal would obey, apart from tabs and line ends.
fn is_printable(text: &str) -> bool {
    let spaced = text.replace('\t', " ");
    escape::terminal_lines(&spaced) == spaced
}

/// `text` as a JSON string. Braces are escaped too, since they delimit a comment in PDN.
fn quoted(text: &str) -> String {
    escape::to_json(&text).replace('{', "\\u007b").replace('}', "\\u007d")
}

fn is_name(kind: &str) -> bool {
    !kind.is_empty() && kind.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-')
}

/// The kind and the text in a line that is one command. Either may be a JSON string.
fn command(line: &str) -> Option<(String, String)> {
    let inside = text::trim(line).strip_prefix("[%")?.strip_suffix(']')?;
    let (kind, rest) = text::json_string(inside).or_else(|| {
        let (kind, rest) = inside.split_once(' ')?;
        is_name(kind).then(|| (kind.to_owned(), rest))
    })?;
    let value = text::trim(rest);
    match text::json_string(value) {
        Some((text, "")) => Some((kind, text)),
        _ if value.is_empty() || value.contains("[%") => None,
        _ => Some((kind, value.to_owned())),
    }
}

/// A record's notes. Once it is judged, they are in the order of their moves.
#[derive(Clone, Debug, Default)]
pub struct MoveNotes(Vec<MoveNote>);

impl MoveNotes {
    /// Adds a note, unless it is blank. The lines of a comment that are commands become notes of their own.
    pub fn add(&mut self, ply: usize, kind: &str, text: &str) {
        let mut lines = Vec::new();
        for line in text.lines() {
            if kind == MoveNote::COMMENT
                && let Some((named, value)) = command(line)
            {
                self.push(ply, kind, &std::mem::take(&mut lines).join("\n"));
                self.push(ply, &named, &value);
            } else {
                lines.push(line.trim_end_matches(text::is_space));
            }
        }
        self.push(ply, kind, &lines.join("\n"));
    }

    fn push(&mut self, ply: usize, kind: &str, text: &str) {
        let (kind, text) = (kind.to_owned(), text::trim(text).to_owned());
        if !text.is_empty() {
            self.0.push(MoveNote { ply, kind, text });
        }
    }

    /// Adds each comment to the last of `moves` that stands before it. All are slices of one text.
    pub fn add_comments(&mut self, comments: &[Field<'_>], moves: &[&str]) {
        for comment in comments {
            let ply = moves.partition_point(|written| written.as_ptr() < comment.source.as_ptr());
            self.add(ply, MoveNote::COMMENT, &comment.text);
        }
    }

    /// Puts `earlier` before these.
    pub fn prepend(&mut self, earlier: Self) {
        self.0.splice(..0, earlier.0);
        self.0.sort_by_key(|note| note.ply);
    }

    /// Changes each note, drops those for which `change` is `false`, and puts the rest in order.
    pub fn revise(&mut self, change: impl FnMut(&mut MoveNote) -> bool) {
        self.0.retain_mut(change);
        self.0.sort_by_key(|note| note.ply);
    }

    /// The notes on move `ply`.
    pub fn on(&self, ply: usize) -> &[MoveNote] {
        let later = &self.0[self.0.partition_point(|note| note.ply < ply)..];
        &later[..later.partition_point(|note| note.ply == ply)]
    }
}

impl std::ops::Deref for MoveNotes {
    type Target = [MoveNote];

    fn deref(&self) -> &[MoveNote] {
        &self.0
    }
}
