//! Learns a [`Layout`] from the differences between outputs that show different moves.
//!
//! One or two tokens are supposed to be the marks. Lines are alike if they differ only where one of
//! them has a mark. A board is then a run of lines that comes again and again, with marks on a lattice.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::RangeInclusive;

use super::layout::{BLANK, Cut, Layout, Line, MOST_LINES, Token, Tokens};

/// The most lines from one row to the next.
const MOST_STEP: usize = 6;
/// How many of the tokens that come and go are tried as marks.
const MOST_SUSPECTS: usize = 7;
/// After one move, a symbol that a line has more often than this is an empty cell.
const MOST_IN_A_LINE: usize = 4;

/// The first of the layouts that could explain `outputs` with which something `fits`. One of the
/// first two outputs must show a board.
pub fn find<T>(
    outputs: &[&str],
    sizes: &RangeInclusive<usize>,
    fits: &dyn Fn(Layout) -> Option<T>,
) -> Option<T> {
    [Cut::Characters, Cut::Fields].into_iter().find_map(|cut| {
        let lines = Lines::of(outputs, cut);
        let suspects = lines.suspects();
        let mut pairs = suspects
            .iter()
            .enumerate()
            .flat_map(|(at, &second)| suspects[..=at].iter().map(move |&first| [first, second]));
        pairs.find_map(|marks| {
            lines.outputs.iter().take(2).find_map(|model| lines.find(model, marks, sizes, fits))
        })
    })
}

/// Each different line once, and the outputs as lists of their numbers.
struct Lines {
    cut: Cut,
    distinct: Vec<Tokens>,
    outputs: Vec<Vec<usize>>,
}

impl Lines {
    fn of(outputs: &[&str], cut: Cut) -> Self {
        let (mut distinct, mut numbers) = (Vec::new(), HashMap::new());
        let mut number = |line: &str| {
            let tokens = Tokens::of(line, cut);
            *numbers.entry(tokens.clone()).or_insert_with(|| {
                distinct.push(tokens);
                distinct.len() - 1
            })
        };
        let outputs = outputs
            .iter()
            .map(|output| output.lines().take(MOST_LINES).map(&mut number).collect())
            .collect();
        Self { cut, distinct, outputs }
    }

    /// The tokens by which lines that are nearly the same differ, the usual marks first.
    fn suspects(&self) -> Vec<Token> {
        let mut places: BTreeMap<Token, Vec<usize>> = BTreeMap::new();
        let mut fillers = BTreeSet::from([BLANK]);
        for (index, one) in self.distinct.iter().enumerate() {
            let is_near = |other: &&Tokens| one.differences(other).nth(2).is_none();
            for other in self.distinct[..index].iter().filter(is_near) {
                for place in one.differences(other) {
                    for line in [one, other] {
                        let token = line.at(place);
                        places.entry(token).or_default().push(place);
                        let times = line.0.iter().filter(|it| **it == token).count();
                        fillers.extend(
                            (times > MOST_IN_A_LINE && !token.is_a_word()).then_some(token),
                        );
                    }
                }
            }
        }
        places.retain(|token, _| !fillers.contains(token));
        let mut suspects: Vec<Token> = places.keys().copied().collect();
        suspects.sort_by_cached_key(|token| {
            let is_usual = ["X", "O", "x", "o"].contains(&token.text());
            let spread = BTreeSet::from_iter(&places[token]).len();
            // Labels and counters differ from line to line too.
            let is_a_number = token.text().parse::<u8>().is_ok();
            std::cmp::Reverse((spread > 1, is_usual, !is_a_number, spread, places[token].len()))
        });
        suspects.truncate(MOST_SUSPECTS);
        suspects
    }

    /// Tries the boards in the output `model`, the largest first, supposing that these are the `marks`.
    fn find<T>(
        &self,
        model: &[usize],
        marks: [Token; 2],
        sizes: &RangeInclusive<usize>,
        fits: &dyn Fn(Layout) -> Option<T>,
    ) -> Option<T> {
        let is_marked = |line: &Tokens, place| marks.contains(&line.at(place));
        let are_alike = |one: &Tokens, other: &Tokens| {
            let is_excused = |place| is_marked(one, place) || is_marked(other, place);
            one.differences(other).all(is_excused)
        };
        let likenesses = model.iter().map(|&line| {
            let others = self.distinct.iter();
            Vec::from_iter(others.map(|other| are_alike(&self.distinct[line], other)))
        });
        let likenesses: Vec<Vec<bool>> = likenesses.collect();
        let can_be_a_row = Vec::from_iter(likenesses.iter().map(|likes| {
            let mut alike = self.distinct.iter().zip(likes).filter(|(_, is_alike)| **is_alike);
            alike.any(|(line, _)| (0..line.0.len()).any(|place| is_marked(line, place)))
        }));
        let shapes =
            sizes.clone().rev().flat_map(|size| (1..=MOST_STEP).map(move |step| (size, step)));
        let mut places =
            shapes.flat_map(|(size, step)| (0..model.len()).map(move |top| (size, step, top)));
        places.find_map(|(size, step, top)| {
            let height = (size - 1) * step + 1;
            let rows = can_be_a_row.get(top..top + height)?.iter().step_by(step);
            rows.copied().all(|can| can).then_some(())?;
            let is_like_it = |window: &&[usize]| {
                window.iter().zip(top..).all(|(&line, at)| match (at - top) % step {
                    0 => likenesses[at][line],
                    _ => line == model[at],
                })
            };
            let windows = self.outputs.iter().flat_map(|output| output.windows(height));
            self.fill(&Vec::from_iter(windows.filter(is_like_it)), step, marks).and_then(fits)
        })
    }

    /// The empty board behind `windows`, if their marks lie on a square lattice.
    fn fill(&self, windows: &[&[usize]], step: usize, marks: [Token; 2]) -> Option<Layout> {
        let first = windows.first()?;
        let size = (first.len() - 1) / step + 1;
        let tokens = |row: usize, place: usize| {
            windows.iter().map(move |window| self.distinct[window[row * step]].at(place))
        };
        let is_mark = |token: Token| marks.contains(&token);
        let width = windows.iter().flat_map(|window| window.iter());
        let width = width.map(|&line| self.distinct[line].0.len()).max()?;
        let marked = |row: usize| {
            // A number that never changes is a label.
            let is_a_label = |place| {
                tokens(row, place).all(|token| token.text().parse::<u8>().is_ok() && is_mark(token))
            };
            let is_a_hole = |&place: &usize| tokens(row, place).any(is_mark) && !is_a_label(place);
            Vec::from_iter((0..width).filter(is_a_hole))
        };
        let mut holes: Vec<Vec<usize>> = (0..size).map(marked).collect();
        let columns: BTreeSet<usize> = holes.iter().flatten().copied().collect();
        if holes.iter().any(Vec::is_empty) {
            return None;
        } else if columns.len() == size {
            holes.fill(columns.into_iter().collect());
        } else if holes.iter().any(|row| row.len() != size) {
            return None;
        }
        let cells = || (0..size).flat_map(|row| holes[row].iter().map(move |&place| (row, place)));
        let empty = |(row, place)| commonest(tokens(row, place).filter(|token| !is_mark(*token)));
        // A computer that always opens alike never shows its cell empty.
        let usual = commonest(cells().filter_map(empty))?;
        // Beside labels of two widths, holes miss the cells and fall on blanks in some rows only.
        let is_odd = |token: Token| (token == BLANK) != (usual == BLANK);
        // A letter among other empty cells is a mark that is not suspected.
        let mut empties = cells().filter_map(empty);
        if empties.any(|it| (size > 4 && is_odd(it)) || it.is_a_word() != usual.is_a_word()) {
            return None;
        }
        let mut lines = Vec::from_iter(
            first
                .iter()
                .map(|&line| Line { tokens: self.distinct[line].clone(), holes: Vec::new() }),
        );
        for (row, place) in cells() {
            let line = &mut lines[row * step];
            let length = line.tokens.0.len().max(place + 1);
            line.tokens.0.resize(length, BLANK);
            line.tokens.0[place] = empty((row, place)).unwrap_or(usual);
            line.holes.push(place);
        }
        let is_a_part = size > 4 && lines.iter().step_by(step).all(Line::goes_on);
        (!is_a_part).then_some(Layout { cut: self.cut, size, lines })
    }
}

/// The item that comes most often.
pub fn commonest<T: Ord>(items: impl Iterator<Item = T>) -> Option<T> {
    let mut counts: BTreeMap<T, usize> = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(item, _)| item)
}
