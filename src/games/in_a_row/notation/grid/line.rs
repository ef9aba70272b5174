//! One line of a printed board: what kind it is, and the ways to cut it into cells.

use crate::games::in_a_row::notation::sketch::cell_of;
use crate::text;

/// What a line of a printed board can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// It has a mark, a number or a dot, so it is a row.
    Row,
    /// Bars alone: an empty row, or padding.
    Bars,
    /// Dashes or underscores: an empty row, or a rule.
    Dashes,
    Rule,
}

pub fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║' | '¦')
}

fn is_comma(c: char) -> bool {
    matches!(c, ',' | ';' | '\t')
}

fn is_rule_part(c: char) -> bool {
    matches!(c, '+' | '=' | '—' | '\u{2500}'..='\u{257f}') && !is_bar(c)
}

/// What stands around a cell in a printed list.
fn is_wrapping(c: char) -> bool {
    matches!(c, '[' | ']' | '(' | ')' | '{' | '}' | '\'' | '"') || text::is_space(c)
}

pub fn is_gap(c: char) -> bool {
    is_bar(c) || is_comma(c) || is_wrapping(c)
}

/// Whether a board can have `c` in it.
pub fn is_drawn(c: char) -> bool {
    c.is_ascii_digit() || is_gap(c) || is_rule_part(c) || cell_of(c).is_some() || c == '−'
}

pub fn shape(line: &str) -> Shape {
    let ink = || line.chars().filter(|&c| !is_gap(c));
    if ink().any(|c| !is_rule_part(c) && !matches!(c, '-' | '_')) {
        Shape::Row
    } else if ink().any(is_rule_part) {
        Shape::Rule
    } else if ink().next().is_some() {
        Shape::Dashes
    } else {
        Shape::Bars
    }
}

/// The rows on `line`: itself, unless it is a printed list of lists.
pub fn rows_on(line: &str) -> impl Iterator<Item = &str> {
    let is_nested = line.trim_start().starts_with("[[") && line.contains("],");
    let rows = line.split_inclusive(move |c| is_nested && c == ']');
    rows.map(move |row| if is_nested { row.trim_start_matches([',', ' ']) } else { row })
        .filter(move |row| !is_nested || row.starts_with('['))
}

/// `line` without its comment. In a row of stones, `#` is one of them.
pub fn without_comment(line: &str, has_stones: bool) -> &str {
    let is_stone = |c| matches!(c, '@' | '#' | '*');
    let unlabelled = line.trim_start_matches(|c: char| c.is_ascii_digit() || is_gap(c));
    let is_row = has_stones && unlabelled.chars().all(|c| is_stone(c) || is_gap(c));
    match line.split_once('#') {
        Some((before, _)) if !is_row => before.trim_end(),
        _ => line,
    }
}

/// A way to cut a line into cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// `X | O |  `
    Bars,
    /// `['X', 'O', ' ']`
    Commas,
    /// `[X][O][ ]`
    Boxes,
    /// `X O .`, `XO.` or `1 0 -1`
    Words,
    /// `1X3` or `102`
    Characters,
}

impl Cut {
    pub const ALL: [Self; 5] =
        [Self::Bars, Self::Commas, Self::Boxes, Self::Words, Self::Characters];

    pub const UNDELIMITED: [Self; 2] = [Self::Words, Self::Characters];

    /// Whether a space can be a cell, so that an empty field at either end may or may not be one.
    pub fn is_delimited(self) -> bool {
        !Self::UNDELIMITED.contains(&self)
    }

    pub fn cells(self, line: &str) -> Vec<&str> {
        let words = line.split(is_gap).filter(|word| !word.is_empty());
        match self {
            Self::Bars => line.split(is_bar).map(bare_cell).collect(),
            Self::Commas => {
                let list = line.rfind(']').map_or(line, |end| &line[..end]);
                list.split(is_comma).map(bare_cell).collect()
            }
            Self::Boxes => line.split(']').map(bare_cell).collect(),
            Self::Words => words
                .flat_map(|word| match super::number(word) {
                    Some(_) => vec![word],
                    None => characters(word).collect(),
                })
                .collect(),
            Self::Characters => words.flat_map(characters).collect(),
        }
    }
}

/// `cell` without the brackets, quotes and spaces around it.
fn bare_cell(cell: &str) -> &str {
    let cell = cell.trim_matches(is_wrapping);
    // `_X_` is an underlined mark, but `_` alone is an empty cell.
    match cell.trim_matches('_') {
        "" => cell,
        mark => mark,
    }
}

/// Each character of `word` as a slice of it.
pub fn characters(word: &str) -> impl Iterator<Item = &str> + Clone {
    word.split_inclusive(|_| true)
}
