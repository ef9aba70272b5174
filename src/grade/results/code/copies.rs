//! Finds the students whose programs are the same, and those whose own lines are much alike.
//!
//! A program is read as overlapping runs of tokens, as MOSS and Dolos read it. Within a run, each name
//! stands as the place of its first use and all strings are one, so renaming and rewording change
//! nothing. An added line breaks only the runs that go through it.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::is_most;
use super::starter::Changes;
use crate::grade::class::Source;
use crate::grade::results::SubmissionReport;
use crate::grade::run::language::{self, Token, TokenKind};

/// The tokens in a run: about two short lines.
const RUN: usize = 14;
/// Less work than this has too few solutions for a likeness to mean anything.
const MIN_TOKENS: usize = 40;
const MIN_LINES: usize = 3;
const MIN_SHARE: f64 = 0.6;

/// Another student whose own lines are much like this one's.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Similar {
    /// The other student's name.
    pub name: String,
    /// How much of the two students' own code is in both, from 0 to 1.
    pub share: f64,
}

impl Similar {
    pub fn percent(&self) -> f64 {
        (self.share * 100.0).round()
    }
}

/// The runs that are nobody's own, even where a student has renamed all that is in them.
pub struct Common(HashSet<u64>);

impl Common {
    /// Those of the starter that was `given`, or else those that most of the `programs` have.
    pub fn among(given: Option<&[Source]>, programs: &[&[Source]]) -> Self {
        if let Some(starter) = given {
            return Self(runs_in(starter));
        }
        let programs = Vec::from_iter(programs.iter().filter(|sources| !sources.is_empty()));
        let mut counts = HashMap::<u64, usize>::new();
        for run in programs.iter().flat_map(|sources| runs_in(sources)) {
            *counts.entry(run).or_default() += 1;
        }
        counts.retain(|_, count| is_most(*count, programs.len()));
        Self(counts.into_keys().collect())
    }
}

/// A student's own code.
#[derive(Default)]
pub struct Work {
    /// In order, so that each begins one token after the one before, within a file.
    runs: Vec<(usize, u64)>,
    tokens: usize,
    lines: usize,
}

impl Work {
    /// Adds the tokens on the own lines of `source` that are in no common run.
    pub fn add(&mut self, source: &Source, changes: &Changes, common: &Common) {
        let tokens = language::tokens(&source.built_as, &source.text);
        let mut is_own =
            Vec::from_iter(tokens.iter().map(|token| changes.own.contains(&token.line)));
        for (at, run) in tokens.windows(RUN).enumerate() {
            if is_own[at..at + RUN].contains(&true) && common.0.contains(&hash(run)) {
                is_own[at..at + RUN].fill(false);
            }
        }
        let own = tokens.into_iter().zip(is_own).filter(|(_, is_own)| *is_own);
        let own = Vec::from_iter(own.map(|(token, _)| token));
        self.runs.extend((self.tokens..).zip(own.windows(RUN).map(hash)));
        self.tokens += own.len();
        self.lines += own.chunk_by(|one, next| one.line == next.line).count();
    }

    pub fn is_empty(&self) -> bool {
        self.tokens == 0
    }

    fn is_enough(&self) -> bool {
        self.tokens >= MIN_TOKENS && self.lines >= MIN_LINES
    }

    /// For each of `count` students, how many of its tokens are in runs that they have too.
    fn overlaps(&self, owners: &HashMap<u64, Vec<usize>>, count: usize) -> Vec<usize> {
        let (mut covered, mut reached) = (vec![0; count], vec![0; count]);
        for (start, run) in &self.runs {
            for &other in owners.get(run).into_iter().flatten() {
                covered[other] += start + RUN - reached[other].max(*start);
                reached[other] = start + RUN;
            }
        }
        covered
    }
}

/// For each student of the `class`, those whose `works` are like theirs.
pub fn similar(class: &[SubmissionReport], works: &[Work]) -> Vec<Vec<Similar>> {
    let mut owners = HashMap::<u64, Vec<usize>>::new();
    for (student, work) in works.iter().enumerate().filter(|(_, work)| work.is_enough()) {
        for run in HashSet::<u64>::from_iter(work.runs.iter().map(|(_, run)| *run)) {
            owners.entry(run).or_default().push(student);
        }
    }
    let overlaps = Vec::from_iter(works.iter().map(|work| work.overlaps(&owners, works.len())));
    let mut all = vec![Vec::new(); class.len()];
    for (one, other) in pairs(class) {
        let (ours, theirs) = (overlaps[one][other], overlaps[other][one]);
        let share = (ours + theirs) as f64 / (works[one].tokens + works[other].tokens) as f64;
        if ours.min(theirs) >= MIN_TOKENS && share >= MIN_SHARE {
            let share = (share * 100.0).round() / 100.0;
            all[one].push(Similar { name: class[other].name.clone(), share });
        }
    }
    for similar in &mut all {
        similar.sort_by(|one, other| other.share.total_cmp(&one.share));
    }
    all
}

/// For each student of the `class`, those who have the same program.
pub fn same(class: &[SubmissionReport]) -> Vec<Vec<String>> {
    let mut all = vec![Vec::new(); class.len()];
    for (one, other) in pairs(class) {
        let (student, other) = (&class[one], &class[other]);
        let (ours, theirs) = (&student.facts.fingerprints, &other.facts.fingerprints);
        // A folder of an earlier release has kept the names, and no fingerprints.
        let was_noted =
            student.same_as.contains(&other.name) && other.same_as.contains(&student.name);
        if was_noted || ours.iter().any(|print| theirs.contains(print)) {
            all[one].push(other.name.clone());
        }
    }
    all
}

/// The places of each two students who have different hand-ins, both ways round.
fn pairs(class: &[SubmissionReport]) -> impl Iterator<Item = (usize, usize)> {
    let all = (0..class.len()).flat_map(|one| (0..class.len()).map(move |other| (one, other)));
    all.filter(|&(one, other)| class[one].path != class[other].path)
}

fn runs_in(sources: &[Source]) -> HashSet<u64> {
    let mut runs = HashSet::new();
    for source in sources {
        runs.extend(language::tokens(&source.built_as, &source.text).windows(RUN).map(hash));
    }
    runs
}

fn hash(run: &[Token<'_>]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for token in run {
        match token.kind {
            TokenKind::Word => {
                let first_use =
                    run.iter().position(|it| (it.kind, it.text) == (token.kind, token.text));
                hasher.write_u8(first_use.unwrap_or_default() as u8);
            }
            TokenKind::Literal => hasher.write_u8(b'"'),
            TokenKind::Other => token.text.hash(&mut hasher),
        }
    }
    hasher.finish()
}
