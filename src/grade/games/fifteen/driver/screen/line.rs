//! One line of a screen, as numbers and the gaps between them.

use std::ops::Range;

use crate::games::fifteen::rules::{BLANK, Position, Tile};

/// The width of a tile and the text of the blank, in each way that a row may be drawn without gaps.
const GAPLESS_STYLES: [(usize, &str); 4] = [(1, ""), (1, "0"), (2, ""), (2, "00")];

/// A line that has numbers on it.
pub struct Line<'a> {
    text: &'a str,
    /// Each with its place in `text`, from left to right.
    numbers: Vec<(i64, Range<usize>)>,
}

impl<'a> Line<'a> {
    pub fn of(text: &'a str) -> Option<Self> {
        let mut numbers = Vec::new();
        let mut end = 0;
        while let Some(skipped) = text[end..].find(|c: char| c.is_ascii_digit()) {
            let start = end + skipped;
            end = start + text[start..].bytes().take_while(u8::is_ascii_digit).count();
            let value = text[start..end].parse().unwrap_or(i64::MAX);
            // A dash is mostly part of a border, but -1 is a common blank.
            let is_negative = value == 1 && has_a_minus_sign(&text[..start], &text[end..]);
            numbers.push((if is_negative { -1 } else { value }, start..end));
        }
        if numbers.is_empty() { None } else { Some(Self { text, numbers }) }
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    pub fn numbers(&self) -> impl Iterator<Item = i64> {
        self.numbers.iter().map(|(number, _)| *number)
    }

    /// How many numbers it has.
    pub fn count(&self) -> usize {
        self.numbers.len()
    }

    /// The text before number `index`, or after the last one.
    pub fn gap(&self, index: usize) -> &'a str {
        let start = index.checked_sub(1).map_or(0, |before| self.numbers[before].1.end);
        let end = self.numbers.get(index).map_or(self.text.len(), |(_, next)| next.start);
        &self.text[start..end]
    }

    pub fn digits(&self) -> usize {
        self.numbers.iter().map(|(_, place)| place.len()).sum()
    }

    pub fn has_words_before(&self, index: usize) -> bool {
        self.text[..self.numbers[index].1.start].contains(char::is_alphabetic)
    }

    /// Whether the line shows `row` from its number `first` on. Labels may stand on either side.
    pub fn shows_from(
        &self,
        first: usize,
        row: &[Tile],
        board: &Position,
        mark: Option<char>,
    ) -> bool {
        let mut next = first;
        for &tile in row {
            let shown = self.numbers.get(next).map(|(number, _)| board.tile(*number));
            match (tile, shown) {
                (BLANK, Some(None)) if mark.is_none() => next += 1,
                (BLANK, _) if mark.is_none_or(|mark| self.may_have_blank_before(next, mark)) => {}
                (_, Some(Some(shown))) if shown == tile => next += 1,
                _ => return false,
            }
        }
        next == self.count() || self.gap(next).contains(char::is_alphabetic)
    }

    fn may_have_blank_before(&self, index: usize, mark: char) -> bool {
        self.gap(index).contains(mark) || !self.text.contains(mark)
    }

    /// Whether the line is `row` with nothing between its tiles, as `%2d` alone draws it.
    pub fn runs_together(&self, row: &[Tile]) -> bool {
        self.count() < row.len()
            && GAPLESS_STYLES.iter().any(|(width, blank)| self.has_digits_of(row, *width, blank))
            && self.numbers().any(|number| !row.iter().any(|tile| i64::from(*tile) == number))
    }

    /// Whether its digits are those of `row`, with each tile padded with zeros to `width`.
    fn has_digits_of(&self, row: &[Tile], width: usize, blank: &str) -> bool {
        let cells = row.iter().map(|tile| match *tile {
            BLANK => blank.to_owned(),
            tile => format!("{tile:0width$}"),
        });
        self.text.chars().filter(char::is_ascii_digit).eq(cells.collect::<String>().chars())
    }

    /// Whether it is `row` without any padding, which only two tiles of one digit side by side can show.
    pub fn is_unpadded(&self, row: &[Tile]) -> bool {
        self.runs_together(row)
            && row.windows(2).any(|pair| pair.iter().all(|tile| (1..10).contains(tile)))
            && !self.is_in_columns(row)
    }

    /// Whether cutting its numbers into columns of two digits gives the tiles of `row`.
    fn is_in_columns(&self, row: &[Tile]) -> bool {
        [Side::Left, Side::Right].into_iter().any(|from| {
            let tiles = row.iter().map(|tile| i64::from(*tile)).filter(|tile| *tile > 0);
            self.cut(2, from).numbers().filter(|number| *number > 0).eq(tiles)
        })
    }

    /// The cells, if there are about as many numbers as in a row. An unmarked blank is put in the
    /// column that it has on `board`.
    pub fn cells(&self, board: &Position, mark: Option<char>) -> Option<Vec<Option<Tile>>> {
        let size = board.size();
        let mut cells: Vec<_> =
            self.numbers().map(|number| board.tile(number).or(Some(BLANK))).collect();
        for index in (0..=self.count()).rev() {
            if cells.len() < size && self.gap(index).contains(mark.unwrap_or('_')) {
                cells.insert(index, Some(BLANK));
            }
        }
        if cells.len() + 1 == size {
            cells.insert(board.row_and_column(BLANK).1, Some(BLANK));
        }
        if cells.len() == size && letters_in(self.text) <= size { Some(cells) } else { None }
    }

    /// The line with its numbers cut into pieces of `width` digits, counted `from` one side.
    pub fn cut(&self, width: usize, from: Side) -> Self {
        let mut numbers = Vec::new();
        for (whole, place) in &self.numbers {
            let odd = match from {
                Side::Left => 0,
                Side::Right => place.len() % width,
            };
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
    pub fn without_labels(&self, labels: usize) -> Self {
        let row = (labels..self.count())
            .take_while(|index| *index == labels || !has_a_word(self.gap(*index)));
        Self { text: self.text, numbers: row.map(|index| self.numbers[index].clone()).collect() }
    }
}

#[derive(Clone, Copy)]
pub enum Side {
    Left,
    Right,
}

/// Whether `gap` has more letters than a mark for the blank would.
pub fn has_a_word(gap: &str) -> bool {
    letters_in(gap) > 2
}

fn letters_in(text: &str) -> usize {
    text.matches(char::is_alphabetic).count()
}

/// Whether the number between these two texts has a dash before it that is not part of a border.
fn has_a_minus_sign(before: &str, after: &str) -> bool {
    let Some(before) = before.strip_suffix('-') else {
        return false;
    };
    !after.starts_with('-') && !before.ends_with(|c: char| c == '-' || c.is_ascii_digit())
}
