//! Further keys, made from the teacher's: other values, edges, repeats and other random numbers.
//!
//! The task may leave open what a program does on them, so a difference costs no mark. The teacher is
//! shown it, and may adopt the keys as a check.

use std::collections::{BTreeSet, HashMap, HashSet};

use rand::{Rng, RngExt};

use super::Check;
use super::lexicon::Lexicon;
use super::rehearsal::Scene;
use super::run::{Run, Session, Starts};
use super::script::{Question, Script};
use crate::grade::Digest;
use crate::grade::dialogue::File;
use crate::search::random_stream;
use crate::text::pattern;

/// Each of these costs every student a run.
const MAX_FOR_A_CHECK: usize = 30;
const WALKS: u64 = 8;
const MAX_WALK: usize = 40;
const EDGES: [&str; 6] = ["0", "-1", "1", "99", "x", ""];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variation {
    pub keys: Vec<String>,
    pub seed: u64,
    /// It was made from the keys of a hidden check.
    pub is_hidden: bool,
}

impl Variation {
    /// What the teacher calls it by.
    pub fn code(&self) -> String {
        Digest::of(self.keys.iter().chain([&self.seed.to_string()])).as_str()[..6].to_owned()
    }
}

/// The variations of some `checks`, each with the `model`'s run on it.
pub(super) fn of(
    checks: &[(&Check, &Scene)],
    model: &Starts<'_>,
    hints: &Hints,
    lexicon: &Lexicon,
) -> Vec<(Variation, Script)> {
    let mut known = HashSet::<(Vec<String>, u64)>::from_iter(
        checks.iter().map(|(it, _)| (it.keys.clone(), it.seed)),
    );

    let mut all = Vec::new();
    let (hidden, open): (Vec<_>, Vec<_>) = checks.iter().partition(|(check, _)| check.is_hidden);
    for &(check, scene) in open.into_iter().chain(hidden) {
        // An open check's variations must not give hidden keys away, nor depend on them.
        let usable = checks.iter().filter(|(other, _)| check.is_hidden || !other.is_hidden);
        let answers = answers(usable.map(|(_, scene)| &scene.model));
        let (mut random, mut walks) =
            (random_stream(check.seed, check.keys.concat().len() as u64), Vec::new());
        for later in 0..WALKS {
            // A program that draws no random numbers keeps the assignment's seed.
            let seed =
                check.seed.wrapping_add(if scene.by_other_chance.is_some() { later } else { 0 });
            walks.push((walk(model, seed, &mut random, &answers, lexicon), seed));
        }
        let sorts = [
            walks,
            with_seed(with_values(&scene.model, |key| hints.near(key)), check.seed),
            with_seed(with_values(&scene.model, |_| EDGES.map(String::from).into()), check.seed),
        ];
        let fresh = in_turn(sorts.into()).into_iter().filter(|it| !known.contains(it));
        let trials = model.trials().effects(Vec::from_iter(fresh), |(keys, seed)| {
            up_to_a_crash(Run::of(model, *seed, keys))
        });
        let trials = trials.filter(|((_, seed), run)| known.insert((run.keys.clone(), *seed)));
        for ((_, seed), run) in trials.take(MAX_FOR_A_CHECK) {
            let variation = Variation { keys: run.keys.clone(), seed, is_hidden: check.is_hidden };
            all.push((variation, Script::new(run, seed, lexicon)));
        }
    }
    all
}

fn with_seed(all: Vec<Vec<String>>, seed: u64) -> Vec<(Vec<String>, u64)> {
    all.into_iter().map(|keys| (keys, seed)).collect()
}

/// The first of each list, then the second of each, and so on.
fn in_turn<T>(lists: Vec<Vec<T>>) -> Vec<T> {
    let mut ranked =
        Vec::from_iter(lists.into_iter().flat_map(|list| list.into_iter().enumerate()));
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, item)| item).collect()
}

/// What the model does not survive is no part of the task.
fn up_to_a_crash(mut run: Run) -> Run {
    if run.stop.is_some() && run.keys.pop().is_some() {
        run.screens.pop();
        return Run { keys: run.keys, screens: run.screens, ..Run::default() };
    }
    run
}

/// For each question, the keys that the teacher has gone on with there.
fn answers<'a>(
    scripts: impl Iterator<Item = &'a Script>,
) -> HashMap<&'a Question, Vec<&'a String>> {
    let mut answers = HashMap::<_, Vec<_>>::new();
    for script in scripts {
        for (step, key) in script.keys().iter().enumerate() {
            if let (Some(question), Some(_)) = (script.question(step), script.question(step + 1)) {
                answers.entry(question).or_default().push(key);
            }
        }
    }
    answers
}

/// Keys that answer each question of the `model` with one of its `answers`, at random. They repeat what
/// the teacher has typed, in other orders, and reach states that a short check does not.
fn walk(
    model: &Starts<'_>,
    seed: u64,
    random: &mut impl Rng,
    answers: &HashMap<&Question, Vec<&String>>,
    lexicon: &Lexicon,
) -> Vec<String> {
    let mut session = Session::start(model, seed);
    while session.run().keys.len() < MAX_WALK
        && let Some(asked) = lexicon.last_question(session.run())
        && let Some(keys) = answers.get(&Question::of(&asked, lexicon))
    {
        session.say(keys[random.random_range(0..keys.len() as u32) as usize]);
    }
    session.into_run().keys
}

/// The keys with one of the `others` for one of them. Keys that choose from a menu are left alone.
fn with_values(script: &Script, others: impl Fn(&str) -> Vec<String>) -> Vec<Vec<String>> {
    let mut by_question = Vec::<(usize, Vec<Vec<Vec<String>>>)>::new();
    for (step, key) in script.keys().iter().enumerate() {
        if script.pages[step].menu_item(key).is_some() {
            continue;
        }
        let changed = others(key)
            .into_iter()
            .map(|other| [&script.keys()[..step], &[other], &script.keys()[step + 1..]].concat());
        let first = script.steps_like(step).next().unwrap_or(step);
        match by_question.iter_mut().find(|(known, _)| *known == first) {
            Some((_, lists)) => lists.push(changed.collect()),
            None => by_question.push((first, vec![changed.collect()])),
        }
    }
    in_turn(by_question.into_iter().map(|(_, lists)| in_turn(lists)).collect())
}

/// What suggests other values for a key.
pub struct Hints {
    /// The numbers that the model's source has and the starter's has not.
    limits: Vec<i64>,
    /// The words of the files that the programs read.
    data: Vec<String>,
}

impl Hints {
    pub fn new(starter: &str, model: &str, files: &[File]) -> Self {
        let text =
            Vec::from_iter(files.iter().map(|file| String::from_utf8_lossy(&file.bytes))).join(" ");
        Self {
            limits: numbers_in(model).difference(&numbers_in(starter)).copied().collect(),
            data: pattern!(r"\w+").find_iter(&text).map(|word| word.as_str().to_owned()).collect(),
        }
    }

    /// For a number, those next to it and to each limit. For a word, others like it in the data, and
    /// itself in another case.
    fn near(&self, key: &str) -> Vec<String> {
        if let Ok(number) = key.parse::<i64>() {
            let around = [number].into_iter().chain(self.limits.iter().copied());
            return around
                .flat_map(|it| [it.saturating_add(1), it.saturating_sub(1), it])
                .map(|it| it.to_string())
                .collect();
        }
        let is_data = self.data.iter().any(|word| word == key);
        let alike = self.data.iter().filter(|word| is_data && shape(word) == shape(key));
        alike
            .take(MAX_FOR_A_CHECK)
            .cloned()
            .chain([key.to_uppercase(), key.to_lowercase()])
            .collect()
    }
}

/// `A1` and `C27` have one shape, and so have `Ann` and `Peter`.
fn shape(word: &str) -> Vec<(bool, bool)> {
    let mut classes = Vec::from_iter(word.chars().map(|c| (c.is_numeric(), c.is_uppercase())));
    classes.dedup();
    classes
}

fn numbers_in(source: &str) -> BTreeSet<i64> {
    pattern!(r"\b\d{1,6}\b")
        .find_iter(source)
        .filter_map(|number| number.as_str().parse().ok())
        .collect()
}
