//! The headings that we know. A column under any other is found by what it holds.

use super::name::words;
use crate::grade::spreadsheet::Row;
use crate::text::pattern;

const FULL_NAMES: &[&str] =
    &["fullname", "studentname", "pupilname", "displayname", "name", "student", "pupil"];
const FIRST_NAMES: &[&str] = &["firstname", "forename", "givenname", "first", "name"];
const LAST_NAMES: &[&str] = &["lastname", "surname", "familyname", "last"];
/// Canvas and Moodle list the numbers that they put in files' names under these.
pub const NUMBERS: &[&str] = &["id", "identifier"];
pub const LOGINS: &[&str] =
    &["username", "login", "sisloginid", "githubusername", "email", "emailaddress"];
pub const GROUPS: &[&str] = &["group", "groups", "groupname", "team"];
pub const HAND_IN: &[&str] = &["handin"];

/// The columns that have one of the `wanted` headings, in the order in which they are wanted.
pub fn all(headings: &Row, wanted: &[&str]) -> Vec<usize> {
    let plain = Vec::from_iter(headings.cells.iter().map(|heading| words(heading).concat()));
    wanted.iter().filter_map(|wanted| plain.iter().position(|heading| heading == wanted)).collect()
}

pub fn first(headings: &Row, wanted: &[&str]) -> Option<usize> {
    all(headings, wanted).first().copied()
}

/// The one or two columns that are headed as a student's name.
pub fn names(headings: &Row) -> Option<Vec<usize>> {
    // GitHub Classroom's `name` is whatever the student has put in their profile.
    if first(headings, &["githubid", "githubusername"]).is_some()
        && let Some(identifier) = first(headings, &["identifier"])
    {
        return Some(vec![identifier]);
    }
    match [FULL_NAMES, FIRST_NAMES, LAST_NAMES].map(|wanted| first(headings, wanted)) {
        // Beside `surname`, a plain `name` is the first name.
        [full, Some(first), Some(last)] if full.is_none_or(|full| full == first) => {
            Some(vec![first, last])
        }
        [full, ..] => Some(vec![full?]),
    }
}

/// Whether the top row has an address, or is nothing but a name such as `Ada King`.
pub fn may_be_a_student(top: &Row) -> bool {
    let [only] = &top.cells[..] else {
        return top.cells.iter().any(|cell| cell.contains('@'));
    };
    let has_capitals = pattern!(r"^\p{Lu}\S*( \p{Lu}\S*)+$").is_match(only);
    has_capitals && !words(only).iter().any(|word| FULL_NAMES.contains(&word.as_str()))
}
