//! Runs the starter and the model before any student, and refuses a check that could not be fair.

use std::collections::{BTreeMap, HashSet};

use super::chance::draws_in;
use super::judge::{Judge, Played};
use super::lexicon::{self, Lexicon, Page, is_among};
use super::line;
use super::recording::{self, Recording, Take};
use super::run::{self, End, Run, Starts};
use super::script::{Script, Wording};
use super::variations::{self, Hints, Variation};
use super::{Check, ModelSuite};
use crate::grade::assignment::KeyError;
use crate::grade::dialogue::{File, Stop, Submission};

/// An answer that no program has a meaning for.
pub const NONSENSE: &str = "zqxj";

/// Why some keys make no fair check.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("the model fails on these keys: {0}{output}", output = quoted(.0.output()))]
    Crashes(Stop),
    #[error("the model ends after {0} of these keys, so take out the rest")]
    EndsEarly(usize),
    #[error(
        "the model prints something else each time that it is run on these keys; it may show the time, or draw random numbers that we cannot seed"
    )]
    Varies,
    #[error(
        "on these keys the model does just what the starter does; if the check is there to see that the rest of the program still works, add `unchanged = true`"
    )]
    Unchanged,
}

fn quoted(output: &str) -> String {
    output.lines().map(|line| format!("\n  | {line}")).collect()
}

/// What the teacher's programs have shown, ready for the judge.
pub struct Rehearsal {
    pub recording: Recording,
    pub lexicon: Lexicon,
    wording: Wording,
    /// One for each check.
    pub scenes: Vec<Scene>,
    /// Further keys, with the model's run on each. A recording has none.
    pub variations: Vec<(Variation, Script)>,
}

/// The runs on the keys of one check.
pub struct Scene {
    pub model: Script,
    pub starter: Script,
    pub by_other_chance: Option<Script>,
}

impl Rehearsal {
    pub fn new(recording: Recording, files: &[File]) -> Self {
        let texts = files.iter().map(|file| String::from_utf8_lossy(&file.bytes).into_owned());
        let keys = recording.takes.iter().flat_map(|take| take.model.keys.iter().cloned());
        let data = Vec::from_iter(texts.chain(keys)).join(" ");
        let lexicon =
            Lexicon::new(&recording.strings, recording.takes.iter().map(|it| &it.starter), &data);
        let (mut wording, mut scenes) = (Wording::default(), Vec::new());
        wording.written.extend(recording.written.clone());
        for Take { seed, model, starter, by_other_chance, .. } in recording.takes.iter().cloned() {
            let scene = Scene {
                model: Script::new(model, seed, &lexicon),
                starter: Script::new(starter, seed, &lexicon),
                by_other_chance: by_other_chance
                    .map(|run| Script::new(run, other_seed(seed), &lexicon)),
            };
            [&scene.model]
                .into_iter()
                .chain(&scene.by_other_chance)
                .for_each(|it| wording.learn(it));
            scenes.push(scene);
        }
        Self { recording, lexicon, wording, scenes, variations: Vec::new() }
    }

    /// The judge that holds runs to `script`. `starter` is the starter's run on the same keys.
    pub fn judge<'a>(&'a self, script: &'a Script, starter: Option<&'a Script>) -> Judge<'a> {
        Judge { lexicon: &self.lexicon, wording: &self.wording, script, starter }
    }

    /// Notes what the model's own words are, and which keys are its author's own choice.
    fn study(&mut self, model: &Starts<'_>) {
        let strings = lexicon::strings_in(&model.submission().source());
        self.recording.written = self.written_numbers(&strings);
        self.wording.written.extend(self.recording.written.clone());
        for place in 0..self.scenes.len() {
            let script = &self.scenes[place].model;
            let choices = Vec::from_iter(
                (0..script.keys().len()).filter(|&it| self.is_a_choice(script, it, &strings)),
            );
            let (mut telling, mut tried) = (Vec::new(), HashSet::new());
            for (step, key) in script.keys().iter().enumerate() {
                let is_open =
                    choices.contains(&step) || script.question(step).is_some_and(|it| it.is_new);
                if is_open
                    && tried.insert((script.question(step), key))
                    && self.tells(script, step, model)
                {
                    telling.push(step);
                }
            }
            let take = &mut self.recording.takes[place];
            (take.choices, take.telling) = (choices, telling);
        }
    }

    /// For each kind of new line, the numbers in those of the model's `strings` that have some of its words.
    fn written_numbers(&self, strings: &[String]) -> BTreeMap<String, Vec<String>> {
        let phrases = self.lexicon.phrases_in(strings);
        let lines =
            self.scenes.iter().flat_map(|scene| &scene.model.pages).flat_map(Page::all_lines);
        let new = lines.filter(|line| !line.is_old);
        let mut written =
            BTreeMap::from_iter(new.map(|it| (it.kind.clone(), it.written_numbers(&phrases))));
        written.retain(|_, numbers| !numbers.is_empty());
        written
    }

    /// Whether the key at `step` is one that the model offers or compares with, and the starter did not.
    fn is_a_choice(&self, script: &Script, step: usize, strings: &[String]) -> bool {
        let (key, page) = (&script.keys()[step], &script.pages[step]);
        let is_asked_anew = script.question(step).is_some_and(|question| question.is_new);
        let is_offered = page.question.as_ref().is_some_and(|question| {
            let mut words = question.text.split(|c: char| !c.is_alphanumeric());
            line::number(key).is_none()
                && !question.is_old
                && words.any(|word| word.eq_ignore_ascii_case(key))
        });
        page.menu_item(key).is_some()
            || is_offered
            || (is_among(key, strings)
                && (is_asked_anew || !is_among(key, &self.recording.strings)))
    }

    /// Whether the model does anything else for the key at `step` than for nonsense.
    fn tells(&self, script: &Script, step: usize, model: &Starts<'_>) -> bool {
        let mut keys = script.keys().to_vec();
        let key = std::mem::replace(&mut keys[step], NONSENSE.to_owned());
        let run = Run::of(model, script.seed, &keys).respelled(NONSENSE, &key);
        self.judge(script, None).compare(&Played::in_step(run)).weightiest().is_some()
    }
}

pub fn other_seed(seed: u64) -> u64 {
    seed.wrapping_add(7919)
}

impl ModelSuite {
    /// Runs the teacher's programs on every check. Marking needs that first, unless there is a recording.
    pub fn rehearse(
        &self,
        starter: &dyn Submission,
        model: &dyn Submission,
    ) -> Result<&Recording, KeyError> {
        let (starter, model) = (run::launcher(starter), run::launcher(model));
        let takes = self
            .checks
            .iter()
            .map(|check| check.take(&starter, &model))
            .collect::<Result<_, _>>()?;
        let [given, solved] = [&starter, &model].map(|launcher| launcher.submission().source());
        let recording = Recording {
            version: recording::VERSION,
            strings: lexicon::strings_in(&given),
            draws: draws_in(&given),
            draws_anew: draws_in(&given) != draws_in(&solved),
            written: BTreeMap::new(),
            takes,
        };
        let mut rehearsal = Rehearsal::new(recording, &self.files);
        rehearsal.study(&model);
        let shown = self
            .checks
            .iter()
            .zip(&rehearsal.scenes)
            .filter(|(check, _)| self.shows_hidden || !check.is_hidden);
        rehearsal.variations = variations::of(
            &Vec::from_iter(shown),
            &model,
            &Hints::new(&given, &solved, &self.files),
            &rehearsal.lexicon,
        );
        Ok(&self.rehearsal.get_or_init(|| rehearsal).recording)
    }

    /// The further keys that have this `code`, once the suite has been rehearsed.
    pub fn variation(&self, code: &str) -> Option<&Variation> {
        let mut all = self.rehearsal.get()?.variations.iter().map(|(variation, _)| variation);
        all.find(|variation| variation.code() == code)
    }

    /// Whether the model does just what the starter does on `keys`. Fails if they make no fair check.
    pub fn is_unchanged(
        keys: &[String],
        seed: u64,
        starter: &dyn Submission,
        model: &dyn Submission,
    ) -> Result<bool, Refusal> {
        let run = fair_run(&run::launcher(model), seed, keys)?;
        Ok(run.is_like(&Run::of(&run::launcher(starter), seed, keys)))
    }
}

impl Check {
    fn take(&self, starter: &Starts<'_>, model: &Starts<'_>) -> Result<Take, KeyError> {
        let Self { seed, keys, table, .. } = self;
        let run = fair_run(model, *seed, keys).map_err(|refusal| table.error("keys", refusal))?;
        if let Err(unmet) = self.expect.check(&run.screens.join("\n")) {
            return Err(table.error("expect", format!("the model would fail: {unmet}")));
        }
        let starter = Run::of(starter, *seed, keys);
        if run.is_like(&starter) && !self.is_unchanged {
            return Err(table.error("keys", Refusal::Unchanged));
        }
        let by_other_chance =
            model.submission().uses_chance().then(|| Run::of(model, other_seed(*seed), keys));
        Ok(Take {
            seed: *seed,
            choices: Vec::new(),
            telling: Vec::new(),
            model: run,
            starter,
            by_other_chance,
        })
    }
}

/// The model's run on `keys`, if it takes them all, and does the same when it is run again.
fn fair_run(model: &Starts<'_>, seed: u64, keys: &[String]) -> Result<Run, Refusal> {
    let run = Run::of(model, seed, keys);
    if let Some(stop) = run.stop {
        return Err(Refusal::Crashes(stop));
    }
    if run.end != End::Waits && run.keys.len() < keys.len() {
        return Err(Refusal::EndsEarly(run.keys.len()));
    }
    model.submission().renew_chance();
    if run.is_like(&Run::of(model, seed, keys)) { Ok(run) } else { Err(Refusal::Varies) }
}
