//! Boards of marks and spaces alone, in which only its column says where a mark is.

use super::line::{self, Shape};
use crate::games::in_a_row::rules::{MAX_SIZE, MIN_SIZE};
use crate::text;

/// The first column of cells, and the distance from one to the next.
const SPACINGS: [(usize, usize); 7] = [(0, 1), (0, 2), (1, 2), (0, 3), (1, 3), (0, 4), (1, 4)];

/// What stands between the side bars of `| X O   |`.
pub fn inside_frame(line: &str) -> Option<&str> {
    let inside = text::trim(line).strip_prefix(line::is_bar)?.strip_suffix(line::is_bar)?;
    // Anything narrower is one cell between two that are blank.
    (inside.len() >= 5 && !inside.contains(line::is_bar)).then_some(inside)
}

/// The width and the cells of the board in `rows`, which should have `size` or else be square.
pub fn read(rows: &str, size: Option<(usize, usize)>) -> Option<(usize, Vec<&str>)> {
    let is_comment = |line: &&str| text::trim(line).starts_with('#');
    let is_rule = |line: &&str| matches!(line::shape(line), Shape::Rule | Shape::Dashes);
    let mut lines = rows
        .lines()
        .filter(|line| !is_comment(line) && !is_rule(line))
        .map(|line| inside_frame(line).unwrap_or(line));
    let all: Vec<&str> = lines.by_ref().take(3 * MAX_SIZE).collect();
    let is_plain = |c| matches!(c, 'X' | 'x' | 'O' | 'o' | ' ' | '\u{a0}');
    let is_whole = lines.all(|line| text::trim(line).is_empty());
    if !is_whole || !all.iter().all(|line| line.chars().all(is_plain)) {
        return None;
    }
    let marks = all.iter().flat_map(|line| line.matches(char::is_alphabetic)).count();
    let not_empty: Vec<&str> = all.iter().copied().filter(|line| !line.is_empty()).collect();
    // An empty line may be a gap between rows, or a row without marks.
    read_rows(&not_empty, size, marks).or_else(|| read_rows(&all, size, marks))
}

/// Reads each of `lines` as a row, under the first spacing that puts all of the `marks` on cells.
fn read_rows<'a>(
    lines: &[&'a str],
    size: Option<(usize, usize)>,
    marks: usize,
) -> Option<(usize, Vec<&'a str>)> {
    let (width, height) = size.unwrap_or((lines.len(), lines.len()));
    if lines.len() != height || width < MIN_SIZE {
        return None;
    }
    let longest = lines.iter().map(|line| line.chars().count()).max()?;
    let mut spacings = SPACINGS;
    // Spacings that cover the longest line are tried first.
    spacings.sort_by_key(|(first, gap)| first + gap * width < longest);
    for (first, gap) in spacings {
        let mut cells = Vec::new();
        for line in lines {
            let drawn = line::characters(line).skip(first).step_by(gap).map(text::trim);
            cells.extend(drawn.chain(std::iter::repeat("")).take(width));
        }
        if cells.iter().filter(|cell| !cell.is_empty()).count() == marks {
            return Some((width, cells));
        }
    }
    None
}
