//! The students' code: what each has written, and whose is alike. No mark depends on any of it.
//!
//! The `starter` tells Ada's own lines from those that she was given, and her `listing` shows them.
//! `crash` finds the line on which her program stopped. `copies` compares her own lines with her
//! classmates'.

mod copies;
mod crash;
mod listing;
mod starter;

pub use copies::Similar;
pub use crash::place_of_crash;
pub use listing::Listing;

use super::SubmissionReport;
use crate::grade::class::Source;
use copies::Work;
use starter::Starter;

/// Fills in each student's `listings`, `same_as` and `similar_to`.
pub fn compare(class: &mut [SubmissionReport], given: Option<&[Source]>) {
    // The members of a group have one hand-in between them, which counts once and is no copy.
    let mut paths = std::collections::HashSet::new();
    let handins = class.iter().filter(|student| paths.insert(&student.path));
    let programs = Vec::from_iter(handins.map(|student| &student.facts.sources[..]));
    let starter = given.map_or_else(|| Starter::shared_by(&programs), Starter::given);
    let common = copies::Common::among(given, &programs);

    let (mut listings, mut works) = (Vec::new(), Vec::new());
    for student in class.iter() {
        let (mut own, mut work) = (Vec::new(), Work::default());
        for source in &student.facts.sources {
            let changes = starter.changes_in(source);
            work.add(source, &changes, &common);
            let problems = student.checks.iter().filter(|check| check.is_a_problem());
            let places = problems.filter_map(|check| check.place.as_ref());
            own.extend(Listing::new(source, &changes, &Vec::from_iter(places)));
        }
        listings.push(own);
        works.push(work);
    }
    let similar = copies::similar(class, &works);
    let mut same = copies::same(class);
    // To hand back the starter is not to copy it.
    for (names, work) in same.iter_mut().zip(&works) {
        if given.is_some() && work.is_empty() {
            names.clear();
        }
    }
    for (student, ((listings, similar), same)) in
        class.iter_mut().zip(listings.into_iter().zip(similar).zip(same))
    {
        (student.listings, student.similar_to, student.same_as) = (listings, similar, same);
    }
}

/// Whether so many of `all` the programs are most of the class. Two alone may be a copy and its original.
fn is_most(count: usize, all: usize) -> bool {
    2 * count > all && count >= all.clamp(2, 3)
}
