//! Makes a row of the results for each student, and for each hand-in that is not placed.

use super::Roster;
use super::identity::Identities;
use super::placing::Owners;
use super::unplaced::{self, Strays};
use crate::grade::class::{Class, Handin, file_name};

/// The hand-ins in their order, and then the students who have none.
pub fn of(
    roster: &Roster,
    class: &Class,
    owners: &[Owners],
    identities: &Identities<'_>,
) -> Vec<Handin> {
    let (mut work, mut unplaced) = (vec![Vec::new(); roster.students.len()], Vec::new());
    for (at, owners) in owners.iter().enumerate() {
        match owners {
            Ok(rows) => rows.iter().for_each(|&row| work[row].push(at)),
            Err(doubt) => unplaced.push((at, *doubt)),
        }
    }
    let strays = Vec::from_iter(unplaced.iter().map(|&(at, _)| &class.handins[at]));
    let (mut rows, mut absent) = (Vec::new(), Vec::new());
    for (row, (student, places)) in roster.students.iter().zip(&work).enumerate() {
        let mut handin = together(places.iter().map(|&at| class.handins[at].clone()).collect());
        handin.name.clone_from(&student.full_name);
        handin.cells = roster.other_cells(&student.row);
        handin.roster_line = Some(student.row.line);
        // What tells namesakes apart must not depend on which of them have handed in.
        let namesakes =
            roster.students[..=row].iter().filter(|it| it.full_name == student.full_name);
        handin.id = identities.tag(row).or(Some(namesakes.count().to_string()));
        if !strays.is_empty() && handin.is_empty() {
            handin.possible_stray = Some(Strays::for_student(student, &strays));
            absent.push(student);
        }
        rows.push((places.first().copied().unwrap_or(usize::MAX), handin));
    }
    for (at, doubt) in unplaced {
        let mut handin = class.handins[at].clone();
        handin.unplaced =
            Some(unplaced::message(roster, &handin, doubt, &absent, class.may_be_garbled));
        // Its mark must not be taken for that of the student whose name it bears.
        if roster.rows_called(&handin.name) > 0 {
            handin.name += " (unplaced)";
        }
        rows.push((at, handin));
    }
    rows.sort_by_key(|(at, _)| *at);
    rows.into_iter().map(|(_, handin)| handin).collect()
}

/// One hand-in with the files of all the `handins`, which is empty if there are none.
fn together(mut handins: Vec<Handin>) -> Handin {
    if handins.len() < 2 {
        return handins.pop().unwrap_or_default();
    }
    let mut parts = Vec::from_iter(handins.iter().flat_map(|handin| handin.parts.clone()));
    for part in parts.iter_mut().filter(|part| part.name.is_empty()) {
        part.name = file_name(&part.path);
    }
    Handin { parts, ..handins.swap_remove(0) }
}
