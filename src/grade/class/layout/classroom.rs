//! Google Classroom: `dame - Ada Lovelace.py` for an upload, and `Ada Lovelace - Dame.ipynb` for a
//! copied file.
//!
//! So each name has two readings, and a title may look like a person's name. The two are told apart
//! by the company that they keep: a title goes with many names, and a name with few titles.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::{Label, is_a_full_name};
use crate::grade::run::language::stem;
use crate::text::pattern;

/// A text that is in most of the files, and in more than so many, is no student's name.
const MAX_FILES_EACH: usize = 8;

/// A file's name read as an upload's, and as a copied file's.
type Readings = [Label; 2];

/// A label for each of `names` that has one. `is_listed` says whether the roster has a name.
pub fn labels(names: &[String], is_listed: &dyn Fn(&str) -> bool) -> Vec<Option<Label>> {
    let all: Vec<Option<Readings>> = names.iter().map(|name| readings(name)).collect();
    let people = People::among(&all, is_listed);
    all.iter().map(|readings| people.choose(readings.as_ref()?).cloned()).collect()
}

fn readings(name: &str) -> Option<Readings> {
    let (stem, ending) = name.split_at(stem(name).len());
    let (upload_title, uploader) = stem.rsplit_once(" - ")?;
    let (copier, copy_title) = stem.split_once(" - ")?;
    Some([label(uploader, upload_title, ending), label(copier, copy_title, ending)])
}

fn label(student: &str, title: &str, ending: &str) -> Label {
    // Drive numbers the files that would share a name.
    let student = pattern!(r"\(\d+\)$").replace(student, "").trim().to_owned();
    Label { student, own_name: format!("{title}{ending}"), may_be_shared: true, ..Label::default() }
}

/// The texts in a download that could be a student's name.
struct People<'a> {
    /// For each, what stands across the dash from it in each of its files.
    partners: BTreeMap<&'a str, Vec<&'a str>>,
    is_listed: &'a dyn Fn(&str) -> bool,
}

/// How much a text is like a student's name. The first field in which two differ decides.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    is_listed: bool,
    /// In some file, what stands across from it cannot be a name.
    is_ever_alone: bool,
    /// How many different texts across from it could be names too.
    rivals: Reverse<usize>,
}

impl<'a> People<'a> {
    fn among(all: &'a [Option<Readings>], is_listed: &'a dyn Fn(&str) -> bool) -> Self {
        let mut partners = BTreeMap::<&str, Vec<&str>>::new();
        for [upload, copy] in all.iter().flatten() {
            partners.entry(&upload.student).or_default().push(&copy.student);
            partners.entry(&copy.student).or_default().push(&upload.student);
        }
        let with_a_dash = all.iter().flatten().count();
        partners.retain(|text, files| {
            is_listed(text) || (is_a_full_name(text) && !is_a_title(files.len(), with_a_dash))
        });
        Self { partners, is_listed }
    }

    /// The likelier reading, or none if neither has a name. Of equal ones it is the upload.
    fn choose<'r>(&self, [upload, copy]: &'r Readings) -> Option<&'r Label> {
        match (self.merit(&upload.student), self.merit(&copy.student)) {
            (None, None) => None,
            (as_upload, as_copy) if as_upload >= as_copy => Some(upload),
            _ => Some(copy),
        }
    }

    fn merit(&self, text: &str) -> Option<Merit> {
        let others = self.partners.get(text)?;
        let rivals: BTreeSet<_> =
            others.iter().filter(|other| self.partners.contains_key(*other)).collect();
        Some(Merit {
            is_listed: (self.is_listed)(text),
            is_ever_alone: others.iter().any(|other| !rivals.contains(other)),
            rivals: Reverse(rivals.len()),
        })
    }
}

/// What nearly `all` the files share is the task's title, or the class's.
fn is_a_title(files: usize, all: usize) -> bool {
    (files == all && files > 1) || (2 * files > all && files > MAX_FILES_EACH)
}
