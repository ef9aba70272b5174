//! Gives each hand-in to its rows of the roster: first as the column `hand-in` says, then by identity.

use std::path::Path;

use super::identity::{Doubt, Identities};
use super::table::RosterFault;
use super::{Roster, headings};
use crate::grade::class::{Handin, file_name};

/// It stands between several names in one cell of `hand-in`. No file on Windows can have it in its name.
const SEPARATOR: char = '|';

/// The rows that a hand-in goes to, or why it goes to none.
pub type Owners = Result<Vec<usize>, Doubt>;

/// The owners of each of the `handins`.
pub fn place(
    roster: &Roster,
    identities: &Identities<'_>,
    handins: &[Handin],
) -> Result<Vec<Owners>, RosterFault> {
    let settled = settled(roster, handins)?;
    let settled_rows = settled.concat();
    let mut claims = Vec::from_iter(handins.iter().map(|handin| identities.owners(handin)));
    // How many hand-ins each row has a claim to, of those that the teacher has not settled.
    let mut claimed = vec![0; roster.students.len()];
    for (claim, settled) in claims.iter_mut().zip(&settled) {
        if let (Ok(rows), []) = (claim, &settled[..]) {
            rows.retain(|row| !settled_rows.contains(row));
            rows.iter().for_each(|&row| claimed[row] += 1);
        }
    }
    let owners = claims.into_iter().zip(settled).map(|(claim, settled)| match claim {
        _ if !settled.is_empty() => Ok(settled),
        Ok(rows) if rows.is_empty() || rows.iter().any(|&row| claimed[row] > 1) => {
            Err(Doubt::Rival)
        }
        claim => claim,
    });
    Ok(owners.collect())
}

/// For each hand-in, the rows that name it in the column `hand-in`.
fn settled(roster: &Roster, handins: &[Handin]) -> Result<Vec<Vec<usize>>, RosterFault> {
    let mut settled = vec![Vec::new(); handins.len()];
    let Some(column) = headings::first(&roster.table.headings, headings::HAND_IN) else {
        return Ok(settled);
    };
    for (row, student) in roster.students.iter().enumerate() {
        let names = student.row.cell(column).split(SEPARATOR).map(str::trim);
        for name in names.filter(|name| !name.is_empty()) {
            match called(name, handins)[..] {
                [at] if settled[at].contains(&row) => {}
                [at] => settled[at].push(row),
                [] => return Err(RosterFault::NoSuchHandin(student.row.line, name.to_owned())),
                _ => return Err(RosterFault::SeveralHandins(student.row.line, name.to_owned())),
            }
        }
    }
    Ok(settled)
}

/// The places of the hand-ins that have a file or folder called `name`, or else go by that name.
fn called(name: &str, handins: &[Handin]) -> Vec<usize> {
    let by_file = Vec::from_iter((0..handins.len()).filter(|&at| has_a_file(&handins[at], name)));
    if !by_file.is_empty() {
        return by_file;
    }
    (0..handins.len()).filter(|&at| handins[at].name.eq_ignore_ascii_case(name)).collect()
}

fn has_a_file(handin: &Handin, name: &str) -> bool {
    let ending = name.replace('\\', "/");
    let mut paths = handin.parts.iter().map(|part| &part.path).chain([&handin.path]);
    paths.any(|path| path.ends_with(Path::new(&ending)) || file_name(path).trim() == name)
}
