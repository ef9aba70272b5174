//! Checks that went wrong in just the same way, which a report tells of once.

use super::{CheckReport, Points};
use crate::grade::marking::CheckStatus;

/// So many checks can each be named in one heading.
const MAX_NAMED: usize = 3;

/// One failure, as the checks that it fails. There is at least one.
pub struct SharedFailure<'a>(Vec<&'a CheckReport>);

impl<'a> SharedFailure<'a> {
    pub fn of_one(check: &'a CheckReport) -> Self {
        Self(vec![check])
    }

    /// Puts together those of the `failed` checks that went wrong in just the same way.
    pub fn all(failed: impl IntoIterator<Item = &'a CheckReport>) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for check in failed {
            match all.iter_mut().find(|known| known.first().fails_like(check)) {
                // Hidden failures all look alike, whatever they are.
                Some(known) if check.facts.finding.is_some() => known.0.push(check),
                _ => all.push(Self::of_one(check)),
            }
        }
        all
    }

    pub fn first(&self) -> &'a CheckReport {
        self.0[0]
    }

    /// Its checks, unless they are too many to name each.
    pub fn few_checks(&self) -> Option<&[&'a CheckReport]> {
        if self.0.len() <= MAX_NAMED { Some(&self.0) } else { None }
    }

    pub fn title(&self) -> String {
        if self.0.len() > 1 && self.first().status == CheckStatus::BuildFailed {
            return "does not compile".to_owned();
        }
        match self.few_checks() {
            Some(checks) => Vec::from_iter(checks.iter().map(|it| it.title.as_str())).join("; "),
            None => format!("{}, and {} more checks", self.first().title, self.0.len() - 1),
        }
    }

    /// What it costs.
    pub fn points(&self) -> Points {
        self.0.iter().map(|check| check.max_points).sum()
    }
}
