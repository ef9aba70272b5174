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

impl Patches {
    pub fn read(name: &str) -> Self {
        Self(
            toml::from_str(
                &fs::read_to_string(submissions().join(name).with_extension("toml")).unwrap(),
            )
            .unwrap(),
        )
    }

    pub fn program(&self, name: &str) -> String {
        self.combine(&[name]).unwrap_or_else(|conflict| panic!("{conflict}"))
    }

    /// The program with all of these patches, unless two of them edit the same text.
    pub fn combine(&self, names: &[&str]) -> Result<String, String> {
        let mut applied = Vec::new();
        names.iter().try_fold(RIGHT_PROGRAM.to_owned(), |program, name| {
            self.apply(name, program, &mut applied)
        })
    }

    fn apply(
        &self,
        name: &str,
        mut program: String,
        applied: &mut Vec<String>,
    ) -> Result<String, String> {
        if applied.iter().any(|known| known == name) {
            return Ok(program);
        }
        applied.push(name.to_owned());
        for earlier in &self.0[name].after {
            program = self.apply(earlier, program, applied)?;
        }
        self.0[name].edits.iter().try_fold(program, |program, (old, new)| {
            match program.matches(old).count() {
                1 => Ok(program.replace(old, new)),
                times => Err(format!("{name} replaces {old:?}, which is there {times} times")),
            }
        })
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

/// `names` and as many of `candidates`, in their order, as go into one file with them, up to `most`.
pub fn fill<'a>(
    patches: &Patches,
    mut names: Vec<&'a str>,
    candidates: &[&'a str],
    most: usize,
) -> Vec<&'a str> {
    for &candidate in candidates {
        let new = exercise_of(patches, candidate).unwrap();
        let clashes = |known: &str| {
            known == new || RIVALS.iter().any(|pair| pair.contains(&known) && pair.contains(&new))
        };
        let is_free = !names.iter().filter_map(|name| exercise_of(patches, name)).any(clashes);
        let hides = |name: &&str| patches.0[*name].hidden_by.as_deref() == Some(candidate);
        if names.len() < most
            && is_free
            && !names.iter().any(hides)
            && patches.combine(&[&names[..], &[candidate]].concat()).is_ok()
        {
            names.push(candidate);
        }
    }
    names
}
