//! Finds the columns that hold the students' names, whatever language their headings are in.

use std::collections::HashSet;

use super::headings;
use super::name::Name;
use super::table::Table;
use crate::grade::class::Handin;
use crate::grade::class::layout::is_a_full_name;

/// Every combination of so many columns of words is tried.
const MAX_COLUMNS: usize = 6;

/// The columns to go by before any hand-in is seen: those that are headed as names, or else the first
/// that look like different people's names.
pub fn likeliest(table: &Table) -> Vec<usize> {
    if let Some(headed) = headings::names(&table.headings) {
        return headed;
    }
    let all = combinations(table, &[]);
    let found = all.iter().find(|columns| {
        let names = table.rows.iter().map(|row| row.text_in(columns));
        let full_names: HashSet<_> = names.filter(|name| is_a_full_name(name)).collect();
        2 * full_names.len() > table.rows.len()
    });
    // A list for anonymous marking has no names, and begins with the participants' numbers.
    let first_filled =
        table.columns().find(|&at| table.rows.iter().any(|row| !row.cell(at).is_empty()));
    found.cloned().unwrap_or(vec![first_filled.unwrap_or(0)])
}

/// The columns whose cells spell the names of the most `handins`, in the order in which they spell them.
pub fn by_handins(table: &Table, handins: &[Handin]) -> Vec<usize> {
    let handins = Vec::from_iter(handins.iter().map(|handin| Name::new(&handin.name)));
    let mut best = likeliest(table);
    let mut best_fit = Fit::of(table, &best, &handins);
    // A heading is believed, but a `Name` may need its `Vorname`.
    let headed = headings::names(&table.headings).unwrap_or_default();
    let mut fits = Vec::new();
    // Tutors and groups tell fewer rows apart than names do. Numbers tell more, and set no standard.
    let mut least_variety =
        if best.iter().all(|&it| holds_words(table, it)) { best_fit.variety } else { 0 };
    for columns in combinations(table, &headed) {
        let fit = Fit::of(table, &columns, &handins);
        if columns.len() == 1 && fit.in_any_order > 0 {
            least_variety = least_variety.max(fit.variety);
        }
        fits.push((columns, fit));
    }
    for (columns, fit) in fits.into_iter().filter(|(_, fit)| fit.variety >= least_variety) {
        let is_outdone = best_fit.variety < least_variety && fit.in_any_order > 0;
        if is_outdone || fit.in_any_order > best_fit.in_any_order {
            (best, best_fit) = (columns, fit);
        }
    }
    let reversed = Vec::from_iter(best.iter().rev().copied());
    if best != headed && Fit::of(table, &reversed, &handins).in_order > best_fit.in_order {
        return reversed;
    }
    best
}

/// How well some columns serve as the names.
struct Fit {
    /// How many different names they give.
    variety: usize,
    /// How many hand-ins have one of those names.
    in_any_order: usize,
    in_order: usize,
}

impl Fit {
    fn of(table: &Table, columns: &[usize], handins: &[Name]) -> Self {
        let names = table.rows.iter().map(|row| Name::new(&row.text_in(columns)));
        let (letters, words): (HashSet<_>, HashSet<_>) =
            names.map(|it| (it.letters, it.words)).unzip();
        Self {
            variety: words.len(),
            in_any_order: handins.iter().filter(|name| letters.contains(&name.letters)).count(),
            in_order: handins.iter().filter(|name| words.contains(&name.words)).count(),
        }
    }
}

/// The `fixed` columns with each choice of the other columns of words, those on the left first.
fn combinations(table: &Table, fixed: &[usize]) -> Vec<Vec<usize>> {
    let taken = headings::all(&table.headings, &[headings::GROUPS, headings::HAND_IN].concat());
    let free = table.columns().filter(|it| !fixed.contains(it) && !taken.contains(it));
    let mut all = vec![fixed.to_vec()];
    for column in free.filter(|&column| holds_words(table, column)).take(MAX_COLUMNS) {
        let longer = Vec::from_iter(all.iter().map(|columns| [columns, &[column][..]].concat()));
        all.extend(longer);
    }
    all.split_off(1)
}

/// Whether most of the cells that are filled in `column` are neither numbers nor addresses.
fn holds_words(table: &Table, column: usize) -> bool {
    let cells = table.rows.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
    let (others, words): (Vec<_>, Vec<_>) =
        cells.partition(|cell| cell.contains(|c: char| c == '@' || c.is_ascii_digit()));
    words.len() > others.len()
}
