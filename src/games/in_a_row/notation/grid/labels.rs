//! The numbers or letters that some programs print around a board.

use super::line::{self, Shape};
use crate::text;

fn value(label: &str) -> Option<i64> {
    match label.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some(i64::from(letter.to_ascii_lowercase() - b'a') + 1)
        }
        [b'0'..=b'9', ..] => text::integer(label),
        _ => None,
    }
}

/// Whether `labels` count up from 0, 1 or `a`, or down to there.
fn are_in_order<'a>(labels: impl Iterator<Item = &'a str>) -> bool {
    let Some(mut values) = labels.map(value).collect::<Option<Vec<i64>>>() else {
        return false;
    };
    if values.first() > values.last() {
        values.reverse();
    }
    values.len() >= 3 && values[0] <= 1 && values.iter().zip(values[0]..).all(|(a, b)| *a == b)
}

pub fn is_heading(line: &str) -> bool {
    are_in_order(line.split(line::is_gap).filter(|word| !word.is_empty()))
}

/// `lines` without column headings above or below.
pub fn without_headings<'a, 'b>(mut lines: &'b [&'a str]) -> &'b [&'a str] {
    if let [top, rest @ ..] = lines
        && is_heading(top)
    {
        lines = rest;
    }
    match lines {
        [rest @ .., bottom] if is_heading(bottom) => rest,
        _ => lines,
    }
}

fn split_label(line: &str) -> (&str, &str) {
    let line = line.trim_start_matches(text::is_space);
    let rest = line.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    (&line[..line.len() - rest.len()], rest.trim_start_matches([':', ')']))
}

/// `lines` without the label in front of each row, if every row has one.
pub fn without_row_labels<'a>(lines: &[&'a str]) -> Option<Vec<&'a str>> {
    let is_row = |line: &&str| line::shape(line) == Shape::Row;
    let labels = lines.iter().copied().filter(is_row).map(|row| split_label(row).0);
    let unlabelled = |line: &&'a str| {
        if is_row(line) { split_label(line).1 } else { *line }
    };
    are_in_order(labels).then(|| lines.iter().map(unlabelled).collect())
}
