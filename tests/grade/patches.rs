//! Students' programs, made by patching one right program. The grading benchmark uses them too.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use serde::Deserialize;

pub const RIGHT_PROGRAM: &str = include_str!("../submissions/dame/python/dame.py");

/// A change to the right Python program.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Patch {
    pub after: Vec<String>,
    edits: Vec<(String, String)>,
    pub solves: Option<String>,
    pub fails: Option<String>,
    pub check: Option<String>,
    pub also: Option<String>,
    pub unsure: Option<String>,
    pub alone: bool,
    hidden_by: Option<String>,
    pub status: Option<String>,
    pub says: String,
}

pub struct Patches(pub BTreeMap<String, Patch>);

pub fn submissions() -> PathBuf {
    let root = std::path::absolute(env!("CARGO_MANIFEST_DIR")).unwrap();
    root.join("tests/submissions/dame")
}

/// An edit whose old text is not in the program exactly once.
#[derive(Debug, thiserror::Error)]
#[error("an edit replaces {old:?}, which is there {times} times")]
pub struct Misfit {
    old: String,
    times: usize,
}

/// `program` with each of `edits` made to a text that is there exactly once.
#[track_caller]
pub fn patched(program: &str, edits: &[(impl AsRef<str>, impl AsRef<str>)]) -> String {
    try_patched(program, edits).unwrap()
}

fn try_patched(
    program: &str,
    edits: &[(impl AsRef<str>, impl AsRef<str>)],
) -> Result<String, Misfit> {
    let mut program = program.to_owned();
    for (old, new) in edits {
        let old = old.as_ref();
        match program.matches(old).count() {
            1 => program = program.replace(old, new.as_ref()),
            times => return Err(Misfit { old: old.to_owned(), times }),
        }
    }
    Ok(program)
}

impl Patches {
    pub fn read(name: &str) -> Self {
        let text = fs::read_to_string(submissions().join(name).with_extension("toml")).unwrap();
        Self(toml::from_str(&text).unwrap())
    }

    pub fn program(&self, name: &str) -> String {
        self.combine(&[name]).unwrap_or_else(|misfit| panic!("{name}: {misfit}"))
    }

    /// The program with all of these patches, unless two of them edit the same text.
    pub fn combine(&self, names: &[&str]) -> Result<String, Misfit> {
        let mut order = Vec::new();
        for name in names {
            self.add_in_order(name, &mut order);
        }
        let edits = order.into_iter().flat_map(|name| self.0[name].edits.clone());
        try_patched(RIGHT_PROGRAM, &Vec::from_iter(edits))
    }

    /// Adds `name` to `order` if it is new, behind the patches that it comes `after`.
    fn add_in_order<'a>(&'a self, name: &'a str, order: &mut Vec<&'a str>) {
        if order.contains(&name) {
            return;
        }
        for earlier in &self.0[name].after {
            self.add_in_order(earlier, order);
        }
        order.push(name);
    }
}

/// Exercises that one program cannot both do, or of which one solution does both.
const RIVALS: [[&str; 2]; 3] =
    [["forbid-dame", "next-row"], ["save", "save-turn"], ["save-turn", "random-first"]];

pub fn exercise_of<'a>(patches: &'a Patches, name: &str) -> Option<&'a str> {
    let patch = &patches.0[name];
    patch.solves.as_deref().or(patch.fails.as_deref())
}

pub fn solutions(patches: &Patches) -> Vec<&str> {
    let all = patches.0.iter().filter(|(_, patch)| {
        patch.solves.as_deref().is_some_and(|name| name != "exam") && !patch.alone
    });
    all.map(|(name, _)| name.as_str()).collect()
}

/// `names` and as many of `candidates`, in their order, as go into one file with them, up to `max`.
pub fn fill<'a>(
    patches: &Patches,
    mut names: Vec<&'a str>,
    candidates: &[&'a str],
    max: usize,
) -> Vec<&'a str> {
    for &candidate in candidates {
        if names.len() < max && can_join(patches, &names, candidate) {
            names.push(candidate);
        }
    }
    names
}

/// Whether one program can have `candidate` as well as `names`, and still show each of them.
fn can_join(patches: &Patches, names: &[&str], candidate: &str) -> bool {
    let new = exercise_of(patches, candidate).unwrap();
    let mut known = names.iter().filter_map(|name| exercise_of(patches, name));
    !known.any(|known| clash(known, new))
        && names.iter().all(|name| patches.0[*name].hidden_by.as_deref() != Some(candidate))
        && patches.combine(&[names, &[candidate]].concat()).is_ok()
}

fn clash(one: &str, other: &str) -> bool {
    one == other || RIVALS.iter().any(|pair| pair.contains(&one) && pair.contains(&other))
}
