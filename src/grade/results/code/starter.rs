//! Tells a student's own lines from those of the program that the class was given.

use std::collections::{HashMap, HashSet};

use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::is_most;
use crate::grade::class::Source;

/// The lines that the students began with. Indentation and blank lines are no part of them.
pub struct Starter<'a> {
    files: Vec<Vec<&'a str>>,
    /// Where the starter had to be worked out, the lines that most of the class has somewhere.
    shared: HashSet<&'a str>,
    /// The source of each of the `files`, if the teacher has given them.
    given: &'a [Source],
}

/// How a source differs from the starter. Lines count from 0.
#[derive(Default)]
pub struct Changes {
    pub own: HashSet<usize>,
    /// The starter's lines that are gone, by the line before which they stood.
    pub removed: HashMap<usize, Vec<String>>,
}

impl<'a> Starter<'a> {
    pub fn given(sources: &'a [Source]) -> Self {
        let files = sources.iter().map(|source| lines(source).1).collect();
        Self { files, shared: HashSet::new(), given: sources }
    }

    /// What most of the `programs` share, in the order that the plainest of them has it in.
    pub fn shared_by(programs: &[&'a [Source]]) -> Self {
        let programs = programs.iter().filter(|sources| !sources.is_empty());
        let programs: Vec<Vec<Vec<&str>>> =
            programs.map(|sources| sources.iter().map(|it| lines(it).1).collect()).collect();
        let mut counts = HashMap::<&str, usize>::new();
        for program in &programs {
            for line in HashSet::<&str>::from_iter(program.concat()) {
                *counts.entry(line).or_default() += 1;
            }
        }
        counts.retain(|_, count| is_most(*count, programs.len()));
        let shared: HashSet<&str> = counts.into_keys().collect();
        let plainest = programs.iter().min_by_key(|program| distance(&program.concat(), &shared));
        let mut files = plainest.cloned().unwrap_or_default();
        files.iter_mut().for_each(|file| file.retain(|line| shared.contains(line)));
        Self { files, shared, given: &[] }
    }

    pub fn changes_in(&self, source: &Source) -> Changes {
        let (numbers, new) = lines(source);
        let present = HashSet::<&str>::from_iter(new.iter().copied());
        let files = self.files.iter().map(Vec::as_slice).enumerate();
        let (nearest, old) =
            files.max_by_key(|(_, file)| count_among(file, &present)).unwrap_or_default();
        // A starter that was worked out may hold classmates' lines, which are not for others to see.
        let as_written = self.given.get(nearest).map(|given| indented_lines(given).1);
        let is_built_on_it = 2 * count_among(old, &present) > old.len();

        let mut changes = Changes::default();
        for step in capture_diff_slices(Algorithm::Patience, old, &new) {
            if let DiffOp::Equal { .. } = step {
                continue;
            }
            let (removed, added) = (step.old_range(), step.new_range());
            if let Some(as_written) = &as_written
                && is_built_on_it
                && !removed.is_empty()
            {
                let before = numbers.get(added.start).copied().unwrap_or(usize::MAX);
                let gone = as_written[removed].iter().map(|&line| line.to_owned());
                changes.removed.entry(before).or_default().extend(gone);
            }
            if !self.is_lacking(&new[added.clone()], old) {
                changes.own.extend(&numbers[added]);
            }
        }
        changes
    }

    /// Whether the `added` lines are the starter's, though the `old` ones lack them. The plainest
    /// program may have changed lines that the rest of the class has left alone.
    fn is_lacking(&self, added: &[&str], old: &[&str]) -> bool {
        count_among(added, &self.shared) == added.len() && added.iter().any(|it| !old.contains(it))
    }
}

/// The lines that are not blank: their numbers, and their texts as they are written.
fn indented_lines(source: &Source) -> (Vec<usize>, Vec<&str>) {
    source.text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()).unzip()
}

/// The same, without indentation.
fn lines(source: &Source) -> (Vec<usize>, Vec<&str>) {
    let (numbers, texts) = indented_lines(source);
    (numbers, texts.into_iter().map(str::trim).collect())
}

fn count_among(lines: &[&str], others: &HashSet<&str>) -> usize {
    lines.iter().filter(|line| others.contains(*line)).count()
}

/// How many lines a program has added to the `shared` ones, and how many of those it lacks.
fn distance(program: &[&str], shared: &HashSet<&str>) -> usize {
    let kept = HashSet::<&str>::from_iter(program.iter().copied()).intersection(shared).count();
    program.len() - count_among(program, shared) + shared.len() - kept
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(lines: &str) -> [Source; 1] {
        let text = lines.replace(' ', "\n");
        [Source { name: "a.py".into(), built_as: "a.py".into(), text }]
    }

    fn own(starter: &Starter<'_>, lines: &str) -> Vec<usize> {
        let mut own = Vec::from_iter(starter.changes_in(&source(lines)[0]).own);
        own.sort_unstable();
        own
    }

    #[test]
    fn a_given_starter_shows_what_was_added_and_removed() {
        let given = source("a b \tc d");
        let starter = Starter::given(&given);
        assert_eq!(own(&starter, "a \tb  x d"), [3]);
        assert_eq!(starter.changes_in(&source("a b x d")[0]).removed[&2], ["\tc"]);
    }

    #[test]
    fn without_one_the_starter_is_what_most_of_the_class_has() {
        let class = ["a b x c d", "a c d", "a b y y c d", "a b c z z z d"].map(source);
        let starter = Starter::shared_by(&class.each_ref().map(|it| &it[..]));
        assert_eq!(own(&starter, "a b y y c d"), [2, 3]);
        assert_eq!(own(&starter, "a b c d a"), [4]);
        assert!(starter.changes_in(&source("a d")[0]).removed.is_empty());
    }

    #[test]
    fn two_students_of_three_are_not_the_starter() {
        let class = ["a x b", "a x b", "a y b"].map(source);
        assert_eq!(own(&Starter::shared_by(&class.each_ref().map(|it| &it[..])), "a x b"), [1]);
    }
}
