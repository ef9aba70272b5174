//! Learns a [`Layout`] from the differences between outputs that show different moves.
//!
//! One or two tokens are supposed to be the marks. Lines are alike if they differ only where one of
//! them has a mark. A board is then a run of lines that comes again and again, with marks on a lattice.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::RangeInclusive;

use super::layout::{Layout, Line};
use super::tokens::{BLANK, Cut, Token, Tokens};
use super::{MAX_LINES, commonest};

/// The most lines from one row to the next.
const MAX_STEP: usize = 6;
/// How many of the tokens that come and go are tried as marks.
const MAX_SUSPECTS: usize = 7;
/// After one move, a symbol that a line has more often than this is an empty cell.
const MAX_MARKS_IN_A_LINE: usize = 4;

/// The first of the layouts that could explain `outputs` with which something `fits`. One of the
/// first two outputs must show a board.
pub fn find<T>(
    outputs: &[&str],
    sizes: &RangeInclusive<usize>,
    fits: &dyn Fn(Layout) -> Option<T>,
) -> Option<T> {
    for cut in [Cut::Characters, Cut::Fields] {
        let outputs = Outputs::of(outputs, cut);
        for marks in pairs_of(&outputs.suspects()) {
            for model in outputs.numbered.iter().take(2) {
                if let Some(fit) = Guess::new(&outputs, marks, model).layouts(sizes).find_map(fits)
                {
                    return Some(fit);
                }
            }
        }
    }
    None
}

/// Each pair, those of the first suspects first. A token is paired with itself too.
fn pairs_of(suspects: &[Token]) -> impl Iterator<Item = Marks> {
    let seconds = suspects.iter().enumerate();
    seconds.flat_map(|(at, &second)| suspects[..=at].iter().map(move |&first| Marks(first, second)))
}

/// The tokens that are supposed to be the marks.
#[derive(Clone, Copy)]
struct Marks(Token, Token);

impl Marks {
    fn have(self, token: Token) -> bool {
        token == self.0 || token == self.1
    }

    /// Whether they account for every difference between two lines.
    fn explain(self, one: &Tokens, other: &Tokens) -> bool {
        one.differences(other).all(|place| self.have(one.at(place)) || self.have(other.at(place)))
    }
}

/// Each different line once, and the outputs as lists of their numbers.
struct Outputs {
    cut: Cut,
    lines: Vec<Tokens>,
    numbered: Vec<Vec<usize>>,
}

impl Outputs {
    fn of(outputs: &[&str], cut: Cut) -> Self {
        let (mut lines, mut numbers, mut numbered) = (Vec::new(), HashMap::new(), Vec::new());
        for output in outputs {
            let own = output.lines().take(MAX_LINES).map(|line| {
                *numbers.entry(Tokens::of(line, cut)).or_insert_with_key(|tokens| {
                    lines.push(tokens.clone());
                    lines.len() - 1
                })
            });
            numbered.push(own.collect());
        }
        Self { cut, lines, numbered }
    }

    /// The tokens by which lines that are nearly the same differ, the likeliest marks first.
    fn suspects(&self) -> Vec<Token> {
        let mut places: BTreeMap<Token, Vec<usize>> = BTreeMap::new();
        let mut fillers = BTreeSet::from([BLANK]);
        for (one, other) in self.near_pairs() {
            for place in one.differences(other) {
                for line in [one, other] {
                    let token = line.at(place);
                    places.entry(token).or_default().push(place);
                    if fills(token, line) {
                        fillers.insert(token);
                    }
                }
            }
        }
        let mut suspects = Vec::from_iter(places.keys().copied());
        suspects.retain(|token| !fillers.contains(token));
        suspects.sort_by_cached_key(|token| Reverse(likelihood(*token, &places[token])));
        suspects.truncate(MAX_SUSPECTS);
        suspects
    }

    /// The pairs of lines that differ in one or two places.
    fn near_pairs(&self) -> impl Iterator<Item = (&Tokens, &Tokens)> {
        let lines = self.lines.iter().enumerate();
        let pairs =
            lines.flat_map(|(at, one)| self.lines[..at].iter().map(move |other| (one, other)));
        pairs.filter(|(one, other)| one.differences(other).nth(2).is_none())
    }
}

/// Whether `token` is too common in `line` to be a mark.
fn fills(token: Token, line: &Tokens) -> bool {
    line.iter().filter(|other| *other == token).count() > MAX_MARKS_IN_A_LINE && !token.is_a_word()
}

/// A rank as a mark, for a token that came and went at these `places`.
fn likelihood(token: Token, places: &[usize]) -> impl Ord + use<> {
    let is_usual = ["X", "O", "x", "o"].contains(&token.text());
    let spread = BTreeSet::from_iter(places).len();
    // Labels and counters differ from line to line too, so numbers come late.
    (spread > 1, is_usual, !token.is_a_number(), spread, places.len())
}

/// The guess that these are the `marks`, and that the output `model` shows a board.
struct Guess<'a> {
    outputs: &'a Outputs,
    marks: Marks,
    model: &'a [usize],
    /// For each line of the model, whether each of the different lines is like it.
    likenesses: Vec<Vec<bool>>,
    /// For each line of the model, whether any line like it has a mark.
    can_be_a_row: Vec<bool>,
}

impl<'a> Guess<'a> {
    fn new(outputs: &'a Outputs, marks: Marks, model: &'a [usize]) -> Self {
        let (mut likenesses, mut can_be_a_row) = (Vec::new(), Vec::new());
        let lines = &outputs.lines;
        for &own in model {
            let likes = Vec::from_iter(lines.iter().map(|other| marks.explain(&lines[own], other)));
            let mut alike = lines.iter().zip(&likes).filter(|(_, is_alike)| **is_alike);
            can_be_a_row.push(alike.any(|(line, _)| line.iter().any(|token| marks.have(token))));
            likenesses.push(likes);
        }
        Self { outputs, marks, model, likenesses, can_be_a_row }
    }

    /// The boards that the model may hold, the largest first.
    fn layouts(&self, sizes: &RangeInclusive<usize>) -> impl Iterator<Item = Layout> {
        let shapes =
            sizes.clone().rev().flat_map(|size| (1..=MAX_STEP).map(move |step| (size, step)));
        shapes.flat_map(move |(size, step)| {
            (0..self.model.len()).filter_map(move |top| self.drawings(size, step, top)?.layout())
        })
    }

    /// All that is like a board of `size` rows, `step` lines apart, from line `top` of the model.
    fn drawings(&self, size: usize, step: usize, top: usize) -> Option<Drawings<'a>> {
        let height = (size - 1) * step + 1;
        if !self.can_be_a_row.get(top..top + height)?.iter().step_by(step).all(|can| *can) {
            return None;
        }
        let windows = self.outputs.numbered.iter().flat_map(|output| output.windows(height));
        let windows = windows.filter(|window| self.is_like_the_model(window, step, top)).collect();
        Some(Drawings { outputs: self.outputs, marks: self.marks, size, step, windows })
    }

    /// Rows may differ in their marks, and the lines between them may not differ at all.
    fn is_like_the_model(&self, window: &[usize], step: usize, top: usize) -> bool {
        window.iter().enumerate().all(|(at, &line)| match at % step {
            0 => self.likenesses[top + at][line],
            _ => line == self.model[top + at],
        })
    }
}

/// Runs of lines that may all be drawings of one board.
struct Drawings<'a> {
    outputs: &'a Outputs,
    marks: Marks,
    size: usize,
    step: usize,
    windows: Vec<&'a [usize]>,
}

impl Drawings<'_> {
    /// The empty board behind them, if their marks lie on a square lattice.
    fn layout(&self) -> Option<Layout> {
        let holes = self.holes()?;
        let rows = holes.iter().enumerate();
        let cells = rows.flat_map(|(row, places)| places.iter().map(move |&place| (row, place)));
        let empties = Vec::from_iter(cells.clone().map(|(row, place)| self.when_empty(row, place)));
        // A computer that always opens alike never shows its cell empty.
        let usual = commonest(empties.iter().flatten().copied())?;
        if !empties.iter().flatten().all(|&empty| self.can_be_empty(empty, usual)) {
            return None;
        }
        let first = self.windows.first()?.iter().map(|&line| self.outputs.lines[line].clone());
        let mut lines = Vec::from_iter(first.map(|tokens| Line { tokens, holes: Vec::new() }));
        for ((row, place), empty) in cells.zip(empties) {
            let line = &mut lines[row * self.step];
            line.tokens.set(place, empty.unwrap_or(usual));
            line.holes.push(place);
        }
        if self.size > 4 && lines.iter().step_by(self.step).all(Line::goes_on) {
            return None;
        }
        Some(Layout::new(self.outputs.cut, self.size, lines))
    }

    /// The places of the cells in each row.
    fn holes(&self) -> Option<Vec<Vec<usize>>> {
        let lines = self.windows.iter().copied().flatten();
        let width = lines.map(|&line| self.outputs.lines[line].width()).max()?;
        let holes: Vec<Vec<usize>> = (0..self.size)
            .map(|row| (0..width).filter(|&place| self.is_a_hole(row, place)).collect())
            .collect();
        if holes.iter().any(Vec::is_empty) {
            return None;
        }
        let columns: BTreeSet<usize> = holes.iter().flatten().copied().collect();
        if columns.len() == self.size {
            return Some(vec![Vec::from_iter(columns); self.size]);
        }
        holes.iter().all(|row| row.len() == self.size).then_some(holes)
    }

    /// Whether a mark is seen there. A number that never gives way to anything else is a label.
    fn is_a_hole(&self, row: usize, place: usize) -> bool {
        self.tokens(row, place).any(|token| self.marks.have(token))
            && !self.tokens(row, place).all(|token| token.is_a_number() && self.marks.have(token))
    }

    fn when_empty(&self, row: usize, place: usize) -> Option<Token> {
        commonest(self.tokens(row, place).filter(|token| !self.marks.have(*token)))
    }

    /// Whether `token` can be an empty cell on a board where most show `usual`.
    fn can_be_empty(&self, token: Token, usual: Token) -> bool {
        // Beside labels of two widths, holes miss the cells and fall on blanks in some rows only.
        let misses_the_cell = self.size > 4 && (token == BLANK) != (usual == BLANK);
        // A letter among other empty cells is a mark that is not suspected.
        !misses_the_cell && token.is_a_word() == usual.is_a_word()
    }

    /// What each drawing has at one place of a row.
    fn tokens(&self, row: usize, place: usize) -> impl Iterator<Item = Token> {
        self.windows.iter().map(move |window| self.outputs.lines[window[row * self.step]].at(place))
    }
}

#[cfg(test)]
mod tests {
    use super::super::Board;
    use super::*;

    fn drawing(marked: usize) -> String {
        let cell = |at: usize| if at == marked { "X".to_owned() } else { (at + 1).to_string() };
        let rows = [0, 3, 6].map(|first| [first, first + 1, first + 2].map(cell).join(" | "));
        format!("{}\nYour move:\n", rows.join("\n---------\n"))
    }

    #[test]
    fn a_layout_is_learnt_from_first_moves_and_then_tells_boards_from_text() {
        let outputs = Vec::from_iter((0..9).map(drawing));
        let outputs = Vec::from_iter(outputs.iter().map(String::as_str));
        let layout = find(&outputs, &(3..=4), &Some).unwrap();
        let later = drawing(4).replace('9', "O");
        let page = layout.read(&later);
        assert_eq!((page.boards, page.text), (vec![Board::of("... .X. ..O")], vec!["Your move:"]));
    }

    #[test]
    fn a_mark_that_never_moves_makes_no_board() {
        assert_eq!(find(&[&drawing(0), &drawing(9)], &(3..=4), &Some), None);
    }
}
