//! The counts of a run.

use crate::diagnostic::codes::REACH_UNKNOWN;
use crate::model::Verdict;
use crate::text::phrase::count;

/// The most skipped files that a report names.
const MAX_NAMED: usize = 100;

/// The counts of a run.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub valid: u64,
    pub invalid: u64,
    /// The invalid records that are of a game which is not refereed.
    pub unsupported: u64,
    /// Files that are nothing like a record.
    pub skipped: u64,
    /// The first of those that may be someone's hand-in, being documents or having a record's extension.
    pub skipped_paths: Vec<String>,
    /// How many more may be.
    pub skipped_unnamed: u64,
    pub plies: u64,
    /// Records with an error or a warning.
    pub flagged: u64,
    /// Records of which `--origin` could not tell whether they can be reached.
    pub unproven: u64,
    /// Records that did not meet the conditions. No other count includes them.
    pub unchosen: u64,
    /// Records that were left out as duplicates. No other count includes them.
    pub repeated: u64,
    /// The job could not be done for some path.
    pub has_failed: bool,
    /// Other shards have records.
    pub has_more_elsewhere: bool,
}

impl Tally {
    pub fn records(&self) -> u64 {
        self.valid + self.invalid
    }

    /// A line for each skipped file that is named, and one for the rest. They are not yet escaped.
    pub fn skipped_lines(&self) -> impl Iterator<Item = String> {
        let named = self.skipped_paths.iter().map(|path| skipped_line(path));
        named.chain(self.unnamed_text().map(|rest| format!("skipped  {rest}")))
    }

    /// What is said of the skipped files beyond those that are named.
    pub fn unnamed_text(&self) -> Option<String> {
        if self.skipped_unnamed == 0 {
            return None;
        }
        let files = count(self.skipped_unnamed, "more file");
        Some(format!("{files} that may be hand-ins; `--verbose` lists them"))
    }

    pub(super) fn count(&mut self, verdict: &Verdict) {
        self.valid += u64::from(verdict.is_valid());
        self.invalid += u64::from(!verdict.is_valid());
        self.unsupported += u64::from(verdict.is_unsupported());
        self.plies += verdict.plies() as u64;
        self.flagged += u64::from(verdict.needs_attention());
        self.unproven +=
            u64::from(verdict.diagnostics().iter().any(|found| found.is(&REACH_UNKNOWN)));
    }

    pub(super) fn add(&mut self, other: Self) {
        self.unchosen += other.unchosen;
        self.valid += other.valid;
        self.invalid += other.invalid;
        self.unsupported += other.unsupported;
        self.skipped += other.skipped;
        self.skipped_paths.extend(other.skipped_paths);
        let excess = self.skipped_paths.len().saturating_sub(MAX_NAMED);
        self.skipped_paths.truncate(MAX_NAMED);
        self.skipped_unnamed += excess as u64;
        self.plies += other.plies;
        self.flagged += other.flagged;
        self.unproven += other.unproven;
        self.has_failed |= other.has_failed;
        self.has_more_elsewhere |= other.has_more_elsewhere;
    }
}

/// Why a file is skipped.
pub const NO_RECORD: &str = "not a game record";

pub(super) fn skipped_line(path: &str) -> String {
    format!("skipped  {path}: {NO_RECORD}")
}
