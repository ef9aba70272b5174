//! Finds a board in what a program printed, however it is padded, framed or surrounded.

use std::ops::Range;

mod layout;

use crate::games::fifteen::rules::{BLANK, Position, Tile};

/// A line that has numbers on it.
struct Line<'a> {
    text: &'a str,
    numbers: Vec<(i64, Range<usize>)>,
}

impl<'a> Line<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let mut numbers = Vec::new();
        let mut end = 0;
        while let Some(skipped) = text[end..].find(|c: char| c.is_ascii_digit()) {
            let start = end + skipped;
            end = start + text[start..].bytes().take_while(u8::is_ascii_digit).count();
            let value = text[start..end].parse().unwrap_or(i64::MAX);
            // A dash is mostly part of a border, but -1 is a common blank.
            let is_negative = value == 1
                && !text[end..].starts_with('-')
                && (text[..start].strip_suffix('-')).is_some_and(|before| {
                    !before.ends_with(|c: char| c == '-' || c.is_ascii_digit())
                });
            numbers.push((if is_negative { -1 } else { value }, start..end));
        }
        (!numbers.is_empty()).then_some(Self { text, numbers })
    }

    /// The text before number `index`, or after the last one.
    fn gap(&self, index: usize) -> &'a str {
        let start = index.checked_sub(1).map_or(0, |before| self.numbers[before].1.end);
        let end = self.numbers.get(index).map_or(self.text.len(), |(_, next)| next.start);
        &self.text[start..end]
    }

    fn digits(&self) -> usize {
        self.numbers.iter().map(|(_, place)| place.len()).sum()
    }

    fn has_words_before(&self, index: usize) -> bool {
        self.text[..self.numbers[index].1.start].contains(char::is_alphabetic)
    }

    /// Whether the line shows `row` from its number `first` on. Labels may stand on either side.
    fn shows_from(&self, first: usize, row: &[Tile], board: &Position, mark: Option<char>) -> bool {
        let mut next = first;
        for &tile in row {
            let shown = self.numbers.get(next).map(|(number, _)| board.tile(*number));
            let is_marked_here =
                |mark: char| self.gap(next).contains(mark) || !self.text.contains(mark);
            match (tile, shown) {
                (BLANK, Some(None)) if mark.is_none() => next += 1,
                (BLANK, _) if mark.is_none_or(is_marked_here) => {}
                (_, Some(Some(shown))) if shown == tile => next += 1,
                _ => return false,
            }
        }
        next == self.numbers.len() || self.gap(next).contains(char::is_alphabetic)
    }

    /// Whether the line is `row` with nothing between its tiles, as `%2d` alone draws it.
    fn runs_together(&self, row: &[Tile]) -> bool {
        let spelled = |(width, blank): (usize, &str)| {
            let cell = |tile: &Tile| match *tile {
                BLANK => blank.to_owned(),
                tile => format!("{tile:0width$}"),
            };
            let digits = self.text.chars().filter(char::is_ascii_digit);
            digits.eq(row.iter().map(cell).collect::<String>().chars())
        };
        self.numbers.len()
            < row.iter().filter(|tile| **tile != BLANK).count() + usize::from(row.contains(&BLANK))
            && [(1, ""), (1, "0"), (2, ""), (2, "00")].into_iter().any(spelled)
            && self
                .numbers
                .iter()
                .any(|(number, _)| !row.iter().any(|tile| i64::from(*tile) == *number))
    }

    /// Whether cutting its numbers into columns of two digits gives the tiles of `row`.
    fn is_in_columns(&self, row: &[Tile]) -> bool {
        [true, false].into_iter().any(|is_from_the_left| {
            let cut = self.cut(2, is_from_the_left);
            let numbers = cut.numbers.iter().map(|(number, _)| *number);
            let tiles = row.iter().map(|tile| i64::from(*tile));
            numbers.filter(|number| *number > 0).eq(tiles.filter(|tile| *tile > 0))
        })
    }

    /// The cells, if there are about `size` numbers. An unmarked blank is put in the column that it has on `board`.
    fn cells(&self, board: &Position, mark: Option<char>) -> Option<Vec<Option<Tile>>> {
        let size = board.size();
        let cell = |(number, _): &(i64, _)| board.tile(*number).or(Some(BLANK));
        let mut cells: Vec<_> = self.numbers.iter().map(cell).collect();
        for index in (0..=self.numbers.len()).rev() {
            if cells.len() < size && self.gap(index).contains(mark.unwrap_or('_')) {
                cells.insert(index, Some(BLANK));
            }
        }
        if cells.len() + 1 == size {
            cells.insert(board.row_and_column(BLANK).1, Some(BLANK));
        }
        let has_words = self.text.chars().filter(|c| c.is_alphabetic()).count() > size;
        (cells.len() == size && !has_words).then_some(cells)
    }
}

/// A board as it was found on a screen.
pub struct Drawing {
    /// Its rows, without what a player cannot see.
    pub text: String,
    /// Tiles touch in a way that columns of equal width would not explain.
    pub is_run_together: bool,
}

/// What a program printed in one turn.
pub struct Screen<'a>(Vec<Line<'a>>);

impl<'a> Screen<'a> {
    pub fn of(text: &'a str) -> Self {
        Self(text.lines().filter_map(Line::of).collect())
    }

    fn find(&self, board: &Position, mark: Option<char>) -> Option<&[Line<'a>]> {
        let shows = |lines: &&[Line<'_>]| {
            let mut labelled = Vec::new();
            for (line, row) in lines.iter().zip(board.rows()) {
                match (0..line.numbers.len())
                    .find(|&first| line.shows_from(first, row, board, mark))
                {
                    Some(0) => {}
                    Some(first) => labelled.push((line, row, first)),
                    None if line.runs_together(row) => {}
                    None => return false,
                }
            }
            // A bare number before the blank's row alone is no label: it is the blank, out of place.
            !matches!(labelled[..], [(line, row, 1)]
                if row.contains(&BLANK) && line.numbers.len() == row.len() && !line.has_words_before(1))
        };
        self.0.windows(board.size()).rfind(shows)
    }

    /// Whether `board` is drawn, a row to a line, with its blank at `mark` if the program has one.
    pub fn shows(&self, board: &Position, mark: Option<char>) -> bool {
        self.find(board, mark).is_some()
    }

    pub fn drawing(&self, board: &Position, mark: Option<char>) -> Option<Drawing> {
        let lines = self.find(board, mark)?;
        // Two tiles of one digit side by side show whether there is any padding.
        let is_unpadded = |(line, row): (&Line<'_>, &[Tile])| {
            let is_narrow = |pair: &[Tile]| pair.iter().all(|tile| (1..10).contains(tile));
            line.runs_together(row) && row.windows(2).any(is_narrow) && !line.is_in_columns(row)
        };
        Some(Drawing {
            text: lines.iter().flat_map(|line| [line.text.trim_end(), "\n"]).collect(),
            is_run_together: board.highest_tile() > 9
                && lines.iter().zip(board.rows()).any(is_unpadded),
        })
    }

    /// The character that stands for the blank in a drawing of `board`, and nowhere else in it.
    pub fn blank_mark(&self, board: &Position) -> Option<char> {
        let (lines, size) = (self.find(board, None)?, board.size());
        let (row, column) = board.row_and_column(BLANK);
        let (line, count) = (&lines[row], lines[row].numbers.len());
        let gap = match count {
            _ if count < size && column + 1 == size => line.gap(count),
            _ if count + 1 == size => line.gap(column),
            _ => return None,
        };
        let times = |c: char| lines.iter().map(|line| line.text.matches(c).count()).sum::<usize>();
        let is_word = gap.chars().filter(|c| c.is_alphabetic()).count() > 2;
        let mark = gap.chars().find(|&c| !c.is_whitespace() && times(c) == gap.matches(c).count());
        mark.filter(|mark| *mark == '_' || !is_word)
    }

    /// Whether there are digits enough for a board, in whatever order.
    pub fn has_enough_digits(&self, size: usize) -> bool {
        self.0.iter().map(Line::digits).sum::<usize>() + 1 >= size * size
    }

    pub fn has_every_tile(&self, size: usize) -> bool {
        let numbers = || self.0.iter().flat_map(|line| &line.numbers);
        (1..(size * size) as i64).all(|tile| numbers().any(|(number, _)| *number == tile))
    }

    /// Whether there are lines enough for a board whose tiles have nothing between them.
    pub fn has_run_together(&self, size: usize) -> bool {
        let is_a_row = |line: &Line<'_>| line.numbers.len() <= 2 && line.digits() + 1 >= size;
        let mut windows = self.0.windows(size);
        windows.any(|lines| lines.iter().all(|line| is_a_row(line) && !line.has_words_before(0)))
    }

    /// The last thing that looks like a board of the size of `expected`, to say what is wrong with it.
    pub fn other_board(
        &self,
        expected: &Position,
        mark: Option<char>,
    ) -> Option<Vec<Option<Tile>>> {
        self.0.windows(expected.size()).rev().find_map(|lines| {
            let rows = lines.iter().map(|line| line.cells(expected, mark));
            Some(rows.collect::<Option<Vec<_>>>()?.concat())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_start_is_found_in_any_style_and_its_blank_is_learnt() {
        let start = Position::standard(3);
        for (text, mark) in [
            ("8 7 6\n\n5 4 3\n\n2 1 _\n\nTile to move: ", Some('_')),
            (
                "Fifteen 3x3\n+--+--+--+\n|08|07|06|\n|05|04|03|\n|02|01|  |\n+--+--+--+\nMoves: 0",
                None,
            ),
            ("[8][7][6]\n[5][4][3]\n[2][1][_]", Some('_')),
            ("|_8_|_7_|_6_|\n|_5_|_4_|_3_|\n|_2_|_1_|___|", None),
            ("8\t7\t6\n5\t4\t3\n2\t1\t-1", None),
            ("d is 3: 8 7 6   moves: 0\n5 4 3\n2 1 X", Some('X')),
            ("876\n543\n21_", Some('_')),
        ] {
            let screen = Screen::of(text);
            assert!(screen.shows(&start, None), "{text}");
            assert_eq!(screen.blank_mark(&start), mark, "{text}");
            assert!(!screen.shows(&start.after(3), mark), "{text}");
        }
    }

    #[test]
    fn wrong_drawings_are_not_taken_for_the_board() {
        let start = Position::standard(3);
        for text in [
            "8 5 2\n7 4 1\n6 3 _",
            "8 7 6 5 4 3 2 1 _",
            "8 7 6\n5 4 3\n2 _ 1",
            "8 7 6\n5 4 3\n0 2 1",
            "8 7 6 0\n5 4 3 0\n2 1 _ 0",
            "",
        ] {
            assert!(!Screen::of(text).shows(&start, Some('_')), "{text}");
        }
    }
}
