//! Finds out how a move is typed, from first moves in fresh runs.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::lattice;
use super::launcher::{Launcher, crash};
use super::layout::{Layout, MOST_LINES, marks_on};
use super::spelling::{Form, Spelling};
use crate::games::in_a_row::notation::wording::has_words;
use crate::grade::games::unported::Failure;
use crate::text::pattern;

/// The computer's opening, our move and its reply.
const MOST_FIRST_MARKS: usize = 3;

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
    fn gist(&self, keys: &[String]) -> Vec<String> {
        let without_keys = |line: &str| {
            let line = keys.iter().fold(line.to_owned(), |line, key| line.replace(key, ""));
            pattern!(r"\d").replace_all(&line, "").into_owned()
        };
        let lines = self.after.lines().take(MOST_LINES);
        lines
            .map(|line| if has_words(line) { without_keys(line) } else { line.to_owned() })
            .collect()
    }
}

/// Runs the program on lists of keys, each list once.
pub struct Prober<'a> {
    pub launcher: &'a Launcher<'a>,
    /// The sizes of board that are looked for.
    pub sizes: RangeInclusive<usize>,
    /// The size that the rules fix, if they do.
    pub size: Option<usize>,
    pub samples: HashMap<[Vec<String>; 2], Rc<Sample>>,
    /// The first crash or hang after a move in digits, with all that was typed.
    pub first_crash: Option<(Vec<String>, Failure)>,
}

impl Prober<'_> {
    pub fn sample(&mut self, opening: &[String], keys: &[String]) -> Rc<Sample> {
        let mut run = || {
            let mut talk = self.launcher.open(opening).ok()?;
            let (before, mut after) = (talk.heard().to_owned(), String::new());
            for key in keys {
                after += self.launcher.say(&mut talk, key);
            }
            let typed = talk.program.typed();
            // Any other form may fairly make it crash.
            let are_digits = !keys.is_empty() && keys.iter().all(|key| key.len() == 1);
            if are_digits && typed.ends_with(keys) && self.first_crash.is_none() {
                self.first_crash = crash(&talk).map(|stop| (typed.to_vec(), stop.clone()));
            }
            Some(Sample { before, after, is_waiting: talk.is_waiting() })
        };
        let known = self.samples.entry([opening.to_vec(), keys.to_vec()]);
        known.or_insert_with(|| run().unwrap_or_default().into()).clone()
    }

    /// The spelling in `form` under which a mark goes where it is sent, and the board on which it does.
    pub fn try_form(
        &mut self,
        opening: &[String],
        form: &Form,
        from: Option<i64>,
    ) -> Option<(Spelling, Layout)> {
        let size = match form {
            form if form.counts_cells() => self.size?,
            _ => *self.sizes.end(),
        };
        let spelling = |from| Spelling { form: form.clone(), from, size, symmetry: 0 };
        // These two are on the board whether it counts from 0 or from 1.
        let mut gists = Vec::new();
        for place in [(2, 2), (1, 1)] {
            let keys = spelling(from.unwrap_or(0)).keys_at(place);
            let sample = self.sample(opening, &keys);
            sample.is_waiting.then(|| gists.push(sample.gist(&keys)))?;
        }
        (gists[0] != gists[1]).then_some(())?;
        // From 1, a board that counts from 0 looks like a smaller one. From 0, Python wraps round.
        let mut best: Option<(Spelling, Layout)> = None;
        for from in from.map_or(vec![1, 0], |from| vec![from]) {
            let least = best.as_ref().map_or(*self.sizes.start(), |it| it.1.size + 1);
            best = self.try_spelling(opening, spelling(from), least).or(best);
        }
        best.filter(|(_, layout)| self.size.is_none_or(|size| size == layout.size))
    }

    fn try_spelling(
        &mut self,
        opening: &[String],
        spelling: Spelling,
        least_size: usize,
    ) -> Option<(Spelling, Layout)> {
        let samples = self.first_moves(opening, &spelling);
        let mut outputs: Vec<&str> =
            samples.iter().map(|(_, sample)| sample.after.as_str()).collect();
        outputs.extend(samples.iter().map(|(_, sample)| sample.before.as_str()));
        let fits = |layout| Some((orient(&spelling, &layout, &samples)?, layout));
        lattice::find(&outputs, &(least_size..=*self.sizes.end()), &fits)
    }

    /// Every cell of a small board. Of a large one, the diagonal for as far as it goes and a few others.
    fn first_moves(
        &mut self,
        opening: &[String],
        spelling: &Spelling,
    ) -> Vec<((i64, i64), Rc<Sample>)> {
        let mut places = match self.size.map(|size| size as i64) {
            Some(size) if size <= 4 || spelling.form.counts_cells() => {
                Vec::from_iter((0..size * size).map(|cell| (cell / size, cell % size)))
            }
            _ => vec![(0, 1), (1, 3), (4, 0)],
        };
        let mut last = Vec::new();
        for index in (0..*self.sizes.end() as i64).filter(|_| !spelling.form.counts_cells()) {
            let keys = spelling.keys_at((index, index));
            let sample = self.sample(opening, &keys);
            let gist = sample.gist(&keys);
            if index > 1 && (!sample.is_waiting || gist == last) {
                break;
            }
            last = gist;
            places.extend((!places.contains(&(index, index))).then_some((index, index)));
        }
        let sample = |place| (place, self.sample(opening, &spelling.keys_at(place)));
        places.into_iter().map(sample).collect()
    }
}

/// The symmetry under which each sample shows a new mark in its own cell. One cell may be faulty.
fn orient(
    spelling: &Spelling,
    layout: &Layout,
    samples: &[((i64, i64), Rc<Sample>)],
) -> Option<Spelling> {
    let size = layout.size;
    let boards = Vec::from_iter(samples.iter().map(|(place, sample)| {
        let before = layout.read(&sample.before).boards.pop();
        (*place, before, layout.read(&sample.after).fullest().cloned())
    }));
    // A computer that nearly always takes one cell makes its mark look like that cell's label.
    let mut marks = boards.iter().flat_map(|(_, _, after)| after.iter().flatten().flatten());
    if marks.any(|mark| layout.empty_cells().any(|empty| empty.text() == mark)) {
        return None;
    }
    let score = |symmetry| {
        let spelling = Spelling { size, symmetry, ..spelling.clone() };
        let (mut hits, mut misses) = (Vec::new(), 0);
        for (place, before, after) in &boards {
            let cell = (0..size * size).find(|&cell| spelling.place(cell) == *place);
            let is_free = |&cell: &usize| before.as_ref().is_none_or(|board| board[cell].is_none());
            match (cell.filter(is_free), after) {
                (None, _) => {}
                (Some(cell), Some(board))
                    if board[cell].is_some() && marks_on(board) <= MOST_FIRST_MARKS =>
                {
                    hits.push(place.0)
                }
                _ => misses += 1,
            }
        }
        // A prompt below the board may pass for one more row, but no move lands there.
        (misses <= 1 && hits.len() > size && hits.contains(&(size as i64 - 1)))
            .then_some((misses, spelling))
    };
    let fits = (0..8).filter_map(score);
    fits.min_by_key(|(misses, _)| *misses).map(|(_, spelling)| spelling)
}
