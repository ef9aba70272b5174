//! Types a few lines to fresh runs, and keeps what the program said.

use std::collections::HashMap;
use std::rc::Rc;

use crate::games::in_a_row::notation::wording::has_words;
use crate::grade::dialogue::Stop;
use crate::grade::games::in_a_row::driver::Terminal;
use crate::grade::games::in_a_row::screen::MAX_LINES;
use crate::grade::games::in_a_row::screen::questions::question_among;
use crate::text::pattern;

/// What a program said before and after some keys.
#[derive(Default)]
pub struct Sample {
    pub before: String,
    pub after: String,
    /// It took all the keys, and waits for more.
    pub is_waiting: bool,
}

impl Sample {
    /// What it said, without the keys that its sentences repeat.
    pub fn gist(&self, keys: &[String]) -> Vec<String> {
        self.after.lines().take(MAX_LINES).map(|line| gist_of(line, keys)).collect()
    }
}

fn gist_of(line: &str, keys: &[String]) -> String {
    if !has_words(line) {
        return line.to_owned();
    }
    let line = keys.iter().fold(line.to_owned(), |line, key| line.replace(key, ""));
    pattern!(r"\d").replace_all(&line, "").into_owned()
}

/// A crash or a hang after a move in digits, with all that was typed.
pub struct FatalTry {
    pub typed: Vec<String>,
    pub stop: Stop,
}

/// Runs the program on lists of keys, each list once.
pub struct Sampler<'a> {
    terminal: &'a Terminal<'a>,
    /// By their opening and their keys.
    samples: HashMap<[Vec<String>; 2], Rc<Sample>>,
    first_fatal_try: Option<FatalTry>,
}

impl<'a> Sampler<'a> {
    pub fn new(terminal: &'a Terminal<'a>) -> Self {
        Self { terminal, samples: HashMap::new(), first_fatal_try: None }
    }

    pub fn first_fatal_try(&self) -> Option<&FatalTry> {
        self.first_fatal_try.as_ref()
    }

    pub fn sample(&mut self, opening: &[String], keys: &[String]) -> Rc<Sample> {
        let input = [opening.to_vec(), keys.to_vec()];
        if let Some(known) = self.samples.get(&input) {
            return Rc::clone(known);
        }
        let sample = Rc::new(self.run(opening, keys).unwrap_or_default());
        self.samples.insert(input, Rc::clone(&sample));
        sample
    }

    /// The shape of the question that follows `opening`.
    pub fn question_after(&mut self, opening: &[String]) -> String {
        question_among(&Vec::from_iter(self.sample(opening, &[]).before.lines()))
    }

    fn run(&mut self, opening: &[String], keys: &[String]) -> Result<Sample, Stop> {
        let mut run = self.terminal.open(opening)?;
        let (before, mut after) = (run.seen().text().to_owned(), String::new());
        for key in keys {
            after += run.say(key);
        }
        let typed = run.talk().typed();
        // Any other form may fairly make it crash.
        let are_digits = !keys.is_empty() && keys.iter().all(|key| key.len() == 1);
        if are_digits
            && typed.ends_with(keys)
            && let Some(stop) = run.seen().crash()
        {
            self.first_fatal_try
                .get_or_insert_with(|| FatalTry { typed: typed.to_vec(), stop: stop.clone() });
        }
        Ok(Sample { before, after, is_waiting: run.seen().is_waiting() })
    }
}
