//! A student's own lines in one file, with a few of the starter's around them.

use super::starter::Changes;
use crate::grade::class::Source;
use crate::grade::results::report::Place;
use crate::text::phrase::clip;

/// So many lines are shown on each side of a change.
const CONTEXT: usize = 2;
const MAX_LINES: usize = 1500;
const MAX_LINE_CHARS: usize = 300;
/// A longer listing is folded until the reader opens it.
const MAX_OPEN_LINES: usize = 80;

#[derive(Clone, Debug)]
pub struct Listing {
    pub file: String,
    pub lines: Vec<Line>,
    /// How many lines are the student's own, shown or not.
    pub own: usize,
}

#[derive(Clone, Debug)]
pub struct Line {
    /// Counted from 1. `None` for a line that is not in the file.
    pub number: Option<usize>,
    pub text: String,
    pub kind: LineKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Own,
    Given,
    Removed,
    Crash,
    /// It stands for lines that are left out.
    Gap,
}

impl LineKind {
    /// Its class on a page, and the sign that tells it without colour.
    pub fn style(self) -> (&'static str, &'static str) {
        match self {
            Self::Own => ("own", "+"),
            Self::Given => ("given", ""),
            Self::Removed => ("removed", "−"),
            Self::Crash => ("crash", "!"),
            Self::Gap => ("gap", ""),
        }
    }
}

impl Listing {
    /// `None` if nothing in `source` is changed, and none of the `crashes` is in it.
    pub fn new(source: &Source, changes: &Changes, crashes: &[&Place]) -> Option<Self> {
        let crashes = crashes.iter().filter(|place| place.file == source.name);
        let crashes = Vec::from_iter(crashes.map(|place| place.line - 1));
        let mut listing =
            Self { file: source.name.clone(), lines: Vec::new(), own: changes.own.len() };
        let mut next = 0;
        for (at, text) in source.text.lines().enumerate() {
            let mut around = at.saturating_sub(CONTEXT)..=at + CONTEXT;
            let is_by_a_crash = crashes.iter().any(|line| around.contains(line));
            let is_by_a_change = around
                .any(|line| changes.own.contains(&line) || changes.removed.contains_key(&line));
            if !is_by_a_crash && (!is_by_a_change || listing.lines.len() >= MAX_LINES) {
                continue;
            }
            if at > next && next > 0 {
                listing.push(None, "…", LineKind::Gap);
            }
            listing.push_removed(changes, at);
            let kind = match (crashes.contains(&at), changes.own.contains(&at)) {
                (true, _) => LineKind::Crash,
                (false, true) => LineKind::Own,
                (false, false) => LineKind::Given,
            };
            listing.push(Some(at + 1), text, kind);
            next = at + 1;
        }
        listing.push_removed(changes, usize::MAX);
        if changes.own.iter().any(|line| *line >= next) {
            listing.push(None, "… the rest is too long for this page", LineKind::Gap);
        }
        if listing.lines.is_empty() { None } else { Some(listing) }
    }

    pub fn is_open(&self) -> bool {
        self.lines.len() <= MAX_OPEN_LINES || self.has_a_crash()
    }

    pub fn has_a_crash(&self) -> bool {
        self.lines.iter().any(|line| line.kind == LineKind::Crash)
    }

    fn push_removed(&mut self, changes: &Changes, before: usize) {
        for text in changes.removed.get(&before).into_iter().flatten() {
            self.push(None, text, LineKind::Removed);
        }
    }

    fn push(&mut self, number: Option<usize>, text: &str, kind: LineKind) {
        let text = clip(&text.trim_end().replace('\t', "    "), MAX_LINE_CHARS);
        self.lines.push(Line { number, text, kind });
    }
}
