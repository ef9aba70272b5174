//! Finds a board in what a program printed, however it is padded, framed or surrounded.
//!
//! A board that is expected is looked for one `line` at a time. Any other is read from its `layout`.

mod layout;
mod line;

pub use layout::ReadBoard;
pub use line::has_a_word;

use crate::games::fifteen::rules::{BLANK, Position, Tile};
use line::Line;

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

    /// The last lines that show `board`.
    fn find(&self, board: &Position, mark: Option<char>) -> Option<&[Line<'a>]> {
        self.0.windows(board.size()).rfind(|lines| are_rows_of(lines, board, mark))
    }

    /// Whether `board` is drawn, a row to a line, with its blank at `mark` if the program has one.
    pub fn shows(&self, board: &Position, mark: Option<char>) -> bool {
        self.find(board, mark).is_some()
    }

    /// How `board` is drawn, if the screen [shows](Self::shows) it.
    pub fn drawing(&self, board: &Position, mark: Option<char>) -> Option<Drawing> {
        let lines = self.find(board, mark)?;
        Some(Drawing {
            text: lines.iter().flat_map(|line| [line.text().trim_end(), "\n"]).collect(),
            is_run_together: board.highest_tile() > 9
                && lines.iter().zip(board.rows()).any(|(line, row)| line.is_unpadded(row)),
        })
    }

    /// The last board of this size that has each tile once.
    pub fn read(&self, size: usize) -> Option<ReadBoard> {
        self.0.windows(size).rev().find_map(layout::read)
    }

    /// The character that stands for the blank in a drawing of `board`, and nowhere else in it.
    pub fn blank_mark(&self, board: &Position) -> Option<char> {
        let (lines, size) = (self.find(board, None)?, board.size());
        let (row, column) = board.row_and_column(BLANK);
        let line = &lines[row];
        let gap = if line.count() < size && column + 1 == size {
            line.gap(line.count())
        } else if line.count() + 1 == size {
            line.gap(column)
        } else {
            return None;
        };
        let mark = gap.chars().find(|&c| !c.is_whitespace() && is_only_in(gap, c, lines))?;
        if mark == '_' || !has_a_word(gap) { Some(mark) } else { None }
    }

    /// Whether there are digits enough for a board, in whatever order.
    pub fn has_enough_digits(&self, size: usize) -> bool {
        self.0.iter().map(Line::digits).sum::<usize>() + 1 >= size * size
    }

    pub fn has_every_tile(&self, size: usize) -> bool {
        let mut tiles = 1..(size * size) as i64;
        tiles.all(|tile| self.0.iter().flat_map(Line::numbers).any(|number| number == tile))
    }

    /// Whether the rows of `board` come on lines of their own and in order, whatever else those hold.
    pub fn has_rows_of(&self, board: &Position) -> bool {
        let mut lines = self.0.iter();
        board.rows().all(|row| {
            lines.any(|line| {
                let mut numbers = line.numbers();
                let mut tiles = row.iter().filter(|tile| **tile != BLANK);
                tiles.all(|tile| numbers.any(|number| number == i64::from(*tile)))
            })
        })
    }

    /// Whether there are lines enough for a board whose tiles have nothing between them.
    pub fn has_run_together(&self, size: usize) -> bool {
        self.0.windows(size).any(|lines| lines.iter().all(|line| may_be_a_gapless_row(line, size)))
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

fn are_rows_of(lines: &[Line<'_>], board: &Position, mark: Option<char>) -> bool {
    let mut labelled = Vec::new();
    for (line, row) in lines.iter().zip(board.rows()) {
        match (0..line.count()).find(|&first| line.shows_from(first, row, board, mark)) {
            Some(0) => {}
            Some(first) => labelled.push((line, row, first)),
            None if line.runs_together(row) => {}
            None => return false,
        }
    }
    // A bare number before the blank's row alone is no label: it is the blank, out of place.
    !matches!(labelled[..], [(line, row, 1)]
        if row.contains(&BLANK) && line.count() == row.len() && !line.has_words_before(1))
}

/// Whether `gap`, which is a part of `lines`, holds every `c` that they have.
fn is_only_in(gap: &str, c: char, lines: &[Line<'_>]) -> bool {
    let times: usize = lines.iter().map(|line| line.text().matches(c).count()).sum();
    times == gap.matches(c).count()
}

fn may_be_a_gapless_row(line: &Line<'_>, size: usize) -> bool {
    line.count() <= 2 && line.digits() + 1 >= size && !line.has_words_before(0)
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
