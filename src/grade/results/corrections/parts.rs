//! The parts of an assignment that the column `exercise` can name.

use super::RowFault;
use crate::grade::assignment::Assignment;
use crate::grade::class::words;
use crate::grade::results::report::{Part, Points};

/// Each part with what it is worth. The first is the total.
pub struct Parts(Vec<(Part, Points)>);

impl Parts {
    pub fn of(assignment: &Assignment) -> Self {
        let all = assignment.exercises.iter().flat_map(|exercise| &exercise.checks);
        // The total of one exercise is that exercise.
        let total = match &assignment.exercises[..] {
            [only] => Part::exercise(&only.name),
            _ => Part::default(),
        };
        let mut parts = vec![(total, Points::of(all))];
        for exercise in &assignment.exercises {
            parts.push((Part::exercise(&exercise.name), Points::of(&exercise.checks)));
            for check in &exercise.checks {
                parts.push((Part::check(&exercise.name, &check.name), Points::of([check])));
            }
        }
        parts.dedup();
        Self(parts)
    }

    /// The part that has the title `name`, or else the only check of that name. No name is the total.
    pub fn called(&self, name: &str) -> Result<(Part, Points), RowFault> {
        if name.is_empty() {
            return Ok(self.0[0].clone());
        }
        let wanted = words(name);
        let mut found = self.all_that(|part| part.title() == name);
        if found.is_empty() {
            found = self.all_that(|part| part.exercise.is_some() && words(&part.title()) == wanted);
        }
        if found.is_empty() {
            found = self.all_that(|part| part.check.as_ref().is_some_and(|it| words(it) == wanted));
        }
        let known = match found[..] {
            [only] => return Ok(only.clone()),
            [] => self.all_that(|part| part.exercise.is_some() && part.check.is_none()),
            _ => found,
        };
        let known = known.iter().map(|(part, _)| format!("`{}`", part.title())).collect();
        Err(RowFault::UnknownPart { name: name.to_owned(), known })
    }

    fn all_that(&self, fits: impl Fn(&Part) -> bool) -> Vec<&(Part, Points)> {
        self.0.iter().filter(|(part, _)| fits(part)).collect()
    }
}
