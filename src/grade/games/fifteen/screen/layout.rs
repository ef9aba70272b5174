//! Reads a board that is not known beforehand, from the layout of its rows.

use super::{Line, Screen};
use crate::games::fifteen::rules::{BLANK, Position, Tile};

/// The width of a mark for the blank, which outweighs any padding.
const MARK_WIDTH: usize = 100;

impl Line<'_> {
    /// The line with its numbers cut into pieces of `width` digits.
    pub(super) fn cut(&self, width: usize, is_from_the_left: bool) -> Self {
        let mut numbers = Vec::new();
        for (whole, place) in &self.numbers {
            let odd = if is_from_the_left { 0 } else { place.len() % width };
            let mut start = place.start;
            while start < place.end {
                let length = if start == place.start && odd > 0 { odd } else { width };
                let piece = start..place.end.min(start + length);
                let number = self.text[piece.clone()].parse().unwrap_or_default();
                start = piece.end;
                numbers.push((if piece == *place { *whole } else { number }, piece));
            }
        }
        Self { text: self.text, numbers }
    }

    /// The line without its first `labels` numbers, and without those that follow words.
    fn without_labels(&self, labels: usize) -> Self {
        let is_in_the_row = |index: &usize| {
            *index == labels || self.gap(*index).matches(char::is_alphabetic).count() <= 2
        };
        let row = (labels..self.numbers.len()).take_while(is_in_the_row);
        let numbers = row.map(|index| self.numbers[index].clone()).collect();
        Self { text: self.text, numbers }
    }
}

impl Screen<'_> {
    /// The last board that has each tile once, and whether its drawing shows the blank's column.
    pub fn read(&self, size: usize) -> Option<(Position, bool)> {
        self.0.windows(size).rev().find_map(|lines| {
            let readings: [&dyn for<'a> Fn(&Line<'a>) -> Line<'a>; 5] = [
                &|line| line.without_labels(0),
                &|line| line.without_labels(1),
                &|line| line.cut(1, false),
                &|line| line.cut(2, false),
                &|line| line.cut(2, true),
            ];
            let mut readings = readings.into_iter();
            readings.find_map(|reading| board_of(&lines.iter().map(reading).collect::<Vec<_>>()))
        })
    }
}

fn board_of(lines: &[Line<'_>]) -> Option<(Position, bool)> {
    let size = lines.len();
    let (solved, mut tiles, mut is_sure) = (Position::solved(size), Vec::new(), true);
    for line in lines {
        let cell = |(number, _): &(i64, _)| solved.tile(*number).unwrap_or(BLANK);
        let mut row: Vec<Tile> = line.numbers.iter().map(cell).collect();
        if row.len() + 1 == size {
            let column = blank_column(line, lines);
            row.insert(column.unwrap_or(size - 1), BLANK);
            is_sure = column.is_some();
        }
        if row.len() != size {
            return None;
        }
        tiles.extend(row);
    }
    let has_each = (0..=solved.highest_tile()).all(|tile| tiles.contains(&tile));
    has_each.then(|| (Position::of(&tiles), is_sure))
}

/// The gap of `line` that is most wider than such gaps are in the full rows.
fn blank_column(line: &Line<'_>, lines: &[Line<'_>]) -> Option<usize> {
    let size = lines.len();
    let full = || lines.iter().filter(|line| line.numbers.len() == size);
    let width = |gap: &str| -> usize {
        let width = |c: char| match c {
            '\t' => 8,
            _ if c == ' ' || full().any(|line| line.text.contains(c)) => 1,
            _ => MARK_WIDTH,
        };
        gap.chars().map(width).sum()
    };
    let excess = |column: usize| {
        let alike = match column {
            0 => 0..1,
            _ if column + 1 == size => size..size + 1,
            _ => 1..size,
        };
        let usual = full().flat_map(|line| alike.clone().map(|index| width(line.gap(index))));
        width(line.gap(column)).saturating_sub(usual.max().unwrap_or_default())
    };
    let widest = (0..size).max_by_key(|column| excess(*column));
    widest.filter(|column| excess(*column) > 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::random_stream;

    #[test]
    fn a_random_board_is_read_in_any_style() {
        type Style = (fn(Tile) -> String, &'static str);
        let styles: [Style; 9] = [
            (|tile| format!("{tile:3}"), "  _"),
            (|tile| format!("{tile:3}"), "   "),
            (|tile| format!("{tile:2}"), " _"),
            (|tile| format!("{tile:<2}"), "_ "),
            (|tile| format!("{tile:02}"), "__"),
            (|tile| format!("{tile} "), "0 "),
            (|tile| format!("{tile} "), "  "),
            (|tile| format!("{tile}\t"), "\t"),
            (|tile| format!("| {tile:<2} "), "|    "),
        ];
        let mut random = random_stream(7, 0);
        for size in [3, 4, 5, 9].repeat(25) {
            let board = Position::random(size, &mut random);
            for (draw, blank) in styles {
                let cell = |tile: &Tile| {
                    if *tile == BLANK { blank.to_owned() } else { draw(*tile) }
                };
                let rows = board.rows().map(|row| row.iter().map(cell).collect::<String>() + "\n");
                let text = format!("Move 1\n{}Tile: ", rows.collect::<String>());
                let screen = Screen::of(&text);
                assert_eq!(screen.read(size), Some((board, true)), "{text}");
                let drawing = screen.drawing(&board, screen.blank_mark(&board));
                assert!(drawing.is_some_and(|drawing| !drawing.is_run_together), "{text}");
            }
        }
    }
}
