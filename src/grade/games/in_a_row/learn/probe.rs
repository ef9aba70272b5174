//! Finds out how a move is typed and how the board is drawn, from first moves in fresh runs.

use std::rc::Rc;

use super::forms::Candidate;
use super::sampler::{Sample, Sampler};
use crate::games::in_a_row::rules::MAX_SIZE;
use crate::grade::games::in_a_row::driver::{Place, Spelling, Symmetry};
use crate::grade::games::in_a_row::screen::{Board, Layout, lattice};
use crate::grade::games::in_a_row::suite::Suite;

/// The computer's opening, our move and its reply.
const MAX_FIRST_MARKS: usize = 3;
/// On a board of up to this size, every cell is tried.
const MAX_SMALL_SIZE: usize = 4;

/// A spelling under which a mark goes where it is sent, and the board on which it does.
pub struct Fit {
    pub spelling: Spelling,
    pub layout: Layout,
}

/// Tries forms of a move after one opening.
pub struct Probe<'a, 'run> {
    pub suite: &'a Suite,
    pub sampler: &'a mut Sampler<'run>,
    pub opening: &'a [String],
}

impl Probe<'_, '_> {
    pub fn try_form(&mut self, candidate: &Candidate) -> Option<Fit> {
        let (fixed_size, sizes) = (self.suite.size(), self.suite.sizes());
        let mut spelling = Spelling {
            form: candidate.form.clone(),
            from: candidate.from.unwrap_or(0),
            size: if candidate.form.counts_cells() { fixed_size? } else { *sizes.end() },
            symmetry: Symmetry::default(),
        };
        // These two are on the board whether it counts from 0 or from 1.
        if self.gist_at(&spelling, (2, 2))? == self.gist_at(&spelling, (1, 1))? {
            return None;
        }
        // From 1, a board that counts from 0 looks like a smaller one. From 0, Python wraps round.
        let mut best: Option<Fit> = None;
        for from in candidate.from.map_or(vec![1, 0], |from| vec![from]) {
            spelling.from = from;
            let min_size = best.as_ref().map_or(*sizes.start(), |fit| fit.layout.size() + 1);
            best = self.try_spelling(&spelling, min_size).or(best);
        }
        best.filter(|fit| fixed_size.is_none_or(|size| size == fit.layout.size()))
    }

    /// Whether a board that we took for one of the largest size has a cell beyond its corner. If not,
    /// two moves out there are refused alike.
    pub fn finds_too_large(&mut self, spelling: &Spelling) -> bool {
        let edge = MAX_SIZE as i64;
        spelling.size == MAX_SIZE
            && self.gist_at(spelling, (edge, edge)) != self.gist_at(spelling, (edge + 1, edge + 1))
    }

    fn try_spelling(&mut self, spelling: &Spelling, min_size: usize) -> Option<Fit> {
        let places = self.places_to_try(spelling).into_iter();
        let samples = Vec::from_iter(
            places
                .map(|place| (place, self.sampler.sample(self.opening, &spelling.keys_at(place)))),
        );
        let mut outputs = Vec::from_iter(samples.iter().map(|(_, sample)| sample.after.as_str()));
        outputs.extend(samples.iter().map(|(_, sample)| sample.before.as_str()));
        lattice::find(&outputs, &(min_size..=*self.suite.sizes().end()), &|layout| {
            Some(Fit { spelling: orient(spelling, &layout, &samples)?, layout })
        })
    }

    /// Every cell of a small board. Of a large one, the diagonal for as far as it goes and a few others.
    fn places_to_try(&mut self, spelling: &Spelling) -> Vec<Place> {
        let counts_cells = spelling.form.counts_cells();
        let mut places = match self.suite.size() {
            Some(size) if size <= MAX_SMALL_SIZE || counts_cells => {
                let size = size as i64;
                Vec::from_iter((0..size * size).map(|cell| (cell / size, cell % size)))
            }
            _ => vec![(0, 1), (1, 3), (4, 0)],
        };
        if counts_cells {
            return places;
        }
        for index in 0..self.length_of_diagonal(spelling) {
            if !places.contains(&(index, index)) {
                places.push((index, index));
            }
        }
        places
    }

    /// How far the diagonal goes before the program stops, or gives the same reply twice running.
    fn length_of_diagonal(&mut self, spelling: &Spelling) -> i64 {
        let max_size = *self.suite.sizes().end() as i64;
        let mut last = Vec::new();
        for index in 0..max_size {
            let keys = spelling.keys_at((index, index));
            let sample = self.sampler.sample(self.opening, &keys);
            let gist = sample.gist(&keys);
            if index > 1 && (!sample.is_waiting || gist == last) {
                return index;
            }
            last = gist;
        }
        max_size
    }

    /// The gist of the reply to a first move, if the program then waits for more.
    fn gist_at(&mut self, spelling: &Spelling, place: Place) -> Option<Vec<String>> {
        let keys = spelling.keys_at(place);
        let sample = self.sampler.sample(self.opening, &keys);
        sample.is_waiting.then(|| sample.gist(&keys))
    }
}

/// The boards before and after a first move.
struct FirstMove {
    place: Place,
    before: Option<Board>,
    after: Option<Board>,
}

/// `spelling` with the symmetry under which each sample shows a new mark in its own cell.
fn orient(
    spelling: &Spelling,
    layout: &Layout,
    samples: &[(Place, Rc<Sample>)],
) -> Option<Spelling> {
    let moves = Vec::from_iter(samples.iter().map(|(place, sample)| FirstMove {
        place: *place,
        before: layout.read(&sample.before).boards.pop(),
        after: layout.read(&sample.after).fullest().cloned(),
    }));
    // A computer that nearly always takes one cell makes its mark look like that cell's label.
    let mut marks = moves.iter().flat_map(|first| &first.after).flat_map(Board::symbols);
    if marks.any(|mark| layout.has_empty_cell(mark)) {
        return None;
    }
    let size = layout.size();
    let oriented = Symmetry::all().map(|symmetry| Spelling { size, symmetry, ..spelling.clone() });
    let fitting = oriented.filter_map(|spelling| Some((misses(&spelling, &moves)?, spelling)));
    fitting.min_by_key(|(misses, _)| *misses).map(|(_, spelling)| spelling)
}

/// How many of the `moves` are not where `spelling` puts them, if it fits. One cell may be faulty,
/// unless we have put its name together from words: the program may just call it something else.
fn misses(spelling: &Spelling, moves: &[FirstMove]) -> Option<usize> {
    let size = spelling.size;
    let (mut rows_hit, mut misses) = (Vec::new(), 0);
    for FirstMove { place, before, after } in moves {
        let Some(cell) = (0..size * size).find(|&cell| spelling.place(cell) == *place) else {
            continue;
        };
        if before.as_ref().is_some_and(|board| board.is_marked(cell)) {
            continue;
        }
        match after {
            Some(board) if board.is_marked(cell) && board.marks() <= MAX_FIRST_MARKS => {
                rows_hit.push(place.0);
            }
            _ => misses += 1,
        }
    }
    // A prompt below the board may pass for one more row, but no move lands there.
    let reaches_last_row = rows_hit.contains(&(size as i64 - 1));
    let max_misses = if spelling.form.has_words() { 0 } else { 1 };
    (misses <= max_misses && rows_hit.len() > size && reaches_last_row).then_some(misses)
}
