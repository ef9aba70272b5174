//! The forms of a move that are worth a try.

use crate::grade::games::in_a_row::driver::Form;
use crate::grade::games::in_a_row::hint::Hint;
use crate::text::pattern;

/// The usual forms of a move, as the lines to type.
const USUAL_FORMS: &[&[&str]] = &[
    &["{cell}"],
    &["{row}", "{column}"],
    &["{row} {column}"],
    &["{row},{column}"],
    &["{row}{column}"],
];

/// Letters come last, since they send `scanf` into an endless loop.
const RARE_FORMS: &[&[&str]] = &[
    &["{row}, {column}"],
    &["{row}-{column}"],
    &["({row},{column})"],
    &["{column:A}{row}"],
    &["{column:a}{row}"],
    &["{row}{column:A}"],
    &["{row}{column:a}"],
    &["{column:A} {row}"],
    &["{column:a} {row}"],
    &["{row} {column:a}"],
    &["{column:A},{row}"],
    &["{row:a}{column:a}"],
    &["{row:A}{column:a}"],
    &["{row:A}{column:A}"],
    &["{column:A}", "{row}"],
    &["{column:a}", "{row}"],
    &["{row}", "{column:A}"],
    &["{row}", "{column:a}"],
    &["{row:top,middle,bottom}", "{column:left,middle,right}"],
    &["{row:top,middle,bottom} {column:left,middle,right}"],
    &["{row:top,middle,bottom}", "{column:left,center,right}"],
];

/// How many lists of nine names are tried.
const MAX_LISTS: usize = 4;
/// The nine names of a list are looked for among this many words in a row.
const MAX_LIST_WORDS: usize = 40;

/// A form to try.
#[derive(Clone)]
pub struct Candidate {
    pub form: Form,
    /// Its first number, if that need not be found out.
    pub from: Option<i64>,
}

/// The assignment's own forms, and then the usual ones.
pub fn usual(hints: &[Hint]) -> Vec<Candidate> {
    let hinted = hints.iter();
    let hinted =
        hinted.filter_map(|hint| Some(Candidate { form: hint.form.clone()?, from: hint.from }));
    hinted.chain(candidates(USUAL_FORMS)).collect()
}

/// The other forms, for a program that prints this `greeting` and has this `source`.
pub fn unusual(greeting: &str, source: &str) -> Vec<Candidate> {
    let names = listed_names(greeting, source).into_iter();
    names.map(|form| Candidate { form, from: Some(0) }).chain(candidates(RARE_FORMS)).collect()
}

fn candidates(forms: &[&[&str]]) -> impl Iterator<Item = Candidate> {
    forms.iter().map(|lines| Candidate { form: Form::of(lines), from: None })
}

/// Lists of nine names for cells, such as `top-l` or `tl`, that a program shows or has in its source.
fn listed_names(greeting: &str, source: &str) -> Vec<Form> {
    let shown = pattern!(r"[\w-]*\p{L}[\w-]*").find_iter(greeting).map(|word| word.as_str());
    let quoted = pattern!(r#"["']([\w -]{0,7}\p{L}[\w -]{0,7})["']"#).captures_iter(source);
    let quoted = quoted.map(|found| found.extract::<1>().1[0]);
    let mut lists = Vec::new();
    for words in [Vec::from_iter(shown), Vec::from_iter(quoted)] {
        for list in (0..words.len()).filter_map(|start| names_at_head_of(&words[start..])) {
            if !lists.contains(&list) {
                lists.push(list);
            }
        }
    }
    lists.truncate(MAX_LISTS);
    lists
}

/// The first nine different words that are no marks, if they look like the names of cells.
fn names_at_head_of(words: &[&str]) -> Option<Form> {
    let mut names = Vec::new();
    for &word in words.iter().take(MAX_LIST_WORDS) {
        if !names.contains(&word) && !["X", "O"].contains(&word) {
            names.push(word);
        }
    }
    let names = names.get(..9)?;
    are_of_a_lattice(names).then(|| Form::Names(names.iter().copied().map(String::from).collect()))
}

/// Whether all are single letters, or the first three share a beginning or an end, as do the last three.
fn are_of_a_lattice(names: &[&str]) -> bool {
    names.iter().all(|name| name.chars().count() == 1)
        || outer_rows_share(names, |name| name.chars().next())
        || outer_rows_share(names, |name| name.chars().last())
}

fn outer_rows_share(names: &[&str], part: fn(&str) -> Option<char>) -> bool {
    [&names[..3], &names[6..]].iter().all(|row| row.iter().all(|name| part(name) == part(row[0])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_names_of_cells_are_found_among_other_strings() {
        let names = ["tl", "tm", "tr", "ml", "mm", "mr", "bl", "bm", "br"];
        let source = format!("title = 'Game'; cells = {names:?}");
        assert_eq!(listed_names("", &source), [Form::Names(names.map(String::from).into())]);
    }
}
